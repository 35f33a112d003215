# Generated from lam.yaml by `ir-stubgen generate`. Do not edit.
"""A lambda calculus with integers."""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from typing import TYPE_CHECKING, Self, TypeAlias

from stubgen_runtime import v1 as rt

if TYPE_CHECKING:
    import lam.hooks as _hooks
else:
    _hooks = rt.LazyHooks("lam.hooks")

__all__ = [
    "Add",
    "AnyExpr",
    "App",
    "Const",
    "ConstSum",
    "Expr",
    "Lam",
    "Let",
    "Redex",
    "Var",
]


class Expr(rt.Node, key="lam.Expr", sealed=True, init=False):
    """A term. An int converts to a `Const`."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(self) -> Expr:
        return self._replace_()

    replace = rt.method(__replace)

    __add__ = _hooks.add
    __call__ = _hooks.apply

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(conversions=[(int, _hooks.constant)])


class Var(Expr, key="lam.Var", kind="var", init=False):
    """A variable. Its name is only for people to read."""

    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str

    def __new__(cls, name: str) -> Self:
        return cls._new_(name)

    @classmethod
    def __from_fields(cls, name: str) -> Self:
        return cls._from_fields_(name)

    def __replace(self, *, name: str = rt.UNSET) -> Var:
        return self._replace_(name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("name", str, structural="ignore"), syntax="$name")


class Const(Expr, key="lam.Const", init=False):
    """An integer."""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: int

    def __new__(cls, value: int) -> Self:
        return cls._new_(value)

    @classmethod
    def __from_fields(cls, value: int) -> Self:
        return cls._from_fields_(value)

    def __replace(self, *, value: int = rt.UNSET) -> Const:
        return self._replace_(value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", int), syntax="$value")


class Add(Expr, key="lam.Add", init=False):
    """A sum."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    a: AnyExpr
    b: AnyExpr

    def __new__(cls, a: Expr | int, b: Expr | int) -> Self:
        return cls._new_(a, b)

    @classmethod
    def __from_fields(cls, a: Expr, b: Expr) -> Self:
        return cls._from_fields_(a, b)

    def __replace(self, *, a: Expr | int = rt.UNSET, b: Expr | int = rt.UNSET) -> Add:
        return self._replace_(a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("a", Expr),
            rt.Field("b", Expr),
            syntax="$a + $b",
            precedence=1,
        )


class App(Expr, key="lam.App", init=False):
    """A function, applied to an argument."""

    __slots__ = ("arg", "fn")
    __match_args__ = ("fn", "arg")

    fn: AnyExpr
    arg: AnyExpr

    def __new__(cls, fn: Expr | int, arg: Expr | int) -> Self:
        return cls._new_(fn, arg)

    @classmethod
    def __from_fields(cls, fn: Expr, arg: Expr) -> Self:
        return cls._from_fields_(fn, arg)

    def __replace(
        self, *, fn: Expr | int = rt.UNSET, arg: Expr | int = rt.UNSET
    ) -> App:
        return self._replace_(fn, arg)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("fn", Expr),
            rt.Field("arg", Expr),
            syntax="$fn($arg)",
            precedence=2,
        )


class Lam(Expr, key="lam.Lam", init=False):
    """A function of one parameter."""

    __slots__ = ("body", "param")
    __match_args__ = ("param", "body")

    param: Var
    body: AnyExpr

    def __new__(cls, param: Var, body: Expr | int) -> Self:
        return cls._new_(param, body)

    @classmethod
    def __from_fields(cls, param: Var, body: Expr) -> Self:
        return cls._from_fields_(param, body)

    def __replace(self, *, param: Var = rt.UNSET, body: Expr | int = rt.UNSET) -> Lam:
        return self._replace_(param, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("param", Var, structural="def", scope=("body",)),
            rt.Field("body", Expr),
            syntax="fun $param -> $body",
        )


class Let(Expr, key="lam.Let", init=False):
    """A local definition."""

    __slots__ = ("body", "value", "var")
    __match_args__ = ("var", "value", "body")

    var: Var
    value: AnyExpr
    body: AnyExpr

    def __new__(cls, var: Var, value: Expr | int, body: Expr | int) -> Self:
        return cls._new_(var, value, body)

    @classmethod
    def __from_fields(cls, var: Var, value: Expr, body: Expr) -> Self:
        return cls._from_fields_(var, value, body)

    def __replace(
        self, *, var: Var = rt.UNSET, value: Expr | int = rt.UNSET,
        body: Expr | int = rt.UNSET
    ) -> Let:
        return self._replace_(var, value, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Var, structural="def", scope=("body",)),
            rt.Field("value", Expr),
            rt.Field("body", Expr),
            syntax="let $var = $value in $body",
        )


class ConstSum(Add, rt.View, init=False):
    """A sum of two constants."""

    __slots__ = ()
    __match_args__ = ("a", "b")

    a: Const
    b: Const

    def __new__(cls, a: Expr | int, b: Expr | int) -> Self:
        return cls._new_(a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(Add, where={"a": Const, "b": Const})


class Redex(App, rt.View, init=False):
    """A function that is applied at once."""

    __slots__ = ()
    __match_args__ = ("fn", "arg")

    fn: Lam

    def __new__(cls, fn: Expr | int, arg: Expr | int) -> Self:
        return cls._new_(fn, arg)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(App, where={"fn": Lam})


AnyExpr: TypeAlias = Var | Const | Add | App | Lam | Let
