"""The stages of a common class, laid out as instructions that the loop runs by itself.

For `Let(var, value, body)`, where `var` has `scope: [body]`, the program is:

    VARIABLE var, DEFINE var, FIELD value, SHOW, FIELD body, HIDE, END

A class has one if it defines nothing, or only the one variable in a `def` field. It is a
shortcut for `Scoped.fields`, and holds only in the region of uses.
"""

from __future__ import annotations

from functools import partial
from typing import Any, Final

from .._core.graph import ByClass
from .._core.node_forms import Instance, Viewed
from .._core.plan import PLANS, Route
from .._core.stages import Stage
from .leaves import SEEDS
from .paths import Step

FIELD: Final = "take the field of this name"
LEAF: Final = "take a value that has no children"
VARIABLE: Final = "take the fields of the variable that the field of this name defines"
DEFINE: Final = "tell the engine of that definition"
SHOW: Final = "enter its scope"
HIDE: Final = "leave its scope"
KEEP: Final = "keep the result of a node that holds only leaves, in case it recurs"
END: Final = "combine the results"
RESUME: Final = "take the next value that the task yields"

Program = tuple[str, Step, Any, Any]
"""One of those operations, its step and its argument, and the rest of the program."""
TASK: Final[Program] = RESUME, None, None, None

# The ways in which the loop takes the values of one class, besides `LEAF`.
PLAIN: Final = "run its program, unless the node has been met before"
FLAT: Final = "run its program in any case"
USE: Final = "it may be a use of a lexical definition"
OTHER: Final = "ask for a task"


def _way(cls: type, compares: bool) -> tuple[str, Program | None, int]:
    """The way for a class, its program if it has one, and the seed of its hashes."""
    plan = PLANS[cls]
    route = plan.compared if compares else plan.children
    is_ordinary = plan.shape in ("tree", "singleton")
    is_flat = is_ordinary and all(field.role == "leaf" for field in route.fields)
    program = _program(route, compares, is_flat) if plan.info else None
    way: str = USE if plan.shape == "var" else OTHER
    if plan.shape == "leaf" or (compares and plan.shape == "singleton"):
        way = LEAF
    elif is_ordinary and program:
        # Only to compare is a leaf read, and then it may be too large to read twice.
        way = FLAT if is_flat and not compares else PLAIN
    return way, program, SEEDS[cls]


WAYS = [ByClass(partial(_way, compares=compares)) for compares in (False, True)]
"""For the engines that take every child, and for those that compare."""


def _program(route: Route, compares: bool, is_flat: bool) -> Program | None:
    special = [stage for stage in route.stages if stage.binds or _has_region(stage)]
    if len(special) > 1 or not all(map(_defines_one_variable, special)):
        return None
    if route.turns or any(field.holds_externs for field in route.fields):
        return None
    program: Program = END, None, None, None
    if is_flat:
        program = KEEP, None, None, program
    for stage in reversed(route.stages):
        field = stage.field
        if stage.binds:
            if not compares:
                program = DEFINE, field, None, program
            program = VARIABLE, field, (field.name, stage.exports), program
            continue
        take = LEAF if route.fields[stage.slot].role == "leaf" else FIELD
        for op in (HIDE, take, SHOW) if stage.sees else (take,):
            program = op, field, field.name, program
    return program


def _has_region(stage: Stage) -> bool:
    return stage.field.structural in ("def", "def_pattern")


def _defines_one_variable(stage: Stage) -> bool:
    form = stage.field._form
    is_lexical = stage.field.structural == "def" and stage.binds and not stage.hoists
    if not is_lexical or not isinstance(form, (Instance, Viewed)):
        return False
    return getattr(getattr(form.cls, "_info_", None), "kind", None) == "var"
