"""On well-formed programs, lexical equality gives the answers of real TVM."""

import pytest
import stubgen_runtime as rt
import tvm_ffi
import tvm_tirx
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from stubgen_ir import ir, prim, relax, tirx
from stubgen_runtime._core.node import is_view
from stubgen_runtime.testing import nodes

X, Y = ir.Var("x", "int32"), ir.Var("y", "int32")
RELAX = [
    cls
    for cls in map(vars(relax).get, relax.__all__)
    if isinstance(cls, type) and not is_view(cls)
]
# This TVM has no Relax, and loads only the operators and functions that it knows.
OVERRIDES = {
    **dict.fromkeys([*RELAX, ir.EnvFunc, ir.GenericConst], st.nothing()),
    ir.Op: st.just(ir.Op("prim.exp")),
}
BODIES = nodes(
    prim.Let | ir.For | ir.SeqStmt | ir.LambdaExpr | ir.RegionStmt,
    tirx,
    free=[X, Y],
    max_size=24,
    overrides=OVERRIDES,
)


def is_well_formed(program):
    try:
        rt.check_scopes(program)
    except ValueError:
        return False
    return True


def variants(body):
    """Functions over `body` that are equal, or differ only in which variable is used."""
    body = ir.Evaluate(body) if isinstance(body, ir.Expr) else body
    function = tirx.Function([X, Y], body)
    yield function
    yield rt.refresh_vars(function)
    yield tirx.Function([Y, X], body)
    yield tirx.Function([Y, X], rt.substitute(body, {X: Y, Y: X}))
    yield tirx.Function([X, Y], rt.substitute(body, {X: Y}))
    for let in rt.structural_walk(body, prim.Let):
        if let.var.ty == X.ty:
            other = let.replace(body=rt.substitute(let.body, {let.var: X}))
            swap = {let: other}
            yield rt.structural_map(function, (prim.Let, lambda n, s=swap: s.get(n, n)))


@pytest.mark.parametrize("examples", [20, pytest.param(300, marks=pytest.mark.slow)])
def test_equality_agrees(examples):
    answers = set()

    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=HealthCheck,
    )
    @given(BODIES)
    def compare(body):
        first, *others = programs = list(filter(is_well_formed, variants(body)))
        theirs = [tvm_tirx.ir.load_json(rt.to_json(program)) for program in programs]
        for ours, loaded in zip(others, theirs[1:]):
            expected = tvm_ffi.structural_equal(theirs[0], loaded)
            assert rt.structural_equal(first, ours) == expected
            assert (rt.structural_hash(first) == rt.structural_hash(ours)) == expected
            answers.add(expected)

    compare()
    assert answers == {True, False}
