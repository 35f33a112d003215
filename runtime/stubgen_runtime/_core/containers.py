"""Collections other than tuples and `FrozenMap`s, such as named tuples and sets.

An `Any` field or a root may hold one. It is a leaf unless there is a node somewhere in
it. Then the engines take it as a list or a map, and put it back in its own class.
"""

from __future__ import annotations

from collections import UserList, UserString, deque
from collections.abc import Iterable, Mapping, MappingView, Sequence
from collections.abc import Set as AbstractSet
from itertools import chain
from operator import attrgetter
from types import MappingProxyType
from typing import Any

from .frozen import FrozenMap
from .node import Node

_TEXT_AND_NUMBERS = str, bytes, bytearray, memoryview, range, UserString
_BUILT_FROM_ITEMS = list, set, frozenset, dict, UserList, MappingProxyType
_BOUNDS = attrgetter("start", "stop", "step")


def is_container_class(cls: type) -> bool:
    """Whether a value of this class might hold a node."""
    if issubclass(cls, _TEXT_AND_NUMBERS):
        return False
    is_array = (
        hasattr(cls, "flat") and hasattr(cls, "dtype") and hasattr(cls, "__len__")
    )
    kinds = Sequence, AbstractSet, Mapping, MappingView, slice
    return is_array or issubclass(cls, kinds)


def unpack(container: Any) -> tuple[Any, ...] | FrozenMap[Any, Any] | None:
    """Its items as a list or a map, or `None` if it is a leaf. A set maps to `None`s."""
    if not _holds_node(container):
        return None
    if isinstance(container, Mapping):
        return FrozenMap(container)
    if isinstance(container, AbstractSet) and not isinstance(container, MappingView):
        return FrozenMap(dict.fromkeys(container))
    if isinstance(container, (Sequence, MappingView, slice)):
        return tuple(_items(container))
    raise _refusal(container, "enter")


def repack(container: Any, items: Any) -> object:
    """What `unpack(container)` has become, in the class of `container`."""
    cls = type(container)
    if isinstance(container, tuple) and hasattr(cls, "_make"):
        return cls._make(items)
    if cls is slice and len(items) == len(_BOUNDS(container)):
        return slice(*items)
    if cls is deque:
        return deque(items, container.maxlen)
    if isinstance(container, MappingView):
        return list(items)
    if cls in _BUILT_FROM_ITEMS:
        return cls(items)
    raise _refusal(container, "rebuild")


def _refusal(container: object, verb: str) -> TypeError:
    return TypeError(
        f"cannot {verb} a {type(container).__name__} that holds nodes; "
        "use a list, a tuple or a dict"
    )


def _items(container: Any) -> Iterable[Any]:
    if type(container) is slice:
        return _BOUNDS(container)
    if isinstance(container, Mapping):
        return chain(container, container.values())
    if isinstance(container, (Sequence, AbstractSet, MappingView)):
        return container  # type: ignore[return-value]
    return container.flat if getattr(container.dtype, "hasobject", False) else ()


def _holds_node(container: object) -> bool:
    found = is_cyclic = False
    seen = {id(container): container}  # It keeps alive what a view makes on demand.
    stack = [container]
    while stack:
        for item in _items(stack.pop()):
            found = found or isinstance(item, Node)
            is_cyclic = is_cyclic or item is container
            if is_container_class(type(item)) and id(item) not in seen:
                seen[id(item)] = item
                stack.append(item)
        if found and isinstance(container, tuple):
            return True  # Any cycle has a mutable container in it, which will be asked.
    if found and is_cyclic:
        raise ValueError(f"cannot enter a {type(container).__name__} that holds itself")
    return found
