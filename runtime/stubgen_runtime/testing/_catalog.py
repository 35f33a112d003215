"""The classes that random programs may be made of, and which of them fit a form."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from .._core.forms import Form, OneOf, TupleOf
from .._core.info import TypeInfo
from .._core.node import Node, is_view
from .._core.node_forms import Instance, Viewed
from .._core.package import Package
from ._recipes import NODE_FORMS, Recipe

_LITERAL_BIAS = 4
"""Literals make better leaves than nodes that say nothing, so they are listed again."""


class Candidates:
    """Some recipes, the lowest first, and the lists that each kind of move draws from."""

    def __init__(self, recipes: list[Recipe]) -> None:
        self.every = recipes
        self.uses = [recipe for recipe in recipes if recipe.is_use]
        self.larger = [recipe for recipe in recipes if recipe.grows] or recipes
        others = [recipe for recipe in recipes if not recipe.is_use] or recipes
        lowest = [recipe for recipe in others if recipe.height == others[0].height]
        self.smallest = [r for r in lowest if r.is_literal] * _LITERAL_BIAS + lowest
        self._needy = [recipe for recipe in recipes if recipe.needs]
        self._subsets: dict[tuple[Recipe, ...], Candidates] = {}

    def __bool__(self) -> bool:
        return bool(self.every)

    def in_scope(self, has_variable: Callable[[Form], bool]) -> Candidates:
        """Less the recipes that need a variable which is not there."""
        unmet = tuple(r for r in self._needy if not all(map(has_variable, r.needs)))
        if unmet not in self._subsets:
            self._subsets[unmet] = Candidates([r for r in self.every if r not in unmet])
        return self._subsets[unmet]


class Fitting(NamedTuple):
    """The ways to build a node of one form."""

    variables: Candidates
    """Variables, or failing those the nodes that only hold one, as a pattern may."""
    others: Candidates
    patterns: Candidates
    """The others that define nothing, and so may stand inside a definition."""


class TypeCatalog:
    """The classes of some packages, and the height of the smallest node of each."""

    def __init__(
        self, packages: Iterable[Package], weights: Mapping[type, float]
    ) -> None:
        self._weights = weights
        self._infos: list[TypeInfo] = [
            cls._info_
            for package in packages
            for cls in package.classes()
            if issubclass(cls, Node) and not is_view(cls) and not cls._info_.abstract
            if self.weight(cls)
        ]
        self._not_only_variables = {
            base for i in self._infos if i.kind != "var" for base in i.cls.__mro__
        }
        self.has_building_hooks = any(
            info._custom_new or any(field.derived for field in info.fields)
            for info in self._infos
        )
        self._fitting: dict[type, Fitting] = {}
        self._heights = {info.cls: math.inf for info in self._infos}
        previous = None
        while previous != self._heights:
            previous = dict(self._heights)
            lowest: dict[type, float] = {}
            for cls, height in previous.items():
                for base in cls.__mro__:
                    lowest[base] = min(height, lowest.get(base, math.inf))
            self._lowest = lowest
            for info in self._infos:
                needed = [f for f in info.fields if not f.has_default and not f.derived]
                below = max((self.height(f._form) for f in needed), default=0)
                self._heights[info.cls] = 1 + below

    def weight(self, cls: type) -> float:
        """The product of its own and those of its ancestors."""
        return math.prod(self._weights.get(base, 1) for base in cls.__mro__)

    def height(self, form: Form) -> float:
        if isinstance(form, NODE_FORMS):
            return self._lowest.get(form.cls, math.inf)
        if isinstance(form, OneOf):
            return min(map(self.height, form.alternatives))
        return max(map(self.height, form.items)) if isinstance(form, TupleOf) else 0

    def is_variable(self, form: Form) -> bool:
        """Whether nothing but a variable fits."""
        if isinstance(form, OneOf):
            return all(map(self.is_variable, form.alternatives))
        return isinstance(form, NODE_FORMS) and form.cls not in self._not_only_variables

    def fitting(self, form: Instance | Viewed) -> Fitting:
        key = getattr(form, "view", form.cls)
        if key not in self._fitting:
            recipes = [
                recipe
                for info in sorted(self._infos, key=lambda i: self._heights[i.cls])
                if self._heights[info.cls] < math.inf
                if (recipe := self._recipe(info, form))
            ]
            others = [recipe for recipe in recipes if recipe.info.kind != "var"]
            variables = [recipe for recipe in recipes if recipe.info.kind == "var"]
            self._fitting[key] = Fitting(
                Candidates(variables or [recipe for recipe in others if recipe.is_use]),
                Candidates(others),
                Candidates([recipe for recipe in others if not recipe.defines]),
            )
        return self._fitting[key]

    def holders(self, recipes: list[Recipe], variables: Sequence[Node]) -> list[Recipe]:
        """Those with a field that can use one of `variables`. Those that also define
        a variable count only if there are no others."""

        def has_variable(form: Form) -> bool:
            return any(map(form.admits, variables))

        def takes_use(form: Form) -> bool:
            return has_variable(form) or (
                isinstance(form, NODE_FORMS)
                and bool(self.fitting(form).others.in_scope(has_variable).uses)
            )

        found = [
            recipe
            for recipe in recipes
            if recipe.needs or any(takes_use(recipe.forms[f]) for f in recipe.grows)
        ]
        return [recipe for recipe in found if not recipe.defines] or found

    def _recipe(self, info: TypeInfo, form: Instance | Viewed) -> Recipe | None:
        if not issubclass(info.cls, form.cls):
            return None
        forms = {field: field._form for field in info.fields}
        for view in form.chain if isinstance(form, Viewed) else ():
            if view.exact and info.cls is not view.cls:
                return None
            for field, own in forms.items():
                if wanted := view.where.get(field.name):
                    if (narrowed := _narrower(own, wanted)) is None:
                        return None
                    forms[field] = narrowed
        pins = form.pins if isinstance(form, Viewed) else {}
        given = {f: pins.get(f.name, own) for f, own in forms.items() if not f.derived}
        variables = frozenset(f for f, own in given.items() if self.is_variable(own))
        height, weight = self._heights[info.cls], self.weight(info.cls)
        return Recipe(info, given, variables, height, weight)


def _narrower(own: Form, wanted: Form) -> Form | None:
    """The form likelier to give what both admit; `None` if nothing can be both."""
    if not (isinstance(own, NODE_FORMS) and isinstance(wanted, NODE_FORMS)):
        return wanted
    if issubclass(wanted.cls, own.cls):
        # Views are read from the narrowest up, so a view in hand says the most.
        return own if isinstance(own, Viewed) and own.cls is wanted.cls else wanted
    return own if issubclass(own.cls, wanted.cls) else None
