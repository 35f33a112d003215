"""`copy.deepcopy`, at any depth and with sharing between roots."""

from __future__ import annotations

import copy
from collections.abc import Callable
from itertools import chain
from typing import Any

from ._compile import Function
from ._forms import DTypeName, Member, Scalar
from ._frozen import FrozenMap
from ._graph import ByClass, Split, frozen_splitter, post_order
from ._node import Node

_Memo = dict[int, Any]
_DEPTH = 30
"""How far a copy recurses, which is the fast way, before it lists what lies below."""


def deepcopy_node(root: Node, memo: _Memo) -> Any:
    """Copy everything below `root` but singletons, through the caller's `memo`."""
    return _COPIERS[type(root)](root, memo, _DEPTH)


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
    parts = []
    for field in cls._info_.fields:
        if isinstance(field._form, (Scalar, DTypeName, Member)):
            parts.append(f"node.{field.name}")
            continue
        parts.append(part := f"f{field.index}")
        code.add(
            f"if ({part} := memo.get(id(old := node.{field.name}))) is None:",
            f"    {part} = {copiers}[type(old)](old, memo, depth - 1)",
        )
    # An extern that refers back to this node has had it copied already.
    new = f"{code.bind(cls._unchecked_)}({', '.join(parts)})"
    code.add(f"return memo.setdefault(id(node), {new})")
    return code.compile()


def _copy_container(value: Any, memo: _Memo, depth: int) -> Any:
    if not depth:
        return _copy_from_below(value, memo)
    parts = []
    for old in value if type(value) is tuple else chain(*value.items()):
        if (part := memo.get(id(old))) is None:
            part = _COPIERS[type(old)](old, memo, depth - 1)
        parts.append(part)
    if type(value) is tuple:
        return memo.setdefault(id(value), tuple(parts))
    return memo.setdefault(id(value), FrozenMap(zip(parts[::2], parts[1::2])))


def _copy_from_below(root: object, memo: _Memo) -> Any:
    """With children first, each value finds its parts in the memo."""
    for value, _ in post_order(root, _COPIED, memo):
        _COPIERS[type(value)](value, memo, _DEPTH)
    return memo[id(root)]


def _copied_splitter(cls: type) -> Split | None:
    is_kept = issubclass(cls, Node) and cls._info_.kind == "singleton"
    return None if is_kept else frozen_splitter(cls)


_COPIERS = ByClass(_copier)
_COPIED = ByClass(_copied_splitter)
