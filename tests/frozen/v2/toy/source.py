# Generated from source.yaml by `ir-stubgen generate`. Do not edit.
"""A language that uses every key which the second release added."""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import TYPE_CHECKING, Self, TypeAlias

from stubgen_runtime import v1 as rt

from toy_mixins import Costly as _Costly

if TYPE_CHECKING:
    import toy_hooks as _hooks
else:
    _hooks = rt.LazyHooks("toy_hooks")

__all__ = [
    "AnyExpr",
    "Atom",
    "BinOp",
    "Call",
    "Const",
    "Def",
    "Equal",
    "Expr",
    "Flag",
    "Loop",
    "Not",
    "Op",
    "Plus",
    "PlusZero",
    "Program",
    "Ref",
    "Size",
    "Times",
    "Var",
    "Zero",
]


@rt.enumeration("source.Op", by_name=True)
class Op(Enum):
    Add = 0
    """The sum."""
    Mul = 1
    """The product."""


@rt.enumeration("source.Flag", by_name=True)
class Flag(Enum):
    Inline = 0
    Pure = 1


class Expr(rt.Node, key="source.Expr", sealed=True, init=False):
    __slots__ = ("line",)
    __match_args__ = ()

    line: int

    def __replace(self, *, line: int = rt.UNSET) -> Expr:
        return self._replace_(line)

    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "line", int, default=0, kw_only=True, structural="ignore", location=True
            ),
            conversions=[(int, _hooks.constant)],
        )


class Var(rt.Node, key="source.Var", kind="var", init=False):
    __slots__ = ("name", "ty")
    __match_args__ = ("name", "ty")

    name: str
    ty: str | None

    def __new__(cls, name: str, ty: str | None = None) -> Self:
        return cls._new_(name, ty)

    @classmethod
    def __from_fields(cls, name: str, ty: str | None) -> Self:
        return cls._from_fields_(name, ty)

    def __replace(self, *, name: str = rt.UNSET, ty: str | None = rt.UNSET) -> Var:
        return self._replace_(name, ty)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str, structural="ignore"),
            rt.Field("ty", str | None, default=None, structural="annotation"),
            syntax="$name",
            def_syntax="$name$(: $ty)?",
        )


class Ref(Expr, key="source.Ref", init=False):
    __slots__ = ("var",)
    __match_args__ = ("var",)

    var: Var

    def __new__(cls, var: Var, *, line: int = 0) -> Self:
        return cls._new_(line, var)

    @classmethod
    def __from_fields(cls, line: int, var: Var) -> Self:
        return cls._from_fields_(line, var)

    def __replace(self, *, line: int = rt.UNSET, var: Var = rt.UNSET) -> Ref:
        return self._replace_(line, var)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __build_eq__ = _hooks.equal
    __build_ne__ = _hooks.differ

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("var", Var), refers="var", syntax="$var")


class Const(Expr, key="source.Const", init=False):
    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: int

    def __new__(cls, value: int, *, line: int = 0) -> Self:
        return cls._new_(line, value)

    @classmethod
    def __from_fields(cls, line: int, value: int) -> Self:
        return cls._from_fields_(line, value)

    def __replace(self, *, line: int = rt.UNSET, value: int = rt.UNSET) -> Const:
        return self._replace_(line, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", int), syntax="$value")


class BinOp(_Costly, Expr, key="source.BinOp", metaclass=rt.Mixed, init=False):
    __slots__ = ("a", "b", "op")
    __match_args__ = ("op", "a", "b")

    op: Op
    a: AnyExpr
    b: AnyExpr

    def __new__(
        cls, op: Op | str | int, a: Expr | int, b: Expr | int, *, line: int = 0
    ) -> Self:
        return cls._new_(line, op, a, b)

    @classmethod
    def __from_fields(cls, line: int, op: Op, a: Expr, b: Expr) -> Self:
        return cls._from_fields_(line, op, a, b)

    def __replace(
        self, *, line: int = rt.UNSET, op: Op | str | int = rt.UNSET,
        a: Expr | int = rt.UNSET, b: Expr | int = rt.UNSET
    ) -> BinOp:
        return self._replace_(line, op, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("op", Op),
            rt.Field("a", Expr, extra={"x-side": "left"}),
            rt.Field("b", Expr),
            extra={"x-cost": 2},
        )


class Equal(Expr, key="source.Equal", init=False):
    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    a: AnyExpr
    b: AnyExpr

    def __new__(cls, a: Expr | int, b: Expr | int, *, line: int = 0) -> Self:
        return cls._new_(line, a, b)

    @classmethod
    def __from_fields(cls, line: int, a: Expr, b: Expr) -> Self:
        return cls._from_fields_(line, a, b)

    def __replace(
        self, *, line: int = rt.UNSET, a: Expr | int = rt.UNSET,
        b: Expr | int = rt.UNSET
    ) -> Equal:
        return self._replace_(line, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("a", Expr),
            rt.Field("b", Expr),
            syntax="$a == $b",
            precedence=3,
            assoc="none",
        )


class Not(Expr, key="source.Not", init=False):
    __slots__ = ("a",)
    __match_args__ = ("a",)

    a: AnyExpr

    def __new__(cls, a: Expr | int, *, line: int = 0) -> Self:
        return cls._new_(line, a)

    @classmethod
    def __from_fields(cls, line: int, a: Expr) -> Self:
        return cls._from_fields_(line, a)

    def __replace(self, *, line: int = rt.UNSET, a: Expr | int = rt.UNSET) -> Not:
        return self._replace_(line, a)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("a", Expr), syntax="not $a", precedence=2)


class Call(Expr, key="source.Call", init=False):
    __slots__ = ("args", "fn")
    __match_args__ = ("fn", "args")

    fn: Var
    args: rt.FrozenList[Atom]

    def __new__(cls, fn: Var, args: Iterable[Atom], *, line: int = 0) -> Self:
        return cls._new_(line, fn, args)

    @classmethod
    def __from_fields(cls, line: int, fn: Var, args: rt.FrozenList[Atom]) -> Self:
        return cls._from_fields_(line, fn, args)

    def __replace(
        self, *, line: int = rt.UNSET, fn: Var = rt.UNSET,
        args: Iterable[Atom] = rt.UNSET
    ) -> Call:
        return self._replace_(line, fn, args)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("fn", Var),
            rt.Field("args", rt.FrozenList[_Atom]),
            syntax="call $fn($args)",
        )


class Def(rt.Node, key="source.Def", init=False):
    __slots__ = ("body", "flags", "params", "var")
    __match_args__ = ("var", "params", "body", "flags")

    var: Var
    params: rt.FrozenList[Var]
    body: AnyExpr
    flags: rt.FrozenSet[Flag]

    def __new__(
        cls, var: Var, params: Iterable[Var], body: Expr | int,
        flags: Iterable[Flag | str | int] = rt.UNSET
    ) -> Self:
        return cls._new_(var, params, body, flags)

    @classmethod
    def __from_fields(
        cls, var: Var, params: rt.FrozenList[Var], body: Expr, flags: rt.FrozenSet[Flag]
    ) -> Self:
        return cls._from_fields_(var, params, body, flags)

    def __replace(
        self, *, var: Var = rt.UNSET, params: Iterable[Var] = rt.UNSET,
        body: Expr | int = rt.UNSET, flags: Iterable[Flag | str | int] = rt.UNSET
    ) -> Def:
        return self._replace_(var, params, body, flags)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Var, structural="def", scope="all"),
            rt.Field("params", rt.FrozenList[Var], structural="def", scope=("body",)),
            rt.Field("body", Expr),
            rt.Field("flags", rt.FrozenSet[Flag], default=()),
            syntax="def $var($params)$( [$flags])? = $body",
        )


class Loop(rt.Node, key="source.Loop", init=False):
    __slots__ = ("step", "var")
    __match_args__ = ("var", "step")

    var: Var
    step: AnyExpr

    def __new__(cls, var: Var, step: Expr | int) -> Self:
        return cls._new_(var, step)

    @classmethod
    def __from_fields(cls, var: Var, step: Expr) -> Self:
        return cls._from_fields_(var, step)

    def __replace(self, *, var: Var = rt.UNSET, step: Expr | int = rt.UNSET) -> Loop:
        return self._replace_(var, step)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Var, structural="def", scope=("step", "rest")),
            rt.Field("step", Expr),
            syntax="loop $var = $step",
        )


class Size(Expr, key="source.Size", kind="var", init=False):
    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str

    def __new__(cls, name: str, *, line: int = 0) -> Self:
        return cls._new_(line, name)

    @classmethod
    def __from_fields(cls, line: int, name: str) -> Self:
        return cls._from_fields_(line, name)

    def __replace(self, *, line: int = rt.UNSET, name: str = rt.UNSET) -> Size:
        return self._replace_(line, name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __substitute__ = _hooks.scaled

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("name", str, structural="ignore"), syntax="@$name")


class Program(rt.Node, key="source.Program", init=False):
    __slots__ = ("items", "result")
    __match_args__ = ("items", "result")

    items: rt.FrozenList[Def | Loop]
    result: AnyExpr

    def __new__(cls, items: Iterable[Def | Loop], result: Expr | int) -> Self:
        return cls._new_(items, result)

    @classmethod
    def __from_fields(cls, items: rt.FrozenList[Def | Loop], result: Expr) -> Self:
        return cls._from_fields_(items, result)

    def __replace(
        self, *, items: Iterable[Def | Loop] = rt.UNSET, result: Expr | int = rt.UNSET
    ) -> Program:
        return self._replace_(items, result)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("items", rt.FrozenList[Def | Loop], scope=("result",)),
            rt.Field("result", Expr),
            syntax="program {\n  $items\n} $result\n",
        )


class Plus(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Expr | int, b: Expr | int, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: Op.Add}, syntax="$a + $b", precedence=6
        )


class Times(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Expr | int, b: Expr | int, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: Op.Mul}, syntax="$a * $b", precedence=7,
            assoc="right"
        )


class Zero(Const, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(Const, equals={"value": lambda: 0})


class PlusZero(Plus, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    b: Zero

    def __new__(cls, a: Expr | int, b: Expr | int, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(Plus, where={"b": Zero})


AnyExpr: TypeAlias = Ref | Const | BinOp | Equal | Not | Call | Size

Atom: TypeAlias = Ref | Const


class _Atom(rt.Variant, name="source.Atom"):
    @staticmethod
    def _type_() -> object:
        return Atom
