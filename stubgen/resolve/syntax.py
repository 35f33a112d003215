"""The keys that give a type or a view its form in text."""

from __future__ import annotations

from ..model import Node, Notation, Syntax, View
from .context import Context


def resolve_notation(context: Context, cls: Node | View) -> Notation:
    spec = context.specs[cls]
    for key in "precedence", "assoc":
        is_given = getattr(spec, key) is not None
        if is_given and spec.syntax is None and cls not in context.damaged:
            message = f"{cls} has {key!r} but no 'syntax'; add one, or remove this"
            context.problems.add(cls.tree.key(key), message)
    definition = spec.def_syntax if isinstance(cls, Node) else None
    return Notation(Syntax(spec.syntax, definition, spec.precedence, spec.assoc))
