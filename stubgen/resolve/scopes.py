"""The fields that define or use variables, and where those variables are visible."""

from __future__ import annotations

from collections.abc import Iterator

from ..common.ordering import in_dependency_order, spell_cycle
from ..model import (
    ANY,
    BROKEN,
    SCOPE_WORDS,
    DictOf,
    Field,
    ListOf,
    Node,
    Reference,
    Scoping,
    Type,
    View,
    leaves,
    members,
    parts,
)
from ..schema.spec import FieldSpec
from .context import Context
from .fields import FieldSpecs


def resolve_scopes(
    context: Context, node: Node, specs: FieldSpecs
) -> dict[Field, Scoping]:
    scopes = {}
    for field, spec in specs.items():
        if isinstance(spec, FieldSpec):
            scopes[field] = _read_scope(context, node, field, spec)
        else:
            assert field.refines
            scopes[field] = Scoping(field.refines.scope)
    return scopes


def _read_scope(context: Context, node: Node, field: Field, spec: FieldSpec) -> Scoping:
    if not isinstance(spec.scope, list):
        return Scoping(spec.scope)
    names = []
    for index, name in enumerate(spec.scope):
        place, subject = field.tree.at("scope", index), f"{node}.{field.name}.scope"
        if name in SCOPE_WORDS:
            names.append(name)
        elif sibling := context.field(node, name, place, subject):
            names.append(sibling.name)
    return Scoping(tuple(dict.fromkeys(names)))


def resolve_reference(context: Context, node: Node) -> Reference:
    name = context.specs[node].refers
    if name is None:
        return Reference(node.base.refers if node.base else None)
    field = context.field(node, name, node.tree.at("refers"), f"{node}.refers")
    return Reference(field.name if field else None)


def check_scopes(context: Context) -> None:
    for node in context.package.nodes:
        own = node.own_fields
        for field in () if node.damaged else own:
            for key, fault in _faults(field):
                context.problems.add(field.tree.at(key), f"{node}.{field.name} {fault}")
        if any(field.scope for field in own):
            _check_order(context, node)


def _faults(field: Field) -> Iterator[tuple[str, str]]:
    """Each key of the field that can mean nothing, and why."""
    if field.structural == "annotation":
        if field.scope is not None:
            yield "scope", "is an annotation, which defines nothing; remove 'scope'"
        if field.exports:
            yield "exports", "is an annotation, which defines nothing; remove 'exports'"
        return
    is_list = any(isinstance(m, ListOf) or m == BROKEN for m in members(field.type))
    passes_on = is_list and _holds_nodes(field.type) and field.structural != "ignore"
    if field.defines and not _holds_nodes(field.type):
        yield "structural", f"is {field.type}, which holds no variable to define"
    if field.exports and not passes_on:
        yield "exports", "has nothing to export; 'exports' is for a list of nodes"
    if field.scope is not None and (fault := _scope_fault(field, passes_on)):
        yield "scope", fault


def _scope_fault(field: Field, passes_on: bool) -> str | None:
    if not field.defines and (not passes_on or field.scope == "none"):
        return "has a scope but defines nothing; add 'structural: def'"
    if "all" not in field.reach:
        if "rest" in field.reach and field.exports and not field.defines:
            return (
                "has both 'rest' and 'exports'; keep 'exports' to pass definitions on "
                "as they are, or 'rest' to show them to later items only"
            )
        return None
    if not field.defines:
        return (
            "defines nothing itself, so its scope cannot be 'all'; "
            "'exports: true' passes on what its items define with 'all'"
        )
    if field.structural == "def_pattern":
        return (
            "is a pattern, which defines only what is not yet visible, so its scope "
            "cannot be 'all'; use 'structural: def'"
        )
    if "rest" in field.reach:
        return "has both 'all' and 'rest', and 'all' includes the rest; keep one"
    if _has_node_keys(field.type):
        return (
            "has nodes as the keys of a dict, which have no order to define them in, "
            "so its scope cannot be 'all'; use a list"
        )
    return None


def _holds_nodes(type_: Type) -> bool:
    return any(
        isinstance(leaf, (Node, View)) or leaf in (ANY, BROKEN)
        for leaf in leaves(type_)
    )


def _has_node_keys(type_: Type) -> bool:
    if isinstance(type_, DictOf) and type_.key != BROKEN and _holds_nodes(type_.key):
        return True
    return any(map(_has_node_keys, parts(type_)))


def _check_order(context: Context, node: Node) -> None:
    # What a node passes on is one sequence, so each such field sees the earlier ones.
    # Only `rest` among siblings is held to that: `exports` beside a scope may go
    # against it, and the scope then wins.
    passed_on = [f for f in node.fields if f.exports or "rest" in f.reach]
    if not any("rest" in f.reach and f.siblings_in_scope for f in passed_on):
        passed_on = []

    def seen_by(field: Field) -> list[Field]:
        if "all" in field.reach:
            return []
        later = passed_on[passed_on.index(field) :] if field in passed_on else []
        seeing = (*field.siblings_in_scope, *(f.name for f in later))
        return [f for f in node.fields if f.name in seeing and f is not field]

    def on_cycle(cycle: list[Field]) -> None:
        context.problems.add(
            cycle[0].tree.at("scope"),
            f"the scopes of {node} form a cycle, so no field can come first: "
            f"{spell_cycle(cycle)}; remove one of them",
        )

    in_dependency_order(node.fields, seen_by, on_cycle)


def check_references(context: Context) -> None:
    """A mistake is reported at the type that brings it in, and not at its children."""
    if not any(node.refers for node in context.package.nodes):
        return
    nodes = context.package.visible_nodes
    variables = {n for node in nodes if node.kind == "var" for n in node.lineage}
    for node in context.package.nodes:
        fault = _reference_fault(node, variables)
        if fault and not (node.base and _reference_fault(node.base, variables)):
            place = node.tree.at("refers") if context.specs[node].refers else node.place
            context.problems.add(place, f"{node} cannot refer to {node.refers}{fault}")


def _reference_fault(node: Node, variables: set[Node]) -> str | None:
    """`variables` are the types that a variable can be an instance of."""
    field = node.field(node.refers) if node.refers else None
    if field is None:
        return None
    if node.kind in ("var", "singleton"):
        return f", as its kind is {node.kind}; a use is a node of kind tree or dag"
    if field.derive:
        return ", which is derived, so that nothing could replace it; remove 'derive'"
    if field.structural:
        return (
            f", which has 'structural: {field.structural}' and so is no use of a "
            "variable; remove one of the two"
        )
    if not any(
        m == BROKEN
        or (isinstance(m, (Node, View)) and (m.node in variables or m.node.incomplete))
        for m in members(field.type)
    ):
        return f", which is {field.type}; name a field that holds one node of kind var"
    return None
