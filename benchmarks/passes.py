"""The operations that only ir-stubgen has, as trials.

A worker imports this module after it has chosen its backend.
"""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Callable
from typing import Any

import stubgen_runtime as rt

from .comparison import Trial
from .measure import timer
from .workload import Peer, balanced, faulty, marked, statements

_Pair = namedtuple("_Pair", "left right")


def _negate(node: Any) -> Any:
    return node.replace(value=-node.value) if marked(node.value) else node


def _changing(peer: Peer, work: Callable[[Any], Any], program: Any) -> Trial:
    assert rt.structural_equal(work(program), peer.map(program))
    return timer(work, program)


def visitor(peer: Peer) -> Trial:
    class Count(rt.Visitor):
        nodes = 0

        @rt.enter(rt.Node)
        def count(self, node: rt.Node) -> None:
            self.nodes += 1

    program, counter = balanced(peer), Count()
    counter.visit(program)
    assert counter.nodes == len(list(rt.structural_walk(program)))
    return timer(counter.visit, program)


def _negating(peer: Peer) -> Any:
    class Negate(rt.Mutator):
        @rt.leave(peer.package.IntImm)
        def constant(self, node: Any) -> Any:
            return _negate(node)

    return Negate


def mutator(peer: Peer) -> Trial:
    return _changing(peer, _negating(peer)().visit, balanced(peer))


def nested_visits(peer: Peer) -> Trial:
    class Nested(_negating(peer)):
        @rt.enter(peer.names["Add"])
        def add(self, node: Any) -> Any:
            a, b = self.visit(node.a), self.visit(node.b)
            return node if a is node.a and b is node.b else node.replace(a=a, b=b)

    return _changing(peer, Nested().visit, balanced(peer))


def async_handlers(peer: Peer) -> Trial:
    class Descending(_negating(peer)):
        @rt.enter(peer.names["Add"])
        async def add(self, node: Any) -> Any:
            a, b = await self.descend(node.a), await self.descend(node.b)
            return node if a is node.a and b is node.b else node.replace(a=a, b=b)

    return _changing(peer, Descending().visit, balanced(peer))


def cursors(peer: Peer) -> Trial:
    class Parents(rt.Mutator):
        @rt.leave(peer.package.IntImm, cursor=True)
        def constant(self, node: Any, cursor: rt.Cursor) -> Any:
            return node if cursor.parent is None else _negate(node)

    return _changing(peer, Parents().visit, balanced(peer))


def fixpoint(peer: Peer) -> Trial:
    def rule(node: Any) -> Any:
        return _negate(node) if node.value > 0 else None

    rules = [(peer.package.IntImm, rule)]
    return _changing(peer, lambda root: rt.rewrite(root, *rules), balanced(peer))


def named_tuples(peer: Peer) -> Trial:
    constants = (peer.imm(peer.ty, number) for number in range(20_000))
    return timer(peer.map, tuple(map(_Pair, constants, constants)))


def scopes(name: str, peer: Peer) -> Trial:
    return timer(getattr(rt, name), statements(peer))


def faults(peer: Peer) -> Trial:
    def check(program: Any) -> ValueError:
        try:
            rt.check_scopes(program)
        except ValueError as error:
            return error
        raise AssertionError("the fault was missed")

    return timer(check, faulty(peer))


def mismatch(peer: Peer) -> Trial:
    program, other = statements(peer), faulty(peer)
    assert rt.first_mismatch(program, other) is not None
    return timer(rt.first_mismatch, program, other)
