"""Choosing a handler: by the exact class, else the nearest ancestor; views first."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from types import UnionType
from typing import TYPE_CHECKING, Any, Concatenate, Generic

from .._core.forms import Form, OneOf, describe
from .._core.graph import ByClass
from .._core.node import is_view
from .._core.node_forms import Viewed, form_of

if TYPE_CHECKING:
    # Defaults let a bare `Dispatcher()` pass the checkers. `typing` has them from 3.13.
    from typing_extensions import ParamSpec, TypeVar

    _P = ParamSpec("_P", default=...)
    _R = TypeVar("_R", default=Any)
    _N = TypeVar("_N", default=Any)
else:
    from typing import ParamSpec, TypeVar

    _P = ParamSpec("_P")
    _R = TypeVar("_R")
    _N = TypeVar("_N")

Handler = Callable[..., Any]
# The result takes any node, so that a function may be registered for several classes.
_Registrar = Callable[
    [Callable[Concatenate[_N, _P], _R]], Callable[Concatenate[Any, _P], _R]
]


def targets_of(cls: Any) -> list[type]:
    """The classes and views that a handler for a type, view or variant is for."""
    if isinstance(cls, type):
        return [cls]
    form = form_of(cls)
    alternatives = form.alternatives if isinstance(form, OneOf) else [form]
    targets = [getattr(f, "view", getattr(f, "cls", None)) for f in alternatives]
    if None in targets:
        raise TypeError(f"a handler is for a class, a view or a variant, not {form}")
    return targets  # type: ignore[return-value]


def name_of(cls: type) -> str:
    return str(form_of(cls))


class Handlers:
    """At most one handler for each class and each view."""

    def __init__(self) -> None:
        self.by_target: dict[type, Handler] = {}
        self._routes = ByClass(self._route)

    def add(self, cls: object, handler: Handler) -> None:
        targets = targets_of(cls)
        if not callable(handler):
            raise TypeError(
                f"expected a function to handle {cls}, got {describe(handler)}"
            )
        for target in targets:
            if target in self.by_target:
                raise TypeError(f"{name_of(target)} has two handlers")
        self.by_target = self.by_target | dict.fromkeys(targets, handler)
        self._routes = ByClass(self._route)

    def find(self, value: object, *, exact: bool = False) -> Handler | None:
        for cls, views, handler in self._routes[type(value)]:
            if exact and cls is not type(value):
                break
            if views and (passed := [v for v in views if isinstance(value, v)]):
                return self.by_target[_narrowest(passed, value)]
            if handler is not None:
                return handler
        return None

    def for_class(self, cls: type) -> Handler | None:
        """A function for any value of `cls`. It returns those that have no handler."""
        route = self._routes[cls]
        if not route or not route[0][1]:
            return route[0][2] if route else None

        def choose(value: object) -> object:
            handler = self.find(value)
            return value if handler is None else handler(value)

        return choose

    def _route(self, cls: type) -> list[tuple[type, list[type], Handler | None]]:
        """The ancestors that have a handler or views with one, nearest first."""
        route = []
        for ancestor in cls.__mro__:
            # As in a field, a bool is no int, and a dtype or an enum member no text.
            if ancestor is not cls and ancestor in (int, float, str, bytes, tuple):
                continue
            views = [
                target
                for target in self.by_target
                if is_view(target) and next(_bases(target)).cls is ancestor
            ]
            if views or ancestor in self.by_target:
                route.append((ancestor, views, self.by_target.get(ancestor)))
        return route


def _bases(view: type) -> Iterator[Viewed]:
    """A view, and then each view that it narrows."""
    form: Form = form_of(view)
    while isinstance(form, Viewed):
        yield form
        form = form.of


def _narrowest(views: list[type], value: object) -> type:
    if len(views) > 1:
        wider = {form.view for view in views for form in list(_bases(view))[1:]}
        views = [view for view in views if view not in wider]
    if len(views) > 1:
        names = " and ".join(sorted(map(name_of, views)))
        raise TypeError(f"{describe(value)} has no one handler: it passes {names}")
    return views[0]


class Dispatcher(Generic[_P, _R]):
    """A function of a node, with a handler for each type, view or variant.

    `Dispatcher[[Env], int]` takes a node and an `Env`, and returns an int.
    """

    def __init__(self, name: str = "the dispatcher") -> None:
        self._name = name
        self._handlers = Handlers()

    def register(self, cls: type[_N] | UnionType) -> _Registrar[_N, _P, _R]:
        """A decorator that makes a function the handler for `cls`."""
        targets_of(cls)

        def decorate(handler: Handler) -> Handler:
            self._handlers.add(cls, handler)
            return handler

        return decorate

    def can_dispatch(self, node: object, exact: bool = False) -> bool:
        """Whether `node` has a handler; with `exact`, one not taken from an ancestor."""
        return self._handlers.find(node, exact=exact) is not None

    def __call__(self, node: object, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        handler = self._handlers.find(node)
        if handler is None:
            raise TypeError(f"{self._name} has no handler for {describe(node)}")
        result: _R = handler(node, *args, **kwargs)
        return result
