# Generated from core.yaml by `ir-stubgen generate`. Do not edit.
"""A small IR that uses every key of the schema language."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, Self, TypeAlias, final

from stubgen_runtime import v1 as rt

if TYPE_CHECKING:
    import fractions as _fractions

    import toy_hooks as _hooks

    from . import flow
else:
    _fractions = rt.LazyModule("fractions")
    _hooks = rt.LazyHooks("toy_hooks")
    flow = rt.LazyModule(".flow", __package__)

__all__ = [
    "Add",
    "AnyExpr",
    "Atom",
    "Call",
    "Const",
    "Expr",
    "Neg",
    "Op",
    "Rounding",
    "Space",
    "Type",
    "Var",
    "Whole",
]


@rt.enumeration("core.Rounding", by_name=True, stored_as={"None_": "None"})
class Rounding(Enum):
    Down = 0
    Up = 1
    None_ = 2


@rt.enumeration("toy.Space")
class Space(Enum):
    """Stored by value."""

    Near = 1
    Far = 2


class Type(rt.Node, key="core.Type", equality="structural", init=False):
    __slots__ = ("dtype",)
    __match_args__ = ("dtype",)

    dtype: str

    def __new__(cls, dtype: str) -> Self:
        return cls._new_(dtype)

    @classmethod
    def __from_fields(cls, dtype: str) -> Self:
        return cls._from_fields_(dtype)

    def __replace(self, *, dtype: str = rt.UNSET) -> Type:
        return self._replace_(dtype)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("dtype", rt.DType),
            conversions=[(rt.DType, _hooks.make_type)],
        )


class Op(rt.Node, key="core.Op", kind="singleton", init=False):
    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str

    def __new__(cls, name: str) -> Self:
        return cls._new_(name)

    @classmethod
    def __from_fields(cls, name: str) -> Self:
        return cls._from_fields_(name)

    def __replace(self, *, name: str = rt.UNSET) -> Op:
        return self._replace_(name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            payload="name",
        )


class Expr(rt.Node, key="core.Expr", sealed=True, init=False):
    __slots__ = ("ty",)
    __match_args__ = ()

    ty: Type

    def __replace(self, *, ty: Type | str = rt.UNSET) -> Expr:
        return self._replace_(ty)

    replace = rt.method(__replace)

    __add__ = _hooks.add
    dtype = rt.getter(_hooks.dtype_of)
    zero = staticmethod(_hooks.zero)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", Type, factory=lambda: Type.new("int32"), kw_only=True),
            conversions=[(int, _hooks.constant)],
        )


class Var(Expr, key="core.Var", kind="var", init=False):
    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str

    def __new__(cls, name: str, *, ty: Type | str = rt.UNSET) -> Self:
        return cls._new_(ty, name)

    @classmethod
    def __from_fields(cls, ty: Type, name: str) -> Self:
        return cls._from_fields_(ty, name)

    def __replace(self, *, ty: Type | str = rt.UNSET, name: str = rt.UNSET) -> Var:
        return self._replace_(ty, name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "name",
                str,
                structural="ignore",
                stored_as="hint",
                renamed_from=("label",),
            ),
            renamed_from=("old.Var",),
        )


class Const(Expr, key="core.Const", init=False):
    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: int | float

    def __new__(cls, value: float, *, ty: Type | str = rt.UNSET) -> Self:
        return cls._new_(ty, value)

    @classmethod
    def __from_fields(cls, ty: Type, value: float) -> Self:
        return cls._from_fields_(ty, value)

    def __replace(self, *, ty: Type | str = rt.UNSET, value: float = rt.UNSET) -> Const:
        return self._replace_(ty, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", int | float),
        )


@final
class Add(Expr, key="core.Add", final=True, init=False):
    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: Type
    a: AnyExpr
    b: AnyExpr

    def __new__(cls, a: Expr | int, b: Expr | int) -> Self:
        return cls._new_(a, b)

    @classmethod
    def __from_fields(cls, ty: Type, a: Expr, b: Expr) -> Self:
        return cls._from_fields_(ty, a, b)

    def __replace(self, *, a: Expr | int = rt.UNSET, b: Expr | int = rt.UNSET) -> Add:
        return self._replace_(a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", Type, derive=rt.Hook(_hooks.type_of, "a")),
            rt.Field("a", Expr),
            rt.Field("b", Expr),
            checks=[rt.Hook(_hooks.same_type, "a", "b")],
        )


class Neg(Expr, key="core.Neg", init=False):
    __slots__ = ("a",)
    __match_args__ = ("a",)

    a: AnyExpr

    def __new__(cls, a: Expr | int, *, ty: Type | str = rt.UNSET) -> Self:
        return cls._new_(ty, a)

    @classmethod
    def __from_fields(cls, ty: Type, a: Expr) -> Self:
        return cls._from_fields_(ty, a)

    def __replace(self, *, ty: Type | str = rt.UNSET, a: Expr | int = rt.UNSET) -> Neg:
        return self._replace_(ty, a)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("a", Expr),
            custom_new=_hooks.negate,
        )


class Call(Expr, key="core.Call", kind="dag", init=False):
    __slots__ = ("args", "attrs", "count", "else_", "op", "pair", "ratio", "space")
    __match_args__ = ("op", "args")

    op: Op
    args: tuple[AnyExpr, ...]
    else_: Rounding
    space: Space
    count: int
    attrs: Mapping[str, Any]
    pair: tuple[bool, bytes] | None
    ratio: _fractions.Fraction | None

    def __new__(
        cls,
        op: Op,
        args: Iterable[Expr | int] = (),
        *,
        ty: Type | str = rt.UNSET,
        else_: Rounding | str | int = Rounding.None_,
        space: Space | str | int = Space.Far,
        count: int = 1,
        attrs: Mapping[str, Any] = rt.UNSET,
        pair: tuple[bool, bytes] | None = None,
        ratio: _fractions.Fraction | None = None,
    ) -> Self:
        return cls._new_(ty, op, args, else_, space, count, attrs, pair, ratio)

    @classmethod
    def __from_fields(
        cls,
        ty: Type,
        op: Op,
        args: tuple[Expr, ...],
        else_: Rounding,
        space: Space,
        count: int,
        attrs: Mapping[str, Any],
        pair: tuple[bool, bytes] | None,
        ratio: _fractions.Fraction | None,
    ) -> Self:
        return cls._from_fields_(ty, op, args, else_, space, count, attrs, pair, ratio)

    def __replace(
        self,
        *,
        ty: Type | str = rt.UNSET,
        op: Op = rt.UNSET,
        args: Iterable[Expr | int] = rt.UNSET,
        else_: Rounding | str | int = rt.UNSET,
        space: Space | str | int = rt.UNSET,
        count: int = rt.UNSET,
        attrs: Mapping[str, Any] = rt.UNSET,
        pair: tuple[bool, bytes] | None = rt.UNSET,
        ratio: _fractions.Fraction | None = rt.UNSET,
    ) -> Call:
        return self._replace_(ty, op, args, else_, space, count, attrs, pair, ratio)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("op", Op),
            rt.Field("args", list[Expr], default=()),
            rt.Field("else_", Rounding, default=Rounding.None_, stored_as="else"),
            rt.Field("space", Space, default=Space.Far, encoding="inline"),
            rt.Field("count", int, default=1, encoding="boxed"),
            rt.Field("attrs", dict[str, Any], default={}),
            rt.Field("pair", tuple[bool, bytes] | None, default=None),
            rt.Field("ratio", _fractions.Fraction | None, default=None),
        )


class Whole(Const, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("value",)

    value: int

    def __new__(cls, value: float, *, ty: Type | str = rt.UNSET) -> Self:
        return cls._new_(ty, value)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            Const, exact=True, where={"value": int}, conversions=[(str, _hooks.parse)]
        )


if TYPE_CHECKING:
    AnyExpr: TypeAlias = Var | Const | Add | Neg | Call | flow.Fun
else:
    AnyExpr = rt.Deferred(lambda: Var | Const | Add | Neg | Call | flow.Fun)

Atom: TypeAlias = Var | Const | rt.DTypeName
"""No parts."""
