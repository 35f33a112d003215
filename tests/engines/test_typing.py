"""mypy passes right handlers, and flags each one that does not fit its class."""

import re
import subprocess
import sys
from pathlib import Path

PROGRAM = """
from typing import TypeAlias, assert_type
import stubgen_runtime as rt
from stubgen_ir import ir, prim

def on_add(node: prim.Add) -> ir.Expr: return node.a
def on_expr(node: ir.Expr) -> ir.Expr: return node

x = ir.Var.new("x", "int32")
rt.structural_map(x, (prim.Add, on_add), (ir.Var, on_expr), (int, lambda v: v + 1))
rt.structural_map(x, (prim.Add | prim.Mul, on_expr), order="pre")
rt.structural_map(x, (prim.Mul, on_add))  # wrong
rt.structural_map(x, (prim.Add, on_add), (ir.Expr, on_add))  # wrong
rt.structural_map(x, order="in")  # wrong
assert_type(next(rt.structural_walk(x, prim.Add)), prim.Add)
assert_type(rt.refresh_vars(x), ir.Var)
assert_type(rt.StructuralKey(x).value, ir.Var)
numbers: dict[ir.Var, int] = {x: 1}
rt.substitute(x, numbers)

Sum: TypeAlias = prim.Add | prim.Sub
def on_sum(node: Sum) -> ir.Expr: return node.a
rt.structural_map(x, (Sum, on_sum))
rt.Dispatcher().register(Sum)(on_sum)

class Pass(rt.Mutator):
    @rt.enter(Sum)
    def variant(self, node: Sum) -> None: ...
    @rt.enter(prim.Add)
    def a(self, node: prim.Add) -> rt.Skip | None: return rt.SKIP
    @rt.leave(ir.PrimExpr)
    def b(self, node: ir.Expr) -> ir.Expr: return node
    @rt.leave(prim.Add | prim.Sub)
    def c(self, node: prim.Add | prim.Sub) -> ir.Expr: return node.a
    @rt.enter(prim.Min)
    @rt.enter(prim.Max)
    def d(self, node: prim.Min | prim.Max) -> None: ...
    @rt.enter(prim.Mul)  # wrong
    def e(self, node: prim.Add) -> None: ...
    @rt.leave(ir.Expr)  # wrong
    def f(self, node: ir.Var) -> ir.Var: return node

class Child(Pass):
    def a(self, node: prim.Add) -> rt.Skip | None: return super().a(node)

bare = rt.Dispatcher()
bare.register(prim.Add)(on_add)
bare.register(prim.Mul)(on_add)  # wrong

evaluate = rt.Dispatcher[[str], int]()
@evaluate.register(ir.IntImm)
def g(node: ir.IntImm, env: str) -> int: return node.value
@evaluate.register(ir.Var)  # wrong
def h(node: ir.IntImm, env: str) -> int: return node.value
@evaluate.register(prim.Add)  # wrong
def i(node: prim.Add, env: str) -> str: return env
assert_type(evaluate(x, ""), int)
evaluate(x, 1)  # wrong
"""


def test_handlers_are_checked(tmp_path):
    path = tmp_path / "program.py"
    path.write_text(PROGRAM)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", path]
    root = Path(__file__).parents[2]
    output = subprocess.run(
        command, cwd=root, capture_output=True, text=True, check=False
    ).stdout
    flagged = set(map(int, re.findall(r"program\.py:(\d+): error", output)))
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert flagged == {n for n, line in lines if line.endswith("# wrong")}, output
