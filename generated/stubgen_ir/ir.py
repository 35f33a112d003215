# Generated from ir.yaml by `ir-stubgen generate`. Do not edit.
"""The core of the IR: locations, types, expressions, statements and modules.

Type keys, parents, field order and flags are those of apache-tvm-tirx 0.1.0a4.
"""  # fmt: skip

# fmt: off
# isort: off
# ruff: noqa
# ruff: noqa: PGH004
from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, Self, final

from stubgen_runtime import v1 as rt

if TYPE_CHECKING:
    import stubgen_ir_hooks.ir as _hooks
else:
    _hooks = rt.LazyHooks("stubgen_ir_hooks.ir")

__all__ = [
    "AnyType",
    "ArgumentInfo",
    "AssertStmt",
    "Attrs",
    "BaseFunc",
    "Bind",
    "Break",
    "Call",
    "CallSiteLoc",
    "Constant",
    "Continue",
    "DataTypeImm",
    "DictAttrs",
    "EnvFunc",
    "Evaluate",
    "Expr",
    "FalseImm",
    "Float32Imm",
    "FloatImm",
    "For",
    "ForKind",
    "FuncType",
    "GenericConst",
    "GlobalInfo",
    "GlobalVar",
    "IRModule",
    "If",
    "Int32Imm",
    "IntImm",
    "LambdaExpr",
    "Location",
    "MemoryScope",
    "MissingType",
    "NoneType",
    "Op",
    "OpaqueExpr",
    "OpaqueType",
    "PrimExpr",
    "PrimType",
    "PrimVar",
    "PtrType",
    "Range",
    "RegionStmt",
    "Return",
    "SeqStmt",
    "SourceLoc",
    "SourceName",
    "StagingExpr",
    "Stmt",
    "StringImm",
    "StringType",
    "TensorLoad",
    "TensorRegion",
    "TensorRegionType",
    "TensorStore",
    "TrueImm",
    "Tuple",
    "TupleGetItem",
    "TupleType",
    "Type",
    "UnknownLoc",
    "Var",
    "While",
]


@rt.enumeration("ir.ForKind")
class ForKind(Enum):
    """How the rounds of a `For` are run. By default it is one after another."""

    Default = 0
    Parallel = 1
    Vectorized = 2
    Unrolled = 3


@rt.enumeration("runtime.MemoryScope")
class MemoryScope(Enum):
    """The memory that a pointer or a tensor lives in."""

    Global = "global"
    Shared = "shared"
    SharedDyn = "shared.dyn"
    Warp = "warp"
    Local = "local"
    Tmem = "tmem"
    WmmaMatrixA = "wmma.matrix_a"
    WmmaMatrixB = "wmma.matrix_b"
    WmmaAccumulator = "wmma.accumulator"
    MmaMatrixA = "mma.matrixA"
    MmaMatrixB = "mma.matrixB"
    MmaMatrixC = "mma.matrixC"
    GlobalDdr = "global.ddr"
    GlobalVtcm = "global.vtcm"
    MetalSimdgroup = "metal.simdgroup"
    MetalCooperativeTensor = "metal.cooperative_tensor"
    Texture = "texture"
    GlobalTexture = "global.texture"
    GlobalTexture1d = "global.texture-1d"
    GlobalTextureNchw = "global.texture-nchw"
    GlobalTextureNhwc = "global.texture-nhwc"
    GlobalTextureWeight = "global.texture-weight"
    TrnSbuf = "trn.sbuf"
    TrnPsum = "trn.psum"
    AmxTmm = "amx.tmm"


@final
class SourceName(
    rt.Node, key="ir.SourceName", equality="structural", final=True, init=False
):
    """The name of a source file, or of any other text that a program came from."""

    __slots__ = ("name",)
    __match_args__ = ("name",)

    name: str

    def __new__(cls, name: str) -> Self:
        return cls._new_(name)

    @classmethod
    def __from_fields(cls, name: str) -> Self:
        return cls._from_fields_(name)

    def __replace(self, *, name: str = rt.UNSET) -> SourceName:
        return self._replace_(name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            conversions=[(str, _hooks.source_name)],
            payload="name",
        )


class Location(
    rt.Node, key="ir.Location", equality="structural", abstract=True, init=False
):
    """Where a node came from. Nodes that differ only in their locations are equal."""

    __slots__ = ()
    __match_args__ = ()

    def __replace(self) -> Location:
        return self._replace_()

    replace = rt.method(__replace)


@final
class UnknownLoc(Location, key="ir.UnknownLoc", final=True, init=False):
    """The location of a node that was given none."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls) -> Self:
        return cls._new_()

    @classmethod
    def __from_fields(cls) -> Self:
        return cls._from_fields_()

    def __replace(self) -> UnknownLoc:
        return self._replace_()

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(payload="none")


@final
class SourceLoc(Location, key="ir.SourceLoc", final=True, init=False):
    """A stretch of source text, with lines and columns as the front end counts them."""

    __slots__ = ("end_column", "end_line", "source_name", "start_column", "start_line")
    __match_args__ = (
        "source_name", "start_line", "start_column", "end_line", "end_column"
    )

    source_name: SourceName
    start_line: int
    start_column: int
    end_line: int
    end_column: int

    def __new__(
        cls, source_name: SourceName | str, start_line: int, start_column: int,
        end_line: int, end_column: int
    ) -> Self:
        return cls._new_(source_name, start_line, start_column, end_line, end_column)

    @classmethod
    def __from_fields(
        cls, source_name: SourceName, start_line: int, start_column: int, end_line: int,
        end_column: int
    ) -> Self:
        return cls._from_fields_(
            source_name, start_line, start_column, end_line, end_column
        )

    def __replace(
        self, *, source_name: SourceName | str = rt.UNSET, start_line: int = rt.UNSET,
        start_column: int = rt.UNSET, end_line: int = rt.UNSET,
        end_column: int = rt.UNSET
    ) -> SourceLoc:
        return self._replace_(
            source_name, start_line, start_column, end_line, end_column
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("source_name", SourceName),
            rt.Field("start_line", int),
            rt.Field("start_column", int),
            rt.Field("end_line", int),
            rt.Field("end_column", int),
        )


@final
class CallSiteLoc(Location, key="ir.CallSiteLoc", final=True, init=False):
    """The location of inlined code."""

    __slots__ = ("callee", "caller")
    __match_args__ = ("callee", "caller")

    callee: Location
    """Where the code was written."""

    caller: Location
    """The call that it replaced."""

    def __new__(cls, callee: Location, caller: Location) -> Self:
        return cls._new_(callee, caller)

    @classmethod
    def __from_fields(cls, callee: Location, caller: Location) -> Self:
        return cls._from_fields_(callee, caller)

    def __replace(
        self, *, callee: Location = rt.UNSET, caller: Location = rt.UNSET
    ) -> CallSiteLoc:
        return self._replace_(callee, caller)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("callee", Location), rt.Field("caller", Location))


class Attrs(rt.Node, key="ir.Attrs", init=False):
    """Compile-time settings of a call or a function.

    Extend it with a field for each setting, or use `DictAttrs`.
    """

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls) -> Self:
        return cls._new_()

    @classmethod
    def __from_fields(cls) -> Self:
        return cls._from_fields_()

    def __replace(self) -> Attrs:
        return self._replace_()

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __str__ = rt.special(_hooks.as_repr)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(conversions=[(dict[str, Any], _hooks.dict_attrs)])


@final
class DictAttrs(Attrs, key="ir.DictAttrs", final=True, init=False):
    """Settings held by name. A mapping converts to it."""

    __slots__ = ("dict",)
    __match_args__ = ("dict",)

    dict: Mapping[str, Any]

    def __new__(cls, dict: Mapping[str, Any] = rt.UNSET) -> Self:
        return cls._new_(dict)

    @classmethod
    def __from_fields(cls, dict: Mapping[str, Any]) -> Self:
        return cls._from_fields_(dict)

    def __replace(self, *, dict: Mapping[str, Any] = rt.UNSET) -> DictAttrs:
        return self._replace_(dict)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("dict", dict[str, Any], default={}, renamed_from=("__dict__",)),
            conversions=[(dict[str, Any], _hooks.dict_attrs)],
            syntax="{$dict}",
        )


class Type(rt.Node, key="ir.Type", equality="structural", init=False):
    """The base of all types. `==` compares types by structure.

    A dtype name such as `"int32"` converts to the `PrimType` of that name, and
    `"handle"` to a pointer to `void`.
    """

    __slots__ = ("loc",)
    __match_args__ = ()

    loc: Location

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> Type:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __str__ = rt.special(_hooks.as_repr)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "loc", Location, factory=lambda: UnknownLoc.new(), kw_only=True,
                structural="ignore", location=True
            ),
            conversions=[(str, _hooks.named_type)],
        )


@final
class MissingType(Type, key="ir.MissingType", final=True, init=False):
    """Stands in for a type that has not been given or inferred yet."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> MissingType:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


@final
class AnyType(Type, key="ir.AnyType", final=True, init=False):
    """The type that every value has."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> AnyType:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(renamed_from=("relax.AnyType",), syntax="Any")


@final
class NoneType(Type, key="ir.NoneType", final=True, init=False):
    """The type of the value None."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> NoneType:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


@final
class OpaqueType(Type, key="ir.OpaqueType", final=True, init=False):
    """The type of an `OpaqueExpr`."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> OpaqueType:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


@final
class StringType(Type, key="ir.StringType", final=True, init=False):
    """The type of text."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> StringType:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(syntax="String")


@final
class TensorRegionType(Type, key="ir.TensorRegionType", final=True, init=False):
    """The type of a `TensorRegion`."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> TensorRegionType:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


@final
class PrimType(Type, key="ir.PrimType", final=True, init=False):
    """The type of a machine scalar, such as `int32`, or of a vector of them, such as
    `float32x4`.
    """

    __slots__ = ("dtype",)
    __match_args__ = ("dtype",)

    dtype: str

    def __new__(cls, dtype: str, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, dtype)

    @classmethod
    def __from_fields(cls, loc: Location, dtype: str) -> Self:
        return cls._from_fields_(loc, dtype)

    def __replace(self, *, loc: Location = rt.UNSET, dtype: str = rt.UNSET) -> PrimType:
        return self._replace_(loc, dtype)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    code = rt.getter(_hooks.code)
    bits = rt.getter(_hooks.bits)
    lanes = rt.getter(_hooks.lanes)
    is_scalable = rt.getter(_hooks.is_scalable)
    int = staticmethod(_hooks.int_type)
    uint = staticmethod(_hooks.uint_type)
    float = staticmethod(_hooks.float_type)
    bool = staticmethod(_hooks.bool_type)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("dtype", rt.DType),
            conversions=[(str, _hooks.prim_type)],
            syntax="$dtype",
        )


@final
class PtrType(Type, key="ir.PtrType", final=True, init=False):
    """The type of a raw pointer."""

    __slots__ = ("element_type", "scope")
    __match_args__ = ("element_type", "scope")

    element_type: Type
    """What it points to."""

    scope: MemoryScope
    """The memory it points into."""

    def __new__(
        cls, element_type: Type | str, scope: MemoryScope | str = MemoryScope.Global, *,
        loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, element_type, scope)

    @classmethod
    def __from_fields(
        cls, loc: Location, element_type: Type, scope: MemoryScope
    ) -> Self:
        return cls._from_fields_(loc, element_type, scope)

    def __replace(
        self, *, loc: Location = rt.UNSET, element_type: Type | str = rt.UNSET,
        scope: MemoryScope | str = rt.UNSET
    ) -> PtrType:
        return self._replace_(loc, element_type, scope)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("element_type", Type),
            rt.Field(
                "scope", MemoryScope, default=MemoryScope.Global,
                renamed_from=("storage_scope",)
            ),
            renamed_from=("ir.PointerType",),
            syntax="Ptr[$element_type$(, $scope)?]",
        )


@final
class TupleType(Type, key="ir.TupleType", final=True, init=False):
    """The type of a tuple. With no fields, it is the result of a procedure."""

    __slots__ = ("fields",)
    __match_args__ = ("fields",)

    fields: tuple[Type, ...]

    def __new__(cls, fields: Iterable[Type | str], *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, fields)

    @classmethod
    def __from_fields(cls, loc: Location, fields: tuple[Type, ...]) -> Self:
        return cls._from_fields_(loc, fields)

    def __replace(
        self, *, loc: Location = rt.UNSET, fields: Iterable[Type | str] = rt.UNSET
    ) -> TupleType:
        return self._replace_(loc, fields)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("fields", list[Type]), syntax="Tuple[$fields]")


@final
class FuncType(Type, key="ir.FuncType", final=True, init=False):
    """The type of a function."""

    __slots__ = ("arg_types", "ret_type")
    __match_args__ = ("arg_types", "ret_type")

    arg_types: tuple[Type, ...]
    ret_type: Type

    def __new__(
        cls, arg_types: Iterable[Type | str], ret_type: Type | str, *,
        loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, arg_types, ret_type)

    @classmethod
    def __from_fields(
        cls, loc: Location, arg_types: tuple[Type, ...], ret_type: Type
    ) -> Self:
        return cls._from_fields_(loc, arg_types, ret_type)

    def __replace(
        self, *, loc: Location = rt.UNSET, arg_types: Iterable[Type | str] = rt.UNSET,
        ret_type: Type | str = rt.UNSET
    ) -> FuncType:
        return self._replace_(loc, arg_types, ret_type)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("arg_types", list[Type]),
            rt.Field("ret_type", Type),
            syntax="Callable[[$arg_types], $ret_type]",
        )


class Expr(rt.Node, key="ir.Expr", init=False):
    """The base of all expressions. The truth of `a == b` is identity, so expressions
    work as dict keys. Given to a field, `a == b` is a `prim.EQ`.

    A Python bool, int or float converts to a constant. On a `PrimExpr`, Python's
    operators build the nodes of `prim`, and a number takes the other operand's type.
    """

    __slots__ = ("loc", "ty")
    __match_args__ = ("ty",)

    loc: Location
    ty: Type
    """The type of its value."""

    def __new__(cls, ty: Type | str = rt.UNSET, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, ty)

    @classmethod
    def __from_fields(cls, loc: Location, ty: Type) -> Self:
        return cls._from_fields_(loc, ty)

    def __replace(self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET) -> Expr:
        return self._replace_(loc, ty)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __add__ = _hooks.add
    __radd__ = _hooks.radd
    __sub__ = _hooks.sub
    __rsub__ = _hooks.rsub
    __mul__ = _hooks.mul
    __rmul__ = _hooks.rmul
    __truediv__ = _hooks.truediv
    __rtruediv__ = _hooks.rtruediv
    __floordiv__ = _hooks.floordiv
    __rfloordiv__ = _hooks.rfloordiv
    __mod__ = _hooks.mod
    __rmod__ = _hooks.rmod
    __lshift__ = _hooks.lshift
    __rlshift__ = _hooks.rlshift
    __rshift__ = _hooks.rshift
    __rrshift__ = _hooks.rrshift
    __and__ = _hooks.bitwise_and
    __rand__ = _hooks.rbitwise_and
    __or__ = _hooks.bitwise_or
    __ror__ = _hooks.rbitwise_or
    __xor__ = _hooks.bitwise_xor
    __rxor__ = _hooks.rbitwise_xor
    __neg__ = _hooks.neg
    __invert__ = _hooks.invert
    __lt__ = _hooks.lt
    __le__ = _hooks.le
    __gt__ = _hooks.gt
    __ge__ = _hooks.ge
    __build_eq__ = _hooks.eq
    __build_ne__ = _hooks.ne
    __str__ = rt.special(_hooks.as_repr)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "loc", Location, factory=lambda: UnknownLoc.new(), kw_only=True,
                structural="ignore", location=True
            ),
            rt.Field("ty", Type, factory=lambda: MissingType.new()),
            conversions=[
                (bool, _hooks.bool_constant), (int, _hooks.int_constant),
                (float, _hooks.float_constant)
            ],
        )


class Var(Expr, key="ir.Var", kind="var", init=False):
    """A local variable. Two variables are the same only if they are one object."""

    __slots__ = ("name",)
    __match_args__ = ("name", "ty")

    name: str
    """For people to read. Equality ignores it."""

    def __new__(
        cls, name: str, ty: Type | str = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, name)

    @classmethod
    def __from_fields(cls, loc: Location, ty: Type, name: str) -> Self:
        return cls._from_fields_(loc, ty, name)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET,
        name: str = rt.UNSET
    ) -> Var:
        return self._replace_(loc, ty, name)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __substitute__ = _hooks.substitute

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str, structural="ignore", renamed_from=("name_hint",)),
            renamed_from=("tirx.Var", "relax.expr.Var"),
            syntax="$name",
            def_syntax="$name$(: $ty)?",
        )


@final
class GlobalVar(Expr, key="ir.GlobalVar", kind="var", final=True, init=False):
    """The name of a function in an `IRModule`. Its name counts for equality."""

    __slots__ = ("name_hint",)
    __match_args__ = ("name_hint", "ty")

    name_hint: str

    def __new__(
        cls, name_hint: str, ty: Type | str = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, name_hint)

    @classmethod
    def __from_fields(cls, loc: Location, ty: Type, name_hint: str) -> Self:
        return cls._from_fields_(loc, ty, name_hint)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET,
        name_hint: str = rt.UNSET
    ) -> GlobalVar:
        return self._replace_(loc, ty, name_hint)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("name_hint", str), syntax="@$name_hint")


class Constant(Expr, key="ir.Constant", abstract=True, init=False):
    """The base of the literals."""

    __slots__ = ()
    __match_args__ = ("ty",)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET
    ) -> Constant:
        return self._replace_(loc, ty)

    replace = rt.method(__replace)


class PrimExpr(Expr, rt.View, init=False):
    """Any expression whose type is a `PrimType`."""

    __slots__ = ()
    __match_args__ = ("ty",)

    ty: PrimType

    def __new__(cls, ty: Type | str = rt.UNSET, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, ty)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(Expr, where={"ty": PrimType})


class IntImm(Constant, PrimExpr, key="ir.IntImm", final=True, init=False):
    """An integer or boolean literal. Its value must fit its type."""

    __slots__ = ("value",)
    __match_args__ = ("value", "ty")

    ty: PrimType
    """The type of its value."""

    value: int

    def __new__(
        cls, value: int, ty: PrimType | str = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, value)

    @classmethod
    def __from_fields(cls, loc: Location, ty: PrimType, value: int) -> Self:
        return cls._from_fields_(loc, ty, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: PrimType | str = rt.UNSET,
        value: int = rt.UNSET
    ) -> IntImm:
        return self._replace_(loc, ty, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", PrimType, factory=lambda: PrimType.new("int32")),
            rt.Field("value", int, encoding="boxed"),
            checks=[rt.Hook(_hooks.check_int, "value", "ty")],
            syntax="$ty($value)",
        )


class FloatImm(Constant, PrimExpr, key="ir.FloatImm", final=True, init=False):
    """A floating-point literal. A finite value must be in its type's range."""

    __slots__ = ("value",)
    __match_args__ = ("value", "ty")

    ty: PrimType
    """The type of its value."""

    value: float

    def __new__(
        cls, value: float, ty: PrimType | str = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, value)

    @classmethod
    def __from_fields(cls, loc: Location, ty: PrimType, value: float) -> Self:
        return cls._from_fields_(loc, ty, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: PrimType | str = rt.UNSET,
        value: float = rt.UNSET
    ) -> FloatImm:
        return self._replace_(loc, ty, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", PrimType, factory=lambda: PrimType.new("float32")),
            rt.Field("value", float),
            checks=[rt.Hook(_hooks.check_float, "value", "ty")],
            syntax="$ty($value)",
        )


@final
class StringImm(Constant, key="ir.StringImm", final=True, init=False):
    """A string literal."""

    __slots__ = ("value",)
    __match_args__ = ("value", "ty")

    ty: StringType
    """The type of its value."""

    value: str

    def __new__(
        cls, value: str, ty: StringType = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, value)

    @classmethod
    def __from_fields(cls, loc: Location, ty: StringType, value: str) -> Self:
        return cls._from_fields_(loc, ty, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: StringType = rt.UNSET,
        value: str = rt.UNSET
    ) -> StringImm:
        return self._replace_(loc, ty, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", StringType, factory=lambda: StringType.new()),
            rt.Field("value", str),
            conversions=[(str, _hooks.string_constant)],
            syntax="$value",
        )


@final
class DataTypeImm(Constant, key="ir.DataTypeImm", final=True, init=False):
    """A dtype passed as a value."""

    __slots__ = ("value",)
    __match_args__ = ("value", "ty")

    ty: AnyType
    """The type of its value."""

    value: str

    def __new__(
        cls, value: str, ty: AnyType = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, value)

    @classmethod
    def __from_fields(cls, loc: Location, ty: AnyType, value: str) -> Self:
        return cls._from_fields_(loc, ty, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: AnyType = rt.UNSET, value: str = rt.UNSET
    ) -> DataTypeImm:
        return self._replace_(loc, ty, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", AnyType, factory=lambda: AnyType.new()),
            rt.Field("value", rt.DType),
        )


@final
class GenericConst(Constant, key="ir.GenericConst", final=True, init=False):
    """A literal of any other kind, such as a tensor."""

    __slots__ = ("value",)
    __match_args__ = ("value", "ty")

    ty: Type
    """The type of its value."""

    value: Any

    def __new__(cls, value: Any, ty: Type | str, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, ty, value)

    @classmethod
    def __from_fields(cls, loc: Location, ty: Type, value: Any) -> Self:
        return cls._from_fields_(loc, ty, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET,
        value: Any = rt.UNSET
    ) -> GenericConst:
        return self._replace_(loc, ty, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("ty", Type), rt.Field("value", Any))


@final
class Tuple(Expr, key="ir.Tuple", final=True, init=False):
    """`(fields[0], fields[1], ...)`. Its type is missing while any field's is."""

    __slots__ = ("fields",)
    __match_args__ = ("fields",)

    ty: Type
    """The type of its value."""

    fields: tuple[Expr, ...]

    def __new__(
        cls, fields: Iterable[Expr | float], *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, fields)

    @classmethod
    def __from_fields(cls, loc: Location, ty: Type, fields: tuple[Expr, ...]) -> Self:
        return cls._from_fields_(loc, ty, fields)

    def __replace(
        self, *, loc: Location = rt.UNSET, fields: Iterable[Expr | float] = rt.UNSET
    ) -> Tuple:
        return self._replace_(loc, fields)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", Type, derive=rt.Hook(_hooks.tuple_type, "fields")),
            rt.Field("fields", list[Expr]),
            syntax="($fields)",
        )


@final
class TupleGetItem(Expr, key="ir.TupleGetItem", final=True, init=False):
    """`tuple_value[index]`. Its type is missing unless the tuple has a `TupleType`."""

    __slots__ = ("index", "tuple_value")
    __match_args__ = ("tuple_value", "index")

    ty: Type
    """The type of its value."""

    tuple_value: Expr
    index: int

    def __new__(
        cls, tuple_value: Expr | float, index: int, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, tuple_value, index)

    @classmethod
    def __from_fields(
        cls, loc: Location, ty: Type, tuple_value: Expr, index: int
    ) -> Self:
        return cls._from_fields_(loc, ty, tuple_value, index)

    def __replace(
        self, *, loc: Location = rt.UNSET, tuple_value: Expr | float = rt.UNSET,
        index: int = rt.UNSET
    ) -> TupleGetItem:
        return self._replace_(loc, tuple_value, index)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", Type, derive=rt.Hook(_hooks.item_type, "tuple_value", "index")
            ),
            rt.Field("tuple_value", Expr),
            rt.Field("index", int),
            syntax="getitem($tuple_value, $index)",
        )


@final
class TensorLoad(PrimExpr, key="ir.TensorLoad", final=True, init=False):
    """`source[indices]`: reads a tensor.

    The source's type must have a `dtype` field that holds a `PrimType`, as
    `tirx.TensorType` has. A vector as the last index reads one element for each lane.
    """

    __slots__ = ("indices", "source")
    __match_args__ = ("source", "indices")

    ty: PrimType
    """The type of its value."""

    source: Expr
    indices: tuple[PrimExpr, ...]

    def __new__(
        cls, source: Expr | float, indices: Iterable[Expr | float], *,
        loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, source, indices)

    @classmethod
    def __from_fields(
        cls, loc: Location, ty: PrimType, source: Expr, indices: tuple[Expr, ...]
    ) -> Self:
        return cls._from_fields_(loc, ty, source, indices)

    def __replace(
        self, *, loc: Location = rt.UNSET, source: Expr | float = rt.UNSET,
        indices: Iterable[Expr | float] = rt.UNSET
    ) -> TensorLoad:
        return self._replace_(loc, source, indices)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", PrimType, derive=rt.Hook(_hooks.load_type, "source", "indices")
            ),
            rt.Field("source", Expr),
            rt.Field("indices", list[PrimExpr]),
            syntax="$source[$indices]",
            precedence=12,
        )


@final
class Range(rt.Node, key="ir.Range", final=True, init=False):
    """The `extent` consecutive integers that start at `begin`."""

    __slots__ = ("begin", "extent", "loc")
    __match_args__ = ("begin", "extent")

    begin: PrimExpr
    extent: PrimExpr
    loc: Location

    def __new__(
        cls, begin: Expr | float, extent: Expr | float, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(begin, extent, loc)

    @classmethod
    def __from_fields(cls, begin: Expr, extent: Expr, loc: Location) -> Self:
        return cls._from_fields_(begin, extent, loc)

    def __replace(
        self, *, begin: Expr | float = rt.UNSET, extent: Expr | float = rt.UNSET,
        loc: Location = rt.UNSET
    ) -> Range:
        return self._replace_(begin, extent, loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("begin", PrimExpr),
            rt.Field("extent", PrimExpr),
            rt.Field(
                "loc", Location, factory=lambda: UnknownLoc.new(), kw_only=True,
                structural="ignore", location=True
            ),
        )


@final
class TensorRegion(Expr, key="ir.TensorRegion", final=True, init=False):
    """A box inside a tensor, as in `source[0:4, i:i + 2]`."""

    __slots__ = ("region", "source")
    __match_args__ = ("source", "region", "ty")

    ty: Type
    """The type of its value."""

    source: Expr
    region: tuple[Range, ...]
    """One range for each dimension."""

    def __new__(
        cls, source: Expr | float, region: Iterable[Range], ty: Type | str = rt.UNSET,
        *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, source, region)

    @classmethod
    def __from_fields(
        cls, loc: Location, ty: Type, source: Expr, region: tuple[Range, ...]
    ) -> Self:
        return cls._from_fields_(loc, ty, source, region)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET,
        source: Expr | float = rt.UNSET, region: Iterable[Range] = rt.UNSET
    ) -> TensorRegion:
        return self._replace_(loc, ty, source, region)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", Type, factory=lambda: TensorRegionType.new()),
            rt.Field("source", Expr, structural="def_pattern", scope="none"),
            rt.Field("region", list[Range]),
        )


@final
class Call(Expr, key="ir.Call", final=True, init=False):
    """`op(args)`. Its type is the one it is given: nothing is inferred."""

    __slots__ = ("args", "attrs", "op", "ty_args")
    __match_args__ = ("op", "args", "attrs", "ty_args", "ty")

    op: Expr
    """An `Op`, a `GlobalVar` or any other function value."""

    args: tuple[Expr, ...]
    attrs: Attrs | None
    ty_args: tuple[Type, ...]

    def __new__(
        cls, op: Expr | float, args: Iterable[Expr | float] = (),
        attrs: Attrs | Mapping[str, Any] | None = None,
        ty_args: Iterable[Type | str] = (), ty: Type | str = rt.UNSET, *,
        loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, op, args, attrs, ty_args)

    @classmethod
    def __from_fields(
        cls, loc: Location, ty: Type, op: Expr, args: tuple[Expr, ...],
        attrs: Attrs | None, ty_args: tuple[Type, ...]
    ) -> Self:
        return cls._from_fields_(loc, ty, op, args, attrs, ty_args)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET,
        op: Expr | float = rt.UNSET, args: Iterable[Expr | float] = rt.UNSET,
        attrs: Attrs | Mapping[str, Any] | None = rt.UNSET,
        ty_args: Iterable[Type | str] = rt.UNSET
    ) -> Call:
        return self._replace_(loc, ty, op, args, attrs, ty_args)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("op", Expr),
            rt.Field("args", list[Expr], default=()),
            rt.Field("attrs", Attrs | None, default=None),
            rt.Field("ty_args", list[Type], default=()),
            syntax="$op($args)$( -> $ty)?",
            precedence=12,
        )


@final
class ArgumentInfo(rt.Node, key="ir.ArgumentInfo", final=True, init=False):
    """Describes one parameter of an `Op`."""

    __slots__ = ("doc", "name")
    __match_args__ = ("name", "doc")

    name: str
    doc: str

    def __new__(cls, name: str, doc: str = "") -> Self:
        return cls._new_(name, doc)

    @classmethod
    def __from_fields(cls, name: str, doc: str) -> Self:
        return cls._from_fields_(name, doc)

    def __replace(self, *, name: str = rt.UNSET, doc: str = rt.UNSET) -> ArgumentInfo:
        return self._replace_(name, doc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("name", str), rt.Field("doc", str, default=""))


@final
class Op(Expr, key="ir.Op", kind="singleton", final=True, init=False):
    """A built-in operator, such as `Op.new("prim.exp")`.

    There is one node for each name. The other fields describe the operator; they
    stay as they were when the name was first used, and JSON leaves them out.
    """

    __slots__ = (
        "args_info", "attrs_type_key", "doc", "index", "name", "ty_args_info",
        "var_args_info", "var_ty_args_info"
    )
    __match_args__ = ("name",)

    ty: MissingType
    """The type of its value."""

    index: int
    """Its place in TVM's table of operators."""

    name: str
    doc: str
    args_info: tuple[ArgumentInfo, ...]
    attrs_type_key: str
    """The type key of the `Attrs` that its calls carry."""

    ty_args_info: tuple[ArgumentInfo, ...]
    var_args_info: ArgumentInfo | None
    """Describes any further arguments, if it takes them."""

    var_ty_args_info: ArgumentInfo | None
    """Describes any further type arguments, if it takes them."""

    def __new__(
        cls, name: str, *, loc: Location = rt.UNSET, ty: MissingType = rt.UNSET,
        index: int = 0, doc: str = "", args_info: Iterable[ArgumentInfo] = (),
        attrs_type_key: str = "", ty_args_info: Iterable[ArgumentInfo] = (),
        var_args_info: ArgumentInfo | None = None,
        var_ty_args_info: ArgumentInfo | None = None
    ) -> Self:
        return cls._new_(
            loc, ty, index, name, doc, args_info, attrs_type_key, ty_args_info,
            var_args_info, var_ty_args_info
        )

    @classmethod
    def __from_fields(
        cls, loc: Location, ty: MissingType, index: int, name: str, doc: str,
        args_info: tuple[ArgumentInfo, ...], attrs_type_key: str,
        ty_args_info: tuple[ArgumentInfo, ...], var_args_info: ArgumentInfo | None,
        var_ty_args_info: ArgumentInfo | None
    ) -> Self:
        return cls._from_fields_(
            loc, ty, index, name, doc, args_info, attrs_type_key, ty_args_info,
            var_args_info, var_ty_args_info
        )

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: MissingType = rt.UNSET,
        index: int = rt.UNSET, name: str = rt.UNSET, doc: str = rt.UNSET,
        args_info: Iterable[ArgumentInfo] = rt.UNSET, attrs_type_key: str = rt.UNSET,
        ty_args_info: Iterable[ArgumentInfo] = rt.UNSET,
        var_args_info: ArgumentInfo | None = rt.UNSET,
        var_ty_args_info: ArgumentInfo | None = rt.UNSET
    ) -> Op:
        return self._replace_(
            loc, ty, index, name, doc, args_info, attrs_type_key, ty_args_info,
            var_args_info, var_ty_args_info
        )

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("ty", MissingType, factory=lambda: MissingType.new()),
            rt.Field("index", int, default=0, structural="ignore"),
            rt.Field("name", str),
            rt.Field("doc", str, default="", structural="ignore"),
            rt.Field("args_info", list[ArgumentInfo], default=(), structural="ignore"),
            rt.Field("attrs_type_key", str, default="", structural="ignore"),
            rt.Field(
                "ty_args_info", list[ArgumentInfo], default=(), structural="ignore"
            ),
            rt.Field(
                "var_args_info", ArgumentInfo | None, default=None, structural="ignore"
            ),
            rt.Field(
                "var_ty_args_info", ArgumentInfo | None, default=None,
                structural="ignore"
            ),
            conversions=[(str, _hooks.operator)],
            payload="name",
            syntax="Op[$name]",
        )


class OpaqueExpr(Expr, key="ir.OpaqueExpr", init=False):
    """The base of placeholders that a front end uses while it builds a program."""

    __slots__ = ()
    __match_args__ = ("ty",)

    def __new__(cls, ty: Type | str = rt.UNSET, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, ty)

    @classmethod
    def __from_fields(cls, loc: Location, ty: Type) -> Self:
        return cls._from_fields_(loc, ty)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET
    ) -> OpaqueExpr:
        return self._replace_(loc, ty)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


class StagingExpr(Expr, key="ir.StagingExpr", abstract=True, init=False):
    """The base of expressions that the compiler consumes, and that never run."""

    __slots__ = ()
    __match_args__ = ("ty",)

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET
    ) -> StagingExpr:
        return self._replace_(loc, ty)

    replace = rt.method(__replace)


@final
class LambdaExpr(StagingExpr, key="ir.LambdaExpr", final=True, init=False):
    """`lambda vars: body`, such as the combining step of a reduction."""

    __slots__ = ("body", "vars")
    __match_args__ = ("vars", "body")

    ty: FuncType
    """The type of its value."""

    vars: tuple[Var, ...]
    body: Expr

    def __new__(
        cls, vars: Iterable[Var], body: Expr | float, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, vars, body)

    @classmethod
    def __from_fields(
        cls, loc: Location, ty: FuncType, vars: tuple[Var, ...], body: Expr
    ) -> Self:
        return cls._from_fields_(loc, ty, vars, body)

    def __replace(
        self, *, loc: Location = rt.UNSET, vars: Iterable[Var] = rt.UNSET,
        body: Expr | float = rt.UNSET
    ) -> LambdaExpr:
        return self._replace_(loc, vars, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "ty", FuncType, derive=rt.Hook(_hooks.lambda_type, "vars", "body")
            ),
            rt.Field("vars", list[Var], structural="def", scope=("vars", "ty", "body")),
            rt.Field("body", Expr),
            syntax="lambda ($vars): $body",
        )


class BaseFunc(Expr, key="ir.BaseFunc", abstract=True, init=False):
    """The base of the functions that an `IRModule` holds."""

    __slots__ = ("attrs",)
    __match_args__ = ("attrs", "ty")

    attrs: DictAttrs

    def __replace(
        self, *, loc: Location = rt.UNSET, ty: Type | str = rt.UNSET,
        attrs: DictAttrs | Mapping[str, Any] = rt.UNSET
    ) -> BaseFunc:
        return self._replace_(loc, ty, attrs)

    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("attrs", DictAttrs, factory=lambda: DictAttrs.new()))


class Stmt(rt.Node, key="ir.Stmt", init=False):
    """The base of all statements. `==` is identity."""

    __slots__ = ("loc",)
    __match_args__ = ()

    loc: Location

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> Stmt:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    __str__ = rt.special(_hooks.as_repr)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field(
                "loc", Location, factory=lambda: UnknownLoc.new(), kw_only=True,
                structural="ignore", location=True
            ),
        )


@final
class SeqStmt(Stmt, key="ir.SeqStmt", final=True, init=False):
    """A block: statements that run in order. What they define ends with the block.

    One statement, or a list of them, converts to it.
    """

    __slots__ = ("seq",)
    __match_args__ = ("seq",)

    seq: tuple[Stmt, ...]

    def __new__(cls, seq: Iterable[Stmt], *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, seq)

    @classmethod
    def __from_fields(cls, loc: Location, seq: tuple[Stmt, ...]) -> Self:
        return cls._from_fields_(loc, seq)

    def __replace(
        self, *, loc: Location = rt.UNSET, seq: Iterable[Stmt] = rt.UNSET
    ) -> SeqStmt:
        return self._replace_(loc, seq)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("seq", list[Stmt]),
            conversions=[(Stmt, _hooks.block_of_one), (list[Stmt], _hooks.block)],
            syntax="{\n  $seq\n}\n",
        )


@final
class Bind(Stmt, key="ir.Bind", final=True, init=False):
    """`var = value`. The variable is visible in the rest of the block."""

    __slots__ = ("value", "var")
    __match_args__ = ("var", "value")

    var: Var
    value: Expr

    def __new__(
        cls, var: Var, value: Expr | float, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, var, value)

    @classmethod
    def __from_fields(cls, loc: Location, var: Var, value: Expr) -> Self:
        return cls._from_fields_(loc, var, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, var: Var = rt.UNSET,
        value: Expr | float = rt.UNSET
    ) -> Bind:
        return self._replace_(loc, var, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", Var, structural="def", scope="rest"),
            rt.Field("value", Expr),
            syntax="$var = $value",
        )


@final
class Evaluate(Stmt, key="ir.Evaluate", final=True, init=False):
    """Computes an expression for its effects, and drops the result."""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: Expr

    def __new__(cls, value: Expr | float, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, value)

    @classmethod
    def __from_fields(cls, loc: Location, value: Expr) -> Self:
        return cls._from_fields_(loc, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, value: Expr | float = rt.UNSET
    ) -> Evaluate:
        return self._replace_(loc, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", Expr), syntax="$value")


@final
class TensorStore(Stmt, key="ir.TensorStore", final=True, init=False):
    """`dest[indices] = value`: writes a tensor."""

    __slots__ = ("dest", "indices", "value")
    __match_args__ = ("dest", "indices", "value")

    dest: Expr
    indices: tuple[PrimExpr, ...]
    value: PrimExpr

    def __new__(
        cls, dest: Expr | float, indices: Iterable[Expr | float], value: Expr | float,
        *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, dest, indices, value)

    @classmethod
    def __from_fields(
        cls, loc: Location, dest: Expr, indices: tuple[Expr, ...], value: Expr
    ) -> Self:
        return cls._from_fields_(loc, dest, indices, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, dest: Expr | float = rt.UNSET,
        indices: Iterable[Expr | float] = rt.UNSET, value: Expr | float = rt.UNSET
    ) -> TensorStore:
        return self._replace_(loc, dest, indices, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("dest", Expr),
            rt.Field("indices", list[PrimExpr]),
            rt.Field("value", PrimExpr),
            syntax="$dest[$indices] = $value",
        )


@final
class AssertStmt(Stmt, key="ir.AssertStmt", final=True, init=False):
    """Raises an error at run time unless the condition holds."""

    __slots__ = ("condition", "error_kind", "message_parts")
    __match_args__ = ("condition", "error_kind", "message_parts")

    condition: PrimExpr
    error_kind: StringImm
    """The error's class, such as `ValueError`."""

    message_parts: tuple[StringImm, ...]
    """Joined, they are its message."""

    def __new__(
        cls, condition: Expr | float, error_kind: StringImm | str,
        message_parts: Iterable[StringImm | str], *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, condition, error_kind, message_parts)

    @classmethod
    def __from_fields(
        cls, loc: Location, condition: Expr, error_kind: StringImm,
        message_parts: tuple[StringImm, ...]
    ) -> Self:
        return cls._from_fields_(loc, condition, error_kind, message_parts)

    def __replace(
        self, *, loc: Location = rt.UNSET, condition: Expr | float = rt.UNSET,
        error_kind: StringImm | str = rt.UNSET,
        message_parts: Iterable[StringImm | str] = rt.UNSET
    ) -> AssertStmt:
        return self._replace_(loc, condition, error_kind, message_parts)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("condition", PrimExpr),
            rt.Field("error_kind", StringImm),
            rt.Field("message_parts", list[StringImm]),
            checks=[rt.Hook(_hooks.check_condition, "condition")],
            syntax="assert($condition, $error_kind, [$message_parts])",
        )


@final
class If(Stmt, key="ir.If", final=True, init=False):
    """Runs `then_case` if the condition is not zero, and otherwise `else_case`."""

    __slots__ = ("condition", "else_case", "then_case")
    __match_args__ = ("condition", "then_case", "else_case")

    condition: PrimExpr
    then_case: SeqStmt
    else_case: SeqStmt | None

    def __new__(
        cls, condition: Expr | float, then_case: SeqStmt | Stmt | Iterable[Stmt],
        else_case: SeqStmt | Stmt | Iterable[Stmt] | None = None, *,
        loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, condition, then_case, else_case)

    @classmethod
    def __from_fields(
        cls, loc: Location, condition: Expr, then_case: SeqStmt,
        else_case: SeqStmt | None
    ) -> Self:
        return cls._from_fields_(loc, condition, then_case, else_case)

    def __replace(
        self, *, loc: Location = rt.UNSET, condition: Expr | float = rt.UNSET,
        then_case: SeqStmt | Stmt | Iterable[Stmt] = rt.UNSET,
        else_case: SeqStmt | Stmt | Iterable[Stmt] | None = rt.UNSET
    ) -> If:
        return self._replace_(loc, condition, then_case, else_case)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("condition", PrimExpr),
            rt.Field("then_case", SeqStmt),
            rt.Field("else_case", SeqStmt | None, default=None),
            syntax="if $condition $then_case$( else $else_case)?",
        )


@final
class For(Stmt, key="ir.For", final=True, init=False):
    """`for var in range(begin, end, step): body`, over scalar integers.

    `new` gives a constant bound or step the type of the variable.
    """

    __slots__ = ("annotations", "begin", "body", "end", "kind", "step", "var")
    __match_args__ = ("var", "begin", "end", "body", "step", "kind", "annotations")

    var: PrimVar
    begin: PrimExpr
    end: PrimExpr
    step: PrimExpr
    kind: ForKind
    body: SeqStmt
    annotations: Mapping[str, Any]
    """Hints for later passes."""

    def __new__(
        cls, var: Var, begin: Expr | float, end: Expr | float,
        body: SeqStmt | Stmt | Iterable[Stmt], step: Expr | float = rt.UNSET,
        kind: ForKind | str | int = ForKind.Default,
        annotations: Mapping[str, Any] = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, var, begin, end, step, kind, body, annotations)

    @classmethod
    def __from_fields(
        cls, loc: Location, var: Var, begin: Expr, end: Expr, step: Expr, kind: ForKind,
        body: SeqStmt, annotations: Mapping[str, Any]
    ) -> Self:
        return cls._from_fields_(loc, var, begin, end, step, kind, body, annotations)

    def __replace(
        self, *, loc: Location = rt.UNSET, var: Var = rt.UNSET,
        begin: Expr | float = rt.UNSET, end: Expr | float = rt.UNSET,
        step: Expr | float = rt.UNSET, kind: ForKind | str | int = rt.UNSET,
        body: SeqStmt | Stmt | Iterable[Stmt] = rt.UNSET,
        annotations: Mapping[str, Any] = rt.UNSET
    ) -> For:
        return self._replace_(loc, var, begin, end, step, kind, body, annotations)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("var", PrimVar, structural="def", scope=("body",)),
            rt.Field("begin", PrimExpr),
            rt.Field("end", PrimExpr),
            rt.Field("step", PrimExpr, default=1),
            rt.Field("kind", ForKind, default=ForKind.Default, encoding="inline"),
            rt.Field("body", SeqStmt),
            rt.Field("annotations", dict[str, Any], default={}),
            checks=[rt.Hook(_hooks.check_loop, "var", "begin", "end", "step")],
            custom_new=_hooks.new_loop,
            syntax="for $var in $($kind )?range($begin, $end$(, $step)?)$( with {$annotations})? $body",
        )


@final
class While(Stmt, key="ir.While", final=True, init=False):
    """`while condition: body`."""

    __slots__ = ("body", "condition")
    __match_args__ = ("condition", "body")

    condition: PrimExpr
    body: SeqStmt

    def __new__(
        cls, condition: Expr | float, body: SeqStmt | Stmt | Iterable[Stmt], *,
        loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, condition, body)

    @classmethod
    def __from_fields(cls, loc: Location, condition: Expr, body: SeqStmt) -> Self:
        return cls._from_fields_(loc, condition, body)

    def __replace(
        self, *, loc: Location = rt.UNSET, condition: Expr | float = rt.UNSET,
        body: SeqStmt | Stmt | Iterable[Stmt] = rt.UNSET
    ) -> While:
        return self._replace_(loc, condition, body)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("condition", PrimExpr),
            rt.Field("body", SeqStmt),
            syntax="while $condition $body",
        )


@final
class Break(Stmt, key="ir.Break", final=True, init=False):
    """Leaves the innermost loop."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> Break:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(syntax="break")


@final
class Continue(Stmt, key="ir.Continue", final=True, init=False):
    """Goes on to the next round of the innermost loop."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc)

    @classmethod
    def __from_fields(cls, loc: Location) -> Self:
        return cls._from_fields_(loc)

    def __replace(self, *, loc: Location = rt.UNSET) -> Continue:
        return self._replace_(loc)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(syntax="continue")


@final
class Return(Stmt, key="ir.Return", final=True, init=False):
    """Leaves the function with a value."""

    __slots__ = ("value",)
    __match_args__ = ("value",)

    value: Expr

    def __new__(cls, value: Expr | float, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, value)

    @classmethod
    def __from_fields(cls, loc: Location, value: Expr) -> Self:
        return cls._from_fields_(loc, value)

    def __replace(
        self, *, loc: Location = rt.UNSET, value: Expr | float = rt.UNSET
    ) -> Return:
        return self._replace_(loc, value)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(rt.Field("value", Expr), syntax="return $value")


@final
class RegionStmt(Stmt, key="ir.RegionStmt", final=True, init=False):
    """A block that an operator gives a meaning to, such as a thread launch."""

    __slots__ = ("args", "attrs", "body", "body_params", "op", "result_vars")
    __match_args__ = ("op", "args", "body_params", "body", "result_vars", "attrs")

    op: Op
    attrs: DictAttrs
    args: tuple[Expr, ...]
    body_params: tuple[Var, ...]
    """What the operator supplies to the body."""

    body: SeqStmt
    result_vars: tuple[Var, ...]
    """What the operator supplies to the statements that follow."""

    def __new__(
        cls, op: Op | str, args: Iterable[Expr | float], body_params: Iterable[Var],
        body: SeqStmt | Stmt | Iterable[Stmt], result_vars: Iterable[Var] = (),
        attrs: DictAttrs | Mapping[str, Any] = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, op, attrs, args, body_params, body, result_vars)

    @classmethod
    def __from_fields(
        cls, loc: Location, op: Op, attrs: DictAttrs, args: tuple[Expr, ...],
        body_params: tuple[Var, ...], body: SeqStmt, result_vars: tuple[Var, ...]
    ) -> Self:
        return cls._from_fields_(loc, op, attrs, args, body_params, body, result_vars)

    def __replace(
        self, *, loc: Location = rt.UNSET, op: Op | str = rt.UNSET,
        attrs: DictAttrs | Mapping[str, Any] = rt.UNSET,
        args: Iterable[Expr | float] = rt.UNSET, body_params: Iterable[Var] = rt.UNSET,
        body: SeqStmt | Stmt | Iterable[Stmt] = rt.UNSET,
        result_vars: Iterable[Var] = rt.UNSET
    ) -> RegionStmt:
        return self._replace_(loc, op, attrs, args, body_params, body, result_vars)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("op", Op),
            rt.Field("attrs", DictAttrs, factory=lambda: DictAttrs.new()),
            rt.Field("args", list[Expr]),
            rt.Field(
                "body_params", list[Var], structural="def",
                scope=("body_params", "body")
            ),
            rt.Field("body", SeqStmt),
            rt.Field(
                "result_vars", list[Var], default=(), structural="def", scope="rest"
            ),
        )


@final
class EnvFunc(rt.Node, key="ir.EnvFunc", final=True, init=False):
    """A function of the compiler itself, referred to and stored by its name."""

    __slots__ = ("func", "name")
    __match_args__ = ("name", "func")

    name: str
    func: Any
    """The function, where one is at hand."""

    def __new__(cls, name: str, func: Any = None) -> Self:
        return cls._new_(name, func)

    @classmethod
    def __from_fields(cls, name: str, func: Any) -> Self:
        return cls._from_fields_(name, func)

    def __replace(self, *, name: str = rt.UNSET, func: Any = rt.UNSET) -> EnvFunc:
        return self._replace_(name, func)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("name", str),
            rt.Field("func", Any, default=None, structural="ignore"),
            conversions=[(str, _hooks.env_func)],
            payload="name",
        )


class GlobalInfo(rt.Node, key="ir.GlobalInfo", init=False):
    """The base of facts that hold for a whole module, such as its devices."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls) -> Self:
        return cls._new_()

    @classmethod
    def __from_fields(cls) -> Self:
        return cls._from_fields_()

    def __replace(self) -> GlobalInfo:
        return self._replace_()

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)


@final
class IRModule(rt.Node, key="ir.IRModule", final=True, init=False):
    """A program: named functions that may call one another.

    Equality pairs the functions of two modules by name, whatever their order.
    """

    __slots__ = ("attrs", "functions", "global_infos", "global_var_map")
    __match_args__ = ("functions", "attrs", "global_infos")

    functions: Mapping[GlobalVar, BaseFunc]
    global_var_map: Mapping[str, GlobalVar]
    """The keys of `functions`, by name."""

    attrs: DictAttrs
    global_infos: Mapping[str, tuple[GlobalInfo, ...]]

    def __new__(
        cls, functions: rt.MappingOf[GlobalVar, BaseFunc] = rt.UNSET,
        attrs: DictAttrs | Mapping[str, Any] = rt.UNSET,
        global_infos: Mapping[str, Iterable[GlobalInfo]] = rt.UNSET
    ) -> Self:
        return cls._new_(functions, attrs, global_infos)

    @classmethod
    def __from_fields(
        cls, functions: rt.MappingOf[GlobalVar, BaseFunc],
        global_var_map: Mapping[str, GlobalVar], attrs: DictAttrs,
        global_infos: Mapping[str, tuple[GlobalInfo, ...]]
    ) -> Self:
        return cls._from_fields_(functions, global_var_map, attrs, global_infos)

    def __replace(
        self, *, functions: rt.MappingOf[GlobalVar, BaseFunc] = rt.UNSET,
        attrs: DictAttrs | Mapping[str, Any] = rt.UNSET,
        global_infos: Mapping[str, Iterable[GlobalInfo]] = rt.UNSET
    ) -> IRModule:
        return self._replace_(functions, attrs, global_infos)

    new = rt.constructor(__new__)
    from_fields = rt.constructor(__from_fields)
    replace = rt.method(__replace)

    lookup = _hooks.lookup
    __str__ = rt.special(_hooks.as_repr)

    @staticmethod
    def _table_() -> rt.Table:
        return rt.Table(
            rt.Field("functions", dict[GlobalVar, BaseFunc], default={}),
            rt.Field(
                "global_var_map", dict[str, GlobalVar],
                derive=rt.Hook(_hooks.index_by_name, "functions"), structural="def",
                scope=("global_var_map", "functions", "attrs", "global_infos"),
                stored_as="global_var_map_"
            ),
            rt.Field("attrs", DictAttrs, factory=lambda: DictAttrs.new()),
            rt.Field("global_infos", dict[str, list[GlobalInfo]], default={}),
            syntax="module$( with $attrs)? {\n  $functions\n}\n",
        )


class PrimVar(Var, PrimExpr, rt.View, init=False):
    """A plain `Var` whose type is a `PrimType`; never a subclass of `Var`."""

    __slots__ = ()
    __match_args__ = ("name", "ty")

    ty: PrimType

    def __new__(
        cls, name: str, ty: Type | str = rt.UNSET, *, loc: Location = rt.UNSET
    ) -> Self:
        return cls._new_(loc, ty, name)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(Var, exact=True, where={"ty": PrimType})


class Int32Imm(IntImm, rt.View, init=False):
    """An `int32` constant, which text writes as a bare number."""

    __slots__ = ()
    __match_args__ = ("value",)

    def __new__(cls, value: int, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, rt.UNSET, value)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            IntImm, equals={"ty": lambda: PrimType.new("int32")}, syntax="$value"
        )


class Float32Imm(FloatImm, rt.View, init=False):
    """A `float32` constant, which text writes as a bare number."""

    __slots__ = ()
    __match_args__ = ("value",)

    def __new__(cls, value: float, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, rt.UNSET, value)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            FloatImm, equals={"ty": lambda: PrimType.new("float32")}, syntax="$value"
        )


class TrueImm(IntImm, rt.View, init=False):
    """The `bool` constant that is true."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, rt.UNSET, rt.UNSET)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            IntImm, equals={"ty": lambda: PrimType.new("bool"), "value": lambda: 1},
            syntax="True"
        )


class FalseImm(IntImm, rt.View, init=False):
    """The `bool` constant that is false."""

    __slots__ = ()
    __match_args__ = ()

    def __new__(cls, *, loc: Location = rt.UNSET) -> Self:
        return cls._new_(loc, rt.UNSET, rt.UNSET)

    new = rt.constructor(__new__)

    @staticmethod
    def _view_() -> rt.ViewTable:
        return rt.ViewTable(
            IntImm, equals={"ty": lambda: PrimType.new("bool"), "value": lambda: 0},
            syntax="False"
        )
