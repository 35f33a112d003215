"""The same random graphs go through py_class types, and must get the same answers."""

import sys
from typing import Any

import pytest
import stubgen_runtime as rt
import tvm_ffi
from engines.graphs import Graphs
from tvm_ffi.dataclasses import field, py_class

SEEDS = [range(400), pytest.param(range(400, 4_000), marks=pytest.mark.slow)]


def node(kind="tree"):
    return lambda cls: py_class(f"engines.{cls.__name__}", structural_eq=kind)(cls)


@node()
class Expr(tvm_ffi.Object):
    pass


@node("var")
class Var(Expr):
    name: str = field(structural_eq="ignore")
    ty: Any


@node("var")
class Temp(Var):
    pass


@node()
class Const(Expr):
    value: Any


@node()
class Add(Expr):
    a: Expr
    b: Expr


@node()
class Call(Expr):
    args: tvm_ffi.Array[Expr]
    note: Any = field(structural_eq="ignore")


@node()
class Table(Expr):
    entries: tvm_ffi.Map[Any, Expr]


@node("singleton")
class Op(Expr):
    name: Any


@node("dag")
class Shared(Expr):
    value: Expr


@node()
class Def(Expr):
    target: Expr = field(structural_eq="def-simple")
    body: Expr


@node()
class Pattern(Expr):
    target: Expr = field(structural_eq="def-pattern")
    body: Expr


@pytest.fixture
def sides(m):
    return Graphs(m), Graphs(sys.modules[__name__])


def spell(mismatch):
    """The left path of TVM's mismatch, as ours are spelled."""
    text = ""
    for step in mismatch[0].to_steps():
        key = step.key
        if step.kind == tvm_ffi.access_path.AccessKind.ATTR:
            text += f".{key}"
        else:
            text += (
                f'["{key}"]'
                if isinstance(key, str)
                else f"[{getattr(key, 'name', key)}]"
            )
    return text.removeprefix(".")


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("free", [False, True])
def test_equality_and_first_mismatch(sides, seeds, free):
    answers = []
    # TVM never renames a free variable that is a key, and in the long run that shows.
    var_keys = not free or seeds is SEEDS[0]
    for seed in seeds:
        ours, theirs = (side.pair(seed, var_keys=var_keys) for side in sides)
        expected = tvm_ffi.structural_equal(*theirs, map_free_vars=free)
        assert rt.structural_equal(*ours, map_free_vars=free) == expected, seed
        answers.append(expected)
        if expected:
            a, b = (rt.structural_hash(graph, map_free_vars=free) for graph in ours)
            assert a == b, seed
        else:
            path = spell(tvm_ffi.get_first_structural_mismatch(*theirs, free))
            assert rt.first_mismatch(*ours, map_free_vars=free).path == path, seed
    assert 0.2 < sum(answers) / len(answers) < 0.8


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("free", [False, True])
def test_hashes_differ_where_graphs_do(sides, seeds, free):
    for seed in seeds:
        ours, theirs = (side.pair(seed, var_keys=False) for side in sides)
        if any(rt.structural_walk(ours, sides[0].m.Table)):
            continue  # The order of a map may hide which variables are free.
        a, b = (rt.structural_hash(graph, map_free_vars=free) for graph in ours)
        assert (a == b) == tvm_ffi.structural_equal(*theirs, map_free_vars=free), seed


def describe(value):
    return type(value).__name__, getattr(value, "name", None)


@pytest.mark.parametrize("order", ["pre", "post"])
def test_walk(sides, order):
    for seed in range(300):
        ours, theirs = (side.make(seed, var_keys=False) for side in sides)
        met = []
        tvm_ffi.structural_walk(theirs, (Expr, met.append), order=order)
        every = rt.structural_walk(ours, order=order, every_occurrence=True)
        assert list(map(describe, every)) == list(map(describe, met)), seed
        distinct = {value.__chandle__(): value for value in met}.values()
        once = rt.structural_walk(ours, order=order)
        assert list(map(describe, once)) == list(map(describe, distinct)), seed


@pytest.mark.parametrize("order", ["pre", "post"])
def test_map(sides, order):
    def rules(m):
        # TVM does not offer a big int to the handler, so that one is left as it is.
        bump = int, lambda value: value + (value < 2**63)
        return [(m.Add, lambda n: m.Add(n.b, n.a)), bump]

    def summary(value):
        return describe(value), type(value).__name__ == "Const" and repr(value.value)

    for seed in range(300):
        ours, theirs = (side.make(seed, var_keys=False) for side in sides)
        ours = rt.structural_map(ours, *rules(sides[0].m), order=order)
        theirs = tvm_ffi.structural_map(theirs, rules(sides[1].m), order=order)
        met = []
        tvm_ffi.structural_walk(theirs, (Expr, met.append))
        every = rt.structural_walk(ours, every_occurrence=True)
        assert list(map(summary, every)) == list(map(summary, met)), seed
