"""Checked casts, and coercion outside a field."""

from __future__ import annotations

from typing import Any, TypeVar, overload

from .forms import Form, Refusal
from .frozen import FrozenList
from .node_forms import form_of
from .retyping import retype

_T = TypeVar("_T")


@overload
def downcast(x: object, cls: type[_T]) -> _T: ...
@overload
def downcast(x: object, cls: object) -> Any: ...
def downcast(x: object, cls: object) -> Any:
    """Return `x` itself if it is of that type, view or variant; else `TypeError`."""
    form = form_of(cls)
    try:
        return x if _is_list_of(form, x) else form.check(x)
    except Refusal as refusal:
        raise refusal.at("downcast") from None


@overload
def try_cast(x: object, cls: type[_T]) -> _T | None: ...
@overload
def try_cast(x: object, cls: object) -> Any: ...
def try_cast(x: object, cls: object) -> Any:
    """Return `x` itself if it is of that type, view or variant; else `None`."""
    form = form_of(cls)
    return x if form.admits(x) or _is_list_of(form, x) else None


def _is_list_of(form: Form, x: object) -> bool:
    """A field's list is a `list[T]`, whichever `sequences` its file has."""
    return type(x) is FrozenList and form.admits(retype(form, x))


@overload
def into(value: object, alias: type[_T]) -> _T: ...
@overload
def into(value: object, alias: object) -> Any: ...
def into(value: object, alias: object) -> Any:
    """Coerce `value` as a field of that type, view or variant would."""
    try:
        return form_of(alias).coerce(value)
    except Refusal as refusal:
        raise refusal.at("into") from refusal.__cause__
