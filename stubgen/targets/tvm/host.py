"""Read a host library's reflection as plain data.

The host is imported in a process of its own: what it registers can never be undone,
and asking whether a type may have children is fatal when the answer is no.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...common.errors import BadInput, quote
from ...common.isolated import run_probe
from ...model import BUILTINS
from ...naming.python import is_import_path

STANDALONE = "tvm_ffi"
"""The host of a package that names none."""
ROOT = "ffi.Object"
PLAIN_SHAPES = {
    **{name: name for name in (*BUILTINS, "tuple", "Optional", "Union")},
    "Array": "list",
    "List": "list",
    "Map": "dict",
    "Dict": "dict",
}
"""The shapes that name no type key, and the schema's word for each."""


class Shape(NamedTuple):
    """A field's type as reflection spells it: `Array` of `ir.Type`."""

    name: str
    args: tuple[Shape, ...] = ()

    def __str__(self) -> str:
        if self.alternatives != [self]:
            return " | ".join(map(str, self.alternatives))
        inner = [str(arg) for arg in self.args]
        name = PLAIN_SHAPES.get(self.name, self.name)
        return f"{name}[{', '.join(inner)}]" if inner else name

    @property
    def alternatives(self) -> list[Shape]:
        """With unions opened, and `None` last."""
        if self.name not in ("Optional", "Union"):
            return [self]
        found = [option for arg in self.args for option in arg.alternatives]
        found += [Shape("None")] if self.name == "Optional" else []
        return sorted(dict.fromkeys(found), key=lambda option: option.name == "None")

    @property
    def names(self) -> Iterator[str]:
        yield self.name
        for arg in self.args:
            yield from arg.names


@dataclass(frozen=True)
class HostField:
    name: str
    shape: Shape
    structural: str | None
    inline: bool
    nullable: bool
    """It takes `None`, although its shape may not say so."""
    default: dict[str, Any] | None
    """Holds a `literal`, a `member`, the `key` of a node with no fields, or `other`."""


@dataclass(frozen=True, eq=False)
class HostType:
    key: str
    parent: str | None
    fields: list[HostField]
    """Its own."""
    reflected: bool
    kind: str | None
    final: bool
    own_equality: bool
    payload: bool
    members: list[tuple[str, str | int]] | None
    """An enum's names and values."""
    doc: str
    python_class: str | None
    """The dotted path of its class."""
    python_base: str | None
    """That of the class to derive from, which may add operators."""
    attributes: list[str]
    """The public names of `python_base`."""

    @property
    def schema_kind(self) -> str | None:
        """Its kind, if a schema has a word for that."""
        return None if self.kind == "const-tree" else self.kind


class Host:
    def __init__(self, name: str, types: Iterable[HostType]) -> None:
        self.name = name
        self.types = {type_.key: type_ for type_ in types}
        self.extensible: dict[str, bool] = {ROOT: True}
        """For the types asked about: whether C++ lets them have any more children."""

    def find(self, *keys: str) -> HostType | None:
        return next((self.types[key] for key in keys if key in self.types), None)

    def lineage(self, key: str | None) -> Iterator[HostType]:
        """The type, then its ancestors."""
        while key in self.types:
            yield self.types[key]
            key = self.types[key].parent

    def fields(self, key: str) -> list[HostField]:
        """Every field, ancestors' first."""
        return [f for type_ in reversed([*self.lineage(key)]) for f in type_.fields]


_HOSTS: dict[str, Host] = {}


def load_host(name: str, bases: Iterable[str] = ()) -> Host:
    """The host, with `extensible` filled in for those of `bases` that it has."""
    if not is_import_path(name):
        raise BadInput.about("--host", f"{quote(name)} is not a module's name")
    wanted = list(dict.fromkeys(bases))
    while True:
        host = _HOSTS.get(name)
        if host:
            wanted = [k for k in wanted if k in host.types and k not in host.extensible]
            if not wanted:
                return host
        types, answers = _probe(name, wanted)
        host = _HOSTS.setdefault(name, Host(name, map(_type, types)))
        asked = [key for key in wanted if key in host.types]
        host.extensible |= {key: key in answers for key in asked[: len(answers) + 1]}


def _probe(name: str, bases: list[str]) -> tuple[list[dict[str, Any]], list[str]]:
    """The types, and the bases that the process survived extending."""
    lines, failure = run_probe(f"{__package__}.probe", name, *bases)
    if not lines:
        raise BadInput.about(name, f"cannot load this host: {failure}")
    return json.loads(lines[0]), lines[1:]


def _type(data: dict[str, Any]) -> HostType:
    fields: Any = [
        HostField(**f | {"shape": _shape(*f["shape"])}) for f in data["fields"]
    ]
    return HostType(**data | {"fields": fields})


def _shape(name: str, args: list[Any]) -> Shape:
    return Shape(name, tuple(_shape(*arg) for arg in args))
