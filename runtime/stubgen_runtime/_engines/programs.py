"""The stages of a common class, laid out as a list of instructions for the traversal.

For `Let(var, value, body)`, where `var` has `scope: [body]`, the program is:

    VARIABLE var, DEFINE var, FIELD value, SHOW, FIELD body, HIDE

A class has one if it is plain, or if all that it defines is the one variable in a `def`
field. The traversal takes any other class through `Scoped.fields`.
"""

from __future__ import annotations

from typing import Any, Final

from .._core.graph import ByClass
from .._core.node_forms import Instance, Viewed
from .._core.plan import PLANS, Route
from .._core.stages import Stage
from .paths import Step

FIELD: Final = "take the field of this name"
VARIABLE: Final = "take the fields of the variable in the field of this name"
DEFINE: Final = "make that variable the node's definition"
SHOW: Final = "enter the scope of that definition"
HIDE: Final = "leave it"
EXPORT: Final = "hand the definition to the list that holds the node"
VALUE: Final = "take these two values, with this holder"

Instruction = tuple[str, Step, Any]
"""One of the operations above, the step that it takes, and its argument."""
Program = tuple[Instruction, ...]


Way = tuple[str, Any]
"""How the loop takes the values of one class, and their `Program`, if any. It is one of these:"""
LEAF: Final = "it has no children"
PLAIN: Final = "run its program"
FLAT: Final = "run its program, which takes only leaves"
BINDER: Final = "run its program, unless a field further out defines its variables"
USE: Final = "it may be a use of a lexical definition"
OTHER: Final = "ask for a task"


def _way(cls: type, compares: bool) -> Way:
    plan = PLANS[cls]
    if plan.shape == "leaf" or (compares and plan.shape == "singleton"):
        return LEAF, None
    route = plan.compared if compares else plan.children
    program = _program(route) if plan.info else None
    if plan.shape == "tree" and program is not None:
        if all(field.role != "child" for field in route.fields):
            return FLAT, program
        return PLAIN if route.is_plain else BINDER, program
    return USE if plan.shape == "var" else OTHER, program


WAYS = ByClass(lambda cls: _way(cls, False)), ByClass(lambda cls: _way(cls, True))
"""For the engines that take every child, and for those that compare."""


def _program(route: Route) -> Program | None:
    special = [stage for stage in route.stages if stage.binds or stage.field.structural]
    if len(special) > 1 or not all(map(_defines_one_variable, special)):
        return None
    if route.turns or any(field.holds_externs for field in route.fields):
        return None
    program: list[Instruction] = []
    is_shown = False
    for stage in route.stages:
        field = stage.field
        if stage.binds:
            program += [(VARIABLE, field, field.name), (DEFINE, field, field.name)]
            program += [(EXPORT, None, None)] * stage.exports
            continue
        if bool(stage.sees) != is_shown:
            program.append((HIDE if is_shown else SHOW, None, None))
            is_shown = not is_shown
        program.append((FIELD, field, field.name))
    return (*program, *[(HIDE, None, None)] * is_shown)


def _defines_one_variable(stage: Stage) -> bool:
    form = stage.field._form
    is_lexical = stage.field.structural == "def" and stage.binds and not stage.hoists
    if not is_lexical or not isinstance(form, (Instance, Viewed)):
        return False
    return getattr(getattr(form.cls, "_info_", None), "kind", None) == "var"
