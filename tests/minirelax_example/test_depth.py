"""The passes and the VM take programs that are deeper than Python's stack."""

import minirelax
import numpy as np
import pytest
import stubgen_runtime as rt
from minirelax import infer, types
from minirelax.builder import Builder
from stubgen_ir import ir, prim, relax
from work import few_frames

n, p = ir.Var.new("n", "int64"), ir.Var.new("p", "int64")
x = ir.Var.new("x", relax.TensorType.new([n], "float32"))


def operands(depth):
    value = p
    for _ in range(depth):
        value = prim.Sub.new(n, prim.Sub.new(n - 1, value))
    return value, 5 + depth


def calls(depth):
    value = x
    for _ in range(depth):
        value = infer.call(infer.ADD, x, value)
    return value, [depth + 1] * 3


def branches(depth):
    value = p + 1
    for _ in range(depth):
        then, otherwise = Builder().finish(value), Builder().finish(n)
        value = infer.retype_if(relax.If.new(n < p, then, otherwise), {n})
    return value, 6


def tuples(depth):
    """The cast checks each level, since nothing is known of its operand."""
    builder, value = Builder(), x
    for _ in range(depth):
        value = ir.Tuple.new([value])
    unknown, known = ir.Var.new("unknown", types.ANY), ir.Var.new("known", value.ty)
    builder.add(relax.VarBinding.new(unknown, value))
    builder.add(relax.MatchCast.new(known, unknown, value.ty))
    value = known
    for _ in range(depth):
        value = ir.TupleGetItem.new(value, 0)
    return builder.finish(value), [1] * 3


def check(shape, depth):
    value, expected = shape(depth)
    body = value if isinstance(value, relax.SeqExpr) else Builder().finish(value)
    if shape is calls:  # Not yet in normal form.
        body = relax.SeqExpr.new([], value)
    function = relax.Function.new([x, p], body)
    bound = minirelax.bind_symbolic_vars(function, {"p": 5})
    tensor = np.ones(3, "float32")
    for main, args in (function, [tensor, 5]), (bound, [tensor]):
        lowered = minirelax.lower(ir.IRModule.new({ir.GlobalVar.new("main"): main}))
        rt.check_scopes(lowered)
        assert np.array_equal(minirelax.run(lowered, args), expected)


@pytest.mark.parametrize("shape", [operands, calls, branches, tuples])
def test_a_deep_program_is_bound_lowered_and_run(shape):
    with few_frames(80):
        check(shape, 90)


@pytest.mark.slow
@pytest.mark.parametrize("shape", [operands, calls, branches])
def test_at_the_default_limit(shape):
    check(shape, 1100)


def test_deep_types_are_joined_and_matched():
    def nested(ty):
        for _ in range(2000):
            ty = ir.TupleType.new([ty])
        return ty

    two, three = (nested(relax.ShapeType.new([size])) for size in (2, 3))
    joined = types.join(two, three)
    assert joined == nested(relax.ShapeType.new(ndim=1))
    assert types.may_match(two, joined) and not types.may_match(two, three)
