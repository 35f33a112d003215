"""Turn a parsed ASDL module into schema data."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath

from ...common import unicode
from ...common.errors import Problems, Source, quote
from ...naming.python import FIELD_RESERVED, MEMBER_RESERVED, escape, name_fault
from .syntax import Constructor, Definition, Field, Item, Module

_BUILTINS = {
    "identifier": "str",
    "string": "str",
    "str": "str",
    "int": "int",
    "bool": "bool",
    "float": "float",
    "bytes": "bytes",
    "constant": "Any",
    "object": "Any",
    "singleton": "Any",
}
_RESERVED = ("Any", "None", "True", "False")
_POSITION = re.compile(
    r"(start|begin|end|first|last|src|source)?"
    r"(line(no|number)?|col(umn)?(no|offset)?|pos(ition)?|loc(ation)?|span|file(name)?)"
    r"|(start|begin|end)(offset)?|(src|source)(info|range)"
)
"""Matches a name in lower case, less its underscores."""

_Data = dict[str, object]


@dataclass(frozen=True)
class Converted:
    module: str
    schema: _Data
    notes: list[str]
    """What the user may want to change: names that clashed, and undeclared types."""


def convert(module: Module, source: Source) -> Converted:
    """Raises `BadInput` with every name that the file defines twice."""
    _check_names(module, source)
    converter = _Converter(module)
    name = _module_name(module.name or PurePath(source.name).stem)
    schema = {"module": name, **_doc(module.comments), **converter.sections()}
    return Converted(name, schema, converter.notes)


def _check_names(module: Module, source: Source) -> None:
    problems = Problems()

    def distinct(items: Iterable[Item], reserved: frozenset[str] = frozenset()) -> None:
        seen: dict[str, Item] = {}
        for item in items:
            name = escape(item.name, reserved)
            if name and (first := seen.setdefault(name, item)) is not item:
                fault = f"{quote(name)} appears twice"
                if first.name != item.name:
                    fault = f"{first.name} and {item.name} are both {name} in Python"
                other = source.place(first.offset), "the first is here"
                problems.add(source.place(item.offset), f"{fault}; rename one", other)

    distinct(module.definitions)
    for definition in module.definitions:
        reserved = MEMBER_RESERVED if definition.is_enum else frozenset()
        distinct(definition.constructors, reserved)
        for fields in _field_lists(definition):
            distinct([*fields, *definition.attributes], FIELD_RESERVED)
    problems.raise_if_any()


def _field_lists(definition: Definition) -> list[list[Field]]:
    return [c.fields for c in definition.constructors] or [definition.fields]


class _Converter:
    def __init__(self, module: Module) -> None:
        self.definitions = module.definitions
        self.notes: list[str] = []
        self.taken = set(_RESERVED)
        self.types = dict(_BUILTINS)
        """What the schema calls each ASDL type."""
        self.classes: dict[Constructor, str] = {}
        self.externs: list[str] = []
        self._name_types()
        self._name_constructors()
        self._name_externs()

    def _name_types(self) -> None:
        for definition in self.definitions:
            sealed = bool(definition.constructors) and not definition.is_enum
            wanted = _class_name(definition.name)
            name = self._claim(wanted, "Type", definition.name, sealed)
            self.types[definition.name] = name

    def _name_constructors(self) -> None:
        sums = {c: d for d in self.definitions if not d.is_enum for c in d.constructors}
        # Free names go first, so that no suffix takes one from its rightful owner.
        for constructor in sums:
            if (wanted := _class_name(constructor.name)) not in self.taken:
                self.taken.add(wanted)
                self.classes[constructor] = wanted
        for constructor, sum_ in sums.items():
            if constructor not in self.classes:
                wanted, base = _class_name(constructor.name), self.types[sum_.name]
                suffix = "Node" if wanted == base else base
                written = f"{sum_.name}.{constructor.name}"
                self.classes[constructor] = self._claim(wanted, suffix, written)

    def _name_externs(self) -> None:
        for definition in self.definitions:
            for fields in (*_field_lists(definition), definition.attributes):
                for written in (f.type for f in fields if f.type not in self.types):
                    name = self._claim(_class_name(written), "Type", written)
                    self.types[written] = name
                    self.externs.append(name)
                    self.notes.append(
                        f"{written} is not declared; the extern {name} takes anything "
                        "until you name its class"
                    )

    def _claim(
        self, wanted: str, suffix: str, written: str, sealed: bool = False
    ) -> str:
        """`wanted`, or else that with the suffix, or else that with a number too."""
        prefixes = ("", "Any") if sealed else ("",)
        name, count = wanted, 0
        while any(prefix + name in self.taken for prefix in prefixes):
            count += 1
            name = f"{wanted}{suffix}{count if count > 1 else ''}"
        self.taken.update(prefix + name for prefix in prefixes)
        if count:
            self.notes.append(f"{written} is named {name}, as {wanted} is taken")
        return name

    def sections(self) -> _Data:
        types: _Data = {}
        enums: _Data = {}
        for definition in self.definitions:
            name = self.types[definition.name]
            if definition.is_enum:
                enums[name] = _enum(definition)
                continue
            names = _field_names(definition)
            sealed = {"sealed": True} if definition.constructors else {}
            fields = self._fields(definition.fields, names)
            for attribute in definition.attributes:
                fields[names[attribute]] = self._attribute(attribute)
            types[name] = _type(definition, sealed, fields)
            for constructor in definition.constructors:
                fields = self._fields(constructor.fields, names)
                types[self.classes[constructor]] = _type(
                    constructor, {"base": name}, fields
                )
        externs = dict.fromkeys(self.externs, "object")
        return {"externs": externs, "types": types, "enums": enums}

    def _fields(self, fields: Sequence[Field], names: dict[Field, str]) -> _Data:
        # `new` takes required fields first, so a default before one would reorder them.
        last_required = max(
            (i for i, f in enumerate(fields) if not f.marks), default=-1
        )
        return {
            names[field]: self._field(field, _empty(field) if i > last_required else {})
            for i, field in enumerate(fields)
        }

    def _attribute(self, field: Field) -> object:
        flags = _empty(field)
        words = (word.replace("_", "").lower() for word in (field.name, field.type))
        if any(map(_POSITION.fullmatch, words)):
            if self._spell(field) == "int":
                flags["default"] = 0
            flags["structural"] = "ignore"
        return self._field(field, {**flags, "kw_only": True})

    def _field(self, field: Field, flags: _Data) -> object:
        entry = {"type": self._spell(field), **_doc(field.comments), **flags}
        return entry if len(entry) > 1 else entry["type"]

    def _spell(self, field: Field) -> str:
        spelling = self.types[field.type]
        for mark in field.marks:
            if mark == "*":
                spelling = f"list[{spelling}]"
            elif spelling != "Any":
                spelling += " | None"
        return spelling


def _type(item: Item, keys: dict[str, bool] | dict[str, str], fields: _Data) -> _Data:
    return {**_doc(item.comments), **keys, **({"fields": fields} if fields else {})}


def _enum(definition: Definition) -> object:
    members = definition.constructors
    about = [f"{m.name}: {comment}" for m in members for comment in m.comments]
    names = [member.name for member in members]
    doc = _doc([*definition.comments, *about])
    return {**doc, "members": names} if doc else names


def _empty(field: Field) -> _Data:
    """The default of an optional or a sequence."""
    return {"default": None if field.marks[-1] == "?" else []} if field.marks else {}


def _doc(comments: list[str]) -> _Data:
    return {"doc": "\n\n".join(comments)} if comments else {}


def _field_names(definition: Definition) -> dict[Field, str]:
    """A field with no name takes its type's, and a number if that is taken."""
    names: dict[Field, str] = {}
    lists = _field_lists(definition)

    def name_all(fields: list[Field], others: Iterable[str]) -> None:
        given = (*others, *(field.name for field in fields))
        taken = {escape(name, FIELD_RESERVED) for name in given}
        for field in fields:
            name = stem = field.name or field.type.rpartition(".")[2]
            count = 1
            while not field.name and escape(name, FIELD_RESERVED) in taken:
                count += 1
                name = f"{stem}{count}"
            taken.add(escape(name, FIELD_RESERVED))
            names[field] = name

    name_all(definition.attributes, (f.name for fields in lists for f in fields))
    for fields in lists:
        name_all(fields, [names[attribute] for attribute in definition.attributes])
    return names


def _class_name(name: str) -> str:
    """`match_case` as `MatchCase`. A name with a capital first keeps its spelling."""
    if name[0].isupper() and "." not in name:
        return name
    words = re.split("[_.]", name)
    return unicodedata.normalize("NFKC", "".join(unicode.capitalised(w) for w in words))


def _module_name(name: str) -> str:
    """`LoopIR` as `loop_ir`. A file's stem may hold anything."""
    name = unicode.masked(name)
    words = re.findall(r"[^\W_]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower())
    name = "_".join(words)
    return "ir" if name_fault(name) else escape(name)
