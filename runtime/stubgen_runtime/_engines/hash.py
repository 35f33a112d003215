"""Structural hashing: a value comes in; a number that equal values share goes out.

Python's hash of a tuple of ints is the same in every process, and does the mixing.
A bound variable counts by the distance to its binder, so a closed term has one hash
wherever it stands.
"""

from __future__ import annotations

from collections import Counter
from enum import Enum
from functools import lru_cache
from hashlib import blake2b
from numbers import Number
from typing import Any, Final, Generic, TypeVar

from .._core.frozen import FrozenMap, freeze
from .._core.graph import ByClass
from .._core.info import FieldInfo
from .._core.node import Node
from .._core.table import enum_info
from .children import LAYOUTS, Entry
from .equal import structural_equal
from .fast_paths import Compiler
from .scope_plans import PLANS
from .scoped_traversal import NO_REGION, Scope, Scoped
from .traversal import DEPTH, Task

_T = TypeVar("_T")
_SMALL = 1 << 60
"""Python hashes an int from zero up to this as itself."""
_MASK = (1 << 63) - 1
"""`__hash__` hands on unchanged what fits this."""


def structural_hash(a: object, *, map_free_vars: bool = False) -> int:
    """A hash that agrees with `structural_equal` under the same `map_free_vars`.

    It is the same in every process, unless it depends on a free variable's identity.
    """
    if PLANS[type(a)].is_flat:
        result: int = _Hashing.compiled[type(a)](None, a, a, DEPTH)
        return result & _MASK
    engine, a = _Hashing(), freeze(a)
    result = engine.compiled[type(a)](engine, a, a, DEPTH)
    if engine.identities and not map_free_vars and not engine.skipped_entries:
        free = (n for n, is_free in engine.identities.items() if is_free is not False)
        result = hash((result, *free))
    return result & _MASK


class StructuralKey(Generic[_T]):
    """A value as a key that `==` and `hash` take by its structure, as CSE needs."""

    __slots__ = ("_hash", "value")

    def __init__(self, value: _T) -> None:
        self.value: Final = value
        self._hash = structural_hash(value)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, StructuralKey):
            return NotImplemented
        return self._hash == other._hash and structural_equal(self.value, other.value)

    def __reduce__(self) -> tuple[Any, ...]:
        return StructuralKey, (self.value,)  # A copy has other variables.

    def __repr__(self) -> str:
        return f"StructuralKey({self.value!r})"


def _digest(data: bytes) -> int:
    return int.from_bytes(blake2b(data, digest_size=7).digest())


def _of_text(text: str) -> int:
    return _digest(text.encode(errors="surrogatepass"))


_of_name = lru_cache(maxsize=4096)(_of_text)


def _seed(cls: Any) -> int:
    info = cls._info_ if issubclass(cls, Node) else enum_info(cls)
    return _of_text(info.key if info else cls.__qualname__)


_SEEDS = ByClass(_seed)

# Singletons live for good, so their ids do. Interning one hashes those inside it,
# which keeps this table a step ahead of any recursion.
_SINGLETONS: dict[int, int] = {}


def _hash_leaf(value: Any, _: object) -> int:
    cls = type(value)
    if cls is str:
        return _of_name(value) if len(value) < 100 else _of_text(value)
    if cls is int and 0 <= value < _SMALL:
        return int(value)
    if value is None:
        return _SMALL
    if cls is int:
        content = _of_text(hex(value))
    elif cls is float:
        content = _of_text(value.hex())
    elif cls is bytes:
        content = _digest(value)
    elif isinstance(value, Node):
        if id(value) not in _SINGLETONS:
            fields = [getattr(value, field.name) for field in LAYOUTS[cls].fields]
            _SINGLETONS[id(value)] = structural_hash(fields, map_free_vars=True)
        content = _SINGLETONS[id(value)]
    elif isinstance(value, (str, Enum)):
        content = _of_name(str(value))
    else:
        # Of other objects, only numbers hash alike in every process.
        is_number = isinstance(value, Number) and cls.__hash__ is not None
        content = hash(value) if is_number else 0
    return hash((_SEEDS[cls], content))


def _shortcut(field: FieldInfo) -> str:
    return f"x if 0 <= x < {_SMALL} else" if field.type is int else ""


def _combine(cls: type, results: list[str]) -> str:
    return f"hash(({_SEEDS[cls]}, {', '.join(results)}))"


class _Hashing(Scoped):
    opaque_kind = "singleton"
    compiled = Compiler(_hash_leaf, _shortcut, _combine, opaque_kind).functions
    leaf = staticmethod(_hash_leaf)

    def __init__(self, *, is_for_key: bool = False) -> None:
        super().__init__()
        self.is_for_key = is_for_key
        self.numbers: dict[int, int] = {}
        """Dag nodes and unbound variables, in the order of their first meeting."""
        self.identities: dict[int, bool | None] = {}
        """By `id`, whether an unbound variable is free; `None` if only in a map."""
        self.open_maps = 0
        self.skipped_entries = False
        self.key_hashes: dict[int, int] = {}

    def meet(self, a: Any, b: Any) -> None:
        self.numbers.setdefault(id(a), len(self.numbers))

    def combine(self, a: Any, results: list[Any]) -> int:
        if LAYOUTS[type(a)].kind == "dag":
            results.append(self.numbers[id(a)])
        return hash((_SEEDS[type(a)], *results))

    def use(self, binder: Scope) -> int:
        return hash((-1, self.scope.level - binder.level))

    def unbound(self, a: Any, b: Any, combined: int) -> int:
        # Equality takes a map's entries in another order than this does, so it may
        # meet a definition before a use that comes first here.
        if self.region is NO_REGION:
            self.identities.setdefault(id(a), None if self.open_maps else True)
        elif not self.identities.get(id(a)):
            self.identities[id(a)] = False
        return hash((combined, self.numbers[id(a)]))

    def entries(self, a: FrozenMap[Any, Any], b: object) -> Task:
        keys = [(self._hash_key(key), key) for key in a]
        counts = Counter(number for number, _ in keys)
        results = []
        self.open_maps += 1
        for number, key in sorted(keys, key=lambda pair: pair[0]):
            results.append(number)
            if counts[number] == 1:
                results.append((yield Entry(key), a[key], a[key], None))
            else:
                # Equal maps need not list such entries in one order.
                self.skipped_entries = True
        self.open_maps -= 1
        return self.combine(a, results)

    def _hash_key(self, key: Any) -> int:
        layout = LAYOUTS[type(key)]
        if layout.is_leaf:
            return _hash_leaf(key, key)
        if type(key) is tuple:
            return hash(tuple(map(self._hash_key, key)))
        if layout.kind == "var" and (binder := self.binder_of(key)):
            return self.use(binder)
        if self.is_for_key:
            return _SEEDS[type(key)]  # Keys may nest to any depth.
        if id(key) not in self.key_hashes:
            engine = _Hashing(is_for_key=True)
            self.key_hashes[id(key)] = engine.run((None, key, key, None), DEPTH)
        return self.key_hashes[id(key)]
