"""Hatchling's hook for the native core. Where it does not compile, the wheel is pure."""

from __future__ import annotations

import os
import shutil
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from setuptools import Distribution, Extension  # type: ignore[import-untyped]

SOURCES = Path(__file__).parent


class NativeCore(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = TemporaryDirectory()
        built = _compile(self.folder.name)
        if built is None:
            self.app.display_warning("The native core was not built; using Python.")
        elif version == "editable":
            target = SOURCES.parent / "stubgen_runtime" / built.name
            target.unlink(missing_ok=True)  # A running process may have it mapped.
            shutil.copy(built, target)
        else:
            build_data["force_include"][str(built)] = f"stubgen_runtime/{built.name}"
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact: str) -> None:
        self.folder.cleanup()


def _compile(folder: str) -> Path | None:
    is_cpython = sys.implementation.name == "cpython"
    if not is_cpython or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return None
    flags = ["/std:c11"] if os.name == "nt" else ["-std=c11", "-fvisibility=hidden"]
    extension = Extension(
        "_native",
        sorted(map(str, SOURCES.glob("*.c"))),
        extra_compile_args=flags,
        optional=True,
    )
    command = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = folder
    command.ensure_finalized()
    command.run()
    built = Path(command.get_ext_fullpath("_native"))
    return built if built.exists() else None
