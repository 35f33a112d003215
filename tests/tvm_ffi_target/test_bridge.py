"""Programs between `stubgen_ir` and apache-tvm-tirx."""

from fractions import Fraction

import pytest
import stubgen_ir
import stubgen_runtime as rt
import tvm_ffi
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from stubgen_ir import ir, prim, relax
from stubgen_ir import tirx as python_tirx
from stubgen_runtime.testing import nodes
from stubgen_runtime.tvm import from_native, to_native

pytestmark = pytest.mark.usefixtures("tirx")


def fill(kind):
    out = ir.Var.new("out", python_tirx.TensorType.new([2], "int32"))
    i = ir.Var.new("i", "int32")
    loop = ir.For.new(i, 0, 2, ir.TensorStore.new(out, [i], i * 3), kind=kind)
    return python_tirx.Function.new([out], loop)


def module(function):
    return ir.IRModule.new({ir.GlobalVar.new("main"): function})


def test_a_function_goes_through_a_cpp_pass_and_back(tirx):
    passes = tirx.tirx.transform
    native = to_native(module(fill("Unrolled")))
    done = passes.StmtSimplify()(passes.UnrollLoop()(native))
    function = from_native(done, stubgen_ir).lookup("main")
    stores = list(rt.structural_walk(function, ir.TensorStore))
    assert [(s.indices[0].value, s.value.value) for s in stores] == [(0, 0), (1, 3)]
    assert all(store.dest is function.params[0] for store in stores)
    assert not list(rt.structural_walk(function, ir.For))


def test_it_builds_what_tvm_reads_from_json(tirx):
    attrs = {"dtype": rt.DType("void"), "list": [1.5, None, b"b"], "big": 2**70}
    program = module(fill("Parallel").replace(attrs=attrs))
    native = to_native(program)
    assert tvm_ffi.structural_equal(native, tirx.ir.load_json(rt.to_json(program)))
    rt.assert_structural_equal(from_native(native, stubgen_ir), program)


LOADABLE = {
    **{
        cls: st.nothing()
        for cls in stubgen_ir._package_.classes()
        if cls.__module__ == relax.__name__ and "_declared_" in vars(cls)
    },
    ir.Op: st.just(ir.Op.new("prim.exp")),
    ir.EnvFunc: st.just(ir.EnvFunc.new("ffi.DeepCopy")),
}


@settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(function=nodes(python_tirx.Function, stubgen_ir, overrides=LOADABLE))
def test_random_functions_cross_as_they_do_in_json(tirx, function):
    """The comparison is not with `function`, since TVM flattens nested blocks."""
    native, loaded = to_native(function), tirx.ir.load_json(rt.to_json(function))
    assert tvm_ffi.structural_equal(native, loaded, map_free_vars=True)
    saved = rt.from_json(tirx.ir.save_json(loaded), stubgen_ir)
    rt.assert_structural_equal(from_native(native, stubgen_ir), saved)


def test_other_python_objects_come_back_as_they_went():
    held = {"fraction": Fraction(1, 3), "function": len, "set": {1}}
    back = from_native(to_native(ir.DictAttrs.new(held)), stubgen_ir).dict
    assert [back[name] is value for name, value in held.items()] == [True] * 3


def test_sharing_is_kept_and_paths_are_never_counted():
    node = x = ir.Var.new("x", "int32", loc=ir.SourceLoc.new("a.py", 1, 2, 3, 4))
    for _ in range(200):
        node = prim.Add.new(node, node)
    native, native_x = to_native([node, x])
    assert native.a.same_as(native.b)
    back, back_x = from_native([native, native_x], stubgen_ir)
    for _ in range(200):
        assert back.a is back.b
        back = back.a
    assert back is back_x and back.loc == x.loc


def test_operators_are_the_hosts_own(tirx):
    op = ir.Op.new("prim.exp")
    assert to_native(op).same_as(tirx.ir.Op.get("prim.exp"))
    assert from_native(to_native(op), stubgen_ir) is op
    with pytest.raises(
        ValueError, match=r"(?s)the host refuses this ir\.Op: .*no\.such"
    ):
        to_native(ir.Op.new("no.such"))


def chain(length):
    node = x = ir.Var.new("x", "int32")
    for _ in range(length):
        node = node + x
    return node


def test_a_deep_program_is_refused(tirx):
    deepest = to_native(chain(997))
    loaded = tirx.ir.load_json(tirx.ir.save_json(deepest))  # The first to overflow.
    assert tvm_ffi.structural_equal(loaded, deepest, map_free_vars=True)
    for length in (998, 20_000):
        with pytest.raises(ValueError, match="over 1000 levels deep"):
            to_native(chain(length))


def test_reading_back_has_no_limit():
    program = chain(2500)
    back = from_native(to_native(program, max_depth=3000), stubgen_ir)
    assert rt.structural_equal(back, program, map_free_vars=True)


def test_new_types_cross_by_key(generated, my_ext):
    python = generated("my_ext", "python")
    var = ir.Var.new("p", python.PairType.new("int8", "bool", "note"))
    native = to_native(var)
    assert (type(native.ty), native.ty.note) == (my_ext.PairType, "note")
    back = from_native(native, python).ty
    assert (back, back.note) == (var.ty, "note")
    with pytest.raises(ValueError, match=r"unknown type 'my_ext\.PairType'; looked in"):
        from_native(native, stubgen_ir)
    with pytest.raises(TypeError, match="packages of the Python target"):
        from_native(native, my_ext)


def test_enums_and_singletons_cross_by_key(generated):
    python, native = (generated("shapes", host) for host in ("python", "alone"))
    node = python.Everything.new(
        side="Right", level=5, levels=["Plus"], dtypes=["bool"]
    )
    crossed = to_native(node)
    assert (crossed.side, crossed.level) == (native.Side.Right, native.Level.High)
    rt.assert_structural_equal(from_native(crossed, python), node)
    assert to_native(python.Symbol.new("s")).same_as(native.Symbol.new("s"))


def test_an_any_field_keeps_what_no_package_has(tirx):
    target = tirx.target.Target("c")
    function = to_native(fill("Default")).with_attr("target", target)
    back = from_native(function, stubgen_ir)
    assert back.attrs.dict["target"].same_as(target)
    assert to_native(back).attrs["target"].same_as(target)
    with pytest.raises(ValueError, match=r"unknown type 'target\.Target'"):
        from_native(target, stubgen_ir)


def test_a_type_that_the_host_lacks():
    with pytest.raises(ValueError, match=r"no loaded library has the type relax\."):
        to_native(relax.ShapeExpr.new([4]))


def test_a_field_that_one_side_lacks(build):
    m = build("types: {Range: {key: ir.Range, fields: {begin: Any, stride: int}}}")
    with pytest.raises(ValueError, match=r"the host has no field ir\.Range\.stride"):
        to_native(m.Range.new(0, 1))
    with pytest.raises(ValueError, match=r"the schema has no field ir\.Range\.extent"):
        from_native(to_native(ir.Range.new(0, 4)), m)


def test_a_comparison_crosses_as_its_node():
    x = ir.Var.new("x", "int32")
    condition, native_x = to_native([x == 1, x])
    assert condition.a.same_as(native_x)
    assert type(from_native(to_native(x != 1), stubgen_ir)) is prim.NE


def test_a_container_that_crosses_as_it_is_may_not_part_a_variable():
    x = ir.Var.new("x", "int32")
    attrs = ir.DictAttrs.new({"range": slice(0, x)})
    assert from_native(to_native(attrs), stubgen_ir).dict["range"].stop is x
    with pytest.raises(ValueError, match="a slice crosses as it is, which would part"):
        to_native([attrs, x])


def test_a_mirror_may_read_its_arrays_as_lists(build):
    m = build("""
        sequences: list
        types:
          Unknown: {key: ir.UnknownLoc}
          Tuple:
            key: ir.TupleType
            fields: {loc: {type: Unknown, default: Unknown()}, fields: "list[Tuple]"}
    """)
    native = to_native(m.Tuple([m.Tuple([])]))
    assert native == to_native(ir.TupleType([ir.TupleType([])]))
    back = from_native(native, m).fields
    assert type(back) is rt.FrozenList and back[0].fields == []
