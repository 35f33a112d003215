"""A job is one package to generate. The command line and `pyproject.toml` describe them."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

from ..common.errors import BadInput, quote
from ..common.licence import Licence
from ..common.standard import LINE_LENGTH
from ..naming.python import is_import_path


@dataclass(frozen=True)
class Job:
    """One package to generate."""

    schema: tuple[Path, ...]
    out: Path = Path()
    package: str | None = None
    """`None` leaves the name to the schema."""
    vendor_runtime: bool = False
    target: str = "python"
    host: str | None = None
    """The library to register in or, for the Python target, to be checked against."""
    rust: Path | None = None
    """The folder of its Rust modules."""
    cpp_header: Path | None = None
    header_file: Path | None = None
    line_length: int = LINE_LENGTH
    projects: tuple[Path, ...] = ()
    """The `pyproject.toml` files that `--config` names. `uses` looks in their folders."""

    @property
    def shared_folders(self) -> set[Path]:
        """Where another run may write too. Two `out`s can lead to one dotted package."""
        parent = self.out.joinpath(*(self.package or "").split(".")[:-1])
        header = self.cpp_header and self.cpp_header.parent
        return set(filter(None, (self.out, parent, self.rust, header)))

    def read_licence(self) -> Licence:
        return Licence.read(self.header_file) if self.header_file else Licence()


def check_package_name(package: str) -> None:
    if not is_import_path(package):
        raise BadInput.about("--package", not_importable(package))


def find_pyproject() -> Path | None:
    """The nearest one, by a path relative to the working directory."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "pyproject.toml").is_file():
            return Path(os.path.relpath(folder / "pyproject.toml"))
    return None


def not_importable(name: str) -> str:
    return f"{quote(name)} cannot name a package; use a name that Python can import"
