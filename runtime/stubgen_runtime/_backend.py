"""Decide whether the native core runs. Each layer takes its C functions from here:

from .._backend import native

if native:
    return native.some_engine(root)
"""

from __future__ import annotations

import os
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING, Literal

__all__ = ["BACKEND", "native", "pause"]


def pause() -> None:
    """A long run in C calls this, so that signals and other threads get their turn."""


def _load() -> ModuleType | None:
    is_vendored = __package__ != "stubgen_runtime"
    if is_vendored or os.environ.get("STUBGEN_RUNTIME_PURE", "") not in ("", "0"):
        return None
    found = find_spec("._native", __package__)
    if not found or _is_stale(str(found.origin)):
        return None
    try:
        return import_module(found.name)
    except ImportError:
        return None


def _is_stale(extension: str) -> bool:
    """Whether this is a checkout whose C files have changed since they were built."""
    sources = os.path.join(os.path.dirname(os.path.dirname(extension)), "native")
    if not os.path.exists(os.path.join(sources, "native.mk")):
        return False
    built = os.stat(extension).st_mtime
    with os.scandir(sources) as files:
        return any(
            file.name.endswith((".c", ".h")) and file.stat().st_mtime > built
            for file in files
        )


if TYPE_CHECKING:
    # It may be `None` too, but checkers forget a module's members in a union.
    from . import _native as native
else:
    native = _load()

BACKEND: Literal["native", "python"] = "native" if native else "python"
"""Which implementation of the allocators and engines is running."""
