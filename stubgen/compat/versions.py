"""The two arguments of `compat` come in; the packages that they name go out, in pairs."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..common import files
from ..common.errors import BadInput, Place, Problems, Source
from ..driver.catalog import Catalog
from ..driver.jobs import Job, find_pyproject, read_jobs
from ..driver.pipeline import read_documents
from ..model import Package
from ..resolve import resolve
from ..resolve.declare import module_name
from ..schema.validate import Document
from .git import Revision


def read_pairs(old: str, new: str) -> list[tuple[Package, Package]]:
    """A package that one version lacks is paired with an empty one."""
    with tempfile.TemporaryDirectory() as scratch:
        before = _version(old, new, Path(scratch, "old"))
        after = _version(new, old, Path(scratch, "new"))
        # Two files side by side need two names, which says nothing of their module.
        copies = not (before.revision or after.revision) and after.path.is_file()
        olds, news = before.read(after.path.stem if copies else None), after.read()
        if before.is_project and after.is_project:
            return [
                (olds.get(name, Package(name)), news.get(name, Package(name)))
                for name in {**olds, **news}
            ]
    if len(olds) + len(news) > 2:
        project = old if len(olds) > 1 else new
        message = "this project has several packages; name the schema of one"
        raise BadInput.about(project, message)
    return list(zip(olds.values(), news.values()))


def _version(text: str, other: str, scratch: Path) -> _Version:
    if os.path.exists(text):
        return _Version(Path(text))
    name, colon, inside = text.partition(":")
    if not name:
        raise BadInput.about(repr(text), "name a file, a folder or a git revision")
    if not colon and os.path.exists(other):
        revision = Revision(name, Path(other).resolve(), scratch)
        return _Version(revision.locate(Path(other)), revision)
    revision = Revision(name, Path.cwd(), scratch)
    if not colon and ":" not in other:
        project = find_pyproject()
        return _Version(
            revision.locate(project.parent if project else Path()), revision
        )
    inside = inside if colon else other.partition(":")[2]
    if inside.partition("/")[0] in (".", ".."):
        return _Version(revision.locate(Path(inside)), revision)
    return _Version(scratch / inside, revision)


@dataclass
class _Version:
    path: Path
    """A schema file, a folder of them, or a project's folder."""
    revision: Revision | None = None
    is_project: bool = False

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
        problems = Problems()
        catalog = Catalog(problems, [Path()])

        def resolve_job(job: Job) -> Package:
            documents = self._documents(job.schema, problems)
            return resolve(str(job.package), documents, catalog.find, problems)

        project = self._jobs(self.path)
        self.is_project = bool(project)
        jobs = {str(job.package): job for job in project or self._enclosing_jobs()}
        catalog.pending.update({n: partial(resolve_job, j) for n, j in jobs.items()})
        names = list(jobs)
        if not project:
            documents = self._documents([self.path], problems)
            if stem and self.path.is_file() and not documents[0].spec.module:
                documents[0].spec = documents[0].spec.model_copy(
                    update={"module": stem}
                )
            names = [name := self._name(jobs, documents)]
            catalog.pending[name] = partial(
                resolve, name, documents, catalog.find, problems
            )
        packages = {name: catalog.find(name, Place(Source(name))) for name in names}
        problems.raise_if_any()
        return {name: package for name, package in packages.items() if package}

    def _name(self, jobs: dict[str, Job], documents: list[Document]) -> str:
        here = self.path.resolve()
        for name, job in jobs.items():
            if [path.resolve() for path in job.schema] == [here]:
                return name
        return module_name(documents[0]) if len(documents) == 1 else here.name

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
            with suppress(
                BadInput
            ):  # A schema that is named outright needs no project.
                if jobs := self._jobs(folder):
                    return jobs
        return []

    def _documents(self, paths: Sequence[Path], problems: Problems) -> list[Document]:
        for path in paths:
            if self.revision and not self.revision.fetch(path):
                raise BadInput.about(path, "this revision has no such file or folder")
        return list(read_documents(files.schema_files(paths), problems))

    def _relabel(self, source: Source) -> None:
        if self.revision and Path(source.name).is_relative_to(self.revision.folder):
            source.name = self.revision.label(Path(source.name))
