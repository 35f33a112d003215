"""Generated code under the real mypy and pyright."""

import re
import shutil
from pathlib import Path

import pytest
from checkers import mypy_errors, pyright_errors, wrong_lines

ROOT = Path(__file__).parents[2]

USAGE = """\
from typing import assert_never, assert_type

import stubgen_runtime as rt
from awkward import lowered, names, pinned, values
from awkward.rt import Neg
from my_ext import PairType
from stubgen_ir import ir, prim

pair = PairType.new(ir.PrimType.int(32), "float32")
x = ir.PrimVar.new("x", "int32")
add = prim.Add.new(x, 1)
operand: ir.PrimExpr = add
variable: ir.Var = x
assert_type(pair.replace(note="hello"), PairType)
assert_type(pair.shallow_copy().first, ir.Type)
assert_type(PairType("int8", "int8"), PairType)
assert_type(ir.Type.into("int8"), ir.Type)
assert_type(add.a.ty, ir.PrimType)
assert_type(add.a.replace(loc=pair.loc), ir.PrimExpr)
assert_type(rt.try_cast(add, ir.PrimVar), ir.PrimVar | None)
assert_type(rt.downcast(add, ir.PrimVar), ir.PrimVar)
assert_type(values.Var.new("v").size, int)
assert_type(names.Node.new(1, 2, 3, 4, 5).Kind, names.Kind)
assert_type(names.Node.new(1, 2, 3, 4, 5).int, int)
assert_type(names.Any.new(None, 1).mine, names.Any | None)
shapes = values.Shapes.new([(1, "int8")], one=1, keyed={values.Var("v"): 2})
assert_type(shapes.pairs[0][0], values.AnyExpr | tuple[values.AnyExpr, ...])
assert_type(shapes.replace(one=iter([1, 2])), values.Shapes)
keyed = {values.Var.new("v"): [names.Switch.On]}
values.Everything.new(table=keyed)

PairType.new("int32")  # wrong
PairType.new("int32", 3)  # wrong
PairType("int32", "int32", colour="red")  # wrong
PairType.from_fields(pair.loc, "int32", pair.second, "")  # wrong
pair.replace(note=3)  # wrong
pair.replace(third="int32")  # wrong
add.replace(ty=x.ty)  # wrong
pair.note = "changed"  # wrong
print(x.name_hint)  # wrong
ir.Var.new("y", dtype="int32")  # wrong
values.Expr.new()  # wrong
values.Shapes.new([], one=1.5)  # wrong
values.Shapes.new([], sum=values.Mul)  # wrong
print(values.Var.new("v") + "one")  # wrong
ir.PrimType.int("32")  # wrong
not_always: ir.PrimExpr = ir.Var.new("y", pair)  # wrong


def complete(node: values.Add) -> int:
    child = node.a
    match child:
        case values.Add(a, b) | values.Mul(a, b):
            return a.size + b.size
        case values.Var() | values.Const() | Neg():
            return 1
        case _:
            assert_never(child)


def simplifies(node: pinned.Term) -> pinned.Term:
    match node:
        case pinned.PlusZero(a, zero):
            assert_type(zero, pinned.Zero)
            plus: pinned.Plus = node
            return pinned.Plus(a, plus.b)
        case pinned.Times(a, b):
            return assert_type(pinned.Times.new(b, a), pinned.Times)
        case _:
            return pinned.Zero()


def keeps_languages_apart(old: pinned.Number) -> None:
    pinned.Plus.new(pinned.Op.Add, old, old)  # wrong
    pinned.Zero(value=0)  # wrong
    lowered.Plus(lowered.Zero(), lowered.Number(1))
    lowered.Plus(lowered.Zero(), old)  # wrong


def misses_a_child(node: values.Add) -> None:
    child = node.a
    match child:
        case values.Add() | values.Mul() | values.Var() | values.Const():
            pass
        case _:
            assert_never(child)  # wrong
"""
WRONG = wrong_lines("usage.py", USAGE)


@pytest.fixture(scope="module")
def project(corpus, tmp_path_factory):
    root = tmp_path_factory.mktemp("checked")
    shutil.copytree(corpus, root, dirs_exist_ok=True)
    for package in (
        "generated/stubgen_ir",
        "runtime/stubgen_ir_hooks",
        "examples/my_ext",
    ):
        others = shutil.ignore_patterns("native")  # It is a project of its own.
        shutil.copytree(ROOT / package, root / Path(package).name, ignore=others)
    (root / "usage.py").write_text(USAGE)
    (root / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}')
    return root


def test_mypy_flags_each_wrong_line_and_nothing_else(project):
    errors = mypy_errors(project, "--strict", ".")
    assert errors.keys() == WRONG, errors


def test_pyright_flags_each_wrong_line_and_nothing_else(project):
    errors = pyright_errors(project)
    assert errors.keys() == WRONG, errors


def test_the_checkers_get_no_suppressions(project):
    for path in [*project.glob("awkward*/*.py"), *project.glob("stubgen_ir/*.py")]:
        text = path.read_text(encoding="utf-8")
        assert not re.search("# *(type|pyright|mypy):", text)
