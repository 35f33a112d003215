"""Build random scalars, containers and variants. `_builder` builds the nodes in them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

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
    SetOf,
    TupleOf,
)
from .._core.frozen import FrozenMap
from .._core.node import Node
from .._core.node_forms import Instance, Pinned, Viewed, form_of
from .._core.sets import is_flag
from ._catalog import TypeCatalog
from ._chooser import Chooser
from ._places import Draft, Filled, Place, variables_of
from ._recipes import NODE_FORMS, Recipe

_PLAIN = form_of(None | bool | int | float | str | bytes | list[Any] | dict[str, Any])
_FIRST_USE_BIAS = 10
"""The odds that a leaf is a use, where a class of variable still awaits one."""


class Stuck(Exception):
    """No value was found here. The text says why."""


class ValueBuilder(ABC):
    def __init__(
        self,
        catalog: TypeCatalog,
        chooser: Chooser,
        given: Mapping[type, Callable[[], Any]],
        extern: Callable[[type], object],
        group: Callable[[Callable[[], Node]], Node],
    ) -> None:
        self.catalog = catalog
        self.choose = chooser
        self.given = given
        self.extern = extern
        self.group = group
        """Marks the choices behind one node, which shrinking then moves as a whole."""
        self.was_given_variables = False
        """An override has put a variable in this attempt."""
        self.steps = 0
        self.definitions = 0
        self.used: set[Node] = set()
        self.shareable: list[Filled] = []

    @abstractmethod
    def _node(self, form: Instance | Viewed, place: Place) -> Node:
        """A node of any class that `form` admits."""

    @abstractmethod
    def _build(
        self, recipe: Recipe, form: Form, place: Place, draft: Draft | None = None
    ) -> Node:
        """A node by `recipe` that `form` admits."""

    @abstractmethod
    def _draft_items(self, item: Form, place: Place) -> list[Draft | None]:
        """An entry for each item of a new list: its draft, or `None` if it is open."""

    def value(self, form: Form, place: Place) -> Any:
        if isinstance(form, NODE_FORMS):
            build = partial(self._node, form, place)
            return build() if self.choose.is_searching else self.group(build)
        if isinstance(form, Pinned):
            return form.fresh()
        if isinstance(form, OneOf):
            return self._alternative(form, place)
        if isinstance(form, ListOf):
            return form.stored_as(self._list(form.item, place))
        if isinstance(form, SetOf):
            items = (self.value(form.item, place) for _ in range(self._length(place)))
            return frozenset(filter(is_flag, items))
        if isinstance(form, TupleOf):
            return self._tuple(form.items, place)
        if isinstance(form, DictOf):
            return self._map(form, place)
        if isinstance(form, Anything) or getattr(form, "cls", None) is object:
            return self.value(_PLAIN, place._replace(size=min(place.size, 2)))
        cls = form.cls if isinstance(form, (Scalar, Member, Extern)) else DType
        if cls in self.given:
            return self.given[cls]()
        if isinstance(form, (Scalar, DTypeName)):
            return self.choose.scalar(cls)
        if isinstance(form, Member):
            return self.choose.pick([*form.info.members.values()])
        return self.extern(cls)

    # Containers and variants.

    def _length(self, place: Place) -> int:
        lengths = [0, 1, 1, 2, 2, 3, 4][: max(2 * place.size + 2, 1)]
        is_wanted = place.size >= 0 and not place.region and self._awaits_use(place)
        return self.choose.pick([1] * 3 * is_wanted + lengths)

    def _list(self, item: Form, place: Place) -> tuple[Any, ...]:
        drafts = self._draft_items(item, place)
        if variables := variables_of(drafts):
            with suppress(Stuck):
                seeing = place._replace(visible=place.visible + variables)
                return self._items(item, drafts, seeing)
        before = len(place.rest)
        items = self._items(item, [None] * len(drafts), place)
        exported = tuple(place.rest[before:])
        if exported and self.used.isdisjoint(exported) and not self.choose.one_in(8):
            # Add one more item, which may use the variables that the others define.
            last = place._replace(
                size=min(place.size, 0),
                visible=place.visible + exported,
                top=place.visible_at_top,
            )
            items += self._items(item, [None], last)
        return items

    def _items(
        self, form: Form, drafts: Sequence[Draft | None], place: Place
    ) -> tuple[Any, ...]:
        """An open item that cannot be built is left out. A drafted one may be in use."""
        items, rest = [], []
        size, visible = (place.size - 1) // max(len(drafts), 1), place.visible
        for draft in drafts:
            inner = place._replace(
                size=size,
                visible=visible,
                defined=[],
                rest=[],
                top=place.visible_at_top,
            )
            if draft:
                item = self._build(draft.recipe, form, inner, draft)
            else:
                try:
                    item = self.value(form, inner)
                except Stuck:
                    continue
            items.append(item)
            place.defined.extend(inner.defined)
            exported = inner.rest if isinstance(item, Node) else []
            rest += exported
            visible += (*exported, *(inner.defined if place.in_order else ()))
        place.rest.extend(rest)
        return tuple(items)

    def _tuple(self, forms: Sequence[Form], place: Place) -> tuple[Any, ...]:
        inner = place._replace(size=place.size // len(forms), defined=[], rest=[])
        items = tuple(self.value(form, inner) for form in forms)
        place.defined.extend(inner.defined)
        return items

    def _map(self, form: DictOf, place: Place) -> FrozenMap[Any, Any]:
        entries: FrozenMap[Any, Any] = FrozenMap()
        length, visible = self._length(place), place.visible
        for _ in range(length):
            size = (place.size - 1) // length // 2
            inner = place._replace(size=size, visible=visible, defined=[])
            with suppress(Stuck):
                # A key defines nothing, unless another field defines what this lists.
                region = place.region if place.region == "listed" else None
                key = self.value(form.key, inner._replace(region=region, rest=[]))
                value = self.value(form.value, inner._replace(rest=[]))
                if key not in entries:
                    entries = FrozenMap([*entries.items(), (key, value)])
                    place.defined.extend(inner.defined)
                    if place.in_order and region:
                        visible += tuple(inner.defined)
        return entries

    def _alternative(self, form: OneOf, place: Place) -> Any:
        forms = sorted(form.alternatives, key=self.catalog.height)
        if place.size >= 0:
            # If there is room, seldom choose the smallest, which is often `None`.
            options = forms + forms[1:] * (4 if place.size > 2 else 0)
            weights = [self._weight(option, place) for option in options]
            first = self.choose.weighted(options, weights) if any(weights) else None
            forms.sort(key=lambda other: other is not first)
        for alternative in forms[:-1]:
            with suppress(Stuck):
                return self.value(alternative, place)
        return self.value(forms[-1], place)

    def _weight(self, form: Form, place: Place) -> float:
        if not isinstance(form, NODE_FORMS):
            return 1
        others = self.catalog.fitting(form).others
        is_use = place.region is None and others.uses == others.every
        return self.catalog.weight(form.cls) * (self._use_bias(place) if is_use else 1)

    def _awaits_use(self, place: Place) -> bool:
        """Whether no visible variable of some class has been used."""
        used = {type(variable) for variable in self.used.intersection(place.visible)}
        return any(type(variable) not in used for variable in place.visible)

    def _use_bias(self, place: Place) -> int:
        return _FIRST_USE_BIAS if self._awaits_use(place) else 1
