"""What a grammar is made from. Both the generator and the runtime fill these in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import Any, Literal


@dataclass(eq=False)
class EnumSpec:
    key: str
    members: Mapping[str, Any]
    """By stored name."""

    @cached_property
    def words(self) -> dict[str, Any]:
        """The members as text spells them."""
        literals = "None", "True", "False"
        return {n + "_" * (n in literals): m for n, m in self.members.items()}

    @cached_property
    def spellings(self) -> dict[Any, str]:
        return {member: word for word, member in self.words.items()}


@dataclass(frozen=True)
class Shape:
    """What a field can hold. A variant has several of these parts at once."""

    scalars: frozenset[str] = frozenset()
    """Of `None`, `bool`, `int`, `float`, `str`, `bytes` and `dtype`. In a template, `bare`
    takes the place of a `str` that is written as a name is."""
    enums: tuple[EnumSpec, ...] = ()
    types: tuple[TypeSpec, ...] = ()
    """With their descendants. A view stands for its type."""
    item: Shape | None = None
    parts: tuple[Shape, ...] | None = None
    entry: tuple[Shape, Shape] | None = None
    is_any: bool = False
    """`Any`, or an extern."""

    @staticmethod
    def union(shapes: Iterable[Shape]) -> Shape:
        return reduce(Shape.__or__, shapes, Shape())

    def __or__(self, other: Shape) -> Shape:
        if self.item and (other.item or other.parts) or (self.parts and other.item):
            return ANY  # A set beside a list or a tuple. Text must say which it is.
        return Shape(
            self.scalars | other.scalars,
            tuple(dict.fromkeys(self.enums + other.enums)),
            tuple(dict.fromkeys(self.types + other.types)),
            self.item or other.item,
            other.parts if self.parts is None else self.parts,
            self.entry or other.entry,
            self.is_any or other.is_any,
        )

    @property
    def inner(self) -> tuple[Shape, ...]:
        """What its containers hold."""
        return *filter(None, [self.item]), *(self.parts or ()), *(self.entry or ())

    @property
    def is_sequence(self) -> bool:
        """It is a list or a map, and nothing else."""
        is_list = self.item is not None and self == Shape(item=self.item)
        return is_list or (self.entry is not None and self == Shape(entry=self.entry))

    @property
    def is_nodes(self) -> bool:
        return bool(self.types) and self == Shape(types=self.types)

    @property
    def is_variables(self) -> bool:
        """It holds a variable, or else `None`."""
        rest = Shape(self.scalars & {"None"}, types=self.types)
        are_variables = all(spec.is_variable for spec in self.types)
        return bool(self.types) and are_variables and self == rest

    @property
    def has_keys(self) -> bool:
        """It holds a map whose keys are nodes."""
        return any(shape.entry and shape.entry[0].types for shape in self.walk())

    def walk(self) -> Iterator[Shape]:
        yield self
        for shape in self.inner:
            yield from shape.walk()


ANY = Shape(is_any=True)
TEXT = Shape(frozenset({"str"}))


@dataclass(eq=False)
class FieldSpec:
    name: str
    """As Python spells it."""
    shape: Shape
    has_default: bool = False
    defaults_to_none: bool = False
    derived_from: tuple[str, ...] | None = None
    structural: str | None = None
    scope: object = None
    is_location: bool = False

    @property
    def defines(self) -> bool:
        return self.structural in ("def", "def_pattern") and self.scope != "none"

    @property
    def is_counted(self) -> bool:
        """Whether equality compares it."""
        return self.structural not in ("ignore", "annotation")

    @property
    def is_written(self) -> bool:
        """Whether text can give its value."""
        return self.derived_from is None and not self.is_location


@dataclass(eq=False)
class TypeSpec:
    key: str
    package: str = ""
    is_abstract: bool = False
    is_variable: bool = False
    source: Any = None
    """What it describes: a class, or a part of the generator's model."""
    base: TypeSpec | None = field(default=None, repr=False)
    children: list[TypeSpec] = field(default_factory=list, repr=False)
    fields: dict[str, FieldSpec] = field(default_factory=dict, repr=False)

    @cached_property
    def lineage(self) -> tuple[TypeSpec, ...]:
        """Its ancestors from the root down, then itself."""
        return (*self.base.lineage, self) if self.base else (self,)

    @cached_property
    def subtree(self) -> tuple[TypeSpec, ...]:
        return self, *(spec for child in self.children for spec in child.subtree)


@dataclass(eq=False)
class FormSpec:
    """One `syntax` or `def_syntax` of a type or a view."""

    owner: str
    type: TypeSpec
    template: str
    key: Literal["syntax", "def_syntax"] = "syntax"
    precedence: int | None = None
    assoc: str | None = None
    is_view: bool = False
    where: Mapping[str, Shape] = field(default_factory=dict)
    pinned: frozenset[str] = frozenset()
    source: Any = None


@dataclass(eq=False)
class Language:
    """The definitions of some packages, used packages first."""

    types: list[TypeSpec]
    enums: list[EnumSpec]
    forms: list[FormSpec]


class SyntaxProblem(Exception):
    """A mistake in a template, or two forms that text cannot tell apart."""

    def __init__(
        self,
        message: str,
        form: FormSpec | None = None,
        offset: int | None = None,
        other: FormSpec | None = None,
    ) -> None:
        super().__init__(message)
        self.form = form
        self.offset = offset
        """Where in the template it lies."""
        self.other = other


class BadSyntax(TypeError):
    """All the problems of one language."""

    def __init__(self, problems: list[SyntaxProblem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems
