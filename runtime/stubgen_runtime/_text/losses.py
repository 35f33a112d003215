"""What text would lose of a program, and the limits on its size."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from types import EllipsisType, NoneType
from typing import Any

from .._core.dtype import DType
from .._core.frozen import LISTS, FrozenList, FrozenMap
from .._core.graph import ByClass, Split, post_order, reader, splitter
from .._core.info import FieldInfo
from .._core.lazy import LazyHook
from .._core.node import Node
from .._core.plan import PLANS
from .._core.sets import is_flags
from .._core.table import enum_info
from .._engines.equal import structural_equal
from .._engines.leaves import EXACT

MAX_VALUES = 20_000_000
"""The nodes and items of a program, with each shared part counted wherever it stands."""
MAX_CHARACTERS = 1 << 28
MAX_KEY_DEPTH = 100
"""Python hashes a tuple by recursion in C, which nothing else would stop."""

CONTAINERS: dict[str, type] = {
    "py.list": list,
    "py.frozenlist": FrozenList,
    "py.frozenset": frozenset,
    "py.dict": dict,
}
"""The containers that have a plain form, by its key."""

_PLAIN = frozenset({*EXACT, NoneType, EllipsisType, float, complex, DType})
_SPLITTERS = ByClass(splitter)


class Lost(ValueError):
    """Text cannot hold this. The printer adds the place."""


def alike(a: Any, b: Any, depth: int = 3) -> bool:
    """`structural_equal`, but a part that both have is not read."""
    if a is b or (cls := type(a)) is not type(b):
        return a is b
    if cls in EXACT:
        return bool(a == b)
    plan = PLANS[cls]
    if depth and plan.shape == "tree" and plan.compared.is_plain:
        a, b = plan.compared.read(a), plan.compared.read(b)
    elif not depth or plan.shape != "list":
        return structural_equal(a, b)
    if len(a) != len(b):
        return False
    for x, y in zip(a, b):
        if x is not y and not alike(x, y, depth - 1):
            return False
    return True


class Derivation:
    """Tells whether parsing would give a derived field the value that it has."""

    def __init__(self, field: FieldInfo) -> None:
        assert field._declared.derive
        self.field, hook = field, field._declared.derive
        self.hook, self.read = hook.function, reader(hook.fields)

    @cached_property
    def function(self) -> Any:
        return self.hook.function if isinstance(self.hook, LazyHook) else self.hook

    def check(self, node: Node) -> None:
        stored = getattr(node, self.field.name)
        try:
            fresh = self.function(*self.read(node))
            if (
                fresh is stored
                or alike(fresh, stored)
                or alike(self.field._coerce(fresh), stored)
            ):
                return
        except Exception as error:
            raise Lost(
                f"its {self.field.name}, whose hook now fails: {error}"
            ) from error
        raise Lost(f"its {self.field.name}, which is not what the hook derives")


def obstacle(value: object, *, takes_nodes: bool) -> Any:
    """A part that is no plain data; `None` if there is none. A variable is never plain."""
    done: dict[int, object] = {}
    try:
        for whole, parts in post_order((value,), _SPLITTERS, done):
            done[id(whole)] = whole
            for part in parts:
                if isinstance(part, Node):
                    if not takes_nodes or part._info_.kind in ("var", "dag"):
                        return part
                elif (
                    id(part) not in done
                    and type(part) not in _PLAIN
                    and not enum_info(type(part))
                    and not is_flags(part)
                ):
                    return part
    except ValueError:  # It holds itself.
        return value
    return None


def check_key(key: object) -> None:
    """Parsing makes new nodes, and a map finds most of those by identity."""
    for part in check_depth(key):
        info = part._info_ if isinstance(part, Node) else None
        if info and info.eq == "identity" and info.kind not in ("var", "singleton"):
            raise Lost(f"a map whose key is a {info.key}, which is found by identity")


def check_depth(key: object) -> list[Any]:
    """A key, and all that its tuples and maps hold."""
    level: list[Any] = [key]
    found = []
    for _ in range(MAX_KEY_DEPTH + 1):
        found += level
        maps = [whole for whole in level if type(whole) is FrozenMap]
        level = [part for whole in level if type(whole) in LISTS for part in whole]
        level += [part for whole in maps for entry in whole.items() for part in entry]
        if not level:
            return found
    raise Lost(f"a key of a map that nests over {MAX_KEY_DEPTH} deep")


def _written(cls: type) -> Split | None:
    if not issubclass(cls, Node):
        return splitter(cls)
    names = [f.name for f in cls._info_.fields if not f.derived and not f.location]
    if cls._info_.kind == "var":  # Its fields are written only where it is defined.
        return None
    return lambda node: [getattr(node, name) for name in names]


_WRITTEN = ByClass(_written)


def is_too_large(root: object) -> bool:
    """Whether it has over `MAX_VALUES` parts as a tree. This reads each distinct part once."""
    sizes: dict[int, int] = {}
    parts: Sequence[Any]
    for whole, parts in post_order(root, _WRITTEN, sizes):
        below = (sizes.get(id(part), not isinstance(whole, Node)) for part in parts)
        sizes[id(whole)] = size = 1 + sum(below)
        if size > MAX_VALUES:
            return True
    return False
