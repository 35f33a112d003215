"""Printing and parsing one function of arithmetic, beside xDSL."""

from __future__ import annotations

import io
import random
from collections.abc import Callable
from typing import Any

import stubgen_runtime as rt
from stubgen_ir import ir, prim, tirx

from .measure import Options, best_of, child, duration, heading, ratio, row, timer

_Steps = list[tuple[int, int, int]]
"""For each statement: which operator, and the numbers of its two operands."""
_Pair = tuple[Callable[[], str], Callable[[str], object]]
"""Prints the function, and parses a text."""

_FIRST_PARSE = """
import time
start = time.process_time()
{imports}
{parse}
print(time.process_time() - start)
"""
_OUR_FIRST = _FIRST_PARSE.format(
    imports="import stubgen_runtime as rt; from stubgen_ir import ir",
    parse="rt.from_text('prim_func(a: int32) { return a + a }', ir.Expr)",
)
_THEIR_FIRST = _FIRST_PARSE.format(
    imports="from xdsl.context import Context; from xdsl.dialects import arith, func",
    parse="from xdsl.parser import Parser; c = Context(); c.load_dialect(arith.Arith); "
    "c.load_dialect(func.Func); Parser(c, 'func.func @f(%a: i32) -> i32 "
    "{ %0 = arith.addi %a, %a : i32 func.return %0 : i32 }').parse_op()",
)


def run(options: Options) -> None:
    heading("Text", "xDSL", "ir-stubgen", "Ratio", "Target")

    def compare(label: str, theirs: Any, ours: Any, target: str = "0.5") -> None:
        if options.wants(label):
            best = best_of(options.rounds, {"theirs": theirs, "ours": ours})
            times = map(duration, best.values())
            row([label, *times, ratio(best["ours"] / best["theirs"]), target])

    for count in (1_000,) if options.quick else (1_000, 20_000):
        rng = random.Random(count)
        steps = [
            (rng.randrange(3), at + 1, rng.randrange(at + 2)) for at in range(count)
        ]
        (their_print, their_parse), (our_print, our_parse) = _xdsl(steps), _ours(steps)
        compare(f"Print {count:,} statements", timer(their_print), timer(our_print))
        compare(
            f"Parse {count:,} statements",
            timer(their_parse, their_print()),
            timer(our_parse, our_print()),
        )
    compare(
        "Imports, and the first parse",
        lambda: child(_THEIR_FIRST),
        lambda: child(_OUR_FIRST),
        target="none",
    )


def _ours(steps: _Steps) -> _Pair:
    operators = prim.Add, prim.Sub, prim.Mul
    values = [ir.Var.new(f"v{at}", "int32") for at in range(len(steps) + 2)]
    body: list[ir.Stmt] = [
        ir.Bind.new(result, operators[op].new(values[a], values[b]))
        for result, (op, a, b) in zip(values[2:], steps)
    ]
    function = tirx.Function.new(
        values[:2], [*body, ir.Return.new(values[-1])], "int32"
    )
    rt.assert_structural_equal(rt.from_text(rt.to_text(function), ir.Expr), function)
    return lambda: rt.to_text(function), lambda text: rt.from_text(text, ir.Expr)


def _xdsl(steps: _Steps) -> _Pair:
    from xdsl.context import Context
    from xdsl.dialects import arith, builtin, func
    from xdsl.ir import Block, Region
    from xdsl.parser import Parser
    from xdsl.printer import Printer

    operators = arith.AddiOp, arith.SubiOp, arith.MuliOp
    block = Block(arg_types=[builtin.i32] * 2)
    values: list[Any] = [*block.args]
    for op, a, b in steps:
        block.add_op(operation := operators[op](values[a], values[b]))
        values.append(operation.result)
    block.add_op(func.ReturnOp(values[-1]))
    function = func.FuncOp("f", ([builtin.i32] * 2, [builtin.i32]), Region(block))
    context = Context()
    context.load_dialect(arith.Arith)
    context.load_dialect(func.Func)

    def write() -> str:
        Printer(stream := io.StringIO()).print_op(function)
        return stream.getvalue()

    def parse(text: str) -> Any:
        return Parser(context, text).parse_op()

    assert len(parse(write()).body.block.ops) == len(steps) + 1
    return write, parse
