"""Each type's fields, flattened onto its parent's, and the parameters of its `new`."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from types import MappingProxyType

from ..common.errors import quote
from ..common.ordering import in_dependency_order, spell_cycle
from ..model import BROKEN, Derivation, Field, Fields, HookCall, Node, Parameters
from ..naming.python import name_fault, python_name
from ..schema.spec import FieldSpec, RefineSpec, TypeSpec
from .context import Context
from .extras import read_extra
from .hooks import inherited_hook, read_hook_call
from .sequences import as_declared, as_narrowed
from .types import read_type

FieldSpecs = Mapping[Field, FieldSpec | RefineSpec]
"""What one type's body says of each field that it declares or refines."""


def flatten_fields(context: Context, node: Node) -> tuple[Fields, FieldSpecs]:
    spec: TypeSpec = context.specs[node]
    fields = {field.name: field for field in (node.base.fields if node.base else ())}
    specs: dict[Field, FieldSpec | RefineSpec] = {}
    for name, refinement in spec.refine.items():
        place, tree = node.tree.key("refine", name), node.tree.at("refine", name)
        if old := context.inherited_field(node, name, place, f"{node}.refine"):
            field = dataclasses.replace(old, place=place, tree=tree, refines=old)
            field = fields[field.name] = _with_type(context, node, field, refinement)
            specs[field] = refinement

    damaged = node.incomplete
    taken = {claim: field for field in fields.values() for claim in _claims(field)}
    for name, own in spec.fields.items():
        field = _untyped(node, name, own)
        if _claim_names(context, field, taken):
            field = fields[name] = _with_type(context, node, field, own)
            specs[field] = own
            if own.location:
                _check_location(context, field, own)
        elif name not in fields:
            damaged = True
    return Fields(tuple(fields.values()), tuple(specs), damaged), specs


def _untyped(node: Node, name: str, spec: FieldSpec) -> Field:
    """A new field, with the keys that `refine` cannot restate."""
    return Field(
        name=name,
        stored_name=spec.stored_as or name,
        owner=node,
        place=node.tree.key("fields", name),
        tree=node.tree.at("fields", name),
        type=BROKEN,
        kw_only=spec.kw_only,
        structural="ignore" if spec.location else spec.structural,
        location=spec.location,
        exports=spec.exports,
        renamed_from=tuple(spec.renamed_from),
        encoding=spec.encoding,
    )


def _with_type(
    context: Context, node: Node, field: Field, spec: FieldSpec | RefineSpec
) -> Field:
    """The field with the keys that both `fields` and `refine` have."""
    subject, type_ = f"{node}.{field.name}", field.type
    if spec.type is not None:
        where = field.tree.at("type")
        type_ = read_type(context, spec.type, node.module, where, subject)
        type_ = (
            as_narrowed(context, type_, field, where, subject)
            if field.refines
            else as_declared(type_, node.module)
        )
    has_default = "default" in spec.model_fields_set
    if has_default and spec.derive is not None:
        message = f"{subject} is derived, so its default is never used; remove one"
        context.problems.add(field.tree.key("default"), message)
    doc = spec.doc or field.doc
    extra = MappingProxyType({**field.extra, **read_extra(field.tree)})
    return dataclasses.replace(
        field, type=type_, doc=doc, has_default=has_default, extra=extra
    )


def _check_location(context: Context, field: Field, spec: FieldSpec) -> None:
    subject = f"{field.owner}.{field.name} is a location"
    if spec.structural not in (None, "ignore"):
        message = f"{subject}, which is always ignored; remove 'structural'"
        context.problems.add(field.tree.at("structural"), message)
    if not field.has_default and not field.owner.incomplete:
        message = f"{subject}, so it needs a 'default' that stands for an unknown place"
        context.problems.add(field.tree.key("location"), message)


def _claims(field: Field) -> list[str]:
    """The names that a field takes up, as messages speak of them."""
    stored = dict.fromkeys([field.stored_name, *field.renamed_from])
    return [
        f"attribute {python_name(field)!r}",
        *(f"stored name {name!r}" for name in stored),
    ]


def _claim_names(context: Context, field: Field, taken: dict[str, Field]) -> bool:
    """Add the field's names to `taken`, or report why it cannot have them."""
    node = field.owner
    if fault := name_fault(field.name):
        advice = "; 'stored_as' keeps any name in stored data"
        message = f"{quote(field.name)} cannot name a field: {fault}{advice}"
        context.problems.add(field.place, message)
        return False
    for claim in _claims(field):
        other = taken.setdefault(claim, field)
        if other is field:
            continue
        if other.name == field.name:
            fault = "shadows an inherited field; rename it, or narrow it under 'refine'"
        else:
            fault = f"and {other.owner}.{other.name} share the {claim}; rename one"
        note = other.place, f"{other.owner}.{other.name} is here"
        context.problems.add(field.place, f"{node}.{field.name} {fault}", note)
        return False
    if hook := inherited_hook(node, python_name(field)):
        message = f"{node}.{field.name} hides an inherited hook; rename one"
        context.problems.add(field.place, message, (hook, "the hook is here"))
    return True


def resolve_derivations(
    context: Context, node: Node, specs: FieldSpecs
) -> dict[Field, Derivation]:
    calls: dict[Field, HookCall] = {}
    for field, spec in specs.items():
        if spec.derive is not None:
            place, subject = field.tree.at("derive"), f"{node}.{field.name}.derive"
            calls[field] = read_hook_call(context, spec.derive, node, place, subject)

    def needs(field: Field) -> list[Field]:
        call = calls.get(field) if field in specs else field.derive
        return [f for f in node.fields if call and f.name in call.fields]

    def on_cycle(cycle: list[Field]) -> None:
        if field := next((f for f in cycle if f in calls), None):
            context.problems.add(
                field.tree.at("derive"),
                f"{node}.{field.name} is derived from itself: {spell_cycle(cycle)}; "
                "drop an argument",
            )

    if calls:
        in_dependency_order(node.fields, needs, on_cycle)
    return {field: Derivation(calls.get(field)) for field in specs}


def resolve_parameters(context: Context, node: Node) -> Parameters:
    names = context.specs[node].params
    if names is None:
        return Parameters(node.default_positional)
    positional: list[Field] = []
    for index, name in enumerate(names):
        place = node.tree.at("params", index)
        field = context.field(node, name, place, f"{node}.params")
        if field is None:
            continue
        optional = next((f for f in positional if f.has_default), None)
        if field.derive:
            fault = "is derived, so it is no parameter; remove it"
        elif field in positional:
            fault = "is listed twice; remove one"
        elif optional and not field.has_default:
            fault = f"is required but follows {optional.name}; move it forward"
        else:
            positional.append(field)
            continue
        context.problems.add(place, f"{node}.{field.name} {fault}")
    return Parameters(tuple(positional))
