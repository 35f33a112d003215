"""What a valid schema says that its author is unlikely to mean."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..common.errors import Problem, Problems
from ..model import ANY, Field, Node, Package, Type, View, leaves
from ..model.relations import held_types, overlaps
from .storage import type_keys


def find_warnings(package: Package) -> list[Problem]:
    descendants: dict[Node, list[Node]] = {}
    for node in package.visible_nodes:
        for ancestor in node.lineage:
            descendants.setdefault(ancestor, []).append(node)
    warnings = Problems()
    for node in package.nodes:
        for field in node.declared:
            is_def = field.structural == "def" and field.scope != "none"
            if is_def and not field.refines and _holds_its_owner(field, descendants):
                warnings.add(field.tree.at("structural"), _defines_too_much(field))
            if not field.refines and _passes_on_nothing(field, descendants):
                key = "exports" if field.scope is None else "scope"
                warnings.add(field.tree.at(key), _defines_nothing(field, key))
    _find_taken_keys(package, warnings)
    return [*warnings.in_order(), *_ambiguities(package)]


def _find_taken_keys(package: Package, warnings: Problems) -> None:
    used = (each for each in package.with_uses if each is not package)
    earlier = {key: owner for each in used for owner, key, _ in type_keys(each)}
    for owner, key, place in type_keys(package):
        if key in earlier:
            warnings.add(
                place,
                f"{key!r} is an earlier key of {earlier[key]}; "
                f"stored data that has it will load as {owner}",
            )


def _ambiguities(package: Package) -> list[Problem]:
    """A package with no syntax may never need its text, so these are no errors for it."""
    with_syntax = {used for used in package.with_uses if used.has_syntax}
    if package.has_syntax or not with_syntax or package.options.target != "python":
        return []
    were_checked = any(with_syntax <= {*u.with_uses} for u in package.uses.values())
    if were_checked and not package.foreign_children:
        return []
    from .grammar import check_grammar  # Most schemas need none of it.

    check_grammar(package, found := Problems())
    return found.in_order()


def _holds_its_owner(field: Field, descendants: Mapping[Node, Sequence[Node]]) -> bool:
    """Whether a node of the field's owner can lie in it, outside any variable."""
    reached: set[Node | View] = set()
    pending: list[Type] = [field.type]
    while pending:
        for cls in leaves(pending.pop()):
            if not isinstance(cls, (Node, View)) or cls in reached:
                continue
            reached.add(cls)
            for node in descendants[cls.node]:
                if node.abstract or node.kind == "var" or not overlaps(cls, node):
                    continue
                if field.owner in node.lineage:
                    return True
                pending += [
                    held_types(cls if cls.node is node else node, inner.name)[-1]
                    for inner in node.fields
                    if inner.structural not in ("ignore", "annotation")
                ]
    return False


def _defines_too_much(field: Field) -> str:
    return (
        f"{field.owner}.{field.name} can hold another {field.owner}, and "
        "'structural: def' defines every variable in it, even those meant as uses; "
        "put the key on the variable's own field, and for a recursive group write "
        "{type: Var, structural: def, scope: all} there"
    )


def _passes_on_nothing(
    field: Field, descendants: Mapping[Node, Sequence[Node]]
) -> bool:
    """Whether it is a list with `scope` or `exports` whose items define nothing for it.

    Another package may add a kind of item to an open family, so that gets no warning.
    """
    if field.defines or (field.scope is None and not field.exports):
        return False
    items = [cls.node for cls in leaves(field.type) if isinstance(cls, (Node, View))]
    return ANY not in leaves(field.type) and not any(
        (node.abstract and not node.sealed and node.kind != "var")
        or any(
            inner.exports or {"rest", "all"} & {*inner.reach} for inner in node.fields
        )
        for item in items
        for node in descendants[item]
    )


def _defines_nothing(field: Field, key: str) -> str:
    return (
        f"{key!r} has no effect on {field.owner}.{field.name}, as no item defines a "
        "variable with scope 'rest' or 'all'; if the field itself defines its "
        "variables, add 'structural: def'"
    )
