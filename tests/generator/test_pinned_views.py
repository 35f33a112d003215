"""Views that test values, through the table that generated code gives the runtime."""

import pytest
import stubgen_runtime as rt
from stubgen_runtime import v1

SCHEMA = """
hooks: HOOKS
types:
  Expr: {abstract: true, from: {int: const}}
  Const: {base: Expr, fields: {value: int | float}}
  BinOp: {base: Expr, fields: {op: Op, a: Expr, b: Expr}}
  Holder: {fields: {one: PlusZero | None, many: {type: "list[Zero]", default: []}}}
views:
  Plus: {of: BinOp, exact: true}
  Zero: {of: Const, exact: true}
  Naught: {of: Const, exact: true}
  PlusZero: {of: Plus, where: {b: Zero}}
  Next: {of: Plus, exact: true}
  Sums: {of: BinOp, where: {a: Sums | Const}}
  Wrong: {of: Const, exact: true}
enums: {Op: [Add, Sub]}
"""
HOOKS = """
from PACKAGE import m

def const(value):
    return m.Const(value)
"""


@pytest.fixture(scope="module")
def m(build):
    m = build(SCHEMA, hooks=HOOKS)
    tables = {
        m.Plus: v1.ViewTable(m.BinOp, equals={"op": lambda: "Add"}),
        m.Zero: v1.ViewTable(m.Const, equals={"value": lambda: 0}),
        m.Naught: v1.ViewTable(m.Const, equals={"value": lambda: 0.0}),
        m.Next: v1.ViewTable(m.Plus, equals={"b": lambda: 1}),
        m.Sums: v1.ViewTable(m.Plus, where={"a": m.Sums | m.Const}),
        m.Wrong: v1.ViewTable(m.Const, equals={"value": lambda: "0"}),
    }
    for view, table in tables.items():
        view._view_ = staticmethod(lambda table=table: table)
    return m


def test_values_are_compared_structurally(m):
    values = [0, 1, 0.0, -0.0]
    assert [isinstance(m.Const(v), m.Zero) for v in values] == [1, 0, 0, 0]
    assert [isinstance(m.Const(v), m.Naught) for v in values] == [0, 0, 1, 0]
    assert isinstance(m.BinOp("Add", 5, 1), m.Next)
    assert not isinstance(m.BinOp("Add", 5, 2), m.Next)
    assert not isinstance(m.BinOp("Sub", 5, 1), m.Next)
    assert not isinstance(0, m.Zero)


def test_a_field_takes_only_what_has_the_value(m):
    fits = m.BinOp("Add", 5, 0)
    assert m.Holder(fits, [m.Const(0)]).one is fits
    for wrong in m.BinOp("Sub", 5, 0), m.BinOp("Add", 5, 1):
        with pytest.raises(TypeError, match="m.Holder.one: expected m.PlusZero"):
            m.Holder.from_fields(wrong, ())


def test_a_refusal_shows_both_values(m):
    with pytest.raises(TypeError) as error:
        m.Holder(m.BinOp("Sub", 5, 0))
    assert str(error.value) == (
        "m.Holder.one: expected m.PlusZero, got m.BinOp whose op is m.Op.Sub, "
        "not m.Op.Add"
    )
    with pytest.raises(TypeError, match=r"many\[0\].* whose value is 3, not 0$"):
        m.Holder(None, [m.Const(3)])
    with pytest.raises(TypeError, match=r"m.Wrong.value: expected int \| float"):
        isinstance(m.Const(0), m.Wrong)


def test_the_allocators_fill_in_what_is_pinned(m):
    made = m.Next._new_(v1.UNSET, 5, v1.UNSET)
    assert rt.structural_equal(made, m.BinOp("Add", 5, 1))
    assert m.Zero._from_fields_(v1.UNSET).value == 0
    with pytest.raises(TypeError, match="m.Zero.from_fields: .* is 1, not 0"):
        m.Zero._from_fields_(1)


def test_the_narrowest_view_gets_the_node(m):
    name = rt.Dispatcher()
    for cls in m.BinOp, m.Plus, m.PlusZero, m.Next:
        name.register(cls)(lambda node, cls=cls: cls.__name__)
    operands = [("Sub", 0), ("Add", 2), ("Add", 0), ("Add", 1)]
    names = [name(m.BinOp(op, 5, b)) for op, b in operands]
    assert names == ["BinOp", "Plus", "PlusZero", "Next"]


@pytest.mark.parametrize("innermost", ["Add", "Sub"])
def test_a_recursive_view_tests_values_at_any_depth(m, innermost):
    node = m.BinOp(innermost, 0, 0)
    for _ in range(5000):
        node = m.BinOp("Add", node, node)
    assert isinstance(node, m.Sums) == (innermost == "Add")
