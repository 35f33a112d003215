"""The types that a field can have.

Every `match` on a type ends in `assert_never`. After adding one to `Type`, mypy
therefore lists the places that must learn about it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, assert_never

from .definitions import Enum, Extern, Variant
from .nodes import Node, View


@dataclass(frozen=True)
class Builtin:
    name: str

    def __str__(self) -> str:
        return self.name


BUILTINS = {
    name: Builtin(name)
    for name in ("None", "bool", "int", "float", "str", "bytes", "dtype", "Any")
}
NONE, BOOL, INT, FLOAT, STR, BYTES, DTYPE, ANY = BUILTINS.values()
BROKEN = Builtin("?")
"""A type that was reported already. It fits anywhere, so nothing is reported twice."""


@dataclass(frozen=True)
class ListOf:
    item: Type
    as_list: bool = field(default=False, compare=False)
    """It reads as a list and not as a tuple. It holds the same items either way."""

    def __str__(self) -> str:
        return f"list[{self.item}]"


@dataclass(frozen=True)
class SetOf:
    item: Type

    def __str__(self) -> str:
        return f"set[{self.item}]"


@dataclass(frozen=True)
class TupleOf:
    items: tuple[Type, ...]

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.items))}]"


@dataclass(frozen=True)
class DictOf:
    key: Type
    value: Type

    def __str__(self) -> str:
        return f"dict[{self.key}, {self.value}]"


@dataclass(frozen=True)
class OneOf:
    alternatives: tuple[Type, ...]

    def __str__(self) -> str:
        return " | ".join(map(str, self.alternatives))


Named: TypeAlias = Node | View | Variant | Enum | Extern
Container: TypeAlias = ListOf | SetOf | TupleOf | DictOf
Type: TypeAlias = Builtin | Container | OneOf | Named


def container_name(type_: Container) -> str:
    """The schema's word for a container."""
    match type_:
        case ListOf():
            return "list"
        case SetOf():
            return "set"
        case TupleOf():
            return "tuple"
        case DictOf():
            return "dict"
        case _:
            assert_never(type_)


def parts(type_: Type) -> tuple[Type, ...]:
    """The types that a type is directly made of."""
    match type_:
        case Builtin() | Node() | View() | Enum() | Extern():
            return ()
        case ListOf(item) | SetOf(item) | Variant(type=item):
            return (item,)
        case TupleOf(items) | OneOf(items):
            return items
        case DictOf(key, value):
            return key, value
        case _:
            assert_never(type_)


def with_parts(type_: Type, inner: Sequence[Type]) -> Type:
    """A type of the same shape, made of other `parts`. A variant loses its name."""
    match type_:
        case Builtin() | Node() | View() | Enum() | Extern():
            return type_
        case ListOf():
            return ListOf(inner[0], type_.as_list)
        case SetOf():
            return SetOf(*inner)
        case TupleOf():
            return TupleOf(tuple(inner))
        case DictOf():
            return DictOf(*inner)
        case OneOf() | Variant():
            return OneOf(tuple(inner))
        case _:
            assert_never(type_)


def leaves(type_: Type) -> Iterator[Type]:
    """The builtins and definitions inside a type, at any depth."""
    inner = parts(type_)
    if not inner:
        yield type_
    for each in inner:
        yield from leaves(each)


def inner_types(type_: Type) -> Iterator[Type]:
    """A type and all that it is made of, at any depth."""
    yield type_
    for each in parts(type_):
        yield from inner_types(each)


def reads_as_list(type_: Type) -> bool:
    """Whether `sequences: list` applies to a list somewhere in it."""
    return any(isinstance(t, ListOf) and t.as_list for t in inner_types(type_))


def members(type_: Type) -> list[Type]:
    """The distinct alternatives of a type, with named variants opened."""
    if isinstance(type_, Variant):
        return members(type_.type)
    if isinstance(type_, OneOf):
        return list(dict.fromkeys(m for a in type_.alternatives for m in members(a)))
    return [type_]


def written_sources(cls: Node | View) -> list[Type]:
    """The types that convert into a field of this type or view, as the schema has them."""
    classes: list[Node | View] = [
        *(cls.lineage if isinstance(cls, View) else ()),
        cls.node,
    ]
    return [source for each in classes for source, _ in each.conversions]


def sources(cls: Node | View) -> list[Type]:
    """The distinct alternatives of those types."""
    return members(OneOf(tuple(written_sources(cls))))
