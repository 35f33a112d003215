"""Views with `equals`."""

import inspect
from pathlib import Path

import pytest
import stubgen_runtime as rt

SCHEMA = """
hooks: HOOKS
enums: {Op: [Add, Mul]}
types:
  Expr: {abstract: true, from: {int: const}}
  Const: {base: Expr, fields: {value: int | float | bool | str | None}}
  BinOp:
    base: Expr
    fields:
      op: Op
      a: Expr
      b: Expr
      from: {type: "list[int]", default: [], kw_only: true}
      size: {type: int, derive: size(from)}
  Holder: {fields: {sum: {type: Plus, default: "Plus(1, b=Zero())"}}}
views:
  Plus: {of: BinOp, equals: {op: Add}}
  Times: {of: BinOp, equals: {op: Op.Mul}}
  Zero: {of: Const, equals: {value: 0}}
  RealZero: {of: Const, equals: {value: 0.0}}
  Untrue: {of: Const, equals: {value: false}}
  Nothing: {of: Const, equals: {value: null}}
  Text: {of: Const, where: {value: str}}
  PlusZero: {of: Plus, where: {b: Zero}}
  Successor: {of: Plus, equals: {b: 1}}
  Twice: {of: BinOp, equals: {op: Mul, a: Const(2)}}
  Thrice: {of: Times, equals: {a: Const(value=3)}}
  Marked: {of: BinOp, equals: {from_: [1, 2], size: 2}}
variants:
  Arithmetic: Plus | Times
  Falsy: Zero | RealZero | Untrue | Nothing | Text
  Multiple: Twice | Thrice
"""
HOOKS = """
from PACKAGE.m import Const
const = Const.new
size = len
"""


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA, hooks=HOOKS)


def test_a_pinned_field_is_no_parameter(m):
    assert list(inspect.signature(m.Plus.new).parameters) == ["a", "b", "from_"]
    assert list(inspect.signature(m.Successor.new).parameters) == ["a", "from_"]
    assert rt.structural_equal(m.Successor(5), m.BinOp("Add", 5, 1))
    assert m.Marked.new("Mul", 1, 2).from_ == (1, 2)
    assert rt.structural_equal(m.Holder().sum, m.BinOp("Add", 1, 0))


def test_a_pinned_field_is_no_positional_pattern(m):
    def simplify(node):
        match node:
            case m.PlusZero(a, _):
                return a.value
            case m.Twice(b):
                return 2 * b.value

    nodes = m.BinOp("Add", 7, 0), m.BinOp("Mul", 2, 4), m.BinOp("Mul", 7, 0)
    assert list(map(simplify, nodes)) == [7, 8, None]


@pytest.mark.parametrize(
    ("value", "view"),
    [
        (0, "Zero"),
        (0.0, "RealZero"),
        (False, "Untrue"),
        (None, "Nothing"),
        (-0.0, None),
    ],
)
def test_values_that_python_calls_equal_are_told_apart(m, value, view):
    views = ["Zero", "RealZero", "Untrue", "Nothing"]
    passed = [name for name in views if isinstance(m.Const(value), getattr(m, name))]
    assert passed == [view] * bool(view)


def test_a_view_derives_from_those_that_its_values_imply(m):
    assert m.Times in m.Twice.__mro__
    assert m.Plus not in m.Twice.__mro__


def test_two_spellings_of_one_value_overlap(cli, workdir):
    Path("m.yaml").write_text(SCHEMA.replace("value=3", "value=2"))
    assert "Multiple has overlapping alternatives" in cli("generate", "m.yaml").stderr


@pytest.mark.parametrize(
    ("old", "new", "output"),
    [
        ("op: Op.Mul", "op: Mul", "No changes."),
        ("Const(2)", "Const(4)", "Twice refuses nodes that it admitted"),
        ("[1, 2], size: 2", "[1, 2]", "Marked admits nodes that it refused"),
    ],
)
def test_compat_compares_the_values(cli, workdir, old, new, output):
    for name, text in (("old", SCHEMA), ("new", SCHEMA.replace(old, new))):
        Path(f"{name}.yaml").write_text(f"module: m{text}")
    assert output in " ".join(cli("compat", "old.yaml", "new.yaml").output.split())
