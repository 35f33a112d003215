"""TVM's own C++ nodes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tvm_tirx import ir
from tvm_tirx.tirx.analysis import undefined_vars

from ..workload import Peer
from ._engines import ffi


def substitution(term: Callable[[Any], Any], value: Any) -> Callable[[], Any]:
    """Applying a lambda is how Python reaches the substitution in TVM's C++."""
    return partial(ir.LambdaExpr([value.ty], term).apply, [value])


PEER = Peer(
    "native TVM",
    ir.PrimType("int32"),
    lambda ty, name: ir.Var(name, ty),
    ir.IntImm,
    lambda ty, a, b: ir.prim.Add(a, b),
    lambda ty, op, args: ir.Call(ir.Op.get(op), args, ty=ty),
    lambda ty, var, value, body: ir.prim.Let(var, value, body),
    bind=ir.Bind,
    block=ir.SeqStmt,
    substitution=substitution,
    free_vars=undefined_vars,
    names={"Add": ir.prim.Add},
    new="Add(a, b)",
    replace=None,
    **ffi(ir.IntImm, ir.IntImm),
)
