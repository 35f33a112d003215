# Generated from surface.yaml by `ir-stubgen generate`. Do not edit.
"""What the programmer writes."""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import Self, TypeAlias

from stubgen_runtime import v1 as rt

__all__ = [
    "Add",
    "And",
    "AnyExpr",
    "AnyType",
    "Arm",
    "BinOp",
    "Bool",
    "BoolType",
    "Call",
    "Def",
    "Equal",
    "Expr",
    "Fun",
    "FunType",
    "If",
    "Int",
    "IntType",
    "Less",
    "Let",
    "LetRec",
    "Match",
    "Mul",
    "Op",
    "Or",
    "Pattern",
    "Sub",
    "Tuple",
    "TupleType",
    "Type",
    "Unknown",
    "Unpack",
    "Use",
    "Var",
    "Wildcard",
]


@rt.enumeration("surface.Op", by_name=True)
class Op(Enum):
    Add = 0
    Sub = 1
    Mul = 2
    Less = 3
    Equal = 4


class Type(rt.Node, key="surface.Type", sealed=True, init=False):
    """What inference finds."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(self) -> Type:
        return self._replace_()

    replace = rt.method(__replace)


class IntType(Type, key="surface.IntType", init=False):
    __slots__ = ()
    __match_args__ = ()

    def __new__(cls) -> Self:
        return cls._new_()

    @classmethod
    def __from_fields(cls) -> Self:
        return cls._from_fields_()

    def __replace(self) -> IntType:
        return self._replace_()

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(syntax="int")


class BoolType(Type, key="surface.BoolType", init=False):
    __slots__ = ()
    __match_args__ = ()

    def __new__(cls) -> Self:
        return cls._new_()

    @classmethod
    def __from_fields(cls) -> Self:
        return cls._from_fields_()

    def __replace(self) -> BoolType:
        return self._replace_()

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(syntax="bool")


class TupleType(Type, key="surface.TupleType", init=False):
    __slots__ = ("items",)
    __match_args__ = ("items",)

    items: tuple[AnyType, ...]

    def __new__(cls, items: Iterable[Type]) -> Self:
        return cls._new_(items)

    @classmethod
    def __from_fields(cls, items: tuple[Type, ...]) -> Self:
        return cls._from_fields_(items)

    def __replace(self, *, items: Iterable[Type] = rt.UNSET) -> TupleType:
        return self._replace_(items)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("items", list[Type]), syntax="($items)")


class FunType(Type, key="surface.FunType", init=False):
    __slots__ = ("params", "result")
    __match_args__ = ("params", "result")

    params: tuple[AnyType, ...]
    result: AnyType

    def __new__(cls, params: Iterable[Type], result: Type) -> Self:
        return cls._new_(params, result)

    @classmethod
    def __from_fields(cls, params: tuple[Type, ...], result: Type) -> Self:
        return cls._from_fields_(params, result)

    def __replace(
        self, *, params: Iterable[Type] = rt.UNSET, result: Type = rt.UNSET
    ) -> FunType:
        return self._replace_(params, result)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("params", list[Type]),
            rt.Field("result", Type),
            syntax="fun($params) -> $result",
        )


class Unknown(Type, key="surface.Unknown", init=False):
    """A type variable."""

    __slots__ = ("id",)
    __match_args__ = ("id",)

    id: int

    def __new__(cls, id: int) -> Self:
        return cls._new_(id)

    @classmethod
    def __from_fields(cls, id: int) -> Self:
        return cls._from_fields_(id)

    def __replace(self, *, id: int = rt.UNSET) -> Unknown:
        return self._replace_(id)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("id", int), syntax="?$id")


class Var(rt.Node, key="surface.Var", kind="var", init=False):
    """A variable. Its type is what the programmer wrote, and later what was inferred."""

    __slots__ = ("name", "ty")
    __match_args__ = ("name", "ty")

    name: str
    ty: AnyType | None

    def __new__(cls, name: str, ty: Type | None = None) -> Self:
        return cls._new_(name, ty)

    @classmethod
    def __from_fields(cls, name: str, ty: Type | None) -> Self:
        return cls._from_fields_(name, ty)

    def __replace(self, *, name: str = rt.UNSET, ty: Type | None = rt.UNSET) -> Var:
        return self._replace_(name, ty)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str, structural="ignore"),
            rt.Field("ty", Type | None, default=None, structural="annotation"),
            syntax="$name",
            def_syntax="$name$(: $ty)?",
        )


class Expr(rt.Node, key="surface.Expr", sealed=True, init=False):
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


class Use(Expr, key="surface.Use", init=False):
    """One use of a variable."""

    __slots__ = ("var",)
    __match_args__ = ("var",)

    var: Var

    def __new__(cls, var: Var, *, line: int = 0) -> Self:
        return cls._new_(line, var)

    @classmethod
    def __from_fields(cls, line: int, var: Var) -> Self:
        return cls._from_fields_(line, var)

    def __replace(self, *, line: int = rt.UNSET, var: Var = rt.UNSET) -> Use:
        return self._replace_(line, var)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("var", Var), refers="var", syntax="$var")


class Int(Expr, key="surface.Int", init=False):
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


class Bool(Expr, key="surface.Bool", init=False):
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


class BinOp(Expr, key="surface.BinOp", init=False):
    __slots__ = ("a", "b", "op")
    __match_args__ = ("op", "a", "b")

    op: Op
    a: AnyExpr
    b: AnyExpr

    def __new__(cls, op: Op | str | int, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, op, a, b)

    @classmethod
    def __from_fields(cls, line: int, op: Op, a: Expr, b: Expr) -> Self:
        return cls._from_fields_(line, op, a, b)

    def __replace(
        self, *, line: int = rt.UNSET, op: Op | str | int = rt.UNSET,
        a: Expr = rt.UNSET, b: Expr = rt.UNSET
    ) -> BinOp:
        return self._replace_(line, op, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("op", Op), rt.Field("a", Expr), rt.Field("b", Expr))


class Or(Expr, key="surface.Or", init=False):
    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    a: AnyExpr
    b: AnyExpr

    def __new__(cls, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, a, b)

    @classmethod
    def __from_fields(cls, line: int, a: Expr, b: Expr) -> Self:
        return cls._from_fields_(line, a, b)

    def __replace(
        self, *, line: int = rt.UNSET, a: Expr = rt.UNSET, b: Expr = rt.UNSET
    ) -> Or:
        return self._replace_(line, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("a", Expr),
            rt.Field("b", Expr),
            syntax="$a || $b",
            precedence=1,
        )


class And(Expr, key="surface.And", init=False):
    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    a: AnyExpr
    b: AnyExpr

    def __new__(cls, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, a, b)

    @classmethod
    def __from_fields(cls, line: int, a: Expr, b: Expr) -> Self:
        return cls._from_fields_(line, a, b)

    def __replace(
        self, *, line: int = rt.UNSET, a: Expr = rt.UNSET, b: Expr = rt.UNSET
    ) -> And:
        return self._replace_(line, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("a", Expr),
            rt.Field("b", Expr),
            syntax="$a && $b",
            precedence=2,
        )


class Tuple(Expr, key="surface.Tuple", init=False):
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


class Call(Expr, key="surface.Call", init=False):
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


class If(Expr, key="surface.If", init=False):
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


class Fun(Expr, key="surface.Fun", init=False):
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


class Let(Expr, key="surface.Let", init=False):
    __slots__ = ("body", "pattern", "value")
    __match_args__ = ("pattern", "value", "body")

    pattern: Pattern
    value: AnyExpr
    body: AnyExpr

    def __new__(
        cls, pattern: Pattern, value: Expr, body: Expr, *, line: int = 0
    ) -> Self:
        return cls._new_(line, pattern, value, body)

    @classmethod
    def __from_fields(
        cls, line: int, pattern: Pattern, value: Expr, body: Expr
    ) -> Self:
        return cls._from_fields_(line, pattern, value, body)

    def __replace(
        self, *, line: int = rt.UNSET, pattern: Pattern = rt.UNSET,
        value: Expr = rt.UNSET, body: Expr = rt.UNSET
    ) -> Let:
        return self._replace_(line, pattern, value, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("pattern", _Pattern, structural="def", scope=("body",)),
            rt.Field("value", Expr),
            rt.Field("body", Expr),
            syntax="let $pattern = $value in\n$body",
        )


class LetRec(Expr, key="surface.LetRec", init=False):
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


class Def(rt.Node, key="surface.Def", init=False):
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


class Match(Expr, key="surface.Match", init=False):
    """The first arm whose pattern fits. If there is none, the program fails."""

    __slots__ = ("arms", "value")
    __match_args__ = ("value", "arms")

    value: AnyExpr
    arms: tuple[Arm, ...]

    def __new__(cls, value: Expr, arms: Iterable[Arm], *, line: int = 0) -> Self:
        return cls._new_(line, value, arms)

    @classmethod
    def __from_fields(cls, line: int, value: Expr, arms: tuple[Arm, ...]) -> Self:
        return cls._from_fields_(line, value, arms)

    def __replace(
        self, *, line: int = rt.UNSET, value: Expr = rt.UNSET,
        arms: Iterable[Arm] = rt.UNSET
    ) -> Match:
        return self._replace_(line, value, arms)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", Expr),
            rt.Field("arms", list[Arm]),
            syntax="match $value with\n$($arms)\n*\nend",
        )


class Arm(rt.Node, key="surface.Arm", init=False):
    __slots__ = ("body", "line", "pattern")
    __match_args__ = ("pattern", "body")

    pattern: Pattern
    body: AnyExpr
    line: int

    def __new__(cls, pattern: Pattern, body: Expr, *, line: int = 0) -> Self:
        return cls._new_(pattern, body, line)

    @classmethod
    def __from_fields(cls, pattern: Pattern, body: Expr, line: int) -> Self:
        return cls._from_fields_(pattern, body, line)

    def __replace(
        self, *, pattern: Pattern = rt.UNSET, body: Expr = rt.UNSET,
        line: int = rt.UNSET
    ) -> Arm:
        return self._replace_(pattern, body, line)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("pattern", _Pattern, structural="def", scope=("body",)),
            rt.Field("body", Expr),
            rt.Field(
                "line", int, default=0, kw_only=True, structural="ignore", location=True
            ),
            syntax="| $pattern -> $body",
        )


class Wildcard(rt.Node, key="surface.Wildcard", init=False):
    """The pattern that fits anything."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls) -> Self:
        return cls._new_()

    @classmethod
    def __from_fields(cls) -> Self:
        return cls._from_fields_()

    def __replace(self) -> Wildcard:
        return self._replace_()

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(syntax="_")


class Unpack(rt.Node, key="surface.Unpack", init=False):
    """The pattern for a tuple."""

    __slots__ = ("items",)
    __match_args__ = ("items",)

    items: tuple[Pattern, ...]

    def __new__(cls, items: Iterable[Pattern]) -> Self:
        return cls._new_(items)

    @classmethod
    def __from_fields(cls, items: tuple[Pattern, ...]) -> Self:
        return cls._from_fields_(items)

    def __replace(self, *, items: Iterable[Pattern] = rt.UNSET) -> Unpack:
        return self._replace_(items)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("items", list[_Pattern]), syntax="($items)")


class Less(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Expr, b: Expr, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: Op.Less}, syntax="$a < $b", precedence=3,
            assoc="none"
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
            BinOp, equals={"op": lambda: Op.Equal}, syntax="$a == $b", precedence=3,
            assoc="none"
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
            BinOp, equals={"op": lambda: Op.Add}, syntax="$a + $b", precedence=4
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
            BinOp, equals={"op": lambda: Op.Sub}, syntax="$a - $b", precedence=4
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
            BinOp, equals={"op": lambda: Op.Mul}, syntax="$a * $b", precedence=5
        )


AnyType: TypeAlias = IntType | BoolType | TupleType | FunType | Unknown

AnyExpr: TypeAlias = (
    Use | Int | Bool | BinOp | Or | And | Tuple | Call | If | Fun | Let | LetRec | Match
)

Pattern: TypeAlias = Var | Wildcard | Int | Bool | Unpack


class _Pattern(rt.Variant, name="surface.Pattern"):
    @staticmethod
    def _type_() -> object:
        return Pattern
