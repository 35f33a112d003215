"""What every loader shares: building checked nodes from stored names and values."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any

from .._core.dtype import DType
from .._core.forms import (
    Anything,
    DTypeName,
    Form,
    Refusal,
    Scalar,
    SetOf,
    describe,
)
from .._core.graph import splitter
from .._core.info import FieldInfo, TypeInfo
from .._core.node import Node
from .._core.package import Package, key_of, stored_classes, with_uses
from .._core.plan import PLANS
from .._core.retyping import Shared, retype
from .._core.table import EnumInfo

Spell = Callable[[str], str]
"""How a format writes a name from the schema."""

Spellings = Callable[[str], Iterable[str]]
"""Every way in which a format may write a type key."""

_KEY_LIMIT = 1_000

_SHARED: ContextVar[Shared | None] = ContextVar("shared", default=None)


@contextmanager
def one_load() -> Iterator[Shared]:
    """Inside it, nodes that share a stored list also share what their fields make of it."""
    shared = Shared()
    token = _SHARED.set(shared)
    try:
        yield shared
    finally:
        _SHARED.reset(token)


class Catalog:
    """The node classes and enums of some packages, by present and earlier type keys."""

    def __init__(self, packages: Sequence[Package], spellings: Spellings) -> None:
        self._packages = ", ".join(package.name for package in packages) or "no package"
        self._classes: list[Any] = stored_classes(packages)
        self._spellings = spellings
        self._by_key: dict[str, list[Any]] = {}
        for cls in self._classes:
            for spelling in set(spellings(key_of(cls))):
                self._by_key.setdefault(spelling, []).append(cls)

    def has(self, key: str) -> bool:
        """Whether some class has this key, or had it."""
        return bool(self._candidates(key))

    def _candidates(self, key: str) -> list[Any]:
        if found := self._by_key.get(key):
            return [cls for cls in found if key_of(cls) == key] or found
        return self._renamed.get(key, [])

    @cached_property
    def _renamed(self) -> dict[str, list[Any]]:
        """This reads the table of every class, so it waits for an unknown key."""
        renamed: dict[str, list[Any]] = {}
        for cls in self._classes:
            earlier = getattr(cls._info_, "renamed_from", ())
            for spelling in {s for key in earlier for s in self._spellings(key)}:
                renamed.setdefault(spelling, []).append(cls)
        return {key: _outermost(classes) for key, classes in renamed.items()}

    def find(self, key: str) -> Any:
        found = self._candidates(key)
        if not found:
            raise ValueError(f"unknown type {key!r}; looked in {self._packages}")
        if len(found) > 1:
            homes = " and ".join(cls.__module__ for cls in found)
            raise ValueError(f"the type {key!r} is ambiguous: it is in {homes}")
        return found[0]


def _outermost(classes: list[Any]) -> list[Any]:
    """The classes that are in no package which another one's package uses."""
    if len(classes) == 1:
        return classes
    homes = [with_uses([import_module(cls.__module__)]) for cls in classes]
    used = {package for _, *others in homes for package in others}
    return [cls for cls, (home, *_) in zip(classes, homes) if home not in used]


_cached_catalog = lru_cache(maxsize=64)(Catalog)


def _as_it_is(key: str) -> list[str]:
    return [key]


def catalog(
    packages: Iterable[ModuleType], spellings: Spellings = _as_it_is
) -> Catalog:
    return _cached_catalog(tuple(with_uses(packages)), spellings)


def text_of(source: str | bytes) -> str:
    """The text of a file, however it was opened and whatever editor saved it."""
    if isinstance(source, (bytes, bytearray)):
        try:
            source = source.decode(json.detect_encoding(source))
        except UnicodeDecodeError as error:
            reason = f"byte {error.start}: the text is not {error.encoding}"
            raise ValueError(reason) from None
    if not isinstance(source, str):
        raise TypeError(f"expected text or bytes, got {describe(source)}")
    if "\r" in source:  # Far quicker to search for than the pair.
        source = source.replace("\r\n", "\n").replace("\r", "\n")
    return source.removeprefix("\ufeff")


def match_fields(
    info: TypeInfo, names: Sequence[str], spell: Spell = str
) -> dict[FieldInfo, int]:
    """Where each field is among the stored `names`. The rest can be filled in."""
    if info.abstract:
        raise ValueError(f"{info.key} is abstract")
    positions = {}
    for field in info.fields:
        known = map(spell, (field.stored_name, *field.renamed_from))
        if (name := next((name for name in known if name in names), None)) is not None:
            positions[field] = names.index(name)
        elif not field.has_default and not field.derived:
            raise ValueError(f"{field._place} is missing, and has no default")
    return positions


def builder(info: TypeInfo, positions: dict[FieldInfo, int]) -> Callable[..., Node]:
    """A function from stored values to a node. It raises `ValueError` for bad ones."""
    from_fields = info.cls._from_fields_
    order = list(positions.values())
    needs_fitting = any(field.is_restacked for field in PLANS[info.cls].fields)
    is_whole = len(order) == len(info.fields) and not needs_fitting
    is_in_order = order == list(range(len(order)))

    def build(*values: object) -> Node:
        if is_whole:
            try:
                if is_in_order and len(values) == len(order):
                    return from_fields(*values)
                return from_fields(*[values[at] for at in order])
            except TypeError:
                pass  # A value needs fitting.
        try:
            fields = {f.name: _checked(f, values[at]) for f, at in positions.items()}
            return from_fields(*[fill(info, f, fields) for f in info.fields])
        except (TypeError, ValueError) as error:
            raise ValueError(str(error)) from None

    return build


def _checked(field: FieldInfo, value: object) -> Any:
    form = field._form
    if form.admits(value):
        return value
    return field._check(retype(form, value, fit, _SHARED.get()))


def fill(info: TypeInfo, field: FieldInfo, fields: dict[str, Any]) -> Any:
    """A field's value. One that is newer than the data is derived, or the default."""
    if field.name not in fields:
        if hook := field._declared.derive:
            by_name = {other.name: other for other in info.fields}
            arguments = [fill(info, by_name[name], fields) for name in hook.fields]
            try:
                derived = hook.function(*arguments)
            except Exception as error:  # The hook meets data that nothing has vetted.
                raise ValueError(f"cannot derive {field._place}: {error}") from error
            fields[field.name] = field._coerce(derived)
        else:
            fields[field.name] = field.default()
    return fields[field.name]


def fit(form: Form, value: Any) -> Any:
    """The coercions that run no hook: to a float, a dtype's name, a set, frozen data."""
    try:
        if isinstance(form, SetOf) and type(value) in (tuple, list, frozenset):
            items = [retype(form.item, item, fit) for item in value]
            return form.coerce(items) if all(map(form.item.admits, items)) else value
        plain = isinstance(form, (Scalar, DTypeName, Anything))
        return form.coerce(value) if plain else value
    except Refusal:
        return value


def dtype_of(name: object) -> DType:
    """A stored dtype. TVM writes `void` as an empty name."""
    try:
        return DType(DTypeName().coerce("void" if name == "" else name))
    except Refusal as refusal:
        raise ValueError(refusal.reason) from None


def member_of(info: EnumInfo, data: object) -> object:
    """The member of an enum that is stored as `data`."""
    if not info.by_name and type(data) in (int, str) and data in info.by_value:
        return info.by_value[data]
    # Data that holds a name may be older than the enum's values.
    if type(data) is str and data in info.members:
        return info.members[data]
    raise ValueError(f"expected a member of {info.key}, got {describe(data)}")


def entries_of(*keys_and_values: Any) -> dict[Any, Any]:
    """A stored map, from its keys alternating with their values."""
    if len(keys_and_values) % 2:
        raise ValueError("the last key has no value")
    entries = {}
    for key, value in zip(keys_and_values[::2], keys_and_values[1::2]):
        _check_key(key)
        try:
            if key in entries:
                raise ValueError(f"the key {describe(key)} is repeated")
        except (TypeError, RecursionError):
            raise ValueError(f"{describe(key)} cannot be a key") from None
        entries[key] = value
    return entries


def _check_key(key: object) -> None:
    # Python hashes a tuple path by path, and on the C stack with no guard.
    parts = [key]
    for part in parts:
        if not isinstance(part, Node) and (split := splitter(type(part))):
            parts.extend(split(part))
            if len(parts) > _KEY_LIMIT:
                raise ValueError(f"a key has over {_KEY_LIMIT} parts")
