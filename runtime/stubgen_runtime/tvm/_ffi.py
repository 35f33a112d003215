"""Every use of tvm-ffi's private API and of its C structs. Plain values go out."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from types import new_class
from typing import Any, NamedTuple

_OLDEST, _NEWEST = (0, 1, 14), (0, 1, 16)
_INSTALL = "run `pip install 'apache-tvm-ffi>=0.1.14.post1,<0.1.17'`"

try:
    import tvm_ffi
except ModuleNotFoundError as error:
    if error.name != "tvm_ffi":
        raise
    raise ImportError(f"apache-tvm-ffi is not installed; {_INSTALL}") from None

_VERSION = tuple(map(int, re.findall(r"\d+", tvm_ffi.__version__)[:3]))
if not _OLDEST <= _VERSION <= _NEWEST:
    raise ImportError(
        f"apache-tvm-ffi {tvm_ffi.__version__} is not supported, only "
        f"{'.'.join(map(str, _OLDEST))} to {'.'.join(map(str, _NEWEST))}; {_INSTALL}"
    )

import tvm_ffi.dataclasses

ffi: Any = tvm_ffi
"""The library. Other modules get it here, so that the checks above come first."""
Object = tvm_ffi.Object
ROOT = "ffi.Object"

_core = ffi.core
_KINDS = (None, "tree", "var", "dag", "const-tree", "singleton")
_FLAGS = {"ignore": "ignore", "def": "def-simple", "def_pattern": "def-pattern"}
_REGIONS: Mapping[str | None, int] = {"def_pattern": 1, "def": 2}
"""The values of `TVMFFIDefRegionKind`. Any other field has 0."""
_INLINE = (1, 2, 3, 5)
"""The type indices of int, bool, float and dtype."""
_OBJECTS_BEGIN = 64
_SETTER_IS_FUNCTION = 1 << 11


class Shape(NamedTuple):
    """A field's type as reflection spells it: `Array` of `ir.Type`."""

    name: str
    args: tuple[Shape, ...] = ()


# The C API, from tvm/ffi/c_api.h.


class _Any(ctypes.Structure):
    _fields_ = (
        ("type_index", ctypes.c_int32),
        ("padding", ctypes.c_int32),
        ("value", ctypes.c_void_p),
    )


class _Field(ctypes.Structure):
    _fields_ = (
        ("name_doc_and_metadata", ctypes.c_void_p * 6),
        ("flags", ctypes.c_int64),
        ("size_alignment_and_offset", ctypes.c_int64 * 3),
        ("getter", ctypes.c_void_p),
        ("setter", ctypes.c_void_p),
        ("default", _Any),
        ("static_type_index", ctypes.c_int32),
    )


class _Metadata(ctypes.Structure):
    _fields_ = (
        ("doc_and_creator", ctypes.c_void_p * 3),
        ("size", ctypes.c_int32),
        ("kind", ctypes.c_int32),
    )


class _Type(ctypes.Structure):
    _fields_ = (
        ("identity_and_counts", ctypes.c_uint64 * 6),
        ("fields", ctypes.POINTER(_Field)),
        ("methods", ctypes.c_void_p),
        ("metadata", ctypes.POINTER(_Metadata)),
    )


def _c_function(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ffi.LIB))


_Int, _Pointer = ctypes.c_int32, ctypes.c_void_p
_Accessor = ctypes.PYFUNCTYPE(_Int, _Pointer, _Pointer)
_PackedCall = ctypes.PYFUNCTYPE(_Int, _Pointer, _Pointer, _Int, _Pointer)
_c_type = _c_function("TVMFFIGetTypeInfo", ctypes.POINTER(_Type), _Int)
_own = _c_function("TVMFFIAnyViewToOwnedAny", _Int, _Pointer, _Pointer)
_call = _c_function("TVMFFIFunctionCall", _Int, _Pointer, _Pointer, _Int, _Pointer)
_release = _c_function("TVMFFIObjectDecRef", _Int, _Pointer)
_raised = _c_function("TVMFFIErrorMoveFromRaised", None, _Pointer)
_make = ffi.get_global_func("ffi.MakeObjectFromPackedArgs")


# Reading reflection


@dataclass(frozen=True)
class NativeField:
    """One reflected field."""

    _field: Any
    _struct: _Field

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
        return next((ours for ours, theirs in _FLAGS.items() if theirs == flag), None)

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
        setter = _Accessor(self.accessors[0])
        if setter(ctypes.byref(_Any()), ctypes.byref(_Any())) == 0:
            return True
        error = _Pointer()
        _raised(ctypes.byref(error))
        _release(error)
        return False

    @property
    def accessors(self) -> tuple[int, int] | None:
        """The addresses of the setter and the getter of a C++ reference."""
        struct = self._struct
        if struct.flags & _SETTER_IS_FUNCTION or not struct.setter:
            return None
        is_reference = struct.static_type_index >= _OBJECTS_BEGIN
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
        structs = _c_type(self._info.type_index).contents.fields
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
        metadata = _c_type(self._info.type_index).contents.metadata
        return metadata.contents.size if metadata else None

    @property
    def kind(self) -> str | None:
        metadata = _c_type(self._info.type_index).contents.metadata
        return _KINDS[metadata.contents.kind] if metadata else None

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
    objects = (key for key, index in indices.items() if index >= _OBJECTS_BEGIN)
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
        slot = _Pointer()
        place = ctypes.byref(slot)
        failed = _Accessor(setter)(place, arguments) or _Accessor(getter)(place, result)
        _release(slot)
        return failed

    packed = _PackedCall(call)
    pointer = ctypes.cast(packed, _Pointer).value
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


# Registering types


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
    info = _core._register_py_class(parent._info, key, cls)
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
            structural_eq=_FLAGS.get(field.structural or ""),
            **field.default,
        )
        for field in fields
    ]
    info._register_fields(declared, _KINDS.index(kind))
    structs = _c_type(info.type_index).contents.fields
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
    return _core.TypeSchema(shape.name, tuple(map(_schema, shape.args)))


_Convert = ctypes.PYFUNCTYPE(_Int, _Pointer, _Pointer, _Pointer)
_take_as_it_is = _Convert(lambda _, value, result: _own(value, result))


@cache
def _writer(static_type_index: int) -> Any:
    convert = ctypes.cast(_take_as_it_is, _Pointer).value
    return ffi.get_global_func("ffi.MakeFieldSetter")(static_type_index, 0, convert)


_SETTERS: list[object] = []
"""The type table borrows these."""


def _replace_setter(struct: _Field, accept: Callable[[Any], object]) -> None:
    # tvm-ffi's own setter passes each value through a `CAny`, whose constructor takes
    # two references and gives back one. It also stores 1.0 for the 1 of `float | int`.
    write = _writer(struct.static_type_index)
    setter = ffi.convert(lambda place, value: write(place, accept(value)))
    _SETTERS.append(setter)
    struct.setter = address(setter)
