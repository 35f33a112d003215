"""A table of operations against peers. Each column is measured in a process of its own.

So pure Python can be a column, and no peer's collector has another's objects to search.
"""

from __future__ import annotations

import multiprocessing
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from . import peers
from .measure import Options, best_of, duration, heading, ratio, row

Trial = Callable[[], float]
Prepare = Callable[[Any], Trial | None]
"""Sets up an operation for a peer, and checks its answer. `None` if the peer lacks it."""


@dataclass(frozen=True)
class Column:
    title: str
    peer: str
    """A module of `peers`."""
    is_pure: bool = False


@dataclass(frozen=True)
class Row:
    title: str
    prepare: Prepare
    target: float | None = None
    is_size: bool = False


@dataclass(frozen=True)
class Comparison:
    """The first column is the baseline, and the targets are for the second."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    is_relative: bool = True
    """Whether the other columns are multiples of the baseline, where it has a figure."""

    def run(self, options: Options) -> None:
        rows = [each for each in self.rows if options.wants(each.title)]
        if not rows:
            return
        columns = self.columns[:2] if options.quick else self.columns
        has_targets = any(each.target for each in self.rows)
        first, *others = (column.title for column in columns)
        heading("Operation", first, *["Target"] * has_targets, *others)
        with ExitStack() as stack:
            workers = [
                stack.enter_context(_worker(c, options.scratch)) for c in columns
            ]
            for each in rows:
                trials = {
                    at: partial(_call, worker, _measure)
                    for at, worker in enumerate(workers)
                    if _call(worker, _prepare, each.prepare)
                }
                results = best_of(1 if each.is_size else options.rounds, trials)
                cells = [self._cell(each, results, at) for at in range(len(columns))]
                cells[1:1] = [each.target or ""] * has_targets
                row([each.title, *cells])

    def _cell(self, each: Row, results: dict[int, float], at: int) -> str:
        if at not in results:
            return ""
        if at == 0 or 0 not in results or not self.is_relative:
            return f"{results[at]:.0f} B" if each.is_size else duration(results[at])
        multiple = results[at] / results[0]
        is_missed = at == 1 and each.target is not None and multiple > each.target
        return f"**{ratio(multiple)}**" if is_missed else ratio(multiple)


def _worker(column: Column, scratch: Path) -> ProcessPoolExecutor:
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(1, context, _start, (column, scratch))


def _call(worker: ProcessPoolExecutor, function: Any, *arguments: object) -> Any:
    return worker.submit(function, *arguments).result()


class Here:
    """The state of a worker."""

    column: Column
    scratch: Path
    trial: Trial | None = None


def _start(column: Column, scratch: Path) -> None:
    Here.column, Here.scratch = column, scratch
    if column.is_pure:
        os.environ["STUBGEN_RUNTIME_PURE"] = "1"
        import stubgen_runtime as rt

        assert rt.BACKEND == "python", "the runtime was imported too early"


def _prepare(prepare: Prepare) -> bool:
    Here.trial = None  # Frees the programs of the row before.
    Here.trial = prepare(peers.load(Here.column.peer))
    return Here.trial is not None


def _measure() -> float:
    assert Here.trial is not None
    return Here.trial()
