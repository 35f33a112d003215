"""The Rust modules: tvm-ffi's bindings, with the schema's docs and these additions.

impl Guard {
    pub fn new(loc: impl Into<Location>, condition: impl Into<Expr>) -> Result<Self>
    pub fn from_required(condition: impl Into<Expr>) -> Result<Self>
    pub fn with_condition(&self, condition: impl Into<Expr>) -> Result<Self>
}
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from .... import model
from ....common.errors import Problems, quote
from ....common.templates import environment
from ....common.write import PACKAGE, Output
from ....model import Enum, Field, Node, Package, Type
from ..host import Host
from ..mirrors import as_hosted, counterpart, is_mirror
from .text import rust_doc, rust_field, rust_member, rust_path, rust_string

# The files are side by side, since a subfolder may be another package's.
OUTPUT = Output("// Generated from", PACKAGE.signature, ("*.rs",))
_SCALARS = ("bool", "i64", "f64")
"""A literal infers its type only if the parameter is not generic."""


def request(package: Package, host: Host) -> dict[str, object]:
    """The arguments of `upstream_rust.generate`."""
    definitions = _definitions(package, host)
    _check_names(definitions, package.last_name)
    nodes = {key: d for key, d in definitions.items() if isinstance(d, Node)}
    return {
        "keys": list(definitions),
        "default_module": package.last_name,
        "no_new": [key for key, node in nodes.items() if not _is_direct(node)],
        "nullable": [
            f"{type_.key}.{field.name}"
            for type_ in host.types.values()
            for field in type_.fields
            if field.nullable and "None" not in map(str, field.shape.alternatives)
        ],
        "unbounded": [key for key, node in nodes.items() if _has_unbounded_int(node)],
    }


def render(package: Package, host: Host, modules: Mapping[str, Any]) -> dict[str, str]:
    definitions = _definitions(package, host)
    jinja = environment(string=rust_string)
    common = {"header": OUTPUT.header("the schema"), "package": package.name}
    names = {module: f"{module.removeprefix('r#')}.rs" for module in modules}
    files = {
        "mod.rs": jinja.get_template("rust/mod.rs.j2").render(common, modules=names),
        "_build.rs": jinja.get_template("rust/build.rs.j2").render(common),
    }
    for module, upstream in modules.items():
        types = [
            _Binding(**each, definition=definitions.get(each["key"]), host=host)
            for each in upstream["types"]
        ]
        files[names[module]] = jinja.get_template("rust/module.rs.j2").render(
            common, imports=upstream["imports"], types=types
        )
    return files


def _definitions(package: Package, host: Host) -> dict[str, Node | Enum]:
    """By key: the package's types and those that it uses, if they are registered."""
    found: dict[str, Node | Enum] = {}
    for module in package.visible_modules:
        definitions: list[Node | Enum] = [*module.nodes, *module.enums]
        for definition in definitions:
            if not is_mirror(definition):
                found[definition.key] = definition
            elif native := counterpart(host, definition):
                found.setdefault(native.key, definition)
    return found


def _check_names(definitions: Mapping[str, Node | Enum], default_module: str) -> None:
    """A key or a stored name may be any text, and Rust cannot take all of it."""
    problems = Problems()

    def check(text: str, spelled: str, owner: Any, taken: dict[str, Any]) -> None:
        remedy = "stored_as" if isinstance(owner, Field) else "key"
        other = taken.setdefault(spelled, owner)
        if rust_string(text) != f'"{text}"':
            fault = "has a quote, a backslash or an invisible character"
        elif remedy == "key" and text.startswith("ffi."):
            fault = "would be taken for one of tvm-ffi's own types"
        elif other is not owner:
            fault = f"becomes {spelled}, as {other.name} does"
        else:
            return
        message = f"in Rust, {quote(text)} {fault}; change it with '{remedy}'"
        problems.add(owner.place, message)

    types: dict[str, Any] = {}
    for key, definition in definitions.items():
        if is_mirror(definition):
            types["::".join(rust_path(key, default_module))] = definition
    for key, definition in definitions.items():
        if is_mirror(definition):
            continue
        check(key, "::".join(rust_path(key, default_module)), definition, types)
        if isinstance(definition, Node):
            own = [f for f in definition.fields if f.owner is definition]
            inherited = (f for f in definition.fields if f not in own)
            fields = {rust_field(field.stored_name): field for field in inherited}
            for field in own:
                check(field.stored_name, rust_field(field.stored_name), field, fields)
    problems.raise_if_any()


def _is_direct(node: Node) -> bool:
    """Whether upstream's `new`, which only stores its arguments, may build the node."""
    if node.abstract or node.kind == "singleton":
        return False
    if is_mirror(node):
        return not node.payload
    has_hooks = any(each.checks or each.custom_new for each in node.lineage)
    return not has_hooks and not any(
        field.derive or field.refines or field.encoding or not _is_exact(field.type)
        for field in node.fields
    )


def _is_exact(type_: Type) -> bool:
    """Whether every value of its Rust type is a value of this type."""
    match type_:
        case model.Builtin() | Node():
            return type_ != model.NONE
        case Enum():
            return not is_mirror(type_)  # A plain C++ enum is just a number.
        case model.View() | model.Extern() | model.TupleOf() | model.SetOf():
            return False
        case model.ListOf() | model.DictOf():
            return all(map(_is_exact, model.parts(type_)))
        case model.OneOf() | model.Variant():
            some = [each for each in model.members(type_) if each != model.NONE]
            return len(some) == 1 and _is_exact(some[0])
        case _:
            assert_never(type_)


def _has_unbounded_int(node: Node) -> bool:
    """Only a field that is just `int` is held to 64 bits.

    Rust would read a greater one in place as its address. A getter returns an error.
    """
    return not is_mirror(node) and any(
        field.type != model.INT and model.INT in model.leaves(field.type)
        for field in node.declared
    )


@dataclass(frozen=True)
class _Parameter:
    stored_name: str
    type: str
    required: bool

    @property
    def name(self) -> str:
        return rust_field(self.stored_name)

    @property
    def declaration(self) -> str:
        accepted = self.type if self.type in _SCALARS else f"impl Into<{self.type}>"
        return f"{self.name}: {accepted}"


@dataclass(frozen=True)
class _Binding:
    """One type: what upstream wrote for it, and what the template adds."""

    key: str
    name: str
    lines: Sequence[str]
    opaque: bool
    fields: Sequence[Mapping[str, str]]
    member_names: Sequence[str]
    definition: Node | Enum | None
    """`None` for a type of the host that no schema describes."""
    host: Host

    @property
    def node(self) -> Node | None:
        return self.definition if isinstance(self.definition, Node) else None

    @property
    def documented_lines(self) -> Iterator[str]:
        yield from rust_doc(self.definition.doc if self.definition else "")
        fields = self.node.fields if self.node else ()
        docs = {rust_field(field.stored_name): field.doc for field in fields}
        for line in self.lines:
            if member := re.match(r"    pub (?:(\S+): |fn (\S+)\(&self)", line):
                doc = docs.get(member[1] or member[2], "")
                yield from (f"    {comment}" for comment in rust_doc(doc))
            yield line

    @property
    def builder(self) -> str | None:
        """The function of `_build.rs` that allocates it, if it is concrete."""
        node = self.node
        if node and node.abstract or isinstance(self.definition, Enum):
            return None
        if node and not is_mirror(node):
            return "new"
        native = self.host.types[self.key]
        if native.payload:
            return "find" if node and node.payload else None
        return "allocate" if native.reflected and native.members is None else None

    @property
    def lacks_new(self) -> bool:
        return self.opaque or bool(self.node and not _is_direct(self.node))

    @property
    def parameters(self) -> list[_Parameter]:
        """In stored order."""
        node = self.node
        if node and not is_mirror(node):
            given = as_hosted(self.host, node).given
            required = {field.stored_name: not field.has_default for field in given}
        elif node and node.payload:
            required = {
                f.stored_name: True for f in node.fields if f.name == node.payload
            }
        else:
            required = {f.name: not f.default for f in self.host.fields(self.key)}
        return [
            _Parameter(field["name"], field["type"], required[field["name"]])
            for field in self.fields
            if field["name"] in required
        ]

    @property
    def constructors(self) -> list[tuple[str, str, list[_Parameter]]]:
        """The name, the doc and the parameters of each."""
        every = self.parameters
        required = [parameter for parameter in every if parameter.required]
        found = []
        if self.builder and self.lacks_new:
            found.append(("new", "from its fields", every))
        if self.builder and required != every:
            found.append(("from_required", "with every default", required))
        return found

    @property
    def editors(self) -> dict[str, _Parameter]:
        """By name. That of `bias` gives way to a field that is called `with_bias`."""
        if not self.node or is_mirror(self.node):
            return {}
        fields = {rust_field(field["name"]) for field in self.fields}
        editors: dict[str, _Parameter] = {}
        for parameter in self.parameters:
            name = f"with_{parameter.name.removeprefix('r#')}"
            while name in fields or name in editors:
                name += "_"
            editors[name] = parameter
        return editors

    @property
    def members(self) -> list[tuple[str, str, list[str]]]:
        """An enum's members: the Rust name, the registered name and the doc of each."""
        enum = self.definition
        if isinstance(enum, Enum) and not is_mirror(enum):
            return [
                (rust_member(member.name), name, rust_doc(member.doc))
                for member, name in zip(enum.members, self.member_names, strict=True)
            ]
        return [(rust_member(name), name, []) for name in self.member_names]
