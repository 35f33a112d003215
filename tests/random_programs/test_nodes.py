import subprocess
import sys
from fractions import Fraction

import lam
import my_ext
import pytest
import stubgen_runtime as rt
from hypothesis import find
from hypothesis import strategies as st
from stubgen_ir import ir, relax, tirx
from stubgen_runtime.testing import nodes

SCHEMA = """
hooks: HOOKS
types:
  Expr: {abstract: true}
  Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
  Even: {base: Expr, check: even(value), fields: {value: int}}
  Ratio: {base: Expr, fields: {value: Fraction}}
  Pair:
    base: Expr
    fields:
      a: Atom
      b: Expr
      depth: {type: int, derive: depth(b)}
  Rec:
    base: Expr
    fields:
      value: Expr
      body: EvenPair
      var: {type: Var, structural: def, scope: [value, body]}
  Bind: {fields: {var: {type: Var, structural: def, scope: rest}, value: Expr}}
  Block: {base: Expr, fields: {binds: {type: "list[Bind]", scope: [result]}, result: Var}}
  Never: {base: Expr, check: never(value), fields: {value: bool}}
  Endless: {base: Expr, fields: {next: Endless}}
views:
  EvenPair: {of: Pair, where: {b: Even}}
variants:
  Atom: Var | Even | str
externs:
  Fraction: fractions.Fraction
"""
HOOKS = """
def even(value):
    if value % 2:
        raise ArithmeticError("odd")

def depth(b):
    return getattr(b, "depth", 0) + 1

def never(value):
    raise ValueError("not today")
"""


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA, hooks=HOOKS)


def classes_in(roots):
    return {type(node) for node in rt.structural_walk(roots)}


def test_hooks_views_variants_and_scopes_are_honoured(m, sample):
    roots = sample(nodes(m.Expr), 150)
    assert classes_in(roots) == {m.Var, m.Even, m.Ratio, m.Pair, m.Rec, m.Bind, m.Block}
    for root in roots:
        rt.check_scopes(root)
    assert {even.value % 2 for even in rt.structural_walk(roots, m.Even)} == {0}
    pairs = list(rt.structural_walk(roots, m.Pair))
    assert {type(pair.a) for pair in pairs} == {m.Var, m.Even, str}
    assert all(pair.depth == getattr(pair.b, "depth", 0) + 1 for pair in pairs)
    assert any(r.var in rt.free_vars(r.value) for r in rt.structural_walk(roots, m.Rec))


@pytest.mark.parametrize("count", [25, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "cls", [ir.PrimExpr, ir.Stmt, ir.IRModule, tirx.Function, relax.Function]
)
def test_bundled_programs_are_well_scoped(cls, count, sample):
    for root in sample(nodes(cls), count):
        assert isinstance(root, cls)
        rt.check_scopes(root)


def test_programs_vary_in_size_and_share_parts(sample):
    roots = sample(nodes(lam.Expr, max_size=60), 100)
    distinct = [len(list(rt.structural_walk(root))) for root in roots]
    assert min(distinct) == 1
    assert 40 < max(distinct) < 120

    def sums(**options):
        return len(list(rt.structural_walk(roots, lam.Add, **options)))

    assert sums(every_occurrence=True) > sums()


def test_only_the_given_variables_are_free(sample):
    free = lam.Var.new("x"), lam.Var.new("y")
    assert set(rt.free_vars(sample(nodes(lam.Expr, free=free)))) == set(free)
    assert classes_in(sample(nodes(lam.Var), 5)) == {lam.Var}


def test_another_package_adds_its_types(sample):
    assert my_ext.PairType in classes_in(sample(nodes(ir.Type, my_ext), 100))
    assert my_ext.PairType not in classes_in(sample(nodes(ir.Type), 30))


def test_overrides(m, sample):
    overrides = {
        int: st.just(10),
        Fraction: st.just(Fraction(1, 7)),
        m.Var: st.builds(m.Var.new, st.just("v")),
        m.Rec: st.nothing(),
    }
    roots = sample(nodes(m.Expr, overrides=overrides))
    assert m.Rec not in classes_in(roots)
    leaves = rt.structural_walk(roots, m.Var | m.Even | m.Ratio)
    assert {n.name if type(n) is m.Var else n.value for n in leaves} == {
        10,
        Fraction(1, 7),
        "v",
    }


def test_an_argument_that_could_have_no_effect_is_reported(m):
    for cls in (m.EvenPair, m.Atom, m.Expr):
        with pytest.warns(RuntimeWarning, match="override .* has no effect") as caught:
            nodes(m.Expr, overrides={cls: st.just(m.Even(2))})
        assert caught[0].filename == __file__
    with pytest.warns(RuntimeWarning, match="so str 'x' has no effect"):
        nodes(m.Expr, free=["x"])


def test_an_argument_of_the_wrong_type(m):
    for message, argument in {
        "for Even must be a strategy": {"overrides": {m.Even: m.Even(2)}},
        "max_size must be an int, got float": {"max_size": 1e2},
        "free takes a list of variables": {"free": m.Var("x")},
    }.items():
        with pytest.raises(TypeError, match=message):
            nodes(m.Expr, **argument)


def test_a_use_with_no_variable_asks_for_one(build, sample):
    m = build("types: {Label: {kind: var}, Break: {fields: {to: Label}}}")
    with pytest.raises(ValueError, match="needs a visible m.Label, which free= can"):
        sample(nodes(m.Break), 1)
    label = m.Label()
    assert sample(nodes(m.Break, free=[label]), 1)[0].to is label


@pytest.mark.slow
def test_a_failure_shrinks(seeded):
    def applies_its_parameter(term):
        return any(type(app.fn) is lam.Var for app in rt.structural_walk(term, lam.App))

    term = find(nodes(lam.Expr), applies_its_parameter, settings=seeded)
    assert len(list(rt.structural_walk(term))) <= 4


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Never", "m.Never was refused: ValueError: not today"),
        ("Endless", "nothing in scope or in the packages is m.Endless"),
    ],
)
def test_a_type_that_cannot_be_built_says_why(m, name, reason, sample):
    with pytest.raises(ValueError) as error:
        sample(nodes(getattr(m, name)), 1)
    assert f"cannot build m.{name}: {reason}" in str(error.value)


def test_hypothesis_is_optional():
    program = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "import stubgen_ir; print('imported'); import stubgen_runtime.testing"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False
    )
    assert done.stdout == "imported\n"
    assert done.stderr.endswith("need Hypothesis; run `pip install hypothesis`\n")
