"""`compat`: list what changed between two schemas, and what each change breaks."""

from __future__ import annotations

from pathlib import Path

import click

from ...compat.changes import Breaks, Change
from .generate import config_option

_ALLOWED = {"code": Breaks.CODE, "json": Breaks.JSON}
_HEADINGS = {
    Breaks.BOTH: "Breaking for code and stored JSON",
    Breaks.JSON: "Breaking for stored JSON",
    Breaks.CODE: "Breaking for code",
    Breaks.NOTHING: "Safe",
}


@click.command()
@click.argument("old")
@click.argument("new")
@click.option(
    "--allow",
    type=click.Choice(list(_ALLOWED)),
    multiple=True,
    help="List this kind of break, but do not exit 1 for it.",
)
@config_option
@click.pass_context
def compat(
    ctx: click.Context,
    old: str,
    new: str,
    allow: tuple[str, ...],
    config: tuple[Path, ...],
) -> None:
    """List what changed between two schemas, and what each change breaks.

    OLD and NEW are each a schema file, a folder of them, a project's folder, or a
    git revision. REV:PATH is a path at a revision, and REV alone takes the path of
    the other. Exits 1 if a change breaks code or stored JSON.

    \b
    Example:
      ir-stubgen compat v1.2.0 schema/
      ir-stubgen compat origin/main . --allow code
    """
    from ...compat.compare import compare
    from ...compat.versions import read_pairs

    changes = compare(read_pairs(old, new, config))
    for breaks, heading in _HEADINGS.items():
        if group := [change for change in changes if change.breaks == breaks]:
            click.secho(f"{heading}:", fg="red" if breaks else "green", bold=True)
            for change in group:
                _show(change)
            click.echo()
    breaking = sum(bool(change.breaks) for change in changes)
    safe = len(changes) - breaking
    click.echo(f"{breaking} breaking, {safe} safe." if changes else "No changes.")
    refused = [breaks for name, breaks in _ALLOWED.items() if name not in allow]
    if any(breaks in change.breaks for change in changes for breaks in refused):
        ctx.exit(1)


def _show(change: Change) -> None:
    click.echo(f"  {click.style(change.subject, bold=True)} {change.what}")
    if change.advice:
        click.echo(f"    {'remedy' if change.breaks else 'note'}: {change.advice}")
