"""C, MLIR and Lisp, with the templates that a person would first try."""

import pytest
import stubgen_runtime as rt
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from stubgen_runtime.testing import nodes

C = """
types:
  Type: {sealed: true}
  Int: {base: Type, syntax: int}
  Pointer: {base: Type, fields: {to: Type}, syntax: $to*}
  Expr: {sealed: true}
  Var:
    base: Expr
    kind: var
    fields: {name: {type: str, structural: ignore}, ty: Type}
    syntax: $name
    def_syntax: $ty $name
  Const: {base: Expr, fields: {value: int | str}, syntax: $value}
  Mul: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a * $b, precedence: 7}
  Load: {base: Expr, fields: {a: Expr}, syntax: "*$a", precedence: 8}
  Cast: {base: Expr, fields: {ty: Type, a: Expr}, syntax: ($ty)$a, precedence: 8}
  Member: {base: Expr, fields: {a: Expr, name: str}, syntax: "$a.${name:bare}", precedence: 9}
  Stmt: {sealed: true}
  Declare:
    base: Stmt
    fields: {var: {type: Var, structural: def, scope: rest}, value: Expr | None}
    syntax: $var$( = $value)?;
  Assign: {base: Stmt, fields: {target: Expr, value: Expr}, syntax: $target = $value;}
  Run: {base: Stmt, fields: {value: Expr}, syntax: $value;}
  Goto: {base: Stmt, fields: {label: str | None}, syntax: "goto$( ${label:bare})?;"}
  Program: {fields: {body: "list[Stmt]"}, syntax: $body}
"""
SSA = """
types:
  Value: {kind: var, fields: {name: {type: str, structural: ignore}}, syntax: "%$name"}
  Op: {sealed: true}
  Const:
    base: Op
    fields: {result: {type: Value, structural: def, scope: rest}, value: int}
    syntax: $result = arith.constant $value
  Call:
    base: Op
    fields:
      results: {type: "list[Value]", structural: def, scope: rest}
      path: list[str]
      args: list[Value]
      attrs: dict[str, str]
    syntax: $($results = )?func.call $(@${path:bare})::*($args)$( {${attrs:bare}})?
  Program: {fields: {body: "list[Op]"}, syntax: $body}
"""
LISP = """
types:
  Program: {sealed: true}
  Symbol: {base: Program, fields: {name: str}, syntax: "${name:bare}"}
  Atom: {base: Program, fields: {value: int | str}, syntax: $value}
  Quote: {base: Program, fields: {value: Program}, syntax: "'$value"}
  List: {base: Program, fields: {items: "list[Program]"}, syntax: ($($items) *)}
"""
WORDS = ["x", "", "0", "int", "goto", "None", "inf", "a b", "`", "b", "c", "Mul", "é"]


@pytest.fixture(scope="module")
def languages(build):
    sources = {"c": C, "ssa": SSA, "lisp": LISP}
    return {name: getattr(build(**{name: s}), name) for name, s in sources.items()}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "c",
            "int* p;\nint x = *p * 2;\nx = (int)(int**)*p;\np.next.`int`;\ngoto end;",
        ),
        (
            "ssa",
            (
                "%0 = arith.constant 1\n"
                "%1 = func.call @f(%0)\n"
                '%2, %3, %4 = func.call @m::@g(%0, %1) {mode: "fast"}\n'
                "func.call @f(%4)"
            ),
        ),
        ("lisp", "(map '(f) ((g)) ''() `a b` \"a b\" -1)"),
    ],
)
def test_it_reads_and_prints_as_written(languages, name, text):
    assert rt.to_text(rt.from_text(text, languages[name].Program)) == text


def test_items_that_end_in_a_semicolon_may_share_a_line(languages):
    program = rt.from_text("int* p; *p = 1; goto;", languages["c"].Program)
    assert rt.to_text(program) == "int* p;\n*p = 1;\ngoto;"


def test_a_bare_field_holds_the_word_without_its_quotes(languages):
    lisp = languages["lisp"]
    rt.assert_structural_equal(
        rt.from_text('((f) `a b` "f")', lisp.Program),
        lisp.List([lisp.List([lisp.Symbol("f")]), lisp.Symbol("a b"), lisp.Atom("f")]),
    )


@pytest.mark.parametrize("name", ["c", "ssa", "lisp"])
def test_random_programs_read_back(languages, name):
    cls = languages[name].Program

    @settings(
        max_examples=25,
        deadline=None,
        derandomize=True,
        suppress_health_check=list(HealthCheck),
    )
    @given(nodes(cls, max_size=15, overrides={str: st.sampled_from(WORDS)}))
    def check(program):
        rt.assert_structural_equal(rt.from_text(rt.to_text(program), cls), program)

    check()


@pytest.mark.parametrize("number", ["010", "-07", "0_1"])
def test_a_leading_zero_is_not_taken_for_decimal(languages, number):
    with pytest.raises(rt.TextError, match=f"column 4: '{number}' has a leading zero"):
        rt.from_text(f"(0 {number})", languages["lisp"].Program)


@pytest.mark.parametrize("value", ["True", "1.5", "]"])
def test_a_wrong_argument_is_told_what_its_field_takes(languages, value):
    with pytest.raises(rt.TextError) as caught:
        rt.from_text(f"lisp.Atom({value})", languages["lisp"].Program)
    assert caught.value.column == 11
    assert caught.value.reason == f"expected a string or an int, got {value!r}"


def test_a_plain_form_may_follow_an_at_sign(build):
    m = build("types: {A: {}, Decorated: {fields: {a: A}, syntax: '@$a'}}")
    text = rt.to_text(node := m.Decorated(m.A()))
    assert text == "@m.A()"
    rt.assert_structural_equal(rt.from_text(text, m.Decorated), node)


def test_bytes_read_back_where_the_templates_take_both_quotes(build):
    m = build("""
        types:
          A:
            fields: {data: bytes}
            syntax: a'" $data
        """)
    text = rt.to_text(m.A(b"x\xa6"))
    assert text == "a'\" b¦x\\xa6¦"
    assert rt.from_text(text, m.A).data == b"x\xa6"


BAR = """
types:
  Expr: {sealed: true}
  Const: {base: Expr, fields: {value: int}, syntax: $value}
  Or: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a | $b, assoc: ASSOC}
  Set: {base: Expr, fields: {a: Expr, b: Expr}, syntax: "{$a | $b}"}
"""


@pytest.mark.parametrize("assoc", ["left", "none"])
def test_a_form_may_not_lose_its_token_to_an_operator(build, assoc):
    with pytest.raises(AssertionError, match="Set is ambiguous with the syntax of Or"):
        build(BAR.replace("ASSOC", assoc))


def test_a_form_keeps_its_token_from_an_operator_that_groups_to_the_right(build):
    m = build(BAR.replace("ASSOC", "right"))
    a, b, c = map(m.Const, [1, 2, 3])
    for node, text in [
        (m.Set(a, m.Or(b, c)), "{1 | 2 | 3}"),
        (m.Set(m.Or(a, b), c), "{(1 | 2) | 3}"),
    ]:
        assert rt.to_text(node) == text
        rt.assert_structural_equal(rt.from_text(text, m.Expr), node)


@pytest.mark.parametrize(
    ("field", "syntax", "reason"),
    [
        ("int", "a ${f:bare}", "has f bare, but that is for a str"),
        ("str | A", "a ${f:bare}", "with no node or enum as an alternative"),
        ("str", "a ${f:word}", r"write \${f} or \${f:bare}"),
    ],
)
def test_only_text_can_be_bare(build, field, syntax, reason):
    with pytest.raises(AssertionError, match=reason):
        build(m=f"types:\n  A: {{fields: {{f: {field}}}, syntax: '{syntax}'}}")
