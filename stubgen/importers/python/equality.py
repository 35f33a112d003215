"""What `==` means for each class, and which fields it looks at."""

from __future__ import annotations

from dataclasses import dataclass, field

from .notes import Notes
from .records import attributes, definer, is_hand_written
from .shapes import Kind
from .slots import Slot, Slots


@dataclass
class Equality:
    structural: set[Kind] = field(default_factory=set)
    variables: set[Kind] = field(default_factory=set)
    """Equal only to themselves, even inside a node that is compared by its fields."""
    ignored: set[Slot] = field(default_factory=set)


def judge_equality(slots: Slots, abstract: set[type], notes: Notes) -> Equality:
    result = Equality()
    concrete = [kind for kind in slots if kind.cls not in abstract]
    compared = {kind: _compared(kind.cls, notes) for kind in concrete}
    for kind in slots:
        below = [compared[each] is not None for each in kind.family if each in compared]
        if below and (below[0] if kind in compared else 2 * sum(below) > len(below)):
            result.structural.add(kind)

    votes: dict[Slot, list[tuple[Slot, bool]]] = {}
    for kind, names in compared.items():
        for name, slot in slots[kind].items():
            counts = slot.attribute.compared if names is None else name in names
            if names is None or name in attributes(kind.cls):
                votes.setdefault(slot.first, []).append((slot, counts))
    for first, cast in votes.items():
        if not any(counts for _, counts in cast):
            result.ignored.add(first)
        for slot, counts in cast:
            if not counts and first not in result.ignored:
                notes.add(slot.subject, "is compared, as it is in a related type")

    held = {
        atom
        for kind in result.structural
        for slot in slots[kind].values()
        if slot.first not in result.ignored
        for atom in slot.shape.atoms()
        if isinstance(atom, Kind)
    }
    for kind in concrete:
        if kind not in result.structural and not held.isdisjoint(kind.lineage):
            result.variables.add(kind)
    return result


def _compared(cls: type, notes: Notes) -> set[str] | None:
    """The fields that `==` compares, or `None` if it is identity."""
    owner = definer(cls, "__eq__")
    method = vars(owner)["__eq__"]
    if method is object.__eq__:
        return None
    if _is_the_decorators(method):
        return {name for name, each in attributes(owner).items() if each.compared}
    if is_hand_written(method):
        owner = next(
            c for c in reversed(cls.__mro__) if vars(c).get("__eq__") is method
        )
        notes.add(owner, "has its own __eq__, so check 'eq' in the types under it")
    if not _twins_are_equal(cls):
        return None
    return {name for name, each in attributes(cls).items() if each.compared}


def _is_the_decorators(method: object) -> bool:
    code = getattr(method, "__code__", None)
    return bool(code and code.co_filename.startswith(("<string>", "<attrs generated")))


def _twins_are_equal(cls: type) -> bool:
    """Try a class's own `__eq__`: some libraries write one in order to have identity."""
    try:
        twins: list[object] = [object.__new__(cls), object.__new__(cls)]
        for twin in twins:
            for name in attributes(cls):
                object.__setattr__(twin, name, ())
        return (twins[0] == twins[1]) is not False
    except Exception:  # noqa: BLE001 - It looked inside a field, so it is no identity.
        return True
