"""The program that every peer builds, and what a peer must offer to be measured."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

NODES = 100_000


@dataclass(frozen=True)
class Peer:
    """One library. `None` is an operation that it does not have."""

    name: str
    ty: Any
    """The one type node, which every constructor gets first."""
    var: Callable[[Any, str], Any]
    imm: Callable[[Any, int], Any]
    add: Callable[[Any, Any, Any], Any]
    call: Callable[[Any, str, tuple[Any, ...]], Any]
    let: Callable[[Any, Any, Any, Any], Any]

    names: dict[str, Any]
    """What `new` and `replace` refer to, beside `ty`, `a`, `b` and `node`."""
    new: str
    replace: str | None

    walk: Callable[[Any], int]
    """Visits every node, and counts the constants."""
    map: Callable[[Any], Any]
    """Negates the constants that are `marked`."""
    equal: Callable[[Any, Any], bool]
    hash: Callable[[Any], int]
    copy: Callable[[Any], Any]
    save: Callable[[Any], Any] | None = None
    load: Callable[[Any], Any] | None = None

    imports: str | None = None
    declaration: str | None = None
    """Source for a class of three fields, with `{i}` for its number."""


def marked(value: int) -> bool:
    """One leaf in a hundred."""
    return value % 100 == 1


def build(peer: Peer, size: int = NODES) -> Any:
    """A closed, balanced tree. One inner node in 50 is a Let, and one in 8 a Call."""
    leaves, inner = itertools.count(), itertools.count()
    ty = peer.ty

    def tree(width: int, visible: Any) -> Any:
        if width == 1:
            number = next(leaves)
            return (
                visible
                if visible is not None and number % 8 == 0
                else peer.imm(ty, number)
            )
        number, left = next(inner), width // 2
        if number % 50 == 0:
            var = peer.var(ty, f"v{number}")
            return peer.let(ty, var, tree(left, visible), tree(width - left, var))
        a, b = tree(left, visible), tree(width - left, visible)
        return (
            peer.call(ty, "prim.pow", (a, b)) if number % 8 == 1 else peer.add(ty, a, b)
        )

    outermost = peer.var(ty, "x")
    return peer.let(ty, outermost, peer.imm(ty, 0), tree(size // 2, outermost))
