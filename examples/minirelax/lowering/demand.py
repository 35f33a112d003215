"""Finds the variables of a function whose values are needed."""

from __future__ import annotations

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from ..builder import bindings_of
from ..visitors import Uses


def live_vars(function: relax.Function) -> set[ir.Var]:
    """The variables that the result or a check depends on. A definition is no use.

    The value of a live `If` is all of it, so every operand in its branches is live.
    """
    live = _Demand()
    live.visit([param.ty for param in function.params])
    live.visit([function.body.body, function.ret_ty])
    # A use always follows its definition, so one pass backwards finds them all.
    for binding in reversed(bindings_of(function.body)):
        if isinstance(binding, relax.MatchCast):
            live.visit([binding.value, binding.ty])
        elif binding.var in live.found:
            live.visit(binding)
    return live.found


class _Demand(Uses):
    async def visit_match_cast(self, binding: relax.MatchCast) -> rt.Skip:
        """Inside a branch, a type counts only where its variable is used."""
        await self.descend(binding.value)
        return rt.SKIP
