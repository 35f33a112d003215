"""The one driver: load, validate, resolve, check and render.

Every command that reads a schema comes through `resolve_jobs`. Nothing here touches
the disk but to read; `common.write` compares the result with it, and makes changes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path

from ..common import files
from ..common.errors import BadInput, Place, Problems, Source
from ..common.write import Folder
from ..model import Options, Package
from ..naming.python import is_import_path
from ..schema.load import load
from ..schema.spec import ModuleSpec
from ..schema.tree import Map
from ..schema.validate import Document, validate
from ..targets import Bindings, Target, target_named
from .catalog import Catalog
from .jobs import Job, find_pyproject
from .pyproject import read_jobs
from .shadowing import check_overlap, check_shadowing
from .vendoring import with_runtimes

ReadSchema = Callable[[Job, Problems], list[Document]]
Progress = Callable[[Package], AbstractContextManager[Callable[[], object]]]
"""Is entered for each package, and yields what to call after each definition."""


def read_schema(job: Job, problems: Problems) -> list[Document]:
    return read_documents(files.schema_files(job.schema), problems)


def resolve_jobs(
    jobs: Sequence[Job],
    read: ReadSchema = read_schema,
    usable: Sequence[Job] = (),
    look_first: Sequence[Path] = (),
) -> list[Package]:
    """Each job's model. Raises `BadInput` with every mistake in any of them.

    The jobs in `usable` are read only if a schema names their packages in `uses`.
    Any other used package is sought in the folders `look_first`, and then as usual.
    """
    problems = Problems()
    catalog = Catalog(problems, [*look_first, *search_path(jobs)])

    def resolve_job(job: Job, name: str, documents: list[Document] | None) -> Package:
        return catalog.resolve(name, _options(job), documents or read(job, problems))

    def add(job: Job) -> str:
        documents = None if job.package else read(job, problems)
        name = job.package or _default_name(job, documents or [])
        catalog.pending[name] = partial(resolve_job, job, name, documents)
        return name

    for job in usable:
        add(job)
    names = [add(job) for job in jobs]
    packages = [catalog.find(name, Place(Source(name))) for name in names]
    problems.raise_if_any()
    return [package for package in packages if package]


def render_jobs(
    jobs: Sequence[Job],
    packages: Sequence[Package],
    progress: Progress = lambda package: nullcontext(lambda: None),
) -> list[Folder]:
    """All that the jobs generate. Raises `BadInput` with what their targets refuse."""
    folders = [job.out.joinpath(*p.name.split(".")) for job, p in zip(jobs, packages)]
    licences = [job.read_licence() for job in jobs]
    check_shadowing(dict(zip(folders, packages)))
    _check_targets(packages)
    own: dict[Package, Folder] = {}
    outputs = []
    for folder, package, licence in zip(folders, packages, licences):
        with progress(package) as step:
            made = _target(package).render(package, folder, step)
        own[package], *rest = (each._replace(licence=licence) for each in made)
        outputs += rest
    rendered = {p.name: f for p, f in with_runtimes(own, search_path(jobs)).items()}
    outputs[:0] = rendered.values()
    for job, package, licence in zip(jobs, packages, licences):
        if any(wanted := Bindings(job.rust, job.cpp_header)):
            made = _target(package).bind(package, wanted, rendered)
            outputs += [each._replace(licence=licence) for each in made]
    check_overlap(outputs)
    return outputs


def read_documents(
    schemas: Iterable[Path | Source], problems: Problems
) -> list[Document]:
    """Load and validate. A file that cannot be read gives an incomplete document."""
    documents = []
    for index, schema in enumerate(schemas):
        try:
            source = files.read(schema) if isinstance(schema, Path) else schema
            documents.append(validate(load(source, problems), problems))
        except BadInput as error:
            problems.found += error.problems
            stand_in = ModuleSpec(module=f"unreadable{index}")
            documents.append(Document(Map(Source("")), stand_in, incomplete=True))
    return documents


def _options(job: Job) -> Options:
    host = target_named(job.target).host_for(job.host)
    return Options(job.target, host, job.vendor_runtime, job.line_length)


def _target(package: Package) -> Target:
    return target_named(package.options.target)


def _check_targets(packages: Sequence[Package]) -> None:
    problems = Problems()
    for module in (module for package in packages for module in package.modules):
        for used in map(module.package.uses.__getitem__, module.uses):
            if refusal := _target(used).refusal(used, module.package):
                problems.add(module.tree.at("uses"), refusal)
    # On the wrong target, a package would fail many checks for that one reason.
    problems.raise_if_any()
    for package in packages:
        _target(package).check(package, problems)
    problems.raise_if_any()


def _default_name(job: Job, documents: list[Document]) -> str:
    """A lone module names its package; several take the name of their folder."""
    if len(documents) == 1:
        return documents[0].name
    name = job.schema[0].resolve().name
    if len(job.schema) > 1 or not is_import_path(name):
        raise BadInput.about(job.schema[0], "name the package with --package")
    return name


def search_path(jobs: Sequence[Job]) -> list[Path]:
    """Where the run's projects keep generated packages that are not installed."""
    named = dict.fromkeys(path for job in jobs for path in job.projects)
    project = [job for path in named for job in read_jobs(path)]
    with suppress(BadInput):  # A schema named on the command line needs no project.
        project += read_jobs(path) if (path := find_pyproject()) else []
    return list(dict.fromkeys([*(job.out for job in (*jobs, *project)), Path()]))
