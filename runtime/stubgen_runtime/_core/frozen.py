"""Immutable containers: what lists and dicts become once a node holds them."""

from __future__ import annotations

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar

from .comparison import built

_K = TypeVar("_K")
_V_co = TypeVar("_V_co", covariant=True)


class FrozenMap(Mapping[_K, _V_co]):
    """The read-only mapping that a `dict[K, V]` field holds. It keeps insertion order."""

    __slots__ = ("_entries",)

    def __init__(
        self, entries: Mapping[_K, _V_co] | Iterable[tuple[_K, _V_co]] = ()
    ) -> None:
        self._entries: dict[_K, _V_co] = dict(entries)

    def __getitem__(self, key: _K) -> _V_co:
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[_K]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def items(self) -> ItemsView[_K, _V_co]:
        return self._entries.items()

    def values(self) -> ValuesView[_V_co]:
        return self._entries.values()

    def __hash__(self) -> int:
        return hash(frozenset(self._entries.items()))

    def __repr__(self) -> str:
        return repr(self._entries)


class _ReadOnly:
    """To the checkers, a method that a `FrozenList` refuses."""


def _refuse_change(self: object, /, *args: object, **kwargs: object) -> NoReturn:
    raise TypeError(
        "the list in a node's field is read-only; change a copy from list(...), "
        "and give that to the node's replace()"
    )


# It never changes, so unlike its base it is covariant.
class FrozenList(list[_V_co]):  # type: ignore[type-var]
    """The read-only list that a `list[T]` field holds under `sequences: list`.

    Slices, `+`, `*` and shallow copies give ordinary lists. It hashes as a tuple does.
    """

    __slots__ = ()

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __copy__(self) -> list[_V_co]:
        return list(self)

    if TYPE_CHECKING:
        append: ClassVar[_ReadOnly]  # type: ignore[assignment]
        extend: ClassVar[_ReadOnly]  # type: ignore[assignment]
        insert: ClassVar[_ReadOnly]  # type: ignore[assignment]
        remove: ClassVar[_ReadOnly]  # type: ignore[assignment]
        pop: ClassVar[_ReadOnly]  # type: ignore[assignment]
        clear: ClassVar[_ReadOnly]  # type: ignore[assignment]
        sort: ClassVar[_ReadOnly]  # type: ignore[assignment]
        reverse: ClassVar[_ReadOnly]  # type: ignore[assignment]
        __setitem__: ClassVar[None]  # type: ignore[assignment]
        __delitem__: ClassVar[None]  # type: ignore[assignment]
    else:
        append = extend = insert = remove = pop = clear = _refuse_change
        sort = reverse = __iadd__ = __imul__ = _refuse_change
        __setitem__ = __delitem__ = _refuse_change
        __init__ = object.__init__  # The base's would fill it again.

        def __new__(cls, items=(), /):
            new = list.__new__(cls)
            list.extend(new, items)
            # As with `()`, there is one empty list, so stored data has one entry for it.
            return new if new or cls is not FrozenList else EMPTY_LIST


EMPTY_LIST: FrozenList[Any] = list.__new__(FrozenList)
LISTS = tuple, FrozenList
"""The classes that the engines take as a list. A list that they rebuild keeps its class."""


def freeze(root: Any) -> Any:
    """Turn lists into tuples and dicts into maps, at any depth, keeping sharing.

    A `FrozenList` becomes a tuple too. Tuples and maps that need no change keep their
    identity, and other objects are opaque.
    Raises `ValueError` for a container that holds itself.
    """
    if not _is_container(root):
        return built(root)
    frozen: dict[int, Any] = {}
    entered: set[int] = set()
    stack = [(root, False)]
    while stack:
        value, leaving = stack.pop()
        is_map = isinstance(value, Mapping)
        items = value.values() if is_map else value
        if leaving:
            new = [frozen.get(id(item), built(item)) for item in items]
            same = all(a is b for a, b in zip(items, new))
            if same and type(value) in (tuple, FrozenMap):
                frozen[id(value)] = value
            else:
                frozen[id(value)] = FrozenMap(zip(value, new)) if is_map else tuple(new)
        elif id(value) not in frozen:
            if id(value) in entered:
                raise ValueError("a container that holds itself")
            entered.add(id(value))
            stack.append((value, True))
            stack.extend((item, False) for item in items if _is_container(item))
    return frozen[id(root)]


def _is_container(value: object) -> bool:
    # Other subclasses of tuple, such as named tuples, would lose their class.
    return type(value) in (tuple, FrozenMap, MappingProxyType) or isinstance(
        value, (list, dict)
    )
