"""Decide the schema's files, and what everything in them is called."""

from __future__ import annotations

import enum
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, count
from types import NoneType

from ...common import unicode
from ...common.ordering import in_dependency_order
from ...common.standard import STANDARD_MODULES
from ...naming.python import (
    DEFINITION_RESERVED,
    MEMBER_RESERVED,
    attribute_name,
    escape,
)
from ..naming import identifier
from .notes import Notes
from .selection import Selection
from .shapes import Extern, Kind, Named
from .slots import Slot, Slots

Defined = Kind | type | Extern | Named
"""A `type` is an enum."""


def _word(name: str) -> str:
    return identifier(unicodedata.normalize("NFKC", name))


def _camel(name: str) -> str:
    return "".join(unicode.capitalised(w) for w in re.split("[._]", name) if w)


def _free(wishes: Sequence[str], is_taken: Callable[[str], bool]) -> str:
    numbered = (f"{wishes[-1]}{number}" for number in count(2))
    return next(name for name in chain(wishes, numbered) if not is_taken(name))


def _distinct(names: Iterable[str], in_python: Callable[[str], str]) -> dict[str, str]:
    """A schema's name for each. One that is fine as it is has the first claim."""
    given: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(dict.fromkeys(names), key=lambda n: in_python(_word(n)) != n):
        given[name] = _free([_word(name)], lambda new: in_python(new) in taken)
        taken.add(in_python(given[name]))
    return given


class Names:
    def __init__(
        self, modules: Sequence[str], selection: Selection, slots: Slots, notes: Notes
    ) -> None:
        self.notes = notes
        self.defined: dict[str, dict[str, Defined]] = defaultdict(dict)
        """Each file's definitions."""
        self._places: dict[Defined, tuple[str, str]] = {}
        classes = [*selection.kinds, *selection.enums]
        # What one module needs joins it. Among several, it has a file like its own.
        homes = {
            cls: selection.homes.get(cls, cls.__module__ if modules[1:] else modules[0])
            for cls in classes
        }
        self._join_cycles(homes, selection)
        asked = [module for module in modules if module in homes.values()]
        self.files = _file_names([*dict.fromkeys([*asked, *homes.values()])])
        """The file of each Python module."""
        for cls in sorted(classes, key=lambda c: _rank(c, selection)):
            self._define(selection.kinds.get(cls, cls), self.files[homes[cls]])

        self._fields: dict[Kind, dict[str, str]] = {}
        for root in (kind for kind in slots if not kind.base):
            names = (name for kind in root.family for name in slots[kind])
            self._fields[root] = _distinct(names, attribute_name)

    def _join_cycles(self, homes: dict[type, str], selection: Selection) -> None:
        """Python cannot import generated modules that extend one another."""
        while True:
            needs: dict[str, list[str]] = defaultdict(list)
            for cls, kind in selection.kinds.items():
                if kind.base and homes[kind.base.cls] != homes[cls]:
                    needs[homes[cls]].append(homes[kind.base.cls])
            cycles: list[list[str]] = []
            in_dependency_order([*needs], needs.__getitem__, cycles.append)
            if not cycles:
                return
            first, *others = sorted(cycles[0])
            for other in others:
                self.notes.add(
                    other, f"is in the file of {first}: each extends the other"
                )
            homes.update({c: first for c, home in homes.items() if home in others})

    def _define(self, item: Defined, file: str) -> None:
        if isinstance(item, Named):
            module, path = item.module, item.name
        else:
            cls = item if isinstance(item, type) else item.cls
            module, path = cls.__module__, cls.__qualname__.rpartition(">.")[2]
        short = path.rpartition(".")[2]
        wishes = [short, _camel(path), _camel(f"{module.rpartition('.')[2]}.{path}")]
        if isinstance(item, Extern):
            wishes[0] = _camel(short)
        elif "." not in path:
            del wishes[1]
        table = self.defined[file]

        def is_taken(name: str) -> bool:
            return name in table or name in self.files.values() or name == "None"

        words = [escape(_word(wish), DEFINITION_RESERVED) for wish in wishes]
        name = _free(words, is_taken)
        table[name], self._places[item] = item, (file, name)
        if isinstance(item, Extern):
            if module != "builtins":
                self.notes.add(
                    item.cls, f"is the extern {name}, held as an opaque leaf"
                )
        elif name != path:
            self.notes.add(f"{module}.{path}", f"is named {name}")

    def file(self, item: Defined) -> str:
        return self._places[item][0]

    def reference(self, item: Defined, file: str) -> str:
        """Its spelling in a file. An extern or a variant is defined on first use."""
        if item not in self._places:
            home = (
                self.files.get(item.module, file) if isinstance(item, Named) else file
            )
            self._define(item, home)
        home, name = self._places[item]
        return name if home == file else f"{home}.{name}"

    def builtin(self, cls: type, file: str) -> str:
        name = {object: "Any", NoneType: "None"}.get(cls, cls.__name__)
        return f"builtins.{name}" if name in self.defined[file] else name

    def field(self, slot: Slot) -> str:
        return self._fields[slot.kind.lineage[-1]][slot.attribute.name]

    def keyword(self, slot: Slot) -> str:
        return attribute_name(self.field(slot))

    def member(self, cls: type[enum.Enum], name: str) -> str:
        names = (member.name for member in cls)
        return _distinct(names, lambda word: escape(word, MEMBER_RESERVED))[name]


def _rank(cls: type, selection: Selection) -> tuple[bool, bool, bool]:
    """Who has the first claim to a name."""
    is_nested = "." in cls.__qualname__
    return cls not in selection.homes, cls.__name__.startswith("_"), is_nested


def _file_names(modules: list[str]) -> dict[str, str]:
    """The last word of each, or the last two if that alone will not do."""

    def ending(module: str, words: int) -> str:
        parts = [part.strip("_") for part in module.lower().split(".")]
        return escape(_word("_".join(parts[-words:])))

    claims = Counter(ending(module, 1) for module in modules)
    # A lone module names its package, which may not hide a standard one.
    barred = STANDARD_MODULES if len(modules) == 1 else {"builtins", "typing"}
    names: dict[str, str] = {}
    for module in modules:
        wishes = [ending(module, 1), ending(module, 2), ending(module, 0)]
        wishes = wishes[claims[wishes[0]] > 1 :]
        names[module] = _free(wishes, lambda n: n in barred or n in names.values())
    return names
