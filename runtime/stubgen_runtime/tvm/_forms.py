"""Field types on tvm-ffi: turn the form of a field into one that holds native nodes.

A table names a host's type by the Python class that mirrors it, since that class
knows the type's conversions and views.
"""

from __future__ import annotations

import copy
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import IntEnum
from functools import cache, cached_property
from typing import Any

from .._core import forms as core
from .._core.comparison import built
from .._core.dtype import DType
from .._core.forms import Form, Refusal, describe
from .._core.info import FieldInfo
from .._core.node import Node
from .._core.node_forms import Conversion, Instance, Pinned, Viewed, form_of
from .._core.retyping import retype
from . import _ffi
from ._bridge import (
    SHADOWS,
    across,
    adopt,
    is_inline_enum,
    is_native,
    lift,
    native_type,
    scalar,
    unwrapped,
)
from ._ffi import Shape
from ._library import Object, ffi

_PLAIN = (type(None), bool, int, float, str, bytes)


@describe.register(Object)
def _describe(value: object) -> str:
    return _ffi.type_of(type(value)).key


class _Welcoming(Form):
    """Also takes Python nodes, and tvm-ffi's own forms of values."""

    def coerce(self, value: Any) -> Any:
        if not self.admits(value):
            value = unwrapped(value)
        value = adopt(value) if isinstance(value, Node) else scalar(value)
        return super().coerce(str(value) if type(value) is DType else value)


class _AskingHost(_Welcoming):
    """Leaves to the host's C++ a value that the schema has no conversion for."""

    cls: Any
    asks_host = True

    def coerce(self, value: Any) -> Any:
        try:
            return super().coerce(built(value))
        except Refusal as refusal:
            is_hosts = not hasattr(self.cls, "_declared_")
            if is_hosts and self.asks_host and refusal.plain:
                for convert in _ffi.converters(_ffi.type_of(self.cls)):
                    with suppress(TypeError, ValueError):
                        if self.admits(node := convert(adopt(value))):
                            return node
            raise


class _Scalar(_Welcoming, core.Scalar):
    pass


class _DTypeName(_Welcoming, core.DTypeName):
    pass


class _ListOf(_Welcoming, core.ListOf):
    pass


class _TupleOf(_Welcoming, core.TupleOf):
    pass


class _DictOf(_Welcoming, core.DictOf):
    pass


class _Member(_Welcoming, core.Member):
    def coerce(self, value: Any) -> Any:
        # An IntEnum is how a host's Python names the members of a plain C++ enum.
        return super().coerce(int(value) if isinstance(value, IntEnum) else value)


class _OneOf(_Welcoming, core.OneOf):
    """The host's conversions come last, so that they make no value ambiguous."""

    @cached_property
    def _by_schema(self) -> Form:
        alternatives = [copy.copy(form) for form in self.alternatives]
        for form in alternatives:
            if isinstance(form, _AskingHost):
                form.asks_host = False
        return _SchemaOneOf(alternatives, self.written)

    def coerce(self, value: Any) -> Any:
        try:
            return self._by_schema.coerce(value)
        except Refusal as refusal:
            if refusal.plain:
                with suppress(Refusal):
                    return super().coerce(value)
            raise


class _SchemaOneOf(_Welcoming, core.OneOf):
    pass


class _Int64(_Scalar):
    """A field that is just an `int`. Anywhere else a greater one can be boxed."""

    def admits(self, value: Any) -> bool:
        return type(value) is int and -(2**63) <= value < 2**63

    def refuse(self, value: Any) -> Refusal:
        if type(value) is int:
            return Refusal(f"{describe(value)} does not fit 64 bits")
        return super().refuse(value)


class _Absent(Form):
    """A type that the host lacks, such as the source of a conversion never used."""

    def __init__(self, key: str) -> None:
        self.key = key

    def __str__(self) -> str:
        return f"{self.key}, which the host lacks"

    def admits(self, value: Any) -> bool:
        return False


class _HostMember(core.Extern):
    """A member of one of the host's enums."""

    def __init__(self, native: _ffi.NativeType, mirror: core.Member) -> None:
        super().__init__(native.cls)
        self.mirror = mirror

    def __str__(self) -> str:
        return str(self.mirror)

    def coerce(self, value: Any) -> Any:
        return value if self.admits(value) else adopt(self.mirror.coerce(scalar(value)))


class NativeInstance(_AskingHost, Instance):
    """A native node. `declared` is its generated class, or the host class's mirror."""

    def __init__(self, cls: Any, declared: Any) -> None:
        super().__init__(cls)
        self.declared = declared

    def __str__(self) -> str:
        return _ffi.type_of(self.cls).key

    @cached_property
    def conversions(self) -> tuple[Conversion, ...]:
        return _conversions(self.declared, self.declared._info_._conversions)


class NativeViewed(_AskingHost, Viewed):
    """A native node that passes a view, of this package or of a mirror."""

    @cached_property
    def of(self) -> Any:
        return hosted(form_of(self.view._view_().of))

    @cached_property
    def where(self) -> Mapping[str, Form]:
        demands = self.view._view_().where
        where = {name: hosted(form_of(type_)) for name, type_ in demands.items()}
        assert isinstance(self.instance, NativeInstance)
        declared = self.instance.declared
        if declared is self.cls:
            return where
        stored = {field.name: field.stored_name for field in declared._info_.fields}
        return {stored[name]: _Lifted(form) for name, form in where.items()}

    @cached_property
    def equals(self) -> Mapping[str, Pinned]:
        assert isinstance(self.instance, NativeInstance)
        declared = self.instance.declared
        fields = {field.name: field for field in declared._info_.fields}
        return {
            (name if declared is self.cls else fields[name].stored_name): _Pinned(
                hosted(fields[name]._form), make, f"{self}.{name}"
            )
            for name, make in self.view._view_().equals.items()
        }

    @cached_property
    def own_conversions(self) -> tuple[Conversion, ...]:
        routes = self.view._view_().conversions
        return _conversions(self.view, ((form_of(t), hook) for t, hook in routes))


class _Pinned(Pinned):
    """A pinned value, compared as tvm-ffi compares."""

    def admits(self, value: Any) -> bool:
        held = lift(self.form, value)
        if not self.form.admits(held):
            return False
        if type(held) in _PLAIN:
            return type(held) is type(self.value) and repr(held) == repr(self.value)
        return bool(ffi.structural_equal(adopt(self.value), adopt(held)))


class _Lifted(Form):
    """Tests a field of one of the host's classes, which gives its value raw."""

    def __init__(self, form: Form) -> None:
        self.form = form

    def __str__(self) -> str:
        return str(self.form)

    def admits(self, value: Any) -> bool:
        return self.form.admits(lift(self.form, value))


def field_form(form: Form) -> Form:
    """What a field of a native class holds."""
    return (
        _Int64(int) if type(form) is core.Scalar and form.cls is int else hosted(form)
    )


def host_form(mirror: object) -> Form:
    """What a named variant says of a host's class, for the casts to read."""
    return hosted(form_of(mirror))


def hosted(form: Form) -> Form:
    match form:
        case NativeInstance() | NativeViewed():
            return form
        case Instance():
            return _host_class(form.cls)
        case Viewed():
            absent = hosted(form.instance)
            return absent if isinstance(absent, _Absent) else _host_view(form.view)
        case core.Member():
            native = _ffi.reflect(form.info.key)
            if native and native.cls not in SHADOWS:
                return _HostMember(native, form)
            return _Member(form.cls, form.info)
        case core.Scalar():
            return _Scalar(form.cls)
        case core.DTypeName():
            return _DTypeName()
        case core.ListOf():
            return _ListOf(hosted(form.item))
        case core.TupleOf():
            return _TupleOf(map(hosted, form.items))
        case core.DictOf():
            return _DictOf(hosted(form.key), hosted(form.value))
        case core.OneOf():
            return _OneOf(map(hosted, form.alternatives), form.written)
    return form


_host_view = cache(NativeViewed)


def _host_class(mirror: Any) -> Form:
    native = native_type(mirror._info_)
    return NativeInstance(native.cls, mirror) if native else _Absent(mirror._info_.key)


def _conversions(owner: Any, routes: Iterable[Conversion]) -> tuple[Conversion, ...]:
    """A mirror's hooks are written for Python nodes, so they run across the bridge."""
    home = sys.modules[owner.__module__]
    return tuple(
        (hosted(source), across(hook, home) if issubclass(owner, Node) else hook)
        for source, hook in routes
    )


def lower(field: FieldInfo, value: Any) -> Any:
    """What C++ holds for a value that the field admits."""
    if is_inline_enum(field):
        return value.value
    try:
        return adopt(retype(field._form, value, _mark))
    except Refusal as refusal:
        raise refusal.at(field._place) from None


def _mark(form: Form, value: Any) -> Any:
    if isinstance(form, core.DTypeName):
        return DType(value) if form.admits(value) else value
    if isinstance(form, core.Extern) and type(value) not in _PLAIN:
        # An extern is a leaf even if it is a tuple, or a subclass of `str`.
        return value if is_native(value) else _ffi.opaque(value)
    return value


def field_shape(field: FieldInfo) -> Shape:
    """The type that reflection and C++ headers give a field."""
    if field.encoding == "boxed":
        return Shape("Any")
    return Shape("int") if is_inline_enum(field) else _shape(field._form)


def _shape(form: Form) -> Shape:
    match form:
        case core.Scalar() if _is_none(form):
            return Shape("Any")  # C++ has no type for `None` alone.
        case core.Scalar() | core.DTypeName():
            return Shape(str(form))
        case Instance() | Viewed() | _HostMember():
            return Shape(_ffi.type_of(form.cls).key)
        case core.Member() if _ffi.reflect(form.info.key):
            return Shape(form.info.key)
        case core.Member():
            return Shape(type(next(iter(form.info.members.values())).value).__name__)
        case core.ListOf():
            return Shape("Array", (_shape(form.item),))
        case core.TupleOf():
            return Shape("tuple", tuple(map(_shape, form.items)))
        case core.DictOf():
            return Shape("Map", (_shape(form.key), _shape(form.value)))
        case core.OneOf():
            some = [each for each in form.alternatives if not _is_none(each)]
            shapes = list(dict.fromkeys(map(_shape, some)))
            return _union(shapes, optional=len(some) < len(form.alternatives))
        case _Absent():
            raise ImportError(f"the host has no type {form.key}; {REGENERATE}")
    return Shape("Any")


REGENERATE = "run `ir-stubgen generate` for the host that is installed"


def _is_none(form: Form) -> bool:
    return isinstance(form, core.Scalar) and form.cls is type(None)


def _union(shapes: list[Shape], optional: bool) -> Shape:
    if Shape("Any") in shapes:
        return Shape("Any")
    inner = shapes[0] if len(shapes) == 1 else Shape("Union", tuple(shapes))
    return Shape("Optional", (inner,)) if optional else inner
