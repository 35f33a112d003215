"""Moves scalar arithmetic into host functions, because the VM itself has none.

k = n * m + 1    becomes    k = Module.compute_symbolic_expr(n, m)
"""

from __future__ import annotations

import stubgen_runtime as rt
from stubgen_ir import ir, relax, tirx

from ..visitors import ExprMutator, Leaf, PrimOperator
from .host import HostFunctions


def compute_prim_values(
    function: relax.Function, host: HostFunctions
) -> relax.Function:
    """Outlines each maximal primitive value but a variable or an integer literal."""
    return _Outline(host).visit(function, expect=relax.Function)


class _Outline(ExprMutator):
    def __init__(self, host: HostFunctions) -> None:
        super().__init__()
        self._host = host

    def visit_prim_operator(self, operator: PrimOperator) -> ir.Expr:
        return self._outline(operator)

    def visit_leaf(self, leaf: Leaf) -> ir.Expr:
        return self._outline(leaf) if isinstance(leaf, ir.FloatImm) else leaf

    # Dimensions are for shape lowering to compute.

    def visit_shape(self, shape: relax.ShapeExpr) -> ir.Expr:
        return shape

    def visit_dep_type(self, ty: ir.Type) -> ir.Type:
        return ty

    def _outline(self, value: ir.PrimExpr) -> ir.Call:
        inputs = rt.free_vars(value)
        function = tirx.Function.new(inputs, ir.Return.new(value), value.ty)
        # The caller's variables stay its own: the parameters are fresh copies.
        function = rt.refresh_vars(function)
        return self._host.call("compute_symbolic_expr", function, inputs)
