"""Each type's fields, flattened onto its parent's, with its parameters and hooks."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from ..common.errors import Place, quote
from ..common.ordering import in_dependency_order, spell_cycle
from ..model import BOOL, BROKEN, DTYPE, FLOAT, INT, Enum, Field, Node
from ..naming.python import FIELD_RESERVED, name_fault, python_name
from ..schema.spec import FieldSpec, RefineSpec, TypeSpec
from .context import Context
from .hooks import read_attributes, read_conversions, read_hook, read_hook_call
from .types import read_type

_ATTRIBUTES = ("methods", "properties", "statics")


def resolve_nodes(context: Context, parents_first: list[Node]) -> None:
    for node in parents_first:
        said: TypeSpec = context.specs[node]
        _resolve_equality(context, node, said)
        _resolve_fields(context, node, said)
        _resolve_derived(context, node)
        _resolve_parameters(context, node, said)
        _resolve_hooks(context, node, said)
        _resolve_storage(context, node, said)


def _resolve_equality(context: Context, node: Node, said: TypeSpec) -> None:
    if node.base:
        node.kind, node.eq = node.base.kind, node.base.eq
    node.kind, node.eq = said.kind or node.kind, said.eq or node.eq
    if (said.kind or said.eq) and (node.kind, node.eq) == ("var", "structural"):
        context.problems.add(
            node.tree.at("eq" if said.eq else "kind"),
            f"{node} is a variable, so it is equal only to itself; set 'eq: identity'",
        )


def _resolve_fields(context: Context, node: Node, said: TypeSpec) -> None:
    node.fields = list(node.base.fields) if node.base else []
    for name, refinement in said.refine.items():
        place = node.tree.key("refine", name)
        if inherited := context.field(node, name, place, f"{node}.refine"):
            field = dataclasses.replace(
                inherited,
                place=place,
                tree=node.tree.at("refine", name),
                refines=inherited,
                default=None,
                derive=None,
            )
            node.fields[node.fields.index(inherited)] = field
            _declare_field(context, node, field, refinement)

    taken = {name: field for field in node.fields for name in _claims(field)}
    for name, own in said.fields.items():
        field = Field(
            name=name,
            python_name=python_name(name, FIELD_RESERVED),
            stored_name=own.stored_as or name,
            owner=node,
            place=node.tree.key("fields", name),
            tree=node.tree.at("fields", name),
            kw_only=own.kw_only,
            structural=own.structural,
            exports=own.exports,
            renamed_from=tuple(own.renamed_from),
            encoding=own.encoding,
        )
        if _is_free(context, field, taken):
            node.fields.append(field)
            _declare_field(context, node, field, own)


def _declare_field(
    context: Context, node: Node, field: Field, said: FieldSpec | RefineSpec
) -> None:
    subject = f"{node}.{field.name}"
    if said.type is not None:
        where = field.tree.at("type")
        field.type = read_type(context, said.type, node.module, where, subject)
    field.doc = said.doc or field.doc
    field.has_default = "default" in said.model_fields_set
    if field.has_default and said.derive is not None:
        message = f"{subject} is derived, so its default is never used; remove one"
        context.problems.add(field.tree.key("default"), message)
    node.declared.append(field)
    context.specs[field] = said


def _claims(field: Field) -> list[str]:
    """The names that a field takes up, as messages speak of them."""
    stored = dict.fromkeys([field.stored_name, *field.renamed_from])
    return [f"attribute {field.python_name!r}", *(f"stored name {n!r}" for n in stored)]


def _is_free(context: Context, field: Field, taken: dict[str, Field]) -> bool:
    node = field.owner
    if fault := name_fault(field.name):
        advice = "; 'stored_as' keeps any name in stored data"
        message = f"{quote(field.name)} cannot name a field: {fault}{advice}"
        context.problems.add(field.place, message)
        node.damaged = True
        return False
    for claim in _claims(field):
        other = taken.setdefault(claim, field)
        if other is field:
            continue
        if other.name == field.name:
            fault = "shadows an inherited field; rename it, or narrow it under 'refine'"
        else:
            fault = f"and {other.owner}.{other.name} share the {claim}; rename one"
            node.damaged = True
        note = other.place, f"{other.owner}.{other.name} is here"
        context.problems.add(field.place, f"{node}.{field.name} {fault}", note)
        return False
    if hook := _inherited_hook(node, field.python_name):
        message = f"{node}.{field.name} hides an inherited hook; rename one"
        context.problems.add(field.place, message, (hook, "the hook is here"))
    return True


def _inherited_hook(
    node: Node, name: str, sections: Sequence[str] = _ATTRIBUTES
) -> Place | None:
    for ancestor in node.lineage:
        for section in sections:
            if name in getattr(ancestor, section):
                return ancestor.tree.key(section, name)
    return None


def _resolve_derived(context: Context, node: Node) -> None:
    derived = [f for f in node.declared if context.specs[f].derive is not None]
    for field in derived:
        text, place = context.specs[field].derive, field.tree.at("derive")
        subject = f"{node}.{field.name}.derive"
        field.derive = read_hook_call(context, text, node, place, subject)

    def needs(field: Field) -> list[Field]:
        names = field.derive.fields if field.derive else ()
        return [f for f in node.fields if f.python_name in names]

    def on_cycle(cycle: list[Field]) -> None:
        field = next((f for f in cycle if f in derived), None)
        if field:
            message = (
                f"{node}.{field.name} is derived from itself: {spell_cycle(cycle)}"
            )
            context.problems.add(
                field.tree.at("derive"), f"{message}; drop an argument"
            )

    if derived:
        in_dependency_order(node.fields, needs, on_cycle)


def _resolve_parameters(context: Context, node: Node, said: TypeSpec) -> None:
    if said.params is None:
        fields = [field for field in node.given if not field.kw_only]
        node.positional = [field for field in fields if not field.has_default]
        for owner in node.lineage:
            node.positional += [f for f in fields if f.has_default and f.owner is owner]
        return
    for index, name in enumerate(said.params):
        place = node.tree.at("params", index)
        field = context.field(node, name, place, f"{node}.params")
        if field is None:
            continue
        optional = next((f for f in node.positional if f.has_default), None)
        if field.derive:
            fault = "is derived, so it is no parameter; remove it"
        elif field in node.positional:
            fault = "is listed twice; remove one"
        elif optional and not field.has_default:
            fault = f"is required but follows {optional.name}; move it forward"
        else:
            node.positional.append(field)
            continue
        context.problems.add(place, f"{node}.{field.name} {fault}")


def _resolve_hooks(context: Context, node: Node, said: TypeSpec) -> None:
    tree, module = node.tree, node.module
    node.conversions = read_conversions(context, node)
    node.checks = [
        read_hook_call(context, text, node, tree.at("check", index), f"{node}.check")
        for index, text in enumerate(said.check)
    ]
    if said.custom_new is not None:
        place = tree.at("custom_new")
        node.custom_new = read_hook(context, said.custom_new, module, place)
        if node.abstract:
            message = f"{node} is abstract, so its custom_new never runs; remove one"
            context.problems.add(place, message)

    seen: dict[str, Place] = {}
    for section in _ATTRIBUTES:
        setattr(node, section, read_attributes(context, node, section))
        for name in getattr(node, section):
            place = tree.key(section, name)
            if (first := seen.setdefault(name, place)) is not place:
                message = f"{node}.{name} has two hooks; rename one"
                context.problems.add(place, message, (first, "the other is here"))
            others = [other for other in _ATTRIBUTES if other != section]
            if node.base and (hook := _inherited_hook(node.base, name, others)):
                context.problems.add(
                    place,
                    f"{node}.{name} overrides a hook that is not among the {section}; "
                    "rename one, or list both under the same key",
                    (hook, "the inherited hook is here"),
                )


def _resolve_storage(context: Context, node: Node, said: TypeSpec) -> None:
    node.renamed_from = tuple(said.renamed_from)
    for field in node.declared:
        fits = {
            None: True,
            "boxed": field.type in (BOOL, INT, FLOAT, DTYPE),
            "inline": isinstance(field.type, Enum),
        }
        if not fits[field.encoding] and field.type != BROKEN:
            context.problems.add(
                field.tree.at("encoding"),
                f"{node}.{field.name} cannot be {field.encoding}; 'boxed' is for a bool, "
                "int, float or dtype, and 'inline' for an enum",
            )
    if said.payload is None:
        return
    place = node.tree.at("payload")
    kept = None
    if said.payload != "none":
        kept = context.field(node, said.payload, place, f"{node}.payload")
        if kept is None:
            return
    node.payload = kept.python_name if kept else "none"
    for field in node.fields:
        if field is not kept and not field.has_default:
            message = f"{node}.payload leaves out {field.name}; give that a default"
            context.problems.add(place, message, (field.place, "the field is here"))
