"""Python's operators, and the other special methods that a schema gives hooks for."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any

from ._core.comparison import Comparison, built
from ._core.forms import Refusal, describe
from ._core.lazy import LazyHook
from ._core.node import Node

_ARITHMETIC = (
    *("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "divmod", "pow"),
    *("lshift", "rshift", "and", "or", "xor"),
)
_REFLECTIONS = {
    **{f"__{name}__": f"__r{name}__" for name in _ARITHMETIC},
    "__lt__": "__gt__",
    "__gt__": "__lt__",
    "__le__": "__ge__",
    "__ge__": "__le__",
}
_BUILDERS = ("__build_eq__", "__build_ne__")
_ABOVE_NUMPY_SCALARS = -1.0
"""A priority that NumPy's scalars yield to and its arrays do not."""


def wire_operators(cls: Any) -> None:
    """Finish the operators of a new class, once it has its `__eq__`."""
    own = vars(cls)
    for name in _REFLECTIONS.keys() & own.keys():
        if isinstance(own[name], LazyHook):  # A static or a property is left as it is.
            setattr(cls, name, _Operator(cls, name))
    # `hasattr` would import the hooks.
    homes = [base for base in cls.__mro__ if "__build_eq__" in vars(base)]
    if homes and own.keys() & {"__eq__", *_BUILDERS}:
        _defer_equality(cls, homes[-1])


def replacement(variable: Node, value: object) -> object:
    """What stands in for `variable` when `value` is substituted for it."""
    hook = getattr(type(variable), "__substitute__", None)
    if hook is None or isinstance(value, Node):
        return value
    try:
        return hook(variable, value)
    except (TypeError, ValueError) as error:
        problem = f"cannot substitute {describe(value)} for this {describe(variable)}"
        raise TypeError(f"{problem}: {error}") from error


class _Operator:
    """Waits for the first use of an operator, since that imports its hook."""

    def __init__(self, owner: type, name: str) -> None:
        self._owner, self._name, self._hook = owner, name, vars(owner)[name]

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        hook = self._hook.__get__(None, self._owner)
        method = _giving_way(hook, _REFLECTIONS[self._name])
        # Pickle finds a function by these, and under the hook's it would find the hook.
        method.__module__ = self._owner.__module__
        method.__qualname__ = f"{self._owner.__qualname__}.{self._name}"
        setattr(self._owner, self._name, method)
        return method.__get__(instance, owner)


def _giving_way(hook: Callable[..., Any], reflection: str) -> Any:
    """`hook`, but an operand that it refuses may do the work instead.

    Returning `NotImplemented` would trade the hook's message for Python's, which does
    not say what was wrong.
    """

    @wraps(hook)
    def method(*operands: object, **keywords: object) -> Any:
        try:
            return hook(*operands, **keywords)
        except TypeError:
            if keywords or len(operands) != 2:
                raise
            self, other = operands
            theirs = getattr(type(other), reflection, None)
            if theirs is None or type(other) is type(self):
                raise
            # Call their bare hook, or two nodes would defer to each other for ever.
            theirs = getattr(theirs, "_hook_", theirs)
            with suppress(TypeError):
                if (result := theirs(other, self)) is not NotImplemented:
                    return result
            raise

    vars(method)["_hook_"] = hook
    return method


def _defer_equality(cls: Any, home: Any) -> None:
    """Make `==` and `!=` give comparisons, whose truth is what `eq` says."""
    same = getattr(cls.__eq__, "_truth_", cls.__eq__)

    def equal(self: Any, other: object) -> Any:
        if not isinstance(other, home) and not _is_operand(home, other):
            return same(self, other)
        verdict = same(self, other)
        truth = verdict is not NotImplemented and bool(verdict)
        return Comparison(truth, lambda: self.__build_eq__(built(other)))

    def unequal(self: Any, other: object) -> Any:
        result = equal(self, other)
        if type(result) is not Comparison:
            return result if result is NotImplemented else not result
        if not hasattr(self, "__build_ne__"):
            return ~result
        return Comparison(not result, lambda: self.__build_ne__(built(other)))

    vars(equal)["_truth_"] = same
    cls.__eq__, cls.__ne__ = equal, unequal
    # NumPy would reduce `np.int64(0) == x` to a bool of its own.
    cls.__array_priority__ = _ABOVE_NUMPY_SCALARS


def _is_operand(home: Any, value: object) -> bool:
    """Whether `value` is a node of the hierarchy of `home`, or converts to one."""
    if type(value) is Comparison:
        return True
    if hasattr(type(value), "__next__"):
        return False  # Trying would use it up.
    while home is not None:
        if isinstance(value, home):
            return True
        for source, _ in home._info_._conversions:
            with suppress(Refusal):
                source.coerce(value)
                return True
        home = home._info_.base
    return False
