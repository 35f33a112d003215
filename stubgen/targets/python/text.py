"""Users' text as Python source: string literals and docstrings."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from functools import cache

from ...common import unicode
from ...common.write import DIRECTIVES, PACKAGE

INDENT = "    "


def header(origin: str, doc: str = "") -> str:
    """The comments that open a generated module, with its docstring if it has one.

    Code must follow with no blank line, or ruff skips them along with the docstring.
    """
    summary = f"{docstring(doc)}  # fmt: skip\n\n" if doc.strip() else ""
    return f"{PACKAGE.header(origin)}\n{summary}{DIRECTIVES}"


@cache
def string(text: str) -> str:
    quote = "'" if text.count('"') > text.count("'") else '"'
    return quote + _escape(text).replace(quote, f"\\{quote}") + quote


def literal(value: object) -> str:
    """A scalar, or tuples, lists and dicts of them."""
    if isinstance(value, str):
        return string(value)
    if isinstance(value, bytes):
        text = string(value.decode("latin-1"))
        return "b" + text.encode("ascii", "backslashreplace").decode()
    if isinstance(value, tuple):
        return tuple_of(map(literal, value))
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        pairs = (f"{literal(key)}: {literal(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, float):
        return repr(value).replace("e+", "e")
    return repr(value)


def has_literal(value: object) -> bool:
    return not isinstance(value, float) or math.isfinite(value)


def tuple_of(items: Iterable[str]) -> str:
    items = list(items)
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def docstring(text: str, depth: int = 0) -> str:
    """A docstring for which `inspect.cleandoc` gives back the stripped text."""
    lines = [_docstring_line(line) for line in text.strip().split("\n")]
    if len(lines) == 1:
        # A quote at either end would run into the three beside it.
        line = re.sub('^"', r'\\"', lines[0])
        line = re.sub(r'(?<!\\)((?:\\\\)*)\\?"$', r'\1\\"', line)
        return f'"""{line}"""'
    if lines[0].startswith('"') or all(line[:1] in " " for line in lines[1:]):
        lines.insert(0, "")  # Else the first line would not count towards the margin.
    margin = INDENT * depth
    rest = "".join(f"\n{margin}{line}" if line else "\n" for line in lines[1:])
    return f'"""{lines[0]}{rest}\n{margin}"""'


def _docstring_line(line: str) -> str:
    line = re.sub('"{3,}', lambda run: '\\"' * len(run[0]), _escape(line))
    return re.sub(" $", r"\\x20", line)


def _escape(text: str) -> str:
    return unicode.escaped(text.replace("\\", "\\\\"))
