"""`import`: write a schema for an IR that is defined some other way."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import click

from ..turns import turn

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
    from ...importers.schema_writer import write_new

    with turn({path.parent for path in texts}):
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
    from ...common import files
    from ...importers.asdl.convert import convert
    from ...importers.asdl.parse import parse
    from ...importers.schema_writer import to_yaml

    source = files.read(file)
    converted = convert(parse(source), source)
    save({out / f"{converted.module}.yaml": to_yaml(converted.schema)})
    for note in converted.notes:
        click.echo(f"note: {note}")


@import_.command()
@click.argument("modules", metavar="MODULE...", nargs=-1, required=True)
@out_option
def python(modules: tuple[str, ...], out: Path) -> None:
    """Write dataclasses or attrs classes as schema files in DIR.

    Imports each MODULE, in a process of its own. The enums, unions and classes that
    its classes need come along, and whatever a schema cannot express is listed.

    \b
    Example:
      ir-stubgen import python my_compiler.nodes --out schema/
    """
    from ...importers.python.run import import_modules

    texts, notes = import_modules(modules)
    save({out / f"{name}.yaml": text for name, text in texts.items()})
    for note in notes:
        click.echo(f"note: {note}")


@import_.command("tvm-ffi")
@click.argument("module")
@click.option(
    "--prefix",
    "prefixes",
    metavar="P",
    multiple=True,
    help="Take the type keys that start with this. Default: all but tvm-ffi's own.",
)
@out_option
def tvm_ffi(module: str, prefixes: tuple[str, ...], out: Path) -> None:
    """Write the types of a tvm-ffi library as schema files in DIR.

    Imports MODULE and reads its reflection. Types that the chosen ones need come
    along, and whatever a schema cannot express is listed.

    \b
    Example:
      ir-stubgen import tvm-ffi tvm_tirx --prefix ir. --prefix prim. --out schema/
    """
    from ...importers.schema_writer import to_yaml
    from ...importers.tvm_ffi import import_types
    from ...targets.tvm.host import load_host

    imported = import_types(load_host(module), prefixes)
    comment = f"Imported from the reflection of {module}."
    save({out / f"{n}.yaml": to_yaml(s, comment) for n, s in imported.modules.items()})
    for note in imported.notes:
        click.echo(f"note: {note}")
