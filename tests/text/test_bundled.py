"""The syntax of `stubgen_ir`, and the round trip for it and for every example."""

import importlib
import tomllib
from pathlib import Path

import pytest
import stubgen_ir
import stubgen_runtime as rt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from my_ext import PairType
from stubgen_ir import ir, prim, relax, tirx
from stubgen_runtime._core.package import stored_classes, with_uses
from stubgen_runtime.testing import nodes

ROOT = Path(__file__).parents[2]
JOBS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["ir-stubgen"]

MODULE = """\
module {
  @double: prim_func(a: Buffer([(n: int64)], float32)) {
    for i: int64 in Parallel range(int64(0), n, int64(1)) {
      a[i] = a[i] * 2.0
    }
  }
  @main: function(x: Tensor([(n: int64), int64(4)], float32, ndim=2)) do {
    dataflow {
      flow y = Op["relax.exp"](x)
      z = @double(y)
    }
    yield z
  }
}"""


def test_an_expression_reads_as_python_wrote_it():
    i = ir.Var.new("i", "int32")
    assert rt.to_text(i * 3 + 1) == "i * 3 + 1"
    assert rt.to_text(((i + 1) // 2 < i) | (i == 0)) == "((i + 1) // 2 < i) | (i == 0)"


def test_str_is_still_repr():
    module = rt.from_text(MODULE, ir.IRModule)
    for node in rt.structural_walk(module, rt.Node):
        assert str(node) == f"{node}" == repr(node)


def test_a_module_with_a_loop_and_a_dataflow_block():
    module = rt.from_text(MODULE, ir.IRModule)
    assert rt.to_text(module) == MODULE
    assert rt.free_vars(module) == []
    double, main = module.lookup("double"), module.lookup("main")
    assert isinstance(double, tirx.Function) and isinstance(main, relax.Function)
    (loop,) = double.body.seq
    assert loop.end is double.params[0].ty.shape[0] and loop.kind is ir.ForKind.Parallel
    assert isinstance(loop.body.seq[0].value, prim.Mul)
    y, z = main.body.blocks[0].bindings
    assert type(y.var) is relax.DataflowVar and z.value.op in module.functions


def test_a_name_that_equality_counts_survives_a_clash():
    function = tirx.Function.new([])
    module = ir.IRModule.new({ir.GlobalVar.new("f"): function})
    outer = ir.Tuple.new([ir.GlobalVar.new("f"), ir.GenericConst.new(module, "handle")])
    text = rt.to_text(outer)
    assert '@f_1@ir.GlobalVar(name_hint="f")' in text
    rt.assert_structural_equal(
        rt.from_text(text, ir.Expr, free=rt.free_vars(outer)), outer
    )


def test_a_type_of_another_package_needs_that_package():
    import my_ext

    nested = ir.TupleType.new([PairType.new("int32", "bool")])
    with pytest.raises(
        TypeError, match="my_ext.PairType is a type of my_ext; give that"
    ):
        rt.to_text(nested)
    text = rt.to_text(nested, my_ext)
    assert text == "Tuple[my_ext.PairType(int32, bool)]"
    assert rt.from_text(text, ir.Type, my_ext) == nested
    with pytest.raises(rt.TextError, match="plain form of no type"):
        rt.from_text(text, ir.Type)


def roots(package):
    classes = stored_classes(with_uses([package])[:1])
    own = [cls for cls in classes if issubclass(cls, rt.Node)]
    return [cls for cls in own if rt.type_info(cls).base not in own]


def check(cls, package, examples):
    @settings(
        max_examples=examples,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    @given(nodes(cls, package, max_size=24), st.sampled_from([30, 88]))
    def reads_back(node, width):
        try:
            text = rt.to_text(node, package, width=width)
        except ValueError as error:
            assert "of kind 'dag'" in str(error)
            return
        parsed = rt.from_text(text, cls, package, free=rt.free_vars(node))
        rt.assert_structural_equal(parsed, node)

    reads_back()


@pytest.mark.parametrize("cls", [ir.Expr, ir.Stmt])
def test_random_programs_of_the_bundled_ir_read_back(cls):
    check(cls, stubgen_ir, 10)


@pytest.mark.slow
@pytest.mark.parametrize("name", JOBS)
def test_random_programs_of_every_package_read_back(name):
    package = importlib.import_module(JOBS[name].get("package", name))
    for cls in roots(package):
        if not rt.type_info(cls).abstract or cls.__subclasses__():
            check(cls, package, 4)
