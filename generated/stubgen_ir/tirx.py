# Generated from tirx.yaml by `ir-stubgen generate`. Do not edit.
"""Low-level functions, made of loops over tensors in memory."""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, Self, final

from stubgen_runtime import v1 as rt

from . import ir

if TYPE_CHECKING:
    import stubgen_ir_hooks.tirx as _hooks
else:
    _hooks = rt.LazyHooks("stubgen_ir_hooks.tirx")

__all__ = [
    "Axis",
    "ComposeLayout",
    "Function",
    "Iter",
    "Layout",
    "TensorType",
    "TileLayout",
]


@rt.enumeration("tirx.Axis")
class Axis(Enum):
    """A direction in memory or among threads, by TVM's name. `m` is plain memory."""

    m = "m"
    bx = "bx"
    by = "by"
    bz = "bz"
    cbx = "cbx"
    cby = "cby"
    cbz = "cbz"
    tx = "tx"
    warpid = "warpid"
    laneid = "laneid"
    wgid = "wgid"
    tid_in_wg = "tid_in_wg"
    wid_in_wg = "wid_in_wg"
    TCol = "TCol"
    TLane = "TLane"
    P = "P"
    F = "F"
    Bank = "Bank"


@final
class Function(ir.BaseFunc, key="tirx.Function", final=True, init=False):
    """A function whose body is a block of statements.

    The parameters define themselves and the symbols in their types: a parameter of
    type `TensorType.new([n], "float32")` brings `n` into the body.
    """

    __slots__ = ("body", "params", "ret_type")
    __match_args__ = ("params", "body", "ret_type", "attrs")

    ty: ir.FuncType
    """The type of its value."""

    params: tuple[ir.Var, ...]
    ret_type: ir.Type
    body: ir.SeqStmt | None
    """None for a function that is only declared."""

    def __new__(
        cls, params: Iterable[ir.Var],
        body: ir.SeqStmt | ir.Stmt | Iterable[ir.Stmt] | None = None,
        ret_type: ir.Type | str = rt.UNSET,
        attrs: ir.DictAttrs | Mapping[str, Any] = rt.UNSET, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, attrs, params, ret_type, body)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.FuncType, attrs: ir.DictAttrs,
        params: tuple[ir.Var, ...], ret_type: ir.Type, body: ir.SeqStmt | None
    ) -> Self:
        return cls._from_fields_(loc, ty, attrs, params, ret_type, body)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET,
        attrs: ir.DictAttrs | Mapping[str, Any] = rt.UNSET,
        params: Iterable[ir.Var] = rt.UNSET, ret_type: ir.Type | str = rt.UNSET,
        body: ir.SeqStmt | ir.Stmt | Iterable[ir.Stmt] | None = rt.UNSET
    ) -> Function:
        return self._replace_(loc, attrs, params, ret_type, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.FuncType,
                derive=rt.Hook(_hooks.function_type, "params", "ret_type")
            ),
            rt.Field(
                "params", list[ir.Var], structural="def_pattern",
                scope=("params", "ty", "ret_type", "body")
            ),
            rt.Field("ret_type", ir.Type, factory=lambda: ir.TupleType.new(())),
            rt.Field("body", ir.SeqStmt | None, default=None),
            syntax="prim_func($params)$( -> $ret_type)?$( with $attrs)? $body",
        )


@final
class TensorType(ir.Type, key="tirx.TensorType", final=True, init=False):
    """The type of a tensor in memory, which `ir.TensorLoad` and `ir.TensorStore` index."""

    __slots__ = ("data_alignment", "dtype", "layout", "scope", "shape")
    __match_args__ = ("shape", "dtype", "scope", "data_alignment", "layout")

    shape: tuple[ir.PrimExpr, ...]
    dtype: ir.PrimType
    """The type of one element."""

    scope: ir.MemoryScope
    data_alignment: int
    """In bytes."""

    layout: Layout | None
    """None means row-major."""

    def __new__(
        cls, shape: Iterable[ir.Expr | float], dtype: ir.PrimType | str,
        scope: ir.MemoryScope | str = ir.MemoryScope.Global, data_alignment: int = 64,
        layout: Layout | None = None, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, shape, dtype, scope, data_alignment, layout)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, shape: tuple[ir.Expr, ...], dtype: ir.PrimType,
        scope: ir.MemoryScope, data_alignment: int, layout: Layout | None
    ) -> Self:
        return cls._from_fields_(loc, shape, dtype, scope, data_alignment, layout)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET,
        shape: Iterable[ir.Expr | float] = rt.UNSET,
        dtype: ir.PrimType | str = rt.UNSET, scope: ir.MemoryScope | str = rt.UNSET,
        data_alignment: int = rt.UNSET, layout: Layout | None = rt.UNSET
    ) -> TensorType:
        return self._replace_(loc, shape, dtype, scope, data_alignment, layout)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("shape", list[ir.PrimExpr], structural="def", scope="none"),
            rt.Field("dtype", ir.PrimType),
            rt.Field("scope", ir.MemoryScope, default=ir.MemoryScope.Global),
            rt.Field("data_alignment", int, default=64),
            rt.Field("layout", Layout | None, default=None),
            syntax="Buffer([$shape], $dtype$(, $scope)?)",
        )


class Layout(rt.Node, key="tirx.Layout", abstract=True, init=False):
    """Says where each element of a tensor is kept."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(self) -> Layout:
        return self._replace_()

    replace = rt.method(__replace)


@final
class Iter(rt.Node, key="tirx.Iter", final=True, init=False):
    """One digit of an index, which takes `extent` values, `stride` apart on `axis`."""

    __slots__ = ("axis", "extent", "stride")
    __match_args__ = ("extent", "stride", "axis")

    extent: ir.PrimExpr
    stride: ir.PrimExpr
    axis: Axis

    def __new__(
        cls, extent: ir.Expr | float, stride: ir.Expr | float, axis: Axis | str = Axis.m
    ) -> Self:
        return cls._new_(extent, stride, axis)

    @classmethod
    def __from_fields(cls, extent: ir.Expr, stride: ir.Expr, axis: Axis) -> Self:
        return cls._from_fields_(extent, stride, axis)

    def __replace(
        self, *, extent: ir.Expr | float = rt.UNSET, stride: ir.Expr | float = rt.UNSET,
        axis: Axis | str = rt.UNSET
    ) -> Iter:
        return self._replace_(extent, stride, axis)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("extent", ir.PrimExpr),
            rt.Field("stride", ir.PrimExpr),
            rt.Field("axis", Axis, default=Axis.m),
        )


@final
class TileLayout(Layout, key="tirx.TileLayout", final=True, init=False):
    """Spreads a tensor over memory and threads by strides."""

    __slots__ = ("offset", "replica", "shard")
    __match_args__ = ("shard", "replica", "offset")

    shard: tuple[Iter, ...]
    """The digits of an element's flat index, outermost first."""

    replica: tuple[Iter, ...]
    """The digits along which each element is repeated."""

    offset: Mapping[Axis, ir.PrimExpr]
    """Where the first element is, on each axis."""

    def __new__(
        cls, shard: Iterable[Iter], replica: Iterable[Iter] = (),
        offset: rt.MappingOf[Axis | str, ir.Expr | float] = rt.UNSET
    ) -> Self:
        return cls._new_(shard, replica, offset)

    @classmethod
    def __from_fields(
        cls, shard: tuple[Iter, ...], replica: tuple[Iter, ...],
        offset: rt.MappingOf[Axis, ir.Expr]
    ) -> Self:
        return cls._from_fields_(shard, replica, offset)

    def __replace(
        self, *, shard: Iterable[Iter] = rt.UNSET, replica: Iterable[Iter] = rt.UNSET,
        offset: rt.MappingOf[Axis | str, ir.Expr | float] = rt.UNSET
    ) -> TileLayout:
        return self._replace_(shard, replica, offset)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("shard", list[Iter]),
            rt.Field("replica", list[Iter], default=()),
            rt.Field("offset", dict[Axis, ir.PrimExpr], default={}),
        )


@final
class ComposeLayout(Layout, key="tirx.ComposeLayout", final=True, init=False):
    """A tile layout whose addresses are then swizzled, one group of bits with another."""

    __slots__ = (
        "atom_len", "inner_mask", "outer_mask", "per_element", "swizzle_inner",
        "swizzle_len", "tile_layout"
    )
    __match_args__ = (
        "per_element", "swizzle_len", "atom_len", "tile_layout", "swizzle_inner"
    )

    per_element: int
    """How many low bits stay as they are."""

    swizzle_len: int
    """How many bits are in each group."""

    atom_len: int
    """How many bits apart the two groups start."""

    swizzle_inner: bool
    """Whether the lower group is the one that changes."""

    inner_mask: int
    outer_mask: int
    tile_layout: TileLayout

    def __new__(
        cls, per_element: int, swizzle_len: int, atom_len: int, tile_layout: TileLayout,
        swizzle_inner: bool = True
    ) -> Self:
        return cls._new_(per_element, swizzle_len, atom_len, swizzle_inner, tile_layout)

    @classmethod
    def __from_fields(
        cls, per_element: int, swizzle_len: int, atom_len: int, swizzle_inner: bool,
        inner_mask: int, outer_mask: int, tile_layout: TileLayout
    ) -> Self:
        return cls._from_fields_(
            per_element, swizzle_len, atom_len, swizzle_inner, inner_mask, outer_mask,
            tile_layout
        )

    def __replace(
        self, *, per_element: int = rt.UNSET, swizzle_len: int = rt.UNSET,
        atom_len: int = rt.UNSET, swizzle_inner: bool = rt.UNSET,
        tile_layout: TileLayout = rt.UNSET
    ) -> ComposeLayout:
        return self._replace_(
            per_element, swizzle_len, atom_len, swizzle_inner, tile_layout
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("per_element", int),
            rt.Field("swizzle_len", int),
            rt.Field("atom_len", int),
            rt.Field("swizzle_inner", bool, default=True),
            rt.Field(
                "inner_mask", int, derive=rt.Hook(_hooks.inner_mask, "swizzle_len")
            ),
            rt.Field(
                "outer_mask", int,
                derive=rt.Hook(_hooks.outer_mask, "swizzle_len", "atom_len")
            ),
            rt.Field("tile_layout", TileLayout),
        )
