"""Rules on types that need the whole hierarchy: overlap, and narrowing."""

from __future__ import annotations

from itertools import combinations
from typing import assert_never

from ..common.errors import Place
from ..model import (
    ANY,
    BROKEN,
    DTYPE,
    NONE,
    STR,
    Builtin,
    DictOf,
    Enum,
    Extern,
    Field,
    ListOf,
    Node,
    OneOf,
    SetOf,
    TupleOf,
    Type,
    Variant,
    View,
    leaves,
    members,
)
from ..model.relations import is_narrower, overlaps, pinned_type, value_key
from .context import Context


def check_overlaps(context: Context) -> None:
    """No value may belong to two alternatives of a Variant, or to two conversions."""
    for union, place, subject in context.unions:
        if clash := _first_overlap(union):
            message = f"{subject} has overlapping alternatives: {_explain(*clash)}"
            context.problems.add(place, message)
    classes: list[Node | View] = [*context.package.nodes, *context.package.views]
    for cls in classes:
        sources = [source for source, _ in cls.conversions]
        for index, text in enumerate(context.specs[cls].from_):
            source, place = sources[index], cls.tree.key("from", text)
            if overlaps(source, cls) and is_narrower(source, cls):
                message = f"{cls}.from never converts {source}, which fits as it is"
                context.problems.add(place, f"{message}; remove it")
            for earlier in sources[:index]:
                if clash := _first_overlap(OneOf((earlier, source))):
                    context.problems.add(
                        place, f"{cls}.from overlaps: {_explain(*clash)}"
                    )


def _first_overlap(union: OneOf) -> tuple[Type, Type] | None:
    opened = [(a, m) for a in union.alternatives for m in members(a) if m != NONE]
    for (a, x), (b, y) in combinations(opened, 2):
        named = isinstance(a, Variant) or isinstance(b, Variant)
        if not (named and (x == y or a is b)) and (
            overlaps(x, y) or _stored_alike(x, y)
        ):
            return x, y
    return None


def _stored_alike(a: Type, b: Type) -> bool:
    return {type(a), type(b)} in ({SetOf, ListOf}, {SetOf, TupleOf})


def check_sets(context: Context) -> None:
    for set_, place, subject in context.sets:
        for item in members(set_.item):
            if item == ANY or not isinstance(item, (Builtin, Enum)):
                message = f"{subject} cannot have a set of {item}: a set holds scalars"
                advice = "and members of enums; use a list, or the keys of a dict"
                context.problems.add(place, f"{message} {advice}")
                break


def _explain(a: Type, b: Type) -> str:
    if a == b:
        return f"{a} appears twice; remove one"
    if ANY in (a, b):
        return f"Any already admits {b if a == ANY else a}; keep one"
    if {a, b} == {STR, DTYPE}:
        return "every dtype is also a str; keep one"
    match a:
        case _ if _stored_alike(a, b):
            reason = "are both arrays in stored data"
        case SetOf():
            reason = "both admit an empty set"
        case ListOf() | TupleOf():
            reason = "are both stored as tuples"
        case DictOf():
            reason = "both admit an empty map"
        case Builtin() | OneOf() | Node() | View() | Variant() | Enum() | Extern():
            return _explain_classes(a, b)
        case _:
            assert_never(a)
    return f"{a} and {b} {reason}; merge them, or wrap one in a type"


def _explain_classes(a: Type, b: Type) -> str:
    for narrow, wide in ((a, b), (b, a)):
        if is_narrower(narrow, wide):
            return f"every {narrow} is also {_article(wide)} {wide}; keep one"
    return f"one node could be both {a} and {b}; keep one, or make a view exact"


def _article(type_: Type) -> str:
    return "an" if str(type_)[0] in "AEIOaeio" else "a"


def check_refinements(context: Context) -> None:
    for node in context.package.nodes:
        for field in node.declared:
            if field.refines and not is_narrower(field.type, field.refines.type):
                context.problems.add(
                    field.tree.at("type"),
                    f"{node}.{field.name} cannot become {field.type}; "
                    f"refine it to a type narrower than {field.refines.type}",
                    (field.refines.place, "the inherited field is here"),
                )
    for view in context.package.views:
        for field, wanted in view.where.items():
            _check_demand(context, view, field, wanted)


def check_pins(context: Context) -> None:
    for view in context.package.views:
        for field, value in view.equals.items():
            subject = f"{view} admits nothing, as"
            held = members(pinned_type(field, value))
            if all(isinstance(m, (Node, View)) and m.node.kind == "var" for m in held):
                message = f"{subject} a variable equals only itself; use 'where'"
                context.problems.add(view.pin_place(field), message)
            for above in view.lineage:
                if value_key(above.equals.get(field, value)) != value_key(value):
                    context.problems.add(
                        view.pin_place(field),
                        f"{subject} {above} gives {field.name} another value; "
                        f"make it a view of {above.of}",
                        (above.pin_place(field), "the other value is here"),
                    )


def _check_demand(context: Context, view: View, field: Field, wanted: Type) -> None:
    """What a view asks of a field must agree with the type, and with the views above."""
    known: list[tuple[Node | View, Type, Place]] = [
        (view.node, field.type, field.place)
    ]
    for above in view.lineage:
        if above is not view and field in above.where:
            known += [(above, above.where[field], above.tree.at("where", field.name))]
        if above is not view and field in above.equals:
            held = pinned_type(field, above.equals[field])
            known += [(above, held, above.pin_place(field))]
    for cls, held, place in known:
        broken = BROKEN in (*leaves(held), *leaves(wanted))
        if not broken and not overlaps(held, wanted):
            context.problems.add(
                view.tree.at("where", field.name),
                f"{view} admits nothing, as {cls}.{field.name} is never "
                f"{wanted}; narrow {held}",
                (place, "the field is here"),
            )
            return
