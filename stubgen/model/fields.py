"""A field of a node type, and the parts that `resolve` links to it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..schema.tree import Value
from .linking import part

if TYPE_CHECKING:
    from .defaults import Default
    from .nodes import Node
    from .types import Type

SCOPE_WORDS = ("rest", "all")
"""These may stand among the fields of a `scope`."""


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
    location: bool = False
    renamed_from: tuple[str, ...] = ()
    encoding: str | None = None
    refines: Field | None = None
    extra: Mapping[str, object] = field(default_factory=dict)
    """The data under its `x-` keys, over that of the field that it refines."""


@part
class Derivation:
    derive: HookCall | None


@part
class Scoping:
    scope: tuple[str, ...] | str | None
    """The names of the fields that see its variables and words such as `rest`, or one
    word alone."""


@part
class Defaulting:
    default: Default | None


class Field(FieldDeclaration, Derivation, Scoping, Defaulting):
    """A field as one type declares or refines it. Descendants share the object."""

    @property
    def own_extra(self) -> dict[str, object]:
        """Its `extra`, less what it inherits. By `repr`, since 1 and `true` differ."""
        inherited = self.refines.extra if self.refines else {}
        return {
            k: v for k, v in self.extra.items() if repr(v) != repr(inherited.get(k))
        }

    @property
    def defines(self) -> bool:
        return self.structural in ("def", "def_pattern")

    @property
    def siblings_in_scope(self) -> tuple[str, ...]:
        """The fields in its scope. One named `rest` or `all` takes that word."""
        names = self.scope if isinstance(self.scope, tuple) else ()
        return tuple(name for name in names if self.owner.field(name))

    @property
    def reach(self) -> tuple[str, ...]:
        """The words of its scope that name no field."""
        names = (self.scope,) if isinstance(self.scope, str) else self.scope or ()
        return tuple(name for name in names if name not in self.siblings_in_scope)
