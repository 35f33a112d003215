"""Every scoped engine against the naive reference, on seeded random schemas."""

import random

import pytest
import stubgen_runtime as rt
from random_schemas import RandomSchema
from scopes.naive import Reading

PROGRAMS = 25
SLOW = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 80)]


@pytest.fixture(scope="module", params=[*range(8), *SLOW])
def language(request, build):
    schema = RandomSchema(request.param)
    return schema, build(schema.text)


def programs(language, *, typed):
    schema, m = language
    for seed in range(PROGRAMS):
        pool = schema.variables(m, typed=typed and seed % 2)
        yield seed, pool, schema.program(m, random.Random(seed), pool, size=8)


def test_equality_and_hash(language):
    schema, m = language
    answers = set()
    for seed, pool, a in programs(language, typed=True):
        # One shape twice, with a variable swapped for another.
        other = list(pool)
        other[seed % len(pool)] = random.Random(seed).choice([*pool, m.Var("w")])
        b = schema.program(m, random.Random(seed), other, size=8)
        equal = Reading(a).term == Reading(b).term
        assert rt.structural_equal(a, b) == rt.structural_equal(b, a) == equal, seed
        assert (rt.first_mismatch(a, b) is None) == equal, seed
        assert not equal or rt.structural_hash(a) == rt.structural_hash(b), seed
        answers.add(equal)
    assert answers == {True, False}


def test_free_vars(language):
    for seed, _, program in programs(language, typed=True):
        expected = Reading(program, annotations=True).free
        assert set(rt.free_vars(program)) == set(expected), seed


def test_use_counts(language):
    for seed, _, program in programs(language, typed=False):
        expected = Reading(program, annotations=True).uses
        assert dict(rt.use_counts(program)) == dict(expected), seed


@pytest.mark.parametrize("unshare", [False, True])
def test_refresh_vars(language, unshare):
    for seed, pool, program in programs(language, typed=False):
        fresh = rt.refresh_vars(program, unshare=unshare)
        before, after = (
            Reading(p, annotations=True, dags=False) for p in (program, fresh)
        )
        assert after.term == before.term, seed
        assert not set(after.defined) & set(pool), seed
        if unshare:
            assert len(set(after.defined)) == len(after.defined), seed


def test_substitute(language):
    _, m = language
    for seed, pool, program in programs(language, typed=False):
        # A variable that is a key of a map must stay a variable, and a distinct one.
        x, y, z = random.Random(seed).sample(pool, 3)
        values = {x: y, y: z, z: x}
        result = rt.substitute(program, values)
        back = rt.substitute(result, {new: old for old, new in values.items()})
        before, after = (
            Reading(p, annotations=True, dags=False) for p in (program, back)
        )
        assert after.term == before.term, seed
        assert set(rt.free_vars(result)) == {values[v] for v in before.free}, seed
        assert rt.substitute(program, {m.Var("w"): x}) is program, seed
