"""The functions that lowered code calls as `vm.builtin.*`.

The wrong kind of value is a `TypeError`; the wrong rank, dtype or length is a
`ValueError`; the wrong dimension is a `RuntimeError`. `context` says whose it is.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from .. import scalars
from ..abi import BUILTIN_PREFIX, Make, Match
from ..types import UNKNOWN_RANK
from .values import Shape, Tensor, Value, describe

_F = TypeVar("_F", bound=Callable[..., Value])

BUILTINS: dict[str, Callable[..., Value]] = {}


def _builtin(function: _F) -> _F:
    BUILTINS[BUILTIN_PREFIX + function.__name__] = function
    return function


# Kinds


@_builtin
def check_tensor_info(value: Value, ndim: int, dtype: str, context: str) -> None:
    if not isinstance(value, np.ndarray):
        raise _wrong_kind("a tensor", value, context)
    _check_rank(value.ndim, ndim, context)
    if dtype not in ("void", value.dtype.name):
        raise ValueError(f"{context}: expected dtype {dtype}, got {value.dtype.name}")


@_builtin
def check_shape_info(value: Value, ndim: int, context: str) -> None:
    if not isinstance(value, Shape):
        raise _wrong_kind("a shape", value, context)
    _check_rank(len(value.dims), ndim, context)


@_builtin
def check_prim_value_info(value: Value, dtype: str, context: str) -> None:
    if not isinstance(value, scalars.Number if dtype.startswith("float") else int):
        raise _wrong_kind(f"a scalar {dtype}", value, context)


@_builtin
def check_tuple_info(value: Value, length: int, context: str) -> None:
    if not isinstance(value, tuple):
        raise _wrong_kind("a tuple", value, context)
    if len(value) != length:
        raise ValueError(f"{context}: expected length {length}, got {len(value)}")


@_builtin
def tuple_getitem(value: tuple[Value, ...], index: int) -> Value:
    return value[index]


def _wrong_kind(expected: str, value: Value, context: str) -> TypeError:
    return TypeError(f"{context}: expected {expected}, got {describe(value)}")


def _check_rank(rank: int, ndim: int, context: str) -> None:
    if ndim not in (UNKNOWN_RANK, rank):
        raise ValueError(f"{context}: expected rank {ndim}, got {rank}")


# The heap


@_builtin
def alloc_shape_heap(size: int) -> Tensor:
    return np.zeros(size, np.int64)


@_builtin
def match_prim_value(
    value: int, heap: Tensor, code: int, arg: int, context: str
) -> None:
    if code == Match.STORE:
        heap[arg] = scalars.cast(value, scalars.INT64)
    elif code != Match.SKIP:
        expected = heap[arg] if code == Match.EQUALS_SLOT else arg
        if value != expected:
            raise RuntimeError(f"{context}: expected {expected}, got {value}")


@_builtin
def match_shape(value: Shape | Tensor, heap: Tensor, rank: int, *rest: Any) -> None:
    """`rest` is a code and an argument for each dimension, and then the context."""
    *steps, context = rest
    dims = value.dims if isinstance(value, Shape) else value.shape
    _check_rank(len(dims), rank, context)
    for axis, (dim, code, arg) in enumerate(zip(dims, steps[::2], steps[1::2])):
        match_prim_value(dim, heap, code, arg, f"{context}, dimension {axis}")


@_builtin
def make_prim_value(heap: Tensor, code: int, arg: int) -> int:
    return int(heap[arg]) if code == Make.SLOT else arg


@_builtin
def make_shape(heap: Tensor, rank: int, *steps: int) -> Shape:
    """`steps` is a code and an argument for each dimension."""
    pairs = (steps[2 * axis : 2 * axis + 2] for axis in range(rank))
    return Shape(tuple(make_prim_value(heap, *pair) for pair in pairs))
