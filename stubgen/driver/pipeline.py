"""The driver: load, validate, resolve, render (with format). `write` does the rest."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..common import files
from ..common.errors import BadInput, Place, Problems, Source
from ..model import STANDALONE, Package
from ..naming.python import is_import_path
from ..resolve import resolve
from ..resolve.declare import module_name
from ..schema.load import load
from ..schema.spec import ModuleSpec
from ..schema.tree import Map
from ..schema.validate import Document, validate
from ..targets.python import render
from ..targets.tvm.target import targets
from .catalog import Catalog
from .jobs import Job, find_pyproject, read_jobs
from .progress import progress
from .shadowing import check_shadowing


def generate(jobs: Sequence[Job]) -> dict[Path, dict[str, str]]:
    """Each package's folder, and the text of the files that belong in it."""
    packages = resolve_jobs(jobs)
    folders = [job.out.joinpath(*p.name.split(".")) for job, p in zip(jobs, packages)]
    check_shadowing(dict(zip(folders, packages)))
    outputs = {}
    for folder, package, target in zip(folders, packages, targets(packages)):
        with progress(package) as step:
            outputs[folder] = render(package, step, target)
    return outputs


def resolve_jobs(jobs: Sequence[Job]) -> list[Package]:
    """Each job's model. Raises `BadInput` with every mistake in any of them."""
    problems = Problems()
    catalog = Catalog(problems, _search_path(jobs))
    names = []
    for job in jobs:
        documents = list(read_documents(files.schema_files(job.schema), problems))
        name = job.package or _default_name(job, documents)
        host = (job.host or STANDALONE) if job.target == "tvm-ffi" else None
        catalog.pending[name] = partial(
            resolve, name, documents, catalog.find, problems, job.vendor_runtime, host
        )
        names.append(name)
    packages = [catalog.find(name, Place(Source(name))) for name in names]
    problems.raise_if_any()
    return [package for package in packages if package]


def read_documents(
    schemas: Iterable[Path | Source], problems: Problems
) -> Iterable[Document]:
    for index, schema in enumerate(schemas):
        try:
            source = files.read(schema) if isinstance(schema, Path) else schema
            yield validate(load(source, problems), problems)
        except BadInput as error:
            problems.found += error.problems
            stand_in = ModuleSpec(module=f"unreadable{index}")
            yield Document(Map(Source("")), stand_in, incomplete=True)


def _default_name(job: Job, documents: list[Document]) -> str:
    """A lone module names its package; several take the name of their folder."""
    if len(documents) == 1:
        return module_name(documents[0])
    name = job.schema[0].resolve().name
    if len(job.schema) > 1 or not is_import_path(name):
        raise BadInput.about(job.schema[0], "name the package with --package")
    return name


def _search_path(jobs: Sequence[Job]) -> list[Path]:
    """Where this project keeps generated packages that it has not installed."""
    project: list[Job] = []
    with suppress(BadInput):  # A schema named on the command line needs no project.
        project = read_jobs(path) if (path := find_pyproject()) else []
    return list(dict.fromkeys([*(job.out for job in (*jobs, *project)), Path()]))
