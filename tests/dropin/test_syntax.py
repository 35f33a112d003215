"""Lists, sets and mixins in the syntax that a schema gives its nodes."""

import random

import pytest
import stubgen_runtime as rt
from random_schemas import RandomSchema

TYPES = """
enums: {Flag: [pure, cold]}
types:
  Expr: {sealed: true, eq: structural, mixins: collections.abc.Hashable}
  Const: {base: Expr, fields: {value: int}, syntax: $value}
  Call:
    base: Expr
    fields: {flags: "set[Flag]", args: "list[Expr]"}
    syntax: call<$flags>($args)
  Grid:
    base: Expr
    fields: {rows: "list[list[int]]", tags: "dict[str, set[int | str]]"}
"""


def test_the_text_is_that_of_tuples_and_reads_back(build):
    texts = []
    for m in build(TYPES), build(f"sequences: list{TYPES}"):
        grid = m.Grid([[1], []], {"a": ["x", 9, 1]})
        call = m.Call(["cold", "pure"], [m.Const(1), m.Call([], []), grid])
        texts.append(rt.to_text(call))
        back = rt.from_text(texts[-1], m.Expr)
        assert back == call and repr(back) == repr(call)
    assert texts[0] == texts[1]
    assert texts[0].startswith("call<pure, cold>(1, call<>(), ")


@pytest.mark.parametrize("seed", range(3))
def test_random_programs_read_back_with_lists(build, seed):
    schema = RandomSchema(seed, storable=True)
    schema.sequences = "list"
    for node in schema.types.values():
        if node.get("kind") == "dag":
            del node["kind"]  # Text cannot say which nodes are shared.
    m, rng = build(schema.text), random.Random(seed)
    variables = schema.variables(m, typed=False)
    for _ in range(5):
        root = schema.program(m, rng, variables, size=8)
        for node in root if type(root) is list else [root]:
            back = rt.from_text(rt.to_text(node), type(node), m, free=variables)
            rt.assert_structural_equal(back, node, map_free_vars=True)
