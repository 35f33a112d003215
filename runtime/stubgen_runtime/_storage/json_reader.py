"""`from_json`: build checked nodes from TVM's JSON graph, or say where it is wrong."""

from __future__ import annotations

import json
import re
from binascii import a2b_base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from types import ModuleType
from typing import Any

from .._backend import native
from .._core.forms import DTypeName, Form, Member, OneOf, Refusal, Scalar, describe
from .._core.frozen import FrozenMap
from .._core.graph import Cycle, post_order
from .._core.info import FieldInfo, TypeInfo
from .._core.plan import PLANS
from .json_native import Outline, Recipe, Stored, read_natively
from .json_writer import VERSION
from .loading import (
    Catalog,
    builder,
    catalog,
    dtype_of,
    entries_of,
    match_fields,
    member_of,
    one_load,
    text_of,
)


def from_json(text: str | bytes, *packages: ModuleType) -> Any:
    """Load a JSON graph, with the types of `packages` and of those that they use.

    Raises a `ValueError` that says where, for anything but a well-typed graph.
    """
    types = catalog(packages)
    text = text_of(text)
    if native:
        with suppress(KeyError, TypeError, ValueError, RecursionError):
            return read_natively(
                text, lambda graph: _Reader([], _inline_names(graph), types).recipe
            )
    with one_load():
        return _read(_parse(text), types)


def _read(graph: Any, types: Catalog) -> Any:
    if type(graph) is not dict or not {"root_index", "nodes"} <= graph.keys():
        raise ValueError('top level: expected an object with "root_index" and "nodes"')
    entries = _expect(list, graph["nodes"], "nodes: ")
    return _Reader(entries, _inline_names(graph), types).read(graph["root_index"])


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}:{error.colno}"
        raise ValueError(f"{place}: not valid JSON ({error.msg})") from None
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
    inline = {}
    for key, names in _expect(dict, ours.get("inline"), f"{place}.inline: ").items():
        here = f"{place}.inline[{key!r}]: "
        inline[key] = tuple(_expect(str, n, here) for n in _expect(list, names, here))
    return inline


class _Reader:
    def __init__(self, entries: list[Any], inline: dict[str, Any], types: Catalog):
        self.entries = entries
        self.inline = inline
        self.types = types
        self.built: dict[int, Any] = {}

    def read(self, root: object) -> Any:
        index = self._index(root, "root_index")
        # Writers put children first, so one pass nearly always does. Whatever stops
        # it may be a forward reference, an entry with other members than those before
        # it, or an entry that the root does not need.
        with suppress(KeyError, TypeError, ValueError):
            self._build_in_order(index + 1)
        if index not in self.built:
            self._build_on_demand(index)
        return self.built[index]

    def _build_in_order(self, count: int) -> None:
        """It takes all entries of a type to be like the first."""
        builders: dict[str, Callable[[Any, dict[int, Any]], Any]] = {}
        built = self.built
        for index, entry in enumerate(self.entries[:count]):
            try:
                build = builders[entry["type"]]
            except KeyError:
                build = self.recipe(entry).build
                if entry["type"] not in _SHARED_KEYS:
                    builders[entry["type"]] = build
            built[index] = build(entry.get("data"), built)

    def _build_on_demand(self, root: int) -> None:
        indices = list(range(len(self.entries)))  # One object, and `id`, for each.
        done = {id(indices[index]) for index in self.built}

        def parts(index: int) -> list[int]:
            entry = self.entries[index]
            with _blaming(index):
                steps = self.recipe(entry).indices(entry.get("data"))
                return [indices[self._index(v, entry["type"] + s)] for s, v in steps]

        try:
            for index, _ in post_order(indices[root], {int: parts}, done):
                entry = self.entries[index]
                with _blaming(index):
                    build = self.recipe(entry).build
                    self.built[index] = build(entry.get("data"), self.built)
                done.add(id(index))
        except Cycle as cycle:
            raise ValueError(f"nodes[{cycle.value}]: it holds itself") from None

    def _index(self, value: object, place: str) -> int:
        limit = len(self.entries)
        if type(value) is int and 0 <= value < limit:
            return value
        raise ValueError(
            f"{place}: expected an index below {limit}, got {describe(value)}"
        )

    def recipe(self, entry: Any) -> Recipe:
        if type(entry) is not dict or type(key := entry.get("type")) is not str:
            raise ValueError(f'expected an object with a "type", got {describe(entry)}')
        data = entry.get("data")
        if key in _CONTAINERS:
            build = partial(_container, _CONTAINERS[key])
            return Recipe(build, _item_indices, _OUTLINES.get(key))
        if key in _LEAVES and not self._is_namesake(entry):
            return Recipe(
                lambda data, _: _LEAVES[key](data), outline=_OUTLINES.get(key)
            )
        info = self.types.find(key)._info_
        if not isinstance(info, TypeInfo):
            return Recipe(lambda data, _: member_of(info, data))
        names = tuple(data) if type(data) is dict else None
        if names is None and not info.payload:
            raise ValueError(f"expected the fields of {info.key}, got {describe(data)}")
        recipe = _node_recipe(info, names, self.inline.get(key))
        return recipe._replace(outline=None) if key in _SHARED_KEYS else recipe

    def _is_namesake(self, entry: dict[str, Any]) -> bool:
        """Whether it is of a schema's own type, whose key is that of a Python value."""
        if entry["type"] == "python.Ellipsis":
            is_ours = "data" not in entry
        elif entry["type"] == "python.Complex":
            is_ours = type(data := entry.get("data")) is list and len(data) == 2
        else:
            return False  # The generator refuses the other keys.
        return not is_ours and self.types.has(entry["type"])


@contextmanager
def _blaming(index: int) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise ValueError(f"nodes[{index}]: {error}") from None


def _container(make: Callable[..., Any], data: Any, built: dict[int, Any]) -> Any:
    # `built` would take True or 1.0 for 1.
    return make(*[built[i if type(i) is int else -1] for i in _expect(list, data)])


def _item_indices(data: object) -> Iterator[tuple[str, object]]:
    return ((f"[{at}]", index) for at, index in enumerate(_expect(list, data)))


@lru_cache(maxsize=4096)
def _node_recipe(
    info: TypeInfo, members: tuple[str, ...] | None, said_inline: tuple[str, ...] | None
) -> Recipe:
    """For entries whose data is an object with these members, or else a payload."""
    payload = tuple(f.stored_name for f in info.fields if f.name == info.payload)
    names = payload if members is None else members
    positions = match_fields(info, names)
    make = builder(info, positions)
    indexed: list[int] = []
    inline: list[tuple[int, FieldInfo]] = []
    for field, at in positions.items():
        if said_inline is None:
            is_inline = PLANS[info.cls].fields[field.index].is_inline
        else:  # A payload has no name in its entry, and may have been renamed since.
            is_inline = (
                bool(said_inline) if members is None else names[at] in said_inline
            )
        if is_inline:
            inline.append((at, field))
        else:
            indexed.append(at)

    def values_of(data: Any) -> list[Any]:
        if members is None and type(data) is not dict:
            return [data] if names else []
        if type(data) is dict and tuple(data) == members:
            return list(data.values())
        raise KeyError

    def build(data: Any, built: dict[int, Any]) -> Any:
        values = values_of(data)
        for at in indexed:
            index = values[at]
            values[at] = built[index if type(index) is int else -1]
        for at, field in inline:
            if not field._form.admits(values[at]):
                values[at] = _decode(field, values[at])
        return make(*values)

    def indices(data: Any) -> list[tuple[str, object]]:
        values = values_of(data)
        return [(f".{names[at]}", values[at]) for at in indexed]

    is_one_to_one = sorted(positions.values()) == list(range(len(names)))
    if not is_one_to_one or (members is None and not payload):
        return Recipe(build, indices)
    stored = (
        Stored(
            None if members is None else names[at],
            field,
            None if at in indexed else partial(_decode, field),
        )
        for field, at in sorted(positions.items(), key=lambda pair: pair[1])
    )
    return Recipe(build, indices, Outline(info.cls, tuple(stored)))


def _decoder(form: Form) -> Callable[[Any], Any] | None:
    """What turns an inline value into the field's, unless it is that already."""
    if isinstance(form, OneOf):
        return next(filter(None, map(_decoder, form.alternatives)), None)
    if isinstance(form, Member):
        return partial(member_of, form.info)
    return (lambda name: str(dtype_of(name))) if isinstance(form, DTypeName) else None


def _decode(field: FieldInfo, value: Any) -> Any:
    """An inline value that the field does not admit as it stands."""
    try:
        if type(value) is list and len(value) == 1 and type(value[0]) is str:
            return _big_int(value[0])
        decode = _decoder(field._form)
        return decode(value) if decode else value
    except ValueError as error:
        raise ValueError(f"{field._place}: {error}") from None


def _expect(cls: type, data: Any, place: str = "") -> Any:
    if type(data) is cls:
        return data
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


_SHARED_KEYS = "python.Complex", "python.Ellipsis"
"""A schema may use these too, so only its data tells what such an entry is."""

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
_OUTLINES = {
    "int": Outline(int),
    "float": Outline(float),
    "ffi.String": Outline(str),
    "ffi.Array": Outline(tuple),
    "ffi.Map": Outline(FrozenMap),
}
