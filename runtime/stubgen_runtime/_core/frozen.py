"""Immutable containers: what lists and dicts become once a node holds them."""

from __future__ import annotations

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from types import MappingProxyType
from typing import Any, TypeVar

from .comparison import built

_K = TypeVar("_K")
_V_co = TypeVar("_V_co", covariant=True)


class FrozenMap(Mapping[_K, _V_co]):
    """The read-only mapping that a `dict[K, V]` field holds. It keeps insertion order."""

    __slots__ = ("_entries",)

    def __init__(
        self, entries: Mapping[_K, _V_co] | Iterable[tuple[_K, _V_co]] = ()
    ) -> None:
        self._entries: dict[_K, _V_co] = dict(entries)

    def __getitem__(self, key: _K) -> _V_co:
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[_K]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def items(self) -> ItemsView[_K, _V_co]:
        return self._entries.items()

    def values(self) -> ValuesView[_V_co]:
        return self._entries.values()

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


def freeze(root: Any) -> Any:
    """Turn lists into tuples and dicts into maps, at any depth, keeping sharing.

    What is frozen already keeps its identity, and other objects are opaque.
    Raises `ValueError` for a container that holds itself.
    """
    if not _is_container(root):
        return built(root)
    frozen: dict[int, Any] = {}
    entered: set[int] = set()
    stack = [(root, False)]
    while stack:
        value, leaving = stack.pop()
        is_map = isinstance(value, Mapping)
        items = value.values() if is_map else value
        if leaving:
            new = [frozen.get(id(item), built(item)) for item in items]
            same = all(a is b for a, b in zip(items, new))
            if same and type(value) in (tuple, FrozenMap):
                frozen[id(value)] = value
            else:
                frozen[id(value)] = FrozenMap(zip(value, new)) if is_map else tuple(new)
        elif id(value) not in frozen:
            if id(value) in entered:
                raise ValueError("a container that holds itself")
            entered.add(id(value))
            stack.append((value, True))
            stack.extend((item, False) for item in items if _is_container(item))
    return frozen[id(root)]


def _is_container(value: object) -> bool:
    # Other subclasses of tuple, such as named tuples, would lose their class.
    return type(value) in (tuple, FrozenMap, MappingProxyType) or isinstance(
        value, (list, dict)
    )
