"""Read the reflection of tvm-ffi as plain values, through its private API."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from types import new_class
from typing import Any, NamedTuple

from ._c_api import (
    OBJECTS_BEGIN,
    SETTER_IS_FUNCTION,
    Accessor,
    AnyStruct,
    FieldStruct,
    PackedCall,
    Pointer,
    release,
    take_error,
    type_struct,
)
from ._library import ffi

ROOT = "ffi.Object"
KINDS = (None, "tree", "var", "dag", "const-tree", "singleton")
FLAGS = {"ignore": "ignore", "def": "def-simple", "def_pattern": "def-pattern"}
_INLINE = (1, 2, 3, 5)
"""The type indices of int, bool, float and dtype."""
_core = ffi.core
_make = ffi.get_global_func("ffi.MakeObjectFromPackedArgs")


class Shape(NamedTuple):
    """A field's type as reflection spells it: `Array` of `ir.Type`."""

    name: str
    args: tuple[Shape, ...] = ()


@dataclass(frozen=True)
class NativeField:
    """One reflected field."""

    _field: Any
    _struct: FieldStruct

    @property
    def name(self) -> str:
        return str(self._field.name)

    @property
    def shape(self) -> Shape:
        return _shape(self._field.ty) if self._field.ty else Shape("unknown")

    @property
    def structural(self) -> str | None:
        """In the schema's words."""
        flag = self._field.c_structural_eq
        return next((ours for ours, theirs in FLAGS.items() if theirs == flag), None)

    @property
    def inline(self) -> bool:
        """JSON holds its value, not an index."""
        return self._field.field_static_type_index in _INLINE

    @property
    def has_default(self) -> bool:
        return bool(self._field.c_has_default)

    @property
    def nullable(self) -> bool:
        """A C++ reference that takes `None`, which its shape does not always say."""
        if not self.accessors:
            return False
        setter = Accessor(self.accessors[0])
        if setter(ctypes.byref(AnyStruct()), ctypes.byref(AnyStruct())) == 0:
            return True
        error = Pointer()
        take_error(ctypes.byref(error))
        release(error)
        return False

    @property
    def accessors(self) -> tuple[int, int] | None:
        """The addresses of the setter and the getter of a C++ reference."""
        struct = self._struct
        if struct.flags & SETTER_IS_FUNCTION or not struct.setter:
            return None
        is_reference = struct.static_type_index >= OBJECTS_BEGIN
        return (struct.setter, struct.getter) if is_reference else None

    def default(self) -> Any:
        factory = self._field.c_default_factory
        return self._field.c_default if factory is _core.MISSING else factory()

    def read(self, node: object) -> Any:
        return self._field.getter(node)


class NativeType:
    """One registered type."""

    def __init__(self, info: Any) -> None:
        self._info = info
        self.key: str = info.type_key
        parent = info.parent_type_info
        self.parent = reflect(parent.type_key) if parent else None

    @property
    def lineage(self) -> Iterator[NativeType]:
        """Itself, then its ancestors."""
        yield self
        if self.parent:
            yield from self.parent.lineage

    @cached_property
    def own_fields(self) -> list[NativeField]:
        structs = type_struct(self._info.type_index).contents.fields
        return [NativeField(f, structs[i]) for i, f in enumerate(self._info.fields)]

    @cached_property
    def fields(self) -> dict[str, NativeField]:
        """Every field, ancestors' first."""
        inherited = self.parent.fields if self.parent else {}
        return inherited | {field.name: field for field in self.own_fields}

    @property
    def declared_class(self) -> Any:
        """The Python class that its library gave it, or `None`."""
        return self._info.type_cls

    @property
    def cls(self) -> Any:
        """The class of its instances."""
        if self.declared_class is None and self.parent:
            blank: Any = new_class(self.key.rpartition(".")[2], (self.parent.cls,))
            _core._set_type_cls(self._info, blank)
            blank.__tvm_ffi_type_info__ = self._info
            ffi.registry._add_class_attrs(blank, self._info)
        return self.declared_class

    @property
    def size(self) -> int | None:
        """`None` for a type that C++ names but does not reflect."""
        metadata = type_struct(self._info.type_index).contents.metadata
        return metadata.contents.size if metadata else None

    @property
    def kind(self) -> str | None:
        metadata = type_struct(self._info.type_index).contents.metadata
        return KINDS[metadata.contents.kind] if metadata else None

    @property
    def final(self) -> bool:
        return bool(self._attribute("__ffi_type_final__"))

    @property
    def own_equality(self) -> bool:
        """Hand-written code compares it, in place of its fields' flags."""
        return self._attribute("__s_equal__") is not None

    @property
    def printable(self) -> bool:
        """It has a hook for the TVMScript printer."""
        return self._attribute("__tvm_doc_translate__") is not None

    @property
    def from_payload(self) -> Any:
        """What finds a node from its one stored value, as an operator from its name."""
        return self._attribute("__data_from_json__")

    @property
    def members(self) -> dict[str | int, Any] | None:
        """An enum's members, by what JSON stores for each."""
        if self.key.startswith("ffi.") or not self.descends_from("ffi.Enum"):
            return None
        state = self._attribute("__ffi_enum__")
        return {stored_member(m): m for m in (state.entries if state else ())}

    def descends_from(self, key: str) -> bool:
        return any(ancestor.key == key for ancestor in self.lineage)

    def make(self, fields: Mapping[str, object]) -> Any:
        """A node from its stored fields. No constructor runs."""
        return _make(self.key, *(part for entry in fields.items() for part in entry))

    def shallow_copy(self, node: object) -> Any:
        return self._attribute("__ffi_shallow_copy__")(node)

    def set_attribute(self, name: str, value: object) -> None:
        _core._register_type_attr(self._info.type_index, name, value)

    def extend_until_overflow(self) -> None:
        """Use up the type indices kept for its children, and take one more.

        Where C++ allows it no more children, this ends the process.
        """
        known = filter(None, map(_core._object_type_key_to_index, type_keys()))
        last, count = max(known), 0
        while True:
            count += 1
            info = _core._register_py_class(self._info, f"{self.key}.{count}", None)
            if info.type_index > last:
                return

    def _attribute(self, name: str) -> Any:
        return _core._lookup_type_attr(self._info.type_index, name)


_TYPES: dict[str, NativeType] = {}


def reflect(key: str) -> NativeType | None:
    """The type of that key, if a loaded library has registered one."""
    if key not in _TYPES:
        if _core._object_type_key_to_index(key) is None:
            return None
        _TYPES[key] = NativeType(_core._lookup_or_register_type_info_from_type_key(key))
    return _TYPES[key]


def type_of(cls: Any) -> NativeType:
    """The type of the instances of a tvm-ffi class."""
    info = getattr(cls, "__tvm_ffi_type_info__", None)
    found = reflect(info.type_key if info else ROOT)
    assert found
    return found


def type_keys() -> list[str]:
    """Those of objects, parents first."""
    keys = map(str, ffi.registry.get_registered_type_keys())
    indices = {key: _core._object_type_key_to_index(key) for key in keys}
    objects = (key for key, index in indices.items() if index >= OBJECTS_BEGIN)
    return sorted(objects, key=indices.__getitem__)


@cache
def converters(held: NativeType) -> list[Callable[[object], Any]]:
    """The ways in which C++ makes a value into this type, or raises.

    Reflection does not list conversions, but the setter of every field applies them.
    There may be several setters for one type, as C++ has views too.
    """
    types = filter(None, map(reflect, type_keys()))
    fields = (f for t in types for f in t.own_fields if f.shape.name == held.key)
    distinct = dict.fromkeys(field.accessors for field in fields)
    return [_converter(*accessors) for accessors in distinct if accessors]


def _converter(setter: int, getter: int) -> Any:
    def call(_: int, arguments: int, count: int, result: int) -> Any:
        slot = Pointer()
        place = ctypes.byref(slot)
        failed = Accessor(setter)(place, arguments) or Accessor(getter)(place, result)
        release(slot)
        return failed

    packed = PackedCall(call)
    pointer = ctypes.cast(packed, Pointer).value
    return ffi.Function.__from_extern_c__(pointer, keep_alive_object=packed)


def address(node: Any) -> int:
    """What identifies an object: each read makes another Python wrapper."""
    return int(node.__chandle__())


def member_name(member: Any) -> str:
    return str(member._str_index)


def stored_member(member: Any) -> str | int:
    numbered = type_of(type(member)).descends_from("ffi.IntEnum")
    return int(member._int_index) if numbered else member_name(member)


def dtype_name(dtype: Any) -> str:
    """The name that C++ gives a dtype, which need not be the one it was made from."""
    return str(dtype._tvm_ffi_dtype) or "void"


def opaque(value: object) -> Any:
    """Keeps tvm-ffi from reading a Python object as a number, list or function."""
    return _core._convert_to_opaque_object(value)


def _shape(schema: Any) -> Shape:
    return Shape(schema.origin, tuple(map(_shape, schema.args or ())))
