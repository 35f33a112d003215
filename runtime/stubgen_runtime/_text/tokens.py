"""The tokens of text: what a word is, how quoted text is spelled, and their terminals."""

from __future__ import annotations

import re

OPENERS, CLOSERS, QUOTES = "([{", ")]}", "\"'`"
STRING_QUOTES, NAME_QUOTES = "\"'¦", "`´"
"""Text is quoted by the first of each that no template uses."""
PUNCTUATION = frozenset(f"{OPENERS}{CLOSERS},")
"""Each is a token by itself, whatever stands beside it."""

NAME = "a name"
WORD = "a name or a number"
"""After a sigil, where a keyword or digits can only be a name."""
MEMBER = "a word"
"""A dtype or an enum's member in a plain form, where it need not be reserved."""
INT, NEGATIVE_INT = "an int", "a negative int"
FLOAT, NEGATIVE_FLOAT = "a float", "a negative float"
STRING, BYTES, DTYPE = "a string", "bytes", "a dtype"
INFIX_MINUS = "an infix minus"
"""No rule has it. It stands for a `-` that follows an operand, and so is no sign."""
NEWLINE, END = "a new line", "the end of the text"

FLOAT_WORDS = "inf", "nan"
SCALAR_WORDS = {"None": None, "True": True, "False": False}

_WORD = re.compile(r"[^\W\d]\w*")
_MORE = re.compile(r"\w*")
_ESCAPE = re.compile(
    r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|[0-7]{1,3}|.)"
)
_HEX_DIGITS = {"x": 2, "u": 4, "U": 8}
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v")) | {
    character: character for character in f"\\{STRING_QUOTES}{NAME_QUOTES}"
}


def literal(text: str) -> str:
    """The terminal of a token that stands for itself."""
    return f"'{text}"


def prefix_twin(terminal: str) -> str:
    """An infix token's terminal where it begins a form. It gives way to the infix one."""
    return f"prefix {terminal}"


def text_of_literal(terminal: str) -> str:
    """The token of a `literal` or of its twin, and no text for any other terminal."""
    terminal = terminal.removeprefix("prefix ")
    return terminal[1:] if terminal[0] == "'" else ""


def call(group: str) -> str:
    """The terminal of the tokens, such as `lang.Add(`, that open some plain forms."""
    return f"call {group}"


def is_call(terminal: str) -> bool:
    return terminal.startswith("call ")


def marker(symbol: str) -> str:
    """The terminal that tells the parser which slot a plain form's next argument is."""
    return f"argument {symbol}"


def spell_terminal(terminal: str) -> str:
    """A terminal in the user's own words."""
    if text := text_of_literal(terminal):
        return f'"{text}"' if "'" in text else f"'{text}'"
    if terminal.startswith(marker("")):
        return "an argument"
    return "a plain form" if is_call(terminal) else terminal


def is_letter(character: str) -> bool:
    """Whether it can continue a word. `\\w` lacks the marks that many scripts need."""
    return character.isalnum() or f"a{character}".isidentifier()


def word_end(text: str, start: int) -> int:
    """Where the word at `start` ends, which is `start` if there is none."""
    match = _WORD.match(text, start)
    while match and (end := match.end()) < len(text) and is_letter(text[end]):
        match = _MORE.match(text, end + 1)
    return match.end() if match else start


def is_word(text: str) -> bool:
    return 0 < len(text) == word_end(text, 0)


def is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


def quoted(text: str, quote: str) -> str:
    """`text` between quotes, with Python's escapes."""
    text = text.replace("\\", "\\\\").replace(quote, f"\\{quote}")
    if not text.isprintable():
        text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    return f"{quote}{text}{quote}"


def quoted_bytes(data: bytes, quote: str) -> str:
    escaping = quote if quote.isascii() else '"'
    inside = quoted(data.decode("latin-1"), escaping)[1:-1]
    return f"b{quote}{inside.encode('ascii', 'backslashreplace').decode()}{quote}"


def unquoted(token: str) -> str:
    """What `quoted` was given. Raises `ValueError` for an escape that means nothing."""
    return _ESCAPE.sub(_unescape, token[1:-1])


def _unescape(match: re.Match[str]) -> str:
    escape = match[1]
    if escape in _ESCAPED:
        return _ESCAPED[escape]
    if escape[0] in "01234567":
        return chr(int(escape, 8))
    if len(escape) > 1 and (code := int(escape[1:], 16)) < 0x110000:
        return chr(code)
    if escape[0] in _HEX_DIGITS:
        count = _HEX_DIGITS[escape[0]]
        raise ValueError(
            f"\\{escape[0]} takes a character's code, in {count} hex digits"
        )
    raise ValueError(f"unknown escape \\{escape}; write \\\\ for a backslash")
