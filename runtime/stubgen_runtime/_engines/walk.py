"""Iterating over the nodes of a program."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, TypeVar, overload

from .._backend import native
from .._core.frozen import LISTS
from .._core.node import MIXINS, Node, is_view
from .._core.node_forms import form_of
from .._core.plan import PLANS
from .dispatch import targets_of
from .parts import as_root, parts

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
    targets = targets_of(cls)
    if not any(issubclass(t, Node) or t in MIXINS for t in targets):
        raise TypeError(f"structural_walk yields only nodes, and {form} is none")
    frozen, pre = as_root(root), is_pre(order)
    if not native:
        nodes = _walk(frozen, pre, every_occurrence)
    elif all(issubclass(target, Node) and not is_view(target) for target in targets):
        return native.walk(frozen, targets, pre, every_occurrence)
    else:
        nodes = native.walk(frozen, (Node,), pre, every_occurrence)
    return nodes if cls is Node else filter(form.admits, nodes)


def is_pre(order: object) -> bool:
    if order not in ("pre", "post"):
        raise ValueError(f"order must be 'pre' or 'post', got {order!r}")
    return order == "pre"


_LEAVE = object()
"""On the stack, it lies over a node whose children have all been taken."""


def _walk(root: object, pre: bool, every_occurrence: bool) -> Iterator[Node]:
    # Holding each value keeps its `id` its own, though a reader may have just made it.
    seen: dict[int, object] = {}
    stack: list[Any] = [root]
    while stack:
        value = stack.pop()
        if value is _LEAVE:
            yield stack.pop()
            continue
        if id(value) in seen:
            continue
        plan = PLANS[type(value)]
        if plan.shape == "leaf":
            continue
        if not every_occurrence:
            seen[id(value)] = value
        if plan.info is None:
            stack += _items(value)[::-1]
            continue
        if pre:
            yield value
        else:
            stack += value, _LEAVE
        stack += plan.children.read(value)[::-1]


def repeated_values(root: object) -> set[int]:
    """The `id` of each value to which two paths lead."""
    seen: dict[int, object] = {}
    repeated: set[int] = set()
    stack = [root]
    while stack:
        value = stack.pop()
        if (key := id(value)) in repeated:
            continue
        if key in seen:
            repeated.add(key)  # So is all below it, which is taken once more.
        seen[key] = value
        try:
            plan = PLANS[type(value)]
            if plan.shape != "leaf":
                stack += plan.children.read(value) if plan.info else _items(value)
        except Exception:  # noqa: BLE001, S112
            continue  # The caller will meet the same error, and knows the path.
    return repeated


def children(node: object) -> list[Node]:
    """The nodes directly below `node`, through lists and maps, once for each place."""
    found = []
    stack = _items(as_root(node))[::-1]
    while stack:
        value = stack.pop()
        if isinstance(value, Node):
            found.append(value)
        else:
            stack += _items(value)[::-1]
    return found


def _items(value: Any) -> list[Any]:
    return list(value) if type(value) in LISTS else [part for _, part in parts(value)]
