"""The tokens of one grammar: what each could be, and how a name is kept apart from them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from .._core.dtype import is_dtype
from . import tokens
from .grammar import Grammar
from .keywords import Keywords
from .layout import GLUE
from .spec import BadSyntax, SyntaxProblem
from .tokens import DTYPE, FLOAT, INT, MEMBER, NAME, WORD, literal, prefix_twin

_MINUS = literal("-"), prefix_twin(literal("-"))


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """The terminals that a token could be. The first that the parser can take wins."""

    terminals: tuple[str, ...]


PLAIN_WORD = Reading((WORD, MEMBER, NAME))
QUOTED_NAME = Reading((WORD, NAME))
DTYPE_WORD = Reading((DTYPE, WORD, MEMBER))
FLOAT_WORD = Reading((FLOAT, WORD, MEMBER))
DIGITS = Reading((INT, WORD, FLOAT))
OTHER_INT = Reading((INT,))
FRACTION = Reading((FLOAT, INT, WORD))
"""Where no float can stand, as in `pair.0.1`, the token ends before its point."""
OTHER_FLOAT = Reading((FLOAT,))
SIGNED_INT = Reading(
    (tokens.INFIX_MINUS, tokens.NEGATIVE_INT, *_MINUS, tokens.NEGATIVE_FLOAT)
)
SIGNED_FLOAT = Reading((tokens.INFIX_MINUS, tokens.NEGATIVE_FLOAT, *_MINUS))
STRING, BYTES = Reading((tokens.STRING,)), Reading((tokens.BYTES,))
NEWLINE, END = Reading((tokens.NEWLINE,)), Reading((tokens.END,))
NOTHING = Reading(())


class Lexicon:
    """Raises `BadSyntax` if the templates leave no character to quote text with."""

    def __init__(self, grammar: Grammar) -> None:
        rules = (rule for own in grammar.rules.values() for rule in own)
        terminals = {symbol for rule in rules for symbol in rule.symbols}
        self.keywords = Keywords(grammar, terminals)
        self.literals = sorted(set(map(tokens.text_of_literal, terminals)) - {""})
        self.symbols = [t for t in self.literals if not _is_alphanumeric(t)]
        used = set("".join(self.symbols))
        self.string_quotes = self._free(tokens.STRING_QUOTES, used, grammar)
        self.name_quote = self._free(tokens.NAME_QUOTES, used, grammar)[0]
        self.has_comments = "#" not in used

        self.pairs = {
            a + b for text in [*self.symbols, "=="] for a, b in pairwise(text)
        }
        """Each two characters that stand together in some token."""
        self.pairs |= {f"b{quote}" for quote in self.string_quotes}
        self.callees = {callee.opener: callee for callee in grammar.callees.values()}
        self.readings = {text: self._reading(text) for text in self.literals}
        for word in tokens.FLOAT_WORDS:
            self.readings.setdefault(word, FLOAT_WORD)

    def _free(self, quotes: str, used: set[str], grammar: Grammar) -> str:
        if free := "".join(quote for quote in quotes if quote not in used):
            return free
        forms = (form.spec for form in grammar.families.all_forms)
        spec = next(spec for spec in forms if quotes[-1] in spec.template)
        message = (
            f"the {spec.key} of {spec.owner} takes the last of {' '.join(quotes)}, so "
            "none is left to quote text with; use another character"
        )
        raise BadSyntax([SyntaxProblem(message, spec, spec.template.index(quotes[-1]))])

    def _reading(self, text: str) -> Reading:
        if tokens.is_digits(text):
            return Reading((*_twins(text), *DIGITS.terminals))
        if tokens.is_word(text):
            name = [] if self.keywords.is_reserved[NAME](text) else [NAME]
            return Reading((*_twins(text), *_also(text), WORD, MEMBER, *name))
        # Where `>>` cannot stand, it may be two of `>`.
        starts = (text[:end] for end in range(len(text), 0, -1))
        return Reading(tuple(t for s in starts if s in self.symbols for t in _twins(s)))

    def spell_name(self, name: str, terminal: str) -> str:
        """A variable's name, where the parser expects a `NAME` or a `WORD`."""
        is_word = (name.isascii() and name.isidentifier()) or tokens.is_word(name)
        if is_word and not self.keywords.is_reserved[terminal](name):
            return name
        if terminal == WORD and tokens.is_digits(name) and name not in self.literals:
            return name
        return tokens.quoted(name, self.name_quote)

    def tighten(self, text: str) -> str:
        """A template's text, less the glue beside a symbol that can join nothing."""
        return self._idle_glue.sub("", text)

    @cached_property
    def _idle_glue(self) -> re.Pattern[str]:
        symbols = set("".join(self.symbols)) - set("".join(self.pairs)) - set("-.")
        loners = "".join(sorted(c for c in symbols if not tokens.is_letter(c)))
        loner = f"[{re.escape(loners)}]"  # It has the round brackets at least.
        return re.compile(f"{GLUE}(?={loner})|(?<={loner}){GLUE}")

    def rivals(self) -> Iterator[tuple[str, str, str]]:
        """Where the printer means the second terminal, the parser would take the first.

        The third item is a token that could be either.
        """
        yield INT, WORD, "0"
        yield WORD, NAME, "x"
        yield tokens.INFIX_MINUS, tokens.NEGATIVE_INT, "-1"
        yield tokens.INFIX_MINUS, tokens.NEGATIVE_FLOAT, "-1.0"
        for text in self.literals:
            yield *_twins(text), text
            others = [INT] if tokens.is_digits(text) else _also(text)
            yield from (
                (twin, other, text) for twin in _twins(text) for other in others
            )

    def lookalikes(self, terminal: str) -> set[str]:
        """The terminals that a token of this one could also be."""
        classes = PLAIN_WORD, DTYPE_WORD, FLOAT_WORD, FRACTION, SIGNED_INT, SIGNED_FLOAT
        readings = (r.terminals for r in (*classes, *self.readings.values()))
        return {terminal}.union(*(each for each in readings if terminal in each))


def _twins(text: str) -> tuple[str, str]:
    return literal(text), prefix_twin(literal(text))


def _also(word: str) -> list[str]:
    """The scalars that a keyword could be."""
    return [DTYPE] * is_dtype(word) + [FLOAT] * (word in tokens.FLOAT_WORDS)


def _is_alphanumeric(text: str) -> bool:
    return tokens.is_word(text) or tokens.is_digits(text)


def alternation(texts: list[str]) -> str:
    """A pattern for the longest of these that is there."""
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
