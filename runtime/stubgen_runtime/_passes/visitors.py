"""Passes as classes: `Visitor` and `Mutator`, and the marks on their handlers."""

from __future__ import annotations

import inspect
import threading
import warnings
from collections.abc import Callable, Generator
from functools import partial
from types import CoroutineType, FunctionType, UnionType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, cast, overload

from .._backend import native
from .._engines.dispatch import Handler, Targets, name_of, targets_of
from .._engines.frames import UP
from .._engines.parts import drained
from .._engines.rewrite import SKIP, Done, Pending, Run, Stopped
from .._engines.rows import Table, table_for
from .cursor import Cursor, Places
from .recursion import Call, PlainCall, drive, is_async

if TYPE_CHECKING:
    # A variant gives a checker nothing to solve these with, so they need a default.
    from typing_extensions import TypeForm, TypeVar

    _A = TypeVar("_A", default=Any)
    _S = TypeVar("_S", default=Any)
    _R = TypeVar("_R", default=Any)
else:
    from typing import TypeVar

    _A, _S, _R = map(TypeVar, "ASR")

Phase = Literal["enter", "leave"]

# The result takes any node, so that a method may have several marks.
_Marker = Callable[[Callable[[_S, _A], _R]], Callable[[_S, Any], _R]]
_CursorMarker = Callable[
    [Callable[[_S, _A, Cursor], _R]], Callable[[_S, Any, Cursor], _R]
]

_MOST_REPEATS = 1000
"""How often a handler may descend into its own node, each time inside the last."""

_MOST_NESTED = 150
"""How many calls of `visit`, one inside another, may use the C stack."""


@overload
def enter(
    cls: type[_A] | UnionType, *, cursor: Literal[False] = ...
) -> _Marker[_S, _A, _R]: ...
@overload
def enter(
    cls: type[_A] | UnionType, *, cursor: Literal[True]
) -> _CursorMarker[_S, _A, _R]: ...
def enter(cls: object, *, cursor: bool = False) -> Callable[[Handler], Handler]:
    """Mark a method to be called on a type, view or variant, before its children.

    If it returns `SKIP`, neither the children nor the `leave` handler follow. In a
    `Mutator`, any other result but `None` does the same and replaces the node.
    With `cursor`, the method gets a `Cursor` after the node.
    """
    return _marker("enter", cls, cursor)


@overload
def leave(
    cls: type[_A] | UnionType, *, cursor: Literal[False] = ...
) -> _Marker[_S, _A, _R]: ...
@overload
def leave(
    cls: type[_A] | UnionType, *, cursor: Literal[True]
) -> _CursorMarker[_S, _A, _R]: ...
def leave(cls: object, *, cursor: bool = False) -> Callable[[Handler], Handler]:
    """Mark a method to be called on a type, view or variant, after its children.

    In a `Mutator` it gets the rebuilt node, and returns the replacement.
    With `cursor`, the method gets a `Cursor` after the node.
    """
    return _marker("leave", cls, cursor)


def _marker(phase: Phase, cls: object, cursor: bool) -> Callable[[Handler], Handler]:
    if type(cls) is FunctionType:
        raise TypeError(
            f"expected a type, view or variant, got function {cls.__name__}; "
            f"write @{phase}(cls) above it"
        )
    marks = [(phase, target, cursor) for target in targets_of(cls)]

    def mark(method: Any) -> Any:
        method._handles_ = [*getattr(method, "_handles_", ()), *marks]
        return method

    return mark


class PassRun(Run):
    """A run whose handlers are the methods of a pass."""

    def __init__(self, owner: Pass, table: Table, keeps_results: bool = False) -> None:
        self.owner = owner
        self.places = Places()
        self.repeats: dict[int, int] = {}
        """How deeply each node's handler is nested in itself, by the node's `id`."""
        self.is_deep = False
        """Whether `drive` calls the handlers, in place of the loop."""
        enters, leaves = self._handlers()
        every = owner.every_occurrence
        super().__init__(
            table, enters, leaves, every=every, keeps_results=keeps_results
        )

    def go_deep(self) -> None:
        """Use no more of the C stack, at some cost in speed."""
        self.is_deep = True
        self.use(*self._handlers())

    def finish_enter(self, node: Any, result: Any) -> Any:
        return node if result is None else SKIP if result is SKIP else Done(result)

    def finish_leave(self, node: Any, result: Any) -> Any:
        return result

    def awaits(self, method: Handler, coroutine: Any) -> bool:
        """Whether a handler's coroutine is its work, and not a value that it returns.

        It is if the handler is an `async def`, or passes on one that has the pass, as
        `return super().handler(node)` does.
        """
        if is_async(method):
            return True
        held = list(coroutine.cr_frame.f_locals.values() if coroutine.cr_frame else ())
        held += [item for value in held if type(value) is tuple for item in value]
        return any(value is self.owner for value in held)

    def _handlers(self) -> tuple[list[Handler], list[Handler]]:
        handlers: dict[Phase, list[Handler]] = {"enter": [], "leave": []}
        for (phase, _), (name, has_cursor) in self.owner._methods_.items():
            method = getattr(self.owner, name)
            handlers[phase].append(self._adapt(phase, method, has_cursor))
        return handlers["enter"], handlers["leave"]

    def _adapt(self, phase: Phase, method: Handler, has_cursor: bool) -> Handler:
        finish = self.finish_enter if phase == "enter" else self.finish_leave
        is_known_async = False

        def handle(node: Any) -> Any:
            if has_cursor and (caller := self.caller):
                result = method(node, Cursor(caller[UP], self.places))
            else:
                result = method(node)
            if type(result) is CoroutineType or type(result) is Call:
                return defer(node, result)
            return finish(node, result)

        def defer(node: Any, result: Any) -> Any:
            nonlocal is_known_async
            if type(result) is CoroutineType:
                is_known_async = is_known_async or is_async(method)
                if is_known_async or self.awaits(method, result):
                    result = Call(result, result.__name__)
            if type(result) is Call:
                return Pending(result, partial(finish, node))
            return finish(node, result)

        if self.is_deep:
            return lambda node: Pending(PlainCall(handle, node), lambda same: same)
        if native and not has_cursor and type(self) in (PassRun, _VisitorRun):
            # The native core has `handle`, and the `finish` of these two classes.
            return cast(Handler, (method, defer, type(self) is PassRun))
        return handle


class _VisitorRun(PassRun):
    def finish_enter(self, node: Any, result: Any) -> Any:
        return SKIP if result is SKIP else node

    def finish_leave(self, node: Any, result: Any) -> Any:
        return node


class _Running(threading.local):
    def __init__(self) -> None:
        self.runs: dict[int, PassRun] = {}
        """By the `id` of each pass that this thread is running."""
        self.depth = 0
        """How many calls of `visit` this thread is in."""


_RUNNING = _Running()


class Pass:
    """What the classes of passes share. Its subclasses may use any plain name."""

    every_occurrence: bool = False
    """Whether a shared node is handled once for each path to it, rather than once."""

    _methods_: ClassVar[dict[tuple[Phase, type], tuple[str, bool]]] = {}
    """The name of each handler, and whether it takes a cursor."""
    _targets_: ClassVar[tuple[tuple[Targets, ...], tuple[Targets, ...]]] = (), ()
    """What the `enter` handlers are for, and the `leave` handlers, in that order."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # Handlers are found by name, so that a plain override takes over.
        cls._methods_ = {}
        for ancestor in reversed(cls.__mro__):
            own = _marked_in(ancestor)
            names = {name for name, _ in own.values()}
            inherited = cls._methods_.items()
            cls._methods_ = {m: h for m, h in inherited if h[0] not in names} | own
        cls._targets_ = (
            tuple((target,) for phase, target in cls._methods_ if phase == "enter"),
            tuple((target,) for phase, target in cls._methods_ if phase == "leave"),
        )

    def _start_(self) -> PassRun:
        raise NotImplementedError


def _marked_in(cls: type) -> dict[tuple[Phase, type], tuple[str, bool]]:
    own: dict[tuple[Phase, type], tuple[str, bool]] = {}
    for name, member in vars(cls).items():
        for phase, target, has_cursor in _marks_of(member):
            first, _ = own.setdefault((phase, target), (name, has_cursor))
            if first != name:
                raise TypeError(
                    f"{cls.__name__}.{first} and {name} both {phase} {name_of(target)}"
                )
    return own


def _marks_of(member: object) -> list[tuple[Phase, type, bool]]:
    """A mark may be written above `staticmethod` or `classmethod`, or below it."""
    marks = list(getattr(member, "__dict__", {}).get("_handles_", ()))
    if isinstance(member, (staticmethod, classmethod)):
        marks += _marks_of(member.__func__)
    return marks


def descent(
    owner: Pass, root: object, handles_root: bool, expect: Any = Any
) -> Generator[Any, Any, Any]:
    """The body of a `Call` that goes on with the run of `owner`, or else starts one."""
    runs = _RUNNING.runs
    run = runs.get(id(owner))
    is_outermost = run is None
    if run is None:
        run = runs[id(owner)] = owner._start_()
        run.places.root = root = drained(root)
    if _RUNNING.depth > _MOST_NESTED and not run.is_deep:
        run.go_deep()
    if is_repeat := handles_root and run.is_handling(root):
        run.repeats[id(root)] = run.repeats.get(id(root), 0) + 1
    try:
        if is_repeat and run.repeats[id(root)] > _MOST_REPEATS:
            raise RecursionError(
                "a handler keeps descending into its own node; use descend_children"
            )
        return (yield from run.steps(root, handles_root, expect))
    finally:
        if is_repeat:
            run.repeats[id(root)] -= 1
        if is_outermost:
            del runs[id(owner)]
            run.release()


def complete(body: Generator[Any, Any, Any]) -> Any:
    """Run a `descent` from ordinary code."""
    try:
        return drive(body)
    except Stopped as stopped:
        raise stopped.__cause__ or stopped from None


def _visit(owner: Pass, root: object, handles_root: bool, expect: object, /) -> Any:
    return complete(descent(owner, root, handles_root, expect))


def visit(owner: Pass, root: object, handles_root: bool, expect: object, /) -> Any:
    """A whole `descent`. The native core takes those that go on with a run."""
    depth = _RUNNING.depth
    try:
        _RUNNING.depth = depth + 1
        if native and depth < _MOST_NESTED:
            return native.visit(owner, root, handles_root, expect)
        return complete(descent(owner, root, handles_root, expect))
    finally:
        _RUNNING.depth = depth


class _Fallback:
    """A method that gives way to whatever a later base of the pass has by its name."""

    def __init__(self, function: Handler) -> None:
        self.function = function
        self.__doc__ = function.__doc__

    def __set_name__(self, owner: Any, name: str) -> None:
        self.owner, self.name = owner, name

    def __get__(self, instance: object, cls: type) -> Any:
        later = super(self.owner, cls if instance is None else instance)
        return getattr(later, self.name, self.function.__get__(instance, cls))


if TYPE_CHECKING:

    def _fallback(function: _R) -> _R: ...

else:
    _fallback = _Fallback


class Visitor(Pass):
    """A pass that reads. Mark its methods with `enter` and `leave`."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for name in dict.fromkeys(name for name, _ in cls._methods_.values()):
            own = vars(cls).get(name)
            if inspect.isgeneratorfunction(own) or inspect.isasyncgenfunction(own):
                message = (
                    f"{cls.__name__}.{name} has a yield, so a Visitor will never run "
                    "its body; gather results on self, and await self.descend(child)"
                )
                warnings.warn(message, RuntimeWarning, stacklevel=2)

    def visit(self, root: object) -> None:
        """Run the pass. Called from a handler, it goes on with the run in progress."""
        visit(self, root, True, Any)

    def visit_children(self, node: object) -> None:
        """Visit the children of `node`, as happens when `enter` returns `None`."""
        visit(self, node, False, Any)

    @_fallback
    def descend(self, root: object) -> Call[None]:
        """`visit` for an async handler to await, with no limit on depth."""
        return Call(_for_effect(descent(self, root, True)), "descend")

    @_fallback
    def descend_children(self, node: object) -> Call[None]:
        """`visit_children` for an async handler to await, with no limit on depth."""
        return Call(_for_effect(descent(self, node, False)), "descend_children")

    def _start_(self) -> PassRun:
        return _VisitorRun(self, table_for(*self._targets_, "read"))


def _for_effect(body: Generator[Any, Any, Any]) -> Generator[Any, Any, None]:
    yield from body


class Rewriter(Pass):
    """What `Mutator` and `Translator` share."""

    @overload
    def visit(self, root: object) -> Any: ...
    @overload
    def visit(self, root: object, *, expect: TypeForm[_A]) -> _A: ...
    def visit(self, root: object, *, expect: object = Any) -> Any:
        """Rewrite `root`. Called from a handler, it goes on with the run in progress.

        With `expect`, a result of any other type, view or variant is a `TypeError`.
        """
        return visit(self, root, True, expect)

    @overload
    def descend(self, root: object) -> Call[Any]: ...
    @overload
    def descend(self, root: object, *, expect: TypeForm[_A]) -> Call[_A]: ...
    @_fallback
    def descend(self, root: object, *, expect: object = Any) -> Call[Any]:
        """`visit` for an async handler to await, with no limit on depth."""
        return Call(descent(self, root, True, expect), "descend")


class Mutator(Rewriter):
    """A pass that rewrites. Mark its methods with `enter` and `leave`."""

    def visit_children(self, node: _A) -> _A:
        """`node` over its rewritten children, as when `enter` returns `None`."""
        result: _A = visit(self, node, False, Any)
        return result

    @_fallback
    def descend_children(self, node: _A) -> Call[_A]:
        """`visit_children` for an async handler to await, with no limit on depth."""
        return Call(descent(self, node, False), "descend_children")

    def _start_(self) -> PassRun:
        return PassRun(self, table_for(*self._targets_))
