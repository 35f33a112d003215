"""Views that test values, on tvm-ffi."""

import importlib

import pytest
from stubgen_ir import ir
from stubgen_runtime.tvm import to_native, v1

SCHEMA = """
uses: [stubgen_ir]
types:
  Step: {fields: {way: Way, by: int, ty: ir.Type}}
views:
  Rise: {of: Step, exact: true}
  One: {of: ir.IntImm, exact: true}
enums: {Way: [Up, Down]}
"""


@pytest.fixture(scope="module")
def m(root, cli, tirx):
    (root / "pins.yaml").write_text(SCHEMA)
    flags = "--package", "native_pins", "--target", "tvm-ffi", "--host", "tvm_tirx"
    result = cli("generate", root / "pins.yaml", "--out", root, *flags)
    assert result.exit_code == 0, result.output
    importlib.invalidate_caches()
    m = importlib.import_module("native_pins.pins")
    rise = {"way": lambda: "Up", "by": lambda: 1, "ty": lambda: "int32"}
    one = {"value": lambda: 1, "ty": lambda: "int32"}
    m.Rise._view_ = staticmethod(lambda: v1.ViewTable(m.Step, equals=rise))
    m.One._view_ = staticmethod(lambda: v1.ViewTable(ir.IntImm, equals=one))
    return m


def test_a_view_of_our_own_type(m):
    steps = [("Up", 1, "int32"), ("Down", 1, "int32"), ("Up", 2, "int32")]
    steps.append(("Up", 1, "int64"))
    assert [isinstance(m.Step(*step), m.Rise) for step in steps] == [1, 0, 0, 0]
    assert m.Rise._new_(v1.UNSET, v1.UNSET, v1.UNSET).by == 1


def test_a_view_of_the_hosts_type(m):
    numbers = [(1, "int32"), (2, "int32"), (1, "int64")]
    assert [isinstance(to_native(ir.IntImm.new(*n)), m.One) for n in numbers] == [
        1,
        0,
        0,
    ]
    assert m.One._new_(v1.UNSET, v1.UNSET, v1.UNSET).value == 1
