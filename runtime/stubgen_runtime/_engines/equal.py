"""Structural equality: two values come in; their first difference, if any, goes out."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, ClassVar

from .._core.forms import DTypeName, Scalar
from .._core.frozen import FrozenMap, freeze
from .._core.info import FieldInfo
from .._core.node import Node
from .._core.repr import node_repr
from .children import LAYOUTS, Entry, Step, place, same_leaf, spell
from .fast_paths import Compiler
from .scope_plans import PLANS
from .scoped_traversal import MISSING, NO_REGION, Differ, Scoped
from .traversal import DEPTH, Task


@dataclass(frozen=True, eq=False)
class Mismatch:
    """The first difference between two values."""

    MISSING: ClassVar[object] = MISSING
    """The side that lacks an item of a list or an entry of a map."""

    path: str
    """The way to it, such as `body.seq[1].value`. It is empty for the roots."""
    left: Any
    right: Any


def structural_equal(a: object, b: object, *, map_free_vars: bool = False) -> bool:
    """Whether `a` and `b` are the same, up to the renaming of bound variables.

    With `map_free_vars`, free variables may be renamed too, one for one.
    """
    if PLANS[type(a)].is_flat and type(b) is type(a):
        engine = None
    else:
        engine, a, b = _Equality(map_free_vars), freeze(a), freeze(b)
    try:
        _Equality.compiled[type(a)](engine, a, b, DEPTH)
    except Differ:
        return False
    return True


def first_mismatch(
    a: object, b: object, *, map_free_vars: bool = False
) -> Mismatch | None:
    """Where `a` and `b` first differ; `None` if they are structurally equal."""
    if (found := _difference(a, b, map_free_vars)) is None:
        return None
    steps, left, right, _ = found
    return Mismatch(spell(steps), left, right)


def assert_structural_equal(
    a: object, b: object, *, map_free_vars: bool = False
) -> None:
    """Raise `AssertionError`, with the path and both sides, if `a` and `b` differ."""
    __tracebackhide__ = True  # pytest then reports the caller's line.
    if found := _difference(a, b, map_free_vars):
        steps, left, right, reason = found
        variables: dict[Node, str] = {}
        raise AssertionError(
            f"not structurally equal at {place(steps)}: {reason}\n"
            f"  left:  {node_repr(left, variables)}\n"
            f"  right: {node_repr(right, variables)}"
        )


def _difference(
    a: object, b: object, map_free_vars: bool
) -> tuple[list[Step], Any, Any, str] | None:
    if structural_equal(a, b, map_free_vars=map_free_vars):
        return None
    engine = _Equality(map_free_vars)
    try:
        # With no depth to spend, it avoids the compiled functions, which keep no path.
        engine.run((None, freeze(a), freeze(b), None), 0)
    except Differ as difference:
        left, right, reason = difference.args
        return engine.trace[::-1], left, right, reason
    return None


def _compare_leaves(a: Any, b: Any) -> None:
    if not (a is b if isinstance(a, Node) else same_leaf(a, b)):
        raise Differ(a, b, "the values differ")


def _shortcut(field: FieldInfo) -> str:
    form = field._form
    exact = isinstance(form, DTypeName | Scalar) and field.type is not float
    return "None if x == y else" if exact else "None if x is y else"


class _Equality(Scoped):
    """Every result is `None`, and a difference is raised."""

    opaque_kind = "singleton"
    compiled = Compiler(
        _compare_leaves, _shortcut, lambda *_: "None", opaque_kind, has_two_sides=True
    ).functions
    leaf = staticmethod(_compare_leaves)

    def __init__(self, map_free_vars: bool) -> None:
        super().__init__()
        self.map_free_vars = map_free_vars
        # Dag nodes and unbound variables pair off one for one, and for good.
        self.partners: dict[int, Any] = {}
        self.taken: set[int] = set()
        self.unpaired_keys: set[int] = set()

    def combine(self, a: Any, results: list[Any]) -> None:
        return None

    def meet(self, a: Any, b: Any) -> None:
        if self.partners.get(id(a), MISSING if id(b) in self.taken else b) is not b:
            raise Differ(a, b, "one of them was matched with another before")
        if LAYOUTS[type(a)].kind == "dag":
            self._pair(a, b)

    def unbound(self, a: Any, b: Any, combined: None) -> None:
        if id(a) not in self.partners:
            if a is not b and self.region is NO_REGION and not self.map_free_vars:
                raise Differ(a, b, "they are different free variables")
            self._pair(a, b)

    def _pair(self, a: Any, b: Any) -> None:
        if a is not b and id(a) in self.unpaired_keys:
            self.unpaired_keys.remove(id(a))
            self.epoch += 1  # A map that matched by this key may match no longer.
        self.partners[id(a)] = b
        self.taken.add(id(b))

    def entries(self, a: FrozenMap[Any, Any], b: FrozenMap[Any, Any]) -> Task:
        unmatched = {self._identify(key, is_left=False): key for key in b}
        for key, value in a.items():
            other = unmatched.pop(self._identify(key, is_left=True), MISSING)
            if other is MISSING:
                raise self.absent(Entry(key), value, MISSING)
            yield Entry(key), value, b[other], None
        for key in unmatched.values():
            raise self.absent(Entry(key), MISSING, b[key])

    def _identify(self, key: Any, is_left: bool) -> object:
        """What a key has in common with its match. Keys define nothing."""
        kind = LAYOUTS[type(key)].kind
        if type(key) is tuple:
            return tuple, *(self._identify(item, is_left) for item in key)
        if kind == "var" and (binder := self.binder_of(key, is_left=is_left)):
            return binder
        if kind in ("var", "dag") and is_left:
            if id(key) not in self.partners:
                self.unpaired_keys.add(id(key))
            key = self.partners.get(id(key), key)
        return type(key), key.hex() if type(key) is float else key
