"""Read a JSON graph with the native core, if it is laid out as writers lay it out.

That is ASCII text with `root_index`, `nodes` and `metadata` in that order, in which
children come first and the root last. `json_reader` takes every other text, and finds
every error. Its recipes also build each entry that C does not know how to.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .._backend import native
from .._core.info import FieldInfo
from .._core.node import Node
from .loading import one_load

_HEAD_TOKENS = r' \{ "root_index" : (0|[1-9][0-9]*) , "nodes" : \['
_HEAD = re.compile(_HEAD_TOKENS.replace(" ", r"[ \t\n]*"))
_parse_at = json.JSONDecoder().raw_decode


class Stored(NamedTuple):
    """One value in the data of a node's entry."""

    name: str | None
    """`None` for a payload."""
    field: FieldInfo
    decode: Callable[[Any], Any] | None
    """`None` for an index. It takes an inline value that the field does not admit."""


class Outline(NamedTuple):
    """What entries hold: a scalar or a container of class `cls`, or a node's fields."""

    cls: Any
    stored: tuple[Stored, ...] = ()


class Recipe(NamedTuple):
    """How to read the entries of one type that have the same members."""

    build: Callable[[Any, Any], Any]
    """Takes an entry's data and what is built. A `KeyError` means a bad index or member."""
    indices: Callable[[Any], Iterable[tuple[str, object]]] = lambda data: ()
    """The indices in an entry's data, each after the step that leads to it."""
    outline: Outline | None = None
    """`None` if only `build` can read them."""


def read_natively(text: str, recipes: Callable[[Any], Callable[[Any], Recipe]]) -> Any:
    """The root. `recipes(graph)` reads the metadata, and gives each entry's recipe.

    Raises `KeyError`, `TypeError`, `ValueError` or `RecursionError` to decline.
    """
    head = _HEAD.match(text)
    if not (native and head and text.isascii()):
        raise ValueError
    # The metadata comes last, but says how to read the nodes.
    metadata = text.rfind('"metadata":')
    end = text.rindex("]", head.end(), metadata if metadata > 0 else None)
    rest = json.loads('{"": [' + text[end:])
    if not rest.keys() <= {"", "metadata"}:
        raise ValueError
    recipe_of = recipes(rest)
    built: list[Any] = []
    by_index = _ByIndex(built)

    def build_entry(start: int, wants_recipe: bool) -> tuple[int, object]:
        entry, stop = _parse_at(text, start)
        build, _, outline = recipe_of(entry)
        built.append(build(entry.get("data"), by_index))
        return stop, _for_c(outline) if wants_recipe and outline else None

    with one_load() as shared:
        stop = native.read_json_entries(
            text, head.end(), built, shared.made, build_entry
        )
    if stop != end or int(head[1]) != len(built) - 1:
        raise ValueError
    return built[-1]


def _for_c(outline: Outline) -> object:
    """The class, a default for each field, and the members. `None` if C needs more."""
    fields = outline.cls._info_.fields if issubclass(outline.cls, Node) else ()
    stored = {member.field for member in outline.stored}
    if any(f.derived or not f._shared_default for f in fields if f not in stored):
        return None
    defaults = tuple(None if f in stored else f._shared_default[0] for f in fields)
    members = tuple(
        (name, field.index, decode and _Decoded(decode))
        for name, field, decode in outline.stored
    )
    return outline.cls, defaults, members


class _ByIndex:
    """A list that, like a dict, has no negative indices and raises `KeyError`."""

    def __init__(self, items: list[Any]) -> None:
        self.items = items

    def __getitem__(self, index: int) -> Any:
        if 0 <= index < len(self.items):
            return self.items[index]
        raise KeyError(index)


class _Decoded(dict[object, object]):
    def __init__(self, decode: Callable[[Any], Any]) -> None:
        self.decode = decode

    def __missing__(self, stored: object) -> object:
        return self.setdefault(stored, self.decode(stored))
