"""Iteration. A root comes in; the nodes under it go out, one at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Literal, TypeVar, overload

from .._core.compile import Function
from .._core.frozen import freeze
from .._core.graph import ByClass
from .._core.node import Node
from .._core.node_forms import form_of
from .children import LAYOUTS, children
from .dispatch import targets_of

Order = Literal["pre", "post"]
_N = TypeVar("_N", bound=Node)


@overload
def structural_walk(
    root: object, *, order: Order = ..., every_occurrence: bool = ...
) -> Iterator[Node]: ...
@overload
def structural_walk(
    root: object, cls: type[_N], *, order: Order = ..., every_occurrence: bool = ...
) -> Iterator[_N]: ...
@overload
def structural_walk(
    root: object, cls: object, *, order: Order = ..., every_occurrence: bool = ...
) -> Iterator[Any]: ...
def structural_walk(
    root: object,
    cls: object = Node,
    *,
    order: Order = "post",
    every_occurrence: bool = False,
) -> Iterator[Any]:
    """Iterate over the distinct nodes of a type, view or variant, fields in order.

    With `every_occurrence`, a shared node comes once for each path to it.
    """
    form = form_of(cls)
    if not any(issubclass(target, Node) for target in targets_of(cls)):
        raise TypeError(f"structural_walk yields only nodes, and {form} is none")
    nodes = _walk(freeze(root), is_pre(order), every_occurrence)
    return nodes if cls is Node else filter(form.admits, nodes)


def is_pre(order: object) -> bool:
    if order not in ("pre", "post"):
        raise ValueError(f"order must be 'pre' or 'post', got {order!r}")
    return order == "pre"


_LEAVE = object()
"""On the stack, it lies over a node whose children have all been taken."""


def _walk(root: object, pre: bool, every_occurrence: bool) -> Iterator[Node]:
    seen: set[object] = set()
    stack: list[Any] = [root]
    expanders = _PRE if pre else _POST
    while stack:
        value = stack.pop()
        if value is _LEAVE:
            yield stack.pop()
        elif expand := expanders[type(value)]:
            expand(value, seen, stack)
            if every_occurrence:
                seen.clear()


def _expand_container(value: Any, seen: set[object], stack: list[Any]) -> None:
    if id(value) not in seen:
        seen.add(id(value))
        parts = value if type(value) is tuple else [c for _, c in children(value)]
        stack += parts[::-1]


def _expander(cls: type, pre: bool) -> Callable[..., None] | None:
    """A function that pushes what is to come of a value, unless it has been seen."""
    layout = LAYOUTS[cls]
    if not layout.is_node:
        return None if layout.is_leaf else _expand_container
    code = Function(f"{cls.__name__}.walk", ["node", "seen", "stack"])
    parts = [f"node.{field.name}" for field in reversed(layout.branches)]
    itself = ["node", code.bind(_LEAVE)]
    key = layout.key("node")
    code.add(f"if {key} in seen: return", f"seen.add({key})")
    code.add(f"stack += {', '.join(parts + itself if pre else itself + parts)}")
    return code.compile()


_PRE = ByClass(lambda cls: _expander(cls, pre=True))
_POST = ByClass(lambda cls: _expander(cls, pre=False))
