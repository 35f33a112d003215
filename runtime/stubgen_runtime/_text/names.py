"""Gives variables names that tell them apart. Both directions name free ones by it."""

from __future__ import annotations

from typing import Any

from .languages import Kind
from .rules import Sigil

Name = tuple[Sigil, str]
"""Each sigil has names of its own."""


class Names:
    def __init__(self) -> None:
        self._taken: set[Name] = set()
        self._tried: dict[Name, int] = {}
        """For each name, a number up to which its suffixes are taken."""
        self._suffixes: dict[Name, tuple[Name, int]] = {}

    def take(self, variable: Any, kind: Kind) -> Name:
        """The variable's own name if that is free, or else `x_1`, `x_2` and so on."""
        own = getattr(variable, kind.name_field) if kind.name_field else "v"
        name = wanted = kind.sigil, own
        if name in self._taken:
            number = self._tried.get(wanted, 0)
            while name in self._taken:
                number += 1
                name = kind.sigil, f"{own}_{number}"
            self._tried[wanted] = number
            self._suffixes[name] = wanted, number
        self._taken.add(name)
        return name

    def release(self, names: list[Name]) -> None:
        self._taken.difference_update(names)
        for name in names if self._suffixes else ():
            if name in self._suffixes:
                wanted, number = self._suffixes.pop(name)
                self._tried[wanted] = min(self._tried[wanted], number - 1)
