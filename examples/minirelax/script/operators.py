"""The infix operators: one table for the parser and the printer."""

from __future__ import annotations

import ast
from enum import IntEnum, auto
from typing import NamedTuple

from stubgen_ir import prim

from ..scalars import Binary


class Level(IntEnum):
    """How tightly Python binds an operator, loosest first."""

    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BITWISE_OR = auto()
    BITWISE_XOR = auto()
    BITWISE_AND = auto()
    SHIFT = auto()
    SUM = auto()
    PRODUCT = auto()
    PREFIX = auto()
    ATOM = auto()


class Infix(NamedTuple):
    symbol: str
    syntax: type[ast.AST]
    level: Level


INFIX: dict[type[Binary], Infix] = {
    prim.Or: Infix("or", ast.Or, Level.OR),
    prim.And: Infix("and", ast.And, Level.AND),
    prim.EQ: Infix("==", ast.Eq, Level.COMPARISON),
    prim.NE: Infix("!=", ast.NotEq, Level.COMPARISON),
    prim.LT: Infix("<", ast.Lt, Level.COMPARISON),
    prim.LE: Infix("<=", ast.LtE, Level.COMPARISON),
    prim.GT: Infix(">", ast.Gt, Level.COMPARISON),
    prim.GE: Infix(">=", ast.GtE, Level.COMPARISON),
    prim.BitwiseOr: Infix("|", ast.BitOr, Level.BITWISE_OR),
    prim.BitwiseXor: Infix("^", ast.BitXor, Level.BITWISE_XOR),
    prim.BitwiseAnd: Infix("&", ast.BitAnd, Level.BITWISE_AND),
    prim.LShift: Infix("<<", ast.LShift, Level.SHIFT),
    prim.RShift: Infix(">>", ast.RShift, Level.SHIFT),
    prim.Add: Infix("+", ast.Add, Level.SUM),
    prim.Sub: Infix("-", ast.Sub, Level.SUM),
    prim.Mul: Infix("*", ast.Mult, Level.PRODUCT),
    prim.Div: Infix("/", ast.Div, Level.PRODUCT),
    prim.FloorDiv: Infix("//", ast.FloorDiv, Level.PRODUCT),
    prim.FloorMod: Infix("%", ast.Mod, Level.PRODUCT),
}
BY_SYNTAX = {infix.syntax: cls for cls, infix in INFIX.items()}
