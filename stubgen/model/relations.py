"""Which values two types share: narrowing, and overlap."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from . import (
    ANY,
    BROKEN,
    BUILTINS,
    DTYPE,
    STR,
    Builtin,
    Call,
    Choice,
    Converted,
    Default,
    DictOf,
    Entries,
    Enum,
    Extern,
    Field,
    Items,
    ListOf,
    Literal,
    Node,
    OneOf,
    SetOf,
    TupleOf,
    Type,
    Variant,
    View,
    default_parts,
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
            case SetOf(item):
                return isinstance(y, SetOf) and whole(item, y.item)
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
    pins = _pins(a)
    if any(pins.get(f.name) != value_key(value) for f, value in b.equals.items()):
        return False
    return all(
        any(is_narrower(t, wanted, seen | {(a, b)}) for t in held_types(a, field.name))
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
        case SetOf() | DictOf():
            return type(b) is type(a)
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
    pins = _pins(a)
    if any(pins.get(name, value) != value for name, value in _pins(b).items()):
        return False
    return (a, b) in seen or all(
        overlaps(x, y, seen | {(a, b)}) or BROKEN in (x, y)
        for view in (*a.lineage, *b.lineage)
        if isinstance(view, View)
        for field in (*view.where, *view.equals)
        for x in held_types(a, field.name)
        for y in held_types(b, field.name)
    )


def _is_exact(cls: _Class) -> bool:
    return cls.node.final or any(isinstance(v, View) and v.exact for v in cls.lineage)


def _pins(cls: _Class) -> dict[str, object]:
    pins = cls.pins if isinstance(cls, View) else {}
    return {field.name: value_key(value) for field, value in pins.items()}


def value_key(value: Default) -> object:
    """Equal for two spellings of one value. What a hook builds is taken as written."""
    inner = [value_key(part) for part in default_parts(value)]
    match value:
        case Literal(plain):
            return repr(plain)  # As for structural equality, 0, 0.0 and -0.0 differ.
        case Choice(enum, member):
            return enum, member.name
        case Items():
            return tuple(inner)
        case Entries():
            return frozenset(zip(inner[::2], inner[1::2]))
        case Converted():
            return Converted, *inner
        case Call(target, static, arguments, keywords):
            by_position = range(len(arguments)) if static else _names(target.positional)
            names = [*by_position][: len(arguments)]
            names += [name.removesuffix("_") for name, _ in keywords]
            return target, static, frozenset(zip(names, inner))
        case _:
            assert_never(value)


def _names(fields: tuple[Field, ...]) -> list[object]:
    return [field.name.removesuffix("_") for field in fields]


def pinned_type(field: Field, value: Default) -> Type:
    """The alternative of the field's type that a value is of, as far as is known."""
    if isinstance(value, Call) and not (value.static or value.target.node.custom_new):
        exact: Type = value.target.node
    elif isinstance(value, Choice):
        exact = value.enum
    elif isinstance(value, Literal):
        exact = BUILTINS["None" if value.value is None else type(value.value).__name__]
    else:
        return field.type
    known = members(field.type)
    classes = [member.node for member in known if isinstance(member, (Node, View))]
    is_node = isinstance(exact, Node) and not set(classes).isdisjoint(exact.lineage)
    return exact if is_node or exact in known or ANY in known else field.type


def held_types(cls: _Class, name: str) -> list[Type]:
    """Every type that the field is known to have in a node of this type or view.

    The field's own comes first, and what this very view asks of it comes last.
    """
    field = cls.node.field(name)
    if field is None:
        return []
    held = [field.type]
    for view in reversed([view for view in cls.lineage if isinstance(view, View)]):
        if field in view.where:
            held.append(view.where[field])
        if field in view.equals:
            held.append(pinned_type(field, view.equals[field]))
    return held
