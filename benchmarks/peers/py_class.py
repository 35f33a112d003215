"""tvm-ffi's `py_class`: the baseline."""

from tvm_ffi import Array, Map, Object
from tvm_ffi.dataclasses import field, py_class, replace

from ..workload import Peer
from ._engines import ffi


@py_class("bench.Type", frozen=True)
class Type(Object):
    dtype: str


@py_class("bench.Expr", frozen=True)
class Expr(Object):
    ty: Type


@py_class("bench.Var", frozen=True, structural_eq="var")
class Var(Expr):
    name: str = field(structural_eq="ignore")


@py_class("bench.IntImm", frozen=True)
class IntImm(Expr):
    value: int


@py_class("bench.Add", frozen=True)
class Add(Expr):
    a: Expr
    b: Expr


@py_class("bench.Call", frozen=True)
class Call(Expr):
    op: str
    args: Array[Expr]


@py_class("bench.Let", frozen=True)
class Let(Expr):
    var: Var = field(structural_eq="def-simple")
    value: Expr
    body: Expr


@py_class("bench.Table", frozen=True)
class Table(Expr):
    entries: Map[Var, Expr]


@py_class("bench.Stmt", frozen=True)
class Stmt(Object):
    pass


@py_class("bench.Bind", frozen=True)
class Bind(Stmt):
    var: Var = field(structural_eq="def-simple")
    value: Expr


@py_class("bench.Block", frozen=True)
class Block(Stmt):
    seq: Array[Stmt]


PEER = Peer(
    "py_class",
    Type("int32"),
    Var,
    IntImm,
    Add,
    Call,
    Let,
    bind=Bind,
    block=Block,
    table=Table,
    names={"Add": Add, "replace": replace},
    new="Add(ty, a, b)",
    replace="replace(node, b=a)",
    imports="from tvm_ffi import Object\nfrom tvm_ffi.dataclasses import py_class",
    declaration="@py_class('many.T{i}', frozen=True)\nclass T{i}(Object):\n"
    "    a: int\n    b: str\n    c: Object",
    **ffi(IntImm, IntImm),
)
