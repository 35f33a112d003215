"""The quick way for equality and hashing: one recursive function for each class.

A function takes a plain node the first time that it is met, and leaves all else to
`Scoped.run`. For `Neg(a)`, it reads about so:

    def function(engine, a, b, depth):
        if type(b) is not Neg or depth <= 0 or a in engine.seen:
            return engine.run((None, a, b, None), depth)
        engine.seen.add(a)
        x, y = a.a, b.a
        r0 = compiled[type(x)](engine, x, y, depth - 1)
        return hash((seed, r0))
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
from ._traversal import Compiled, call_text


def compile_engine(
    name: str,
    leaf: Callable[[Any, Any], Any],
    shortcut: Callable[[FieldInfo], str],
    combine: Callable[[type, list[str]], str],
) -> ByClass[Compiled]:
    """The functions of an engine, each called as `(engine, a, b, depth)`.

    `shortcut` and `combine` write source text: `RESULT if TEST else`, or nothing, for
    the leaves `x` and `y` of a field; and the result for a node. The function for a
    node that holds only leaves may be given `None` for its engine.
    """

    def for_tuple(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
        if type(b) is not tuple or len(a) != len(b):
            return _slowly(engine, a, b, depth)
        if a and (depth <= 0 or id(a) in engine.seen):
            return _slowly(engine, a, b, depth)
        engine.seen.add(id(a))
        results: list[Any] = []
        for x in a:
            function = compiled[type(x)]
            if function is _exporting:
                return _slowly(engine, a, b, depth)
            results.append(function(engine, x, b[len(results)], depth - 1))
        return engine.combine(a, results)

    def for_class(cls: type) -> Compiled:
        layout, plan = LAYOUTS[cls], PLANS[cls]
        if layout.is_leaf or layout.kind == "singleton":
            return lambda engine, a, b, depth: leaf(a, b)
        if not plan.is_plain:
            return _exporting if plan.exports else _slowly
        if cls is tuple:
            return for_tuple
        code = Function(f"{cls.__name__}.{name}", ["engine", "a", "b", "depth"])
        key, other = layout.key("a"), f"type(b) is not {code.bind(cls)}"
        slowly = "return engine.run((None, a, b, None), depth)"
        if plan.is_flat:
            code.add(f"if {other}: {slowly}")
        else:
            code.add(
                "seen = engine.seen",
                f"if {other} or depth <= 0 or {key} in seen: {slowly}",
                f"seen.add({key})",
                "last_x, last_y, last = engine.last_flat",
            )
        for slot, field in enumerate(layout.fields):
            if field in layout.branches:
                call = call_text(code, compiled, "x, y")
                result = f"last if x is last_x and y is last_y else {call}"
            else:
                result = f"{shortcut(field)} {code.bind(leaf)}(x, y)"
            code.add(f"x, y = a.{field.name}, b.{field.name}", f"r{slot} = {result}")
        code.add(f"result = {combine(cls, [f'r{n}' for n in range(len(plan.stages))])}")
        if plan.is_flat:
            code.add("if engine is not None: engine.last_flat = a, b, result")
        code.add("return result")
        return code.compile()

    compiled = ByClass(for_class)
    return compiled


def _slowly(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
    return engine.run((None, a, b, None), depth)


def _exporting(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
    """As `_slowly`; but a tuple that holds such a node must go that way as a whole."""
    return _slowly(engine, a, b, depth)
