"""Recursion without a limit, which every structural engine is written on.

An engine handles a value in a generator: it yields a request for each child, and is
sent the result. `run` keeps those generators on a list, so depth costs only memory.
Generators are slow, so an engine may also compile a plain recursive function for each
ordinary class. Those count `depth` down, and hand over to `run` at zero.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from .._core.compile import Function
from .._core.forms import Refusal, describe
from .._core.frozen import FrozenMap
from .._core.graph import ByClass
from .._core.info import FieldInfo
from .._core.node import UNSET
from .children import LAYOUTS, Step, children, place, same_leaf

DEPTH = 100
"""About how many Python frames an engine takes before it leaves the call stack."""

Request = tuple[Any, ...]
"""The step to a child, then the child, then whatever else the engine needs."""
Task = Generator[Request, Any, Any]
Path = tuple["Path", Step] | None
"""Steps as a linked list, so that keeping a path costs nothing at any depth."""
Compiled = Callable[..., Any]


def call_text(code: Function, compiled: ByClass[Compiled], arguments: str) -> str:
    """Source text that calls the compiled function for the class of `x`."""

    def first_call(engine: object, x: object, *others: object) -> Any:
        return compiled[type(x)](engine, x, *others)

    # `get` takes half the time of a subscript on a subclass of dict.
    function = f"{code.bind(compiled.get)}(type(x), {code.bind(first_call)})"
    return f"{function}(engine, {arguments}, depth - 1)"


def steps_of(path: Path) -> list[Step]:
    steps = []
    while path:
        path, step = path
        steps.append(step)
    return steps[::-1]


class Traversal:
    """One call of an engine. No state outlives it, so engines are thread-safe."""

    def __init__(self) -> None:
        self.path: Path = None
        """The way to the latest request, from where the innermost `run` began."""
        self.trace: list[Step] = []
        """The steps that an exception has passed on its way out, innermost first."""

    def start(self, request: Request, stack: list[Task], depth: int) -> Any:
        """Return the result for a value, or push a task for it and return `None`."""
        raise NotImplementedError

    def run(self, request: Request, depth: int) -> Any:
        stack: list[Task] = []
        path: Any = None
        result = self.start(request, stack, 0)
        depth -= 3
        try:
            while stack:
                try:
                    request = stack[-1].send(result)
                except StopIteration as stop:
                    result = stop.value
                    stack.pop()
                    self.path = path = path and path[0]
                    continue
                height = len(stack)
                self.path = path = path, request[0]
                result = self.start(request, stack, depth)
                if len(stack) == height:
                    self.path = path = path[0]
        except Exception:
            self.trace += reversed(steps_of(path))
            raise
        return result

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Make any error from the block say at which path it was raised."""
        try:
            yield
        except Exception as error:
            where = f"at {place(self.trace[::-1])}"
            is_text = type(error).__str__ is BaseException.__str__
            if is_text and [type(argument) for argument in error.args] == [str]:
                error.args = (f"{error} ({where})",)
            else:
                error.add_note(where)
            raise

    def rebuild(self, value: Any, results: Sequence[Any]) -> Any:
        """`value` with these for its `children`, or itself if none of them is new."""
        changes = _changes(value, results)
        if not changes:
            return value
        if type(value) is tuple:
            return tuple(results)
        if type(value) is FrozenMap:
            return _rebuild_map(value, iter(results))
        return self.replace(value, changes)

    def replace(self, node: Any, changes: Mapping[FieldInfo, object]) -> Any:
        given = (field for field in node._info_.fields if not field.derived)
        try:
            return node._replace_(*[changes.get(field, UNSET) for field in given])
        except Exception:
            self.trace += _culprit(changes)
            raise

    def blame(self, node: Any, results: Sequence[Any]) -> None:
        """Note which of these children `node` has just refused."""
        self.trace += _culprit(_changes(node, results))


def _changes(value: Any, results: Sequence[Any]) -> dict[Any, Any]:
    return {
        step: new
        for (step, old), new in zip(children(value), results)
        if new is not old
        and not (LAYOUTS[type(old)].is_leaf and same_leaf(old, new))
        and not (type(step) is FieldInfo and step.derived)
    }


def _rebuild_map(old: FrozenMap[Any, Any], results: Iterator[Any]) -> object:
    entries = {}
    for key in old:
        new = key if LAYOUTS[type(key)].is_leaf else next(results)
        if new in entries:
            raise TypeError(f"two keys of a map became the same {describe(new)}")
        entries[new] = next(results)
    return FrozenMap(entries)


def _culprit(changes: Mapping[FieldInfo, object]) -> list[Step]:
    """The way to the new value that a node refused, if that is plain; innermost first."""
    for field, value in changes.items():
        try:
            field._form.coerce(value)
        except Refusal as refusal:
            index = refusal.path[1:].partition("]")[0]
            listed = type(value) is tuple and index.isdecimal()
            return [int(index), field] if listed else [field]
        except Exception:  # noqa: BLE001 - A conversion hook refused it.
            return [field]
    return list(changes) if len(changes) == 1 else []


def like_root(root: Any, frozen: object, result: Any) -> Any:
    """The outcome of rewriting `frozen`, which is `freeze(root)`, for the caller."""
    if result is frozen:
        return root
    if (type(root), type(result)) in ((list, tuple), (dict, FrozenMap)):
        return type(root)(result)
    return result
