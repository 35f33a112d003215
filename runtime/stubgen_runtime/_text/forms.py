"""A template checked against its type, and spelled out with and without each optional part.

`return$( $value)?` has two outlines, `return` and `return $value`. Each becomes a rule of
its own, so each has its own edges.
"""

from __future__ import annotations

import dataclasses
import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from .spec import TEXT, FieldSpec, FormSpec, Shape, SyntaxProblem, TypeSpec
from .template import (
    Field,
    Option,
    Piece,
    Repeat,
    Space,
    Token,
    fields_in,
    flatten,
    read_template,
)
from .tokens import CLOSERS, OPENERS

MAX_OUTLINES = 256

Style = Literal[
    "value", "name", "commas", "enclosed", "tuple", "single", "several", "lines"
]
"""How a field is written. A list between its own brackets is `enclosed`. Round ones at the
start of a form look like grouping, so there one item is a `single`, or `(a,)` in a `tuple`.
A list that begins a form is a `single` or `several`, so that the parser need not tell
`$results = ...` from `$result = ...` at the first item."""

NONE, ONE, MANY = range(3)
"""The answers to a `Choice`. An optional group that is present has `MANY`."""


@dataclass(eq=False)
class Blank:
    """A field in a template."""

    field: FieldSpec
    shape: Shape
    style: Style
    indent: str


@dataclass(eq=False)
class Loop:
    """A repeat in a template."""

    body: list[Part]
    separator: list[Part]

    @property
    def blanks(self) -> list[Blank]:
        return [part for part in self.body if isinstance(part, Blank)]


Part = Token | Space | Blank | Loop


@dataclass(eq=False)
class Choice:
    """Something about a node that decides its outline."""

    asks: Literal["presence", "emptiness", "count"]
    fields: tuple[str, ...]
    within: int | None
    """The choice of the optional group round it."""


@dataclass(eq=False)
class Outline:
    parts: list[Part]
    empty: tuple[str, ...]
    """The lists and maps that it leaves out for having no items."""

    @property
    def solid(self) -> list[Part]:
        return [part for part in self.parts if not isinstance(part, Space)]


_Partial = tuple[dict[int, int], list[Part], tuple[str, ...]]
"""The answers so far, with the parts and the empty fields that follow from them."""


class Form:
    """Raises `SyntaxProblem` for a template that does not suit its type."""

    def __init__(self, spec: FormSpec, name_field: str | None = None) -> None:
        self.spec = spec
        self.name_field = name_field
        self.choices: list[Choice] = []
        self.outlines: dict[tuple[int, ...], Outline] = {}
        """By the answers to the choices. A node with other answers takes the plain form."""
        try:
            pieces = read_template(spec.template)
            self._fields = self._look_up(pieces)
            self.written = [field.name for field in self._fields.values()]
            self._flat = list(flatten(pieces))
            self._never_none: set[FieldSpec] = set()
            self._check(pieces)
            self._spell_out(pieces)
        except SyntaxProblem as problem:
            message = f"the {spec.key} of {spec.owner} {problem}"
            raise SyntaxProblem(message, spec, problem.offset) from None

    @property
    def is_use(self) -> bool:
        return self.spec.type.is_variable and self.spec.key == "syntax"

    def _look_up(self, pieces: Sequence[Piece]) -> dict[Field, FieldSpec]:
        known, found = self.spec.type.fields, dict[Field, FieldSpec]()
        for piece in fields_in(pieces):
            field = known.get(piece.name) or known.get(f"{piece.name}_")
            if field is None:
                close = difflib.get_close_matches(piece.name, known, n=1)
                listed = ", ".join(n for n, f in known.items() if f.is_written)
                advice = f"its fields are {listed}" if listed else "it has no fields"
                advice = f"did you mean {close[0]!r}?" if close else advice
                reason = f"names the unknown field {piece.name!r}; {advice}"
            elif field in found.values():
                reason = f"names {piece.name} twice"
            elif not field.is_written:
                kind = "a location" if field.is_location else "derived"
                reason = f"names {piece.name}, which is {kind}; leave it out"
            else:
                found[piece] = field
                continue
            raise SyntaxProblem(reason, offset=piece.offset)
        return found

    def _check(self, pieces: Sequence[Piece]) -> None:
        spec = self.spec
        bare = [self._fields[p] for p in pieces if isinstance(p, Field)]
        if spec.type.is_abstract:
            raise SyntaxProblem(
                "would never be used: an abstract type has no nodes, and a syntax is "
                "not inherited"
            )
        if spec.key == "def_syntax" and not spec.type.is_variable:
            raise SyntaxProblem("would never be used: only a variable is defined")
        if spec.type.is_variable and spec.is_view:
            raise SyntaxProblem("is for variables; give it to their type instead")
        if self.is_use:
            if len(self._fields) != 1 or not bare or bare[0].shape != TEXT:
                raise SyntaxProblem(
                    "must hold the variable's name and no other field, as in '%$name'; "
                    "the other fields belong in def_syntax"
                )
            self.name_field = bare[0].name
            return
        if spec.type.is_variable and self.name_field not in [f.name for f in bare]:
            name = f"${self.name_field}" if self.name_field else "a str field"
            raise SyntaxProblem(f"must hold {name}, its name, outside any group")
        missing = [
            name
            for name, field in spec.type.fields.items()
            if field.is_written and not field.has_default
            if name not in self.written and name not in spec.pinned
        ]
        if missing:
            wanted = " and ".join(f"${name}" for name in missing)
            raise SyntaxProblem(
                f"leaves out {' and '.join(missing)}; add {wanted}, or give a default"
            )

    def _spell_out(self, pieces: Sequence[Piece]) -> None:
        distinct: dict[tuple[Part, ...], Outline] = {}
        for answers, parts, empty in self._expand(pieces, None):
            outline = Outline(_tidy(parts), empty)
            first = distinct.setdefault((*outline.solid,), outline)
            if outline.solid and first.empty == empty:
                key = tuple(answers.get(i, NONE) for i in range(len(self.choices)))
                self.outlines[key] = first

    def _expand(self, pieces: Sequence[Piece], within: int | None) -> list[_Partial]:
        partials: list[_Partial] = [({}, [], ())]
        for piece in pieces:
            ways = self._ways(piece, within)
            if len(partials) * len(ways) > MAX_OUTLINES:
                raise SyntaxProblem(
                    f"can be written in over {MAX_OUTLINES} ways, with and without its "
                    "optional parts and lists; move some into a type of their own"
                )
            partials = [
                (answers | more, parts + added, empty + emptied)
                for answers, parts, empty in partials
                for more, added, emptied in ways
            ]
        return partials

    def _ways(self, piece: Piece, within: int | None) -> list[_Partial]:
        if isinstance(piece, (Token, Space)):
            return [({}, [piece], ())]
        names = tuple(self._fields[field].name for field in fields_in([piece]))
        at = len(self.choices)
        if isinstance(piece, Option):
            self._check_option(piece)
            self.choices.append(Choice("presence", names, within))
            return [({}, [], ())] + [
                (answers | {at: MANY}, parts, empty)
                for answers, parts, empty in self._expand(piece.body, at)
                if empty != names or not self._is_absent_when_empty(piece)
            ]
        part = self._loop(piece) if isinstance(piece, Repeat) else self._blank(piece)
        if isinstance(part, Blank) and part.style == "several":
            self.choices.append(Choice("count", names, within))
            return [
                ({}, [], names),
                ({at: ONE}, [dataclasses.replace(part, style="single")], ()),
                ({at: MANY}, [part], ()),
            ]
        if isinstance(part, Loop) or part.style == "commas":
            self.choices.append(Choice("emptiness", names, within))
            return [({}, [], names), ({at: MANY}, [part], ())]
        if part.style == "single":
            self.choices.append(Choice("count", names, within))
            others: list[Part] = [dataclasses.replace(part, style="tuple")]
            return [
                ({}, others, ()),
                ({at: ONE}, [part], ()),
                ({at: MANY}, others, ()),
            ]
        return [({}, [part], ())]

    def _declared_shape(self, field: FieldSpec) -> Shape:
        return self.spec.where.get(field.name, field.shape)

    def _shape(self, field: FieldSpec) -> Shape:
        shape = self._declared_shape(field)
        if field in self._never_none and shape != Shape(frozenset({"None"})):
            return dataclasses.replace(shape, scalars=shape.scalars - {"None"})
        return shape

    def _written_shape(self, piece: Field) -> Shape:
        shape = self._shape(self._fields[piece])
        if not piece.is_bare:
            return shape
        if (bare := _bare(shape)) == shape:
            raise SyntaxProblem(
                f"has {piece.name} bare, but that is for a str, a list of them or the "
                "keys of a map, with no node or enum as an alternative",
                offset=piece.offset,
            )
        return bare

    def _is_absent_when_empty(self, option: Option) -> bool:
        fields = [self._fields[piece] for piece in fields_in(option.body)]
        return all(self._declared_shape(field).is_sequence for field in fields)

    def _check_option(self, option: Option) -> None:
        pieces = list(fields_in(option.body))
        for piece in pieces:
            field = self._fields[piece]
            shape = self._declared_shape(field)
            takes_none = "None" in shape.scalars or shape.is_any
            is_given = field.has_default or field.name in self.spec.pinned
            if not (takes_none or shape.is_sequence or is_given):
                raise SyntaxProblem(
                    f"has {piece.name} in an optional group, but it always has a value; "
                    "give it a default, or move it out",
                    offset=piece.offset,
                )
            if len(pieces) == 1 and (field.defaults_to_none or not is_given):
                self._never_none.add(field)

    def _loop(self, repeat: Repeat) -> Loop:
        pieces = list(fields_in(repeat.body))
        for piece in pieces:
            shape = self._shape(self._fields[piece])
            if not shape.is_sequence or (shape.entry and len(pieces) > 1):
                raise SyntaxProblem(
                    f"repeats {piece.name}, but a repeat takes lists, or one map",
                    offset=piece.offset,
                )
        return Loop([*self._as_parts(repeat.body)], [*self._as_parts(repeat.separator)])

    def _as_parts(self, pieces: Sequence[Piece]) -> Iterator[Part]:
        for piece in pieces:
            if isinstance(piece, Field):
                field = self._fields[piece]
                yield Blank(field, self._written_shape(piece), "value", piece.indent)
            elif isinstance(piece, (Token, Space)):
                yield piece

    def _blank(self, piece: Field) -> Blank:
        field, shape = self._fields[piece], self._written_shape(piece)
        style: Style = "name" if field.name == self.name_field else "value"
        if shape.is_sequence:
            style = self._list_style(piece, is_map=shape.entry is not None)
        return Blank(field, shape, style, piece.indent)

    def _list_style(self, piece: Field, is_map: bool) -> Style:
        at = self._flat.index(piece)
        sides = self._flat[:at][-1:], self._flat[at + 1 :][:1]
        if all(isinstance(p, Space) and "\n" in p.text for s in sides for p in s):
            return "lines"
        solid = [p for p in self._flat if not isinstance(p, Space)]
        at = solid.index(piece)
        before, after = (
            "".join(p.text if isinstance(p, Token) else "$" for p in side) or "$"
            for side in (solid[:at][-1:], solid[at + 1 :][:1])
        )
        if before not in OPENERS or after not in CLOSERS:
            return "several" if at == 0 and solid[1:] and not is_map else "commas"
        if (at, before, after) != (1, "(", ")") or is_map:
            return "enclosed"
        return "tuple" if len(solid) == 3 else "single"


def _bare(shape: Shape) -> Shape:
    """With bare words for its text, wherever nothing else could be a word."""
    if "str" in shape.scalars and not (shape.types or shape.enums):
        shape = dataclasses.replace(shape, scalars=shape.scalars ^ {"str", "bare"})
    item = shape.item and _bare(shape.item)
    entry = shape.entry and (_bare(shape.entry[0]), shape.entry[1])
    return dataclasses.replace(shape, item=item, entry=entry)


def _tidy(parts: Sequence[Part]) -> list[Part]:
    """Where a part is left out, the white space on its two sides counts once."""
    tidy: list[Part] = []
    for part in parts:
        if isinstance(part, Space) and tidy and isinstance(tidy[-1], Space):
            if "\n" in part.text:
                tidy[-1] = part
        elif tidy or not isinstance(part, Space):
            tidy.append(part)
    return tidy[:-1] if tidy and isinstance(tidy[-1], Space) else tidy


def default_name_field(spec: TypeSpec) -> str | None:
    """A variable's first text that equality ignores, or failing that its first text."""
    texts = [f for f in spec.fields.values() if f.shape == TEXT and f.is_written]
    texts.sort(key=lambda field: field.structural != "ignore")
    return texts[0].name if texts else None
