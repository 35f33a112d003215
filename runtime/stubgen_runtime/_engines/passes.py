"""`structural_map`: rewriting a program with a few functions."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from types import UnionType
from typing import TYPE_CHECKING, Any, overload

from .._backend import native
from .dispatch import split_rules, targets_of
from .rewrite import Run
from .rows import Table, table_for
from .walk import Order, is_pre

if TYPE_CHECKING:
    # A variant gives a checker nothing to solve these with, so they need a default.
    from typing_extensions import TypeForm, TypeVar

    A = TypeVar("A", default=Any)
    B = TypeVar("B", default=Any)
    C = TypeVar("C", default=Any)
    D = TypeVar("D", default=Any)
    E = TypeVar("E", default=Any)
    T = TypeVar("T")
else:
    from typing import TypeVar

    A, B, C, D, E = map(TypeVar, "ABCDE")

Rule = tuple[type[A] | UnionType, Callable[[A], object]]


@overload
def structural_map(
    root: object,
    # Each rule needs a type variable of its own for a checker to match its two halves.
    a: Rule[A] = ...,
    b: Rule[B] = ...,
    c: Rule[C] = ...,
    d: Rule[D] = ...,
    e: Rule[E] = ...,
    /,
    *more: Rule[Any],
    order: Order = ...,
    every_occurrence: bool = ...,
) -> Any: ...
@overload
def structural_map(
    root: object,
    a: Rule[A] = ...,
    b: Rule[B] = ...,
    c: Rule[C] = ...,
    d: Rule[D] = ...,
    e: Rule[E] = ...,
    /,
    *more: Rule[Any],
    order: Order = ...,
    every_occurrence: bool = ...,
    expect: TypeForm[T],
) -> T: ...
def structural_map(
    root: object,
    /,
    *rules: Any,
    order: Order = "post",
    every_occurrence: bool = False,
    expect: Any = Any,
) -> Any:
    """Rewrite nodes or scalars by rules `(cls, function)`. What is unchanged is kept.

    In post-order a function gets a node whose children are done, and its result is
    final. In pre-order it goes first, and the children of its result come next. With
    `expect`, a result of any other type is a `TypeError`.
    """
    if native:
        return native.structural_map(root, rules, order, every_occurrence, expect)
    return _map(root, rules, order, every_occurrence, expect)


def _map(
    root: object, rules: tuple[Any, ...], order: Order, every: bool, expect: object
) -> Any:
    """The native core also comes here, with any arguments that may be wrong."""
    targets, functions = split_rules(rules)
    if is_pre(order):
        run = Run(table_for(targets, ()), functions, (), every=every)
    else:
        mode = "rewrite" if every else "map"
        run = Run(table_for((), targets, mode), (), functions, every=every)
    return run.apply(root, expect)


@lru_cache(maxsize=256)
def _map_table(enters: bool, *classes: object) -> Table:
    """For the native core: the table of a map, straight from the classes of its rules."""
    targets = tuple(map(targets_of, classes))
    return table_for(targets, ()) if enters else table_for((), targets)
