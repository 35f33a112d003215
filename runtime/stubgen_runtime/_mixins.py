"""Hand-written bases of node classes: what they may hold, and how they are joined on."""

from __future__ import annotations

from abc import ABCMeta
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Protocol

from ._core.node import KEPT_NAMES, MIXINS, Node, is_view

if TYPE_CHECKING:
    _ProtocolMeta = ABCMeta
else:
    _ProtocolMeta = type(Protocol)

_IN_ANY_CLASS = frozenset(
    f"__{name}__"
    for name in (
        *("module", "qualname", "doc", "annotations", "slots", "weakref"),
        *("init_subclass", "match_args"),
    )
)
_KEPT = (KEPT_NAMES | {"__build_eq__", "__build_ne__"}) - _IN_ANY_CLASS


class Mixed(_ProtocolMeta):
    """Makes a node class that has mixins.

    It stays the metaclass only where an ABC or a protocol is among the bases, and even
    there does none of their work. That would import hooks, and slow `isinstance` down.
    """

    __instancecheck__ = type.__instancecheck__
    __subclasscheck__ = type.__subclasscheck__

    def __new__(
        cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **options: Any
    ) -> Any:
        *mixins, _ = bases
        for mixin in mixins:
            _refuse_state(options["key"], mixin)
        is_plain = all(type(base) is type for base in bases)
        made: Any = type.__new__(
            type if is_plain else Mixed, name, bases, body, **options
        )
        if mixins:
            if "_declared_" not in vars(made):
                raise TypeError(
                    f"a mixin of {options['key']} has an __init_subclass__ that does "
                    "not call super().__init_subclass__(**kwargs)"
                )
            MIXINS.update(_mixins_of(made))
            _hide_helper_classes(made)
        return made


def _refuse_state(key: str, mixin: type) -> None:
    subject = f"{key} cannot have the mixin {mixin.__qualname__}"
    if issubclass(mixin, Node):
        raise TypeError(f"{subject}, which is a node class; a type has one 'base'")
    for cls in reversed(mixin.__mro__):
        weak = tuple.__itemsize__ if cls.__weakrefoffset__ > 0 else 0
        if cls.__dictoffset__:
            remedy = f"give {cls.__qualname__} `__slots__ = ()`"
            raise TypeError(f"{subject}, whose instances have a __dict__; {remedy}")
        if cls.__basicsize__ - weak > object.__basicsize__:
            remedy = "keep all state in the fields of the schema"
            raise TypeError(f"{subject}: {cls.__qualname__} has state; {remedy}")


def _hide_helper_classes(cls: Any) -> None:
    """A mixin's `__init_subclass__` is for types, and not for views or writable twins."""

    def init_subclass(child: type, /, **options: Any) -> None:
        if not is_view(child) and "_twin_" not in vars(child):
            super(cls, child).__init_subclass__(**options)

    cls.__init_subclass__ = classmethod(init_subclass)


def _mixins_of(cls: type) -> list[type]:
    return [base for base in cls.__mro__[:-1] if not issubclass(base, Node)]


def join_mixins(cls: type, key: str, is_abstract: bool) -> None:
    """Refuse a mixin that clashes with a new node class, or asks for what it lacks."""
    if not (mixins := _mixins_of(cls)):
        return
    ours = [base for base in cls.__mro__ if base not in mixins]
    fields = {n for base in ours for n in vars(base).get("__slots__", ())}
    for mixin, name, member in _members(mixins):
        subject = f"{key} cannot have the mixin {mixin.__qualname__}"
        is_wanted = getattr(member, "__isabstractmethod__", False)
        is_field = name in fields and name != "__weakref__"
        if is_field or name in _KEPT:
            # An abstract member, or a protocol's, only says what the node must have.
            if not is_wanted and not vars(mixin).get("_is_protocol"):
                what = "the field" if is_field else "every node's own"
                raise TypeError(
                    f"{subject}, which hides {what} {name}; remove it there"
                )
        elif not is_wanted or _home(cls.__mro__, name) is not mixin:
            continue
        if home := _home(ours, name):
            setattr(cls, name, vars(home)[name])
        elif is_wanted and not is_abstract:
            remedy = "give it a field, a hook or an earlier mixin of that name"
            raise TypeError(f"{key} lacks {mixin.__qualname__}.{name}; {remedy}")


def _members(classes: list[type]) -> Iterator[tuple[type, str, object]]:
    return ((cls, *item) for cls in classes for item in vars(cls).items())


def _home(classes: Any, name: str) -> type | None:
    return next((cls for cls in classes if name in vars(cls)), None)
