"""How node classes get on with the rest of Python: other classes, help and debuggers."""

import enum
import importlib
import inspect
import pydoc
import sys
import traceback
from fractions import Fraction
from typing import TypeVar

import ml_dtypes
import numpy as np
import pytest
import stubgen_runtime as rt
from backends import run_on
from stubgen_ir import ir
from typing_extensions import TypeAliasType

SCHEMA = """
hooks: HOOKS
types:
  Expr: {abstract: true, from: {int: whole, float: part}}
  Const:
    base: Expr
    fields: {value: int | float}
    check: positive(value)
    statics: {one: one}
    properties: {twice: twice}
  Array: {base: Expr, methods: {__getitem__: load}}
  Local: {base: Array}
  Load: {base: Expr, fields: {of: Array, index: Expr}}
  Row: {fields: {items: "list[Expr]"}, methods: {__getitem__: item}}
  Nothing: {methods: {__getitem__: stop}}
  Shadows: {fields: {type: int, isinstance: Expr, node: Const, Expr: str, blank: bool}}
  Values:
    fields:
      b: {type: bool, default: no}
      i: {type: int, default: 0}
      f: {type: float, default: 0.0}
      s: {type: str, default: ""}
      y: {type: bytes | None, default: null}
      d: {type: dtype, default: bool}
      mode: {type: Mode, default: Up}
      number: {type: int | float | None, default: null}
      by_name: {type: "dict[str, list[int]]", default: {}}
      names: {type: "list[str]", default: []}
      pairs: {type: "list[tuple[str, int]]", default: []}
enums: {Mode: {Down: 1, Up: 2}}
"""
HOOKS = '''
from PACKAGE import m

def whole(value): return m.Const(value)
def part(value): return m.Const(value)
def load(array, index): return m.Load(array, index)
def item(row, index): return row.items[index]
def stop(nothing, index): raise StopIteration

def positive(value):
    if value < 0:
        raise ValueError("negative")

def one(inexact: bool = False):
    """The number one."""
    return m.Const(1.0 if inexact else 1)

def twice(const):
    """Double the value."""
    return 2 * const.value
'''


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA, hooks=HOOKS)


class Colour(str, enum.Enum):
    RED = "red"


class Size(enum.IntEnum):
    ONE = 1


@pytest.mark.parametrize(
    ("field", "given", "stored"),
    [
        ("b", np.bool_(True), True),
        ("i", np.uint64(2**63), 2**63),
        ("i", Size.ONE, 1),
        ("f", np.float32(0.5), 0.5),
        ("f", np.float64("nan"), float("nan")),
        ("f", ml_dtypes.bfloat16(1.5), 1.5),
        ("number", ml_dtypes.float8_e4m3fn(2), 2.0),
        ("f", np.int8(3), 3.0),
        ("s", np.str_("a"), "a"),
        ("s", Colour.RED, "red"),
        ("y", np.bytes_(b"a"), b"a"),
        ("d", np.str_("int8"), "int8"),
        ("number", np.int64(1), 1),
        ("number", np.float16(1), 1.0),
        ("by_name", {np.str_("a"): np.arange(2)}, {"a": (0, 1)}),
        ("names", {"b": 1, "a": 2}.keys(), ("b", "a")),
        ("names", rt.FrozenMap({"b": 1, "a": 2}).keys(), ("b", "a")),
        ("pairs", {"b": 1, "a": 2}.items(), (("b", 1), ("a", 2))),
    ],
)
def test_a_value_in_another_class_is_stored_as_the_plain_one(m, field, given, stored):
    assert repr(getattr(m.Values(**{field: given}), field)) == repr(stored)


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("i", np.bool_(True)),
        ("i", np.float64(1)),
        ("i", np.array([1])),
        ("i", np.timedelta64(1, "s")),
        ("b", np.int8(1)),
        ("f", np.int64(2**53 + 1)),
        ("f", Fraction(1, 3)),
        ("number", np.bool_(True)),
        ("mode", Size.ONE),
        ("names", {"a", "b"}),
    ],
)
def test_a_value_that_is_not_exactly_the_plain_one_is_refused(m, field, given):
    with pytest.raises(TypeError, match=f"m.Values.{field}: "):
        m.Values(**{field: given})


def test_conversions_enums_and_operators_take_numpy_numbers(m):
    assert repr(m.Expr.into(np.int64(1)).value) == "1"
    assert repr(m.Expr.into(np.float32(1)).value) == "1.0"
    assert m.Values(mode=np.int8(1)).mode is m.Mode.Down
    with pytest.raises(TypeError):
        m.Values(i=m.Mode.Down)
    n = ir.Var.new("n", "int64")
    assert rt.structural_equal(n + np.int8(1), n + 1)
    assert rt.structural_equal(np.int8(1) + n, 1 + n)


def test_an_alias_is_the_type_that_it_names(m):
    t = TypeVar("t")
    atom = TypeAliasType("atom", m.Const | m.Array)
    many = TypeAliasType("many", list[t], type_params=(t,))
    one = m.Const(1)
    assert rt.downcast(one, atom) is rt.try_cast(one, atom | m.Row) is one
    assert rt.try_cast(m.Row([]), atom) is None
    assert rt.into([one], many[atom]) == (one,)
    name = rt.Dispatcher()
    name.register(atom | m.Row)(lambda node: "handled")
    assert name(m.Local()) == name(m.Row([])) == "handled"


def test_help_shows_the_hooks_own_words(build):
    m = build(SCHEMA, hooks=HOOKS)
    page = pydoc.render_doc(m.Const, renderer=pydoc.plaintext)
    assert "The number one." in page and "Double the value." in page
    assert str(inspect.signature(m.Const.one)) == "(inexact: bool = False)"
    assert m.Const.one().twice == 2
    for member in m.Const.new, m.Const.from_fields, m.Const.replace:
        assert member.__doc__ in page


def test_a_node_that_takes_any_index_is_not_iterable(m):
    for array in m.Array(), m.Local():
        assert array[3].index.value == 3
        for use in list, lambda a: 1 in a:
            with pytest.raises(TypeError, match="is not (a container or )?iterable"):
                use(array)
        with pytest.raises(TypeError, match=r"m.Row.items: expected list\[m.Expr\]"):
            m.Row(array)


def test_a_node_whose_indices_end_is_iterable(m):
    assert [const.value for const in m.Row([1, 2])] == [1, 2]
    assert list(m.Nothing()) == []


def frames_of_a_failed_check(m):
    with pytest.raises(ValueError, match="negative") as error:
        m.Const(-1)
    frames = traceback.extract_tb(error.value.__traceback__)
    return [(frame.name, frame.line) for frame in frames]


def test_a_traceback_shows_the_hook_and_any_allocator_in_python(m):
    python = run_on("python", frames_of_a_failed_check, m)
    assert ("m.Const.new", "positive(value)") in python
    assert python[-1] == frames_of_a_failed_check(m)[-1]
    assert python[-1][0] == "positive"


def test_a_field_may_have_a_name_that_the_allocator_uses(m):
    made = m.Shadows(1, 2, m.Const(3), "4", True).replace(isinstance=5)
    assert (made.type, made.isinstance.value, made.node.value) == (1, 5, 3)


def test_reloading_in_place_says_to_restart(build):
    m = build("types: {A: {fields: {a: int}}, B: {}}")
    assert importlib.reload(m).A(1).a == 1
    # As IPython's autoreload does.
    for name in [name for name in vars(m) if not name.startswith("__")]:
        del vars(sys.modules[m.__name__])[name]
    with pytest.raises(ImportError, match="restart Python"):
        importlib.reload(m)
