"""The names under `R`, `T` and `I`. These tables are all that a script can call."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np
import stubgen_runtime as rt
from stubgen_ir import ir, prim, relax, tirx

from .. import arith, infer, scalars, types
from ..scalars import DTYPES, Binary, Number
from ..types import UNKNOWN_RANK
from .values import (
    MatchCast,
    Meta,
    Value,
    as_dtype,
    as_expr,
    as_operand,
    as_scalar,
    as_shape,
    as_type,
    describe,
)

Functions = dict[str, Callable[..., Value]]

NAMESPACES = ("R", "T", "I")

# Types


def _tensor_type(
    shape: Value = None, dtype: Value = None, *, ndim: int = UNKNOWN_RANK
) -> ir.Type:
    return relax.TensorType.new(
        None if shape is None else as_shape(shape),
        None if dtype is None else as_dtype(dtype),
        ndim=ndim,
    )


def _shape_type(values: Value = None, ndim: int = UNKNOWN_RANK) -> ir.Type:
    dims = None if values is None else as_shape(values).values
    return relax.ShapeType.new(dims, ndim)


def _tuple_type(*fields: Value) -> ir.Type:
    match fields:
        case [tuple(listed)]:
            fields = listed
    return ir.TupleType.new(map(as_type, fields))


def _buffer_type(shape: Value, dtype: Value) -> ir.Type:
    return tirx.TensorType.new(as_shape(shape).values, as_dtype(dtype))


# Scalars


def _scalar(ty: ir.PrimType, value: Value = None) -> ir.Expr:
    """`T.int64()` is a new symbol, `T.int64(4)` a literal, and `T.int64(i)` a cast."""
    if value is None:
        return ir.Var.new(f"T.{ty.dtype}()", ty)
    if isinstance(value, ir.PrimExpr):
        return arith.convert(value, ty)
    if ty.code == "float" and value in ("inf", "-inf", "nan"):
        value = float(str(value))
    if not isinstance(value, Number):
        raise TypeError(f"{describe(value)} is not a literal of type {ty.dtype}")
    return arith.constant(value, ty)


def _folded(cls: type[Binary], a: Value, b: Value) -> ir.Expr:
    return arith.binary(cls, as_operand(a), as_operand(b))


def _unfolded(cls: type[Binary], a: Value, b: Value) -> ir.Expr:
    return cls.new(as_scalar(a), as_scalar(b))


def select(condition: Value, true_value: Value, false_value: Value) -> ir.Expr:
    choices = arith.unify(as_operand(true_value), as_operand(false_value))
    return prim.Select.new(as_scalar(condition), *choices)


def _cast(dtype: Value, value: Value) -> ir.Expr:
    return prim.Cast.new(as_scalar(value), as_dtype(dtype))


def _prim_value(value: Value) -> ir.Expr:
    return as_expr(as_operand(value))


# Relax


def const(value: Value, dtype: Value = None) -> ir.Expr:
    """A tensor, from a number or from nested lists of them."""
    ty = _default_dtype(value) if dtype is None else as_dtype(dtype)
    with np.errstate(over="ignore"):
        array = np.array(_elements(value, ty), ty.dtype)
    array.flags.writeable = False
    return ir.GenericConst.new(array, relax.TensorType.new(array.shape, ty))


def _default_dtype(value: Value) -> ir.PrimType:
    if not isinstance(value, Number):
        raise TypeError("R.const needs a dtype for anything but one number")
    return as_scalar(value).ty


def _elements(value: Value, ty: ir.PrimType) -> object:
    if isinstance(value, tuple):
        return [_elements(item, ty) for item in value]
    element = _scalar(ty, value)
    if not isinstance(element, arith.Literal):
        raise TypeError(f"R.const holds numbers, and not {describe(value)}")
    return element.value


def _binary_op(op: ir.Op, x1: Value, x2: Value) -> ir.Expr:
    return infer.call(op, as_expr(x1), as_expr(x2))


def _match_cast(value: Value, ty: Value) -> MatchCast:
    cast = MatchCast(as_expr(value), as_type(ty))
    if not types.may_match(cast.value.ty, cast.ty):
        raise TypeError("the value can never have that type")
    return cast


def _call_packed(name: str, *args: Value, ty_args: Value = None) -> ir.Expr:
    callee = relax.ExternFunc.new(name)
    return infer.call(callee, *map(as_expr, args), ty_args=_result(ty_args))


def _call_builtin_with_ctx(name: str, args: Value, *, ty_args: Value = None) -> ir.Expr:
    operands = relax.ExternFunc.new(name), rt.downcast(as_expr(args), ir.Tuple)
    return infer.call(infer.CALL_BUILTIN_WITH_CTX, *operands, ty_args=_result(ty_args))


def _result(ty_args: Value) -> list[ir.Type]:
    return [] if ty_args is None else [as_type(ty_args)]


TYPES: dict[str, ir.Type] = {
    "R.Any": types.ANY,
    "R.Object": types.ANY,
    "R.Shape": _shape_type(),
    "R.Tensor": _tensor_type(),
    "R.Tuple": types.VOID,
    **{f"T.{dtype}": ir.PrimType.new(dtype) for dtype in DTYPES},
}
"""What a name means when it is not called."""

_SCALAR_FUNCTIONS: Functions = {
    "T.Cast": _cast,
    "T.Select": select,
    "T.cast": lambda value, dtype: arith.convert(as_scalar(value), as_dtype(dtype)),
    "T.floordiv": partial(_folded, prim.FloorDiv),
    "T.floormod": partial(_folded, prim.FloorMod),
    "T.if_then_else": select,
    "T.max": partial(_folded, prim.Max),
    "T.min": partial(_folded, prim.Min),
    **{f"T.{dtype}": partial(_scalar, ir.PrimType.new(dtype)) for dtype in DTYPES},
    # `T.Add(a, b)` and its kin build exactly that node.
    **{f"T.{cls.__name__}": partial(_unfolded, cls) for cls in scalars.OPERATIONS},
}
HOST_FUNCTIONS = _SCALAR_FUNCTIONS | {"T.Buffer": _buffer_type}
RELAX_FUNCTIONS: Functions = {
    **_SCALAR_FUNCTIONS,
    "I.StringType": lambda: ir.StringType.new(),
    "I.meta_var": Meta,
    "T.meta_var": Meta,
    "R.Prim": as_dtype,
    "R.Shape": _shape_type,
    "R.Tensor": _tensor_type,
    "R.Tuple": _tuple_type,
    "R.add": partial(_binary_op, infer.ADD),
    "R.call_builtin_with_ctx": _call_builtin_with_ctx,
    "R.call_packed": _call_packed,
    "R.const": const,
    "R.dtype": lambda name: ir.DataTypeImm.new(name),
    "R.match_cast": _match_cast,
    "R.multiply": partial(_binary_op, infer.MULTIPLY),
    "R.null_value": lambda: infer.call(infer.NULL_VALUE),
    "R.prim_value": _prim_value,
    "R.shape": as_shape,
    "R.shape_of": lambda tensor: infer.call(infer.SHAPE_OF, as_expr(tensor)),
    "R.str": lambda text: ir.StringImm.new(text),
    "R.tuple": lambda *fields: as_expr(fields),
}
