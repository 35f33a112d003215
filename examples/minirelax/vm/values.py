"""The values of a running program, and how JSON spells them."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..scalars import DTYPES, Number


@dataclass(frozen=True)
class Shape:
    """The value of a shape. A plain tuple is the value of a tuple."""

    dims: tuple[int, ...]


Tensor: TypeAlias = NDArray[Any]
Value: TypeAlias = "Number | str | Shape | Tensor | tuple[Value, ...] | None"

_SPELLINGS = (
    '{"int": 1}, {"float": 0.5}, {"bool": true}, {"shape": [2, 3]}, '
    '{"tensor": [2, 3], "dtype": "float32"} or {"tuple": [...]}'
)


def from_json(data: object) -> Value:
    """The value that parsed JSON describes. A tensor is filled with zeros."""
    if isinstance(data, dict) and len(data) == (2 if "tensor" in data else 1):
        match data:
            case {"bool": bool(truth)}:
                return truth
            case {"int": number} if _fits(number, -(2**63), 2**64):
                return int(number)
            case {"float": float() | "inf" | "-inf" | "nan" as number}:
                return float(number)
            case {"float": number} if _fits(number, -(2**1023), 2**1023):
                return float(number)
            case {"shape": list(dims)} if all(_fits(d, -(2**63), 2**63) for d in dims):
                return Shape(tuple(dims))
            case {"tensor": list(dims), "dtype": str(dtype)} if dtype in DTYPES:
                if all(_fits(dim, 0, 2**63) for dim in dims):
                    return np.zeros(dims, dtype)
            case {"tuple": list(items)}:
                return tuple(map(from_json, items))
    raise ValueError(f"{json.dumps(data)} is not a value; write {_SPELLINGS}")


def _fits(number: object, least: int, bound: int) -> bool:
    return type(number) is int and least <= number < bound


def to_json(value: Value) -> object:
    """The spelling that `from_json` reads. It leaves out a tensor's elements."""
    match value:
        case bool():
            return {"bool": value}
        case int():
            return {"int": value}
        case float():
            return {"float": value if math.isfinite(value) else str(value)}
        case Shape():
            return {"shape": list(value.dims)}
        case np.ndarray():
            return {"tensor": list(value.shape), "dtype": value.dtype.name}
        case tuple():
            return {"tuple": list(map(to_json, value))}
        case str():
            return {"str": value}
    return None


def describe(value: Value) -> str:
    """The kind of a value, for a message."""
    return "a tensor" if isinstance(value, np.ndarray) else json.dumps(to_json(value))
