"""The loop under equality, hashing and the scope functions.

It follows two values in step, as equality needs. The other engines pass one value twice.
It runs the programs of common nodes itself, and asks `Scoped` for a task for the rest.
docs/architecture.md explains the design and its words.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from .memo import Memo
from .paths import Step
from .programs import (
    BINDER,
    DEFINE,
    FIELD,
    FLAT,
    HIDE,
    LEAF,
    PLAIN,
    SHOW,
    USE,
    VALUE,
    VARIABLE,
    WAYS,
    Instruction,
)
from .scopes import USES, Holder, Scope, Scopes

_UNCHECKED_LEVELS = 3
"""Looking for sharing at every fourth level still bounds the work that is repeated."""

Task = Iterator[Instruction]
"""Yields the children of a value. The loop appends each one's result to the task's list
of results before the task goes on, and the task ends by appending its own."""

Frame = tuple[Any, ...] | None
"""The stack, as a linked list: the frame below, the step to the value in hand, and the
state to go back to. So a frame is also a path, which costs nothing to keep."""


class Differ(Exception):
    """The two values part here. The arguments are both sides and the reason."""


@dataclass(slots=True)
class Closed:
    """A result that holds in every scope, which the loop may reuse without asking."""

    result: Any


def steps_of(frame: Frame) -> list[Step]:
    steps = []
    while frame:
        steps.append(frame[1])
        frame = frame[0]
    return steps[::-1]


class Loop:
    """One call of an engine. No state outlives it, so engines are thread-safe."""

    has_two_sides: ClassVar[bool] = False
    compares: ClassVar[bool] = False
    """It skips annotations, and takes singletons for leaves."""
    has_results: ClassVar[bool] = True
    """If not, the result for a node is `None`, and `combine` is not asked for it."""
    runs_programs: ClassVar[bool] = True
    """If not, every node goes through `start`."""

    def __init__(self) -> None:
        self.scopes = Scopes(has_two_sides=self.has_two_sides)
        self.memo = Memo()
        self.region = USES
        self.trace: list[Step] = []
        """After an exception, the path at which it was raised."""

    def leaf(self, a: Any, b: Any, /) -> Any:
        """The result for a value without children."""
        raise NotImplementedError

    def combine(self, a: Any, results: list[Any], /) -> Any:
        """The result for a node or a container, from those of its children."""
        raise NotImplementedError

    def define(self, a: Any, combined: Any, /) -> Any:
        """The result for a lexical definition, given that of the variable's fields."""
        return combined

    def use_of(self, binder: Scope) -> Any:
        """The result for a use of a lexical definition."""
        raise NotImplementedError

    def start(
        self, a: Any, b: Any, holder: Holder | None, results: list[Any], frame: Frame
    ) -> Task | Closed | None:
        """The task for a value; or `None`, with its result appended to `results`."""
        raise NotImplementedError

    def fields(self, a: Any, b: Any, holder: Holder | None, results: list[Any]) -> Task:
        """The task for the fields of any node."""
        raise NotImplementedError

    def run(self, left: Any, right: Any) -> Any:
        """The result for two frozen values."""
        ways, scopes, memo, leaf = (
            WAYS[self.compares],
            self.scopes,
            self.memo,
            self.leaf,
        )
        known_way, runs_programs = ways.get, self.runs_programs
        has_results, has_two_sides = self.has_results, self.has_two_sides
        discarded: Any = deque(maxlen=1)
        last_x = last_y = last = object()  # The latest `Closed`. Types come in runs.
        last_generation = 0

        frame: Any = None
        todo: Task = iter([(VALUE, None, (left, right, None))])
        results: list[Any] = []
        unchecked = 0
        # While a program runs: its two nodes, their holder, and what they define.
        a: Any = None
        b: Any = None
        holder: Any = None
        own: Any = None
        try:
            while True:
                for op, step, argument in todo:
                    if op is FIELD:
                        x = getattr(a, argument)
                        y = getattr(b, argument) if has_two_sides else x
                        if (
                            x is last_x
                            and y is last_y
                            and self.region is USES
                            and memo.generation == last_generation
                        ):
                            results.append(last)
                            continue
                        inner = None
                    elif op is VALUE:
                        x, y, inner = argument
                    elif op is VARIABLE:
                        x, y, inner = getattr(a, argument), getattr(b, argument), None
                        own = Scope(x, y, None)
                    else:
                        if op is DEFINE:
                            own.result = results[-1] = self.define(own.a, results[-1])
                        elif op is SHOW:
                            scopes.bind(own)
                        elif op is HIDE:
                            scopes.current = scopes.current.outer
                        elif holder:
                            holder.group.append(own)
                        continue

                    try:
                        cls = type(x)
                        if type(y) is not cls:
                            raise Differ(x, y, "the types differ")
                        way, program = known_way(cls) or ways[cls]
                        if way is LEAF:
                            results.append(leaf(x, y))
                            continue
                        if way is PLAIN or (way is BINDER and self.region is USES):
                            runs = runs_programs and (unchecked or memo.is_new(x))
                        elif op is VARIABLE:
                            runs = program is not None
                        elif way is FLAT:
                            runs = runs_programs and memo.is_new(x)
                        else:
                            binder = way is USE and scopes.shared_binder(x, y)
                            if binder and self.region is USES and not binder.home:
                                results.append(self.use_of(binder))
                                continue
                            runs = False
                        above = frame, step, todo, results, unchecked, a, b, holder, own
                        if runs:
                            frame, todo = above, iter(program)
                            results = [] if has_results else discarded
                            unchecked = (
                                unchecked - 1 if unchecked else _UNCHECKED_LEVELS
                            )
                            a, b, holder = x, y, inner
                            break
                        below: list[Any] = []
                        task: Any = (
                            self.fields(x, y, None, below)
                            if op is VARIABLE
                            else self.start(x, y, inner, below, above)
                        )
                    except Exception:
                        self.trace.insert(0, step)
                        raise
                    if task is None:
                        results += below
                    elif type(task) is Closed:
                        last_x, last_y, last = x, y, task.result
                        last_generation = memo.generation
                        results.append(last)
                    else:
                        frame, todo, results, unchecked, a = above, task, below, 0, None
                        break
                else:
                    if a is None:
                        result = results[-1]
                    else:
                        result = self.combine(a, results) if has_results else None
                    if frame is None:
                        return result
                    frame, _, todo, results, unchecked, a, b, holder, own = frame
                    results.append(result)
        except Exception:
            self.trace[:0] = steps_of(frame)
            raise
