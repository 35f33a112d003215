"""Lay out rendered Python in black's style.

black takes about a hundred times as long as rendering. So the templates write what it
would leave alone, the usual long lines are split here as it would split them, and it
sees only the definitions that still have a line too long.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...common import unicode

WIDTH = 88
_INDENT = "    "

_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[][(){}]|, | \| """)
_BRACKETED = re.compile(
    r"(?:def |class |return |@)?[\w.]+\(|(?:__\w+__ = |\w+=)[(\[{]|(?:_package_ = [\w.]+\()"
)
_ALIAS = re.compile(r"\w+: [\w.]*TypeAlias = ")
_IMPORT = re.compile(r"(from \S+ import )(.*)")


def format_definition(text: str) -> str:
    lines: list[str] = []
    fits = True
    in_docstring = False
    for line in text.split("\n"):
        code = line.lstrip(" ")
        if in_docstring or code.startswith('"""'):
            closes = code.endswith('"""') and (in_docstring or len(code) > 3)
            in_docstring = not closes
            lines.append(line)
        elif _fits(line) or code.startswith("#"):
            lines.append(line)
        else:
            split = list(_split(line[: -len(code)], code))
            fits = fits and all(map(_fits, split))
            lines += split
    text = "\n".join(lines)
    return text if fits else with_black(text)


def with_black(text: str) -> str:
    # black takes longer to import than most schemas take to generate.
    from black import format_str
    from black.mode import Mode, TargetVersion

    mode = Mode(target_versions={TargetVersion.PY311})
    return format_str(text, mode=mode)


def _fits(line: str) -> bool:
    if line.isascii():
        return len(line) <= WIDTH
    return unicode.width(line) <= WIDTH


def _split(margin: str, code: str) -> Iterator[str]:
    """Split one line at its outer brackets, and then its parts in turn."""
    inner = margin + _INDENT
    if _fits(margin + code):
        yield margin + code
    elif alias := _ALIAS.match(code):
        yield from _split_union(margin, alias[0], code[alias.end() :])
    elif imported := _IMPORT.fullmatch(code):
        yield f"{margin}{imported[1]}("
        yield from (f"{inner}{name}," for name in imported[2].split(", "))
        yield f"{margin})"
    elif head := _BRACKETED.match(code):
        items, tail = _separate(code[head.end() :], ", ")
        is_call = head[0][-2] not in "= "
        one_line = inner + ", ".join(items)
        yield margin + head[0]
        if is_call and len(items) > 1 and _fits(one_line) and code.isascii():
            yield one_line
        else:
            for item in filter(None, items):
                yield from _split(inner, item.removesuffix(",") + ",")
        yield margin + tail
    else:
        yield margin + code


def _split_union(margin: str, head: str, union: str) -> Iterator[str]:
    inner = margin + _INDENT
    options, _ = _separate(union, " | ")
    if len(options) == 1 or not union.isascii():
        yield margin + head + union
        return
    yield f"{margin}{head}("
    if _fits(inner + union):
        yield inner + union
    else:
        for index, option in enumerate(options):
            bar = "| " if index else ""
            if option.startswith("(") and not _fits(inner + bar + option):
                yield from _split_union(inner, bar, option[1:-1])
            else:
                yield inner + bar + option
    yield f"{margin})"


def _separate(code: str, separator: str) -> tuple[list[str], str]:
    """The items up to the first unmatched bracket, and the rest from that bracket on."""
    items: list[str] = []
    start = depth = 0
    for token in _TOKEN.finditer(code):
        if token[0] in "([{":
            depth += 1
        elif token[0] in ")]}":
            if not depth:
                return [*items, code[start : token.start()]], code[token.start() :]
            depth -= 1
        elif token[0] == separator and not depth:
            items.append(code[start : token.start()])
            start = token.end()
    return [*items, code[start:]], ""
