"""Functions specialised to one class, built from source text as attrs does."""

from __future__ import annotations

import keyword
import linecache
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from .lazy import LazyHook


class Function:
    """A function being written. Objects reach its source only through `bind`."""

    def __init__(self, name: str, parameters: Iterable[str]) -> None:
        self._name = name
        self._parameters = list(parameters)
        self._lines: list[str] = []
        self._globals: dict[str, Any] = {}
        self._bound: dict[int, tuple[str, object]] = {}
        self._taken = set(self._parameters)

    def reserve(self, name: str) -> str:
        """`name`, with as many underscores after it as make it a new name."""
        name = name if name.isidentifier() else "value"
        while name in self._taken or keyword.iskeyword(name):
            name += "_"
        self._taken.add(name)
        return name

    def bind(self, value: object, name: str = "") -> str:
        """A global for `value`, called `name` if that is free."""
        if id(value) in self._bound:
            return self._bound[id(value)][0]
        name = self.reserve(name or f"_{len(self._globals)}")
        self._bound[id(value)] = name, value
        self._globals[name] = value
        if isinstance(value, LazyHook):
            # A hooks module may build nodes while it is still being imported,
            # so a hook is looked up only when it is needed.
            def first_call(*args: Any, **kwargs: Any) -> Any:
                self._globals[name] = value.function
                return value.function(*args, **kwargs)

            self._globals[name] = first_call
        return name

    def add(self, *lines: str) -> None:
        self._lines.extend(f"    {line}\n" for line in lines)

    def compile(self) -> Callable[..., Any]:
        short_name = self._name.rpartition(".")[2]
        short_name = short_name if short_name.isidentifier() else "function"
        lines = [f"def {short_name}({', '.join(self._parameters)}):\n", *self._lines]
        code = compile("".join(lines), _remember(self._name, lines), "exec")
        defined: dict[str, Callable[..., Any]] = {}
        exec(code, self._globals, defined)  # noqa: S102
        function = defined[short_name]
        function.__qualname__ = self._name
        function.__code__ = function.__code__.replace(co_name=self._name)
        return function


def _remember(name: str, lines: list[str]) -> str:
    """Put source where tracebacks and debuggers look, and return its file name."""
    for number in count(1):  # Two packages may use one type key.
        filename = f"<{name}>" if number == 1 else f"<{name} {number}>"
        entry = sum(map(len, lines)), None, lines, filename
        if linecache.cache.setdefault(filename, entry) == entry:
            break
    return filename
