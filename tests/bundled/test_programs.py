"""Statements, functions and modules of the bundled IR, and the scopes they declare."""

import copy
import importlib
import json

import pytest
import stubgen_runtime as rt
from stubgen_ir import ir, prim, relax, tirx


def ints(names, dtype="int32"):
    return [ir.Var.new(name, dtype) for name in names]


def test_a_statement_or_a_list_converts_to_a_block():
    first, second = ir.Break.new(), ir.Continue.new()
    branch = ir.If.new(True, first, [first, second])
    assert branch.then_case.seq == (first,)
    assert branch.else_case.seq == (first, second)
    assert ir.If.new(True, branch.then_case).then_case is branch.then_case


def test_constant_bounds_take_the_type_of_the_loop_variable():
    i, n = ints("in", "int64")
    loop = ir.For.new(i, 0, n, ir.Evaluate.new(i))
    assert [e.ty.dtype for e in (loop.begin, loop.end, loop.step)] == ["int64"] * 3
    assert (loop.step.value, loop.end, loop.kind) == (1, n, ir.ForKind.Default)
    with pytest.raises(ValueError, match="300 does not fit uint8"):
        ir.For.new(ir.Var.new("i", "uint8"), 0, 300, [])


@pytest.mark.parametrize(
    ("var", "end", "message"),
    [
        (relax.DataflowVar.new("i", "int32"), 4, r"expected ir\.PrimVar"),
        (ir.Var.new("i"), 4, r"expected ir\.PrimVar"),
        (ir.Var.new("i", "float32"), 4, "var must be a scalar int"),
        (ir.Var.new("i", "int32"), 4.0, "end must be a scalar int"),
    ],
)
def test_a_loop_runs_over_integers(var, end, message):
    with pytest.raises(TypeError, match=message):
        ir.For.new(var, 0, end, [])


def test_an_assertion_needs_a_boolean():
    assert (
        ir.AssertStmt.new(True, "ValueError", ["no"]).error_kind.value == "ValueError"
    )
    with pytest.raises(TypeError, match="must be a scalar bool, not int32"):
        ir.AssertStmt.new(1, "ValueError", [])


def test_swizzle_masks_are_derived():
    tile = tirx.TileLayout.new([tirx.Iter.new(64, 1)])
    layout = tirx.ComposeLayout.new(3, 2, 3, tile)
    assert (layout.inner_mask, layout.outer_mask) == (0b11, 0b11000)
    for length in (-1, 10**12):
        with pytest.raises(ValueError, match="swizzle_len"):
            layout.replace(swizzle_len=length)


def test_scopes_of_expressions():
    x, y = ints("xy")
    assert list(rt.free_vars(prim.Let.new(x, y, x + 1))) == [y]
    assert list(rt.free_vars(prim.Let.new(x, x, x))) == [x]
    assert list(rt.free_vars(ir.LambdaExpr.new([x], x + y))) == [y]
    row = ir.Var.new("row", tirx.TensorType.new([x], "int8"))
    assert list(rt.free_vars(ir.LambdaExpr.new([x, row], row))) == []


def test_scopes_of_statements():
    x, y = ints("xy")
    use_x, use_y = ir.Evaluate.new(x), ir.Evaluate.new(y)
    loop = ir.For.new(x, 0, 4, use_x)
    region = ir.RegionStmt.new("tirx.launch_thread", [], [x], use_x, [y])
    for statements, free in [
        ([ir.Bind.new(x, 1), use_x], []),
        ([use_x, ir.Bind.new(x, 1)], [x]),
        ([ir.If.new(True, ir.Bind.new(x, 1)), use_x], [x]),
        ([loop], []),
        ([loop, use_x], [x]),
        ([loop.replace(end=x)], [x]),
        ([region, use_y], []),
        ([region, use_x], [x]),
        ([region.replace(body=use_y)], [y]),
    ]:
        assert list(rt.free_vars(ir.SeqStmt.new(statements))) == free


def test_a_region_uses_its_tensor():
    (n,) = ints("n")
    tensor = ir.Var.new("a", tirx.TensorType.new([n], "int8"))
    region = ir.TensorRegion.new(tensor, [ir.Range.new(0, 4)])
    assert set(rt.free_vars(region)) == {tensor, n}


def doubling():
    n, i = ints("ni")
    a = ir.Var.new("a", tirx.TensorType.new([n], "float32"))
    store = ir.TensorStore.new(a, [i], ir.TensorLoad.new(a, [i]) * 2)
    return tirx.Function.new([a], ir.For.new(i, 0, n, store))


def test_parameters_define_the_symbols_in_their_types():
    function = doubling()
    assert function.ty == ir.FuncType.new([function.params[0].ty], ir.TupleType.new([]))
    assert list(rt.free_vars(function)) == []
    rt.check_scopes(function)
    rt.assert_structural_equal(function, doubling())


def module(order=("main", "double"), callee="double"):
    names = {name: ir.GlobalVar.new(name) for name in ("main", "double")}
    functions = {
        "main": tirx.Function.new([], ir.Evaluate.new(ir.Call.new(names[callee]))),
        "double": doubling(),
    }
    return ir.IRModule.new({names[name]: functions[name] for name in order})


def test_modules_pair_their_functions_by_name():
    for other in (module(), module(order=("double", "main")), copy.deepcopy(module())):
        rt.assert_structural_equal(module(), other)
        assert rt.structural_hash(module()) == rt.structural_hash(other)
    assert not rt.structural_equal(module(), module(callee="main"))
    assert list(rt.free_vars(module())) == []


def test_a_module_knows_its_functions_by_name():
    assert module().lookup("double").params[0].name == "a"
    with pytest.raises(KeyError, match="absent"):
        module().lookup("absent")
    with pytest.raises(ValueError, match="two functions named 'f'"):
        ir.IRModule.new({ir.GlobalVar.new("f"): doubling() for _ in range(2)})


def test_a_module_passes_through_tvm_and_back():
    tvm_ir = importlib.import_module("tvm_tirx.ir")
    theirs = tvm_ir.load_json(rt.to_json(module()))
    assert str(theirs["double"].params[0].ty.dtype.dtype) == "float32"
    rt.assert_structural_equal(rt.from_json(tvm_ir.save_json(theirs), ir), module())


def test_a_function_from_tvms_own_parser_is_well_formed_here():
    tvm_ir = importlib.import_module("tvm_tirx.ir")
    T = importlib.import_module("tvm_tirx.script").tirx
    n = T.dynamic("n")

    @T.function
    def rows(a: T.Tensor((n, 4), "float32"), b: T.Tensor((n,), "float32")):
        row = T.alloc_local((4,), "float32")
        for i in range(n):
            for j in T.unroll(4):
                row[j] = T.exp(a[i, j]) * 2.0
            if i % 2 == 0:
                b[i] = row[0] + row[1]

    ours = rt.from_json(tvm_ir.save_json(rows), ir)
    rt.check_scopes(ours)
    for node in rt.structural_walk(ours):  # Our checks pass, and we derive its types.
        rt.assert_structural_equal(node.replace(), node, map_free_vars=True)
    tvm_ir.assert_structural_equal(tvm_ir.load_json(rt.to_json(ours)), rows)


@pytest.mark.parametrize("old_key", ["tirx.Var", "relax.expr.Var"])
def test_variables_load_from_their_old_names(old_key):
    nodes = [
        {"type": "ffi.String", "data": "x"},
        {"type": old_key, "data": {"name_hint": 0}},
    ]
    var = rt.from_json(json.dumps({"root_index": 1, "nodes": nodes}), ir)
    assert (type(var), var.name) == (ir.Var, "x")
