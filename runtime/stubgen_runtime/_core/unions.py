"""Take apart the unions in a table, which may hold named variants."""

from __future__ import annotations

import operator
from functools import reduce
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from .table import Variant


def is_union(spelling: object) -> bool:
    return get_origin(spelling) in (UnionType, Union)


def is_variant(spelling: object) -> bool:
    return type(spelling) is type and issubclass(spelling, Variant)


def options(spelling: object) -> list[object]:
    """The distinct alternatives of a type, with named variants opened and `None` last."""
    return list({written_out(each): each for each in _opened(spelling)}.values())


def written_out(spelling: Any) -> Any:
    """The same type in Python's own terms, with no named variant."""
    if not _has_variant(spelling):
        return spelling
    if type(spelling) is GenericAlias:
        parts = tuple(map(written_out, get_args(spelling)))
        return GenericAlias(get_origin(spelling), parts)
    if get_origin(spelling) is Annotated:  # A set.
        return Annotated[*map(written_out, get_args(spelling))]
    return reduce(operator.or_, dict.fromkeys(map(written_out, _opened(spelling))))


def _has_variant(spelling: object) -> bool:
    return is_variant(spelling) or any(map(_has_variant, get_args(spelling)))


def _opened(spelling: Any) -> list[object]:
    if is_variant(spelling):
        return _opened(spelling._type_())
    if not is_union(spelling):
        return [None if spelling is NoneType else spelling]
    found = (option for each in get_args(spelling) for option in _opened(each))
    return sorted(found, key=lambda option: option is None)
