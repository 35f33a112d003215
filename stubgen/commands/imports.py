"""`import`: write a schema for an IR that is defined some other way."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import click

out_option = click.option(
    "--out",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path),
    help="The folder to write the schema in.",
)


@click.group("import")
def import_() -> None:
    """Write a schema for an IR that is defined some other way.

    The schema is yours to edit from then on, so no file is ever overwritten.

    \b
    Example:
      ir-stubgen import asdl Lang.asdl --out schema/
    """


def save(texts: Mapping[Path, str]) -> None:
    """Write new schema files, and say which."""
    from ..schema_writer import write_new

    written = write_new(texts)
    for path in texts:
        click.echo(f"{'wrote' if path in written else 'unchanged'} {path}")


@import_.command()
@click.argument("file", type=click.Path(path_type=Path))
@out_option
def asdl(file: Path, out: Path) -> None:
    """Convert an ASDL file to the schema DIR/<module>.yaml.

    Sums become sealed types or enums, and comments become docs.

    \b
    Example:
      ir-stubgen import asdl Lang.asdl --out schema/
    """
    from .. import files
    from ..asdl.convert import convert
    from ..asdl.parse import parse
    from ..schema_writer import to_yaml

    source = files.read(file)
    converted = convert(parse(source), source)
    save({out / f"{converted.module}.yaml": to_yaml(converted.schema)})
    for note in converted.notes:
        click.echo(f"note: {note}")
