"""`from_script`: build checked nodes from a script, or say where it is wrong.

The text is a subset of Python, but Python never sees it: nothing can run, and a script
of a million lines needs no syntax tree.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from types import ModuleType
from typing import Any

from .._core.frozen import FrozenMap
from .._core.info import TypeInfo
from .._core.sets import is_flag
from .._core.spelling import field_labels, key_spellings, member_labels
from .._core.table import EnumInfo
from .loading import (
    Catalog,
    builder,
    catalog,
    dtype_of,
    entries_of,
    match_fields,
    one_load,
    text_of,
)

_TOKEN = r"""(?x)
    (?P<gap> (?: \s | \#.* )*+ )
    (?: (?P<string> b?' (?: [^'\\\n] | \\. )*+ ' | b?" (?: [^"\\\n] | \\. )*+ " )
      | (?P<label> [^\W\d]\w*+ ) [ \t]* =(?!=)
      | (?P<call> [^\W\d][\w.]*+ ) [ \t]* \(
      | (?P<name> [^\W\d][\w.]*+ | \.\.\. )
      | (?P<number> -? \.? [0-9] (?: [eE][-+] | [\w.] )*+ )
      | (?P<mark> . | \Z )
    )"""
_VALID_ESCAPES = r"""(?:[^\\]|\\[\\'"abfnrtvx0%s])*+"""
_CONSTANTS = {"None": None, "True": True, "False": False, "...": ...}
_BUILTINS: dict[tuple[object, ...], Callable[..., object]] = {
    ("float", str): float,
    ("complex", float, float): complex,
    ("dict", FrozenMap): dict,
    ("dtype", str): dtype_of,
}


def from_script(text: str | bytes, *packages: ModuleType) -> Any:
    """Load what `to_script` wrote, with the types of `packages` and those they use.

    Raises a `ValueError` that says where, for anything but constructors and literals.
    """
    text = text_of(text)
    reader = _Reader(text, catalog(packages, key_spellings))
    try:
        with one_load():
            return reader.script()
    except (ValueError, RecursionError) as error:
        line = text.count("\n", 0, reader.position) + 1
        column = reader.position - text.rfind("\n", 0, reader.position)
        reason = error if isinstance(error, ValueError) else "nested too deeply"
        raise ValueError(f"line {line}:{column}: {reason}") from None


class _Reader:
    """Recursive descent. When it raises, `position` is the place to blame."""

    def __init__(self, text: str, types: Catalog) -> None:
        self.types = types
        self.tokens = re.finditer(_TOKEN, text)
        self.names: dict[str, object] = {}
        self.builders: dict[tuple[str, ...], Callable[..., object]] = {}
        self._advance()

    def _advance(self) -> None:
        self.token = token = next(self.tokens)
        self.kind = token.lastgroup or ""
        self.text = token[self.kind]
        self.position = token.end("gap")

    def _accept(self, mark: str) -> bool:
        found = self.text == mark
        if found:
            self._advance()
        return found

    def _expected(self, what: str) -> ValueError:
        found = repr(self.text[:40]) if self.text else "the end of the text"
        return ValueError(f"expected {what}, got {found}")

    def script(self) -> object:
        while self.kind == "label":
            name = self.text
            if name in self.names or name in _CONSTANTS:
                raise ValueError(f"{name!r} is defined already")
            self._advance()
            self.names[name] = self._value()
            if self.text and "\n" not in self.token["gap"]:
                raise self._expected("a new line")
        root = self._value()
        if self.text:
            raise self._expected("the text to end after its root")
        return root

    def _value(self) -> object:
        start, kind, text = self.position, self.kind, self.text
        if kind in ("name", "number", "string"):
            value = self._named(text) if kind == "name" else _literal(kind, text)
            self._advance()
            return value
        if kind != "call" and text not in ("(", "[", "{"):
            raise self._expected("a constructor or a literal")
        self._advance()
        if text == "frozenset" and (self.text == "{" or not self.types.has(text)):
            return self._set(start)
        if text == "[":
            return [self._value() for _ in self._items("]")]
        if text == "(":
            return tuple([self._value() for _ in self._items(")", needs_comma=True)])
        labels, values = [], []
        for _ in self._items("}" if text == "{" else ")"):
            if text == "{":
                values.append(self._value())
                if not self._accept(":"):
                    raise self._expected("':'")
            elif self.kind == "label":
                labels.append(self.text)
                self._advance()
            values.append(self._value())
        end, self.position = self.position, start
        if text == "{":
            value = FrozenMap(entries_of(*values))
        else:
            value = self._call(text, labels, values)
        self.position = end
        return value

    def _set(self, start: int) -> object:
        """What follows `frozenset(`."""
        items = [self._value() for _ in self._items("}")] if self._accept("{") else []
        if not self._accept(")"):
            raise self._expected("')'")
        if not all(map(is_flag, items)) or len(set(items)) < len(items):
            self.position = start
            raise ValueError("a set holds distinct scalars and members of enums")
        return frozenset(items)

    def _items(self, closing: str, needs_comma: bool = False) -> Iterator[None]:
        """Pause at each item before `closing`, for the caller to read it."""
        while not self._accept(closing):
            yield
            if needs_comma and self.text != ",":
                raise self._expected("','")  # To Python, `(a)` is no tuple.
            needs_comma = False
            if not self._accept(",") and self.text != closing:
                raise self._expected(f"',' or {closing!r}")

    def _named(self, name: str) -> object:
        if name in self.names:
            return self.names[name]
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        key, _, wanted = name.rpartition(".")
        if key and (members := _members(self.types.find(key))) and wanted in members:
            return members[wanted]
        raise ValueError(f"{name!r} is not defined")

    def _call(self, key: str, labels: list[str], values: list[object]) -> object:
        if not labels and (builtin := _BUILTINS.get((key, *map(type, values)))):
            return builtin(*values)
        if (shape := (key, *labels)) not in self.builders or len(labels) < len(values):
            info = self.types.find(key)._info_
            if not isinstance(info, TypeInfo) or len(labels) < len(values):
                raise ValueError(f"expected a node's fields, each by name, for {key}")
            self.builders[shape] = _builder(info, tuple(labels))
        return self.builders[shape](*values)


@cache
def _members(cls: Any) -> dict[str, object]:
    if not isinstance(cls._info_, EnumInfo):
        return {}
    return {label: member for member, label in member_labels(cls).items()}


@lru_cache(maxsize=4096)
def _builder(info: TypeInfo, labels: tuple[str, ...]) -> Callable[..., object]:
    spellings = field_labels(info)
    known = set(spellings.values())
    # People edit scripts, so a name that would be dropped is taken for a mistake.
    for label in labels:
        if label not in known:
            raise ValueError(f"{info.key} has no field {label!r}")
    positions = match_fields(info, labels, spellings.__getitem__)
    for at, label in enumerate(labels):
        if at not in positions.values():
            raise ValueError(f"{info.key}.{label} is given twice")
    return builder(info, positions)


def _literal(kind: str, text: str) -> object:
    try:
        if kind == "number":
            is_int = "x" in text or text.lstrip("-").replace("_", "").isdigit()
            return int(text, 0) if is_int else float(text)
        if text[0] != "b" and "\\" not in text:
            return text[1:-1]
        # Python would only warn of an unknown escape.
        if re.fullmatch(_VALID_ESCAPES % ("" if text[0] == "b" else "uUN"), text):
            return ast.literal_eval(text)
    except (SyntaxError, ValueError):
        pass
    raise ValueError(f"malformed {kind} {text[:40]}")
