"""What the primitive operators compute, on Python numbers.

Constant folding and the interpreter share these rules, so they cannot disagree.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from stubgen_ir import ir, prim

Number: TypeAlias = bool | int | float
Division: TypeAlias = prim.Div | prim.Mod | prim.FloorDiv | prim.FloorMod
Shift: TypeAlias = prim.LShift | prim.RShift
Arithmetic: TypeAlias = prim.Add | prim.Sub | prim.Mul | Division
Comparison: TypeAlias = prim.EQ | prim.NE | prim.LT | prim.LE | prim.GT | prim.GE
Logic: TypeAlias = prim.And | prim.Or
Bitwise: TypeAlias = prim.BitwiseAnd | prim.BitwiseOr | prim.BitwiseXor | Shift
Binary: TypeAlias = Arithmetic | Comparison | Logic | Bitwise | prim.Min | prim.Max
Unary: TypeAlias = prim.Not | prim.BitwiseNot

DTYPES = (
    "bool",
    *(f"{code}{bits}" for code in ("int", "uint") for bits in (8, 16, 32, 64)),
    *(f"float{bits}" for bits in (16, 32, 64)),
)
BOOL = ir.PrimType.bool()
INT64 = ir.PrimType.int(64)


def _quotient(a: Number, b: Number) -> Number:
    if isinstance(a, float):
        with np.errstate(all="ignore"):
            return float(np.divide(a, b))
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


OPERATIONS: dict[type[Binary], Callable[[Any, Any], Number]] = {
    prim.Add: operator.add,
    prim.Sub: operator.sub,
    prim.Mul: operator.mul,
    prim.Div: _quotient,
    prim.Mod: lambda a, b: abs(a) % abs(b) * (-1 if a < 0 else 1),
    prim.FloorDiv: operator.floordiv,
    prim.FloorMod: operator.mod,
    prim.Min: min,
    prim.Max: max,
    prim.EQ: operator.eq,
    prim.NE: operator.ne,
    prim.LT: operator.lt,
    prim.LE: operator.le,
    prim.GT: operator.gt,
    prim.GE: operator.ge,
    prim.And: operator.and_,
    prim.Or: operator.or_,
    prim.BitwiseAnd: operator.and_,
    prim.BitwiseOr: operator.or_,
    prim.BitwiseXor: operator.xor,
    prim.LShift: operator.lshift,
    prim.RShift: operator.rshift,
}
"""Each operator on unbounded numbers."""


def cast(value: Number, ty: ir.PrimType) -> Number:
    """`value` as a machine would hold it: integers wrap, and floats round."""
    if ty.code == "bool":
        return bool(value)
    if ty.code == "float":
        with np.errstate(over="ignore"):
            return float(np.array(value).astype(ty.dtype))
    least = -(1 << ty.bits - 1) if ty.code == "int" else 0
    return (int(value) - least) % (1 << ty.bits) + least


def literal(constant: ir.IntImm | ir.FloatImm) -> Number:
    """The number that a constant stands for at run time."""
    return cast(constant.value, constant.ty)


def apply(node: Binary, a: Number, b: Number) -> Number:
    """The value of `node`, given those of its operands."""
    if isinstance(node, Shift):
        b %= node.ty.bits
    return cast(OPERATIONS[type(node)](a, b), node.ty)


def left_spine(node: Binary) -> list[Binary]:
    """The operators of `a + b + c + ...`, innermost first, for a loop to take."""
    spine = [node]
    while isinstance(inner := spine[-1].a, Binary):
        spine.append(inner)
    return spine[::-1]
