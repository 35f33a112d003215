"""The forms of types and views, and the form of any Python type expression."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import repeat
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from . import dtype
from .comparison import built
from .dtype import DType
from .forms import (
    Anything,
    Bind,
    DictOf,
    DTypeName,
    Extern,
    Form,
    ListOf,
    Member,
    OneOf,
    Refusal,
    Scalar,
    TupleOf,
    describe,
    only_route,
)
from .frozen import FrozenMap
from .node import Node, is_view
from .table import enum_info

Conversion = tuple[Form, Callable[[Any], object]]


class Instance(Form):
    """A node of a class or of a descendant."""

    def __init__(self, cls: type[Node]) -> None:
        self.cls = cls

    def __str__(self) -> str:
        return "a node" if self.cls is Node else self.cls._info_.key

    def admits(self, value: Any) -> bool:
        return isinstance(value, self.cls)

    def test(self, value: str, bind: Bind) -> str:
        return f"isinstance({value}, {bind(self.cls)})"

    def coerce(self, value: Any) -> Any:
        if isinstance(value := built(value), self.cls):
            return value
        return self.convert(value, self.conversions)

    @property
    def conversions(self) -> tuple[Conversion, ...]:
        return () if self.cls is Node else self.cls._info_._conversions

    def convert(self, value: Any, conversions: Sequence[Conversion]) -> Any:
        for source, hook in conversions:
            if source.admits(value):
                return self._convert(hook, value)
        # Conversions do not chain, so a node source takes only what it admits.
        routes = [route for route in conversions if not _converts(route[0])]
        (_, hook), argument = only_route(self, routes, value)
        return self._convert(hook, argument)

    def _convert(self, hook: Callable[[Any], object], value: Any) -> Any:
        try:
            node = hook(value)
        except TypeError as error:
            raise Refusal(f"cannot convert {describe(value)}: {error}") from error
        if not self.admits(node):
            raise Refusal(f"a conversion to {self} returned {describe(node)}")
        return node


class Viewed(Form):
    """A node of the class `cls` that passes a view."""

    def __init__(self, view: Any) -> None:
        self.view = view

    def __str__(self) -> str:
        return str(self.view._name_)

    @cached_property
    def of(self) -> Instance | Viewed:
        """The type or view that this one narrows."""
        of = self.view._view_().of
        return of._form_ if is_view(of) else Instance(of)

    @cached_property
    def cls(self) -> type[Node]:
        return self.of.cls

    @cached_property
    def instance(self) -> Instance:
        """The type at the end of the chain of views."""
        return self.of.instance if isinstance(self.of, Viewed) else self.of

    @cached_property
    def exact(self) -> bool:
        return bool(self.view._view_().exact)

    @cached_property
    def where(self) -> Mapping[str, Form]:
        """This view's own demands on fields; `of` has the others."""
        where = self.view._view_().where
        return {name: form_of(spelling) for name, spelling in where.items()}

    @cached_property
    def own_conversions(self) -> tuple[Conversion, ...]:
        return tuple((form_of(t), hook) for t, hook in self.view._view_().conversions)

    @cached_property
    def conversions(self) -> tuple[Conversion, ...]:
        """Its own, then those of `of` from other sources."""
        own = {str(route[0]): route for route in self.own_conversions}
        inherited = (route for route in self.of.conversions if str(route[0]) not in own)
        return (*own.values(), *inherited)

    @cached_property
    def recursive(self) -> bool:
        """Whether its test leads back to itself, and so goes as deep as the node."""
        reached = [self]
        for view in reached:
            inner = {v for f in (view.of, *view.where.values()) for v in _views_in(f)}
            if self in inner:
                return True
            reached += inner.difference(reached)
        return False

    def admits(self, value: Any) -> bool:
        if self.recursive:
            return _passes_at_any_depth(self, value)
        return (
            self.of.admits(value)
            and (not self.exact or type(value) is self.cls)
            and all(form.admits(getattr(value, f)) for f, form in self.where.items())
        )

    def test(self, value: str, bind: Bind) -> str:
        tests = [self.of.test(value, bind)]
        if self.exact:
            tests.append(f"type({value}) is {bind(self.cls)}")
        for name, form in self.where.items():
            # A view may ask for itself in a field, so only classes are inlined.
            test = form.test if isinstance(form, Instance) else partial(Form.test, form)
            tests.append(test(f"{value}.{name}", bind))
        return f"({' and '.join(tests)})"

    def coerce(self, value: Any) -> Any:
        if self.admits(value := built(value)):
            return value
        sources = (source for source, _ in self.conversions)
        if isinstance(value, self.cls) and not any(s.admits(value) for s in sources):
            raise self.refuse(value)
        try:
            node = self.instance.convert(value, self.conversions)
        except Refusal as refusal:
            raise (self.refuse(value) if refusal.plain else refusal) from None
        return self.check(node)

    def refuse(self, value: Any) -> Refusal:
        refusal = super().refuse(value)
        view: Form = self
        while isinstance(view, Viewed) and isinstance(value, self.cls):
            for name, form in view.where.items():
                if not form.admits(held := getattr(value, name)):
                    return refusal.add(f" whose {name} is {describe(held)}, not {form}")
            view = view.of
        return refusal


_Trial = Generator[tuple[Viewed, Any], bool | None, bool]
"""A test that yields each view and value that it depends on, and is sent the verdict."""


def _passes_at_any_depth(view: Viewed, value: Any) -> bool:
    """`admits` on an explicit stack, which tries a shared node only once."""
    # Each entry holds its value, so that the id stays that value's.
    known: dict[tuple[Viewed, int], tuple[bool, Any]] = {}
    stack = [(view, value, _try_view(view, value))]
    verdict = None
    while stack:
        try:
            view, value = stack[-1][2].send(verdict)
        except StopIteration as end:
            view, value, _ = stack.pop()
            known[view, id(value)] = end.value, value
        verdict, _ = known.get((view, id(value)), (None, None))
        if verdict is None:
            stack.append((view, value, _try_view(view, value)))
    return bool(verdict)


def _try_view(view: Viewed, value: Any) -> _Trial:
    if not (yield from _try(view.of, value)):
        return False
    if view.exact and type(value) is not view.cls:
        return False
    fields = ((form, getattr(value, name)) for name, form in view.where.items())
    return (yield from _try_all(fields))


def _try(form: Form, value: Any) -> _Trial:
    match form:
        case Viewed():
            return bool((yield form, value))
        case OneOf():
            for alternative in form.alternatives:
                if (yield from _try(alternative, value)):
                    return True
            return False
        case ListOf() if type(value) is tuple:
            return (yield from _try_all(zip(repeat(form.item), value)))
        case TupleOf() if type(value) is tuple and len(value) == len(form.items):
            return (yield from _try_all(zip(form.items, value)))
        case DictOf() if type(value) is FrozenMap:
            entry = TupleOf([form.key, form.value])
            return (yield from _try_all(zip(repeat(entry), value.items())))
    return form.admits(value)


def _try_all(pairs: Iterable[tuple[Form, Any]]) -> _Trial:
    for form, value in pairs:
        if not (yield from _try(form, value)):
            return False
    return True


def _views_in(form: Form) -> Iterator[Viewed]:
    match form:
        case Viewed():
            yield form
        case ListOf():
            yield from _views_in(form.item)
        case DictOf():
            yield from _views_in(TupleOf([form.key, form.value]))
        case TupleOf(items=parts) | OneOf(alternatives=parts):
            for part in parts:
                yield from _views_in(part)


def form_of(spelling: Any) -> Form:
    """The form of a type expression such as `list[ir.Type] | None`."""
    origin, arguments = get_origin(spelling), get_args(spelling)
    if origin in (UnionType, Union):
        return OneOf(map(form_of, arguments))
    if origin is list or (origin is tuple and arguments[-1:] == (...,)):
        return ListOf(form_of(arguments[0]))
    if origin is tuple:
        return TupleOf(map(form_of, arguments))
    if origin in (dict, Mapping, FrozenMap):
        return DictOf(*map(form_of, arguments))
    if spelling is Any:
        return Anything()
    if spelling in (DType, dtype.DTypeName):
        return DTypeName()
    if origin is Annotated and isinstance(arguments[-1], Form):
        return arguments[-1]
    if origin is not Annotated and isinstance(origin, type):
        return Extern(origin)  # An extern's alias, such as `re.Pattern[str]`.
    if spelling is None:
        return Scalar(NoneType)
    if not isinstance(spelling, type):
        raise TypeError(f"expected a type, view or variant, got {describe(spelling)}")
    if spelling in (NoneType, bool, int, float, str, bytes):
        return Scalar(spelling)
    if isinstance(own := vars(spelling).get("_form_"), Form):
        return own
    if issubclass(spelling, Node):
        return Instance(spelling)
    info = enum_info(spelling)
    return Member(spelling, info) if info else Extern(spelling)


def _converts(form: Form) -> bool:
    if isinstance(form, OneOf):
        return any(map(_converts, form.alternatives))
    return isinstance(form, (Instance, Viewed))
