"""`generate` and `check`."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from .. import write
from ..config import select_jobs

_PARAMETERS = [
    click.argument("schema", nargs=-1, type=click.Path(path_type=Path)),
    click.option(
        "--out",
        metavar="DIR",
        type=click.Path(path_type=Path),
        help="The folder that holds the package. Default: the working directory.",
    ),
    click.option(
        "--package",
        metavar="NAME",
        help="The package's name. With no SCHEMA, picks one table of pyproject.toml.",
    ),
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
def generate(**arguments: Any) -> None:
    """Write the package DIR/NAME/ from schema files or folders.

    With no SCHEMA, does every [tool.ir-stubgen.NAME] table of the nearest
    pyproject.toml.

    \b
    Example:
      ir-stubgen generate schema/ --out src --package my_ir
    """
    changes = _plan(arguments)
    write.apply(changes)
    for change in changes:
        click.echo(f"{'removed' if change.new is None else 'wrote'} {change.path}")
    if not changes:
        click.echo("Up to date.")


@click.command()
@_job_parameters
@click.pass_context
def check(ctx: click.Context, /, **arguments: Any) -> None:
    """Show how generated files differ from their schema. Writes nothing.

    Takes the arguments of `generate`, and exits 1 if that would change a file.

    \b
    Example:
      ir-stubgen check
    """
    changes = _plan(arguments)
    if not changes:
        click.echo("Up to date.")
        return
    for change in changes:
        click.echo("\n".join(change.diff()))
    click.echo()
    for change in changes:
        click.echo(f"{change.state}: {change.path}")
    click.echo(f"To mend this, run: {_generate_command(**arguments)}")
    ctx.exit(1)


def _generate_command(schema: tuple[Path, ...], **flags: object) -> str:
    words = ["ir-stubgen", "generate", *map(str, schema)]
    for name, value in flags.items():
        flag = f"--{name.replace('_', '-')}"
        words += [flag] if value is True else [flag, str(value)] if value else []
    return shlex.join(words)
