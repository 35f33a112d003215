"""Taking a value apart into its children, and putting it together over new ones."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any, NoReturn

from .._core.comparison import built
from .._core.containers import repack, unpack
from .._core.forms import Refusal, describe
from .._core.frozen import LISTS, FrozenList, FrozenMap, freeze
from .._core.info import FieldInfo
from .._core.node import UNSET, Node, is_iterator
from .._core.plan import PLANS, reveal
from .leaves import same_leaf
from .paths import Entry, Step

_FROZEN_AS = (list, tuple), (FrozenList, tuple), (dict, FrozenMap)


class Splice:
    """As a handler's result: these items take the place of one item in its list."""

    __slots__ = ("items",)

    def __init__(self, items: Iterable[object]) -> None:
        if isinstance(items, (Node, str, bytes)) or not isinstance(items, Iterable):
            raise TypeError(f"Splice takes a list of items, got {describe(items)}")
        self.items: tuple[Any, ...] = freeze(spliced(items))

    def __repr__(self) -> str:
        return f"Splice({list(self.items)!r})"


def spliced(results: Iterable[Any]) -> tuple[Any, ...]:
    """`results` as a list, with the items of each `Splice` in its place."""
    items = tuple(results)
    if Splice not in map(type, items):
        return items
    return tuple(x for r in items for x in (r.items if type(r) is Splice else (r,)))


def refuse_splice(blame: list[Step], step: Step) -> NoReturn:
    blame.append(step)
    raise TypeError("a Splice can only take the place of an item in a list")


def parts(value: Any) -> list[tuple[Step, Any]]:
    """The children of any value, each after the step to it.

    A map gives each key that is no leaf, and then its value. Another container that
    holds a node has one child, which is the list or map of its items.
    """
    plan = PLANS[type(value)]
    if plan.shape == "list":
        return list(enumerate(value))
    if plan.shape == "map":
        return [
            (Entry(key), part)
            for key, item in value.items()
            for part in ((item,) if is_leaf(key) else (key, item))
        ]
    if plan.shape == "container":
        return [] if (items := unpack(value)) is None else [(None, items)]
    return list(zip(plan.children.steps, plan.children.read(value)))


def rebuild(value: Any, results: Sequence[Any], blame: list[Step]) -> Any:
    """`value` with `results` for its `parts`, or itself if none of them is new.

    A node is built as `replace` builds it. If it refuses, the steps from it to the
    child at fault are added to `blame`, where that is plain.
    """
    plan = PLANS[type(value)]
    if plan.info is not None:
        changes = changes_to(value, results)
        return replace(value, changes, blame) if changes else value
    olds = value if plan.shape == "list" else [old for _, old in parts(value)]
    if not any(map(is_new, olds, results, repeat(plan.shape == "container"))):
        return value
    if plan.shape == "container":
        return repack(value, results[0])
    if plan.shape == "list":
        return type(value)(results)
    rest = iter(results)
    return new_map((key if is_leaf(key) else next(rest), next(rest)) for key in value)


def changes_to(node: Any, results: Sequence[Any]) -> dict[FieldInfo, object]:
    """The fields that `replace` must be given, for `node` to have these children."""
    route = PLANS[type(node)].children
    return {
        field.info: reveal(field, new)
        for field, old, new in zip(route.fields, route.read(node), results)
        if new is not old
        and not field.info.derived
        and is_new(old, new, field.holds_externs)
    }


def replace(node: Any, changes: Mapping[FieldInfo, object], blame: list[Step]) -> Any:
    """`node.replace(...)`, with `blame` as in `rebuild`."""
    given = map(changes.get, node._info_._given_fields, repeat(UNSET))
    try:
        return node._replace_(*given)
    except Exception:
        blame += culprit(changes)
        raise


def is_leaf(value: object) -> bool:
    shape = PLANS[type(value)].shape
    return shape == "leaf" or (shape == "container" and unpack(value) is None)


def is_new(old: Any, new: Any, is_copy: bool = False) -> bool:
    """`is_copy` says that each reading makes `old` afresh, so its parts must decide."""
    if new is old or type(new) is not type(old):
        return new is not old
    shape = PLANS[type(old)].shape
    if is_copy and shape in ("list", "map"):
        olds, news = (v if shape == "list" else list(v.items()) for v in (old, new))
        return len(old) != len(new) or any(map(is_new, olds, news, repeat(True)))
    return not (is_leaf(old) and same_leaf(old, new))


def new_map(pairs: Iterable[tuple[Any, Any]]) -> FrozenMap[Any, Any]:
    entries = {}
    for key, item in pairs:
        if key in entries:
            raise TypeError(f"two keys of a map became the same {describe(key)}")
        entries[key] = item
    return FrozenMap(entries)


def culprit(changes: Mapping[FieldInfo, object]) -> list[Step]:
    """The way to the new value that a node refused, if that is plain."""
    for field, value in changes.items():
        try:
            field._form.coerce(value)
        except Refusal as refusal:
            index = refusal.path[1:].partition("]")[0]
            listed = type(value) in LISTS and index.isdecimal()
            return [field, int(index)] if listed else [field]
        except Exception:  # noqa: BLE001 - A conversion hook refused it.
            return [field]
    return list(changes) if len(changes) == 1 else []


def drained(root: Any) -> Any:
    """`root` in a form that can be read twice. An iterator stands for a list."""
    return list(root) if is_iterator(root) else root


def as_root(root: object) -> Any:
    """A caller's root as the engines take it."""
    return freeze(drained(root))


def like_root(root: Any, frozen: object, result: Any) -> Any:
    """The outcome of rewriting `frozen`, which is `as_root(root)`, for the caller."""
    if is_iterator(root):
        return list(result)
    if result is frozen:
        return built(root)
    if (type(root), type(result)) in _FROZEN_AS:
        return type(root)(result)
    return built(result)
