"""What a script's expressions evaluate to while it is parsed, and how each becomes IR."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from .. import arith
from ..scalars import BOOL, DTYPES, INT64, Number


@dataclass(frozen=True)
class Meta:
    """`I.meta_var(value)`: a name for it emits nothing."""

    value: Value


@dataclass(frozen=True)
class MatchCast:
    """`R.match_cast(value, ty)`, before it has a variable."""

    value: ir.Expr
    ty: ir.Type


class ThisModule:
    """The class that is being parsed, through which its functions call one another."""


Marker: TypeAlias = Meta | MatchCast | ThisModule
Value: TypeAlias = (
    "ir.Expr | ir.Type | Number | str | tuple[Value, ...] | Marker | None"
)


def describe(value: Value) -> str:
    match value:
        case ir.Expr():
            return f"a value of type {rt.type_info(value.ty).key}"
        case ir.Type():
            return "a type"
        case tuple():
            return "a tuple"
        case Meta() | MatchCast():
            return "something that can only be assigned to a name"
        case ThisModule():
            return "the module"
    return repr(value)


def as_expr(value: Value) -> ir.Expr:
    """A number becomes a scalar of Python's own width."""
    match value:
        case ir.Expr():
            return value
        case bool():
            return arith.constant(value, BOOL)
        case int():
            return arith.constant(value, INT64)
        case float():
            return arith.constant(value, ir.PrimType.float(64))
        case str():
            return ir.StringImm.new(value)
        case tuple():
            return ir.Tuple.new(map(as_expr, value))
    raise TypeError(f"expected a value, got {describe(value)}")


def as_operand(value: Value) -> arith.Operand:
    """A number stays one, since its type depends on the other operand."""
    if not isinstance(value, ir.PrimExpr | Number):
        raise TypeError(f"expected a scalar, got {describe(value)}")
    return value


def as_scalar(value: Value) -> ir.PrimExpr:
    """A number becomes the constant that it is in a field: int32, if that will do."""
    return rt.into(as_operand(value), ir.PrimExpr)


def as_type(value: Value) -> ir.Type:
    if not isinstance(value, ir.Type):
        raise TypeError(f"expected a type, got {describe(value)}")
    return value


def as_dtype(value: Value) -> ir.PrimType:
    if isinstance(value, ir.PrimType):
        return value
    if not isinstance(value, str) or value not in DTYPES:
        raise TypeError(f"expected one of {', '.join(DTYPES)}; got {describe(value)}")
    return ir.PrimType.new(value)


def as_shape(value: Value) -> relax.ShapeExpr:
    if not isinstance(value, tuple):
        raise TypeError(f"expected a list of dimensions, got {describe(value)}")
    return relax.ShapeExpr.new([_as_dim(dim) for dim in value])


def _as_dim(value: Value) -> ir.PrimExpr:
    if isinstance(value, str):
        raise TypeError("a dimension is quoted only in a signature")
    dim = arith.constant(value, INT64) if isinstance(value, int) else as_scalar(value)
    for part in rt.structural_walk(dim, ir.Expr):
        if isinstance(part, relax.DataflowVar):
            raise TypeError(
                f"{part.name!r} cannot be in a dimension unless it is an R.output"
            )
        if isinstance(part, ir.Call | ir.TupleGetItem):
            raise TypeError("a call or an item in a dimension needs a name of its own")
        if isinstance(part, ir.PrimVar) and part.ty.code == "float":
            raise TypeError(
                f"the float {part.name!r} cannot be in a dimension, since the heap "
                "holds integers; give the int64 that it leads to a name of its own"
            )
    return dim
