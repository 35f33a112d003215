"""A change, and its verdict."""

from __future__ import annotations

import enum
from dataclasses import dataclass


class Breaks(enum.Flag):
    NOTHING = 0
    CODE = enum.auto()
    """Code that ran on the old package may fail, or give another result."""
    JSON = enum.auto()
    """A file that the old package wrote may fail to load, or load as something else."""
    BOTH = CODE | JSON

    def when(self, condition: object) -> Breaks:
        return self if condition else Breaks.NOTHING


@dataclass(frozen=True)
class Change:
    subject: str
    what: str
    """Completes a sentence that the subject begins."""
    breaks: Breaks = Breaks.NOTHING
    advice: str = ""
    """The remedy for a break, or what to know about a safe change."""
