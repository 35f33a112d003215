"""Evaluates a script's expressions by walking their syntax. No Python code is run."""

from __future__ import annotations

import ast
import difflib
import inspect
from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from typing import Protocol

from stubgen_ir import ir, prim, relax, tirx

from .. import arith, infer, scalars
from ..scalars import INT64, Logic, Number, Shift
from . import intrinsics
from .operators import BY_SYNTAX, INFIX
from .source import Source
from .values import ThisModule, Value, as_expr, as_operand, as_scalar, as_type, describe

_TENSOR_OPERATORS = {prim.Add: infer.ADD, prim.Mul: infer.MULTIPLY}


class Globals(Protocol):
    """What a function sees of the script around it."""

    source: Source
    names: Mapping[str, Value]
    type_vars: Collection[str]
    """The names given to `TypeVar`, each an int64 symbol in every function."""

    def call(self, name: str, args: Sequence[Value]) -> ir.Expr:
        """A call of the module's function of that name."""
        ...


class Evaluator:
    """Holds the names of one function."""

    def __init__(self, outer: Globals, functions: intrinsics.Functions) -> None:
        self.names: ChainMap[str, Value] = ChainMap()
        self._outer = outer
        self._functions = functions
        self._in_signature = False
        self._in_quotes = False

    def __call__(self, node: ast.expr) -> Value:
        with self._outer.source.blaming(node):
            return self._evaluate(node)

    def annotation(self, node: ast.expr, *, in_signature: bool = False) -> ir.Type:
        """In a signature a dimension may be quoted, and a new name there is a symbol."""
        self._in_signature = in_signature
        with self._outer.source.blaming(node):
            ty = as_type(self(node))
        self._in_signature = False
        return ty

    def _evaluate(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(bool() | int() | float() | str() | None as value):
                return value
            case ast.Name(name):
                return self._lookup(name)
            case ast.Tuple(items) | ast.List(items):
                return tuple(map(self._item, items))
            case ast.Attribute(ast.Name(space), name) if space in intrinsics.NAMESPACES:
                return intrinsics.TYPES[_known(f"{space}.{name}", intrinsics.TYPES)]
            case ast.Call():
                return self._call(node)
            case ast.Subscript(base, index):
                return _subscript(self(base), self(index))
            case ast.UnaryOp(op, operand):
                return _unary(op, self(operand))
            case ast.BinOp():
                return self._left_spine(node)
            case ast.BoolOp(op, operands):
                return _chain(op, [self(operand) for operand in operands])
            case ast.Compare(first, ops, rest):
                sides = [self(side) for side in (first, *rest)]
                return _chain(ast.And(), list(map(_binary, ops, sides, sides[1:])))
            case ast.IfExp(condition, yes, no):
                return intrinsics.select(self(condition), self(yes), self(no))
        raise TypeError(f"a script has no such expression ({type(node).__name__})")

    def _left_spine(self, node: ast.BinOp) -> Value:
        spine = [node]
        while isinstance(inner := spine[-1].left, ast.BinOp):
            spine.append(inner)
        value = self(spine[-1].left)
        for step in reversed(spine):
            with self._outer.source.blaming(step):
                value = _binary(step.op, value, self(step.right))
        return value

    def _lookup(self, name: str) -> Value:
        if name in self.names:
            return self.names[name]
        if self._in_quotes or name in self._outer.type_vars:
            self.names.maps[-1][name] = ir.Var.new(name, INT64)
            return self.names[name]
        return self._outer.names[_known(name, {**self.names, **self._outer.names})]

    def _item(self, node: ast.expr) -> Value:
        value = self(node)
        if not (self._in_signature and isinstance(value, str)):
            return value
        try:
            quoted = ast.parse(value.strip(), mode="eval").body
        except (SyntaxError, MemoryError):
            message = f"{value!r} is not a dimension"
            raise self._outer.source.error(node, message) from None
        for part in ast.walk(quoted):
            ast.copy_location(part, node)
        was_in_quotes, self._in_quotes = self._in_quotes, True
        value = self(quoted)
        self._in_quotes = was_in_quotes
        return value

    def _call(self, node: ast.Call) -> Value:
        match node.func:
            case ast.Attribute(ast.Name(space), name) if space in intrinsics.NAMESPACES:
                return self._call_intrinsic(f"{space}.{name}", node)
            case ast.Attribute(base, name) if isinstance(self(base), ThisModule):
                if node.keywords:
                    raise TypeError(f"the arguments of {name} are positional")
                return self._outer.call(name, [self(arg) for arg in node.args])
        raise TypeError("a script calls only R.*, T.*, I.* and its module's functions")

    def _call_intrinsic(self, name: str, node: ast.Call) -> Value:
        function = self._functions[_known(name, self._functions)]
        args = [self(arg) for arg in node.args]
        keywords = {item.arg or "**": self(item.value) for item in node.keywords}
        try:
            inspect.signature(function).bind(*args, **keywords)
        except TypeError as error:
            raise TypeError(f"{name}: {error}") from None
        return function(*args, **keywords)


def _known(name: str, known: Collection[str]) -> str:
    if name in known:
        return name
    guesses = difflib.get_close_matches(name, list(known), n=1)
    hint = f"; did you mean {guesses[0]!r}?" if guesses else ""
    raise ValueError(f"unknown name {name!r}{hint}")


def _subscript(base: Value, index: Value) -> Value:
    match base:
        case ir.Var(ty=tirx.TensorType()):
            return ir.TensorLoad.new(base, [as_expr(as_operand(index))])
        case tuple(items) | ir.Tuple(items) if isinstance(index, int):
            if not -len(items) <= index < len(items):
                raise ValueError(f"a tuple of length {len(items)} has no index {index}")
            return items[index]
        case ir.Expr(ty=ir.TupleType()) if isinstance(index, int):
            return ir.TupleGetItem.new(base, index)
    raise TypeError(f"cannot index {describe(base)} with {describe(index)}")


def _unary(op: ast.unaryop, value: Value) -> Value:
    operand = as_operand(value)
    match op, operand:
        case ast.UAdd(), _:
            return operand
        case ast.USub(), _:
            return _binary(ast.Mult(), operand, -1)
        case ast.Not(), ir.Expr():
            return prim.Not.new(operand)
        case ast.Not(), _:
            return not operand
        case _, int():
            return ~int(operand)
    return prim.BitwiseNot.new(as_scalar(operand))


def _binary(op: ast.AST, left: Value, right: Value) -> Value:
    cls = BY_SYNTAX.get(type(op))
    if cls is None:
        raise TypeError(f"a script has no such operator ({type(op).__name__})")
    if isinstance(left, ir.Expr) and isinstance(left.ty, relax.TensorType):
        if cls not in _TENSOR_OPERATORS:
            raise TypeError(f"tensors have '+' and '*', and no {INFIX[cls].symbol!r}")
        return infer.call(_TENSOR_OPERATORS[cls], left, as_expr(right))
    a, b = as_operand(left), as_operand(right)
    if not (isinstance(a, Number) and isinstance(b, Number)):
        return arith.binary(cls, a, b)
    # Two numbers give a number, by Python's own rules.
    if issubclass(cls, Shift) and b >= 64:
        raise ValueError(f"cannot shift by {b} bits")
    if issubclass(cls, Logic):
        a, b = bool(a), bool(b)
    return a / b if cls is prim.Div else scalars.OPERATIONS[cls](a, b)


def _chain(op: ast.boolop, operands: Sequence[Value]) -> Value:
    return reduce(lambda a, b: _binary(op, a, b), operands)
