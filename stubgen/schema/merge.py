"""Copy and merge the trees of definitions, for a file that `extends` another.

Nothing here lists the keys of a definition, so a new key is copied like any other.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Sequence

from ..common.errors import Copy, Place, Source
from .tree import List, Map, Text, Value

COPIED_SECTIONS = ("types", "views", "variants")

_NOT_COPIED = ("key", "renamed_from")
"""They say which stored data is the original's."""
_FIELD_MAPS = ("fields", "refine")


def copy_definition(
    name: Text, body: Value, module: str, request: Place
) -> tuple[Text, Map]:
    """A definition of `module`, in its long form. Every place in it is in a `Copy`."""
    copies: dict[Source, Copy] = {}

    def source(original: Source) -> Copy:
        if original not in copies:
            copies[original] = Copy.of(original, module, name.text, request)
        return copies[original]

    def key(text: Text) -> Text:
        return dataclasses.replace(text, source=source(text.source))

    def copied(value: Value) -> Value:
        where = source(value.source), value.line, value.column
        if isinstance(value, Map):
            keys = {n: key(text) for n, text in value.keys.items()}
            return Map(*where, keys, {n: copied(v) for n, v in value.values.items()})
        if isinstance(value, List):
            return List(*where, [copied(item) for item in value.items])
        assert isinstance(value, Text)
        return key(value)

    result = _long_form(copied(body))
    mappings = [result]
    for section in _FIELD_MAPS:
        if isinstance(fields := result.values.get(section), Map):
            for field, value in fields.values.items():
                if not isinstance(value, List):
                    fields.values[field] = long = _long_form(value)
                    mappings.append(long)
    for mapping in mappings:
        for left_out in _NOT_COPIED:
            discard(mapping, left_out)
    return key(name), result


def merge_definition(copy: Map, own: Value) -> Value:
    """The keys of `own` replace those of `copy`, but mappings merge by name."""
    is_short = isinstance(own, Text) and (own.is_null or "type" in copy.values)
    if not (is_short or isinstance(own, Map)):
        return own  # For `validate` to report.
    merged = _merge(copy, _long_form(own))
    for key, stated in _long_form(own).values.items():
        copied = copy.at(key)
        if copied is copy or not (isinstance(copied, Map) and isinstance(stated, Map)):
            continue
        merged.values[key] = entries = _merge(copied, stated, keep_empty=True)
        for name, field in stated.values.items() if key in _FIELD_MAPS else ():
            if name in copied.values and not isinstance(field, List):
                entries.values[name] = _merge(
                    _long_form(copied.at(name)), _long_form(field)
                )
    return merged


def _merge(copy: Map, own: Map, keep_empty: bool = False) -> Map:
    """As in any schema, a key with nothing after it is absent, unless it is a value."""
    merged = Map(own.source, own.line, own.column, dict(copy.keys), dict(copy.values))
    for name, value in own.values.items():
        is_empty = isinstance(value, Text) and value.is_null
        if not is_empty or keep_empty or name == "default" or name not in copy.values:
            merged.keys[name] = own.keys.get(name) or _key(value, name)
            merged.values[name] = value
    return merged


def _long_form(value: Value) -> Map:
    """`a: Expr` as `a: {type: Expr}`. Anything else that is no mapping is empty."""
    if isinstance(value, Map):
        return value
    mapping = Map(value.source, value.line, value.column)
    if isinstance(value, Text) and not value.is_null:
        mapping.keys["type"], mapping.values["type"] = _key(value, "type"), value
    return mapping


def _key(place: Place, name: str) -> Text:
    return Text(place.source, place.line, place.column, name)


def discard(mapping: Map, name: str) -> None:
    mapping.keys.pop(name, None)
    mapping.values.pop(name, None)


def parts(body: Map) -> Iterator[tuple[Sequence[str], Map, str]]:
    """Each path that `remove` may give after a definition's name, with the mapping
    that holds the part and its key there. Of two with one path, the first is meant.
    """
    mappings = {k: v for k, v in body.values.items() if isinstance(v, Map)}
    for key in sorted(mappings, key=lambda key: key not in _FIELD_MAPS):
        for name, entry in mappings[key].values.items():
            paths = [[key, name]] if key == "from" else [[name], [key, name]]
            for path in paths:
                yield path, mappings[key], name
                if key in _FIELD_MAPS and isinstance(entry, Map):
                    yield from (([*path, k], entry, k) for k in entry.values)
    yield from (([key], body, key) for key in body.values)
