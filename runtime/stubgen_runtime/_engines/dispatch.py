"""Choose a value's handler: a view's, or else that of its class or nearest ancestor."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from types import UnionType
from typing import TYPE_CHECKING, Any, Concatenate, Generic

from .._core.comparison import built
from .._core.forms import Form, alternatives, describe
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
Targets = tuple[type, ...]
BY_VIEW = -1
"""The position of the handler for a class whose values must be tested against views."""

# The result takes any node, so that a function may be registered for several classes.
_Registrar = Callable[
    [Callable[Concatenate[_N, _P], _R]], Callable[Concatenate[Any, _P], _R]
]


def targets_of(cls: Any) -> Targets:
    """The classes and views that a handler for a type, view or variant is for."""
    if isinstance(cls, type):
        return (cls,)
    form = form_of(cls)
    targets = [getattr(f, "view", getattr(f, "cls", None)) for f in alternatives(form)]
    if None in targets:
        raise TypeError(f"a handler is for a class, a view or a variant, not {form}")
    return tuple(targets)  # type: ignore[arg-type]


def split_rules(rules: Iterable[Any]) -> tuple[tuple[Targets, ...], list[Handler]]:
    """The targets and the functions of some pairs `(cls, function)`."""
    targets, functions = [], []
    for rule in rules:
        if type(rule) is not tuple or len(rule) != 2:
            raise TypeError(f"a rule is a pair (cls, function), got {describe(rule)}")
        cls, function = rule
        targets.append(targets_of(cls))
        if not callable(function):
            raise TypeError(
                f"expected a function to handle {cls}, got {describe(function)}"
            )
        functions.append(function)
    return tuple(targets), functions


def class_of(target: type) -> type:
    """The class that a view tests, or a class itself."""
    return next(_bases(target)).cls if is_view(target) else target


def name_of(cls: type) -> str:
    return str(form_of(cls))


class Selector:
    """Says which of some handlers is for a value, by its position among them.

    It holds no handler, so all calls that name the same classes share one.
    """

    def __init__(self, targets: Iterable[Iterable[type]]) -> None:
        """`targets` has the classes and views of each handler."""
        self.slots: dict[type, int] = {}
        for slot, own in enumerate(targets):
            for target in own:
                if self.slots.setdefault(target, slot) != slot:
                    raise TypeError(f"{name_of(target)} has two handlers")
        self._candidates = ByClass(self._candidates_for)

    def for_value(self, value: object, *, exact: bool = False) -> int | None:
        for cls, views, slot in self._candidates[type(value)]:
            if exact and cls is not type(value):
                break
            if views and (passed := [v for v in views if isinstance(value, v)]):
                return self.slots[_narrowest(passed, value)]
            if slot is not None:
                return slot
        return None

    def for_class(self, cls: type) -> int | None:
        """The position for every value of `cls`, or `BY_VIEW` if that depends."""
        for _, views, slot in self._candidates[cls]:
            return BY_VIEW if views else slot
        return None

    def covers(self, cls: type) -> bool:
        """Whether every value of `cls` has a handler, whichever views it passes."""
        return any(slot is not None for _, _, slot in self._candidates[cls])

    def bind(self, handlers: Sequence[Handler]) -> list[Handler]:
        """`handlers`, and at `BY_VIEW` one that chooses. It returns what has none."""

        def by_view(value: object) -> object:
            slot = self.for_value(value)
            return value if slot is None else handlers[slot](value)

        return [*handlers, by_view]

    def _candidates_for(self, cls: type) -> list[tuple[type, list[type], int | None]]:
        """The ancestors that have a handler or views with one, nearest first."""
        candidates = []
        for ancestor in cls.__mro__:
            # As in a field, a bool is no int, and a dtype or an enum member no text.
            if ancestor is not cls and ancestor in (int, float, str, bytes, tuple):
                continue
            views = [
                target
                for target in self.slots
                if is_view(target) and class_of(target) is ancestor
            ]
            if views or ancestor in self.slots:
                candidates.append((ancestor, views, self.slots.get(ancestor)))
        return candidates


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
        self._targets: tuple[Targets, ...] = ()
        self._handlers: tuple[Handler, ...] = ()
        self._selector = Selector(())

    def register(self, cls: type[_N] | UnionType) -> _Registrar[_N, _P, _R]:
        """A decorator that makes a function the handler for `cls`."""
        targets_of(cls)

        def decorate(handler: Handler) -> Handler:
            targets = self._targets + split_rules([(cls, handler)])[0]
            selector = Selector(targets)
            self._handlers += (handler,)
            self._targets, self._selector = targets, selector
            return handler

        return decorate

    def can_dispatch(self, node: object, exact: bool = False) -> bool:
        """Whether `node` has a handler; with `exact`, one not taken from an ancestor."""
        return self._selector.for_value(node, exact=exact) is not None

    def __call__(self, node: object, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        node = built(node)
        slot = self._selector.for_value(node)
        if slot is None:
            raise TypeError(f"{self._name} has no handler for {describe(node)}")
        result: _R = self._handlers[slot](node, *args, **kwargs)
        return result
