"""A progress bar on a terminal, for packages large enough to keep a person waiting."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from ..model import Package

_WORTH_SHOWING = 1500


@contextmanager
def progress(package: Package) -> Iterator[Callable[[], None]]:
    """Yields what to call after each definition."""
    total = sum(len(module.definitions) for module in package.modules)
    with click.progressbar(
        length=total,
        label=package.name,
        file=sys.stderr,
        hidden=total < _WORTH_SHOWING or not sys.stderr.isatty(),
        update_min_steps=total // 100 + 1,
    ) as bar:
        yield lambda: bar.update(1)
        bar.update(bar.update_min_steps)  # An older click holds the last steps back.
