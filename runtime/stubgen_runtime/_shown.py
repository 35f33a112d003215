"""What `str` and IPython show of a node: its text if it has a syntax, or its `repr`."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from ._core.graph import ByClass
from ._core.node import Node, is_view
from ._core.package import with_uses


def _tests(cls: Any) -> list[Callable[[Any], bool]]:
    """A node of this class has a syntax if it passes one of these."""
    table = cls._table_() if "_table_" in vars(cls) else None
    if table and (table.syntax or table.def_syntax):
        return [lambda node: True]
    package, *_ = with_uses([sys.modules[cls.__module__]])
    views: list[Any] = [view for view in package.classes() if is_view(view)]
    return [v._admits_ for v in views if v._view_().syntax and v._form_.cls is cls]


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
