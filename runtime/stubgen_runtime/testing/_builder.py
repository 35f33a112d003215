"""Build a random, well-scoped program: choose each node, and fill in its fields.

Hooks say what is well-typed only by raising, so a node that they refuse is repaired:
one field at a time is built again, small, until they accept it.

What `scope: all` defines may be used before its definition. A list of such nodes is
therefore drafted first, with only their classes and variables, and then completed.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any

from .._core.forms import (
    Form,
    ListOf,
    alternatives,
    describe,
)
from .._core.node import UNSET, Node
from .._core.node_forms import Instance, Viewed
from .._engines.variables import check_scopes
from .._engines.walk import structural_walk
from ._catalog import Candidates
from ._places import Draft, Filled, Place, region_of, variables_of
from ._recipes import NODE_FORMS, Argument, Recipe
from ._values import Stuck, ValueBuilder

_MOVES = ["leaf", "leaf", "any", "share", *["grow"] * 10, "share", "share"]
_REPAIRS = 16
_ATTEMPTS = 500
_STEPS = 50
"""The nodes that an attempt may try to build, for each that it is meant to have."""
_OVERDRAFT = 20
"""How far below a size of zero a value may go, for the fields that it must have."""


class Builder(ValueBuilder):
    def program(self, form: Form, size: int, free: tuple[Node, ...]) -> Any:
        """A value in which only `free` are free, unless it has to be a variable."""
        is_variable = all(
            isinstance(f, NODE_FORMS) and not self.catalog.fitting(f).others
            for f in alternatives(form)
        )

        def attempt(size: int) -> Any:
            self.steps = _STEPS * (size + 8)
            place = Place(size, free, "def" if is_variable else None, [], [])
            self.was_given_variables = False
            root = self.value(form, place)
            # A hook can carry a variable out of its scope, as in a type that it derives.
            # The caller is responsible for the scopes of what an override gives.
            is_ours = not (is_variable or self.was_given_variables)
            if self.catalog.has_building_hooks and is_ours:
                try:
                    check_scopes(root, allow_free=free)
                except ValueError as error:
                    raise Stuck(f"a hook broke its scopes: {error}") from None
            return root

        with suppress(Stuck):
            return attempt(size)
        for _ in range(_ATTEMPTS):
            try:
                with self.choose.searching():
                    return attempt(self.choose.pick([1, 2, 4, 8]))
            except Stuck as stuck:
                reason = str(stuck)
        raise ValueError(f"cannot build {form}: {reason}; an override may help")

    def _node(self, form: Instance | Viewed, place: Place) -> Node:
        variables, candidates, patterns = self.catalog.fitting(form)
        visible = [v for v in place.visible[::-1] if form.admits(v)]
        if candidates and place.region == "listed":
            place = place._replace(region=None)
        # A choice means the same at any size, so a subterm can shrink to be the root.
        moves = _MOVES[: 2 if place.size <= 0 else 5 if place.size <= 2 else None]
        move = self.choose.pick(moves)
        unscoped = candidates
        if place.region is None:
            candidates = candidates.in_scope(
                lambda f: any(map(f.admits, place.visible))
            )
            if move == "leaf" or not candidates:
                with suppress(Stuck):
                    if (use := self._use(form, place, visible, candidates)) is not None:
                        return use
            if move == "share" and (shared := self._shared(form, place)):
                return self.choose.pick(shared)
        else:
            may_use = place.region == "def_pattern" and candidates and visible
            if may_use and move == "leaf" and self.choose.one_in(2):
                return self.choose.pick(visible)
            is_nested = patterns and self.choose.one_in(3)
            candidates = patterns if is_nested else variables or patterns
        if not candidates and place.region is None and unscoped:
            needed = " and ".join(map(str, unscoped.every[0].needs))
            raise Stuck(f"{form} needs a visible {needed}, which free= can give")
        if not candidates or place.size < -_OVERDRAFT:
            raise Stuck(f"nothing in scope or in the packages is {form}")

        pools = {"leaf": candidates.smallest, "any": candidates.every}
        try:
            return self._build(
                self._pick(pools.get(move, candidates.larger)), form, place
            )
        except Stuck:
            if visible and place.region is None and place.size <= 2:
                return visible[0]
            small = place._replace(size=min(place.size, 0))
            fallbacks = [(candidates.larger, place)] * 2 if place.size > 2 else []
            fallbacks += [(candidates.smallest, small)] * 2 + [
                (candidates.every, small)
            ]
            for recipes, where in fallbacks if len(candidates.every) > 1 else ():
                with suppress(Stuck), self.choose.searching():
                    return self._build(self._pick(recipes), form, where)
            raise

    def _pick(self, recipes: Sequence[Recipe]) -> Recipe:
        return self.choose.weighted(recipes, [recipe.weight for recipe in recipes])

    def _use(
        self, form: Form, place: Place, visible: list[Node], candidates: Candidates
    ) -> Node | None:
        """A variable, bare or located, unless the choice falls on another leaf."""
        recipes = candidates.uses
        if not (visible or recipes) and place.size >= -1 and self._awaits_use(place):
            # No statement is a variable, but some can hold one.
            recipes = self.catalog.holders(candidates.every, place.visible)
            place = place._replace(size=min(place.size, 0))
        uses: list[Node | Recipe] = [*visible, *recipes]
        weights = [self.catalog.weight(type(variable)) for variable in visible]
        weights += [recipe.weight for recipe in recipes]
        if not any(weights):
            return None
        if leaves := [recipe.weight for recipe in candidates.smallest]:
            odds = [fmean(leaves), fmean(weights) * self._use_bias(place)]
            if not self.choose.weighted([False, True], odds):
                return None
        use = self.choose.weighted(uses, weights)
        if isinstance(use, Recipe):
            return self._build(use, form, place)
        self.used.add(use)
        return use

    def _shared(self, form: Form, place: Place) -> list[Node]:
        return [
            node
            for node, home in self.shareable[-32:]
            if place.visible[: len(home.visible)] == home.visible and form.admits(node)
        ]

    def _build(
        self, recipe: Recipe, form: Form, place: Place, draft: Draft | None = None
    ) -> Node:
        self.steps -= 1
        if self.steps < 0:
            raise Stuck(f"the search for {form} took too long")
        definitions = self.definitions
        filled: dict[Argument, Filled] = {}
        if give := self.given.get(recipe.info.cls):
            node: Node = give()
            if not form.admits(node):
                gave = f"the override for {recipe.info.key} gave {describe(node)}"
                raise Stuck(f"{gave}, which is not {form}")
            kinds = (each._info_.kind for each in structural_walk(node))
            self.was_given_variables |= "var" in kinds
        else:
            if draft is None and recipe.hoists:  # It is a list of one.
                draft = self._draft(recipe, place)
                visible = place.visible + draft.variables
                place = place._replace(visible=visible, top=place.visible_at_top)
            node = self._repair(recipe, form, place, filled, draft)

        for argument, (_, inner) in filled.items():
            if argument.definer and argument.definer.exports:
                place.rest.extend([*inner.defined, *inner.rest])
            elif place.region:
                place.defined.extend(inner.defined)
        if recipe.info.kind == "var":
            place.defined.append(node)
            self.definitions += 1
        elif self.definitions == definitions and not (
            place.region or recipe.is_literal or draft
        ):
            self.shareable.append(Filled(node, place))
        return node

    def _repair(
        self,
        recipe: Recipe,
        form: Form,
        place: Place,
        filled: dict[Argument, Filled],
        draft: Draft | None,
    ) -> Node:
        small = place._replace(size=min(place.size, 1))
        self._fill(recipe, place, filled, draft)
        for attempt in range(_REPAIRS if place.size > 0 else 3):
            values = {argument.field: value for argument, (value, _) in filled.items()}
            try:
                node: Node = recipe.info.cls._new_(*(values[f] for f in recipe.forms))
                if form.admits(node):
                    return node
                reason = f"it is not {form}"
            except Exception as error:  # noqa: BLE001  A hook may raise anything.
                reason = f"{type(error).__name__}: {error}"
            if not filled:
                break
            with self.choose.searching():
                # The first attempts rebuild only the last field, to keep a large operand.
                field = self.choose.pick(recipe.suspects[-1 if attempt < 4 else 0 :])
                del filled[next(a for a in filled if a.field is field)]
                self._fill(recipe, place if attempt < 1 else small, filled, draft)
        raise Stuck(f"{recipe.info.key} was refused: {reason}")

    def _fill(
        self,
        recipe: Recipe,
        place: Place,
        filled: dict[Argument, Filled],
        draft: Draft | None,
    ) -> None:
        """Build each field that `filled` lacks, or whose scope has since changed."""
        around = place.visible
        bound: dict[int, tuple[Node, ...]] = {}
        for argument in recipe.arguments:
            field, definer = argument.field, argument.definer
            seen = argument.stage.sees if argument.stage else ()
            visible = sum((bound.get(slot, ()) for slot in seen), around)
            if draft and field in draft.definitions:
                filled[argument] = draft.definitions[field]
            elif argument not in filled or filled[argument].place.visible != visible:
                inner = self._place(recipe, argument, place._replace(visible=visible))
                if draft and field in draft.lists:
                    assert isinstance(argument.form, ListOf)
                    value: object = argument.form.stored_as(
                        self._items(argument.form.item, draft.lists[field], inner)
                    )
                else:
                    value = self._field(recipe, argument, inner)
                filled[argument] = Filled(value, inner)
            inner = filled[argument].place
            if definer and definer.binds:
                earlier = bound.get(definer.slot, ())
                bound[definer.slot] = (*earlier, *inner.defined, *inner.rest)
            elif definer and definer.defines:
                around += tuple(inner.defined)

    def _place(self, recipe: Recipe, argument: Argument, outer: Place) -> Place:
        """The place of a field, given that of its node."""
        size = outer.size - 1
        if argument.field in recipe.grows:
            share = recipe.shares[argument.field]
            size = int(size * share) if outer.size > 0 else size
        elif outer.size >= 0:  # Even a leaf may have an interesting type.
            size = self.choose.pick([0, 1, 4] if outer.size > 0 else [-1, -1, 4])
        region = region_of(recipe, argument, outer.region)
        top = outer.top if argument.stage and argument.stage.hoists else None
        return Place(size, outer.visible, region, [], [], argument.sees_itself, top)

    def _field(self, recipe: Recipe, argument: Argument, place: Place) -> object:
        field, form = argument.field, argument.form
        if not field.has_default or form is not field._form:
            return self.value(form, place)
        # A singleton would keep a random value for good, and JSON has only a payload.
        fixed = argument.stage is None and recipe.info.kind == "singleton"
        if fixed or recipe.info.payload not in (None, field.name) or place.size < -1:
            return UNSET
        if argument.stage is None:
            is_given = self.choose.one_in(4 if field.location else 8)
        else:
            is_given = bool(self.choose.pick(range(2 if place.size <= 1 else 8)))
        with suppress(Stuck):
            if is_given:
                return self.value(form, place)
        return UNSET

    # Definitions with `scope: all`.

    def _draft_items(self, item: Form, place: Place) -> list[Draft | None]:
        drafts: list[Draft | None] = [None] * self._length(place)
        forms = [form for form in alternatives(item) if isinstance(form, NODE_FORMS)]
        recipes = [r for form in forms for r in self.catalog.fitting(form).others.every]
        if place.region is None and any(recipe.hoists for recipe in recipes):
            inner = place._replace(size=(place.size - 1) // max(len(drafts), 1))
            for index in range(len(drafts)):
                recipe = self._pick(recipes)
                if recipe.hoists and recipe.info.cls not in self.given:
                    with suppress(Stuck):
                        drafts[index] = self._draft(recipe, inner)
        return drafts

    def _draft(self, recipe: Recipe, place: Place) -> Draft:
        definitions, lists = {}, {}
        variables: tuple[Node, ...] = ()
        for argument in recipe.arguments:
            field, form, stage = argument.field, argument.form, argument.stage
            if stage and stage.defines_all:
                at_top = place._replace(visible=place.visible_at_top)
                inner = self._place(recipe, argument, at_top)
                definitions[field] = Filled(self._field(recipe, argument, inner), inner)
                variables += tuple(inner.defined)
            elif stage and stage.hoists and isinstance(form, ListOf):
                inner = self._place(recipe, argument, place)
                lists[field] = self._draft_items(form.item, inner)
                variables += variables_of(lists[field])
        return Draft(recipe, definitions, lists, variables)
