"""Cuts text into tokens, each with the terminals that it could be."""

from __future__ import annotations

import re

from .._core.dtype import is_dtype
from . import lexicon as readings
from . import tokens
from .lexicon import Lexicon, Reading, alternation
from .places import brief, suggestion
from .trees import Mistake

LINE_END, WORD, NUMBER = 1, 2, 4
"""Groups of `Scanner.pattern`. The third is a symbol, and the fifth is anything else."""
_KEY = re.compile(r"@?[^\W\d]\w*+(?:\.\w++)++\(")
"""What looks as if it opens a plain form."""
_DIGITS = "[0-9](?:_?[0-9])*+"
_NUMBER = (
    rf"0[xX][0-9a-fA-F_]++|0[oO][0-7_]++|0[bB][01_]++"
    rf"|{_DIGITS}(?:\.{_DIGITS})?(?:[eE][-+]?{_DIGITS})?"
)


class Scanner:
    """`pattern` finds the common tokens in one step, and `other` finds the rest."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        comment = r"(?:#[^\r\n]*+)?" if lexicon.has_comments else ""
        self.pattern = re.compile(
            rf"[^\S\r\n]*+{comment}(?:([\r\n]\s*+)"
            rf"|({lexicon.keywords.prefix.pattern}|[^\W\d]\w*+(?![.(]|[^\0-\x7f]))"
            rf"|(?!@|-[0-9]|-inf\b|[^\W])({alternation(lexicon.symbols)})"
            rf"|(-?(?:{_NUMBER})|-inf\b)"
            r"|())"
        )
        self._symbol = re.compile(alternation(lexicon.symbols))
        self._opener = re.compile(alternation([*lexicon.callees]))
        self._has_no_point = not any("." in symbol for symbol in lexicon.symbols)
        self._calls = {
            text: Reading((c.terminal,)) for text, c in lexicon.callees.items()
        }
        self._quoted = {
            quote: re.compile(rf"{quote}(?:[^{quote}\\\r\n]++|\\.)*+{quote}")
            for quote in lexicon.string_quotes + lexicon.name_quote
        }

    def word(self, token: str) -> Reading:
        is_type = self.lexicon.keywords.has_dtypes and is_dtype(token)
        return readings.DTYPE_WORD if is_type else readings.PLAIN_WORD

    def number(self, token: str) -> Reading:
        if token.isdigit():
            return readings.DIGITS
        digits = token.lstrip("-")
        is_int = (
            digits[:2].lower() in ("0x", "0o", "0b")
            or digits.replace("_", "").isdigit()
        )
        if token[0] == "-":
            return readings.SIGNED_INT if is_int else readings.SIGNED_FLOAT
        if is_int:
            return readings.OTHER_INT
        may_split = token.partition(".")[0].isdigit() and not self._has_no_point
        return readings.FRACTION if may_split else readings.OTHER_FLOAT

    def other(self, text: str, at: int) -> tuple[Reading, str]:
        """The token at an offset, where it is of none of the common kinds."""
        lexicon, first = self.lexicon, text[at : at + 1]
        if not first:
            return readings.END, ""
        if found := self._opener.match(text, at):
            return self._calls[found[0]], found[0]
        is_symbol = first == "@" and "@" in lexicon.readings
        if self._has_no_point and not is_symbol and (found := _KEY.match(text, at)):
            raise _unknown_key(found, lexicon)
        if first in self._quoted:
            reading = (
                readings.QUOTED_NAME if first == lexicon.name_quote else readings.STRING
            )
            return reading, self._between_quotes(text, at)
        if first == "b" and (data := self.bytes_at(text, at)):
            return readings.BYTES, data
        if (end := tokens.word_end(text, at)) > at:
            word = text[at:end]
            return lexicon.readings.get(word) or self.word(word), word
        if found := self._symbol.match(text, at):
            return lexicon.readings[found[0]], found[0]
        return readings.NOTHING, first

    def part(
        self, text: str, at: int, token: str, reading: Reading, terminal: str
    ) -> str:
        """The text that a terminal takes, if it is not the first of the token's reading."""
        if reading is readings.FRACTION:
            return token.partition(".")[0]
        if literal := tokens.text_of_literal(terminal):
            return literal
        return self.whole(text, at, token)

    def whole(self, text: str, at: int, token: str) -> str:
        """A token, with the rest of its word if it is a prefix."""
        is_prefix = self.lexicon.keywords.prefix.match(text, at)
        return text[at : tokens.word_end(text, at)] if is_prefix else token

    def bytes_at(self, text: str, at: int) -> str | None:
        """The literal that a `b` at this offset begins, if it begins one."""
        quote = text[at + 1 : at + 2]
        is_quote = quote and quote in self.lexicon.string_quotes
        return f"b{self._between_quotes(text, at + 1)}" if is_quote else None

    def _between_quotes(self, text: str, at: int) -> str:
        if found := self._quoted[text[at]].match(text, at):
            return found[0]
        raise Mistake(f"this {text[at]} is not closed on its line", at)


def check_opener(text: str, at: int, lexicon: Lexicon) -> None:
    """Blame a mistake on the name at this offset, if it begins as some plain forms do."""
    if key := _KEY.match(text, at):
        module = key[0].rpartition(".")[0]
        if any(opener.startswith(f"{module}.") for opener in lexicon.callees):
            raise _unknown_key(key, lexicon)


def _unknown_key(key: re.Match[str], lexicon: Lexicon) -> Mistake:
    advice = suggestion(key[0], lexicon.callees) or "; is its package given?"
    return Mistake(f"{brief(key[0])} is the plain form of no type{advice}", key.start())
