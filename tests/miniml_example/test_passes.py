"""What each pass makes of a program, as text."""

import pytest
import stubgen_runtime as rt
from miniml import parse
from miniml.desugar import desugar
from miniml.ir import core
from miniml.simplify import simplify


def check(found, expected):
    rt.assert_structural_equal(found, rt.from_text(expected, core.Expr))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("fun(a, b) -> a && b", "fun(a, b) -> if a then b else False"),
        ("fun(a, b) -> a || b", "fun(a, b) -> if a then True else b"),
        (
            "fun(p) -> let (x, 0) = p in x",
            """fun(p) -> let whole = p in let x = whole[0] in let y = whole[1] in
            if y == 0 then x else fail""",
        ),
    ],
)
def test_desugar(source, expected):
    check(desugar(parse(source)), expected)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("fun(x) -> 1 + x * 1 + 2 * 3", "fun(x) -> x + 7"),
        ("fun(x) -> if 1 < 2 then x else fail", "fun(x) -> x"),
        ("fun(b) -> if b == True then True else False", "fun(b) -> b"),
        ("let inc = fun(n) -> n + 1 in inc(2)", "3"),
        ("fun(x) -> let unused = x * x in x", "fun(x) -> x"),
    ],
)
def test_simplify(before, after):
    check(simplify(rt.from_text(before, core.Expr)), after)


@pytest.mark.parametrize(
    "text",
    [
        "fun(f) -> let may_fail = f() in 1",
        "fun(f) -> f() * 0",
        "let used_twice = fun(n) -> n * n in (used_twice, used_twice)",
    ],
)
def test_what_simplify_must_leave(text):
    check(simplify(rt.from_text(text, core.Expr)), text)
