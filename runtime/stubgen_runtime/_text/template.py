"""Reads a template, which is the value of a schema's `syntax` or `def_syntax` key.

A template shows how a node is written, with `$name` in the place of each field, as in
`let $var = $value in $body`. `read_template` turns it into a list of pieces:

| Piece | In the template |
|---|---|
| `Token` | Text that stands for itself, such as `let` or `=` |
| `Space` | White space, which is printed but means nothing to the parser |
| `Field` | `$var`, `${var}` or `${var:bare}` |
| `Option` | `$( ... )?`, whose pieces may be left out |
| `Repeat` | `$( ... ), *`, whose pieces are written once for each item of a list |

This module checks only how the template is spelled. `forms` checks it against the fields
of its type.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .spec import SyntaxProblem
from .tokens import CLOSERS, OPENERS, PUNCTUATION, QUOTES, word_end

MAX_LENGTH = 4_000
MAX_NESTING = 8

_BARE = ":bare}"
_SPACE = re.compile(r"\s+")
_DIGITS = re.compile("[0-9]+")
_SEPARATOR = re.compile(r"(?:[^$*]|\$\$)*(?:\*+\s*(?=\*))?(?=\*)")
"""Up to the star that ends a repeat. It may itself end in a star, as in `) * *`."""


@dataclass(eq=False)
class Token:
    text: str
    offset: int


@dataclass(eq=False)
class Space:
    text: str


@dataclass(eq=False)
class Field:
    name: str
    offset: int
    indent: str
    """That of the template's line."""
    is_bare: bool = False
    """It is `${field:bare}`, so its text is written as a name is."""


@dataclass(eq=False)
class Option:
    body: list[Piece]
    offset: int


@dataclass(eq=False)
class Repeat:
    body: list[Piece]
    separator: list[Piece]
    offset: int


Piece = Token | Space | Field | Option | Repeat


def read_template(text: str) -> list[Piece]:
    """Raises `SyntaxProblem`, with the offset of the first mistake."""
    if len(text) > MAX_LENGTH:
        raise SyntaxProblem(f"is over {MAX_LENGTH:,} characters long")
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if start >= end:
        raise SyntaxProblem("is empty")
    return _Reader(text, start, end).pieces()


def flatten(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The pieces with every optional group present. A repeat stays one piece."""
    for piece in pieces:
        if isinstance(piece, Option):
            yield from flatten(piece.body)
        else:
            yield piece


def fields_in(pieces: Iterable[Piece]) -> Iterator[Field]:
    for piece in pieces:
        if isinstance(piece, Field):
            yield piece
        elif isinstance(piece, (Option, Repeat)):
            yield from fields_in(piece.body)


def _problem(message: str, offset: int) -> SyntaxProblem:
    return SyntaxProblem(message, offset=offset)


class _Reader:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.at = text[:end], start

    def pieces(self, group: int | None = None, depth: int = 0) -> list[Piece]:
        """Read to the end, or to the `)` of the group that begins at offset `group`."""
        text = self.text
        pieces: list[Piece] = []
        brackets: list[Token] = []
        while self.at < len(text):
            if text[self.at] == ")" and group is not None and not brackets:
                return pieces
            pieces.append(piece := self._piece(depth))
            if isinstance(piece, Token) and piece.text in OPENERS:
                brackets.append(piece)
            elif isinstance(piece, Token) and piece.text in CLOSERS:
                if not brackets:
                    raise _problem(
                        f"has a {piece.text!r} that closes nothing", piece.offset
                    )
                brackets.pop()
        if brackets:
            last = brackets[-1]
            raise _problem(f"never closes this {last.text!r}", last.offset)
        if group is not None:
            raise _problem("never closes this '$('; end it with ')?' or ')*'", group)
        return pieces

    def _piece(self, depth: int) -> Piece:
        text, start = self.text, self.at
        if space := _SPACE.match(text, start):
            self.at = space.end()
            lines = re.split("\r\n|[\r\n]", space[0])
            last = re.sub("[^ \t]", " ", lines[-1])
            return Space("\n" * (len(lines) - 1) + last)
        if text.startswith("$(", start):
            return self._group(depth + 1)
        if text[start] == "$" and not text.startswith("$$", start):
            return self._field()
        digits = _DIGITS.match(text, start)
        self.at = digits.end() if digits else word_end(text, start)
        if self.at == start:
            self._symbols()
        token = text[start : self.at].replace("$$", "$")
        if not token.isprintable():
            raise _problem(f"holds the unprintable {token!a}", start)
        return Token(token, start)

    def _symbols(self) -> None:
        text = self.text
        is_alone = text[self.at] in PUNCTUATION or text[self.at] in QUOTES
        self.at += 1 + text.startswith("$$", self.at)
        while not is_alone and self.at < len(text):
            character = text[self.at]
            if text.startswith("$$", self.at):
                self.at += 1
            elif character in PUNCTUATION or re.match("[\\w\\s$\"'`]", character):
                break
            self.at += 1

    def _field(self) -> Field:
        text, start = self.text, self.at
        is_braced = text.startswith("${", start)
        first = start + 1 + is_braced
        end = word_end(text, first)
        if end == first:
            raise _problem(
                "has a '$' with no field's name after it; write '$$' for a dollar sign",
                start,
            )
        is_bare = is_braced and text.startswith(_BARE, end)
        if is_braced and not is_bare and not text.startswith("}", end):
            name = text[first:end]
            raise _problem(
                f"never closes this '${{'; write ${{{name}}} or ${{{name}{_BARE}", start
            )
        self.at = end + (len(_BARE) if is_bare else is_braced)
        line = text[text.rfind("\n", 0, start) + 1 : start] * ("\n" in text[:start])
        indent = line[: len(line) - len(line.lstrip(" \t"))]
        return Field(text[first:end], start, indent, is_bare)

    def _group(self, depth: int) -> Option | Repeat:
        text, start = self.text, self.at
        if depth > MAX_NESTING:
            raise _problem(f"nests groups over {MAX_NESTING} deep", start)
        self.at += 2
        body = self.pieces(start, depth)
        if not any(fields_in(body)):
            raise _problem(
                "has a group with no field in it; for a word that stands for a value, "
                "as of a flag, give a view that pins the value a syntax of its own",
                start,
            )
        self.at += 1
        if text.startswith("?", self.at):
            self.at += 1
            return Option(body, start)
        if not (separator := _SEPARATOR.match(text, self.at)):
            raise _problem(
                "has a group that ends in neither '?' nor '*'; write '$( ... )?' for an "
                "optional part, or '$( ... ), *' for a repeated one",
                self.at - 1,
            )
        for piece in body:
            if isinstance(piece, (Option, Repeat)):
                raise _problem(
                    "has a group inside a repeat; give the items a type of their own",
                    piece.offset,
                )
        between = _Reader(text, self.at, separator.end()).pieces()
        self.at = separator.end() + 1
        return Repeat(body, between, start)
