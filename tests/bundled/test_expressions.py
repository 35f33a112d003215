"""Literals, operators and derived types of the bundled IR."""

import copy
import importlib
import itertools
import math
import operator
import pickle

import pytest
import stubgen_runtime as rt
from stubgen_ir import ir, prim, relax, tirx


def var(ty):
    return ir.Var.new("v", ty)


def literal(node):
    return type(node), node.value, node.ty.dtype


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (True, (ir.IntImm, 1, "bool")),
        (2**31 - 1, (ir.IntImm, 2**31 - 1, "int32")),
        (-(2**31), (ir.IntImm, -(2**31), "int32")),
        (2**31, (ir.IntImm, 2**31, "int64")),
        (0.5, (ir.FloatImm, 0.5, "float32")),
    ],
)
def test_a_number_converts_to_a_constant(number, expected):
    assert literal(ir.Evaluate.new(number).value) == expected


def test_text_does_not_convert_to_an_expression():
    with pytest.raises(TypeError, match=r"ir\.Call\.op"):
        ir.Call.new("prim.exp", [1.0])


@pytest.mark.parametrize(
    ("dtype", "low", "high"),
    [
        ("bool", 0, 1),
        ("int1", 0, 1),
        ("int8", -128, 127),
        ("uint8", 0, 255),
        ("uint64", 0, 2**64 - 1),
        ("int128", -(2**127), 2**127 - 1),
    ],
)
def test_an_integer_literal_must_fit(dtype, low, high):
    for inside, outside in [(low, low - 1), (high, high + 1)]:
        node = ir.IntImm.new(inside, dtype)
        assert node.value == inside
        with pytest.raises(ValueError, match=f"{outside} does not fit {dtype}"):
            node.replace(value=outside)


@pytest.mark.parametrize(
    "dtype",
    [
        "float16",
        "float32",
        "bfloat16",
        "float8_e3m4",
        "float8_e4m3",
        "float8_e4m3b11fnuz",
        "float8_e4m3fn",
        "float8_e4m3fnuz",
        "float8_e5m2",
        "float8_e5m2fnuz",
        "float8_e8m0fnu",
        "float6_e2m3fn",
        "float6_e3m2fn",
        "float4_e2m1fn",
    ],
)
def test_a_float_literal_must_be_in_range(dtype):
    ml_dtypes = importlib.import_module("ml_dtypes")  # It comes with TVM.
    largest = float(ml_dtypes.finfo(getattr(ml_dtypes, dtype, dtype)).max)
    assert ir.FloatImm.new(largest, dtype).value == largest
    for outside in (math.nextafter(largest, math.inf), -2 * largest):
        with pytest.raises(ValueError, match=f"does not fit {dtype}"):
            ir.FloatImm.new(outside, dtype)


def test_infinities_and_nan_are_literals():
    assert ir.FloatImm.new(-math.inf, "float16").value == -math.inf
    assert math.isnan(ir.FloatImm.new(math.nan, "float32").value)


@pytest.mark.parametrize(
    ("cls", "dtype"),
    [
        (ir.IntImm, "float32"),
        (ir.IntImm, "int32x4"),
        (ir.FloatImm, "int32"),
        (ir.FloatImm, "float32x4"),
    ],
)
def test_a_literal_needs_a_scalar_type_of_its_kind(cls, dtype):
    with pytest.raises(TypeError, match=f"must be a scalar .*, not {dtype}"):
        cls.new(1, dtype)


@pytest.mark.parametrize(
    ("apply", "cls"),
    [
        (operator.add, prim.Add),
        (operator.sub, prim.Sub),
        (operator.mul, prim.Mul),
        (operator.truediv, prim.Div),
        (operator.floordiv, prim.FloorDiv),
        (operator.mod, prim.FloorMod),
        (operator.lshift, prim.LShift),
        (operator.rshift, prim.RShift),
        (operator.and_, prim.BitwiseAnd),
        (operator.or_, prim.BitwiseOr),
        (operator.xor, prim.BitwiseXor),
    ],
)
def test_python_operators_build_nodes_in_the_order_written(apply, cls):
    ty = "float64" if cls is prim.Div else "int64"
    x, y = var(ty), var(ty)
    one = (ir.FloatImm if cls is prim.Div else ir.IntImm).new(1, ty)
    rt.assert_structural_equal(apply(x, y), cls.new(x, y))
    rt.assert_structural_equal(apply(x, 1), cls.new(x, one))
    rt.assert_structural_equal(apply(1, x), cls.new(one, x))


def test_comparisons_and_unary_operators():
    x = var("int8")
    two = ir.IntImm.new(2, "int8")
    rt.assert_structural_equal(
        (x < 2, x <= 2, x > 2, x >= 2, -x, ~x),
        (
            *(cls.new(x, two) for cls in (prim.LT, prim.LE, prim.GT, prim.GE)),
            prim.Mul.new(x, ir.IntImm.new(-1, "int8")),
            prim.BitwiseNot.new(x),
        ),
    )


@pytest.mark.parametrize("dtype", ["int8x4", "float16xvscalex8"])
def test_a_number_beside_a_vector_is_broadcast(dtype):
    total = var(dtype) + 1
    assert isinstance(total.b, prim.Broadcast)
    assert (total.b.value.value, total.ty.dtype) == (1, dtype)


@pytest.mark.parametrize(
    ("build", "error", "message"),
    [
        (
            lambda: var("int32") + var("float32"),
            TypeError,
            "two types, int32 and float32",
        ),
        (
            lambda: prim.Add.new(var("int64"), 1),
            TypeError,
            "two types, int64 and int32",
        ),
        (lambda: (var("int32") + 1).replace(b=1.0), TypeError, "two types"),
        (lambda: var("int32") + 1.5, TypeError, "float 1.5 cannot take the type int32"),
        (
            lambda: var("int32") + True,
            TypeError,
            "bool True cannot take the type int32",
        ),
        (lambda: var("bool") + 1, TypeError, "int 1 cannot take the type bool"),
        (lambda: var("uint8") + 300, ValueError, "300 does not fit uint8"),
        (lambda: var("int32") / 2, TypeError, "use '//'"),
        (lambda: var("int32") + "1", TypeError, r"prim\.Add\.b: expected ir\.PrimExpr"),
        (
            lambda: ir.Var.new("v") + 1,
            TypeError,
            r"prim\.Add\.a: expected ir\.PrimExpr",
        ),
        (lambda: ir.Evaluate.new(2**64), ValueError, "does not fit int64"),
        (lambda: prim.Ramp.new(0, 1, 1), TypeError, "2 or more"),
        (lambda: prim.Ramp.new(0.0, 1.0, 4), TypeError, "scalar int or uint"),
        (lambda: prim.Broadcast.new(0, var("int32")), TypeError, "2 or more"),
        (lambda: prim.Broadcast.new(var("int8x2"), 2), TypeError, "only a scalar"),
        (lambda: prim.Shuffle.new([1], []), TypeError, "at least one"),
        (lambda: ir.TupleGetItem.new(ir.Tuple.new([1]), 1), TypeError, "no index 1"),
        (lambda: ir.TupleGetItem.new(ir.Tuple.new([1]), -1), TypeError, "negative"),
        (lambda: ir.TensorLoad.new(var("int32"), [0]), TypeError, "not a tensor"),
    ],
)
def test_ill_typed_expressions_are_refused(build, error, message):
    with pytest.raises(error, match=message):
        build()


def test_a_condition_has_no_python_truth_value():
    x, y = var("int32"), var("int32")
    for condition in (x < y, (x < y) & (y < 9), prim.EQ.new(x, y), prim.Not.new(x < y)):
        with pytest.raises(TypeError, match="no truth value"):
            bool(condition)
    with pytest.raises(TypeError, match="no truth value"):
        max(x, y)
    assert rt.try_cast(x + y, prim.Add)


# Not xvscalex4: TVM lets a boolx4 select among those, though the lanes differ.
DTYPES = ["bool", "boolx4", "int32", "int32x4", "uint8", "float32", "float32xvscalex8"]
BINARY = [
    "Add",
    "Sub",
    "Mul",
    "Div",
    "Mod",
    "FloorDiv",
    "FloorMod",
    "Min",
    "Max",
    "EQ",
    "NE",
    "LT",
    "LE",
    "GT",
    "GE",
    "And",
    "Or",
    "BitwiseAnd",
    "BitwiseOr",
    "BitwiseXor",
    "LShift",
    "RShift",
]
BUILDERS = {
    **{name: (2, lambda cls, a, b: cls(a, b)) for name in BINARY},
    "Not": (1, lambda cls, a: cls(a)),
    "BitwiseNot": (1, lambda cls, a: cls(a)),
    "Select": (3, lambda cls, c, a, b: cls(c, a, b)),
    "Broadcast": (1, lambda cls, a: cls(a, 4)),
    "Cast": (2, lambda cls, a, b: cls(value=a, ty=b.ty)),
}


@pytest.mark.parametrize("name", BUILDERS)
def test_operators_accept_and_derive_what_tvm_does(name):
    tvm_ir = importlib.import_module("tvm_tirx.ir")
    arity, build = BUILDERS[name]

    def outcome(module, var_class, dtypes, errors):
        operands = [var_class("v", dtype) for dtype in dtypes]
        try:
            return str(build(getattr(module, name), *operands).ty.dtype)
        except errors:
            return None

    accepted = 0
    for dtypes in itertools.product(DTYPES, repeat=arity):
        ours = outcome(prim, ir.Var, dtypes, TypeError)
        theirs = outcome(tvm_ir.prim, tvm_ir.Var, dtypes, (TypeError, RuntimeError))
        assert ours == theirs, dtypes
        accepted += ours is not None
    assert accepted


def test_vector_types():
    vscale = ir.Call.new(ir.Op.new("prim.vscale"), ty="int32")
    assert prim.Ramp.new(0, 2, 4).ty.dtype == "int32x4"
    assert prim.Ramp.new(0, 2, 4 * vscale).ty.dtype == "int32xvscalex4"
    assert prim.Shuffle.new([var("int32x4"), 7], [4, 0]).ty.dtype == "int32x2"
    assert prim.Shuffle.new([var("int32x4")], [3]).ty.dtype == "int32"
    with pytest.raises(TypeError, match="cannot shuffle float32 together with int32"):
        prim.Shuffle.new([var("int32x4"), 1.0], [0])


def test_tuple_and_function_types_are_derived():
    x = var("int8")
    pair = ir.Tuple.new([x, 1.0])
    assert pair.ty == ir.TupleType.new(["int8", "float32"])
    assert (ir.TupleGetItem.new(pair, 1) + 1).ty.dtype == "float32"
    untyped = pair.replace(fields=[x, ir.Var.new("y")])
    assert untyped.ty == ir.TupleGetItem.new(untyped, 0).ty == ir.MissingType.new()
    assert ir.LambdaExpr.new([x], x < 1).ty == ir.FuncType.new(["int8"], "bool")
    assert prim.Let.new(x, x + 1, 1.0).ty.dtype == "float32"


@pytest.mark.parametrize("tensor_type", [tirx.TensorType, relax.TensorType])
def test_a_load_has_the_type_of_the_tensors_elements(tensor_type):
    tensor = var(tensor_type.new([8, 8], "float32x2"))
    ramp = prim.Ramp.new(0, 1, 4)
    assert ir.TensorLoad.new(tensor, [0, 1]).ty.dtype == "float32x2"
    assert ir.TensorLoad.new(tensor, [0, ramp]).ty.dtype == "float32x8"
    with pytest.raises(TypeError, match="only the last index"):
        ir.TensorLoad.new(tensor, [ramp, 0])


@pytest.mark.parametrize(
    "round_trip",
    [
        copy.deepcopy,
        lambda node: pickle.loads(pickle.dumps(node)),
        lambda node: rt.from_json(rt.to_json(node), ir),
    ],
)
def test_a_call_to_an_operator_equals_its_copy(round_trip):
    call = ir.Call.new(ir.Op.new("prim.exp"), [1.0], ty="float32")
    twin = round_trip(call)
    assert twin is not call and twin.op is call.op
    rt.assert_structural_equal(twin, call)


@pytest.mark.parametrize(
    ("dtype", "number"),
    [("int64", 4), ("uint8", 255), ("float16", 2), ("bool1", True), ("int8x4", 1)],
)
def test_a_number_takes_the_type_of_the_variable_that_it_replaces(dtype, number):
    x = var(dtype)
    value = rt.substitute(ir.Evaluate.new(x), {x: number}).value
    assert value.ty == x.ty
    assert (value.value.value if x.ty.lanes > 1 else value.value) == number


@pytest.mark.parametrize(("dtype", "number"), [("int32", 0.5), ("uint8", 256)])
def test_a_number_that_the_variable_cannot_hold_is_refused(dtype, number):
    with pytest.raises(TypeError, match=f"cannot substitute .*{number}.*{dtype}"):
        rt.substitute(ir.Evaluate.new(x := var(dtype)), {x: number})
