"""What the commands print: coloured for a terminal, and annotated on GitHub Actions."""

from __future__ import annotations

import os
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from ..common.errors import BadInput, Problem
from ..common.write import Change

_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_EXCERPT = re.compile(r" *\d* \|( |$)")
_CARET = re.compile(r" +\| +\^")


def colour_is_refused() -> bool:
    """Even on a terminal. Anywhere else, click leaves the colour out by itself."""
    return bool(os.environ.get("NO_COLOR")) or os.environ.get("TERM") == "dumb"


def show_problems(error: BadInput) -> None:
    _show(error.problems, "error", "red")


def show_warnings(warnings: Sequence[Problem]) -> None:
    if warnings:
        marked = [replace(w, message=f"warning: {w.message}") for w in warnings]
        _show(marked, "warning", "yellow")


def _show(problems: Sequence[Problem], level: str, colour: str) -> None:
    with _verbatim(err=True):
        for problem in problems:
            first, *rest = str(problem).split("\n")
            lines = [
                click.style(first, fg=colour, bold=True),
                *map(_style_detail, rest),
            ]
            click.echo("\n".join(lines), err=True)
    for problem in problems:
        place, message = problem.place, problem.message
        if problem.other:
            message += "\n{}: note: {}".format(*problem.other)
        path = Path(place.source.name)
        if place.line or os.path.isfile(path):
            _annotate(
                message,
                path,
                line=place.line,
                column=place.column,
                err=True,
                level=level,
            )
        else:
            _annotate(f"{place}: {message}", err=True, level=level)


def show_written(changes: Sequence[Change]) -> None:
    for change in changes:
        verb = click.style("wrote", fg="green")
        if change.new is None:
            verb = click.style("removed", fg="yellow")
        click.echo(f"{verb} {change.path}")
    if not changes:
        click.echo("Up to date.")


def show_stale(changes: Sequence[Change], remedy: str) -> None:
    """A diff of each file, then a list of them, then the command that mends them."""
    advice = f"To mend this, run: {remedy}"
    with _verbatim():
        for change in changes:
            click.echo("\n".join(_style_diff(change.diff())))
        click.echo()
        for change in changes:
            click.echo(f"{click.style(change.state, fg='red')}: {change.path}")
        click.secho(advice, bold=True)
    for change in changes:
        message = f"{change.path.name} is {change.state}. {advice}"
        _annotate(message, change.path, line=_first_difference(change))


def _style_detail(line: str) -> str:
    if _CARET.fullmatch(line):
        return line[:-1] + click.style("^", fg="red", bold=True)
    return line if _EXCERPT.match(line) else click.style(line, fg="cyan")


def _style_diff(lines: Iterable[str]) -> Iterator[str]:
    for number, line in enumerate(lines):
        if number < 2:
            yield click.style(line, bold=True)
        elif colour := _DIFF_COLOURS.get(line[:1]):
            yield click.style(line, fg=colour)
        else:
            yield line


def _first_difference(change: Change) -> int:
    if change.old is None or change.new is None:
        return 0
    old, new = change.old.split("\n"), change.new.split("\n")
    differing = (n for n, (a, b) in enumerate(zip(old, new), 1) if a != b)
    return next(differing, min(len(old), len(new)))


def _on_github() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


@contextmanager
def _verbatim(err: bool = False) -> Iterator[None]:
    """Keep GitHub from obeying a quoted line that looks like one of its commands."""
    if not _on_github():
        yield
        return
    token = secrets.token_hex(16)
    click.echo(f"::stop-commands::{token}", err=err)
    try:
        yield
    finally:
        click.echo(f"::{token}::", err=err)


def _annotate(
    message: str,
    path: Path | None = None,
    *,
    line: int = 0,
    column: int = 0,
    err: bool = False,
    level: str = "error",
) -> None:
    if not _on_github():
        return
    file = path and _in_workspace(path)
    given = {"file": file, "line": line, "col": column, "title": "ir-stubgen"}
    properties = ",".join(
        f"{name}={_escape(str(value), ':,')}" for name, value in given.items() if value
    )
    click.echo(f"::{level} {properties}::{_escape(message)}", err=err)


def _in_workspace(path: Path) -> str:
    """GitHub reads a path from the repository's root, wherever the step runs."""
    root = Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve()
    path = Path(os.path.realpath(path))
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def _escape(text: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda found: f"%{ord(found[0]):02X}", text)
