"""Spells expressions and types, so that the parser reads each back as it was."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import stubgen_runtime as rt
from stubgen_ir import ir, prim, relax, tirx

from .. import arith, scalars, types
from ..scalars import BOOL, INT64, Binary, Unary
from .operators import INFIX, Level


@dataclass(frozen=True)
class Style:
    name: Callable[[ir.Var], str] = lambda var: var.name
    is_quoted: Callable[[ir.Var], bool] = lambda var: False
    """Whether a dimension that uses the variable goes in quotes, as in a signature."""


class Text(NamedTuple):
    """Source text, and how tightly it holds together."""

    code: str
    level: Level = Level.ATOM

    def at(self, level: int) -> str:
        return self.code if self.level >= level else f"({self.code})"


PLAIN = Style()

_spell = rt.Dispatcher[[Style], Text]("the printer")


def value_text(value: ir.Expr, style: Style = PLAIN) -> str:
    """An expression, where a bare number is read as an int64 or a bool."""
    if isinstance(value, ir.IntImm) and value.ty in (INT64, BOOL):
        return literal_text(value)
    return _spell(value, style).code


def exact_text(value: ir.Expr, style: Style) -> str:
    """An expression, with the dtype of a literal written out."""
    return _spell(value, style).code


def type_text(ty: ir.Type, style: Style = PLAIN) -> str:
    return _spell(ty, style).code


def literal_text(constant: arith.Literal) -> str:
    return python_text(bool(constant.value) if constant.ty == BOOL else constant.value)


def python_text(value: object) -> str:
    """A Python literal. A float that has none is the string that names it."""
    match value:
        case str() if value.isprintable():
            return json.dumps(value, ensure_ascii=False)
        case float() if not math.isfinite(value):
            return f'"{value}"'
        case list():
            return f"[{', '.join(map(python_text, value))}]"
    return repr(value)


def is_effect(value: ir.Expr) -> bool:
    """Whether `value` is a call that may stand as a statement."""
    return isinstance(value, ir.Call) and (
        isinstance(value.op, relax.ExternFunc) or value.ty == types.VOID
    )


def _call(name: str, *args: str) -> Text:
    return Text(f"{name}({', '.join(args)})")


def _tuple(items: Iterable[str]) -> str:
    parts = list(items)
    return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"


# Types


def _dims(dims: Iterable[ir.PrimExpr], style: Style) -> list[str]:
    texts = []
    for dim in dims:
        text = value_text(dim, style)
        is_quoted = any(map(style.is_quoted, rt.structural_walk(dim, ir.Var)))
        texts.append(python_text(text) if is_quoted else text)
    return texts


@_spell.register(ir.AnyType | ir.MissingType)
def _any_type(ty: ir.Type, style: Style) -> Text:
    return Text("R.Any")


@_spell.register(ir.StringType)
def _string_type(ty: ir.StringType, style: Style) -> Text:
    return _call("I.StringType")


@_spell.register(ir.PrimType)
def _prim_type(ty: ir.PrimType, style: Style) -> Text:
    return Text(f"T.{ty.dtype}")


@_spell.register(ir.TupleType)
def _tuple_type(ty: ir.TupleType, style: Style) -> Text:
    fields = [type_text(field, style) for field in ty.fields]
    return _call("R.Tuple", *fields) if fields else Text("R.Tuple")


@_spell.register(relax.ShapeType)
def _shape_type(ty: relax.ShapeType, style: Style) -> Text:
    if ty.values is None:
        return _call("R.Shape", f"ndim={ty.ndim}")
    return _call("R.Shape", f"[{', '.join(_dims(ty.values, style))}]")


@_spell.register(relax.TensorType)
def _tensor_type(ty: relax.TensorType, style: Style) -> Text:
    dims = types.dims(ty)
    args = [] if dims is None else [_tuple(_dims(dims, style))]
    if ty.dtype:
        args.append(f'dtype="{ty.dtype.dtype}"')
    if dims is None and ty.ndim != types.UNKNOWN_RANK:
        args.append(f"ndim={ty.ndim}")
    return _call("R.Tensor", *args) if args else Text("R.Tensor")


@_spell.register(tirx.TensorType)
def _buffer_type(ty: tirx.TensorType, style: Style) -> Text:
    return _call("T.Buffer", _tuple(_dims(ty.shape, style)), f'"{ty.dtype.dtype}"')


# Leaves


@_spell.register(ir.Var)
def _variable(var: ir.Var, style: Style) -> Text:
    return Text(style.name(var))


@_spell.register(arith.Literal)
def _literal(constant: arith.Literal, style: Style) -> Text:
    return _call(f"T.{constant.ty.dtype}", literal_text(constant))


@_spell.register(ir.StringImm)
def _string(constant: ir.StringImm, style: Style) -> Text:
    return Text(python_text(constant.value))


@_spell.register(relax.ExternFunc)
def _extern(function: relax.ExternFunc, style: Style) -> Text:
    return Text(python_text(function.global_symbol))


@_spell.register(ir.DataTypeImm)
def _dtype(constant: ir.DataTypeImm, style: Style) -> Text:
    return _call("R.dtype", f'"{constant.value}"')


@_spell.register(ir.GenericConst)
def _tensor(constant: ir.GenericConst, style: Style) -> Text:
    array = np.asarray(constant.value)
    return _call("R.const", python_text(array.tolist()), f'"{array.dtype.name}"')


# Primitive operators


@_spell.register(Binary)
def _binary(node: Binary, style: Style) -> Text:
    spine = scalars.left_spine(node)
    text = _spell(spine[0].a, style)
    for step in spine:
        text = _operator(step, text, _spell(step.b, style))
    return text


def _operator(node: Binary, a: Text, b: Text) -> Text:
    cls = type(node)
    if not arith.is_canonical(node) or cls is prim.Mod:
        return _call(f"T.{cls.__name__}", a.code, b.code)
    a, b = _bare(node.a) or a, _bare(node.b) or b
    if cls not in INFIX:
        return _call(f"T.{cls.__name__.lower()}", a.code, b.code)
    symbol, _, level = INFIX[cls]
    # Comparisons chain in Python. Every other operator groups to the left.
    left = a.at(level + (level is Level.COMPARISON))
    return Text(f"{left} {symbol} {b.at(level + 1)}", level)


def _bare(value: ir.Expr) -> Text | None:
    """Beside an int32 or an int64, a bare number takes that type."""
    if isinstance(value, ir.IntImm) and value.ty.dtype in ("int32", "int64"):
        return Text(literal_text(value))
    return None


@_spell.register(Unary)
def _unary(node: Unary, style: Style) -> Text:
    is_not = isinstance(node, prim.Not)
    symbol, level = ("not ", Level.NOT) if is_not else ("~", Level.PREFIX)
    return Text(symbol + _spell(node.a, style).at(level), level)


@_spell.register(prim.Cast)
def _cast(node: prim.Cast, style: Style) -> Text:
    return _call("T.Cast", f'"{node.ty.dtype}"', exact_text(node.value, style))


@_spell.register(prim.Select)
def _select(node: prim.Select, style: Style) -> Text:
    parts = node.condition, node.true_value, node.false_value
    return _call("T.Select", *(exact_text(part, style) for part in parts))


@_spell.register(ir.TensorLoad)
def _load(load: ir.TensorLoad, style: Style) -> Text:
    indices = ", ".join(value_text(index, style) for index in load.indices)
    return Text(f"{exact_text(load.source, style)}[{indices}]")


# Relax


@_spell.register(relax.ShapeExpr)
def _shape(shape: relax.ShapeExpr, style: Style) -> Text:
    return _call("R.shape", f"[{', '.join(_dims(shape.values, style))}]")


@_spell.register(ir.Tuple)
def _tuple_value(node: ir.Tuple, style: Style) -> Text:
    return Text(_tuple(value_text(field, style) for field in node.fields))


@_spell.register(ir.TupleGetItem)
def _item(node: ir.TupleGetItem, style: Style) -> Text:
    return Text(f"{exact_text(node.tuple_value, style)}[{node.index}]")


@_spell.register(ir.Call)
def _call_value(call: ir.Call, style: Style) -> Text:
    args = [value_text(arg, style) for arg in call.args]
    args += [f"ty_args={type_text(ty, style)}" for ty in call.ty_args]
    match call.op:
        case ir.GlobalVar(name):
            return _call(f"Module.{name}", *args)
        case ir.Op(name):
            return _call(f"R.{name.removeprefix('relax.')}", *args)
    return _call("R.call_packed", exact_text(call.op, style), *args)
