"""Each module defines `PEER`, written as that library's own users would write it."""

from __future__ import annotations

from importlib import import_module
from typing import Any


def load(name: str) -> Any:
    return import_module(f".{name}", __name__).PEER
