"""Results for shared values, each kept for all the scopes in which it holds.

| A value that uses | Holds in |
|---|---|
| No variable from outside itself | Every scope |
| Only unbound variables | Every scope of one free context |
| A definition further out | That very scope |
"""

from __future__ import annotations

from typing import Any, NamedTuple

from .scopes import Scope

NO_LEVEL = 1 << 60


class Needs(NamedTuple):
    """What a result depends on."""

    outermost: int = NO_LEVEL
    """The lowest level of any definition outside its value that it used."""
    assumes: bool = False
    """Whether it took some variable for unbound."""


CLOSED = Needs()


class Memo:
    """The table, and the needs of the value in hand so far."""

    __slots__ = ("_table", "assumes", "generation", "met", "outermost")

    def __init__(self) -> None:
        self.met: set[int] = set()
        self.generation = 0
        """Part of every key, so that raising it forgets everything."""
        self.outermost, self.assumes = CLOSED
        self._table: dict[object, tuple[Any, Needs, object]] = {}

    def is_new(self, value: object) -> bool:
        """Note a meeting. Most values have only one, so the first is not remembered."""
        key = id(value) >> 4  # The low bits are all zero, and would crowd the set.
        if key in self.met:
            return False
        self.met.add(key)
        return True

    def recall(self, key: object, scope: Scope) -> tuple[Any, Needs, object] | None:
        """The result, needs and values that were kept under `key`, if they hold here."""
        get = self._table.get
        if known := get((key, None)):
            return known
        if known := get((key, scope.free_context)) or get((key, scope)):
            self._add(known[1])
        return known

    def begin(self) -> Needs:
        """Start on a value. The result is for `end`."""
        outer = Needs(self.outermost, self.assumes)
        self.outermost, self.assumes = CLOSED
        return outer

    def keep(self, key: object, scope: Scope, result: Any, values: object) -> None:
        """Keep a result. The entry holds `values`, so that their ids stay theirs."""
        if self.outermost <= scope.level:
            self._table[key, scope] = (
                result,
                Needs(self.outermost, self.assumes),
                values,
            )
        elif self.assumes:
            self._table[key, scope.free_context] = result, Needs(assumes=True), values
        else:
            self._table[key, None] = result, CLOSED, values

    def end(self, outer: Needs) -> None:
        """Go back to the value around, which needs all that this one did."""
        self._add(outer)

    def _add(self, needs: Needs) -> None:
        self.outermost = min(self.outermost, needs.outermost)
        self.assumes |= needs.assumes
