"""Each type's parent and children, and the kind of equality that it inherits."""

from __future__ import annotations

from collections import defaultdict

from ..common.ordering import in_dependency_order, spell_cycle
from ..model import BROKEN, Equality, Hierarchy, Module, Node, View
from .context import Context


def resolve_hierarchy(context: Context) -> dict[Node, Hierarchy]:
    bases, incomplete = _resolve_bases(context)
    children: dict[Node | None, list[Node]] = defaultdict(list)
    for node, base in bases.items():
        children[base].append(node)
    views: dict[Node, list[View]] = defaultdict(list)
    for view in context.package.views:
        views[view.node].append(view)

    orphans = context.incomplete or any(not bases[node] for node in incomplete)
    for node in bases:
        _check_modifiers(context, node, bool(children[node]) or orphans)
    return {
        node: Hierarchy(
            base, tuple(children[node]), tuple(views[node]), node in incomplete
        )
        for node, base in bases.items()
    }


def _resolve_bases(context: Context) -> tuple[dict[Node, Node | None], set[Node]]:
    """Each type's parent, and the types that a reported mistake leaves incomplete."""
    nodes = context.package.nodes
    bases = {node: _find_base(context, node) for node in nodes}

    def on_cycle(cycle: list[Node]) -> None:
        bases[cycle[0]] = None
        message = (
            f"{cycle[0]} inherits from itself: {spell_cycle(cycle)}; change a base"
        )
        context.problems.add(cycle[0].tree.at("base"), message)

    depths: dict[Node, int] = {}
    incomplete: set[Node] = set()
    for node in in_dependency_order(
        nodes, lambda n: filter(None, [bases[n]]), on_cycle
    ):
        base = bases[node]
        depths[node] = 1 + (depths.get(base) or len([*base.lineage]) if base else 0)
        if context.is_too_deep(node, depths[node], node.tree.at("base")):
            base = bases[node] = None
            depths[node] = 1
        if base is None:
            lacks = context.specs[node].base is not None
        else:
            lacks = base in incomplete if base in bases else base.damaged
        if lacks or node in context.damaged:
            incomplete.add(node)
    return bases, incomplete


def _find_base(context: Context, node: Node) -> Node | None:
    name = context.specs[node].base
    if name is None:
        return None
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


def _check_modifiers(context: Context, node: Node, may_have_children: bool) -> None:
    if node.final and node.abstract:
        other = "sealed" if node.sealed else "abstract"
        message = f"{node} is final and {other}, so it has no nodes; remove one"
        context.problems.add(node.tree.key("final"), message)
    elif node.sealed and not may_have_children:
        message = f"{node} is sealed but has no children; add one, or use 'abstract'"
        context.problems.add(node.tree.key("sealed"), message)


def resolve_equality(context: Context, node: Node) -> Equality:
    spec = context.specs[node]
    inherited = node.base or Equality("tree", "identity")
    kind, eq = spec.kind or inherited.kind, spec.eq or inherited.eq
    if (spec.kind or spec.eq) and (kind, eq) == ("var", "structural"):
        context.problems.add(
            node.tree.at("eq" if spec.eq else "kind"),
            f"{node} is a variable, so it is equal only to itself; set 'eq: identity'",
        )
    return Equality(kind, eq)


def check_module_cycles(context: Context) -> None:
    """A `class` statement needs its bases at once; all else can wait for first use."""
    extended = context.package.extended_modules

    def on_cycle(cycle: list[Module]) -> None:
        here, there = extended[cycle[0]][cycle[1]], extended[cycle[-1]][cycle[0]]
        context.problems.add(
            here.place,
            f"modules extend one another in a cycle, which Python cannot import: "
            f"{spell_cycle(cycle)}; move {here} to {cycle[1].name}",
            (there.place, f"{there} extends a type of {cycle[0].name}"),
        )

    in_dependency_order(extended, extended.__getitem__, on_cycle)
