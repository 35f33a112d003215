"""Recursion at any depth: coroutines that wait on a list, and not on Python's stack."""

from __future__ import annotations

import functools
import inspect
import sys
import threading
import warnings
from collections.abc import Callable, Coroutine, Generator
from types import CodeType, TracebackType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NoReturn, ParamSpec, TypeVar

from .._core.forms import describe

_P = ParamSpec("_P")
_T = TypeVar("_T")
_T_co = TypeVar("_T_co", covariant=True)

Body = Coroutine[Any, Any, _T] | Generator[Any, Any, _T]
"""It yields each `Call` or `PlainCall` that it waits for, and is sent the result."""


class PlainCall(NamedTuple):
    """A call of an ordinary function, which a generator leaves to `drive`.

    A running generator holds some of the C stack, and one that waits holds none.
    """

    function: Callable[[Any], Any]
    argument: object

    def run(self) -> Any:
        return self.function(self.argument)


class _Thread(threading.local):
    made: list[Call[Any]] | None = None
    """While a call is running, the calls made that may not have been started."""


_THREAD = _Thread()


class Call(Generic[_T_co]):
    """A call that has not started. Await it inside another, or `run()` it."""

    __slots__ = ("_body", "_code", "_line", "_name")

    def __init__(self, body: Body[_T_co], name: str) -> None:
        self._body: Body[_T_co] | None = body
        self._name = name
        caller = sys._getframe(2)  # Whoever called the function that makes this.
        self._code: CodeType = caller.f_code
        self._line = caller.f_lineno
        if (made := _THREAD.made) is not None:
            made.append(self)

    def run(self) -> _T_co:
        """Make the call from ordinary code, and return its result."""
        return drive(self._start())

    def __await__(self) -> Generator[Any, Any, _T_co]:
        if _THREAD.made is None:
            self._start().close()
            raise RuntimeError(
                f"{self._name}() can be awaited only in a recursive function or a "
                "handler; elsewhere, use .run()"
            )
        result: _T_co = yield self
        return result

    def __repr__(self) -> str:
        return f"<call of {self._name}()>"

    def __del__(self) -> None:
        if self._body is not None:
            self._start().close()
            message = f"{self._name}() was never awaited or run; add await or .run()"
            file = self._code.co_filename
            warnings.warn_explicit(message, RuntimeWarning, file, self._line)

    def _start(self) -> Body[_T_co]:
        body, self._body = self._body, None
        if body is None:
            raise RuntimeError(
                f"this call of {self._name}() has been made already; "
                "keep or cache its result, and not the call"
            )
        if (made := _THREAD.made) and made[-1] is self:
            made.pop()
        return body

    if not TYPE_CHECKING:
        # These turn a forgotten `await` into an error that says so. Checkers that saw
        # them would let the mistake pass.

        def _refuse(self, *args: object) -> NoReturn:
            raise TypeError(f"{describe(self)} was used as its result")

        __bool__ = __iter__ = __len__ = __getitem__ = __contains__ = __call__ = _refuse
        __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
        __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = _refuse
        __radd__ = __rsub__ = __rmul__ = __rtruediv__ = __rfloordiv__ = _refuse
        __and__ = __or__ = __rand__ = __ror__ = __rmod__ = __neg__ = _refuse
        __int__ = __float__ = __index__ = __format__ = __str__ = _refuse
        __hash__ = object.__hash__

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(f"{describe(self)} has no attribute {name!r}")


@describe.register(Call)
def _describe(call: Call[Any]) -> str:
    return f"a call of {call._name}() that lacks await or .run()"


def recursive(
    function: Callable[_P, Coroutine[Any, Any, _T]],
) -> Callable[_P, Call[_T]]:
    """Let an `async def` recurse to any depth. Calling it then gives a `Call`."""
    if isinstance(function, (staticmethod, classmethod)):
        raise TypeError(f"write @{type(function).__name__} above @recursive")
    if not is_async(function):
        name = getattr(function, "__qualname__", None) or describe(function)
        raise TypeError(f"recursive takes an async def without yield, not {name}")
    name = getattr(function, "__name__", "a recursive function")

    @functools.wraps(function)
    def call(*args: _P.args, **kwargs: _P.kwargs) -> Call[_T]:
        return Call(function(*args, **kwargs), name)

    return call


def is_async(function: Callable[..., object]) -> bool:
    """Whether `function` is an `async def`, or a decorator's wrapper round one."""
    return inspect.iscoroutinefunction(
        inspect.unwrap(function, stop=inspect.iscoroutinefunction)
    )


def drive(body: Body[_T]) -> _T:
    """Run `body` and all the calls that it awaits, and return its result."""
    outer = _THREAD.made
    made = _THREAD.made = []
    # Each body that is waiting, and how many calls had been made when it started.
    stack: list[tuple[Body[Any], int]] = []
    mark = 0
    result: Any = None
    error: BaseException | None = None
    try:
        while True:
            try:
                awaited = body.send(result) if error is None else body.throw(error)
            except StopIteration as stop:
                result, error = stop.value, None
            except BaseException as raised:  # noqa: BLE001 - It goes to the caller.
                result, error = None, _without_own_frames(raised)
            else:
                result = error = None
                try:
                    if type(awaited) is Call:
                        callee = awaited._start()
                        stack.append((body, mark))
                        body, mark = callee, len(made)
                    elif type(awaited) is PlainCall:
                        result = awaited.function(awaited.argument)
                    else:
                        error = _foreign(awaited)
                except BaseException as raised:  # noqa: BLE001 - It goes to `body`.
                    error = raised
                continue
            if len(made) > mark:
                forgotten = _drop_forgotten(made, mark)
                error = forgotten if error is None else error
            if stack:
                body, mark = stack.pop()
            elif error is None:
                return result  # type: ignore[no-any-return]
            else:
                raise error
    finally:
        _THREAD.made, error = outer, None
        while stack:  # Only an interrupt between two steps leaves any.
            stack.pop()[0].close()


def _foreign(awaited: object) -> TypeError:
    return TypeError(
        "only calls of recursive functions and of descend can be awaited here, as "
        f"there is no event loop; this awaitable asked one for {describe(awaited)}"
    )


def _drop_forgotten(made: list[Call[Any]], mark: int) -> RuntimeError | None:
    """Discard the calls that a finished body made, and name the first not started."""
    forgotten = [call for call in made[mark:] if call._body is not None]
    del made[mark:]
    for call in forgotten:
        call._start().close()
    if not forgotten:
        return None
    first = forgotten[0]
    return RuntimeError(
        f"{first._name}() was called at {first._code.co_filename}:{first._line} and "
        "never awaited; await it in an async def, or use .run()"
    )


def _without_own_frames(error: BaseException) -> BaseException:
    """Make a traceback read as that of plain recursion, whose repeats Python folds."""
    trace = error.__traceback__ and error.__traceback__.tb_next
    inner = trace and trace.tb_next
    if trace and inner and inner.tb_frame.f_code is Call.__await__.__code__:
        # Assigning to `tb_next` would search the whole traceback for a cycle.
        place = trace.tb_frame, trace.tb_lasti, trace.tb_lineno
        trace = TracebackType(inner.tb_next, *place)
    return error.with_traceback(trace)
