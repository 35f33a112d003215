"""The resolved schema: parents linked, fields flattened, every name looked up.

Definitions refer to one another in cycles, so `resolve` creates them first and fills
them in afterwards. Nothing changes them once it returns.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from ..schema.tree import Value

RUNTIME = "stubgen_runtime"
"""The installed runtime's name, and that of its copy inside a package."""

STANDALONE = "tvm_ffi"
"""The host of a package for tvm-ffi that names none."""

# Types


@dataclass(frozen=True)
class Builtin:
    name: str

    def __str__(self) -> str:
        return self.name


BUILTINS = {
    name: Builtin(name)
    for name in ("None", "bool", "int", "float", "str", "bytes", "dtype", "Any")
}
NONE, BOOL, INT, FLOAT, STR, BYTES, DTYPE, ANY = BUILTINS.values()
BROKEN = Builtin("?")
"""A type that was reported already. It fits anywhere, so nothing is reported twice."""


@dataclass(frozen=True)
class ListOf:
    item: Type

    def __str__(self) -> str:
        return f"list[{self.item}]"


@dataclass(frozen=True)
class TupleOf:
    items: tuple[Type, ...]

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.items))}]"


@dataclass(frozen=True)
class DictOf:
    key: Type
    value: Type

    def __str__(self) -> str:
        return f"dict[{self.key}, {self.value}]"


@dataclass(frozen=True)
class OneOf:
    alternatives: tuple[Type, ...]

    def __str__(self) -> str:
        return " | ".join(map(str, self.alternatives))


# Defaults


@dataclass(frozen=True)
class Literal:
    value: bool | int | float | str | bytes | None


@dataclass(frozen=True)
class Items:
    items: tuple[Default, ...]


@dataclass(frozen=True)
class Entries:
    entries: tuple[tuple[Default, Default], ...]


@dataclass(frozen=True)
class Choice:
    enum: Enum
    member: Member


@dataclass(frozen=True)
class Call:
    """`UnknownLoc()`, or a static such as `PrimType.int(32)`."""

    target: Node | View
    static: str | None
    arguments: tuple[Default, ...]
    keywords: tuple[tuple[str, Default], ...]


@dataclass(frozen=True)
class Converted:
    """A value that a `from` hook turns into the field's type."""

    source: Default


Default: TypeAlias = Literal | Items | Entries | Choice | Call | Converted

# Definitions


@dataclass(frozen=True)
class HookCall:
    function: str
    fields: tuple[str, ...]
    """By attribute name."""

    def __str__(self) -> str:
        return f"{self.function}({', '.join(self.fields)})"


@dataclass(eq=False, repr=False)
class Definition:
    """Anything that a schema names."""

    name: str
    python_name: str
    module: Module
    place: Value
    """Its name in the source."""
    tree: Value
    """Its body in the source."""
    doc: str = ""

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False, repr=False)
class Field:
    """A field as one type declares or refines it. Descendants share the object."""

    name: str
    python_name: str
    stored_name: str
    owner: Node
    """The type that first declares it."""
    place: Value
    tree: Value
    type: Type = BROKEN
    doc: str = ""
    has_default: bool = False
    default: Default | None = None
    derive: HookCall | None = None
    kw_only: bool = False
    structural: str | None = None
    scope: tuple[str, ...] | str | None = None
    exports: bool = False
    renamed_from: tuple[str, ...] = ()
    encoding: str | None = None
    refines: Field | None = None


@dataclass(eq=False, repr=False)
class Node(Definition):
    key: str = ""
    base: Node | None = None
    children: list[Node] = field(default_factory=list)
    """Those in its own package."""
    views: list[View] = field(default_factory=list)
    """The views of this very class in its own package."""
    final: bool = False
    abstract: bool = False
    sealed: bool = False
    kind: str = "tree"
    eq: str = "identity"
    fields: list[Field] = field(default_factory=list)
    """Every field, ancestors' first."""
    declared: list[Field] = field(default_factory=list)
    """The fields that it refines, then its own."""
    positional: list[Field] = field(default_factory=list)
    """The positional parameters of `new`."""
    conversions: list[tuple[Type, str]] = field(default_factory=list)
    checks: list[HookCall] = field(default_factory=list)
    custom_new: str | None = None
    methods: dict[str, str] = field(default_factory=dict)
    properties: dict[str, str] = field(default_factory=dict)
    statics: dict[str, str] = field(default_factory=dict)
    renamed_from: tuple[str, ...] = ()
    payload: str | None = None
    python_bases: list[Node | View] = field(default_factory=list)
    """Its parent and the views that it always passes, less those implied by others."""
    damaged: bool = False
    """A mistake was reported that may have cost it fields."""

    @property
    def node(self) -> Node:
        """The class of the nodes that it admits, as for a view."""
        return self

    @property
    def lineage(self) -> Iterator[Node]:
        """Itself, then its ancestors."""
        node: Node | None = self
        while node:
            yield node
            node = node.base

    @property
    def given(self) -> list[Field]:
        """The parameters of `new` and `replace`, in stored order."""
        return [f for f in self.fields if not f.derive]

    @property
    def keyword_only(self) -> list[Field]:
        return [f for f in self.given if f not in self.positional]

    @property
    def cases(self) -> list[Node]:
        """What a `match` on this type must cover."""
        if not self.sealed:
            return [self]
        return [case for child in self.children for case in child.cases]

    @property
    def union_name(self) -> str:
        """The alias of a sealed type's cases."""
        return f"Any{self.name}"

    def field(self, name: str) -> Field | None:
        return next((f for f in self.fields if name in (f.name, f.python_name)), None)


@dataclass(eq=False, repr=False)
class View(Definition):
    of: Node | View = field(init=False)
    exact: bool = False
    where: dict[Field, Type] = field(default_factory=dict)
    conversions: list[tuple[Type, str]] = field(default_factory=list)
    statics: dict[str, str] = field(default_factory=dict)
    python_bases: list[Node | View] = field(default_factory=list)

    @property
    def node(self) -> Node:
        """The class of the nodes that it tests."""
        return self.of.node

    @property
    def lineage(self) -> Iterator[View]:
        """Itself, then the views that it narrows."""
        view: Node | View = self
        while isinstance(view, View):
            yield view
            view = view.of


@dataclass(eq=False, repr=False)
class Variant(Definition):
    type: Type = BROKEN


@dataclass(frozen=True)
class Member:
    name: str
    python_name: str
    value: int | str


@dataclass(eq=False, repr=False)
class Enum(Definition):
    key: str = ""
    members: list[Member] = field(default_factory=list)
    by_name: bool = False
    """The schema gives no values, so stored data holds names."""


@dataclass(eq=False, repr=False)
class Extern(Definition):
    python_module: str = "builtins"
    qualname: str = "object"


Type: TypeAlias = (
    Builtin | ListOf | TupleOf | DictOf | OneOf | Node | View | Variant | Enum | Extern
)


@dataclass(eq=False, repr=False)
class Module:
    name: str
    package: Package
    tree: Value
    doc: str = ""
    hooks: str | None = None
    uses: list[str] = field(default_factory=list)
    definitions: dict[str, Node | View | Variant | Enum | Extern] = field(
        default_factory=dict
    )
    """By Python name, in the schema's order."""
    loaded_before: set[Module] = field(default_factory=set)
    """The modules of its package that its classes need to exist already."""

    @property
    def nodes(self) -> list[Node]:
        return [d for d in self.definitions.values() if isinstance(d, Node)]

    @property
    def views(self) -> list[View]:
        return [d for d in self.definitions.values() if isinstance(d, View)]

    @property
    def variants(self) -> list[Variant]:
        return [d for d in self.definitions.values() if isinstance(d, Variant)]

    @property
    def enums(self) -> list[Enum]:
        return [d for d in self.definitions.values() if isinstance(d, Enum)]

    @property
    def externs(self) -> list[Extern]:
        return [d for d in self.definitions.values() if isinstance(d, Extern)]


@dataclass(eq=False, repr=False)
class Package:
    name: str
    modules: list[Module] = field(default_factory=list)
    """Sorted by name."""
    uses: dict[str, Package] = field(default_factory=dict)
    """The packages that its files name in `uses`."""
    vendor_runtime: bool = False
    """It must run with ir-stubgen absent."""
    host: str | None = None
    """For the tvm-ffi target, the library that its classes are registered in."""

    @property
    def holds_runtime(self) -> bool:
        """A package that extends another shares that one's runtime instead."""
        return self.vendor_runtime and not self.uses

    @property
    def runtime(self) -> str:
        """The import path of the runtime that its classes run on."""
        holder = next((p for p in self.with_uses if p.holds_runtime), None)
        return f"{holder.name}.{RUNTIME}" if holder else RUNTIME

    @property
    def nodes(self) -> list[Node]:
        return [node for module in self.modules for node in module.nodes]

    @property
    def views(self) -> list[View]:
        return [view for module in self.modules for view in module.views]

    @property
    def last_name(self) -> str:
        """Its folder's name. A module of this name is re-exported at the root."""
        return self.name.rpartition(".")[2]

    @property
    def with_uses(self) -> list[Package]:
        """Itself, then every package that it builds on."""
        packages = [self]
        for package in packages:
            packages += [p for p in package.uses.values() if p not in packages]
        return packages


def members(type_: Type) -> list[Type]:
    """The distinct alternatives of a type, with named variants opened."""
    if isinstance(type_, Variant):
        return members(type_.type)
    if isinstance(type_, OneOf):
        return list(dict.fromkeys(m for a in type_.alternatives for m in members(a)))
    return [type_]


def sources(cls: Node | View) -> list[Type]:
    """The types that convert into a field of this type or view."""
    classes: list[Node | View] = [
        *(cls.lineage if isinstance(cls, View) else ()),
        cls.node,
    ]
    found = (m for c in classes for source, _ in c.conversions for m in members(source))
    return list(dict.fromkeys(found))


def parts(type_: Type) -> tuple[Type, ...]:
    """The types that a type is directly made of."""
    match type_:
        case ListOf(item) | Variant(type=item):
            return (item,)
        case TupleOf(items) | OneOf(items):
            return items
        case DictOf(key, value):
            return key, value
    return ()


def default_parts(default: Default) -> tuple[Default, ...]:
    """The values that a default is directly made of."""
    match default:
        case Items(items):
            return items
        case Entries(entries):
            return tuple(part for entry in entries for part in entry)
        case Converted(source):
            return (source,)
        case Call(arguments=arguments, keywords=keywords):
            return *arguments, *(value for _, value in keywords)
    return ()


def spell_default(default: Default, name: Callable[[Node | View | Enum], str]) -> str:
    """A default as a Python expression."""
    inner = [spell_default(part, name) for part in default_parts(default)]
    match default:
        case Literal(value):
            return repr(value)
        case Items():
            return f"[{', '.join(inner)}]"
        case Entries():
            pairs = map(": ".join, zip(inner[::2], inner[1::2]))
            return f"{{{', '.join(pairs)}}}"
        case Choice(enum, member):
            return f"{name(enum)}.{member.python_name}"
        case Converted():
            return inner[0]
        case Call(target, static, arguments, keywords):
            keys = [""] * len(arguments) + [f"{key}=" for key, _ in keywords]
            inside = ", ".join(map("".join, zip(keys, inner)))
            return f"{name(target)}.{static or 'new'}({inside})"


def leaves(type_: Type) -> Iterator[Type]:
    """The builtins and definitions inside a type, at any depth."""
    inner = parts(type_)
    if not inner:
        yield type_
    for part in inner:
        yield from leaves(part)
