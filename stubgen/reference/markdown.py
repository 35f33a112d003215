"""Escape a schema's text, so that Markdown shows just that text.

Docs keep two things that docstrings have too: `code` in backticks, and indented or
fenced examples. Nothing else in them is markup.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..common import unicode

_SPECIAL = re.compile(r"[\\`*\[\]<>&|~$#{}]|(?<![^\W_])_|_(?![^\W_])|!\Z|:(?=//)")
_BLOCK_START = re.compile(r"^(\d*)((?<=\d)[.)](?!\S)|(?<!\d)[-+=:])")
_CODE = re.compile(r"(?<!`)`([^`]+)`(?!`)")
_FENCED = re.compile(r"^```((?a:\w*))\n(.*?)\n```$", re.MULTILINE | re.DOTALL)


def text(words: str) -> str:
    """Plain text on one line."""
    return _SPECIAL.sub(r"\\\g<0>", unicode.escaped(words))


def code(source: str) -> str:
    """A code span that is also safe in a table's cell."""
    source = unicode.escaped(source)
    if re.search(r"[`|]|^ | $", source):
        return f"<code>{text(source)}</code>"
    return f"`{source}`"


def listing(source: str) -> str:
    """Code of one line or several, to end an item of a list."""
    source = source.strip()
    if "\n" not in source:
        return code(source)
    return "\n  ".join(["", *_fenced(source).split("\n")])


def inline(doc: str) -> str:
    """A doc on one line, as a table's cell needs."""
    paragraphs = re.split(r"\n\s*\n", doc.strip())
    return "<br>".join(_sentences(" ".join(each.split())) for each in paragraphs)


def prose(doc: str) -> str:
    """A doc as paragraphs and code blocks."""
    return "\n\n".join(_blocks(doc.strip()))


def _blocks(doc: str) -> Iterator[str]:
    pieces = _FENCED.split(doc)
    for index in range(0, len(pieces), 3):
        # A blank line between two indented ones is part of an example.
        for block in re.split(r"\n\s*\n(?=\S)", pieces[index].strip("\n")):
            words, *example = re.split(r"\n\s*\n", block, maxsplit=1)
            if words.strip():
                yield _paragraph(words)
            yield from (_fenced(unicode.dedent(e)) for e in example if e.strip())
        if fenced := pieces[index + 1 : index + 3]:
            yield _fenced(fenced[1], "python" if fenced[0] in ("py", "python") else "")


def _paragraph(words: str) -> str:
    """Lines run together, but each item of a list starts its own."""
    items = re.split(r"\n\s*(?=(?:[-*+]|\d+[.)]) )", _escape_words(words))
    joined = "<br>".join(_sentences(" ".join(item.split())) for item in items)
    return _BLOCK_START.sub(r"\1\\\2", joined)


def _escape_words(words: str) -> str:
    """Early, since a later Python has more digits that could number an item."""
    return re.sub(r"\S+", lambda word: unicode.escaped(word[0]), words)


def _sentences(words: str) -> str:
    pieces = enumerate(_CODE.split(words))
    return "".join(code(piece) if index % 2 else text(piece) for index, piece in pieces)


def _fenced(source: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    lines = [unicode.escaped(line.expandtabs(4)) for line in source.split("\n")]
    return "\n".join([fence + (language or "text"), *lines, fence])
