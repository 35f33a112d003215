"""Make a schema's name out of one that follows other rules."""

from __future__ import annotations

import re

from ..common import unicode


def identifier(name: str) -> str:
    word = re.sub(r"\W+", "_", unicode.masked(name)).lstrip("_")
    return word if word[:1].isalpha() else f"n{word}"
