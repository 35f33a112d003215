"""Command-line arguments and `pyproject.toml` come in; the jobs to do go out."""

from __future__ import annotations

import dataclasses
import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..common import files
from ..common.errors import BadInput, Place, Problem, Problems, Source, quote
from ..naming.python import is_import_path

TARGETS = ("python", "tvm-ffi")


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


_KEYS: dict[str, tuple[type, ...]] = {
    "schema": (str, list),
    "out": (str,),
    "vendor_runtime": (bool,),
    "target": (str,),
    "host": (str,),
}
"""The keys of a `[tool.ir-stubgen.NAME]` table, and the TOML types that each takes."""


def select_jobs(schema: Sequence[Path], package: str | None, **flags: Any) -> list[Job]:
    """The job that the arguments describe, or else the project's. Flags override."""
    if package is not None:
        check_package_name(package)
    if schema:
        jobs = [Job(tuple(schema), package=package)]
    else:
        path = find_pyproject()
        jobs = read_jobs(path) if path else []
        if not jobs:
            raise BadInput.about(
                path or "pyproject.toml",
                "there is no [tool.ir-stubgen.NAME] table; add one, or name a schema",
            )
        names = [str(job.package) for job in jobs]
        if package is not None and package not in names:
            hint = Problems().suggest(package, names, f"it has {', '.join(names)}")
            raise BadInput.about(path, f"there is no table for {package}{hint}")
        jobs = [job for job in jobs if package in (None, job.package)]
    given = {name: value for name, value in flags.items() if value is not None}
    return [dataclasses.replace(job, **given) for job in jobs]


def check_package_name(package: str) -> None:
    if not is_import_path(package):
        raise BadInput.about("--package", _not_importable(package))


def find_pyproject() -> Path | None:
    """The nearest one, by a path relative to the working directory."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / "pyproject.toml").is_file():
            return Path(os.path.relpath(folder / "pyproject.toml"))
    return None


def read_jobs(path: Path) -> list[Job]:
    source = files.read(path)
    tool = _parse(source).get("tool")
    tables = tool.get("ir-stubgen", {}) if isinstance(tool, dict) else {}
    if not isinstance(tables, dict) or not all(
        type(t) is dict for t in tables.values()
    ):
        message = "name the package in the table's header: [tool.ir-stubgen.NAME]"
        raise BadInput([Problem(_locate(source, "ir-stubgen"), message)])
    problems = Problems()
    for name, table in tables.items():
        _check_table(name, table, source, problems)
    problems.raise_if_any()
    return [_job(path.parent, name, **table) for name, table in tables.items()]


def _job(root: Path, name: str, schema: Any, out: str = ".", **rest: Any) -> Job:
    paths = [schema] if isinstance(schema, str) else schema
    return Job(tuple(root / path for path in paths), root / out, name, **rest)


def _parse(source: Source) -> dict[str, Any]:
    try:
        return tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        place = Place(source, *map(int, re.findall(r"\d+", where)))
        raise BadInput([Problem(place, f"this is not TOML: {cause}")]) from None


def _check_table(
    name: str, table: dict[str, Any], source: Source, problems: Problems
) -> None:
    def report(message: str, *key: str) -> None:
        problems.add(_locate(source, "ir-stubgen", name, *key), message)

    if not is_import_path(name):
        report(_not_importable(name))
    for key, value in table.items():
        if key not in _KEYS:
            hint = problems.suggest(key, _KEYS, f"use {', '.join(_KEYS)}")
            report(f"{name} has unknown key {quote(key)}{hint}", key)
        elif not isinstance(value, _KEYS[key]) or (
            isinstance(value, list) and {type(item) for item in value} != {str}
        ):
            wanted = "true or false" if bool in _KEYS[key] else "a string"
            report(f"{name}.{key} should be {wanted}, not {value!r}", key)
        elif key == "target" and value not in TARGETS:
            hint = problems.suggest(str(value), TARGETS, f"use {' or '.join(TARGETS)}")
            report(f"{name} has unknown target {quote(str(value))}{hint}", key)
    if "schema" not in table and table.keys() <= _KEYS.keys():
        report(f"{name} needs 'schema': a file, a folder or a list of them")


def _locate(source: Source, *words: str) -> Place:
    """tomllib keeps no positions, so look for each word after the one before."""
    header = re.search(r"(?m)^[^#\n]*tool\.\W?ir-stubgen", source.text)
    offset = header.start() if header else 0
    for word in words:
        found = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])").search(
            source.text, offset
        )
        offset = found.start() if found else offset
    return source.place(offset)


def _not_importable(name: str) -> str:
    return f"{quote(name)} cannot name a package; use a name that Python can import"
