"""ir-stubgen, on the same fields as its peers. `__main__` generates the package."""

from importlib import import_module

from ..workload import Peer
from ._engines import stubgen

ir = import_module("bench_ir")

PEER = Peer(
    "ir-stubgen",
    ir.Type.new("int32"),
    ir.Var.new,
    ir.IntImm.new,
    ir.Add.new,
    ir.Call.new,
    ir.Let.new,
    bind=ir.Bind.new,
    block=ir.Block.new,
    table=ir.Table.new,
    names={"Add": ir.Add},
    new="Add.new(ty, a, b)",
    imports="import stubgen_runtime.v1",
    **stubgen(ir, ir.IntImm),
)
