# Generated from python_ast.yaml by `ir-stubgen generate`. Do not edit.
"""The syntax trees of Python 3.11 to 3.14.

The last word of a type's key is its class in the `ast` module, and a field's
stored name is its attribute there. `convert` needs to know nothing else.
"""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

import typing
from collections.abc import Iterable
from enum import Enum
from typing import TYPE_CHECKING, Self

from stubgen_runtime import v1 as rt

if TYPE_CHECKING:
    import types as _types
else:
    _types = rt.LazyModule("types")

__all__ = [
    "Alias",
    "AnnAssign",
    "AnyExpr",
    "AnyPattern",
    "AnyRoot",
    "AnyStmt",
    "AnyTypeParam",
    "Arg",
    "Arguments",
    "Assert",
    "Assign",
    "AsyncFor",
    "AsyncFunctionDef",
    "AsyncWith",
    "Attribute",
    "AugAssign",
    "Await",
    "BinOp",
    "BoolOp",
    "BoolOperator",
    "Break",
    "Call",
    "ClassDef",
    "Compare",
    "Comparison",
    "Comprehension",
    "Constant",
    "Context",
    "Continue",
    "Delete",
    "Dict",
    "DictComp",
    "ExceptHandler",
    "Expr",
    "ExprStmt",
    "Expression",
    "For",
    "FormattedValue",
    "FunctionDef",
    "FunctionType",
    "GeneratorExp",
    "Global",
    "If",
    "IfExp",
    "Import",
    "ImportFrom",
    "Interactive",
    "Interpolation",
    "JoinedStr",
    "Keyword",
    "Lambda",
    "List",
    "ListComp",
    "Located",
    "Match",
    "MatchAs",
    "MatchCase",
    "MatchClass",
    "MatchMapping",
    "MatchOr",
    "MatchSequence",
    "MatchSingleton",
    "MatchStar",
    "MatchValue",
    "Module",
    "Name",
    "NamedExpr",
    "Nonlocal",
    "Operator",
    "ParamSpec",
    "Pass",
    "Pattern",
    "Raise",
    "Return",
    "Root",
    "Scalar",
    "Set",
    "SetComp",
    "Slice",
    "Starred",
    "Stmt",
    "Subscript",
    "TemplateStr",
    "Try",
    "TryStar",
    "Tuple",
    "TypeAlias",
    "TypeIgnore",
    "TypeParam",
    "TypeVar",
    "TypeVarTuple",
    "UnaryOp",
    "UnaryOperator",
    "While",
    "With",
    "WithItem",
    "Yield",
    "YieldFrom",
]


@rt.enumeration("python_ast.Context", by_name=True)
class Context(Enum):
    Load = 0
    Store = 1
    Del = 2


@rt.enumeration("python_ast.BoolOperator", by_name=True)
class BoolOperator(Enum):
    And = 0
    Or = 1


@rt.enumeration("python_ast.UnaryOperator", by_name=True)
class UnaryOperator(Enum):
    Invert = 0
    Not = 1
    UAdd = 2
    USub = 3


@rt.enumeration("python_ast.Comparison", by_name=True)
class Comparison(Enum):
    Eq = 0
    NotEq = 1
    Lt = 2
    LtE = 3
    Gt = 4
    GtE = 5
    Is = 6
    IsNot = 7
    In = 8
    NotIn = 9


@rt.enumeration("python_ast.Operator", by_name=True)
class Operator(Enum):
    Add = 0
    Sub = 1
    Mult = 2
    MatMult = 3
    Div = 4
    FloorDiv = 5
    Mod = 6
    Pow = 7
    LShift = 8
    RShift = 9
    BitAnd = 10
    BitOr = 11
    BitXor = 12


class Located(rt.Node, key="python_ast.Located", abstract=True, init=False):
    """A node with a place in the source. Equality ignores the place."""

    __slots__ = ("col_offset", "end_col_offset", "end_lineno", "lineno")
    __match_args__ = ()

    lineno: int
    col_offset: int
    end_lineno: int | None
    end_col_offset: int | None

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET
    ) -> Located:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset)

    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("lineno", int, default=1, kw_only=True, structural="ignore"),
            rt.Field("col_offset", int, default=0, kw_only=True, structural="ignore"),
            rt.Field(
                "end_lineno", int | None, default=None, kw_only=True,
                structural="ignore"
            ),
            rt.Field(
                "end_col_offset", int | None, default=None, kw_only=True,
                structural="ignore"
            ),
        )


class Root(rt.Node, key="python_ast.Root", sealed=True, init=False):
    """What `ast.parse` returns in each of its modes."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(self) -> Root:
        return self._replace_()

    replace = rt.method(__replace)


class Module(Root, key="python_ast.Module", init=False):
    """A file."""

    __slots__ = ("body", "type_ignores")
    __match_args__ = ("body", "type_ignores")

    body: tuple[AnyStmt, ...]
    type_ignores: tuple[TypeIgnore, ...]

    def __new__(
        cls, body: Iterable[Stmt], type_ignores: Iterable[TypeIgnore] = ()
    ) -> Self:
        return cls._new_(body, type_ignores)

    @classmethod
    def __from_fields(
        cls, body: tuple[Stmt, ...], type_ignores: tuple[TypeIgnore, ...]
    ) -> Self:
        return cls._from_fields_(body, type_ignores)

    def __replace(
        self, *, body: Iterable[Stmt] = rt.UNSET,
        type_ignores: Iterable[TypeIgnore] = rt.UNSET
    ) -> Module:
        return self._replace_(body, type_ignores)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("body", list[Stmt]),
            rt.Field("type_ignores", list[TypeIgnore], default=()),
        )


class Interactive(Root, key="python_ast.Interactive", init=False):
    """One input at the prompt."""

    __slots__ = ("body",)
    __match_args__ = ("body",)

    body: tuple[AnyStmt, ...]

    def __new__(cls, body: Iterable[Stmt]) -> Self:
        return cls._new_(body)

    @classmethod
    def __from_fields(cls, body: tuple[Stmt, ...]) -> Self:
        return cls._from_fields_(body)

    def __replace(self, *, body: Iterable[Stmt] = rt.UNSET) -> Interactive:
        return self._replace_(body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("body", list[Stmt]))


class Expression(Root, key="python_ast.Expression", init=False):
    """The input of `eval`."""

    __slots__ = ("body",)
    __match_args__ = ("body",)

    body: AnyExpr

    def __new__(cls, body: Expr) -> Self:
        return cls._new_(body)

    @classmethod
    def __from_fields(cls, body: Expr) -> Self:
        return cls._from_fields_(body)

    def __replace(self, *, body: Expr = rt.UNSET) -> Expression:
        return self._replace_(body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("body", Expr))


class FunctionType(Root, key="python_ast.FunctionType", init=False):
    """`(int, str) -> bool`, in a type comment."""

    __slots__ = ("argtypes", "returns")
    __match_args__ = ("argtypes", "returns")

    argtypes: tuple[AnyExpr, ...]
    returns: AnyExpr

    def __new__(cls, argtypes: Iterable[Expr], returns: Expr) -> Self:
        return cls._new_(argtypes, returns)

    @classmethod
    def __from_fields(cls, argtypes: tuple[Expr, ...], returns: Expr) -> Self:
        return cls._from_fields_(argtypes, returns)

    def __replace(
        self, *, argtypes: Iterable[Expr] = rt.UNSET, returns: Expr = rt.UNSET
    ) -> FunctionType:
        return self._replace_(argtypes, returns)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("argtypes", list[Expr]), rt.Field("returns", Expr))


class TypeIgnore(rt.Node, key="python_ast.TypeIgnore", init=False):
    """A comment that silences a type checker."""

    __slots__ = ("lineno", "tag")
    __match_args__ = ("lineno", "tag")

    lineno: int
    tag: str

    def __new__(cls, lineno: int, tag: str) -> Self:
        return cls._new_(lineno, tag)

    @classmethod
    def __from_fields(cls, lineno: int, tag: str) -> Self:
        return cls._from_fields_(lineno, tag)

    def __replace(self, *, lineno: int = rt.UNSET, tag: str = rt.UNSET) -> TypeIgnore:
        return self._replace_(lineno, tag)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("lineno", int), rt.Field("tag", str))


class Stmt(Located, key="python_ast.Stmt", sealed=True, init=False):
    """A statement."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET
    ) -> Stmt:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset)

    replace = rt.method(__replace)


class FunctionDef(Stmt, key="python_ast.FunctionDef", init=False):
    """`def name(args) -> returns: body`"""

    __slots__ = (
        "args", "body", "decorator_list", "name", "returns", "type_comment",
        "type_params"
    )
    __match_args__ = (
        "name", "args", "body", "decorator_list", "returns", "type_params"
    )

    name: str
    args: Arguments
    body: tuple[AnyStmt, ...]
    decorator_list: tuple[AnyExpr, ...]
    returns: AnyExpr | None
    type_comment: str | None
    type_params: tuple[AnyTypeParam, ...]
    """Since 3.12."""

    def __new__(
        cls, name: str, args: Arguments, body: Iterable[Stmt],
        decorator_list: Iterable[Expr] = (), returns: Expr | None = None,
        type_params: Iterable[TypeParam] = (), *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None,
        type_comment: str | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, name, args, body,
            decorator_list, returns, type_comment, type_params
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: str, args: Arguments, body: tuple[Stmt, ...],
        decorator_list: tuple[Expr, ...], returns: Expr | None,
        type_comment: str | None, type_params: tuple[TypeParam, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, name, args, body,
            decorator_list, returns, type_comment, type_params
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: str = rt.UNSET, args: Arguments = rt.UNSET,
        body: Iterable[Stmt] = rt.UNSET, decorator_list: Iterable[Expr] = rt.UNSET,
        returns: Expr | None = rt.UNSET, type_comment: str | None = rt.UNSET,
        type_params: Iterable[TypeParam] = rt.UNSET
    ) -> FunctionDef:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, name, args, body,
            decorator_list, returns, type_comment, type_params
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            rt.Field("args", Arguments),
            rt.Field("body", list[Stmt]),
            rt.Field("decorator_list", list[Expr], default=()),
            rt.Field("returns", Expr | None, default=None),
            rt.Field("type_comment", str | None, default=None, kw_only=True),
            rt.Field("type_params", list[TypeParam], default=()),
        )


class AsyncFunctionDef(Stmt, key="python_ast.AsyncFunctionDef", init=False):
    """`async def`"""

    __slots__ = (
        "args", "body", "decorator_list", "name", "returns", "type_comment",
        "type_params"
    )
    __match_args__ = (
        "name", "args", "body", "decorator_list", "returns", "type_params"
    )

    name: str
    args: Arguments
    body: tuple[AnyStmt, ...]
    decorator_list: tuple[AnyExpr, ...]
    returns: AnyExpr | None
    type_comment: str | None
    type_params: tuple[AnyTypeParam, ...]
    """Since 3.12."""

    def __new__(
        cls, name: str, args: Arguments, body: Iterable[Stmt],
        decorator_list: Iterable[Expr] = (), returns: Expr | None = None,
        type_params: Iterable[TypeParam] = (), *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None,
        type_comment: str | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, name, args, body,
            decorator_list, returns, type_comment, type_params
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: str, args: Arguments, body: tuple[Stmt, ...],
        decorator_list: tuple[Expr, ...], returns: Expr | None,
        type_comment: str | None, type_params: tuple[TypeParam, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, name, args, body,
            decorator_list, returns, type_comment, type_params
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: str = rt.UNSET, args: Arguments = rt.UNSET,
        body: Iterable[Stmt] = rt.UNSET, decorator_list: Iterable[Expr] = rt.UNSET,
        returns: Expr | None = rt.UNSET, type_comment: str | None = rt.UNSET,
        type_params: Iterable[TypeParam] = rt.UNSET
    ) -> AsyncFunctionDef:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, name, args, body,
            decorator_list, returns, type_comment, type_params
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            rt.Field("args", Arguments),
            rt.Field("body", list[Stmt]),
            rt.Field("decorator_list", list[Expr], default=()),
            rt.Field("returns", Expr | None, default=None),
            rt.Field("type_comment", str | None, default=None, kw_only=True),
            rt.Field("type_params", list[TypeParam], default=()),
        )


class ClassDef(Stmt, key="python_ast.ClassDef", init=False):
    """`class name(bases, keywords): body`"""

    __slots__ = ("bases", "body", "decorator_list", "keywords", "name", "type_params")
    __match_args__ = (
        "name", "bases", "keywords", "body", "decorator_list", "type_params"
    )

    name: str
    bases: tuple[AnyExpr, ...]
    keywords: tuple[Keyword, ...]
    body: tuple[AnyStmt, ...]
    decorator_list: tuple[AnyExpr, ...]
    type_params: tuple[AnyTypeParam, ...]
    """Since 3.12."""

    def __new__(
        cls, name: str, bases: Iterable[Expr], keywords: Iterable[Keyword],
        body: Iterable[Stmt], decorator_list: Iterable[Expr] = (),
        type_params: Iterable[TypeParam] = (), *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, name, bases, keywords, body,
            decorator_list, type_params
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: str, bases: tuple[Expr, ...],
        keywords: tuple[Keyword, ...], body: tuple[Stmt, ...],
        decorator_list: tuple[Expr, ...], type_params: tuple[TypeParam, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, name, bases, keywords, body,
            decorator_list, type_params
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: str = rt.UNSET, bases: Iterable[Expr] = rt.UNSET,
        keywords: Iterable[Keyword] = rt.UNSET, body: Iterable[Stmt] = rt.UNSET,
        decorator_list: Iterable[Expr] = rt.UNSET,
        type_params: Iterable[TypeParam] = rt.UNSET
    ) -> ClassDef:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, name, bases, keywords, body,
            decorator_list, type_params
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            rt.Field("bases", list[Expr]),
            rt.Field("keywords", list[Keyword]),
            rt.Field("body", list[Stmt]),
            rt.Field("decorator_list", list[Expr], default=()),
            rt.Field("type_params", list[TypeParam], default=()),
        )


class Return(Stmt, key="python_ast.Return", init=False):
    """`return value`"""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: AnyExpr | None

    def __new__(
        cls, value: Expr | None = None, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr | None
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, value)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr | None = rt.UNSET
    ) -> Return:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", Expr | None, default=None))


class Delete(Stmt, key="python_ast.Delete", init=False):
    """`del a, b`"""

    __slots__ = ("targets",)
    __match_args__ = ("targets",)

    targets: tuple[AnyExpr, ...]

    def __new__(
        cls, targets: Iterable[Expr], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, targets)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, targets: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, targets
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        targets: Iterable[Expr] = rt.UNSET
    ) -> Delete:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, targets)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("targets", list[Expr]))


class Assign(Stmt, key="python_ast.Assign", init=False):
    """`a = b = value`"""

    __slots__ = ("targets", "type_comment", "value")
    __match_args__ = ("targets", "value")

    targets: tuple[AnyExpr, ...]
    value: AnyExpr
    type_comment: str | None

    def __new__(
        cls, targets: Iterable[Expr], value: Expr, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None, type_comment: str | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, targets, value, type_comment
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, targets: tuple[Expr, ...], value: Expr,
        type_comment: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, targets, value, type_comment
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        targets: Iterable[Expr] = rt.UNSET, value: Expr = rt.UNSET,
        type_comment: str | None = rt.UNSET
    ) -> Assign:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, targets, value, type_comment
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("targets", list[Expr]),
            rt.Field("value", Expr),
            rt.Field("type_comment", str | None, default=None, kw_only=True),
        )


class TypeAlias(Stmt, key="python_ast.TypeAlias", init=False):
    """`type name[T] = value`, since 3.12."""

    __slots__ = ("name", "type_params", "value")
    __match_args__ = ("name", "type_params", "value")

    name: AnyExpr
    type_params: tuple[AnyTypeParam, ...]
    value: AnyExpr

    def __new__(
        cls, name: Expr, type_params: Iterable[TypeParam], value: Expr, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, name, type_params, value
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: Expr, type_params: tuple[TypeParam, ...],
        value: Expr
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, name, type_params, value
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: Expr = rt.UNSET, type_params: Iterable[TypeParam] = rt.UNSET,
        value: Expr = rt.UNSET
    ) -> TypeAlias:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, name, type_params, value
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", Expr),
            rt.Field("type_params", list[TypeParam]),
            rt.Field("value", Expr),
        )


class AugAssign(Stmt, key="python_ast.AugAssign", init=False):
    """`target += value`"""

    __slots__ = ("op", "target", "value")
    __match_args__ = ("target", "op", "value")

    target: AnyExpr
    op: Operator
    value: AnyExpr

    def __new__(
        cls, target: Expr, op: Operator | str | int, value: Expr, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, target, op, value
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, target: Expr, op: Operator, value: Expr
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, target, op, value
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        target: Expr = rt.UNSET, op: Operator | str | int = rt.UNSET,
        value: Expr = rt.UNSET
    ) -> AugAssign:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, target, op, value
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("target", Expr),
            rt.Field("op", Operator),
            rt.Field("value", Expr),
        )


class AnnAssign(Stmt, key="python_ast.AnnAssign", init=False):
    """`target: annotation = value`"""

    __slots__ = ("annotation", "simple", "target", "value")
    __match_args__ = ("target", "annotation", "value", "simple")

    target: AnyExpr
    annotation: AnyExpr
    value: AnyExpr | None
    simple: int
    """1 for `x: T`; 0 for `(x): T` and `x.y: T`."""

    def __new__(
        cls, target: Expr, annotation: Expr, value: Expr | None, simple: int, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, target, annotation, value,
            simple
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, target: Expr, annotation: Expr, value: Expr | None,
        simple: int
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, target, annotation, value,
            simple
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        target: Expr = rt.UNSET, annotation: Expr = rt.UNSET,
        value: Expr | None = rt.UNSET, simple: int = rt.UNSET
    ) -> AnnAssign:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, target, annotation, value,
            simple
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("target", Expr),
            rt.Field("annotation", Expr),
            rt.Field("value", Expr | None),
            rt.Field("simple", int),
        )


class For(Stmt, key="python_ast.For", init=False):
    """`for target in iter: body`"""

    __slots__ = ("body", "iter", "orelse", "target", "type_comment")
    __match_args__ = ("target", "iter", "body", "orelse")

    target: AnyExpr
    iter: AnyExpr
    body: tuple[AnyStmt, ...]
    orelse: tuple[AnyStmt, ...]
    type_comment: str | None

    def __new__(
        cls, target: Expr, iter: Expr, body: Iterable[Stmt],
        orelse: Iterable[Stmt] = (), *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None,
        type_comment: str | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, target, iter, body, orelse,
            type_comment
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, target: Expr, iter: Expr, body: tuple[Stmt, ...],
        orelse: tuple[Stmt, ...], type_comment: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, target, iter, body, orelse,
            type_comment
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        target: Expr = rt.UNSET, iter: Expr = rt.UNSET, body: Iterable[Stmt] = rt.UNSET,
        orelse: Iterable[Stmt] = rt.UNSET, type_comment: str | None = rt.UNSET
    ) -> For:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, target, iter, body, orelse,
            type_comment
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("target", Expr),
            rt.Field("iter", Expr),
            rt.Field("body", list[Stmt]),
            rt.Field("orelse", list[Stmt], default=()),
            rt.Field("type_comment", str | None, default=None, kw_only=True),
        )


class AsyncFor(Stmt, key="python_ast.AsyncFor", init=False):
    """`async for`"""

    __slots__ = ("body", "iter", "orelse", "target", "type_comment")
    __match_args__ = ("target", "iter", "body", "orelse")

    target: AnyExpr
    iter: AnyExpr
    body: tuple[AnyStmt, ...]
    orelse: tuple[AnyStmt, ...]
    type_comment: str | None

    def __new__(
        cls, target: Expr, iter: Expr, body: Iterable[Stmt],
        orelse: Iterable[Stmt] = (), *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None,
        type_comment: str | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, target, iter, body, orelse,
            type_comment
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, target: Expr, iter: Expr, body: tuple[Stmt, ...],
        orelse: tuple[Stmt, ...], type_comment: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, target, iter, body, orelse,
            type_comment
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        target: Expr = rt.UNSET, iter: Expr = rt.UNSET, body: Iterable[Stmt] = rt.UNSET,
        orelse: Iterable[Stmt] = rt.UNSET, type_comment: str | None = rt.UNSET
    ) -> AsyncFor:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, target, iter, body, orelse,
            type_comment
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("target", Expr),
            rt.Field("iter", Expr),
            rt.Field("body", list[Stmt]),
            rt.Field("orelse", list[Stmt], default=()),
            rt.Field("type_comment", str | None, default=None, kw_only=True),
        )


class While(Stmt, key="python_ast.While", init=False):
    """`while test: body`"""

    __slots__ = ("body", "orelse", "test")
    __match_args__ = ("test", "body", "orelse")

    test: AnyExpr
    body: tuple[AnyStmt, ...]
    orelse: tuple[AnyStmt, ...]

    def __new__(
        cls, test: Expr, body: Iterable[Stmt], orelse: Iterable[Stmt] = (), *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, test: Expr, body: tuple[Stmt, ...],
        orelse: tuple[Stmt, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        test: Expr = rt.UNSET, body: Iterable[Stmt] = rt.UNSET,
        orelse: Iterable[Stmt] = rt.UNSET
    ) -> While:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("test", Expr),
            rt.Field("body", list[Stmt]),
            rt.Field("orelse", list[Stmt], default=()),
        )


class If(Stmt, key="python_ast.If", init=False):
    """`if test: body`. An `elif` is an `If` alone in `orelse`."""

    __slots__ = ("body", "orelse", "test")
    __match_args__ = ("test", "body", "orelse")

    test: AnyExpr
    body: tuple[AnyStmt, ...]
    orelse: tuple[AnyStmt, ...]

    def __new__(
        cls, test: Expr, body: Iterable[Stmt], orelse: Iterable[Stmt] = (), *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, test: Expr, body: tuple[Stmt, ...],
        orelse: tuple[Stmt, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        test: Expr = rt.UNSET, body: Iterable[Stmt] = rt.UNSET,
        orelse: Iterable[Stmt] = rt.UNSET
    ) -> If:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("test", Expr),
            rt.Field("body", list[Stmt]),
            rt.Field("orelse", list[Stmt], default=()),
        )


class With(Stmt, key="python_ast.With", init=False):
    """`with items: body`"""

    __slots__ = ("body", "items", "type_comment")
    __match_args__ = ("items", "body")

    items: tuple[WithItem, ...]
    body: tuple[AnyStmt, ...]
    type_comment: str | None

    def __new__(
        cls, items: Iterable[WithItem], body: Iterable[Stmt], *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None, type_comment: str | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, items, body, type_comment
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, items: tuple[WithItem, ...], body: tuple[Stmt, ...],
        type_comment: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, items, body, type_comment
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        items: Iterable[WithItem] = rt.UNSET, body: Iterable[Stmt] = rt.UNSET,
        type_comment: str | None = rt.UNSET
    ) -> With:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, items, body, type_comment
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("items", list[WithItem]),
            rt.Field("body", list[Stmt]),
            rt.Field("type_comment", str | None, default=None, kw_only=True),
        )


class AsyncWith(Stmt, key="python_ast.AsyncWith", init=False):
    """`async with`"""

    __slots__ = ("body", "items", "type_comment")
    __match_args__ = ("items", "body")

    items: tuple[WithItem, ...]
    body: tuple[AnyStmt, ...]
    type_comment: str | None

    def __new__(
        cls, items: Iterable[WithItem], body: Iterable[Stmt], *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None, type_comment: str | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, items, body, type_comment
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, items: tuple[WithItem, ...], body: tuple[Stmt, ...],
        type_comment: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, items, body, type_comment
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        items: Iterable[WithItem] = rt.UNSET, body: Iterable[Stmt] = rt.UNSET,
        type_comment: str | None = rt.UNSET
    ) -> AsyncWith:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, items, body, type_comment
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("items", list[WithItem]),
            rt.Field("body", list[Stmt]),
            rt.Field("type_comment", str | None, default=None, kw_only=True),
        )


class Match(Stmt, key="python_ast.Match", init=False):
    """`match subject: cases`"""

    __slots__ = ("cases", "subject")
    __match_args__ = ("subject", "cases")

    subject: AnyExpr
    cases: tuple[MatchCase, ...]

    def __new__(
        cls, subject: Expr, cases: Iterable[MatchCase], *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, subject, cases)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, subject: Expr, cases: tuple[MatchCase, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, subject, cases
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        subject: Expr = rt.UNSET, cases: Iterable[MatchCase] = rt.UNSET
    ) -> Match:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, subject, cases
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("subject", Expr), rt.Field("cases", list[MatchCase]))


class Raise(Stmt, key="python_ast.Raise", init=False):
    """`raise exc from cause`"""

    __slots__ = ("cause", "exc")
    __match_args__ = ("exc", "cause")

    exc: AnyExpr | None
    cause: AnyExpr | None

    def __new__(
        cls, exc: Expr | None = None, cause: Expr | None = None, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, exc, cause)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, exc: Expr | None, cause: Expr | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, exc, cause
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        exc: Expr | None = rt.UNSET, cause: Expr | None = rt.UNSET
    ) -> Raise:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, exc, cause
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("exc", Expr | None, default=None),
            rt.Field("cause", Expr | None, default=None),
        )


class Try(Stmt, key="python_ast.Try", init=False):
    """`try`, with its `except`, `else` and `finally`."""

    __slots__ = ("body", "finalbody", "handlers", "orelse")
    __match_args__ = ("body", "handlers", "orelse", "finalbody")

    body: tuple[AnyStmt, ...]
    handlers: tuple[ExceptHandler, ...]
    orelse: tuple[AnyStmt, ...]
    finalbody: tuple[AnyStmt, ...]

    def __new__(
        cls, body: Iterable[Stmt], handlers: Iterable[ExceptHandler],
        orelse: Iterable[Stmt] = (), finalbody: Iterable[Stmt] = (), *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, body, handlers, orelse,
            finalbody
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, body: tuple[Stmt, ...],
        handlers: tuple[ExceptHandler, ...], orelse: tuple[Stmt, ...],
        finalbody: tuple[Stmt, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, body, handlers, orelse,
            finalbody
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        body: Iterable[Stmt] = rt.UNSET, handlers: Iterable[ExceptHandler] = rt.UNSET,
        orelse: Iterable[Stmt] = rt.UNSET, finalbody: Iterable[Stmt] = rt.UNSET
    ) -> Try:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, body, handlers, orelse,
            finalbody
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("body", list[Stmt]),
            rt.Field("handlers", list[ExceptHandler]),
            rt.Field("orelse", list[Stmt], default=()),
            rt.Field("finalbody", list[Stmt], default=()),
        )


class TryStar(Stmt, key="python_ast.TryStar", init=False):
    """`try` with `except*`."""

    __slots__ = ("body", "finalbody", "handlers", "orelse")
    __match_args__ = ("body", "handlers", "orelse", "finalbody")

    body: tuple[AnyStmt, ...]
    handlers: tuple[ExceptHandler, ...]
    orelse: tuple[AnyStmt, ...]
    finalbody: tuple[AnyStmt, ...]

    def __new__(
        cls, body: Iterable[Stmt], handlers: Iterable[ExceptHandler],
        orelse: Iterable[Stmt] = (), finalbody: Iterable[Stmt] = (), *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, body, handlers, orelse,
            finalbody
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, body: tuple[Stmt, ...],
        handlers: tuple[ExceptHandler, ...], orelse: tuple[Stmt, ...],
        finalbody: tuple[Stmt, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, body, handlers, orelse,
            finalbody
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        body: Iterable[Stmt] = rt.UNSET, handlers: Iterable[ExceptHandler] = rt.UNSET,
        orelse: Iterable[Stmt] = rt.UNSET, finalbody: Iterable[Stmt] = rt.UNSET
    ) -> TryStar:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, body, handlers, orelse,
            finalbody
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("body", list[Stmt]),
            rt.Field("handlers", list[ExceptHandler]),
            rt.Field("orelse", list[Stmt], default=()),
            rt.Field("finalbody", list[Stmt], default=()),
        )


class Assert(Stmt, key="python_ast.Assert", init=False):
    """`assert test, msg`"""

    __slots__ = ("msg", "test")
    __match_args__ = ("test", "msg")

    test: AnyExpr
    msg: AnyExpr | None

    def __new__(
        cls, test: Expr, msg: Expr | None = None, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, test, msg)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, test: Expr, msg: Expr | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, test, msg
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        test: Expr = rt.UNSET, msg: Expr | None = rt.UNSET
    ) -> Assert:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, test, msg)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("test", Expr),
            rt.Field("msg", Expr | None, default=None),
        )


class Import(Stmt, key="python_ast.Import", init=False):
    """`import a, b`"""

    __slots__ = ("names",)
    __match_args__ = ("names",)

    names: tuple[Alias, ...]

    def __new__(
        cls, names: Iterable[Alias], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, names)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, names: tuple[Alias, ...]
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, names)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        names: Iterable[Alias] = rt.UNSET
    ) -> Import:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, names)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("names", list[Alias]))


class ImportFrom(Stmt, key="python_ast.ImportFrom", init=False):
    """`from ..module import names`"""

    __slots__ = ("level", "module", "names")
    __match_args__ = ("module", "names", "level")

    module: str | None
    names: tuple[Alias, ...]
    level: int | None
    """The count of leading dots."""

    def __new__(
        cls, module: str | None, names: Iterable[Alias], level: int | None = 0, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, module, names, level
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, module: str | None, names: tuple[Alias, ...],
        level: int | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, module, names, level
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        module: str | None = rt.UNSET, names: Iterable[Alias] = rt.UNSET,
        level: int | None = rt.UNSET
    ) -> ImportFrom:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, module, names, level
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("module", str | None),
            rt.Field("names", list[Alias]),
            rt.Field("level", int | None, default=0),
        )


class Global(Stmt, key="python_ast.Global", init=False):
    """`global a, b`"""

    __slots__ = ("names",)
    __match_args__ = ("names",)

    names: tuple[str, ...]

    def __new__(
        cls, names: Iterable[str], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, names)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, names: tuple[str, ...]
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, names)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        names: Iterable[str] = rt.UNSET
    ) -> Global:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, names)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("names", list[str]))


class Nonlocal(Stmt, key="python_ast.Nonlocal", init=False):
    """`nonlocal a, b`"""

    __slots__ = ("names",)
    __match_args__ = ("names",)

    names: tuple[str, ...]

    def __new__(
        cls, names: Iterable[str], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, names)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, names: tuple[str, ...]
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, names)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        names: Iterable[str] = rt.UNSET
    ) -> Nonlocal:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, names)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("names", list[str]))


class ExprStmt(Stmt, key="ast.Expr", init=False):
    """An expression whose value is dropped."""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: AnyExpr

    def __new__(
        cls, value: Expr, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, value)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET
    ) -> ExprStmt:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", Expr))


class Pass(Stmt, key="python_ast.Pass", init=False):
    """`pass`"""

    __slots__ = ()
    __match_args__ = ()

    def __new__(
        cls, *, lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET
    ) -> Pass:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


class Break(Stmt, key="python_ast.Break", init=False):
    """`break`"""

    __slots__ = ()
    __match_args__ = ()

    def __new__(
        cls, *, lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET
    ) -> Break:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


class Continue(Stmt, key="python_ast.Continue", init=False):
    """`continue`"""

    __slots__ = ()
    __match_args__ = ()

    def __new__(
        cls, *, lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET
    ) -> Continue:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


class Expr(Located, key="python_ast.Expr", sealed=True, init=False):
    """An expression."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET
    ) -> Expr:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset)

    replace = rt.method(__replace)


class BoolOp(Expr, key="python_ast.BoolOp", init=False):
    """`a and b and c`"""

    __slots__ = ("op", "values")
    __match_args__ = ("op", "values")

    op: BoolOperator
    values: tuple[AnyExpr, ...]

    def __new__(
        cls, op: BoolOperator | str | int, values: Iterable[Expr], *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, op, values)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, op: BoolOperator, values: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, op, values
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        op: BoolOperator | str | int = rt.UNSET, values: Iterable[Expr] = rt.UNSET
    ) -> BoolOp:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, op, values
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("op", BoolOperator), rt.Field("values", list[Expr]))


class NamedExpr(Expr, key="python_ast.NamedExpr", init=False):
    """`target := value`"""

    __slots__ = ("target", "value")
    __match_args__ = ("target", "value")

    target: AnyExpr
    value: AnyExpr

    def __new__(
        cls, target: Expr, value: Expr, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, target, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, target: Expr, value: Expr
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, target, value
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        target: Expr = rt.UNSET, value: Expr = rt.UNSET
    ) -> NamedExpr:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, target, value
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("target", Expr), rt.Field("value", Expr))


class BinOp(Expr, key="python_ast.BinOp", init=False):
    """`left + right`"""

    __slots__ = ("left", "op", "right")
    __match_args__ = ("left", "op", "right")

    left: AnyExpr
    op: Operator
    right: AnyExpr

    def __new__(
        cls, left: Expr, op: Operator | str | int, right: Expr, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, left, op, right
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, left: Expr, op: Operator, right: Expr
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, left, op, right
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        left: Expr = rt.UNSET, op: Operator | str | int = rt.UNSET,
        right: Expr = rt.UNSET
    ) -> BinOp:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, left, op, right
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("left", Expr),
            rt.Field("op", Operator),
            rt.Field("right", Expr),
        )


class UnaryOp(Expr, key="python_ast.UnaryOp", init=False):
    """`-operand`"""

    __slots__ = ("op", "operand")
    __match_args__ = ("op", "operand")

    op: UnaryOperator
    operand: AnyExpr

    def __new__(
        cls, op: UnaryOperator | str | int, operand: Expr, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, op, operand)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, op: UnaryOperator, operand: Expr
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, op, operand
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        op: UnaryOperator | str | int = rt.UNSET, operand: Expr = rt.UNSET
    ) -> UnaryOp:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, op, operand
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("op", UnaryOperator), rt.Field("operand", Expr))


class Lambda(Expr, key="python_ast.Lambda", init=False):
    """`lambda args: body`"""

    __slots__ = ("args", "body")
    __match_args__ = ("args", "body")

    args: Arguments
    body: AnyExpr

    def __new__(
        cls, args: Arguments, body: Expr, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, args, body)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, args: Arguments, body: Expr
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, args, body
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        args: Arguments = rt.UNSET, body: Expr = rt.UNSET
    ) -> Lambda:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, args, body
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("args", Arguments), rt.Field("body", Expr))


class IfExp(Expr, key="python_ast.IfExp", init=False):
    """`body if test else orelse`"""

    __slots__ = ("body", "orelse", "test")
    __match_args__ = ("test", "body", "orelse")

    test: AnyExpr
    body: AnyExpr
    orelse: AnyExpr

    def __new__(
        cls, test: Expr, body: Expr, orelse: Expr, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, test: Expr, body: Expr, orelse: Expr
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        test: Expr = rt.UNSET, body: Expr = rt.UNSET, orelse: Expr = rt.UNSET
    ) -> IfExp:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, test, body, orelse
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("test", Expr),
            rt.Field("body", Expr),
            rt.Field("orelse", Expr),
        )


class Dict(Expr, key="python_ast.Dict", init=False):
    """`{key: value, **more}`"""

    __slots__ = ("keys", "values")
    __match_args__ = ("keys", "values")

    keys: tuple[AnyExpr | None, ...]
    """`None` stands for `**`."""

    values: tuple[AnyExpr, ...]

    def __new__(
        cls, keys: Iterable[Expr | None], values: Iterable[Expr], *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, keys, values)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, keys: tuple[Expr | None, ...],
        values: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, keys, values
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        keys: Iterable[Expr | None] = rt.UNSET, values: Iterable[Expr] = rt.UNSET
    ) -> Dict:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, keys, values
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("keys", list[Expr | None]),
            rt.Field("values", list[Expr]),
        )


class Set(Expr, key="python_ast.Set", init=False):
    """`{a, b}`"""

    __slots__ = ("elts",)
    __match_args__ = ("elts",)

    elts: tuple[AnyExpr, ...]

    def __new__(
        cls, elts: Iterable[Expr], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, elts)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, elts: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, elts)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        elts: Iterable[Expr] = rt.UNSET
    ) -> Set:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, elts)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("elts", list[Expr]))


class ListComp(Expr, key="python_ast.ListComp", init=False):
    """`[elt for ...]`"""

    __slots__ = ("elt", "generators")
    __match_args__ = ("elt", "generators")

    elt: AnyExpr
    generators: tuple[Comprehension, ...]

    def __new__(
        cls, elt: Expr, generators: Iterable[Comprehension], *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, elt: Expr, generators: tuple[Comprehension, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        elt: Expr = rt.UNSET, generators: Iterable[Comprehension] = rt.UNSET
    ) -> ListComp:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("elt", Expr),
            rt.Field("generators", list[Comprehension]),
        )


class SetComp(Expr, key="python_ast.SetComp", init=False):
    """`{elt for ...}`"""

    __slots__ = ("elt", "generators")
    __match_args__ = ("elt", "generators")

    elt: AnyExpr
    generators: tuple[Comprehension, ...]

    def __new__(
        cls, elt: Expr, generators: Iterable[Comprehension], *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, elt: Expr, generators: tuple[Comprehension, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        elt: Expr = rt.UNSET, generators: Iterable[Comprehension] = rt.UNSET
    ) -> SetComp:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("elt", Expr),
            rt.Field("generators", list[Comprehension]),
        )


class GeneratorExp(Expr, key="python_ast.GeneratorExp", init=False):
    """`(elt for ...)`"""

    __slots__ = ("elt", "generators")
    __match_args__ = ("elt", "generators")

    elt: AnyExpr
    generators: tuple[Comprehension, ...]

    def __new__(
        cls, elt: Expr, generators: Iterable[Comprehension], *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, elt: Expr, generators: tuple[Comprehension, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        elt: Expr = rt.UNSET, generators: Iterable[Comprehension] = rt.UNSET
    ) -> GeneratorExp:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, elt, generators
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("elt", Expr),
            rt.Field("generators", list[Comprehension]),
        )


class DictComp(Expr, key="python_ast.DictComp", init=False):
    """`{key: value for ...}`"""

    __slots__ = ("generators", "key", "value")
    __match_args__ = ("key", "value", "generators")

    key: AnyExpr
    value: AnyExpr
    generators: tuple[Comprehension, ...]

    def __new__(
        cls, key: Expr, value: Expr, generators: Iterable[Comprehension], *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, key, value, generators
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, key: Expr, value: Expr,
        generators: tuple[Comprehension, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, key, value, generators
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        key: Expr = rt.UNSET, value: Expr = rt.UNSET,
        generators: Iterable[Comprehension] = rt.UNSET
    ) -> DictComp:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, key, value, generators
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("key", Expr),
            rt.Field("value", Expr),
            rt.Field("generators", list[Comprehension]),
        )


class Await(Expr, key="python_ast.Await", init=False):
    """`await value`"""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: AnyExpr

    def __new__(
        cls, value: Expr, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, value)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET
    ) -> Await:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", Expr))


class Yield(Expr, key="python_ast.Yield", init=False):
    """`yield value`"""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: AnyExpr | None

    def __new__(
        cls, value: Expr | None = None, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr | None
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, value)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr | None = rt.UNSET
    ) -> Yield:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", Expr | None, default=None))


class YieldFrom(Expr, key="python_ast.YieldFrom", init=False):
    """`yield from value`"""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: AnyExpr

    def __new__(
        cls, value: Expr, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, value)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET
    ) -> YieldFrom:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", Expr))


class Compare(Expr, key="python_ast.Compare", init=False):
    """`left < a <= b`"""

    __slots__ = ("comparators", "left", "ops")
    __match_args__ = ("left", "ops", "comparators")

    left: AnyExpr
    ops: tuple[Comparison, ...]
    comparators: tuple[AnyExpr, ...]

    def __new__(
        cls, left: Expr, ops: Iterable[Comparison | str | int],
        comparators: Iterable[Expr], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, left, ops, comparators
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, left: Expr, ops: tuple[Comparison, ...],
        comparators: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, left, ops, comparators
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        left: Expr = rt.UNSET, ops: Iterable[Comparison | str | int] = rt.UNSET,
        comparators: Iterable[Expr] = rt.UNSET
    ) -> Compare:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, left, ops, comparators
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("left", Expr),
            rt.Field("ops", list[Comparison]),
            rt.Field("comparators", list[Expr]),
        )


class Call(Expr, key="python_ast.Call", init=False):
    """`func(args, keywords)`"""

    __slots__ = ("args", "func", "keywords")
    __match_args__ = ("func", "args", "keywords")

    func: AnyExpr
    args: tuple[AnyExpr, ...]
    keywords: tuple[Keyword, ...]

    def __new__(
        cls, func: Expr, args: Iterable[Expr] = (), keywords: Iterable[Keyword] = (), *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, func, args, keywords
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, func: Expr, args: tuple[Expr, ...],
        keywords: tuple[Keyword, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, func, args, keywords
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        func: Expr = rt.UNSET, args: Iterable[Expr] = rt.UNSET,
        keywords: Iterable[Keyword] = rt.UNSET
    ) -> Call:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, func, args, keywords
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("func", Expr),
            rt.Field("args", list[Expr], default=()),
            rt.Field("keywords", list[Keyword], default=()),
        )


class JoinedStr(Expr, key="python_ast.JoinedStr", init=False):
    """An f-string."""

    __slots__ = ("values",)
    __match_args__ = ("values",)

    values: tuple[AnyExpr, ...]

    def __new__(
        cls, values: Iterable[Expr], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, values)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, values: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, values)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        values: Iterable[Expr] = rt.UNSET
    ) -> JoinedStr:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, values)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("values", list[Expr]))


class FormattedValue(Expr, key="python_ast.FormattedValue", init=False):
    """`{value!r:format_spec}`, in an f-string."""

    __slots__ = ("conversion", "format_spec", "value")
    __match_args__ = ("value", "conversion", "format_spec")

    value: AnyExpr
    conversion: int
    """`ord` of the letter after `!`, or -1."""

    format_spec: AnyExpr | None

    def __new__(
        cls, value: Expr, conversion: int = -1, format_spec: Expr | None = None, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, value, conversion,
            format_spec
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr, conversion: int,
        format_spec: Expr | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, value, conversion,
            format_spec
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET, conversion: int = rt.UNSET,
        format_spec: Expr | None = rt.UNSET
    ) -> FormattedValue:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, value, conversion,
            format_spec
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", Expr),
            rt.Field("conversion", int, default=-1),
            rt.Field("format_spec", Expr | None, default=None),
        )


class TemplateStr(Expr, key="python_ast.TemplateStr", init=False):
    """A t-string. Since 3.14."""

    __slots__ = ("values",)
    __match_args__ = ("values",)

    values: tuple[AnyExpr, ...]

    def __new__(
        cls, values: Iterable[Expr], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, values)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, values: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, values)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        values: Iterable[Expr] = rt.UNSET
    ) -> TemplateStr:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, values)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("values", list[Expr]))


class Interpolation(Expr, key="python_ast.Interpolation", init=False):
    """`{value!r:format_spec}`, in a t-string. Since 3.14."""

    __slots__ = ("conversion", "format_spec", "str", "value")
    __match_args__ = ("value", "str", "conversion", "format_spec")

    value: AnyExpr
    str: Scalar
    """The source text of the value."""

    conversion: int
    """`ord` of the letter after `!`, or -1."""

    format_spec: AnyExpr | None

    def __new__(
        cls, value: Expr, str: Scalar, conversion: int = -1,
        format_spec: Expr | None = None, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, value, str, conversion,
            format_spec
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr, str: Scalar, conversion: int,
        format_spec: Expr | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, value, str, conversion,
            format_spec
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET, str: Scalar = rt.UNSET, conversion: int = rt.UNSET,
        format_spec: Expr | None = rt.UNSET
    ) -> Interpolation:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, value, str, conversion,
            format_spec
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", Expr),
            rt.Field("str", _Scalar),
            rt.Field("conversion", int, default=-1),
            rt.Field("format_spec", Expr | None, default=None),
        )


class Constant(Expr, key="python_ast.Constant", init=False):
    """A literal."""

    __slots__ = ("kind", "value")
    __match_args__ = ("value", "kind")

    value: Scalar
    kind: str | None
    """`'u'` for `u'text'`."""

    def __new__(
        cls, value: Scalar, kind: str | None = None, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value, kind)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Scalar, kind: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, value, kind
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Scalar = rt.UNSET, kind: str | None = rt.UNSET
    ) -> Constant:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, value, kind
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", _Scalar),
            rt.Field("kind", str | None, default=None),
        )


class Attribute(Expr, key="python_ast.Attribute", init=False):
    """`value.attr`"""

    __slots__ = ("attr", "ctx", "value")
    __match_args__ = ("value", "attr", "ctx")

    value: AnyExpr
    attr: str
    ctx: Context

    def __new__(
        cls, value: Expr, attr: str, ctx: Context | str | int = Context.Load, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, value, attr, ctx
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr, attr: str, ctx: Context
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, value, attr, ctx
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET, attr: str = rt.UNSET,
        ctx: Context | str | int = rt.UNSET
    ) -> Attribute:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, value, attr, ctx
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", Expr),
            rt.Field("attr", str),
            rt.Field("ctx", Context, default=Context.Load),
        )


class Subscript(Expr, key="python_ast.Subscript", init=False):
    """`value[slice]`"""

    __slots__ = ("ctx", "slice", "value")
    __match_args__ = ("value", "slice", "ctx")

    value: AnyExpr
    slice: AnyExpr
    ctx: Context

    def __new__(
        cls, value: Expr, slice: Expr, ctx: Context | str | int = Context.Load, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, value, slice, ctx
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr, slice: Expr, ctx: Context
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, value, slice, ctx
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET, slice: Expr = rt.UNSET,
        ctx: Context | str | int = rt.UNSET
    ) -> Subscript:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, value, slice, ctx
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", Expr),
            rt.Field("slice", Expr),
            rt.Field("ctx", Context, default=Context.Load),
        )


class Starred(Expr, key="python_ast.Starred", init=False):
    """`*value`"""

    __slots__ = ("ctx", "value")
    __match_args__ = ("value", "ctx")

    value: AnyExpr
    ctx: Context

    def __new__(
        cls, value: Expr, ctx: Context | str | int = Context.Load, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value, ctx)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr, ctx: Context
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, value, ctx
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET, ctx: Context | str | int = rt.UNSET
    ) -> Starred:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, value, ctx
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", Expr),
            rt.Field("ctx", Context, default=Context.Load),
        )


class Name(Expr, key="python_ast.Name", init=False):
    """A variable's name."""

    __slots__ = ("ctx", "id")
    __match_args__ = ("id", "ctx")

    id: str
    ctx: Context

    def __new__(
        cls, id: str, ctx: Context | str | int = Context.Load, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, id, ctx)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, id: str, ctx: Context
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, id, ctx
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        id: str = rt.UNSET, ctx: Context | str | int = rt.UNSET
    ) -> Name:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, id, ctx)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("id", str),
            rt.Field("ctx", Context, default=Context.Load),
        )


class List(Expr, key="python_ast.List", init=False):
    """`[a, b]`"""

    __slots__ = ("ctx", "elts")
    __match_args__ = ("elts", "ctx")

    elts: tuple[AnyExpr, ...]
    ctx: Context

    def __new__(
        cls, elts: Iterable[Expr], ctx: Context | str | int = Context.Load, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, elts, ctx)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, elts: tuple[Expr, ...], ctx: Context
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, elts, ctx
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        elts: Iterable[Expr] = rt.UNSET, ctx: Context | str | int = rt.UNSET
    ) -> List:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, elts, ctx)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("elts", list[Expr]),
            rt.Field("ctx", Context, default=Context.Load),
        )


class Tuple(Expr, key="python_ast.Tuple", init=False):
    """`(a, b)`"""

    __slots__ = ("ctx", "elts")
    __match_args__ = ("elts", "ctx")

    elts: tuple[AnyExpr, ...]
    ctx: Context

    def __new__(
        cls, elts: Iterable[Expr], ctx: Context | str | int = Context.Load, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, elts, ctx)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, elts: tuple[Expr, ...], ctx: Context
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, elts, ctx
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        elts: Iterable[Expr] = rt.UNSET, ctx: Context | str | int = rt.UNSET
    ) -> Tuple:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, elts, ctx)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("elts", list[Expr]),
            rt.Field("ctx", Context, default=Context.Load),
        )


class Slice(Expr, key="python_ast.Slice", init=False):
    """`lower:upper:step`"""

    __slots__ = ("lower", "step", "upper")
    __match_args__ = ("lower", "upper", "step")

    lower: AnyExpr | None
    upper: AnyExpr | None
    step: AnyExpr | None

    def __new__(
        cls, lower: Expr | None = None, upper: Expr | None = None,
        step: Expr | None = None, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, lower, upper, step
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, lower: Expr | None, upper: Expr | None,
        step: Expr | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, lower, upper, step
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        lower: Expr | None = rt.UNSET, upper: Expr | None = rt.UNSET,
        step: Expr | None = rt.UNSET
    ) -> Slice:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, lower, upper, step
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("lower", Expr | None, default=None),
            rt.Field("upper", Expr | None, default=None),
            rt.Field("step", Expr | None, default=None),
        )


class Pattern(Located, key="python_ast.Pattern", sealed=True, init=False):
    """What follows `case`."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET
    ) -> Pattern:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset)

    replace = rt.method(__replace)


class MatchValue(Pattern, key="python_ast.MatchValue", init=False):
    """`1` or `Color.RED`"""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: AnyExpr

    def __new__(
        cls, value: Expr, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: Expr
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, value)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: Expr = rt.UNSET
    ) -> MatchValue:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", Expr))


class MatchSingleton(Pattern, key="python_ast.MatchSingleton", init=False):
    """`None`, `True` or `False`"""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: bool | None

    def __new__(
        cls, value: bool | None, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, value: bool | None
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, value)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        value: bool | None = rt.UNSET
    ) -> MatchSingleton:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", bool | None))


class MatchSequence(Pattern, key="python_ast.MatchSequence", init=False):
    """`[a, b]`"""

    __slots__ = ("patterns",)
    __match_args__ = ("patterns",)

    patterns: tuple[AnyPattern, ...]

    def __new__(
        cls, patterns: Iterable[Pattern], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, patterns)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, patterns: tuple[Pattern, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, patterns
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        patterns: Iterable[Pattern] = rt.UNSET
    ) -> MatchSequence:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, patterns)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("patterns", list[Pattern]))


class MatchMapping(Pattern, key="python_ast.MatchMapping", init=False):
    """`{key: pattern, **rest}`"""

    __slots__ = ("keys", "patterns", "rest")
    __match_args__ = ("keys", "patterns", "rest")

    keys: tuple[AnyExpr, ...]
    patterns: tuple[AnyPattern, ...]
    rest: str | None

    def __new__(
        cls, keys: Iterable[Expr], patterns: Iterable[Pattern], rest: str | None = None,
        *, lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, keys, patterns, rest
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, keys: tuple[Expr, ...],
        patterns: tuple[Pattern, ...], rest: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, keys, patterns, rest
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        keys: Iterable[Expr] = rt.UNSET, patterns: Iterable[Pattern] = rt.UNSET,
        rest: str | None = rt.UNSET
    ) -> MatchMapping:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, keys, patterns, rest
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("keys", list[Expr]),
            rt.Field("patterns", list[Pattern]),
            rt.Field("rest", str | None, default=None),
        )


class MatchClass(Pattern, key="python_ast.MatchClass", init=False):
    """`cls(pattern, attr=pattern)`"""

    __slots__ = ("cls_", "kwd_attrs", "kwd_patterns", "patterns")
    __match_args__ = ("cls_", "patterns", "kwd_attrs", "kwd_patterns")

    cls_: AnyExpr
    patterns: tuple[AnyPattern, ...]
    kwd_attrs: tuple[str, ...]
    kwd_patterns: tuple[AnyPattern, ...]

    def __new__(
        cls, cls_: Expr, patterns: Iterable[Pattern], kwd_attrs: Iterable[str],
        kwd_patterns: Iterable[Pattern], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, cls_, patterns, kwd_attrs,
            kwd_patterns
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, cls_: Expr, patterns: tuple[Pattern, ...],
        kwd_attrs: tuple[str, ...], kwd_patterns: tuple[Pattern, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, cls_, patterns, kwd_attrs,
            kwd_patterns
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        cls_: Expr = rt.UNSET, patterns: Iterable[Pattern] = rt.UNSET,
        kwd_attrs: Iterable[str] = rt.UNSET, kwd_patterns: Iterable[Pattern] = rt.UNSET
    ) -> MatchClass:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, cls_, patterns, kwd_attrs,
            kwd_patterns
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("cls_", Expr, stored_as="cls"),
            rt.Field("patterns", list[Pattern]),
            rt.Field("kwd_attrs", list[str]),
            rt.Field("kwd_patterns", list[Pattern]),
        )


class MatchStar(Pattern, key="python_ast.MatchStar", init=False):
    """`*name` or `*_`"""

    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str | None

    def __new__(
        cls, name: str | None = None, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, name)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: str | None
    ) -> Self:
        return cls._from_fields_(lineno, col_offset, end_lineno, end_col_offset, name)

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: str | None = rt.UNSET
    ) -> MatchStar:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("name", str | None, default=None))


class MatchAs(Pattern, key="python_ast.MatchAs", init=False):
    """`pattern as name`, `name` or `_`"""

    __slots__ = ("name", "pattern")
    __match_args__ = ("pattern", "name")

    pattern: AnyPattern | None
    name: str | None

    def __new__(
        cls, pattern: Pattern | None = None, name: str | None = None, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, pattern, name)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, pattern: Pattern | None, name: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, pattern, name
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        pattern: Pattern | None = rt.UNSET, name: str | None = rt.UNSET
    ) -> MatchAs:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, pattern, name
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("pattern", Pattern | None, default=None),
            rt.Field("name", str | None, default=None),
        )


class MatchOr(Pattern, key="python_ast.MatchOr", init=False):
    """`a | b`"""

    __slots__ = ("patterns",)
    __match_args__ = ("patterns",)

    patterns: tuple[AnyPattern, ...]

    def __new__(
        cls, patterns: Iterable[Pattern], *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, patterns)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, patterns: tuple[Pattern, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, patterns
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        patterns: Iterable[Pattern] = rt.UNSET
    ) -> MatchOr:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset, patterns)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("patterns", list[Pattern]))


class TypeParam(Located, key="python_ast.TypeParam", sealed=True, init=False):
    """An item of `def f[...]`, since 3.12."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET
    ) -> TypeParam:
        return self._replace_(lineno, col_offset, end_lineno, end_col_offset)

    replace = rt.method(__replace)


class TypeVar(TypeParam, key="python_ast.TypeVar", init=False):
    """`name: bound = default_value`"""

    __slots__ = ("bound", "default_value", "name")
    __match_args__ = ("name", "bound", "default_value")

    name: str
    bound: AnyExpr | None
    default_value: AnyExpr | None
    """Since 3.13."""

    def __new__(
        cls, name: str, bound: Expr | None = None, default_value: Expr | None = None, *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, name, bound, default_value
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: str, bound: Expr | None,
        default_value: Expr | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, name, bound, default_value
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: str = rt.UNSET, bound: Expr | None = rt.UNSET,
        default_value: Expr | None = rt.UNSET
    ) -> TypeVar:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, name, bound, default_value
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            rt.Field("bound", Expr | None, default=None),
            rt.Field("default_value", Expr | None, default=None),
        )


class TypeVarTuple(TypeParam, key="python_ast.TypeVarTuple", init=False):
    """`*name`"""

    __slots__ = ("default_value", "name")
    __match_args__ = ("name", "default_value")

    name: str
    default_value: AnyExpr | None
    """Since 3.13."""

    def __new__(
        cls, name: str, default_value: Expr | None = None, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, name, default_value
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: str, default_value: Expr | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, name, default_value
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: str = rt.UNSET, default_value: Expr | None = rt.UNSET
    ) -> TypeVarTuple:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, name, default_value
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            rt.Field("default_value", Expr | None, default=None),
        )


class ParamSpec(TypeParam, key="python_ast.ParamSpec", init=False):
    """`**name`"""

    __slots__ = ("default_value", "name")
    __match_args__ = ("name", "default_value")

    name: str
    default_value: AnyExpr | None
    """Since 3.13."""

    def __new__(
        cls, name: str, default_value: Expr | None = None, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, name, default_value
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: str, default_value: Expr | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, name, default_value
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: str = rt.UNSET, default_value: Expr | None = rt.UNSET
    ) -> ParamSpec:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, name, default_value
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            rt.Field("default_value", Expr | None, default=None),
        )


class Arguments(rt.Node, key="ast.arguments", init=False):
    """`(posonlyargs, /, args, *vararg, kwonlyargs, **kwarg)`"""

    __slots__ = (
        "args", "defaults", "kw_defaults", "kwarg", "kwonlyargs", "posonlyargs",
        "vararg"
    )
    __match_args__ = (
        "posonlyargs", "args", "vararg", "kwonlyargs", "kw_defaults", "kwarg",
        "defaults"
    )

    posonlyargs: tuple[Arg, ...]
    args: tuple[Arg, ...]
    vararg: Arg | None
    kwonlyargs: tuple[Arg, ...]
    kw_defaults: tuple[AnyExpr | None, ...]
    """One for each of `kwonlyargs`; `None` where that is required."""

    kwarg: Arg | None
    defaults: tuple[AnyExpr, ...]
    """Those of the last positional parameters."""

    def __new__(
        cls, posonlyargs: Iterable[Arg] = (), args: Iterable[Arg] = (),
        vararg: Arg | None = None, kwonlyargs: Iterable[Arg] = (),
        kw_defaults: Iterable[Expr | None] = (), kwarg: Arg | None = None,
        defaults: Iterable[Expr] = ()
    ) -> Self:
        return cls._new_(
            posonlyargs, args, vararg, kwonlyargs, kw_defaults, kwarg, defaults
        )

    @classmethod
    def __from_fields(
        cls, posonlyargs: tuple[Arg, ...], args: tuple[Arg, ...], vararg: Arg | None,
        kwonlyargs: tuple[Arg, ...], kw_defaults: tuple[Expr | None, ...],
        kwarg: Arg | None, defaults: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(
            posonlyargs, args, vararg, kwonlyargs, kw_defaults, kwarg, defaults
        )

    def __replace(
        self, *, posonlyargs: Iterable[Arg] = rt.UNSET, args: Iterable[Arg] = rt.UNSET,
        vararg: Arg | None = rt.UNSET, kwonlyargs: Iterable[Arg] = rt.UNSET,
        kw_defaults: Iterable[Expr | None] = rt.UNSET, kwarg: Arg | None = rt.UNSET,
        defaults: Iterable[Expr] = rt.UNSET
    ) -> Arguments:
        return self._replace_(
            posonlyargs, args, vararg, kwonlyargs, kw_defaults, kwarg, defaults
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("posonlyargs", list[Arg], default=()),
            rt.Field("args", list[Arg], default=()),
            rt.Field("vararg", Arg | None, default=None),
            rt.Field("kwonlyargs", list[Arg], default=()),
            rt.Field("kw_defaults", list[Expr | None], default=()),
            rt.Field("kwarg", Arg | None, default=None),
            rt.Field("defaults", list[Expr], default=()),
        )


class Arg(Located, key="ast.arg", init=False):
    """`arg: annotation`, a parameter."""

    __slots__ = ("annotation", "arg", "type_comment")
    __match_args__ = ("arg", "annotation")

    arg: str
    annotation: AnyExpr | None
    type_comment: str | None

    def __new__(
        cls, arg: str, annotation: Expr | None = None, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None, type_comment: str | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, arg, annotation,
            type_comment
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, arg: str, annotation: Expr | None,
        type_comment: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, arg, annotation,
            type_comment
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        arg: str = rt.UNSET, annotation: Expr | None = rt.UNSET,
        type_comment: str | None = rt.UNSET
    ) -> Arg:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, arg, annotation,
            type_comment
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("arg", str),
            rt.Field("annotation", Expr | None, default=None),
            rt.Field("type_comment", str | None, default=None, kw_only=True),
        )


class Keyword(Located, key="ast.keyword", init=False):
    """`arg=value` in a call, or `**value`."""

    __slots__ = ("arg", "value")
    __match_args__ = ("arg", "value")

    arg: str | None
    value: AnyExpr

    def __new__(
        cls, arg: str | None, value: Expr, *, lineno: int = 1, col_offset: int = 0,
        end_lineno: int | None = None, end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, arg, value)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, arg: str | None, value: Expr
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, arg, value
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        arg: str | None = rt.UNSET, value: Expr = rt.UNSET
    ) -> Keyword:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, arg, value
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("arg", str | None), rt.Field("value", Expr))


class Alias(Located, key="ast.alias", init=False):
    """`name as asname`, in an import."""

    __slots__ = ("asname", "name")
    __match_args__ = ("name", "asname")

    name: str
    asname: str | None

    def __new__(
        cls, name: str, asname: str | None = None, *, lineno: int = 1,
        col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(lineno, col_offset, end_lineno, end_col_offset, name, asname)

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, name: str, asname: str | None
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, name, asname
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        name: str = rt.UNSET, asname: str | None = rt.UNSET
    ) -> Alias:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, name, asname
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            rt.Field("asname", str | None, default=None),
        )


class WithItem(rt.Node, key="ast.withitem", init=False):
    """`context_expr as optional_vars`"""

    __slots__ = ("context_expr", "optional_vars")
    __match_args__ = ("context_expr", "optional_vars")

    context_expr: AnyExpr
    optional_vars: AnyExpr | None

    def __new__(cls, context_expr: Expr, optional_vars: Expr | None = None) -> Self:
        return cls._new_(context_expr, optional_vars)

    @classmethod
    def __from_fields(cls, context_expr: Expr, optional_vars: Expr | None) -> Self:
        return cls._from_fields_(context_expr, optional_vars)

    def __replace(
        self, *, context_expr: Expr = rt.UNSET, optional_vars: Expr | None = rt.UNSET
    ) -> WithItem:
        return self._replace_(context_expr, optional_vars)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("context_expr", Expr),
            rt.Field("optional_vars", Expr | None, default=None),
        )


class Comprehension(rt.Node, key="ast.comprehension", init=False):
    """`for target in iter if a if b`"""

    __slots__ = ("ifs", "is_async", "iter", "target")
    __match_args__ = ("target", "iter", "ifs", "is_async")

    target: AnyExpr
    iter: AnyExpr
    ifs: tuple[AnyExpr, ...]
    is_async: int

    def __new__(
        cls, target: Expr, iter: Expr, ifs: Iterable[Expr] = (), is_async: int = 0
    ) -> Self:
        return cls._new_(target, iter, ifs, is_async)

    @classmethod
    def __from_fields(
        cls, target: Expr, iter: Expr, ifs: tuple[Expr, ...], is_async: int
    ) -> Self:
        return cls._from_fields_(target, iter, ifs, is_async)

    def __replace(
        self, *, target: Expr = rt.UNSET, iter: Expr = rt.UNSET,
        ifs: Iterable[Expr] = rt.UNSET, is_async: int = rt.UNSET
    ) -> Comprehension:
        return self._replace_(target, iter, ifs, is_async)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("target", Expr),
            rt.Field("iter", Expr),
            rt.Field("ifs", list[Expr], default=()),
            rt.Field("is_async", int, default=0),
        )


class ExceptHandler(Located, key="python_ast.ExceptHandler", init=False):
    """`except type as name: body`"""

    __slots__ = ("body", "name", "type")
    __match_args__ = ("type", "name", "body")

    type: AnyExpr | None
    name: str | None
    body: tuple[AnyStmt, ...]

    def __new__(
        cls, type: Expr | None, name: str | None, body: Iterable[Stmt], *,
        lineno: int = 1, col_offset: int = 0, end_lineno: int | None = None,
        end_col_offset: int | None = None
    ) -> Self:
        return cls._new_(
            lineno, col_offset, end_lineno, end_col_offset, type, name, body
        )

    @classmethod
    def __from_fields(
        cls, lineno: int, col_offset: int, end_lineno: int | None,
        end_col_offset: int | None, type: Expr | None, name: str | None,
        body: tuple[Stmt, ...]
    ) -> Self:
        return cls._from_fields_(
            lineno, col_offset, end_lineno, end_col_offset, type, name, body
        )

    def __replace(
        self, *, lineno: int = rt.UNSET, col_offset: int = rt.UNSET,
        end_lineno: int | None = rt.UNSET, end_col_offset: int | None = rt.UNSET,
        type: Expr | None = rt.UNSET, name: str | None = rt.UNSET,
        body: Iterable[Stmt] = rt.UNSET
    ) -> ExceptHandler:
        return self._replace_(
            lineno, col_offset, end_lineno, end_col_offset, type, name, body
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("type", Expr | None),
            rt.Field("name", str | None),
            rt.Field("body", list[Stmt]),
        )


class MatchCase(rt.Node, key="ast.match_case", init=False):
    """`case pattern if guard: body`"""

    __slots__ = ("body", "guard", "pattern")
    __match_args__ = ("pattern", "guard", "body")

    pattern: AnyPattern
    guard: AnyExpr | None
    body: tuple[AnyStmt, ...]

    def __new__(
        cls, pattern: Pattern, guard: Expr | None, body: Iterable[Stmt]
    ) -> Self:
        return cls._new_(pattern, guard, body)

    @classmethod
    def __from_fields(
        cls, pattern: Pattern, guard: Expr | None, body: tuple[Stmt, ...]
    ) -> Self:
        return cls._from_fields_(pattern, guard, body)

    def __replace(
        self, *, pattern: Pattern = rt.UNSET, guard: Expr | None = rt.UNSET,
        body: Iterable[Stmt] = rt.UNSET
    ) -> MatchCase:
        return self._replace_(pattern, guard, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("pattern", Pattern),
            rt.Field("guard", Expr | None),
            rt.Field("body", list[Stmt]),
        )


AnyRoot: typing.TypeAlias = Module | Interactive | Expression | FunctionType

AnyStmt: typing.TypeAlias = (
    FunctionDef
    | AsyncFunctionDef
    | ClassDef
    | Return
    | Delete
    | Assign
    | TypeAlias
    | AugAssign
    | AnnAssign
    | For
    | AsyncFor
    | While
    | If
    | With
    | AsyncWith
    | Match
    | Raise
    | Try
    | TryStar
    | Assert
    | Import
    | ImportFrom
    | Global
    | Nonlocal
    | ExprStmt
    | Pass
    | Break
    | Continue
)

AnyExpr: typing.TypeAlias = (
    BoolOp
    | NamedExpr
    | BinOp
    | UnaryOp
    | Lambda
    | IfExp
    | Dict
    | Set
    | ListComp
    | SetComp
    | GeneratorExp
    | DictComp
    | Await
    | Yield
    | YieldFrom
    | Compare
    | Call
    | JoinedStr
    | FormattedValue
    | TemplateStr
    | Interpolation
    | Constant
    | Attribute
    | Subscript
    | Starred
    | Name
    | List
    | Tuple
    | Slice
)

AnyPattern: typing.TypeAlias = (
    MatchValue
    | MatchSingleton
    | MatchSequence
    | MatchMapping
    | MatchClass
    | MatchStar
    | MatchAs
    | MatchOr
)

AnyTypeParam: typing.TypeAlias = TypeVar | TypeVarTuple | ParamSpec

if TYPE_CHECKING:
    Scalar: typing.TypeAlias = (
        bool | int | float | complex | str | bytes | _types.EllipsisType | None
    )
    """What a literal can stand for."""
else:
    Scalar = rt.Deferred(
        lambda: bool | int | float | complex | str | bytes | _types.EllipsisType | None
    )


class _Scalar(rt.Variant, name="python_ast.Scalar"):
    @staticmethod
    def _type_() -> object:
        return bool | int | float | complex | str | bytes | _types.EllipsisType | None
