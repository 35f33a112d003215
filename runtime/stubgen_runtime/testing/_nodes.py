"""Random programs. A form and a source of choices come in; a well-scoped value goes out.

Hooks say what is well-typed only by raising, so a node that they refuse is repaired:
one field at a time is built again, small, until they accept it.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from random import Random
from typing import Any, Literal, NamedTuple, TypeVar

from .._core.dtype import DType
from .._core.forms import (
    Anything,
    DictOf,
    DTypeName,
    Extern,
    Form,
    ListOf,
    Member,
    OneOf,
    Scalar,
    TupleOf,
)
from .._core.frozen import FrozenMap
from .._core.info import FieldInfo
from .._core.node import UNSET, Node
from .._core.node_forms import Instance, Viewed, form_of
from ._types import Menu, Recipe, alternatives, defines

_T = TypeVar("_T")

# Usual values, then awkward ones. Few usual ones, so that names clash and types agree.
_SCALARS: dict[type, tuple[Sequence[object], Sequence[object]]] = {
    type(None): ([None], [None]),
    bool: ([False, True], [False, True]),
    int: ([0, 1, 2, 3, 4], [-1, -7, 8, 127, -128, 255, 256, 2**31 - 1, -(2**31)]),
    float: ([0.0, 1.0, 0.5, -2.0], [-0.0, 0.1, 1e30, math.inf, -math.inf, math.nan]),
    str: (["x", "y", "z"], ["", "x_1", "if", "a b", "'\"\\\n", "é😀"]),
    bytes: ([b"", b"x"], [b"\x00\xff"]),
    DType: (["int32"], ["bool", "float32", "int64", "uint8", "float16", "int32x4"]),
}
_PLAIN = form_of(None | bool | int | float | str | bytes | list[Any] | dict[str, Any])
_MOVES = ["stop", "use", "any", "share", *["grow"] * 10, "share", "share"]
_REPAIRS = 16
_ATTEMPTS = 500
_STEPS = 50
"""The nodes that an attempt may try to build, for each that it is meant to have."""
_OVERDRAFT = 20
"""How far below a size of zero a value may go, for the fields that it must have."""


class Stuck(Exception):
    """No value was found here. The text says why."""


class Place(NamedTuple):
    """Where a value is to go."""

    size: int
    visible: tuple[Node, ...]
    region: Literal["def", "def_pattern", "listed"] | None
    """How variables are defined here. `listed` ends at the first node."""
    defined: list[Node]
    """Gathers what the region defines."""
    rest: list[Node]
    """Gathers what nodes define for the rest of their list."""
    in_order: bool = False
    """Later items of a list see what the region defined in earlier ones."""


class _Filled(NamedTuple):
    value: Any
    place: Place


class Builder:
    """Builds one program. A choice of zero is always the simplest, so it shrinks well."""

    def __init__(
        self,
        menu: Menu,
        random: Random,
        given: Mapping[type, Callable[[], Any]],
        extern: Callable[[type], object],
        group: Callable[[Callable[[], Node]], Node],
    ) -> None:
        self.menu = menu
        self.random = random
        self.given = given
        self.extern = extern
        self.group = group
        """Marks the choices behind one node, which shrinking then moves as a whole."""
        self.spare: Random | None = None
        self.steps = 0
        self.definitions = 0
        self.shareable: list[_Filled] = []

    def pick(self, options: Sequence[_T]) -> _T:
        return options[self.random.randrange(len(options))]

    def one_in(self, n: int) -> bool:
        return self.random.randrange(n) == n - 1

    @contextmanager
    def searching(self) -> Iterator[None]:
        """Make choices that `random` never sees: a long search would use it up."""
        self.spare = self.spare or Random(self.random.randrange(1 << 16))
        random, self.random = self.random, self.spare
        try:
            yield
        finally:
            self.random = random

    def program(self, form: Form, size: int, free: tuple[Node, ...]) -> Any:
        """A value in which only `free` are free, unless it has to be a variable."""
        is_variable = all(
            isinstance(f, (Instance, Viewed)) and not self.menu.choices(f).others
            for f in alternatives(form)
        )

        def attempt(size: int) -> Any:
            self.steps = _STEPS * (size + 8)
            return self.value(
                form, Place(size, free, "def" if is_variable else None, [], [])
            )

        with suppress(Stuck):
            return attempt(size)
        for _ in range(_ATTEMPTS):
            try:
                with self.searching():
                    return attempt(self.pick([1, 2, 4, 8]))
            except Stuck as stuck:
                reason = str(stuck)
        raise ValueError(f"cannot build {form}: {reason}; an override may help")

    def value(self, form: Form, place: Place) -> Any:
        if isinstance(form, (Instance, Viewed)):
            build = partial(self._node, form, place)
            return build() if self.random is self.spare else self.group(build)
        if isinstance(form, OneOf):
            return self._alternative(form, place)
        if isinstance(form, ListOf):
            return self._items([form.item] * self._length(place), place)
        if isinstance(form, TupleOf):
            return self._items(form.items, place, may_skip=False)
        if isinstance(form, DictOf):
            entry = TupleOf([form.key, form.value])
            return FrozenMap(self._items([entry] * self._length(place), place))
        if isinstance(form, Anything) or getattr(form, "cls", None) is object:
            return self.value(_PLAIN, place._replace(size=min(place.size, 2)))
        cls = form.cls if isinstance(form, (Scalar, Member, Extern)) else DType
        if cls in self.given:
            return self.given[cls]()
        if isinstance(form, (Scalar, DTypeName)):
            return self.pick(_SCALARS[cls][self.one_in(4)])
        if isinstance(form, Member):
            return self.pick([*form.info.members.values()])
        return self.extern(cls)

    def _length(self, place: Place) -> int:
        return self.pick([0, 1, 1, 2, 2, 3, 4][: max(2 * place.size + 2, 1)])

    def _items(
        self, forms: Sequence[Form], place: Place, may_skip: bool = True
    ) -> tuple[Any, ...]:
        items = []
        size = (place.size - may_skip) // max(len(forms), 1)
        visible = place.visible
        for form in forms:
            inner = place._replace(size=size, visible=visible, defined=[], rest=[])
            try:
                items.append(self.value(form, inner))
            except Stuck:
                if not may_skip:
                    raise
                continue
            place.defined.extend(inner.defined)
            if may_skip:
                place.rest.extend(inner.rest)
                visible += (*inner.rest, *(inner.defined if place.in_order else ()))
        return tuple(items)

    def _alternative(self, form: OneOf, place: Place) -> Any:
        forms = sorted(form.alternatives, key=self.menu.height)
        if place.size >= 0:
            # With room to spare, seldom the smallest, which is often `None`.
            first = self.pick(forms + forms[1:] * (4 if place.size > 2 else 0))
            forms.sort(key=lambda other: other is not first)
        for alternative in forms[:-1]:
            with suppress(Stuck):
                return self.value(alternative, place)
        return self.value(forms[-1], place)

    def _node(self, form: Instance | Viewed, place: Place) -> Node:
        variables, shelf, patterns = self.menu.choices(form)
        visible = [
            variable for variable in place.visible[::-1] if form.admits(variable)
        ]
        if shelf and place.region == "listed":
            place = place._replace(region=None)
        # A choice means the same at any size, so a subterm can shrink to be the root.
        move = self.pick(
            _MOVES[: 2 if place.size <= 0 else 5 if place.size <= 2 else None]
        )
        if place.region is None:
            if visible and (not shelf or move == "use"):
                return self.pick(visible)
            if move == "share" and (shared := self._shared(form, place)):
                return self.pick(shared)
        elif place.region == "def_pattern" and shelf and visible and move == "use":
            return self.pick(visible)
        else:
            shelf = patterns if patterns and self.one_in(3) else variables or patterns
        if not shelf or place.size < -_OVERDRAFT:
            raise Stuck(f"nothing in scope or in the packages is {form}")

        recipes = shelf.every if move == "any" else shelf.larger
        if move in ("stop", "use"):
            recipes = shelf.smallest
        try:
            return self._build(self.pick(recipes), form, place)
        except Stuck:
            if visible and place.region is None and place.size <= 2:
                return visible[0]
            small = place._replace(size=min(place.size, 0))
            fallbacks = [(shelf.larger, place)] * 2 if place.size > 2 else []
            fallbacks += [(shelf.smallest, small)] * 2 + [(shelf.every, small)]
            for recipes, where in fallbacks if len(shelf.every) > 1 else ():
                with suppress(Stuck), self.searching():
                    return self._build(self.pick(recipes), form, where)
            raise

    def _shared(self, form: Form, place: Place) -> list[Node]:
        return [
            node
            for node, home in self.shareable[-32:]
            if place.visible[: len(home.visible)] == home.visible and form.admits(node)
        ]

    def _build(self, recipe: Recipe, form: Form, place: Place) -> Node:
        """A node by `recipe` that `form` admits."""
        self.steps -= 1
        if self.steps < 0:
            raise Stuck(f"the search for {form} took too long")
        definitions = self.definitions
        if give := self.given.get(recipe.info.cls):
            node: Node = give()
            if not form.admits(node):
                raise Stuck(f"the override for {recipe.info.key} gave no {form}")
            filled = {}
        else:
            filled = self._fill(recipe, place, {})
            node = self._repair(recipe, form, place, filled)

        for info, (_, inner) in filled.items():
            if info.scope == "rest" or info.exports:
                place.rest.extend(
                    [*inner.defined, *(inner.rest if info.exports else ())]
                )
            elif place.region:
                place.defined.extend(inner.defined)
        if recipe.info.kind == "var":
            place.defined.append(node)
            self.definitions += 1
        elif self.definitions == definitions and not (
            place.region or recipe.is_literal
        ):
            self.shareable.append(_Filled(node, place))
        return node

    def _repair(
        self, recipe: Recipe, form: Form, place: Place, filled: dict[FieldInfo, _Filled]
    ) -> Node:
        small = place._replace(size=min(place.size, 1))
        for attempt in range(_REPAIRS if place.size > 0 else 3):
            try:
                node = recipe.info.cls._new_(*(filled[f].value for f in recipe.forms))
                if form.admits(node):
                    return node
                reason = f"it is not {form}"
            except Exception as error:  # noqa: BLE001  A hook may raise anything.
                reason = f"{type(error).__name__}: {error}"
            if not filled:
                break
            with self.searching():
                # At first only the last one, so that a large operand is kept.
                del filled[self.pick(recipe.suspects[-1 if attempt < 4 else 0 :])]
                self._fill(recipe, place if attempt < 1 else small, filled)
        raise Stuck(f"{recipe.info.key} was refused: {reason}")

    def _fill(
        self, recipe: Recipe, place: Place, filled: dict[FieldInfo, _Filled]
    ) -> dict[FieldInfo, _Filled]:
        """Build each field that `filled` lacks, or whose scope has since changed."""
        seen: dict[str, tuple[Node, ...]] = {}
        for info in recipe.order:
            visible = place.visible + seen.get(info.name, ())
            scope = recipe.scope(info)
            if info not in filled or filled[info].place.visible != visible:
                size = self._size(recipe, info, place.size)
                in_order = isinstance(scope, tuple) and info.name in scope
                region = _region(recipe, info, place)
                inner = Place(size, visible, region, [], [], in_order)
                filled[info] = _Filled(self._field(recipe, info, inner), inner)
            inner = filled[info].place
            if isinstance(scope, tuple):
                names, passed = scope, (*inner.defined, *inner.rest)
            elif scope is None and defines(info):
                later = recipe.info.fields[info.index + 1 :]
                names, passed = tuple(f.name for f in later), (*inner.defined,)
            else:
                continue
            seen |= {name: seen.get(name, ()) + passed for name in names}
        return filled

    def _size(self, recipe: Recipe, info: FieldInfo, size: int) -> int:
        if info in recipe.grows:
            return (size - 1) // len(recipe.grows) if size > 0 else size - 1
        # Even a leaf may have an interesting type.
        return (
            self.pick([0, 1, 4] if size > 0 else [-1, -1, 4]) if size >= 0 else size - 1
        )

    def _field(self, recipe: Recipe, info: FieldInfo, place: Place) -> object:
        form = recipe.forms[info]
        if info.has_default and form is info._form:
            ignored = info.structural == "ignore"
            # A singleton would keep a random value for good, and JSON has only a payload.
            fixed = ignored and recipe.info.kind == "singleton"
            if fixed or recipe.info.payload not in (None, info.name) or place.size < -1:
                return UNSET
            if not (
                self.one_in(8)
                if ignored
                else self.random.randrange(2 if place.size <= 1 else 8)
            ):
                return UNSET
            with suppress(Stuck):
                return self.value(form, place)
            return UNSET
        return self.value(form, place)


def _region(recipe: Recipe, info: FieldInfo, place: Place) -> Any:
    """The region of a field, given that of its node."""
    if place.region == "def_pattern":
        return None if info.structural == "ignore" else place.region
    if defines(info):
        return info.structural
    if recipe.index_of(info):
        return "listed"
    is_inside = place.region == "def" and recipe.info.kind != "var"
    return "def" if is_inside and not info.structural else None
