"""Nodes as keys: the `hash` of an `eq: structural` node, and what a singleton is kept by."""

from __future__ import annotations

import weakref
from collections.abc import Hashable
from contextlib import suppress
from numbers import Number
from typing import Any

from .._backend import native
from .._core.node import Node
from .._core.plan import PLANS, reveal_leaf
from .hash import StructuralKey, structural_hash
from .hashing import MASK, Hashing
from .leaves import compares_by_entries, compares_by_items
from .loop import Frame, Task
from .scoped import DONE
from .scopes import USES, Holder


class _Known(weakref.ref[Any]):
    """The hash of a live node. A table, not a slot, so that other nodes stay small."""

    __slots__ = ("key", "result", "table")
    key: int
    result: int
    table: dict[int, _Known]


PORTABLE: dict[int, _Known] = {}
"""By `id`, hashes that are also a node's result inside a value that binds nothing."""
_OTHERS: dict[int, _Known] = {}


def keep(node: Node, result: int, is_portable: bool) -> None:
    known = _Known(node, _forget)
    known.key, known.result = id(node), result
    known.table = PORTABLE if is_portable else _OTHERS
    known.table[known.key] = known


def _forget(known: _Known) -> None:
    known.table.pop(known.key, None)


def node_hash(node: Node) -> int:
    """`structural_hash(node)`, which is kept for it and for such nodes inside it."""
    if known := PORTABLE.get(id(node)) or _OTHERS.get(id(node)):
        return known.result & MASK
    if not (outcome := native and native.hash_and_keep(node)):
        engine = _KeepingHashes()
        outcome = engine.unmasked(node), engine.is_portable(), engine.has_reused
    result, is_portable, has_reused = outcome
    if has_reused and not is_portable:
        result = structural_hash(node)
    keep(node, result, is_portable)
    return result & MASK


class _KeepingHashes(Hashing):
    allowance = 0

    def __init__(self) -> None:
        super().__init__(False)
        self.has_reused = False

    def is_portable(self) -> bool:
        """Whether no result so far depends on what was met before it."""
        return not self.numbers and not self.skipped_entries

    def is_new(self, value: object) -> bool:
        """Never so for a structural node, which must pass through `start`."""
        return not _is_structural(value) and super().is_new(value)

    def start(
        self, a: Any, b: Any, holder: Holder | None, results: list[Any], frame: Frame
    ) -> Task:
        stands_alone = self.region is USES and not (self.scopes.current.level or holder)
        if not _is_structural(a) or not stands_alone or self.open_maps:
            return super().start(a, b, holder, results, frame)
        if known := PORTABLE.get(id(a)):
            # It may have free variables, so what holds it is not known to be closed.
            self.has_reused, self.memo.outermost = True, 0
            results.append(known.result)
            return DONE
        return self._keeping(a, super().start(a, b, holder, results, frame), results)

    def _keeping(self, node: Node, task: Task, results: list[Any]) -> Task:
        yield from task
        if self.is_portable():
            keep(node, results[-1], is_portable=True)


def _is_structural(value: object) -> bool:
    return isinstance(value, Node) and value._info_.eq == "structural"


def singleton_key(node: Node) -> Hashable:
    """What a singleton is interned on. A tuple's `==` would merge 1, 1.0 and True."""
    fields = tuple(PLANS[type(node)].compared.read(node))
    return _SingletonKey(fields)


class _SingletonKey(StructuralKey[Any]):
    __slots__ = ()

    def __init__(self, value: object) -> None:
        self.value = value  # type: ignore[misc]
        self._hash = _LocalHashing(False).hash(value)


class _LocalHashing(Hashing):
    """A hash for this process only, which can therefore tell externs apart."""

    def leaf(self, a: Any, b: Any) -> int:
        result = super().leaf(a, b)
        with suppress(TypeError):
            return hash((result, _local_key(reveal_leaf(a))))
        return result


def _local_key(leaf: Any) -> object:
    """What the same leaves share. Python hashes each NaN differently."""
    if isinstance(leaf, Number):
        return hash(leaf) if leaf == leaf else None  # noqa: PLR0124
    if compares_by_items(leaf):
        return tuple(map(_local_key, leaf))
    if compares_by_entries(leaf):
        return frozenset((key, _local_key(item)) for key, item in leaf.items())
    if type(leaf) is set:
        return frozenset(leaf)
    is_array = hasattr(leaf, "shape") and hasattr(leaf, "tolist")
    return _local_key(leaf.tolist()) if is_array else leaf
