"""Node types and views, and the parts that `resolve` links to them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..schema.tree import Value
from .definitions import Definition
from .fields import Field, HookCall
from .linking import part

if TYPE_CHECKING:
    from .defaults import Default
    from .types import Type


@part
class NodeDeclaration(Definition):
    """What the schema states outright."""

    key: str
    final: bool
    abstract: bool
    sealed: bool
    renamed_from: tuple[str, ...]
    extra: Mapping[str, object]
    """The data under its `x-` keys."""


@part
class Hierarchy:
    base: Node | None
    children: tuple[Node, ...]
    """Those in its own package."""
    views: tuple[View, ...]
    """The views of this very class in its own package."""
    incomplete: bool
    """A reported mistake cost it or an ancestor a base, or a part of its body."""


@dataclass(frozen=True)
class Mixin:
    """A hand-written base."""

    import_path: str
    qualname: str

    def __str__(self) -> str:
        return (
            f"{self.import_path}{':' if '.' in self.qualname else '.'}{self.qualname}"
        )


@part
class Mixins:
    mixins: tuple[Mixin, ...]
    """Its own, in the order of Python's bases."""


@part
class Equality:
    kind: str
    eq: str


@part
class Fields:
    fields: tuple[Field, ...]
    """Every field, ancestors' first."""
    declared: tuple[Field, ...]
    """The fields that it refines, then its own."""
    damaged: bool
    """A reported mistake may have cost it fields."""

    @property
    def own_fields(self) -> list[Field]:
        """The fields that it adds to those that it inherits."""
        return [field for field in self.declared if not field.refines]


@part
class Parameters:
    positional: tuple[Field, ...]
    """The positional parameters of `new`."""


@part
class Hooks:
    """A class's own hooks. A view has conversions and statics only."""

    conversions: tuple[tuple[Type, str], ...]
    checks: tuple[HookCall, ...]
    custom_new: str | None
    methods: Mapping[str, str]
    properties: Mapping[str, str]
    statics: Mapping[str, str]


@part
class Reference:
    refers: str | None
    """The name of the field whose variable the node is a use of. It is inherited."""


@part
class Storage:
    payload: str | None
    """The name of the field that stands for the whole node in JSON, or `none`."""


@dataclass(frozen=True)
class Syntax:
    """The keys that give a class its form in text. None of them is inherited."""

    syntax: str | None
    def_syntax: str | None
    precedence: int | None
    assoc: str | None

    @property
    def given(self) -> dict[str, str | int]:
        return {key: value for key, value in vars(self).items() if value is not None}


@part
class Notation:
    notation: Syntax


class Node(
    NodeDeclaration,
    Hierarchy,
    Mixins,
    Equality,
    Fields,
    Parameters,
    Hooks,
    Reference,
    Storage,
    Notation,
):
    """A node type."""

    @property
    def node(self) -> Node:
        """The class of the nodes that it admits, as for a view."""
        return self

    @property
    def parent(self) -> Node | None:
        return self.base

    @property
    def lineage(self) -> Iterator[Node]:
        """Itself, then its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.base

    @property
    def own_refers(self) -> str | None:
        """Its `refers`, unless that is its parent's."""
        return None if self.base and self.base.refers == self.refers else self.refers

    @property
    def given(self) -> list[Field]:
        """The parameters of `new` and `replace`, in stored order."""
        return [f for f in self.fields if not f.derive]

    @property
    def keyword_only(self) -> list[Field]:
        return [f for f in self.given if f not in self.positional]

    @property
    def default_positional(self) -> tuple[Field, ...]:
        """The required fields in stored order, then the optional ones, its own first."""
        fields = [field for field in self.given if not field.kw_only]
        ordered = [field for field in fields if not field.has_default]
        for owner in self.lineage:
            ordered += [f for f in fields if f.has_default and f.owner is owner]
        return tuple(ordered)

    @property
    def cases(self) -> list[Node]:
        """What a `match` on this type must cover."""
        if not self.sealed:
            return [self]
        return [case for child in self.children for case in child.cases]

    def field(self, name: str) -> Field | None:
        return next((f for f in self.fields if f.name == name), None)


@part
class Narrowing:
    of: Node | View


@part
class Conditions:
    exact: bool
    where: Mapping[Field, Type]
    pinned: tuple[Field, ...]
    """The fields under its own `equals`."""


@part
class Pins:
    equals: Mapping[Field, Default]


class View(Definition, Narrowing, Conditions, Pins, Hooks, Notation):
    """A test on nodes that can stand as a field's type."""

    @property
    def node(self) -> Node:
        """The class of the nodes that it tests."""
        return self.of.node

    @property
    def parent(self) -> Node | View:
        return self.of

    @property
    def lineage(self) -> Iterator[View]:
        """Itself, then the views that it narrows."""
        view: Node | View = self
        while isinstance(view, View):
            yield view
            view = view.of

    @property
    def pins(self) -> dict[Field, Default]:
        """Its `equals`, with those of the views that it narrows."""
        return {f: value for view in self.lineage for f, value in view.equals.items()}

    def pin_place(self, field: Field) -> Value:
        """The value under `equals`, whose key may be the field's Python name."""
        pins = self.tree.at("equals")
        written = pins.at(field.name)
        return pins.at(f"{field.name}_") if written is pins else written

    def is_pinned(self, name: str) -> bool:
        return any(f.name == name for view in self.lineage for f in view.pinned)

    @property
    def positional(self) -> tuple[Field, ...]:
        """The positional parameters of its `new`."""
        return tuple(f for f in self.node.positional if not self.is_pinned(f.name))

    @property
    def keyword_only(self) -> list[Field]:
        return [f for f in self.node.keyword_only if not self.is_pinned(f.name)]
