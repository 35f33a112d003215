"""`stubgen_ir`, which like TVM has a location in every node and derives types."""

from stubgen_ir import ir, prim

from ..workload import Peer
from ._engines import stubgen

PEER = Peer(
    "stubgen_ir",
    ir.PrimType.new("int32"),
    lambda ty, name: ir.Var.new(name, ty),
    lambda ty, value: ir.IntImm.new(value, ty),
    lambda ty, a, b: prim.Add.new(a, b),
    lambda ty, op, args: ir.Call.new(ir.Op.new(op), args, ty=ty),
    lambda ty, var, value, body: prim.Let.new(var, value, body),
    bind=ir.Bind.new,
    block=ir.SeqStmt.new,
    names={"Add": prim.Add},
    new="Add.new(a, b)",
    **stubgen(ir, ir.IntImm),
)
