# Generated from my_ext.yaml by `ir-stubgen generate`. Do not edit.
# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from typing import Self, final

from stubgen_runtime import v1 as rt

from stubgen_ir import ir

__all__ = [
    "PairType",
]


@final
class PairType(ir.Type, key="my_ext.PairType", final=True, init=False):
    """The type of a pair of values."""

    __slots__ = ("first", "note", "second")
    __match_args__ = ("first", "second", "note")

    first: ir.Type
    second: ir.Type
    note: str

    def __new__(
        cls, first: ir.Type | str, second: ir.Type | str, note: str = "", *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, first, second, note)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, first: ir.Type, second: ir.Type, note: str
    ) -> Self:
        return cls._from_fields_(loc, first, second, note)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, first: ir.Type | str = rt.UNSET,
        second: ir.Type | str = rt.UNSET, note: str = rt.UNSET
    ) -> PairType:
        return self._replace_(loc, first, second, note)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("first", ir.Type),
            rt.Field("second", ir.Type),
            rt.Field("note", str, default="", structural="ignore"),
        )
