"""`bind_symbolic_vars`."""

import minirelax
import pytest
import stubgen_runtime as rt
from minirelax import Shape, bind_symbolic_vars
from minirelax_example.support import assert_round_trip, function
from stubgen_ir import ir, relax

MAIN = function(
    'i: T.int32, s: R.Shape(["n", "m", "n * 2"])', "return R.shape([n * m + 1]), i + 1"
)
I, S = MAIN.params
N, M, _ = S.ty.values


def as_module(main):
    return ir.IRModule.new({ir.GlobalVar.new("main"): main})


@pytest.mark.parametrize("key", ["n", N], ids=["name", "variable"])
def test_a_symbol_is_replaced_in_types_and_values_and_folded(key):
    expected = function(
        'i: T.int32, s: R.Shape([3, "m", 6])', "return R.shape([3 * m + 1]), i + 1"
    )
    bound = bind_symbolic_vars(MAIN, {key: 3})
    rt.assert_structural_equal(bound, expected)
    assert bound.params[0] is I and bound.params[1].ty.values[1] is M


def test_the_bound_function_checks_the_value():
    lowered = minirelax.lower(as_module(bind_symbolic_vars(MAIN, {"n": 3, "m": 4})))
    assert minirelax.heap_slots(lowered.lookup("main")) == 0
    assert minirelax.run(lowered, [1, Shape((3, 4, 6))]) == (Shape((13,)), 2)
    with pytest.raises(RuntimeError, match="dimension 0: expected 3, got 2"):
        minirelax.run(lowered, [1, Shape((2, 4, 4))])


def test_a_number_takes_the_dtype_of_its_key_and_a_bound_parameter_goes():
    bound = bind_symbolic_vars(MAIN, {"i": 7})
    assert bound.params == (S,)
    rt.assert_structural_equal(bound.body.body.fields[1], ir.IntImm.new(8, "int32"))
    halve = bind_symbolic_vars(function("f: T.float64", "return f / 2"), {"f": 3})
    rt.assert_structural_equal(halve.body.body, ir.FloatImm.new(1.5, "float64"))


def test_values_may_use_symbols_and_are_put_in_all_at_once():
    assert bind_symbolic_vars(MAIN, {N: M, M: N}).params[1].ty.values[:2] == (M, N)
    bound = bind_symbolic_vars(MAIN, {N: M + 1})
    assert 'R.Shape(["m + 1", "m", "(m + 1) * 2"])' in minirelax.to_text(bound)
    assert_round_trip(as_module(bound))


def test_types_are_inferred_again():
    main = function(
        'x: R.Tensor(("n",), "float32"), y: R.Tensor(("m",), "float32"), c: T.bool',
        "if c:\n    z = x + y\nelse:\n    z = y\nreturn z",
    )
    assert main.ret_ty == relax.TensorType.new(None, "float32", ndim=1)
    bound = bind_symbolic_vars(main, {"n": 4, "m": 4})
    assert bound.ret_ty == relax.TensorType.new([4], "float32")
    assert_round_trip(as_module(bound))


def test_the_symbol_of_a_match_cast_can_be_bound():
    body = "k = T.int64()\nt = R.match_cast(s, R.Shape([k]))\nreturn R.shape([k + 1])"
    bound = bind_symbolic_vars(function("s: R.Shape(ndim=1)", body), {"k": 2})
    body = "t = R.match_cast(s, R.Shape([2]))\nreturn R.shape([3])"
    rt.assert_structural_equal(bound, function("s: R.Shape(ndim=1)", body))


def test_two_symbols_with_one_name_need_the_variable_as_key():
    twin = ir.Var.new("n", "int64")
    main = bind_symbolic_vars(MAIN, {M: twin})
    with pytest.raises(ValueError, match="2 symbols are named 'n'"):
        bind_symbolic_vars(main, {"n": 1})
    first, second, _ = bind_symbolic_vars(main, {twin: 1}).params[1].ty.values
    assert first is N and second.value == 1


@pytest.mark.parametrize(
    ("mapping", "error", "message"),
    [
        ({relax.DataflowVar.new("n", "int64"): 1}, TypeError, r"PrimVar \| str"),
        ({S: 1}, TypeError, r"PrimVar \| str"),
        ({"q": 1}, ValueError, "no symbol 'q'; it has i, n, m"),
        ({ir.Var.new("n", "int64"): 1}, ValueError, "no symbol that is this 'n'"),
        ({"n": 1, N: 2}, ValueError, "'n' is given two values"),
        ({"n": 1.5}, TypeError, "1.5 is not a value of type int64"),
        ({"i": 2**40}, ValueError, "does not fit int32"),
        ({"n": I}, TypeError, "'n' is int64, and not int32"),
    ],
)
def test_refusal(mapping, error, message):
    with pytest.raises(error, match=message):
        bind_symbolic_vars(MAIN, mapping)
