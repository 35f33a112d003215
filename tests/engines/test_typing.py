"""The checkers pass right passes, with exact types, and flag each wrong line."""

import json
from pathlib import Path

from checkers import mypy_errors, pyright_errors, wrong_lines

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


TOOLS = """
from typing import Any, TypeAlias, assert_type
import stubgen_runtime as rt
from hypothesis import strategies as st
from stubgen_runtime.testing import nodes
from lam import Add, AnyExpr, Const, ConstSum, Expr, Var, lam
from stubgen_ir import ir

Atom: TypeAlias = Var | Const
x = Var("x")

@rt.recursive
async def size(e: AnyExpr, scale: int = 1) -> int:
    if isinstance(e, Add):
        assert_type(await size(e.a), int)
        return sum([await size(child, scale=scale) for child in (e.a, e.b)])
    return scale

@rt.recursive
async def forgets(e: AnyExpr) -> int:
    return size(e)  # wrong

assert_type(rt.from_text("1 + 2", ConstSum), ConstSum)
assert_type(rt.from_text("1", Atom), Atom)
assert_type(size(x), rt.Call[int])
assert_type(size(x).run(), int)
size(x, "1").run()  # wrong
total = size(x) + 1  # wrong

class Counter:
    @rt.recursive
    async def name(self, n: int) -> str:
        return await self.name(n - 1) if n else ""

assert_type(Counter().name(3).run(), str)

class Fold(rt.Mutator):
    @rt.enter(Add)
    async def add(self, node: Add) -> Expr:
        assert_type(await self.descend(node.a), Any)
        assert_type(await self.descend(node.a, expect=Atom), Var | Const)
        assert_type(await self.descend(node.a, expect=ConstSum), ConstSum)
        assert_type(await self.descend([x], expect=list[Var]), list[Var])
        assert_type(await self.descend_children(node), Add)
        return await self.descend(node.b, expect=Expr)

    @rt.leave(Var, cursor=True)
    def var(self, node: Var, cursor: rt.Cursor) -> Var | rt.Splice:
        assert_type(cursor.parent, rt.Node | None)
        assert_type(cursor.path, str)
        return rt.Splice([node])

    @rt.leave(Const, cursor=True)  # wrong
    def lacks_cursor(self, node: Const) -> Const: return node

    @rt.enter(Const)  # wrong
    def lacks_mark(self, node: Const, cursor: rt.Cursor) -> None: ...

class Count(rt.Visitor):
    @rt.enter(Atom, cursor=True)
    async def atom(self, node: Atom, cursor: rt.Cursor) -> rt.Skip:
        assert_type(await self.descend_children(node), None)
        return rt.SKIP

class Lower(rt.Translator, source=lam, target=ir):
    @rt.enter(Add)
    async def add(self, node: Add) -> ir.Expr:
        assert_type(await self.descend_children(node, expect=ir.Call), ir.Call)
        return await self.descend(node.a, expect=Expr)  # wrong

assert_type(Fold().visit(x, expect=Expr), Expr)
assert_type(Lower().visit(x, expect=ir.Expr | None), ir.Expr | None)

def fold(node: ConstSum) -> Const | None: return Const(node.a.value + node.b.value)
def atom(node: Atom) -> None: ...
assert_type(rt.rewrite(x, (ConstSum, fold), (Atom, atom), expect=Expr), Expr)
assert_type(rt.rewrite(x, (Add, lambda add: add.a), limit=3, trace=print), Any)
rt.rewrite(x, (Add, fold))  # wrong
rules = (ConstSum, fold), (Atom, atom)
assert_type(rt.rewrite(x, *rules, expect=Expr), Expr)
overrides, weights = {Const: st.just(Const(1))}, {Add: 3}
assert_type(nodes(Expr, overrides=overrides, weights=weights), st.SearchStrategy[Expr])
assert_type(rt.intern([x]), list[Var])
assert_type(rt.children(x), list[rt.Node])
"""
ROOT = Path(__file__).parents[2]


def test_mypy_flags_each_wrong_line_and_nothing_else(tmp_path):
    programs = {"program": PROGRAM, "tools": TOOLS}
    for name, program in programs.items():
        (tmp_path / f"{name}.py").write_text(program)
    errors = mypy_errors(ROOT, "--follow-imports=silent", *tmp_path.glob("*.py"))
    wrong = wrong_lines("program.py", PROGRAM) | wrong_lines("tools.py", TOOLS)
    assert errors.keys() == wrong, errors


def test_pyright_flags_each_wrong_line_and_nothing_else(tmp_path):
    (tmp_path / "tools.py").write_text(TOOLS)
    paths = [str(ROOT / folder) for folder in ("runtime", "generated", "examples")]
    config = {"typeCheckingMode": "strict", "extraPaths": paths}
    (tmp_path / "pyrightconfig.json").write_text(json.dumps(config))
    errors = pyright_errors(ROOT, "-p", tmp_path)
    assert errors.keys() == wrong_lines("tools.py", TOOLS), errors
