"""The hierarchy: each type's parent, and what each view tests."""

from __future__ import annotations

from ..common.ordering import in_dependency_order, spell_cycle
from ..model import BROKEN, Definition, Node, View
from ..schema.tree import Value
from .context import MAX_CHAIN, Context
from .hooks import read_attributes, read_conversions
from .types import read_type


def link_bases(context: Context) -> list[Node]:
    """Give each type its parent. Returns the types, parents first."""
    nodes = context.package.nodes
    for node in nodes:
        said = context.specs[node]
        node.final, node.sealed = said.final, said.sealed
        node.abstract = said.abstract or said.sealed
    for node in nodes:
        if (name := context.specs[node].base) is not None:
            node.base = _find_base(context, node, name)
            node.damaged |= node.base is None

    def on_cycle(cycle: list[Node]) -> None:
        cycle[0].base, cycle[0].damaged = None, True
        message = (
            f"{cycle[0]} inherits from itself: {spell_cycle(cycle)}; change a base"
        )
        context.problems.add(cycle[0].tree.at("base"), message)

    ordered = in_dependency_order(nodes, lambda n: filter(None, [n.base]), on_cycle)
    for node in ordered:
        if _too_long(context, node, node.tree.at("base")):
            node.base, node.damaged = None, True
        node.damaged |= bool(node.base and node.base.damaged)
    for node in nodes:
        if node.base and node.base.module.package is context.package:
            node.base.children.append(node)
    orphans = context.incomplete or any(n.damaged and not n.base for n in nodes)
    for node in nodes:
        _check_modifiers(context, node, orphans)
    return ordered


def _find_base(context: Context, node: Node, name: str) -> Node | None:
    place = node.tree.at("base")
    base = context.lookup(name, node.module, place, f"{node}.base")
    if not isinstance(base, Node):
        if base != BROKEN:
            advice = "to narrow a field, use 'refine'"
            advice = advice if isinstance(base, View) else "name one under 'types'"
            message = f"{node} cannot extend {base}, which is not a node type; {advice}"
            context.problems.add(place, message)
        return None
    if base.final:
        _refuse_base(context, node, base, "final", "remove 'final', or extend another")
    elif base.sealed and base.module.package is not context.package:
        _refuse_base(context, node, base, "sealed", "only its own package can")
    return base


def _refuse_base(context: Context, node: Node, base: Node, why: str, fix: str) -> None:
    context.problems.add(
        node.tree.at("base"),
        f"{node} cannot extend {base}, which is {why}; {fix}",
        (base.tree.key(why), f"{base} is {why} here"),
    )


def _check_modifiers(context: Context, node: Node, orphans: bool) -> None:
    """`orphans`: some type lost its base to a mistake, and may be a child of this."""
    if node.final and node.abstract:
        other = "sealed" if node.sealed else "abstract"
        message = f"{node} is final and {other}, so it has no nodes; remove one"
        context.problems.add(node.tree.key("final"), message)
    elif node.sealed and not node.children and not orphans:
        message = f"{node} is sealed but has no children; add one, or use 'abstract'"
        context.problems.add(node.tree.key("sealed"), message)


def link_views(context: Context) -> None:
    """Give each view its `of`. One that has none is dropped."""
    views = context.package.views
    targets: dict[View, Node | View] = {}
    for view in views:
        place = view.tree.at("of")
        of = context.lookup(context.specs[view].of, view.module, place, f"{view}.of")
        if isinstance(of, (Node, View)):
            targets[view] = of
        elif of != BROKEN:
            context.problems.add(place, f"{view} must be of a type or view, not {of}")

    def needs(view: View) -> list[View]:
        target = targets.get(view)
        return [target] if isinstance(target, View) else []

    def on_cycle(cycle: list[View]) -> None:
        del targets[cycle[0]]
        message = (
            f"{cycle[0]} is a view of itself: {spell_cycle(cycle)}; change an 'of'"
        )
        context.problems.add(cycle[0].tree.at("of"), message)

    for view in in_dependency_order(views, needs, on_cycle):
        target = targets.get(view)
        if target and _exists(target):
            view.of = target
            if not _too_long(context, view, view.tree.at("of")):
                continue
        del view.module.definitions[view.python_name]
        context.lost.add(view.name)


def resolve_views(context: Context) -> None:
    for view in context.package.views:
        said = context.specs[view]
        view.exact = said.exact
        if view.node.module.package is context.package:
            view.node.views.append(view)
        if view.exact and view.node.abstract:
            message = (
                f"{view} admits nothing, as {view.node} is abstract; remove 'exact'"
            )
            context.problems.add(view.tree.key("exact"), message)
        for name, text in said.where.items():
            key, value = view.tree.key("where", name), view.tree.at("where", name)
            field = context.field(view.node, name, key, f"{view}.where")
            wanted = read_type(context, text, view.module, value, f"{view}.{name}")
            if field:
                view.where[field] = wanted
        view.conversions = read_conversions(context, view)
        view.statics = read_attributes(context, view, "statics")


def _exists(definition: Definition) -> bool:
    return definition.python_name in definition.module.definitions


def _too_long(context: Context, cls: Node | View, place: Value) -> bool:
    too_long = sum(1 for _ in cls.lineage) > MAX_CHAIN
    if too_long:
        context.problems.add(
            place, f"{cls} is over {MAX_CHAIN} levels deep; flatten it"
        )
    return too_long
