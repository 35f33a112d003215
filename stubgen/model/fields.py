"""A field of a node type, and the parts that `resolve` links to it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..schema.tree import Value
from .linking import part

if TYPE_CHECKING:
    from .defaults import Default
    from .nodes import Node
    from .types import Type


@dataclass(frozen=True)
class HookCall:
    function: str
    fields: tuple[str, ...]
    """The names of the fields that it is given."""


@part
class FieldDeclaration:
    """What the schema states outright. A refinement inherits what it does not restate."""

    name: str
    stored_name: str
    owner: Node
    """The type that first declares it."""
    place: Value
    tree: Value
    type: Type
    doc: str = ""
    has_default: bool = False
    kw_only: bool = False
    structural: str | None = None
    exports: bool = False
    renamed_from: tuple[str, ...] = ()
    encoding: str | None = None
    refines: Field | None = None


@part
class Derivation:
    derive: HookCall | None


@part
class Scoping:
    scope: tuple[str, ...] | str | None
    """The names of the fields that see its variables, or a word such as `rest`."""


@part
class Defaulting:
    default: Default | None


class Field(FieldDeclaration, Derivation, Scoping, Defaulting):
    """A field as one type declares or refines it. Descendants share the object."""
