"""Convert a value's containers to the classes that its field stores. No hook runs."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .forms import DictOf, Form, ListOf, OneOf, TupleOf
from .frozen import FrozenList, FrozenMap

_SEQUENCES = tuple, list, FrozenList


class Shared:
    """What one load has made of each container, so that its holders still share it."""

    def __init__(self) -> None:
        self.made: dict[int, Any] = {}
        """By the `id` of the container. The native core uses it too."""
        self.alive: list[object] = []


def retype(
    form: Form,
    value: Any,
    convert: Callable[[Form, Any], Any] = lambda form, value: value,
    shared: Shared | None = None,
) -> Any:
    """`value` with its containers as `form` stores them, and its leaves converted.

    With `shared`, whatever the form admits stays as it is.
    """
    if shared is None:
        return _retype(form, value, convert, None)
    if form.admits(value):
        return value
    if id(value) in shared.made and form.admits(known := shared.made[id(value)]):
        return known
    new = _retype(form, value, convert, shared)
    if type(new) in (tuple, FrozenList, FrozenMap) and form.admits(new):
        shared.made[id(value)] = new
        shared.alive.append(value)
    return new


def _retype(
    form: Form, value: Any, convert: Callable[[Form, Any], Any], shared: Shared | None
) -> Any:
    def inner(form: Form, value: Any) -> Any:
        return retype(form, value, convert, shared)

    if isinstance(form, OneOf):
        for alternative in form.alternatives:
            if alternative.admits(value):
                return inner(alternative, value)
        results = (inner(other, value) for other in form.alternatives)
        return next(filter(form.admits, results), value)
    if isinstance(form, ListOf) and type(value) in _SEQUENCES:
        return form.stored_as([inner(form.item, item) for item in value])
    if isinstance(form, TupleOf) and type(value) in _SEQUENCES:
        if len(value) != len(form.items):
            return tuple(value)
        return tuple(map(inner, form.items, value))
    if isinstance(form, DictOf) and type(value) in (FrozenMap, dict):
        return FrozenMap(
            (inner(form.key, key), inner(form.value, item))
            for key, item in value.items()
        )
    return convert(form, value)
