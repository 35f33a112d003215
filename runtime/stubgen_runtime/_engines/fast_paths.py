"""The quick way for equality and hashing: one recursive function for each class.

A function takes the common case, which is an ordinary node met for the first time and
outside any `def` field. All else goes to `Scoped.run`. For `Neg(a)`, it reads about so:

    def function(engine, a, b, depth):
        if type(b) is not Neg or not depth or a in engine.seen:
            return engine.run((None, a, b, None), depth)
        engine.seen.add(a)
        x, y = a.a, b.a
        r0 = compiled[type(x)](engine, x, y, depth - 1)
        return hash((seed, r0))
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .._core.compile import Function
from .._core.graph import ByClass
from .._core.info import FieldInfo
from .children import LAYOUTS
from .scope_plans import PLANS
from .scoped_traversal import Definition, Scoped
from .traversal import DEPTH, Compiled, call_text

_SLOWLY = "return engine.run((None, a, b, None), depth)"


@dataclass
class Compiler:
    """Writes the functions of one engine, each called as `(engine, a, b, depth)`."""

    leaf: Callable[[Any, Any], Any]
    shortcut: Callable[[FieldInfo], str]
    """Gives the text `RESULT if TEST else`, or nothing, for the leaves `x` and `y`."""
    combine: Callable[[type, list[str]], str]
    """Gives the text of `Scoped.combine`."""
    opaque_kind: str = ""
    has_two_sides: bool = False
    """If not, `b` is `a`, and the functions need not look at it."""

    @cached_property
    def functions(self) -> ByClass[Compiled]:
        """The function for a flat node may be given `None` for its engine."""
        return ByClass(self._for_class)

    @cached_property
    def _for_definitions(self) -> ByClass[Compiled]:
        """For each class of variable, a function that takes its fields."""

        def for_class(cls: type) -> Compiled:
            code = self._begin(cls)
            code.add("depth += 1")  # It does not look for sharing, so it is no level.
            return self._for_node(cls, code)

        return ByClass(for_class)

    def _for_class(self, cls: type) -> Compiled:
        plan, leaf = PLANS[cls], self.leaf
        if plan.is_leaf or plan.kind == self.opaque_kind:
            return lambda engine, a, b, depth: leaf(a, b)
        if cls is tuple:
            return self._for_tuple()
        if plan.kind == "var":
            return _use
        let = plan.let
        if not plan.is_plain and not let:
            return _exporting if plan.exports else _slowly

        code = self._begin(cls)
        if let:
            x, y = (f"type({side}.{let.field.name})" for side in "ab")
            is_plain = f"{code.bind(PLANS)}[{x}].is_plain_variable"
            # `run` follows a long chain of lets, and has depth left for their values.
            code.add(f"if depth < {DEPTH // 2} or {x} is not {y}: {_SLOWLY}")
            code.add(f"if not {is_plain}: {_SLOWLY}")
        if not plan.is_flat:
            # Looking for sharing at every fourth level still bounds the work repeated,
            # and spares most nodes a cache miss in a large set.
            key = LAYOUTS[cls].key("a")
            code.add(
                "if not depth & 3:",
                f"    if not depth or {key} in engine.seen: {_SLOWLY}",
                f"    engine.seen.add({key})",
            )
        return self._for_node(cls, code)

    def _for_node(self, cls: type, code: Function) -> Compiled:
        plan, branches = PLANS[cls], LAYOUTS[cls].branches
        if branches:
            code.add("last_x, last_y, last = engine.last_flat")
        for stage in plan.stages:
            field, result = stage.field, f"r{stage.slot}"
            y = f"b.{field.name}" if self.has_two_sides else "x"
            code.add(f"x = a.{field.name}; y = {y}")
            if stage.binds:
                code.add(
                    f"{result} = {call_text(code, self._for_definitions, 'x, y')}",
                    f"group = [{code.bind(Definition)}(x, y, None, ())]",
                    "mark = engine.scope",
                )
                continue
            if field in branches:
                call = call_text(code, self.functions, "x, y")
                is_last = "x is last_x" + " and y is last_y" * self.has_two_sides
                line = f"{result} = last if {is_last} else {call}"
            else:
                line = f"{result} = {self.shortcut(field)} {code.bind(self.leaf)}(x, y)"
            if stage.sees:
                code.add("engine.show(group)", line, "engine.return_to(mark)")
            else:
                code.add(line)
        results = [f"r{slot}" for slot in range(len(plan.stages))]
        result = self.combine(cls, results)
        if plan.is_flat:
            code.add(f"result = {result}")
            code.add("if engine is not None: engine.last_flat = a, b, result")
        code.add(f"return {'result' if plan.is_flat else result}")
        return code.compile()

    def _for_tuple(self) -> Compiled:
        code = self._begin(tuple)
        code.add(
            f"if len(a) != len(b): {_SLOWLY}",
            "results = []",
            "if a and (len(a) > 4 or not depth & 3):",
            f"    if not depth or id(a) in engine.seen: {_SLOWLY}",
            "    engine.seen.add(id(a))",
            "for x in a:",
            f"    function = {code.bind(self.functions.get)}(type(x))",
            f"    function = function or {code.bind(self.functions)}[type(x)]",
            f"    if function is {code.bind(_exporting)}: {_SLOWLY}",
            "    results.append(function(engine, x, b[len(results)], depth - 1))",
            f"return {self.combine(tuple, ['*results'])}",
        )
        return code.compile()

    def _begin(self, cls: type) -> Function:
        code = Function(f"{cls.__name__}.structure", ["engine", "a", "b", "depth"])
        if self.has_two_sides:
            code.add(f"if type(b) is not {code.bind(cls)}: {_SLOWLY}")
        return code


def _use(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
    if (binder := engine.bound.get(a)) and type(b) is type(a):
        return engine.use_of(binder, a, b)
    if known := engine.scope.free_memo.get(engine.key(a, b, None)):
        engine.assumes = True
        return known[0]
    return engine.run((None, a, b, None), depth)


def _slowly(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
    return engine.run((None, a, b, None), depth)


def _exporting(engine: Scoped, a: Any, b: Any, depth: int) -> Any:
    """As `_slowly`; but a tuple that holds such a node must go that way as a whole."""
    return _slowly(engine, a, b, depth)
