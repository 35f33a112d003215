"""`json-schema`: print the JSON Schema of schema files."""

from __future__ import annotations

import click


@click.command("json-schema")
def json_schema() -> None:
    """Print the JSON Schema of schema files, for editors.

    \b
    Save it beside them, and start each with the line
      # yaml-language-server: $schema=ir-stubgen.schema.json

    \b
    Example:
      ir-stubgen json-schema > schema/ir-stubgen.schema.json
    """
    from ...schema.json_schema import json_schema

    # As bytes, so that Windows too writes LF.
    click.echo(json_schema().encode(), nl=False)
