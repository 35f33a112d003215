"""Checked casts, and coercion outside a field."""

from __future__ import annotations

from typing import Any, TypeVar, overload

from .forms import Refusal
from .node_forms import form_of

_T = TypeVar("_T")


@overload
def downcast(x: object, cls: type[_T]) -> _T: ...
@overload
def downcast(x: object, cls: object) -> Any: ...
def downcast(x: object, cls: object) -> Any:
    """Return `x` itself if it is of that type, view or variant; else `TypeError`."""
    try:
        return form_of(cls).check(x)
    except Refusal as refusal:
        raise refusal.at("downcast") from None


@overload
def try_cast(x: object, cls: type[_T]) -> _T | None: ...
@overload
def try_cast(x: object, cls: object) -> Any: ...
def try_cast(x: object, cls: object) -> Any:
    """Return `x` itself if it is of that type, view or variant; else `None`."""
    return x if form_of(cls).admits(x) else None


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
