"""Numbers and text that arrive in another class, such as NumPy's."""

from __future__ import annotations

import math
import operator
from numbers import Rational, Real
from types import NoneType
from typing import Any

from .comparison import Comparison
from .dtype import DType
from .table import enum_info

SCALARS = NoneType, bool, int, float, str, bytes


def plain(value: Any) -> Any:
    """The `bool`, `int`, `float`, `str` or `bytes` that `value` exactly is, else `value`.

    Nodes, comparisons, arrays, dtypes and the members of generated enums mean more than
    their value, so they stay as they are.
    """
    cls = type(value)
    if cls in SCALARS or cls in (DType, Comparison) or _is_ir(cls):
        return value
    # The base's own method, since a subclass may print or convert in another way.
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bytes):
        return bytes(memoryview(value))
    if isinstance(value, float):
        return float.__float__(value)
    if isinstance(value, int):
        return int.__index__(value)
    if hasattr(value, "__len__"):
        return value
    if hasattr(cls, "dtype") and getattr(value.dtype, "kind", None) == "b":
        return bool(value)
    if hasattr(cls, "__index__"):
        try:
            return operator.index(value)
        except TypeError:
            return value
    if _is_floating(value):
        number = float(value)
        return number if math.isnan(number) or value == number else value
    return value


def _is_floating(value: Any) -> bool:
    if isinstance(value, Real):
        return not isinstance(value, Rational)
    # The scalars of ml_dtypes, such as `bfloat16`, are no `Real`.
    is_scalar = hasattr(type(value), "dtype") and hasattr(value, "__float__")
    return is_scalar and str(value.dtype).startswith(("float", "bfloat"))


def _is_ir(cls: type) -> bool:
    is_node = hasattr(cls, "_declared_") or hasattr(cls, "__chandle__")
    return is_node or enum_info(cls) is not None
