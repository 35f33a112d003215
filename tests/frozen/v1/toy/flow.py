# Generated from flow.yaml by `ir-stubgen generate`. Do not edit.

from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from stubgen_runtime import v1 as rt

from . import core

__all__ = [
    "Bind",
    "Fun",
    "Group",
    "Stmt",
]


class Stmt(rt.Node, key="flow.Stmt", abstract=True, init=False):
    __slots__ = ()
    __match_args__ = ()

    def __replace(self) -> Stmt:
        return self._replace_()

    replace = rt.method(__replace)


class Bind(Stmt, key="flow.Bind", init=False):
    __slots__ = ("value", "var")
    __match_args__ = ("var", "value")

    var: core.Var
    value: core.AnyExpr

    def __new__(cls, var: core.Var, value: core.Expr | int) -> Self:
        return cls._new_(var, value)

    @classmethod
    def __from_fields(cls, var: core.Var, value: core.Expr) -> Self:
        return cls._from_fields_(var, value)

    def __replace(
        self, *, var: core.Var = rt.UNSET, value: core.Expr | int = rt.UNSET
    ) -> Bind:
        return self._replace_(var, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", core.Var, structural="def", scope="rest"),
            rt.Field("value", core.Expr),
        )


class Group(Stmt, key="flow.Group", init=False):
    __slots__ = ("items",)
    __match_args__ = ("items",)

    items: tuple[Stmt, ...]

    def __new__(cls, items: Iterable[Stmt]) -> Self:
        return cls._new_(items)

    @classmethod
    def __from_fields(cls, items: tuple[Stmt, ...]) -> Self:
        return cls._from_fields_(items)

    def __replace(self, *, items: Iterable[Stmt] = rt.UNSET) -> Group:
        return self._replace_(items)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("items", list[Stmt], exports=True),
        )


class Fun(core.Expr, key="flow.Fun", init=False):
    __slots__ = ("params", "result", "steps")
    __match_args__ = ("params", "steps", "result")

    params: tuple[core.Var, ...]
    steps: tuple[Stmt, ...]
    result: core.AnyExpr

    def __new__(
        cls,
        params: Iterable[core.Var],
        steps: Iterable[Stmt],
        result: core.Expr | int,
        *,
        ty: core.Type | str = rt.UNSET,
    ) -> Self:
        return cls._new_(ty, params, steps, result)

    @classmethod
    def __from_fields(
        cls,
        ty: core.Type,
        params: tuple[core.Var, ...],
        steps: tuple[Stmt, ...],
        result: core.Expr,
    ) -> Self:
        return cls._from_fields_(ty, params, steps, result)

    def __replace(
        self,
        *,
        ty: core.Type | str = rt.UNSET,
        params: Iterable[core.Var] = rt.UNSET,
        steps: Iterable[Stmt] = rt.UNSET,
        result: core.Expr | int = rt.UNSET,
    ) -> Fun:
        return self._replace_(ty, params, steps, result)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "params",
                list[core.Var],
                structural="def_pattern",
                scope=("steps", "result"),
            ),
            rt.Field("steps", list[Stmt], scope=("result",)),
            rt.Field("result", core.Expr),
        )
