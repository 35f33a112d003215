"""What the loop of `rewrite` does with each class of value, as a table of rows.

A table depends on the classes that have handlers and not on the handlers themselves, so
it is worked out once for all the runs of a pass.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import repeat
from operator import attrgetter
from typing import Any, Literal

from .._core import forms
from .._core.containers import repack, unpack
from .._core.frozen import LISTS, FrozenMap
from .._core.graph import reader
from .._core.node import Node
from .._core.plan import PLANS, FieldPlan, Plan, alternative_for
from .dispatch import Selector, Targets
from .parts import Splice, is_leaf, is_new, new_map, refuse_splice, replace, spliced
from .paths import Entry, Step

Changes = dict[int, Any]
"""The results that are not the children themselves, by the child's position."""
Build = Callable[[Any, Changes, list[Step]], Any]
"""If it fails, it adds to the list the steps from the value to the child at fault."""
Mode = Literal["read", "rewrite", "settle", "map"]
"""A run that settles handles each result in its turn, until nothing changes. In a map,
each node is handled once, after its children, and no handler can reach the run."""
Layout = Literal["fields", "items", "entries"]
"""The children are the row's `fields`, a tuple's items, or a map's keys and values."""


@dataclass(slots=True, eq=False)
class Row:
    """How to handle one class of value. The defaults are those of a leaf."""

    read: Callable[[Any], Sequence[Any]] = lambda value: ()
    """Gives the children."""
    build: Build = lambda value, changes, blame: value
    """Gives the value over its changed children, or itself if none is really new."""
    step: Callable[[Any, int], Step] = lambda value, index: None
    """Gives the step to the child at a position."""
    enter: int | None = None
    """The position of its handler among those of the run."""
    leave: int | None = None
    remembers: bool = False
    """Its result stands wherever the same object occurs again."""
    is_unique: bool = False
    """It is rebuilt once, however often it is handled: a variable or a dag node."""
    always_builds: bool = False
    """It is rebuilt even if no child changed."""
    is_idle: bool = False
    """A node of a map with no handler. Nothing shows if it is taken apart twice."""
    fields: Sequence[FieldPlan] = ()
    """For a node, those that `read` gives."""
    names: Sequence[tuple[int, str]] = ()
    """Their positions and names, if `read` does no more than get them."""
    form: forms.Form | None = None
    """For a value that was `Masked`, its type, which whatever replaces it has too."""
    layout: Layout | None = None
    """What `read` gives, if the native core may read that for itself."""
    builds_plainly: bool = False
    """`build` is the usual one of a node or a list, which the native core also has."""


@dataclass(slots=True)
class Inside:
    """As a child: take the children of this value, and call no handler for itself."""

    value: Any


@dataclass(slots=True)
class Masked:
    """As a child: a value whose class does not say what it is, and the form that does.

    That is an extern, or a list or map with externs or dtypes somewhere in it.
    """

    value: Any
    form: forms.Form


class Hidden:
    """As a child, it stands for one that the run leaves alone."""


HIDDEN = Hidden()
LEAF = Row()
UNRESOLVED = Row()
"""Stands for the row of a value that must be given to `Table.resolve`."""


def mask(form: forms.Form | None, value: Any) -> Any:
    """`value` as a child, where it lies at a place of type `form`."""
    form = alternative_for(form, value) if isinstance(form, forms.OneOf) else form
    match form:
        case forms.DTypeName() if type(value) is str:
            return HIDDEN
        case forms.ListOf() | forms.TupleOf() if type(value) in LISTS:
            return Masked(value, form)
        case forms.DictOf() if type(value) is FrozenMap:
            return Masked(value, form)
        case forms.Extern() if type(value) is not Splice:
            return Masked(value, form)
    return value


class Table:
    """The rows for one choice of handlers. Subclasses rebuild in other ways."""

    def __init__(
        self, enter: Sequence[Targets], leave: Sequence[Targets], mode: Mode = "rewrite"
    ) -> None:
        self.enter, self.leave = Selector(enter), Selector(leave)
        self.mode = mode
        targets = [*self.enter.slots, *self.leave.slots]
        self.nodes_only = all(issubclass(target, Node) for target in targets)
        """No leaf has a handler, so the fields that hold only leaves are not read."""
        self.rows: dict[type, Row | None] = {Hidden: None}
        """The classes met so far whose values all have one row. `None` is left alone."""
        self.compiled: dict[type, object] = {}
        """Where the native core keeps its own form of `rows`."""
        self._inside: dict[type, Row] = {}

    def resolve(self, child: Any) -> tuple[Any, Row]:
        """The value that a child stands for, and its row."""
        cls = type(child)
        if cls is Inside:
            return self._resolve_inside(child.value)
        if cls is Masked:
            return child.value, self._masked_row(child.value, child.form)
        if cls not in self.rows:
            plan = PLANS[cls]
            if plan.shape == "container":
                return child, self.container_row(child)
            self.rows[cls] = self.row_for(cls, plan)
        return child, self.rows[cls] or LEAF

    def row_for(self, cls: type, plan: Plan) -> Row | None:
        if cls is Splice:
            # Only a run that settles handles a replacement itself.
            return _SPLICE if self.mode == "settle" else _PRE_ORDER_SPLICE
        if plan.info is not None:
            fields = [field for field in plan.children.fields if self.takes(field)]
            row = self.node_row(plan, fields, partial(_build_node, fields))
            row.builds_plainly = True
            if self.mode == "map" and self.nodes_only and row.layout:
                row.is_idle = self.leave.for_class(cls) is None
        elif plan.shape == "list":
            row = Row(tuple, _build_list, _list_step, remembers=True, layout="items")
            row.builds_plainly = True
        elif plan.shape == "map":
            row = Row(self.read_map, _build_map, _map_step, remembers=True)
            # The native core knows only this class's choice of keys.
            row.layout = "entries" if type(self).takes_key is Table.takes_key else None
        elif (row := self.handled(cls, Row())).enter is row.leave is None:
            return None
        return self.handled(cls, row)

    def handled(self, cls: type, row: Row) -> Row:
        row.enter, row.leave = self.enter.for_class(cls), self.leave.for_class(cls)
        return row

    def takes(self, field: FieldPlan) -> bool:
        """Whether a field can hold anything that has a handler."""
        return not field.is_dtypes and (field.role == "child" or not self.nodes_only)

    def node_row(self, plan: Plan, fields: Sequence[FieldPlan], build: Build) -> Row:
        names = [field.info.name for field in fields]
        row = Row(reader(names), build, lambda node, index: fields[index].info)
        row.remembers, row.fields = True, fields
        row.is_unique = self.mode == "rewrite" and plan.shape in ("var", "dag")
        if any(masks := [self._mask_of(field) for field in fields]):
            read = row.read
            row.read = lambda node: _read_masked(masks, read(node))
        else:
            row.layout, row.names = "fields", tuple(enumerate(names))
        return row

    def read_map(self, entries: Any, form: forms.DictOf | None = None) -> list[Any]:
        """Keys alternate with values."""
        key_form, value_form = (form.key, form.value) if form else (None, None)
        children = []
        for key, value in entries.items():
            child = mask(key_form, key)
            is_extern = type(child) is Masked and type(child.form) is forms.Extern
            children.append(HIDDEN if is_extern or not self.takes_key(key) else child)
            children.append(mask(value_form, value))
        return children

    def takes_key(self, key: object) -> bool:
        return not is_leaf(key)

    def container_row(self, container: Any) -> Row:
        """A container that holds nodes has the children of its list or map."""
        row = self.handled(type(container), Row())
        items = unpack(container)
        row.remembers = items is not None or row.enter is row.leave is None
        if items is not None:
            inner = self.resolve(items)[1]

            def build(_: Any, changes: Changes, blame: list[Step]) -> Any:
                new = inner.build(items, changes, blame)
                return container if new is items else repack(container, new)

            row.read = lambda _: inner.read(items)
            row.step = lambda _, index: inner.step(items, index)
            row.build = build
        return row

    def _mask_of(self, field: FieldPlan) -> forms.Form | None:
        is_masked = field.holds_externs or (field.holds_dtypes and not self.nodes_only)
        return field.info._form if is_masked else None

    def _resolve_inside(self, child: Any) -> tuple[Any, Row]:
        value, row = self.resolve(child)
        if (inside := self._inside.get(type(child))) is None:
            inside = dataclasses.replace(row, enter=None, leave=None, remembers=False)
            if type(child) in self.rows:
                self._inside[type(child)] = inside
        return value, inside

    def _masked_row(self, value: Any, form: forms.Form) -> Row:
        match form:
            case forms.ListOf():
                read = partial(_read_masked, repeat(form.item))
                row = Row(read, _build_list, _list_step)
            case forms.TupleOf() if len(form.items) == len(value):
                row = Row(partial(_read_masked, form.items), _build_list, _list_step)
            case forms.DictOf():
                row = Row(partial(self.read_map, form=form), _build_map, _map_step)
            case _:
                row = Row()
        row.form = form
        # A node that is held as an extern is no part of the program.
        return row if isinstance(value, Node) else self.handled(type(value), row)


table_for = lru_cache(maxsize=256)(Table)


def _build_node(
    fields: Sequence[FieldPlan], node: Any, changes: Changes, blame: list[Step]
) -> Any:
    """What becomes of a derived field counts for nothing."""
    given = {}
    for index, new in changes.items():
        if (field := fields[index].info).derived:
            continue
        if type(new) is Splice:
            refuse_splice(blame, field)
        if isinstance(new, Node) or is_new(getattr(node, field.name), new):
            given[field] = new
    return replace(node, given, blame) if given else node


def _results(olds: Sequence[Any], changes: Changes) -> list[Any] | None:
    """`olds` with the changes, or `None` if these only put equal leaves for leaves."""
    if not any(is_new(olds[index], new) for index, new in changes.items()):
        return None
    results = list(olds)
    for index, new in changes.items():
        results[index] = new
    return results


def _build_list(items: Any, changes: Changes, blame: list[Step]) -> Any:
    results = _results(items, changes)
    return items if results is None else type(items)(spliced(results))


def _build_map(entries: Any, changes: Changes, blame: list[Step]) -> Any:
    for index, new in changes.items():
        if type(new) is Splice:
            refuse_splice(blame, _map_step(entries, index))
    results = _results([part for entry in entries.items() for part in entry], changes)
    return entries if results is None else new_map(zip(results[::2], results[1::2]))


def _build_splice(splice: Any, changes: Changes, blame: list[Step]) -> Any:
    items = _build_list(splice.items, changes, blame)
    return splice if items is splice.items else Splice(items)


def _read_masked(item_forms: Any, items: Any) -> list[Any]:
    return list(map(mask, item_forms, items))


def _list_step(items: Any, index: int) -> Step:
    return index


def _map_step(entries: Any, index: int) -> Step:
    return Entry(list(entries)[index // 2])


_SPLICE = Row(attrgetter("items"), _build_splice)
_PRE_ORDER_SPLICE = Row(lambda splice: list(map(Inside, splice.items)), _build_splice)
