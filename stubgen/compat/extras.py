"""The changes to what users add to a type: its mixins, and the data under `x-` keys."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..model import Node
from ..naming.notation import spell_data
from .changes import Breaks, Change
from .pairing import full_name


def mixin_changes(old: Node, new: Node) -> Iterator[Change]:
    """A mixin that a class inherits is told of the ancestor, so repeats are equal."""
    before, after = (
        {mixin: owner for owner in node.lineage for mixin in owner.mixins}
        for node in (old, new)
    )
    for mixin, owner in before.items():
        if mixin not in after:
            what = f"no longer has the mixin {mixin}"
            yield Change(full_name(owner), what, Breaks.CODE, "remove its uses")
    for mixin, owner in after.items():
        if mixin not in before:
            advice = "check that it overrides nothing"
            yield Change(full_name(owner), f"has the new mixin {mixin}", advice=advice)
    kept = set(old.mixins) & set(new.mixins)
    if [m for m in old.mixins if m in kept] != [m for m in new.mixins if m in kept]:
        advice = "restore the order, unless they have no member in common"
        yield Change(full_name(old), "reorders its mixins", Breaks.CODE, advice)


def extra_changes(
    subject: str, old: Mapping[str, object], new: Mapping[str, object]
) -> Iterator[Change]:
    advice = "check the code that reads it from 'extra'"
    for key in {**old, **new}:
        if key not in new:
            yield Change(subject, f"no longer has {key!r}", Breaks.CODE, advice)
        elif key not in old:
            yield Change(subject, f"now has {key!r}")
        elif spell_data(old[key], sort=True) != spell_data(new[key], sort=True):
            what = (
                f"changes {key!r} from {spell_data(old[key])} to {spell_data(new[key])}"
            )
            yield Change(subject, what, advice=advice)
