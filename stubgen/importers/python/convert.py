"""Turn imported modules into schema data."""

from __future__ import annotations

import enum
import inspect
import math
import re
from abc import ABC
from collections import Counter
from collections.abc import Iterator, Sequence
from types import ModuleType, NoneType
from typing import Any

from ...common.standard import BUILTIN_NAMES
from ...naming.python import MEMBER_RESERVED, escape
from . import records
from .defaults import Defaults
from .equality import judge_equality
from .names import Defined, Names
from .notes import Notes, title
from .selection import Selection
from .shapes import SCALARS, Atom, Container, Extern, Kind, Named, Shape
from .slots import Slot, lay_out
from .source import class_body, clean_doc

Data = dict[str, Any]
_NO_LOSS = {"builtins.object", "abc.ABC", "typing.Generic", "typing.Protocol"}
"""Bases that give a node nothing."""
_BUILDERS = {"__new__", "__init__", "__post_init__", "__attrs_post_init__"}


def convert(modules: Sequence[ModuleType]) -> tuple[dict[str, Data], list[str]]:
    """Each file's schema, and notes on what they cannot say."""
    converter = _Converter(modules)
    return converter.schemas(), converter.notes.lines()


def _is_abstract(kind: Kind) -> bool:
    cls = kind.cls
    is_meant = ABC in cls.__bases__ or not records.is_record(cls)
    return inspect.isabstract(cls) or (
        is_meant and bool(kind.children) and not (records.attributes(cls))
    )


def _summary(doc: str) -> str:
    """The first paragraph, unless it is a heading. The rest is about the old code."""
    first = doc.partition("\n\n")[0]
    return "" if re.search(r"(?m)^(\W)\1\1+$|^\.\. ", first) else first


def _said(body: Data) -> Data:
    return {word: value for word, value in body.items() if value}


class _Converter:
    def __init__(self, modules: Sequence[ModuleType]) -> None:
        self.modules = modules
        self.notes = notes = Notes()
        self.selection = selection = Selection(modules, notes)
        self.slots = lay_out(selection, notes)
        self.abstract = {kind.cls for kind in self.slots if _is_abstract(kind)}
        self.names = Names([m.__name__ for m in modules], selection, self.slots, notes)
        self.defaults = Defaults(selection, self.slots, self.names, self.abstract)
        self.defaults.replace_unspellable(notes)
        self.equality = judge_equality(self.slots, self.abstract, notes)

    def schemas(self) -> dict[str, Data]:
        files = self.names.files
        docs = {files.get(m.__name__): clean_doc(m.__doc__) for m in self.modules}
        bodies: dict[Defined, object] = {kind: self.node(kind) for kind in self.slots}
        for shape in self.selection.aliases:
            self.spell(shape, next(iter(files.values())))
        mutable = (k.cls.__module__ for k in self.slots if records.is_mutable(k.cls))
        for module in mutable:
            advice = "nodes are immutable, so use `replace` in place of assignment"
            self.notes.add(module, f"has classes that are not frozen; {advice}")
        # To spell a variant may define others.
        while pending := [
            (item, file)
            for file, table in self.names.defined.items()
            for item in table.values()
            if item not in bodies
        ]:
            bodies |= {item: self.definition(item, file) for item, file in pending}

        schemas = {}
        sections = {"externs": Extern, "types": Kind, "variants": Named, "enums": type}
        for file in files.values():
            names = {item: name for name, item in self.names.defined[file].items()}
            head = {
                "doc": _summary(docs.get(file, "")),
                "sequences": self.reads_lists(file) and "list",
            }
            schemas[file] = _said(head) | {
                section: {
                    names[item]: body
                    for item, body in bodies.items()
                    if item in names and isinstance(item, sort)
                }
                for section, sort in sections.items()
            }
        return schemas

    def reads_lists(self, file: str) -> bool:
        """A file has one kind of sequence, so it follows most of its annotations."""
        written = {
            slot.attribute.subject: cls
            for kind, table in self.slots.items()
            if self.names.file(kind) == file
            for slot in table.values()
            if not slot.above
            for cls in (tuple, list)
            if cls
            in self.selection.annotations.sequences.get(slot.attribute.subject, ())
        }
        counts = Counter(written.values())
        chosen = list if counts[list] > counts[tuple] else tuple
        for subject, cls in written.items():
            if cls is not chosen:
                text = f"reads as a {chosen.__name__}, as most sequences in its file do"
                self.notes.add(subject, text)
        return chosen is list

    def definition(self, item: Defined, file: str) -> object:
        if isinstance(item, Extern):
            module, name = item.cls.__module__, item.cls.__qualname__
            path = f"{module}{':' if '.' in name else '.'}{name}"
            return path.removeprefix("builtins.") if name in BUILTIN_NAMES else path
        if isinstance(item, Named):
            text = self.spell(item.shape, file, inside=item)
            return {"doc": item.doc, "type": text} if item.doc else text
        assert records.is_enum(item)
        return self.enum(item)

    def spell(self, shape: Shape, file: str, inside: Named | None = None) -> str:
        """A union is spelled with the largest of its aliases that are still whole."""
        words: dict[Atom, str] = {}
        room = len(shape.members) - bool(inside)
        for alias in sorted(shape.names, key=lambda each: -len(each.shape.members)):
            members = alias.shape.members
            shared = [member for member in members if member in words]
            if (
                1 < len(members) <= room
                and len(members) > 1 + (NoneType in members)
                and len(shared) < len(members)
                and all(member in shape.members for member in members)
                and not any(isinstance(member, Container) for member in shared)
            ):
                words = (
                    dict.fromkeys(members, self.names.reference(alias, file)) | words
                )
        ordered = sorted(shape.members, key=lambda member: member is NoneType)
        spelled = (words.get(each) or self.atom(each, file) for each in ordered)
        return " | ".join(dict.fromkeys(spelled))

    def atom(self, atom: Atom, file: str) -> str:
        if isinstance(atom, Container):
            return f"{atom.word}[{', '.join(self.spell(p, file) for p in atom.parts)}]"
        if isinstance(atom, type) and not records.is_enum(atom):
            return self.names.builtin(atom, file)
        return self.names.reference(atom, file)

    def node(self, kind: Kind) -> Data:
        cls, base, file = kind.cls, kind.base, self.names.file(kind)
        structural, variables = self.equality.structural, self.equality.variables
        is_structural, is_variable = kind in structural, kind in variables
        if is_variable and base not in variables:
            reason = "it is compared by identity, inside nodes that are not"
            self.notes.add(cls, f"has 'kind: var': {reason}")
        self.note_losses(kind)
        slots = self.slots[kind].values()
        refined = {self.names.field(s): self.refinement(s) for s in slots if s.above}
        head = _said(
            {
                "doc": records.class_doc(cls),
                "base": base and self.names.reference(base, file),
                "abstract": cls in self.abstract,
                "final": vars(cls).get("__final__") is True
                and not (kind.children or cls in self.abstract),
                "kind": is_variable != (base in variables)
                and ("var" if is_variable else "tree"),
                "eq": is_structural != (base in structural)
                and ("structural" if is_structural else "identity"),
            }
        )
        fields = {self.names.field(s): self.field(s) for s in slots if not s.above}
        body = _said({"fields": fields, "refine": _said(refined)})
        return head | dict(self.constants(kind)) | body | self.params(kind)

    def note_losses(self, kind: Kind) -> None:
        cls = kind.cls
        kept = kind.base.cls.__mro__ if kind.base else ()
        for other in cls.__bases__:
            if other not in kept and title(other) not in _NO_LOSS:
                self.notes.add(cls, f"has lost its base {title(other)}")
        if records.is_ordered(cls):
            self.notes.add(cls, "has lost its ordering; a mixin can give it __lt__")
        methods = records.methods(cls)
        for name in (name for name in methods if name in _BUILDERS):
            advice = "'check', 'derive' or 'custom_new' can do its work"
            self.notes.add(cls, f"has lost its {name}; {advice}")
        if lost := [name for name in methods if name not in _BUILDERS]:
            self.notes.add(cls, f"has lost its methods {', '.join(lost)}")

    def constants(self, kind: Kind) -> Iterator[tuple[str, object]]:
        lost = []
        fields = {name for each in kind.family[1:] for name in self.slots[each]}
        for name, value in records.constants(kind.cls):
            if name in fields:
                continue
            is_real = type(value) is float and math.isfinite(value)
            if is_real or type(value) in (bool, int, str):
                yield f"x-{name}", value
            else:
                lost.append(name)
        if lost:
            self.notes.add(kind.cls, f"has lost its constants {', '.join(lost)}")

    def params(self, kind: Kind) -> Data:
        """The key `params`, unless the order that `new` has anyway is right."""
        slots = self.slots[kind]
        wanted: list[Slot] = []
        for slot in (slots[name] for name in records.positional(kind.cls)):
            if wanted and wanted[-1].default and not slot.default:
                self.notes.add(slot.subject, "is keyword-only: it follows a default")
                break
            wanted.append(slot)
        usual = [slot for slot in slots.values() if not _is_keyword_only(slot.first)]
        usual.sort(
            key=lambda s: bool(s.default) and kind.lineage.index(s.first.kind) + 1
        )
        if usual == wanted or kind.cls in self.abstract:
            return {}
        return {"params": [self.names.field(slot) for slot in wanted]}

    def typed(self, slot: Slot) -> Data:
        """The keys that both `fields` and `refine` have."""
        attribute = slot.attribute
        for remark in (*attribute.remarks, self.selection.initials[attribute].remark):
            if remark:
                self.notes.add(attribute.subject, remark)
        body: Data = {"type": self.spell(slot.shape, self.names.file(slot.kind))}
        return body | ({"default": self.defaults.spell(slot)} if slot.default else {})

    def field(self, slot: Slot) -> object:
        original, name = slot.attribute.name, self.names.field(slot)
        if self.names.keyword(slot) != original:
            self.notes.add(slot.subject, f"is named {self.names.keyword(slot)}")
        holds_nodes = any(isinstance(atom, Kind) for atom in slot.shape.atoms())
        body = self.typed(slot) | _said(
            {
                "kw_only": _is_keyword_only(slot),
                "structural": slot in self.equality.ignored
                and ("annotation" if holds_nodes else "ignore"),
                "stored_as": name != original and original,
                "doc": slot.attribute.doc,
            }
        )
        return body if len(body) > 1 else body["type"]

    def refinement(self, slot: Slot) -> object:
        assert slot.above
        above, body = slot.above, self.typed(slot)
        if slot.attribute.doc not in ("", above.attribute.doc):
            body["doc"] = slot.attribute.doc
        elif (slot.shape, slot.default) == (above.shape, above.default):
            return None
        if slot.shape == above.shape and len(body) > 1:
            del body["type"]
        return body["type"] if [*body] == ["type"] else body

    def enum(self, cls: type[enum.Enum]) -> object:
        docs = class_body(cls).docs
        values = {member.name: member.value for member in cls}
        sorts = {type(value) for value in values.values()}
        is_kept = sorts in ({int}, {str})
        aliases = [name for name in cls.__members__ if name not in values]
        is_flag = issubclass(cls, enum.Flag)
        scalar = next((s.__name__ for s in SCALARS if issubclass(cls, s)), None)
        remarks = {
            "has lost its values: they are not all ints, or all strings": not is_kept,
            f"has lost its aliases {', '.join(aliases)}": aliases,
            f"has lost its methods {', '.join(records.methods(cls))}": records.methods(
                cls
            ),
            "is a plain enum, and its fields hold sets of members": is_flag,
            f"is a plain enum, so a member is no {scalar}": scalar and not is_flag,
        }
        for remark in _said(remarks):
            self.notes.add(cls, remark)
        is_counted = not is_kept or [*values.values()] == [*range(len(values))]
        members: Data = {}
        for original, value in values.items():
            name = self.names.member(cls, original)
            if (spelled := escape(name, MEMBER_RESERVED)) != original:
                self.notes.add(f"{title(cls)}.{original}", f"is named {spelled}")
            entry = {} if is_counted else {"value": value}
            entry |= _said({"doc": docs.get(original)})
            members[name] = value if [*entry] == ["value"] else entry
        short = members if any(m != {} for m in members.values()) else [*members]
        doc = records.class_doc(cls)
        is_long = doc or "members" in members
        return _said({"doc": doc, "members": short}) if is_long else short


def _is_keyword_only(slot: Slot) -> bool:
    return slot.attribute.kw_only or not slot.is_argument
