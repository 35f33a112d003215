"""How values are spelled, for `repr`, scripts and pictures alike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import cycle, repeat
from types import NoneType
from typing import Any, NamedTuple

from .dtype import DType
from .frozen import FrozenList, FrozenMap
from .graph import ByClass, splitter
from .info import FieldInfo, _has_identity
from .node import Node
from .plan import PLANS
from .sets import in_order, is_flags
from .spelling import field_labels, member_labels, spelled_key
from .table import enum_info

REPR_LIMIT = 10_000
"""The characters that a `repr` keeps before it ends in `...`."""

_SPLITTERS = ByClass(splitter)
_STORED_NAMES: ByClass[dict[object, str]] = ByClass(
    lambda enum: {member: name for name, member in enum._info_.members.items()}
)


class Outline(NamedTuple):
    """A node or container as text, with its parts still to be spelled."""

    opening: str
    items: Iterable[tuple[str, Any]]
    """Each part, after its label: `name=`, nothing, or `: ` for the value of a key."""
    closing: str


def node_repr(root: object, variables: dict[Node, str] | None = None) -> str:
    """`root` on one line, cut short past `REPR_LIMIT`.

    The second variable with some name reads `ir.Var#2(...)`. Calls that share one
    `variables` tell their variables apart from each other's too.
    """
    text = ""
    for piece in _pieces(root, {} if variables is None else variables):
        text += piece
        if len(text) > REPR_LIMIT:
            return f"{text[:REPR_LIMIT]}..."
    return text


def brief_repr(value: object, limit: int = 60) -> str:
    text = node_repr(value)
    return text if len(text) <= limit else f"{text[:limit]}..."


def _pieces(root: object, variables: dict[Node, str]) -> Iterator[str]:
    stack = [(enumerate([("", root)]), "")]
    while stack:
        items, closing = stack[-1]
        for position, (label, value) in items:
            yield f", {label}" if position and label != ": " else label
            if (shape := outline(value)) is None:
                yield literal(value) or repr(value)
                continue
            if isinstance(value, Node) and value._info_.kind == "var":
                yield f"{shape.opening[:-1]}{_mark(value, variables)}("
            else:
                yield shape.opening
            stack.append((enumerate(shape.items), shape.closing))
            break
        else:
            stack.pop()
            yield closing


def _mark(variable: Node, variables: dict[Node, str]) -> str:
    if variable not in variables:
        name = given_name(variable)
        number = 1 + sum(given_name(other) == name for other in variables)
        variables[variable] = f"#{number}" if number > 1 else ""
    return variables[variable]


def given_name(node: Node) -> str:
    """What people call a node: the first text that it holds, if any."""
    return next((value for value in node._values_() if type(value) is str), "")


def outline(value: Any, *, stored: bool = False) -> Outline | None:
    """The outline of a node or a container.

    `stored` chooses the stored field names, and a tuple for a field's list.
    """
    cls: Any = type(value)
    split = _SPLITTERS[cls]
    if split is None:
        return None
    parts = split(value)
    if isinstance(value, Node):
        labels = field_labels(value._info_)
        fields = (field.info for field in PLANS[cls].fields)
        items = [
            (f"{labels[field.stored_name] if stored else field.name}=", part)
            for field, part in zip(fields, parts)
            if not _goes_unsaid(field, part)
        ]
        return Outline(f"{spelled_key(cls)}(", items, ")")
    if isinstance(value, tuple) or (stored and cls is FrozenList):
        return Outline("(", zip(repeat(""), parts), ",)" if len(parts) == 1 else ")")
    if isinstance(value, list):
        return Outline("[", zip(repeat(""), parts), "]")
    opening, closing = ("{", "}") if type(value) is FrozenMap else ("dict({", "})")
    return Outline(opening, zip(cycle(("", ": ")), parts), closing)


def _goes_unsaid(field: FieldInfo, value: object) -> bool:
    # Only ignored fields, so that a later change of default cannot change a program.
    if field.structural != "ignore" or not field.has_default:
        return False
    return _same(field.default(), value) and not _has_identity(value)


def _same(default: Any, value: Any) -> bool:
    """Equality that ignores nothing. It recurses no deeper than the default."""
    if default is value or type(default) is not type(value):
        return default is value
    if split := _SPLITTERS[type(default)]:
        left, right = split(default), split(value)
        return len(left) == len(right) and all(map(_same, left, right))
    return literal(default) == (literal(value) or "")


def literal(value: Any) -> str | None:
    """A leaf as a script spells it; `None` for an object that has no such spelling."""
    cls: Any = type(value)
    if cls in (str, bytes, bool, NoneType):
        return repr(value)
    if cls is int:
        # Python may refuse to convert between an int and over 640 decimal digits.
        return repr(value) if value.bit_length() < 2000 else hex(value)
    if cls is float:
        return repr(value) if math.isfinite(value) else f"float('{value}')"
    if cls is complex:
        return f"complex({literal(value.real)}, {literal(value.imag)})"
    if cls is DType:
        return f"dtype({str(value)!r})"
    if enum_info(cls):
        return f"{spelled_key(cls)}.{member_labels(cls)[value]}"
    if is_flags(value):
        items = ", ".join(str(literal(item)) for item in in_order(value))
        return f"frozenset({{{items}}})" if value else "frozenset()"
    return "..." if value is ... else None


def stored_value(member: Any) -> object:
    """What JSON and pickles hold for the member of an enum."""
    by_name = member._info_.by_name
    return _STORED_NAMES[type(member)][member] if by_name else member.value
