"""The engine under `structural_hash`.

Python's hash of a tuple of ints is the same in every process, and does the mixing.
A bound variable counts by the distance to its binder, so a closed term has one hash
wherever it stands. A free variable counts by its identity. Dag nodes, and unbound
variables that equality may rename, count by the order in which they are first met.
"""

from __future__ import annotations

from collections import Counter
from typing import Any

from .._backend import native
from .._core.node import Node
from .._core.plan import PLANS
from .leaves import SEEDS, SMALL, hash_leaf
from .loop import Frame, Task
from .paths import Entry
from .scoped import Scoped
from .scopes import USES, Scope

MASK = (1 << 63) - 1
"""`__hash__` hands on unchanged what fits this."""

# Singletons live for good, so their ids do. Interning one hashes those inside it,
# which keeps this table a step ahead of any recursion.
_SINGLETONS: dict[int, int] = {}


def hash_frozen(root: object, map_free_vars: bool) -> int:
    result = native.structural_hash(root, map_free_vars) if native else None
    return Hashing(map_free_vars).hash(root) if result is None else result


def outline(value: object) -> tuple[int, list[Any]]:
    """The hash of `value` if its free variables may be renamed, and those in order."""
    engine = Hashing(True)
    result = engine.hash(value)
    numbered = (node for _, node in engine.numbers.values())
    return result, [node for node in numbered if PLANS[type(node)].shape == "var"]


def hash_any_leaf(leaf: Any) -> int:
    """`hash_leaf`, for singletons too."""
    if not isinstance(leaf, Node):
        return hash_leaf(leaf)
    if id(leaf) not in _SINGLETONS:
        fields = tuple(PLANS[type(leaf)].compared.read(leaf))
        _SINGLETONS[id(leaf)] = hash_frozen(fields, True)
    return hash((SEEDS[type(leaf)], _SINGLETONS[id(leaf)]))


def hash_node_key(key: object) -> int:
    """The hash of a key of a map, which is matched with no regard to what is around it."""
    result: int = Hashing(True, is_for_key=True).traverse(key, key)
    return result


class Hashing(Scoped):
    compares = True

    def __init__(self, map_free_vars: bool, *, is_for_key: bool = False) -> None:
        super().__init__()
        self.map_free_vars = map_free_vars
        self.is_for_key = is_for_key
        self.free: set[int] = set()
        """The variables that count by their identity."""
        self.numbers: dict[int, tuple[int, Any]] = {}
        """Dag nodes and the other unbound variables, each with its number."""
        self.maybe_free: dict[int, bool] = {}
        """For each numbered variable, whether no definition of it has been met."""
        self.open_maps = 0
        self.skipped_entries = False
        self.key_hashes: dict[int, int] = {}

    def hash(self, root: object) -> int:
        return self.unmasked(root) & MASK

    def unmasked(self, root: object) -> int:
        result: int = self.traverse(root, root)
        if self.map_free_vars or self.skipped_entries or not self.maybe_free:
            return result
        return hash((result, *(n for n, is_free in self.maybe_free.items() if is_free)))

    def leaf(self, a: Any, b: Any) -> int:
        if type(a) is int and 0 <= a < SMALL:
            return a
        return hash_any_leaf(a)

    def meet(self, a: Any, b: Any) -> None:
        if id(a) in self.numbers or id(a) in self.free:
            return
        # Equality takes a map's entries in another order than this does, so it may
        # meet a definition before a use that comes first here, or that is skipped.
        may_be_defined = (
            self.open_maps or self.skipped_entries or self.region is not USES
        )
        if PLANS[type(a)].shape == "dag" or self.map_free_vars or may_be_defined:
            self.numbers[id(a)] = len(self.numbers), a
        else:
            self.free.add(id(a))

    def combine(self, a: Any, results: list[Any]) -> int:
        if self.numbers and PLANS[type(a)].shape == "dag":
            results.append(self.numbers[id(a)][0])
        return hash(tuple(results))

    def use_of(self, binder: Scope) -> int:
        # What the base does, less the cost of a call.
        if binder.level < self.memo.outermost:  # noqa: PLR1730
            self.memo.outermost = binder.level
        return hash((-1, self.scopes.current.level - binder.level))

    def unbound(self, a: Any, b: Any, combined: int, frame: Frame) -> int:
        if id(a) in self.free:
            return hash((combined, id(a)))
        is_use = self.region is USES
        self.maybe_free[id(a)] = is_use and self.maybe_free.get(id(a), True)
        return hash((combined, self.numbers[id(a)][0]))

    def entries(self, a: Any, b: object, results: list[Any]) -> Task:
        keys = [(self._hash_key(key), key) for key in a]
        counts = Counter(number for number, _ in keys)
        self.open_maps += 1
        for number, key in sorted(keys, key=lambda pair: pair[0]):
            results.append(number)
            if counts[number] == 1:
                yield Entry(key), a[key], a[key], None
            else:
                # Equal maps need not list such entries in one order.
                self.skipped_entries = True
        self.open_maps -= 1
        results.append(self.combine(a, results))

    def _hash_key(self, key: Any) -> int:
        plan = PLANS[type(key)]
        if plan.shape in ("leaf", "container"):
            return self.leaf(key, key)
        if plan.shape == "list":
            return hash(tuple(map(self._hash_key, key)))
        if plan.shape == "var" and (binder := self.binder_of(key)):
            return self.use_of(binder)
        if self.is_for_key:
            return SEEDS[type(key)]  # Keys may nest to any depth.
        if id(key) not in self.key_hashes:
            self.key_hashes[id(key)] = hash_node_key(key)
        return self.key_hashes[id(key)]
