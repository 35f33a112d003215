"""Mistakes in the input, gathered together, each with its place in the source."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

_EXCERPT_WIDTH = 100
_MOST_SUGGESTIONS = 200
"""Each one searches every name, so a flood of mistakes would take minutes."""


@dataclass(eq=False)
class Source:
    """A file's text, under the name that messages give it."""

    name: str
    text: str = ""

    @cached_property
    def lines(self) -> list[str]:
        return re.split("\r\n|[\n\r\x85\u2028\u2029]", self.text)

    def place(self, offset: int) -> Place:
        """The line and column of a character."""
        before = Source(self.name, self.text[:offset]).lines
        return Place(self, len(before), len(before[-1]) + 1)


@dataclass(eq=False, kw_only=True)
class Copy(Source):
    """The text of a definition, as read on behalf of a file that `extends` its own."""

    original: Source
    module: str
    """The module that wrote the text, with its package."""
    definition: str
    request: Place
    """The `extends` that asked for the copy."""
    generation: int
    """1 for a copy of the original, 2 for a copy of that, and so on."""

    @classmethod
    def of(cls, source: Source, module: str, definition: str, request: Place) -> Copy:
        if isinstance(source, Copy):
            return replace(source, request=request, generation=source.generation + 1)
        return cls(
            source.name,
            source.text,
            original=source,
            module=module,
            definition=definition,
            request=request,
            generation=1,
        )

    @property
    def lines(self) -> list[str]:
        return self.original.lines


@dataclass(slots=True, eq=False)
class Place:
    """A line and a column, counted from 1. Line 0 stands for the whole file."""

    source: Source
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        name = self.source.name
        return f"{name}:{self.line}:{self.column}" if self.line else name

    def excerpt(self) -> list[str]:
        """The source line, and a caret under the column."""
        if not 0 < self.line <= len(self.source.lines):
            return []
        start = max(0, self.column - _EXCERPT_WIDTH + 20)
        text = self.source.lines[self.line - 1][start : start + _EXCERPT_WIDTH]
        text = "".join(c if c.isprintable() else " " for c in text).rstrip()
        caret = " " * (self.column - 1 - start) + "^"
        return [f"{self.line:5} | {text}".rstrip(), f"{'':5} | {caret}"]


@dataclass(frozen=True)
class Problem:
    place: Place
    message: str
    other: tuple[Place, str] | None = None
    """The second place of a clash, and what stands there."""

    def __str__(self) -> str:
        lines = [f"{self.place}: {self.message}", *self.place.excerpt()]
        if self.other:
            place, note = self.other
            lines += [f"{place}: note: {note}", *place.excerpt()]
        return "\n".join(lines)


class BadInput(Exception):
    """Ends a command with status 2."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)

    @classmethod
    def about(cls, name: object, message: str) -> BadInput:
        """One problem with a whole file or an argument."""
        return cls([Problem(Place(Source(str(name))), message)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


@dataclass
class Problems:
    """Collects mistakes, so that one run reports them all."""

    found: list[Problem] = field(default_factory=list)

    def add(
        self, place: Place, message: str, other: tuple[Place, str] | None = None
    ) -> None:
        self.found.append(Problem(place, message, other))

    def suggest(self, word: str, known: Iterable[str], otherwise: str = "") -> str:
        """The end of a message: `; did you mean 'Expr'?`, or the fallback advice."""
        if len(self.found) < _MOST_SUGGESTIONS and len(word) < _EXCERPT_WIDTH:
            spellings = {name.lower(): name for name in sorted(known, reverse=True)}
            for match in difflib.get_close_matches(word.lower(), spellings, n=1):
                return f"; did you mean {spellings[match]!r}?"
        return f"; {otherwise}" if otherwise else ""

    def in_order(self) -> list[Problem]:
        """Each once, by position. A copy does not repeat what its original has wrong."""
        earliest: dict[str, int] = {}
        for problem in sorted(self.found, key=_generation):
            earliest.setdefault(str(problem.place), _generation(problem))
        own = (p for p in self.found if _generation(p) == earliest[str(p.place)])
        distinct = {(str(p.place), p.message): p for p in map(_at_the_request, own)}
        return sorted(distinct.values(), key=_position)

    def raise_if_any(self) -> None:
        if self.found:
            raise BadInput(self.in_order())


def quote(text: str) -> str:
    """A piece of the input, as a message shows it."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _generation(problem: Problem) -> int:
    source = problem.place.source
    return source.generation if isinstance(source, Copy) else 0


def _at_the_request(problem: Problem) -> Problem:
    """A mistake that only a copy has must be mended in the file that made the copy."""
    copy = problem.place.source
    if not isinstance(copy, Copy):
        return problem
    place = copy.request
    if problem.other and problem.other[0].source is place.source:
        place = problem.other[0]
    original = Place(copy.original, problem.place.line, problem.place.column)
    name = f"{copy.module.rpartition('.')[2]}.{copy.definition}"
    message = f"in the copy of {name}, {problem.message}"
    return Problem(place, message, (original, "it is copied from here"))


def _position(problem: Problem) -> tuple[str, int, int]:
    return problem.place.source.name, problem.place.line, problem.place.column
