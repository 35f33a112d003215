"""Mistakes in templates and in parsed text, and what each is told."""

import json
import textwrap

import pytest
import stubgen_runtime as rt

HEAD = """\
types:
  Expr: {abstract: true}
  Var: {base: Expr, kind: var, fields: {name: str}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a + $b}
  T:
    base: Expr
    fields:
      a: Expr
      b: {type: Expr | None, default: null}
      xs: {type: "list[Expr]", default: []}
"""


@pytest.fixture
def refuse(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def refuse(rest, *flags):
        (tmp_path / "m.yaml").write_text(HEAD + rest, encoding="utf-8")
        result = cli("generate", "m.yaml", *flags)
        assert result.exit_code == 2, result.output
        return result.output

    return refuse


@pytest.mark.parametrize(
    ("template", "column", "said"),
    [
        ("t $aa", 3, "names the unknown field 'aa'; did you mean 'a'?"),
        ("t $a $a", 6, "names a twice"),
        ("t", 0, "leaves out a; add $a, or give a default"),
        (" ", 0, "is empty"),
        ("t $a $ x", 6, "has a '$' with no field's name after it"),
        ("t ${a", 3, "never closes this '${'"),
        ("t ($a", 3, "never closes this '('"),
        ("t $a]", 5, "has a ']' that closes nothing"),
        ("t $a $(, $b", 6, "never closes this '$('"),
        ("t $a $(, $b)", 12, "has a group that ends in neither '?' nor '*'"),
        ("t $a $(x)?", 6, "has a group with no field in it; for a word that stands"),
        ("t $($a)?", 5, "has a in an optional group, but it always has a value"),
        ("t $($a), *", 5, "repeats a, but a repeat takes lists, or one map"),
        ("t $a $($($xs)?)*", 8, "has a group inside a repeat"),
        ("t $a " + "$(" * 9, 22, "nests groups over 8 deep"),
        ("m.Add($a)", 1, "has 'm.Add', which is the key of a type"),
        ("t ` $a ´", 8, "takes the last of ` ´"),
    ],
)
def test_a_mistake_in_a_template_has_its_own_column(refuse, template, column, said):
    output = refuse(f"    syntax: {json.dumps(template, ensure_ascii=False)}\n")
    assert output.startswith(f"m.yaml:11:{13 + column}: the syntax of T {said}")


def test_a_mistake_in_a_block_has_its_own_line(refuse):
    output = refuse("    syntax: |\n      t $a {\n        $ys\n      }\n")
    assert output.startswith(
        "m.yaml:13:9: the syntax of T names the unknown field 'ys'"
    )


@pytest.mark.parametrize(
    ("rest", "said"),
    [
        ("    precedence: 3", "11:5: T has 'precedence' but no 'syntax'"),
        ("    def_syntax: t $a", "11:17: the def_syntax of T would never be used"),
        (
            "  U: {abstract: true, syntax: u}",
            "11:31: the syntax of U would never be used",
        ),
        (
            "  U: {kind: var, syntax: u}",
            "11:26: the syntax of U must hold the variable's",
        ),
        (
            "views: {V: {of: Var, syntax: $name}}",
            "11:30: the syntax of V is for variables",
        ),
    ],
)
def test_a_key_in_the_wrong_place(refuse, rest, said):
    assert refuse(f"{rest}\n").startswith(f"m.yaml:{said}")


def test_a_template_is_checked_beside_other_mistakes(refuse):
    output = refuse("    syntax: t $z\n  U: {fields: {u: Nope}, syntax: u $u}\n")
    assert [line[:12] for line in output.splitlines() if line[:2] == "m."] == [
        "m.yaml:11:15",
        "m.yaml:12:19",
    ]


@pytest.mark.parametrize(
    ("template", "said"),
    [
        (
            "if $a$( else $b)?",
            "itself: 'else' could go on with a part of T, or come after",
        ),
        ("match $a with $($xs) | *", "after a part of T; close that part with a token"),
        ("t $a + $($b)? end", "'+' could be a part of T, or of the operator Add"),
        ("+ $a +", "'+' could be a part of T, or of the operator Add"),
        ("($a)", "round brackets: some text could be either"),
        (
            "$a + [$xs]\n    precedence: 2",
            "give them the same 'precedence' and 'assoc'",
        ),
    ],
)
def test_an_ambiguity_names_both_sides(refuse, template, said):
    first = refuse(f"    syntax: {template}\n").splitlines()[0]
    assert "is ambiguous with" in first and said in first


def test_two_types_with_one_form_are_both_shown(refuse):
    output = refuse("  U: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a + $b}\n")
    assert (
        "4:57: the syntax of Add is ambiguous with the syntax of U: some text" in output
    )
    assert "m.yaml:11:55: note: the other is here" in output


def test_a_token_that_could_be_two_things_is_ambiguous(refuse):
    output = refuse(
        "  Sub: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a - $b}\n"
        "  Pad: {base: Expr, fields: {a: Expr, n: int}, syntax: pad $a $n}\n"
    )
    assert "of Pad is ambiguous with the syntax of Sub: '-1' could belong to" in output


def test_a_line_that_could_be_two_things_is_ambiguous(refuse):
    output = refuse(
        '  Do: {base: Expr, fields: {xs: "list[Expr]"}, syntax: "{\\n$xs\\n}"}\n'
        "  Neg: {base: Expr, fields: {a: Expr}, syntax: -$a}\n"
        '  Sub: {base: Expr, fields: {a: Expr, b: Expr}, syntax: "$a\\n- $b"}\n'
    )
    assert (
        "of Do is ambiguous with the syntax of Sub: a line that begins with" in output
    )


def test_a_line_after_an_open_list_of_lines_may_be_ambiguous_too(refuse):
    output = refuse(
        '  Do: {base: Expr, fields: {xs: "list[Expr]"}, syntax: "{\\n$xs\\n}"}\n'
        '  Say: {base: Expr, fields: {words: "list[str]"}, syntax: "say\\n$words"}\n'
        "  Neg: {base: Expr, fields: {a: Expr}, syntax: -$a}\n"
        "  Sub: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a - $b}\n"
    )
    assert (
        "of Do is ambiguous with the syntax of Sub: a line that begins with" in output
    )


def test_a_map_that_breaks_over_lines_must_not_look_like_a_block(refuse):
    output = refuse(
        "  U: {abstract: true}\n"
        '  Do: {base: U, fields: {words: "list[str]"}, syntax: "{\\n$words\\n} do"}\n'
        "  Put: {base: U, fields: {data: Any}, syntax: $data put}\n"
    )
    assert "of Do is ambiguous with the syntax of Put: a line that begins" in output


def test_the_forms_that_the_docs_offer_instead_generate(build):
    for template in "if $a$( else $b)? end", "match $a with $($xs) | * end":
        m = build(f"{HEAD}    syntax: {template}\n")
        x = m.Var("x")
        assert str(m.T(x)) in ("if x end", "match x with end")


@pytest.mark.slow
def test_tvm_ffi_refuses_a_syntax(refuse):
    pytest.importorskip("tvm_ffi")
    assert "4:49: Add cannot have a 'syntax' on tvm-ffi" in refuse(
        "", "--target", "tvm-ffi"
    )


@pytest.mark.parametrize(
    ("text", "place", "reason"),
    [
        ("", (1, 1), "got the end of the text"),
        ("let x 1", (1, 7), "expected ':' or '=', got '1'"),
        (
            "let x = 1\n\n",
            (1, 10),
            "expected 'in', '(', '*', '**', '+', '-', '<' or '['",
        ),
        ("let x = 1 inn x", (1, 11), "got 'inn'; did you mean 'in'?"),
        ("1 < 2 < 3", (1, 7), "'<' does not chain with the Less before it; put one"),
        ("1 + ;", (1, 5), "expected a float, a name, a string, an int, bytes, 'do',"),
        ("do { ; } 1", (1, 6), "expected a Stmt, a new line or '}', got ';'"),
        ("lett x = 1 in x", (1, 6), "got 'x'; is 'lett' meant to be 'let'?"),
        ('"\\x1"', (1, 1), "\\x takes a character's code, in 2 hex digits"),
        ("1 ? 2", (1, 3), "got '?'"),
        ("let in = 1 in 2", (1, 5), "expected a name, got 'in'"),
        ("do {\n  1 2\n} 3", (2, 5), "expected a new line,"),
        ("do { 1 ? } 3", (1, 8), "expected a new line, '}', '('"),
        (
            "let total = 1 in\n totl",
            (2, 2),
            "'totl' is not in scope; did you mean 'total'?",
        ),
        ("let x = x in 1", (1, 9), "'x' is not in scope; define it, or give"),
        ("x@lang.Var()", (1, 1), "'x' cannot be defined here"),
        ('1 + "abc', (1, 5), 'this " is not closed on its line'),
        ('"\\q"', (1, 1), "unknown escape \\q"),
        ('b"é"', (1, 1), "bytes hold only ASCII"),
        ('b"\\u0100"', (1, 1), "bytes hold nothing above \\xff"),
        ("1e999", (1, 1), "'1e999' is too large for a float"),
        ("9" * 5000, (1, 1), "has too many digits; write it in hexadecimal"),
        ("0x_", (1, 1), "'0x_' is no number"),
        (
            "lang.Ad(1, 2)",
            (1, 1),
            "the plain form of no type; did you mean 'lang.Add('?",
        ),
        ("lang.Add(1)", (1, 1), "lang.Add needs its b"),
        ("lang.Add(1, 2, 3)", (1, 16), "expected ')' in this lang.Add"),
        ("lang.Add(b=1, 2)", (1, 15), "expected 'a=' or ')' in this lang.Add"),
        ("lang.Add(1, a=2)", (1, 13), "lang.Add is given its a twice"),
        ("lang.Add(1, c=2)", (1, 13), "lang.Add has no argument 'c'; it takes a, b"),
        ("lang.Add(1,", (1, 12), "expected an argument or ')', got the end"),
        (
            "lang.BinOp(Mull, 1, 2)",
            (1, 12),
            "has no member 'Mull'; did you mean 'Mul'?",
        ),
        ("note(py.dtype(int))", (1, 15), "expected a dtype, got 'int'"),
        (
            "1 + note({1: 2, 1: 3})",
            (1, 5),
            "lang.Note has a map with the key int 1 twice",
        ),
        (f"note({{{'[' * 200}{']' * 200}: 1}})", (1, 1), "nests over 100 deep"),
        ("note(py.frozenset([[]]))", (1, 1), "a set of what is no scalar or member"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_in_text(lang, text, place, reason):
    with pytest.raises(rt.TextError) as caught:
        rt.from_text(text, lang.Expr)
    assert reason in caught.value.reason
    assert (caught.value.line, caught.value.column) == place
    assert caught.value.__cause__ is None


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_caret_stands_under_the_mistake_in_any_file(lang, end):
    with pytest.raises(ValueError) as caught:
        rt.from_text(f"\ufefflet 数 = 1 # é{end}\tin 数 + ?{end}", lang.Expr)
    first, *rest = str(caught.value).split("\n")
    assert first.startswith("line 2, column 9: expected ")
    assert rest == ["    2 | \tin 数 + ?", "      | \t        ^"]


def test_a_long_line_is_cut_round_the_mistake(lang):
    with pytest.raises(rt.TextError) as caught:
        rt.from_text("1 + " * 100 + "?" + " + 1" * 100, lang.Expr)
    _, line, caret = str(caught.value).split("\n")
    assert len(line) < 120 and line[len(caret) - 1] == "?"


def test_a_failed_check_says_where_its_node_began(build):
    m = build(
        """
        hooks: HOOKS
        types:
          Expr: {abstract: true}
          Const: {base: Expr, fields: {value: int}, syntax: $value, custom_new: never}
          Div: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a / $b, check: safe(b)}
        views:
          Half: {of: Div, where: {b: Const}, syntax: half($a; $b)}
        """,
        hooks=textwrap.dedent("""
        def never(cls, **fields):
            raise AssertionError("parsing runs no custom_new")

        def safe(b):
            1 / getattr(b, "value", 1)
        """),
    )
    with pytest.raises(
        rt.TextError, match="line 2, column 3: cannot build this m.Div: div"
    ) as caught:
        rt.from_text("1 /\n (2 / 0)", m.Expr)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    with pytest.raises(rt.TextError, match="column 5: expected m.Half, got m.Div"):
        rt.from_text("    1 / (1 / 2)", m.Half)


def test_wrong_arguments(lang):
    for call, said in [
        (lambda: rt.to_text([1]), "expected a node, got list"),
        (lambda: rt.from_text(b"1", lang.Expr), "expected a str, got bytes"),
        (lambda: rt.from_text("1", int), "expected a type, a view or a variant"),
        (lambda: rt.from_text("1", lang.Expr, free=[lang.Int()]), "must be variables"),
    ]:
        with pytest.raises(TypeError, match=said):
            call()


def test_a_text_that_two_families_could_have_is_refused(lang):
    assert type(rt.from_text("int", lang.Expr | lang.Type)) is lang.Int
    with pytest.raises(rt.TextError, match="could be a lang.Const or a lang.Run"):
        rt.from_text("1", lang.Expr | lang.Stmt)
