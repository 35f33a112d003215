"""The programs that the peers build, and what a peer must offer to be measured."""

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

    bind: Callable[[Any, Any], Any] | None = None
    block: Callable[[list[Any]], Any] | None = None
    table: Callable[[Any, dict[Any, Any]], Any] | None = None
    substitution: Callable[[Callable[[Any], Any], Any], Callable[[], Any]] | None = None
    """Given what builds a term over a variable, and a value: what puts one for the other."""
    free_vars: Callable[[Any], Any] | None = None
    package: Any = None
    """Ours only: the module that has `Var` and `IntImm`."""

    imports: str | None = None
    declaration: str | None = None
    """Source for a class of three fields, with `{i}` for its number."""


def marked(value: int) -> bool:
    """One leaf in a hundred."""
    return value % 100 == 1


def balanced(peer: Peer, size: int = NODES) -> Any:
    """A closed, balanced tree."""
    outermost = peer.var(peer.ty, "x")
    body = open_tree(peer, outermost, size)
    return peer.let(peer.ty, outermost, peer.imm(peer.ty, 0), body)


def open_tree(peer: Peer, free: Any, size: int = NODES) -> Any:
    """A tree over one variable. One inner node in 50 is a Let, and one in 8 a Call."""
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

    return tree(size // 2, free)


def _steps(peer: Peer, count: int) -> list[tuple[Any, Any]]:
    """Variables and their values: each adds a constant to the one before."""
    steps, last = [], peer.imm(peer.ty, 0)
    for number in range(count):
        value = peer.add(peer.ty, last, peer.imm(peer.ty, number))
        last = peer.var(peer.ty, f"v{number}")
        steps.append((last, value))
    return steps


def statements(peer: Peer, count: int = 100_000) -> Any:
    """One block, each of whose statements defines a variable for the rest."""
    assert peer.block and peer.bind
    return peer.block([peer.bind(var, value) for var, value in _steps(peer, count)])


def nested_lets(peer: Peer, depth: int = 2000) -> Any:
    steps = _steps(peer, depth)
    body = steps[-1][0]
    for var, value in reversed(steps):
        body = peer.let(peer.ty, var, value, body)
    return body


def three_nodes(peer: Peer) -> Any:
    return peer.add(peer.ty, peer.imm(peer.ty, 1), peer.imm(peer.ty, 2))


def shared_under_binders(peer: Peer, binders: int = 500, size: int = 200) -> Any:
    """Nested lets, whose values are all one term over the outermost variable."""
    outermost = peer.var(peer.ty, "x")
    body = shared = open_tree(peer, outermost, size)
    for number in range(binders):
        body = peer.let(peer.ty, peer.var(peer.ty, f"v{number}"), shared, body)
    return peer.let(peer.ty, outermost, peer.imm(peer.ty, 0), body)


def rebound(peer: Peer, binders: int = 500, size: int = 200) -> Any:
    """Nested lets of one variable, whose values are all one term over that variable."""
    var = peer.var(peer.ty, "x")
    body = shared = open_tree(peer, var, size)
    for _ in range(binders):
        body = peer.let(peer.ty, var, shared, body)
    return peer.let(peer.ty, var, peer.imm(peer.ty, 0), body)


def keyed_by_variables(peer: Peer, count: int = 2000) -> Any:
    """Nested lets round one map, which has an entry for each of their variables."""
    assert peer.table
    steps = _steps(peer, count)
    entries = {var: peer.imm(peer.ty, at) for at, (var, _) in enumerate(steps)}
    body = peer.table(peer.ty, entries)
    for var, value in reversed(steps):
        body = peer.let(peer.ty, var, value, body)
    return body


def faulty(peer: Peer, count: int = 100_000) -> Any:
    """A block whose last statement uses a variable that nothing defines."""
    assert peer.block and peer.bind
    last = peer.bind(peer.var(peer.ty, "last"), peer.var(peer.ty, "undefined"))
    return peer.block([*statements(peer, count - 1).seq, last])
