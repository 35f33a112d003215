"""Frozen pydantic models, in a tagged union."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..workload import Peer
from ._engines import by_hand


class Model(BaseModel):
    model_config = ConfigDict(frozen=True)


class Type(Model):
    dtype: str


class Typed(Model):
    ty: Type


class Var(Typed):
    tag: Literal["Var"] = "Var"
    name: str


class IntImm(Typed):
    tag: Literal["IntImm"] = "IntImm"
    value: int


class Add(Typed):
    tag: Literal["Add"] = "Add"
    a: Expr
    b: Expr


class Call(Typed):
    tag: Literal["Call"] = "Call"
    op: str
    args: tuple[Expr, ...]


class Let(Typed):
    tag: Literal["Let"] = "Let"
    var: Var
    value: Expr
    body: Expr


Expr = Annotated[Var | IntImm | Add | Call | Let, Field(discriminator="tag")]


def replace(node: Model, **changes: Any) -> Model:
    return node.model_copy(update=changes)


PEER = Peer(
    "pydantic",
    Type(dtype="int32"),
    lambda ty, name: Var(ty=ty, name=name),
    lambda ty, value: IntImm(ty=ty, value=value),
    lambda ty, a, b: Add(ty=ty, a=a, b=b),
    lambda ty, op, args: Call(ty=ty, op=op, args=args),
    lambda ty, var, value, body: Let(ty=ty, var=var, value=value, body=body),
    names={"Add": Add},
    new="Add(ty=ty, a=a, b=b)",
    replace="node.model_copy(update={'b': a})",
    save=Let.model_dump_json,
    load=Let.model_validate_json,
    imports="from pydantic import BaseModel",
    declaration="class T{i}(BaseModel, frozen=True):\n"
    "    a: int\n    b: str\n    c: object",
    **by_hand(IntImm, Add, Call, Let, replace),
)
