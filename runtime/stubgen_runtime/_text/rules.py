"""The parts of a grammar. The parser reads its rules, and the printer its slots and runs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .forms import Form
from .spec import EnumSpec, FormSpec, Shape, TypeSpec

Sigil = tuple[str, ...]
"""The tokens of a variable's use, with "" for its name. Each has names of its own."""
BARE: Sigil = ("",)

Action = Literal[
    "form",  # A node, or a variable's definition. The detail is a `Spelling`.
    "use",  # A variable's name. The detail is a `Mention`.
    "plain",  # The plain form that has just been closed.
    "declare",  # A `Use`, and then a plain form.
    "argument",
    "scalar",  # The detail is the slot.
    "mixed",  # A node, unless it is one token that the slot in the detail takes.
    "pick",  # The value at the position in the detail.
    "empty",  # A list of rows, with none yet. The rest have a `Rows` as their detail.
    "first",
    "next",
    "prepend",
    "container",  # A list or a map between brackets. The detail is its `Rows`.
    "tuple",  # The detail is a `Run`.
]


@dataclass(eq=False)
class Rule:
    origin: str
    symbols: tuple[str, ...]
    action: Action
    detail: Any = None
    form: FormSpec | None = None
    """The form that it reads, if it is not shared among forms."""
    breaks: set[int] = field(default_factory=set)
    """The positions before which the printer begins a new line."""


@dataclass(eq=False)
class Slot:
    """A place for one value."""

    symbol: str
    shape: Shape
    values: dict[str, Any] = field(default_factory=dict)
    """The terminals of its scalars. Those that are constants have their values."""
    shadowed: frozenset[str] = frozenset()
    """Those that a node's form could be too. Such a node takes the plain form."""
    nodes: Literal["forms", "bracketed", "plain"] = "forms"
    short: dict[Sigil, TypeSpec] = field(default_factory=dict)
    """The type of a variable that is defined here by its name alone."""
    definitions: dict[Spelling, bool] = field(default_factory=dict)
    """The longer definitions that it takes, and whether each needs brackets."""
    items: Rows | None = None
    parts: Run | None = None
    entries: Rows | None = None


@dataclass(eq=False)
class Hole:
    """A slot or a list in a run, with the text that comes before it."""

    before: str
    slot: Slot | Rows
    position: int
    """Among the symbols of the run."""
    fields: tuple[str, ...] = ()
    side: Literal["left", "right"] | None = None
    """Which operand it is."""
    follow: Sequence[Spelling] = ()
    """The operators that the next token could be taken for."""
    guard: re.Pattern[str] | None = None
    """Text that begins so needs brackets here."""


@dataclass(eq=False)
class Run:
    """A sequence of tokens and holes."""

    symbols: tuple[str, ...]
    holes: list[Hole]
    tail: str
    breaks: set[int]


@dataclass(eq=False)
class Rows:
    """The items of a list or a map, or of several lists side by side."""

    symbol: str
    row: Run
    is_map: bool
    opening: str = ""
    separator: str = ""
    closing: str = ""
    style: str = "commas"


@dataclass(eq=False)
class Spelling:
    """One outline of a form, as it is read and printed."""

    form: Form
    run: Run
    empty: tuple[str, ...]
    has_left: bool = False
    has_right: bool = False
    is_short: bool = False
    """It is a definition that reads just as a use does."""
    alone: frozenset[str] = frozenset()
    """The terminals that could be the whole of its text."""


@dataclass(eq=False)
class Use:
    """How the variables of some types are used."""

    sigil: Sigil
    run: Run


@dataclass(eq=False)
class Mention:
    """A variable's name alone, in one place of the grammar."""

    use: Use
    example: TypeSpec
    """One of the types that it could have, for messages."""
    defined: TypeSpec | None
    """The type that it has if it is a definition."""


@dataclass(eq=False)
class Callee:
    """A type as its plain form names it. A few values of `Any` are written so too."""

    opener: str
    spec: TypeSpec
    slots: dict[str, Slot]
    enum: EnumSpec | None = None
    terminal: str = ""


def winner(first: Spelling, second: Spelling) -> Literal["first", "second"] | None:
    """Which of two operators takes the operand between them; `None` if brackets must say."""
    a, b = first.form.spec, second.form.spec
    if (a.precedence or 0) != (b.precedence or 0):
        return "first" if (a.precedence or 0) > (b.precedence or 0) else "second"
    if not first.has_left:
        return "second"
    sides = {a.assoc or "left", (b if second.has_right else a).assoc or "left"}
    return "first" if sides == {"left"} else "second" if sides == {"right"} else None
