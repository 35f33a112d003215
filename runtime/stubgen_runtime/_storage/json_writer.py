"""`to_json`: write a program as TVM's JSON graph, with one entry on each line."""

from __future__ import annotations

import json
from binascii import b2a_base64
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from .._backend import native
from .._core.comparison import built
from .._core.dtype import DType
from .._core.forms import DTypeName, Form, SetOf
from .._core.frozen import EMPTY_LIST, FrozenList, FrozenMap
from .._core.graph import ByClass, Split, post_order, reader, splitter, unstorable
from .._core.info import _has_identity
from .._core.node import Node
from .._core.plan import PLANS, FieldPlan
from .._core.repr import stored_value
from .._core.retyping import retype
from .._core.sets import in_order
from .._core.table import enum_info
from .loading import fill

VERSION = 1
CONTAINER_KEYS: dict[type, str] = {
    tuple: "ffi.Array",
    FrozenList: "ffi.Array",
    list: "ffi.List",
    FrozenMap: "ffi.Map",
    dict: "ffi.Dict",
}

_TOO_LONG = 10**4300
"""Python's `json` refuses to read a number of this size."""

_EMPTY_TUPLE = ()

_encode = json.JSONEncoder(separators=(",", ":")).encode


def to_json(root: object) -> str:
    """`root` as a JSON graph, which `from_json` and TVM's `load_json` read.

    Raises `TypeError` for an object that is neither a node nor plain data.
    """
    root = built(root)
    in_full: set[type] = set()
    while (text := _write(root, in_full)) is None:
        pass
    return text


def _ends(
    root_index: int, classes: Iterable[Any], in_full: set[type]
) -> tuple[str, str]:
    """The text before the entries, and after them."""
    # An inline 3 looks like an index. Saying which is which keeps the data readable
    # after a field's type changes, as from `int` to `int | None`.
    inline = {
        cls._info_.key: [
            field.info.stored_name for _, field in _layout(cls, cls in in_full).inline
        ]
        for cls in classes
    }
    metadata = _encode({"ir_stubgen": {"version": VERSION, "inline": inline}})
    return f'{{"root_index":{root_index},"nodes":[\n', f'\n],"metadata":{metadata}}}\n'


def _write(root: object, in_full: set[type]) -> str | None:
    """The text, or `None` after adding to `in_full` a class whose payload is too little.

    The metadata describes a class once, so all of its entries have the same members.
    """
    if native and (text := native.write_json(root, in_full)) is not NotImplemented:
        return text
    layouts = ByClass(lambda cls: _layout(cls, cls in in_full))
    splitters = ByClass(
        lambda cls: layouts[cls].split if issubclass(cls, Node) else splitter(cls)
    )
    entries: list[str] = []
    written: list[object] = []  # Keeps alive whatever `indices` knows by its `id`.
    indices: dict[int, str] = {}
    leaves: dict[str, str] = {}

    def add_leaf(leaf: object) -> str:
        entry = _leaf_entry(leaf)
        if entry is None:
            raise unstorable(root, splitters, leaf)
        if entry not in leaves:
            leaves[entry] = indices[id(leaf)] = str(len(entries))
            entries.append(entry)
            written.append(leaf)
        return leaves[entry]

    for value, parts in post_order(root, splitters, indices):
        texts = []
        for part in parts:
            texts.append(indices.get(id(part)) or add_leaf(part))
        indices[id(value)] = str(len(entries))
        if value is EMPTY_LIST or value is _EMPTY_TUPLE:
            indices[id(EMPTY_LIST)] = indices[id(_EMPTY_TUPLE)] = str(len(entries))
        if key := CONTAINER_KEYS.get(type(value)):
            entries.append(f'{{"type":"{key}","data":[{",".join(texts)}]}}')
        else:
            layout = layouts[type(value)]
            if layout.omitted and not _can_be_filled_in(value, layout.omitted):
                in_full.add(type(value))
                return None
            for position, field in layout.inline:
                texts.insert(position, _data(getattr(value, field.info.name)))
            entries.append(layout.template % tuple(texts))
        written.append(value)
    index = indices.get(id(root)) or add_leaf(root)
    classes = [c for c in dict.fromkeys(map(type, written)) if issubclass(c, Node)]
    head, tail = _ends(int(index), classes, in_full)
    return "".join([head, ",\n".join(entries), tail])


@dataclass(frozen=True, slots=True)
class _Layout:
    """How the entries of one node class are written."""

    template: str
    """An entry, with `%s` for each stored field."""
    stored: tuple[FieldPlan, ...]
    split: Split
    """Gives the values that are written as indices."""
    inline: tuple[tuple[int, FieldPlan], ...]
    """The other stored fields, each after its position in the template."""
    omitted: tuple[FieldPlan, ...]
    """The fields, other than ignored ones, that a payload leaves to the reader."""

    @property
    def needs_split(self) -> bool:
        """Whether the native core must call `split`. It knows a leaf field's set."""
        return any(
            field.holds_dtypes or (field.holds_sets and field.role != "leaf")
            for field in self.stored
            if not field.is_inline
        )

    @property
    def pieces(self) -> list[str]:
        """The text round the stored fields, for the native core."""
        return (self.template % (("\0",) * len(self.stored))).split("\0")


@cache
def _layout(cls: type[Node], in_full: bool) -> _Layout:
    plan = PLANS[cls]
    payload = None if in_full else cls._info_.payload
    stored = [field for field in plan.fields if payload in (None, field.info.name)]

    def quote(name: str) -> str:
        return _encode(name).replace("%", "%%")

    if payload:
        data = "%s" if stored else "null"
    else:
        data = "{" + ",".join(f"{quote(f.info.stored_name)}:%s" for f in stored) + "}"
    return _Layout(
        template=f'{{"type":{quote(cls._info_.key)},"data":{data}}}',
        stored=tuple(stored),
        split=_splitter([field for field in stored if not field.is_inline]),
        inline=tuple((at, f) for at, f in enumerate(stored) if f.is_inline),
        omitted=tuple(field for field in plan.children.fields if field not in stored),
    )


def _splitter(fields: list[FieldPlan]) -> Split:
    read = reader([field.info.name for field in fields])
    if not any(map(_is_marked, fields)):
        return read
    return lambda node: [
        retype(field.info._form, value, _mark) if _is_marked(field) else value
        for field, value in zip(fields, read(node))
    ]


def _is_marked(field: FieldPlan) -> bool:
    return field.holds_dtypes or field.holds_sets


def _mark(form: Form, value: Any) -> object:
    """The entry of a dtype is a `DataType`, and that of a set is an array."""
    if isinstance(form, SetOf) and form.admits(value):
        return tuple(retype(form.item, item, _mark) for item in in_order(value))
    return DType(value) if isinstance(form, DTypeName) else value


def _can_be_filled_in(node: Node, omitted: tuple[FieldPlan, ...]) -> bool:
    """Whether a reader that has only the payload would give these fields their values."""
    from .._engines.equal import structural_equal

    info = node._info_
    known = {
        f.name: getattr(node, f.name) for f in info.fields if f.name == info.payload
    }
    for field in (field.info for field in omitted):
        value = getattr(node, field.name)
        try:
            filled = fill(info, field, known)
        except (TypeError, ValueError):
            return False
        # A default that is built anew would not be shared with the rest of the program.
        if filled is not value and (
            not structural_equal(filled, value)
            or (not field.derived and _has_identity(filled))
        ):
            return False
    return True


def _leaf_entry(value: Any) -> str | None:
    cls = type(value)
    if cls is int and not -(2**63) <= value < 2**63:
        key, value = "ffi.BigInt", _digits(value)
    elif cls in (int, float, bool):
        key = cls.__name__
    elif cls in (str, DType):
        key = "ffi.String" if cls is str else "DataType"
    elif cls is bytes:
        key, value = "ffi.Bytes", b2a_base64(value, newline=False).decode()
    elif cls is complex:
        key, value = "python.Complex", [value.real, value.imag]
    elif value is None or value is ...:
        return '{"type":"None"}' if value is None else '{"type":"python.Ellipsis"}'
    elif info := enum_info(cls):
        key = info.key
    else:
        return None
    return f'{{"type":{_encode(key)},"data":{_data(value)}}}'


def _data(value: Any) -> str:
    if type(value) is int:
        if value.bit_length() < 64:
            return str(value)
        # No other inline value is an array, so this one cannot be taken for text.
        return _digits(value) if abs(value) < _TOO_LONG else f'["{_digits(value)}"]'
    return _encode(stored_value(value) if enum_info(type(value)) else value)


def _digits(number: int) -> str:
    from decimal import Decimal  # `str` refuses a long int.

    return str(Decimal(number))
