import stubgen_runtime as rt
from hypothesis import given, settings
from hypothesis import strategies as st
from stubgen_runtime.testing import nodes

from lam import Add, App, Const, ConstSum, Expr, Lam, Let, Var
from lam.passes import fold, normalise

seeded = settings(derandomize=True, deadline=None)


def evaluate(term: Expr, values: dict[Var, int]) -> int:
    match term:
        case Var():
            return values[term]
        case Const(value):
            return value
        case Add(a, b):
            return evaluate(a, values) + evaluate(b, values)
        case Let(var, bound, body):
            return evaluate(body, values | {var: evaluate(bound, values)})
    raise TypeError(f"not arithmetic: {term}")


@seeded
@given(nodes(Expr))
def test_folding_leaves_no_sum_of_constants(term: Expr) -> None:
    assert not list(rt.structural_walk(fold(term), ConstSum))


@seeded
@given(nodes(Expr, overrides={Lam: st.nothing(), App: st.nothing()}))
def test_arithmetic_normalises_to_its_value(term: Expr) -> None:
    rt.assert_structural_equal(normalise(term), Const(evaluate(term, {})))


def test_twice_twice_is_four_times() -> None:
    f, x = Var("f"), Var("x")
    twice = Lam(f, Lam(x, f(f(x))))
    rt.assert_structural_equal(normalise(twice(twice)), Lam(f, Lam(x, f(f(f(f(x)))))))
