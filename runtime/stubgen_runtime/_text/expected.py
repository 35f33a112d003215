"""Says what could have come in the place of a token, and guesses what was meant."""

from __future__ import annotations

from collections.abc import Iterable

from . import tokens
from .grammar import CLOSE, Grammar
from .lexicon import Lexicon
from .places import brief, closest, suggestion
from .tokens import NAME, spell_terminal, text_of_literal

_MOST_EXPECTED = 12
_UNSPOKEN = {tokens.INFIX_MINUS, tokens.NEGATIVE_INT, tokens.NEGATIVE_FLOAT}
_VERY_CLOSE = 0.8
"""How like a keyword a name must be, if it has been read as a name without complaint."""


def what_is_expected(grammar: Grammar, terminals: set[str]) -> str:
    """The tokens. If they are too many, whole families and their operators get a word."""
    spellings = grammar.spellings.values()
    operators = {s.run.symbols[1] for s in spellings if s.has_left} - {CLOSE}
    rest, families = set(terminals), list[str]()

    def spelled() -> list[str]:
        calls = set(filter(tokens.is_call, rest))
        shown = rest - _UNSPOKEN - calls or (set() if families else calls)
        # What would close the construct comes first, since it is most often what is missing.
        ordered = sorted(
            shown, key=lambda t: (t in operators, bool(text_of_literal(t)), t)
        )
        return [*families, *dict.fromkeys(map(spell_terminal, ordered))]

    firsts = {
        root: {s for s in grammar.first(symbol) if s not in grammar.rules}
        for root, symbol in grammar.starts.items()
    }
    for root in sorted(firsts, key=lambda root: -len(firsts[root])):
        is_whole = firsts[root] <= terminals | _UNSPOKEN
        if is_whole and firsts[root] & rest and len(spelled()) > _MOST_EXPECTED:
            name = root.key.rpartition(".")[2]
            families.append(f"{'an' if name[:1] in 'AEIOU' else 'a'} {name}")
            rest -= firsts[root]
    if len(spelled()) > _MOST_EXPECTED and rest & operators:
        rest -= operators
        return one_of([*spelled(), "an operator"])
    return one_of(spelled())


def guess(lexicon: Lexicon, terminals: set[str], token: str, name_before: str) -> str:
    """The end of the message. `name_before` is the last token, if that was a name."""
    if lexicon.keywords.is_reserved[NAME](token) and tokens.is_word(token):
        if NAME in terminals and len(terminals - _UNSPOKEN) < 4:
            return f"; as a name it is written {lexicon.spell_name(token, NAME)}"
    elif advice := suggestion(token, _words(terminals)):
        return advice
    keyword = closest(name_before, sorted(lexicon.keywords.words), _VERY_CLOSE)
    return f"; is {brief(name_before)} meant to be {keyword!r}?" if keyword else ""


def one_of(words: list[str]) -> str:
    if len(words) > _MOST_EXPECTED:
        kept = words[: _MOST_EXPECTED - 1]
        words = [*kept, f"one of {len(words) - len(kept)} more"]
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or "nothing"


def _words(terminals: Iterable[str]) -> list[str]:
    return sorted(filter(tokens.is_word, map(text_of_literal, terminals)))
