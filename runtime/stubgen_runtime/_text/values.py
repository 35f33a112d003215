"""The printer's lowest layer: scalars, lists and maps, and where their text goes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import Any

from .._core.dtype import DType
from .._core.forms import describe
from .._core.frozen import LISTS, FrozenMap
from .._core.graph import ByClass
from .._core.plan import Opaque
from .._core.sets import in_order, is_flags
from .._core.table import enum_info
from .._engines.scopes import USES, Holder
from . import tokens
from .languages import Kind, Loaded
from .losses import CONTAINERS, Lost, check_key, obstacle
from .rules import Hole, Rows, Run, Slot, Spelling
from .scoping import Binding, Task, Walk
from .scripts import Scribe
from .spec import ANY

Pieces = list[Any]
"""Text. A part that is printed out of its order has a list of its own in the list."""

CUT = "..."
_SEQUENCES = *LISTS, frozenset
_KEYS = {cls: key for key, cls in CONTAINERS.items()}


class Foreign(Exception):
    """A class of a package that the grammar lacks."""


class ValuePrinter(Walk):
    """`VariablePrinter` and `Printer` add the nodes."""

    def __init__(self, language: Loaded, is_strict: bool, budget: int) -> None:
        super().__init__()
        self.language, self.kinds = language, language.kinds
        self.is_strict = is_strict
        self.budget = budget
        """How many more nodes and items it prints before it asks `may_go_on`."""
        self.out: Pieces = []
        self.is_nested = False
        self.bound_uses = 0
        self.live: list[Binding] = []
        """The lexical definitions whose names are taken."""
        self.node: Any = None
        """The node in hand, for messages."""
        if Scribe not in language.cache:
            language.cache[Scribe] = ByClass(lambda cls: Scribe(language, cls))
        self.scribes: dict[type, Scribe] = language.cache[Scribe]
        self.variables, self.nodes = language.variables, language.nodes
        self.anything = language.grammar.slot(ANY, "plain")

    def value(
        self,
        value: Any,
        slot: Slot,
        holder: Holder | None = None,
        left: Spelling | None = None,
        follow: Sequence[Spelling] = (),
    ) -> Task | None:
        """`left` is the operator before it, and `follow` has those that may come after."""
        raise NotImplementedError

    def may_go_on(self) -> bool:
        raise NotImplementedError

    def end_scopes(self, mark: int) -> None:
        """Free the names taken since `live` had this length, unless a `def` field is open."""
        raise NotImplementedError

    def lose(self, what: str) -> None:
        if self.is_strict:
            raise Lost(what)

    # What `Walk` asks.

    def kind_of(self, value: Any) -> Kind | None:
        return self.nodes.get(type(value))

    def kinds_of(self, values: Sequence[Any]) -> list[Kind | None]:
        return [*map(self.nodes.get, map(type, values))]

    def key_of(self, value: Any) -> Any:
        return value if type(value) in self.variables else None

    def read(self, node: Any, name: str) -> Any:
        return getattr(node, name)

    def contents(self, value: Any) -> tuple[Sequence[Any], Sequence[Any] | None]:
        if type(value) is FrozenMap:
            return [*value.values()], [*value]
        return value if type(value) in LISTS else (), None

    def container(self, items: Sequence[Any], keys: Sequence[Any] | None) -> Any:
        return tuple(items) if keys is None else FrozenMap(zip(keys, items))

    # Holes.

    def fill(
        self,
        value: Any,
        hole: Hole,
        holder: Holder | None,
        left: Spelling | None = None,
        follow: Sequence[Spelling] | None = None,
    ) -> Task | None:
        slot, follow = hole.slot, hole.follow if follow is None else follow
        if isinstance(slot, Rows):
            return self.rows(value, slot, holder)
        if hole.guard:
            return self._guarded(
                hole.guard, lambda: self.value(value, slot, holder, left, follow)
            )
        return self.value(value, slot, holder, left, follow)

    def _guarded(self, guard: re.Pattern[str], work: Callable[[], Task | None]) -> Task:
        """Print a hole, in brackets if it begins with a token that cannot stand there."""
        out, at = self.out, len(self.out)
        out.append("")
        if task := work():
            yield task
        if guard.match(next(flattened(out, at), "")):
            out[at] = "("
            out.append(")")

    def bracketed(self, work: Task) -> Task:
        return self._enclosed("(", work, ")")

    def rows(self, value: Any, rows: Rows, holder: Holder | None) -> Task:
        """The items of a list, or the entries of a map."""
        if not value:
            return
        value = in_order(value) if type(value) is frozenset else value
        out, row, mark = self.out, rows.row, len(self.live)
        gap, (first, *others) = rows.opening, row.holes
        gap, between = gap + first.before, row.tail + rows.separator + first.before
        slot = None if first.guard or rows.is_map else first.slot
        keys = ((key, None) for key in value)
        for item, inner in keys if rows.is_map else self.each(value, holder):
            self.budget -= 1
            out.append(gap)
            gap = between
            if self.budget < 0 and not self.may_go_on():
                out.append(CUT + "".join(hole.before for hole in others))
                break
            if type(slot) is Slot:
                task = self.value(item, slot, inner, None, first.follow)
            elif rows.is_map:
                yield self._key(item, first)
                out.append(others[0].before)
                task = self.fill(value[item], others[0], None)
            else:
                task = self.fill(item, first, inner)
            if task:
                # An item's task yields those of its parts, so the stack stays shallow.
                yield from task
        out.append(
            row.tail + "," * (rows.style == "tuple" and len(value) == 1) + rows.closing
        )
        if holder is None:
            self.end_scopes(mark)

    def _key(self, key: Any, hole: Hole) -> Task:
        if self.is_strict:
            check_key(key)
        region, self.region, before = self.region, USES, self.bound_uses
        if task := self.fill(key, hole, None):
            yield task
        self.region = region
        parts = [key]
        for part in parts if self.bound_uses != before else ():
            parts += self.contents(part)[0]
            if self.kind_of(part) and obstacle(part, takes_nodes=True) is not None:
                self.lose("a key of a map that has a bound variable inside it")

    def column(
        self, items: Any, hole: Hole, cells: Sequence[Pieces], holder: Holder | None
    ) -> Task:
        """One of several lists that a repeat prints side by side."""
        for (item, inner), cell in zip(self.each(items, holder), cells, strict=True):
            self.out = cell
            if task := self.fill(item, hole, inner):
                yield task

    def columns(self, rows: Rows, count: int) -> list[list[Pieces]]:
        """Print the text of a repeat, with a cell to fill for each item of each list."""
        cells: list[list[Pieces]] = [[] for _ in rows.row.holes]
        for index in range(count):
            self.out.append(rows.separator * bool(index))
            for hole, column in zip(rows.row.holes, cells):
                column.append([])
                self.out += hole.before, column[-1]
            self.out.append(rows.row.tail)
        return cells

    # Values that are no nodes.

    def data(self, value: Any, slot: Slot, holder: Holder | None) -> Task | None:
        cls, shape = type(value), slot.shape
        if cls is str and "bare" in shape.scalars:
            text = self.language.lexicon.spell_name(value, tokens.NAME)
        elif cls is str and "dtype" not in shape.scalars:
            text = tokens.quoted(value, self.language.lexicon.string_quotes[0])
        elif cls is int:
            # Python may refuse to convert between an int and over 640 decimal digits.
            text = str(value) if value.bit_length() < 2000 else hex(value)
        elif cls in (str, float, bool) or value is None:
            text = str(value)
        elif cls is bytes:
            text = tokens.quoted_bytes(value, self.language.lexicon.string_quotes[0])
        elif slot.items and (cls is tuple or (cls in _SEQUENCES and not shape.is_any)):
            return self._enclosed("[", self.rows(value, slot.items, holder), "]")
        elif cls is tuple and slot.parts:
            return self._parts(value, slot.parts, holder)
        elif cls is FrozenMap and slot.entries:
            return self._enclosed("{", self.rows(value, slot.entries, None), "}")
        elif isinstance(value, Enum) and enum_info(cls):
            text = self._member(value, slot)
        else:
            return self._other(value)
        self.out.append(text)
        return None

    def _member(self, member: Enum, slot: Slot) -> str:
        if (enum := self.language.enums.get(type(member))) is None:
            raise Foreign(type(member))
        word = enum.spellings[member]
        return (
            f"{self.language.grammar.enum_openers[enum]}{word})"
            if slot.shape.is_any
            else word
        )

    def _other(self, value: Any) -> Task | None:
        """The values that only `Any` and externs hold."""
        cls, openers = type(value), self.language.grammar.python_openers
        if hasattr(cls, "_info_") and hasattr(cls, "_declared_"):
            raise Foreign(cls)
        if cls is DType:
            self.out.append(f"{openers['py.dtype']}{value})")
        elif value is ...:
            self.out.append(f"{openers['py.ellipsis']})")
        elif cls is complex:
            self.out.append(f"{openers['py.complex']}{value.real}, {value.imag})")
        elif cls in _KEYS and (cls is not frozenset or is_flags(value)):
            items = in_order(value) if cls is frozenset else tuple(value)
            frozen = FrozenMap(value) if cls is dict else items
            work = self.data(frozen, self.anything, None)
            return self._enclosed(openers[_KEYS[cls]], work, ")")
        else:
            value = value.value if cls is Opaque else value
            part = obstacle(value, takes_nodes=False)
            if part is None:
                return self.data(value, self.anything, None)
            self.lose(f"{describe(part)}, which is not plain data")
            self.out.append(f"<{type(value).__name__}>")
        return None

    def _enclosed(self, opener: str, work: Task | None, closer: str) -> Task:
        self.out.append(opener)
        if work:
            yield work
        self.out.append(closer)

    def _parts(self, value: Sequence[Any], run: Run, holder: Holder | None) -> Task:
        self.budget -= len(value)
        for (item, inner), hole in zip(
            self.each(value, holder), run.holes, strict=True
        ):
            self.out.append(hole.before)
            if task := self.fill(item, hole, inner):
                yield task
        self.out.append(run.tail)


def flattened(pieces: Pieces, start: int = 0) -> Iterator[str]:
    """The text of some pieces, less those that have none."""
    stack: list[Iterator[Any]] = [map(pieces.__getitem__, range(start, len(pieces)))]
    while stack:
        for piece in stack[-1]:
            if type(piece) is list:
                stack.append(iter(piece))
                break
            if piece:
                yield piece
        else:
            stack.pop()
