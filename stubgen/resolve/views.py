"""What each view narrows, and what it asks of a node."""

from __future__ import annotations

from types import MappingProxyType

from ..common.ordering import in_dependency_order, spell_cycle
from ..model import BROKEN, Conditions, Enum, Field, Narrowing, Node, View, members
from ..schema.spec import ViewSpec
from .context import Context
from .sequences import as_narrowed
from .types import read_type


def resolve_narrowings(context: Context) -> dict[View, Narrowing]:
    """Each view's `of`. A view that does not lead to a node type is left out."""
    views = context.own(View)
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

    depths: dict[View, int] = {}
    for view in in_dependency_order(views, needs, on_cycle):
        target = targets.get(view)
        if isinstance(target, Node):
            depth = 1
        elif target in depths:
            depth = 1 + depths[target]
        elif target and target.module.package is not context.package:
            depth = 1 + len([*target.lineage])
        else:
            continue
        if not context.is_too_deep(view, depth, view.tree.at("of")):
            depths[view] = depth
    return {view: Narrowing(targets[view]) for view in depths}


def resolve_conditions(context: Context, view: View) -> Conditions:
    spec: ViewSpec = context.specs[view]
    if spec.exact and view.node.abstract:
        message = f"{view} admits nothing, as {view.node} is abstract; remove 'exact'"
        context.problems.add(view.tree.key("exact"), message)
    where = {}
    for name, text in spec.where.items():
        key, value = view.tree.key("where", name), view.tree.at("where", name)
        field = context.field(view.node, name, key, f"{view}.where")
        if (
            field
            and _is_member(text, field)
            and not context.find(text, view.module, value)
        ):
            message = f"{view}.{name} needs a type, and {text} is a value"
            context.problems.add(value, f"{message}; list it under 'equals'")
            continue
        wanted = read_type(context, text, view.module, value, f"{view}.{name}")
        if field:
            where[field] = as_narrowed(context, wanted, field, value, f"{view}.{name}")
    pinned = [
        context.field(view.node, name, view.tree.key("equals", name), f"{view}.equals")
        for name in spec.equals
    ]
    return Conditions(spec.exact, MappingProxyType(where), tuple(filter(None, pinned)))


def _is_member(text: str, field: Field) -> bool:
    """Whether `text` names a member of an enum that the field can hold."""
    return any(
        text in (member.name, f"{enum.name}.{member.name}")
        for enum in members(field.type)
        if isinstance(enum, Enum)
        for member in enum.members
    )
