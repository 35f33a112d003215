"""The `ir-stubgen` command. Each subcommand is a module of `commands`."""

from __future__ import annotations

import gc
import io
import sys
from functools import partial
from typing import Any

import click

from ..common.errors import BadInput
from . import console
from .commands.compat import compat
from .commands.docs import docs
from .commands.generate import check, generate
from .commands.imports import import_
from .commands.init import init
from .commands.json_schema import json_schema

_OBJECTS_PER_COLLECTION = 100_000
"""A schema's model lives as long as the command, so Python's frequent scans free little."""


class _Main(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                # Messages quote the schema, which the locale may be unable to encode.
                stream.reconfigure(errors="backslashreplace")
        if console.colour_is_refused():
            ctx.color = False
        ctx.call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
        gc.set_threshold(_OBJECTS_PER_COLLECTION)
        try:
            return super().invoke(ctx)
        except BadInput as error:
            console.show_problems(error)
            ctx.exit(2)


@click.group(
    cls=_Main,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[init, generate, check, docs, json_schema, import_, compat],
)
@click.version_option(package_name="ir-stubgen", message="ir-stubgen %(version)s")
def main() -> None:
    """Generate typed, immutable Python classes for an IR that is described in YAML.

    Exit status: 0 fine; 1 stale output or a breaking change; 2 bad input.

    \b
    Example:
      ir-stubgen init my_ir
    """
