"""When two leaves are the same, and the hash that such leaves share."""

from __future__ import annotations

import math
from array import array
from collections import OrderedDict, deque
from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from hashlib import blake2b
from numbers import Complex, Number, Real
from typing import Any

from .._core.frozen import FrozenList
from .._core.graph import ByClass
from .._core.node import Node
from .._core.plan import Opaque, reveal_leaf
from .._core.sets import is_flags
from .._core.table import enum_info

EXACT = frozenset({int, str, bool, bytes})
"""The classes whose own `==` is right."""
SMALL = 1 << 60
"""Python hashes an int from zero up to this as itself."""


def same_leaf(a: Any, b: Any) -> bool:
    """Whether two leaves have one type and one value.

    In every kind of number and in arrays, signed zeros differ and NaN equals NaN.
    """
    cls = type(a)
    if a is b or cls is not type(b):
        return a is b
    if cls in EXACT:
        return bool(a == b)
    if cls is Opaque:
        return same_leaf(a.value, b.value)
    if cls is frozenset and (is_flags(a) or is_flags(b)):
        return leaf_key(a) == leaf_key(b)
    if isinstance(a, Number):
        return _number_key(a) == _number_key(b)
    return bool(a == b) if isinstance(a, Node) else _same_object(a, b)


def _number_key(number: Any) -> object:
    """A number as a value whose `==` and `hash` are those of `same_leaf`."""
    if isinstance(number, Complex) and not isinstance(number, Real):
        return _number_key(number.real), _number_key(number.imag)
    if _is_nan(number):
        return "nan"
    is_signed = number == 0 and hasattr(number, "__float__")
    return (number, math.copysign(1, number)) if is_signed else number


def _is_nan(number: Any) -> bool:
    # Comparing a signalling `Decimal` raises, even with itself.
    is_nan = getattr(number, "is_nan", None)
    return bool(is_nan() if callable(is_nan) else number != number)  # noqa: PLR0124


def compares_by_items(leaf: Any) -> bool:
    """Whether it is one of Python's sequences, with no `==` of its own."""
    equals: object = type(leaf).__eq__
    return equals in (tuple.__eq__, list.__eq__, deque.__eq__, array.__eq__)


def compares_by_entries(leaf: Any) -> bool:
    """The same for mappings."""
    equals: object = type(leaf).__eq__
    return equals in (dict.__eq__, OrderedDict.__eq__, Mapping.__eq__)


def _same_object(a: Any, b: Any) -> bool:
    if compares_by_items(a):
        # Their own `==` would compare the numbers and arrays in them in Python's way.
        return len(a) == len(b) and all(map(_same_item, a, b))
    if compares_by_entries(a):
        in_order = not isinstance(a, OrderedDict) or list(a) == list(b)
        has_same_keys = in_order and a.keys() == b.keys()
        return has_same_keys and all(_same_item(a[key], b[key]) for key in a)
    if not hasattr(a, "shape"):
        return bool(a == b)
    # An array, whose `==` would broadcast and then answer for each element.
    if (a.shape, getattr(a, "dtype", None)) != (b.shape, getattr(b, "dtype", None)):
        return False
    if hasattr(a, "tolist"):
        return same_leaf(a.tolist(), b.tolist())
    same = a == b
    return bool(same.all() if hasattr(same, "all") else same)


def _same_item(a: Any, b: Any) -> bool:
    return same_leaf(a, b) if type(a) is type(b) else bool(a == b)


def leaf_key(leaf: Any) -> object:
    """A hashable leaf as a dict key, which is another's if they are the same leaf."""
    leaf = reveal_leaf(leaf)
    if type(leaf) is frozenset and is_flags(leaf):
        return frozenset, frozenset(map(leaf_key, leaf))
    is_inexact = type(leaf) not in EXACT and isinstance(leaf, Number)
    return type(leaf), _number_key(leaf) if is_inexact else leaf


def _digest(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=7).digest())


def _of_text(text: str) -> int:
    return _digest(text.encode(errors="surrogatepass"))


hash_name = lru_cache(maxsize=4096)(_of_text)


def _seed(cls: Any) -> int:
    if cls is FrozenList:
        return SEEDS[tuple]  # So that `sequences` changes no hash.
    info = cls._info_ if issubclass(cls, Node) else enum_info(cls)
    return _of_text(info.key if info else cls.__qualname__)


SEEDS: ByClass[int] = ByClass(_seed)
"""What the hash of each class's values starts from."""


def hash_leaf(value: Any) -> int:
    """A hash that is the same in every process."""
    cls = type(value)
    if cls is int and 0 <= value < SMALL:
        return int(value)
    if cls is str:
        return hash_name(value) if len(value) < 100 else _of_text(value)
    if value is None:
        return SMALL
    if cls is Opaque:
        return hash_leaf(value.value)
    if cls is int:
        content = _of_text(hex(value))
    elif cls is float:
        content = _of_text(value.hex())
    elif cls is bytes:
        content = _digest(value)
    elif cls is frozenset and is_flags(value):
        content = sum(hash((hash_leaf(item), 0)) for item in value) % SMALL
    elif isinstance(value, (str, Enum)):
        content = hash_name(str(value))
    else:
        # Of other objects, only numbers hash alike in every process, and NaN does not.
        is_number = isinstance(value, Number) and cls.__hash__ is not None
        content = hash(value) if is_number and not _is_nan(value) else 0
    return hash((SEEDS[cls], content))
