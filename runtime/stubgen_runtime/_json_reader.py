"""`from_json`. TVM's JSON graph comes in; checked nodes, or a located error, go out."""

from __future__ import annotations

import json
import re
from binascii import a2b_base64
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from types import ModuleType
from typing import Any, NamedTuple

from ._forms import DTypeName, Form, Member, OneOf, Refusal, Scalar, describe
from ._frozen import FrozenMap
from ._graph import Cycle, post_order
from ._info import TypeInfo
from ._json_writer import VERSION, is_inline
from ._loading import (
    Catalog,
    builder,
    catalog,
    dtype_of,
    entries_of,
    match_fields,
    member_of,
)


def from_json(text: str | bytes, *packages: ModuleType) -> Any:
    """Load a JSON graph, with the types of `packages` and of those that they use.

    Raises a `ValueError` that says where, for anything but a well-typed graph.
    """
    types = catalog(packages)
    graph = _parse(text)
    if type(graph) is not dict or not {"root_index", "nodes"} <= graph.keys():
        raise ValueError('top level: expected an object with "root_index" and "nodes"')
    entries = _expect(list, graph["nodes"], "nodes: ")
    return _Reader(entries, _inline_names(graph), types).read(graph["root_index"])


def _parse(text: str | bytes) -> Any:
    if isinstance(text, (bytes, bytearray)):
        text = text.decode(json.detect_encoding(text), "surrogatepass")
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a JSON graph, got {describe(text)}")
    text = text.removeprefix("\ufeff")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}:{error.colno}: {error.msg}") from None
    except RecursionError:
        raise ValueError("top level: brackets are nested too deeply") from None
    except ValueError:
        longest = max(re.finditer(r"\d+", text), key=lambda digits: len(digits[0]))
        line = text.count("\n", 0, longest.start()) + 1
        raise ValueError(f"line {line}: a number has too many digits") from None


def _inline_names(graph: dict[str, Any]) -> dict[str, Any]:
    """The fields that `to_json` wrote inline, by type key. TVM does not say."""
    metadata = graph.get("metadata")
    if type(metadata) is not dict or "ir_stubgen" not in metadata:
        return {}
    place = "metadata.ir_stubgen"
    ours = _expect(dict, metadata["ir_stubgen"], f"{place}: ")
    if (version := ours.get("version")) != VERSION:
        raise ValueError(
            f"{place}.version: expected {VERSION}, got {describe(version)}; "
            "a newer ir-stubgen may read it"
        )
    inline: dict[str, Any] = _expect(dict, ours.get("inline"), f"{place}.inline: ")
    for key, names in inline.items():
        _expect(list, names, f"{place}.inline[{key!r}]: ")
    return inline


class _Plan(NamedTuple):
    """How to build the entries of one type that have the same members."""

    build: Callable[..., Any]
    indexed: Sequence[int]
    """The positions of the values that are indices."""


class _Reader:
    def __init__(self, entries: list[Any], inline: dict[str, Any], types: Catalog):
        self.entries = entries
        self.inline = inline
        self.types = types
        self.plans: dict[object, _Plan] = {}
        self.built: dict[int, Any] = {}

    def read(self, root: object) -> Any:
        index = self._index(root, "root_index: ")
        # Writers put children first, so one pass nearly always does. Whatever stops
        # it may be a forward reference, or an entry that the root does not need.
        with suppress(ValueError, KeyError):
            for position in range(index + 1):
                self._build(position)
        if index not in self.built:
            self._build_on_demand(index)
        return self.built[index]

    def _build(self, index: int) -> None:
        (build, indexed), values = self._open(self.entries[index])
        built = self.built
        for position in indexed:
            if type(part := values[position]) is not int:
                raise KeyError(part)  # `built` would take True or 1.0 for 1.
            values[position] = built[part]
        built[index] = build(*values)

    def _build_on_demand(self, root: int) -> None:
        indices = list(range(len(self.entries)))  # One object, and `id`, for each.
        done = {id(indices[index]) for index in self.built}

        def parts(index: int) -> list[int]:
            return [indices[part] for part in self._at(index, self._references)]

        try:
            for index, _ in post_order(indices[root], {int: parts}, done):
                self._at(index, self._build)
                done.add(id(index))
        except Cycle as cycle:
            raise ValueError(f"nodes[{cycle.value}]: it holds itself") from None

    def _at(self, index: int, step: Callable[[int], Any]) -> Any:
        try:
            return step(index)
        except ValueError as error:
            raise ValueError(f"nodes[{index}]: {error}") from None

    def _references(self, index: int) -> list[int]:
        entry = self.entries[index]
        (_, indexed), values = self._open(entry)
        data = entry.get("data")
        steps: Sequence[str] = [""]
        if type(data) in (dict, list):
            steps = [f".{name}" for name in data] if type(data) is dict else []
        return [
            self._index(values[at], f"{entry['type']}{steps[at] if steps else [at]}: ")
            for at in indexed
        ]

    def _index(self, value: object, place: str) -> int:
        if type(value) is int and 0 <= value < len(self.entries):
            return value
        limit = len(self.entries)
        raise ValueError(
            f"{place}expected an index below {limit}, got {describe(value)}"
        )

    def _open(self, entry: Any) -> tuple[_Plan, list[Any]]:
        """An entry's plan, and the values that it takes."""
        if type(entry) is not dict or type(key := entry.get("type")) is not str:
            raise ValueError(f'expected an object with a "type", got {describe(entry)}')
        data = entry.get("data")
        if key in _CONTAINERS:
            items = list(_expect(list, data))
            return _Plan(_CONTAINERS[key], range(len(items))), items
        shape: object
        if type(data) is dict:
            shape, values = (key, *data), [*data.values()]
        else:
            shape, values = key, [data]
        if shape not in self.plans:
            self.plans[shape] = self._plan(key, data)
        return self.plans[shape], values

    def _plan(self, key: str, data: object) -> _Plan:
        info = None if key in _LEAVES else self.types.find(key)._info_
        if isinstance(info, TypeInfo):
            return self._node_plan(key, info, data)
        if type(data) is dict:
            raise ValueError(f"{key}: expected a value, got {describe(data)}")
        return _Plan(partial(member_of, info) if info else _LEAVES[key], ())

    def _node_plan(self, key: str, info: TypeInfo, data: object) -> _Plan:
        if type(data) is dict:
            names = list(data)
        elif info.payload:
            names = [f.stored_name for f in info.fields if f.name == info.payload]
        else:
            raise ValueError(
                f"{key}: expected an object of fields, got {describe(data)}"
            )
        positions = match_fields(info, names)
        build = builder(info, positions)
        indexed = []
        for field, at in positions.items():
            if key in self.inline and type(data) is dict:
                inline = names[at] in self.inline[key]
            else:
                inline = bool(self.inline.get(key, is_inline(info, field)))
            if not inline:
                indexed.append(at)
            elif decode := _decoder(field._form):
                build = partial(_decode_first, build, at, decode, field._place)
        return _Plan(build, indexed)


def _decoder(form: Form) -> Callable[[Any], Any] | None:
    """What turns an inline value into the field's, unless it is that already."""
    if isinstance(form, OneOf):
        return next(filter(None, map(_decoder, form.alternatives)), None)
    if isinstance(form, Member):
        return partial(member_of, form.info)
    return (lambda name: str(dtype_of(name))) if isinstance(form, DTypeName) else None


def _decode_first(
    build: Callable[..., Any],
    at: int,
    decode: Callable[[Any], Any],
    place: str,
    *values: Any,
) -> Any:
    try:
        decoded = decode(values[at])
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from None
    return build(*values[:at], decoded, *values[at + 1 :])


def _expect(cls: type, data: Any, place: str = "") -> Any:
    try:
        return Scalar(cls).coerce(data)
    except Refusal as refusal:
        raise ValueError(f"{place}{refusal.reason}") from None


def _big_int(data: object) -> int:
    from decimal import Decimal  # `int` refuses text of over 4,300 digits.

    if type(data) is not str or not re.fullmatch("-?[0-9]+", data):
        raise ValueError(f"expected decimal digits, got {describe(data)}")
    return int(Decimal(data))


def _complex(data: Any) -> complex:
    if len(_expect(list, data)) != 2:
        raise ValueError(f"expected two numbers, got {describe(data)}")
    return complex(_expect(float, data[0]), _expect(float, data[1]))


_LEAVES: dict[str, Callable[[Any], object]] = {
    "None": partial(_expect, type(None)),
    "bool": partial(_expect, bool),
    "int": partial(_expect, int),
    "float": partial(_expect, float),
    "ffi.BigInt": _big_int,
    "ffi.String": partial(_expect, str),
    "ffi.Bytes": lambda data: a2b_base64(_expect(str, data), strict_mode=True),
    "ffi.Shape": lambda data: tuple(_expect(int, n) for n in _expect(list, data)),
    "DataType": dtype_of,
    "python.Complex": _complex,
    "python.Ellipsis": lambda data: ...,
}
_CONTAINERS: dict[str, Callable[..., object]] = {
    "ffi.Array": lambda *items: items,
    "ffi.List": lambda *items: list(items),
    "ffi.Map": lambda *items: FrozenMap(entries_of(*items)),
    "ffi.Dict": entries_of,
}
