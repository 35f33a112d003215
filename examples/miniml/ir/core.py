# Generated from core.yaml by `ir-stubgen generate`. Do not edit.
"""No types, no patterns and no `&&` or `||`."""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, TypeAlias

from stubgen_runtime import v1 as rt

if TYPE_CHECKING:
    from . import surface
else:
    surface = rt.LazyModule(".surface", __package__)

__all__ = [
    "Add",
    "AnyExpr",
    "Atom",
    "BinOp",
    "Bool",
    "Call",
    "Def",
    "Equal",
    "Expr",
    "Fail",
    "Fun",
    "If",
    "Int",
    "Item",
    "Less",
    "Let",
    "LetRec",
    "Mul",
    "Pure",
    "PureItem",
    "PureOp",
    "Sub",
    "Tuple",
    "Var",
]


class Expr(rt.Node, key="core.Expr", sealed=True, init=False):
    """Anything with a value."""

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
        )


class Var(Expr, key="core.Var", kind="var", init=False):
    """A variable."""

    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str

    def __new__(cls, name: str, *, line: int = 0) -> Self:
        return cls._new_(line, name)

    @classmethod
    def __from_fields(cls, line: int, name: str) -> Self:
        return cls._from_fields_(line, name)

    def __replace(self, *, line: int = rt.UNSET, name: str = rt.UNSET) -> Var:
        return self._replace_(line, name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str, structural="ignore"),
            syntax="$name",
            def_syntax="$name",
        )


class Int(Expr, key="core.Int", init=False):
    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: int

    def __new__(cls, value: int, *, line: int = 0) -> Self:
        return cls._new_(line, value)

    @classmethod
    def __from_fields(cls, line: int, value: int) -> Self:
        return cls._from_fields_(line, value)

    def __replace(self, *, line: int = rt.UNSET, value: int = rt.UNSET) -> Int:
        return self._replace_(line, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", int), syntax="$value")


class Bool(Expr, key="core.Bool", init=False):
    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: bool

    def __new__(cls, value: bool, *, line: int = 0) -> Self:
        return cls._new_(line, value)

    @classmethod
    def __from_fields(cls, line: int, value: bool) -> Self:
        return cls._from_fields_(line, value)

    def __replace(self, *, line: int = rt.UNSET, value: bool = rt.UNSET) -> Bool:
        return self._replace_(line, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", bool), syntax="$value")


class BinOp(Expr, key="core.BinOp", init=False):
    __slots__ = ("a", "b", "op")
    __match_args__ = ("op", "a", "b")

    op: surface.Op
    a: AnyExpr
    b: AnyExpr

    def __new__(
        cls, op: surface.Op | str | int, a: Expr, b: Expr, *, line: int = 0
    ) -> Self:
        return cls._new_(line, op, a, b)

    @classmethod
    def __from_fields(cls, line: int, op: surface.Op, a: Expr, b: Expr) -> Self:
        return cls._from_fields_(line, op, a, b)

    def __replace(
        self, *, line: int = rt.UNSET, op: surface.Op | str | int = rt.UNSET,
        a: Expr = rt.UNSET, b: Expr = rt.UNSET
    ) -> BinOp:
        return self._replace_(line, op, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("op", surface.Op),
            rt.Field("a", Expr),
            rt.Field("b", Expr),
        )


class Tuple(Expr, key="core.Tuple", init=False):
    __slots__ = ("items",)
    __match_args__ = ("items",)

    items: tuple[AnyExpr, ...]

    def __new__(cls, items: Iterable[Expr], *, line: int = 0) -> Self:
        return cls._new_(line, items)

    @classmethod
    def __from_fields(cls, line: int, items: tuple[Expr, ...]) -> Self:
        return cls._from_fields_(line, items)

    def __replace(
        self, *, line: int = rt.UNSET, items: Iterable[Expr] = rt.UNSET
    ) -> Tuple:
        return self._replace_(line, items)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("items", list[Expr]), syntax="($items)")


class Call(Expr, key="core.Call", init=False):
    __slots__ = ("args", "fn")
    __match_args__ = ("fn", "args")

    fn: AnyExpr
    args: tuple[AnyExpr, ...]

    def __new__(cls, fn: Expr, args: Iterable[Expr], *, line: int = 0) -> Self:
        return cls._new_(line, fn, args)

    @classmethod
    def __from_fields(cls, line: int, fn: Expr, args: tuple[Expr, ...]) -> Self:
        return cls._from_fields_(line, fn, args)

    def __replace(
        self, *, line: int = rt.UNSET, fn: Expr = rt.UNSET,
        args: Iterable[Expr] = rt.UNSET
    ) -> Call:
        return self._replace_(line, fn, args)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("fn", Expr),
            rt.Field("args", list[Expr]),
            syntax="$fn($args)",
            precedence=6,
        )


class If(Expr, key="core.If", init=False):
    __slots__ = ("otherwise", "test", "then")
    __match_args__ = ("test", "then", "otherwise")

    test: AnyExpr
    then: AnyExpr
    otherwise: AnyExpr

    def __new__(cls, test: Expr, then: Expr, otherwise: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, test, then, otherwise)

    @classmethod
    def __from_fields(cls, line: int, test: Expr, then: Expr, otherwise: Expr) -> Self:
        return cls._from_fields_(line, test, then, otherwise)

    def __replace(
        self, *, line: int = rt.UNSET, test: Expr = rt.UNSET, then: Expr = rt.UNSET,
        otherwise: Expr = rt.UNSET
    ) -> If:
        return self._replace_(line, test, then, otherwise)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("test", Expr),
            rt.Field("then", Expr),
            rt.Field("otherwise", Expr),
            syntax="if $test then $then else $otherwise",
        )


class Fun(Expr, key="core.Fun", init=False):
    __slots__ = ("body", "params")
    __match_args__ = ("params", "body")

    params: tuple[Var, ...]
    body: AnyExpr

    def __new__(cls, params: Iterable[Var], body: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, params, body)

    @classmethod
    def __from_fields(cls, line: int, params: tuple[Var, ...], body: Expr) -> Self:
        return cls._from_fields_(line, params, body)

    def __replace(
        self, *, line: int = rt.UNSET, params: Iterable[Var] = rt.UNSET,
        body: Expr = rt.UNSET
    ) -> Fun:
        return self._replace_(line, params, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("params", list[Var], structural="def", scope=("body",)),
            rt.Field("body", Expr),
            syntax="fun($params) -> $body",
        )


class LetRec(Expr, key="core.LetRec", init=False):
    """Functions that may call one another."""

    __slots__ = ("body", "defs")
    __match_args__ = ("defs", "body")

    defs: tuple[Def, ...]
    body: AnyExpr

    def __new__(cls, defs: Iterable[Def], body: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, defs, body)

    @classmethod
    def __from_fields(cls, line: int, defs: tuple[Def, ...], body: Expr) -> Self:
        return cls._from_fields_(line, defs, body)

    def __replace(
        self, *, line: int = rt.UNSET, defs: Iterable[Def] = rt.UNSET,
        body: Expr = rt.UNSET
    ) -> LetRec:
        return self._replace_(line, defs, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("defs", list[Def], scope=("body",)),
            rt.Field("body", Expr),
            syntax="let rec $($defs)\nand * in\n$body",
        )


class Def(rt.Node, key="core.Def", init=False):
    __slots__ = ("body", "line", "params", "var")
    __match_args__ = ("var", "params", "body")

    var: Var
    params: tuple[Var, ...]
    body: AnyExpr
    line: int

    def __new__(
        cls, var: Var, params: Iterable[Var], body: Expr, *, line: int = 0
    ) -> Self:
        return cls._new_(var, params, body, line)

    @classmethod
    def __from_fields(
        cls, var: Var, params: tuple[Var, ...], body: Expr, line: int
    ) -> Self:
        return cls._from_fields_(var, params, body, line)

    def __replace(
        self, *, var: Var = rt.UNSET, params: Iterable[Var] = rt.UNSET,
        body: Expr = rt.UNSET, line: int = rt.UNSET
    ) -> Def:
        return self._replace_(var, params, body, line)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Var, structural="def", scope="all"),
            rt.Field("params", list[Var], structural="def", scope=("body",)),
            rt.Field("body", Expr),
            rt.Field(
                "line", int, default=0, kw_only=True, structural="ignore", location=True
            ),
            syntax="$var = fun($params) ->\n  $body",
        )


class Item(Expr, key="core.Item", init=False):
    """One item of a tuple."""

    __slots__ = ("index", "value")
    __match_args__ = ("value", "index")

    value: AnyExpr
    index: int

    def __new__(cls, value: Expr, index: int, *, line: int = 0) -> Self:
        return cls._new_(line, value, index)

    @classmethod
    def __from_fields(cls, line: int, value: Expr, index: int) -> Self:
        return cls._from_fields_(line, value, index)

    def __replace(
        self, *, line: int = rt.UNSET, value: Expr = rt.UNSET, index: int = rt.UNSET
    ) -> Item:
        return self._replace_(line, value, index)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", Expr),
            rt.Field("index", int),
            syntax="$value[$index]",
            precedence=6,
        )


class Fail(Expr, key="core.Fail", init=False):
    """No pattern fitted."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, line: int = 0) -> Self:
        return cls._new_(line)

    @classmethod
    def __from_fields(cls, line: int) -> Self:
        return cls._from_fields_(line)

    def __replace(self, *, line: int = rt.UNSET) -> Fail:
        return self._replace_(line)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(syntax="fail")


class Let(Expr, key="core.Let", init=False):
    __slots__ = ("body", "value", "var")
    __match_args__ = ("var", "value", "body")

    var: Var
    value: AnyExpr
    body: AnyExpr

    def __new__(cls, var: Var, value: Expr, body: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, var, value, body)

    @classmethod
    def __from_fields(cls, line: int, var: Var, value: Expr, body: Expr) -> Self:
        return cls._from_fields_(line, var, value, body)

    def __replace(
        self, *, line: int = rt.UNSET, var: Var = rt.UNSET, value: Expr = rt.UNSET,
        body: Expr = rt.UNSET
    ) -> Let:
        return self._replace_(line, var, value, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Var, structural="def", scope=("body",)),
            rt.Field("value", Expr),
            rt.Field("body", Expr),
            syntax="let $var = $value in\n$body",
        )


class Less(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: surface.Op.Less}, syntax="$a < $b",
            precedence=3, assoc="none"
        )


class Equal(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: surface.Op.Equal}, syntax="$a == $b",
            precedence=3, assoc="none"
        )


class Add(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: surface.Op.Add}, syntax="$a + $b", precedence=4
        )


class Sub(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: surface.Op.Sub}, syntax="$a - $b", precedence=4
        )


class Mul(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: surface.Op.Mul}, syntax="$a * $b", precedence=5
        )


class PureOp(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("op", "a", "b")

    a: Pure
    b: Pure

    def __new__(
        cls, op: surface.Op | str | int, a: Expr, b: Expr, *, line: int = 0
    ) -> Self:
        return cls._new_(line, op, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(BinOp, where={"a": _Pure, "b": _Pure})


class PureItem(Item, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("value", "index")

    value: Pure

    def __new__(cls, value: Expr, index: int, *, line: int = 0) -> Self:
        return cls._new_(line, value, index)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(Item, where={"value": _Pure})


AnyExpr: TypeAlias = (
    Var | Int | Bool | BinOp | Tuple | Call | If | Fun | LetRec | Item | Fail | Let
)

Atom: TypeAlias = Var | Int | Bool

Pure: TypeAlias = Atom | Fun | PureOp | PureItem
"""It can neither fail nor loop."""


class _Pure(rt.Variant, name="core.Pure"):
    @staticmethod
    def _type_() -> object:
        return Pure
