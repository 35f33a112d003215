# Generated from prim.yaml by `ir-stubgen generate`. Do not edit.
"""Operators on scalars and vectors.

The operands of a binary operator have one type, and its own type follows from them.
Nothing is cast or folded: a node is exactly what was asked for.
"""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self, final

from stubgen_runtime import v1 as rt

from . import ir

if TYPE_CHECKING:
    import stubgen_ir_hooks.prim as _hooks
else:
    _hooks = rt.LazyHooks("stubgen_ir_hooks.prim")

__all__ = [
    "EQ",
    "GE",
    "GT",
    "LE",
    "LT",
    "NE",
    "Add",
    "And",
    "BitwiseAnd",
    "BitwiseNot",
    "BitwiseOr",
    "BitwiseXor",
    "Broadcast",
    "Cast",
    "Div",
    "FloorDiv",
    "FloorMod",
    "LShift",
    "Let",
    "Max",
    "Min",
    "Mod",
    "Mul",
    "Not",
    "Or",
    "RShift",
    "Ramp",
    "Select",
    "Shuffle",
    "Sub",
]


@final
class Add(ir.PrimExpr, key="prim.Add", final=True, init=False):
    """`a + b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> Add:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a + $b",
            precedence=9,
        )


@final
class Sub(ir.PrimExpr, key="prim.Sub", final=True, init=False):
    """`a - b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> Sub:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a - $b",
            precedence=9,
        )


@final
class Mul(ir.PrimExpr, key="prim.Mul", final=True, init=False):
    """`a * b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> Mul:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a * $b",
            precedence=10,
        )


@final
class Div(ir.PrimExpr, key="prim.Div", final=True, init=False):
    """`a / b`. Integers round towards zero, as in C."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> Div:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a / $b",
            precedence=10,
        )


@final
class Mod(ir.PrimExpr, key="prim.Mod", final=True, init=False):
    """The remainder of `Div`, which has the sign of `a`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> Mod:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="truncmod($a, $b)",
        )


@final
class FloorDiv(ir.PrimExpr, key="prim.FloorDiv", final=True, init=False):
    """`a // b`, rounded down, as in Python."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> FloorDiv:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a // $b",
            precedence=10,
        )


@final
class FloorMod(ir.PrimExpr, key="prim.FloorMod", final=True, init=False):
    """`a % b`, which has the sign of `b`, as in Python."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> FloorMod:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a % $b",
            precedence=10,
        )


@final
class Min(ir.PrimExpr, key="prim.Min", final=True, init=False):
    """The smaller of `a` and `b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> Min:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="min($a, $b)",
        )


@final
class Max(ir.PrimExpr, key="prim.Max", final=True, init=False):
    """The larger of `a` and `b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> Max:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.operand_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="max($a, $b)",
        )


@final
class EQ(ir.PrimExpr, key="prim.EQ", final=True, init=False):
    """`a == b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> EQ:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType, derive=rt.Hook(_hooks.comparison_type, "a", "b")
            ),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a == $b",
            precedence=4,
            assoc="none",
        )


@final
class NE(ir.PrimExpr, key="prim.NE", final=True, init=False):
    """`a != b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> NE:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType, derive=rt.Hook(_hooks.comparison_type, "a", "b")
            ),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a != $b",
            precedence=4,
            assoc="none",
        )


@final
class LT(ir.PrimExpr, key="prim.LT", final=True, init=False):
    """`a < b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> LT:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType, derive=rt.Hook(_hooks.comparison_type, "a", "b")
            ),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a < $b",
            precedence=4,
            assoc="none",
        )


@final
class LE(ir.PrimExpr, key="prim.LE", final=True, init=False):
    """`a <= b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> LE:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType, derive=rt.Hook(_hooks.comparison_type, "a", "b")
            ),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a <= $b",
            precedence=4,
            assoc="none",
        )


@final
class GT(ir.PrimExpr, key="prim.GT", final=True, init=False):
    """`a > b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> GT:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType, derive=rt.Hook(_hooks.comparison_type, "a", "b")
            ),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a > $b",
            precedence=4,
            assoc="none",
        )


@final
class GE(ir.PrimExpr, key="prim.GE", final=True, init=False):
    """`a >= b`."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> GE:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType, derive=rt.Hook(_hooks.comparison_type, "a", "b")
            ),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a >= $b",
            precedence=4,
            assoc="none",
        )


@final
class And(ir.PrimExpr, key="prim.And", final=True, init=False):
    """Whether both of two booleans are true."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> And:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.logic_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a and $b",
            precedence=2,
        )


@final
class Or(ir.PrimExpr, key="prim.Or", final=True, init=False):
    """Whether either of two booleans is true."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> Or:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.logic_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a or $b",
            precedence=1,
        )


@final
class Not(ir.PrimExpr, key="prim.Not", final=True, init=False):
    """Whether a boolean is false."""

    __slots__ = ("a",)
    __match_args__ = ("a",)

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr

    def __new__(cls, a: ir.Expr | float, *, loc: ir.Location = rt.UNSET) -> Self:
        return cls._new_(loc, a)

    @classmethod
    def __from_fields(cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr) -> Self:
        return cls._from_fields_(loc, ty, a)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET
    ) -> Not:
        return self._replace_(loc, a)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.not_type, "a")),
            rt.Field("a", ir.PrimExpr),
            syntax="not $a",
            precedence=3,
        )


@final
class BitwiseAnd(ir.PrimExpr, key="prim.BitwiseAnd", final=True, init=False):
    """`a & b`, on integers or booleans."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> BitwiseAnd:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.bitwise_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a & $b",
            precedence=7,
        )


@final
class BitwiseOr(ir.PrimExpr, key="prim.BitwiseOr", final=True, init=False):
    """`a | b`, on integers or booleans."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> BitwiseOr:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.bitwise_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a | $b",
            precedence=5,
        )


@final
class BitwiseXor(ir.PrimExpr, key="prim.BitwiseXor", final=True, init=False):
    """`a ^ b`, on integers or booleans."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> BitwiseXor:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.bitwise_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a ^ $b",
            precedence=6,
        )


@final
class BitwiseNot(ir.PrimExpr, key="prim.BitwiseNot", final=True, init=False):
    """`~a`, on an integer or a boolean."""

    __slots__ = ("a",)
    __match_args__ = ("a",)

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr

    def __new__(cls, a: ir.Expr | float, *, loc: ir.Location = rt.UNSET) -> Self:
        return cls._new_(loc, a)

    @classmethod
    def __from_fields(cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr) -> Self:
        return cls._from_fields_(loc, ty, a)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET
    ) -> BitwiseNot:
        return self._replace_(loc, a)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __bool__ = _hooks.refuse_truth

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.bitwise_not_type, "a")),
            rt.Field("a", ir.PrimExpr),
            syntax="~$a",
            precedence=11,
        )


@final
class LShift(ir.PrimExpr, key="prim.LShift", final=True, init=False):
    """`a << b`, on integers."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> LShift:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.shift_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a << $b",
            precedence=8,
        )


@final
class RShift(ir.PrimExpr, key="prim.RShift", final=True, init=False):
    """`a >> b`, on integers."""

    __slots__ = ("a", "b")
    __match_args__ = ("a", "b")

    ty: ir.PrimType
    """The type of its value."""

    a: ir.PrimExpr
    b: ir.PrimExpr

    def __new__(
        cls, a: ir.Expr | float, b: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, a, b)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, a: ir.Expr, b: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, a, b)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, a: ir.Expr | float = rt.UNSET,
        b: ir.Expr | float = rt.UNSET
    ) -> RShift:
        return self._replace_(loc, a, b)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.shift_type, "a", "b")),
            rt.Field("a", ir.PrimExpr),
            rt.Field("b", ir.PrimExpr),
            syntax="$a >> $b",
            precedence=8,
        )


@final
class Cast(ir.PrimExpr, key="prim.Cast", final=True, init=False):
    """A value converted to the type `ty`, which has as many lanes."""

    __slots__ = ("value",)
    __match_args__ = ("value", "ty")

    ty: ir.PrimType
    """The type of its value."""

    value: ir.PrimExpr

    def __new__(
        cls, value: ir.Expr | float, ty: ir.PrimType | str, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, value)

    @classmethod
    def __from_fields(cls, loc: ir.Location, ty: ir.PrimType, value: ir.Expr) -> Self:
        return cls._from_fields_(loc, ty, value)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, ty: ir.PrimType | str = rt.UNSET,
        value: ir.Expr | float = rt.UNSET
    ) -> Cast:
        return self._replace_(loc, ty, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType),
            rt.Field("value", ir.PrimExpr),
            checks=[rt.Hook(_hooks.check_cast, "value", "ty")],
            syntax="cast($value, $ty)",
        )


@final
class Select(ir.PrimExpr, key="prim.Select", final=True, init=False):
    """`true_value if condition else false_value`, except that both may be computed.

    A vector condition chooses lane by lane.
    """

    __slots__ = ("condition", "false_value", "true_value")
    __match_args__ = ("condition", "true_value", "false_value")

    ty: ir.PrimType
    """The type of its value."""

    condition: ir.PrimExpr
    true_value: ir.PrimExpr
    false_value: ir.PrimExpr

    def __new__(
        cls, condition: ir.Expr | float, true_value: ir.Expr | float,
        false_value: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, condition, true_value, false_value)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, condition: ir.Expr, true_value: ir.Expr,
        false_value: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, condition, true_value, false_value)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, condition: ir.Expr | float = rt.UNSET,
        true_value: ir.Expr | float = rt.UNSET, false_value: ir.Expr | float = rt.UNSET
    ) -> Select:
        return self._replace_(loc, condition, true_value, false_value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType,
                derive=rt.Hook(
                    _hooks.select_type, "condition", "true_value", "false_value"
                )
            ),
            rt.Field("condition", ir.PrimExpr),
            rt.Field("true_value", ir.PrimExpr),
            rt.Field("false_value", ir.PrimExpr),
            syntax="select($condition, $true_value, $false_value)",
        )


@final
class Let(ir.PrimExpr, key="prim.Let", final=True, init=False):
    """`let var = value in body`. The variable is visible in the body alone."""

    __slots__ = ("body", "value", "var")
    __match_args__ = ("var", "value", "body")

    ty: ir.PrimType
    """The type of its value."""

    var: ir.Var
    value: ir.PrimExpr
    body: ir.PrimExpr

    def __new__(
        cls, var: ir.Var, value: ir.Expr | float, body: ir.Expr | float, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, var, value, body)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, var: ir.Var, value: ir.Expr,
        body: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, var, value, body)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, var: ir.Var = rt.UNSET,
        value: ir.Expr | float = rt.UNSET, body: ir.Expr | float = rt.UNSET
    ) -> Let:
        return self._replace_(loc, var, value, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.PrimType, derive=rt.Hook(_hooks.let_type, "body")),
            rt.Field("var", ir.Var, structural="def", scope=("body",)),
            rt.Field("value", ir.PrimExpr),
            rt.Field("body", ir.PrimExpr),
            syntax="let $var = $value in $body",
        )


@final
class Ramp(ir.PrimExpr, key="prim.Ramp", final=True, init=False):
    """The vector `[base, base + stride, base + 2 * stride, ...]` of integers."""

    __slots__ = ("base", "lanes", "stride")
    __match_args__ = ("base", "stride", "lanes")

    ty: ir.PrimType
    """The type of its value."""

    base: ir.PrimExpr
    stride: ir.PrimExpr
    lanes: ir.PrimExpr
    """A constant of 2 or more, alone or times a call to `prim.vscale`."""

    def __new__(
        cls, base: ir.Expr | float, stride: ir.Expr | float, lanes: ir.Expr | float, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, base, stride, lanes)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, base: ir.Expr, stride: ir.Expr,
        lanes: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, base, stride, lanes)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, base: ir.Expr | float = rt.UNSET,
        stride: ir.Expr | float = rt.UNSET, lanes: ir.Expr | float = rt.UNSET
    ) -> Ramp:
        return self._replace_(loc, base, stride, lanes)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType,
                derive=rt.Hook(_hooks.ramp_type, "base", "stride", "lanes")
            ),
            rt.Field("base", ir.PrimExpr),
            rt.Field("stride", ir.PrimExpr),
            rt.Field("lanes", ir.PrimExpr),
            syntax="ramp($base, $stride, $lanes)",
        )


@final
class Broadcast(ir.PrimExpr, key="prim.Broadcast", final=True, init=False):
    """A vector with one scalar in every lane."""

    __slots__ = ("lanes", "value")
    __match_args__ = ("value", "lanes")

    ty: ir.PrimType
    """The type of its value."""

    value: ir.PrimExpr
    lanes: ir.PrimExpr
    """A constant of 2 or more, alone or times a call to `prim.vscale`."""

    def __new__(
        cls, value: ir.Expr | float, lanes: ir.Expr | float, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, value, lanes)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, value: ir.Expr, lanes: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, value, lanes)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, value: ir.Expr | float = rt.UNSET,
        lanes: ir.Expr | float = rt.UNSET
    ) -> Broadcast:
        return self._replace_(loc, value, lanes)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType,
                derive=rt.Hook(_hooks.broadcast_type, "value", "lanes")
            ),
            rt.Field("value", ir.PrimExpr),
            rt.Field("lanes", ir.PrimExpr),
            syntax="broadcast($value, $lanes)",
        )


@final
class Shuffle(ir.PrimExpr, key="prim.Shuffle", final=True, init=False):
    """Joins `vectors` end to end, and picks the lanes at `indices`."""

    __slots__ = ("indices", "vectors")
    __match_args__ = ("vectors", "indices")

    ty: ir.PrimType
    """The type of its value."""

    vectors: tuple[ir.PrimExpr, ...]
    indices: tuple[ir.PrimExpr, ...]

    def __new__(
        cls, vectors: Iterable[ir.Expr | float], indices: Iterable[ir.Expr | float], *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, vectors, indices)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.PrimType, vectors: tuple[ir.Expr, ...],
        indices: tuple[ir.Expr, ...]
    ) -> Self:
        return cls._from_fields_(loc, ty, vectors, indices)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET,
        vectors: Iterable[ir.Expr | float] = rt.UNSET,
        indices: Iterable[ir.Expr | float] = rt.UNSET
    ) -> Shuffle:
        return self._replace_(loc, vectors, indices)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.PrimType,
                derive=rt.Hook(_hooks.shuffle_type, "vectors", "indices")
            ),
            rt.Field("vectors", list[ir.PrimExpr]),
            rt.Field("indices", list[ir.PrimExpr]),
            syntax="shuffle([$vectors], [$indices])",
        )
