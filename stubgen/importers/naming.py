"""Make a schema's name out of one that follows other rules."""

from __future__ import annotations

import re
import unicodedata

from ..common import unicode


def identifier(name: str) -> str:
    """A name that is all symbols is spelled out: `+=` gives `PLUS_EQUALS`."""
    name = unicode.masked(name)
    if not re.search(r"\w", name):
        words = (unicodedata.name(symbol, "") for symbol in name)
        name = " ".join(word.removesuffix(" SIGN") for word in words if word)
    word = re.sub(r"\W+", "_", name).lstrip("_")
    return word if word[:1].isalpha() else f"n{word}"
