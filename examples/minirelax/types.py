"""Relations between types: which covers which, what two share, what a scope forgets.

Dimensions compare by structure, with variables by identity and no algebra.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from operator import is_
from typing import TypeAlias

import stubgen_runtime as rt
from stubgen_ir import ir, relax

Shaped: TypeAlias = relax.ShapeType | relax.TensorType
Dims: TypeAlias = tuple[ir.PrimExpr, ...]

ANY = ir.AnyType.new()
VOID = ir.TupleType.new([])
UNKNOWN_RANK = -1


def dims(ty: ir.Type) -> Dims | None:
    """The dimensions of a shape or a tensor, if its type has them."""
    match ty:
        case relax.ShapeType():
            return ty.values
        case relax.TensorType(shape=ir.Expr() as shape):
            return dims(shape.ty)
    return None


def leaves(types: Iterable[ir.Type]) -> Iterator[ir.Type]:
    """The types in order, with the fields of each tuple type in its place."""
    todo = list(types)[::-1]
    while todo:
        if isinstance(ty := todo.pop(), ir.TupleType):
            todo += reversed(ty.fields)
        else:
            yield ty


def map_leaves(ty: ir.Type, function: Callable[[ir.Type], ir.Type]) -> ir.Type:
    """`ty`, with the function's result for each of its `leaves`."""

    @rt.recursive
    async def over(ty: ir.Type) -> ir.Type:
        if not isinstance(ty, ir.TupleType):
            return function(ty)
        fields = [await over(field) for field in ty.fields]
        return ty if all(map(is_, fields, ty.fields)) else ty.replace(fields=fields)

    return over(ty).run()


def paired(
    a: Iterable[ir.Type], b: Iterable[ir.Type]
) -> Iterator[tuple[ir.Type, ir.Type]]:
    """The types that stand at the same places, each pair of tuples before its fields."""
    todo = list(zip(a, b))[::-1]
    while todo:
        x, y = todo.pop()
        yield x, y
        if isinstance(x, ir.TupleType) and isinstance(y, ir.TupleType):
            todo += list(zip(x.fields, y.fields))[::-1]


def symbols(types: Iterable[ir.Type]) -> Iterator[ir.PrimVar]:
    """The variables that stand alone as a dimension, which a match can define."""
    for ty in leaves(types):
        yield from (dim for dim in dims(ty) or () if isinstance(dim, ir.PrimVar))


def erase(ty: ir.Type, known: Container[ir.Var]) -> ir.Type:
    """`ty` with only the rank of each shape that uses a variable not in `known`."""

    def forget(ty: ir.Type) -> ir.Type:
        return ty if all(var in known for var in rt.free_vars(ty)) else without_dims(ty)

    return map_leaves(ty, forget)


def without_dims(ty: ir.Type) -> ir.Type:
    """The type of a shape or a tensor, less its dimensions. Any other as it is."""
    match ty:
        case relax.ShapeType():
            return ty.replace(values=None)
        case relax.TensorType():
            return ty.replace(shape=None)
    return ty


def join(a: ir.Type, b: ir.Type) -> ir.Type:
    """The most precise type that covers both."""
    return a if a == b else _join(a, b).run()


@rt.recursive
async def _join(a: ir.Type, b: ir.Type) -> ir.Type:
    if isinstance(a, ir.TupleType) and isinstance(b, ir.TupleType):
        if len(a.fields) != len(b.fields):
            return ANY
        return ir.TupleType.new(
            [await _join(*pair) for pair in zip(a.fields, b.fields)]
        )
    if a == b:
        return a
    if not (isinstance(a, Shaped) and isinstance(b, Shaped)):
        return ANY
    ndim = a.ndim if a.ndim == b.ndim else UNKNOWN_RANK
    shape = dims(a) if rt.structural_equal(dims(a), dims(b)) else None
    if isinstance(a, relax.TensorType) and isinstance(b, relax.TensorType):
        dtype = a.dtype if a.dtype == b.dtype else None
        return relax.TensorType.new(shape, dtype, ndim=ndim)
    return relax.ShapeType.new(shape, ndim) if type(a) is type(b) else ANY


def covers(wide: ir.Type, narrow: ir.Type) -> bool:
    """Whether every value of type `narrow` is known to have the type `wide`."""
    return join(wide, narrow) == wide


def may_match(a: ir.Type, b: ir.Type) -> bool:
    """Whether one value could have both types, for all that is known before it runs."""
    return all(_may_match_at_top(*pair) for pair in paired([a], [b]))


def _may_match_at_top(a: ir.Type, b: ir.Type) -> bool:
    if ANY in (a, b):
        return True
    if isinstance(a, ir.TupleType) and isinstance(b, ir.TupleType):
        return len(a.fields) == len(b.fields)
    if not (isinstance(a, Shaped) and isinstance(b, Shaped) and type(a) is type(b)):
        return a == b
    dtypes = {ty.dtype for ty in (a, b) if isinstance(ty, relax.TensorType)} - {None}
    ranks = {a.ndim, b.ndim} - {UNKNOWN_RANK}
    if len(dtypes) > 1 or len(ranks) > 1:
        return False
    return not any(map(differ, dims(a) or (), dims(b) or ()))


def differ(a: ir.PrimExpr, b: ir.PrimExpr) -> bool:
    """Whether two dimensions are known to be unequal."""
    return isinstance(a, ir.IntImm) and isinstance(b, ir.IntImm) and a.value != b.value
