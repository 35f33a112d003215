"""Operations on nodes, for every peer, as multiples of py_class's time."""

from __future__ import annotations

import gc
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from . import generator, peers
from .measure import best_of, child, duration, heading, row, timer
from .workload import NODES, Peer, build

TARGETS = {
    "Checked `new`": 0.08,
    "Field read": 0.08,
    "`replace`": 0.4,
    "Walk, every node": 1.0,
    "Map, changing 1% of the leaves": 1.0,
    "Structural equality": 2.5,
    "Structural hash": 2.0,
    "Deep copy": 0.5,
    "JSON save": 0.6,
    "JSON load": 0.8,
    "Bytes a node": 0.75,
    "Import of 1,000 classes": 0.4,
}

_BYTES = """
from benchmarks import measure, peers, workload
peer = peers.load({name!r})
workload.build(peer, 1000)
before = measure.resident_bytes()
trees = [workload.build(peer) for _ in range(4)]
print((measure.resident_bytes() - before) / len(trees) / workload.NODES)
"""
_IMPORT = """
{imports}
import time
start = time.process_time()
import many_{name}
print(time.process_time() - start)
"""

Trial = Callable[[], float]


def run(scratch: Path, rounds: int) -> None:
    loaded = {name: peers.load(name) for name in peers.NAMES}
    trials = {name: _trials(name, peer, scratch) for name, peer in loaded.items()}
    _verify(list(loaded.values()))
    # Otherwise each collection would also search the trees of all the other peers.
    gc.collect()
    gc.freeze()

    others = [name for name in loaded if name != peers.BASELINE]
    heading("Operation", "py_class", "Target", *(loaded[name].name for name in others))
    for index, (operation, target) in enumerate(TARGETS.items()):
        offered = {name: t for name, each in trials.items() if (t := each[index])}
        is_size = operation.startswith("Bytes")
        results = best_of(1 if is_size else rounds, offered)
        base = results[peers.BASELINE]
        ratios = (
            f"{results[n] / base:#.2g}".rstrip(".") if n in results else ""
            for n in others
        )
        row(
            [operation, f"{base:.0f} B" if is_size else duration(base), target, *ratios]
        )


def _trials(name: str, peer: Peer, scratch: Path) -> list[Trial | None]:
    """In the order of `TARGETS`."""
    tree, twin = build(peer), build(peer)
    a, b = peer.imm(peer.ty, 1), peer.imm(peer.ty, 2)
    names = {**peer.names, "ty": peer.ty, "a": a, "b": b}
    names["node"] = peer.add(peer.ty, a, b)
    return [
        _statement(peer.new, names),
        _statement("node.a", names),
        _statement(peer.replace, names) if peer.replace else None,
        timer(peer.walk, tree),
        timer(peer.map, tree),
        timer(peer.equal, tree, twin),
        timer(peer.hash, tree),
        timer(peer.copy, tree),
        timer(peer.save, tree) if peer.save else None,
        timer(peer.load, peer.save(tree)) if peer.save and peer.load else None,
        partial(child, _BYTES.format(name=name)),
        _importing(name, peer, scratch) if peer.imports else None,
    ]


def _statement(statement: str, names: dict[str, Any]) -> Trial:
    """Ten to a turn of the loop, which would otherwise outweigh a field read."""
    clock = timeit.Timer("; ".join([statement] * 10), globals=names)
    return lambda: clock.timeit(2000) / 20_000


def _importing(name: str, peer: Peer, scratch: Path) -> Trial:
    if peer.declaration:
        classes = (peer.declaration.format(i=i) for i in range(1000))
        (scratch / f"many_{name}.py").write_text(
            "\n".join([str(peer.imports), *classes])
        )
    else:
        fields = "{fields: {a: int, b: str, c: Any}}"
        schema = scratch / f"many_{name}.yaml"
        schema.write_text(
            "types:\n" + "".join(f"  T{i}: {fields}\n" for i in range(1000))
        )
        generator.generate(schema, scratch)
    trial = partial(child, _IMPORT.format(imports=peer.imports, name=name))
    trial()  # Writes the bytecode cache.
    return trial


def _verify(everyone: list[Peer]) -> None:
    """A peer that is quick by doing the wrong thing would spoil the ratios."""
    counts = set()
    for peer in everyone:
        tree, twin = build(peer, NODES // 50), build(peer, NODES // 50)
        counts.add(peer.walk(tree))
        assert peer.equal(tree, twin) and peer.hash(tree) == peer.hash(twin), peer.name
        assert not peer.equal(tree, peer.map(tree)), peer.name
        assert peer.walk(peer.copy(tree)) in counts, peer.name
        if peer.save and peer.load:
            assert peer.equal(peer.load(peer.save(tree)), tree), peer.name
    assert len(counts) == 1, counts
