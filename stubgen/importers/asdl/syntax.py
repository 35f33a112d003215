"""An ASDL file as `parse` reads it, with each comment on the item that it describes."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(eq=False)
class Item:
    name: str
    offset: int
    """Of its name in the source."""
    comments: list[str] = field(default_factory=list)
    """One paragraph each."""


@dataclass(eq=False)
class Field(Item):
    """Its name is empty where the file gives only a type."""

    type: str = ""
    marks: str = ""
    """The `?` and `*` after its type, innermost first."""


@dataclass(eq=False)
class Constructor(Item):
    fields: list[Field] = field(default_factory=list)


@dataclass(eq=False)
class Definition(Item):
    """A sum, which has constructors, or a product, which has fields."""

    constructors: list[Constructor] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    attributes: list[Field] = field(default_factory=list)

    @property
    def is_enum(self) -> bool:
        plain = not any(constructor.fields for constructor in self.constructors)
        return bool(self.constructors) and plain and not self.attributes


@dataclass(eq=False)
class Module(Item):
    """Its name is empty where the file is a bare list of definitions."""

    definitions: list[Definition] = field(default_factory=list)
