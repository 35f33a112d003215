"""The fields of a node that the `rich` library is given to pretty-print.

It recurses, and writes a shared node out at each occurrence. So it gets stand-ins for
the parts of a program that is too deep or too large, and the nodes themselves otherwise.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

from .frozen import FrozenMap
from .node import Node
from .repr import given_name, outline

MOST_LEVELS = 50
MOST_PARTS = 10_000

Fields = list[tuple[str, Any]]


class _Cut:
    def __repr__(self) -> str:
        return "..."


class _StandIn:
    def __init__(self, fields: Fields) -> None:
        self.fields = fields

    def __rich_repr__(self) -> Fields:
        return self.fields


@cache
def _stand_in(name: str) -> type[_StandIn]:
    """`rich` shows the name of an object's class."""
    return type(name, (_StandIn,), {})


def rich_fields(node: Node) -> Fields | None:
    """The fields that `repr` shows. `None` has `rich` use the schema's own `__repr__`."""
    if (fields := _fields(node)) is None:
        return None
    trimmer = _Trimmer()
    trimmer.name(node)
    return trimmer.fields(fields, 1)


def _fields(node: Node) -> Fields | None:
    has_hook = sum("__repr__" in vars(cls) for cls in type(node).__mro__[:-1]) > 1
    if has_hook or (shape := outline(node)) is None:
        return None
    return [(label.removesuffix("="), part) for label, part in shape.items]


class _Trimmer:
    def __init__(self) -> None:
        self.room = MOST_PARTS
        self.namesakes: dict[str, dict[int, int]] = defaultdict(dict)
        """For each name, the number of each variable that has it, by its `id`."""

    def name(self, node: Node) -> str:
        if node._info_.kind == "var":
            numbers = self.namesakes[given_name(node)]
            if (number := numbers.setdefault(id(node), len(numbers) + 1)) > 1:
                return f"{type(node).__name__}#{number}"
        return type(node).__name__

    def fields(self, fields: Fields, level: int) -> Fields:
        return [(name, self.part(value, level)) for name, value in fields]

    def part(self, value: Any, level: int) -> Any:
        """`value` itself, if `rich` can show it as it is."""
        self.room -= 1
        fields = _fields(value) if isinstance(value, Node) else None
        if fields is None and type(value) not in (tuple, FrozenMap):
            return value
        if level > MOST_LEVELS or self.room < 0:
            return _Cut()
        if fields is not None:
            name, shown = self.name(value), self.fields(fields, level + 1)
            is_whole = all(a is b for (_, a), (_, b) in zip(fields, shown))
            is_plain = is_whole and name == type(value).__name__
            return value if is_plain else _stand_in(name)(shown)
        if type(value) is FrozenMap:
            items = self.items(value.values(), level + 1)
            return dict(zip(value, items))
        items = self.items(value, level + 1)
        return value if all(a is b for a, b in zip(value, items)) else tuple(items)

    def items(self, values: Iterable[Any], level: int) -> list[Any]:
        shown: list[Any] = []
        for value in values:
            if self.room <= 0:
                return [*shown, _Cut()]
            shown.append(self.part(value, level))
        return shown
