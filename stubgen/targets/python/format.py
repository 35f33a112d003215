"""Break the long lines of rendered Python.

The templates write each statement on one line. One that is too long opens a bracket, and
what the bracket holds fills as few lines as it can. A formatter would give each parameter
a line of its own, which nearly doubles the length of a class with many fields.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...common import unicode
from .text import INDENT

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[][(){}]|, | \| """)
_IMPORT = re.compile(r"(from \S+ import )(.*)")
_ALIAS = re.compile(r"(\w+: [\w.]*TypeAlias = )(.*)")
_TABLE = re.compile(r"(return \w+\.Table\()(.*)\)")
_STATEMENT = re.compile(r"([^\s:]+: |return )(.*)")
"""An annotation or a `return`, either of which may be a union with no bracket to open."""


def format_definition(text: str, width: int) -> str:
    """Docstrings and comments stay as they are, and so does a line with no break."""
    breaker = _Breaker(width)
    lines: list[str] = []
    in_docstring = False
    for line in text.split("\n"):
        code = line.lstrip(" ")
        if in_docstring or code.startswith('"""'):
            closes = code.endswith('"""') and (in_docstring or len(code) > 3)
            in_docstring = not closes
            lines.append(line)
        elif breaker.fits(line) or code.startswith("#"):
            lines.append(line)
        else:
            lines += breaker.statement(line[: -len(code)], code)
    return "\n".join(lines)


@dataclass(frozen=True)
class _Breaker:
    width: int

    def fits(self, line: str) -> bool:
        return (len(line) if line.isascii() else unicode.width(line)) <= self.width

    def statement(self, margin: str, code: str) -> Iterator[str]:
        inner = margin + INDENT
        # These three grow with the schema. With an item to a line, a diff shows the new one.
        if imported := _IMPORT.fullmatch(code):
            yield f"{margin}{imported[1]}("
            yield from (f"{inner}{name}," for name in imported[2].split(", "))
            yield f"{margin})"
        elif table := _TABLE.fullmatch(code):
            yield margin + table[1]
            for entry in _separate(table[2], ", "):
                yield from self._item(inner, f"{entry},")
            yield f"{margin})"
        elif alias := _ALIAS.fullmatch(code):
            options = _options(alias[2])
            yield f"{margin}{alias[1]}("
            for part in [alias[2]] if self.fits(inner + alias[2]) else options:
                yield from self._item(inner, part)
            yield f"{margin})"
        elif (union := _STATEMENT.fullmatch(code)) and len(_options(union[2])) > 1:
            yield from self._open(margin, f"{union[1]}({union[2]})")
        else:
            yield from self._open(margin, code)

    def _item(self, margin: str, code: str) -> Iterator[str]:
        """Lay out an expression that stands inside brackets."""
        if self.fits(margin + code):
            yield margin + code
        elif len(options := _options(code)) > 1:
            yield from self._fill(margin, options)
        else:
            yield from self._open(margin, code)

    def _open(self, margin: str, code: str) -> Iterator[str]:
        """Break a line at its longest pair of brackets."""
        start, end = max(_brackets(code), key=lambda b: b[1] - b[0], default=(0, 0))
        if start == end:
            yield margin + code
            return
        *items, last = _separate(code[start:end], ", ")
        yield margin + code[:start]
        yield from self._fill(margin + INDENT, [*(f"{i}," for i in items), last])
        yield margin + code[end:]

    def _fill(self, margin: str, parts: list[str]) -> Iterator[str]:
        line, *rest = parts
        for part in rest:
            if self.fits(f"{margin}{line} {part}"):
                line = f"{line} {part}"
            else:
                yield from self._item(margin, line)
                line = part
        yield from self._item(margin, line)


def _outermost(code: str) -> Iterator[re.Match[str]]:
    """The tokens that no bracket encloses."""
    depth = 0
    for token in _TOKEN.finditer(code):
        depth -= token[0] in ")]}"
        if not depth:
            yield token
        depth += token[0] in "([{"


def _brackets(code: str) -> Iterator[tuple[int, int]]:
    """Where the text inside each outermost pair starts and ends."""
    marks = (token for token in _outermost(code) if token[0] in "([{)]}")
    return ((opening.end(), closing.start()) for opening, closing in zip(marks, marks))


def _separate(code: str, separator: str) -> list[str]:
    if separator not in code:
        return [code]
    cuts = [token.start() for token in _outermost(code) if token[0] == separator]
    starts = [0, *(cut + len(separator) for cut in cuts)]
    return [code[start:end] for start, end in zip(starts, [*cuts, len(code)])]


def _options(code: str) -> list[str]:
    """The parts of a union, each but the first with the bar before it."""
    first, *rest = _separate(code, " | ")
    return [first, *(f"| {option}" for option in rest)]
