"""Functions specialised to one class, built from source text as dataclasses does."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from .lazy import LazyHook


class Function:
    """A function being written. Objects reach its source only through `bind`."""

    def __init__(self, name: str, parameters: Iterable[str]) -> None:
        self._name = name
        self._lines = [f"def function({', '.join(parameters)}):"]
        self._globals: dict[str, Any] = {}

    def bind(self, value: object) -> str:
        """A name for `value`."""
        name = f"_{len(self._globals)}"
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
        self._lines.extend(f"    {line}" for line in lines)

    def compile(self) -> Callable[..., Any]:
        source = "\n".join(self._lines)
        exec(compile(source, f"<{self._name}>", "exec"), self._globals)  # noqa: S102
        function: Callable[..., Any] = self._globals["function"]
        function.__code__ = function.__code__.replace(co_name=self._name)
        return function
