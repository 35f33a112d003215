"""What became of each old definition and field, and whether old values still fit.

Code knows a thing by its Python name, and stored data by its key or stored name. The
successor is what has the old Python name, or else what answers to the old stored one.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from ..model import (
    ANY,
    DTYPE,
    FLOAT,
    INT,
    Definition,
    DictOf,
    Enum,
    Extern,
    Field,
    Named,
    Node,
    OneOf,
    Package,
    SetOf,
    Type,
    View,
    inner_types,
    leaves,
    parts,
    with_parts,
)
from ..model.linking import revised
from ..model.relations import is_narrower
from ..naming.notation import spell_default
from ..naming.python import python_name


def definitions(package: Package) -> list[Named]:
    return [d for module in package.modules for d in module.definitions]


def full_name(definition: Definition) -> str:
    return f"{definition.module.name}.{python_name(definition)}"


def keys(definition: Named) -> tuple[str, ...]:
    """The type keys that it loads."""
    if isinstance(definition, Node):
        return definition.key, *definition.renamed_from
    return (definition.key,) if isinstance(definition, Enum) else ()


def is_opaque(type_: Type) -> bool:
    """Whether it is the extern that takes any object as it is."""
    return isinstance(type_, Extern) and type_.qualname == "object"


def stored_names(field: Field) -> tuple[str, ...]:
    return field.stored_name, *field.renamed_from


def pair_fields(old: Node, new: Node) -> dict[Field, Field]:
    """The successor of each field that has one.

    The last resort is a new field of the same type, as that looks like a rename.
    """
    tests: list[Callable[[Field, Field], bool]] = [
        lambda a, b: python_name(a) == python_name(b),
        lambda a, b: a.stored_name in stored_names(b),
        lambda a, b: _outline(a) == _outline(b),
    ]
    pairs: dict[Field, Field] = {}
    free = list(new.fields)
    for test in tests:
        for field in old.fields:
            found = (other for other in free if test(field, other))
            if field not in pairs and (successor := next(found, None)):
                pairs[field] = successor
                free.remove(successor)
    return pairs


def _outline(field: Field) -> tuple[str, bool]:
    return str(field.type), bool(field.derive)


def renamed_fields(old: Node, new: Node) -> dict[str, str]:
    """The new name of each old field that is kept."""
    return {a.name: b.name for a, b in pair_fields(old, new).items()}


class Pairing:
    def __init__(self, packages: Sequence[tuple[Package, Package]]) -> None:
        pairs = dict(packages)
        for old, new in packages:
            used = {package.name: package for package in new.with_uses}
            for package in old.with_uses:
                pairs.setdefault(package, used.get(package.name, Package.empty("")))
        self.old_nodes = [node for package in pairs for node in package.nodes]
        self.successors: dict[Type, Named] = {}
        for old, new in pairs.items():
            self._pair(old, new)

    @cached_property
    def predecessors(self) -> dict[Type, Type]:
        return {new: old for old, new in self.successors.items()}

    def reached(self, types: Iterable[Type]) -> set[Type]:
        """Every old type that a value of one of these may hold, at any depth."""

        def beyond(type_: Type) -> list[Type]:
            if isinstance(type_, Node):
                return [*(field.type for field in type_.fields), *self._children[type_]]
            return [type_.of] if isinstance(type_, View) else []

        return _closure(types, beyond)

    @cached_property
    def _children(self) -> dict[Node | None, list[Node]]:
        children = defaultdict(list)
        for node in self.old_nodes:
            children[node.base].append(node)
        return children

    @cached_property
    def in_keys(self) -> set[Type]:
        """Every old type that the key of a map may hold."""
        if any(type_ == ANY or is_opaque(type_) for type_ in self.held):
            return set(self.old_nodes)
        return self.reached(t.key for t in self.held if isinstance(t, DictOf))

    def _pair(self, old: Package, new: Package) -> None:
        visible = [
            d for package in reversed(new.with_uses) for d in definitions(package)
        ]
        by_name = {full_name(d): d for d in definitions(new)}
        by_key = {key: d for d in visible for key in keys(d)}
        for definition in definitions(old):
            key = next(iter(keys(definition)), "")
            for found in (by_name.get(full_name(definition)), by_key.get(key)):
                if found and type(found) is type(definition):
                    self.successors.setdefault(definition, found)

    def node(self, old: Node) -> Node | None:
        new = self.successors.get(old)
        return new if isinstance(new, Node) else None

    def name(self, definition: Definition) -> str:
        """What a definition of either version is called in the new one."""
        assert isinstance(definition, Named)
        return full_name(self.successors.get(definition, definition))

    @cached_property
    def held(self) -> set[Type]:
        """Every type that an old field mentions, through variants and views too."""
        return _closure(
            (field.type for node in self.old_nodes for field in node.declared),
            lambda t: [t.of, *t.where.values()] if isinstance(t, View) else [],
        )

    def is_same(self, old: Type, new: Type) -> bool:
        """Whether a type is as it was, but for changes to what it names."""
        forward = self._forward(old, approximate=False)
        return is_narrower(forward, new) and is_narrower(new, forward)

    def fits(self, old: Type, new: Type) -> bool:
        """Whether `new` admits every old value as it is."""
        return is_narrower(self._forward(old), _opened(new, loading=False))

    def loads(self, old: Type, new: Type) -> bool:
        """Whether `new` admits every old value once a loader has fitted it."""
        if ANY in leaves(new) and any(map(is_opaque, leaves(old))):
            return False  # A stored list or dict would load frozen.
        if (
            _count_sets(old)
            and (ANY in leaves(new) or any(map(is_opaque, leaves(new))))
            and _count_sets(new) < _count_sets(old)
        ):
            return False  # Only a set's own type makes a set of the stored array.
        new = _opened(new, loading=True)
        if DTYPE in leaves(old) and old != DTYPE and not {DTYPE, ANY} & {*leaves(new)}:
            return False  # Unless it is inline, a dtype is not stored as text.
        return is_narrower(self._forward(old), new)

    def is_still_held(self, old: Node, lost: Sequence[Node]) -> bool:
        """Whether the fields that took a node for one of its `lost` ancestors still do."""
        for view in (type_ for type_ in self.held if isinstance(type_, View)):
            asked = (leaf for type_ in view.where.values() for leaf in leaves(type_))
            if any(isinstance(t, (Node, View)) and t.node in lost for t in asked):
                return False
        for before, after in self._field_pairs():
            classes = [t for t in leaves(before.type) if isinstance(t, (Node, View))]
            if any(cls.node in lost for cls in classes):
                # Each place in a tuple or a map must take it, not just one of them.
                kept = _replaced(before.type, lost, old)
                if not self.loads(kept, after.type):
                    return False
        return True

    def view(self, old: View, new: View) -> View | None:
        """The old test in the new terms, if those can still state it."""
        of, node = self.successors.get(old.of), self.node(old.node)
        if not (isinstance(of, (Node, View)) and node):
            return None
        fields = pair_fields(old.node, node)
        if not all(field in fields for field in (*old.where, *old.equals)):
            return None
        where = {
            fields[f]: self._forward(t, approximate=False) for f, t in old.where.items()
        }
        # An old value names old classes, so one that is unchanged gives way to the new.
        kept = {(f.name, spell_default(v, self.name)): v for f, v in new.pins.items()}
        equals = {
            fields[f]: kept.get((fields[f].name, spell_default(v, self.name)), v)
            for f, v in old.equals.items()
        }
        return revised(new, of=of, exact=old.exact, where=where, equals=equals)

    def _field_pairs(self) -> Iterator[tuple[Field, Field]]:
        for old in self.old_nodes:
            if new := self.node(old):
                yield from pair_fields(old, new).items()

    def _forward(self, type_: Type, approximate: bool = True) -> Type:
        """An old type in the new terms.

        A class that is gone has its own verdict, so `approximate` puts in its place
        what is left of its values. It also opens a sealed type into its cases.
        """
        gone = type_ not in self.successors
        if isinstance(type_, Node) and approximate and (gone or type_.sealed):
            return OneOf(tuple(map(self._forward, type_.children)))
        if not gone:
            return self.successors[type_]
        if isinstance(type_, View) and approximate:
            return self._forward(type_.of)
        if is_opaque(type_):
            return ANY
        return with_parts(type_, [self._forward(p, approximate) for p in parts(type_)])


def _replaced(type_: Type, ancestors: Sequence[Node], node: Node) -> Type:
    if isinstance(type_, (Node, View)) and type_.node in ancestors:
        return node
    return with_parts(type_, [_replaced(p, ancestors, node) for p in parts(type_)])


def _count_sets(type_: Type) -> int:
    return sum(isinstance(each, SetOf) for each in inner_types(type_))


def _opened(type_: Type, loading: bool) -> Type:
    """A new type, widened to all that it really takes."""
    if is_opaque(type_):
        return ANY
    if loading and type_ == FLOAT:
        return OneOf((FLOAT, INT))
    return with_parts(type_, [_opened(part, loading) for part in parts(type_)])


def _closure(types: Iterable[Type], beyond: Callable[[Type], list[Type]]) -> set[Type]:
    """These types, their parts and what `beyond` gives for them, at any depth."""
    found = list(types)
    seen: set[Type] = set()
    for type_ in found:
        if type_ not in seen:
            seen.add(type_)
            found += [*parts(type_), *beyond(type_)]
    return seen
