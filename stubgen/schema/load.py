"""Parse YAML into a tree in which every value knows its place.

The tree is built from the parser's events rather than by PyYAML's constructors, which
would run tags, keep the last of two equal keys, and turn `on` into `True`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NoReturn, TypeGuard

import yaml

from ..common.errors import BadInput, Place, Problem, Problems, Source, quote
from .tree import List, Map, Text, Value

MAX_DEPTH = 64
MAX_VALUES = 2_000_000
"""With every alias expanded. A long scalar counts once for each 100 characters."""

_TOO_DEEP = f"this is nested over {MAX_DEPTH} levels deep"
_MOST_REPAIRS = 50
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_CONTROL = re.compile("[\0-\b\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_TAGS = (None, "!", *(f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map")))
_PUNCTUATION, _DISGUISE = "[],", "\ue000\ue001\ue002"


def load(source: Source, problems: Problems) -> Value:
    """Parse one file. Raises `BadInput` if nothing can be made of it."""
    if control := _CONTROL.search(source.text):
        message = f"YAML does not allow the character {control[0]!r}; remove it"
        raise BadInput([Problem(source.place(control.start()), message)])
    lines = source.lines.copy()
    text = source.text
    repaired: list[Problem] = []
    while True:
        composer = _Composer(source, text, undisguise=bool(repaired))
        try:
            tree = composer.document()
        except yaml.MarkedYAMLError as error:
            place = composer.place(error.problem_mark)
            unquoted = _disguise_brackets(lines, place, error)
            if not unquoted or len(repaired) == _MOST_REPAIRS:
                raise BadInput([*repaired, _syntax(composer, error)]) from None
            repaired.append(unquoted)
            text = "\n".join(lines)
        else:
            problems.found += repaired + composer.problems.found
            return tree


def _syntax(composer: _Composer, error: yaml.MarkedYAMLError) -> Problem:
    place = composer.place(error.problem_mark)
    line = "".join(composer.source.lines[place.line - 1 : place.line])
    advice = "check the indentation, and quote text that holds ': ' or brackets"
    if "nesting depth" in str(error.problem):  # libyaml reads ahead to its own limit.
        return Problem(place, _TOO_DEEP)
    if "\t" in line[: place.column]:
        advice = "indent with spaces, not tabs"
    elif (space := composer.source.text.find("\xa0")) >= 0:
        advice = f"{composer.source.place(space)} has a no-break space, which YAML takes for a letter"
    other = None
    if error.context and error.context_mark:
        start = composer.place(error.context_mark)
        other = (start, error.context) if start.line != place.line else None
    return Problem(place, f"this is not YAML: {error.problem}; {advice}", other)


def _disguise_brackets(
    lines: list[str], place: Place, error: yaml.MarkedYAMLError
) -> Problem | None:
    """Hide the brackets of `{type: list[int]}` from the parser, so that it can go on."""
    line = "".join(lines[place.line - 1 : place.line])
    bracket = place.column - 1
    if "flow" not in (error.context or "") or line[bracket : bracket + 1] != "[":
        return None
    before = re.search(r"[\w.(][\w.(| ]*$", line[max(0, bracket - 200) : bracket])
    if not before:
        return None
    start = end = bracket - len(before[0])
    depth = 0
    while end < len(line) and (depth or line[end] not in ",]}"):
        depth += (line[end] in "[(") - (line[end] in "])")
        end += 1
    if depth:
        return None
    text = line[start:end]
    hidden = text.translate(str.maketrans(_PUNCTUATION, _DISGUISE))
    lines[place.line - 1] = line[:start] + hidden + line[end:]
    return _needs_quotes(Place(place.source, place.line, start + 1), text.rstrip())


def _needs_quotes(place: Place, text: str) -> Problem:
    written = f"'{text}'" if '"' in text else f'"{text}"'
    return Problem(
        place,
        "inside {...} or [...], YAML needs quotes round text with brackets or commas; "
        f"write {written}",
    )


class _Composer:
    """Builds the tree, counting its depth and size as if aliases were expanded."""

    def __init__(self, source: Source, text: str, undisguise: bool) -> None:
        self.source = source
        self.problems = Problems()
        self._events: Iterator[Any] = yaml.parse(text, _LOADER)
        self._undisguise = undisguise
        self._anchors: dict[str, tuple[Value, int, int]] = {}
        self._size = 0
        self._deepest = 0

    def place(self, mark: Any) -> Place:
        return Place(self.source, mark.line + 1, mark.column + 1)

    def document(self) -> Value:
        roots = [
            self._value(next(self._events), 0)
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        roots = [r for r in roots if not (isinstance(r, Text) and r.is_null)]
        if len(roots) > 1:
            self._stop(roots[1], "a second YAML document starts here; give it a file")
        return roots[0] if roots else Map(self.source, 1, 1)

    def _value(self, event: Any, depth: int) -> Value:
        where = self.source, event.start_mark.line + 1, event.start_mark.column + 1
        if isinstance(event, yaml.AliasEvent):
            return self._alias(str(event.anchor), Place(*where), depth)
        if event.tag not in _TAGS:
            message = f"a schema takes no YAML tags; remove {quote(event.tag)}"
            self.problems.add(Place(*where), message)

        size_before, deepest_before = self._size, self._deepest
        self._deepest = depth
        value: Value
        if isinstance(event, yaml.ScalarEvent):
            text = event.value
            if self._undisguise:
                text = text.translate(str.maketrans(_DISGUISE, _PUNCTUATION))
            value = Text(
                *where, text, "quoted" if event.style or event.tag else "plain"
            )
            self._count(value, 1 + len(text) // 100, depth)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(List(*where), bool(event.flow_style), depth)
        else:
            value = self._map(Map(*where), event.flow_style, depth)
        if event.anchor:
            size, height = self._size - size_before, self._deepest - depth
            self._anchors[event.anchor] = value, size, height
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _alias(self, name: str, place: Place, depth: int) -> Value:
        if name not in self._anchors:
            hint = self.problems.suggest(name, self._anchors)
            self._stop(place, f"no anchor &{name} ends before this alias{hint}")
        value, size, height = self._anchors[name]
        self._count(place, size, depth + height)
        return value

    def _children(self, parent: Value, depth: int) -> Iterator[Value]:
        self._count(parent, 1, depth)
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self._value(event, depth + 1)

    def _list(self, value: List, flow: bool, depth: int) -> List:
        for item in self._children(value, depth):
            last = value.items[-1] if flow and value.items else None
            if _is_plain(last) and last.text.count("(") > last.text.count(")"):
                self._rejoin(last, item)
            else:
                value.items.append(item)
        return value

    def _map(self, value: Map, flow: bool, depth: int) -> Map:
        children = self._children(value, depth)
        written: dict[str, Text] = {}
        last = None
        for key, item in zip(children, children):
            if not isinstance(key, Text):
                self.problems.add(key, "a key must be a name, not a list or a mapping")
            elif flow and _is_plain(last) and self._has_no_colon(key, item):
                self._rejoin(last, key)
                continue
            elif key.text == "<<" and key.style == "plain":
                self._merge(value, item)
            elif key.text in written:
                first = written[key.text], "the first is here"
                message = f"{quote(key.text)} appears twice; rename or remove one"
                self.problems.add(key, message, first)
            else:
                value.keys[key.text] = written[key.text] = key
                value.values[key.text] = item
            last = item
        return value

    def _merge(self, value: Map, merged: Value) -> None:
        for other in merged.items if isinstance(merged, List) else [merged]:
            if not isinstance(other, Map):
                self.problems.add(other, "'<<' takes a mapping, or a list of mappings")
                continue
            for name, key in other.keys.items():
                value.keys.setdefault(name, key)
                value.values.setdefault(name, other.values[name])

    def _has_no_colon(self, key: Text, item: Value) -> bool:
        if not (isinstance(item, Text) and item.text == ""):
            return False
        line = self.source.lines[key.line - 1]
        end = key.column - 1 + len(key.text)
        return ":" not in line[end : end + 3].partition(",")[0]

    def _rejoin(self, start: Text, rest: Value) -> None:
        """Put together what a comma cut in two, and ask for quotes round it."""
        start.text += f", {rest.text if isinstance(rest, Text) else '...'}"[:200]
        found = self.problems.found
        if found and found[-1].place is start:
            found.pop()
        found.append(_needs_quotes(start, start.text[:200]))

    def _count(self, place: Place, size: int, depth: int) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            self._stop(place, _TOO_DEEP)
        if self._size > MAX_VALUES:
            self._stop(place, f"the file expands to over {MAX_VALUES:,} values")

    def _stop(self, place: Place, message: str) -> NoReturn:
        raise BadInput([*self.problems.found, Problem(place, message)])


def _is_plain(value: Value | None) -> TypeGuard[Text]:
    return isinstance(value, Text) and value.style == "plain" and value.text != ""
