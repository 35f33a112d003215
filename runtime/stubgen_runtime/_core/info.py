"""Reflection: build the `TypeInfo` of a class from its table and its parent's info."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .forms import Form, Refusal, describe
from .frozen import LISTS, FrozenMap, freeze
from .node import UNSET, Node, is_view
from .node_forms import form_of
from .table import Encoding, Field, Hook, Kind, Scope, Structural, Table
from .unions import written_out


@dataclass(frozen=True, eq=False)
class FieldInfo:
    """One field of a node class, as that class refines it."""

    name: str
    """The attribute, which is also the parameter of `new`."""
    stored_name: str
    """The name in stored data."""
    type: Any
    """A type expression, such as `list[ir.Type]`, fit for `into` and `downcast`."""
    index: int
    owner: Any
    """The class that declares the field."""
    has_default: bool
    derived: bool
    kw_only: bool
    structural: Structural | None
    scope: Scope | None
    exports: bool
    renamed_from: tuple[str, ...]
    encoding: Encoding | None
    location: bool
    """It says where the node came from."""
    extra: Mapping[str, Any]
    """What the schema has under keys that start with `x-`."""

    _form: Form = dataclasses.field(repr=False)
    _declared: Field = dataclasses.field(repr=False)
    _place: str = dataclasses.field(repr=False)
    _shared_default: list[Any] = dataclasses.field(repr=False)

    def default(self) -> Any:
        """The value that `new` stores when this field is left out."""
        if self._shared_default:
            return self._shared_default[0]
        if not self.has_default:
            raise TypeError(f"{self._place} has no default")
        factory = self._declared.factory
        value = self._coerce(factory() if factory else self._declared.default)
        if not _has_identity(value):
            self._shared_default.append(value)
        return value

    def _coerce(self, value: object) -> Any:
        try:
            return self._form.coerce(value)
        except Refusal as refusal:
            raise refusal.at(self._place) from refusal.__cause__

    def _check(self, value: object) -> Any:
        try:
            return self._form.check(value)
        except Refusal as refusal:
            raise refusal.at(self._place) from None


@dataclass(frozen=True, eq=False)
class TypeInfo:
    """What the schema says about a node class."""

    key: str
    cls: type[Node]
    base: type[Node] | None
    kind: Kind
    eq: str
    final: bool
    abstract: bool
    sealed: bool
    fields: tuple[FieldInfo, ...] = dataclasses.field(repr=False)
    """Every field, ancestors' first."""
    renamed_from: tuple[str, ...]
    payload: str | None
    """The one field that JSON holds in place of an object, or `"none"`."""
    refers: str | None
    """The field that holds the variable, if the node is a use of one."""
    extra: Mapping[str, Any]
    """What the schema has under keys that start with `x-`. It is not inherited."""

    _checks: tuple[Hook, ...] = dataclasses.field(repr=False)
    _conversions: tuple[tuple[Form, Callable[[Any], object]], ...] = dataclasses.field(
        repr=False
    )
    _custom_new: Callable[..., object] | None = dataclasses.field(repr=False)

    @cached_property
    def _given_fields(self) -> tuple[FieldInfo, ...]:
        """The fields that are not derived, which `_new_` and `_replace_` take."""
        return tuple(field for field in self.fields if not field.derived)


def type_info(cls_or_node: type[Node] | Node) -> TypeInfo:
    """The key, base, kind, finality and fields of a generated class, or of a node's."""
    cls = cls_or_node if isinstance(cls_or_node, type) else type(cls_or_node)
    if is_view(cls):
        raise TypeError(f"{form_of(cls)} is a view, so it has no type of its own")
    if "_declared_" not in vars(cls):
        raise TypeError(f"expected a node or its class, got {describe(cls_or_node)}")
    return cls._info_


def hooks_in_order(info: TypeInfo) -> list[tuple[str | None, Hook]]:
    """The hooks that `new` runs, each after the field that it derives, if any."""
    derived = {f.name: f._declared.derive for f in info.fields if f._declared.derive}
    checks = [(None, hook) for hook in info._checks]
    if not derived:
        return [*checks]
    from graphlib import TopologicalSorter  # Most programs never need it.

    needs = {name: hook.fields for name, hook in derived.items()}
    order = TopologicalSorter(needs).static_order()
    return [*((name, derived[name]) for name in order if name in derived), *checks]


def read_table(cls: Any) -> TypeInfo:
    """Flatten the table of a generated class onto what it inherits."""
    key, flags = cls._declared_
    base = next((b for b in cls.__bases__ if "_declared_" in vars(b)), None)
    parent: TypeInfo | None = base._info_ if base else None
    try:
        table: Table = cls._table_() if "_table_" in vars(cls) else Table()
    except (AttributeError, ImportError) as error:
        raise ImportError(f"cannot load the field types of {key}: {error}") from error

    declared = {f.name: (f._declared, f.owner) for f in parent.fields} if parent else {}
    for field in table.fields:
        inherited, owner = declared.get(field.name, (field, cls))
        refined = dataclasses.replace(
            inherited,
            type=field.type,
            default=field.default,
            factory=field.factory,
            derive=field.derive,
            extra={**(inherited.extra or {}), **(field.extra or {})},
        )
        declared[field.name] = refined, owner

    return TypeInfo(
        key=key,
        cls=cls,
        base=base,
        kind=flags.get("kind", parent.kind if parent else "tree"),
        eq=flags.get("equality", parent.eq if parent else "identity"),
        final=flags.get("final", False),
        abstract=flags.get("abstract", False) or flags.get("sealed", False),
        sealed=flags.get("sealed", False),
        fields=tuple(
            _field_info(key, index, field, owner)
            for index, (field, owner) in enumerate(declared.values())
        ),
        renamed_from=table.renamed_from,
        payload=table.payload,
        refers=table.refers or (parent.refers if parent else None),
        extra=freeze(table.extra or {}),
        _checks=(*(parent._checks if parent else ()), *table.checks),
        _conversions=tuple((form_of(t), hook) for t, hook in table.conversions),
        _custom_new=table.custom_new,
    )


def _field_info(key: str, index: int, field: Field, owner: type[Node]) -> FieldInfo:
    place = f"{key}.{field.name}"
    try:
        form = form_of(field.type)
    except TypeError as error:
        raise TypeError(f"{place} has an extern that is no class: {error}") from None
    return FieldInfo(
        name=field.name,
        stored_name=field.stored_as or field.name,
        type=written_out(field.type),
        index=index,
        owner=owner,
        has_default=field.default is not UNSET or field.factory is not None,
        derived=field.derive is not None,
        kw_only=field.kw_only,
        structural="ignore" if field.location else field.structural,
        scope=field.scope,
        exports=field.exports,
        renamed_from=field.renamed_from,
        encoding=field.encoding,
        location=field.location,
        extra=freeze(field.extra or {}),
        _form=form,
        _declared=field,
        _place=place,
        _shared_default=[],
    )


def _has_identity(value: Any) -> bool:
    """Whether sharing `value` between nodes would change what a program means."""
    if isinstance(value, Node):
        return value._info_.kind in ("var", "dag") or _has_identity(value._values_())
    if isinstance(value, FrozenMap):
        return _has_identity(tuple(value.items()))
    return type(value) in LISTS and any(map(_has_identity, value))
