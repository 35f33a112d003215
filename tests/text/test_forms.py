"""What each part of a template prints, and that it reads back."""

import html
import json

import pytest
import stubgen_runtime as rt
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from stubgen_runtime.testing import nodes


@pytest.mark.parametrize(
    "text",
    [
        "let x = 1 in (x + 2) ** f(x)",
        "1 + let x = 1 in x + 2",
        "(let x = 1 in x) + 2",
        "2 ** -f",
        "(-f) ** 2",
        "-f ** 2",
        "-(1) - -1",
        "f - (f - f) - f",
        "(f ** f) ** f ** f",
        "(1 < 2) < 3",
        "(f + f) * f",
        "lang.BinOp(Div, f + 1, 2) * 3",
        "f((), (f,), (f, f))",
        "let g: (int -> int) -> int -> int = f in g",
        'f("é\\n", b"\\xff", 1.5, -inf, nan, 1e+100)',
        'note({"k": [1, None, lang.Const(1), lang.Op(Mul), py.dtype(int8)]})',
        "lang.Note(f, tag=2)",
        "do {\n} 1",
        "do {\n  x = 1\n  (x + 1)[2] = 3\n  while x {\n    return\n    -x\n  }\n} x",
    ],
)
def test_text_is_printed_as_it_was_read(lang, text):
    assert rt.to_text(rt.from_text(text, lang.Expr, free=[lang.Var("f")])) == text


def test_random_programs_read_back(lang):
    @settings(max_examples=25, deadline=None, derandomize=True)
    @given(nodes(lang.Program | lang.Expr, free=[lang.Var("f")]), st.integers(10, 88))
    def check(node, width):
        text = rt.to_text(node, width=width)
        parsed = rt.from_text(text, type(node), free=rt.free_vars(node))
        rt.assert_structural_equal(parsed, node)

    check()


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("f-1", "f - 1"),
        ("((f)) (1,2,)", "f(1, 2)"),
        ("0x10 + 1_000 + 0o7 + 'a'", '16 + 1000 + 7 + "a"'),
        ("lang.Add(b=1, a=2,)", "2 + 1"),
        ("do { x = 1 } x", "do {\n  x = 1\n} x"),
        ("do { while f {} f } f", "do {\n  while f {\n  }\n  f\n} f"),
        ("do {} f", "do {\n} f"),
        ("\ufeffdo {\r\n\r\n\tf # one\r\n\t(f)\r\n} f\r\n", "do {\n  f\n  f\n} f"),
        ("do {\n f(\n1\n) +\n 2\n * 3\n -f\n} f", "do {\n  f(1) + 2 * 3\n  -f\n} f"),
    ],
)
def test_people_may_write_it_otherwise(lang, text, tidy):
    assert rt.to_text(rt.from_text(text, lang.Expr, free=[lang.Var("f")])) == tidy


def test_a_list_breaks_only_past_the_width(lang):
    node = rt.from_text("f(1, f(2, 3), 4) + 5", lang.Expr, free=[lang.Var("f")])
    assert rt.to_text(node, width=20) == "f(1, f(2, 3), 4) + 5"
    assert rt.to_text(node, width=19) == "f(\n  1,\n  f(2, 3),\n  4\n) + 5"


def reads_as(node, text):
    assert rt.to_text(node) == text
    parsed = rt.from_text(text, type(node), free=rt.free_vars(node))
    rt.assert_structural_equal(parsed, node)


def test_tokens_that_would_run_together_are_kept_apart(build):
    m = build("""
        types:
          Expr: {abstract: true}
          Var: {base: Expr, kind: var, fields: {name: str}}
          Const: {base: Expr, fields: {value: int}, syntax: $value}
          App: {base: Expr, fields: {fn: Expr, arg: Expr}, syntax: $fn $arg, precedence: 3}
          Sub: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a-$b, precedence: 1}
          Neg: {base: Expr, fields: {a: Expr}, syntax: -$a, precedence: 2}
          Dec: {base: Expr, fields: {a: Expr}, syntax: $a--, precedence: 4}
          Get: {base: Expr, fields: {a: Expr, at: int}, syntax: $a.$at, precedence: 4}
          Set: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a=$b}
          Either: {base: Expr, fields: {a: Expr | int}, syntax: "either[$a]"}
          Plain: {base: Expr, fields: {a: Expr}}
        """)
    a, one = m.Var("a"), m.Const(1)
    reads_as(m.Sub(a, one), "a-1")
    reads_as(m.Sub(a, m.Const(-1)), "a- -1")
    reads_as(m.App(m.App(a, m.Const(-1)), m.Neg(a)), "a (-1) (-a)")
    reads_as(m.Get(m.Get(a, 0), 1), "a.0 .1")
    reads_as(m.Plain(m.Set(a, one)), "m.Plain(a =1)")
    reads_as(m.Get(m.Var("m"), 0), "`m`.0")
    reads_as(m.Either(1), "either[1]")
    reads_as(m.Either(one), "either[m.Const(1)]")
    assert rt.from_text("a.0.1", m.Expr, free=[a]).a.at == 0


def test_a_template_is_data(build, cli, tmp_path):
    template = '"""\\n {{$a}} \'%s\' $$ # </b> | \\'
    schema = json.dumps({"types": {"T": {"fields": {"a": "str"}, "syntax": template}}})
    reads_as(build(schema).T("¦x"), '"""\\n {{¦\\¦x¦}} \'%s\' $ # </b> | \\')
    (tmp_path / "m.yaml").write_text(schema, encoding="utf-8")
    assert cli("docs", tmp_path / "m.yaml", "--out", tmp_path / "docs").exit_code == 0
    page = MarkdownIt().render((tmp_path / "docs/m/m.md").read_text(encoding="utf-8"))
    assert f"Syntax:</strong> <code>{template}</code>" in html.unescape(page)
    assert "</b>" not in page


def test_frozen_lists_sets_and_mixins(build):
    m = build("""
        sequences: list
        enums: {Flag: [Pure, Hot]}
        types:
          Fun:
            mixins: [collections.abc.Hashable]
            fields: {flags: "set[Flag]", sizes: "list[list[int]]", tags: "dict[str, dtype]"}
            syntax: "fun$( <$flags>)? ($($sizes); *) {$tags}"
          Plain: {fields: {flags: "set[int | str]", data: Any}}
        """)
    node = m.Fun(["Hot", "Pure"], [[1, 2], []], {"a": "int8"})
    reads_as(node, 'fun <Pure, Hot> ([1, 2]; []) {"a": int8}')
    assert type(rt.from_text(str(node), m.Fun).sizes[0]) is rt.FrozenList
    reads_as(m.Fun([], [], {}), "fun () {}")
    reads_as(m.Plain({"a", 2}, frozenset({1})), 'm.Plain([2, "a"], py.frozenset([1]))')


def test_two_lists_of_lines_may_follow_one_another(build):
    m = build("""
        types:
          Op: {syntax: op}
          Use: {syntax: use}
          Block: {fields: {ops: "list[Op]"}, syntax: "block:\\n  $ops"}
          File: {fields: {uses: "list[Use]", blocks: "list[Block]"}, syntax: "$uses\\n$blocks"}
        """)
    blocks = [m.Block([m.Op()]), m.Block([])]
    reads_as(m.File([m.Use()], blocks), "use\nblock:\n  op\nblock:")
    reads_as(m.File([], []), "")


def test_one_token_may_close_several_lists_of_lines(build):
    m = build("""
        types:
          Op: {syntax: op}
          Case: {fields: {ops: "list[Op]"}, syntax: "case:\\n  $ops"}
          Switch: {fields: {cases: "list[Case]"}, syntax: "{\\n$cases\\n}"}
        """)
    assert str(rt.from_text("{ case: op }", m.Switch)) == "{\ncase:\n  op\n}"


def test_extends_copies_a_syntax(build):
    package = build(
        a="types: {Num: {fields: {n: int}, syntax: num $n}, Nil: {syntax: nil}}",
        b="{extends: a, remove: Nil.syntax, types: {Num: {fields: {n: float}}}}",
    )
    reads_as(package.b.Num(1.5), "num 1.5")
    reads_as(package.b.Nil(), "b.Nil()")


def test_an_at_sign_may_stand_before_a_plain_form(build):
    m = build("types: {Leaf: {}, At: {fields: {leaf: Leaf}, syntax: '@$leaf'}}")
    reads_as(m.At(m.Leaf()), "@m.Leaf()")
