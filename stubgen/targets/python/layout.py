"""Decide each class's Python bases, and which modules are loaded before which."""

from __future__ import annotations

from collections.abc import Iterable

from ...common.ordering import in_dependency_order
from ...model import Module, Node, Package, Type, View
from ...model.relations import fits, is_narrower

_Class = Node | View


class Layout:
    """The layout of one package, and of all those that it builds on."""

    def __init__(self, package: Package) -> None:
        self._bases: dict[_Class, list[_Class]] = {}
        self._loaded_before: dict[Module, set[Module]] = {}
        for each in in_dependency_order(package.with_uses, lambda p: p.uses.values()):
            self._order_modules(each)
            self._choose_bases(each)

    def bases(self, cls: _Class) -> list[_Class]:
        """Its parent and the views that it always passes, less those implied by others."""
        return self._bases[cls]

    def ancestors(self, classes: Iterable[_Class]) -> list[_Class]:
        """The classes, and all that they derive from in the generated code."""
        found = list(classes)
        for each in found:
            found += [base for base in self._bases[each] if base not in found]
        return found

    def is_loaded(self, home: Module, module: Module) -> bool:
        """Whether the names of `home` exist while `module` is being imported."""
        return (
            home is module
            or home in self._loaded_before[module]
            or home.package is not module.package
        )

    def is_narrower_to_checkers(self, a: Type, b: Type) -> bool:
        """Whether a type checker can tell from the classes that `b` admits all of `a`."""

        def is_subclass(x: _Class, y: _Class) -> bool:
            above = self.ancestors([x])
            if isinstance(y, Node) and y.sealed and isinstance(x, View):
                return any(case in above for case in y.cases)
            return y in above

        return fits(a, b, is_subclass, same_keys=True)

    def _order_modules(self, package: Package) -> None:
        extended = package.extended_modules
        for module in in_dependency_order(extended, extended.__getitem__):
            self._loaded_before[module] = set(extended[module]).union(
                *(self._loaded_before[needed] for needed in extended[module])
            )

    def _choose_bases(self, package: Package) -> None:
        # Views go first: a type then skips those that another of its views implies.
        classes: list[_Class] = [*package.views, *package.nodes_parents_first]
        bases = self._bases
        for cls in classes:
            bases[cls] = [cls.parent] if cls.parent else []
        views: dict[Node, list[View]] = {}
        for view in (view for each in package.with_uses for view in each.views):
            views.setdefault(view.node, []).append(view)
        for cls in classes:
            for view in (v for node in cls.node.lineage for v in views.get(node, ())):
                if self._should_derive(cls, view):
                    bases[cls].append(view)
        for cls in classes:
            implied = {a for base in bases[cls] for a in self.ancestors(bases[base])}
            bases[cls] = [base for base in bases[cls] if base not in implied]

    def _should_derive(self, cls: _Class, view: View) -> bool:
        return (
            self.is_loaded(view.module, cls.module)
            and view not in self.ancestors([cls])
            and cls not in self.ancestors([view])
            and is_narrower(cls, view)
        )
