"""Which values two types share: narrowing, and overlap."""

from __future__ import annotations

from collections.abc import Callable

from . import (
    ANY,
    BROKEN,
    DTYPE,
    STR,
    DictOf,
    ListOf,
    Node,
    TupleOf,
    Type,
    View,
    members,
)

_Class = Node | View
_Seen = frozenset[tuple[_Class, _Class]]
"""Pairs being compared further up. A view may name itself in `where`."""


def is_narrower(a: Type, b: Type, seen: _Seen = frozenset()) -> bool:
    """Whether `b` admits every value of `a`."""
    return _fits(a, b, lambda x, y: _always_passes(x, y, seen), same_keys=False)


def is_narrower_to_checkers(a: Type, b: Type) -> bool:
    """Whether a type checker can tell so from the generated classes."""

    def is_subclass(x: _Class, y: _Class) -> bool:
        above = python_ancestors(x)
        if isinstance(y, Node) and y.sealed and isinstance(x, View):
            return any(case in above for case in y.cases)
        return y in above

    return _fits(a, b, is_subclass, same_keys=True)


def python_ancestors(cls: _Class) -> list[_Class]:
    """A class and all that it derives from in the generated code."""
    found = [cls]
    for each in found:
        found += [base for base in each.python_bases if base not in found]
    return found


def overlaps(a: Type, b: Type, seen: _Seen = frozenset()) -> bool:
    """Whether one value could be of both types."""
    return any(_overlap(x, y, seen) for x in members(a) for y in members(b))


def _fits(
    a: Type, b: Type, classes: Callable[[_Class, _Class], bool], same_keys: bool
) -> bool:
    def whole(a: Type, b: Type) -> bool:
        return all(any(member(x, y) for y in members(b)) for x in members(a))

    def member(x: Type, y: Type) -> bool:
        match x, y:
            case ((Node() | View()), (Node() | View())):
                return classes(x, y)
            case ListOf(), ListOf():
                return whole(x.item, y.item)
            case TupleOf(), ListOf():
                return all(whole(item, y.item) for item in x.items)
            case TupleOf(), TupleOf() if len(x.items) == len(y.items):
                return all(map(whole, x.items, y.items))
            case DictOf(), DictOf():
                keys = x.key == y.key if same_keys else whole(x.key, y.key)
                return keys and whole(x.value, y.value)
        return x == y or y == ANY or BROKEN in (x, y) or (x, y) == (DTYPE, STR)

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
    match a, b:
        case ((Node() | View()), (Node() | View())):
            return _classes_overlap(a, b, seen)
        case ((ListOf() | TupleOf()), (ListOf() | TupleOf())) | (DictOf(), DictOf()):
            return True
    return BROKEN not in (a, b) and (a == b or ANY in (a, b) or {a, b} == {STR, DTYPE})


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
