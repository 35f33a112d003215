"""The parser and the printer, beyond the recorded cases."""

import minirelax
import pytest
import stubgen_runtime as rt
from minirelax.builder import bindings_of
from minirelax_example.support import assert_round_trip, compile_, function, script
from stubgen_ir import ir, prim, relax

PARAMS = (
    'x: R.Tensor(("n",), "float32"), p: T.int64, i: T.int32, f: T.float32, c: T.bool'
)


def body_text(body):
    """The printed body, without its first line, which declares `n`."""
    module = minirelax.parse(script(PARAMS, body))
    assert_round_trip(module)
    return "\n".join(line[4:] for line in minirelax.to_text(module).splitlines()[3:])


def test_a_symbol_is_one_object_in_the_signature_and_the_body():
    main = function(PARAMS, "n = T.int64()\np = T.int64()\nreturn R.shape([n, p])")
    x, p, *_ = main.params
    assert main.body.body.values == (x.ty.shape.values[0], p)


def test_a_redeclaration_compares_types_by_structure():
    # Each R.Prim builds a type of its own, so a check by identity would refuse this.
    first, second = function(
        'p: R.Prim("int64"), q: R.Prim("int64")', "return p"
    ).params
    assert first.ty is not second.ty
    main = function('p: R.Prim("int64")', 'p: R.Prim("int64") = T.int64()\nreturn p')
    assert main.body.body is main.params[0]


def test_the_targets_of_one_assignment_are_classified_apart():
    text = body_text("n, k, m = T.int64(), T.int64(3), I.meta_var(n + 1)\nreturn k * m")
    assert text == "k: T.int64 = 3\nreturn k * (n + 1)"


def test_the_right_side_is_read_before_any_target_is_bound():
    text = body_text("p, i = i, p\nreturn p")
    assert text == "p_1: T.int32 = i\ni_1: T.int64 = p\nreturn p_1"


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("(p + 0) * 1 // 1 - 0", "p"),
        ("p * 0 + p % 1", "0"),
        ("n - n", "n - n"),
        ("T.int64(-7) // 2 + p", "-4 + p"),
        ("T.int32(2147483647) + 1", "T.int32(-2147483648)"),
        ("T.float32(1.5) + 2", "T.float32(3.5)"),
        ("p + i", 'p + T.Cast("int64", i)'),
        ("i + 1.5", 'T.Cast("float32", i) + T.float32(1.5)'),
        ("i + 3000000000", 'T.Cast("int64", i) + 3000000000'),
        ("T.uint8(i) + T.uint8(1)", 'T.Cast("uint8", i) + T.uint8(1)'),
        ("-p", "p * -1"),
        ("p - (n - 1) * (p >> 1 | 2)", "p - (n - 1) * (p >> 1 | 2)"),
        ("(p < n) == c", "(p < n) == c"),
        ("0 < p <= n", "0 < p and p <= n"),
        ("not (c or c) and (not c) != c", "not (c or c) and (not c) != c"),
        ("~(p + 1)", "~(p + 1)"),
        ("p if c else 1", "T.Select(c, p, T.int64(1))"),
        ("T.min(p, 3)", "T.min(p, 3)"),
        ("T.Add(p, T.int64(0))", "T.Add(p, T.int64(0))"),
        ("T.Div(p, n) + T.Mod(p, n)", "T.Div(p, n) + T.Mod(p, n)"),
        ('f / T.float32("-inf")', 'f / T.float32("-inf")'),
        ("(7, 1.5, True, (p,), ())", "(7, T.float64(1.5), True, (p,), ())"),
        ("R.shape([1 + 2 * 3, -7 // 2])", "R.shape([7, -4])"),
        ('R.const([[1, "inf"]], "float16")', 'R.const([[1.0, "inf"]], "float16")'),
        ("'naïve \"text\"'", '"naïve \\"text\\""'),
    ],
)
def test_expression(written, printed):
    assert body_text(f"return {written}") == f"return {printed}"


def test_nested_calls_and_items_get_bindings():
    main = function(PARAMS, "t = (x, p)\nreturn t[0] * x + x, t[1] + 1")
    names = [binding.var.name for binding in bindings_of(main.body)]
    assert names == ["t", "gv", "gv1", "gv2", "gv3"]
    assert isinstance(main.body.body.fields[1], prim.Add)


@pytest.mark.parametrize(
    ("yes", "no", "joined"),
    [
        ("R.shape([n])", "R.shape([n])", "R.Shape([n])"),
        ("R.shape([n])", "R.shape([n + 1])", "R.Shape(ndim=1)"),
        ("R.shape([p])", "R.shape([p])", "R.Shape(ndim=1)"),
        ("x", "1.5", 'R.Tensor(dtype="float32")'),
        ("(x, p)", "(x, i)", 'R.Tuple(R.Tensor((n,), dtype="float32"), R.Any)'),
        ("T.int64(1)", "x", "R.Any"),
    ],
)
def test_an_if_has_the_type_that_its_branches_share(yes, no, joined):
    text = body_text(f"if c:\n    r = {yes}\nelse:\n    r = {no}\nreturn r")
    assert text.splitlines()[1].startswith(f"    r: {joined} = ")


def test_only_the_last_assignment_of_an_output_leaves_a_dataflow_block():
    main = function(
        "a: T.int64",
        """
        with R.dataflow():
            a = a + 1
            b = a * 2
            b = b * b
            R.output(b)
        return a + b
        """,
    )
    classes = [type(binding.var) for binding in bindings_of(main.body)]
    assert classes == [relax.DataflowVar, relax.DataflowVar, ir.Var]
    assert main.body.body.a is main.params[0]


def test_a_call_gives_its_result_in_the_dimensions_of_the_caller():
    module = minirelax.parse("""
from tvm.script import ir as I, relax as R, tirx as T

@I.ir_module
class Net:
    @R.function
    def main(a: R.Shape(["m"]), b: R.Shape(ndim=1)):
        cls = Net
        return cls.grow(a), Net.grow(R.shape([3])), Net.grow(b)

    @R.function(private=True)
    def grow(s: R.Shape(["n"])):
        return R.shape([n + 1])
""")
    result = 'R.Tuple(R.Shape(["m + 1"]), R.Shape([4]), R.Shape(ndim=1)):'
    assert result in minirelax.to_text(module)
    assert_round_trip(module)


def test_awkward_names_print_apart():
    names = ["x", "x", "x_1", "T", "if", "a b", "", "9", "größe", "ﬁ", "fi"]
    params = [ir.Var.new(name, "int64") for name in names]
    result = ir.Tuple.new(params)
    main = relax.Function.new(params, result, result.ty)
    text = minirelax.to_text(main)
    assert text.endswith("(x, x_1, x_1_1, T_1, if_1, a_b, v, v9, größe, fi, fi_1)")
    rt.assert_structural_equal(minirelax.parse(text).lookup("main"), main)


def test_a_long_sum_needs_no_recursion():
    lowered = compile_(script("a: T.int64", f"return {' + '.join('a' * 1200)}"))
    assert minirelax.run(lowered, [2]) == 2400


def test_the_text_is_never_run(tmp_path):
    marker = tmp_path / "marker"
    call = f"open({str(marker)!r}, 'w')"
    for text in [
        f"{call}\n{script('', 'return 1')}",
        script("", f"return I.meta_var({call})"),
        script(f"x: {call}", "return x"),
        script(f'x: R.Shape(["{call}"])', "return x"),
        f"@{call}\ndef main():\n    return 1",
    ]:
        with pytest.raises(minirelax.ScriptError):
            minirelax.parse(text)
    assert not marker.exists()


def refusal(text):
    with pytest.raises(minirelax.ScriptError) as error:
        minirelax.parse(text, "p")
    assert str(error.value).startswith(f"p:{error.value.line}:{error.value.column}: ")
    return str(error.value).removeprefix("p:")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("n: T.float32 = T.int64()", "3:5: the value is T.int64, and not T.float32"),
        ("n = (T.int64(),)[0]", "3:9: 'T.int64()' has no value here"),
        ("é = 'é' + nn", "3:15: unknown name 'nn'; did you mean 'n'?"),
        ("r = R.ad(x, x)", "3:9: unknown name 'R.ad'; did you mean 'R.add'?"),
        ("r = R.add(x)", "3:9: R.add: missing a required argument: 'x2'"),
        ("r = R.add(x, p)", "3:9: expected a tensor"),
        ("r = x + R.const(1)", "3:9: the tensors hold float32 and int32"),
        ("r = 1 + p / 2", "3:13: '/' on integers does not say how to round"),
        ("r = f // 2", "3:9: '//' and '%' take integers, not float32"),
        ("r = p % 0", "3:9: division by zero"),
        ("r = p ** 2", "3:9: a script has no such operator (Pow)"),
        ("r = 1 << 99999999999", "3:9: cannot shift by 99999999999 bits"),
        ("r = [k for k in x]", "3:9: a script has no such expression (ListComp)"),
        ("r: T.int8 = 300", "3:5: 300 does not fit int8"),
        ("r: T.int64 = 1.5", "3:5: 1.5 is not a value of type int64"),
        ("r = R.shape([i])", "3:9: dimension 0 must be int64, not int32"),
        ("r = R.shape(['n'])", "3:9: a dimension is quoted only in a signature"),
        ("r = R.shape([T.int64(f)])", "3:9: the float 'f' cannot be in a dimension"),
        (
            "r = R.match_cast(x, R.Shape([n]))",
            "3:9: the value can never have that type",
        ),
        ("r = (x, p)[2]", "3:9: a tuple of length 2 has no index 2"),
        ("a, b = x, p, i", "3:5: cannot unpack 3 values into 2"),
        ("R.add(x, x)", "3:5: this value is dropped"),
        ("p += 1", "3:5: a script has no such statement (AugAssign)"),
        ("return p", "3:5: a return must be the last line"),
        ("def g():\n    return 1", "3:5: there are no local functions"),
        ("if c:\n    r = p", "3:5: an if needs an else"),
        ("if c:\n    r = p\nelse:\n    s = p", "3:5: one branch ends by assigning 'r'"),
        ("if c:\n    r = p\nelse:\n    pass", "6:9: a branch must end by assigning"),
        ("with R.dataflow():\n    a = p\nr = a", "5:9: unknown name 'a'"),
        (
            "with R.dataflow():\n    R.output(p)",
            "4:18: this block assigns no such name",
        ),
        (
            "with R.dataflow():\n    a = p\n    s = R.shape([a])",
            "5:13: 'a' cannot be in a dimension",
        ),
        (
            "k = T.int64()\ny = R.match_cast(x, R.Tensor([k + 1]))",
            "4:35: 'k' has no value here",
        ),
        (
            (
                "k = T.int64()\nif c:\n    y = R.match_cast(x, R.Tensor([k]))\n"
                "else:\n    y = x\nr = k"
            ),
            "8:9: 'k' has no value here",
        ),
    ],
)
def test_fault_in_a_body(body, expected):
    assert refusal(script(PARAMS, f"{body}\nreturn x")).startswith(expected)


MODULE = "@I.ir_module\nclass M:\n    @R.function\n    def main(a: T.int64):\n        "


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "1:1: the script has no function"),
        ("def main(:", "1:10: invalid syntax"),
        ("def main():\n    return 1", "1:1: main needs just @R.function or"),
        (script("", "return 1") * 2, "5:1: a script holds one function or one"),
        (script("x", "return x"), "2:10: the parameter 'x' needs a type"),
        (script("*x", "return x"), "2:1: a parameter is just a name and a type"),
        (
            script('x: R.Shape(["n"]), n: T.int64', "return x"),
            "2:29: 'n' is defined twice",
        ),
        (script('x: R.Shape(["n +"])', "return x"), "2:22: 'n +' is not a dimension"),
        (script("", "return 1", 'R.Shape(["k"])'), "2:15: 'k' has no value here"),
        (script("p: T.int64", "a = p"), "3:5: a function must end with a return"),
        (MODULE + "return M.other(a)", "5:16: the module has no function 'other'"),
        (MODULE + "return M.main(a)", "5:16: main is recursive, so it needs a return"),
    ],
)
def test_fault_in_a_script(text, expected):
    assert refusal(text).startswith(expected)
