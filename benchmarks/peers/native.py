"""TVM's own C++ nodes."""

from tvm_tirx import ir

from ..workload import Peer
from ._engines import ffi

PEER = Peer(
    "native TVM",
    ir.PrimType("int32"),
    lambda ty, name: ir.Var(name, ty),
    ir.IntImm,
    lambda ty, a, b: ir.prim.Add(a, b),
    lambda ty, op, args: ir.Call(ir.Op.get(op), args, ty=ty),
    lambda ty, var, value, body: ir.prim.Let(var, value, body),
    names={"Add": ir.prim.Add},
    new="Add(a, b)",
    replace=None,
    **ffi(ir.IntImm, ir.IntImm),
)
