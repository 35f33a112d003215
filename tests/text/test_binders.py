"""Definitions inside patterns, and in the items of a list."""

import pytest
import stubgen_runtime as rt

SCHEMA = r"""
types:
  Expr: {sealed: true}
  Var:
    base: Expr
    kind: var
    fields: {name: {type: str, structural: ignore}, size: {type: int | None, default: null}}
    syntax: $name
    def_syntax: "$name$(: $size)?"
  Wild: {syntax: _}
  Unpack: {fields: {items: "list[Pattern]"}, syntax: "[$items]"}
  Let:
    base: Expr
    fields: {pattern: {type: Pattern, structural: def, scope: [body]}, body: Expr}
    syntax: let $pattern in $body
  Def:
    fields:
      var: {type: Var, structural: def, scope: all}
      param: {type: Var, structural: def, scope: [body]}
      body: Expr
    syntax: def $var($param) = $body
  Block:
    fields: {defs: {type: "list[Def]", scope: [result]}, result: Expr}
    syntax: "$defs\n$result"
  Do: {base: Expr, fields: {block: Block}, syntax: "do {\n  $block\n}"}
variants:
  Pattern: Var | Wild | Unpack
"""


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA)


@pytest.mark.parametrize(
    "text",
    [
        "let x: 8 in x",
        "let [x, _, [y: 16]] in y",
        "do {\n  def f(n) = n\n  def g(n) = f\n  let n in n\n}",
        "let x in do {\n  x\n}",
    ],
    ids=["pattern", "nested pattern", "parameters end with their item", "no lines"],
)
def test_text_prints_as_it_was_written(m, text):
    assert rt.to_text(rt.from_text(text, m.Expr)) == text


def test_a_parameter_does_not_take_a_name_that_is_still_in_use(m):
    f, g = m.Var("f"), m.Var("g")
    block = m.Block([m.Def(f, m.Var("g"), g), m.Def(g, m.Var("f"), f)], f)
    assert rt.to_text(block) == "def f(g_1) = g\ndef g(f_1) = f\nf"
