"""Each node type's fields, with types wide enough for its defaults and its children."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .annotations import suits_a_set
from .notes import Notes, title
from .records import REQUIRED, Attribute, attributes
from .selection import Selection
from .shapes import ANY, Container, Extern, Kind, Shape, holding, union
from .values import UNKNOWN, Value, describe

_WORDS: dict[type, tuple[str, ...]] = {
    tuple: ("list", "tuple"),
    frozenset: ("set",),
    dict: ("dict",),
}
"""The containers of a schema that can hold each container of a default."""


@dataclass(eq=False)
class Slot:
    """A field in one type, whether it declares or inherits it."""

    kind: Kind
    attribute: Attribute
    above: Slot | None
    shape: Shape
    default: Value | None
    is_argument: bool

    @property
    def first(self) -> Slot:
        """The one that the schema lists under `fields`."""
        return self.above.first if self.above else self

    @property
    def subject(self) -> str:
        return f"{title(self.kind.cls)}.{self.attribute.name}"

    def widen(self, shape: Shape, notes: Notes | None = None) -> None:
        """A schema lets a child only narrow a field, so the ancestors must follow."""
        wider = union([self.shape, shape])
        if notes and wider != self.shape:
            notes.add(self.subject, "is wider than its annotation, as a subclass's is")
        self.shape = wider
        if self.above:
            self.above.widen(wider, notes)


Slots = dict[Kind, dict[str, Slot]]


def lay_out(selection: Selection, notes: Notes) -> Slots:
    slots: Slots = {}
    for kind in selection.kinds.values():
        inherited = slots[kind.base] if kind.base else {}
        slots[kind] = dict(_slots(kind, inherited, selection, notes))
    pairs = [(s, s.above) for t in slots.values() for s in t.values() if s.above]
    for slot, above in pairs:
        above.widen(slot.shape, notes)
    for slot, above in pairs:
        # A field that reads as a list cannot be narrowed to a tuple of fixed length.
        if _has(slot.shape, "tuple") and _has(above.shape, "list"):
            slot.shape = above.shape
    return slots


def _has(shape: Shape, word: str) -> bool:
    return any(isinstance(a, Container) and a.word == word for a in shape.atoms())


def _slots(
    kind: Kind, inherited: dict[str, Slot], selection: Selection, notes: Notes
) -> Iterator[tuple[str, Slot]]:
    own = attributes(kind.cls)
    for name in {**inherited, **own}:
        above = inherited.get(name)
        attribute = own.get(name) or inherited[name].attribute
        default = selection.initials[attribute].value
        if name not in own:
            constant = getattr(kind.cls, name, REQUIRED)
            is_known = constant is not REQUIRED and not hasattr(constant, "__get__")
            default = describe(constant) if is_known else UNKNOWN
        is_argument = name in own and attribute.init
        shape = selection.shape(attribute)
        slot = Slot(kind, attribute, above, shape, default, is_argument)
        if default and not admits(shape, default, selection):
            slot.shape = union([shape, _shape_of(default, selection)])
            subject = attribute.subject if name in own else slot.subject
            notes.add(subject, "is wider than its annotation, to admit its default")
        if (
            name not in own
            and above
            and above.attribute.name in attributes(above.kind.cls)
        ):
            notes.add(slot.subject, "stays a field: a type has all those of its parent")
        yield name, slot


def item_shapes(shape: Shape, value: Value) -> list[Shape] | None:
    """What `shape` asks of each part of a container, if it takes such a one."""
    count = len(value.parts)
    if shape == ANY:
        return [ANY] * count
    container = shape.container(*_WORDS[value.cls])
    if not container or (container.word == "tuple" and len(container.parts) != count):
        return None
    return [container.parts[i % len(container.parts)] for i in range(count)]


def is_container(value: Value) -> bool:
    return value.cls in _WORDS


def admits(shape: Shape, value: Value, selection: Selection) -> bool:
    if shape == ANY or value == UNKNOWN:
        return True
    if is_container(value):
        items = item_shapes(shape, value)
        if items is not None:
            return all(admits(s, v, selection) for s, v in zip(items, value.parts))
    elif kind := selection.kinds.get(value.cls):
        return any(each in shape.members for each in kind.lineage)
    elif value.cls is int and float in shape.members and len(value.text) < 16:
        return True
    elif not value.opaque:
        return value.cls in shape.members
    externs = tuple(m.cls for m in shape.members if isinstance(m, Extern))
    if is_container(value):  # It may have been of any such class.
        return any(hasattr(cls, "__iter__") for cls in externs)
    return issubclass(value.cls, externs)


def _shape_of(value: Value, selection: Selection) -> Shape:
    if not is_container(value):
        return selection.settle(value.cls)
    parts = [_shape_of(part, selection) for part in value.parts]
    if value.cls is dict:
        return holding("dict", union(parts[::2] or [ANY]), union(parts[1::2] or [ANY]))
    item = union(parts or [ANY])
    if value.cls is tuple:
        return holding("list", item)
    return holding("set", item) if suits_a_set(item) else ANY
