"""Rules that can be checked only once the whole package is known."""

from __future__ import annotations

import re
from itertools import combinations

from ..common.errors import Place, quote
from ..common.ordering import in_dependency_order, spell_cycle
from ..model import (
    ANY,
    BROKEN,
    DTYPE,
    NONE,
    STR,
    DictOf,
    Enum,
    Field,
    ListOf,
    Node,
    OneOf,
    TupleOf,
    Type,
    Variant,
    View,
    leaves,
    members,
)
from ..model.relations import is_narrower, overlaps
from .context import Context

_KEY = re.compile(r"\w+(\.\w+)*")
_JSON_KEYS = re.compile(
    r"None|bool|int|float|DataType|Device"
    r"|ffi\.(BigInt|String|Bytes|Shape|Array|List|Map|Dict)"
)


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
        if not (named and (x == y or a is b)) and overlaps(x, y):
            return x, y
    return None


def _explain(a: Type, b: Type) -> str:
    if a == b:
        return f"{a} appears twice; remove one"
    if ANY in (a, b):
        return f"Any already admits {b if a == ANY else a}; keep one"
    if {a, b} == {STR, DTYPE}:
        return "every dtype is also a str; keep one"
    if isinstance(a, (ListOf, TupleOf)):
        return (
            f"{a} and {b} are both stored as tuples; merge them, or wrap one in a type"
        )
    if isinstance(a, DictOf):
        return f"{a} and {b} both admit an empty map; merge them, or wrap one in a type"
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


def _check_demand(context: Context, view: View, field: Field, wanted: Type) -> None:
    """What a view asks of a field must agree with the type, and with the views above."""
    known: list[tuple[Node | View, Type, Place]] = [
        (view.node, field.type, field.place)
    ]
    for above in view.lineage:
        if above is not view and field in above.where:
            known += [(above, above.where[field], above.tree.at("where", field.name))]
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


def check_scopes(context: Context) -> None:
    for node in context.package.nodes:
        own = [field for field in node.declared if not field.refines]
        for field in own:
            _check_definer(context, node, field)
        if any(field.scope for field in own):
            _check_scope_order(context, node)


def _check_definer(context: Context, node: Node, field: Field) -> None:
    subject = f"{node}.{field.name}"
    scope = context.specs[field].scope
    defines = field.structural in ("def", "def_pattern")
    holds_nodes = any(
        isinstance(leaf, (Node, View)) or leaf in (ANY, BROKEN)
        for leaf in leaves(field.type)
    )
    is_list = any(isinstance(m, ListOf) or m == BROKEN for m in members(field.type))
    passes_on = is_list and holds_nodes and field.structural != "ignore"

    def report(key: str, message: str) -> None:
        if not node.damaged:
            context.problems.add(field.tree.at(key), f"{subject} {message}")

    if defines and not holds_nodes:
        report("structural", f"is {field.type}, which holds no variable to define")
    if field.exports and not passes_on:
        report("exports", "has nothing to export; 'exports' is for a list of nodes")
    if (
        scope is not None
        and not defines
        and not (passes_on and isinstance(scope, list))
    ):
        report("scope", "has a scope but defines nothing; add 'structural: def'")
    if isinstance(scope, list):
        found = [
            context.field(node, name, field.tree.at("scope", i), f"{subject}.scope")
            for i, name in enumerate(scope)
        ]
        scope = tuple(dict.fromkeys(f.python_name for f in found if f))
    field.scope = scope


def _check_scope_order(context: Context, node: Node) -> None:
    def seen_by(field: Field) -> list[Field]:
        scope = field.scope if isinstance(field.scope, tuple) else ()
        return [f for f in node.fields if f.python_name in scope and f is not field]

    def on_cycle(cycle: list[Field]) -> None:
        context.problems.add(
            cycle[0].tree.at("scope"),
            f"the scopes of {node} form a cycle, so no field can come first: "
            f"{spell_cycle(cycle)}; remove one of them",
        )

    in_dependency_order(node.fields, seen_by, on_cycle)


def check_keys(context: Context) -> None:
    """Stored data names a type by its key, so a key must mean one type."""
    taken: dict[str, Place] = {}
    for package in reversed(context.package.with_uses):
        for module in package.modules:
            keyed: list[Node | Enum] = [*module.enums, *module.nodes]
            for definition in keyed:
                for key, place in _keys(definition):
                    if package is context.package:
                        _check_key(context, key, place, taken.get(key), definition)
                    taken.setdefault(key, place)


def _keys(definition: Node | Enum) -> list[tuple[str, Place]]:
    tree = definition.tree
    written = tree.at("key") if tree.at("key") is not tree else definition.place
    earlier = definition.renamed_from if isinstance(definition, Node) else ()
    renamed = [(key, tree.at("renamed_from", i)) for i, key in enumerate(earlier)]
    return [(definition.key, written), *renamed]


def _check_key(
    context: Context, key: str, place: Place, other: Place | None, owner: Node | Enum
) -> None:
    if other:
        message = f"the type key {quote(key)} is used twice; give one another 'key'"
        context.problems.add(place, message, (other, "the other is here"))
    elif _JSON_KEYS.fullmatch(key):
        message = f"the type key {key!r} has a meaning in JSON; give it another 'key'"
        context.problems.add(place, message)
    elif place is not owner.place and not _KEY.fullmatch(key):
        message = f"{quote(key)} cannot be a type key; use dotted words, as in ir.Var"
        context.problems.add(place, message)
