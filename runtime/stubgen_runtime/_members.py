"""How generated classes declare members whose signatures differ in every subclass.

At run time these are plain class methods, functions and properties. To the type
checkers they are descriptors, which keeps each signature without calling a
subclass's an incompatible override.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import (
    TYPE_CHECKING,
    Any,
    Concatenate,
    Generic,
    ParamSpec,
    Protocol,
    Self,
    TypeVar,
    overload,
)

_P = ParamSpec("_P")
_N = TypeVar("_N")
_S = TypeVar("_S")
_N_contra = TypeVar("_N_contra", contravariant=True)
_K_co = TypeVar("_K_co", covariant=True)
_V_co = TypeVar("_V_co", covariant=True)


_DOCS = {
    "new": "Build a node: fill in defaults, coerce, derive fields and run the checks.",
    "from_fields": "Build a node from every field as it is stored, checking only types.",
    "replace": "Return a copy with these fields changed, coerced and checked as by `new`.",
}


class MappingOf(Protocol[_K_co, _V_co]):
    """A mapping as a parameter. Unlike `Mapping`, it takes narrower keys."""

    def items(self) -> Iterable[tuple[_K_co, _V_co]]: ...


def special(function: Callable[..., _S]) -> Callable[..., _S]:
    """`__str__` and the like. pyright would have the hook call its parameter `self`."""
    return function


if TYPE_CHECKING:

    class constructor(Generic[_P]):
        """`new` and `from_fields`. Overrides are compared on instances: `None`."""

        def __init__(self, function: Callable[Concatenate[Any, _P], object]): ...
        @overload
        def __get__(self, instance: None, owner: type[_S]) -> Callable[_P, _S]: ...
        @overload
        def __get__(self, instance: object, owner: type) -> None: ...
        def __get__(self, instance: object, owner: type) -> Any: ...

    class _Exactly(Protocol[_N_contra]):
        def _same_class_(self, other: _N_contra, /) -> None: ...

    class method(Generic[_P, _N]):
        """`replace`. Only the class that declares it sees its parameters."""

        def __init__(self, function: Callable[Concatenate[Any, _P], _N]): ...
        @overload
        def __get__(self, instance: None, owner: type) -> Callable[..., _N]: ...
        @overload
        def __get__(self, instance: _Exactly[_N], owner: type) -> Callable[_P, _N]: ...
        @overload
        def __get__(self, instance: _S, owner: type) -> Callable[..., _S]: ...
        def __get__(self, instance: object, owner: type) -> Any: ...

    class getter(Generic[_V_co]):
        """A property. The builtin would lose the type that its hook returns."""

        def __init__(self, function: Callable[[Any], _V_co]): ...
        @overload
        def __get__(self, instance: None, owner: type) -> Self: ...
        @overload
        def __get__(self, instance: object, owner: type) -> _V_co: ...
        def __get__(self, instance: object, owner: type) -> Any: ...

else:
    getter = property

    def method(function):
        # Python's own errors then say `Add.replace()`, as the caller wrote it.
        owner, _, name = function.__qualname__.rpartition(".")
        function.__name__ = name.strip("_")
        function.__qualname__ = f"{owner}.{function.__name__}"
        function.__doc__ = function.__doc__ or _DOCS.get(function.__name__)
        return function

    def constructor(function):
        return classmethod(method(getattr(function, "__func__", function)))
