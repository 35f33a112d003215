"""Builds primitive expressions as a script means them: with casts, and folded.

The constructors of `prim` do neither, so that a node is exactly what was asked for.
"""

from __future__ import annotations

from typing import TypeVar

import stubgen_runtime as rt
from stubgen_ir import ir, prim

from . import scalars
from .scalars import Arithmetic, Binary, Division, Logic, Number

_T = TypeVar("_T")

Operand = ir.PrimExpr | Number
Literal = ir.IntImm | ir.FloatImm

# The constant that leaves the other operand as it is, on the left and on the right.
_NEUTRAL_LEFT: dict[type[Binary], int] = {prim.Add: 0, prim.Mul: 1}
_NEUTRAL_RIGHT: dict[type[Binary], int] = _NEUTRAL_LEFT | {
    prim.Sub: 0,
    prim.Div: 1,
    prim.FloorDiv: 1,
    prim.LShift: 0,
    prim.RShift: 0,
}


def constant(value: Number, ty: ir.PrimType) -> Literal:
    """A literal of type `ty`. Refuses a value that the type cannot hold."""
    if ty.code == "float":
        return ir.FloatImm.new(float(value), ty)
    if isinstance(value, float):
        raise TypeError(f"{value} is not a value of type {ty.dtype}")
    return ir.IntImm.new(int(value), ty)


def convert(value: ir.PrimExpr, ty: ir.PrimType) -> ir.PrimExpr:
    """`value` as a `ty`: itself, another literal, or a `Cast`."""
    if value.ty == ty:
        return value
    if isinstance(value, Literal):
        return constant(scalars.cast(value.value, ty), ty)
    return prim.Cast.new(value, ty)


def unify(a: Operand, b: Operand) -> tuple[ir.PrimExpr, ir.PrimExpr]:
    """Both operands at one type: float before integer, then wider, then unsigned."""
    left, right = _typed(a, b), _typed(b, a)
    ty = max(left.ty, right.ty, key=_precedence)
    return convert(left, ty), convert(right, ty)


def _typed(value: Operand, other: Operand) -> ir.PrimExpr:
    if isinstance(value, ir.Expr):
        return value
    if isinstance(other, ir.Expr) and other.ty.code == "float":
        return constant(value, other.ty)
    return rt.into(value, ir.PrimExpr)


def _precedence(ty: ir.PrimType) -> tuple[bool, bool, int, bool]:
    return ty.code != "bool", ty.code == "float", ty.bits, ty.code == "uint"


def binary(cls: type[Binary], a: Operand, b: Operand) -> ir.PrimExpr:
    """What a script's operator builds."""
    node = cls.new(*unify(a, b))
    if reason := _refusal(node):
        raise TypeError(reason)
    return fold(node)


def is_canonical(node: Binary) -> bool:
    """Whether `binary`, given the same operands, would build this very node."""
    return _refusal(node) is None and fold(node) is node


def _refusal(node: Binary) -> str | None:
    code = node.ty.code
    if isinstance(node, Arithmetic) and code == "bool":
        return "there is no arithmetic on two booleans; cast one to an integer"
    if isinstance(node, prim.Div) and code != "float":
        return "'/' on integers does not say how to round; use '//'"
    if isinstance(node, prim.FloorDiv | prim.FloorMod) and code == "float":
        return f"'//' and '%' take integers, not {node.ty.dtype}"
    if isinstance(node, Division) and _number(node.b) == 0:
        return "division by zero"
    return None


def fold(node: Binary) -> ir.PrimExpr:
    """Folds constants, `+ 0`, `* 1`, `* 0`, `// 1` and `% 1`. It does no algebra."""
    cls, a, b = type(node), _number(node.a), _number(node.b)
    if isinstance(node, Logic) or (isinstance(node, Division) and b == 0):
        return node
    if a is not None and b is not None:
        return constant(scalars.apply(node, a, b), node.ty)
    if a is not None and a == _NEUTRAL_LEFT.get(cls):
        return node.b
    if b is not None and b == _NEUTRAL_RIGHT.get(cls):
        return node.a
    if cls in (prim.Min, prim.Max) and node.a is node.b:
        return node.a
    is_zero = (
        (a == 0 and isinstance(node, prim.Mul | Division))
        or (b == 0 and cls is prim.Mul)
        or (b == 1 and cls is prim.FloorMod)
    )
    return constant(0, node.ty) if is_zero else node


def fold_all(root: _T) -> _T:
    """Folds every operator under `root`, types included, as after a substitution."""
    folded: _T = rt.structural_map(root, (Binary, fold))
    return folded


def _number(value: ir.Expr) -> Number | None:
    return scalars.literal(value) if isinstance(value, Literal) else None
