"""Read the jobs of a project from the tables of its `pyproject.toml`."""

from __future__ import annotations

import dataclasses
import os
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from ..common import files
from ..common.errors import BadInput, Place, Problem, Problems, Source, quote
from ..naming.python import is_import_path
from ..targets import TARGETS
from .jobs import Job, check_package_name, find_pyproject, not_importable

_PATH_KEYS = ("out", "rust", "cpp_header", "header_file")
"""These are relative to the file."""


class Table(BaseModel):
    """A `[tool.ir-stubgen.NAME]` table. Each key is a field of `Job`."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    # pydantic has a `schema` of its own.
    paths: str | Annotated[list[str], Field(min_length=1)] = Field(alias="schema")
    out: str = "."
    vendor_runtime: bool = False
    target: Annotated[str, Field(pattern=f"^({'|'.join(TARGETS)})$")] = "python"
    host: str | None = None
    rust: str | None = None
    cpp_header: str | None = None
    header_file: str | None = None
    line_length: Annotated[int, Field(gt=0)] | None = None

    def job(self, root: Path, name: str) -> Job:
        paths = [self.paths] if isinstance(self.paths, str) else self.paths
        keys = self.model_dump(exclude={"paths"}, exclude_none=True)
        keys |= {key: root / keys[key] for key in _PATH_KEYS if key in keys}
        return Job(tuple(root / path for path in paths), package=name, **keys)


KEYS = [field.alias or name for name, field in Table.model_fields.items()]
_TABLES = TypeAdapter(dict[str, Table])


def select_jobs(
    schema: Sequence[Path],
    package: str | None,
    config: Sequence[Path] = (),
    **flags: Any,
) -> list[Job]:
    """The job that the arguments describe, or else the projects'. Flags override."""
    if package is not None:
        check_package_name(package)
    if schema:
        jobs = [Job(tuple(schema), package=package)]
    else:
        jobs = _project_jobs(config or [find_pyproject()], package)
    given = {name: value for name, value in flags.items() if value is not None}
    return [dataclasses.replace(job, projects=tuple(config), **given) for job in jobs]


def _project_jobs(paths: Sequence[Path | None], package: str | None) -> list[Job]:
    found: dict[str, tuple[Path, Job]] = {}
    for path in paths:
        jobs = read_jobs(path) if path else []
        if not path or not jobs:
            raise BadInput.about(
                path or "pyproject.toml",
                "there is no [tool.ir-stubgen.NAME] table; add one, or name a schema",
            )
        for job in jobs:
            name = str(job.package)
            other, _ = found.setdefault(name, (path, job))
            if package in (None, name) and not os.path.samefile(other, path):
                raise _two_tables(name, path, other)
    if package is not None and package not in found:
        subject = "it has" if len(paths) == 1 else "they have"
        hint = Problems().suggest(package, found, f"{subject} {', '.join(found)}")
        message = f"there is no table for {package}{hint}"
        raise BadInput.about(", ".join(map(str, paths)), message)
    return [job for name, (_, job) in found.items() if package in (None, name)]


def _two_tables(name: str, *paths: Path) -> BadInput:
    second, first = (_locate(files.read(path), "ir-stubgen", name) for path in paths)
    message = f"two projects have a package {name}; rename one, or run each on its own"
    return BadInput([Problem(second, message, (first, "the other is here"))])


def read_jobs(path: Path) -> list[Job]:
    source = files.read(path)
    tool = _parse(source).get("tool")
    data = tool.get("ir-stubgen", {}) if isinstance(tool, dict) else {}
    problems = Problems()
    tables: dict[str, Table] = {}
    errors: list[ErrorDetails] = []
    try:
        tables = _TABLES.validate_python(data)
    except ValidationError as failure:
        errors = failure.errors()
    if any(len(error["loc"]) < 2 for error in errors):
        message = "name the package in the table's header: [tool.ir-stubgen.NAME]"
        raise BadInput([Problem(_locate(source, "ir-stubgen"), message)])
    for name in data:
        if not is_import_path(name):
            problems.add(_locate(source, "ir-stubgen", name), not_importable(name))
    for error in errors:
        _report(error, data, source, problems)
    problems.raise_if_any()
    return [table.job(path.parent, name) for name, table in tables.items()]


def _report(
    error: ErrorDetails, data: dict[str, Any], source: Source, problems: Problems
) -> None:
    name, key = map(str, error["loc"][:2])
    value = data[name].get(key)
    match error["type"]:
        case "missing":
            # An unknown key is most likely this one, misspelt.
            if data[name].keys() <= set(KEYS):
                message = f"{name} needs {key!r}: a file, a folder or a list of them"
                problems.add(_locate(source, "ir-stubgen", name), message)
            return
        case "extra_forbidden":
            hint = problems.suggest(key, KEYS, f"use {', '.join(KEYS)}")
            message = f"{name} has unknown key {quote(key)}{hint}"
        case "string_pattern_mismatch" if key == "target":
            hint = problems.suggest(value, TARGETS, f"use {' or '.join(TARGETS)}")
            message = f"{name} has unknown target {quote(value)}{hint}"
        case _ if key == "line_length":
            message = f"{name}.{key} should be a whole number above 0, not {value!r}"
        case kind:
            wanted = "true or false" if kind == "bool_type" else "a string"
            message = f"{name}.{key} should be {wanted}, not {value!r}"
    problems.add(_locate(source, "ir-stubgen", name, key), message)


def _parse(source: Source) -> dict[str, Any]:
    try:
        return tomllib.loads(source.text)
    except tomllib.TOMLDecodeError as error:
        cause, _, where = str(error).rpartition(" (at ")
        place = Place(source, *map(int, re.findall(r"\d+", where)))
        raise BadInput([Problem(place, f"this is not TOML: {cause}")]) from None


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
