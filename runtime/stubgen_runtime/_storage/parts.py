"""The parts of a value that a deep copy or a pickle must deal with before it."""

from __future__ import annotations

from .._core.graph import ByClass, Split, reader, splitter
from .._core.node import Node
from .._core.plan import PLANS, FieldPlan


def deep_fields(cls: type) -> list[FieldPlan]:
    """The fields that may hold more than a scalar.

    An extern counts. To the engines it is a leaf, but it has to be copied and stored,
    and one that holds a chain of nodes must not overflow the stack.
    """
    return [field for field in PLANS[cls].fields if field.role != "leaf"]


def _frozen_parts(cls: type) -> Split | None:
    if issubclass(cls, Node):
        return reader([field.info.name for field in deep_fields(cls)])
    # Python copies and pickles mutable containers itself, cycles and all.
    return None if cls in (list, dict) else splitter(cls)


FROZEN_PARTS = ByClass(_frozen_parts)
