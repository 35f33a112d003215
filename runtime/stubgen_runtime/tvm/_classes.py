"""The bases that classes generated for tvm-ffi name."""

from __future__ import annotations

import dataclasses
import inspect
import sys
from typing import TYPE_CHECKING, Any, Self, dataclass_transform

from .. import _generated
from .._core import node as core
from .._core.casts import into
from .._core.info import TypeInfo
from . import _ffi
from ._blocks import open_statement
from ._bridge import across, interned
from ._forms import NativeInstance, NativeViewed, field_form, lower
from ._library import Object, ffi

if TYPE_CHECKING:
    _ObjectMeta = type
else:
    _ObjectMeta = type(Object)


def _read_info(cls: Any) -> TypeInfo:
    info = _generated.current_info(cls)
    fields = (dataclasses.replace(f, _form=field_form(f._form)) for f in info.fields)
    return dataclasses.replace(info, fields=tuple(fields))


def _store(cls: Any, *values: object) -> Any:
    fields = zip(cls._info_.fields, values)
    stored = {field.stored_name: lower(field, value) for field, value in fields}
    return interned(_ffi.type_of(cls).make(stored))


def _structurally_equal(self: object, other: object) -> Any:
    if not isinstance(other, Object):
        return NotImplemented
    return ffi.structural_equal(self, other)


def _structural_hash(self: object) -> Any:
    return ffi.structural_hash(self)


_EQUALITY: dict[str, dict[str, object]] = {
    "identity": {"__eq__": Object.__eq__, "__hash__": Object.__hash__},
    "structural": {"__eq__": _structurally_equal, "__hash__": _structural_hash},
}


def _view_new(view: Any) -> Any:
    declared = view._form_.instance.declared
    if issubclass(declared, Node):
        return declared._new_
    return across(declared._new_, sys.modules[declared.__module__])


class _Meta(_ObjectMeta):
    def __new__(
        cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **options: Any
    ) -> Any:
        # tvm-ffi calls `__new__` for an empty wrapper, so `new` alone keeps this one.
        body.pop("__new__", None)
        is_generated = "key" in options
        if is_generated and not any(base.__weakrefoffset__ for base in bases):
            body["__slots__"] = ("__weakref__",)
        return super().__new__(cls, name, bases, body, **options)

    if not TYPE_CHECKING:

        def __call__(cls, /, *args, **kwargs):
            return open_statement(cls, args, kwargs) or cls.new(*args, **kwargs)

        @property
        def __signature__(cls):
            return inspect.signature(cls.new) if hasattr(cls, "new") else None


@dataclass_transform(eq_default=False, frozen_default=True)
class Node(Object, metaclass=_Meta):
    """Comes first among the bases of a generated class that has no generated parent."""

    __slots__ = ()

    def __init_subclass__(
        cls, *, key: str = "", init: bool = False, **flags: Any
    ) -> None:
        if isinstance(cls, _ViewMeta):
            return
        members = {
            "_info_": _generated.OnFirstUse("_info_", _read_info),
            "_form_": NativeInstance(cls, cls),
            "_store_": classmethod(_store),
            "__new__": Object.__new__,
        }
        if "equality" in flags:
            members |= {"__ne__": object.__ne__, **_EQUALITY[flags["equality"]]}
        _generated.declare(cls, key, flags, members)

    @classmethod
    def into(cls, value: object) -> Self:
        """Coerce `value` as a field of this type would, or raise `TypeError`."""
        return cls._into_(value)

    @classmethod
    def _into_(cls, value: object) -> Self:
        return into(value, cls)

    def shallow_copy(self) -> Self:
        """Return a new node over the same field objects."""
        copy: Self = interned(_ffi.type_of(type(self)).shallow_copy(self))
        return copy

    __copy__ = shallow_copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return interned(ffi.get_global_func("ffi.DeepCopy")(self))

    if TYPE_CHECKING:

        def __init__(self, *args: Any, **kwargs: Any) -> None: ...

        @classmethod
        def _new_(cls, *underived_fields: object) -> Self: ...

        @classmethod
        def _from_fields_(cls, *fields: object) -> Self: ...

        def _replace_(self, *underived_fields: object) -> Self: ...

        def _same_class_(self, other: Self, /) -> None: ...

    else:
        __setattr__ = core.Node.__setattr__
        __delattr__ = core.Node.__delattr__
        __replace__ = _generated.GeneratedNode.__replace__


class _ViewMeta(_Meta):
    def __new__(
        cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **options: Any
    ) -> Any:
        view = super().__new__(cls, name, bases, body, **options)
        _generated.declare_view(view, NativeViewed(view))
        view._new_ = _generated.OnFirstUse(
            "_new_", lambda v: _generated.view_allocator(v, "new", _view_new(v))
        )
        return view

    def __instancecheck__(cls: Any, value: object) -> Any:
        return cls._admits_(value)


class View(Node, metaclass=_ViewMeta):
    """Marks a generated class as a view: a test on nodes, with no instances."""

    __slots__ = ()
