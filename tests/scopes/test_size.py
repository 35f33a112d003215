"""Deep and shared programs. If sharing were lost, these would never end."""

import pytest
import stubgen_runtime as rt


def size(root):
    return sum(1 for _ in rt.structural_walk(root))


def exercise(m, program, x, y):
    """`x` is free in the program, under a binder of `y`."""
    assert rt.free_vars(program) == [x]
    rt.check_scopes(program, allow_free=[x])
    fresh = rt.refresh_vars(program)
    assert size(fresh) == size(program)
    assert rt.structural_equal(program, fresh)
    assert rt.structural_hash(program) == rt.structural_hash(fresh)
    del fresh
    new = rt.substitute(program, {x: y})
    assert rt.free_vars(new) == [y] and size(new) == size(program)


@pytest.mark.parametrize(
    "depth", [2_000, pytest.param(1_000_000, marks=pytest.mark.slow)]
)
def test_nested_lets(m, depth):
    x, *variables = (m.Var("v") for _ in range(depth + 1))
    program = m.Add(x, variables[-1])
    for var, earlier in zip(variables, [*variables[1:], x]):
        program = m.Let(var, earlier, program)
    exercise(m, program, x, variables[-1])


def test_one_variable_that_captures_at_every_level(m):
    x, y = m.Var("x"), m.Var("y")
    program = x
    for _ in range(2_000):
        program = m.Let(y, y, program)
    new = rt.substitute(program, {x: y})
    rt.check_scopes(new, allow_free=[y])
    assert len({var.name for var in rt.structural_walk(new, m.Var)}) == 2_001


def test_a_long_block(m):
    x, *variables = (m.Var("v") for _ in range(2_000))
    stmts = [m.Bind(var, earlier) for var, earlier in zip(variables, [x, *variables])]
    exercise(m, m.Do(m.Add(x, variables[-1]), [m.Group(stmts)]), x, variables[0])


def in_two_scopes(binder):
    return lambda m, e: m.Add(*(binder(m, m.Var("v"), e) for _ in range(2)))


LAMBDAS = in_two_scopes(lambda m, var, e: m.Lam([var], m.Add(var, e)))
PATTERNS = in_two_scopes(lambda m, var, e: m.Match(var, m.Add(var, e)))


@pytest.mark.parametrize(
    ("double", "leaf"),
    [
        (lambda m, e: m.Add(e, e), "bound"),
        (LAMBDAS, "closed"),
        (LAMBDAS, "free"),
        (PATTERNS, "closed"),
        (PATTERNS, "free"),
    ],
)
def test_sixty_doublings(m, double, leaf):
    x, y, z = m.Var("x"), m.Var("y"), m.Var("z")
    e = {"bound": m.Add(x, y), "free": x, "closed": m.Lam([z], z)}[leaf]
    for _ in range(60):
        e = double(m, e)
    exercise(m, m.Lam([y], m.Add(x, e)), x, y)


def test_sixty_doublings_of_a_pattern_and_of_a_block(m):
    x, y = m.Var("x"), m.Var("y")
    pattern, block = y, m.Block([m.Bind(m.Var("z"), y)])
    for _ in range(60):
        pattern, block = m.Add(pattern, pattern), m.Group([block, block])
    program = m.Match(pattern, m.Do(x, [block]))
    assert rt.free_vars(program) == [x]
    fresh = rt.refresh_vars(program)
    assert rt.structural_equal(program, fresh)
    assert rt.structural_hash(program) == rt.structural_hash(fresh)
    assert size(fresh) == size(program)
