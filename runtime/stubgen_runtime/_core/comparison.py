"""What `a == b` gives where a schema says that it can also build a node."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any


def _logical(apply: Callable[[Any, Any], Any]) -> Callable[[Comparison, Any], Any]:
    """An operator whose result is again both a bool and a node."""

    def method(self: Comparison, other: Any) -> Any:
        if type(other) not in (bool, Comparison):
            return NotImplemented
        truth = apply(self._truth, bool(other))
        return Comparison(truth, lambda: apply(built(self), built(other)))

    return method


def _numeric(apply: Callable[[Any, Any], Any]) -> Callable[[Comparison, Any], Any]:
    """An operator by which programs count and sort bools."""

    def method(self: Comparison, other: Any) -> Any:
        if not isinstance(other, (int, float, Comparison)):
            return NotImplemented
        return apply(self._truth, bool(other) if type(other) is Comparison else other)

    return method


class Comparison:
    """A bool to Python, and a node to a field that holds nodes.

    The node is built only on demand, so `in` and dict lookups never fail on operands
    that no node could compare.
    """

    __slots__ = ("_build", "_truth")

    def __init__(self, truth: bool, build: Callable[[], object]) -> None:
        self._truth = truth
        self._build = build

    def __bool__(self) -> bool:
        return self._truth

    def __int__(self) -> int:
        return int(self._truth)

    def __hash__(self) -> int:
        return hash(self._truth)

    def __repr__(self) -> str:
        return repr(self._truth)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(built(self), name)

    def __invert__(self) -> Comparison:
        return Comparison(not self._truth, lambda: ~built(self))

    __and__ = _logical(operator.and_)
    __or__ = _logical(operator.or_)
    __xor__ = _logical(operator.xor)
    __rand__ = _logical(lambda a, b: b & a)
    __ror__ = _logical(lambda a, b: b | a)
    __rxor__ = _logical(lambda a, b: b ^ a)
    __eq__ = _logical(operator.eq)
    __ne__ = _logical(operator.ne)
    __add__ = __radd__ = _numeric(operator.add)
    __lt__ = _numeric(operator.lt)
    __gt__ = _numeric(operator.gt)


def built(value: Any) -> Any:
    """The node of a comparison. Any other value is returned as it is."""
    while type(value) is Comparison:
        value = value._build()
    return value
