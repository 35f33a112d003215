"""The fields that define variables, and where those variables are visible."""

from __future__ import annotations

from ..common.ordering import in_dependency_order, spell_cycle
from ..model import ANY, BROKEN, Field, ListOf, Node, Scoping, View, leaves, members
from ..schema.spec import FieldSpec
from .context import Context
from .fields import FieldSpecs


def resolve_scopes(
    context: Context, node: Node, specs: FieldSpecs
) -> dict[Field, Scoping]:
    scopes = {}
    for field, spec in specs.items():
        if isinstance(spec, FieldSpec):
            _check_definer(context, node, field, spec)
            scopes[field] = _read_scope(context, node, field, spec)
        else:
            assert field.refines
            scopes[field] = Scoping(field.refines.scope)
    return scopes


def _read_scope(context: Context, node: Node, field: Field, spec: FieldSpec) -> Scoping:
    if not isinstance(spec.scope, list):
        return Scoping(spec.scope)
    subject = f"{node}.{field.name}.scope"
    found = [
        context.field(node, name, field.tree.at("scope", index), subject)
        for index, name in enumerate(spec.scope)
    ]
    return Scoping(tuple(dict.fromkeys(f.name for f in found if f)))


def _check_definer(context: Context, node: Node, field: Field, spec: FieldSpec) -> None:
    defines = field.structural in ("def", "def_pattern")
    if node.damaged or not (defines or field.exports or spec.scope is not None):
        return
    holds_nodes = any(
        isinstance(leaf, (Node, View)) or leaf in (ANY, BROKEN)
        for leaf in leaves(field.type)
    )
    is_list = any(isinstance(m, ListOf) or m == BROKEN for m in members(field.type))
    passes_on = is_list and holds_nodes and field.structural != "ignore"

    def report(key: str, message: str) -> None:
        context.problems.add(field.tree.at(key), f"{node}.{field.name} {message}")

    if defines and not holds_nodes:
        report("structural", f"is {field.type}, which holds no variable to define")
    if field.exports and not passes_on:
        report("exports", "has nothing to export; 'exports' is for a list of nodes")
    may_have_scope = defines or (passes_on and isinstance(spec.scope, list))
    if spec.scope is not None and not may_have_scope:
        report("scope", "has a scope but defines nothing; add 'structural: def'")


def check_scope_order(context: Context) -> None:
    for node in context.package.nodes:
        if any(field.scope for field in node.declared if not field.refines):
            _check_order(context, node)


def _check_order(context: Context, node: Node) -> None:
    def seen_by(field: Field) -> list[Field]:
        scope = field.scope if isinstance(field.scope, tuple) else ()
        return [f for f in node.fields if f.name in scope and f is not field]

    def on_cycle(cycle: list[Field]) -> None:
        context.problems.add(
            cycle[0].tree.at("scope"),
            f"the scopes of {node} form a cycle, so no field can come first: "
            f"{spell_cycle(cycle)}; remove one of them",
        )

    in_dependency_order(node.fields, seen_by, on_cycle)
