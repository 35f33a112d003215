"""Every engine on a chain of nested lets, at two depths, each in a fresh process."""

from __future__ import annotations

import copy
import pickle
import resource
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import stubgen_runtime as rt

from .measure import duration, heading, row, seconds

DEPTHS = (100_000, 1_000_000)


def _chain(depth: int) -> Any:
    ir = import_module("bench_ir")
    ty = ir.Type.new("int32")
    variables = [ir.Var.new(ty, "x") for _ in range(depth)]
    body = variables[-1]
    for index in reversed(range(depth)):
        value = variables[index - 1] if index else ir.IntImm.new(ty, 1)
        body = ir.Let.new(ty, variables[index], value, body)
    return body


def _rename(root: Any) -> Any:
    return rt.structural_map(root, (type(root.var), lambda var: var.replace(name="y")))


def _package() -> Any:
    return import_module("bench_ir")


ENGINES: dict[str, Callable[[Any], object]] = {
    "Equality": lambda root: rt.structural_equal(root, root.shallow_copy()),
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


def run(scratch: Path, rounds: int) -> None:
    heading(
        "Engine",
        *(f"{what} at {d:,}" for d in DEPTHS for what in ("Time", "Peak memory")),
    )
    for engine in ENGINES:
        cells = [engine]
        for depth in DEPTHS:
            command = [sys.executable, "-m", __name__, engine, str(depth)]
            elapsed, peak = map(float, subprocess.check_output(command).split())
            cells += [duration(elapsed), f"{peak / 1e6:.0f} MB"]
        row(cells)


if __name__ == "__main__":
    elapsed = seconds(ENGINES[sys.argv[1]], _chain(int(sys.argv[2])))
    print(elapsed, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024)
