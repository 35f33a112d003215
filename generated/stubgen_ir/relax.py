# Generated from relax.yaml by `ir-stubgen generate`. Do not edit.
"""High-level functions over whole tensors, whose shapes may hold symbols.

Type keys, parents, field order and flags are those of apache-tvm 0.27.0.post1, with
`loc` in place of its `span`. Variables, tuples, calls and constants are those of `ir`.
"""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self, final

from stubgen_runtime import v1 as rt

from . import ir

if TYPE_CHECKING:
    import stubgen_ir_hooks.relax as _hooks
else:
    _hooks = rt.LazyHooks("stubgen_ir_hooks.relax")

__all__ = [
    "Binding",
    "BindingBlock",
    "DataflowBlock",
    "DataflowVar",
    "Dim",
    "ExternFunc",
    "FuncType",
    "Function",
    "If",
    "MatchCast",
    "SeqExpr",
    "ShapeExpr",
    "ShapeType",
    "TensorType",
    "VarBinding",
]


@final
class ShapeType(ir.Type, key="relax.ShapeType", final=True, init=False):
    """The type of a shape, with as much of its value as is known."""

    __slots__ = ("ndim", "values")
    __match_args__ = ("values", "ndim")

    values: tuple[Dim, ...] | None
    """The dimensions, each an int64, or None if they are not known."""

    ndim: int
    """The rank, or -1 if it is not known. `new` takes it from a known shape."""

    def __new__(
        cls, values: Iterable[ir.Expr | float] | None = None, ndim: int = -1, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, values, ndim)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, values: tuple[ir.Expr, ...] | None, ndim: int
    ) -> Self:
        return cls._from_fields_(loc, values, ndim)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET,
        values: Iterable[ir.Expr | float] | None = rt.UNSET, ndim: int = rt.UNSET
    ) -> ShapeType:
        return self._replace_(loc, values, ndim)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("values", list[Dim] | None, default=None),
            rt.Field("ndim", int, default=-1),
            checks=[rt.Hook(_hooks.check_shape_type, "values", "ndim")],
            custom_new=_hooks.new_shape_type,
        )


@final
class TensorType(ir.Type, key="relax.TensorType", final=True, init=False):
    """The type of a tensor, as in `TensorType.new([n, 4], "float32")`.

    None stands for a part that is not known.
    """

    __slots__ = ("dtype", "ndim", "shape", "vdevice")
    __match_args__ = ("shape", "dtype", "vdevice", "ndim")

    shape: ir.Var | ShapeExpr | None
    """The dimensions, or a variable that holds them at run time."""

    dtype: ir.PrimType | None
    """The type of one element."""

    vdevice: ir.GlobalInfo | None
    """The device it is on."""

    ndim: int
    """The rank, or -1 if it is not known. `new` takes it from a known shape."""

    def __new__(
        cls, shape: ir.Var | ShapeExpr | Iterable[ir.Expr | float] | None = None,
        dtype: ir.PrimType | str | None = None, vdevice: ir.GlobalInfo | None = None,
        ndim: int = -1, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, shape, dtype, vdevice, ndim)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, shape: ir.Var | ShapeExpr | None,
        dtype: ir.PrimType | None, vdevice: ir.GlobalInfo | None, ndim: int
    ) -> Self:
        return cls._from_fields_(loc, shape, dtype, vdevice, ndim)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET,
        shape: ir.Var | ShapeExpr | Iterable[ir.Expr | float] | None = rt.UNSET,
        dtype: ir.PrimType | str | None = rt.UNSET,
        vdevice: ir.GlobalInfo | None = rt.UNSET, ndim: int = rt.UNSET
    ) -> TensorType:
        return self._replace_(loc, shape, dtype, vdevice, ndim)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("shape", ir.Var | ShapeExpr | None, default=None),
            rt.Field("dtype", ir.PrimType | None, default=None),
            rt.Field("vdevice", ir.GlobalInfo | None, default=None),
            rt.Field("ndim", int, default=-1),
            checks=[rt.Hook(_hooks.check_tensor_type, "shape", "ndim")],
            custom_new=_hooks.new_tensor_type,
            syntax="Tensor($shape, $dtype$(, ndim=$ndim)?)",
        )


@final
class FuncType(ir.Type, key="relax.FuncType", final=True, init=False):
    """The type of a function. A symbol in its parameters may recur in its result."""

    __slots__ = ("derive_func", "params", "purity", "ret")
    __match_args__ = ("params", "ret", "derive_func", "purity")

    params: tuple[ir.Type, ...] | None
    """None for a function that takes any arguments."""

    ret: ir.Type
    derive_func: ir.EnvFunc | None
    """Works out the type of a call, where `params` is None."""

    purity: bool
    """Whether calls are free of effects."""

    def __new__(
        cls, params: Iterable[ir.Type | str] | None = None,
        ret: ir.Type | str = rt.UNSET, derive_func: ir.EnvFunc | str | None = None,
        purity: bool = True, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, params, ret, derive_func, purity)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, params: tuple[ir.Type, ...] | None, ret: ir.Type,
        derive_func: ir.EnvFunc | None, purity: bool
    ) -> Self:
        return cls._from_fields_(loc, params, ret, derive_func, purity)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET,
        params: Iterable[ir.Type | str] | None = rt.UNSET,
        ret: ir.Type | str = rt.UNSET, derive_func: ir.EnvFunc | str | None = rt.UNSET,
        purity: bool = rt.UNSET
    ) -> FuncType:
        return self._replace_(loc, params, ret, derive_func, purity)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "params", list[ir.Type] | None, default=None, structural="def_pattern",
                scope=("params", "ret")
            ),
            rt.Field("ret", ir.Type, factory=lambda: ir.AnyType.new()),
            rt.Field("derive_func", ir.EnvFunc | None, default=None),
            rt.Field("purity", bool, default=True),
        )


@final
class DataflowVar(ir.Var, key="relax.expr.DataflowVar", final=True, init=False):
    """A variable that is meant to be used only inside its own `DataflowBlock`."""

    __slots__ = ()
    __match_args__ = ("name", "ty")

    def __new__(
        cls, name: str, ty: ir.Type | str = rt.UNSET, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, name)

    @classmethod
    def __from_fields(cls, loc: ir.Location, ty: ir.Type, name: str) -> Self:
        return cls._from_fields_(loc, ty, name)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, ty: ir.Type | str = rt.UNSET,
        name: str = rt.UNSET
    ) -> DataflowVar:
        return self._replace_(loc, ty, name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(def_syntax="flow $name$(: $ty)?")


@final
class ShapeExpr(ir.Expr, key="relax.expr.ShapeExpr", final=True, init=False):
    """A shape, such as `[n, 4]`. A list of dimensions converts to it.

    Dimensions are int64. `new` widens constants, and refuses any other type.
    """

    __slots__ = ("values",)
    __match_args__ = ("values",)

    ty: ShapeType
    """The type of its value."""

    values: tuple[Dim, ...]

    def __new__(
        cls, values: Iterable[ir.Expr | float], *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, values)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ShapeType, values: tuple[ir.Expr, ...]
    ) -> Self:
        return cls._from_fields_(loc, ty, values)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET,
        values: Iterable[ir.Expr | float] = rt.UNSET
    ) -> ShapeExpr:
        return self._replace_(loc, values)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ShapeType, derive=rt.Hook(_hooks.shape_type, "values")),
            rt.Field("values", list[Dim]),
            conversions=[(list[Dim], _hooks.shape)],
            custom_new=_hooks.new_shape,
            syntax="[$values]",
        )


@final
class SeqExpr(ir.Expr, key="relax.expr.SeqExpr", final=True, init=False):
    """Runs blocks of bindings, then gives the value of `body`.

    Any other expression, or a number, converts to it, as a body with no blocks.
    """

    __slots__ = ("blocks", "body")
    __match_args__ = ("blocks", "body")

    ty: ir.Type
    """The type of its value."""

    blocks: tuple[BindingBlock, ...]
    body: ir.Expr

    def __new__(
        cls, blocks: Iterable[BindingBlock], body: ir.Expr | float, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, blocks, body)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.Type, blocks: tuple[BindingBlock, ...],
        body: ir.Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, blocks, body)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, blocks: Iterable[BindingBlock] = rt.UNSET,
        body: ir.Expr | float = rt.UNSET
    ) -> SeqExpr:
        return self._replace_(loc, blocks, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", ir.Type, derive=rt.Hook(_hooks.sequence_type, "body")),
            rt.Field("blocks", list[BindingBlock], scope=("ty", "body")),
            rt.Field("body", ir.Expr),
            conversions=[
                (ir.Expr, _hooks.sequence), (bool, _hooks.sequence),
                (int, _hooks.sequence), (float, _hooks.sequence)
            ],
            syntax="do {\n  $blocks\n  yield $body\n}\n",
        )


@final
class If(ir.Expr, key="relax.expr.If", kind="dag", final=True, init=False):
    """Gives the value of one branch. Its type is the one it is given."""

    __slots__ = ("cond", "false_branch", "true_branch")
    __match_args__ = ("cond", "true_branch", "false_branch", "ty")

    cond: ir.Expr
    true_branch: SeqExpr
    false_branch: SeqExpr

    def __new__(
        cls, cond: ir.Expr | float, true_branch: SeqExpr | ir.Expr | float,
        false_branch: SeqExpr | ir.Expr | float, ty: ir.Type | str = rt.UNSET, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, cond, true_branch, false_branch)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.Type, cond: ir.Expr, true_branch: SeqExpr,
        false_branch: SeqExpr
    ) -> Self:
        return cls._from_fields_(loc, ty, cond, true_branch, false_branch)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, ty: ir.Type | str = rt.UNSET,
        cond: ir.Expr | float = rt.UNSET,
        true_branch: SeqExpr | ir.Expr | float = rt.UNSET,
        false_branch: SeqExpr | ir.Expr | float = rt.UNSET
    ) -> If:
        return self._replace_(loc, ty, cond, true_branch, false_branch)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("cond", ir.Expr),
            rt.Field("true_branch", SeqExpr),
            rt.Field("false_branch", SeqExpr),
            syntax="if $cond $true_branch else $false_branch$( -> $ty)?",
        )


@final
class Function(
    ir.BaseFunc, key="relax.expr.Function", kind="dag", final=True, init=False
):
    """A function whose body is an expression.

    The parameters define themselves and the symbols in their types.
    """

    __slots__ = ("body", "is_pure", "params", "ret_ty")
    __match_args__ = ("params", "body", "ret_ty", "is_pure", "attrs")

    ty: FuncType
    """The type of its value."""

    params: tuple[ir.Var, ...]
    body: SeqExpr
    ret_ty: ir.Type
    is_pure: bool
    """Whether it is free of effects."""

    def __new__(
        cls, params: Iterable[ir.Var], body: SeqExpr | ir.Expr | float,
        ret_ty: ir.Type | str = rt.UNSET, is_pure: bool = True,
        attrs: ir.DictAttrs | Mapping[str, Any] = rt.UNSET, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, attrs, params, body, ret_ty, is_pure)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: FuncType, attrs: ir.DictAttrs,
        params: tuple[ir.Var, ...], body: SeqExpr, ret_ty: ir.Type, is_pure: bool
    ) -> Self:
        return cls._from_fields_(loc, ty, attrs, params, body, ret_ty, is_pure)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET,
        attrs: ir.DictAttrs | Mapping[str, Any] = rt.UNSET,
        params: Iterable[ir.Var] = rt.UNSET, body: SeqExpr | ir.Expr | float = rt.UNSET,
        ret_ty: ir.Type | str = rt.UNSET, is_pure: bool = rt.UNSET
    ) -> Function:
        return self._replace_(loc, attrs, params, body, ret_ty, is_pure)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", FuncType,
                derive=rt.Hook(_hooks.function_type, "params", "ret_ty", "is_pure")
            ),
            rt.Field(
                "params", list[ir.Var], structural="def_pattern",
                scope=("params", "ty", "body", "ret_ty")
            ),
            rt.Field("body", SeqExpr),
            rt.Field("ret_ty", ir.Type, factory=lambda: ir.MissingType.new()),
            rt.Field("is_pure", bool, default=True),
            syntax="function($params)$( -> $ret_ty)?$( with $attrs)? $body",
        )


@final
class ExternFunc(ir.BaseFunc, key="relax.expr.ExternFunc", final=True, init=False):
    """A function of the runtime, found by its name. A call's `ty_args` give its result."""

    __slots__ = ("global_symbol",)
    __match_args__ = ("global_symbol", "attrs", "ty")

    ty: ir.Type
    """The type of its value."""

    global_symbol: str

    def __new__(
        cls, global_symbol: str, attrs: ir.DictAttrs | Mapping[str, Any] = rt.UNSET,
        ty: ir.Type | str = rt.UNSET, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, attrs, global_symbol)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, ty: ir.Type, attrs: ir.DictAttrs, global_symbol: str
    ) -> Self:
        return cls._from_fields_(loc, ty, attrs, global_symbol)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, ty: ir.Type | str = rt.UNSET,
        attrs: ir.DictAttrs | Mapping[str, Any] = rt.UNSET,
        global_symbol: str = rt.UNSET
    ) -> ExternFunc:
        return self._replace_(loc, ty, attrs, global_symbol)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", ir.Type,
                factory=lambda: FuncType.new(
                    None, ir.AnyType.new(),
                    ir.EnvFunc.new("tvm.relax.type.infer_by_ty_args"), False
                )
            ),
            rt.Field("global_symbol", str),
            syntax="extern($global_symbol)",
        )


class Binding(rt.Node, key="relax.expr.Binding", abstract=True, init=False):
    """Defines a variable for the rest of the `SeqExpr` that holds it."""

    __slots__ = ("loc", "var")
    __match_args__ = ("var",)

    loc: ir.Location
    var: ir.Var

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, var: ir.Var = rt.UNSET
    ) -> Binding:
        return self._replace_(loc, var)

    replace = rt.method(__replace)

    __str__ = rt.special(_hooks.as_repr)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "loc", ir.Location, factory=lambda: ir.UnknownLoc.new(), kw_only=True,
                structural="ignore", location=True
            ),
            rt.Field("var", ir.Var, structural="def_pattern", scope="rest"),
        )


@final
class VarBinding(Binding, key="relax.expr.VarBinding", final=True, init=False):
    """`var = value`."""

    __slots__ = ("value",)
    __match_args__ = ("var", "value")

    value: ir.Expr

    def __new__(
        cls, var: ir.Var, value: ir.Expr | float, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, var, value)

    @classmethod
    def __from_fields(cls, loc: ir.Location, var: ir.Var, value: ir.Expr) -> Self:
        return cls._from_fields_(loc, var, value)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, var: ir.Var = rt.UNSET,
        value: ir.Expr | float = rt.UNSET
    ) -> VarBinding:
        return self._replace_(loc, var, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", ir.Expr), syntax="$var = $value")


@final
class MatchCast(Binding, key="relax.expr.MatchCast", final=True, init=False):
    """`var = match_cast(value, ty)`: checks at run time that the value has the type.

    Symbols in `ty` that are new get their values from the match.
    """

    __slots__ = ("ty", "value")
    __match_args__ = ("var", "value", "ty")

    value: ir.Expr
    ty: ir.Type

    def __new__(
        cls, var: ir.Var, value: ir.Expr | float, ty: ir.Type | str, *,
        loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, var, value, ty)

    @classmethod
    def __from_fields(
        cls, loc: ir.Location, var: ir.Var, value: ir.Expr, ty: ir.Type
    ) -> Self:
        return cls._from_fields_(loc, var, value, ty)

    def __replace(
        self, *, loc: ir.Location = rt.UNSET, var: ir.Var = rt.UNSET,
        value: ir.Expr | float = rt.UNSET, ty: ir.Type | str = rt.UNSET
    ) -> MatchCast:
        return self._replace_(loc, var, value, ty)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("value", ir.Expr),
            rt.Field("ty", ir.Type, structural="def_pattern", scope="rest"),
            syntax="$var = match_cast($value, $ty)",
        )


class BindingBlock(rt.Node, key="relax.expr.BindingBlock", init=False):
    """Bindings that run in order."""

    __slots__ = ("bindings", "loc")
    __match_args__ = ("bindings",)

    bindings: tuple[Binding, ...]
    loc: ir.Location

    def __new__(
        cls, bindings: Iterable[Binding], *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(bindings, loc)

    @classmethod
    def __from_fields(cls, bindings: tuple[Binding, ...], loc: ir.Location) -> Self:
        return cls._from_fields_(bindings, loc)

    def __replace(
        self, *, bindings: Iterable[Binding] = rt.UNSET, loc: ir.Location = rt.UNSET
    ) -> BindingBlock:
        return self._replace_(bindings, loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __str__ = rt.special(_hooks.as_repr)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("bindings", list[Binding], exports=True),
            rt.Field(
                "loc", ir.Location, factory=lambda: ir.UnknownLoc.new(), kw_only=True,
                structural="ignore", location=True
            ),
            syntax="block {\n  $bindings\n}\n",
        )


@final
class DataflowBlock(
    BindingBlock, key="relax.expr.DataflowBlock", final=True, init=False
):
    """Bindings with no effects and no branches, which a pass may reorder."""

    __slots__ = ()
    __match_args__ = ("bindings",)

    def __new__(
        cls, bindings: Iterable[Binding], *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(bindings, loc)

    @classmethod
    def __from_fields(cls, bindings: tuple[Binding, ...], loc: ir.Location) -> Self:
        return cls._from_fields_(bindings, loc)

    def __replace(
        self, *, bindings: Iterable[Binding] = rt.UNSET, loc: ir.Location = rt.UNSET
    ) -> DataflowBlock:
        return self._replace_(bindings, loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(syntax="dataflow {\n  $bindings\n}\n")


class Dim(ir.PrimExpr, rt.View, init=False):
    """A `PrimExpr` in a shape, where a Python int converts to an int64."""

    __slots__ = ()
    __match_args__ = ("ty",)

    def __new__(
        cls, ty: ir.Type | str = rt.UNSET, *, loc: ir.Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(ir.PrimExpr, conversions=[(int, _hooks.dimension)])
