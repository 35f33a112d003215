"""`to_json`. A root comes in; TVM's JSON graph goes out, one entry to a line."""

from __future__ import annotations

import json
from binascii import b2a_base64
from collections.abc import Callable, Sequence
from typing import Any

from .._core.compile import Function
from .._core.dtype import DType
from .._core.forms import (
    DictOf,
    DTypeName,
    Form,
    ListOf,
    Member,
    OneOf,
    Scalar,
    TupleOf,
)
from .._core.frozen import FrozenMap
from .._core.graph import ByClass, Split, post_order, splitter, unstorable
from .._core.info import FieldInfo, TypeInfo
from .._core.node import Node
from .._core.repr import stored_value
from .._core.table import enum_info
from .loading import retype

VERSION = 1
CONTAINER_KEYS: dict[type, str] = {
    tuple: "ffi.Array",
    list: "ffi.List",
    FrozenMap: "ffi.Map",
    dict: "ffi.Dict",
}

_encode = json.JSONEncoder(separators=(",", ":")).encode


def to_json(root: object) -> str:
    """`root` as a JSON graph, which `from_json` and TVM's `load_json` read.

    Raises `TypeError` for an object that is neither a node nor plain data.
    """
    entries: list[str] = []
    written: list[object] = []  # Keeps alive whatever `indices` knows by its `id`.
    indices: dict[int, str] = {}
    leaves: dict[str, str] = {}

    def add_leaf(leaf: object) -> str:
        entry = _leaf_entry(leaf)
        if entry is None:
            raise unstorable(root, _SPLITTERS, leaf)
        if entry not in leaves:
            leaves[entry] = indices[id(leaf)] = str(len(entries))
            entries.append(entry)
            written.append(leaf)
        return leaves[entry]

    for value, parts in post_order(root, _SPLITTERS, indices):
        references = []
        for part in parts:
            references.append(indices.get(id(part)) or add_leaf(part))
        indices[id(value)] = str(len(entries))
        entries.append(_WRITERS[type(value)](value, references))
        written.append(value)
    index = indices.get(id(root)) or add_leaf(root)

    # An inline 3 looks like an index. Saying which is which keeps the data readable
    # after a field's type changes, as from `int` to `int | None`.
    classes = dict.fromkeys(map(type, written))
    inline = {
        info.key: [f.stored_name for f in _stored_fields(info) if is_inline(info, f)]
        for info in (cls._info_ for cls in classes if issubclass(cls, Node))
    }
    metadata = _encode({"ir_stubgen": {"version": VERSION, "inline": inline}})
    nodes = ",\n".join(entries)
    return f'{{"root_index":{index},"nodes":[\n{nodes}\n],"metadata":{metadata}}}\n'


def is_inline(info: TypeInfo, field: FieldInfo) -> bool:
    """Whether an entry holds the field's value itself, rather than an index."""
    form = field._form
    if field.encoding:
        return field.encoding == "inline"
    if info.payload == field.name and isinstance(form, (Scalar, Member)):
        return form.cls is not bytes
    if isinstance(form, Scalar):
        return form.cls in (bool, int, float)
    return isinstance(form, DTypeName)


def _stored_fields(info: TypeInfo) -> list[FieldInfo]:
    return [field for field in info.fields if info.payload in (None, field.name)]


def _leaf_entry(value: Any) -> str | None:
    cls = type(value)
    if cls is int and not -(2**63) <= value < 2**63:
        from decimal import Decimal  # `str` refuses an int of over 4,300 digits.

        key, value = "ffi.BigInt", str(Decimal(value))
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
        return str(value)
    return _encode(stored_value(value) if enum_info(type(value)) else value)


def _splitter(cls: type) -> Split | None:
    """The parts of a value that are written as indices."""
    if not issubclass(cls, Node):
        return splitter(cls)
    info = cls._info_
    code = Function(f"{info.key}.indexed", ["node"])
    parts = ""
    for field in _stored_fields(info):
        if not is_inline(info, field):
            part = f"node.{field.name}"
            if _holds_dtype(field._form):
                part = f"{code.bind(_mark_dtypes)}({code.bind(field._form)}, {part})"
            parts += f"{part}, "
    code.add(f"return ({parts})")
    return code.compile()


def _holds_dtype(form: Form) -> bool:
    if isinstance(form, ListOf):
        return _holds_dtype(form.item)
    if isinstance(form, DictOf):
        return _holds_dtype(form.key) or _holds_dtype(form.value)
    if isinstance(form, (TupleOf, OneOf)):
        inner = form.items if isinstance(form, TupleOf) else form.alternatives
        return any(map(_holds_dtype, inner))
    return isinstance(form, DTypeName)


def _mark_dtypes(form: Form, value: object) -> object:
    """A field holds a dtype as a `str`, but its entry is a `DataType`."""
    return retype(form, value, lambda f, v: DType(v) if isinstance(f, DTypeName) else v)


def _writer(cls: type) -> Callable[[Any, Sequence[str]], str]:
    """Writes the entry of a value, given the indices of its parts."""
    if not issubclass(cls, Node):
        key = CONTAINER_KEYS[cls]
        return lambda _, parts: f'{{"type":"{key}","data":[{",".join(parts)}]}}'
    info = cls._info_
    code = Function(f"{info.key}.entry", ["node", "parts"])
    opening, closing = ("", "") if info.payload else ("{", "}")
    pieces = [repr(f'{{"type":{_encode(info.key)},"data":{opening}')]
    indexed = 0
    for position, field in enumerate(_stored_fields(info)):
        if not info.payload:
            pieces.append(
                repr(f"{',' if position else ''}{_encode(field.stored_name)}:")
            )
        if is_inline(info, field):
            pieces.append(f"f'{{{code.bind(_data)}(node.{field.name})}}'")
        else:
            pieces.append(f"f'{{parts[{indexed}]}}'")
            indexed += 1
    empty = "" if not info.payload or _stored_fields(info) else "null"
    code.add(f"return {' '.join(pieces)} {empty + closing + '}'!r}")
    return code.compile()


_SPLITTERS = ByClass(_splitter)
_WRITERS = ByClass(_writer)
