"""What the schema cannot say, gathered for the user."""

from __future__ import annotations


def title(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


class Notes:
    def __init__(self) -> None:
        self._said: dict[tuple[str, str], None] = {}

    def add(self, subject: type | str, text: str) -> None:
        self._said[subject if isinstance(subject, str) else title(subject), text] = None

    def lines(self) -> list[str]:
        """Each once, with those of one class together."""
        ordered = sorted(self._said, key=lambda note: note[0].split("."))
        return [f"{subject}: {text}" for subject, text in ordered]
