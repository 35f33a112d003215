"""Packages and their modules."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from ..common.ordering import in_dependency_order
from ..common.standard import LINE_LENGTH
from ..schema.tree import Value
from .definitions import Enum, Extern, Variant
from .linking import link, part
from .nodes import Node, View
from .types import Named


@part
class ModuleDeclaration:
    name: str
    package: Package
    tree: Value
    doc: str
    hooks: str | None
    uses: tuple[str, ...]
    sequences: str
    """`tuple` or `list`."""


@part
class ModuleContents:
    definitions: tuple[Named, ...]
    """Section by section, each in the schema's order."""


class Module(ModuleDeclaration, ModuleContents):
    """One schema file."""

    @property
    def full_name(self) -> str:
        return f"{self.package.name}.{self.name}"

    @property
    def sequences_place(self) -> Value:
        """Its key `sequences`, or the `extends` by which it inherits that."""
        is_written = self.tree.at("sequences") is not self.tree
        return self.tree.key("sequences" if is_written else "extends")

    @property
    def nodes(self) -> list[Node]:
        return [d for d in self.definitions if isinstance(d, Node)]

    @property
    def views(self) -> list[View]:
        return [d for d in self.definitions if isinstance(d, View)]

    @property
    def variants(self) -> list[Variant]:
        return [d for d in self.definitions if isinstance(d, Variant)]

    @property
    def enums(self) -> list[Enum]:
        return [d for d in self.definitions if isinstance(d, Enum)]

    @property
    def externs(self) -> list[Extern]:
        return [d for d in self.definitions if isinstance(d, Extern)]


@dataclass(frozen=True)
class Options:
    """How a package is generated. These come from its job, and not from its schema."""

    target: str = "python"
    host: str | None = None
    """The library that its classes are registered in, if its target has one."""
    vendor_runtime: bool = False
    """It must run with ir-stubgen absent."""
    line_length: int = LINE_LENGTH
    has_first_runtime: bool = False
    """It is only used, and the copy that it carries is that of release 0.1."""


@part
class PackageDeclaration:
    name: str
    options: Options


@part
class PackageContents:
    modules: tuple[Module, ...]
    """Sorted by name."""
    uses: Mapping[str, Package]
    """The packages that its files name in `uses`."""


class Package(PackageDeclaration, PackageContents):
    """The schema files that are generated together."""

    @classmethod
    def empty(cls, name: str) -> Package:
        package = cls(name, Options())
        link(package, PackageContents((), MappingProxyType({})))
        return package

    @property
    def nodes(self) -> list[Node]:
        return [node for module in self.modules for node in module.nodes]

    @property
    def views(self) -> list[View]:
        return [view for module in self.modules for view in module.views]

    @property
    def has_syntax(self) -> bool:
        classes: list[Node | View] = [*self.nodes, *self.views]
        return any(cls.notation.given for cls in classes)

    @property
    def foreign_children(self) -> list[Node]:
        """Its types whose base is of another package."""
        return [n for n in self.nodes if n.base and n.base.module.package is not self]

    @property
    def nodes_parents_first(self) -> list[Node]:
        return in_dependency_order(self.nodes, lambda node: filter(None, [node.base]))

    @property
    def last_name(self) -> str:
        """Its folder's name. A module of this name is re-exported at the root."""
        return self.name.rpartition(".")[2]

    @property
    def with_uses(self) -> list[Package]:
        """Itself, then every package that it builds on."""
        packages = [self]
        for package in packages:
            packages += [p for p in package.uses.values() if p not in packages]
        return packages

    @property
    def visible_modules(self) -> list[Module]:
        """Its own modules, then those of every package that it builds on."""
        return [module for package in self.with_uses for module in package.modules]

    @property
    def visible_nodes(self) -> list[Node]:
        return [node for module in self.visible_modules for node in module.nodes]

    @property
    def extended_modules(self) -> dict[Module, dict[Module, Node | View]]:
        """For each module, the others that it extends, and the first class to do so."""
        extended: dict[Module, dict[Module, Node | View]] = {
            module: {} for module in self.modules
        }
        classes: list[Node | View] = [*self.views, *self.nodes_parents_first]
        for cls in classes:
            home = cls.parent.module if cls.parent else cls.module
            if home in extended and home is not cls.module:
                extended[cls.module].setdefault(home, cls)
        return extended
