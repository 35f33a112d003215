"""A module or a function comes in; its canonical text goes out, which parses back."""

from __future__ import annotations

import keyword
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

import stubgen_runtime as rt
from stubgen_ir import ir, relax, tirx

from ..visitors import Uses
from .intrinsics import NAMESPACES
from .text import (
    Style,
    exact_text,
    is_effect,
    literal_text,
    python_text,
    type_text,
    value_text,
)


def to_text(program: ir.IRModule | relax.Function) -> str:
    """A module that holds only a `main` which calls nothing is printed as that."""
    if isinstance(program, relax.Function):
        return "\n".join(_function("main", program))
    functions = {var.name_hint: body for var, body in program.functions.items()}
    callees = list(rt.structural_walk(functions, ir.GlobalVar))
    if list(functions) == ["main"] and not callees:
        return "\n".join(_function("main", functions["main"]))
    texts = ["\n".join(_indent(_function(*entry))) for entry in functions.items()]
    return "@I.ir_module\nclass Module:\n" + "\n\n".join(texts)


def _function(name: str, function: ir.BaseFunc) -> Iterator[str]:
    if isinstance(function, tirx.Function):
        return _host_function(name, function)
    return _FunctionPrinter(rt.downcast(function, relax.Function)).lines(name)


def _indent(lines: Iterable[str]) -> Iterator[str]:
    return (f"    {line}" for line in lines)


class _Names:
    """Gives each variable of a function a name of its own: `n`, then `n_1`."""

    def __init__(self) -> None:
        self._given: dict[ir.Var, str] = {}
        self._taken = {*NAMESPACES, "Module", *keyword.kwlist}
        self._suffixes: Counter[str] = Counter()

    def __call__(self, var: ir.Var) -> str:
        if var not in self._given:
            name = stem = _identifier(var.name)
            while name in self._taken:
                self._suffixes[stem] += 1
                name = f"{stem}_{self._suffixes[stem]}"
            self._taken.add(name)
            self._given[var] = name
        return self._given[var]


def _identifier(name: str) -> str:
    normal = unicodedata.normalize("NFKC", name)  # As Python reads identifiers.
    letters = "".join(c if f"_{c}".isidentifier() else "_" for c in normal)
    return letters if letters.isidentifier() else f"v{letters}"


def _header(name: str, params: Iterable[ir.Var], result: ir.Type, style: Style) -> str:
    listed = ", ".join(f"{style.name(p)}: {type_text(p.ty, style)}" for p in params)
    return f"def {name}({listed}) -> {type_text(result, style)}:"


def _host_function(name: str, function: tirx.Function) -> Iterator[str]:
    style = Style(_Names())
    yield "@T.prim_func(private=True)"
    yield _header(name, function.params, function.ret_type, style)
    for statement in function.body.seq if function.body else ():
        if isinstance(statement, ir.Return):
            yield f"    return {value_text(statement.value, style)}"
        else:
            store = rt.downcast(statement, ir.TensorStore)
            target = exact_text(ir.TensorLoad.new(store.dest, store.indices), style)
            yield f"    {target} = {value_text(store.value, style)}"


class _FunctionPrinter:
    def __init__(self, function: relax.Function) -> None:
        self._function = function
        self._name = _Names()
        self._style = Style(self._name)
        self._uses = Uses()
        self._uses.visit(function)
        bound = {binding.var for binding in rt.structural_walk(function, relax.Binding)}
        bound.update(function.params)
        scalars = rt.structural_walk(function, ir.PrimVar)
        self._symbols = [var for var in scalars if var not in bound]

    def lines(self, name: str) -> Iterator[str]:
        function = self._function
        yield "@R.function" if function.is_pure else "@R.function(pure=False)"
        style = Style(self._name, is_quoted=self._symbols.__contains__)
        yield _header(name, function.params, function.ret_ty, style)
        yield from _indent(self._body())

    def _body(self) -> Iterator[str]:
        function = self._function
        if attrs := function.attrs.dict:
            pairs = (f"{python_text(k)}: {python_text(v)}" for k, v in attrs.items())
            yield f"R.func_attr({{{', '.join(pairs)}}})"
        for symbol in self._symbols:
            yield f"{self._name(symbol)} = T.{symbol.ty.dtype}()"
        yield from self._blocks(function.body)
        yield f"return {value_text(function.body.body, self._style)}"

    def _blocks(self, seq: relax.SeqExpr) -> Iterator[str]:
        for block in seq.blocks:
            lines = chain.from_iterable(map(self._binding, block.bindings))
            if not isinstance(block, relax.DataflowBlock):
                yield from lines
                continue
            yield "with R.dataflow():"
            yield from _indent(lines)
            outputs = (b.var for b in block.bindings if type(b.var) is ir.Var)
            yield f"    R.output({', '.join(map(self._name, outputs))})"

    def _binding(self, binding: relax.Binding) -> Iterator[str]:
        var, style = binding.var, self._style
        match binding:
            case relax.MatchCast(_, value, ty):
                operands = f"{value_text(value, style)}, {type_text(ty, style)}"
                yield f"{self._target(var)} = R.match_cast({operands})"
            case relax.VarBinding(_, relax.If(cond, yes, no)):
                yield f"if {value_text(cond, style)}:"
                yield from _indent(self._branch(var, yes))
                yield "else:"
                yield from _indent(self._branch(var, no))
            case relax.VarBinding(_, value):
                is_dropped = var.name == "_" and var not in self._uses.found
                if is_dropped and is_effect(value) and type(var) is ir.Var:
                    yield exact_text(value, style)
                else:
                    yield self._assignment(var, value)

    def _branch(self, var: ir.Var, branch: relax.SeqExpr) -> Iterator[str]:
        self._name(var)  # The result has first claim to its name.
        yield from self._blocks(branch)
        yield self._assignment(var, branch.body)

    def _assignment(self, var: ir.Var, value: ir.Expr) -> str:
        if isinstance(value, ir.IntImm) and value.ty == var.ty:
            return f"{self._target(var)} = {literal_text(value)}"
        return f"{self._target(var)} = {exact_text(value, self._style)}"

    def _target(self, var: ir.Var) -> str:
        return f"{self._name(var)}: {type_text(var.ty, self._style)}"
