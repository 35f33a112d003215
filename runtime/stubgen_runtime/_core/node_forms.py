"""The forms of types and views, and the form of any Python type expression."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

from . import dtype
from .comparison import built
from .dtype import DType
from .field_tests import Demands, Test
from .forms import (
    Anything,
    DictOf,
    DTypeName,
    Extern,
    Form,
    ListOf,
    Member,
    OneOf,
    Refusal,
    Scalar,
    SetOf,
    TupleOf,
    describe,
    only_route,
)
from .frozen import FrozenList, FrozenMap
from .node import Node, is_view
from .scalars import SCALARS, plain
from .table import enum_info
from .unions import is_union, is_variant, options

Conversion = tuple[Form, Callable[[Any], object]]


class Instance(Form):
    """A node of a class or of a descendant."""

    def __init__(self, cls: type[Node]) -> None:
        self.cls = cls

    def __str__(self) -> str:
        return "a node" if self.cls is Node else self.cls._info_.key

    def _test(self) -> Test:
        return Test("instance", self.cls)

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
        if (simple := plain(value)) is not value:
            for source, hook in conversions:
                if source.admits(simple):
                    return self._convert(hook, simple)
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


class Pinned(Form):
    """The one value that a view allows in a field."""

    def __init__(self, form: Form, make: Callable[[], object], place: str) -> None:
        self.form = form
        self._make = make
        self._place = place

    def __str__(self) -> str:
        return self.spell(self.value)

    def fresh(self) -> Any:
        """The value, built anew, so that two nodes share no `dag` node by accident."""
        try:
            return self.form.coerce(self._make())
        except Refusal as refusal:
            raise refusal.at(self._place) from refusal.__cause__

    @cached_property
    def value(self) -> Any:
        return self.fresh()

    def _test(self) -> Test:
        return Test("equals", function=lambda: self.value)

    @staticmethod
    def spell(value: object) -> str:
        from .repr import brief_repr  # It needs `info`, which needs this module.

        return brief_repr(value)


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
    def equals(self) -> Mapping[str, Pinned]:
        """The fields that this view itself pins."""
        return {
            name: Pinned(self._form_of_field(name), make, f"{self}.{name}")
            for name, make in self.view._view_().equals.items()
        }

    def _form_of_field(self, name: str) -> Form:
        narrowed = (view.where[name] for view in self.chain if name in view.where)
        declared = (f._form for f in self.cls._info_.fields if f.name == name)
        if (form := next(narrowed, None) or next(declared, None)) is None:
            raise TypeError(f"{self} pins {name}, which {self.instance} does not have")
        return form

    @cached_property
    def chain(self) -> tuple[Viewed, ...]:
        """This view, and then each view that it narrows."""
        return (self, *self.of.chain) if isinstance(self.of, Viewed) else (self,)

    @cached_property
    def pins(self) -> Mapping[str, Pinned]:
        """The fields that any view of the chain pins."""
        return {n: pin for view in self.chain[::-1] for n, pin in view.equals.items()}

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

    def _test(self) -> Test:
        return Test("view", function=cache(self._demands))

    def _demands(self) -> Demands:
        is_exact = any(view.exact for view in self.chain)
        return Demands(
            Test("exact" if is_exact else "instance", self.cls),
            tuple((n, form.test) for v in self.chain[::-1] for n, form in v._asked()),
            self.recursive,
        )

    def _asked(self) -> list[tuple[str, Form]]:
        return [*self.equals.items(), *self.where.items()]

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
        for view in self.chain if isinstance(value, self.cls) else ():
            for name, form in view._asked():
                if not form.admits(held := getattr(value, name)):
                    found = (form.spell if isinstance(form, Pinned) else describe)(held)
                    return refusal.add(f" whose {name} is {found}, not {form}")
        return refusal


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


def form_of(spelling: Any, aliases: tuple[object, ...] = ()) -> Form:
    """The form of a type expression such as `list[ir.Type] | None`.

    `aliases` are the `type` statements that are being expanded.
    """
    if (
        isinstance(spelling, type)
        and issubclass(spelling, Node)
        and not is_view(spelling)
    ):
        return _instance_form(spelling)
    origin, arguments = get_origin(spelling), get_args(spelling)

    def inner(argument: object) -> Form:
        return form_of(argument, aliases)

    # By name, since `typing` has the class only from 3.12, and typing_extensions its own.
    if type(alias := origin or spelling).__name__ == "TypeAliasType":
        if alias in aliases:
            raise TypeError(f"the alias {alias.__name__} refers to itself")
        return form_of(_expand(alias, arguments), (*aliases, alias))
    if is_variant(spelling) or is_union(spelling):
        return _union_form(spelling, inner)
    if origin is list or (origin is tuple and arguments[-1:] == (...,)):
        return ListOf(inner(arguments[0]))
    if origin is FrozenList:
        return ListOf(inner(arguments[0]), FrozenList)
    if origin is Annotated and arguments[-1] is set:
        return SetOf(inner(get_args(arguments[0])[0]))
    if origin is tuple:
        return TupleOf(map(inner, arguments))
    if origin in (dict, Mapping, FrozenMap):
        return DictOf(*map(inner, arguments))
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
    if spelling in SCALARS:
        return Scalar(spelling)
    if isinstance(own := vars(spelling).get("_form_"), Form):
        return own
    info = enum_info(spelling)
    return Member(spelling, info) if info else Extern(spelling)


_instance_form: Callable[[Any], Form] = cache(Instance)


def _union_form(spelling: Any, inner: Callable[[object], Form]) -> Form:
    parts = get_args(spelling) or (spelling,)
    is_named = any(map(is_variant, parts))
    forms = map(inner, options(spelling) if is_named else parts)
    flat = [a for form in forms for a in getattr(form, "alternatives", [form])]
    if not is_named:
        return OneOf(flat)
    written = (part._name_ if is_variant(part) else inner(part) for part in parts)
    return OneOf(flat, written) if len(flat) > 1 else flat[0]


def _expand(alias: Any, arguments: tuple[object, ...]) -> object:
    """What a `type` statement stands for, given the arguments of a generic one."""
    given = dict(zip(alias.__type_params__, arguments))
    value = alias.__value__
    if given and (parameters := getattr(value, "__parameters__", ())):
        return value[tuple(given[parameter] for parameter in parameters)]
    return given.get(value, value) if given else value


def _converts(form: Form) -> bool:
    if isinstance(form, OneOf):
        return any(map(_converts, form.alternatives))
    return isinstance(form, (Instance, Viewed))
