"""Frozen msgspec structs, in a tagged union. Only their decoder checks types."""

from __future__ import annotations

from msgspec import Struct, json
from msgspec.structs import replace

from ..workload import Peer
from ._engines import by_hand


class Type(Struct, frozen=True):
    dtype: str


class Typed(Struct, frozen=True, tag=True):
    ty: Type


class Var(Typed, frozen=True):
    name: str


class IntImm(Typed, frozen=True):
    value: int


class Add(Typed, frozen=True):
    a: Expr
    b: Expr


class Call(Typed, frozen=True):
    op: str
    args: tuple[Expr, ...]


class Let(Typed, frozen=True):
    var: Var
    value: Expr
    body: Expr


Expr = Var | IntImm | Add | Call | Let

PEER = Peer(
    "msgspec",
    Type("int32"),
    Var,
    IntImm,
    Add,
    Call,
    Let,
    names={"Add": Add, "replace": replace},
    new="Add(ty, a, b)",
    replace="replace(node, b=a)",
    save=json.encode,
    load=json.Decoder(Let).decode,
    imports="from msgspec import Struct",
    declaration="class T{i}(Struct, frozen=True):\n    a: int\n    b: str\n    c: object",
    **by_hand(IntImm, Add, Call, Let, replace),
)
