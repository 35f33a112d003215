"""From the printer's marked-up text to lines.

The marks are control characters, which no template, name or literal is printed with.
"""

from __future__ import annotations

import re
from collections.abc import Container

from .tokens import is_digits, is_letter, is_word

GLUE = "\0"
"""Between two tokens with no space. It becomes one if they would read as other tokens."""
TIGHT = "\x08"
"""As `GLUE`, after a token that may need no space: an infix minus is never taken for a
sign, and a keyword may be a prefix."""
GROUP, COMMA, UNGROUP = "\1", "\2", "\3"
"""A list that goes one item to a line if it is too long."""
INDENT, DEDENT = "\4", "\6"
POSITIONAL = "\x0e"
"""Before a plain form's argument that has no label, and must not seem to have one."""
FRESH_LINE = "\7\n"
"""A new line, unless there is one here already."""

MAX_INDENT = 64
_STEP = "  "

# These two begin with one set of characters, which `re` finds several times faster.
_MARKS = re.compile("([\1\2\3\4\6](?:(?<!\4)|[ \t]*\5))")
_GLUES = re.compile("[\0\x08][\0\x08]*")
_SIGNED = re.compile(r"[0-9]|inf\b")
_FRACTION = re.compile("\\.[\0\x08]*[0-9]")
_LABEL = re.compile("\x0e([^\\s\0\x08\x0e=(]+)[\0\x08]*=(?!=)")
_BEFORE_BREAK = re.compile("\7\n[ \t]*+(?=\7?\n|\\Z)")
_AFTER_BREAK = re.compile("\n[ \t]*+\7\n")
"""The two ways for a `FRESH_LINE` to be needless."""
_TRAILING = re.compile("(?<![ \t])[ \t]+$", re.MULTILINE)


def indent(spaces: str) -> str:
    return f"{INDENT}{spaces}\5"


def lay_out(
    text: str, width: int, pairs: Container[str], prefix: re.Pattern[str]
) -> str:
    """`pairs` has each two characters that stand together in some token, and `prefix`
    finds the keywords that a word may follow at once."""
    text = _break_lines(_MARKS.split(text), width)
    text = _unglue(_LABEL.sub(_unlabel, text).replace(POSITIONAL, ""), pairs, prefix)
    if "\n" in text:
        text = _AFTER_BREAK.sub("\n", _BEFORE_BREAK.sub("", f"\n{text}"))
        text = text[1:].replace("\7", "")
    return _TRAILING.sub("", text) if " \n" in text or "\t\n" in text else text


def _unlabel(match: re.Match[str]) -> str:
    return f"{match[1]} =" if is_word(match[1]) else match[0]


def _length(text: str) -> int:
    return len(text) - text.count(GLUE) - text.count(TIGHT) - text.count(POSITIONAL)


def _widths(pieces: list[str], width: int) -> dict[int, int]:
    """For each group, the length that it has on one line, up to the next place to break."""
    widths: dict[int, int] = {}
    starts: list[tuple[int, int]] = []
    total = 0
    for at in range(1, len(pieces), 2):
        mark, text = pieces[at], pieces[at + 1]
        if mark == GROUP:
            starts.append((at, total))
        elif mark == UNGROUP:
            start, before = starts.pop()
            widths[start] = total - before + _length(text.partition("\n")[0])
        total += 2 * (mark == COMMA) + (width + 1 if "\n" in text else _length(text))
    return widths


def _break_lines(pieces: list[str], width: int) -> str:
    """`pieces` has text and marks in turn."""
    widths = _widths(pieces, width)
    out = [pieces[0]]
    column = _length(pieces[0].rpartition("\n")[2])
    margins, broken = ["\n"], [False]
    for at in range(1, len(pieces), 2):
        mark, text = pieces[at], pieces[at + 1]
        if mark == GROUP:
            broken.append(column + widths[at] > width)
            if broken[-1]:
                margins.append((margins[-1] + _STEP)[: MAX_INDENT + 1])
                text = f"\n{text}"
        elif mark == COMMA:
            text = f",\n{text}" if broken[-1] else f", {text}"
        elif mark == UNGROUP:
            if broken.pop():
                margins.pop()
                text = f"\n{text.lstrip(' ')}"
        elif mark == DEDENT:
            margins.pop()
        else:
            margins.append((margins[-1] + mark[1:-1])[: MAX_INDENT + 1])
        if "\n" in text:
            text, column = text.replace("\n", margins[-1]), 0
        column += _length(text.rpartition("\n")[2])
        out.append(text)
    return "".join(out)


def _unglue(text: str, pairs: Container[str], prefix: re.Pattern[str]) -> str:
    def joint(match: re.Match[str]) -> str:
        start, end = match.span()
        left, right = text[start - 1 : start], text[end : end + 1]
        if not left or not right:
            return ""
        if is_letter(left) and is_letter(right):
            keyword = _word_before(text, start) if TIGHT in match[0] else ""
            return "" if keyword and prefix.match(keyword + right) else " "
        merges = (
            left + right in pairs
            or (left == "-" and TIGHT not in match[0] and _SIGNED.match(text, end))
            or (_FRACTION.match(text, end) and is_digits(_word_before(text, start)))
        )
        return " " if merges else ""

    return _GLUES.sub(joint, text)


def _word_before(text: str, end: int) -> str:
    start = end
    while start and is_letter(text[start - 1]):
        start -= 1
    return text[start:end]
