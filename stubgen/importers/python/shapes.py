"""The importer's form of a field type, and merging unions so that none overlaps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from types import NoneType

SCALARS = bool, int, float, str, bytes


@dataclass(eq=False)
class Kind:
    """A class that becomes a node type."""

    cls: type
    base: Kind | None
    children: list[Kind] = field(default_factory=list)

    @property
    def lineage(self) -> list[Kind]:
        return [self, *(self.base.lineage if self.base else ())]

    @property
    def family(self) -> list[Kind]:
        """Itself, then its descendants."""
        return [self, *(kind for child in self.children for kind in child.family)]


@dataclass(frozen=True)
class Extern:
    cls: type


@dataclass(frozen=True)
class Container:
    word: str
    """`list`, `tuple`, `dict` or `set`, as a schema means them."""
    parts: tuple[Shape, ...]


Atom = type | Kind | Extern | Container
"""A `type` is a scalar, an enum, `object` for anything, or a class not yet judged."""


@dataclass(frozen=True, eq=False)
class Shape:
    members: tuple[Atom, ...]
    names: tuple[Named, ...] = ()
    """The aliases that it was made from. They may help to spell it."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and {*self.members} == {*other.members}

    def __hash__(self) -> int:
        return hash(frozenset(self.members))

    def atoms(self) -> Iterator[Atom]:
        """Its members, and theirs."""
        for member in self.members:
            yield member
            for part in member.parts if isinstance(member, Container) else ():
                yield from part.atoms()

    def container(self, *words: str) -> Container | None:
        found = (m for m in self.members if isinstance(m, Container))
        return next((each for each in found if each.word in words), None)


@dataclass(frozen=True)
class Named:
    """A union that may become a named variant."""

    module: str
    name: str
    shape: Shape = field(compare=False)
    doc: str = field(compare=False)


def one(atom: Atom) -> Shape:
    return Shape((atom,))


ANY, NONE = one(object), one(NoneType)


def holding(word: str, *parts: Shape) -> Shape:
    return one(Container(word, parts))


def named(module: str, name: str, shape: Shape, doc: str = "") -> Shape:
    return Shape(shape.members, (Named(module, name, shape, doc), *shape.names))


def union(shapes: Iterable[Shape]) -> Shape:
    """The narrowest shape that admits them all, and that a schema allows."""
    shapes = list(shapes)
    members = dict.fromkeys(member for shape in shapes for member in shape.members)
    if object in members:
        return ANY
    kept: dict[object, Atom] = {}
    for member in members:
        if isinstance(member, Container):
            word = "list" if member.word == "tuple" else member.word
            other = kept.get(word)
            kept[word] = (
                _merge(other, member) if isinstance(other, Container) else member
            )
        elif not isinstance(member, Kind) or members.keys().isdisjoint(
            member.lineage[1:]
        ):
            kept[member] = member
    if "list" in kept and "set" in kept:  # Stored data could not tell them apart.
        return ANY
    names = dict.fromkeys(name for shape in shapes for name in shape.names)
    return Shape(tuple(kept.values()), tuple(names))


def _merge(a: Container, b: Container) -> Container:
    if (a.word, len(a.parts)) == (b.word, len(b.parts)):
        return Container(a.word, tuple(map(union, zip(a.parts, b.parts))))
    return Container("list", (union([*a.parts, *b.parts]),))


def replaced(shape: Shape, change: Callable[[type], Shape]) -> Shape:
    """`shape`, with each class in it changed at any depth."""

    def member(atom: Atom) -> Shape:
        if not isinstance(atom, Container):
            return change(atom) if isinstance(atom, type) else one(atom)
        if not atom.parts:  # A schema has no spelling for `tuple[()]`.
            return holding("list", ANY)
        return holding(atom.word, *(replaced(part, change) for part in atom.parts))

    def bare(shape: Shape) -> Shape:
        return union(map(member, shape.members))

    def renamed(old: Named) -> Named:
        return Named(old.module, old.name, replaced(old.shape, change), old.doc)

    return union([Shape((), tuple(map(renamed, shape.names))), bare(shape)])
