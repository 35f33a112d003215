"""Random programs for property tests. Needs Hypothesis."""

from __future__ import annotations

import sys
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

from .._core.node import Node
from .._core.node_forms import Instance, Viewed, form_of
from .._core.package import with_uses
from ._nodes import Builder
from ._types import Menu, alternatives

__all__ = ["nodes"]

_T = TypeVar("_T")
_Overrides = Mapping[type, st.SearchStrategy[Any]]


@overload
def nodes(
    cls: type[_T],
    *packages: ModuleType,
    max_size: int = ...,
    free: Iterable[Node] = ...,
    overrides: _Overrides | None = ...,
) -> st.SearchStrategy[_T]: ...
@overload
def nodes(
    cls: object,
    *packages: ModuleType,
    max_size: int = ...,
    free: Iterable[Node] = ...,
    overrides: _Overrides | None = ...,
) -> st.SearchStrategy[Any]: ...
def nodes(
    cls: object,
    *packages: ModuleType,
    max_size: int = 40,
    free: Iterable[Node] = (),
    overrides: _Overrides | None = None,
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

    Drawing raises `ValueError` if a long search finds no such node.
    """
    form = form_of(cls)
    forms = alternatives(form)
    homes = [
        getattr(f, "view", f.cls) for f in forms if isinstance(f, (Instance, Viewed))
    ]
    modules = [*packages, *(sys.modules[c.__module__] for c in homes if c is not Node)]
    strategies = dict(overrides or {})
    left_out = {key for key, strategy in strategies.items() if strategy.is_empty}
    menu = Menu(with_uses(modules), left_out)
    visible = tuple(free)

    @st.composite
    def programs(draw: st.DrawFn) -> Any:
        builder = Builder(
            menu,
            draw(st.randoms(use_true_random=False)),
            {key: partial(draw, strategy) for key, strategy in strategies.items()},
            lambda extern: draw(st.from_type(extern)),
            lambda build: draw(_group(build)),
        )
        return builder.program(
            form, max_size >> draw(st.sampled_from([2, 1, 0])), visible
        )

    return programs()


@st.composite
def _group(draw: st.DrawFn, build: Callable[[], Node]) -> Node:
    return draw(st.just(build))()
