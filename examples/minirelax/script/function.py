"""Reads the statements of an `@R.function`, and checks that each is well formed."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from itertools import repeat

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from .. import arith, infer, types
from ..builder import Builder, Computed
from ..scalars import Number
from . import intrinsics
from .evaluator import Evaluator, Globals
from .signature import parse_signature, require_defined
from .source import Syntax
from .text import is_effect, type_text
from .values import MatchCast, Meta, ThisModule, Value, as_expr, describe


class FunctionParser:
    """Making one reads the signature, which is all that a recursive call needs."""

    def __init__(self, node: ast.FunctionDef, outer: Globals) -> None:
        self._node = node
        self._source = outer.source
        self._evaluate = Evaluator(outer, intrinsics.RELAX_FUNCTIONS)
        self.signature = parse_signature(node, self._evaluate, self._source)
        self._defined = set(self.signature.defined)
        self._builder = Builder(self.signature.params)
        self._outputs: set[ast.Name] = set()
        """The assignments in the open dataflow block that outlive it."""
        self.attrs: dict[str, int | str] = {}

    def body(self) -> relax.SeqExpr:
        *statements, last = self._node.body
        self._run(statements)
        if not isinstance(last, ast.Return):
            raise self._source.error(last, "a function must end with a return")
        with self._source.blaming(last):
            result = as_expr(self._evaluate(last.value) if last.value else ())
            return self._builder.finish(self._checked(result, last))

    def _run(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            with self._source.blaming(statement):
                self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign([target], value):
                self._assign(target, self._evaluate(value), value)
            case ast.AnnAssign(ast.Name() as target, annotation, ast.expr() as value):
                ty = self._evaluate.annotation(annotation)
                self._assign(target, self._evaluate(value), value, ty)
            case ast.If():
                self._if(node)
            case ast.With([ast.withitem(ast.Call(func))]) if _is_r(func, "dataflow"):
                self._dataflow(node.body)
            case ast.Expr(ast.Call(func, [attrs])) if _is_r(func, "func_attr"):
                self.attrs |= _literal_attrs(attrs)
            case ast.Expr(ast.Constant(str())) | ast.Pass():
                pass
            case ast.Expr(ast.Call(func)) if _is_r(func, "output"):
                raise ValueError("R.output must be the last line of a dataflow block")
            case ast.Expr(call):
                effect = self._evaluate(call)
                if not isinstance(effect, ir.Expr) or not is_effect(effect):
                    raise ValueError("this value is dropped; assign it to a name")
                effect = self._builder.value(self._checked(effect, node))
                self._builder.emit(effect, "_")
            case ast.Return():
                raise ValueError("a return must be the last line of the function")
            case ast.FunctionDef():
                raise ValueError("there are no local functions; move it to the module")
            case _:
                kind = type(node).__name__
                raise TypeError(f"a script has no such statement ({kind})")

    def _checked(self, expr: ir.Expr, node: Syntax) -> ir.Expr:
        require_defined(expr, self._defined, node, self._source)
        return expr

    # Assignments

    def _assign(
        self,
        target: ast.expr,
        value: Value,
        syntax: ast.expr,
        annotation: ir.Type | None = None,
    ) -> None:
        """`syntax` is the text that `value` came from, or the nearest to it."""
        with self._source.blaming(target):
            match target, value, syntax:
                case (ast.Tuple(targets) | ast.List(targets)), _, _:
                    self._unpack(targets, value, syntax)
                case ast.Name(name), Meta(inner), _:
                    self._evaluate.names[name] = inner
                case ast.Name(name), ThisModule(), _:
                    self._evaluate.names[name] = value
                case ast.Name(name), ir.PrimVar(), ast.Call(args=[], keywords=[]):
                    _check_annotation(annotation, value.ty)
                    self._declare(name, value.ty)
                case ast.Name(), MatchCast(), _:
                    _check_annotation(annotation, value.ty)
                    self._match_cast(target, value, syntax)
                case ast.Name(), _, _:
                    expr = self._checked(_bound_value(value, annotation), syntax)
                    _check_annotation(annotation, expr.ty)
                    self._bind(target, expr)
                case _:
                    raise TypeError("only a name can be assigned to")

    def _unpack(
        self, targets: Sequence[ast.expr], value: Value, syntax: ast.expr
    ) -> None:
        items: Sequence[Value]
        match value:
            case Meta(tuple(inner)):
                items = [Meta(item) for item in inner]
            case tuple(items) | ir.Tuple(items):
                pass
            case ir.Expr(ty=ir.TupleType(fields)):
                whole = self._builder.operand(self._checked(value, syntax))
                self._defined.update(rt.free_vars(whole))
                items = [ir.TupleGetItem.new(whole, i) for i in range(len(fields))]
            case _:
                raise TypeError(f"cannot unpack {describe(value)}")
        if len(items) != len(targets):
            raise ValueError(f"cannot unpack {len(items)} values into {len(targets)}")
        parts = (
            syntax.elts if isinstance(syntax, ast.Tuple | ast.List) else repeat(syntax)
        )
        for target, item, part in zip(targets, items, parts):
            self._assign(target, item, part)

    def _declare(self, name: str, ty: ir.PrimType) -> None:
        """`n = T.int64()` names a symbol, or restates what `n` already is."""
        held = self._evaluate.names.setdefault(name, ir.Var.new(name, ty))
        if not isinstance(held, ir.PrimVar):
            raise TypeError(f"{name!r} cannot be a symbol: it is {describe(held)}")
        if held.ty != ty:
            raise TypeError(f"{name!r} is already {held.ty.dtype}, and not {ty.dtype}")

    def _match_cast(self, target: ast.Name, cast: MatchCast, syntax: ast.expr) -> None:
        value = self._builder.operand(self._checked(cast.value, syntax))
        self._defined.update(types.symbols([cast.ty]))
        require_defined(cast.ty, self._defined, syntax, self._source)
        var = self._define(target, cast.ty)
        self._builder.add(relax.MatchCast.new(var, value, cast.ty))

    def _bind(self, target: ast.Name, expr: ir.Expr) -> None:
        value = self._builder.value(expr)
        self._builder.add(relax.VarBinding.new(self._define(target, value.ty), value))

    def _define(self, target: ast.Name, ty: ir.Type) -> ir.Var:
        is_inner = self._builder.in_dataflow and target not in self._outputs
        var = (relax.DataflowVar if is_inner else ir.Var).new(target.id, ty)
        self._evaluate.names[target.id] = var
        self._defined.add(var)
        return var

    # Blocks

    def _dataflow(self, body: Sequence[ast.stmt]) -> None:
        if self._builder.in_dataflow:
            raise ValueError("a dataflow block cannot hold another")
        outputs: list[ast.expr] = []
        match body:
            case [*rest, ast.Expr(ast.Call(func, args))] if _is_r(func, "output"):
                body, outputs = rest, args
        last_assignments = {
            part.id: part
            for statement in body
            for part in ast.walk(statement)
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
        }
        for output in outputs:
            if not isinstance(output, ast.Name) or output.id not in last_assignments:
                raise self._source.error(output, "this block assigns no such name")
            self._outputs.add(last_assignments[output.id])

        names = self._evaluate.names
        self._evaluate.names = inner = names.new_child()
        with self._builder.dataflow():
            self._run(body)
            ended = {binding.var for binding in self._builder.bindings}
        self._evaluate.names = names
        self._defined -= {var for var in ended if isinstance(var, relax.DataflowVar)}
        for name, value in inner.maps[0].items():
            if not isinstance(value, relax.DataflowVar):
                names[name] = value

    def _if(self, node: ast.If) -> None:
        if self._builder.in_dataflow:
            raise ValueError("a dataflow block cannot hold an if")
        if not node.orelse:
            raise ValueError("an if needs an else")
        with self._source.blaming(node.test):
            cond = self._checked(as_expr(self._evaluate(node.test)), node.test)
            if not isinstance(cond.ty, ir.PrimType | relax.TensorType):
                raise TypeError(f"{describe(cond)} cannot be a condition")
        cond = self._builder.operand(cond)
        name, yes = self._branch(node.body)
        other, no = self._branch(node.orelse)
        if name != other:
            raise ValueError(
                f"one branch ends by assigning {name!r}, and one {other!r}"
            )
        value = infer.retype_if(relax.If.new(cond, yes, no), self._builder.symbols)
        self._bind(ast.Name(name), value)

    def _branch(self, body: Sequence[ast.stmt]) -> tuple[str, relax.SeqExpr]:
        """The name that the branch assigns last, and the branch with that value."""
        outer = self._builder, self._evaluate.names, self._defined
        self._builder = builder = self._builder.branch()
        self._evaluate.names = self._evaluate.names.new_child()
        self._defined = set(self._defined)
        self._run(body[:-1])
        before = builder.bindings[-1:]
        self._run(body[-1:])
        self._builder, self._evaluate.names, self._defined = outer

        if isinstance(body[-1], ast.Expr) or builder.bindings[-1:] in (before, []):
            raise self._source.error(body[-1], "a branch must end by assigning a value")
        last = builder.bindings[-1]
        if isinstance(last, relax.VarBinding) and not isinstance(last.value, Computed):
            builder.bindings.pop()
            return last.var.name, builder.finish(last.value)
        return last.var.name, builder.finish(last.var)


def _is_r(node: ast.expr, name: str) -> bool:
    """Whether `node` is `R.<name>`."""
    match node:
        case ast.Attribute(ast.Name("R"), attr):
            return attr == name
    return False


def _bound_value(value: Value, annotation: ir.Type | None) -> ir.Expr:
    """A bare number is a scalar under a scalar's annotation, and otherwise a tensor."""
    if not isinstance(value, Number):
        return as_expr(value)
    if isinstance(annotation, ir.PrimType):
        return arith.constant(value, annotation)
    return intrinsics.const(value)


def _check_annotation(annotation: ir.Type | None, ty: ir.Type) -> None:
    if annotation is not None and not types.may_match(annotation, ty):
        raise TypeError(
            f"the value is {type_text(ty)}, and not {type_text(annotation)}"
        )


def _literal_attrs(node: ast.expr) -> dict[str, int | str]:
    if not isinstance(node, ast.Dict):
        raise TypeError("R.func_attr takes a dict")
    attrs = {}
    for entry in zip(node.keys, node.values):
        match entry:
            case ast.Constant(str(key)), ast.Constant(int() | str() as value):
                attrs[key] = value
            case _:
                raise TypeError("an attribute is a string, with an int or a string")
    return attrs
