"""A schema file as a tree of text. Every value is also its own place in the source."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal

from ..common.errors import Place

NULLS = ("", "~", "null", "Null", "NULL")
BOOLS = {"true": True, "false": False}


@dataclass(slots=True, eq=False)
class Value(Place):
    def at(self, *path: str | int) -> Value:
        """The value at a path, or the last one on the way where it does not exist."""
        value = self
        for step in path:
            if isinstance(value, Map) and step in value.values:
                value = value.values[str(step)]
            elif isinstance(value, List) and step in range(len(value.items)):
                value = value.items[int(step)]
            else:
                break
        return value

    def key(self, *path: str | int) -> Value:
        """The key that introduces the value at a path."""
        parent = self.at(*path[:-1])
        if isinstance(parent, Map) and path[-1] in parent.keys:
            return parent.keys[str(path[-1])]
        return self.at(*path)


@dataclass(slots=True, eq=False)
class Text(Value):
    """A scalar as written. Whoever knows its type decides whether `no` is a bool."""

    text: str = ""
    style: Literal["plain", "quoted", "bytes", "python"] = "plain"

    @property
    def is_null(self) -> bool:
        return self.style == "plain" and self.text in NULLS


@dataclass(slots=True, eq=False)
class List(Value):
    items: list[Value] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Map(Value):
    keys: dict[str, Text] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)


def plain_data(value: Value) -> object:
    """Strings, lists and dicts. Only a mapping's value can be `None`."""
    if isinstance(value, Map):
        return {
            key: None if isinstance(item, Text) and item.is_null else plain_data(item)
            for key, item in value.values.items()
        }
    if isinstance(value, List):
        return [plain_data(item) for item in value.items]
    assert isinstance(value, Text)
    return value.text


def read_int(text: str) -> int | None:
    """An int as Python or YAML 1.2 writes it, of a size that prints."""
    if len(text) > 1000 or not text.isascii():
        return None
    try:
        return int(text, 10 if re.fullmatch("[-+]?[0-9]+", text) else 0)
    except ValueError:
        return None
