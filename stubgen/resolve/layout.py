"""Decides each class's Python bases, and which modules must load before which."""

from __future__ import annotations

from ..common.ordering import in_dependency_order, spell_cycle
from ..model import Module, Node, View
from ..model.relations import is_narrower, python_ancestors
from .context import Context


def lay_out(context: Context, parents_first: list[Node]) -> None:
    package = context.package
    classes: list[Node | View] = [*package.views, *parents_first]
    for cls in classes:
        parent = cls.of if isinstance(cls, View) else cls.base
        cls.python_bases = [parent] if parent else []
    _order_modules(context, classes)
    if context.problems.found:
        return

    views: dict[Node, list[View]] = {}
    for view in (view for each in package.with_uses for view in each.views):
        views.setdefault(view.node, []).append(view)
    # Views go first: a type then skips those that another of its views implies.
    for cls in classes:
        for view in (v for node in cls.node.lineage for v in views.get(node, ())):
            _derive_if_it_always_passes(cls, view)
    for cls in classes:
        implied = {a for base in cls.python_bases for a in python_ancestors(base)[1:]}
        cls.python_bases = [base for base in cls.python_bases if base not in implied]


def _derive_if_it_always_passes(cls: Node | View, view: View) -> None:
    module = cls.module
    exists = (
        view.module is module
        or view.module in module.loaded_before
        or view.module.package is not module.package
    )
    if (
        exists
        and view not in python_ancestors(cls)
        and cls not in python_ancestors(view)
        and is_narrower(cls, view)
    ):
        cls.python_bases.append(view)


def _order_modules(context: Context, classes: list[Node | View]) -> None:
    """A `class` statement needs its bases at once; all else can wait for first use."""
    reasons: dict[Module, dict[Module, Node | View]] = {
        module: {} for module in context.package.modules
    }
    for cls in classes:
        for base in cls.python_bases:
            if base.module in reasons and base.module is not cls.module:
                reasons[cls.module].setdefault(base.module, cls)

    def on_cycle(cycle: list[Module]) -> None:
        here, there = reasons[cycle[0]][cycle[1]], reasons[cycle[-1]][cycle[0]]
        context.problems.add(
            here.place,
            f"modules extend one another in a cycle, which Python cannot import: "
            f"{spell_cycle(cycle)}; move {here} to {cycle[1].name}",
            (there.place, f"{there} extends a type of {cycle[0].name}"),
        )

    for module in in_dependency_order(reasons, reasons.__getitem__, on_cycle):
        for needed in reasons[module]:
            module.loaded_before |= {needed, *needed.loaded_before}
