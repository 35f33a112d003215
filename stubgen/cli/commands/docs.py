"""`docs`: write or check the Markdown reference of an IR."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ...common import write
from .. import console
from ..turns import turn
from .generate import (
    command_line,
    config_option,
    header_option,
    package_option,
    refuse_changes,
    schema_argument,
    update,
)


@click.command()
@schema_argument
@click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder that holds a folder of pages for each package.",
)
@package_option
@config_option
@header_option
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if a page is stale.")
def docs(schema: tuple[Path, ...], out: Path, check: bool, **flags: Any) -> None:
    """Write a Markdown reference of an IR in DIR/NAME/.

    Each module gets a page, with a Mermaid diagram of its hierarchy. With no SCHEMA,
    does every [tool.ir-stubgen.NAME] table of the nearest pyproject.toml.

    \b
    Example:
      ir-stubgen docs schema/ --package my_ir --out docs/reference
    """
    from ...driver.pipeline import resolve_jobs
    from ...driver.pyproject import select_jobs
    from ...reference import reference

    with turn([out]):
        jobs = select_jobs(schema, **flags)
        folders = [
            write.Folder(
                out / p.name, reference(p), write.REFERENCE, job.read_licence()
            )
            for job, p in zip(jobs, resolve_jobs(jobs))
        ]
        changes = write.plan(folders) if check else update(folders)
    if check:
        refuse_changes(changes, command_line("docs", schema, out=out, **flags))
    else:
        console.show_written(changes)
