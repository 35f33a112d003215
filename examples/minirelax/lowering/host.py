"""The host functions that lowering adds to a module."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence

import stubgen_runtime as rt
from stubgen_ir import ir, tirx


class HostFunctions:
    """Names each function, and keeps one copy of those that are structurally equal."""

    def __init__(self, taken: Container[str]) -> None:
        self.functions: dict[ir.GlobalVar, ir.BaseFunc] = {}
        self._vars: dict[rt.StructuralKey[tirx.Function], ir.GlobalVar] = {}
        self._taken = taken
        self._counts: Counter[str] = Counter()

    def call(
        self, stem: str, function: tirx.Function, args: Sequence[ir.Expr]
    ) -> ir.Call:
        """A call of `function`, which is added under a name like `stem` if it is new."""
        key = rt.StructuralKey(function)
        if key not in self._vars:
            self._vars[key] = var = ir.GlobalVar.new(self._fresh_name(stem))
            self.functions[var] = function
        return ir.Call.new(self._vars[key], args, ty=function.ret_type)

    def _fresh_name(self, stem: str) -> str:
        while True:
            name = f"{stem}{self._counts[stem] or ''}"
            self._counts[stem] += 1
            if name not in self._taken:
                return name
