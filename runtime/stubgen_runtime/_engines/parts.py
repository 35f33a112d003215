"""Taking a value apart into its children, and putting it together over new ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from operator import is_
from typing import Any

from .._core.containers import repack, unpack
from .._core.forms import Refusal, describe
from .._core.frozen import FrozenMap, freeze
from .._core.info import FieldInfo
from .._core.node import UNSET
from .._core.plan import PLANS, reveal
from .leaves import same_leaf
from .paths import Entry, Step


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
            for part in ((item,) if _is_leaf(key) else (key, item))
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
        olds = plan.children.read(value)
        if all(map(is_, olds, results)):
            return value
        changes = {
            field.info: reveal(field, new)
            for field, old, new in zip(plan.children.fields, olds, results)
            if not field.info.derived and _is_new(old, new, field.holds_externs)
        }
        return replace(value, changes, blame) if changes else value
    olds = value if plan.shape == "list" else [old for _, old in parts(value)]
    if not any(map(_is_new, olds, results, repeat(plan.shape == "container"))):
        return value
    if plan.shape == "container":
        return repack(value, results[0])
    return tuple(results) if plan.shape == "list" else _new_map(value, iter(results))


def replace(node: Any, changes: Mapping[FieldInfo, object], blame: list[Step]) -> Any:
    """`node.replace(...)`, with `blame` as in `rebuild`."""
    given = [changes.get(f, UNSET) for f in node._info_.fields if not f.derived]
    try:
        return node._replace_(*given)
    except Exception:
        blame += _culprit(changes)
        raise


def _is_leaf(value: object) -> bool:
    return PLANS[type(value)].shape == "leaf"


def _is_new(old: Any, new: Any, is_copy: bool) -> bool:
    """`is_copy` says that each reading makes `old` afresh, so its parts must decide."""
    if new is old or type(new) is not type(old):
        return new is not old
    shape = PLANS[type(old)].shape
    if is_copy and shape in ("list", "map"):
        olds, news = (v if shape == "list" else list(v.items()) for v in (old, new))
        return len(old) != len(new) or any(map(_is_new, olds, news, repeat(True)))
    is_leaf = shape == "leaf" or (shape == "container" and unpack(old) is None)
    return not (is_leaf and same_leaf(old, new))


def _new_map(old: FrozenMap[Any, Any], results: Iterator[Any]) -> object:
    entries = {}
    for key in old:
        new = key if _is_leaf(key) else next(results)
        if new in entries:
            raise TypeError(f"two keys of a map became the same {describe(new)}")
        entries[new] = next(results)
    return FrozenMap(entries)


def _culprit(changes: Mapping[FieldInfo, object]) -> list[Step]:
    """The way to the new value that a node refused, if that is plain."""
    for field, value in changes.items():
        try:
            field._form.coerce(value)
        except Refusal as refusal:
            index = refusal.path[1:].partition("]")[0]
            listed = type(value) is tuple and index.isdecimal()
            return [field, int(index)] if listed else [field]
        except Exception:  # noqa: BLE001 - A conversion hook refused it.
            return [field]
    return list(changes) if len(changes) == 1 else []


def as_root(root: object) -> Any:
    """A caller's root as the engines take it. An iterator stands for a list."""
    return freeze(list(root) if isinstance(root, Iterator) else root)


def like_root(root: Any, frozen: object, result: Any) -> Any:
    """The outcome of rewriting `frozen`, which is `as_root(root)`, for the caller."""
    if isinstance(root, Iterator):
        return list(result)
    if result is frozen:
        return root
    if (type(root), type(result)) in ((list, tuple), (dict, FrozenMap)):
        return type(root)(result)
    return result
