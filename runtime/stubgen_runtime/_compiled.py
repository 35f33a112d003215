"""The quick way for equality and hashing: one recursive function for each class.

A function takes a plain node the first time that it is met, and leaves all else to
`Scoped.run`. For `Add(a, b)`, equality's reads about so:

    def function(engine, a, b, depth):
        if type(b) is not Add or depth <= 0 or a in engine.seen:
            return engine.run((None, a, b, None), depth)
        engine.seen.add(a)
        x = a.a; r0 = compiled[type(x)](engine, x, b.a, depth - 1)
        x = a.b; r1 = compiled[type(x)](engine, x, b.b, depth - 1)
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ._children import LAYOUTS
from ._compile import Function
from ._graph import ByClass
from ._info import FieldInfo
from ._scoped import Scoped
from ._scopes import PLANS

Compiled = Callable[[Any, Any, Any, int], Any]


def compile_engine(
    name: str,
    leaf: Callable[[Any, Any], Any],
    shortcut: Callable[[FieldInfo, str, str], str],
    combine: Callable[[type, list[str]], str],
) -> ByClass[Compiled]:
    """The functions of an engine whose `leaf` needs no state.

    The other two write source text. `shortcut` gives `RESULT if TEST else`, or nothing,
    for the two values of a field. A node that holds only leaves never uses its engine.
    """

    def for_leaf(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
        return leaf(a, b)

    def for_tuple(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
        if type(b) is not tuple or len(a) != len(b) or depth <= 0:
            return _slowly(engine, a, b, depth)
        if a and id(a) in engine.seen:
            return _slowly(engine, a, b, depth)
        for x in a:
            if PLANS[type(x)].exports:
                return _slowly(engine, a, b, depth)
        engine.seen.add(id(a))
        results = []
        for x, y in zip(a, b):
            results.append(compiled[type(x)](engine, x, y, depth - 1))
        return engine.combine(a, results)

    def for_class(cls: type) -> Compiled:
        layout, plan = LAYOUTS[cls], PLANS[cls]
        if layout.is_leaf or layout.kind == "singleton":
            return for_leaf
        if not plan.is_plain:
            return _slowly
        if cls is tuple:
            return for_tuple
        code = Function(f"{cls.__name__}.{name}", ["engine", "a", "b", "depth"])
        table, key = code.bind(compiled), layout.key("a")
        other = f"type(b) is not {code.bind(cls)}"
        slowly = "return engine.run((None, a, b, None), depth)"
        if layout.branches:
            code.add(f"if {other} or depth <= 0 or {key} in engine.seen: {slowly}")
            code.add(f"engine.seen.add({key})")
        else:
            code.add(f"if {other}: {slowly}")
        for slot, field in enumerate(layout.fields):
            y = f"b.{field.name}"
            if field in layout.branches:
                call = f"{table}[type(x)](engine, x, {y}, depth - 1)"
            else:
                call = f"{shortcut(field, 'x', y)} {code.bind(leaf)}(x, {y})"
            code.add(f"x = a.{field.name}; r{slot} = {call}")
        results = [f"r{slot}" for slot in range(len(layout.fields))]
        code.add(f"return {combine(cls, results)}")
        return code.compile()

    compiled = ByClass(for_class)
    return compiled


def _slowly(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
    return engine.run((None, a, b, None), depth)
