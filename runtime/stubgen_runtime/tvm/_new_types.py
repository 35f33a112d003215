"""Add types and their fields to the tables of tvm-ffi, through its private API."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ._c_api import FieldStruct, Int, Pointer, own, type_struct
from ._ffi import FLAGS, KINDS, NativeField, NativeType, Shape, address
from ._library import ffi

_REGIONS: Mapping[str | None, int] = {"def_pattern": 1, "def": 2}
"""The values of `TVMFFIDefRegionKind`. Any other field has 0."""


@dataclass(frozen=True)
class NewField:
    """A field to register."""

    name: str
    shape: Shape
    structural: str | None
    kw_only: bool
    accept: Callable[[Any], object]
    """Gives what to store for a value, or raises. C++ writes go through it too."""
    default: Mapping[str, object]
    """Empty, or one of `default` and `default_factory`."""


def register_type(cls: Any, key: str, parent: NativeType) -> None:
    """The first half of `py_class`, after which other types' fields may name `key`."""
    info = ffi.core._register_py_class(parent._info, key, cls)
    info._decorator_args = {}  # How `gen_abi_cpp` tells a Python type.
    cls.__tvm_ffi_type_info__ = info
    cls.__ffi_is_dataclass__ = True


def register_fields(cls: Any, fields: Sequence[NewField], kind: str) -> None:
    """The second half. No hook is inherited: a parent's would skip the new fields."""
    info = cls.__tvm_ffi_type_info__
    declared = [
        ffi.dataclasses.Field(
            field.name,
            _schema(field.shape),
            frozen=True,
            kw_only=field.kw_only,
            compare=field.structural != "ignore",
            hash=field.structural != "ignore",
            structural_eq=FLAGS.get(field.structural or ""),
            **field.default,
        )
        for field in fields
    ]
    info._register_fields(declared, KINDS.index(kind))
    structs = type_struct(info.type_index).contents.fields
    for index, field in enumerate(fields):
        info.fields[index].dataclass_field = declared[index]
        _replace_setter(structs[index], field.accept)


def compare_only(native: NativeType, fields: Sequence[NativeField]) -> None:
    """Have structural equality and hashing take these fields, and skip the others.

    The flag that would make them skip a field also hides it from walks and rewrites.
    """
    regions = [(field, _REGIONS.get(field.structural, 0)) for field in fields]

    def equal(a: object, b: object, compare: Any) -> bool:
        return all(compare(f.read(a), f.read(b), kind, f.name) for f, kind in regions)

    def hash_(node: object, result: int, combine: Any) -> int:
        for field, kind in regions:
            result = combine(field.read(node), result, kind)
        return result

    native.set_attribute("__s_equal__", ffi.convert(equal))
    native.set_attribute("__s_hash__", ffi.convert(hash_))


def _schema(shape: Shape) -> Any:
    return ffi.core.TypeSchema(shape.name, tuple(map(_schema, shape.args)))


_Convert = ctypes.PYFUNCTYPE(Int, Pointer, Pointer, Pointer)
_take_as_it_is = _Convert(lambda _, value, result: own(value, result))


@cache
def _writer(static_type_index: int) -> Any:
    convert = ctypes.cast(_take_as_it_is, Pointer).value
    return ffi.get_global_func("ffi.MakeFieldSetter")(static_type_index, 0, convert)


_SETTERS: list[object] = []
"""The type table borrows these."""


def _replace_setter(struct: FieldStruct, accept: Callable[[Any], object]) -> None:
    # tvm-ffi's own setter passes each value through a `CAny`, whose constructor takes
    # two references and gives back one. It also stores 1.0 for the 1 of `float | int`.
    write = _writer(struct.static_type_index)
    setter = ffi.convert(lambda place, value: write(place, accept(value)))
    _SETTERS.append(setter)
    struct.setter = address(setter)
