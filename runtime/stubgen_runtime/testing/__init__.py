"""Random programs for property tests. Needs Hypothesis."""

from __future__ import annotations

import math
import operator
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from types import ModuleType
from typing import Any, TypeVar, overload

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError(
        "random programs need Hypothesis; run `pip install hypothesis`"
    ) from error

from .._core.forms import alternatives, describe
from .._core.node import Node, is_view
from .._core.node_forms import Instance, Viewed, form_of
from .._core.package import with_uses
from ._builder import Builder
from ._catalog import TypeCatalog
from ._chooser import Chooser

__all__ = ["nodes"]

_T = TypeVar("_T")
# The keys are classes. A checker would refuse a dict with narrower keys than `type`.
_Overrides = Mapping[Any, st.SearchStrategy[Any]]
_Weights = Mapping[Any, float]


@overload
def nodes(
    cls: type[_T],
    *packages: ModuleType,
    max_size: int = ...,
    free: Iterable[Node] = ...,
    overrides: _Overrides | None = ...,
    weights: _Weights | None = ...,
) -> st.SearchStrategy[_T]: ...
@overload
def nodes(
    cls: object,
    *packages: ModuleType,
    max_size: int = ...,
    free: Iterable[Node] = ...,
    overrides: _Overrides | None = ...,
    weights: _Weights | None = ...,
) -> st.SearchStrategy[Any]: ...
def nodes(
    cls: object,
    *packages: ModuleType,
    max_size: int = 40,
    free: Iterable[Node] = (),
    overrides: _Overrides | None = None,
    weights: _Weights | None = None,
) -> st.SearchStrategy[Any]:
    """A strategy for well-typed, well-scoped nodes of a type, view or variant.

    Args:
        packages: Where the classes come from, with the packages that these use.
            The package that defines `cls` is always one.
        max_size: Roughly the most nodes in a program, not counting details such as
            types and binders.
        free: Variables that may be used anywhere. No other is free, unless `cls`
            is itself a class of variable.
        overrides: Strategies that replace the built-in ones for a node class, an
            enum, an extern, `DType` or a scalar such as `int`. `st.nothing()`
            leaves out a node class and its descendants.
        weights: How many times likelier than usual a node class and its descendants
            are, where there is a choice. A weight of 0 leaves them out.

    Drawing raises `ValueError` if a long search finds no such node.
    """
    form = form_of(cls)
    forms = alternatives(form)
    homes = [
        getattr(f, "view", f.cls) for f in forms if isinstance(f, (Instance, Viewed))
    ]
    modules = [*packages, *(sys.modules[c.__module__] for c in homes if c is not Node)]
    strategies = _checked_overrides(overrides or {})
    left_out = {key: 0 for key, strategy in strategies.items() if strategy.is_empty}
    weighted = _checked_weights(weights or {}) | left_out
    catalog = TypeCatalog(with_uses(modules), weighted)
    visible = _checked_variables(free)
    size = _checked_size(max_size)

    @st.composite
    def programs(draw: st.DrawFn) -> Any:
        builder = Builder(
            catalog,
            Chooser(draw(st.randoms(use_true_random=False))),
            {key: partial(draw, strategy) for key, strategy in strategies.items()},
            lambda extern: draw(st.from_type(extern)),
            lambda build: draw(_group(build)),
        )
        return builder.program(form, size >> draw(st.sampled_from([2, 1, 0])), visible)

    return programs()


def _checked_size(max_size: int) -> int:
    try:
        return operator.index(max_size)
    except TypeError:
        raise TypeError(f"max_size must be an int, got {describe(max_size)}") from None


def _checked_variables(free: Iterable[Node]) -> tuple[Node, ...]:
    if isinstance(free, Node):
        raise TypeError(f"free takes a list of variables, got {describe(free)}")
    variables = tuple(free)
    for variable in variables:
        if not isinstance(variable, Node):
            _warn(f"free takes variables, so {describe(variable)} has no effect")
    return variables


def _checked_overrides(overrides: _Overrides) -> dict[type, st.SearchStrategy[Any]]:
    for cls, strategy in overrides.items():
        name = getattr(cls, "__name__", cls)
        if not isinstance(strategy, st.SearchStrategy):
            raise TypeError(
                f"the override for {name} must be a strategy, such as st.just(value), "
                f"got {describe(strategy)}"
            )
        if not isinstance(cls, type) or is_view(cls):
            _warn(
                f"the override for {name} has no effect; overrides are for classes, "
                "and not for views or variants"
            )
        elif issubclass(cls, Node) and cls._info_.abstract and not strategy.is_empty:
            _warn(
                f"the override for {name} has no effect, as it is abstract; "
                "give one for each descendant that it should replace"
            )
    return dict(overrides)


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=4)


def _checked_weights(weights: _Weights) -> dict[type, float]:
    for cls, weight in weights.items():
        if not (isinstance(cls, type) and issubclass(cls, Node)) or is_view(cls):
            raise TypeError(
                "weights are for node classes, and not for views, variants or other "
                f"classes such as {getattr(cls, '__name__', cls)}"
            )
        if not (isinstance(weight, (int, float)) and 0 <= weight < math.inf):
            raise ValueError(
                f"the weight of {cls.__name__} must be a finite number from 0 up, "
                f"not {weight!r}"
            )
    return dict(weights)


@st.composite
def _group(draw: st.DrawFn, build: Callable[[], Node]) -> Node:
    return draw(st.just(build))()
