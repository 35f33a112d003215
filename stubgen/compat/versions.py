"""Read the packages that the two arguments of `compat` name, and pair them."""

from __future__ import annotations

import dataclasses
import os
import re
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..common import files
from ..common.errors import BadInput, Problems, Source
from ..driver.jobs import Job, find_pyproject
from ..driver.pipeline import read_schema, resolve_jobs, search_path
from ..driver.pyproject import read_jobs
from ..model import Package
from ..schema.validate import Document
from .git import Revision


def read_pairs(
    old: str, new: str, projects: tuple[Path, ...] = ()
) -> list[tuple[Package, Package]]:
    """A package that one version lacks is paired with an empty one.

    `uses` also looks among the packages of `projects`.
    """
    with tempfile.TemporaryDirectory() as temporary:
        scratch = os.path.realpath(temporary)  # It is compared with resolved paths.
        before = _version(old, new, Path(scratch, "old"))
        after = _version(new, old, Path(scratch, "new"))
        before.projects = after.projects = projects
        # Two files side by side need two names, which says nothing of their module.
        copies = not (before.revision or after.revision) and after.path.is_file()
        olds, news = before.read(after.path.stem if copies else None), after.read()
        if before.is_project and after.is_project:
            return [
                (
                    olds.get(name, Package.empty(name)),
                    news.get(name, Package.empty(name)),
                )
                for name in {**olds, **news}
            ]
    if len(olds) + len(news) > 2:
        project = old if len(olds) > 1 else new
        message = "this project has several packages; name the schema of one"
        raise BadInput.about(project, message)
    return list(zip(olds.values(), news.values()))


def _split(text: str) -> tuple[str, str, str]:
    """Partition `REV:PATH`. As in git, a colon between braces is part of REV."""
    if text.startswith(":/"):  # The commit whose message matches.
        return text, "", ""
    outside = re.sub(r"\{[^}]*\}", lambda braces: " " * len(braces[0]), text)
    at = outside.find(":")
    return (text, "", "") if at < 0 else (text[:at], ":", text[at + 1 :])


def _version(text: str, other: str, scratch: Path) -> _Version:
    if os.path.exists(text):
        return _Version(Path(text))
    name, colon, inside = _split(text)
    if not name:
        raise BadInput.about(repr(text), "name a file, a folder or a git revision")
    if not colon and os.path.exists(other):
        revision = Revision(name, Path(other).resolve(), scratch)
        return _Version(revision.locate(Path(other)), revision)
    revision = Revision(name, Path.cwd(), scratch)
    if not colon and not _split(other)[1]:
        project = (find_pyproject() or Path("pyproject.toml")).parent
        is_inside = project.resolve().is_relative_to(revision.root)
        return _Version(revision.locate(project if is_inside else Path()), revision)
    inside = inside if colon else _split(other)[2]
    if inside.partition("/")[0] in (".", ".."):
        return _Version(revision.locate(Path(inside)), revision)
    return _Version(scratch / inside, revision)


@dataclass
class _Version:
    path: Path
    """A schema file, a folder of them, or a project's folder."""
    revision: Revision | None = None
    is_project: bool = False
    projects: tuple[Path, ...] = ()

    def read(self, stem: str | None = None) -> dict[str, Package]:
        """Its packages. A lone file that names no module takes `stem` for one."""
        try:
            return self._read(stem)
        except BadInput as error:
            for problem in error.problems:
                self._relabel(problem.place.source)
                if problem.other:
                    self._relabel(problem.other[0].source)
            raise

    def _read(self, stem: str | None) -> dict[str, Package]:
        jobs = self._jobs(self.path)
        self.is_project = bool(jobs)
        named, on_disk = self._named_jobs()
        usable = [*named, *on_disk, *([] if jobs else self._enclosing_jobs())]
        jobs = jobs or [self._lone_job(usable)]
        jobs = [dataclasses.replace(job, projects=self.projects) for job in jobs]

        def read(job: Job, problems: Problems) -> list[Document]:
            self._fetch(() if job in on_disk else job.schema)
            first, *rest = read_schema(job, problems)
            is_lone_file = job in jobs and self.path.is_file()
            if stem and is_lone_file and not first.spec.module:
                first.spec = first.spec.model_copy(update={"module": stem})
            return [first, *rest]

        packages = resolve_jobs(jobs, read, usable, self._committed(jobs))
        return {package.name: package for package in packages}

    def _committed(self, jobs: Sequence[Job]) -> list[Path]:
        """Where this revision has the generated packages that `uses` would find."""
        if not self.revision:
            return []
        self.revision.copy_snapshots()
        root, folder = self.revision.root, self.revision.folder
        places = (p.resolve() for p in (*search_path(jobs), *map(Path, sys.path)))
        return [folder / p.relative_to(root) for p in places if p.is_relative_to(root)]

    def _lone_job(self, project: Sequence[Job]) -> Job:
        """The job for a schema that is named by its path: the project's, if it has one."""
        self._fetch([self.path])
        here = self.path.resolve()
        for job in project:
            if [path.resolve() for path in job.schema] == [here]:
                return dataclasses.replace(job, schema=(self.path,))
        several = len(files.schema_files([self.path])) > 1
        return Job((self.path,), package=here.name if several else None)

    def _jobs(self, folder: Path) -> list[Job]:
        path = folder / "pyproject.toml"
        found = self.revision.fetch(path) if self.revision else os.path.isfile(path)
        return read_jobs(path) if found else []

    def _enclosing_jobs(self) -> list[Job]:
        """The packages that `uses` may name, as they are in this same version."""
        folders = list(self.path.resolve().parents)
        if not self.revision and (project := find_pyproject()):
            folders.append(project.parent)
        for folder in folders:
            # A schema that is named outright needs no project.
            with suppress(BadInput):
                if jobs := self._jobs(folder):
                    return jobs
        return []

    def _named_jobs(self) -> tuple[list[Job], list[Job]]:
        """The packages of `projects`: those that a revision has, and those on disk."""
        inside: list[Job] = []
        outside: list[Job] = []
        revision = self.revision
        for path in self.projects:
            if not (revision and path.resolve().is_relative_to(revision.root)):
                outside += read_jobs(path)
            elif revision.fetch(copy := revision.locate(path)):
                inside += read_jobs(copy)
        return inside, outside

    def _fetch(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if self.revision and not self.revision.fetch(path):
                raise BadInput.about(path, "this revision has no such file or folder")

    def _relabel(self, source: Source) -> None:
        if self.revision and Path(source.name).is_relative_to(self.revision.folder):
            source.name = self.revision.label(Path(source.name))
