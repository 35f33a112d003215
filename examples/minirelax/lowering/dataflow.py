"""Removes dataflow blocks, since the checks that lowering adds have effects."""

from __future__ import annotations

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from ..builder import bindings_of


def to_non_dataflow(function: relax.Function) -> relax.Function:
    """Each `DataflowVar` becomes one `Var`, at its definition and at every use."""
    rules = (relax.DataflowVar, _plain_var), (relax.SeqExpr, _one_block)
    return rt.structural_map(function, *rules, expect=relax.Function)


def _plain_var(var: relax.DataflowVar) -> ir.Var:
    return ir.Var.new(var.name, var.ty, loc=var.loc)


def _one_block(seq: relax.SeqExpr) -> relax.SeqExpr:
    if not seq.blocks:
        return seq
    return seq.replace(blocks=[relax.BindingBlock.new(bindings_of(seq))])
