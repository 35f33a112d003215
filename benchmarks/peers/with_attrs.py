"""attrs, with a validator on every field."""

from attrs import evolve, field, frozen
from attrs.validators import deep_iterable, instance_of

from ..workload import Peer
from ._engines import by_hand


@frozen
class Type:
    dtype: str = field(validator=instance_of(str))


@frozen
class Expr:
    ty: Type = field(validator=instance_of(Type))


@frozen
class Var(Expr):
    name: str = field(validator=instance_of(str))


@frozen
class IntImm(Expr):
    value: int = field(validator=instance_of(int))


@frozen
class Add(Expr):
    a: Expr = field(validator=instance_of(Expr))
    b: Expr = field(validator=instance_of(Expr))


@frozen
class Call(Expr):
    op: str = field(validator=instance_of(str))
    args: tuple[Expr, ...] = field(validator=deep_iterable(instance_of(Expr)))


@frozen
class Let(Expr):
    var: Var = field(validator=instance_of(Var))
    value: Expr = field(validator=instance_of(Expr))
    body: Expr = field(validator=instance_of(Expr))


PEER = Peer(
    "attrs",
    Type("int32"),
    Var,
    IntImm,
    Add,
    Call,
    Let,
    names={"Add": Add, "evolve": evolve},
    new="Add(ty, a, b)",
    replace="evolve(node, b=a)",
    imports="from attrs import field, frozen\nfrom attrs.validators import instance_of",
    declaration="@frozen\nclass T{i}:\n    a: int = field(validator=instance_of(int))\n"
    "    b: str = field(validator=instance_of(str))\n"
    "    c: object = field(validator=instance_of(object))",
    **by_hand(IntImm, Add, Call, Let, evolve),
)
