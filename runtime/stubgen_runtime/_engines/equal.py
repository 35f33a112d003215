"""Structural equality, and the first difference between two values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar

from .._backend import native
from .._core.node import Node
from .._core.plan import PLANS, reveal_leaf
from .._core.repr import node_repr
from .hashing import outline
from .key_pairing import Hints, OpenEntry, next_guesses
from .leaves import EXACT, leaf_key, same_leaf
from .loop import Differ, Frame, Task
from .parts import as_root
from .paths import Entry, Step, place, spell
from .scoped import MISSING, Scoped
from .scopes import USES
from .variables import free_vars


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
    verdict = native.structural_equal(a, b, map_free_vars, False) if native else None
    if verdict is None:
        a, b = as_root(a), as_root(b)
        verdict = _native_verdict(a, b, map_free_vars)
    return _search(a, b, map_free_vars)[0] is None if verdict is None else verdict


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
    """Raise `AssertionError`, with the path and both sides, if `a` and `b` differ.

    Where their types have a syntax, the message ends with a diff of the two texts.
    """
    __tracebackhide__ = True  # pytest then reports the caller's line.
    a, b = as_root(a), as_root(b)
    if found := _difference(a, b, map_free_vars):
        steps, left, right, reason = found
        variables: dict[Node, str] = {}
        raise AssertionError(
            f"not structurally equal at {place(steps)}: {reason}\n"
            f"  left:  {node_repr(left, variables)}\n"
            f"  right: {node_repr(right, variables)}"
            + "".join(f"\n{line}" for line in _text_diff(a, b))
        )


def _text_diff(a: object, b: object) -> list[str]:
    from .._shown import has_syntax
    from .walk import structural_walk

    try:
        if not any(map(has_syntax, structural_walk((a, b)))):
            return []
        from .._text.diff import text_diff

        return text_diff(a, b)
    except Exception as error:  # noqa: BLE001 - It must not hide the failed assertion.
        return [f"  (their texts could not be compared: {error!r})"]


_Difference = tuple[list[Step], Any, Any, str]


def _native_verdict(a: object, b: object, map_free_vars: bool) -> bool | None:
    return native.structural_equal(a, b, map_free_vars, True) if native else None


def _difference(a: object, b: object, map_free_vars: bool) -> _Difference | None:
    a, b = as_root(a), as_root(b)
    if _native_verdict(a, b, map_free_vars):
        return None
    found, first = _search(a, b, map_free_vars)
    if found and (
        first.refused_a_key
        or (first.widest_open_map and not set(free_vars(a)).isdisjoint(free_vars(b)))
    ):
        # No pairing works. Where the sides share variables, TVM's is the one to explain.
        return _Equality(map_free_vars, pairs_keys=False).compare(a, b) or found
    return found


def _search(
    a: object, b: object, map_free_vars: bool
) -> tuple[_Difference | None, _Equality]:
    """The difference if no pairing of open keys removes it, and the first attempt."""
    first = _Equality(map_free_vars)
    found = first.compare(a, b)
    if found is None or first.widest_open_map < 2:
        return found, first
    certain = _Equality(True, hints={})
    if difference := certain.compare(a, b):
        return difference, first
    guesses: list[Iterator[Hints]] = [certain.guesses()]
    while guesses:
        if (hints := next(guesses[-1], None)) is None:
            guesses.pop()
        elif (attempt := _Equality(True, hints)).compare(a, b) is None:
            if not attempt.put_off[0]:
                return None, first
            guesses.append(attempt.guesses())
    return found, first


class _Equality(Scoped):
    """Its results mean nothing, and a difference is raised.

    A key of a map is open if it has a free variable that may be renamed and has no
    partner yet. Without `hints`, open keys pair off in order. With them, an open key
    follows its hint, and one that has none is put off.
    """

    has_two_sides = compares = True
    has_results = False

    def __init__(
        self,
        map_free_vars: bool,
        hints: Hints | None = None,
        *,
        pairs_keys: bool = True,
    ) -> None:
        super().__init__()
        self.map_free_vars = map_free_vars
        self.partners: tuple[Hints, Hints] = {}, {}
        """By `id` on each side. Dag nodes and unbound variables pair off for good."""
        self.unpaired_keys: set[int] = set()
        self.hints = hints
        self.pairs_keys = pairs_keys
        """If not, a key with no partner matches itself and nothing else, as in TVM."""
        self.refused_a_key = False
        self.widest_open_map = 0
        """The most entries of any map with an open key. With two, order is a guess."""
        self.put_off: tuple[list[OpenEntry], list[OpenEntry]] = [], []

    def compare(self, a: object, b: object) -> _Difference | None:
        try:
            self.traverse(a, b)
        except Differ as difference:
            left, right, reason = difference.args
            return self.trace, left, right, reason
        return None

    def guesses(self) -> Iterator[Hints]:
        return next_guesses(*self.put_off, (self.hints or {}) | self.partners[0])

    def leaf(self, a: Any, b: Any) -> None:
        if a is b:
            return
        if (cls := type(a)) is not type(b):
            raise Differ(a, b, "the types differ")
        if cls in EXACT and a == b:
            return
        if isinstance(a, Node) or not same_leaf(a, b):
            raise Differ(reveal_leaf(a), reveal_leaf(b), "the values differ")

    def meet(self, a: Any, b: Any) -> None:
        left, right = self.partners
        if left.get(id(a), MISSING if id(b) in right else b) is not b:
            raise Differ(a, b, "one of them was matched with another before")
        if PLANS[type(a)].shape == "dag":
            self._pair(a, b)

    def unbound(self, a: Any, b: Any, combined: None, frame: Frame) -> None:
        if id(a) not in self.partners[0]:
            if a is not b and self.region is USES and not self.map_free_vars:
                raise Differ(a, b, "they are different free variables")
            self._pair(a, b)

    def _pair(self, a: Any, b: Any) -> None:
        if a is not b and not self.unpaired_keys.isdisjoint((id(a), id(b))):
            self.unpaired_keys -= {id(a), id(b)}
            # A map that matched by this key may match no longer.
            self.memo.generation += 1
        self.partners[0][id(a)], self.partners[1][id(b)] = b, a

    def entries(self, a: Any, b: Any, results: list[Any]) -> Task:
        unmatched = {self._identify(key, is_left=False): key for key in b}
        candidates = (key for key in b if self._open_variables(key, is_left=False))
        put_off, scope = [], self.scopes.current
        for key, value in a.items():
            if self.scopes.current is not scope:  # A pattern may have defined a key.
                unmatched = {self._identify(k, False): k for k in unmatched.values()}
                scope = self.scopes.current
            if variables := self._open_variables(key, is_left=True):
                if self.hints is None:
                    self.widest_open_map = max(self.widest_open_map, len(a))
                    pairs = [(key, other) for other in islice(candidates, 1)]
                elif all(id(variable) in self.hints for variable in variables):
                    pairs = [
                        (variable, self.hints[id(variable)]) for variable in variables
                    ]
                else:
                    put_off.append(key)
                    continue
                region, self.region = self.region, USES  # A key is always a use.
                yield from ((Entry(key), x, y, None) for x, y in pairs)
                self.region = region
            other = unmatched.pop(self._identify(key, is_left=True), MISSING)
            if other is MISSING:
                raise self.absent(Entry(key), value, MISSING)
            yield Entry(key), value, b[other], None
        if len(unmatched) != len(put_off):
            if len(unmatched) < len(put_off):
                raise self.absent(Entry(put_off[-1]), a[put_off[-1]], MISSING)
            key = list(unmatched.values())[len(put_off)]
            raise self.absent(Entry(key), MISSING, b[key])
        group = len(self.put_off[0])
        for side, keys in enumerate((put_off, unmatched.values())):
            self.put_off[side].extend(
                self._open_entry(group, key, (a, b)[side][key], not side)
                for key in keys
            )
        results.append(None)

    def _identify(self, key: Any, is_left: bool) -> object:
        """What a key has in common with its match. Keys define nothing."""
        shape = PLANS[type(key)].shape
        if shape == "list":
            return tuple, *(self._identify(item, is_left) for item in key)
        if shape == "var" and (binder := self.binder_of(key, is_left)):
            return binder
        if shape in ("var", "dag") and is_left:
            if id(key) in self.partners[0]:
                return leaf_key(self.partners[0][id(key)])
            if id(key) in self.partners[1] and self.pairs_keys:
                self.refused_a_key = True
                return MISSING  # On the other side, it stands for another.
            self.unpaired_keys.add(id(key))
        return leaf_key(key)

    def _open_variables(self, key: Any, is_left: bool) -> list[Any]:
        if not (self.pairs_keys and self.map_free_vars):
            return []
        shape = PLANS[type(key)].shape
        if shape == "list":
            return [v for item in key for v in self._open_variables(item, is_left)]
        is_unpaired = shape == "var" and id(key) not in self.partners[not is_left]
        return [key] if is_unpaired and not self.binder_of(key, is_left) else []

    def _open_entry(self, group: int, key: Any, value: Any, is_left: bool) -> OpenEntry:
        # In a tuple, what the value defines with `scope: all` would bind the key.
        shape, variables = outline(as_root({0: key, 1: value}))
        free = [v for v in variables if not self.scopes.binder(v, is_left)]
        return OpenEntry((group, shape), self._open_variables(key, is_left), free)
