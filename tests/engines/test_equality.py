import copy
import os
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
import stubgen_runtime as rt
from engines.graphs import Graphs
from hypothesis import given, settings
from my_ext import PairType
from stubgen_ir import ir, prim, relax, tirx
from stubgen_runtime.testing import nodes


def same(a, b, **options):
    """Whether two values are equal, having checked that the other engines agree."""
    equal = rt.structural_equal(a, b, **options)
    assert equal == (rt.first_mismatch(a, b, **options) is None)
    if equal:
        assert rt.structural_hash(a, **options) == rt.structural_hash(b, **options)
    return equal


def test_leaves_differ_by_type_and_by_bits(m):
    values = [0, 1, -1, -2, 2**61 - 1, 2**200, True, False, 1.0, 0.0, -0.0, None, "1"]
    values += [float("nan"), float("inf"), b"1", "int8", rt.DType("int8"), "\ud800"]
    values += [ir.ForKind.Default, ir.ForKind.Parallel, Fraction(1, 2), Fraction(1, 3)]
    values += [(), {}, (1,), ((1,),), {1: 0}, {True: 0}, {1.0: 0}, {0.0: 0}, {-0.0: 0}]
    for wrap in (lambda value: value, m.Const):
        for i, a in enumerate(values):
            for j, b in enumerate(values):
                assert same(wrap(a), wrap(copy.deepcopy(b))) == (i == j), (a, b)
        assert len({rt.structural_hash(wrap(v)) for v in values}) == len(values)


def test_every_nan_is_equal(m):
    assert same(ir.FloatImm(float("nan")), ir.FloatImm(-float("nan")))
    assert same({float("nan"): 1}, {float("nan"): 1})
    assert not same(ir.FloatImm(0.0), ir.FloatImm(-0.0))


def test_arrays_are_compared_whole(m):
    ones = m.Const(np.ones(3))
    assert same(ones, m.Const(np.ones(3)))
    for other in (np.zeros(3), np.ones(1), np.ones(3, "int8")):
        assert not same(ones, m.Const(other))


def test_roots_may_be_plain_containers(m):
    x, y = m.Var("x"), m.Var("y")
    assert same([x, {"a": [1]}], (x, rt.FrozenMap({"a": (1,)})))
    assert not same([x, y], [y, x])
    assert same([x, y], [y, x], map_free_vars=True)
    assert not same([x, y], [x, x], map_free_vars=True)


def test_an_extension_needs_no_code():
    a, b = (PairType("int32", "float32", note) for note in "ab")
    assert a == b and hash(a) == hash(b) == rt.structural_hash(a)
    assert a != PairType("float32", "int32")
    assert len(list(rt.structural_walk([a, b], PairType))) == 2


def test_dag_nodes_must_be_shared_alike(m):
    one, two = m.Shared(m.Const(1)), m.Shared(m.Const(1))
    assert same(m.Add(one, one), m.Add(two, two))
    assert not same(m.Add(one, one), m.Add(one, two))
    assert not same(m.Add(one, two), m.Add(one, one))


def test_keys_that_compare_by_structure(m):
    x = m.Var("x")
    a = m.Table({m.Key(1, "a"): x, m.Key(x): x})
    b = m.Table({m.Key(x): x, m.Key(1, "b"): x})
    assert same(a, b)
    assert same([m.Key(1), a], [m.Key(1), b])
    assert not same(a, m.Table({m.Key(2): x, m.Key(x): x}))


def test_the_order_of_a_map_does_not_change_its_hash(m):
    x, y = m.Var("x"), m.Var("y")
    for first, second in ("ab", "ba"):
        left = {first: m.Def(x, x), second: x}
        assert same(left, {second: y, first: m.Def(y, y)})
    assert same({x: 1, y: 2}, {y: 2, x: 1})


def test_a_key_follows_its_variable(m):
    x, y = m.Var("x"), m.Var("y")
    assert same(m.Def(x, m.Table({x: x})), m.Def(y, m.Table({y: y})))
    assert same(m.Def(x, m.Table({(x, 1): x})), m.Def(y, m.Table({(y, 1): y})))
    table = m.Table({x: m.Const(1)})
    assert not same([table, table, m.Def(x, table)], [table, table, m.Def(y, table)])


def test_structural_key():
    x, y = ir.Var("x", "int32"), ir.Var("x", "int32")
    slots = {rt.StructuralKey(x + 1): 0, rt.StructuralKey(y + 1): 1}
    assert slots[rt.StructuralKey(y + 1)] == 1
    assert rt.StructuralKey(1 + x) not in slots
    assert rt.StructuralKey(1) != 1
    loaded, var = pickle.loads(pickle.dumps((slots, x)))
    assert loaded[rt.StructuralKey(var + 1)] == 0


def test_first_mismatch_gives_the_path_and_both_sides():
    def loop(value):
        i = ir.Var("i", "int32")
        return ir.For(i, 0, 4, [ir.Evaluate(i), ir.Evaluate(value)])

    one, text = ir.IntImm(1), ir.StringImm("1")
    found = rt.first_mismatch(loop(one), loop(text))
    assert (found.path, found.left, found.right) == ("body.seq[1].value", one, text)
    assert rt.first_mismatch(1, 2).path == ""


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ([1], [1, 2], ("[1]", rt.Mismatch.MISSING, 2)),
        ([1, 2], [3], ("[0]", 1, 3)),
        ({"k": 1}, {"j": 1}, ('["k"]', 1, rt.Mismatch.MISSING)),
        ({}, {3: 1}, ("[3]", rt.Mismatch.MISSING, 1)),
    ],
)
def test_a_missing_item(a, b, expected):
    found = rt.first_mismatch(a, b)
    assert (found.path, found.left, found.right) == expected


def test_a_failed_assertion_tells_namesakes_apart(m):
    a, b = (m.Call([m.Const(0), m.Var("x")]) for _ in range(2))
    rt.assert_structural_equal(a, b, map_free_vars=True)
    with pytest.raises(AssertionError) as raised:
        rt.assert_structural_equal(a, b)
    assert str(raised.value) == (
        "not structurally equal at args[1]: they are different free variables\n"
        "  left:  m.Var(name='x', ty=None)\n"
        "  right: m.Var#2(name='x', ty=None)"
    )


PROGRAM = """
import stubgen_runtime as rt
from stubgen_ir import ir, tirx
i, f, g = ir.Var("i", "int32"), ir.GlobalVar("f"), ir.GlobalVar("g")
call = ir.Call(ir.Op("prim.exp"), [i, 0.5, -1], attrs={"a": None, "b": [b"", "text"]})
body = ir.For(i, 0, 4, ir.Evaluate(call), kind="Parallel")
print(rt.structural_hash(ir.IRModule({v: tirx.Function([], body) for v in {f, g}})))
"""


def test_a_closed_term_hashes_alike_in_every_process():
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", PROGRAM], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(outputs) == 1


def test_equal_graphs_hash_alike_whatever_they_share(m):
    graphs = Graphs(m)
    for seed in range(300):
        graph = graphs.make(seed)
        tree = rt.structural_map(
            graph, (m.Add, m.Add.shallow_copy), every_occurrence=True
        )
        assert same(graph, tree), seed


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(nodes(ir.Expr | ir.Stmt | ir.IRModule, prim, tirx, relax))
def test_bundled_programs(program):
    assert same(program, copy.deepcopy(program))
    assert same(program, rt.refresh_vars(program))
    assert rt.structural_map(program, (rt.Node, lambda node: node)) is program
    assert rt.structural_map(program, (object, lambda v: v), order="pre") is program
    rt.check_scopes(program)
