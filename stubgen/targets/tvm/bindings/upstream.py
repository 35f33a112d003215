"""The process that runs tvm-ffi's generators: `upstream REPORT REQUEST`.

It imports the host and the package, and writes a line of JSON.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from stubgen_runtime.tvm._library import ffi

from .text import cpp_name

_RUST_VERSION = "0.1.16"


def main(report: str, request_file: str) -> None:
    request = json.loads(Path(request_file).read_text(encoding="utf-8"))
    if "rust" in request and not ffi.__version__.startswith(_RUST_VERSION):
        sys.exit(
            f"Rust needs apache-tvm-ffi {_RUST_VERSION}, "
            f"but {ffi.__version__} is installed"
        )
    host, package = request["imports"]
    importlib.import_module(host)
    sys.path.insert(0, request["root"])
    _stand_in_for_externs(request["externs"], Path(request["root"]))
    importlib.import_module(package)
    answer: dict[str, object] = {}
    if "rust" in request:
        from .upstream_rust import generate

        answer["rust"] = generate(**request["rust"])
    if "cpp" in request:
        answer["cpp"] = _cpp_header(request["cpp"])
    Path(report).write_text(json.dumps(answer), encoding="utf-8")
    os._exit(0)  # Taking the host down is slow, and serves nothing.


def _stand_in_for_externs(externs: Sequence[Sequence[str]], root: Path) -> None:
    """Reflection calls every extern `Any`, so an empty class serves for the user's."""

    def is_in_root(path: str) -> bool:
        place = root.joinpath(*path.split("."))
        return place.is_dir() or place.with_suffix(".py").is_file()

    # Importing one of the packages in `root` needs the other stand-ins.
    for path, qualname in sorted(externs, key=lambda extern: is_in_root(extern[0])):
        if path.partition(".")[0] in sys.stdlib_module_names:
            continue
        if not is_in_root(path):
            sys.modules.setdefault(path, ModuleType(path))
        holder: object = importlib.import_module(path)
        for name in qualname.split("."):
            if not hasattr(holder, name):
                setattr(holder, name, type(name, (), {}))
            holder = getattr(holder, name)


def _cpp_header(keys: Sequence[str]) -> str:
    module: Any = importlib.import_module("tvm_ffi.dataclasses.gen_abi_cpp")
    # It escapes what is no identifier, but takes a keyword for one.
    identifier = module._cpp_identifier
    module._cpp_identifier = lambda name: identifier(cpp_name(name))
    return str(module.gen_abi_cpp(keys))


if __name__ == "__main__":
    main(*sys.argv[1:])
