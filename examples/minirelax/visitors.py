"""Relax's visitor and mutator: the runtime's engines, with Relax's boundaries.

They go into primitive operators, but never into a host function. In a type they look
only for dimensions. A class of expression that is not listed here is an error, even
if its parent is listed: nothing says that it means the same.

The handlers for what can nest are async, so depth is no limit. An override of one that
needs the inherited result is async too, and awaits `super()`.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import nullcontext
from typing import NoReturn, TypeAlias

import stubgen_runtime as rt
from stubgen_ir import ir, prim, relax, tirx

from . import infer, types
from .builder import Builder, bindings_of
from .scalars import Binary, Unary

Vector: TypeAlias = prim.Ramp | prim.Broadcast | prim.Shuffle
PrimOperator: TypeAlias = (
    Binary | Unary | Vector | prim.Cast | prim.Select | ir.TensorLoad
)
"""The primitive expressions that a pass enters. `prim.Let` is beyond the boundary."""
Constant: TypeAlias = (
    ir.IntImm | ir.FloatImm | ir.StringImm | ir.DataTypeImm | ir.GenericConst
)
Leaf: TypeAlias = Constant | ir.GlobalVar | ir.Op | relax.ExternFunc | tirx.Function


def _refuse(visitor: object, expr: ir.Expr) -> NoReturn:
    raise TypeError(f"{type(visitor).__name__} cannot visit {rt.type_info(expr).key}")


class ExprVisitor(rt.Visitor):
    """Reads a function in the order in which it runs. Override handlers by name."""

    every_occurrence = True

    @rt.enter(ir.Expr)
    def visit_unknown(self, expr: ir.Expr) -> rt.Skip:
        _refuse(self, expr)

    @rt.enter(Leaf)
    def visit_leaf(self, leaf: Leaf) -> rt.Skip:
        return rt.SKIP

    @rt.enter(PrimOperator)
    def visit_prim_operator(self, operator: PrimOperator) -> rt.Skip | None:
        return None  # The engine takes the operands, at any depth.

    # Variables

    @rt.enter(ir.Var)
    def _visit_exact_var(self, var: ir.Var) -> rt.Skip:
        return self.visit_var(var) if type(var) is ir.Var else self.visit_unknown(var)

    def visit_var(self, var: ir.Var) -> rt.Skip:
        """A use."""
        return self.visit_dep_type(var.ty)

    @rt.enter(relax.DataflowVar)
    def visit_dataflow_var(self, var: relax.DataflowVar) -> rt.Skip:
        return self.visit_var(var)

    def visit_var_def(self, var: ir.Var) -> None:
        """A definition, which is no use of the variable or of those in its type."""

    # Types

    @rt.enter(ir.Type)
    def visit_dep_type(self, ty: ir.Type) -> rt.Skip:
        """Visits the expressions that `ty` depends on, and nothing else in it."""
        match ty:
            case ir.TupleType():
                self.visit(types.leaves(ty.fields))
            case relax.TensorType():
                self.visit(ty.shape)
            case relax.ShapeType():
                for dim in ty.values or ():
                    self.visit_type_prim_expr(dim)
        return rt.SKIP

    def visit_type_prim_expr(self, dim: ir.PrimExpr) -> None:
        """A dimension of a `ShapeType`. Operands at run time do not come here."""
        self.visit(dim)

    # Compound expressions

    @rt.enter(relax.ShapeExpr)
    def visit_shape(self, shape: relax.ShapeExpr) -> rt.Skip:
        self.visit(shape.values)
        return rt.SKIP

    @rt.enter(ir.Tuple)
    async def visit_tuple(self, node: ir.Tuple) -> rt.Skip:
        return await self._in_order(node.fields, node.ty)

    @rt.enter(ir.TupleGetItem)
    async def visit_tuple_item(self, item: ir.TupleGetItem) -> rt.Skip:
        return await self._in_order(item.tuple_value, item.ty)

    @rt.enter(ir.Call)
    async def visit_call(self, call: ir.Call) -> rt.Skip:
        return await self._in_order(call.op, call.ty_args, call.args, call.ty)

    @rt.enter(relax.If)
    async def visit_if(self, node: relax.If) -> rt.Skip:
        branches = node.true_branch, node.false_branch
        return await self._in_order(node.cond, branches, node.ty)

    @rt.enter(relax.SeqExpr)
    async def visit_seq(self, seq: relax.SeqExpr) -> rt.Skip:
        return await self._in_order(seq.blocks, seq.body, seq.ty)

    @rt.enter(relax.Function)
    async def visit_function(self, function: relax.Function) -> rt.Skip:
        for param in function.params:
            self.visit_var_def(param)
        return await self._in_order(function.body)

    # Bindings

    @rt.enter(relax.VarBinding)
    async def visit_var_binding(self, binding: relax.VarBinding) -> rt.Skip:
        await self.descend(binding.value)
        self.visit_var_def(binding.var)
        return rt.SKIP

    @rt.enter(relax.MatchCast)
    async def visit_match_cast(self, binding: relax.MatchCast) -> rt.Skip:
        await self.descend([binding.value, binding.ty])
        self.visit_var_def(binding.var)
        return rt.SKIP

    async def _in_order(self, *parts: object) -> rt.Skip:
        await self.descend(parts)
        return rt.SKIP


class Uses(ExprVisitor):
    """Gathers the variables that are used, be it as an operand or in a dimension."""

    def __init__(self) -> None:
        self.found: set[ir.Var] = set()

    def visit_var(self, var: ir.Var) -> rt.Skip:
        self.found.add(var)
        return super().visit_var(var)


class ExprMutator(rt.Mutator):
    """Rewrites a function, and keeps it typed and in normal form.

    A handler may add bindings through `builder`, and may return a call anywhere: a
    nested one gets a binding of its own. What does not change keeps its identity.
    """

    every_occurrence = True

    def __init__(self) -> None:
        self.builder = Builder()
        self.remap: dict[ir.Var, ir.Var] = {}
        """The new variable for each definition that changed."""

    @rt.enter(ir.Expr)
    def visit_unknown(self, expr: ir.Expr) -> ir.Expr:
        _refuse(self, expr)

    @rt.enter(Leaf)
    def visit_leaf(self, leaf: Leaf) -> ir.Expr:
        return leaf

    @rt.enter(PrimOperator)
    def visit_prim_operator(self, operator: PrimOperator) -> ir.Expr | None:
        return None  # The engine rebuilds it over its operands, at any depth.

    # Variables

    @rt.enter(ir.Var)
    def _visit_exact_var(self, var: ir.Var) -> ir.Expr:
        return self.visit_var(var) if type(var) is ir.Var else self.visit_unknown(var)

    def visit_var(self, var: ir.Var) -> ir.Expr:
        """A use. Its type was rewritten once, at the definition."""
        return self.remap.get(var, var)

    @rt.enter(relax.DataflowVar)
    def visit_dataflow_var(self, var: relax.DataflowVar) -> ir.Expr:
        return self.visit_var(var)

    def visit_var_def(self, var: ir.Var, ty: ir.Type | None = None) -> ir.Var:
        """A definition, whose value now has the type `ty` if that is given."""
        ty = ty or self.visit_dep_type(var.ty)
        if ty == var.ty:
            return var
        self.remap[var] = var.replace(ty=ty)
        return self.remap[var]

    # Types

    @rt.enter(ir.Type)
    def visit_dep_type(self, ty: ir.Type) -> ir.Type:
        """Rewrites the expressions that `ty` depends on, and nothing else in it."""
        if isinstance(ty, ir.TupleType):
            return types.map_leaves(ty, self.visit_dep_type)
        if isinstance(ty, relax.TensorType):
            return self.visit_children(ty)
        if isinstance(ty, relax.ShapeType) and ty.values:
            values = tuple(map(self.visit_type_prim_expr, ty.values))
            return ty if values == ty.values else ty.replace(values=values)
        return ty

    def visit_type_prim_expr(self, dim: ir.PrimExpr) -> ir.PrimExpr:
        """A dimension of a `ShapeType`. Operands at run time do not come here."""
        return self.visit(dim, expect=ir.PrimExpr)

    # Compound expressions

    @rt.enter(relax.ShapeExpr)
    def visit_shape(self, shape: relax.ShapeExpr) -> ir.Expr:
        values = self.visit(shape.values)
        return shape if values is shape.values else shape.replace(values=values)

    @rt.enter(ir.Tuple | ir.TupleGetItem)
    async def visit_tuple(self, node: ir.Tuple | ir.TupleGetItem) -> ir.Expr:
        return await self.descend_children(node)

    @rt.enter(ir.Call)
    async def visit_call(self, call: ir.Call) -> ir.Expr:
        new = await self.descend_children(call)
        return call if new is call else infer.retype_call(new)

    @rt.enter(relax.If)
    async def visit_if(self, node: relax.If) -> ir.Expr:
        old = node.cond, node.true_branch, node.false_branch
        new = await self.descend(old)
        if new is old:
            return node
        return infer.retype_if(relax.If.new(*new, loc=node.loc), self.builder.symbols)

    @rt.enter(relax.SeqExpr)
    async def visit_seq(self, seq: relax.SeqExpr) -> relax.SeqExpr:
        outer, self.builder = self.builder, self.builder.branch()
        await self.emit_blocks(seq.blocks)
        new = self.builder.finish(await self.descend(seq.body))
        self.builder = outer
        is_same = new.body is seq.body and bindings_of(new) == bindings_of(seq)
        return seq if is_same else new

    @rt.enter(relax.Function)
    async def visit_function(self, function: relax.Function) -> relax.Function:
        params = tuple(map(self.visit_var_def, function.params))
        outer, self.builder = self.builder, Builder(params)
        body = await self.descend(function.body, expect=relax.SeqExpr)
        self.builder = outer
        ret_ty = self.visit_dep_type(function.ret_ty)
        if body.ty != function.body.ty:
            ret_ty = infer.result_type(params, body, ret_ty)
        if (params, body, ret_ty) == (function.params, function.body, function.ret_ty):
            return function
        return function.replace(params=params, body=body, ret_ty=ret_ty)

    # Bindings

    async def emit_blocks(self, blocks: Iterable[relax.BindingBlock]) -> None:
        for block in blocks:
            is_dataflow = isinstance(block, relax.DataflowBlock)
            with self.builder.dataflow() if is_dataflow else nullcontext():
                for binding in block.bindings:
                    self.emit_binding(await self.descend(binding))

    def emit_binding(self, binding: relax.Binding) -> None:
        """Adds a rewritten binding. Override it to add more after each."""
        self.builder.add(binding)

    @rt.enter(relax.VarBinding)
    async def visit_var_binding(self, binding: relax.VarBinding) -> relax.Binding:
        value = self.builder.value(await self.descend(binding.value))
        is_retyped = value.ty != binding.value.ty
        var = self.visit_var_def(binding.var, value.ty if is_retyped else None)
        if (var, value) == (binding.var, binding.value):
            return binding
        return binding.replace(var=var, value=value)

    @rt.enter(relax.MatchCast)
    async def visit_match_cast(self, binding: relax.MatchCast) -> relax.Binding:
        value = self.builder.operand(await self.descend(binding.value))
        ty = self.visit_dep_type(binding.ty)
        var = self.visit_var_def(binding.var)
        if (var, value, ty) == (binding.var, binding.value, binding.ty):
            return binding
        return binding.replace(var=var, value=value, ty=ty)
