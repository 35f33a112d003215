"""`==` as a bool and as a node, and operators that meet a foreign operand."""

import copy
import operator
import pickle
from unittest import mock

import numpy as np
import pytest
import stubgen_runtime as rt
from stubgen_ir import ir, prim, relax

i, j = (ir.Var.new(name, "int32") for name in "ij")
n = ir.Var.new("n", "int64")
i_is_0, j_is_not_1 = prim.EQ.new(i, 0), prim.NE.new(j, 1)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (i % 2 == 0, prim.EQ.new(prim.FloorMod.new(i, 2), 0)),
        (i == j, prim.EQ.new(i, j)),
        (operator.eq(i, i), prim.EQ.new(i, i)),
        (operator.eq(0, i), i_is_0),
        (n != 1, prim.NE.new(n, ir.IntImm.new(1, "int64"))),
        ((i == 0) & (j != 1), prim.BitwiseAnd.new(i_is_0, j_is_not_1)),
        ((i == 0) | (i < j), prim.BitwiseOr.new(i_is_0, i < j)),
        ((i < j) ^ (i == 0), prim.BitwiseXor.new(i < j, i_is_0)),
        (True & (i == 0), prim.BitwiseAnd.new(True, i_is_0)),
        ((i == 0) == (j != 1), prim.EQ.new(i_is_0, j_is_not_1)),
        ((i == 0) != (i < j), prim.NE.new(i < j, i_is_0)),
        (~(i == 0), prim.BitwiseNot.new(i_is_0)),
    ],
)
def test_a_field_gets_the_node(written, meant):
    held = [
        ir.If.new(written, []).condition,
        ir.Evaluate.new(0).replace(value=written).value,
        ir.Tuple.new([written]).fields[0],
        relax.SeqExpr.into(written).body,
        ir.DictAttrs.new({"k": [written]}).dict["k"][0],
        rt.into(written, ir.Expr | bool),
        rt.substitute(ir.Evaluate.new(j), {j: written}).value,
        rt.structural_map(ir.Evaluate.new(j), (ir.Var, lambda _: written)).value,
    ]
    rt.assert_structural_equal(held, [meant] * len(held))
    assert written.ty.dtype == "bool"


def test_python_gets_identity():
    untyped, twin = ir.Var.new("u"), i.shallow_copy()
    assert bool(operator.eq(i, i)) and not bool(i == twin) and i != twin
    assert [n, 0.5, untyped, 2**99, None, "i", twin, i].index(i) == 7
    assert {i: 1, twin: 2}[twin] == 2 and (i, j) == (i, j) != (j, i)
    assert sum(v == i for v in (i, j, i)) == 2 and f"{i == j}" == "False"
    assert sorted([i, j], key=lambda v: v == i) == [j, i]
    assert (i == j) | (i != n) and not (i == j) & (i != n)
    assert rt.into(i != n, bool) is rt.into(i != n, bool | None) is True
    assert (i == "i") is False and (i != "i") is True and i == mock.ANY


@pytest.mark.parametrize("written", [i == n, i != 0.5, ir.Var.new("u") == 0])
def test_operands_that_no_node_could_compare_are_refused_by_the_field(written):
    with pytest.raises(TypeError, match=r"two types|cannot take|expected ir\.PrimExpr"):
        ir.If.new(written, [])


def test_descendants_keep_the_truth_that_their_eq_gives(build):
    m = build("""
        uses: [stubgen_ir]
        types:
          Plain: {base: ir.Expr}
          Valued: {base: ir.Expr, eq: structural}
        """)
    a, b = m.Valued.new("int32"), m.Valued.new("int32")
    assert a == b and not bool(a != b) and len({a, b}) == 1
    assert m.Plain.new("int32") != m.Plain.new("int32")
    assert isinstance(ir.If.new(a != b, []).condition, prim.NE)


@pytest.mark.parametrize("home", ["Term", "Word"])
def test_any_schema_can_build_on_equality(build, home):
    methods = {"Term": "", "Word": "", home: "methods: {__build_eq__: same}"}
    m = build(
        f"""
        hooks: HOOKS
        types:
          Root: {{methods: {{__invert__: negate}}}}
          Term: {{base: Root, from: {{str: word}}, {methods["Term"]}}}
          Word: {{base: Term, fields: {{text: str}}, {methods["Word"]}}}
          Same: {{base: Term, fields: {{a: Term, b: Term}}}}
          Not: {{base: Term, fields: {{a: Term}}}}
        """,
        hooks="""
        from PACKAGE.m import Not, Same, Word
        def word(text): return Word.new(text)
        def same(a, b): return Same.new(a, b)
        def negate(a): return Not.new(a)
        """,
    )
    a = m.Word.new("a")
    rt.assert_structural_equal(m.Term.into(a != "b"), m.Not.new(m.Same.new(a, "b")))
    assert isinstance(m.Term.into(a == ~a), m.Same)
    assert (a == 1) is False


@pytest.mark.parametrize(
    ("name", "reflection"),
    [("add", "radd"), ("truediv", "rtruediv"), ("and", "rand"), ("le", "ge")],
)
def test_an_operator_gives_way_to_the_other_operand(name, reflection):
    apply = getattr(operator, f"__{name}__")
    willing, unwilling = (
        type("Thing", (), {f"__{reflection}__": method})()
        for method in (lambda _, other: [other], lambda *_: NotImplemented)
    )
    assert apply(i, willing) == [i]
    with pytest.raises(TypeError, match=r"\.b: expected ir\.PrimExpr, got Thing"):
        apply(i, unwilling)


def test_an_operator_gives_way_to_a_node_of_another_class(build):
    m = build(
        "hooks: HOOKS\ntypes: {Sum: {methods: {__radd__: radd}}}",
        hooks="def radd(b, a): return a, b",
    )
    total = m.Sum.new()
    assert i + total == (i, total)
    with pytest.raises(TypeError, match="two types, int32 and int64"):
        operator.lt(i + 1, n)


def test_an_operator_is_called_and_pickled_as_any_method_is():
    rt.assert_structural_equal(i.__add__(b=1), i + 1)
    assert pickle.loads(pickle.dumps(ir.Expr.__add__)) is ir.Expr.__add__


def test_a_static_operator_gets_no_node(build):
    m = build("hooks: HOOKS\ntypes: {A: {statics: {__add__: f}}}", hooks="f = repr")
    assert m.A.new() + 1 == "1"


def test_arrays_still_apply_operators_to_each_item():
    for sums in (np.array([1, 2]) + i, i + np.array([1, 2])):
        assert [type(item) for item in sums] == [prim.Add] * 2


@pytest.mark.parametrize("apply", [operator.add, operator.eq, operator.ne])
def test_numpys_scalars_take_the_type_of_the_other_operand(apply):
    one = np.int8(1)
    rt.assert_structural_equal(
        ir.Tuple.new([apply(n, one), apply(one, n), one < n]),
        ir.Tuple.new([apply(n, 1), apply(1, n), n > 1]),
    )
    rt.assert_structural_equal(rt.substitute(n + n, {n: one}).a, (n + 1).b)


@pytest.mark.parametrize(
    "use",
    [
        lambda truth: ["no", "yes"][truth],
        lambda truth: (3 * truth, truth * 0.5, "-" * truth, truth / 2),
        lambda truth: (1 - truth, truth - truth, -truth, truth << 2, 1 << truth),
        lambda truth: (truth <= 0, truth >= 1, int(truth), float(truth)),
        lambda truth: (truth == 0, truth == 1, truth != 1.0, {0: "a", 1: "b"}[truth]),
        lambda truth: (0 | truth, truth & 1, truth ^ 3, abs(truth), +truth),
        lambda truth: (truth // 1, truth % 2, (-1) ** truth, 8 >> truth),
        lambda truth: rt.into(truth, bool | ir.Type),
        lambda truth: f"{truth:d} {truth:>5} {truth}",
        lambda truth: pickle.loads(pickle.dumps(truth)),
    ],
)
def test_python_can_use_a_comparison_as_it_does_a_bool(use):
    assert repr(use(i != j)) == repr(use(True))
    assert repr(use(i == j)) == repr(use(False))


def test_a_comparison_with_a_number_is_never_a_constant_to_a_field():
    with pytest.raises(TypeError, match="bool"):
        ir.If.new((i == j) == 0.5, [])


def test_a_comparison_is_no_int_to_a_field():
    with pytest.raises(TypeError, match="expected int"):
        rt.into(i == j, int)


def test_a_comparison_as_a_root_or_a_result_is_its_node():
    written = i == 0
    for write in (rt.to_json, rt.to_script, rt.to_dot, rt.to_text):
        assert write(written) == write(ir.Expr.into(written))
    dispatch = rt.Dispatcher()
    dispatch.register(prim.EQ)(lambda node: node)
    results = [
        dispatch(written),
        rt.structural_map(i < 0, (prim.LT, lambda _: written)),
        rt.substitute(j, {j: written}),
        *rt.substitute([j], {j: written}),
        rt.refresh_vars(written),
        ir.Expr.into(copy.deepcopy(written)),
    ]
    assert [type(result) for result in results] == [prim.EQ] * 6


def test_a_cast_says_how_a_comparison_becomes_a_node():
    with pytest.raises(TypeError, match=r"got the result of == .*`into` makes a node"):
        rt.downcast(i == 0, prim.EQ)
    assert type(rt.into(i == 0, prim.EQ)) is prim.EQ


def test_a_number_for_a_variable_outside_any_node_stays_a_number():
    assert repr(rt.substitute(n, {n: 4})) == "4"
    assert repr(rt.substitute([n, {"k": n}], {n: 4})) == "[4, {'k': 4}]"
