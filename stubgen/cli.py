"""The `ir-stubgen` command. Each subcommand is a module of `commands`."""

from __future__ import annotations

import io
import sys
from typing import Any

import click

from .commands.generate import check, generate
from .commands.imports import import_
from .errors import BadInput


class _Main(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Messages quote the schema, which the locale may be unable to encode.
                stream.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except BadInput as error:
            click.echo(error, err=True)
            ctx.exit(2)


@click.group(cls=_Main, commands=[generate, check, import_])
def main() -> None:
    """Generate typed, immutable Python classes for an IR that is described in YAML.

    Exit status: 0 fine; 1 stale output or a breaking change; 2 bad input.
    """
