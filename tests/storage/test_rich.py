"""Nodes as the real `rich` shows them."""

import io

import pytest
from rich.console import Console
from rich.pretty import pretty_repr

SCHEMA = """
hooks: HOOKS
types:
  Expr:
    abstract: true
    fields: {line: {type: int, default: 0, kw_only: true, location: true}}
  Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}}
  Box: {base: Expr, fields: {value: Any}}
  Secret: {base: Expr, fields: {value: int}, methods: {__repr__: hide}}
"""


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA, hooks="def hide(node): return '<secret>'")


def flat(node):
    return pretty_repr(node, max_width=10**7)


def test_a_node_is_laid_out_by_its_fields(m):
    x = m.Var("x")
    node = m.Add(x, m.Box({"key": [x, ("a", 1)]}), line=3)
    console = Console(file=io.StringIO(), width=60)
    console.print(node)
    assert console.file.getvalue().splitlines() == [
        "Add(",
        "    line=3,",
        "    a=Var(name='x'),",
        "    b=Box(value={'key': (Var(name='x'), ('a', 1))})",
        ")",
    ]
    assert m.Add(x, x).__rich_repr__() == [("a", x), ("b", x)]


def test_variables_of_one_name_are_told_apart(m):
    x, other = m.Var("x"), m.Var("x")
    assert flat(m.Add(x, m.Add(other, x))) == (
        "Add(a=Var(name='x'), b=Add(a=Var#2(name='x'), b=Var(name='x')))"
    )


def test_a_repr_from_the_schema_is_kept(m):
    assert flat(m.Secret(7)) == "<secret>"
    assert flat(m.Box(m.Secret(7))) == "Box(value=<secret>)"


def test_a_deep_program_is_cut_short(m):
    node = m.Var("x")
    for _ in range(5000):
        node = m.Box(node)
    assert flat(node) == "Box(value=" * 51 + "..." + ")" * 51


@pytest.mark.slow
def test_a_long_or_much_shared_program_is_cut_short(m):
    node = m.Box(0)
    for _ in range(18):
        node = m.Add(node, node)
    assert "..." in (text := flat(node)) and len(text) < 200_000
    assert flat(m.Box(list(range(20_000)))).endswith(", 9998, ...))")
    entries = dict.fromkeys(range(20_000), 0)
    assert flat(m.Box(entries)).endswith(", 9998: 0, 9999: ...})")
