"""The values that a field can default to."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias, assert_never

from .definitions import Enum, Member
from .nodes import Node, View


@dataclass(frozen=True)
class Literal:
    value: bool | int | float | str | bytes | None


@dataclass(frozen=True)
class Items:
    items: tuple[Default, ...]


@dataclass(frozen=True)
class Entries:
    entries: tuple[tuple[Default, Default], ...]


@dataclass(frozen=True)
class Choice:
    enum: Enum
    member: Member


@dataclass(frozen=True)
class Call:
    """`UnknownLoc()`, or a static such as `PrimType.int(32)`."""

    target: Node | View
    static: str | None
    arguments: tuple[Default, ...]
    keywords: tuple[tuple[str, Default], ...]


@dataclass(frozen=True)
class Converted:
    """A value that a `from` hook turns into the field's type."""

    source: Default


Default: TypeAlias = Literal | Items | Entries | Choice | Call | Converted


def default_parts(default: Default) -> tuple[Default, ...]:
    """The values that a default is directly made of."""
    match default:
        case Items(items):
            return items
        case Entries(entries):
            return tuple(part for entry in entries for part in entry)
        case Converted(source):
            return (source,)
        case Call(arguments=arguments, keywords=keywords):
            return *arguments, *(value for _, value in keywords)
        case Literal() | Choice():
            return ()
        case _:
            assert_never(default)
