"""Read the default values of a user's fields."""

from __future__ import annotations

import enum
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import NoneType
from typing import get_origin

from .lookup import is_class
from .records import REQUIRED, Attribute, attributes, is_enum, is_record
from .shapes import SCALARS

_MAX_DEPTH = 7
"""A schema allows 16 levels, and counts some twice."""
_MAX_ITEMS = 200


@dataclass(frozen=True)
class Value:
    """A copy of an object that can be compared safely."""

    cls: type
    """`tuple`, `frozenset` and `dict` stand for all such containers."""
    text: str = ""
    """A scalar's `repr`, or a member's name."""
    parts: tuple[Value, ...] = ()
    """The items, a map's keys and values in turn, or a record's fields."""
    opaque: bool = False


NOTHING = Value(NoneType, "None")
UNKNOWN = Value(NoneType, opaque=True)
"""A value that is not known until a node is built."""


@dataclass(frozen=True)
class Initial:
    value: Value | None
    """`None` for a required field."""
    remark: str = ""


def initial(attribute: Attribute) -> Initial:
    factory = attribute.factory
    if factory is None and attribute.default is REQUIRED:
        return Initial(None if attribute.init else UNKNOWN)
    if isinstance(attribute.default, property):
        return Initial(UNKNOWN)
    convert = attribute.convert or (lambda value: value)
    try:
        first, second = (
            describe(convert(factory() if factory else attribute.default))
            for _ in range(2)
        )
    except (Exception, SystemExit):  # noqa: BLE001 - These are the user's functions.
        return Initial(UNKNOWN)
    if first != second:
        return Initial(UNKNOWN)
    # Two equal results do not prove a constant: it may be the date, or a setting.
    is_made = is_class(get_origin(factory) or factory)
    may_vary = factory and not is_made and _reads_outside(factory, first)
    remark = "always defaults to what its factory returned when it was imported"
    return Initial(first, remark if may_vary and not first.opaque else "")


def _reads_outside(factory: object, result: Value) -> bool:
    """Whether a factory names anything but the classes that it builds."""
    code = getattr(factory, "__code__", None)
    built = {cls.__name__ for cls in classes_in(result)}
    return code is None or not built.issuperset(code.co_names)


def describe(value: object, depth: int = 0) -> Value:
    cls: type = type(value)
    if value is None or cls in SCALARS:
        return Value(cls, ascii(value))
    if isinstance(value, enum.Flag) and is_enum(cls):
        members = tuple(Value(cls, each.name or "") for each in value)
        return Value(frozenset, parts=members)
    if isinstance(value, enum.Enum) and is_enum(cls):
        return Value(cls, value.name)
    items: list[object]
    if is_record(cls):
        items = [getattr(value, name, REQUIRED) for name in attributes(cls)]
    elif isinstance(value, Mapping):
        cls, items = dict, [part for entry in value.items() for part in entry]
    elif isinstance(value, (set, frozenset)):
        cls, items = frozenset, sorted(value, key=repr)
    elif isinstance(value, (list, tuple, deque)) and not hasattr(cls, "_fields"):
        cls, items = tuple, list(value)
    else:
        return Value(cls, opaque=True)
    if items and (depth >= _MAX_DEPTH or len(items) > _MAX_ITEMS):
        return UNKNOWN
    return Value(cls, parts=tuple(describe(item, depth + 1) for item in items))


def classes_in(value: Value | None) -> Iterator[type]:
    if value:
        yield value.cls
        for part in value.parts:
            yield from classes_in(part)
