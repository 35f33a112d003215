"""`init`: start a project with a small IR."""

from __future__ import annotations

from pathlib import Path

import click

from ...common import write
from .. import console
from ..turns import turn
from .generate import vendor_option


@click.command()
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(path_type=Path))
@click.option(
    "--package", metavar="NAME", help="The package's name. Default: made from DIR's."
)
@vendor_option
def init(folder: Path, package: str | None, vendor_runtime: bool | None) -> None:
    """Start a project with a small IR that is ready to import.

    Changes no file that exists. If DIR has a pyproject.toml, prints the table to add.

    \b
    Example:
      ir-stubgen init my_ir
    """
    from ..starter import Starter

    with turn([folder, folder / "src"]):
        starter = Starter(folder, package, bool(vendor_runtime))
        changes = starter.plan()
        write.apply(changes)
    console.show_written(changes)
    click.echo(starter.next_steps(), nl=False)
