"""Passes, as users write them: `structural_map`, `Visitor` and `Mutator`."""

from __future__ import annotations

import threading
from collections.abc import Callable
from types import UnionType
from typing import TYPE_CHECKING, Any, ClassVar, overload

from .._core.forms import describe
from .dispatch import Handler, Handlers, name_of, targets_of
from .rewrite import SKIP, Done, Rewrite
from .walk import Order, is_pre

if TYPE_CHECKING:
    # A variant gives a checker nothing to solve these with, so they need a default.
    from typing_extensions import TypeVar

    _A = TypeVar("_A", default=Any)
    _B = TypeVar("_B", default=Any)
    _C = TypeVar("_C", default=Any)
    _D = TypeVar("_D", default=Any)
    _E = TypeVar("_E", default=Any)
    _S = TypeVar("_S", default=Any)
    _R = TypeVar("_R", default=Any)
else:
    from typing import TypeVar

    _A, _B, _C, _D, _E, _S, _R = map(TypeVar, "ABCDESR")

_Rule = tuple[type[_A] | UnionType, Callable[[_A], object]]
# The result takes any node, so that a method may have several marks.
_Marker = Callable[[Callable[[_S, _A], _R]], Callable[[_S, Any], _R]]


@overload
def structural_map(
    root: object, /, *, order: Order = ..., every_occurrence: bool = ...
) -> Any: ...
@overload
def structural_map(
    root: object,
    # Each rule needs a type variable of its own for a checker to match its two halves.
    a: _Rule[_A],
    b: _Rule[_B] = ...,
    c: _Rule[_C] = ...,
    d: _Rule[_D] = ...,
    e: _Rule[_E] = ...,
    /,
    *more: _Rule[Any],
    order: Order = ...,
    every_occurrence: bool = ...,
) -> Any: ...
def structural_map(
    root: object, /, *rules: Any, order: Order = "post", every_occurrence: bool = False
) -> Any:
    """Rewrite nodes or scalars by rules `(cls, function)`. What is unchanged is kept.

    In post-order a function gets a node whose children are done, and its result is
    final. In pre-order it goes first, and the children of its result come next.
    """
    handlers = Handlers()
    for rule in rules:
        if type(rule) is not tuple or len(rule) != 2:
            raise TypeError(f"a rule is a pair (cls, function), got {describe(rule)}")
        handlers.add(*rule)
    phases = (handlers, Handlers()) if is_pre(order) else (Handlers(), handlers)
    return Rewrite(*phases, every=every_occurrence).apply(root)


def enter(cls: type[_A] | UnionType) -> _Marker[_S, _A, _R]:
    """Mark a method to be called on a type, view or variant, before its children.

    If it returns `SKIP`, neither the children nor the `leave` handler follow. In a
    `Mutator`, any other result but `None` does the same and replaces the node.
    """
    return _marker("enter", cls)


def leave(cls: type[_A] | UnionType) -> _Marker[_S, _A, _R]:
    """Mark a method to be called on a type, view or variant, after its children.

    In a `Mutator` it gets the rebuilt node, and returns the replacement.
    """
    return _marker("leave", cls)


def _marker(phase: str, cls: object) -> Callable[[Handler], Handler]:
    marks = [(phase, target) for target in targets_of(cls)]

    def mark(method: Any) -> Any:
        method._handles_ = [*getattr(method, "_handles_", ()), *marks]
        return method

    return mark


class _Running(threading.local):
    def __init__(self) -> None:
        self.engines: dict[int, Rewrite] = {}
        """By the `id` of each pass that this thread is running."""


_RUNNING = _Running()


class _Pass:
    every_occurrence: bool = False
    """Whether a shared node is handled once for each path to it, rather than once."""

    _methods_: ClassVar[dict[tuple[str, type], str]] = {}

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # Handlers are found by name, so that a plain override takes over.
        cls._methods_ = {}
        for ancestor in reversed(cls.__mro__):
            own: dict[tuple[str, type], str] = {}
            for name, member in vars(ancestor).items():
                for mark in getattr(member, "__dict__", {}).get("_handles_", ()):
                    if own.setdefault(mark, name) != name:
                        raise TypeError(
                            f"{ancestor.__name__}.{own[mark]} and {name} both "
                            f"{mark[0]} {name_of(mark[1])}"
                        )
            inherited = cls._methods_.items()
            cls._methods_ = {m: n for m, n in inherited if n not in own.values()} | own

    def _adapt_(self, phase: str, method: Handler) -> Handler:
        """A method as the engine calls it."""
        raise NotImplementedError

    def _run_(self, root: object, *, handle_root: bool) -> Any:
        engines = _RUNNING.engines
        if id(self) in engines:
            return engines[id(self)].apply_nested(root, handle_root=handle_root)
        handlers = {"enter": Handlers(), "leave": Handlers()}
        for (phase, target), name in self._methods_.items():
            handlers[phase].add(target, self._adapt_(phase, getattr(self, name)))
        engines[id(self)] = engine = Rewrite(
            **handlers,
            every=self.every_occurrence,
            reads_only=isinstance(self, Visitor),
        )
        try:
            return engine.apply(root, handle_root=handle_root)
        finally:
            del engines[id(self)]


class Visitor(_Pass):
    """A pass that reads. Mark its methods with `enter` and `leave`."""

    def visit(self, root: object) -> None:
        """Run the pass. Called from a handler, it goes on with the run in progress."""
        self._run_(root, handle_root=True)

    def visit_children(self, node: object) -> None:
        """Visit the children of `node`, as happens when `enter` returns `None`."""
        self._run_(node, handle_root=False)

    def _adapt_(self, phase: str, method: Handler) -> Handler:
        prunes = phase == "enter"
        return lambda node: SKIP if method(node) is SKIP and prunes else node


class Mutator(_Pass):
    """A pass that rewrites. Mark its methods with `enter` and `leave`."""

    def visit(self, root: object) -> Any:
        """Rewrite `root`. Called from a handler, it goes on with the run in progress."""
        return self._run_(root, handle_root=True)

    def visit_children(self, node: _A) -> _A:
        """`node` over its rewritten children, as when `enter` returns `None`."""
        result: _A = self._run_(node, handle_root=False)
        return result

    def _adapt_(self, phase: str, method: Handler) -> Handler:
        def on_entering(node: object) -> object:
            result = method(node)
            return node if result is None else SKIP if result is SKIP else Done(result)

        return on_entering if phase == "enter" else method
