"""`copy.deepcopy`, at any depth and with sharing between roots."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from .._allocate import allocate, local_of
from .._core.compile import Function
from .._core.forms import DTypeName, Member, Scalar
from .._core.frozen import FrozenMap
from .._core.graph import ByClass, Split, frozen_splitter, post_order
from .._core.node import Node

_Memo = dict[int, Any]
_DEPTH = 30
"""How far a copy recurses, which is the fast way, before it lists what lies below."""


def deepcopy_node(root: Node, memo: _Memo) -> Any:
    """Copy everything below `root` but singletons, through the caller's `memo`."""
    return _copy(root, memo, _DEPTH)


def _copy(value: object, memo: _Memo, depth: int) -> Any:
    if (key := id(value)) in memo:
        return memo[key]
    # An extern that refers back to `value` may have it copied in the meantime.
    return memo.setdefault(key, _COPIERS[type(value)](value, memo, depth - 1))


def _copier(cls: Any) -> Callable[[Any, _Memo, int], Any]:
    if cls in (tuple, FrozenMap):
        return _copy_container
    if not issubclass(cls, Node):
        return lambda value, memo, _: copy.deepcopy(value, memo)
    if cls._info_.kind == "singleton":
        return lambda value, *_: value
    code = Function(f"{cls._info_.key}.deepcopy", ["node", "memo", "depth"])
    code.add(f"if not depth: return {code.bind(_copy_from_below)}(node, memo)")
    copiers = code.bind(_COPIERS)
    for field in cls._info_.fields:
        part = local_of(field)
        if isinstance(field._form, (Scalar, DTypeName, Member)):
            code.add(f"{part} = node.{field.name}")
        else:  # `_copy`, without the call.
            new = f"{copiers}[type(old)](old, memo, depth - 1)"
            code.add(
                f"if ({part} := memo.get(key := id(old := node.{field.name}))) is None:",
                f"    {part} = memo.setdefault(key, {new})",
            )
    allocate(code, cls._info_)
    return code.compile()


def _copy_container(value: Any, memo: _Memo, depth: int) -> Any:
    if not depth:
        return _copy_from_below(value, memo)
    if type(value) is tuple:
        return tuple([_copy(item, memo, depth) for item in value])
    return FrozenMap(
        [(_copy(k, memo, depth), _copy(v, memo, depth)) for k, v in value.items()]
    )


def _copy_from_below(root: object, memo: _Memo) -> Any:
    """With children first, each value finds its parts in the memo."""
    for value, _ in post_order(root, _COPIED, memo):
        _copy(value, memo, _DEPTH)
    return memo[id(root)]


def _copied_splitter(cls: type) -> Split | None:
    is_kept = issubclass(cls, Node) and cls._info_.kind == "singleton"
    return None if is_kept else frozen_splitter(cls)


_COPIERS = ByClass(_copier)
_COPIED = ByClass(_copied_splitter)
