"""The default target: plain Python classes, which need no host."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path

from ...common.errors import BadInput, Problems
from ...common.write import PACKAGE, Folder
from ...model import Package
from .. import Bindings
from .render import render


class PythonTarget:
    registers_in_host = False

    def host_for(self, requested: str | None) -> None:
        return None

    def refusal(self, used: Package, user: Package) -> None:
        """A package of any target may build on one of this."""

    def check(self, package: Package, problems: Problems) -> None:
        """Every schema that resolves can be generated."""

    def render(
        self, package: Package, folder: Path, on_definition: Callable[[], object]
    ) -> list[Folder]:
        return [Folder(folder, render(package, on_definition), PACKAGE)]

    def bind(
        self, package: Package, wanted: Bindings, rendered: Mapping[str, Folder]
    ) -> list[Folder]:
        language = "Rust" if wanted.rust else "C++"
        raise BadInput.about(
            package.name,
            f"{language} cannot see the classes of the Python target; "
            'add --target tvm-ffi, or target = "tvm-ffi" in its table',
        )
