"""Copy the installed runtime into a generated package."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import resources
from importlib.resources.abc import Traversable

from .runtime import RUNTIME

_QUIET = "# mypy: ignore-errors"
"""As for an installed library. `testing` imports hypothesis, which a user may lack."""


def runtime_files(header: str) -> dict[str, str]:
    """Path to text. Every target's part is there, since an extension may need it."""
    return {
        path: f"{header}\n{_QUIET}\n{file.read_text(encoding='utf-8')}"
        for path, file in _sources(resources.files(RUNTIME), RUNTIME)
    }


def _sources(folder: Traversable, path: str) -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _sources(entry, f"{path}/{entry.name}")
        elif entry.name.endswith(".py"):
            yield f"{path}/{entry.name}", entry
