"""Shapes whose work must grow in step with their size."""

import gc
import weakref
from functools import partial

import pytest
import stubgen_runtime as rt
from work import calls, is_linear

ENGINES = {
    "free_vars": rt.free_vars,
    "equal": lambda e: rt.structural_equal(e, e),
    "hash": rt.structural_hash,
    "refresh_vars": rt.refresh_vars,
    "check_scopes": rt.check_scopes,
    "use_counts": rt.use_counts,
}


@pytest.fixture(scope="module")
def g(build):
    return build("""
        types:
          Var: {kind: var}
          Term: {eq: structural, abstract: true}
          Num: {base: Term, fields: {value: int}}
          Sum: {base: Term, fields: {a: Term | Var, b: "list[Term | Var]"}}
          Fun:
            base: Term
            fields: {var: {type: Var, structural: def, scope: [body]}, body: Term | Var}
          Stmt: {abstract: true}
          Bind: {base: Stmt, fields: {var: {type: Var, structural: def, scope: rest}}}
          Label: {base: Stmt, fields: {var: {type: Var, structural: def, scope: all}}}
          Group:
            base: Stmt
            fields:
              stmts: {type: "list[Stmt]", exports: true, scope: [inside]}
              after: Var
              inside: Var
        """)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("definition", ["Bind", "Label"])
def test_nested_exports(g, engine, definition):
    def prepare(size):
        top, stmts = g.Var(), []
        for _ in range(size):
            var = g.Var()
            stmts = [g.Group([*stmts, getattr(g, definition)(var)], top, var)]
        return lambda: ENGINES[engine]([g.Bind(top), *stmts])

    assert is_linear(prepare, 50)


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("leaf", ["number", "free", "distinct", "closed"])
def test_hashing_every_subterm_of_a_structural_chain(g, order, leaf):
    x = g.Var()
    make = {
        "number": g.Num,
        "free": lambda _: x,
        "distinct": lambda _: g.Var(),
        "closed": lambda _: g.Fun(x, x),
    }[leaf]

    def chain(size):
        terms = [g.Num(0)]
        for number in range(size):
            terms.append(g.Sum(make(number), [terms[-1]]))
        return terms

    assert is_linear(lambda size: partial(dict.fromkeys, order(chain(size))), 50)
    terms = chain(20)
    assert [hash(t) for t in order(terms)] == [
        rt.structural_hash(t) for t in order(terms)
    ]
    assert calls(lambda: hash(terms[-1])) < 10


def test_a_kept_hash_is_not_used_under_a_binder_and_keeps_no_node_alive(g):
    x, y = g.Var(), g.Var()
    body = g.Sum(x, [])
    hash(body)
    assert hash(g.Fun(x, body)) == hash(g.Fun(y, g.Sum(y, [])))
    reference = weakref.ref(body)
    del body
    gc.collect()
    assert reference() is None


def test_a_substitution_costs_what_its_term_does(g):
    def prepare(size):
        variables = [g.Var() for _ in range(size)]
        env = {var: g.Sum(g.Var(), []) for var in variables}
        terms = [g.Fun(g.Var(), var) for var in variables]
        return lambda: [rt.substitute(t, env, visible=env.keys()) for t in terms]

    assert is_linear(prepare, 50)


def test_values_that_share_subterms_are_read_once(g):
    def prepare(size):
        env, value = {}, g.Num(0)
        for _ in range(size):
            value = env[g.Var()] = g.Sum(g.Var(), [value])
        term = g.Fun(g.Var(), g.Sum(g.Num(0), list(env)))
        return lambda: rt.substitute(term, env)

    assert is_linear(prepare, 50)


def test_uses_of_an_open_term_under_many_binders(g):
    x = g.Var()
    term = g.Sum(x, [])
    for _ in range(60):
        term = g.Sum(g.Fun(g.Var(), term), [g.Fun(g.Var(), term)])
    assert rt.use_counts(g.Fun(x, term))[x] == 2**60


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("wrappers", [1, 2, 3])
def test_a_closed_term_under_many_new_nodes(g, engine, wrappers):
    def prepare(size):
        x = g.Var()
        shared = g.Fun(x, g.Sum(x, [g.Sum(x, []) for _ in range(size)]))
        terms = [shared] * size
        for _ in range(wrappers):
            terms = [g.Sum(term, []) for term in terms]
        return lambda: ENGINES[engine](terms)

    assert is_linear(prepare, 50)


@pytest.mark.parametrize("change", [0, 1])
def test_mapping_a_long_chain_under_many_new_nodes(g, change):
    def prepare(size):
        seen, chain = [], g.Num(0)
        for _ in range(size):
            chain = g.Fun(g.Var(), chain)
        terms = [g.Sum(chain, []) for _ in range(size)]

        def bump(num):
            seen.append(num)
            return g.Num(num.value + change) if change else num

        def run():
            new = rt.structural_map(terms, (g.Num, bump))
            assert len(seen) == 1 and len({id(term.a) for term in new}) == 1
            assert (new[0].a is chain) == (not change)

        return run

    assert is_linear(prepare, 50)
