"""What random programs may be made of. Packages come in; choices for a form go out."""

from __future__ import annotations

import math
from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .._core.forms import DictOf, Form, ListOf, OneOf, TupleOf
from .._core.info import FieldInfo, TypeInfo
from .._core.node import Node, is_view
from .._core.node_forms import Instance, Viewed
from .._core.package import Package

_OF_NODES = Instance, Viewed


@dataclass(frozen=True)
class Recipe:
    """A class to build, with its fields as some view narrows them."""

    info: TypeInfo
    forms: dict[FieldInfo, Form]
    """The fields that `new` takes, in stored order."""

    @cached_property
    def order(self) -> list[FieldInfo]:
        """The same, with definitions before the fields that may see them."""
        return sorted(self.forms, key=lambda f: not isinstance(self.scope(f), tuple))

    @cached_property
    def suspects(self) -> list[FieldInfo]:
        """The fields that a hook may have objected to."""
        derives = (field._declared.derive for field in self.info.fields)
        hooks = [*self.info._checks, *filter(None, derives)]
        read = {name for hook in hooks for name in hook.fields}
        return [field for field in self.forms if field.name in read] or [*self.forms]

    @cached_property
    def grows(self) -> list[FieldInfo]:
        """The fields among which a node's size is shared out."""
        return [
            field
            for field, form in self.forms.items()
            if _holds_nodes(form) and not field.structural
            # A default such as a type is a detail; `[]` or `None` is a part left out.
            if not field.has_default or not isinstance(form, _OF_NODES)
        ]

    @cached_property
    def is_literal(self) -> bool:
        return not self.grows and not all(field.has_default for field in self.forms)

    def index_of(self, field: FieldInfo) -> FieldInfo | None:
        """A derived field that defines the variables which `field` lists."""
        for other in filter(defines, self.info.fields):
            if (hook := other._declared.derive) and field.name in hook.fields:
                return other
        return None

    def scope(self, field: FieldInfo) -> object:
        return (self.index_of(field) or field).scope


class Shelf(NamedTuple):
    smallest: list[Recipe]
    larger: list[Recipe]
    every: list[Recipe]


class Choices(NamedTuple):
    """The ways to build a node of one form."""

    variables: Shelf | None
    others: Shelf | None
    patterns: Shelf | None
    """The others that define nothing, and so may stand inside a definition."""


def alternatives(form: Form) -> tuple[Form, ...]:
    return form.alternatives if isinstance(form, OneOf) else (form,)


def defines(field: FieldInfo) -> bool:
    return field.structural in ("def", "def_pattern") and field.scope != "none"


def _holds_nodes(form: Form) -> bool:
    if isinstance(form, (OneOf, TupleOf)):
        inner = form.items if isinstance(form, TupleOf) else form.alternatives
        return any(map(_holds_nodes, inner))
    if isinstance(form, (ListOf, DictOf)):
        return _holds_nodes(form.item if isinstance(form, ListOf) else form.value)
    return isinstance(form, _OF_NODES)


class Menu:
    """The classes of some packages, and the height of the smallest node of each."""

    def __init__(self, packages: Iterable[Package], left_out: Container[type]) -> None:
        self._infos = [
            cls._info_
            for package in packages
            for cls in package.classes()
            if issubclass(cls, Node) and not is_view(cls) and not cls._info_.abstract
            if not any(base in left_out for base in cls.__mro__)
        ]
        self._choices: dict[type, Choices] = {}
        self.heights = {info.cls: math.inf for info in self._infos}
        previous = None
        while previous != self.heights:
            previous = dict(self.heights)
            lowest: dict[type, float] = {}
            for cls, height in previous.items():
                for base in cls.__mro__:
                    lowest[base] = min(height, lowest.get(base, math.inf))
            self._lowest = lowest
            for info in self._infos:
                needed = [f for f in info.fields if not f.has_default and not f.derived]
                below = max((self.height(f._form) for f in needed), default=0)
                self.heights[info.cls] = 1 + below

    def height(self, form: Form) -> float:
        if isinstance(form, _OF_NODES):
            return self._lowest.get(form.cls, math.inf)
        if isinstance(form, OneOf):
            return min(map(self.height, form.alternatives))
        return max(map(self.height, form.items)) if isinstance(form, TupleOf) else 0

    def choices(self, form: Instance | Viewed) -> Choices:
        key = getattr(form, "view", form.cls)
        if key not in self._choices:
            infos = sorted(self._infos, key=lambda info: self.heights[info.cls])
            recipes = [
                recipe
                for info in infos
                if self.heights[info.cls] < math.inf
                if (recipe := self._recipe(info, form))
            ]
            others = [recipe for recipe in recipes if recipe.info.kind != "var"]
            self._choices[key] = Choices(
                self._shelf([r for r in recipes if r.info.kind == "var"]),
                self._shelf(others),
                self._shelf(
                    [r for r in others if not any(map(defines, r.info.fields))]
                ),
            )
        return self._choices[key]

    def _shelf(self, recipes: list[Recipe]) -> Shelf | None:
        if not recipes:
            return None
        lowest = self.heights[recipes[0].info.cls]
        smallest = [r for r in recipes if self.heights[r.info.cls] == lowest]
        # Literals make better leaves than nodes that say nothing, so they count more.
        literals = [r for r in smallest if r.is_literal]
        larger = [recipe for recipe in recipes if recipe.grows]
        return Shelf(literals * 4 + smallest, larger or recipes, recipes)

    def _recipe(self, info: TypeInfo, form: Instance | Viewed) -> Recipe | None:
        if not issubclass(info.cls, form.cls):
            return None
        forms = {field: field._form for field in info.fields}
        while isinstance(form, Viewed):
            if form.exact and info.cls is not form.cls:
                return None
            for field, own in forms.items():
                if wanted := form.where.get(field.name):
                    if (narrowed := _narrower(own, wanted)) is None:
                        return None
                    forms[field] = narrowed
            form = form.of
        return Recipe(info, {f: form for f, form in forms.items() if not f.derived})


def _narrower(own: Form, wanted: Form) -> Form | None:
    """The form likelier to give what both admit; `None` if nothing can be both."""
    if not (isinstance(own, _OF_NODES) and isinstance(wanted, _OF_NODES)):
        return wanted
    if issubclass(wanted.cls, own.cls):
        return wanted
    return own if issubclass(own.cls, wanted.cls) else None
