"""Match the definitions that a package for tvm-ffi names with the types of its host.

A definition from a package of the Python target is a mirror: it stands for the host's
type of the same key. A type whose base is a mirror inherits the host's fields, which
need not be quite the mirror's.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ... import model
from ...model import Default, Definition, Field, Node, View
from ...model.linking import link, revised
from .host import Host, HostField, HostType


@dataclass(frozen=True)
class HostDefault(model.Call):
    """The host's own default for a field, where the mirror's cannot cross."""

    key: str
    name: str


def is_mirror(type_: object) -> bool:
    return (
        isinstance(type_, Definition)
        and type_.module.package.options.target == "python"
    )


def counterpart(host: Host, cls: Node | View | model.Enum) -> HostType | None:
    if isinstance(cls, model.Enum):
        return host.find(cls.key)
    return host.find(cls.node.key, *cls.node.renamed_from)


def is_absent(host: Host, cls: Node | View) -> bool:
    """Whether it needs a type that the host lacks."""
    return is_mirror(cls.node) and not counterpart(host, cls)


def mirrored_ancestor(node: Node) -> Node | None:
    """The nearest, which is the one that the host's class stands in for."""
    return next(filter(is_mirror, node.lineage), None)


def twin(fields: Sequence[Field], theirs: HostField) -> Field | None:
    """The one of `fields` that stands for a host's field."""
    named = (f for f in fields if theirs.name in (f.stored_name, *f.renamed_from))
    return next(named, None)


def absent_types(host: Host, default: Default | None) -> list[Node]:
    """What a default would build that the host has no type for."""
    if default is None:
        return []
    found = [n for p in model.default_parts(default) for n in absent_types(host, p)]
    if isinstance(default, model.Call) and is_absent(host, default.target):
        found.append(default.target.node)
    return found


def as_hosted(host: Host, node: Node) -> Node:
    """A copy of `node` with the fields that it has on this host.

    One whose base is a mirror has no generated base, and so declares them all.
    """
    mirror = mirrored_ancestor(node)
    base = mirror and counterpart(host, mirror)
    if not mirror or not base:
        return node
    split = len(mirror.fields)
    became: dict[Field, Field] = {field: field for field in node.fields[split:]}
    inherited = []
    for theirs in host.fields(base.key):
        ours = twin(node.fields[:split], theirs)
        field = (
            _restated(host, base, ours, theirs) if ours else _added(host, node, theirs)
        )
        inherited.append(field)
        became[ours or field] = field
    fields = (*inherited, *node.fields[split:])
    rooted = node.base is mirror
    return revised(
        node,
        base=None if rooted else node.base,
        fields=fields,
        declared=fields if rooted else node.declared,
        positional=tuple(became[f] for f in node.positional if f in became),
    )


def _restated(host: Host, base: HostType, ours: Field, theirs: HostField) -> Field:
    default = ours.default
    if theirs.default and absent_types(host, default):
        default = HostDefault(ours.owner, None, (), (), base.key, theirs.name)
    return revised(
        ours, stored_name=theirs.name, default=default, renamed_from=(), refines=None
    )


def _added(host: Host, node: Node, theirs: HostField) -> Field:
    """A field that only the host has, such as `span`, is an optional keyword."""
    held = host.find(theirs.shape.name)
    module, _, name = (held and held.python_class or "tvm_ffi.Object").rpartition(".")
    where = node.place, node.tree
    extern = model.Extern(name, node.module, *where, "", module, name)
    field = Field(
        name=theirs.name,
        stored_name=theirs.name,
        owner=node,
        place=node.place,
        tree=node.tree,
        type=model.OneOf((extern, model.NONE)),
        has_default=True,
        kw_only=True,
        structural=theirs.structural,
    )
    default = model.Defaulting(model.Literal(None))
    link(field, default, model.Derivation(None), model.Scoping(None))
    return field
