"""Register the classes of a generated package as types that C++ knows."""

from __future__ import annotations

import enum
from collections.abc import Sequence
from functools import partial
from types import ModuleType, new_class
from typing import Any

from .._core import package
from .._core.info import FieldInfo
from .._core.node import UNSET
from .._core.table import EnumInfo, enum_info
from . import _ffi, _new_types, _printer
from ._bridge import SHADOWS, adopt, lift
from ._ffi import NativeField
from ._forms import REGENERATE, field_shape, lower
from ._library import ffi
from ._new_types import NewField


class Package(package.Package):
    """Registers its types, whose fields may name one another in any order."""

    def __init__(
        self, name: str, modules: Sequence[ModuleType], uses: Sequence[str] = ()
    ) -> None:
        super().__init__(name, modules, uses)
        classes: list[Any] = list(self.classes())
        enums = {cls: info for cls in classes if (info := enum_info(cls))}
        nodes = [cls for cls in classes if "_declared_" in vars(cls)]
        nodes.sort(key=lambda cls: len(cls.__mro__))
        keys = [*(i.key for i in enums.values()), *(n._declared_[0] for n in nodes)]
        if taken := next(filter(_ffi.reflect, keys), None):
            raise ImportError(
                f"{name} defines {taken}, but this process has that type already; "
                "tvm-ffi can register a key only once"
            )
        for cls, info in enums.items():
            _register_enum(cls, info)
        for cls in nodes:
            parent = _ffi.type_of(cls)
            if parent.final:
                raise ImportError(f"the host's {parent.key} is final; {REGENERATE}")
            _new_types.register_type(cls, cls._declared_[0], parent)
        for cls in nodes:
            _register_fields(cls)


def default_of(key: str, name: str) -> Any:
    """The host's own default for a field."""
    native = _ffi.reflect(key)
    assert native
    return native.fields[name].default()


def _register_enum(cls: type[enum.Enum], info: EnumInfo) -> None:
    """C++ holds the members of a twin; fields give back the generated ones."""
    if info.by_name:
        base = ffi.dataclasses.Enum
        body = {name: ffi.dataclasses.auto() for name in info.members}
    else:
        body = {member.name: member.value for member in cls}
        numbered = all(type(value) is int for value in body.values())
        base = ffi.dataclasses.IntEnum if numbered else ffi.dataclasses.StrEnum
    body["__module__"] = cls.__module__
    options = {"type_key": info.key}
    shadow = new_class(cls.__name__, (base,), options, lambda ns: ns.update(body))
    SHADOWS[shadow] = cls
    _printer.teach(_ffi.type_of(shadow))
    type.__setattr__(cls, "__tvm_ffi_object__", adopt)


def _register_fields(cls: Any) -> None:
    info, native = cls._info_, _ffi.type_of(cls)
    assert native.parent
    inherited = list(native.parent.fields)
    if inherited != [field.stored_name for field in info.fields[: len(inherited)]]:
        raise ImportError(f"the fields of {native.parent.key} changed; {REGENERATE}")
    own = info.fields[len(inherited) :]
    _new_types.register_fields(cls, [_new_field(field) for field in own], info.kind)
    for field in info.fields:
        setattr(cls, field.name, _reader(field, native.fields[field.stored_name]))
    if skipped := {f.stored_name for f in info.fields if f.structural == "annotation"}:
        kept = (field for name, field in native.fields.items() if name not in skipped)
        _new_types.compare_only(native, [f for f in kept if f.structural != "ignore"])
    native.set_attribute("__stubgen_build__", ffi.convert(partial(_build, cls)))
    _printer.teach(native)
    _printer.add_short_name(cls)


def _build(cls: Any, original: Any, *names_and_values: Any) -> Any:
    """`new` for generated Rust, or `replace` if there is an original.

    Committed Rust calls this, so its attribute's name and its arguments are kept.
    """
    fields = {field.stored_name: field for field in cls._info_.fields}
    given = {}
    for name, value in zip(names_and_values[::2], names_and_values[1::2]):
        if not (field := fields.get(str(name))):
            raise TypeError(
                f"{cls._info_.key} has no field {name}; generate the Python package "
                "and the Rust from the same schema"
            )
        given[field.name] = lift(field._form, value)
    return cls.new(**given) if original is None else original.replace(**given)


def _new_field(field: FieldInfo) -> NewField:
    def accept(value: object) -> object:
        return lower(field, field._check(lift(field._form, value)))

    default: dict[str, object] = {}
    constant = field._declared.default
    if constant is not UNSET and field._form.admits(constant):
        default["default"] = lower(field, constant)
    elif field.has_default:
        default["default_factory"] = lambda: lower(field, field.default())
    flags = field.structural, field.kw_only
    return NewField(field.stored_name, field_shape(field), *flags, accept, default)


def _reader(field: FieldInfo, native: NativeField) -> property:
    return property(lambda node: lift(field._form, native.read(node)))
