"""`intern`: sharing the equal subterms of a program."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property
from typing import Any, TypeVar

from .._core.frozen import LISTS, FrozenMap
from .._core.node import Node
from .._core.plan import PLANS, Plan, reveal_leaf
from .._engines.frames import ORIGINAL, UP
from .._engines.leaves import leaf_key, same_leaf
from .._engines.parts import as_root, is_leaf, like_root, parts
from .._engines.rewrite import Run
from .._engines.rows import LEAF, Row
from .._engines.walk import structural_walk
from .copies import CopyingTable

_T = TypeVar("_T")
_CONTAINERS = *LISTS, FrozenMap


def intern(root: _T) -> _T:
    """The same program, with equal subterms shared.

    It merges only `tree` nodes, and only if their annotations agree too. The first of
    them gives the location and the other ignored fields. Variables stay themselves.
    """
    frozen = as_root(root)
    result: _T = like_root(root, frozen, _Interning(frozen).apply(frozen))
    return result


class _Table(CopyingTable):
    def row_for(self, cls: type, plan: Plan) -> Row | None:
        row = super().row_for(cls, plan)
        if row and plan.shape in ("var", "singleton"):
            row.build, row.leave = LEAF.build, None
        return row


_TABLE = _Table((), [(Node,)])


class _Interning(Run):
    """Keeps one node for each distinct subterm, and meets a node after its children."""

    def __init__(self, root: object) -> None:
        super().__init__(_TABLE, (), [self._share])
        self._root = root
        self._nodes: dict[Hashable, Node] = {}
        self._numbers: dict[Hashable, int] = {}
        """A number for each distinct list or map, which keeps the keys shallow."""
        self._containers: dict[int, tuple[int, object]] = {}
        self._leaves: dict[object, list[object]] = {}

    def _share(self, node: Node) -> Node:
        plan = PLANS[type(node)]
        if plan.shape == "tree":
            key = type(node), *map(self._key, plan.children.read(node))
            return self._nodes.setdefault(key, node)
        assert self.caller is not None
        original: Node = self.caller[UP][ORIGINAL]
        return node if node is original or id(original) not in self._fixed else original

    @cached_property
    def _fixed(self) -> set[int]:
        """The nodes that also lie where nothing is rebuilt, as in a variable's type.

        A dag node among them must stay itself, or it would become two.
        """
        holders: list[object] = []
        seen: dict[int, object] = {}
        stack: list[Any] = [self._root]
        while stack:
            value = stack.pop()
            shape = PLANS[type(value)].shape
            if shape in ("var", "singleton", "container"):
                holders.append(value)
            elif id(value) not in seen:
                seen[id(value)] = value
                holders += value if shape == "map" else ()
                stack += (child for _, child in parts(value))
        return set(map(id, structural_walk(holders)))

    def _key(self, value: Any) -> Hashable:
        """Two values have one key if they are the same leaves and nodes in one shape."""
        if isinstance(value, Node):
            return id(value)
        if type(value) in _CONTAINERS:
            return None, self._number(value)
        if not is_leaf(value):
            return id(value)
        return self._leaf_key(value)

    def _leaf_key(self, leaf: Any) -> Hashable:
        """The `id` of the first leaf that is the same, as equality judges that."""
        try:
            alike = self._leaves.setdefault(leaf_key(leaf), [])
        except TypeError:
            # Comparing each unhashable leaf with all the others would be quadratic.
            held = reveal_leaf(leaf)
            alike = self._leaves.setdefault((type(held), _summary(held)), [])
        for other in alike:
            if same_leaf(other, leaf):
                return id(other)
        alike.append(leaf)
        return id(leaf)

    def _number(self, root: Any) -> int:
        known = self._containers
        stack = [root]
        while stack:
            value = stack[-1]
            if id(value) in known:
                stack.pop()
                continue
            items = value if type(value) in LISTS else (*value, *value.values())
            inner = [i for i in items if type(i) in _CONTAINERS and id(i) not in known]
            if inner:
                stack += inner
                continue
            keys = tuple(map(self._key, items))
            key = (
                keys
                if type(value) in LISTS
                else frozenset(zip(keys, keys[len(value) :]))
            )
            known[id(value)] = self._numbers.setdefault(key, len(self._numbers)), value
        return known[id(root)][0]


def _summary(leaf: Any) -> Hashable:
    """What an unhashable leaf shares with those that are the same, and few others."""
    cls: Any = type(leaf)
    if cls.__repr__ is object.__repr__:
        return None
    return hash(leaf.tobytes() if hasattr(leaf, "tobytes") else repr(leaf))
