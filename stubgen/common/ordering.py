"""A topological sort that keeps the schema's order wherever it can."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

_T = TypeVar("_T", bound=Hashable)


def in_dependency_order(
    items: Iterable[_T],
    needs: Callable[[_T], Iterable[_T]],
    on_cycle: Callable[[list[_T]], None] = lambda cycle: None,
) -> list[_T]:
    """`items`, each after what it needs and otherwise in the order given.

    A cycle is passed to `on_cycle`, starting at the item whose need closes it.
    """
    wanted = dict.fromkeys(items)
    done: dict[_T, None] = {}
    for start in wanted:
        path = {} if start in done else {start: iter(list(needs(start)))}
        while path:
            item = next(reversed(path))
            need = next((n for n in path[item] if n in wanted and n not in done), None)
            if need is None:
                done[path.popitem()[0]] = None
            elif need in path:
                trail = list(path)
                on_cycle([item, *trail[trail.index(need) : -1]])
            else:
                path[need] = iter(list(needs(need)))
    return list(done)


def spell_cycle(cycle: list[Any]) -> str:
    names = [str(getattr(item, "name", item)) for item in cycle]
    if len(names) > 8:
        names[7:] = ["..."]
    return " -> ".join([*names, names[0]])
