"""Field types. A Python type expression comes in; a form that tests and coerces goes out."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property, partial, singledispatch
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from . import _dtype
from ._dtype import DType, is_dtype
from ._frozen import FrozenMap, freeze
from ._node import Node, is_view
from ._table import EnumInfo, enum_info

Bind = Callable[[object], str]
"""Gives an object a name in the source text being compiled."""
Conversion = tuple["Form", Callable[[Any], object]]


class Refusal(Exception):
    """A value that a form does not take, and the way to it inside the field."""

    def __init__(self, reason: str, *, plain: bool = False) -> None:
        self.reason = reason
        self.path = ""
        self.plain = plain
        """It says no more than that the value is of another type."""

    def add(self, detail: str) -> Refusal:
        return Refusal(self.reason + detail)

    def at(self, place: str) -> TypeError:
        return TypeError(f"{place}{self.path}: {self.reason}")


@singledispatch
def describe(value: object) -> str:
    """A value as messages name it: `int 3`, `None`, or a node's type key."""
    if value is None:
        return "None"
    if isinstance(value, Node):
        return value._info_.key
    if isinstance(value, int) and value.bit_length() > 256:
        return f"int of {value.bit_length()} bits"
    return f"{type(value).__name__} {reprlib.repr(value)}"


class Form:
    """A field type. `str` spells it as a schema would."""

    def admits(self, value: Any) -> bool:
        """Whether a field may hold `value` exactly as it is."""
        raise NotImplementedError

    def coerce(self, value: Any) -> Any:
        """The value to store for `value`, or raise `Refusal`."""
        return self.check(value)

    def check(self, value: Any) -> Any:
        """Return `value` if it is admitted, or raise `Refusal`."""
        if self.admits(value):
            return value
        raise self.refuse(value)

    def refuse(self, value: Any) -> Refusal:
        return Refusal(f"expected {self}, got {describe(value)}", plain=True)

    def test(self, value: str, bind: Bind) -> str:
        """`admits` as source text, which saves compiled allocators a call."""
        return f"{bind(self.admits)}({value})"


class Anything(Form):
    def __str__(self) -> str:
        return "Any"

    def admits(self, value: Any) -> bool:
        try:
            return freeze(value) is value
        except ValueError:
            return False

    def coerce(self, value: Any) -> Any:
        try:
            return freeze(value)
        except ValueError as error:
            raise Refusal(f"cannot hold {error}") from None

    def refuse(self, value: Any) -> Refusal:
        return Refusal(f"expected tuples and FrozenMaps, got {describe(value)}")


class Scalar(Form):
    """`None`, `bool`, `int`, `float`, `str` or `bytes`, and no subclass."""

    def __init__(self, cls: type) -> None:
        self.cls = cls

    def __str__(self) -> str:
        return "None" if self.cls is NoneType else self.cls.__name__

    def admits(self, value: Any) -> bool:
        return type(value) is self.cls

    def coerce(self, value: Any) -> Any:
        if self.cls is float and type(value) is int:
            if value.bit_length() < 1024 and float(value) == value:
                return float(value)
            raise Refusal(f"{describe(value)} has no exact float")
        return self.check(value)

    def test(self, value: str, bind: Bind) -> str:
        return f"type({value}) is {bind(self.cls)}"


class DTypeName(Form):
    def __str__(self) -> str:
        return "dtype"

    def admits(self, value: Any) -> bool:
        return type(value) is str and is_dtype(value)

    def coerce(self, value: Any) -> Any:
        return self.check(str(value) if type(value) is DType else value)


class Extern(Form):
    """Any other Python class. Its instances are opaque leaves."""

    def __init__(self, cls: type) -> None:
        self.cls = cls

    def __str__(self) -> str:
        return self.cls.__qualname__

    def admits(self, value: Any) -> bool:
        return isinstance(value, self.cls)


class Member(Form):
    """A member of a generated enum."""

    def __init__(self, cls: type, info: EnumInfo) -> None:
        self.cls = cls
        self.info = info

    def __str__(self) -> str:
        return self.info.key

    def admits(self, value: Any) -> bool:
        return type(value) is self.cls

    def coerce(self, value: Any) -> Any:
        if type(value) is str and value in self.info.members:
            return self.info.members[value]
        if type(value) in (str, int):
            for member in self.info.members.values():
                if value in (member.name, member.value):
                    return member
        return self.check(value)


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
        if isinstance(value, self.cls):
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
        (_, hook), argument = _only_route(self, routes, value)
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

    def admits(self, value: Any) -> bool:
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
        if self.admits(value):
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


class ListOf(Form):
    def __init__(self, item: Form) -> None:
        self.item = item

    def __str__(self) -> str:
        return f"list[{self.item}]"

    def admits(self, value: Any) -> bool:
        return type(value) is tuple and all(map(self.item.admits, value))

    def coerce(self, value: Any) -> Any:
        items = _as_tuple(self, value)
        if self.admits(items):
            return items
        return tuple(_inside(i, self.item.coerce, v) for i, v in enumerate(items))

    def refuse(self, value: Any) -> Refusal:
        if type(value) is tuple:
            for index, item in enumerate(value):
                _inside(index, self.item.check, item)
        return _refuse_container(self, value, "a tuple")


class TupleOf(Form):
    def __init__(self, items: Iterable[Form]) -> None:
        self.items = tuple(items)

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.items))}]"

    def admits(self, value: Any) -> bool:
        return (
            type(value) is tuple
            and len(value) == len(self.items)
            and all(form.admits(item) for form, item in zip(self.items, value))
        )

    def coerce(self, value: Any) -> Any:
        items = _as_tuple(self, value)
        if self.admits(items):
            return items
        if len(items) != len(self.items):
            raise self.refuse(items)
        pairs = enumerate(zip(self.items, items))
        return tuple(_inside(i, form.coerce, item) for i, (form, item) in pairs)

    def refuse(self, value: Any) -> Refusal:
        if type(value) is tuple and len(value) == len(self.items):
            for index, (form, item) in enumerate(zip(self.items, value)):
                _inside(index, form.check, item)
        return _refuse_container(self, value, "a tuple")


class DictOf(Form):
    def __init__(self, key: Form, value: Form) -> None:
        self.key = key
        self.value = value

    def __str__(self) -> str:
        return f"dict[{self.key}, {self.value}]"

    def admits(self, value: Any) -> bool:
        return (
            type(value) is FrozenMap
            and all(map(self.key.admits, value))
            and all(map(self.value.admits, value.values()))
        )

    def coerce(self, value: Any) -> Any:
        if self.admits(value):
            return value
        if not isinstance(value, Mapping):
            raise self.refuse(value)
        entries = {}
        for key, item in value.items():
            stored = _inside(key, self.key.coerce, key)
            if stored in entries:
                raise Refusal(f"two keys convert to the same {describe(stored)}")
            entries[stored] = _inside(key, self.value.coerce, item)
        return FrozenMap(entries)

    def refuse(self, value: Any) -> Refusal:
        if type(value) is FrozenMap:
            for key, item in value.items():
                _inside(key, self.key.check, key)
                _inside(key, self.value.check, item)
        return _refuse_container(self, value, "a FrozenMap")


class OneOf(Form):
    """A Variant, or an optional."""

    def __init__(self, alternatives: Iterable[Form]) -> None:
        self.alternatives = tuple(alternatives)

    def __str__(self) -> str:
        return " | ".join(map(str, self.alternatives))

    def admits(self, value: Any) -> bool:
        return any(form.admits(value) for form in self.alternatives)

    def test(self, value: str, bind: Bind) -> str:
        return f"({' or '.join(f.test(value, bind) for f in self.alternatives)})"

    def coerce(self, value: Any) -> Any:
        if self.admits(value):
            return value
        routes = [(form, None) for form in self.alternatives]
        return _only_route(self, routes, value)[1]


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
    if spelling in (DType, _dtype.DTypeName):
        return DTypeName()
    if origin is Annotated and isinstance(arguments[-1], Form):
        return arguments[-1]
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


def _only_route(
    target: Form, routes: Iterable[tuple[Form, Any]], value: Any
) -> tuple[tuple[Form, Any], Any]:
    """The one route whose form accepts `value`, and what that form makes of it."""
    if isinstance(value, Iterator):
        value = list(value)  # The first attempt would use it up.
    accepted = []
    telling = []
    for route in routes:
        try:
            accepted.append((route, route[0].coerce(value)))
        except Refusal as refusal:
            if not refusal.plain:
                telling.append(refusal)
    if len(accepted) > 1:
        names = " and ".join(str(route[0]) for route, _ in accepted)
        raise Refusal(f"{describe(value)} is ambiguous: it converts to {names}")
    if not accepted:
        raise telling[0] if len(telling) == 1 else target.refuse(value)
    return accepted[0]


def _as_tuple(form: Form, value: Any) -> tuple[Any, ...]:
    if type(value) not in (list, tuple) and (
        isinstance(value, (str, bytes, bytearray, Mapping, AbstractSet))
        or not isinstance(value, Iterable)
    ):
        raise form.refuse(value)
    return tuple(value)


def _refuse_container(form: Form, value: Any, stored_as: str) -> Refusal:
    refusal = Form.refuse(form, value)
    if type(value) is (dict if isinstance(form, DictOf) else list):
        return refusal.add(f"; it is stored as {stored_as}")
    return refusal


def _inside(step: object, apply: Callable[[Any], Any], value: Any) -> Any:
    """Apply a form's method to an item, adding the item's place to a refusal."""
    try:
        return apply(value)
    except Refusal as refusal:
        name = describe(step) if isinstance(step, Node) else reprlib.repr(step)
        refusal.path = f"[{name}]{refusal.path}"
        refusal.plain = False
        raise
