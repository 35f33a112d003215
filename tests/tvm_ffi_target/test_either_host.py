"""What holds on both hosts: the values that fields take, and those that cross."""

import importlib
import weakref

import numpy as np
import pytest
import stubgen_ir
import stubgen_runtime as rt
import tvm_ffi
from stubgen_ir import ir
from stubgen_runtime.tvm import from_native, to_native


@pytest.fixture(
    scope="module", params=["tvm_tirx", pytest.param("tvm", marks=pytest.mark.tvm)]
)
def host(request):
    return importlib.import_module(request.param)


@pytest.fixture
def m(generated, host):
    return generated("holders", host.__name__)


@pytest.fixture
def x(host):
    return host.ir.Var("x", "int32")


def same(a, b):
    return tvm_ffi.structural_equal(a, b, map_free_vars=True)


def test_a_handle_is_the_hosts_pointer(host, m):
    theirs = host.ir.Var("p", "handle")
    assert same(to_native(ir.Var.new("p", "handle")), theirs)
    assert from_native(theirs, stubgen_ir).ty == ir.Type.into("handle")
    assert same(m.Holder.new(ty="handle").ty, theirs.ty)


@pytest.mark.parametrize("dtype", ["bool1", "bool16x4", "void", "boolxvscalex4"])
def test_dtypes_cross(host, dtype):
    assert same(to_native(ir.PrimType.new(dtype)), host.ir.PrimType(dtype))
    assert from_native(host.ir.PrimType(dtype), stubgen_ir).dtype == dtype


def test_only_one_host_has_bcomplex(host):
    ty = ir.PrimType.new("bcomplex32")
    if host.__name__ == "tvm":
        with pytest.raises(ValueError, match="the host has no dtype 'bcomplex32'"):
            to_native(ty)
    else:
        assert from_native(to_native(ty), stubgen_ir) == ty


@pytest.mark.parametrize("dtype", ["complex64", "handlex4", "handlexvscalex2"])
def test_a_dtype_that_the_host_lacks_is_refused_by_name(m, dtype):
    for cross in (
        lambda: to_native(ir.PrimType.new(dtype)),
        lambda: to_native([rt.DType(dtype)]),
        lambda: m.Holder.new(dtypes=[dtype]),
    ):
        with pytest.raises(ValueError, match=f"the host has no dtype '{dtype}'"):
            cross()


@pytest.mark.parametrize("keys", [(1, True), (1, 1.0), ("int8", tvm_ffi.dtype("int8"))])
def test_keys_that_python_would_merge_are_refused_as_in_json(m, keys):
    native = tvm_ffi.get_global_func("ffi.Map")(keys[0], "a", keys[1], "b")
    for read in (
        lambda: rt.from_json(tvm_ffi.serialization.to_json_graph_str(native)),
        lambda: from_native([native]),
    ):
        with pytest.raises(ValueError, match="the key .* is repeated"):
            read()


def test_keys_that_tvm_would_merge_are_refused(host):
    with pytest.raises(ValueError, match="TVM takes two of the keys"):
        to_native({ir.ForKind.Parallel: "a", 1: "b"})


def test_a_shape_reads_as_it_does_in_json(m):
    shape = tvm_ffi.Shape((2, 3))
    loaded = rt.from_json(tvm_ffi.serialization.to_json_graph_str(shape))
    read = [from_native(shape), from_native({"k": shape})["k"], loaded]
    read.append(m.Holder.new(anything=shape).anything)
    assert [(type(value), value) for value in read] == [(tuple, (2, 3))] * 4


def test_fields_take_the_hosts_deferred_comparisons(host, m, x):
    equal, unequal = tvm_ffi.convert([x == 1, x != 1])
    assert type(equal).__name__ == "EQ"
    node = m.Holder.new(prim=x == 1, many=[x != 1], either=x == 1, anything=[x == 1])
    held = [node.prim, node.many[0], node.either, node.anything[0]]
    assert same(held, [equal, unequal, equal, equal])
    assert same(node.replace(prim=x != 1).prim, unequal)
    assert same(m.Holder.new(table={"k": x == 1}).table["k"], equal)


def test_fields_take_objects_that_convert_themselves(m, x):
    def standing_for(kind, value):
        return type("Proxy", (), {f"__tvm_ffi_{kind}__": lambda _: value})()

    node = m.Holder.new(
        prim=standing_for("object", x),
        many=standing_for("value", [standing_for("float", 0.5)]),
        count=standing_for("int", 3),
    )
    assert node.prim.same_as(x) and (node.many[0].value, node.count) == (0.5, 3)


def test_fields_take_what_the_hosts_cpp_converts(host, m, x):
    assert same(m.Holder.new(many=["text"]).many, [host.ir.StringImm("text")])
    assert same(m.Holder.new(either="text").either, host.ir.StringImm("text"))
    if host.__name__ == "tvm":
        assert m.Holder.new(prim=host.tirx.IterVar((0, 4), x, 0)).prim.same_as(x)
    else:
        assert same(m.Holder.new(many=[(x, x)]).many, [host.ir.Tuple([x, x])])
    assert type(m.Holder.new(either=[x, x]).either) is tuple
    for refused in ("text", b"bytes", object()):
        with pytest.raises(TypeError, match=r"Holder\.prim: expected ir\.PrimExpr"):
            m.Holder.new(prim=refused)


def test_fields_take_numpys_scalars_and_a_mappings_keys(m):
    node = m.Holder.new(np.int64(1), {2: 0, 3: 0}.keys(), count=np.uint8(4))
    assert [item.value for item in (node.prim, *node.many)] == [1, 2, 3]
    assert (type(node.count), node.count) == (int, 4)
    with pytest.raises(TypeError, match=r"Holder\.count: expected int"):
        m.Holder.new(count=np.True_)


def test_a_wrapper_can_be_weakly_referenced(generated, host, m):
    pair = generated("my_ext", host.__name__).PairType.new("int8", "int8")
    for node in (m.Holder.new(), pair):
        assert weakref.WeakKeyDictionary({node: 1})[node] == 1
