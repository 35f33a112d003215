"""Clocks, child processes and tables."""

from __future__ import annotations

import gc
import os
import re
import subprocess
import sys
import time
import timeit
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

_K = TypeVar("_K")


@dataclass(frozen=True)
class Options:
    """What the command line asks of every part."""

    scratch: Path
    rounds: int
    quick: bool
    patterns: tuple[str, ...]

    def wants(self, label: str) -> bool:
        """Whether to measure the row of this name."""
        found = (re.search(p, label, re.IGNORECASE) for p in self.patterns)
        return not self.patterns or any(found)


def best_of(rounds: int, trials: Mapping[_K, Callable[[], float]]) -> dict[_K, float]:
    """Each trial's least result. They take turns, so that noise falls on all alike."""
    results: dict[_K, list[float]] = {key: [] for key in trials}
    for _ in range(rounds):
        for key, trial in trials.items():
            results[key].append(trial())
    return {key: min(values) for key, values in results.items()}


def seconds(work: Callable[..., object], *arguments: object) -> float:
    """CPU time, with the collector on. Freeing the result is not counted."""
    gc.collect()
    start = time.process_time()
    result = work(*arguments)
    elapsed = time.process_time() - start
    del result
    return elapsed


def timer(work: Callable[..., object], *arguments: object) -> Callable[[], float]:
    return partial(seconds, work, *arguments)


def per_call(statement: str, names: dict[str, Any]) -> Callable[[], float]:
    """Ten to a turn of the loop, which would otherwise outweigh a field read."""
    clock = timeit.Timer("; ".join([statement] * 10), "", time.process_time, names)
    turns = 10
    while clock.timeit(turns) < 0.01:
        turns *= 4
    return lambda: clock.timeit(turns) / turns / 10


def child(program: str) -> float:
    """The number that a fresh interpreter prints."""
    return float(subprocess.check_output([sys.executable, "-c", program], text=True))


def process(*command: str | Path) -> tuple[float, int]:
    """The wall time and the peak bytes of a whole process."""
    start = time.perf_counter()
    running = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(running.pid, 0)
    running.returncode = os.waitstatus_to_exitcode(status)
    if running.returncode:
        raise subprocess.CalledProcessError(running.returncode, command)
    return time.perf_counter() - start, usage.ru_maxrss * 1024


def resident_bytes() -> int:
    return _memory("VmRSS")


def peak_bytes() -> int:
    return _memory("VmHWM")


def _memory(name: str) -> int:
    status = Path("/proc/self/status").read_text()
    return int(status.partition(f"{name}:")[2].split()[0]) * 1024


def duration(value: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6)):
        if value * scale >= 1:
            return f"{float(f'{value * scale:.3g}'):g} {unit}"
    return f"{value * 1e9:.3g} ns"


def ratio(value: float) -> str:
    return f"{value:,.0f}" if value >= 9.95 else f"{value:#.2g}"


def row(cells: Iterable[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(cells)
    print("|" + "---|" * len(cells))
