"""`generate` and `check`."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from .. import console, write
from ..config import select_jobs
from ..errors import BadInput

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

_PARAMETERS = [
    schema_argument,
    click.option(
        "--out",
        metavar="DIR",
        type=click.Path(path_type=Path),
        help="The folder that holds the package. Default: the working directory.",
    ),
    package_option,
    vendor_option,
]


def _job_parameters(command: Callable[..., None]) -> Callable[..., None]:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def _plan(arguments: dict[str, Any]) -> list[write.Change]:
    from .. import pipeline

    return write.plan(pipeline.generate(select_jobs(**arguments)))


@click.command()
@_job_parameters
@click.option("--watch", is_flag=True, help="Generate again on every save.")
def generate(watch: bool, **arguments: Any) -> None:
    """Write the package DIR/NAME/ from schema files or folders.

    With no SCHEMA, does every [tool.ir-stubgen.NAME] table of the nearest
    pyproject.toml.

    \b
    Example:
      ir-stubgen generate schema/ --out src --package my_ir
    """
    if watch:
        with suppress(KeyboardInterrupt):
            _watch(arguments)
    else:
        make_changes(_plan(arguments))


def _watch(arguments: dict[str, Any]) -> None:
    from ..watch import saves

    for _ in saves(lambda: select_jobs(**arguments)):
        try:
            make_changes(_plan(arguments))
        except BadInput as error:
            console.show_problems(error)
        click.secho("Watching for changes. Ctrl-C stops.", dim=True)


@click.command()
@_job_parameters
def check(**arguments: Any) -> None:
    """Show how generated files differ from their schema. Writes nothing.

    Takes the arguments of `generate`, and exits 1 if that would change a file.

    \b
    Example:
      ir-stubgen check
    """
    refuse_changes(_plan(arguments), command_line("generate", **arguments))


def make_changes(changes: list[write.Change]) -> None:
    write.apply(changes)
    console.show_written(changes)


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
        words += [flag] if value is True else [flag, str(value)] if value else []
    return shlex.join(words)
