"""What `str` and IPython show of a node: its text if it has a syntax, or its `repr`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ._core.graph import ByClass
from ._core.node import Node, is_view


def _tests(cls: Any) -> list[Callable[[Any], bool]]:
    """A node of this class has a syntax if it passes one of these."""
    table = cls._table_() if "_table_" in vars(cls) else None
    if table and (table.syntax or table.def_syntax):
        return [lambda node: True]
    tests = []
    for view in _own_views(cls):
        with suppress(ImportError):  # No node passes a view whose extern is absent.
            if view._view_().syntax and view._form_.cls is cls:
                tests.append(view._admits_)
    return tests


def _own_views(cls: type) -> list[Any]:
    """The views that derive from a class in its own package, which may be unloaded."""
    package = cls.__module__.rpartition(".")[0]
    found: list[Any] = [cls]
    for base in found:
        found += [v for v in base.__subclasses__() if is_view(v) and v not in found]
    return [v for v in found[1:] if v.__module__.rpartition(".")[0] == package]


_TESTS = ByClass(_tests)


def has_syntax(node: Node) -> bool:
    return any(test(node) for test in _TESTS[type(node)])


def node_str(node: Node) -> str:
    if not has_syntax(node):
        return repr(node)
    from ._text.printer import shown

    return shown(node)


def for_ipython(node: Node, printer: Any) -> None:
    """The printer makes each new line, so that a node in a list keeps its indent."""
    first, *others = node_str(node).split("\n")
    printer.text(first)
    for line in others:
        printer.break_()
        printer.text(line)
