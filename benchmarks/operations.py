"""What the rows measure. Each function prepares a trial for one peer.

A peer that is quick by doing the wrong thing would spoil the ratios, so each function
first checks an answer. A `shape` builds a program for a peer.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from . import generator
from .comparison import Here, Trial
from .measure import child, per_call, timer
from .workload import Peer, open_tree, three_nodes

Shape = Callable[[Any], Any]

_BYTES = """
from benchmarks import measure, peers, workload
peer = peers.load({name!r})
workload.balanced(peer, 1000)
before = measure.resident_bytes()
trees = [workload.balanced(peer) for _ in range(4)]
print((measure.resident_bytes() - before) / len(trees) / workload.NODES)
"""
_IMPORT = """
{imports}
import time
start = time.process_time()
import many_{name}
print(time.process_time() - start)
"""


def _clock(shape: Shape, work: Callable[..., object], *arguments: object) -> Trial:
    if shape is not three_nodes:
        return timer(work, *arguments)
    names = dict(zip("ab", arguments))
    return per_call(f"work({', '.join(names)})", {**names, "work": work})


def build(shape: Shape, peer: Peer) -> Trial:
    return timer(shape, peer)


def walk(shape: Shape, count: int | None, peer: Peer) -> Trial:
    program = shape(peer)
    found = peer.walk(program)
    assert found == count if count else found, (peer.name, found)
    return _clock(shape, peer.walk, program)


def rewrite(shape: Shape, peer: Peer) -> Trial:
    program = shape(peer)
    assert not peer.equal(program, peer.map(program)), peer.name
    return _clock(shape, peer.map, program)


def rewrite_nothing(peer: Peer) -> Trial:
    """All that is left is the cost of starting a map."""
    program = peer.add(peer.ty, peer.imm(peer.ty, 2), peer.imm(peer.ty, 3))
    assert peer.equal(program, peer.map(program)), peer.name
    return _clock(three_nodes, peer.map, program)


def equal(shape: Shape, peer: Peer) -> Trial:
    program, twin = shape(peer), shape(peer)
    assert peer.equal(program, twin), peer.name
    return _clock(shape, peer.equal, program, twin)


def hashing(shape: Shape, peer: Peer) -> Trial:
    program = shape(peer)
    assert peer.hash(program) == peer.hash(shape(peer)), peer.name
    return _clock(shape, peer.hash, program)


def deep_copy(shape: Shape, peer: Peer) -> Trial:
    program = shape(peer)
    copy = peer.copy(program)
    assert copy is not program and peer.walk(copy) == peer.walk(program), peer.name
    return _clock(shape, peer.copy, program)


def save(shape: Shape, peer: Peer) -> Trial | None:
    return _clock(shape, peer.save, shape(peer)) if peer.save else None


def load(shape: Shape, peer: Peer) -> Trial | None:
    if not peer.save or not peer.load:
        return None
    text = peer.save(program := shape(peer))
    assert peer.equal(peer.load(text), program), peer.name
    return _clock(shape, peer.load, text)


def substitute(peer: Peer) -> Trial | None:
    if not peer.substitution:
        return None
    value = peer.imm(peer.ty, 7)
    work = peer.substitution(partial(open_tree, peer), value)
    assert peer.equal(work(), open_tree(peer, value)), peer.name
    return timer(work)


def free_vars(peer: Peer) -> Trial | None:
    if not peer.free_vars:
        return None
    program = open_tree(peer, peer.var(peer.ty, "x"))
    assert len(peer.free_vars(program)) == 1, peer.name
    return timer(peer.free_vars, program)


def new(peer: Peer) -> Trial:
    return _on_one_node(peer.new, peer)


def read(peer: Peer) -> Trial:
    return _on_one_node("node.a", peer)


def replace(peer: Peer) -> Trial | None:
    return _on_one_node(peer.replace, peer) if peer.replace else None


def _on_one_node(statement: str, peer: Peer) -> Trial:
    node = three_nodes(peer)
    names = {"ty": peer.ty, "node": node, "a": node.a, "b": node.b}
    return per_call(statement, {**peer.names, **names})


def size(peer: Peer) -> Trial:
    return partial(child, _BYTES.format(name=Here.column.peer))


def importing(peer: Peer) -> Trial | None:
    if not peer.imports:
        return None
    name, scratch = Here.column.peer, Here.scratch
    if peer.declaration:
        classes = (peer.declaration.format(i=i) for i in range(1000))
        (scratch / f"many_{name}.py").write_text("\n".join([peer.imports, *classes]))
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
