"""Field types as forms, which test and coerce values. `node_forms` has those of nodes."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable, Mapping, MappingView
from collections.abc import Set as AbstractSet
from enum import Enum
from functools import cached_property, singledispatch
from types import NoneType
from typing import Any

from .comparison import Comparison, built
from .dtype import DType
from .field_tests import Test, predicate
from .frozen import FrozenList, FrozenMap, freeze
from .node import Node, is_iterator, iterate_by_index
from .scalars import plain
from .table import EnumInfo

_MOST_BITS = 256
"""The longest int that a message spells out."""
_MOST_LISTED = 12
"""The alternatives of a Variant that a refusal names."""
_LOOKALIKES: dict[type, tuple[type, ...]] = {
    tuple: (list, FrozenList),
    FrozenList: (list, tuple),
    FrozenMap: (dict,),
    frozenset: (set,),
}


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


class _Brief(reprlib.Repr):
    """Cuts maps short too. Spelled out, a map of shared maps may never end."""

    repr_FrozenList = reprlib.Repr.repr_list
    repr_FrozenMap = reprlib.Repr.repr_dict

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 2

    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to spell an int of over 4,300 digits.
        if x.bit_length() > _MOST_BITS:
            return f"<int of {x.bit_length()} bits>"
        return super().repr_int(x, level)


brief = _Brief().repr


@singledispatch
def describe(value: object) -> str:
    """A value as messages name it: `int 3`, `None`, or a node's type key."""
    if value is None:
        return "None"
    if isinstance(value, Node):
        return value._info_.key
    if type(value) is Comparison:
        return "the result of == or != (`into` makes a node of it)"
    if isinstance(value, int) and value.bit_length() > _MOST_BITS:
        return f"int of {value.bit_length()} bits"
    return f"{type(value).__name__} {brief(value)}"


class Form:
    """A field type. `str` spells it as a schema would."""

    @cached_property
    def test(self) -> Test:
        """What it admits, as data. A form that overrides `admits` is asked each time."""
        if type(self).admits is not Form.admits:
            return Test("call", function=self.admits)
        return self._test()

    def _test(self) -> Test:
        raise NotImplementedError

    def admits(self, value: Any) -> bool:
        """Whether a field may hold `value` exactly as it is."""
        return self._passes(value)

    @cached_property
    def _passes(self) -> Callable[[Any], bool]:
        return predicate(self.test)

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


class Anything(Form):
    def __str__(self) -> str:
        return "Any"

    def _test(self) -> Test:
        return Test("frozen")

    def coerce(self, value: Any) -> Any:
        try:
            return freeze(value)
        except ValueError as error:
            raise Refusal(f"cannot hold {error}") from None

    def refuse(self, value: Any) -> Refusal:
        return Refusal(f"expected tuples and FrozenMaps, got {describe(value)}")


class Scalar(Form):
    """`None`, `bool`, `int`, `float`, `str` or `bytes`. It stores no subclass."""

    def __init__(self, cls: type) -> None:
        self.cls = cls

    def __str__(self) -> str:
        return "None" if self.cls is NoneType else self.cls.__name__

    def _test(self) -> Test:
        return Test("exact", self.cls)

    def coerce(self, value: Any) -> Any:
        if self.cls is bool and type(value) is Comparison:
            return bool(value)
        if self.admits(simple := plain(value)):
            return simple
        if self.cls is float and type(simple) is int:
            if simple.bit_length() < 1024 and float(simple) == simple:
                return float(simple)
            raise Refusal(f"{describe(value)} has no exact float")
        return self.check(value)


class DTypeName(Form):
    def __str__(self) -> str:
        return "dtype"

    def _test(self) -> Test:
        return Test("dtype")

    def coerce(self, value: Any) -> Any:
        return self.check(str(value) if type(value) is DType else plain(value))


class Extern(Form):
    """Any other Python class. Its instances are opaque leaves."""

    def __init__(self, cls: type) -> None:
        self.cls = cls

    def __str__(self) -> str:
        return self.cls.__qualname__

    def _test(self) -> Test:
        return Test("instance", self.cls)


class Member(Form):
    """A member of a generated enum."""

    def __init__(self, cls: type, info: EnumInfo) -> None:
        self.cls = cls
        self.info = info

    def __str__(self) -> str:
        return self.info.key

    def _test(self) -> Test:
        return Test("exact", self.cls)

    def coerce(self, value: Any) -> Any:
        # A member of another enum is a mistake, whatever its value.
        name = value if isinstance(value, Enum) else plain(value)
        if type(name) in (str, int) and name in self.info.by_spelling:
            return self.info.by_spelling[name]
        return self.check(value)


class ListOf(Form):
    def __init__(self, item: Form, stored_as: type[Any] = tuple) -> None:
        self.item = item
        self.stored_as = stored_as
        """`tuple` or `FrozenList`."""

    def __str__(self) -> str:
        return f"list[{self.item}]"

    def _test(self) -> Test:
        cls = None if self.stored_as is tuple else self.stored_as
        return Test("list", cls, parts=(self.item.test,))

    def coerce(self, value: Any) -> Any:
        items = value
        if type(value) is not self.stored_as:
            items = self.stored_as(_as_tuple(self, value))
        if self.admits(items):
            return items
        return self.stored_as(
            _inside(i, self.item.coerce, v) for i, v in enumerate(items)
        )

    def refuse(self, value: Any) -> Refusal:
        if type(value) is self.stored_as:
            for index, item in enumerate(value):
                _inside(index, self.item.check, item)
        return _refuse_container(self, value, self.stored_as)


class SetOf(Form):
    def __init__(self, item: Form) -> None:
        self.item = item

    def __str__(self) -> str:
        return f"set[{self.item}]"

    def _test(self) -> Test:
        return Test("set", parts=(self.item.test,))

    def coerce(self, value: Any) -> Any:
        if self.admits(value):
            return value
        found: dict[Any, Any] = {}
        for given in (
            value if isinstance(value, AbstractSet) else _as_tuple(self, value)
        ):
            item = _inside(given, self.item.coerce, given)
            if item != item:  # noqa: PLR0124
                raise Refusal("a set cannot hold NaN, which equals nothing")
            first = found.setdefault(item, item)
            if type(first) is not type(item) or (
                not item and repr(first) != repr(item)
            ):
                raise Refusal(
                    f"a set takes {describe(first)} and {describe(item)} for one"
                )
        return frozenset(found)

    def refuse(self, value: Any) -> Refusal:
        if type(value) is frozenset:
            for item in value:
                _inside(item, self.item.check, item)
        return _refuse_container(self, value, frozenset)


class TupleOf(Form):
    def __init__(self, items: Iterable[Form]) -> None:
        self.items = tuple(items)

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.items))}]"

    def _test(self) -> Test:
        return Test("tuple", parts=tuple(form.test for form in self.items))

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
        return _refuse_container(self, value, tuple)


class DictOf(Form):
    def __init__(self, key: Form, value: Form) -> None:
        self.key = key
        self.value = value

    def __str__(self) -> str:
        return f"dict[{self.key}, {self.value}]"

    def _test(self) -> Test:
        return Test("dict", parts=(self.key.test, self.value.test))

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
        return _refuse_container(self, value, FrozenMap)


class OneOf(Form):
    """A Variant, or an optional."""

    def __init__(
        self, alternatives: Iterable[Form], written: Iterable[Form | str] = ()
    ) -> None:
        self.alternatives = tuple(alternatives)
        self.written = tuple(written)
        """If it has named variants, the same alternatives with those by name."""

    def __str__(self) -> str:
        return " | ".join(map(str, self.written or self.alternatives))

    def refuse(self, value: Any) -> Refusal:
        more = len(self.alternatives) - _MOST_LISTED
        wanted = str(OneOf(self.alternatives[:_MOST_LISTED]))
        if more > 0:
            wanted += f" or {more} more"
        if self.written:
            wanted += f" ({self})"
        return Refusal(f"expected {wanted}, got {describe(value)}", plain=True)

    def _test(self) -> Test:
        return Test("either", parts=tuple(form.test for form in self.alternatives))

    @property
    def _holds_nodes(self) -> bool:
        return any(hasattr(form, "conversions") for form in self.alternatives)

    def coerce(self, value: Any) -> Any:
        if self.admits(value):
            return value
        if type(value) is Comparison and self._holds_nodes:
            try:
                return self.coerce(built(value))
            except Refusal:
                if not self.admits(bool(value)):
                    raise
                return bool(value)
        if (simple := plain(value)) is not value:
            # Prefer a conversion that is declared for exactly the value's class.
            for form in self.alternatives:
                if any(s.admits(value) for s, _ in getattr(form, "conversions", ())):
                    return form.coerce(value)
            if self.admits(simple):
                return simple
        routes = [(form, None) for form in self.alternatives]
        return only_route(self, routes, value)[1]


def alternatives(form: Form) -> tuple[Form, ...]:
    """The alternatives of a variant. Any other form is its own only alternative."""
    return form.alternatives if isinstance(form, OneOf) else (form,)


def only_route(
    target: Form, routes: Iterable[tuple[Form, Any]], value: Any
) -> tuple[tuple[Form, Any], Any]:
    """The one route whose form accepts `value`, and what that form makes of it."""
    if is_iterator(value):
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
        isinstance(value, (str, bytes, bytearray, Mapping))
        # A mapping's keys and items are sets too, but they have its order.
        or (isinstance(value, AbstractSet) and not isinstance(value, MappingView))
        or not isinstance(value, Iterable)
        or getattr(type(value), "__iter__", None) is iterate_by_index
    ):
        raise form.refuse(value)
    return tuple(value)


def _refuse_container(form: Form, value: Any, stored_as: type) -> Refusal:
    refusal = Form.refuse(form, value)
    if type(value) in _LOOKALIKES[stored_as]:
        return refusal.add(f"; it is stored as a {stored_as.__name__}")
    return refusal


def _inside(step: object, apply: Callable[[Any], Any], value: Any) -> Any:
    """Apply a form's method to an item, adding the item's place to a refusal."""
    try:
        return apply(value)
    except Refusal as refusal:
        name = describe(step) if isinstance(step, Node) else brief(step)
        refusal.path = f"[{name}]{refusal.path}"
        refusal.plain = False
        raise
