"""Runs a grammar's LALR tables over a text, and gives its tree.

The loop is the textbook one. It is here, and not Lark's, because a token's terminal depends
on the state: see `Reading`, `_end_line` and `_begin_argument`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from . import lexicon as readings
from . import scanner, tokens
from .conflicts import check_tables
from .expected import guess, one_of, what_is_expected
from .grammar import ARGUMENT
from .languages import Loaded
from .lexicon import Reading
from .places import brief, suggestion
from .rules import Rule
from .spec import BadSyntax, TypeSpec
from .tables import Tables, entrance
from .trees import Call, Mistake, Reducer, Reducers, Tree, scalar

_LABEL = re.compile(r"([^\s=(),]+)=(?!=)")
_ITEM_ENDS = ";", "}"
"""After one of these, the next item of a list of lines may stand on the same line."""
_SHALLOW = 4
"""So few reductions are not worth remembering."""
_MOST_LINE_ENDS = 16
"""How many lists of lines one line's end may close or open."""


class Reduction(NamedTuple):
    size: int
    origin: str
    reduce: Reducer
    rule: Rule


class State(dict[Any, Any]):
    """The move for each `Reading` and nonterminal: a `State`, a `Reduction` or `None`."""

    __slots__ = ("number", "parser", "terminal", "wants_argument")

    def __init__(self, parser: Parser, number: int, terminal: str) -> None:
        self.parser, self.number = parser, number
        self.terminal = terminal
        """The symbol that leads here."""
        kernel = parser.tables.kernels[number]
        first = parser.tables.grammar.first
        self.wants_argument = any(
            ARGUMENT in first(s) for r, dot in kernel for s in r.symbols[dot : dot + 1]
        )

    def __missing__(self, key: Reading | str) -> State | Reduction | None:
        moves = self.parser.tables.moves[self.number]
        names = [key] if isinstance(key, str) else key.terminals
        name = next((name for name in names if name in moves), None)
        self[key] = move = None if name is None else self.parser.move(name, moves[name])
        return move


class Parser:
    def __init__(self, language: Loaded) -> None:
        self.language = language
        self.tables = Tables(language.grammar)
        try:
            check_tables(self.tables, language.lexicon)
        except BadSyntax as error:
            names = ", ".join(dict.fromkeys(s.package for s in language.specs.values()))
            raise TypeError(
                f"cannot parse the text of {names} together: {error}"
            ) from None
        self.scanner = scanner.Scanner(language.lexicon)
        self.reducers = Reducers(language)
        self._moves: dict[int | Rule, State | Reduction] = {}
        self._first = State(self, 0, "")

    def move(self, symbol: str, move: int | Rule) -> State | Reduction:
        if move not in self._moves:
            if isinstance(move, Rule):
                size, reduce = len(move.symbols), self.reducers.of(move)
                self._moves[move] = Reduction(size, move.origin, reduce, move)
            else:
                is_minus = symbol == tokens.INFIX_MINUS
                self._moves[move] = State(
                    self, move, tokens.literal("-") if is_minus else symbol
                )
        return self._moves[move]

    def parse(self, text: str, root: TypeSpec) -> Tree:
        """The tree of a node of one family. Raises `Mistake`."""
        first = self._first[entrance(self.language.grammar.starts[root])]
        try:
            return _Run(self, first, text, len(text) + 1).tree()
        except _Stuck as stuck:
            # By now it may have reduced by rules that hide what else could have come.
            return _Run(self, first, text, stuck.args[0]).tree()


class _Stuck(Exception):
    """No move takes the token at this offset."""


class _Run:
    def __init__(self, parser: Parser, first: State, text: str, stop: int) -> None:
        self.parser, self.text = parser, text
        self.stop = stop
        """The offset of a token that is known to be a mistake."""
        self.states: list[State] = [first]
        self.values: list[Any] = [None]
        self.starts: list[int] = [0]
        self.end = 0
        """Where the last token ended."""
        self.last: tuple[str, str, int] = "", "", -1
        """That token's terminal, text and offset."""
        self.outcomes: dict[object, _Stack | None] = {}
        """What `_Stack.after` found. Without it, each line of a chain of operators that
        groups to the right would look through all of the chain."""

    def tree(self) -> Tree:
        text, states, scan = self.text, self.states, self.parser.scanner
        match, fixed, feed = scan.pattern.match, scan.lexicon.readings, self._feed
        at, is_new_line, stop = 0, True, self.stop
        while True:
            found: Any = match(text, at)
            group = found.lastindex
            start, at = found.span(group)
            if group == scanner.LINE_END:
                is_new_line = True
                continue
            token = found[group]
            if token == "b" and (data := scan.bytes_at(text, start)):
                reading, token = readings.BYTES, data
            elif token in fixed:
                reading = fixed[token]
            elif group == scanner.WORD:
                reading = scan.word(token)
            elif group == scanner.NUMBER:
                reading = scan.number(token)
            else:
                reading, token = scan.other(text, start)
                is_new_line |= not token
            # Once an argument has begun, a message can say what its field takes.
            if start >= stop and not (token and states[-1].wants_argument):
                raise self._unexpected(token, start, is_new_line)
            if is_new_line and states[-1][readings.NEWLINE] is not None:
                self._end_line(reading, start)
            is_new_line = False
            if states[-1].wants_argument and states[-1][reading] is None:
                at = self._begin_argument(start)
                continue
            at = feed(reading, token, start)
            if not token:
                tree: Tree = self.values[-2]
                return tree

    def _feed(self, reading: Reading, token: Any, start: int) -> int:
        """Reduce until a token can be shifted, and shift it. Returns where it ends."""
        states, values, starts = self.states, self.values, self.starts
        while type(move := states[-1][reading]) is Reduction:
            size, origin, reduce, rule = move
            if size:
                value = reduce(values[-size:], first := starts[-size], self.end)
                if (
                    rule.action == "mixed"
                    and first == self.last[2]
                    and self.last[0] in rule.detail.shadowed
                ):
                    value = scalar(rule.detail, *self.last)
                del states[-size:], values[-size:], starts[-size:]
            else:
                value, first = reduce([], start, start), start
            states.append(states[-1][origin])
            values.append(value)
            starts.append(first)
        if move is None:
            if reading is readings.NEWLINE or not (count := self._unwritten(reading)):
                self._check_chain(reading, token, start)
                raise _Stuck(start)
            for _ in range(count):
                self._feed(readings.NEWLINE, None, start)
            return self._feed(reading, token, start)
        states.append(move)
        starts.append(start)
        if reading is readings.NEWLINE:
            values.append(None)
            return start
        terminal = move.terminal
        if terminal != reading.terminals[0] and reading is not readings.PLAIN_WORD:
            token = self.parser.scanner.part(self.text, start, token, reading, terminal)
        self.last = terminal, token, start
        self.end = start + len(token)
        values.append(self._call(token) if tokens.is_call(terminal) else token)
        return self.end

    # Plain forms.

    def _call(self, opener: str) -> Call:
        language = self.parser.language
        callee = language.lexicon.callees[opener]
        kind = language.kinds.get(callee.spec.source)
        return Call(callee, kind.positional if kind else [*callee.slots], {})

    def _begin_argument(self, start: int) -> int:
        """Tell the tables which field comes next. Returns where its value starts."""
        call: Call = self.values[-1 if type(self.values[-1]) is Call else -3]
        key, slots, after = call.callee.spec.key, call.callee.slots, start
        label, given = _LABEL.match(self.text, start), [*call.values]
        if label and tokens.is_word(name := label[1]):
            after = label.end()
            if name not in slots:
                listed = f"; it takes {', '.join(slots) or 'none'}"
                advice = suggestion(name, slots) or listed
                raise Mistake(f"{key} has no argument {brief(name)}{advice}", start)
            if name in call.values:
                raise Mistake(f"{key} is given its {name} twice", start)
        elif start == len(self.text):
            raise _Stuck(start)
        elif given == call.positional[: len(given)] and given != call.positional:
            name = call.positional[len(given)]
        else:
            left = [f"{name}=" for name in slots if name not in given]
            wanted = one_of([*map(repr, left), "')'"])
            raise Mistake(f"expected {wanted} in this {key}", start)
        self.states.append(self.states[-1][tokens.marker(slots[name].symbol)])
        self.values.append((call, name))
        self.starts.append(start)
        return after

    # Lines.

    def _end_line(self, reading: Reading, start: int) -> None:
        """Give the tables as few `NEWLINE`s as let the token follow, but one if it can."""
        states = self.states
        if states[-1][reading] is None:  # Without one, the token is a mistake.
            self._feed(readings.NEWLINE, None, start)
            if states[-1][readings.NEWLINE] is None or self._stack().after(reading):
                return
        for count, stack in enumerate(self._after_newlines(), 1):
            if stack.after(reading):
                for _ in range(count):
                    self._feed(readings.NEWLINE, None, start)
                return

    def _unwritten(self, reading: Reading) -> int:
        """How many `NEWLINE`s go without saying before a token, as in `{ a; b }`."""
        for count, stack in enumerate(self._after_newlines(), 1):
            if stack.after(reading):
                is_clear = self.last[1] in _ITEM_ENDS
                return count if is_clear or not self._begins_item(stack, reading) else 0
        return 0

    def _begins_item(self, stack: _Stack, reading: Reading) -> bool:
        """Whether a token could begin another item, where `stack` has just ended one."""
        tables = self.parser.tables
        rows = (rule.symbols[1:2] for rule, _ in tables.kernels[stack.top.number])
        starts = (tables.grammar.first(symbol) for row in rows for symbol in row)
        return any(not first.isdisjoint(reading.terminals) for first in starts)

    def _stack(self) -> _Stack:
        return _Stack(self, len(self.states), ())

    def _after_newlines(self) -> Iterator[_Stack]:
        stack: _Stack | None = self._stack()
        for _ in range(_MOST_LINE_ENDS):
            if not (stack := stack and stack.after(readings.NEWLINE)):
                return
            yield stack

    # Mistakes.

    def _check_chain(self, reading: Reading, token: str, start: int) -> None:
        unchained, state = self.parser.tables.unchained, self.states[-1].number
        for terminal in reading.terminals:
            if before := unchained.get((state, terminal)):
                raise Mistake(
                    f"{brief(token)} does not chain with the {before.owner} before it; "
                    "put one of them between round brackets",
                    start,
                )

    def _unexpected(self, token: str, start: int, is_new_line: bool) -> Mistake:
        language, expected = self.parser.language, self._expected(is_new_line)
        token = self.parser.scanner.whole(self.text, start, token)
        name_before = self.last[1] if self.last[0] == tokens.NAME else ""
        if name_before:
            scanner.check_opener(self.text, self.last[2], language.lexicon)
        return Mistake(
            f"expected {what_is_expected(language.grammar, expected)}, "
            f"got {brief(token) if token else tokens.END}"
            + guess(language.lexicon, expected, token, name_before),
            start if token else self.end,
        )

    def _expected(self, is_new_line: bool) -> set[str]:
        """The terminals that could come next."""
        tables, found = self.parser.tables, set[str]()
        for count, stack in enumerate([self._stack(), *self._after_newlines()]):
            found.update(
                symbol
                for symbol in tables.moves[stack.top.number]
                if symbol not in tables.grammar.rules and stack.after(symbol)
                if is_new_line or not count or self._unwritten(Reading((symbol,)))
            )
        return found - {tokens.NEWLINE} if is_new_line else found


class _Stack(NamedTuple):
    """The states as they would be after some tokens. It leaves the real ones alone."""

    run: _Run
    height: int
    """How many of the real states it keeps."""
    above: tuple[State, ...]

    @property
    def top(self) -> State:
        return self.above[-1] if self.above else self.run.states[self.height - 1]

    def after(self, reading: Reading | str) -> _Stack | None:
        """`None` if the token cannot come next."""
        run, height, above = self
        state, known = self.top, run.outcomes
        passed: list[object] = []
        while type(move := state[reading]) is Reduction:
            kept = len(above) - move.size
            height, above = height + min(kept, 0), above[: max(kept, 0)]
            below = above[-1] if above else run.states[height - 1]
            above += (state := below[move.origin],)
            if kept < 0:
                # Where the last real state's text starts tells all that lies under it.
                start = run.starts[height - 1]
                key = reading, height, start, below.number, state.number
                if key in known:
                    result = known[key]
                    break
                passed.append(key)
        else:
            result = None if move is None else _Stack(run, height, (*above, move))
        known.update(dict.fromkeys(passed[:-_SHALLOW], result))
        return result
