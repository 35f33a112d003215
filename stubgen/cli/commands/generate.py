"""`generate` and `check`: write packages, or show how they differ from their schemas."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from ...common import write
from ...common.errors import BadInput
from ...common.standard import LINE_LENGTH
from ...driver.jobs import Job
from ...targets import TARGETS, target_named
from .. import console
from ..progress import progress
from ..turns import turn

schema_argument = click.argument("schema", nargs=-1, type=click.Path(path_type=Path))
package_option = click.option(
    "--package",
    metavar="NAME",
    help="The package's name. With no SCHEMA, picks one table of pyproject.toml.",
)
vendor_option = click.option(
    "--vendor-runtime",
    is_flag=True,
    default=None,
    help="Copy the runtime into the package, which then needs only Python.",
)
config_option = click.option(
    "--config",
    metavar="FILE",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A pyproject.toml to read. Repeat it for projects that use one another.",
)
header_option = click.option(
    "--header-file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Put this file's text, such as a licence, at the top of every generated file.",
)

_PARAMETERS = [
    schema_argument,
    click.option(
        "--out",
        metavar="DIR",
        type=click.Path(path_type=Path),
        help="The folder that holds the package. Default: the working directory.",
    ),
    package_option,
    config_option,
    header_option,
    click.option(
        "--line-length",
        metavar="N",
        type=click.IntRange(min=1),
        help=f"The width of the generated Python. Default: {LINE_LENGTH}.",
    ),
    vendor_option,
    click.option(
        "--target",
        type=click.Choice(list(TARGETS)),
        help="Plain Python classes (the default), or types that TVM's C++ sees.",
    ),
    click.option(
        "--host",
        metavar="MODULE",
        help="The library that tvm-ffi types extend, such as tvm_tirx. For the "
        "Python target, `check` compares the schema with it.",
    ),
    click.option(
        "--rust",
        metavar="DIR",
        type=click.Path(path_type=Path),
        help="For tvm-ffi types, also write Rust modules into this folder.",
    ),
    click.option(
        "--cpp-header",
        metavar="FILE",
        type=click.Path(path_type=Path),
        help="For tvm-ffi types, also write this C++ header.",
    ),
]


def _job_parameters(command: Callable[..., None]) -> Callable[..., None]:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def _jobs(arguments: dict[str, Any]) -> list[Job]:
    from ...driver.pyproject import select_jobs

    return select_jobs(**arguments)


@contextmanager
def _jobs_in_turn(arguments: dict[str, Any]) -> Iterator[list[Job]]:
    """The jobs as they are once no other run works in their folders."""
    while True:
        folders = {f for job in _jobs(arguments) for f in job.shared_folders}
        with turn(folders):
            jobs = _jobs(arguments)
            if all(job.shared_folders <= folders for job in jobs):
                yield jobs
                return


def _generate(arguments: dict[str, Any]) -> None:
    with _jobs_in_turn(arguments) as jobs:
        changes = update(_render(jobs))
    console.show_written(changes)


def _render(jobs: list[Job]) -> list[write.Folder]:
    from ...driver.pipeline import render_jobs, resolve_jobs
    from ...resolve.warnings import find_warnings

    packages = resolve_jobs(jobs)
    console.show_warnings([w for package in packages for w in find_warnings(package)])
    return render_jobs(jobs, packages, progress)


@click.command()
@_job_parameters
@click.option("--watch", is_flag=True, help="Generate again on every save.")
def generate(watch: bool, **arguments: Any) -> None:
    """Write the package DIR/NAME/ from schema files or folders.

    With no SCHEMA, does every [tool.ir-stubgen.NAME] table of the nearest
    pyproject.toml, or of those that --config names.

    \b
    Example:
      ir-stubgen generate schema/ --out src --package my_ir
    """
    if arguments["host"] and not _is_hosted(arguments):
        raise BadInput.about("--host", "to generate for a host, add --target tvm-ffi")
    if watch:
        with suppress(KeyboardInterrupt):
            _watch(arguments)
    else:
        _generate(arguments)


def _is_hosted(arguments: dict[str, Any]) -> bool:
    return any(target_named(job.target).registers_in_host for job in _jobs(arguments))


def _watch(arguments: dict[str, Any]) -> None:
    from ..watch import saves

    for _ in saves(lambda: _jobs(arguments), arguments["config"]):
        try:
            _generate(arguments)
        except BadInput as error:
            console.show_problems(error)
        click.secho("Watching for changes. Ctrl-C stops.", dim=True)


@click.command()
@_job_parameters
def check(**arguments: Any) -> None:
    """Show how generated files differ from their schema. Writes nothing.

    Takes the arguments of `generate`, and exits 1 if that would change a file, or
    if a schema of the Python target disagrees with its --host.

    \b
    Example:
      ir-stubgen check
    """
    with _jobs_in_turn(arguments) as jobs:
        changes = write.plan(_render(jobs))
    agreed = _agrees_with_hosts(arguments)
    if not _is_hosted(arguments):
        arguments["host"] = None
    if changes or agreed:
        refuse_changes(changes, command_line("generate", **arguments))
    if not agreed:
        click.get_current_context().exit(1)


def _agrees_with_hosts(arguments: dict[str, Any]) -> bool:
    """Show how each schema of the Python target differs from the host that it names."""
    from ...driver.pipeline import resolve_jobs
    from ...targets.tvm.compare import compare_all

    jobs = _jobs(arguments)
    hosts = [None if target_named(j.target).registers_in_host else j.host for j in jobs]
    comparisons = compare_all(zip(resolve_jobs(jobs), hosts)) if any(hosts) else []
    for comparison in comparisons:
        if comparison.differences:
            console.show_problems(BadInput(comparison.differences))
        click.echo(comparison)
    return not any(comparison.differences for comparison in comparisons)


def update(folders: list[write.Folder]) -> list[write.Change]:
    """Bring the folders to their wanted files, and return what that changed."""
    changes = write.plan(folders)
    write.apply(changes)
    write.tidy(folders)
    return changes


def refuse_changes(changes: list[write.Change], remedy: str) -> None:
    """Exit 1, showing the changes and the command that makes them, if there are any."""
    if changes:
        console.show_stale(changes, remedy)
        click.get_current_context().exit(1)
    console.show_written(changes)


def command_line(command: str, schema: tuple[Path, ...], **flags: object) -> str:
    words = ["ir-stubgen", command, *map(str, schema)]
    for name, value in flags.items():
        flag = f"--{name.replace('_', '-')}"
        for each in value if isinstance(value, tuple) else [value]:
            words += [flag] if each is True else [flag, str(each)] if each else []
    return shlex.join(words)
