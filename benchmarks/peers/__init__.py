"""Each module defines `PEER`, written as that library's own users would write it."""

from __future__ import annotations

from importlib import import_module

from ..workload import Peer

BASELINE = "py_class"
NAMES = (
    "product",
    "bundled",
    BASELINE,
    "native",
    "with_dataclasses",
    "with_attrs",
    "with_pydantic",
    "with_msgspec",
)


def load(name: str) -> Peer:
    peer: Peer = import_module(f".{name}", __name__).PEER
    return peer
