"""Results for shared values, each kept for all the scopes in which it holds.

| A value that uses | Holds in |
|---|---|
| No variable from outside itself | Every scope |
| Only unbound variables | Every scope of one free context |
| A definition further out | That very scope |
"""

from __future__ import annotations

from typing import Any

from .scopes import Scope

_NO_LEVEL = 1 << 60


class Memo:
    """The table, and what the value in hand depends on so far."""

    def __init__(self) -> None:
        self.generation = 0
        """Part of every key, so that raising it forgets everything."""
        self.outermost = _NO_LEVEL
        """The lowest level of any definition that the value has used."""
        self.assumes = False
        """Whether it has taken some variable for unbound."""
        self._table: dict[object, tuple[Any, int, bool, object]] = {}

    def recall(self, key: object, scope: Scope, results: list[Any]) -> bool:
        """Append the result that was kept under `key`, if it holds here."""
        for context in None, scope.free_context, scope:
            if known := self._table.get((key, context)):
                results.append(known[0])
                self.depend(known[1], known[2])
                return True
        return False

    def begin(self) -> tuple[int, bool]:
        """Start on a value. At its end, give the result to `depend`."""
        outer = self.outermost, self.assumes
        self.outermost, self.assumes = _NO_LEVEL, False
        return outer

    def keep(self, key: object, scope: Scope, result: Any, values: object) -> None:
        """Keep a result. The entry holds `values`, so that their ids stay theirs."""
        if self.outermost <= scope.level:
            self._table[key, scope] = result, self.outermost, self.assumes, values
        else:
            context = scope.free_context if self.assumes else None
            self._table[key, context] = result, _NO_LEVEL, self.assumes, values

    def depend(self, outermost: int, assumes: bool) -> None:
        self.outermost = min(self.outermost, outermost)
        self.assumes |= assumes
