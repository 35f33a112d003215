"""What the passes of `resolve` share: the declared names, and how to look one up."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ..common.errors import Copy, Place, Problems, quote
from ..model import (
    BROKEN,
    BUILTINS,
    Definition,
    Field,
    Module,
    Named,
    Node,
    OneOf,
    Package,
    SetOf,
    Type,
    Variant,
    View,
)
from ..naming.python import DEFINITION_RESERVED, escape, python_name

MAX_CHAIN = 100
"""The longest chain of bases, or of views."""

_COPIED = Node, View, Variant
"""The definitions that `extends` copies."""

_D = TypeVar("_D", bound=Definition)


@dataclass(frozen=True)
class Extension:
    """The module that another `extends`, and what it does not copy."""

    base: Module
    removed: Mapping[str, Place]


@dataclass(frozen=True)
class Context:
    package: Package
    problems: Problems
    names: Mapping[Module, Mapping[str, Named]]
    """The definitions of this package's modules and of those it uses, by Python name."""
    specs: Mapping[Definition, Any]
    """What the file says of each definition."""
    damaged: frozenset[Definition]
    """Definitions that lost a part to a reported mistake."""
    lost: frozenset[str]
    """Names whose definitions were reported and dropped."""
    incomplete: bool
    """A file or a package could not be read, so an unknown name may be in it."""
    extensions: Mapping[Module, Extension]
    unions: list[tuple[OneOf, Place, str]] = dataclasses.field(default_factory=list)
    """Collects every `A | B` as written, to be checked once the hierarchy is known."""
    sets: list[tuple[SetOf, Place, str]] = dataclasses.field(default_factory=list)
    """Collects every `set[T]` likewise, since `T` may be a variant."""

    def own(self, kind: type[_D]) -> list[_D]:
        """The package's definitions of one kind."""
        every = (d for m in self.package.modules for d in self.names[m].values())
        return [definition for definition in every if isinstance(definition, kind)]

    def without(self, dropped: Collection[Definition]) -> Context:
        """A context in which these definitions are lost."""
        gone = set(dropped)
        names = {
            module: {name: d for name, d in table.items() if d not in gone}
            for module, table in self.names.items()
        }
        lost = self.lost | {definition.name for definition in gone}
        return dataclasses.replace(self, names=names, lost=lost)

    def is_too_deep(self, definition: Definition, depth: int, place: Place) -> bool:
        """Reports a chain that is."""
        if depth > MAX_CHAIN:
            message = f"{definition} is over {MAX_CHAIN} levels deep; flatten it"
            self.problems.add(place, message)
        return depth > MAX_CHAIN

    def visible(self, module: Module) -> list[Module]:
        """The modules whose names `module` may use."""
        own = module.package
        used = [own.uses[name] for name in module.uses if name in own.uses]
        packages = dict.fromkeys(p for package in used for p in package.with_uses)
        return [m for package in (own, *packages) for m in package.modules]

    def find(self, name: str, module: Module, place: Place) -> list[Type]:
        """What a name at `place` could mean: more than one thing if it is ambiguous."""
        found = self._meaning(name, module, place)
        return found if isinstance(found, list) else []

    def _meaning(self, name: str, module: Module, place: Place) -> list[Type] | Place:
        """As `find`, but for a name that was removed, the place that removes it.

        A name is read in the module that wrote it. If it means something there that
        `module` has through `extends`, then it means the version that `module` has.
        """
        if module not in self.extensions:
            return self._find(name, module)
        chain = self._chain(module)
        writer = module
        if isinstance(copy := place.source, Copy):
            writer = next(m for m in chain if m.full_name == copy.module)
        qualifier, _, last = name.rpartition(".")
        attribute = escape(last, DEFINITION_RESERVED)
        if not qualifier and last not in BUILTINS:
            homes = self._chain(writer)
        else:
            is_own = qualifier in ("", writer.name, writer.full_name) and name != "None"
            homes = [writer] if is_own else []
        if any(attribute in self.names[home] for home in homes):
            for each in chain:
                if found := self.names[each].get(attribute):
                    # Where a mistake lost the copy, the original is no stand-in.
                    is_lost = each is not module and isinstance(found, _COPIED)
                    return [] if is_lost and found.name in self.lost else [found]
                removed = self.extensions[each].removed
                if entry := removed.get(last) or removed.get(last.removesuffix("_")):
                    return entry
        return self._find(name, writer)

    def _chain(self, module: Module) -> list[Module]:
        """The module, then those that it extends."""
        chain = [module]
        while chain[-1] in self.extensions:
            chain.append(self.extensions[chain[-1]].base)
        return chain

    def _find(self, name: str, module: Module) -> list[Type]:
        qualifier, _, last = name.rpartition(".")
        attribute = escape(last, DEFINITION_RESERVED)
        if not qualifier and attribute in self.names[module] and last != "None":
            return [self.names[module][attribute]]
        if last in BUILTINS and qualifier in ("", "builtins", "typing"):
            return [BUILTINS[last]]
        homes = [
            m
            for m in self.visible(module)
            if attribute in self.names[m] and qualifier in ("", m.name, m.full_name)
        ]
        own = [m for m in homes if m.package is module.package]
        return [self.names[m][attribute] for m in own or homes]

    def lookup(self, name: str, module: Module, place: Place, subject: str) -> Type:
        found: list[Any] | Place = self._meaning(name, module, place)
        if isinstance(found, Place):
            self._report_removed(f"{subject} names {name}", place, found)
            return BROKEN
        if len(found) == 1:
            only: Type = found[0]
            return only
        if found:
            spellings = [f"{d.module.name}.{d.name}" for d in found]
            if len(set(spellings)) < len(found):
                spellings = [
                    f"{d.module.package.name}.{d.module.name}.{d}" for d in found
                ]
            message = f"{subject} has ambiguous type {quote(name)}"
            self.problems.add(place, f"{message}; write {' or '.join(spellings)}")
        elif not self.incomplete and name.rpartition(".")[2] not in self.lost:
            advice = "define it, or name its package in 'uses'"
            hint = self.problems.suggest(name, self._spellings(module, name), advice)
            self.problems.add(place, f"{subject} has unknown type {quote(name)}{hint}")
        return BROKEN

    def _report_removed(self, fault: str, place: Place, entry: Place) -> None:
        message = f"{fault}, which is removed; write it another way, or remove it too"
        self.problems.add(place, message, (entry, "it is removed here"))

    def field(self, node: Node, name: str, place: Place, subject: str) -> Field | None:
        """A field of `node`, own or inherited."""
        return self._field(node, node.fields, node.damaged, name, place, subject)

    def inherited_field(
        self, node: Node, name: str, place: Place, subject: str
    ) -> Field | None:
        fields = node.base.fields if node.base else ()
        return self._field(node, fields, node.incomplete, name, place, subject)

    def _field(
        self,
        node: Node,
        fields: Sequence[Field],
        may_be_lost: bool,
        name: str,
        place: Place,
        subject: str,
    ) -> Field | None:
        found = next((f for f in fields if name in (f.name, python_name(f))), None)
        if found is None and not may_be_lost:
            for owner in node.lineage:
                extension = self.extensions.get(owner.module)
                if entry := extension and extension.removed.get(f"{owner}.{name}"):
                    self._report_removed(f"{subject} names {name}", place, entry)
                    return None
            names = [f.name for f in fields]
            advice = f"{node} has {', '.join(names) or 'no fields'}"
            hint = self.problems.suggest(name, names, advice)
            self.problems.add(
                place, f"{subject} names unknown field {quote(name)}{hint}"
            )
        return found

    def _spellings(self, module: Module, like: str) -> Iterator[str]:
        yield from BUILTINS
        for other in self.visible(module):
            prefix = f"{other.name}." if "." in like else ""
            yield from (prefix + d.name for d in self.names[other].values())
