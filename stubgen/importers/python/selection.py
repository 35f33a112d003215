"""Choose the classes to import, and give each node type its one parent."""

from __future__ import annotations

import enum
import inspect
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from types import ModuleType, NoneType

from ...naming.python import is_import_path
from .annotations import Annotations, Scope
from .lookup import Alias, find, is_class
from .notes import Notes, title
from .records import Attribute, attributes, has_own_state, is_enum, is_record
from .shapes import ANY, SCALARS, Extern, Kind, Shape, named, one, replaced, union
from .source import clean_doc, is_standard, module_body
from .values import Initial, classes_in, initial


def offered(module: ModuleType) -> list[type]:
    """The classes that it defines. A package also offers what it exports of its own."""
    exported = getattr(module, "__all__", ())
    inside = f"{module.__name__}."
    found = [
        value
        for name, value in list(vars(module).items())
        if is_class(value)
        and (
            f"{value.__module__}.".startswith(inside)
            or (name in exported and _top(value.__module__) == _top(inside))
            or (value.__module__ == "types" and is_record(value))
        )
    ]
    for cls in found:
        found += [
            inner
            for inner in vars(cls).values()
            if is_class(inner) and title(inner) == f"{title(cls)}.{inner.__name__}"
        ]
    return list(dict.fromkeys(found))


def is_importable(cls: type) -> bool:
    """Whether its name leads to it. `slots=True` leaves a discarded class behind."""
    found: object = sys.modules.get(cls.__module__)
    found = reduce(lambda o, n: getattr(o, n, None), cls.__qualname__.split("."), found)
    return found is cls and is_import_path(title(cls))


def _top(module: str) -> str:
    return module.partition(".")[0]


def _descendants(cls: type) -> list[type]:
    found = [cls]
    for each in found:
        children: list[type] = type.__subclasses__(each)
        found += [child for child in children if child not in found]
    return [each for each in found[1:] if is_importable(each)]


def _may_be_node(cls: type) -> bool:
    is_plain = not (is_standard(cls.__module__) or issubclass(cls, enum.Enum))
    return is_record(cls) or (is_plain and not getattr(cls, "_is_protocol", False))


class Selection:
    """What the modules offer, and all that its bases, fields and defaults need."""

    def __init__(self, modules: Sequence[ModuleType], notes: Notes) -> None:
        self.notes = notes
        self.annotations = Annotations(notes)
        self.homes: dict[type, str] = {}
        """For an offered class, the module that was asked for."""
        for module in modules:
            for cls in offered(module):
                if cls.__module__ == module.__name__ or cls not in self.homes:
                    self.homes[cls] = module.__name__
        self.enums: dict[type[enum.Enum], None] = {}
        self.initials: dict[Attribute, Initial] = {}
        self.kinds: dict[type, Kind] = {}
        self._written: dict[Attribute, Shape] = {}
        self._records: dict[type, None] = {}
        self._mentioned: Counter[type] = Counter()
        self._packages = tuple(f"{module.__name__}." for module in modules)
        self._settled: dict[type, Shape] = {}

        self._pending = [c for c in self.homes if is_record(c) or is_enum(c)]
        self._gather()
        for cls in [*(c for c in self.homes if c in self._records), *self._records]:
            self._kind(cls)
        for cls in self.homes:  # Such as `class Pass(Statement): pass`.
            is_member = any(each in self.kinds for each in cls.__mro__)
            if is_member and _may_be_node(cls) and not has_own_state(cls):
                self._kind(cls)
        self.aliases = [shape for module in modules for shape in self._aliases(module)]

    def shape(self, attribute: Attribute) -> Shape:
        return replaced(self._written[attribute], self.settle)

    def _gather(self) -> None:
        for cls in self._pending:
            if is_enum(cls):
                self.enums[cls] = None
            elif is_record(cls) and cls not in self._records:
                self._records[cls] = None
                self._pending += cls.__mro__[1:]
                for attribute in attributes(cls).values():
                    self._read(attribute)

    def _read(self, attribute: Attribute) -> None:
        if attribute in self._written:
            return
        scope = Scope(attribute.owner.__module__, attribute.subject, attribute.owner)
        shape = self.annotations.read(attribute.annotation, scope)
        self._written[attribute] = shape
        self.initials[attribute] = initial(attribute)
        self._pending += classes_in(self.initials[attribute].value)
        for cls in shape.atoms():
            if not isinstance(cls, type):
                continue
            self._mentioned[cls] += 1
            if self._mentioned[cls] == 1:
                below = _descendants(cls) if _may_be_node(cls) else []
                self._pending += [cls, *(c for c in below if self._is_near(c, cls))]

    def _is_near(self, cls: type, base: type) -> bool:
        is_inside = f"{cls.__module__}.".startswith(self._packages)
        return is_inside or cls in self.homes or cls.__module__ == base.__module__

    def _kind(self, cls: type) -> Kind:
        if cls not in self.kinds:
            bases = filter(_may_be_node, cls.__bases__)
            parent = max(bases, key=lambda base: self._claim(cls, base), default=None)
            base = self._kind(parent) if parent else None
            self.kinds[cls] = Kind(cls, base)
            if base:
                base.children.append(self.kinds[cls])
            for attribute in attributes(cls).values():
                self._read(attribute)
        return self.kinds[cls]

    def _claim(self, cls: type, base: type) -> tuple[int, ...]:
        """How good a parent it is. A base that fields name is better than a mixin."""
        uses = sum(self._mentioned[each] for each in base.__mro__[:-1])
        shared = attributes(base).keys() & attributes(cls).keys()
        return uses, len(shared), is_record(base)

    def _aliases(self, module: ModuleType) -> Iterator[Shape]:
        """Its unions of imported classes, which no field need name."""
        for name in module_body(module).bindings:
            alias = None if name.startswith("_") else self._own_alias(module, name)
            if alias:
                scope = Scope(module.__name__, name)
                shape = Annotations(Notes()).read(alias, scope)
                classes = [a for a in shape.atoms() if isinstance(a, type)]
                known = [c for c in classes if c in self.kinds or c in self.enums]
                missing = [c for c in classes if is_record(c) or is_enum(c)]
                if known and len(missing) <= len(known) and len(shape.members) > 1:
                    yield replaced(self.annotations.read(alias, scope), self.settle)

    @staticmethod
    def _own_alias(module: ModuleType, name: str) -> Alias | None:
        bindings = module_body(module).bindings[name]
        if name not in vars(module) and not any(b.is_assigned for b in bindings):
            return None  # To look it up would import what only checkers do.
        found = find(module.__name__, name)
        if not isinstance(found, Alias):
            return None
        return found if f"{found.module}.".startswith(f"{module.__name__}.") else None

    def settle(self, cls: type) -> Shape:
        """What stands in the schema for the instances of a class."""
        if cls in (*SCALARS, NoneType, object) or cls in self.enums:
            return one(cls)
        if cls not in self._settled:
            kinds = [kind for each, kind in self.kinds.items() if cls in each.__mro__]
            shapes = [one(kind) for kind in kinds]
            shapes += [one(each) for each in self.enums if cls in each.__mro__]
            is_ours = bool(kinds) and _may_be_node(cls)
            shapes += map(self._extern, self._outsiders(cls) if is_ours else [cls])
            shape = union(shapes)
            if len(shape.members) > 1:
                is_taken = cls in self.kinds or not is_ours
                name = "Any" * is_taken + cls.__name__.lstrip("_")
                doc = f"Any {cls.__name__}." if is_taken else clean_doc(cls.__doc__)
                shape = named(cls.__module__, name, shape, doc)
            self._settled[cls] = shape
        return self._settled[cls]

    def _outsiders(self, cls: type) -> list[type]:
        """The classes under `cls` whose instances become no nodes."""
        below = [each for each in _descendants(cls) if each not in self.kinds]
        absent = sorted({each.__module__ for each in below if is_record(each)})
        if absent:
            text = f"has subclasses in {', '.join(absent)}; name those modules too"
            self.notes.add(cls, text)
        inner = {base for each in self.kinds for base in each.__mro__}
        found = [
            each
            for each in [cls, *below]
            if not (is_record(each) or is_enum(each) or inspect.isabstract(each))
            and (has_own_state(each) or each not in inner)
            and (each is not cls or has_own_state(each))
        ]
        return [c for c in found if not any(b in found for b in c.__mro__[1:])]

    def _extern(self, cls: type) -> Shape:
        if is_importable(cls):
            return one(Extern(cls))
        self.notes.add(cls, "is written as Any: no module has it under that name")
        return ANY
