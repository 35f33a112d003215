"""`copy.deepcopy`, at any depth and with sharing between roots."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from .._core.frozen import LISTS, FrozenMap
from .._core.graph import ByClass, Split, post_order
from .._core.node import Node
from .._core.plan import PLANS
from .parts import FROZEN_PARTS, deep_fields


def deepcopy_node(root: Node, memo: dict[int, Any]) -> Any:
    """Copy everything below `root` but singletons, through the caller's `memo`."""
    for value, parts in post_order(root, _PARTS, memo):
        copies = []
        for part in parts:
            key = id(part)
            copies.append(memo[key] if key in memo else copy.deepcopy(part, memo))
        # An extern that refers back to `value` may have had it copied in the meantime.
        memo.setdefault(id(value), _BUILDERS[type(value)](value, copies))
    return memo[id(root)]


copy_leaf = copy.deepcopy
"""What the native core calls for a part that has no parts of its own."""


def _is_singleton(cls: type) -> bool:
    return issubclass(cls, Node) and PLANS[cls].shape == "singleton"


def _parts(cls: type) -> Split | None:
    return (lambda node: ()) if _is_singleton(cls) else FROZEN_PARTS[cls]


def _builder(cls: Any) -> Callable[[Any, list[Any]], object]:
    """A function from a value and the copies of its parts to its own copy."""
    if cls in LISTS:
        return lambda _, copies: cls(copies)
    if cls is FrozenMap:
        return lambda _, copies: FrozenMap(zip(copies[::2], copies[1::2]))
    if _is_singleton(cls):
        return lambda node, _: node
    allocate = cls._unchecked_
    leaves = [
        (field.info.index, field.info.name)
        for field in PLANS[cls].fields
        if field not in deep_fields(cls)
    ]

    def build(node: Node, copies: list[Any]) -> object:
        for index, name in leaves:
            copies.insert(index, getattr(node, name))
        return allocate(*copies)

    return build


_PARTS = ByClass(_parts)
_BUILDERS = ByClass(_builder)
