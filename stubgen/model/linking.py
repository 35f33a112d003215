"""Build a frozen object in parts, so that definitions can refer to one another.

Definitions refer to one another, so none can be built in one call. A class such as
`Node` therefore inherits several frozen parts. Its constructor takes the first, which
the schema states outright. Each other part is the result of one pass of `resolve`, and
`link` attaches it, once. Reading a part before that raises `AttributeError`, so a pass
that runs too early cannot go unnoticed.
"""

from __future__ import annotations

import copy
from collections.abc import Mapping
from dataclasses import FrozenInstanceError, dataclass
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(eq_default=False, frozen_default=True)
def part(cls: type[_T]) -> type[_T]:
    """A frozen dataclass that is compared by identity.

    A part that is linked must give no defaults, as they would be read in its absence.
    """
    return dataclass(frozen=True, eq=False, repr=False)(cls)


def link(whole: object, *parts: object) -> None:
    """Give `whole` parts that its class inherits and that it does not have yet."""
    attributes = vars(whole)
    for each in parts:
        assert isinstance(whole, type(each))
        if not attributes.keys().isdisjoint(vars(each)):
            raise FrozenInstanceError(f"{type(each).__name__} is linked already")
        attributes.update(vars(each))


def link_each(parts: Mapping[Any, object]) -> None:
    for whole, each in parts.items():
        link(whole, each)


def revised(whole: _T, **changes: object) -> _T:
    """A copy with some attributes changed, whichever parts they belong to."""
    assert changes.keys() <= vars(whole).keys()
    result = copy.copy(whole)
    vars(result).update(changes)
    return result
