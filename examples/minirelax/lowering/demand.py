"""Finds the variables of a function whose values are needed."""

from __future__ import annotations

from stubgen_ir import ir, relax

from ..builder import bindings_of
from ..visitors import used_vars


def live_vars(function: relax.Function) -> set[ir.Var]:
    """The variables that the result or a check depends on. A definition is no use."""
    param_types = [param.ty for param in function.params]
    live = used_vars(param_types, function.body.body, function.ret_ty)
    # A use always follows its definition, so one pass backwards finds them all.
    for binding in reversed(bindings_of(function.body)):
        if isinstance(binding, relax.MatchCast):
            live |= used_vars(binding.value, binding.ty)
        elif isinstance(binding, relax.VarBinding) and binding.var in live:
            live |= used_vars(binding.value)
    return live
