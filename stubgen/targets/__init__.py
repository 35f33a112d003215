"""The kinds of package that can be generated, and what the driver asks of each."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from ..common.errors import Problems
from ..common.write import Folder
from ..model import Package

TARGETS = {
    "python": "python.target:PythonTarget",
    "tvm-ffi": "tvm.target:TvmTarget",
}
"""Each is imported when it is first used, so that `--help` is quick."""


class Bindings(NamedTuple):
    """Where a job wants its types in other languages."""

    rust: Path | None
    cpp_header: Path | None


class Target(Protocol):
    @property
    def registers_in_host(self) -> bool:
        """If not, a job's host is only something for `check` to compare it with."""

    def host_for(self, requested: str | None) -> str | None:
        """The library that a job's classes are registered in."""

    def refusal(self, used: Package, user: Package) -> str | None:
        """Why `user` cannot build on `used`, which is a package of this target."""

    def check(self, package: Package, problems: Problems) -> None:
        """Report what the schema asks for and this target cannot do."""

    def render(
        self, package: Package, folder: Path, on_definition: Callable[[], object]
    ) -> list[Folder]:
        """All that is generated for a package that passed `check`, the package first."""

    def bind(
        self, package: Package, wanted: Bindings, rendered: Mapping[str, Folder]
    ) -> list[Folder]:
        """The bindings. `rendered` has each package of this run, by name."""


def target_named(name: str) -> Target:
    target: Target = pkgutil.resolve_name(f"{__name__}.{TARGETS[name]}")()
    return target
