# Generated from my_ext.yaml by `ir-stubgen generate`. Do not edit.

from __future__ import annotations

from typing import Self, final

from stubgen_runtime.tvm import v1 as rt

# isort: split
from stubgen_ir import ir

# isort: split
import tvm_tirx.ir

__all__ = [
    "PairType",
]


@final
class PairType(
    rt.Node,
    tvm_tirx.ir.Type,
    key="my_ext.PairType",
    equality="structural",
    final=True,
    init=False,
):
    """The type of a pair of values."""

    __slots__ = ()
    __match_args__ = ("first", "second", "note")

    loc: tvm_tirx.ir.Location
    first: tvm_tirx.ir.Type
    second: tvm_tirx.ir.Type
    note: str

    def __new__(
        cls,
        first: tvm_tirx.ir.Type | ir.Type | str,
        second: tvm_tirx.ir.Type | ir.Type | str,
        note: str = "",
        *,
        loc: tvm_tirx.ir.Location | ir.Location = rt.UNSET,
    ) -> Self:
        return cls._new_(loc, first, second, note)

    @classmethod
    def __from_fields(
        cls,
        loc: tvm_tirx.ir.Location,
        first: tvm_tirx.ir.Type,
        second: tvm_tirx.ir.Type,
        note: str,
    ) -> Self:
        return cls._from_fields_(loc, first, second, note)

    def __replace(
        self,
        *,
        loc: tvm_tirx.ir.Location | ir.Location = rt.UNSET,
        first: tvm_tirx.ir.Type | ir.Type | str = rt.UNSET,
        second: tvm_tirx.ir.Type | ir.Type | str = rt.UNSET,
        note: str = rt.UNSET,
    ) -> PairType:
        return self._replace_(loc, first, second, note)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "loc",
                ir.Location,
                factory=lambda: ir.UnknownLoc.new(),
                kw_only=True,
                structural="ignore",
            ),
            rt.Field("first", ir.Type),
            rt.Field("second", ir.Type),
            rt.Field("note", str, default="", structural="ignore"),
        )
