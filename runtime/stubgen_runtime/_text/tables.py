"""A grammar's LALR tables. Lark works out the states and their lookaheads.

Lark has no precedence declarations, and names its own rules when it finds a conflict. So
this takes its analysis one step before its table, and settles operators as yacc does.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

try:
    from lark.common import ParserConf
    from lark.grammar import NonTerminal, Terminal
    from lark.grammar import Rule as LarkRule
    from lark.parsers.lalr_analysis import LALR_Analyzer, digraph
except ImportError as error:
    raise ImportError("parsing text needs Lark; run `pip install lark`") from error

from .grammar import Grammar
from .rules import Rule, Spelling, winner
from .spec import FormSpec
from .tokens import END, INFIX_MINUS, literal

START = "<start>"

Item = tuple[Rule, int]
"""A rule, and how many of its symbols have been read."""


def entrance(symbol: str) -> str:
    """The terminal that tells the parser which family the whole text is of."""
    return f"text {symbol}"


@dataclass(frozen=True)
class Conflict:
    """A terminal for which a state has several moves."""

    state: int
    terminal: str
    finished: Sequence[Rule]
    can_shift: bool
    rival: Item | None = None
    """A form that has read the finished rule's last operand as a part of its own."""


class Tables:
    """State 0 is the first. A move is the next state, or a rule to reduce by."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.moves: list[dict[str, int | Rule]] = []
        self.kernels: list[list[Item]] = []
        self.conflicts: list[Conflict] = []
        self.unchained: dict[tuple[int, str], FormSpec] = {}
        """Where `assoc` allows no move for a terminal: the operator before it."""
        self._entries: dict[int, set[int]] = defaultdict(set)
        self._before: dict[tuple[int, int], set[int]] = {}
        roots = [
            Rule(START, (entrance(s), s, END), "pick", 1, None, {1, 2})
            for s in grammar.starts.values()
        ]
        self._shifts, self._rival = cache(self._shifts_of), cache(self._rival_of)
        self.reduced = cache(self._reduced)
        self.landings = cache(self._landings)
        self._analyse(
            [*roots, *(rule for own in grammar.rules.values() for rule in own)]
        )
        minus = literal("-")
        for state, moves in enumerate(self.moves):
            landings = self.landings(state, minus) if minus in moves else ()
            if any(operator_at(i) for s in landings for i in self.shifting(s, minus)):
                moves[INFIX_MINUS] = moves[minus]

    def _analyse(self, rules: list[Rule]) -> None:
        rank = {rule: at for at, rule in enumerate(rules)}
        alike: dict[tuple[str, tuple[str, ...]], list[Rule]] = defaultdict(list)
        for rule in rules:
            alike[rule.origin, rule.symbols].append(rule)
        symbols: dict[str, Any] = {
            rule.origin: _NonTerminal(rule.origin) for rule in rules
        }
        for rule in rules:
            symbols |= {s: _Terminal(s) for s in rule.symbols if s not in symbols}
        symbols[START] = NonTerminal(START)
        ours = {
            _Rule(symbols[origin], [symbols[s] for s in names]): same
            for (origin, names), same in alike.items()
        }
        analysis: Any = LALR_Analyzer(ParserConf([*ours], {}, [START]))
        analysis.compute_lr0_states()
        analysis.compute_reads_relations()
        analysis.compute_includes_lookback()
        lookaheads = _lookaheads(analysis)

        states = [analysis.lr0_start_states[START]]
        numbers = {states[0]: 0}
        for number, state in enumerate(states):
            items = ((r, p.index) for p in state.kernel for r in ours.get(p.rule, ()))
            self.kernels.append(
                sorted(items, key=lambda item: (rank[item[0]], item[1]))
            )
            moves: dict[str, int | Rule] = {}
            self.moves.append(moves)
            for symbol, target in sorted(state.transitions.items(), key=_by_name):
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                moves[symbol.name] = numbers[target]
                self._entries[numbers[target]].add(number)
            for symbol, found in sorted(lookaheads[state].items(), key=_by_name):
                finished = sorted(
                    (r for f in found for r in ours[f]), key=rank.__getitem__
                )
                self._add_reduction(number, symbol.name, finished)

    def _add_reduction(self, state: int, terminal: str, finished: list[Rule]) -> None:
        moves, rule = self.moves[state], finished[0]
        can_shift = terminal in moves
        if len(finished) == 1 and not can_shift:
            moves[terminal] = rule
            return
        operators = [operator_at(item) for item in self.shifting(state, terminal)]
        is_open = rule.action == "form" and rule.detail.has_right
        if len(finished) == 1 and is_open and all(operators):
            winners = {winner(rule.detail, each) for each in operators if each}
            rival = self._rival(state, rule)
            if rival and winners != {"second"}:
                self.conflicts.append(Conflict(state, terminal, finished, True, rival))
                return
            if winners == {"first"}:
                moves[terminal] = rule
            elif winners == {None}:
                del moves[terminal]
                self.unchained[state, terminal] = rule.detail.form.spec
            if len(winners) == 1:
                return
        self.conflicts.append(Conflict(state, terminal, finished, can_shift))

    def _rival_of(self, state: int, finished: Rule) -> Item | None:
        """In `{a | b` the `b` may be a field of `{$x | $y}`, which no precedence ends."""
        own = finished, len(finished.symbols)
        others = (item for item in self.kernels[state] if item != own)
        return next((item for item in others if not operator_at(item)), None)

    def shifting(self, state: int, terminal: str) -> list[Item]:
        """The items of a state's kernel that go on with this terminal."""
        return self._shifts(state).get(terminal, [])

    def _shifts_of(self, state: int) -> dict[str, list[Item]]:
        items = defaultdict(list)
        for rule, dot in self.kernels[state]:
            for symbol in rule.symbols[dot : dot + 1]:
                for first in self.grammar.first(symbol):
                    items[first].append((rule, dot))
        return items

    def _reduced(self, state: int, rule: Rule, dot: int) -> set[int]:
        """The states that the parser may be in once it has finished an item's rule."""
        moves = (self.moves[s][rule.origin] for s in self._origins(state, dot))
        return {move for move in moves if isinstance(move, int)}

    def _origins(self, state: int, steps: int) -> set[int]:
        if (state, steps) not in self._before:
            states = {state}
            for _ in range(steps):
                states = {earlier for each in states for earlier in self._entries[each]}
            self._before[state, steps] = states
        return self._before[state, steps]

    def reached(self, state: int, terminal: str) -> list[int]:
        """A state, and those that the parser may reduce to there before a terminal."""
        reached, seen = [state], {state}
        for each in reached:
            if isinstance(move := self.moves[each].get(terminal), Rule):
                more = self.reduced(each, move, len(move.symbols)) - seen
                reached += sorted(more)
                seen |= more
        return reached

    def _landings(self, state: int, terminal: str) -> list[int]:
        """The states that may shift a terminal that is first seen in `state`."""
        reached = self.reached(state, terminal)
        return [s for s in reached if isinstance(self.moves[s].get(terminal), int)]

    def continued(self, state: int, terminal: str) -> list[tuple[int, Item]]:
        """The items that such a terminal may go on with, each with its state."""
        landings = self.landings(state, terminal)
        return [(s, item) for s in landings for item in self.shifting(s, terminal)]


def operator_at(item: Item) -> Spelling | None:
    """The item's spelling, if it has read a left operand and nothing else."""
    rule, dot = item
    spelling: Spelling = rule.detail
    return (
        spelling if dot == 1 and rule.action == "form" and spelling.has_left else None
    )


def _lookaheads(analysis: Any) -> dict[Any, dict[Any, list[Any]]]:
    """For each state and terminal, the rules to reduce by.

    This is Lark's `compute_lookaheads`, but it joins whole sets, which is much quicker.
    """
    gotos = analysis.nonterminal_transitions
    spread: Any = digraph
    reads = spread(gotos, analysis.reads, analysis.directly_reads)
    follows = spread(gotos, analysis.includes, reads)
    joined: dict[tuple[Any, Any], set[Any]] = defaultdict(set)
    for goto, reductions in analysis.lookback.items():
        for reduction in reductions:
            joined[reduction] |= follows[goto]
    found: dict[Any, dict[Any, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for (state, rule), terminals in joined.items():
        for terminal in terminals:
            found[state][terminal].append(rule)
    return found


def _by_name(entry: tuple[Any, object]) -> str:
    return str(entry[0].name)


# Each is made once. Comparing them by identity saves most of the time of the analysis.


class _Terminal(Terminal):
    __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__


class _NonTerminal(NonTerminal):
    __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__


class _Rule(LarkRule):
    __hash__, __eq__ = object.__hash__, object.__eq__
