"""Specialises a function: its symbols and scalar parameters are given values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeAlias, TypeVar

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from . import arith, infer, types
from .scalars import Number
from .visitors import ExprMutator

Key: TypeAlias = ir.PrimVar | str
_K = TypeVar("_K", bound=ir.Var | str)  # The key type of a `Mapping` is invariant.


def bind_symbolic_vars(
    func: relax.Function, mapping: Mapping[_K, ir.Expr | Number]
) -> relax.Function:
    """`func` with a value in place of each key, which is a variable or its name.

    A number takes its key's dtype. A scalar parameter that is bound is no longer a
    parameter. Dimensions are folded, and types are inferred again.
    """
    candidates = _bindable(func)
    values: dict[ir.Var, ir.PrimExpr] = {}
    for key, value in mapping.items():
        var = _resolve(rt.downcast(key, Key), candidates)
        if var in values:
            raise ValueError(f"{var.name!r} is given two values")
        values[var] = _value_for(var, value)
    if not values:
        return func

    # What is visible around a signature is used by it, and no longer defined by it.
    visible = [*values, *rt.free_vars(list(values.values()))]
    rest = func.replace(params=[param for param in func.params if param not in values])
    bound = arith.fold_all(rt.substitute(rest, values, visible=visible))
    return _Retype().visit(bound, expect=relax.Function)


def _bindable(func: relax.Function) -> list[ir.PrimVar]:
    patterns = [param.ty for param in func.params]
    patterns += [cast.ty for cast in rt.structural_walk(func, relax.MatchCast)]
    scalars = [param for param in func.params if isinstance(param, ir.PrimVar)]
    computed = {binding.var for binding in rt.structural_walk(func, relax.Binding)}
    found = dict.fromkeys([*scalars, *types.symbols(patterns)])
    return [var for var in found if var not in computed]


def _resolve(key: Key, candidates: list[ir.PrimVar]) -> ir.PrimVar:
    found = [var for var in candidates if key in (var, var.name)]
    if len(found) > 1:
        raise ValueError(f"{len(found)} symbols are named {key!r}; pass the variable")
    if not found:
        wanted = repr(key) if isinstance(key, str) else f"that is this {key.name!r}"
        names = ", ".join(var.name for var in candidates) or "none"
        raise ValueError(f"the function has no symbol {wanted}; it has {names}")
    return found[0]


def _value_for(var: ir.PrimVar, value: ir.Expr | Number) -> ir.PrimExpr:
    if isinstance(value, Number):
        return arith.constant(value, var.ty)
    expr = rt.downcast(value, ir.PrimExpr)
    if expr.ty != var.ty:
        raise TypeError(f"{var.name!r} is {var.ty.dtype}, and not {expr.ty.dtype}")
    return expr


class _Retype(ExprMutator):
    """Infers every type again: two dimensions that differed may now be equal."""

    async def visit_call(self, call: ir.Call) -> ir.Expr:
        return infer.retype_call(await self.descend_children(call))

    async def visit_if(self, node: relax.If) -> ir.Expr:
        return infer.retype_if(await self.descend_children(node), self.builder.symbols)

    async def visit_function(self, function: relax.Function) -> relax.Function:
        new = await super().visit_function(function)
        return new.replace(ret_ty=infer.result_type(new.params, new.body, new.ret_ty))
