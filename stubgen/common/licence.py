"""A user's header file, as comments in the language of any generated file."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from . import files
from .errors import BadInput, Problem, Source

_COMMENT = re.compile(
    r"#+(?P<hash>.*)|//[/!]*(?P<slashes>.*)"
    r"|/\*[*!]*(?!/)(?P<block>(?s:.*?))\*+/|<!--+(?P<markup>(?s:.*?))-+->"
)
_CONTROL = re.compile("[\0-\b\x0e-\x1b\x1f\x7f]")
_ENCODING = re.compile(r"(?i)(?:.*\n)??.*?(?-i:coding)[:=][ \t]*(?!utf-?8\b)([-\w.]+)")
"""Python takes this for the name of an encoding, in a comment on line 1 or 2."""


class Comments(NamedTuple):
    """How a language makes a comment of one line."""

    opening: str
    closing: str = ""

    def line(self, text: str) -> str:
        if self.closing:
            text = f"{text.replace('-->', '--&gt;')} {self.closing}".lstrip()
        return f"{self.opening} {text}".rstrip()


class Licence(NamedTuple):
    lines: tuple[str, ...] = ()
    """As they were saved, plain or in the comments of some language."""

    @classmethod
    def read(cls, path: Path) -> Licence:
        source = files.read(path)
        if control := _CONTROL.search(source.text):
            message = "a comment cannot hold this control character; remove it"
            raise BadInput([Problem(source.place(control.start()), message)])
        licence = cls(tuple(_tidy(source.text.splitlines())))
        if declared := _ENCODING.match(licence.above(Comments("#"))):
            raise _not_utf8(source, declared[1])
        return licence

    def above(self, comments: Comments) -> str:
        """What goes above the text of a file."""
        marker = re.escape(comments.opening)
        # Keep lines that are valid comments already: a licence checker may match them.
        fit = re.compile(rf"|{marker}( .*)?" + "|#[#!].*" * (marker == re.escape("#")))
        if comments.closing or not all(map(fit.fullmatch, self.lines)):
            lines = [comments.line(text) for text in _uncommented(self.lines)]
        else:
            lines = list(self.lines)
        return "\n".join([*lines, "", ""]) if lines else ""


def _uncommented(lines: tuple[str, ...]) -> list[str]:
    """The words of a file that is all comments, and any other file as it is."""
    text = "\n".join(lines)
    if _COMMENT.sub("", text).strip():
        return list(lines)

    def words(comment: re.Match[str]) -> str:
        inside = comment[comment.lastindex or 0]
        if comment["block"]:
            inside = re.sub(r"\n[ \t]*\*+(?= |\n|$)", "\n", inside)
        return inside

    found = _tidy(_COMMENT.sub(words, text).split("\n"))
    margin = min((len(line) - len(line.lstrip()) for line in found if line), default=0)
    return [line[margin:] for line in found]


def _tidy(lines: list[str]) -> list[str]:
    """Without the space at the ends and the runs of blank lines that a formatter cuts."""
    text = "\n".join(line.rstrip() for line in lines).strip("\n")
    return re.sub("\n{3,}", "\n\n", text).splitlines()


def _not_utf8(source: Source, encoding: str) -> BadInput:
    declaration = re.search(rf"coding[:=][ \t]*{re.escape(encoding)}", source.text)
    place = source.place(declaration.start() if declaration else 0)
    message = (
        f"Python would read the generated files as {encoding}, and they are UTF-8; "
        "reword this, or move it below the second line"
    )
    return BadInput([Problem(place, message)])
