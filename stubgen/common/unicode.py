"""Classify and escape characters as Python 3.11 does, whichever Python is running.

Each Python knows a later Unicode than the last, and methods such as `isprintable`
follow it. Whatever decides what the generator writes or accepts asks here instead.
"""

from __future__ import annotations

import re
import textwrap
import unicodedata
from functools import cache

from .unicode_table import PRINTABLE

_UNASSIGNED = "\uffff"
_LATER_IN_NAMES = re.compile("[\u30fb\uff65]")
_LATER_LOWER_CASE = re.compile("[\u10fc\ua7f2-\ua7f4\uab69]")
_LATER_WITH_CAPITALS = "\u019b\u0264"
_LATER_WIDE = re.compile(
    "[\u2630-\u2637\u268a-\u268f\u4dc0-\u4dff\U0001d300-\U0001d356\U0001d360-\U0001d376]"
)
"""Later versions of Unicode call these wide, so they count as wide on every Python."""


@cache
def _unprintable() -> re.Pattern[str]:
    ranges = re.sub("[0-9a-f]+", lambda code: f"\\U{code[0]:0>8}", PRINTABLE)
    return re.compile(f"[^{''.join(ranges.split())}]")


def is_printable(text: str) -> bool:
    return text.isprintable() if text.isascii() else not _unprintable().search(text)


def escaped(text: str) -> str:
    """`text`, with a backslash escape for each character that is not printable."""
    if is_printable(text):
        return text
    return _unprintable().sub(lambda found: ascii(found[0])[1:-1], text)


def masked(text: str) -> str:
    """Text of the same length, in which no Python finds a newer letter or digit."""
    if text.isascii():
        return text
    return _unprintable().sub(lambda c: c[0] if c[0].isspace() else _UNASSIGNED, text)


def is_identifier(name: str) -> bool:
    return masked(name).isidentifier() and not _LATER_IN_NAMES.search(name)


def is_upper(name: str) -> bool:
    return _LATER_LOWER_CASE.sub("", name).isupper()


def capitalised(word: str) -> str:
    """`word` with a capital first, and the rest as it is."""
    return word if word[:1] in _LATER_WITH_CAPITALS else word[0].upper() + word[1:]


def width(line: str) -> int:
    """The columns that a line of printable characters takes."""
    wide = (
        unicodedata.east_asian_width(c) in "WF" for c in _LATER_WIDE.sub("一", line)
    )
    return len(line) + sum(wide)


def dedent(text: str) -> str:
    """From 3.14, `textwrap` takes a line of any kind of space for a blank one."""
    return textwrap.dedent(re.sub(r"(?m)^[^\S\n]+$", "", text))
