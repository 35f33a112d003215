"""Write a default so that the schema reads the same value back."""

from __future__ import annotations

import ast
from dataclasses import dataclass

from ..schema_writer import Bare, Quoted, needs_quotes_in_brackets
from .names import Names
from .notes import Notes
from .records import attributes, is_enum
from .selection import Selection
from .shapes import ANY, NONE, Shape, one
from .slots import Slot, Slots, admits, is_container, item_shapes
from .values import NOTHING, UNKNOWN, Value

_MAX_CALL_LENGTH = 2000


class _Unspellable(Exception):
    pass


@dataclass
class Defaults:
    selection: Selection
    slots: Slots
    names: Names
    abstract: set[type]

    def replace_unspellable(self, notes: Notes) -> None:
        """Such a field keeps a default, so that every call still has its meaning."""
        every = [slot for table in self.slots.values() for slot in table.values()]
        for slot in [slot for slot in every if not self._is_spellable(slot)]:
            subject = slot.attribute.subject
            if slot.shape == ANY and slot.default == Value(frozenset):
                slot.default = Value(tuple)
                notes.add(subject, "defaults to an empty tuple, and not an empty set")
                continue
            if slot.default != UNKNOWN:
                reason = (
                    "a schema cannot spell its default; 'custom_new' can fill it in"
                )
            elif slot.is_argument:
                reason = "its default is computed; 'custom_new' can fill it in"
            else:
                reason = "the class computes it; write a 'derive'"
            notes.add(subject, f"defaults to None: {reason}")
            slot.default = NOTHING
            slot.widen(NONE)

    def spell(self, slot: Slot) -> object:
        """The data for the key `default`."""
        assert slot.default
        return self._data(slot.default, slot.shape, self.names.file(slot.kind), True)

    def _is_spellable(self, slot: Slot) -> bool:
        try:
            if slot.default:
                self.spell(slot)
        except _Unspellable:
            return False
        return True

    def _items(self, value: Value, shape: Shape) -> list[tuple[Value, Shape]]:
        shapes = item_shapes(shape, value)
        if shapes is None or (value.cls is frozenset and shape == ANY):
            raise _Unspellable
        return list(zip(value.parts, shapes))

    def _data(self, value: Value, shape: Shape, file: str, whole: bool) -> object:
        if is_container(value):
            parts = [self._data(*e, file, False) for e in self._items(value, shape)]
            if value.cls is not dict:
                return parts
            keys = parts[::2]
            are_plain = not any(map(is_container, value.parts[::2]))
            if not are_plain or len({*map(str, keys)}) < len(keys):
                raise _Unspellable
            entries = dict(zip(keys, parts[1::2]))
            if len(entries) < len(keys) or "<<" in entries:
                raise _Unspellable
            return entries
        text = self._code(value, shape, file)
        takes_text = not {str, bytes, object}.isdisjoint(shape.members)
        if is_enum(value.cls):
            return text.rpartition(".")[2] if shape == one(value.cls) else text
        if value.cls in self.selection.kinds:
            if len(text) > _MAX_CALL_LENGTH:
                raise _Unspellable
            if not (takes_text and needs_quotes_in_brackets(text)):
                return text
            if not whole:
                raise _Unspellable
            return Bare(text)
        plain = float(text) if value.cls is float else ast.literal_eval(text)
        if isinstance(plain, bytes):
            if not plain.isascii() or not {str, object}.isdisjoint(shape.members):
                raise _Unspellable
            return Quoted(plain.decode())
        return Quoted(plain) if isinstance(plain, str) and shape != one(str) else plain

    def _code(self, value: Value, shape: Shape, file: str) -> str:
        """The value as an argument of a call. It holds nothing that YAML would read."""
        if value.opaque or not admits(shape, value, self.selection):
            raise _Unspellable
        if is_container(value):
            parts = [self._code(*each, file) for each in self._items(value, shape)]
            if value.cls is dict:
                entries = map(":".join, zip(parts[::2], parts[1::2]))
                return f"{{{', '.join(entries)}}}"
            return f"[{', '.join(parts)}]"
        if is_enum(value.cls) and value.cls in self.selection.enums:
            member = self.names.member(value.cls, value.text)
            return f"{self.names.reference(value.cls, file)}.{member}"
        if value.cls in self.selection.kinds and value.cls not in self.abstract:
            return self._call(value, file)
        if not value.text or is_enum(value.cls):
            raise _Unspellable
        return value.text.replace(": ", ":\\x20").replace(" #", " \\x23")

    def _call(self, value: Value, file: str) -> str:
        kind = self.selection.kinds[value.cls]
        arguments = []
        for name, part in zip(attributes(value.cls), value.parts):
            slot = self.slots[kind][name]
            if part != slot.default or not self._is_spellable(slot):
                code = self._code(part, slot.shape, file)
                arguments.append(f"{self.names.keyword(slot)}={code}")
        return f"{self.names.reference(kind, file)}({', '.join(arguments)})"
