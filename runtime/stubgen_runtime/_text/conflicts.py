"""Finds what makes a syntax ambiguous, and says it in terms of the schema's forms.

An LALR table with no conflict reads each sequence of terminals in one way. Two choices are
made before that: which terminal a token is, and whether a line's end is a `NEWLINE`. Both
are checked here too, since the printer counts on them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from . import tokens
from .grammar import Grammar
from .lexicon import Lexicon
from .rules import Rule
from .spec import BadSyntax, FormSpec, Language, SyntaxProblem
from .tables import START, Conflict, Item, Tables, operator_at
from .tokens import NEWLINE, spell_terminal

_Party = FormSpec | str
"""A form, or the words for something that every language has."""

_WHOLE = "the whole text"
_BUILT_IN = {
    "plain": "a plain form",
    "declare": "a variable's plain form",
    "argument": "an argument of a plain form",
}


def check_language(language: Language) -> None:
    """Raise `BadSyntax` unless every text of the language reads in just one way."""
    grammar = Grammar(language)
    check_tables(Tables(grammar), Lexicon(grammar))


def check_tables(tables: Tables, lexicon: Lexicon) -> None:
    check = _Check(tables, lexicon)
    found = [*map(check.conflict, tables.conflicts)]
    if not found:  # These two follow the tables' moves, so they need sound ones.
        found = [*check.tokens(), *check.lines()]
    distinct: dict[FormSpec | None, SyntaxProblem] = {}
    for problem in found:
        distinct.setdefault(problem.form, problem)
    if distinct:
        raise BadSyntax([*distinct.values()])


class _Check:
    def __init__(self, tables: Tables, lexicon: Lexicon) -> None:
        self.tables, self.lexicon = tables, lexicon
        self.parties = cache(self._parties)

    def conflict(self, conflict: Conflict) -> SyntaxProblem:
        state, terminal = conflict.state, conflict.terminal
        first, *others = conflict.finished
        if shared := self._shared_token(conflict):
            return shared
        if others:
            is_shared = first.form is others[0].form
            sides = [
                self._finishing(state, r, terminal, is_shared)
                for r in (first, others[0])
            ]
            sides.sort(key=lambda side: side[0])
            return _ambiguity(
                sides[0][1],
                sides[1][1],
                "some text could be either",
                "give one of them a keyword, or another token of its own",
            )
        token, items = spell_terminal(terminal), self.tables.shifting(state, terminal)
        is_open = first.action == "form" and first.detail.has_right
        if is_open and all(map(operator_at, items)):
            return _ambiguity(
                self.parties(state, items[0]),
                self.parties(state, items[-1]),
                f"both go on from an operand with {token}",
                "give them the same 'precedence' and 'assoc'",
            )
        item = next((item for item in items if not operator_at(item)), items[0])
        _, ours = self._finishing(state, first, terminal)
        theirs = self.parties(state, item)
        cause = "could go on with {1}, or come after a part of {0}"
        if ours[0] is theirs[0]:
            cause = "could go on with a part of {0}, or come after that part"
        return _ambiguity(
            ours,
            theirs,
            f"{token} {cause}",
            "close that part with a token such as 'end', or put it between brackets",
            token,
        )

    def _shared_token(self, conflict: Conflict) -> SyntaxProblem | None:
        """Where a form has read an operator's token as its own, as in `{$a | $b}`."""
        state, kernel = conflict.state, self.tables.kernels[conflict.state]
        for operator, read in kernel:
            if read < 2 or not operator_at((operator, 1)):
                continue
            longer = (item for item in kernel if item[1] > read)
            if rival := conflict.rival or next(longer, None):
                token = spell_terminal(operator.symbols[1])
                token = token if token[0] in "'\"" else "an operand"
                return _ambiguity(
                    self.parties(state, rival),
                    self.parties(state, (operator, read)),
                    f"{token} could be a part of {{0}}, or of the operator {{1}}",
                    "use another token in one of them",
                    token,
                )
        return None

    def _finishing(
        self, state: int, rule: Rule, terminal: str, is_shared: bool = False
    ) -> tuple[bool, list[_Party]]:
        """Whether a finished rule speaks for itself, and the forms to blame for it.

        A field of a narrow type has its own copy of that type's rules. Where such a copy
        is in conflict, the cause is the form that has the field.
        """
        tables, size = self.tables, len(rule.symbols)
        is_copy = rule.origin not in tables.grammar.starts.values()
        if is_copy and (is_shared or rule.action in (*_BUILT_IN, "use")):
            outers = sorted(tables.reduced(state, rule, size))
            # A state has no move for a terminal on which it has a conflict too.
            outers = [s for s in outers if terminal in tables.moves[s]] or outers
            users = self._each((s, item) for s in outers for item in tables.kernels[s])
            if users:
                return False, users
        return True, self.parties(state, (rule, size))

    def tokens(self) -> Iterator[SyntaxProblem]:
        """Where a token could be two terminals, and the printer has no brackets for it."""
        tables = self.tables
        for taken, meant, text in self.lexicon.rivals():
            for state, moves in enumerate(tables.moves):
                if taken not in moves or moves.get(meant) in (None, moves[taken]):
                    continue
                for landing, item in tables.continued(state, meant):
                    if not _is_guarded(item, text):
                        is_minus = taken == tokens.INFIX_MINUS
                        real = tokens.literal("-") if is_minus else taken
                        token = spell_terminal(tokens.literal(text))
                        yield _ambiguity(
                            self.parties(landing, item) + self._taking(landing, meant),
                            self._taking(state, real),
                            f"{token} could belong to either",
                            "use another token, or put one of its own before that part",
                            token,
                        )

    def lines(self) -> Iterator[SyntaxProblem]:
        """Where the printer begins a line, and the parser could take that for a `NEWLINE`."""
        tables, lookalikes = self.tables, cache(self.lexicon.lookalikes)
        at_line_start = self._at_line_start()
        for state, moves in enumerate(tables.moves):
            after = self._after_newlines(state) if NEWLINE in moves else set()
            for terminal, move in moves.items() if after else ():
                if move == moves[NEWLINE] or after.isdisjoint(lookalikes(terminal)):
                    continue
                for landing, item in tables.continued(state, terminal):
                    if item[1] in item[0].breaks or state in at_line_start:
                        token = spell_terminal(terminal)
                        yield _ambiguity(
                            self._taking(state, NEWLINE),
                            self.parties(landing, item)
                            + self._taking(landing, terminal),
                            f"a line that begins with {token} could belong to either",
                            "put a token of its own before the lines of {0}, and one after them",
                            token,
                        )

    def _at_line_start(self) -> set[int]:
        """The states that follow a `NEWLINE`, or a form that ends in a list of lines."""
        moves = (each.get(NEWLINE) for each in self.tables.moves)
        targets = {move for move in moves if isinstance(move, int)}
        return {s for target in targets for s in self.tables.reached(target, NEWLINE)}

    def _after_newlines(self, state: int) -> set[str]:
        """The terminals that may come after one `NEWLINE` here, or after several."""
        tables, rules, reached = self.tables, self.tables.grammar.rules, [state]
        found: set[str] = set()
        for each in reached:
            for landing in tables.landings(each, NEWLINE):
                target = tables.moves[landing][NEWLINE]
                assert isinstance(target, int)
                found.update(s for s in tables.moves[target] if s not in rules)
                reached += [target] * (target not in reached)
        return found

    def _taking(self, state: int, terminal: str) -> list[_Party]:
        """The forms that a terminal may be a token of, when it is seen in a state."""
        tables = self.tables
        targets = (tables.moves[s][terminal] for s in tables.landings(state, terminal))
        return self._each(
            (t, item)
            for t in targets
            if isinstance(t, int)
            for item in tables.kernels[t]
        )

    def _each(self, items: Iterable[tuple[int, Item]]) -> list[_Party]:
        return [party for state, item in items for party in self.parties(state, item)]

    def _parties(self, state: int, item: Item) -> list[_Party]:
        """The forms that an item may be a part of, nearest first."""
        tables = self.tables
        reached, found = [(state, item)], list[_Party]()
        seen = set(reached)
        for at, (rule, dot) in reached:
            if party := rule.form or _built_in(rule):
                found.append(party)
                continue
            for outer in sorted(tables.reduced(at, rule, dot)):
                more = [
                    (outer, i) for i in tables.kernels[outer] if (outer, i) not in seen
                ]
                reached += more
                seen.update(more)
        return found


def _built_in(rule: Rule) -> str | None:
    if rule.origin == START:
        return _WHOLE
    if rule.action == "use":
        return f"the name of a {rule.detail.example.key}"
    is_brackets = rule.action == "pick" and rule.detail == 1
    return "round brackets" if is_brackets else _BUILT_IN.get(rule.action)


def _is_guarded(item: Item, text: str) -> bool:
    rule, dot = item
    holes = rule.detail.run.holes if rule.action == "form" else ()
    return any(h.position == dot and h.guard and h.guard.match(text) for h in holes)


def _ambiguity(
    ours: list[_Party], theirs: list[_Party], cause: str, advice: str, token: str = ""
) -> SyntaxProblem:
    """In `cause` and `advice`, `{0}` and `{1}` stand for the two sides, outside `token`."""
    first = next((p for p in ours if isinstance(p, FormSpec)), ours[0])
    second = theirs[0]
    if isinstance(first, str) or second == _WHOLE:
        second = next((p for p in theirs if isinstance(p, FormSpec)), second)
    names = [p if isinstance(p, str) else p.owner for p in (first, second)]
    pieces = f"{cause}; {advice}".split(token) if token else [f"{cause}; {advice}"]
    detail = token.join(
        p.replace("{0}", names[0]).replace("{1}", names[1]) for p in pieces
    )
    one, other = sorted((first, second), key=lambda party: isinstance(party, str))
    against = "itself" if other is one else _title(other)
    return SyntaxProblem(
        f"{_title(one)} is ambiguous with {against}: {detail}",
        one if isinstance(one, FormSpec) else None,
        other=other if isinstance(other, FormSpec) and other is not one else None,
    )


def _title(party: _Party) -> str:
    return party if isinstance(party, str) else f"the {party.key} of {party.owner}"
