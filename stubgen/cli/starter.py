"""The files of a new project, with its package generated already."""

from __future__ import annotations

import keyword
import os
import re
import shlex
import unicodedata
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path

from ..common import unicode, write
from ..common.errors import BadInput, Place, Problems, Source
from ..common.standard import STANDARD_MODULES
from ..common.templates import environment
from ..driver.jobs import Job, check_package_name
from ..driver.pipeline import read_documents, render_jobs, resolve_jobs
from ..driver.pyproject import read_jobs
from ..schema import json_schema
from ..targets.python.text import string

_BUILD_HOOK = ".hatch_build.py"
"""It is hidden from type checkers, since only a build has hatchling to import."""
_OPTIONAL = (".gitattributes", "pyproject.toml", json_schema.FILE_NAME)
"""Where the project has its own, the starter does without."""


class Starter:
    def __init__(self, folder: Path, package: str | None, vendor_runtime: bool) -> None:
        if os.path.lexists(folder) and not os.path.isdir(folder):
            raise BadInput.about(folder, "this is not a folder; name another")
        self.folder = folder
        self.vendor_runtime = vendor_runtime
        self.joins_project = os.path.lexists(folder / "pyproject.toml")
        self.out = "src" if self.joins_project and (folder / "src").is_dir() else "."
        self.package = self._default_name() if package is None else package
        check_package_name(self.package)
        self.path = self.package.replace(".", "/")
        self.module = self.package.rpartition(".")[2]
        self.schema = f"schema/{self.module}.yaml"
        self.distribution = _ascii_name(self.package).replace("_", "-") or "my-ir"

    def plan(self) -> list[write.Change]:
        """Files to create. Raises `BadInput` if one that it needs is in the way."""
        out = self.folder / self.out
        schema = self.folder / self.schema
        texts = {
            self.folder / "pyproject.toml": self._render("pyproject.toml"),
            self.folder / ".gitattributes": self._render("gitattributes"),
            schema.with_name(json_schema.FILE_NAME): json_schema.json_schema(),
            schema: self._render("schema.yaml"),
            out / f"{self.path}_hooks.py": self._render("hooks.py"),
        }
        if not self.vendor_runtime and not self.joins_project:
            texts[self.folder / _BUILD_HOOK] = self._render("hatch_build.py")
        needed = [out / self.path, out / f"{self.path}.py", out / f"{self.path}_hooks"]
        needed += [path for path in texts if path.name not in _OPTIONAL]
        killed = write.was_interrupted(
            [*(path.parent for path in texts), out / self.path]
        )
        if killed:
            done = {path for path, text in texts.items() if write.holds(path, text)}
            needed = [path for path in needed[1:] if path not in done]
        self._check_room(needed)
        generated = self._generate(Source(str(schema), texts[schema]))
        texts |= {out / self.path / name: generated[name] for name in sorted(generated)}
        # pyproject.toml is written last, so that a killed run can be run again.
        project = self.folder / "pyproject.toml"
        texts[project] = texts.pop(project)
        return [
            write.Change(path, None, text)
            for path, text in texts.items()
            if not os.path.lexists(path)
        ]

    def next_steps(self) -> str:
        return self._render("next_steps.txt")

    @property
    def change_folder(self) -> str:
        """The command that leads to the project, unless it is right here."""
        path = re.sub("^-", "./-", str(self.folder))
        return "" if self.folder == Path() else shlex.join(["cd", path])

    def _default_name(self) -> str:
        """The folder's, with `_ir` after it where Python or the project has that one."""
        name = _ascii_name(Path(os.path.abspath(self.folder)).name).lstrip(
            "0123456789_"
        )
        if not name:
            return "my_ir"
        taken = keyword.iskeyword(name) or self._is_installed(name)
        is_project = self.joins_project and name not in self._tables()
        return f"{name}_ir" if taken or is_project else name

    def _is_installed(self, name: str) -> bool:
        if name in STANDARD_MODULES:
            return True
        found = find_spec(name)
        origin = found and found.origin
        return bool(origin and self.folder.resolve() not in Path(origin).parents)

    def _tables(self) -> list[str | None]:
        jobs = read_jobs(self.folder / "pyproject.toml") if self.joins_project else []
        return [job.package for job in jobs]

    def _check_room(self, paths: list[Path]) -> None:
        problems = Problems()
        advice = "name another package with --package"
        for path in filter(os.path.lexists, paths):
            message = f"this exists, and init overwrites nothing; {advice}"
            problems.add(Place(Source(str(path))), message)
        if self.package in self._tables():
            place = Place(Source(str(self.folder / "pyproject.toml")))
            problems.add(place, f"it has a table for {self.package} already; {advice}")
        problems.raise_if_any()

    def _generate(self, schema: Source) -> Mapping[str, str]:
        jobs = [Job((), self.folder / self.out, self.package, self.vendor_runtime)]
        try:
            packages = resolve_jobs(
                jobs, lambda _, found: read_documents([schema], found)
            )
        except (
            BadInput
        ) as error:  # The name is all that the schema takes from the user.
            message = f"{error.problems[0].message.partition(';')[0]}; choose another"
            raise BadInput.about("--package", message) from None
        (folder,) = render_jobs(jobs, packages)
        return folder.files

    def _render(self, name: str) -> str:
        template = environment(string=string).get_template(f"starter/{name}.j2")
        return template.render(
            project=self, json_schema=json_schema.FILE_NAME, build_hook=_BUILD_HOOK
        )


def _ascii_name(text: str) -> str:
    letters = (
        unicodedata.normalize("NFKD", unicode.masked(text))
        .encode("ascii", "ignore")
        .decode()
    )
    return "_".join(re.findall("[a-z0-9]+", letters.lower()))
