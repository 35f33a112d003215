"""What `a == b` gives where a schema says that it can also build a node."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any


def _numeric(apply: Callable[[Any, Any], Any]) -> Callable[[Comparison, Any], Any]:
    """An operator by which programs count and sort bools."""

    def method(self: Comparison, other: Any) -> Any:
        if not isinstance(other, (int, float, Comparison)):
            return NotImplemented
        return apply(self._truth, bool(other) if type(other) is Comparison else other)

    return method


def _logical(apply: Callable[[Any, Any], Any]) -> Callable[[Comparison, Any], Any]:
    """An operator whose result, if it is a bool, is again a node too."""
    on_truth = _numeric(apply)

    def method(self: Comparison, other: Any) -> Any:
        if type(result := on_truth(self, other)) is not bool:
            return result
        return Comparison(result, lambda: apply(built(self), built(other)))

    return method


def _flipped(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda a, b: apply(b, a)


class Comparison:
    """A bool to Python, and a node to a field that holds nodes.

    The node is built only on demand, so `in` and dict lookups never fail on operands
    that no node could compare.
    """

    __slots__ = ("_build", "_node", "_truth")

    def __init__(self, truth: bool, build: Callable[[], object]) -> None:
        self._truth = truth
        self._build = build
        self._node: object = None

    def __bool__(self) -> bool:
        return self._truth

    def __index__(self) -> int:
        return int(self._truth)

    def __neg__(self) -> int:
        return -self._truth

    __pos__ = __abs__ = __index__

    def __format__(self, specification: str) -> str:
        return format(self._truth, specification)

    def __reduce__(self) -> tuple[Any, ...]:
        return bool, (self._truth,)

    def __copy__(self) -> Comparison:
        return self

    def __deepcopy__(self, memo: object) -> Comparison:
        return self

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
    __rand__ = _logical(_flipped(operator.and_))
    __ror__ = _logical(_flipped(operator.or_))
    __rxor__ = _logical(_flipped(operator.xor))
    __eq__ = _logical(operator.eq)
    __ne__ = _logical(operator.ne)
    __add__ = __radd__ = _numeric(operator.add)
    __mul__ = __rmul__ = _numeric(operator.mul)
    __sub__ = _numeric(operator.sub)
    __rsub__ = _numeric(_flipped(operator.sub))
    __truediv__ = _numeric(operator.truediv)
    __rtruediv__ = _numeric(_flipped(operator.truediv))
    __floordiv__ = _numeric(operator.floordiv)
    __mod__ = _numeric(operator.mod)
    __rpow__ = _numeric(_flipped(operator.pow))
    __lshift__ = _numeric(operator.lshift)
    __rlshift__ = _numeric(_flipped(operator.lshift))
    __rrshift__ = _numeric(_flipped(operator.rshift))
    __lt__ = _numeric(operator.lt)
    __le__ = _numeric(operator.le)
    __gt__ = _numeric(operator.gt)
    __ge__ = _numeric(operator.ge)


def built(value: Any) -> Any:
    """The node of a comparison. Any other value is returned as it is."""
    while type(value) is Comparison:
        if value._node is None:
            value._node = value._build()
        value = value._node
    return value
