"""The rules and the printed text of any sequence of tokens, slots and lists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import layout
from .rules import Action, Hole, Rows, Rule, Run, Slot
from .spec import FormSpec
from .template import Space, Token
from .tokens import NEWLINE, PUNCTUATION, is_word, literal

COMMA = literal(",")


@dataclass
class Filled:
    """A field of a template, once it has a slot."""

    slot: Slot | Rows
    fields: tuple[str, ...] = ()
    indent: str = ""


Item = Token | Space | Filled


def token(text: str) -> Token:
    return Token(text, 0)


class RuleBook:
    def __init__(self) -> None:
        self.rules: dict[str, list[Rule]] = defaultdict(list)
        self.runs: list[Run] = []
        self._symbols: dict[object, str] = {}

    def symbol(self, *key: object) -> tuple[str, bool]:
        """The nonterminal for `key`, and whether it is new.

        Two forms that begin alike must share their nonterminals, or else the parser would
        have to choose between them too early.
        """
        is_new = key not in self._symbols
        return self._symbols.setdefault(key, f"<{len(self._symbols)}>"), is_new

    def add(
        self,
        origin: str,
        symbols: Sequence[str],
        action: Action,
        detail: Any = None,
        form: FormSpec | None = None,
    ) -> Rule:
        self.rules[origin].append(Rule(origin, tuple(symbols), action, detail, form))
        return self.rules[origin][-1]

    def run(self, items: Sequence[Item], infix: Token | None = None) -> Run:
        """`infix` is the token after an operator's left operand."""
        symbols: list[str] = []
        holes: list[Hole] = []
        breaks: set[int] = set()
        text = ""
        for before, item, after in zip([None, *items], items, [*items[1:], None]):
            if isinstance(item, Space):
                if "\n\n" in item.text:
                    text += item.text
                elif not _is_lines(after):  # A list of lines ends its own last line.
                    text += item.text.removeprefix("\n" * _is_lines(before))
                if "\n" in item.text:
                    breaks.add(len(symbols))
                continue
            if _may_merge(before) and _may_merge(item):
                is_prefix = _is_word(before) and isinstance(item, Filled)
                text += layout.TIGHT if before is infix or is_prefix else layout.GLUE
            if isinstance(item, Token):
                symbols.append(literal(item.text))
                text += item.text
                continue
            if isinstance(item.slot, Rows) and item.slot.style == "repeat":
                row = item.slot.row
                breaks |= {len(symbols)} if 0 in row.breaks else set()
                breaks |= (
                    {len(symbols) + 1} if len(row.symbols) in row.breaks else set()
                )
            elif isinstance(item.slot, Rows) and item.slot.opening:
                breaks |= {len(symbols), len(symbols) + 1}
            text += layout.indent(item.indent) if item.indent else ""
            holes.append(Hole(text, item.slot, len(symbols), item.fields))
            symbols.append(item.slot.symbol)
            text = layout.DEDENT if item.indent else ""
            text += layout.FRESH_LINE * _is_lines(item)
        self.runs.append(Run(tuple(symbols), holes, text, breaks))
        return self.runs[-1]

    def row(self, slots: Sequence[Slot], indent: str = "") -> list[Item]:
        """An item of a list, or the `key: value` of a map."""
        items: list[Item] = [Filled(slots[0], indent=indent)]
        for value in slots[1:]:
            items += [token(":"), Space(" "), Filled(value, indent=indent)]
        return items

    def rows(self, slots: Sequence[Slot], style: str) -> Rows:
        """A list, given the slot of its items, or a map, given those of an entry."""
        row = self.run(self.row(slots))
        rows = Rows("", row, len(slots) > 1, separator=", ", style=style)
        if style == "single":
            rows.symbol = row.symbols[0]
        elif style == "lines":
            rows.symbol, is_new = self.symbol(style, row.symbols)
            rows.opening = rows.separator = layout.FRESH_LINE
            if is_new:
                self.add(rows.symbol, [NEWLINE], "empty")
                symbols = rows.symbol, *row.symbols, NEWLINE
                self.add(rows.symbol, symbols, "next", (row, 1)).breaks.add(1)
        elif style == "several":
            rows.symbol, is_new = self.symbol(style, row.symbols)
            if is_new:
                rest = self._separated(row, [COMMA])
                self.add(rows.symbol, [*row.symbols, COMMA, rest], "prepend")
        elif style == "commas":
            rows.symbol = self._separated(row, [COMMA])
        else:
            rows.opening, rows.closing = layout.GROUP, layout.UNGROUP
            rows.separator = layout.COMMA
            rows.symbol = self._enclosed(row, style)
        return rows

    def repeat(
        self, body: Sequence[Item], between: Sequence[Item], is_map: bool
    ) -> Rows:
        row, separator = self.run(body), self.run(between)
        symbol = self._separated(row, separator.symbols)
        first, later = self.rules[symbol]
        start = 1 + len(separator.symbols)
        first.breaks |= row.breaks - {0, len(row.symbols)}
        later.breaks |= {start + at for at in row.breaks - {len(row.symbols)}}
        later.breaks |= {1 + at for at in separator.breaks}
        later.breaks |= {1} if len(row.symbols) in row.breaks else set()
        text = f"{layout.GLUE}{separator.tail}{layout.GLUE}"
        return Rows(symbol, row, is_map, separator=text, style="repeat")

    def _separated(self, row: Run, separator: Sequence[str]) -> str:
        """One row or more."""
        symbol, is_new = self.symbol("separated", row.symbols, tuple(separator))
        if is_new:
            self.add(symbol, row.symbols, "first", (row, 0))
            symbols = symbol, *separator, *row.symbols
            self.add(symbol, symbols, "next", (row, 1 + len(separator)))
        return symbol

    def _enclosed(self, row: Run, style: str) -> str:
        """Any number of rows, and perhaps a last comma. A tuple of one needs it."""
        symbol, is_new = self.symbol(style, row.symbols)
        if is_new:
            some = self._separated(row, [COMMA])
            self.rules[some][-1].breaks.add(2)
            self.add(symbol, [], "empty")
            if style == "tuple":
                self.add(symbol, [*row.symbols, COMMA], "first", (row, 0))
            for end in [], [COMMA]:
                if style == "tuple":
                    symbols = *row.symbols, COMMA, some, *end
                    self.add(symbol, symbols, "prepend").breaks.add(2)
                else:
                    self.add(symbol, [some, *end], "pick", 0)
        return symbol

    def closure(self, alone: bool = False) -> dict[str, frozenset[str]]:
        """For each nonterminal, the symbols that can stand at its start.

        With `alone`, those that can be the whole of it. Only a list between brackets can
        be empty, so no rule has one at an edge.
        """
        found = {}
        for origin in self.rules:
            reached, seen = [origin], {origin}
            for symbol in reached:
                for rule in self.rules.get(symbol, ()):
                    fits = len(rule.symbols) == 1 if alone else rule.symbols
                    if fits and rule.symbols[0] not in seen:
                        seen.add(rule.symbols[0])
                        reached.append(rule.symbols[0])
            found[origin] = frozenset(reached)
        return found


def _is_lines(item: Item | None) -> bool:
    slot = item.slot if isinstance(item, Filled) else None
    return isinstance(slot, Rows) and slot.style == "lines"


def _is_word(item: Item | None) -> bool:
    return isinstance(item, Token) and is_word(item.text)


def _may_merge(item: Item | None) -> bool:
    is_token = isinstance(item, Token) and item.text not in PUNCTUATION
    return is_token or isinstance(item, Filled)
