"""The difference between the texts of two programs, for a failed assertion."""

from __future__ import annotations

import re
from difflib import unified_diff
from itertools import zip_longest

from .._core.node import Node
from .._core.repr import node_repr
from .printer import shown

MOST_LINES = 60
_CONTEXT = 3
_COMPARED = 500
"""The lines from the first difference on that `difflib` gets, since it is quadratic."""
_WIDTH = 200


def text_diff(left: object, right: object) -> list[str]:
    """A unified diff of two roots, cut short. It is empty if their texts are the same."""
    a, b = _lines(left), _lines(right)
    if a == b:
        return []
    first = next(i for i, (x, y) in enumerate(zip_longest(a, b)) if x != y)
    start = max(0, first - _CONTEXT)
    part = slice(start, start + _COMPARED)
    lines = [*unified_diff(a[part], b[part], "left", "right", n=_CONTEXT, lineterm="")]
    hunks = [i for i, line in enumerate(lines) if line.startswith("@@")]
    for i in hunks:
        lines[i] = re.sub(r"(?<=[-+])\d+", lambda n: str(int(n[0]) + start), lines[i])
    kept = MOST_LINES
    if a[part.stop :] != b[part.stop :]:
        # The last hunk may come only from where the texts were cut.
        kept = min(kept, hunks[-1] if len(hunks) > 1 else len(lines))
    elif len(lines) <= kept:
        return lines
    return [*lines[:kept], "..."]


def _lines(root: object) -> list[str]:
    """A list gives its items one after another, and a long line is broken into pieces."""
    items = root if isinstance(root, tuple) else (root,)
    texts = (shown(i, None) if isinstance(i, Node) else node_repr(i) for i in items)
    return [
        line[at : at + _WIDTH]
        for text in texts
        for line in text.split("\n")
        for at in range(0, len(line) or 1, _WIDTH)
    ]
