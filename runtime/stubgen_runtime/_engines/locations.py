"""Where nodes came from: the fields marked `location`, and the note on errors."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from .._core.graph import ByClass
from .._core.info import FieldInfo
from .._core.node import Node
from .._core.plan import PLANS

_NOTE = "location: "

LOCATION_FIELDS = ByClass(
    lambda cls: [field.info for field in PLANS[cls].fields if field.info.location]
)


def is_default(field: FieldInfo, location: object) -> bool:
    """Whether `location` is the field's default, or a copy of it, as loading makes."""
    if not field.has_default:
        return False
    default = field.default()
    if location is default or type(location) is not type(default):
        return location is default
    from .equal import structural_equal  # Most passes never get this far.

    return structural_equal(location, default)


def location_of(value: object) -> Any:
    """The location of a node, or `None` if it has only the default or is no node."""
    for field in LOCATION_FIELDS[type(value)] if isinstance(value, Node) else ():
        if not is_default(field, location := getattr(value, field.name)):
            return location
    return None


def note_location(error: Exception, values: Iterable[object]) -> None:
    """Add to `error` the first location among `values`, which go innermost first.

    An error from a rewrite inside another keeps the location that it got there.
    """
    if any(str(note).startswith(_NOTE) for note in getattr(error, "__notes__", ())):
        return
    for value in values:
        if (location := location_of(value)) is not None:
            error.add_note(f"{_NOTE}{location}")
            return
