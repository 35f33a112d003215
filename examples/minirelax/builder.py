"""Collects bindings into a `SeqExpr` in normal form, where no call is nested."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from . import types

Computed: TypeAlias = ir.Call | ir.TupleGetItem | relax.If
"""What normal form allows only as the whole right side of a binding."""


class Builder:
    """Builds one `SeqExpr`: a function's body, or a branch."""

    def __init__(self, params: Iterable[ir.Var] = ()) -> None:
        self.symbols: set[ir.Var] = set(types.symbols(param.ty for param in params))
        """The dimensions that a parameter or a `match_cast` in scope has defined."""
        self.bindings: list[relax.Binding] = []
        """Those of the block that is open."""
        self.in_dataflow = False
        self._blocks: list[relax.BindingBlock] = []
        self._names: Counter[str] = Counter()

    def branch(self) -> Builder:
        """A builder for a nested scope."""
        inner = Builder()
        inner.symbols, inner._names = set(self.symbols), self._names
        return inner

    @contextmanager
    def dataflow(self) -> Iterator[None]:
        """What is added inside the `with` goes into a `DataflowBlock`."""
        self._close_block()
        self.in_dataflow = True
        yield
        self._close_block()
        self.in_dataflow = False

    def add(self, binding: relax.Binding) -> None:
        if isinstance(binding, relax.MatchCast):
            self.symbols.update(types.symbols([binding.ty]))
        self.bindings.append(binding)

    def emit(self, value: ir.Expr, name: str | None = None) -> ir.Var:
        """Binds `value` to a fresh variable, named `gv`, `gv1` and so on by default."""
        if name is None:
            stem = "lv" if self.in_dataflow else "gv"
            name = f"{stem}{self._names[stem] or ''}"
            self._names[stem] += 1
        var = (relax.DataflowVar if self.in_dataflow else ir.Var).new(name, value.ty)
        self.add(relax.VarBinding.new(var, value))
        return var

    def operand(self, expr: ir.Expr) -> ir.Expr:
        """Binds every call in `expr`, innermost first, and gives what is left."""
        return _Hoist(self.emit).visit(expr, expect=ir.Expr)

    def value(self, expr: ir.Expr) -> ir.Expr:
        """As `operand`, for the right side of a binding, which may itself be a call."""
        return _Hoist(self.emit).visit_children(expr)

    def finish(self, body: ir.Expr) -> relax.SeqExpr:
        body = self.operand(body)
        self._close_block()
        return relax.SeqExpr.new(self._blocks, body)

    def _close_block(self) -> None:
        if self.bindings:
            cls = relax.DataflowBlock if self.in_dataflow else relax.BindingBlock
            self._blocks.append(cls.new(self.bindings))
            self.bindings = []


class _Hoist(rt.Mutator):
    def __init__(self, emit: Callable[[ir.Expr], ir.Var]) -> None:
        self._emit = emit

    @rt.enter(ir.Type | ir.Var | ir.BaseFunc | relax.SeqExpr)
    def keep(self, node: rt.Node) -> rt.Skip:
        return rt.SKIP

    @rt.leave(Computed)
    def bind(self, value: Computed) -> ir.Var:
        return self._emit(value)


def bindings_of(seq: relax.SeqExpr) -> list[relax.Binding]:
    """The bindings of all its blocks, in order."""
    return [binding for block in seq.blocks for binding in block.bindings]
