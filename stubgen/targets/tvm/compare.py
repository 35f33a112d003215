"""Find how a package of the Python target differs from a host."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import assert_never

from ... import model
from ...common.errors import BadInput, Problem
from ...model import Field, Node, Package, Type, View
from .host import PLAIN_SHAPES, ROOT, Host, HostField, HostType, Shape, load_host
from .mirrors import counterpart, twin

_INLINE = (model.BOOL, model.INT, model.FLOAT, model.DTYPE)


@dataclass
class Comparison:
    package: Package
    host: Host
    compared: list[Node]
    """The types under a prefix that the host has, such as `ir.`."""
    differences: list[Problem]
    unmirrored: list[str]
    """The host's descendants of those types that the schema leaves out."""

    def __str__(self) -> str:
        name, host = self.package.name, self.host.name
        verdict = "differs from" if self.differences else "agrees with"
        lines = [f"{name} {verdict} {host}; types compared: {len(self.compared)}"]
        others = {_prefix(n.key) for n in self.package.nodes if n not in self.compared}
        if others:
            lines.append(
                f"note: {host} has nothing under {'., '.join(sorted(others))}."
            )
        if self.unmirrored:
            lines.append(f"note: {name} leaves out {', '.join(self.unmirrored)}")
        return "\n".join(lines)


def compare_all(pairs: Iterable[tuple[Package, str | None]]) -> list[Comparison]:
    """Each package with its host, if it names one and shares a prefix with it."""
    every = [compare(package, load_host(host)) for package, host in pairs if host]
    if not any(comparison.compared for comparison in every):
        message = "this host shares no key prefix with the schema: nothing to compare"
        raise BadInput.about(every[0].host.name, message)
    return [comparison for comparison in every if comparison.compared]


def compare(package: Package, host: Host) -> Comparison:
    prefixes = {_prefix(key) for key in host.types}
    nodes = [node for node in package.nodes if _prefix(node.key) in prefixes]
    enums = [e for m in package.modules for e in m.enums if _prefix(e.key) in prefixes]
    judge = _Judge(package, host)
    differences = [problem for node in nodes for problem in judge.node(node)]
    differences += [problem for enum in enums for problem in judge.enum(enum)]
    parents = {native.key for node in nodes if (native := counterpart(host, node))}
    unmirrored = [
        key
        for key, native in host.types.items()
        if native.parent in parents and key not in judge.mirrored
    ]
    return Comparison(package, host, nodes, differences, sorted(unmirrored))


def _prefix(key: str) -> str:
    return key.partition(".")[0]


class _Judge:
    def __init__(self, package: Package, host: Host) -> None:
        self.host = host
        modules = package.visible_modules
        self.mirrored = {self.key(node) for m in modules for node in m.nodes}
        self.mirrored |= {self.key(enum) for m in modules for enum in m.enums}

    def key(self, definition: Node | View | model.Enum) -> str:
        native = counterpart(self.host, definition)
        if isinstance(definition, model.Enum) and not native:
            return type(definition.members[0].value).__name__  # A plain C++ enum.
        own = definition if isinstance(definition, model.Enum) else definition.node
        return native.key if native else own.key

    def differs(
        self, at: Node | Field | model.Enum, what: str, *said: object
    ) -> Problem:
        ours, theirs = ("none" if each is None else each for each in said)
        message = f"{what} is {ours} here, but {theirs} in {self.host.name}"
        return Problem(at.place, message)

    def node(self, node: Node) -> Iterator[Problem]:
        native = counterpart(self.host, node)
        if native is None:
            yield Problem(node.place, f"{self.host.name} has no type {node.key}")
            return
        facts = {
            "the base": (self.key(node.base) if node.base else ROOT, native.parent),
            "'final'": (_word(node.final), _word(native.final)),
            "the kind": (node.kind, native.schema_kind or node.kind),
            "having a payload": (_word(bool(node.payload)), _word(native.payload)),
        }
        for fact, (ours, theirs) in facts.items():
            if ours != theirs:
                yield self.differs(node, f"{fact} of {node.key}", ours, theirs)
        yield from self.fields(node, native)
        for child in self.host.types.values() if node.sealed else ():
            if child.parent == native.key and child.key not in self.mirrored:
                message = f"{node.key} is sealed, but {self.host.name} has {child.key}"
                yield Problem(node.place, message)

    def fields(self, node: Node, native: HostType) -> Iterator[Problem]:
        own = node.own_fields
        shared = []
        for theirs in native.fields:
            if ours := twin(own, theirs):
                shared.append(ours)
                yield from self.field(f"{node.key}.{theirs.name}", ours, theirs, native)
            else:
                message = f"{node.key} lacks the field {theirs.name}: {theirs.shape}"
                yield Problem(node.place, f"{message}, which {self.host.name} has")
        for field in own:
            if field not in shared:
                message = (
                    f"{self.host.name} has no field {node.key}.{field.stored_name}"
                )
                yield Problem(field.place, message)
        in_order = [field for field in own if field in shared]
        if in_order != shared:
            orders = (", ".join(f.name for f in order) for order in (in_order, shared))
            yield self.differs(node, f"the field order of {node.key}", *orders)

    def field(
        self, name: str, ours: Field, theirs: HostField, owner: HostType
    ) -> Iterator[Problem]:
        if not self.agrees(ours.type, theirs.shape, theirs.nullable):
            yield self.differs(ours, f"the type of {name}", ours.type, theirs.shape)
        elif not owner.payload:
            inline = (
                ours.encoding == "inline" if ours.encoding else ours.type in _INLINE
            )
            if inline != theirs.inline:
                encodings = (
                    "inline" if i else "boxed" for i in (inline, theirs.inline)
                )
                yield self.differs(ours, f"the encoding of {name}", *encodings)
        # Where C++ compares a type by hand, a flag is how the schema says what it does.
        explained = owner.own_equality and theirs.structural is None
        if ours.structural != theirs.structural and not explained:
            flags = ours.structural, theirs.structural
            yield self.differs(ours, f"the structural flag of {name}", *flags)
        for kind, value in (theirs.default or {}).items():
            if kind in ("literal", "member") and (said := _plain(ours)) != repr(value):
                yield self.differs(ours, f"the default of {name}", said, repr(value))

    def enum(self, enum: model.Enum) -> Iterator[Problem]:
        native = counterpart(self.host, enum)
        ours = set(map(enum.stored, enum.members))
        if native is None:
            if self.key(enum) != "int":
                yield Problem(enum.place, f"{self.host.name} has no enum {enum.key}")
            return
        theirs = {value for _, value in native.members or ()}
        for value in sorted(ours ^ theirs, key=str):
            said = ("present", "absent") if value in ours else ("absent", "present")
            yield self.differs(enum, f"the member {value!r} of {enum.key}", *said)

    def agrees(self, ours: Type, theirs: Shape, nullable: bool = False) -> bool:
        mine, options = model.members(ours), theirs.alternatives
        if any(m == model.ANY or isinstance(m, model.Extern) for m in mine):
            known = {*PLAIN_SHAPES, *self.mirrored} - {"Any", "Union"}
            return not known.issuperset(theirs.names)
        if nullable and model.NONE in mine:
            options = [*options, Shape("None")]
        nodes = [self.key(m) for m in mine if isinstance(m, (Node, View))]
        held = [option.name for option in options if option.name != "None"]
        # Reflection shows a Variant of nodes as their common ancestor.
        if len(nodes) > len(held) == 1 and all(self.descends(n, *held) for n in nodes):
            return (model.NONE in mine) == (Shape("None") in options)
        return all(any(self.same(m, o) for o in options) for m in mine) and all(
            any(self.same(m, o) for m in mine) for o in options
        )

    def same(self, ours: Type, theirs: Shape) -> bool:
        match ours:
            case Node() | View() | model.Enum():
                key = self.key(ours)
                stands_in = theirs.name not in self.mirrored
                return key == theirs.name or (
                    stands_in and self.descends(theirs.name, key)
                )
            case model.Builtin(name):
                return name == theirs.name
            case model.ListOf() | model.SetOf() | model.TupleOf() | model.DictOf():
                parts = model.parts(ours)
                return (
                    PLAIN_SHAPES.get(theirs.name) == model.container_name(ours)
                    and len(parts) == len(theirs.args)
                    and all(map(self.agrees, parts, theirs.args))
                )
            case model.OneOf() | model.Variant() | model.Extern():
                return self.agrees(ours, theirs)
            case _:
                assert_never(ours)

    def descends(self, key: str, ancestor: str) -> bool:
        return any(native.key == ancestor for native in self.host.lineage(key))


def _word(flag: bool) -> str:
    return str(flag).lower()


def _plain(field: Field) -> str:
    """A default, spelled as a host's is."""
    match field.default:
        case None:
            return "absent"
        case model.Literal(value):
            return repr(value)
        case model.Choice(enum, member):
            return repr(enum.stored(member))
        case model.Items(()):
            return "[]"
        case model.Entries(()):
            return "{}"
    return "something else"
