"""Names in text follow the schema's scopes."""

import pytest
import stubgen_runtime as rt

SCOPES = """
hooks: HOOKS
types:
  Expr: {abstract: true}
  Var:
    base: Expr
    kind: var
    fields: {name: {type: str, structural: ignore}, ty: {type: Expr | None, default: null}}
    syntax: $name
    def_syntax: "$name$(: $ty)?"
  Label:
    base: Expr
    kind: var
    fields: {name: {type: str, structural: ignore}}
    syntax: "%$name"
  Tuple: {base: Expr, fields: {items: "list[Expr]"}, syntax: "[$items]"}
  Where:
    base: Expr
    fields: {body: Expr, var: {type: Var, structural: def, scope: [body]}, value: Expr}
    syntax: "{$body where $var = $value}"
  Both:
    base: Expr
    fields:
      vars: {type: "list[Var]", structural: def, scope: [body]}
      values: list[Expr]
      body: Expr
    syntax: let $($vars = $values) and * in $body end
  Def:
    fields: {var: {type: Var, structural: def, scope: all}, value: Expr}
    syntax: $var = $value
  Rec: {base: Expr, fields: {defs: "list[Def]"}, syntax: "rec($defs)"}
  Pattern: {abstract: true}
  Name: {base: Pattern, fields: {var: Var}, syntax: $var}
  Pair: {base: Pattern, fields: {a: Pattern, b: Pattern}, syntax: "<$a, $b>"}
  Case:
    base: Expr
    fields:
      pattern: Pattern
      vars: {type: "list[Var]", derive: bound(pattern), structural: def, scope: [pattern, body]}
      body: Expr
    syntax: case $pattern -> $body end
  Goto:
    base: Expr
    fields: {label: {type: Label, structural: def}, hint: {type: Any, structural: ignore}}
    syntax: mark($label; $hint)
"""
HOOKS = """
def bound(pattern):
    return [pattern.var] if hasattr(pattern, "var") else bound(pattern.a) + bound(pattern.b)
"""


@pytest.fixture(scope="module")
def m(build):
    return build(SCOPES, hooks=HOOKS)


def read(text, cls, *free):
    node = rt.from_text(text, cls, free=free)
    assert rt.to_text(node) == text
    return node


def test_a_use_may_come_before_its_definition(m):
    node = read("{[x] where x = []}", m.Expr)
    assert node.body.items == (node.var,)
    with pytest.raises(rt.TextError, match="column 14: 'x' is not in scope"):
        rt.from_text("{x where x = x}", m.Expr)


def test_lists_side_by_side(m):
    node = read("let x = [] and y: [] = [[]] in [y, x] end", m.Expr)
    assert node.body.items == node.vars[::-1] and node.vars[1].ty is not None
    assert rt.to_text(node.replace(values=[])).startswith("m.Both(")
    with pytest.raises(rt.TextError, match="'x' is not in scope"):
        rt.from_text("let x = [] and y = x in y end", m.Expr)


def test_scope_all(m):
    f, g = read("rec(f: g = g, g = f)", m.Expr).defs
    assert f.value is f.var.ty is g.var and g.value is f.var
    with pytest.raises(rt.TextError, match="the definition of 'f' uses itself"):
        rt.from_text("rec(f: g = g, g: f = f)", m.Expr)


def test_scope_all_takes_each_name_once(m):
    with pytest.raises(
        rt.TextError,
        match="line 2, column 1: 'f' is defined twice; the first is on line 1",
    ):
        rt.from_text("rec(f = [],\nf = [])", m.Expr)


def test_a_message_keeps_the_sigil(m):
    with pytest.raises(
        rt.TextError, match="'%tp' is not in scope; did you mean '%top'"
    ):
        rt.from_text("[mark(%top; None), %tp]", m.Expr)


def test_a_derived_field_defines_what_its_argument_holds(m):
    node = read("case <x, <y: [], z>> -> [x, y, z] end", m.Expr)
    assert node.vars == node.body.items and node.vars[1].ty is not None


def test_a_field_with_no_scope_defines_from_there_on(m):
    mark, use = read("[mark(%0; None), %0]", m.Expr).items
    assert use is mark.label


def test_an_ignored_field_may_hold_a_variable_that_nothing_defines(m):
    assert read("mark(%a; x@m.Var())", m.Expr).hint.name == "x"


def test_each_sigil_has_names_of_its_own(m):
    x, label = m.Var("x"), m.Label("x")
    assert read("[x, %x]", m.Expr, x, label).items == (x, label)


def test_a_name_is_kept_unless_one_round_it_is_the_same(lang):
    text = "(let x = 1 in let x = x in let x = x in x) + (let x = 2 in let x = 3 in x)"
    assert rt.to_text(rt.from_text(text, lang.Expr)) == (
        "(let x = 1 in let x_1 = x in let x_2 = x_1 in x_2)"
        " + let x = 2 in let x_1 = 3 in x_1"
    )


def test_free_variables_are_named_first_and_in_their_order(lang):
    a, b, c = (lang.Var("x") for _ in range(3))
    node = lang.Let(c, c_value := lang.Add(a, b), c)
    assert rt.to_text(node) == "let x_2 = x + x_1 in x_2"
    rt.assert_structural_equal(rt.from_text("x + x_1", lang.Expr, free=[a, b]), c_value)


@pytest.mark.parametrize(
    ("name", "spelled"),
    [
        ("नाम", "नाम"),
        ("größe", "größe"),
        ("let", "`let`"),
        ("inf", "`inf`"),
        ("", "``"),
        ("0", "`0`"),
        ("a `b`\n\\", "`a \\`b\\`\\n\\\\`"),
    ],
)
def test_any_text_is_a_name(lang, name, spelled):
    node = read(f"let {spelled} = 1 in {spelled}(1)", lang.Expr)
    assert node.var.name == name and node.body.fn is node.var


def test_locate_is_given_each_span(lang):
    text = "\ufefflet x = (1 +\r\n\t22) in x"
    node = rt.from_text(text, lang.Expr, locate=lambda span: span)
    assert node.loc == rt.Span(1, 1, 2, 10)
    assert node.var.loc == rt.Span(1, 5, 1, 6)
    assert node.value.loc == rt.Span(1, 10, 2, 4)
    assert node.value.b.loc == rt.Span(2, 2, 2, 4)
    assert rt.to_text(node) == "let x = 1 + 22 in x"


def test_later_definitions_like_the_first_keep_to_their_scopes(lang):
    x, inner, y = lang.Var("x"), lang.Var("x"), lang.Var("y")
    again = lang.Let(x, x, x)  # Its value uses the outer definition.
    body = [
        lang.Bind(x, lang.Const(1)),
        lang.Bind(y, lang.Let(inner, x, inner)),
        lang.Bind(inner, lang.Tuple([again, again])),
        lang.Return(lang.Add(inner, x)),
    ]
    assert rt.to_text(lang.Program(body)).splitlines() == [
        "x = 1",
        "y = let x_1 = x in x_1",
        "x_1 = (let x_2 = x in x_2, let x_2 = x in x_2)",
        "return x_1 + x",
    ]
