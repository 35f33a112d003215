"""Shapes, bindings and functions of the bundled `relax` module."""

import pytest
import stubgen_runtime as rt
from stubgen_ir import ir, relax


def symbol(name):
    return ir.Var.new(name, "int64")


def test_a_list_of_dimensions_gives_the_shape_and_the_rank():
    n = symbol("n")
    ty = relax.TensorType.new([n, 4], "float32")
    assert (ty.ndim, ty.dtype) == (2, ir.PrimType.float(32))
    rt.assert_structural_equal(ty.shape.values, (n, ir.IntImm.new(4, "int64")))
    assert ty.shape.ty == relax.ShapeType.new([n, 4], ndim=2)
    assert relax.TensorType.new([], "int8").ndim == 0
    assert relax.TensorType.new().ndim == relax.ShapeType.new().ndim == -1


def test_a_constant_dimension_is_an_int64_however_it_gets_there():
    n = symbol("n")
    shape, expected = relax.ShapeExpr.new([n]), relax.ShapeExpr.new([4])
    rt.assert_structural_equal(
        relax.ShapeExpr.new([ir.IntImm.new(4, "int8")]), expected
    )
    rt.assert_structural_equal(shape.replace(values=[4]), expected)
    rt.assert_structural_equal(rt.substitute(shape, {n: 4}), expected)


def test_a_shape_may_be_a_variable_and_nothing_else():
    shape = ir.Var.new("s", relax.ShapeType.new(ndim=3))
    ty = relax.TensorType.new(shape)
    assert ty.shape is shape and ty.ndim == 3
    for other in (4, symbol("n") + 1, ir.Tuple.new([4])):
        with pytest.raises(TypeError, match=r"relax\.TensorType\.shape: expected"):
            relax.TensorType.new(other)


@pytest.mark.parametrize("dimension", [ir.Var.new("n", "int32"), 1.0, True])
def test_dimensions_are_int64(dimension):
    with pytest.raises(TypeError, match="dimension 1 must be int64"):
        relax.ShapeExpr.new([1, dimension])


@pytest.mark.parametrize("cls", [relax.ShapeType, relax.TensorType])
def test_the_rank_must_agree_with_the_shape(cls):
    with pytest.raises(ValueError, match="ndim is 3, but the shape has rank 1"):
        cls.new([4], ndim=3)
    with pytest.raises(ValueError, match="ndim is -2"):
        cls.new(ndim=-2)


def test_a_dataflow_var_is_another_kind_of_var():
    flow, plain = relax.DataflowVar.new("x", "int32"), ir.Var.new("x", "int32")
    assert isinstance(flow, ir.Var)
    assert rt.type_info(flow).key == "relax.expr.DataflowVar"
    assert not rt.structural_equal(flow, plain, map_free_vars=True)


def test_function_types():
    x = ir.Var.new("x", relax.TensorType.new([symbol("n")], "int8"))
    function = relax.Function.new([x], x, x.ty, is_pure=False)
    assert function.body.body is x and function.body.ty is x.ty
    same = relax.TensorType.new([symbol("m")], "int8")
    assert function.ty == relax.FuncType.new([same], same, purity=False)
    extern = relax.ExternFunc.new("vm.builtin.make_shape").ty
    assert (extern.params, extern.ret, extern.purity) == (None, ir.AnyType.new(), False)


def program():
    """Matches a shape against a new symbol, and uses that in a later block."""
    n, m, area = symbol("n"), symbol("m"), symbol("area")
    x = ir.Var.new("x", relax.TensorType.new([n], "float32"))
    s = ir.Var.new("s", relax.ShapeType.new(ndim=1))
    matched = ir.Var.new("matched", relax.ShapeType.new([m]))
    blocks = [
        relax.BindingBlock.new([relax.MatchCast.new(matched, s, matched.ty)]),
        relax.DataflowBlock.new([relax.VarBinding.new(area, n * m)]),
    ]
    body = relax.SeqExpr.new(blocks, relax.ShapeExpr.new([area, m]))
    return relax.Function.new([x, s], body, relax.ShapeType.new(ndim=2))


def test_bindings_reach_later_blocks_and_the_body():
    function = program()
    assert list(rt.free_vars(function)) == []
    rt.check_scopes(function)
    rt.assert_structural_equal(function, program())
    assert {var.name for var in rt.free_vars(function.body)} == {"s", "n"}


def test_bindings_end_with_their_sequence():
    k = symbol("k")
    branch = relax.SeqExpr.new(
        [relax.BindingBlock.new([relax.VarBinding.new(k, 1)])], k
    )
    assert list(rt.free_vars(relax.If.new(True, branch, 0))) == []
    assert list(rt.free_vars(relax.If.new(True, branch, k))) == [k]
