"""A generated package: its modules, and the packages that it uses."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from .forms import describe
from .lazy import settle_aliases
from .node import Node, is_view


class Package:
    """What a generated `__init__` declares once all of its modules are imported."""

    def __init__(
        self, name: str, modules: Sequence[ModuleType], uses: Sequence[str] = ()
    ) -> None:
        self.name = name
        self.modules = modules
        self.uses = uses
        for used in uses:
            theirs = getattr(sys.modules.get(used), "_package_", self)
            shares_runtime = isinstance(theirs, Package)
            if not shares_runtime:
                raise ImportError(
                    f"{name} was generated when {used} ran on another runtime; "
                    f"run `ir-stubgen generate` for {name}"
                )
        for module in (*modules, sys.modules[name]):
            settle_aliases(module)

    def classes(self) -> Iterator[type]:
        """The node classes, views and enums that this package defines."""
        for module in self.modules:
            for name in module.__all__:
                value = vars(module).get(name)
                if not isinstance(value, type):
                    continue
                # Skip an alias, whose class has another name or another module.
                if (value.__module__, value.__name__) == (module.__name__, name):
                    yield value


def stored_classes(packages: Iterable[Package]) -> list[type]:
    """The classes that have a type key, which are all but the views."""
    return [cls for each in packages for cls in each.classes() if not is_view(cls)]


def key_of(cls: Any) -> str:
    """The type key of a node class or an enum, without reading the class's table."""
    return str(cls._declared_[0] if issubclass(cls, Node) else cls._info_.key)


def with_uses(modules: Iterable[ModuleType]) -> list[Package]:
    """The packages given, or whose modules are given, and then all that they use."""
    found: dict[str, Package] = {}
    queue = list(modules)
    for module in queue:
        package = _package_of(module)
        if package.name not in found:
            found[package.name] = package
            queue.extend(map(import_module, package.uses))
    return list(found.values())


def _package_of(module: object) -> Package:
    if isinstance(module, ModuleType):
        for candidate in (module, sys.modules.get(module.__package__ or "")):
            package = getattr(candidate, "_package_", None)
            if isinstance(package, Package):
                return package
    raise TypeError(f"expected a generated package, got {describe(module)}")
