"""Places in parsed text, and the error that names one."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

_BREAK = re.compile("\r\n|[\r\n]")
_EXCERPT_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Span:
    """Where a node stands. Both count from 1, and the end is just past its last character."""

    line: int
    column: int
    end_line: int
    end_column: int


class TextError(ValueError):
    """A mistake in parsed text. The message has its place, its cause and the source line."""

    reason: str
    line: int
    column: int


class Source:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in _BREAK.finditer(self.text))]

    def place(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1

    def span(self, start: int, end: int) -> Span:
        return Span(*self.place(start), *self.place(max(start, end)))

    def error(self, offset: int, reason: str) -> TextError:
        line, column = self.place(offset)
        start = offset - min(column - 1, _EXCERPT_WIDTH - 20)
        excerpt = _BREAK.split(self.text[start : start + _EXCERPT_WIDTH])[0]
        excerpt = "".join(c if c.isprintable() or c == "\t" else " " for c in excerpt)
        error = TextError(
            f"line {line}, column {column}: {reason}\n"
            + f"{line:5} | {excerpt}".rstrip()
            + f"\n{'':5} | {_blank(excerpt[: offset - start])}^"
        )
        error.reason, error.line, error.column = reason, line, column
        return error


def _blank(text: str) -> str:
    """White space as wide as this text is in a terminal."""
    from unicodedata import category, east_asian_width

    def blank(character: str) -> str:
        if category(character) in ("Mn", "Me"):
            return ""
        return "  " if east_asian_width(character) in "WF" else " "

    return "".join(c if c == "\t" else blank(c) for c in text)


def brief(token: str) -> str:
    """A piece of the text, as a message shows it."""
    return repr(token if len(token) <= 40 else f"{token[:37]}...")


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    short = [name for name in known if len(name) < 100]
    return next(iter(get_close_matches(word[:100], short, 1, cutoff)), None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message: `; did you mean 'total'?`, or nothing."""
    close = closest(word, known)
    return "" if close is None else f"; did you mean {close!r}?"
