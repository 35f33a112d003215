# Generated from closed.yaml by `ir-stubgen generate`. Do not edit.
"""Every function is at the top, and gets what it captured as its first parameter."""  # fmt: skip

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
    "Block",
    "Bool",
    "Call",
    "Closure",
    "Code",
    "Def",
    "Equal",
    "Expr",
    "Fail",
    "If",
    "Int",
    "Item",
    "Less",
    "Let",
    "Mul",
    "Program",
    "Sub",
    "Tuple",
    "Var",
]


class Expr(rt.Node, key="closed.Expr", sealed=True, init=False):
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


class Var(Expr, key="closed.Var", kind="var", init=False):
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


class Int(Expr, key="closed.Int", init=False):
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


class Bool(Expr, key="closed.Bool", init=False):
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


class BinOp(Expr, key="closed.BinOp", init=False):
    __slots__ = ("a", "b", "op")
    __match_args__ = ("op", "a", "b")

    op: surface.Op
    a: Atom
    b: Atom

    def __new__(
        cls, op: surface.Op | str | int, a: Atom, b: Atom, *, line: int = 0
    ) -> Self:
        return cls._new_(line, op, a, b)

    @classmethod
    def __from_fields(cls, line: int, op: surface.Op, a: Atom, b: Atom) -> Self:
        return cls._from_fields_(line, op, a, b)

    def __replace(
        self, *, line: int = rt.UNSET, op: surface.Op | str | int = rt.UNSET,
        a: Atom = rt.UNSET, b: Atom = rt.UNSET
    ) -> BinOp:
        return self._replace_(line, op, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("op", surface.Op),
            rt.Field("a", _Atom),
            rt.Field("b", _Atom),
        )


class Tuple(Expr, key="closed.Tuple", init=False):
    __slots__ = ("items",)
    __match_args__ = ("items",)

    items: tuple[Atom, ...]

    def __new__(cls, items: Iterable[Atom], *, line: int = 0) -> Self:
        return cls._new_(line, items)

    @classmethod
    def __from_fields(cls, line: int, items: tuple[Atom, ...]) -> Self:
        return cls._from_fields_(line, items)

    def __replace(
        self, *, line: int = rt.UNSET, items: Iterable[Atom] = rt.UNSET
    ) -> Tuple:
        return self._replace_(line, items)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("items", list[_Atom]), syntax="($items)")


class Call(Expr, key="closed.Call", init=False):
    __slots__ = ("args", "fn")
    __match_args__ = ("fn", "args")

    fn: Atom
    args: tuple[Atom, ...]

    def __new__(cls, fn: Atom, args: Iterable[Atom], *, line: int = 0) -> Self:
        return cls._new_(line, fn, args)

    @classmethod
    def __from_fields(cls, line: int, fn: Atom, args: tuple[Atom, ...]) -> Self:
        return cls._from_fields_(line, fn, args)

    def __replace(
        self, *, line: int = rt.UNSET, fn: Atom = rt.UNSET,
        args: Iterable[Atom] = rt.UNSET
    ) -> Call:
        return self._replace_(line, fn, args)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("fn", _Atom),
            rt.Field("args", list[_Atom]),
            syntax="$fn($args)",
            precedence=6,
        )


class If(Expr, key="closed.If", init=False):
    __slots__ = ("otherwise", "test", "then")
    __match_args__ = ("test", "then", "otherwise")

    test: Atom
    then: Block
    otherwise: Block

    def __new__(
        cls, test: Atom, then: Block, otherwise: Block, *, line: int = 0
    ) -> Self:
        return cls._new_(line, test, then, otherwise)

    @classmethod
    def __from_fields(
        cls, line: int, test: Atom, then: Block, otherwise: Block
    ) -> Self:
        return cls._from_fields_(line, test, then, otherwise)

    def __replace(
        self, *, line: int = rt.UNSET, test: Atom = rt.UNSET, then: Block = rt.UNSET,
        otherwise: Block = rt.UNSET
    ) -> If:
        return self._replace_(line, test, then, otherwise)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("test", _Atom),
            rt.Field("then", Block),
            rt.Field("otherwise", Block),
            syntax="if $test {\n  $then\n} else {\n  $otherwise\n}",
        )


class Def(rt.Node, key="closed.Def", init=False):
    __slots__ = ("body", "line", "params", "var")
    __match_args__ = ("var", "params", "body")

    var: Code
    params: tuple[Var, ...]
    body: Block
    line: int

    def __new__(
        cls, var: Code, params: Iterable[Var], body: Block, *, line: int = 0
    ) -> Self:
        return cls._new_(var, params, body, line)

    @classmethod
    def __from_fields(
        cls, var: Code, params: tuple[Var, ...], body: Block, line: int
    ) -> Self:
        return cls._from_fields_(var, params, body, line)

    def __replace(
        self, *, var: Code = rt.UNSET, params: Iterable[Var] = rt.UNSET,
        body: Block = rt.UNSET, line: int = rt.UNSET
    ) -> Def:
        return self._replace_(var, params, body, line)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Code, structural="def", scope="all"),
            rt.Field("params", list[Var], structural="def", scope=("body",)),
            rt.Field("body", Block),
            rt.Field(
                "line", int, default=0, kw_only=True, structural="ignore", location=True
            ),
            syntax="fun $var($params) {\n  $body\n}",
        )


class Item(Expr, key="closed.Item", init=False):
    """One item of a tuple."""

    __slots__ = ("index", "value")
    __match_args__ = ("value", "index")

    value: Atom
    index: int

    def __new__(cls, value: Atom, index: int, *, line: int = 0) -> Self:
        return cls._new_(line, value, index)

    @classmethod
    def __from_fields(cls, line: int, value: Atom, index: int) -> Self:
        return cls._from_fields_(line, value, index)

    def __replace(
        self, *, line: int = rt.UNSET, value: Atom = rt.UNSET, index: int = rt.UNSET
    ) -> Item:
        return self._replace_(line, value, index)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", _Atom),
            rt.Field("index", int),
            syntax="$value[$index]",
            precedence=6,
        )


class Fail(Expr, key="closed.Fail", init=False):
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


class Block(rt.Node, key="closed.Block", init=False):
    __slots__ = ("result", "steps")
    __match_args__ = ("steps", "result")

    steps: tuple[Let, ...]
    result: AnyExpr

    def __new__(cls, steps: Iterable[Let], result: Expr) -> Self:
        return cls._new_(steps, result)

    @classmethod
    def __from_fields(cls, steps: tuple[Let, ...], result: Expr) -> Self:
        return cls._from_fields_(steps, result)

    def __replace(
        self, *, steps: Iterable[Let] = rt.UNSET, result: Expr = rt.UNSET
    ) -> Block:
        return self._replace_(steps, result)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("steps", list[Let], scope=("result",)),
            rt.Field("result", Expr),
            syntax="$steps\n$result",
        )


class Let(rt.Node, key="closed.Let", init=False):
    __slots__ = ("value", "var")
    __match_args__ = ("var", "value")

    var: Var
    value: AnyExpr

    def __new__(cls, var: Var, value: Expr) -> Self:
        return cls._new_(var, value)

    @classmethod
    def __from_fields(cls, var: Var, value: Expr) -> Self:
        return cls._from_fields_(var, value)

    def __replace(self, *, var: Var = rt.UNSET, value: Expr = rt.UNSET) -> Let:
        return self._replace_(var, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Var, structural="def", scope="rest"),
            rt.Field("value", Expr),
            syntax="let $var = $value",
        )


class Program(rt.Node, key="closed.Program", init=False):
    """It starts at the last function."""

    __slots__ = ("defs",)
    __match_args__ = ("defs",)

    defs: tuple[Def, ...]

    def __new__(cls, defs: Iterable[Def]) -> Self:
        return cls._new_(defs)

    @classmethod
    def __from_fields(cls, defs: tuple[Def, ...]) -> Self:
        return cls._from_fields_(defs)

    def __replace(self, *, defs: Iterable[Def] = rt.UNSET) -> Program:
        return self._replace_(defs)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("defs", list[Def]), syntax="$defs")


class Code(rt.Node, key="closed.Code", kind="var", init=False):
    """The name of a function."""

    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str

    def __new__(cls, name: str) -> Self:
        return cls._new_(name)

    @classmethod
    def __from_fields(cls, name: str) -> Self:
        return cls._from_fields_(name)

    def __replace(self, *, name: str = rt.UNSET) -> Code:
        return self._replace_(name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("name", str, structural="ignore"), syntax="@$name")


class Closure(Expr, key="closed.Closure", init=False):
    __slots__ = ("code", "env")
    __match_args__ = ("code", "env")

    code: Code
    env: Var

    def __new__(cls, code: Code, env: Var, *, line: int = 0) -> Self:
        return cls._new_(line, code, env)

    @classmethod
    def __from_fields(cls, line: int, code: Code, env: Var) -> Self:
        return cls._from_fields_(line, code, env)

    def __replace(
        self, *, line: int = rt.UNSET, code: Code = rt.UNSET, env: Var = rt.UNSET
    ) -> Closure:
        return self._replace_(line, code, env)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("code", Code),
            rt.Field("env", Var),
            syntax="closure($code, $env)",
        )


class Less(BinOp, rt.View, init=False):
    __slots__ = ()
    __match_args__ = ("a", "b")

    def __new__(cls, a: Atom, b: Atom, *, line: int = 0) -> Self:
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

    def __new__(cls, a: Atom, b: Atom, *, line: int = 0) -> Self:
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

    def __new__(cls, a: Atom, b: Atom, *, line: int = 0) -> Self:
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

    def __new__(cls, a: Atom, b: Atom, *, line: int = 0) -> Self:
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

    def __new__(cls, a: Atom, b: Atom, *, line: int = 0) -> Self:
        return cls._new_(line, rt.UNSET, a, b)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            BinOp, equals={"op": lambda: surface.Op.Mul}, syntax="$a * $b", precedence=5
        )


AnyExpr: TypeAlias = (
    Var | Int | Bool | BinOp | Tuple | Call | If | Item | Fail | Closure
)

Atom: TypeAlias = Var | Int | Bool


class _Atom(rt.Variant, name="closed.Atom"):
    @staticmethod
    def _type_() -> object:
        return Atom
