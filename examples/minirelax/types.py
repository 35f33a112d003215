"""Relations between types: which covers which, what two share, what a scope forgets.

Dimensions compare by structure, with variables by identity and no algebra.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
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


def symbols(types: Iterable[ir.Type]) -> Iterator[ir.PrimVar]:
    """The variables that stand alone as a dimension, which a match can define."""
    for ty in types:
        if isinstance(ty, ir.TupleType):
            yield from symbols(ty.fields)
        yield from (dim for dim in dims(ty) or () if isinstance(dim, ir.PrimVar))


def erase(ty: ir.Type, known: Container[ir.Var]) -> ir.Type:
    """`ty` with only the rank of each shape that uses a variable not in `known`."""
    if isinstance(ty, ir.TupleType):
        return ir.TupleType.new(erase(field, known) for field in ty.fields)
    return ty if all(var in known for var in rt.free_vars(ty)) else without_dims(ty)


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
    if a == b:
        return a
    if isinstance(a, ir.TupleType) and isinstance(b, ir.TupleType):
        same_length = len(a.fields) == len(b.fields)
        return ir.TupleType.new(map(join, a.fields, b.fields)) if same_length else ANY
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
    if ANY in (a, b):
        return True
    if isinstance(a, ir.TupleType) and isinstance(b, ir.TupleType):
        same_length = len(a.fields) == len(b.fields)
        return same_length and all(map(may_match, a.fields, b.fields))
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
