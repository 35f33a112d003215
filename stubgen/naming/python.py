"""How a schema's names become Python's."""

from __future__ import annotations

import keyword
import re
import unicodedata
from functools import cache

from stubgen_runtime._core.node import NODE_MEMBERS

from ..common import unicode
from ..model import Definition, Field, Member, Node

FIELD_RESERVED = NODE_MEMBERS | {"self", "cls"}
DEFINITION_RESERVED = frozenset({"annotations"})  # From `__future__`.
MEMBER_RESERVED = frozenset({"name", "value", "mro"})


@cache
def escape(name: str, reserved: frozenset[str] = frozenset()) -> str:
    """`name`, with a trailing underscore where Python or the class has a use for it."""
    return f"{name}_" if keyword.iskeyword(name) or name in reserved else name


def python_name(named: Definition | Field | Member) -> str:
    if isinstance(named, Field):
        return escape(named.name, FIELD_RESERVED)
    is_member = isinstance(named, Member)
    return escape(named.name, MEMBER_RESERVED if is_member else DEFINITION_RESERVED)


def attribute_name(field_name: str) -> str:
    """The `python_name` of a field of this name."""
    return escape(field_name, FIELD_RESERVED)


def attribute_scope(field: Field) -> tuple[str, ...] | str | None:
    """A field's scope, with the Python names of the fields in it."""
    scope = field.scope
    return tuple(map(attribute_name, scope)) if isinstance(scope, tuple) else scope


def attribute_payload(node: Node) -> str | None:
    """A type's payload, by its Python name."""
    return node.payload and attribute_name(node.payload)


def union_name(node: Node) -> str:
    """The alias of a sealed type's cases."""
    return f"Any{node.name}"


def name_fault(name: str) -> str | None:
    """Why `name` cannot name a module, definition, field or member."""
    if not unicode.is_identifier(name):
        advice = "use letters, digits and underscores, and start with a letter"
        return advice if unicode.is_printable(name) else f"{advice} (of Unicode 14)"
    if name.startswith("_"):
        return "a leading underscore is kept for generated code"
    if (normal := unicodedata.normalize("NFKC", name)) != name:
        return f"Python would read it as {normal!r}, so write that"
    return None


def is_import_path(path: str) -> bool:
    """Whether `path` is a dotted name that an `import` statement could hold."""
    return unicodedata.is_normalized("NFKC", path) and all(
        unicode.is_identifier(part) and not keyword.iskeyword(part)
        for part in path.split(".")
    )


def split_class_path(path: str) -> tuple[str, str]:
    """The module and the class that `pkg.Class` or `pkg:Outer.Inner` names."""
    module, _, qualname = path.rpartition(":" if ":" in path else ".")
    return module, qualname


@cache
def natural_order(name: str) -> tuple[str, ...]:
    """A sort key that agrees with ruff's: `x2` before `x10`."""
    parts = re.findall("[0-9]+|.", name)
    return tuple(p.zfill(32) if p[0] in "123456789" else p for p in parts)


def export_order(name: str) -> tuple[int, tuple[str, ...]]:
    """Constants, then classes, then the rest, as ruff sorts `__all__`."""
    rank = (
        0 if unicode.is_upper(name) and len(name) > 1 else 1 if name[0].isupper() else 2
    )
    return rank, natural_order(name)
