"""The pipeline. A module comes in; out goes one that the interpreter can run."""

from __future__ import annotations

from stubgen_ir import ir, relax

from .dataflow import to_non_dataflow
from .host import HostFunctions
from .prim_values import compute_prim_values
from .shapes import heap_slots, is_lowered, lower_shapes

__all__ = ["heap_slots", "is_lowered", "lower"]


def lower(module: ir.IRModule) -> ir.IRModule:
    """Lowers each Relax function that is not lowered yet, and adds host functions."""
    host = HostFunctions(taken=module.global_var_map)
    functions = dict(module.functions)
    for var, function in module.functions.items():
        if isinstance(function, relax.Function) and not is_lowered(function):
            function = to_non_dataflow(function)
            function = compute_prim_values(function, host)
            functions[var] = lower_shapes(function, host, var.name_hint)
    return module.replace(functions={**host.functions, **functions})
