"""Which values two types share: narrowing, and overlap."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from . import (
    ANY,
    BROKEN,
    DTYPE,
    STR,
    Builtin,
    DictOf,
    Enum,
    Extern,
    ListOf,
    Node,
    OneOf,
    TupleOf,
    Type,
    Variant,
    View,
    members,
)

_Class = Node | View
_Seen = frozenset[tuple[_Class, _Class]]
"""Pairs being compared further up. A view may name itself in `where`."""


def is_narrower(a: Type, b: Type, seen: _Seen = frozenset()) -> bool:
    """Whether `b` admits every value of `a`."""
    return fits(a, b, lambda x, y: _always_passes(x, y, seen), same_keys=False)


def overlaps(a: Type, b: Type, seen: _Seen = frozenset()) -> bool:
    """Whether one value could be of both types."""
    return any(_overlap(x, y, seen) for x in members(a) for y in members(b))


def fits(
    a: Type, b: Type, classes: Callable[[_Class, _Class], bool], same_keys: bool
) -> bool:
    """Whether `b` admits all of `a`, where `classes` judges two types or views.

    With `same_keys`, a map's key type may not be narrowed.
    """

    def whole(a: Type, b: Type) -> bool:
        return all(any(member(x, y) for y in members(b)) for x in members(a))

    def member(x: Type, y: Type) -> bool:
        if y == ANY or BROKEN in (x, y):
            return True
        match x:
            case Node() | View():
                return isinstance(y, (Node, View)) and classes(x, y)
            case ListOf(item):
                return isinstance(y, ListOf) and whole(item, y.item)
            case TupleOf(items):
                if isinstance(y, ListOf):
                    return all(whole(item, y.item) for item in items)
                others = y.items if isinstance(y, TupleOf) else ()
                return len(items) == len(others) and all(map(whole, items, others))
            case DictOf(key, value):
                return (
                    isinstance(y, DictOf)
                    and (key == y.key if same_keys else whole(key, y.key))
                    and whole(value, y.value)
                )
            case Builtin() | Enum() | Extern():
                return x == y or (x, y) == (DTYPE, STR)
            case OneOf() | Variant():
                return whole(x, y)
            case _:
                assert_never(x)

    return whole(a, b)


def _always_passes(a: _Class, b: _Class, seen: _Seen) -> bool:
    if isinstance(b, Node):
        return b in a.node.lineage or a.node.damaged
    if b in a.lineage:
        return True
    if (a, b) in seen or not _always_passes(a, b.of, seen):
        return False
    if b.exact and not (a.node is b.node and _is_exact(a)):
        return False
    return all(
        any(is_narrower(t, wanted, seen | {(a, b)}) for t in _held(a, field.name))
        for field, wanted in b.where.items()
    )


def _overlap(a: Type, b: Type, seen: _Seen) -> bool:
    if BROKEN in (a, b):
        return False
    if ANY in (a, b):
        return True
    match a:
        case Node() | View():
            return isinstance(b, (Node, View)) and _classes_overlap(a, b, seen)
        case ListOf() | TupleOf():
            return isinstance(b, (ListOf, TupleOf))
        case DictOf():
            return isinstance(b, DictOf)
        case Builtin() | Enum() | Extern():
            return a == b or {a, b} == {STR, DTYPE}
        case OneOf() | Variant():
            return overlaps(a, b, seen)
        case _:
            assert_never(a)


def _classes_overlap(a: _Class, b: _Class, seen: _Seen) -> bool:
    if a.node not in b.node.lineage:
        return b.node in a.node.lineage and _classes_overlap(b, a, seen)
    if a.node is not b.node and _is_exact(a):
        return False
    return (a, b) in seen or all(
        overlaps(x, y, seen | {(a, b)}) or BROKEN in (x, y)
        for view in (*a.lineage, *b.lineage)
        if isinstance(view, View)
        for field in view.where
        for x in _held(a, field.name)
        for y in _held(b, field.name)
    )


def _is_exact(cls: _Class) -> bool:
    return cls.node.final or any(isinstance(v, View) and v.exact for v in cls.lineage)


def _held(cls: _Class, name: str) -> list[Type]:
    """Every type that the field is known to have in a node of this type or view."""
    field = cls.node.field(name)
    if field is None:
        return []
    views = [view for view in cls.lineage if isinstance(view, View)]
    return [field.type, *(view.where[field] for view in views if field in view.where)]
