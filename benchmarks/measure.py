"""Clocks, child processes and tables."""

from __future__ import annotations

import gc
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TypeVar

_K = TypeVar("_K")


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
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE")


def duration(value: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6)):
        if value * scale >= 1:
            return f"{value * scale:.3g} {unit}"
    return f"{value * 1e9:.3g} ns"


def row(cells: Iterable[object]) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(cells)
    print("|" + "---|" * len(cells))
