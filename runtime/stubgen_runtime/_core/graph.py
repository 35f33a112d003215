"""List the distinct parts of a program, for every copy and stored format."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, TypeVar

from .forms import describe
from .frozen import FrozenList, FrozenMap
from .node import Node

_T = TypeVar("_T")

Split = Callable[[Any], Sequence[Any]]
"""Gives the parts of a node or a container."""


class ByClass(dict[type, _T]):
    """What `make` gives for each class, worked out when it is first wanted."""

    def __init__(self, make: Callable[[Any], _T]) -> None:
        self.make = make

    def __missing__(self, cls: type) -> _T:
        return self.setdefault(cls, self.make(cls))


class Cycle(ValueError):
    def __init__(self, value: object) -> None:
        super().__init__(f"cannot store a {type(value).__name__} that holds itself")
        self.value = value


def splitter(cls: type) -> Split | None:
    """How a class of value comes apart; `None` for a leaf. Keys alternate with values."""
    if issubclass(cls, Node):
        return reader([field.name for field in cls._info_.fields])
    if cls in (tuple, list, FrozenList):
        return tuple
    if cls in (FrozenMap, dict):
        return lambda entries: tuple(chain.from_iterable(entries.items()))
    return None


def reader(names: Sequence[str]) -> Split:
    """A function that gives these attributes of a node, as a tuple."""
    if len(names) == 1:  # Given one name, `attrgetter` makes no tuple.
        return lambda node: (getattr(node, names[0]),)
    return attrgetter(*names) if names else lambda node: ()


def post_order(
    root: object, splitters: Mapping[type, Split | None], done: Container[int]
) -> Iterator[tuple[Any, Sequence[Any]]]:
    """Each distinct value that has a splitter, with its parts, and after them.

    The caller adds the `id` of each value to `done` before it asks for the next.
    """
    stack: list[tuple[Any, Sequence[Any], Iterator[Any]]] = []
    value: Any = None
    parts: Sequence[Any] = ()
    unvisited = iter((root,))
    next_check = 32
    while True:
        for part in unvisited:
            if id(part) not in done and (split := splitters[type(part)]):
                stack.append((value, parts, unvisited))
                value, parts = part, split(part)
                unvisited = iter(parts)
                # A cycle grows the stack without end, so an occasional check finds it.
                if len(stack) == next_check:
                    next_check *= 2
                    _refuse_repeats(frame[0] for frame in stack[1:])
                break
        else:
            if not stack:
                return
            yield value, parts
            value, parts, unvisited = stack.pop()


def _refuse_repeats(path: Iterator[object]) -> None:
    """The last value alone would not do, as a splitter may make its parts afresh."""
    seen: set[int] = set()
    for value in path:
        if id(value) in seen:
            raise Cycle(value)
        seen.add(id(value))


def unstorable(
    root: object, splitters: Mapping[type, Split | None], leaf: object
) -> TypeError:
    """The error for an object that text cannot hold, naming a field that holds it."""
    reason = f"cannot store {describe(leaf)} as text; convert it, or use pickle"
    holders = {id(leaf)}
    done: dict[int, object] = {}
    for value, parts in post_order(root, splitters, done):
        done[id(value)] = value
        if any(id(part) in holders for part in parts):
            holders.add(id(value))
            for field in value._info_.fields if isinstance(value, Node) else ():
                if id(getattr(value, field.name)) in holders:
                    return TypeError(f"{field._place}: {reason}")
    return TypeError(reason)
