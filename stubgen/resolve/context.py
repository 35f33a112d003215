"""What the passes of `resolve` share: the package so far, and how to look up a name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..common.errors import Place, Problems, quote
from ..model import BROKEN, BUILTINS, Field, Module, Node, OneOf, Package, Type
from ..naming.python import DEFINITION_RESERVED, python_name

MAX_CHAIN = 100
"""Of bases, of views, and of variants that name variants."""


@dataclass
class Context:
    package: Package
    problems: Problems
    specs: dict[object, Any] = field(default_factory=dict)
    """What the file says of each definition."""
    lost: set[str] = field(default_factory=set)
    """Names whose definitions were reported and dropped."""
    incomplete: bool = False
    """A file or a package could not be read, so an unknown name may be in it."""
    unions: list[tuple[OneOf, Place, str]] = field(default_factory=list)
    """Every `A | B` as written, to be checked once the hierarchy is known."""

    def visible(self, module: Module) -> list[Module]:
        """The modules whose names `module` may use."""
        used = [self.package.uses[n] for n in module.uses if n in self.package.uses]
        packages = dict.fromkeys(p for package in used for p in package.with_uses)
        return [m for package in (self.package, *packages) for m in package.modules]

    def find(self, name: str, module: Module) -> list[Type]:
        """What a name could mean: more than one thing if it is ambiguous."""
        qualifier, _, last = name.rpartition(".")
        attribute = python_name(last, DEFINITION_RESERVED)
        if not qualifier and attribute in module.definitions and last != "None":
            return [module.definitions[attribute]]
        if last in BUILTINS and qualifier in ("", "builtins", "typing"):
            return [BUILTINS[last]]
        homes = [
            m
            for m in self.visible(module)
            if attribute in m.definitions
            and qualifier in ("", m.name, f"{m.package.name}.{m.name}")
        ]
        own = [m for m in homes if m.package is self.package]
        return [m.definitions[attribute] for m in own or homes]

    def lookup(self, name: str, module: Module, place: Place, subject: str) -> Type:
        found: list[Any] = self.find(name, module)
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

    def field(self, node: Node, name: str, place: Place, subject: str) -> Field | None:
        """A field of `node`, own or inherited."""
        found = node.field(name)
        if found is None and not node.damaged:
            names = [f.name for f in node.fields]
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
            yield from (prefix + d.name for d in other.definitions.values())
