"""Structural hashing. Saved pickles name `StructuralKey` here, so it never moves."""

from __future__ import annotations

from typing import Any, Final, Generic, TypeVar

from .._core.node import Node
from .equal import structural_equal
from .hashing import hash_frozen
from .parts import as_root

_T = TypeVar("_T")


def structural_hash(a: object, *, map_free_vars: bool = False) -> int:
    """A hash that agrees with `structural_equal` under the same `map_free_vars`.

    It is the same in every process, unless it depends on a free variable's identity.
    """
    return hash_frozen(a if isinstance(a, Node) else as_root(a), map_free_vars)


class StructuralKey(Generic[_T]):
    """A value as a key that `==` and `hash` take by its structure, as CSE needs."""

    __slots__ = ("_hash", "value")

    def __init__(self, value: _T) -> None:
        self.value: Final = value
        self._hash = structural_hash(value)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, StructuralKey):
            return NotImplemented
        return self._hash == other._hash and structural_equal(self.value, other.value)

    def __reduce__(self) -> tuple[Any, ...]:
        return StructuralKey, (self.value,)  # A copy has other variables.

    def __repr__(self) -> str:
        return f"StructuralKey({self.value!r})"
