"""The hooks of `relax.yaml`: conversions, derived types, and the rules for shapes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from stubgen_ir import ir, relax

from ._dtypes import INTEGERS, prim_type, with_type
from .ir import as_repr as as_repr  # noqa: PLC0414

_UNKNOWN_RANK = -1

# Shapes


def dimension(value: int) -> ir.IntImm:
    return ir.IntImm.new(value, prim_type("int64"))


def shape(values: Sequence[ir.PrimExpr]) -> relax.ShapeExpr:
    return relax.ShapeExpr.new(values)


def shape_type(values: Sequence[ir.PrimExpr]) -> relax.ShapeType:
    return relax.ShapeType.new(values)


def new_shape(cls: type[relax.ShapeExpr], **fields: Any) -> relax.ShapeExpr:
    fields["values"] = fields["ty"].values  # Deriving the type has widened them.
    return cls.from_fields(**fields)


def check_shape_type(values: Sequence[ir.PrimExpr] | None, ndim: int) -> None:
    for index, value in enumerate(values or ()):
        is_constant = isinstance(value, ir.IntImm) and value.ty.code in INTEGERS
        if value.ty.dtype != "int64" and not is_constant:
            raise TypeError(f"dimension {index} must be int64, not {value.ty.dtype}")
    _check_rank(_UNKNOWN_RANK if values is None else len(values), ndim)


def new_shape_type(cls: type[relax.ShapeType], **fields: Any) -> relax.ShapeType:
    values = fields["values"]
    if values is not None:
        int64 = prim_type("int64")
        fields["values"] = tuple(with_type(value, int64) for value in values)
        fields["ndim"] = len(values)
    return cls.from_fields(**fields)


def check_tensor_type(shape: ir.Expr | None, ndim: int) -> None:
    _check_rank(_rank(shape), ndim)


def new_tensor_type(cls: type[relax.TensorType], **fields: Any) -> relax.TensorType:
    if fields["ndim"] == _UNKNOWN_RANK:
        fields["ndim"] = _rank(fields["shape"])
    return cls.from_fields(**fields)


def _rank(shape: ir.Expr | None) -> int:
    if shape is not None and isinstance(shape.ty, relax.ShapeType):
        return shape.ty.ndim
    return _UNKNOWN_RANK


def _check_rank(rank: int, ndim: int) -> None:
    if ndim < _UNKNOWN_RANK:
        raise ValueError(f"ndim is {ndim}; it must be a rank, or -1 for an unknown one")
    if _UNKNOWN_RANK not in (rank, ndim) and rank != ndim:
        raise ValueError(f"ndim is {ndim}, but the shape has rank {rank}")


# Functions


def sequence(value: ir.Expr | float) -> relax.SeqExpr:
    body = ir.Expr.into(value)
    return relax.SeqExpr.new([], body, loc=body.loc)


def sequence_type(body: ir.Expr) -> ir.Type:
    return body.ty


def function_type(
    params: Sequence[ir.Var], ret_ty: ir.Type, is_pure: bool
) -> relax.FuncType:
    return relax.FuncType.new([param.ty for param in params], ret_ty, purity=is_pure)
