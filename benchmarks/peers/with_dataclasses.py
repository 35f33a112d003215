"""Frozen, slotted dataclasses. They check nothing."""

from dataclasses import dataclass, replace

from ..workload import Peer
from ._engines import by_hand


@dataclass(frozen=True, slots=True)
class Type:
    dtype: str


@dataclass(frozen=True, slots=True)
class Expr:
    ty: Type


@dataclass(frozen=True, slots=True)
class Var(Expr):
    name: str


@dataclass(frozen=True, slots=True)
class IntImm(Expr):
    value: int


@dataclass(frozen=True, slots=True)
class Add(Expr):
    a: Expr
    b: Expr


@dataclass(frozen=True, slots=True)
class Call(Expr):
    op: str
    args: tuple[Expr, ...]


@dataclass(frozen=True, slots=True)
class Let(Expr):
    var: Var
    value: Expr
    body: Expr


PEER = Peer(
    "dataclasses",
    Type("int32"),
    Var,
    IntImm,
    Add,
    Call,
    Let,
    names={"Add": Add, "replace": replace},
    new="Add(ty, a, b)",
    replace="replace(node, b=a)",
    imports="from dataclasses import dataclass",
    declaration="@dataclass(frozen=True, slots=True)\nclass T{i}:\n"
    "    a: int\n    b: str\n    c: object",
    **by_hand(IntImm, Add, Call, Let, replace),
)
