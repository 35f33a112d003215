"""Which lists in a type read as Python lists, by `sequences: list`, and which as tuples.

The file that first declares a field decides, whoever refines or tests it. The keys of
dicts, and whatever is inside an `Any`, are always tuples.
"""

from __future__ import annotations

from collections.abc import Iterator
from operator import is_
from typing import TypeVar

from ..common.errors import Place
from ..model import (
    ANY,
    DictOf,
    Field,
    ListOf,
    Module,
    OneOf,
    TupleOf,
    Type,
    Variant,
    members,
    parts,
    with_parts,
)
from .context import Context

_C = TypeVar("_C", ListOf, TupleOf, DictOf)


def as_declared(type_: Type, module: Module) -> Type:
    """The type of a new field or of a named variant in `module`."""
    return _marked(type_, module.sequences == "list")


def as_tuples(type_: Type) -> Type:
    return _marked(type_, False)


def _marked(type_: Type, as_list: bool) -> Type:
    if not parts(type_):
        return type_
    if isinstance(type_, DictOf):
        inner = [as_tuples(type_.key), _marked(type_.value, as_list)]
    else:
        inner = [_marked(part, as_list) for part in parts(type_)]
    return _rebuilt(type_, inner, as_list)


def as_narrowed(
    context: Context, type_: Type, field: Field, place: Place, subject: str
) -> Type:
    """A type that refines or tests `field`, and so must hold its lists as that does."""
    while field.refines:
        field = field.refines
    misfits = []

    def follow(narrow: Type, wide: Type) -> Type:
        lists = list(_among(wide, ListOf))
        as_list = any(each.as_list for each in lists)
        above = [wide] * len(parts(narrow))
        if isinstance(narrow, (ListOf, TupleOf, DictOf)):
            above = _counterparts(narrow, wide)
        if isinstance(narrow, TupleOf) and as_list:
            misfits.append(narrow)
        return _rebuilt(narrow, list(map(follow, parts(narrow), above)), as_list)

    result = follow(type_, field.type)
    if misfits:
        context.problems.add(
            place,
            f"{subject} reads as a list, so it cannot be {misfits[0]}; write list[...]",
            (field.owner.module.sequences_place, "its file asks for lists here"),
        )
    return result


def _counterparts(narrow: ListOf | TupleOf | DictOf, wide: Type) -> list[Type]:
    """The part of `wide` that each part of `narrow` narrows."""
    count = len(parts(narrow))
    if isinstance(narrow, DictOf):
        found = [[each.key, each.value] for each in _among(wide, DictOf)]
    else:
        found = [[each.item] * count for each in _among(wide, ListOf)]
        for each in _among(wide, TupleOf):
            is_alike = len(each.items) == count and isinstance(narrow, TupleOf)
            found.append([*each.items] if is_alike else [OneOf(each.items)] * count)
    return found[0] if found else [ANY] * count


def _among(type_: Type, kind: type[_C]) -> Iterator[_C]:
    return (member for member in members(type_) if isinstance(member, kind))


def _rebuilt(type_: Type, inner: list[Type], as_list: bool) -> Type:
    """`type_` itself if nothing changes, so that a variant then keeps its name."""
    if isinstance(type_, ListOf):
        is_same = type_.as_list == as_list and inner[0] is type_.item
        return type_ if is_same else ListOf(inner[0], as_list)
    if all(map(is_, inner, parts(type_))):
        return type_
    if isinstance(type_, (Variant, OneOf)):
        options = members(OneOf(tuple(inner)))
        return OneOf(tuple(options)) if len(options) > 1 else options[0]
    return with_parts(type_, inner)
