"""What all definitions share, and the simple ones: variants, enums and externs."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..schema.tree import Value
from .linking import part

if TYPE_CHECKING:
    from .packages import Module
    from .types import Type


@part
class Definition:
    """Anything that a schema names."""

    name: str
    module: Module
    place: Value
    """Its name in the source."""
    tree: Value
    """Its body in the source."""
    doc: str

    def __str__(self) -> str:
        return self.name


@part
class Alternatives:
    type: Type


class Variant(Definition, Alternatives):
    """A named choice of types."""


@dataclass(frozen=True)
class Member:
    name: str
    value: int | str
    doc: str = field(compare=False)


@part
class Enum(Definition):
    key: str
    members: tuple[Member, ...]
    by_name: bool
    """The schema gives no values, so stored data holds names."""

    def stored(self, member: Member) -> int | str:
        """What stored data holds for one of its members."""
        return member.name if self.by_name else member.value


@part
class Extern(Definition):
    """A class of the user's own, held as an opaque leaf."""

    import_path: str
    qualname: str
