"""What a `set[T]` field holds: a `frozenset` of scalars and members of enums."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any, TypeAlias, TypeVar

from .scalars import SCALARS
from .table import enum_info

_T = TypeVar("_T")

FrozenSet: TypeAlias = Annotated[frozenset[_T], set]
"""`set[T]` in a table or a named variant, where a bare `frozenset[T]` is an extern."""


def is_flags(value: Any) -> bool:
    """Whether it is a set that a `set[T]` field could hold."""
    return type(value) is frozenset and all(map(is_flag, value))


def is_flag(item: object) -> bool:
    is_plain = type(item) in SCALARS or enum_info(type(item)) is not None
    return is_plain and item == item  # noqa: PLR0124


def in_order(flags: Iterable[Any]) -> tuple[Any, ...]:
    """By type and then by value, which is the same in every process."""
    return tuple(sorted(flags, key=_rank))


def _rank(item: Any) -> tuple[int, str, Any]:
    if type(item) in SCALARS:
        return SCALARS.index(type(item)), "", item
    return len(SCALARS), item._info_.key, item.value
