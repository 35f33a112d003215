"""What `new` makes of an argument, in two versions of a field's type.

No package is imported. Sample arguments, one for each way into either type, are put
through the runtime's rules of coercion, stated here on the model.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeAlias, assert_never

from .. import model
from ..model import Builtin, Enum, Extern, Node, Type, View, members
from ..model.relations import is_narrower
from ..naming.python import python_name
from .pairing import Pairing, is_opaque

_ANY_INT, _ANY_TEXT, _A_DTYPE = 1_000_003, "any text", "int32"
_SCALARS: dict[str, tuple[object, ...]] = {
    "None": (None,),
    "bool": (True,),
    "int": (_ANY_INT,),
    "float": (0.5, _ANY_INT),
    "str": (_ANY_TEXT,),
    "bytes": (b"",),
    "dtype": (_A_DTYPE,),
}


@dataclass(frozen=True)
class _Scalar:
    kind: str
    value: object

    def __str__(self) -> str:
        is_any = self.value in (_ANY_INT, _ANY_TEXT) or self.kind not in ("int", "str")
        return self.kind if is_any else repr(self.value)


@dataclass(frozen=True)
class _Holder:
    kind: str
    """`tuple`, `frozenset` and `FrozenMap` are as a field stores them. `list`, `dict` and
    `iterator` need coercing."""
    parts: tuple[_Value, ...]
    """For a map, a key and its value."""

    @property
    def is_map(self) -> bool:
        return self.kind in ("dict", "FrozenMap")

    def __str__(self) -> str:
        return f"{self.kind}[{', '.join(map(str, self.parts))}]"


@dataclass(frozen=True)
class _Made:
    """What a hook returns, or the member of an enum that a name or a value picks."""

    text: str = field(compare=False)
    by: str
    source: _Value | None = None

    def __str__(self) -> str:
        return self.text


_Value: TypeAlias = _Scalar | _Holder | _Made | Node | View | Enum | Extern
"""A definition of the old version stands for its instances."""
_AMBIGUOUS = _Made("an error, since it is ambiguous", "")


def difference(pairing: Pairing, old: Type, new: Type, whole: bool) -> str | None:
    """An argument that the old type took and the new one treats otherwise, in words.

    Unless `whole`, refusals and changes of hook are left to the class that has them.
    """
    before, after = _Rules(pairing, False, whole), _Rules(pairing, True, whole)
    for value in dict.fromkeys([*before.samples(old), *after.samples(new)]):
        was, now = before.coerce(old, value), after.coerce(new, value)
        if was not in (None, _AMBIGUOUS, now) and (now or whole):
            return f"{value} became {was}, and now becomes {now or 'an error'}"
    return None


def _conversions(cls: Node | View) -> list[tuple[Type, str]]:
    """A view's own come first, and hide those of `of` from the same source."""
    found: dict[Type, str] = {}
    for owner in (*(cls.lineage if isinstance(cls, View) else ()), cls.node):
        for source, hook in owner.conversions:
            found.setdefault(source, hook)
    return list(found.items())


def _scalar(value: object) -> _Scalar:
    return _Scalar("None" if value is None else type(value).__name__, value)


@dataclass(frozen=True)
class _Rules:
    """Coercion into the types of one version."""

    pairing: Pairing
    is_new: bool
    names_hooks: bool

    def samples(self, type_: Type, seen: tuple[Type, ...] = ()) -> Iterator[_Value]:
        """`seen` holds the classes whose conversions are being followed."""
        match type_:
            case Builtin(name):
                yield from map(_scalar, _SCALARS.get(name, ()))
                if type_ == model.ANY:
                    yield from (_Holder("list", ()), _Holder("dict", ()))
            case Node() | View() | Enum() | Extern():
                old = self.pairing.predecessors.get(type_) if self.is_new else type_
                if isinstance(old, (Node, View, Enum, Extern)):
                    yield from old.cases if isinstance(old, Node) else [old]
                if isinstance(type_, Enum):
                    for each in type_.members:
                        yield from map(_scalar, (each.name, each.value))
                elif not isinstance(type_, Extern) and not seen:
                    for source, _ in _conversions(type_):
                        yield from self.samples(source, (*seen, type_))
            case model.ListOf(item) | model.SetOf(item):
                for parts in (*((v,) for v in self.samples(item, seen)), ()):
                    for kind in (_stored_kind(type_), "list", "iterator"):
                        yield _Holder(kind, parts)
            case model.TupleOf() | model.DictOf():
                is_map = isinstance(type_, model.DictOf)
                choices = [
                    [*self.samples(part, seen)] or [_scalar(None)]
                    for part in model.parts(type_)
                ]
                first = [values[0] for values in choices]
                for at, values in enumerate(choices):
                    for value in values:
                        row = (*first[:at], value, *first[at + 1 :])
                        yield _Holder("FrozenMap" if is_map else "tuple", row)
                        yield _Holder("dict" if is_map else "list", row)
            case model.OneOf() | model.Variant():
                for member in members(type_):
                    yield from self.samples(member, seen)
            case _:
                assert_never(type_)

    def coerce(self, type_: Type, value: _Value) -> _Value | None:
        """What the field holds: `value` if it is admitted, and `None` if refused."""
        results = [self._coerce(member, value) for member in members(type_)]
        if value in results:
            return value
        accepted = [result for result in results if result not in (None, _AMBIGUOUS)]
        if len(accepted) == 1:
            return accepted[0]
        return _AMBIGUOUS if any(results) else None

    def _coerce(self, type_: Type, value: _Value) -> _Value | None:
        if type_ == model.ANY:
            return _frozen(value)
        if is_opaque(type_) or self._is_instance(value, type_):
            return value
        match type_:
            case Builtin(name) if isinstance(value, _Scalar):
                if (name, value.kind) == ("float", "int"):
                    return _Scalar("float", value.value)
                fits = name == value.kind or (name, value.value) == ("dtype", _A_DTYPE)
                return value if fits else None
            case Enum() if isinstance(value, _Scalar) and value.kind in ("int", "str"):
                named = [m for m in type_.members if value.value == m.name]
                for each in named or [
                    m for m in type_.members if value.value == m.value
                ]:
                    text = f"{type_}.{python_name(each)}"
                    by = self.pairing.name(type_)
                    return _Made(
                        text, by, _scalar(each.name) if self.names_hooks else None
                    )
                return None
            case Node() | View():
                return self._convert(type_, value)
            case model.ListOf() | model.SetOf() | model.TupleOf() | model.DictOf():
                return self._fill(type_, value) if isinstance(value, _Holder) else None
            case Builtin() | Enum() | Extern():
                return None
            case model.OneOf() | model.Variant():
                return self.coerce(type_, value)
            case _:
                assert_never(type_)

    def _is_instance(self, value: _Value, type_: Type) -> bool:
        if isinstance(value, (_Scalar, _Holder, _Made)):
            return False
        if self.is_new:
            return self.pairing.fits(value, type_)
        return is_narrower(value, type_)

    def _fill(self, type_: model.Container, value: _Holder) -> _Value | None:
        wanted = model.parts(type_)
        if value.kind == "frozenset" and not isinstance(type_, model.SetOf):
            return None
        if isinstance(type_, (model.ListOf, model.SetOf)) or (
            value.is_map and not value.parts
        ):
            wanted = wanted[:1] * len(value.parts)
        if value.is_map != isinstance(type_, model.DictOf):
            return None
        results = list(map(self.coerce, wanted, value.parts))
        if len(wanted) != len(value.parts) or None in results:
            return None
        if _AMBIGUOUS in results:
            return _AMBIGUOUS
        return _Holder(_stored_kind(type_), tuple(filter(None, results)))

    def _convert(self, cls: Node | View, value: _Value) -> _Value | None:
        if isinstance(value, (_Scalar, _Holder)):
            routes = [(self._argument(s, value), hook) for s, hook in _conversions(cls)]
        else:
            routes = [
                (value, hook)
                for source, hook in _conversions(cls)
                if self._is_instance(value, source)
            ]
        taken = [(argument, hook) for argument, hook in routes if argument]
        taken = [route for route in taken if route[0] == value][:1] or taken
        if len(taken) != 1:
            return _AMBIGUOUS if taken else None
        ((argument, hook),) = taken
        text = f"{hook}({argument})"
        if self.names_hooks:
            return _Made(text, hook, argument)
        return _Made(text, self.pairing.name(cls))

    def _argument(self, source: Type, value: _Value) -> _Value | None:
        """Conversions do not chain, so a source's own nodes convert nothing."""
        rest = (m for m in members(source) if not isinstance(m, (Node, View)))
        return self.coerce(model.OneOf(tuple(rest)), value)


def _stored_kind(type_: model.Container) -> str:
    if isinstance(type_, model.SetOf):
        return "frozenset"
    return "FrozenMap" if isinstance(type_, model.DictOf) else "tuple"


def _frozen(value: _Value) -> _Value:
    if not isinstance(value, _Holder) or value.kind in ("iterator", "frozenset"):
        return value
    kind = "FrozenMap" if value.is_map else "tuple"
    return _Holder(kind, tuple(map(_frozen, value.parts)))
