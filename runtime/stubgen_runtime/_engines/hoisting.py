"""Finds the variables that a list defines with `scope: all`, ahead of its traversal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._core.plan import PLANS
from .leaves import hash_leaf
from .parts import parts

Barren = dict[tuple[int, bool], object]
"""Values known to define nothing, so that shared ones are searched once."""


def hoisted_variables(items: Sequence[Any], barren: Barren) -> list[Any]:
    """One for each definition, in an order that equal lists share."""
    found: list[Any] = []
    # Each entry is a value, whether it lies in a `def` field, and, if its parts have
    # been pushed, how many variables had been found by then.
    stack: list[tuple[Any, bool, int | None]] = [(tuple(items), False, None)]
    while stack:
        value, defines, count = stack.pop()
        if count is not None:
            if count == len(found):
                barren[id(value), defines] = value
        elif defines and PLANS[type(value)].shape == "var":
            found.append(value)
        elif (id(value), defines) not in barren:
            stack.append((value, defines, len(found)))
            below = places_below(value, defines)
            stack += [(part, is_def, None) for part, is_def in reversed(below)]
    return found


def places_below(value: Any, defines: bool) -> list[tuple[Any, bool]]:
    """The parts of `value` to search, each with whether it lies in a `def` field."""
    return _in_definition(value) if defines else _passed_on(value)


def _passed_on(value: Any) -> list[tuple[Any, bool]]:
    plan = PLANS[type(value)]
    if plan.shape == "list":
        return [(item, False) for item in value if PLANS[type(item)].hoists]
    values = plan.compared.read(value)
    return [
        (values[stage.slot], stage.defines_all)
        for stage in plan.compared.stages
        if stage.hoists
    ]


def _in_definition(value: Any) -> list[tuple[Any, bool]]:
    plan = PLANS[type(value)]
    if plan.shape == "map":
        entries = sorted(value.items(), key=lambda entry: hash_leaf(entry[0]))
        return [(item, True) for _, item in entries]
    if plan.info is None:
        return [(part, True) for _, part in parts(value)]
    values = plan.compared.read(value)
    stages = plan.compared.stages
    return [(values[s.slot], True) for s in stages if not s.field.structural]
