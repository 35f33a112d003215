"""The loop under equality, hashing and the scope functions.

It follows two values in step, as equality needs. The other engines pass one value twice.
It runs the programs of common nodes itself, and asks `Scoped` for a task for the rest.
docs/architecture.md explains the design and its words.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .paths import Step
from .programs import (
    DEFINE,
    END,
    FIELD,
    FLAT,
    HIDE,
    KEEP,
    LEAF,
    PLAIN,
    RESUME,
    SHOW,
    TASK,
    USE,
    VARIABLE,
    WAYS,
)
from .scopes import USES, Holder, new_scope

if TYPE_CHECKING:
    from .scoped import Scoped

Task = Iterator[tuple[Step, Any, Any, Holder | None]]
"""Yields the children of a value: the step to each, its two sides and its holder. The loop
appends each one's result to the task's list, and the task ends by appending its own."""

Frame = tuple[Any, ...] | None
"""The stack, as a linked list: the frame below, the step to the value in hand, and the
state to go back to. So a frame is also a path, which costs nothing to keep."""
_RESULTS = 3


class Differ(Exception):
    """The two values part here. The arguments are both sides and the reason."""


def steps_of(frame: Frame) -> list[Step]:
    steps = []
    while frame:
        steps.append(frame[1])
        frame = frame[0]
    return steps[::-1]


def run(engine: Scoped, left: Any, right: Any) -> Any:
    scopes, ways = engine.scopes, WAYS[engine.compares]
    known_way, leaf, combine = ways.get, engine.leaf, engine.combine
    has_results, has_two_sides = engine.has_results, engine.has_two_sides
    hashes = has_results and engine.compares
    last_x = last_y = last = object()  # The latest flat nodes. Types come in runs.
    # While there is credit, a node is taken apart with no look for sharing. Every step
    # costs one, and only a new node earns more, so the work that is repeated is linear.
    credit = engine.allowance

    frame: Any = None
    todo: Any = TASK
    results: Any = [None]  # If the engine has no results, this list serves throughout.
    a: Any = iter([(None, left, right, None)])  # The node in hand, or else the task.
    b: Any = None
    own: Any = None  # The node's holder, until it has a definition; then that.
    try:
        while True:
            op, step, argument, todo = todo
            if op is FIELD:
                x = getattr(a, argument)
                y = getattr(b, argument) if has_two_sides else x
                if x is last_x and y is last_y:
                    if has_results:
                        results.append(last)
                    continue
                holder = None
            elif op is END:
                if has_results:
                    result = hash(tuple(results)) if hashes else combine(a, results)
                    frame[_RESULTS].append(result)
                frame, _, todo, results, a, b, own = frame
                continue
            elif op is LEAF:
                x = getattr(a, argument)
                results.append(leaf(x, getattr(b, argument) if has_two_sides else x))
                continue
            elif op is VARIABLE:
                name, exports = argument
                x = getattr(a, name)
                y = getattr(b, name) if has_two_sides else x
                holder, scope = None, new_scope(x, y)
                if exports and own is not None:
                    own.group.append(scope)
                own = scope
            elif op is SHOW:
                scopes.bind(own)
                continue
            elif op is HIDE:
                scopes.current = scopes.current.outer
                continue
            elif op is RESUME and (child := next(a, None)):
                step, x, y, holder = child
                todo = TASK
                credit -= 1
            elif op is DEFINE:
                engine.defined_at(own.a, a, False, (frame, step))
                own.result = results[-1] = engine.define(own.a, results[-1])
                continue
            elif op is KEEP:
                last_x, last_y = a, b
                last = hash(tuple(results)) if hashes else combine(a, results)
                continue
            else:  # The task has ended.
                if frame is None:
                    return results[-1]
                frame[_RESULTS].append(results[-1])
                frame, _, todo, results, a, b, own = frame
                continue

            # `x` and `y` are a child. Settle it at once, or choose its program or task.
            cls = type(x)
            if has_two_sides and type(y) is not cls:
                raise Differ(x, y, "the types differ")
            way, program, seed = known_way(cls) or ways[cls]
            if way is PLAIN and engine.region is USES:
                if credit > 0:
                    credit -= 1
                elif engine.is_new(x):
                    credit += engine.allowance
                else:
                    program = None
            elif op is not VARIABLE and way is not FLAT:
                if way is USE and engine.region is USES:
                    binder = scopes.left.get(x)
                    if (
                        binder is not None
                        and binder.level <= scopes.current.level
                        and binder.home is None
                        and (not has_two_sides or scopes.right.get(y) is binder)
                    ):
                        results.append(engine.use_of(binder))
                        continue
                elif way is LEAF:
                    results.append(leaf(x, y))
                    continue
                program = None

            frame = frame, step, todo, results, a, b, own
            if has_results:
                results = [seed] if hashes else []
            if program is not None:
                todo, own = program, holder
                a, b = x, y
            elif op is VARIABLE:
                todo, a = TASK, engine.fields(x, y, None, results)
            else:
                step = None  # The frame has it now.
                todo, a = TASK, engine.start(x, y, holder, results, frame)
    except Exception:
        engine.trace[:0] = *steps_of(frame), step
        raise
