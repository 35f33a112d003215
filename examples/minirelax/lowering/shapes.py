"""Makes shapes explicit: types become checks, and symbols become slots of a heap.

One slot map drives both directions. A variable that has a slot is stored right after
its definition, whatever produced it, and is loaded at each use.
"""

from __future__ import annotations

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from .. import infer, types
from ..builder import Builder, bindings_of
from ..types import ANY
from ..visitors import ExprMutator
from .heap import Heap, Pattern, builtin
from .host import HostFunctions
from .slots import assign_slots

_LOWERED = "minirelax.lowered"


def lower_shapes(
    function: relax.Function, host: HostFunctions, name: str
) -> relax.Function:
    """Lowers a function that has no dataflow block and no scalar arithmetic."""
    body = _Lower(function, host, name).body().run()
    return function.replace(body=body, attrs={**function.attrs.dict, _LOWERED: True})


def is_lowered(function: relax.Function) -> bool:
    return _LOWERED in function.attrs.dict


def heap_slots(function: relax.Function) -> int:
    """The size of the heap that a lowered function allocates."""
    if not is_lowered(function):
        raise ValueError("the function is not lowered")
    match bindings_of(function.body):
        case [relax.VarBinding(value=ir.Call(infer.CALL_BUILTIN_WITH_CTX, args)), *_]:
            match args:
                case [_, ir.Tuple([ir.IntImm(size)])]:
                    return size
    return 0


class _Lower(ExprMutator):
    def __init__(
        self, function: relax.Function, host: HostFunctions, name: str
    ) -> None:
        super().__init__()
        self.builder = Builder(function.params)
        self._function = function
        self._name = name
        self._heap = Heap(assign_slots(function), host, self.builder)

    @rt.recursive
    async def body(self) -> relax.SeqExpr:
        function = self._function
        patterns: list[Pattern] = []
        for param in function.params:
            context = f"{self._name}, parameter {param.name}"
            patterns += await self._check(param, ANY, param.ty, context)
            patterns += self._capture(param, context)
        self._heap.match(self.builder, patterns)

        await self.emit_blocks(function.body.blocks)
        result = self.builder.operand(await self.descend(function.body.body))
        self._cast(result, function.ret_ty, f"{self._name}, result")
        return self.builder.finish(result)

    # Loads

    def visit_var(self, var: ir.Var) -> ir.Expr:
        return self._heap.load_scalar(var) if var in self._heap.slots else var

    def visit_shape(self, shape: relax.ShapeExpr) -> ir.Expr:
        if all(isinstance(dim, ir.IntImm) for dim in shape.values):
            return shape
        return self._heap.load_shape(self.builder, shape)

    def visit_dep_type(self, ty: ir.Type) -> ir.Type:
        return ty

    # Stores

    def emit_binding(self, binding: relax.Binding) -> None:
        context = f"{self._name}, {binding.var.name}"
        if isinstance(binding, relax.MatchCast):
            self._cast(binding.value, binding.ty, context)
        super().emit_binding(binding)
        self._heap.match(self.builder, self._capture(binding.var, context))

    async def visit_seq(self, seq: relax.SeqExpr) -> relax.SeqExpr:
        # Neither the other branch nor what follows can count on this one's stores.
        stored = set(self._heap.stored)
        branch = await super().visit_seq(seq)
        self._heap.stored = stored
        return branch

    def _capture(self, var: ir.Var, context: str) -> list[Pattern]:
        if isinstance(var, ir.PrimVar) and var in self._heap.slots:
            return [Pattern(var, (var,), context)]
        return []

    # Checks

    def _cast(self, value: ir.Expr, ty: ir.Type, context: str) -> None:
        self._heap.match(self.builder, self._check(value, value.ty, ty, context).run())

    @rt.recursive
    async def _check(
        self, value: ir.Expr, known: ir.Type, ty: ir.Type, context: str
    ) -> list[Pattern]:
        """Emits checks of all in `ty` that `known` leaves open, dimensions apart."""
        if isinstance(ty, ir.MissingType | ir.StringType) or types.covers(ty, known):
            return []
        if isinstance(ty, ir.TupleType):
            return await self._check_tuple(value, known, ty, context)
        if not types.covers(types.without_dims(ty), known):
            self.builder.emit(_kind_check(value, ty, context), "_")
        return [Pattern(value, dims, context)] if (dims := types.dims(ty)) else []

    async def _check_tuple(
        self, value: ir.Expr, known: ir.Type, ty: ir.TupleType, context: str
    ) -> list[Pattern]:
        length = len(ty.fields)
        fields = known.fields if isinstance(known, ir.TupleType) else None
        if fields is None or len(fields) != length:
            self.builder.emit(builtin("check_tuple_info", value, length, context), "_")
            fields = (ANY,) * length
        patterns: list[Pattern] = []
        for index, (have, want) in enumerate(zip(fields, ty.fields)):
            if not types.covers(want, have):
                item = self.builder.operand(_item(value, index))
                patterns += await self._check(item, have, want, f"{context}[{index}]")
        return patterns


def _item(value: ir.Expr, index: int) -> ir.Expr:
    if not isinstance(value.ty, ir.TupleType) or index >= len(value.ty.fields):
        return builtin("tuple_getitem", value, index)
    if isinstance(value, ir.Tuple):
        return value.fields[index]
    return ir.TupleGetItem.new(value, index)


def _kind_check(value: ir.Expr, ty: ir.Type, context: str) -> ir.Call:
    match ty:
        case relax.TensorType():
            dtype = ir.DataTypeImm.new(ty.dtype.dtype if ty.dtype else "void")
            return builtin("check_tensor_info", value, ty.ndim, dtype, context)
        case relax.ShapeType():
            return builtin("check_shape_info", value, ty.ndim, context)
        case ir.PrimType():
            dtype = ir.DataTypeImm.new(ty.dtype)
            return builtin("check_prim_value_info", value, dtype, context)
    raise TypeError(f"{context}: the VM cannot check a {rt.type_info(ty).key}")
