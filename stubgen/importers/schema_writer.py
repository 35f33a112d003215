"""Write schema data as YAML for a person to maintain."""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path

import yaml

from ..common import files, unicode, write
from ..common.errors import Place, Problems, Source

_WIDTH = 88
_PLAIN = re.compile(r"(?!.*(: | #))[^\W\d].*(?<![: ])")
"""Text that needs no quotes, unless it is a word such as `no` or stands in brackets."""
_NOT_IN_FLOW = re.compile(r"[][{},:?]")
_WORDS = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_BLOCK_KEYS = {"fields", "refine"}


class Quoted(str):
    """Text that gets quotes, so that a schema cannot read it as `None` or as a call."""


class Bare(str):
    """Text that gets none, so the mapping that holds it takes several lines."""


def needs_quotes_in_brackets(text: str) -> bool:
    return bool(_NOT_IN_FLOW.search(text))


def to_yaml(schema: Mapping[str, object], comment: str = "") -> str:
    """One schema file, from dicts, lists, strings, numbers, bools and `None`.

    Keys keep their order, and empty sections are left out. `comment` heads the file.
    """
    lines = [f"# {_printable(line)}".rstrip() for line in comment.splitlines()]
    for key, value in schema.items():
        if isinstance(value, Mapping):
            lines += _section(key, value)
        else:
            lines += _entry(key, value, "")
    return "\n".join(lines).lstrip("\n") + "\n"


def write_new(texts: Mapping[Path, str]) -> list[Path]:
    """Write every file or none, and return those that were not there already.

    A file that exists with other text may hold someone's edits, so it is an error.
    """
    problems = Problems()
    changes = []
    for path, text in texts.items():
        if not (path.exists() or path.is_symlink()):
            changes.append(write.Change(path, None, text))
        elif files.read(path).text != text:
            message = "this file exists and differs; move it away, or change --out"
            problems.add(Place(Source(str(path))), message)
    problems.raise_if_any()
    write.apply(changes)
    write.sweep({path.parent for path in texts})
    return [change.path for change in changes]


def _section(name: str, definitions: Mapping[str, object]) -> Iterator[str]:
    """Blank lines set off each definition that takes more than a line."""
    if definitions:
        yield from ("", f"{_scalar(name)}:")
    previous: list[str] = []
    for key, value in definitions.items():
        lines = list(_entry(key, value, "  "))
        if previous and len(previous) + len(lines) > 2:
            yield ""
        yield from lines
        previous = lines


def _entry(key: str, value: object, indent: str) -> Iterator[str]:
    head = f"{indent}{_scalar(key)}:"
    inner = f"{indent}  "
    if isinstance(value, Mapping | list | tuple):
        line = f"{head} {_flow(value)}"
        if not value or (len(line) <= _WIDTH and _suits_one_line(key, value)):
            yield line
        elif isinstance(value, Mapping):
            yield head
            for name, item in value.items():
                yield from _entry(name, item, inner)
        else:
            yield head
            yield from (f"{inner}- {_flow(item)}" for item in value)
    elif isinstance(value, str) and (block := _text_block(value, head, inner)):
        yield from block
    else:
        yield f"{head} {_scalar(value)}"


def _suits_one_line(key: str, value: object) -> bool:
    if not isinstance(value, Mapping):
        return True
    nested = any(isinstance(item, Mapping) and item for item in value.values())
    if any(isinstance(item, Bare) for item in value.values()):
        return False
    return not (nested or key in _BLOCK_KEYS or "doc" in value)


def _text_block(text: str, head: str, indent: str) -> list[str] | None:
    """Several lines as they are, or one long line folded, where that loses nothing."""
    lines = text.split("\n")
    if text != text.strip() or not all(
        unicode.is_printable(line) and line == line.rstrip() for line in lines
    ):
        return None
    if len(lines) > 1:
        return [f"{head} |-", *(f"{indent}{line}".rstrip() for line in lines)]
    if len(f"{head} {text}") <= _WIDTH or not head.endswith(" doc:"):
        return None
    lines = textwrap.wrap(
        text, _WIDTH - len(indent), break_long_words=False, break_on_hyphens=False
    )
    if " ".join(lines) != text:
        return None
    return [f"{head} >-", *(f"{indent}{line}" for line in lines)]


def _flow(value: object) -> str:
    if isinstance(value, Mapping):
        entries = (f"{_flow(key)}: {_flow(item)}" for key, item in value.items())
        return f"{{{', '.join(entries)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_flow, value))}]"
    if isinstance(value, str) and needs_quotes_in_brackets(value):
        return _quoted(value)
    return _scalar(value)


def _scalar(value: object) -> str:
    if not isinstance(value, str):
        return yaml.safe_dump([value], default_flow_style=True).strip()[1:-1]
    if isinstance(value, Quoted):
        return _quoted(value)
    plain = unicode.is_printable(value) and _PLAIN.fullmatch(value)
    return value if plain and value.lower() not in _WORDS else _quoted(value)


def _quoted(text: str) -> str:
    return yaml.safe_dump(
        str(text), default_style='"', allow_unicode=True, width=sys.maxsize
    ).rstrip("\n")


def _printable(text: str) -> str:
    return "".join(c if unicode.is_printable(c) else " " for c in text)
