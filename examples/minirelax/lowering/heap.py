"""Emits the code that fills and reads a shape heap, and tracks what it holds by then."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import stubgen_runtime as rt
from stubgen_ir import ir, relax, tirx

from .. import arith, infer, types
from ..abi import BUILTIN_PREFIX, Make, Match
from ..builder import Builder
from ..scalars import INT64, Division
from .host import HostFunctions
from .slots import SlotMap


class Pattern(NamedTuple):
    """A shape, a tensor or a scalar, and the expressions that its numbers must equal."""

    value: ir.Expr
    dims: types.Dims
    context: str


def builtin(
    name: str, *args: ir.Expr | int | str, ty: ir.Type | None = None
) -> ir.Call:
    """A call of `vm.builtin.<name>`."""
    return infer.call(_extern(name), *map(_argument, args), ty_args=[ty] if ty else [])


def _extern(name: str) -> relax.ExternFunc:
    return relax.ExternFunc.new(BUILTIN_PREFIX + name)


def _argument(value: ir.Expr | int | str) -> ir.Expr:
    if isinstance(value, str):
        return ir.StringImm.new(value)
    return value if isinstance(value, ir.Expr) else arith.constant(value, INT64)


def _allocation(size: int) -> ir.Call:
    if not size:
        return infer.call(infer.NULL_VALUE)
    return infer.call(
        infer.CALL_BUILTIN_WITH_CTX,
        _extern("alloc_shape_heap"),
        ir.Tuple.new([_argument(size)]),
        ty_args=[relax.TensorType.new(dtype=INT64, ndim=1)],
    )


def _may_fail(expr: ir.Expr) -> bool:
    divisors = (node.b for node in rt.structural_walk(expr, Division))
    return not all(isinstance(b, ir.IntImm) and b.value for b in divisors)


class Heap:
    """The heap of one function. Making it emits the allocation."""

    def __init__(self, slots: SlotMap, host: HostFunctions, builder: Builder) -> None:
        self.slots = slots
        self.stored: set[int] = set()
        """The slots that every path to the current point has written."""
        self._host = host
        self._var = builder.emit(_allocation(len(slots)), "shape_heap")
        # A compound is computed as soon as its variables are stored. One that may
        # divide by zero waits until it is needed, since a branch may guard it.
        self._users: dict[ir.Expr, list[ir.Expr]] = defaultdict(list)
        for expr in slots:
            if not isinstance(expr, ir.Var) and not _may_fail(expr):
                for var in rt.free_vars(expr):
                    self._users[var].append(expr)

    # Reading

    def load_scalar(self, var: ir.Var) -> ir.Call:
        return builtin("make_prim_value", self._var, *self._source(var), ty=var.ty)

    def load_shape(self, builder: Builder, shape: relax.ShapeExpr) -> ir.Call:
        self._compute(builder, shape.values)
        codes = [part for dim in shape.values for part in self._source(dim)]
        return builtin("make_shape", self._var, len(shape.values), *codes, ty=shape.ty)

    def _source(self, expr: ir.Expr) -> tuple[Make, int]:
        if isinstance(expr, ir.IntImm):
            return Make.CONSTANT, expr.value
        if self.slots[expr] not in self.stored:
            raise self._undefined([expr])
        return Make.SLOT, self.slots[expr]

    # Writing

    def match(self, builder: Builder, patterns: Sequence[Pattern]) -> None:
        """Stores each new variable in the patterns, and checks every other dimension."""
        while patterns:
            dims = [dim for pattern in patterns for dim in pattern.dims]
            patterns = [p for p in patterns if not self._match_once(builder, p)]
            unlocked = [user for dim in dims for user in self._users.get(dim, ())]
            if not self._compute(builder, dims + unlocked) and patterns:
                raise self._undefined(dims)

    def _match_once(self, builder: Builder, pattern: Pattern) -> bool:
        """Emits what can be matched now, and says whether that was all."""
        value, dims, context = pattern
        steps = [self._step(dim) for dim in dims]
        skipped = sum(code is Match.SKIP for code, _ in steps)
        if skipped < len(steps):
            codes = [part for step in steps for part in step]
            if isinstance(value, ir.PrimExpr):
                name = "match_prim_value"
            else:
                name, codes = "match_shape", [len(dims), *codes]
            builder.emit(builtin(name, value, self._var, *codes, context), "_")
        return not skipped

    def _step(self, dim: ir.PrimExpr) -> tuple[Match, int]:
        if isinstance(dim, ir.IntImm):
            return Match.EQUALS_CONSTANT, dim.value
        slot = self.slots[dim]
        if slot in self.stored:
            return Match.EQUALS_SLOT, slot
        if isinstance(dim, ir.Var):
            self.stored.add(slot)
            return Match.STORE, slot
        return Match.SKIP, 0

    def _compute(self, builder: Builder, exprs: Iterable[ir.Expr]) -> bool:
        """Computes, in one host function, the compounds that can be. Were there any?"""
        heap = ir.Var.new("H", tirx.TensorType.new([_argument(len(self.slots))], INT64))
        stores = []
        for expr in exprs:
            if isinstance(expr, ir.IntImm) or self.slots[expr] in self.stored:
                continue
            if not self._missing(expr):
                loads = {var: self._load(heap, var) for var in rt.free_vars(expr)}
                index = _argument(self.slots[expr])
                value = rt.substitute(expr, loads)
                stores.append(ir.TensorStore.new(heap, [index], value))
                self.stored.add(self.slots[expr])
        if stores:
            function = tirx.Function.new([heap], stores)
            builder.emit(self._host.call("shape_func", function, [self._var]), "_")
        return bool(stores)

    def _load(self, heap: ir.Var, var: ir.PrimVar) -> ir.PrimExpr:
        element = ir.TensorLoad.new(heap, [_argument(self.slots[var])])
        return arith.convert(element, var.ty)

    def _missing(self, root: object) -> list[ir.Var]:
        return [var for var in rt.free_vars(root) if self.slots[var] not in self.stored]

    def _undefined(self, exprs: Sequence[ir.Expr]) -> ValueError:
        names = ", ".join(repr(var.name) for var in self._missing(exprs))
        return ValueError(f"no parameter or match_cast defines {names}")
