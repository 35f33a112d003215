"""Which words of a grammar could be mistaken for names, and where."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from .._core.dtype import DTYPE_NAME, is_dtype
from . import tokens
from .families import outlines_of
from .forms import Blank, Loop
from .grammar import Grammar
from .spec import Shape
from .template import Token
from .tokens import DTYPE, NAME, NEWLINE, PUNCTUATION, WORD, text_of_literal

_INT = Shape(frozenset({"int"}))


class Keywords:
    def __init__(self, grammar: Grammar, terminals: set[str]) -> None:
        words = set(filter(tokens.is_word, map(text_of_literal, terminals)))
        following, elsewhere = _contexts(grammar, terminals)
        after_sigils = _union(each for each in following.values() if WORD in each)
        beside_names = _union(each for each in following.values() if NAME in each)
        self.has_dtypes = DTYPE in terminals
        """Whether some template has a dtype as a bare word."""
        openers = [callee.opener for callee in grammar.callees.values()]
        self._prefixes = {
            pattern: word
            for word, pattern in _prefixes(grammar)
            if not any(re.match(pattern, text) for text in [*words, *openers])
            if not (self.has_dtypes and is_dtype(f"{word}16"))
        }
        self.prefix = _either(self._prefixes)
        """Finds the keyword that a longer word begins with, as in `λx` or `i32`."""

        self.words = words.intersection(map(text_of_literal, elsewhere | beside_names))
        """The keywords. A word that no name could stand for, as in `#t`, is none."""
        rivals = words.intersection(map(text_of_literal, after_sigils))
        always = {*tokens.FLOAT_WORDS, *_opener_words(openers, terminals)}
        self.is_reserved = {
            NAME: self._finder(always | self.words, self.has_dtypes),
            WORD: self._finder(always | rivals, DTYPE in after_sigils),
        }
        """For each terminal of names: whether a word could be read as something else."""

    def _finder(self, words: set[str], has_dtypes: bool) -> Callable[[str], object]:
        whole = [*map(re.escape, words), *[f"(?x:{DTYPE_NAME.pattern})"] * has_dtypes]
        prefixes = [
            pattern for pattern, word in self._prefixes.items() if word in words
        ]
        return _either([rf"(?:{_either(whole).pattern})\Z", *prefixes]).match


def _contexts(
    grammar: Grammar, terminals: set[str]
) -> tuple[dict[str, set[str]], set[str]]:
    """What may come after each symbol such as `%`, and what may stand anywhere else."""
    following: dict[str, set[str]] = defaultdict(set)
    elsewhere: set[str] = set()
    for rule in (rule for rules in grammar.rules.values() for rule in rules):
        for before, after in pairwise([NEWLINE, *rule.symbols, None]):
            text = text_of_literal(before or NEWLINE)
            if not text or text in PUNCTUATION or tokens.is_letter(text[-1]):
                elsewhere.add(after or NEWLINE)
            elif after is None or NEWLINE in grammar.first(after):
                following[text] |= terminals - {WORD}
            else:
                following[text] |= grammar.first(after)
    return following, elsewhere


def _prefixes(grammar: Grammar) -> Iterator[tuple[str, str]]:
    """The words that need no space before a field, each with a pattern that finds it."""
    forms = grammar.families.all_forms
    runs = [outline.parts for form in forms for _, outline in outlines_of(form)]
    runs += [part.body for parts in runs for part in parts if isinstance(part, Loop)]
    for parts in runs:
        for word, blank in pairwise(parts):
            match word, blank:
                case Token(text), Blank(shape=shape) if tokens.is_word(text):
                    if not any(map(str.isascii, text)):
                        yield text, rf"{text}(?=\w)"
                    elif _INT in (shape, shape.item):
                        yield text, f"{text}(?=[0-9])"


def _opener_words(openers: list[str], terminals: set[str]) -> Iterator[str]:
    """Names that could join the tokens round them to spell `lang.Add(`."""
    literals = set(map(text_of_literal, terminals))
    for opener in openers:
        head, *rest = opener.strip("@(").split(".")
        if "." in literals or not rest:
            yield head
        if "." in literals and head in literals:
            yield from rest


def _either(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(sorted(patterns)) or "(?!)")


def _union(sets: Iterable[set[str]]) -> set[str]:
    return set[str]().union(*sets)
