"""Whether a field that stored data leaves out still loads with the same value."""

from __future__ import annotations

from collections.abc import Iterator

from .. import model
from ..model import Default, Field, Node, View, leaves
from ..naming.notation import spell_default
from .arguments import difference
from .pairing import Pairing, pair_fields


def fills_alike(
    pairing: Pairing, old: Field, new: Field, seen: set[Node] | None = None
) -> bool:
    """The same text may give another value, if what it calls or converts to changed."""
    if not (old.default and new.default):
        return not old.default and old.derive == new.derive
    spelled = {spell_default(d, pairing.name) for d in (old.default, new.default)}
    before, after = [*_pieces(old.default)], [*_pieces(new.default)]
    if len(spelled) > 1 or [*map(type, before)] != [*map(type, after)]:
        return False
    built: list[Node | View] = []
    for was, now in zip(before, after):
        if isinstance(was, model.Call) and isinstance(now, model.Call):
            if _static(was) != _static(now):
                return False
            built.append(was.target)
        elif isinstance(was, model.Converted):
            if difference(pairing, old.type, new.type, whole=True):
                return False
            classes = [t for t in leaves(old.type) if isinstance(t, (Node, View))]
            built += classes
            # A hook may return a node of any descendant.
            roots = {cls.node for cls in classes}
            built += (n for n in pairing.old_nodes if roots & {*n.lineage})
    seen = set() if seen is None else seen
    return all(_builds_alike(pairing, cls.node, seen) for cls in built)


def _builds_alike(pairing: Pairing, old: Node, seen: set[Node]) -> bool:
    new = pairing.node(old)
    if old in seen or new is None:
        return True
    seen.add(old)
    pairs = pair_fields(old, new)
    checks = [{c for n in node.lineage for c in n.checks} for node in (old, new)]
    order = [pairs.get(field) for field in old.positional]
    return (
        old.custom_new == new.custom_new
        and checks[1] <= checks[0]
        and order == list(new.positional[: len(order)])
        and all(
            fills_alike(pairing, before, after, seen)
            and not difference(pairing, before.type, after.type, whole=True)
            for before, after in pairs.items()
        )
    )


def _static(call: model.Call) -> str | None:
    owners: list[Node | View] = [*call.target.lineage]
    name = call.static or ""
    return next((cls.statics[name] for cls in owners if name in cls.statics), None)


def _pieces(default: Default) -> Iterator[Default]:
    yield default
    for part in model.default_parts(default):
        yield from _pieces(part)
