"""What the parser makes of each rule. Names are not yet looked up, and no hook has run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .._core.dtype import DType, is_dtype
from . import tokens
from .languages import Kind, Loaded
from .losses import CONTAINERS
from .names import Name
from .places import brief, suggestion
from .rules import Callee, Rows, Rule, Run, Slot, Spelling, Use
from .spec import FormSpec, TypeSpec


@dataclass(slots=True, eq=False)
class Tree:
    """A node, or one occurrence of a variable."""

    kind: Kind | None
    """For a name alone: the type that it would define here, if any."""
    values: dict[str, Any] | None
    """The fields that the text gives; `None` for a name alone."""
    start: int
    end: int
    form: FormSpec | None = None
    name: Name | None = None


@dataclass(slots=True, eq=False)
class Entries:
    """A map. A list or a tuple is a `list`."""

    keys: list[Any]
    items: list[Any]


@dataclass(slots=True, eq=False)
class Converted:
    """A container that is no tuple and no `FrozenMap`, where only text can say so."""

    cls: type
    value: Any


@dataclass(slots=True, eq=False)
class Call:
    """A plain form whose arguments are being read."""

    callee: Callee
    positional: list[str]
    values: dict[str, Any]


class Mistake(Exception):
    """A reason, and an offset in the text."""


Reducer = Callable[[list[Any], int, int], Any]
"""Takes the values of a rule's symbols, and where its text starts and ends."""


class Reducers:
    def __init__(self, language: Loaded) -> None:
        self.language = language

    def of(self, rule: Rule) -> Reducer:
        detail = rule.detail
        match rule.action:
            case "form":
                return self._form(detail)
            case "use":
                return self._use(detail.use, detail.defined)
            case "declare":
                return self._declare(self._use(detail, None), len(detail.run.symbols))
            case "plain":
                return lambda values, start, end: self._plain(values[0], start, end)
            case "argument":
                return _argument
            case "scalar":
                return _scalar(detail, rule.symbols[0])
            case "mixed":
                return _pick(0)
            case "pick":
                return _pick(detail)
            case "empty":
                return lambda values, start, end: []
            case "first" | "next":
                return _rows(rule.action == "next", *detail)
            case "prepend":
                return lambda values, start, end: [values[0], *values[2]]
            case "container":
                return lambda values, start, end: _gathered(values[1], detail)
            case "tuple":
                positions = [hole.position for hole in detail.holes]
                return lambda values, start, end: [values[at] for at in positions]

    def _use(self, use: Use, defined: TypeSpec | None) -> Reducer:
        kind = self.language.kinds[defined.source] if defined else None
        sigil, at = use.sigil, use.run.holes[0].position

        def reduce(values: list[Any], start: int, end: int) -> Tree:
            return Tree(kind, None, start, end, None, (sigil, _name(values[at], start)))

        return reduce

    def _declare(self, use: Reducer, at: int) -> Reducer:
        def reduce(values: list[Any], start: int, end: int) -> Tree:
            tree: Tree = self._plain(values[at], start, end)
            tree.name = use(values, start, end).name
            return tree

        return reduce

    def _form(self, spelling: Spelling) -> Reducer:
        spec, holes = spelling.form.spec, spelling.run.holes
        kind = self.language.kinds[spec.type.source]
        plain = [(h.fields[0], h.position) for h in holes if _is_as_parsed(h.slot)]
        others = [h for h in holes if not _is_as_parsed(h.slot)]
        empty: dict[str, Any] = {name: [] for name in spelling.empty}
        for name in spelling.empty:
            if spec.where.get(name, spec.type.fields[name].shape).entry:
                empty[name] = Entries([], [])

        def reduce(values: list[Any], start: int, end: int) -> Tree:
            fields = empty.copy()
            for name, at in plain:
                fields[name] = values[at]
            for hole in others:
                rows, found = hole.slot, values[hole.position]
                assert isinstance(rows, Rows)
                if len(hole.fields) > 1:
                    fields |= zip(hole.fields, map(list, zip(*found)))
                else:
                    fields[hole.fields[0]] = _gathered(found, rows)
            if kind.name_field is None:
                return Tree(kind, fields, start, end, spec)
            name = _name(fields.pop(kind.name_field), start)
            return Tree(kind, fields, start, end, spec, (kind.sigil, name))

        return reduce

    def _plain(self, call: Call, start: int, end: int) -> Any:
        callee, values = call.callee, call.values
        kind = self.language.kinds.get(callee.spec.source)
        missing = [
            name
            for name in callee.slots
            if name not in values and not callee.spec.fields[name].has_default
            if not kind or name != kind.name_field
        ]
        if missing:
            raise Mistake(f"{callee.spec.key} needs its {' and '.join(missing)}", start)
        if kind:
            return Tree(kind, values, start, end)
        match callee.spec.key:
            case _ if callee.enum:
                return values["name"]
            case "py.dtype":
                return DType(values["name"])
            case "py.ellipsis":
                return ...
            case "py.complex":
                return complex(values["real"], values["imag"])
        (value,) = values.values()
        return Converted(CONTAINERS[callee.spec.key], value)


def _is_as_parsed(slot: Slot | Rows) -> bool:
    if isinstance(slot, Slot):
        return True
    return len(slot.row.holes) == 1 and slot.style != "single"


def _gathered(found: Any, rows: Rows) -> Any:
    if rows.is_map:
        return Entries([key for key, _ in found], [item for _, item in found])
    return [found] if rows.style == "single" else found


def _pick(at: int) -> Reducer:
    return lambda values, start, end: values[at]


def _argument(values: list[Any], start: int, end: int) -> None:
    (call, name), value = values
    call.values[name] = value


def _rows(is_later: bool, row: Run, offset: int) -> Reducer:
    first, *others = positions = [offset + hole.position for hole in row.holes]

    def reduce(values: list[Any], start: int, end: int) -> Any:
        rows = values[0] if is_later else []
        rows.append([values[at] for at in positions] if others else values[first])
        return rows

    return reduce


def _scalar(slot: Slot, terminal: str) -> Reducer:
    return lambda values, start, end: scalar(slot, terminal, values[0], start)


def scalar(slot: Slot, terminal: str, token: str, start: int) -> Any:
    """The value of one token."""
    try:
        match terminal:
            case tokens.INT | tokens.NEGATIVE_INT:
                return _int(token, start)
            case tokens.FLOAT | tokens.NEGATIVE_FLOAT:
                return _float(token, start)
            case tokens.STRING:
                return _unquoted(token, start)
            case tokens.NAME:
                return _name(token, start)
            case tokens.BYTES:
                if not token[2:-1].isascii():
                    raise Mistake("bytes hold only ASCII; write \\x80 and so on", start)
                return _unquoted(token[1:], start).encode("latin-1")
    except UnicodeError:
        raise Mistake("bytes hold nothing above \\xff", start) from None
    except ValueError:
        is_long = len(token) > 640
        reason = (
            "has too many digits; write it in hexadecimal"
            if is_long
            else "is no number"
        )
        raise Mistake(f"{brief(token)} {reason}", start) from None
    if terminal == tokens.MEMBER:
        return _member(slot, token, start)
    return token if terminal == tokens.DTYPE else slot.values[terminal]


def _int(token: str, start: int) -> int:
    digits = token.lstrip("-")
    if digits[0] == "0" and digits.lstrip("0_")[:1].isdigit():
        advice = "drop it, or write 0o for octal"
        raise Mistake(f"{brief(token)} has a leading zero; {advice}", start)
    return int(token, 0)


def _float(token: str, start: int) -> float:
    value = float(token)
    if abs(value) == float("inf") and not token.endswith("inf"):
        raise Mistake(f"{brief(token)} is too large for a float", start)
    return value


def _member(slot: Slot, word: str, start: int) -> Any:
    if not slot.shape.enums:
        if is_dtype(word):
            return word
        raise Mistake(f"expected a dtype, got {brief(word)}", start)
    (enum,) = slot.shape.enums
    if word not in enum.words:
        advice = suggestion(word, enum.words)
        raise Mistake(f"{enum.key} has no member {brief(word)}{advice}", start)
    return enum.words[word]


def _name(token: str, start: int) -> str:
    return _unquoted(token, start) if token[0] in tokens.NAME_QUOTES else token


def _unquoted(token: str, start: int) -> str:
    try:
        return tokens.unquoted(token)
    except ValueError as error:
        raise Mistake(str(error), start) from None
