"""How nodes are stored: encodings, payloads and type keys."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..common import unicode
from ..common.errors import Place, quote
from ..model import BOOL, BROKEN, DTYPE, FLOAT, INT, Enum, Node, Package, Storage
from .context import Context

_KEY = re.compile(r"\w+(\.\w+)*")
_JSON_KEYS = re.compile(
    r"None|bool|int|float|DataType|Device"
    r"|ffi\.(BigInt|String|Bytes|Shape|Array|List|Map|Dict)"
)


def resolve_storage(context: Context, node: Node) -> Storage:
    _check_encodings(context, node)
    return Storage(_read_payload(context, node))


def _check_encodings(context: Context, node: Node) -> None:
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


def _read_payload(context: Context, node: Node) -> str | None:
    name = context.specs[node].payload
    if name is None:
        return None
    place = node.tree.at("payload")
    kept = None
    if name != "none":
        kept = context.field(node, name, place, f"{node}.payload")
        if kept is None:
            return None
    for field in node.fields:
        if field is not kept and not field.has_default:
            message = f"{node}.payload leaves out {field.name}; give that a default"
            context.problems.add(place, message, (field.place, "the field is here"))
    return kept.name if kept else "none"


def check_keys(context: Context) -> None:
    """Stored data names a type by its key, so a key must mean one type.

    The earlier keys of a used package give way, so that it can add one and break no user.
    """
    taken: dict[str, Place] = {}
    for package in reversed(context.package.with_uses):
        for definition, key, place in type_keys(package):
            if package is context.package:
                _check_key(context, key, place, taken.get(key), definition)
            if package is context.package or key == definition.key:
                taken.setdefault(key, place)


def type_keys(package: Package) -> Iterator[tuple[Node | Enum, str, Place]]:
    """Each present and earlier key in a package, after its owner."""
    for module in package.modules:
        keyed: list[Node | Enum] = [*module.enums, *module.nodes]
        for owner in keyed:
            tree = owner.tree
            written = tree.at("key") if tree.at("key") is not tree else owner.place
            yield owner, owner.key, written
            earlier = owner.renamed_from if isinstance(owner, Node) else ()
            for index, key in enumerate(earlier):
                yield owner, key, tree.at("renamed_from", index)


def _check_key(
    context: Context, key: str, place: Place, other: Place | None, owner: Node | Enum
) -> None:
    if other:
        message = f"the type key {quote(key)} is used twice; give one another 'key'"
        context.problems.add(place, message, (other, "the other is here"))
    elif _JSON_KEYS.fullmatch(key):
        message = f"the type key {key!r} has a meaning in JSON; give it another 'key'"
        context.problems.add(place, message)
    elif place is not owner.place and not _KEY.fullmatch(unicode.masked(key)):
        message = f"{quote(key)} cannot be a type key; use dotted words, as in ir.Var"
        context.problems.add(place, message)
