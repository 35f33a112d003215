"""Depth and length, what text refuses to lose, and `str`."""

import subprocess
import sys
from fractions import Fraction

import pytest
import stubgen_runtime as rt
from work import calls, is_linear

SIZES = [3_000, pytest.param(100_000, marks=pytest.mark.slow)]


def reads_back(node, characters_each, size):
    text = rt.to_text(node)
    assert len(text) < characters_each * size
    assert rt.structural_equal(rt.from_text(text, type(node)), node)


@pytest.mark.parametrize("size", SIZES)
def test_nested_lets_of_one_name(lang, size):
    variables = [lang.Var("x") for _ in range(size)]
    node = variables[-1]
    for var, value in zip(variables[::-1], [*variables[-2::-1], lang.Const(0)]):
        node = lang.Let(var, value, node)
    reads_back(node, 30, size)


@pytest.mark.parametrize("size", SIZES)
def test_many_statements(lang, size):
    variables = [lang.Var("x") for _ in range(size)]
    values = [lang.Const(0), *(lang.Add(var, var) for var in variables)]
    reads_back(lang.Program([*map(lang.Bind, variables, values)]), 30, size)


def test_a_chain_over_many_lines_takes_linear_work(lang):
    def work(size):
        text = "do {\n" + "1\n** " * size + "(" + "1\n(1) ** " * size + "1)\n} 1"
        return calls(lambda: rt.from_text(text, lang.Expr))

    work(1)
    assert work(400) < 2.2 * work(200)


def test_a_number_that_is_taken_is_passed_over_only_once(lang):
    def prepare(size):
        taken = "".join(f"x_{number + 2} = 1\n" for number in range(size))
        text = f"x = 1\n{taken}" + "let x = 1 in let x = 1 in x\n" * size
        node, last = rt.from_text(text, lang.Program), f"x_{size + 2}"
        assert rt.to_text(node).endswith(f"let x_1 = 1 in let {last} = 1 in {last}")
        return lambda: rt.to_text(node)

    assert is_linear(prepare, 25)


def test_indentation_stops_growing(lang):
    block, data = lang.Return(), ()
    for _ in range(2_000):
        block, data = lang.While(lang.Const(1), [block]), (data, 1)
    reads_back(block, 150, 2_000)
    reads_back(lang.Note(data), 220, 2_000)
    assert max(map(len, rt.to_text(block).splitlines())) == 64 + len("while 1 {")


def test_sharing_that_would_not_fit_is_refused(lang, monkeypatch):
    from stubgen_runtime._text import printer

    monkeypatch.setattr(printer, "_FIRST_BUDGET", 100)
    node = lang.Const(1)
    for depth in range(60):
        node = lang.Add(node, node)
        if depth == 7:
            assert rt.to_text(node).count("1") == 256
    with pytest.raises(ValueError, match="over 20,000,000 values; use to_script"):
        rt.to_text(node)
    assert str(node).endswith("...") and len(str(node)) == 10_003


def test_text_refuses_what_it_would_lose(build):
    m = build(
        """
        hooks: HOOKS
        externs: {Obj: object}
        types:
          Var: {kind: var}
          Leaf: {}
          Shared: {kind: dag}
          Only: {kind: singleton, fields: {var: Var}}
          Box: {fields: {data: Any}, syntax: box($data)}
          Held: {fields: {data: Obj}}
          Twice: {fields: {n: int, double: {type: int, derive: twice(n)}}}
          Fun: {fields: {var: {type: Var, structural: def, scope: [body]}, body: Any}}
          Define: {fields: {var: {type: Var, structural: def}}}
          Typed: {kind: var, fields: {ty: Var}}
        """,
        hooks="def twice(n): return 2 * n",
    )
    shared, var, loop = m.Shared(), m.Var(), []
    loop.append(loop)
    for node, lost in [
        (m.Box([shared, shared]), "m.Shared as text, which would lose its sharing"),
        (
            m.Box({m.Leaf(): 1}),
            "a map whose key is a m.Leaf, which is found by identity",
        ),
        (m.Box(Fraction(1, 2)), "m.Box as text, which would lose Fraction"),
        (m.Held([m.Leaf()]), "m.Leaf, which is not plain data"),
        (m.Held(loop), "which is not plain data"),
        (m.Twice.from_fields(1, 3), "its double, which is not what the hook derives"),
        (m.Fun(var, m.Only(var)), "its identity, as it has a bound variable inside it"),
        (m.Fun(var, m.Typed(var)), "the scope of 'm.Var' in a use of 'm.Typed'"),
        (m.Box([m.Define(var), m.Typed(var)]), "the scope of 'm.Var' in a use of"),
    ]:
        with pytest.raises(ValueError, match=f"{lost}.*; use to_script"):
            rt.to_text(node)
    assert (
        str(m.Box([Fraction(1, 2), shared, shared]))
        == "box([<Fraction>, m.Shared(), m.Shared()])"
    )
    held = m.Held([{1: (2j, ...)}, frozenset({2, 1})])
    assert rt.from_text(rt.to_text(held), m.Held).data == held.data


def test_str_is_the_text_only_where_there_is_a_syntax(lang):
    one = lang.Const(1)
    assert str(lang.Times(one, one)) == f"{lang.Times(one, one)}" == "1 * 1"
    quotient = lang.BinOp("Div", one, one)
    assert str(quotient) == repr(quotient)
    assert repr(one) == "lang.Const(value=1)"


def test_printing_needs_no_lark():
    program = (
        "import sys, stubgen_runtime as rt; from stubgen_ir import ir\n"
        "print(rt.to_text(ir.Var.new('i', 'int32') + 1), 'lark' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output == "i + 1 False\n"
