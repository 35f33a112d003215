"""Every engine on a chain of nested lets, at two depths, each in a fresh process."""

from __future__ import annotations

import copy
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import stubgen_runtime as rt

from .measure import (
    Options,
    duration,
    heading,
    peak_bytes,
    resident_bytes,
    row,
    seconds,
)

SHALLOW, DEEP = 100_000, 1_000_000
EQUALITY = "Equality"
EQUALITY_BYTES = 400
"""The target: how many bytes a let equality may need beyond the programs."""


def _package() -> Any:
    return import_module("bench_ir")


def _chain(depth: int) -> Any:
    ir = _package()
    ty = ir.Type.new("int32")
    body = var = ir.Var.new(ty, "x")
    for index in reversed(range(depth)):
        value = ir.Var.new(ty, "x") if index else ir.IntImm.new(ty, 1)
        body, var = ir.Let.new(ty, var, value, body), value
    return body


def _rename(root: Any) -> Any:
    return rt.structural_map(root, (type(root.var), lambda var: var.replace(name="y")))


ENGINES: dict[str, Callable[..., object]] = {
    EQUALITY: rt.assert_structural_equal,
    "Hash": rt.structural_hash,
    "Walk": lambda root: sum(1 for _ in rt.structural_walk(root)),
    "Map, changing every node": _rename,
    "`check_scopes`": rt.check_scopes,
    "`refresh_vars`": rt.refresh_vars,
    "Deep copy": copy.deepcopy,
    "Pickle, there and back": lambda root: pickle.loads(pickle.dumps(root)),
    "JSON, there and back": lambda root: rt.from_json(rt.to_json(root), _package()),
    "Script, there and back": lambda root: rt.from_script(
        rt.to_script(root), _package()
    ),
}


def run(options: Options) -> None:
    engines = list(filter(options.wants, ENGINES))
    if not engines:
        return
    pure = [] if options.quick else [f"Pure Python at {SHALLOW:,}"]
    times = f"Time at {SHALLOW:,}", f"Time at {DEEP:,}"
    heading("Engine", *pure, *times, "Bytes a let", "Target")
    for engine in engines:
        cells = [duration(_measure(engine, SHALLOW, is_pure=True)[0]) for _ in pure]
        cells.append(duration(_measure(engine, SHALLOW)[0]))
        elapsed, size = _measure(engine, DEEP)
        target = EQUALITY_BYTES if engine == EQUALITY else ""
        figure = f"**{size:,.0f}**" if target and size > target else f"{size:,.0f}"
        row([engine, *cells, duration(elapsed), figure, target])


def _measure(engine: str, depth: int, *, is_pure: bool = False) -> list[float]:
    """The seconds that an engine takes, and the bytes a let that it needs."""
    command = [sys.executable, "-m", __name__, engine, str(depth)]
    settings = os.environ | ({"STUBGEN_RUNTIME_PURE": "1"} if is_pure else {})
    return list(map(float, subprocess.check_output(command, env=settings).split()))


def _main(engine: str, depth: int) -> None:
    programs = [_chain(depth) for _ in range(2 if engine == EQUALITY else 1)]
    before = resident_bytes()
    elapsed = seconds(ENGINES[engine], *programs)
    print(elapsed, (peak_bytes() - before) / depth)


if __name__ == "__main__":
    _main(sys.argv[1], int(sys.argv[2]))
