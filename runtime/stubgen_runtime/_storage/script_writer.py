"""`to_script`: write a program as constructor calls and literals, such as these:

int32 = ir.PrimType(dtype='int32')
x = ir.Var(ty=int32, name='x')
prim.Add(ty=int32, a=x, b=ir.IntImm(ty=int32, value=1))
"""

from __future__ import annotations

import keyword
import re
from collections import Counter
from typing import Any

from .._core.comparison import built
from .._core.graph import ByClass, Split, post_order, splitter, unstorable
from .._core.node import Node
from .._core.repr import Outline, given_name, literal, outline

_MAX_NESTING = 10
_MAX_WIDTH = 72
"""Of a part on one line, before its label and indentation."""
_BUILTINS = "complex", "dict", "dtype", "float", "frozenset"


def to_script(root: object) -> str:
    """`root` as text that `from_script` reads, with shared and deep parts named.

    Raises `TypeError` for an object that is neither a node nor plain data.
    """
    root = built(root)
    values: dict[int, Any] = {}
    uses: Counter[int] = Counter()
    for value, parts in post_order(root, SHOWN, values):
        values[id(value)] = value
        uses.update(map(id, parts))

    lines = []
    names = _Names(values)
    spelled: dict[int, tuple[str, int]] = {}  # The text, and how deeply it nests.

    def spell(part: object) -> tuple[str, int]:
        if id(part) in values:
            return spelled.pop(id(part)) if uses[id(part)] < 2 else spelled[id(part)]
        if (text := literal(part)) is None:
            raise unstorable(root, SHOWN, part)
        return text, 0

    for key, value in values.items():
        shape = outline(value, stored=True)
        assert shape
        items = [(label, *spell(part)) for label, part in shape.items]
        text = _lay_out(shape, items)
        nesting = 1 + max((item[2] for item in items), default=0)
        is_variable = isinstance(value, Node) and value._info_.kind == "var"
        wants_name = uses[key] > 1 or nesting >= _MAX_NESTING or is_variable
        if wants_name and value is not root and text != "()":
            name = names.fresh(value)
            lines.append(f"{name} = {text}\n")
            text, nesting = name, 0
        spelled[key] = text, nesting
    return f"{''.join(lines)}{spell(root)[0]}\n"


def _shown_splitter(cls: type) -> Split | None:
    def shown(value: object) -> list[Any]:
        shape = outline(value)
        return [part for _, part in shape.items] if shape else []

    return shown if issubclass(cls, Node) else splitter(cls)


SHOWN = ByClass(_shown_splitter)
"""Splits a value into the parts that its outline shows."""


def _lay_out(shape: Outline, items: list[tuple[str, str, int]]) -> str:
    texts: list[str] = []
    for label, text, _ in items:
        texts.append(f"{texts.pop() if label == ': ' else ''}{label}{text}")
    line = f"{shape.opening}{', '.join(texts)}{shape.closing}"
    if len(line) <= _MAX_WIDTH and "\n" not in line:
        return line
    body = "".join(f"\n{text}," for text in texts).replace("\n", "\n    ")
    return f"{shape.opening}{body}\n{shape.closing.lstrip(',')}"


class _Names:
    """Names after what a node calls itself, else after its class: `x`, `x_2`, `add`."""

    def __init__(self, values: dict[int, Any]) -> None:
        classes = {type(value) for value in values.values()}
        modules = {c._info_.key.split(".")[0] for c in classes if issubclass(c, Node)}
        self.taken = {*modules, *keyword.kwlist, *_BUILTINS}
        self.counts: Counter[str] = Counter()

    def fresh(self, value: object) -> str:
        stem = given_name(value) if isinstance(value, Node) else "items"
        if not re.fullmatch(r"[A-Za-z_]\w{0,30}", stem, re.ASCII):
            words = re.findall("[A-Z]*[a-z0-9]*", type(value).__name__)
            stem = "_".join(filter(None, words)).lower().lstrip("0123456789") or "node"
        name = stem
        while name in self.taken:
            self.counts[stem] += 1
            name = f"{stem}_{self.counts[stem] + 1}"
        self.taken.add(name)
        return name
