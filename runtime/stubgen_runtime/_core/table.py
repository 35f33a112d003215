"""What a generated class says about itself. `info` reads it on first use."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar, Literal

from .node import UNSET

Kind = Literal["tree", "var", "dag", "singleton"]
Structural = Literal["ignore", "annotation", "def", "def_pattern"]
Scope = tuple[str, ...] | Literal["rest", "all", "none"]
Encoding = Literal["boxed", "inline"]
Conversions = Sequence[tuple[object, Callable[[Any], object]]]


class Hook:
    """A hand-written function, and the fields that it takes as arguments."""

    def __init__(self, function: Callable[..., object], *fields: str) -> None:
        self.function = function
        self.fields = fields


@dataclass(frozen=True)
class Field:
    """One field. Naming an inherited field refines its type, default and `derive`."""

    name: str
    type: object
    _: KW_ONLY
    default: object = UNSET
    factory: Callable[[], object] | None = None
    derive: Hook | None = None
    kw_only: bool = False
    structural: Structural | None = None
    scope: Scope | None = None
    exports: bool = False
    stored_as: str | None = None
    renamed_from: tuple[str, ...] = ()
    encoding: Encoding | None = None
    location: bool = False
    extra: Mapping[str, object] | None = None


class Variant:
    """The base of what stands for a named variant in a table, since a union has no name."""

    _name_: ClassVar[str]

    def __init_subclass__(cls, *, name: str) -> None:
        cls._name_ = name

    @staticmethod
    def _type_() -> object:
        raise NotImplementedError


class Table:
    """A class's own fields and hooks. What it inherits is in its parent's table."""

    def __init__(
        self,
        *fields: Field,
        checks: Sequence[Hook] = (),
        conversions: Conversions = (),
        custom_new: Callable[..., object] | None = None,
        renamed_from: tuple[str, ...] = (),
        payload: str | None = None,
        refers: str | None = None,
        syntax: str | None = None,
        def_syntax: str | None = None,
        precedence: int | None = None,
        assoc: str | None = None,
        extra: Mapping[str, object] | None = None,
    ) -> None:
        self.fields = fields
        self.checks = checks
        self.conversions = conversions
        self.custom_new = custom_new
        self.renamed_from = renamed_from
        self.payload = payload
        self.refers = refers
        self.syntax = syntax
        self.def_syntax = def_syntax
        self.precedence = precedence
        self.assoc = assoc
        self.extra = extra


@dataclass(frozen=True)
class ViewTable:
    """A view: the type or view that it tests, and what it asks of the fields.

    `where` gives a field a narrower type. `equals` pins a field to one value, which is
    given as a function, as a default's `factory` is:

        ViewTable(BinOp, equals={"op": lambda: Op.Add, "scale": lambda: 1})

    The function runs when the value is first needed. Its result is coerced as a default
    is, and compared structurally. The view's `_new_` and `_from_fields_` still take every
    field. Pass `UNSET` for one that this view, or a view that it narrows, pins.
    """

    of: type
    _: KW_ONLY
    exact: bool = False
    where: Mapping[str, object] = field(default_factory=dict)
    equals: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    conversions: Conversions = ()
    syntax: str | None = None
    precedence: int | None = None
    assoc: str | None = None


@dataclass(frozen=True)
class EnumInfo:
    """How a generated enum is named in stored data."""

    key: str
    by_name: bool
    """Stored data holds a member's name; otherwise its value."""
    members: Mapping[str, Enum]
    """By stored name, which lacks the underscore of a member such as `None_`."""

    @cached_property
    def by_value(self) -> Mapping[object, Enum]:
        return {member.value: member for member in self.members.values()}

    @cached_property
    def by_spelling(self) -> Mapping[object, Enum]:
        """By all that `new` takes for a member: its stored name, name or value."""
        spellings: dict[object, Enum] = dict(self.members.items())
        for member in self.members.values():
            spellings.setdefault(member.name, member)
            spellings.setdefault(member.value, member)
        return spellings


def enum_info(cls: type) -> EnumInfo | None:
    """The `EnumInfo` of a generated enum; `None` for any other class."""
    info = vars(cls).get("_info_")
    return info if isinstance(info, EnumInfo) else None
