"""Turn a host's reflection into schema data."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..common import unicode
from ..common.errors import BadInput, Problems, quote
from ..naming.python import escape
from ..targets.tvm.host import PLAIN_SHAPES, ROOT, Host, HostField, HostType, Shape
from .naming import identifier

_NO_SPELLING = {
    "Callable": "a function",
    "Object": "any object",
    "Tensor": "a tensor",
    "Device": "a device",
}


@dataclass
class Imported:
    modules: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each module's schema. A key's first word names its module."""
    notes: list[str] = field(default_factory=list)
    """What the schema cannot say, and why."""


def import_types(host: Host, prefixes: Sequence[str]) -> Imported:
    """The types under `prefixes`, and those that their bases and fields need."""
    keys = [key for key in host.types if not key.startswith(("ffi.", "testing."))]
    problems = Problems()
    for prefix in prefixes:
        if not any(key.startswith(prefix) for key in host.types):
            known = sorted({f"{key.partition('.')[0]}." for key in keys})
            hint = problems.suggest(prefix, known, f"it has {', '.join(known)}")
            raise BadInput.about(host.name, f"no key starts with {quote(prefix)}{hint}")
    if prefixes:
        keys = [key for key in host.types if key.startswith(tuple(prefixes))]
    if not keys:
        raise BadInput.about(host.name, "this module registers no types with tvm-ffi")
    return _Importer(host, keys).run()


class _Importer:
    def __init__(self, host: Host, asked: list[str]) -> None:
        self.host = host
        self.result = Imported()
        self.kept = self.select(asked)
        self.names = _names(self.kept)

    def note(self, subject: str, text: str) -> None:
        self.result.notes.append(f"{subject}: {text}")

    def select(self, asked: list[str]) -> list[str]:
        needed = list(asked)
        for key in needed:
            native = self.host.types[key]
            if not self.obstacle(native):
                named = [
                    native.parent,
                    *(n for f in native.fields for n in f.shape.names),
                ]
                needed += [
                    name
                    for name in dict.fromkeys(named)
                    if name in self.host.types
                    and name not in needed
                    and not name.startswith("ffi.")
                ]
        for key in needed:
            if obstacle := self.obstacle(self.host.types[key]):
                self.note(key, f"left out: {obstacle}")
        wanted = (t for t in self.host.types.values() if t.key in needed)
        return [native.key for native in wanted if not self.obstacle(native)]

    def obstacle(self, native: HostType) -> str | None:
        if native.members:
            return None
        lineage = [ancestor.key for ancestor in self.host.lineage(native.key)]
        if builtin := [k for k in lineage if k.startswith("ffi.") and k != ROOT]:
            return f"it is a kind of {builtin[0]}, which is no node"
        family = (
            other
            for other in self.host.types.values()
            if other.reflected and native in self.host.lineage(other.key)
        )
        return None if any(family) else "C++ does not reflect its fields"

    def run(self) -> Imported:
        for key in self.kept:
            module, name = self.names[key]
            native = self.host.types[key]
            schema = self.result.modules.setdefault(module, {"types": {}, "enums": {}})
            body = {
                "doc": _summary(native.doc),
                "key": key != f"{module}.{name}" and key,
            }
            body = {word: value for word, value in body.items() if value}
            if native.members:
                schema["enums"][name] = body | {"members": _members(native)}
            else:
                schema["types"][name] = body | self.node(native, module)
        return self.result

    def reference(self, key: str, module: str) -> str:
        home, name = self.names[key]
        return escape(name) if home == module else f"{home}.{escape(name)}"

    def node(self, native: HostType, module: str) -> dict[str, Any]:
        parent = self.host.types[native.parent or ROOT]
        kind, inherited = (self.kind(each) for each in (native, parent))
        if native.reflected and not native.schema_kind:
            said = (
                f"its kind is {native.kind}" if native.kind else "TVM cannot compare it"
            )
            self.note(native.key, f"written as a {kind}: {said}")
        if native.own_equality:
            self.note(native.key, "compared by its fields: TVM uses hand-written code")
        taken = {identifier(f.name) for f in self.host.fields(parent.key)}
        fields = {}
        for each in native.fields:
            name = identifier(each.name)
            if name in taken:
                self.note(f"{native.key}.{each.name}", "left out: the name is repeated")
            else:
                fields[name] = self.field(each, native, module)
            taken.add(name)
        body = {
            "base": parent.key != ROOT and self.reference(parent.key, module),
            "final": native.final,
            "abstract": not native.reflected,
            "kind": kind != inherited and kind,
            **(self.payload(native, fields) if native.payload else {}),
            "fields": {
                name: body if len(body) > 1 else body["type"]
                for name, body in fields.items()
            },
        }
        return {word: value for word, value in body.items() if value}

    def kind(self, native: HostType) -> str:
        kinds = (each.schema_kind for each in self.host.lineage(native.key))
        return next(filter(None, kinds), "tree")

    def payload(self, native: HostType, fields: dict[str, Any]) -> dict[str, str]:
        """JSON holds one value for it. Reflection does not say which, but one name fits."""
        own = dict(zip(fields, native.fields))
        counted = [name for name, each in own.items() if each.structural != "ignore"]
        named = counted if [own[n].shape.name for n in counted] == ["str"] else []
        blanks = {
            name: _blank(body["type"])
            for name, body in fields.items()
            if name not in named and "default" not in body
        }
        inherited = self.host.fields(native.parent or ROOT)
        if (
            counted != named
            or ... in blanks.values()
            or not all(self.default(each, "") for each in inherited)
        ):
            self.note(native.key, "stored field by field: TVM's JSON has its own form")
            return {}
        for name, blank in blanks.items():
            fields[name]["default"] = blank
        return {"payload": named[0] if named else "none"}

    def field(self, theirs: HostField, owner: HostType, module: str) -> dict[str, Any]:
        subject = f"{owner.key}.{theirs.name}"
        default = self.default(theirs, module)
        if theirs.default and not default:
            said = next(iter(theirs.default.values()))
            self.note(subject, f"has no default: a schema cannot spell {said}")
        shape = theirs.shape
        # An older host lets nearly every reference be null, and means it of few.
        meant = theirs.structural == "ignore" or default == {"default": None}
        if theirs.nullable and meant:
            shape = Shape("Optional", (shape,))
        body: dict[str, Any] = {"type": self.spell(shape, module, subject), **default}
        options = {
            "kw_only": bool(default) and theirs.structural == "ignore",
            "structural": theirs.structural,
            "stored_as": identifier(theirs.name) != theirs.name and theirs.name,
            "encoding": body["type"] in ("bool", "int", "float", "dtype")
            and not theirs.inline
            and "boxed",
        }
        return body | {word: value for word, value in options.items() if value}

    def default(self, theirs: HostField, module: str) -> dict[str, object]:
        said = theirs.default or {}
        if "literal" in said:
            return {"default": said["literal"]}
        if said.get("key") in self.names:
            return {"default": f"{self.reference(said['key'], module)}()"}
        holder = next(filter(self.names.__contains__, theirs.shape.names), None)
        if "member" in said and holder:
            members = self.host.types[holder].members or []
            names = {value: identifier(name) for name, value in members}
            return {"default": names[said["member"]]}
        return {}

    def spell(self, shape: Shape, module: str, subject: str) -> str:
        if shape.name in self.names:
            return self.reference(shape.name, module)
        if shape.name in ("Optional", "Union"):
            return self.union(shape, module, subject)
        if shape.name in PLAIN_SHAPES and (shape.args or shape.name != "tuple"):
            inner = ", ".join(self.spell(arg, module, subject) for arg in shape.args)
            name = PLAIN_SHAPES[shape.name]
            return f"{name}[{inner}]" if inner else name
        what = _NO_SPELLING.get(shape.name, shape.name)
        self.note(subject, f"holds Any: a schema has no type for {what}")
        return "Any"

    def union(self, shape: Shape, module: str, subject: str) -> str:
        options = shape.alternatives
        families = [self.family(option) for option in options]
        heads = [family[0] for family in families]
        if any(sum(head in family for family in families) > 1 for head in heads):
            self.note(subject, f"holds Any: the alternatives of {shape} overlap")
            return "Any"
        spelled = [self.spell(option, module, subject) for option in options]
        return "Any" if "Any" in spelled else " | ".join(spelled)

    def family(self, shape: Shape) -> list[str]:
        """What a Variant's alternative admits values as, itself first."""
        alike = {"tuple": "list", "dtype": "str"}
        name = PLAIN_SHAPES.get(shape.name, shape.name)
        return [each.key for each in self.host.lineage(name)] or [alike.get(name, name)]


def _names(keys: list[str]) -> dict[str, tuple[str, str]]:
    """`relax.expr.If` is `If` in `relax`, or `ExprIf` where that name is contested."""
    short = {
        key: (escape(identifier(key.split(".")[0].lower())), key.split(".")[-1])
        for key in keys
    }
    claims = Counter(short.values())
    names = {}
    for key, (module, name) in short.items():
        if claims[module, name] > 1:
            name = "".join(unicode.capitalised(w) for w in key.split(".")[1:])
        names[key] = module, identifier(name)
    return names


def _members(native: HostType) -> object:
    members = native.members or []
    if all(identifier(name) == value for name, value in members):
        return [name for name, _ in members]
    return {identifier(name): value for name, value in members}


def _blank(spelling: str) -> object:
    """A default for a field that stored data leaves out, or `...` for none."""
    if spelling == "Any" or spelling.endswith("| None"):
        return None
    blanks = {"int": 0, "bool": False, "str": "", "list": [], "dict": {}}
    return blanks.get(spelling.partition("[")[0], ...)


def _summary(doc: str) -> str:
    """A docstring's first paragraph. The rest describes the library's constructor."""
    return " ".join(doc.split("\n\n")[0].split())
