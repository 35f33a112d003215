# Generated from ssa.yaml by `ir-stubgen generate`. Do not edit.
"""A control-flow graph for each function. Blocks have parameters in place of phis."""  # fmt: skip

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
    "AnyExit",
    "AnyExpr",
    "Atom",
    "BinOp",
    "Block",
    "Bool",
    "Branch",
    "Call",
    "Closure",
    "Code",
    "Def",
    "Equal",
    "Exit",
    "Expr",
    "Fail",
    "Int",
    "Item",
    "Jump",
    "Label",
    "Less",
    "Let",
    "Mul",
    "Program",
    "Return",
    "Sub",
    "Tuple",
    "Var",
]


class Expr(rt.Node, key="ssa.Expr", sealed=True, init=False):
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


class Var(Expr, key="ssa.Var", kind="var", init=False):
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


class Int(Expr, key="ssa.Int", init=False):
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


class Bool(Expr, key="ssa.Bool", init=False):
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


class BinOp(Expr, key="ssa.BinOp", init=False):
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


class Tuple(Expr, key="ssa.Tuple", init=False):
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


class Call(Expr, key="ssa.Call", init=False):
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


class Def(rt.Node, key="ssa.Def", init=False):
    """A call enters its first block."""

    __slots__ = ("blocks", "line", "var")
    __match_args__ = ("var", "blocks")

    var: Code
    line: int
    blocks: tuple[Block, ...]

    def __new__(cls, var: Code, blocks: Iterable[Block], *, line: int = 0) -> Self:
        return cls._new_(var, line, blocks)

    @classmethod
    def __from_fields(cls, var: Code, line: int, blocks: tuple[Block, ...]) -> Self:
        return cls._from_fields_(var, line, blocks)

    def __replace(
        self, *, var: Code = rt.UNSET, line: int = rt.UNSET,
        blocks: Iterable[Block] = rt.UNSET
    ) -> Def:
        return self._replace_(var, line, blocks)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Code, structural="def", scope="all"),
            rt.Field(
                "line", int, default=0, kw_only=True, structural="ignore", location=True
            ),
            rt.Field("blocks", list[Block]),
            syntax="fun $var {\n  $blocks\n}",
        )


class Item(Expr, key="ssa.Item", init=False):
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


class Fail(Expr, key="ssa.Fail", init=False):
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


class Let(rt.Node, key="ssa.Let", init=False):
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
            rt.Field("var", Var, structural="def", scope="all"),
            rt.Field("value", Expr),
            syntax="let $var = $value",
        )


class Program(rt.Node, key="ssa.Program", init=False):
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


class Code(rt.Node, key="ssa.Code", kind="var", init=False):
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


class Closure(Expr, key="ssa.Closure", init=False):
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


class Label(rt.Node, key="ssa.Label", kind="var", init=False):
    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str

    def __new__(cls, name: str) -> Self:
        return cls._new_(name)

    @classmethod
    def __from_fields(cls, name: str) -> Self:
        return cls._from_fields_(name)

    def __replace(self, *, name: str = rt.UNSET) -> Label:
        return self._replace_(name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("name", str, structural="ignore"), syntax="^$name")


class Block(rt.Node, key="ssa.Block", init=False):
    __slots__ = ("exit", "label", "params", "steps")
    __match_args__ = ("label", "params", "steps", "exit")

    label: Label
    params: tuple[Var, ...]
    steps: tuple[Let, ...]
    exit: AnyExit

    def __new__(
        cls, label: Label, params: Iterable[Var], steps: Iterable[Let], exit: Exit
    ) -> Self:
        return cls._new_(label, params, steps, exit)

    @classmethod
    def __from_fields(
        cls, label: Label, params: tuple[Var, ...], steps: tuple[Let, ...], exit: Exit
    ) -> Self:
        return cls._from_fields_(label, params, steps, exit)

    def __replace(
        self, *, label: Label = rt.UNSET, params: Iterable[Var] = rt.UNSET,
        steps: Iterable[Let] = rt.UNSET, exit: Exit = rt.UNSET
    ) -> Block:
        return self._replace_(label, params, steps, exit)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("label", Label, structural="def", scope="all"),
            rt.Field("params", list[Var], structural="def", scope="all"),
            rt.Field("steps", list[Let], exports=True),
            rt.Field("exit", Exit),
            syntax="$label($params):\n  $steps\n  $exit",
        )


class Exit(rt.Node, key="ssa.Exit", sealed=True, init=False):
    """How a block ends."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(self) -> Exit:
        return self._replace_()

    replace = rt.method(__replace)


class Jump(Exit, key="ssa.Jump", init=False):
    __slots__ = ("args", "target")
    __match_args__ = ("target", "args")

    target: Label
    args: tuple[Atom, ...]

    def __new__(cls, target: Label, args: Iterable[Atom]) -> Self:
        return cls._new_(target, args)

    @classmethod
    def __from_fields(cls, target: Label, args: tuple[Atom, ...]) -> Self:
        return cls._from_fields_(target, args)

    def __replace(
        self, *, target: Label = rt.UNSET, args: Iterable[Atom] = rt.UNSET
    ) -> Jump:
        return self._replace_(target, args)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("target", Label),
            rt.Field("args", list[_Atom]),
            syntax="jump $target($args)",
        )


class Branch(Exit, key="ssa.Branch", init=False):
    __slots__ = ("otherwise", "test", "then")
    __match_args__ = ("test", "then", "otherwise")

    test: Atom
    then: Label
    otherwise: Label

    def __new__(cls, test: Atom, then: Label, otherwise: Label) -> Self:
        return cls._new_(test, then, otherwise)

    @classmethod
    def __from_fields(cls, test: Atom, then: Label, otherwise: Label) -> Self:
        return cls._from_fields_(test, then, otherwise)

    def __replace(
        self, *, test: Atom = rt.UNSET, then: Label = rt.UNSET,
        otherwise: Label = rt.UNSET
    ) -> Branch:
        return self._replace_(test, then, otherwise)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("test", _Atom),
            rt.Field("then", Label),
            rt.Field("otherwise", Label),
            syntax="if $test then $then else $otherwise",
        )


class Return(Exit, key="ssa.Return", init=False):
    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: Atom

    def __new__(cls, value: Atom) -> Self:
        return cls._new_(value)

    @classmethod
    def __from_fields(cls, value: Atom) -> Self:
        return cls._from_fields_(value)

    def __replace(self, *, value: Atom = rt.UNSET) -> Return:
        return self._replace_(value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", _Atom), syntax="return $value")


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


AnyExpr: TypeAlias = Var | Int | Bool | BinOp | Tuple | Call | Item | Fail | Closure

AnyExit: TypeAlias = Jump | Branch | Return

Atom: TypeAlias = Var | Int | Bool


class _Atom(rt.Variant, name="ssa.Atom"):
    @staticmethod
    def _type_() -> object:
        return Atom
