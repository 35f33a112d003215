"""The hooks of `prim.yaml`. Each checks an operator's operands and gives its type."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from stubgen_ir import ir, prim

from ._dtypes import INTEGERS, SCALAR, Lanes, parse, require_scalar, vector_type


def refuse_truth(node: ir.Expr) -> bool:
    """Keeps `if x < y:` from taking its first branch whatever x and y stand for."""
    raise TypeError(
        f"a prim.{type(node).__name__} has no truth value until the program runs; "
        "build a prim.Select or an ir.If, or use 'is not None' to test for a node"
    )


# Scalars


def operand_type(a: ir.PrimExpr, b: ir.PrimExpr) -> ir.PrimType:
    ty = a.ty
    if ty is b.ty or ty.dtype == b.ty.dtype:
        return ty
    raise TypeError(
        f"the operands have two types, {ty.dtype} and {b.ty.dtype}; "
        "convert one with prim.Cast"
    )


def comparison_type(a: ir.PrimExpr, b: ir.PrimExpr) -> ir.PrimType:
    return _mask_type(operand_type(a, b).dtype)


@functools.cache
def _mask_type(dtype: str) -> ir.PrimType:
    return vector_type("bool", parse(dtype).lanes)


def logic_type(a: ir.PrimExpr, b: ir.PrimExpr) -> ir.PrimType:
    return _require(operand_type(a, b), "bool")


def not_type(a: ir.PrimExpr) -> ir.PrimType:
    return _require(a.ty, "bool")


def bitwise_type(a: ir.PrimExpr, b: ir.PrimExpr) -> ir.PrimType:
    return _require(operand_type(a, b), *INTEGERS, "bool")


def bitwise_not_type(a: ir.PrimExpr) -> ir.PrimType:
    return _require(a.ty, *INTEGERS, "bool")


def shift_type(a: ir.PrimExpr, b: ir.PrimExpr) -> ir.PrimType:
    return _require(operand_type(a, b), *INTEGERS)


def _require(ty: ir.PrimType, *codes: str) -> ir.PrimType:
    if parse(ty.dtype).code not in codes:
        raise TypeError(f"expected an operand of {' or '.join(codes)}, got {ty.dtype}")
    return ty


def check_cast(value: ir.PrimExpr, ty: ir.PrimType) -> None:
    if parse(value.ty.dtype).lanes != parse(ty.dtype).lanes:
        raise TypeError(f"cannot cast {value.ty.dtype} to {ty.dtype}: the lanes differ")


def select_type(
    condition: ir.PrimExpr, true_value: ir.PrimExpr, false_value: ir.PrimExpr
) -> ir.PrimType:
    ty = operand_type(true_value, false_value)
    if condition.ty.dtype not in ("bool", _mask_type(ty.dtype).dtype):
        raise TypeError(
            f"a condition of type {condition.ty.dtype} cannot select a {ty.dtype}: "
            "it must be one bool, or a bool for each lane"
        )
    return ty


def let_type(body: ir.PrimExpr) -> ir.PrimType:
    return body.ty


# Vectors


def ramp_type(
    base: ir.PrimExpr, stride: ir.PrimExpr, lanes: ir.PrimExpr
) -> ir.PrimType:
    ty = operand_type(base, stride)
    require_scalar("the base of a ramp", ty, INTEGERS)
    return vector_type(ty.dtype, _read_lanes(lanes))


def broadcast_type(value: ir.PrimExpr, lanes: ir.PrimExpr) -> ir.PrimType:
    if parse(value.ty.dtype).lanes != SCALAR:
        raise TypeError(f"only a scalar can be broadcast, not {value.ty.dtype}")
    return vector_type(value.ty.dtype, _read_lanes(lanes))


def _read_lanes(lanes: ir.Expr) -> Lanes:
    factor = lanes
    if isinstance(lanes, prim.Mul):
        if _is_vscale(lanes.a):
            factor = lanes.b
        elif _is_vscale(lanes.b):
            factor = lanes.a
    if not isinstance(factor, ir.IntImm) or factor.value < 2:
        raise TypeError(
            "lanes must be a constant of 2 or more, alone or times prim.vscale()"
        )
    return Lanes(factor.value, scalable=factor is not lanes)


def _is_vscale(value: ir.Expr) -> bool:
    op = value.op if isinstance(value, ir.Call) else None
    return isinstance(op, ir.Op) and op.name == "prim.vscale"


def shuffle_type(
    vectors: Sequence[ir.PrimExpr], indices: Sequence[ir.PrimExpr]
) -> ir.PrimType:
    if not vectors or not indices:
        raise TypeError("a shuffle needs at least one vector and one index")
    element, *others = sorted({parse(vector.ty.dtype).element for vector in vectors})
    if others:
        raise TypeError(f"cannot shuffle {element} together with {others[0]}")
    return vector_type(element, Lanes(len(indices)))
