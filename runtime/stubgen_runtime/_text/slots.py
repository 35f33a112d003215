"""The slot for each type of field, with the rules for its scalars and containers."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Literal

from . import tokens
from .rules import Rows, Slot
from .runs import Filled, Item, RuleBook, token
from .spec import ANY, Shape
from .template import Space
from .tokens import literal

Mode = Literal["use", "def", "def or use", "plain"]
"""What a template's variables are there for; or `plain`, in a plain form."""

_TERMINALS = {
    "int": (tokens.INT, tokens.NEGATIVE_INT),
    "float": (tokens.FLOAT, tokens.NEGATIVE_FLOAT),
    "str": (tokens.STRING,),
    "bare": (tokens.NAME,),
    "bytes": (tokens.BYTES,),
    "dtype": (tokens.DTYPE,),
}
_NONE = frozenset({"None"})
_EVERYTHING = Shape(
    frozenset({"None", "bool", "int", "float", "str", "bytes"}),
    item=ANY,
    entry=(ANY, ANY),
)


class Slots(RuleBook):
    """`Grammar` adds the nodes."""

    def __init__(self) -> None:
        super().__init__()
        self.slots: dict[tuple[Shape, Mode], Slot] = {}

    def node_symbols(self, slot: Slot, mode: Mode) -> list[str]:
        """The nonterminals of a slot's nodes. It also says how the slot prints them."""
        raise NotImplementedError

    def takes_forms(self, shape: Shape) -> bool:
        """Whether a plain form's argument can use the forms of these nodes."""
        raise NotImplementedError

    def slot(self, shape: Shape, mode: Mode) -> Slot:
        words = [word for enum in shape.enums for word in enum.words]
        is_vague = mode == "plain" and not self._is_evident(shape)
        if shape.is_any or is_vague or len(set(words)) < len(words):
            shape, mode = ANY, "plain"
        if (shape, mode) in self.slots:
            return self.slots[shape, mode]
        slot = self.slots[shape, mode] = Slot("", shape)
        nodes = self.node_symbols(slot, mode) if shape.types or shape.is_any else []
        if shape.is_nodes and len(nodes) == 1:
            slot.symbol = nodes[0]
            return slot
        rest = _EVERYTHING if shape.is_any else dataclasses.replace(shape, types=())
        by_mode = mode if rest.inner or mode == "plain" else None
        slot.symbol, is_new = self.symbol(rest, tuple(nodes), by_mode)
        _add_scalars(slot, rest, mode)
        self._add_containers(slot, rest, mode)
        if is_new:
            self._add_rules(slot, nodes)
        return slot

    def _is_evident(self, shape: Shape) -> bool:
        """Whether its alternatives read apart in any language, as a plain form's must.

        Where they might not, each value is written as one of `Any` is.
        """
        others = dataclasses.replace(shape, scalars=shape.scalars - _NONE)
        if shape.types:
            return others.is_nodes and self.takes_forms(shape)
        kinds = [
            bool(others.scalars - {"dtype"}),
            "dtype" in shape.scalars,
            shape.item is not None,
            shape.parts is not None,
            shape.entry is not None,
        ]
        return sum(kinds) + len(shape.enums) <= 1

    def _add_containers(self, slot: Slot, shape: Shape, mode: Mode) -> None:
        if shape.item:
            slot.items = self.listed(Shape(item=shape.item), mode, "enclosed")
        if shape.entry:
            slot.entries = self.listed(Shape(entry=shape.entry), mode, "enclosed")
        if shape.parts is not None:
            items: list[Item] = []
            for part in shape.parts:
                items += [Filled(self.slot(part, mode)), token(","), Space(" ")]
            items = items[: -1 if len(shape.parts) == 1 else -2]
            slot.parts = self.run([token("("), *items, token(")")])

    def _add_rules(self, slot: Slot, nodes: Sequence[str]) -> None:
        symbol = slot.symbol
        for terminal in slot.values:
            self.add(symbol, [terminal], "scalar", slot)
        for node in nodes:
            self.add(symbol, [node], "mixed", slot)
        for rows, (opener, closer) in (slot.items, "[]"), (slot.entries, "{}"):
            if rows:
                symbols = literal(opener), rows.symbol, literal(closer)
                self.add(symbol, symbols, "container", rows).breaks = {1, 2}
        if slot.parts:
            self.add(symbol, slot.parts.symbols, "tuple", slot.parts)

    def row_slots(self, shape: Shape, mode: Mode) -> list[Slot]:
        """The slot of a list's items, or those of a map's keys and values."""
        if shape.item:
            return [self.slot(shape.item, mode)]
        key, value = shape.inner
        if mode == "plain" and key.types:
            key = ANY  # A node's form could take in the colon.
        return [self.slot(key, mode), self.slot(value, mode)]

    def listed(self, shape: Shape, mode: Mode, style: str) -> Rows:
        return self.rows(self.row_slots(shape, mode), style)

    def drop_shadowed(self) -> None:
        """Where a scalar's token is a node's form too, read the node, and then convert."""
        alone = self.closure(alone=True)
        shadowed = {
            symbol: frozenset(
                terminal
                for rule in rules
                if rule.action == "mixed"
                for terminal in alone[rule.symbols[0]]
                if terminal in rule.detail.values
            )
            for symbol, rules in self.rules.items()
        }
        for slot in self.slots.values():
            if terminals := shadowed[slot.symbol]:
                slot.shadowed = terminals
                self.rules[slot.symbol] = [
                    rule
                    for rule in self.rules[slot.symbol]
                    if rule.action != "scalar" or rule.symbols[0] not in terminals
                ]


def _add_scalars(slot: Slot, shape: Shape, mode: Mode) -> None:
    for word, value in tokens.SCALAR_WORDS.items():
        if ("None" if value is None else "bool") in shape.scalars:
            slot.values[literal(word)] = value
    if mode == "plain" and (shape.enums or "dtype" in shape.scalars):
        slot.values[tokens.MEMBER] = None
        return
    for name in sorted(shape.scalars):
        slot.values |= dict.fromkeys(_TERMINALS.get(name, ()))
    for enum in shape.enums:
        slot.values |= {literal(word): member for word, member in enum.words.items()}
