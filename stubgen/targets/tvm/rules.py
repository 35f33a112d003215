"""Report what a package for tvm-ffi asks for and its host cannot do."""

from __future__ import annotations

from ... import model
from ...common.errors import Place, Problems
from ...model import Field, Node, Package, Type, View
from ...naming.python import python_name
from .host import ROOT, STANDALONE, Host, HostType
from .mirrors import (
    absent_types,
    counterpart,
    is_absent,
    is_mirror,
    mirrored_ancestor,
    twin,
)


def check_host(package: Package, host: Host, problems: Problems) -> None:
    _Rules(package, host, problems).check()


class _Rules:
    def __init__(self, package: Package, host: Host, problems: Problems) -> None:
        self.package = package
        self.host = host
        self.report = problems.add

    def check(self) -> None:
        for module in self.package.modules:
            if module.sequences == "list":
                self.report(
                    module.sequences_place,
                    "tvm-ffi cannot have 'sequences: list', since its fields read as "
                    "C++ holds them; write 'sequences: tuple'",
                )
            for node in module.nodes:
                self.key(node)
                self.node(node)
                self.notation(node)
            for enum in module.enums:
                self.key(enum)
                self.enum(enum)
            for view in module.views:
                self.view(view)
                self.notation(view)
            for variant in module.variants:
                self.type(variant.type, variant.tree.at("type"), str(variant))

    def key(self, definition: Node | model.Enum) -> None:
        if self.host.find(definition.key):
            self.report(
                definition.place,
                f"{self.host.name} has a type {definition.key} already, and a key can "
                "be registered only once; rename this one, or give it another 'key'",
            )

    def notation(self, cls: Node | View) -> None:
        for key in cls.notation.given.keys() & {"syntax", "def_syntax"}:
            self.report(
                cls.tree.key(key),
                f"{cls} cannot have a {key!r} on tvm-ffi, whose nodes to_text and "
                "from_text do not take; remove it, and print with the host's printer",
            )

    def enum(self, enum: model.Enum) -> None:
        for member in enum.members:
            if isinstance(member.value, int) and not -(2**63) <= member.value < 2**63:
                message = f"{enum}.{member.name} does not fit tvm-ffi's 64 bits"
                self.report(enum.place, message)

    def view(self, view: View) -> None:
        self.type(view.of, view.tree.at("of"), str(view))
        native = is_mirror(view.node) and counterpart(self.host, view)
        tested = {}
        for field, type_ in view.where.items():
            place = tested[field] = view.tree.at("where", field.name)
            self.type(type_, place, f"{view}.{field.name}")
            if is_mirror(field.owner) and model.reads_as_list(type_):
                message = f"{view}.{field.name} is in a file with 'sequences: list'"
                self.report(place, f"{message}, which a view on tvm-ffi cannot test")
        for field, value in view.equals.items():
            place = tested[field] = view.pin_place(field)
            for absent in absent_types(self.host, value):
                missing = self.lacks(f"type {absent.key}")
                self.report(place, f"{view}.{field.name}: {missing}")
        for field, place in tested.items():
            if native and not any(
                twin([field], f) for f in self.host.fields(native.key)
            ):
                self.report(place, self.lacks(f"field {native.key}.{field.name}"))

    def node(self, node: Node) -> None:
        mirror = mirrored_ancestor(node)
        base = counterpart(self.host, mirror) if mirror else self.host.find(ROOT)
        if mirror and mirror is node.base:
            self.type(mirror, node.tree.at("base"), str(node))
            if base:
                self.base(node, mirror, base)
        if node.mixins:
            self.report(
                node.tree.key("mixins"),
                f"{node} cannot have mixins on tvm-ffi, whose classes have bases of "
                "the host's; give it 'methods' and 'properties' instead",
            )
        for field in node.fields:
            if is_mirror(field.owner) and model.reads_as_list(field.type):
                self.report(
                    node.tree.at("base"),
                    f"{node} cannot inherit {field.owner}.{field.name} on tvm-ffi, "
                    "since its file has 'sequences: list'; hold one in a field instead",
                )
        for field in node.declared:
            self.field(node, field, base)

    def field(self, node: Node, field: Field, base: HostType | None) -> None:
        subject = f"{node}.{field.name}"
        self.type(field.type, field.tree.at("type"), subject)
        for absent in absent_types(self.host, field.default):
            message = f"{subject}: {self.lacks(f'type {absent.key}')}"
            self.report(field.tree.at("default"), message)
        if not field.refines and "all" in field.reach:
            self.report(
                field.tree.at("scope"),
                f"{subject} cannot have the scope 'all' on tvm-ffi, whose equality "
                "takes a variable that is used before its definition to be free; "
                "define the variables in an earlier field, as in 'vars: list[Var]'",
            )
        if base and not field.refines and python_name(field) in base.attributes:
            self.report(
                field.place,
                f"{subject} would hide {base.python_base}.{python_name(field)}; "
                "rename it, and keep this name in C++ with 'stored_as' if you wish",
            )

    def base(self, node: Node, mirror: Node, base: HostType) -> None:
        theirs = self.host.fields(base.key)
        shared = [twin(mirror.fields, field) for field in theirs]
        reasons = []
        if base.final:
            reasons.append("it is final in C++")
        elif not self.host.extensible[base.key]:
            reasons.append("C++ fixes the number of its children")
        elif not base.python_base:
            reasons.append("it has no Python class")
        reasons += [
            f"the host's has no field {field.name}"
            for field in mirror.fields
            if field not in shared and field.structural != "ignore"
        ]
        reasons += [
            f"the host's has a field {field.name} that the schema lacks"
            for field, ours in zip(theirs, shared)
            if not ours and not field.nullable
        ]
        derived = any(f.derive and f not in node.declared for f in node.fields)
        if derived or any(ancestor.checks for ancestor in mirror.lineage):
            reasons.append("its 'check' and 'derive' hooks are for Python nodes")
        for reason in reasons:
            self.report(
                node.tree.at("base"),
                f"{node} cannot extend {base.key} on {self.host.name}: {reason}; "
                "extend an ancestor of it, or hold one in a field",
            )

    def type(self, type_: Type, place: Place, subject: str) -> None:
        for inner in model.inner_types(type_):
            if isinstance(inner, model.SetOf):
                advice = f"write list[{inner.item}], or a bool field for each flag"
                self.report(place, f"{subject}: tvm-ffi has no sets; {advice}")
        for leaf in model.leaves(type_):
            if isinstance(leaf, (Node, View)) and is_absent(self.host, leaf):
                missing = self.lacks(f"type {leaf.node.key}")
                self.report(place, f"{subject}: {missing}")

    def lacks(self, what: str) -> str:
        if self.host.name == STANDALONE:
            return f"the {what} needs a host; name one with --host, such as tvm_tirx"
        return f"{self.host.name} has no {what}"
