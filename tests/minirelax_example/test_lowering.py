"""Lowering and the VM, beyond the recorded cases."""

import math

import minirelax
import numpy as np
import pytest
import stubgen_runtime as rt
from minirelax import Shape, lower, parse, run
from minirelax_example.random_programs import program
from minirelax_example.support import compile_, outcome, script
from stubgen_ir import ir, relax, tirx


def call(params, body, *args, returns=""):
    return run(compile_(script(params, body, returns)), args)


def test_the_lowered_text():
    lowered = compile_(
        script('s: R.Shape(["n"])', "k = n * 2\nreturn R.shape([k + n])")
    )
    heap = 'R.Tensor(dtype="int64", ndim=1)'
    assert minirelax.to_text(lowered) == f"""\
@I.ir_module
class Module:
    @T.prim_func(private=True)
    def compute_symbolic_expr(n: T.int64) -> T.int64:
        return n * 2

    @T.prim_func(private=True)
    def shape_func(H: T.Buffer((3,), "int64")) -> R.Tuple:
        H[1] = H[2] + H[0]

    @R.function
    def main(s: R.Shape(["n"])) -> R.Shape(ndim=1):
        R.func_attr({{"minirelax.lowered": True}})
        n = T.int64()
        shape_heap: {heap} = R.call_builtin_with_ctx("vm.builtin.alloc_shape_heap", (3,), ty_args={heap})
        R.call_packed("vm.builtin.check_shape_info", s, 1, "main, parameter s")
        R.call_packed("vm.builtin.match_shape", s, shape_heap, 1, 1, 0, "main, parameter s")
        gv: T.int64 = R.call_packed("vm.builtin.make_prim_value", shape_heap, 1, 0, ty_args=T.int64)
        k: T.int64 = Module.compute_symbolic_expr(gv)
        R.call_packed("vm.builtin.match_prim_value", k, shape_heap, 1, 2, "main, k")
        Module.shape_func(shape_heap)
        gv1: R.Shape([k + n]) = R.call_packed("vm.builtin.make_shape", shape_heap, 1, 1, 1, ty_args=R.Shape([k + n]))
        return gv1"""


def test_equal_host_functions_are_shared_and_have_parameters_of_their_own():
    lowered = compile_(script("a: T.int64, b: T.int64", "return a + 1, b + 1, 1 + a"))
    hosts = list(rt.structural_walk(lowered, tirx.Function))
    assert len(hosts) == 2
    assert not {host.params[0] for host in hosts} & set(lowered.lookup("main").params)


def test_the_vm_runs_the_lowered_code_and_not_the_source():
    module = parse(script('s: R.Shape(["n"])', "return R.shape([n + 1])"))
    with pytest.raises(ValueError, match="main is not lowered"):
        run(module, [Shape((3,))])
    text = minirelax.to_text(lower(module))
    edited = parse(text.replace("H[0] + 1", "H[0] + 100"))
    assert run(edited, [Shape((3,))]) == Shape((103,))


def test_lowering_twice_changes_nothing():
    lowered = compile_(script("a: T.int64", "return a + 1"))
    rt.assert_structural_equal(lower(lowered), lowered)


def test_tensors_are_computed_with_broadcasting():
    x, y = np.float32([[1], [2]]), np.float32([10, 20, 30])
    params = 'x: R.Tensor(("n", 1), "float32"), y: R.Tensor(("m",), "float32")'
    body = "z = R.multiply(R.add(x, y), R.const(0.5))\nreturn z, R.shape_of(z)"
    z, shape = call(params, body, x, y)
    np.testing.assert_array_equal(z, (x + y) / 2, strict=True)
    assert shape == Shape((2, 3))


@pytest.mark.parametrize(
    ("dtype", "expression", "a", "expected"),
    [
        ("int64", "a // 2, a % 2, a // -2, a % -2", -7, (-4, 1, 3, -1)),
        ("int64", "T.Div(a, T.int64(2)), T.Mod(a, T.int64(2))", -7, (-3, -1)),
        ("int64", "a + 1, a >> 1, ~a", 2**63 - 1, (-(2**63), 2**62 - 1, -(2**63))),
        ("uint8", "a + a, ~a, T.int8(a)", 200, (144, 55, -56)),
        (
            "uint64",
            "R.shape([T.int64(a >> 60)]), a",
            2**64 - 1,
            (Shape((15,)), 2**64 - 1),
        ),
        ("float16", "a + 1, a * a", 2048.0, (2048.0, math.inf)),
        ("float64", "1 / a, T.int64(a - 2.7)", 0.0, (math.inf, -2)),
        ("bool", "R.shape([T.int64(a)]), a, ~a", True, (Shape((1,)), True, False)),
    ],
)
def test_arithmetic(dtype, expression, a, expected):
    assert repr(call(f"a: T.{dtype}", f"return {expression}", a)) == repr(expected)


def test_division_by_zero_is_an_error_only_where_it_is_reached():
    with pytest.raises(ZeroDivisionError):
        call("a: T.int64, b: T.int64", "return a // b", 1, 0)
    body = """
        if b != 0 and a % b == 0:
            r = R.shape([a // b])
        else:
            r = R.shape([a // b if b != 0 else -1])
        return r
    """
    assert call("a: T.int64, b: T.int64", body, 6, 0) == Shape((-1,))
    assert call("a: T.int64, b: T.int64", body, 6, 3) == Shape((2,))


def test_a_symbol_matched_in_a_branch_is_matched_afresh_after_it():
    body = """
        k = T.int64()
        if c:
            t = R.match_cast(s, R.Shape([k]))
            r = R.shape([k + 1])
        else:
            r = s
        v = R.match_cast(u, R.Shape([k]))
        return r, R.shape([k + 1])
    """
    params = "c: T.bool, s: R.Shape(ndim=1), u: R.Shape(ndim=1)"
    assert call(params, body, True, Shape((1,)), Shape((5,))) == (
        Shape((2,)),
        Shape((6,)),
    )


def test_a_match_cast_checks_what_the_type_leaves_open():
    body = """
        k = T.int64()
        t = R.match_cast(o, R.Tuple(R.Shape([k + 1, k]), T.int64))
        return k + t[1]
    """
    assert call("o: R.Any", body, (Shape((4, 3)), 10)) == 13
    for value, error, message in [
        (7, TypeError, "main, t: expected a tuple"),
        ((7,), ValueError, "main, t: expected length 2, got 1"),
        ((Shape((4, 3)), 0.5), TypeError, r"t\[1\]: expected a scalar int64"),
        ((Shape((5, 3)), 1), RuntimeError, r"t\[0\], dimension 0: expected 4, got 5"),
    ]:
        with pytest.raises(error, match=message):
            call("o: R.Any", body, value)


def test_a_match_cast_checks_nothing_that_the_type_proves():
    body = "t = R.match_cast(s, R.Shape([n]))\nreturn t"
    text = minirelax.to_text(compile_(script('s: R.Shape(["n"])', body)))
    assert '"main, parameter s"' in text and '"main, t"' not in text


def test_every_kind_is_checked_before_any_dimension():
    with pytest.raises(TypeError, match="parameter b"):
        call("a: R.Shape([2]), b: T.int64", "return b", Shape((3,)), 0.5)


def test_the_result_is_checked():
    arguments = 's: R.Shape(["n"])', "return R.shape([n * n])"
    assert call(*arguments, Shape((2,)), returns='R.Shape(["n + 2"])') == Shape((4,))
    with pytest.raises(RuntimeError, match="result, dimension 0: expected 5, got 9"):
        call(*arguments, Shape((3,)), returns='R.Shape(["n + 2"])')


def test_each_call_has_its_own_heap_and_host_names_avoid_those_of_the_module():
    lowered = compile_("""
@I.ir_module
class Module:
    @R.function
    def compute_symbolic_expr(k: T.int64) -> T.int64:
        if k < 2:
            r = T.int64(1)
        else:
            r = Module.compute_symbolic_expr(k - 1) * k
        return r
""")
    assert run(lowered, [10], "compute_symbolic_expr") == math.factorial(10)


def test_what_no_script_can_express_is_refused():
    def lower_main(body):
        main = relax.Function.new([], body, body.ty)
        return lower(ir.IRModule.new({ir.GlobalVar.new("main"): main}))

    with pytest.raises(TypeError, match="a local function cannot be lowered"):
        lower_main(relax.Function.new([], ir.Tuple.new([])))
    with pytest.raises(ValueError, match="no parameter or match_cast defines 'n'"):
        lower_main(relax.ShapeExpr.new([ir.Var.new("n", "int64") + 1]))


@pytest.mark.parametrize("seed", range(12))
def test_a_random_program_runs_alike_after_its_lowered_text_is_parsed(seed):
    text, runs = program(seed)
    lowered = compile_(text)
    reread = parse(minirelax.to_text(lowered))
    assert [outcome(reread, run) for run in runs] == [
        outcome(lowered, run) for run in runs
    ]
