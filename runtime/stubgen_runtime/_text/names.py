"""Gives variables names that tell them apart. Both directions name free ones by it."""

from __future__ import annotations

from collections import defaultdict
from heapq import heappop, heappush
from typing import Any

from .languages import Kind
from .rules import Sigil

Name = tuple[Sigil, str]
"""Each sigil has names of its own."""


class Names:
    def __init__(self) -> None:
        self._taken: set[Name] = set()
        self._highest: dict[Name, int] = {}
        """For each name, the highest number that has been tried after it."""
        self._freed: dict[Name, list[int]] = defaultdict(list)
        """A heap of the numbers up to that one which may be free again."""
        self._numbered: dict[Name, tuple[Name, int]] = {}
        """The rest of those numbers, by the name that each makes."""

    def take(self, variable: Any, kind: Kind) -> Name:
        """The variable's own name if that is free, or else `x_1`, `x_2` and so on."""
        own = getattr(variable, kind.name_field) if kind.name_field else "v"
        name = wanted = kind.sigil, own
        while name in self._taken:
            if freed := self._freed.get(wanted):
                number = heappop(freed)
            else:
                number = self._highest[wanted] = self._highest.get(wanted, 0) + 1
            name = kind.sigil, f"{own}_{number}"
            self._numbered[name] = wanted, number
        self._taken.add(name)
        return name

    def release(self, names: list[Name]) -> None:
        self._taken.difference_update(names)
        for name in names if self._numbered else ():
            if name in self._numbered:
                wanted, number = self._numbered.pop(name)
                heappush(self._freed[wanted], number)
