"""Decides which expressions of a function get a place on its shape heap."""

from __future__ import annotations

from collections.abc import Iterator

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from ..scalars import INT64
from ..visitors import ExprVisitor
from .demand import live_vars


class SlotMap:
    """Numbers expressions by structure, with variables by identity and no algebra."""

    def __init__(self) -> None:
        self._indices: dict[rt.StructuralKey[ir.Expr], int] = {}

    def add(self, expr: ir.Expr) -> None:
        self._indices.setdefault(rt.StructuralKey(expr), len(self))

    def __getitem__(self, expr: ir.Expr) -> int:
        return self._indices[rt.StructuralKey(expr)]

    def __contains__(self, expr: ir.Expr) -> bool:
        return rt.StructuralKey(expr) in self._indices

    def __iter__(self) -> Iterator[ir.Expr]:
        return (key.value for key in self._indices)

    def __len__(self) -> int:
        return len(self._indices)


def assign_slots(function: relax.Function) -> SlotMap:
    """A slot for each symbolic dimension and its variables, and each live int64."""
    collector = _Collector(live_vars(function))
    collector.visit([param.ty for param in function.params])
    collector.visit([function.body, function.ret_ty])
    return collector.slots


class _Collector(ExprVisitor):
    def __init__(self, live: set[ir.Var]) -> None:
        self.slots = SlotMap()
        self._live = live
        self._is_needed = True
        """Whether the value being visited is the result, or is bound to a live name."""

    # Dimensions, needed or not

    def visit_type_prim_expr(self, dim: ir.PrimExpr) -> None:
        if not isinstance(dim, ir.IntImm):
            for expr in (dim, *rt.free_vars(dim)):
                self.slots.add(expr)

    def visit_shape(self, shape: relax.ShapeExpr) -> rt.Skip:
        return self.visit_dep_type(shape.ty)

    # Scalars, where they are needed

    def visit_var(self, var: ir.Var) -> rt.Skip:
        if self._is_needed and isinstance(var, ir.PrimVar) and var.ty == INT64:
            self.slots.add(var)
        return super().visit_var(var)

    async def visit_var_binding(self, binding: relax.VarBinding) -> rt.Skip:
        return await self._visit_value(
            binding.value, is_needed=binding.var in self._live
        )

    async def visit_match_cast(self, binding: relax.MatchCast) -> rt.Skip:
        # The operand is checked in its register, so only its dimensions need slots.
        return await self._visit_value([binding.value, binding.ty], is_needed=False)

    async def _visit_value(self, value: object, *, is_needed: bool) -> rt.Skip:
        outer, self._is_needed = self._is_needed, is_needed
        await self.descend(value)
        self._is_needed = outer
        return rt.SKIP

    async def visit_function(self, function: relax.Function) -> rt.Skip:
        raise TypeError("a local function cannot be lowered; move it to the module")
