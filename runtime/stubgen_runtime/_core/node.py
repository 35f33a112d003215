"""The base of every node class, as the engines and the type checkers see it."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self
from weakref import WeakSet

if TYPE_CHECKING:
    from .info import TypeInfo


class _Unset:
    def __repr__(self) -> str:
        return "<unset>"


UNSET: Any = _Unset()
"""An omitted argument: the default for `new`, the present value for `replace`."""

NODE_MEMBERS = frozenset({"new", "from_fields", "into", "replace", "shallow_copy"})
KEPT_NAMES = NODE_MEMBERS | {
    f"__{name}__"
    for name in (
        *("new", "init", "del", "class", "slots", "dict", "weakref", "match_args"),
        *("eq", "ne", "hash", "setattr", "delattr", "getattribute", "init_subclass"),
        *("copy", "deepcopy", "replace", "reduce", "reduce_ex", "debug"),
        *("module", "qualname", "doc", "annotations", "classcell"),
    )
}
"""Every node has its own of these, so no hook or mixin may supply one."""

MIXINS: WeakSet[type] = WeakSet()
"""The hand-written classes that some node class derives from."""


class Node:
    """An immutable IR node. Every generated class derives from this one."""

    __slots__ = ("__weakref__",)

    if TYPE_CHECKING:
        _info_: ClassVar[TypeInfo]

        # Each class gets its own of these from `_generated`. Fields go in stored order.

        @classmethod
        def _new_(cls, *underived_fields: object) -> Self: ...

        @classmethod
        def _from_fields_(cls, *fields: object) -> Self: ...

        @classmethod
        def _unchecked_(cls, *fields: object) -> Self: ...

        @classmethod
        def _into_(cls, value: object) -> Self: ...

        def _replace_(self, *underived_fields: object) -> Self: ...

        def _values_(self) -> tuple[Any, ...]: ...

    @classmethod
    def into(cls, value: object) -> Self:
        """Coerce `value` as a field of this type would, or raise `TypeError`."""
        return cls._into_(value)

    def shallow_copy(self) -> Self:
        """Return a new node over the same field objects."""
        return self._unchecked_(*self._values_())

    __copy__ = shallow_copy

    if not TYPE_CHECKING:
        # If type checkers saw `__setattr__`, they would allow any assignment.

        def __setattr__(self, name: str, value: object) -> NoReturn:
            raise AttributeError(
                f"{self._info_.key} is immutable; use replace({name}=...) for a copy"
            )

        def __delattr__(self, name: str) -> NoReturn:
            raise AttributeError(f"{self._info_.key} is immutable")


def is_view(cls: object) -> bool:
    """Whether `cls` is a view: a class to `isinstance`, but with no instances."""
    return hasattr(type(cls), "_makes_views_") and Node in getattr(cls, "__mro__", ())


def is_iterator(value: object) -> bool:
    """Whether one reading uses it up. A node with a `__next__` hook is still a node."""
    return not isinstance(value, Node) and isinstance(value, Iterator)


_END = IndexError, StopIteration
"""What ends Python's own iteration by index."""


def iterate_by_index(node: Any) -> Iterator[Any]:
    """`__iter__` for a class that has only `__getitem__`.

    Python would ask for `node[0]`, `node[1]` and so on until an `IndexError`. A hook that
    builds a node for any index never raises one, so this first tries the largest.
    """
    with suppress(Exception):
        try:
            node[sys.maxsize]
        except _END:
            return _items(node)
    raise TypeError(
        f"{node._info_.key} is not iterable: it has __getitem__ but no __iter__"
    )


def _items(node: Any) -> Iterator[Any]:
    with suppress(*_END):
        for index in count():
            yield node[index]
