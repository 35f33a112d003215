"""Paths from a root to a value, and how messages spell them."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import NamedTuple

from .._core.forms import brief
from .._core.info import FieldInfo
from .._core.node import Node
from .._core.repr import given_name


class Entry(NamedTuple):
    """The step to one entry of a map, be it to the key or to the value."""

    key: object


Step = FieldInfo | int | Entry | None
"""`None` is a step that a path does not show, such as that to the root itself."""


def spell(steps: Sequence[Step], *, limit: int | None = None) -> str:
    """A path as text, such as `body.seq[1].value`, less its middle if over `limit`."""
    texts = [_spell_step(step) for step in steps if step is not None]
    if limit is not None and len(texts) > limit:
        half = limit // 2
        texts[half:-half] = [f".<{len(texts) - 2 * half} more steps>"]
    return "".join(texts).removeprefix(".")


def place(steps: Sequence[Step]) -> str:
    """A path as messages give it."""
    return spell(steps, limit=200) or "the root"


def label(node: Node) -> str:
    """A variable as messages name it."""
    return given_name(node) or node._info_.key


def locate(error: Exception, steps: Sequence[Step]) -> None:
    """Make `error` say at which path it was raised."""
    where = f"at {place(steps)}"
    is_text = type(error).__str__ is BaseException.__str__
    if is_text and [type(argument) for argument in error.args] == [str]:
        error.args = (f"{error} ({where})",)
    else:
        error.add_note(where)


def _spell_step(step: Step) -> str:
    match step:
        case FieldInfo():
            return f".{step.name}"
        case Entry(str(key)):
            return f"[{json.dumps(key, ensure_ascii=False)}]"
        case Entry(key):
            return f"[{label(key) if isinstance(key, Node) else brief(key)}]"
    return f"[{step}]"
