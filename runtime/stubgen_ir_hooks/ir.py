"""The hooks of `ir.yaml`: conversions, derived types, checks and Python's operators."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from stubgen_ir import ir, prim
from stubgen_runtime._core.scalars import plain

from . import _dtypes
from ._dtypes import FLOATS, INTEGERS, SCALAR, Lanes, parse


def as_repr(node: object) -> str:
    """`str` shows every field, as programs may rely on. `rt.to_text` gives the syntax."""
    return repr(node)


# Conversions


def source_name(name: str) -> ir.SourceName:
    return ir.SourceName.new(name)


def dict_attrs(settings: Mapping[str, Any]) -> ir.DictAttrs:
    return ir.DictAttrs.new(settings)


def prim_type(dtype: str) -> ir.PrimType:
    return _dtypes.prim_type(dtype)


def named_type(dtype: str) -> ir.Type:
    """As in TVM, `handle` is a pointer, which a `PrimType` cannot be."""
    return ir.PtrType.new("void") if dtype == "handle" else _dtypes.prim_type(dtype)


def bool_constant(value: bool) -> ir.IntImm:
    return ir.IntImm.new(int(value), _dtypes.prim_type("bool"))


def int_constant(value: int) -> ir.IntImm:
    """An int32 where that is wide enough, and otherwise an int64."""
    dtype = "int32" if -(2**31) <= value < 2**31 else "int64"
    return ir.IntImm.new(value, _dtypes.prim_type(dtype))


def float_constant(value: float) -> ir.FloatImm:
    return ir.FloatImm.new(value, _dtypes.prim_type("float32"))


def string_constant(value: str) -> ir.StringImm:
    return ir.StringImm.new(value)


def operator(name: str) -> ir.Op:
    return ir.Op.new(name)


def env_func(name: str) -> ir.EnvFunc:
    return ir.EnvFunc.new(name)


def block(statements: Sequence[ir.Stmt]) -> ir.SeqStmt:
    return ir.SeqStmt.new(statements)


def block_of_one(statement: ir.Stmt) -> ir.SeqStmt:
    return ir.SeqStmt.new([statement], loc=statement.loc)


# PrimType


def int_type(bits: int, lanes: int = 1) -> ir.PrimType:
    """A signed integer type, or a vector of them."""
    return _dtypes.vector_type(f"int{bits}", Lanes(lanes))


def uint_type(bits: int, lanes: int = 1) -> ir.PrimType:
    """An unsigned integer type, or a vector of them."""
    return _dtypes.vector_type(f"uint{bits}", Lanes(lanes))


def float_type(bits: int, lanes: int = 1) -> ir.PrimType:
    """An IEEE floating-point type, or a vector of them."""
    return _dtypes.vector_type(f"float{bits}", Lanes(lanes))


def bool_type(lanes: int = 1) -> ir.PrimType:
    """The boolean type, or a vector of them."""
    return _dtypes.vector_type("bool", Lanes(lanes))


def code(ty: ir.PrimType) -> str:
    """The kind of element: int, uint, float, bfloat, bool, handle or void."""
    return parse(ty.dtype).code


def bits(ty: ir.PrimType) -> int:
    """The size of one element."""
    return parse(ty.dtype).bits


def lanes(ty: ir.PrimType) -> int:
    """The number of elements; for a scalable vector, the number to each `vscale`."""
    return parse(ty.dtype).lanes.number


def is_scalable(ty: ir.PrimType) -> bool:
    """Whether the number of elements depends on the machine, as in `int32xvscalex4`."""
    return parse(ty.dtype).lanes.scalable


# Derived fields


def tuple_type(fields: Sequence[ir.Expr]) -> ir.Type:
    types = [field.ty for field in fields]
    if any(isinstance(ty, ir.MissingType) for ty in types):
        return ir.MissingType.new()
    return ir.TupleType.new(types)


def item_type(tuple_value: ir.Expr, index: int) -> ir.Type:
    if index < 0:
        raise TypeError(f"a tuple index cannot be negative, as {index} is")
    ty = tuple_value.ty
    if not isinstance(ty, ir.TupleType):
        return ir.MissingType.new()
    if index >= len(ty.fields):
        raise TypeError(f"a tuple of length {len(ty.fields)} has no index {index}")
    return ty.fields[index]


def load_type(source: ir.Expr, indices: Sequence[ir.PrimExpr]) -> ir.PrimType:
    # By field name and not by class, so that another package's tensor type works too.
    element = getattr(source.ty, "dtype", None)
    if not isinstance(element, ir.PrimType):
        raise TypeError(
            f"cannot load from a value of type {type(source.ty).__name__}: "
            "it is not a tensor with a known dtype"
        )
    *leading, last = [parse(index.ty.dtype).lanes for index in indices] or [SCALAR]
    if any(width != SCALAR for width in leading):
        raise TypeError("only the last index of a load may be a vector")
    if last == SCALAR:
        return element
    name, _, _, own = parse(element.dtype)
    if own.scalable and last.scalable:
        raise TypeError("a scalable vector cannot index a tensor of scalable vectors")
    total = Lanes(own.number * last.number, own.scalable or last.scalable)
    return _dtypes.vector_type(name, total)


def lambda_type(params: Sequence[ir.Var], body: ir.Expr) -> ir.FuncType:
    return ir.FuncType.new([param.ty for param in params], body.ty)


def index_by_name(
    functions: Mapping[ir.GlobalVar, ir.BaseFunc],
) -> dict[str, ir.GlobalVar]:
    index: dict[str, ir.GlobalVar] = {}
    for var in functions:
        if index.setdefault(var.name_hint, var) is not var:
            raise ValueError(f"the module has two functions named {var.name_hint!r}")
    return index


def lookup(module: ir.IRModule, name: str) -> ir.BaseFunc:
    """The function of that name. Raises KeyError if there is none."""
    return module.functions[module.global_var_map[name]]


# Checks


def check_int(value: int, ty: ir.PrimType) -> None:
    low, high = _dtypes.int_range(ty.dtype)
    if not low <= value <= high:
        raise ValueError(
            f"{value} does not fit {ty.dtype}, which holds {low} to {high}"
        )


def check_float(value: float, ty: ir.PrimType) -> None:
    low, high = _dtypes.float_range(ty.dtype)
    if not low <= value <= high and math.isfinite(value):
        raise ValueError(
            f"{value} does not fit {ty.dtype}, which holds {low} to {high}"
        )


def check_condition(condition: ir.PrimExpr) -> None:
    _dtypes.require_scalar("the condition", condition.ty, ("bool",))


def check_loop(
    var: ir.PrimVar, begin: ir.PrimExpr, end: ir.PrimExpr, step: ir.PrimExpr
) -> None:
    for name, value in (("var", var), ("begin", begin), ("end", end), ("step", step)):
        _dtypes.require_scalar(f"a loop's {name}", value.ty, INTEGERS)


def new_loop(cls: type[ir.For], **fields: Any) -> ir.For:
    for name in ("begin", "end", "step"):
        fields[name] = _dtypes.with_type(fields[name], fields["var"].ty)
    return cls.from_fields(**fields)


# Python's operators


def substitute(var: ir.Var, value: ir.Expr | float) -> ir.Expr | float:
    """Gives a number the type of the variable that it replaces."""
    return _operand(value, var, "variable")


def _operand(
    value: ir.Expr | float, other: ir.Expr, role: str = "other operand"
) -> ir.Expr | float:
    """Gives a number the type of `other`.

    What is not a number, or has no such partner, is left for the constructor to judge.
    """
    ty = other.ty
    if isinstance(value, ir.Expr) or not isinstance(ty, ir.PrimType):
        return value
    number = plain(value)
    if not isinstance(number, (int, float)):
        return value
    element, kind, _, width = parse(ty.dtype)
    scalar = _literal(number, kind, _dtypes.prim_type(element), role)
    if width == SCALAR:
        return scalar
    if width.scalable:
        vscale = ir.Call.new(ir.Op.new("prim.vscale"), ty="int32")
        return prim.Broadcast.new(scalar, prim.Mul.new(vscale, width.number))
    return prim.Broadcast.new(scalar, width.number)


def _literal(value: float, kind: str, ty: ir.PrimType, role: str) -> ir.Expr:
    if isinstance(value, bool):
        if kind == "bool":
            return ir.IntImm.new(int(value), ty)
    elif kind in FLOATS:
        return ir.FloatImm.new(value, ty)
    elif kind in INTEGERS and isinstance(value, int):
        return ir.IntImm.new(value, ty)
    raise TypeError(
        f"the {type(value).__name__} {value} cannot take the type {ty.dtype} of the "
        f"{role}; to mix two types, convert that one with prim.Cast"
    )


def _divide(a: ir.Expr | float, b: ir.Expr | float) -> prim.Div:
    quotient = prim.Div.new(a, b)
    if quotient.ty.code not in FLOATS:
        raise TypeError(
            f"'/' on {quotient.ty.dtype} does not say how to round; "
            "use '//' to round down, or prim.Div to round towards zero"
        )
    return quotient


def add(a: ir.Expr, b: ir.Expr | float) -> prim.Add:
    return prim.Add.new(a, _operand(b, a))


def radd(b: ir.Expr, a: float) -> prim.Add:
    return prim.Add.new(_operand(a, b), b)


def sub(a: ir.Expr, b: ir.Expr | float) -> prim.Sub:
    return prim.Sub.new(a, _operand(b, a))


def rsub(b: ir.Expr, a: float) -> prim.Sub:
    return prim.Sub.new(_operand(a, b), b)


def mul(a: ir.Expr, b: ir.Expr | float) -> prim.Mul:
    return prim.Mul.new(a, _operand(b, a))


def rmul(b: ir.Expr, a: float) -> prim.Mul:
    return prim.Mul.new(_operand(a, b), b)


def truediv(a: ir.Expr, b: ir.Expr | float) -> prim.Div:
    return _divide(a, _operand(b, a))


def rtruediv(b: ir.Expr, a: float) -> prim.Div:
    return _divide(_operand(a, b), b)


def floordiv(a: ir.Expr, b: ir.Expr | float) -> prim.FloorDiv:
    return prim.FloorDiv.new(a, _operand(b, a))


def rfloordiv(b: ir.Expr, a: float) -> prim.FloorDiv:
    return prim.FloorDiv.new(_operand(a, b), b)


def mod(a: ir.Expr, b: ir.Expr | float) -> prim.FloorMod:
    return prim.FloorMod.new(a, _operand(b, a))


def rmod(b: ir.Expr, a: float) -> prim.FloorMod:
    return prim.FloorMod.new(_operand(a, b), b)


def lshift(a: ir.Expr, b: ir.Expr | int) -> prim.LShift:
    return prim.LShift.new(a, _operand(b, a))


def rlshift(b: ir.Expr, a: int) -> prim.LShift:
    return prim.LShift.new(_operand(a, b), b)


def rshift(a: ir.Expr, b: ir.Expr | int) -> prim.RShift:
    return prim.RShift.new(a, _operand(b, a))


def rrshift(b: ir.Expr, a: int) -> prim.RShift:
    return prim.RShift.new(_operand(a, b), b)


def bitwise_and(a: ir.Expr, b: ir.Expr | int) -> prim.BitwiseAnd:
    return prim.BitwiseAnd.new(a, _operand(b, a))


def rbitwise_and(b: ir.Expr, a: int) -> prim.BitwiseAnd:
    return prim.BitwiseAnd.new(_operand(a, b), b)


def bitwise_or(a: ir.Expr, b: ir.Expr | int) -> prim.BitwiseOr:
    return prim.BitwiseOr.new(a, _operand(b, a))


def rbitwise_or(b: ir.Expr, a: int) -> prim.BitwiseOr:
    return prim.BitwiseOr.new(_operand(a, b), b)


def bitwise_xor(a: ir.Expr, b: ir.Expr | int) -> prim.BitwiseXor:
    return prim.BitwiseXor.new(a, _operand(b, a))


def rbitwise_xor(b: ir.Expr, a: int) -> prim.BitwiseXor:
    return prim.BitwiseXor.new(_operand(a, b), b)


def lt(a: ir.Expr, b: ir.Expr | float) -> prim.LT:
    return prim.LT.new(a, _operand(b, a))


def le(a: ir.Expr, b: ir.Expr | float) -> prim.LE:
    return prim.LE.new(a, _operand(b, a))


def gt(a: ir.Expr, b: ir.Expr | float) -> prim.GT:
    return prim.GT.new(a, _operand(b, a))


def ge(a: ir.Expr, b: ir.Expr | float) -> prim.GE:
    return prim.GE.new(a, _operand(b, a))


def eq(a: ir.Expr, b: ir.Expr | float) -> prim.EQ:
    return prim.EQ.new(a, _operand(b, a))


def ne(a: ir.Expr, b: ir.Expr | float) -> prim.NE:
    return prim.NE.new(a, _operand(b, a))


def neg(a: ir.Expr) -> prim.Mul:
    return mul(a, -1)


def invert(a: ir.Expr) -> prim.BitwiseNot:
    return prim.BitwiseNot.new(a)
