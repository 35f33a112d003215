"""Every scope function against the naive reference, on seeded random programs."""

import copy
import random

import pytest
import stubgen_runtime as rt
from hypothesis import given, settings
from hypothesis import strategies as st
from scopes.de_bruijn import Reading, tangled
from stubgen_runtime.testing import nodes

SEEDS = [range(600), pytest.param(range(600, 6_000), marks=pytest.mark.slow)]


def unshared(value):
    if type(value) is tuple:
        return tuple(map(unshared, value))
    if isinstance(value, rt.FrozenMap):
        return rt.FrozenMap({key: unshared(item) for key, item in value.items()})
    if not isinstance(value, rt.Node) or rt.type_info(value).kind == "var":
        return value
    fields = rt.type_info(value).fields
    return type(value).from_fields(*(unshared(getattr(value, f.name)) for f in fields))


def variables(m, typed):
    x, y, z = m.Var("x"), m.Var("y"), m.Var("z")
    return [x, y, z, m.Var("t", [x]), m.Var("u", [y])] if typed else [x, y, z]


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize("rename_free", [False, True])
def test_equality_and_hash(m, seeds, rename_free):
    options = {"map_free_vars": rename_free}
    answers = set()
    for seed in seeds:
        pool = variables(m, typed=seed % 2)
        # One shape twice, with some variables swapped or merged.
        other = list(pool)
        other[seed % len(pool)] = random.Random(seed).choice([*pool, m.Var("w")])
        a = tangled(m, random.Random(seed), pool)
        b = tangled(m, random.Random(seed), other)
        b = unshared(b) if seed % 3 else b
        left, right = (Reading(side, rename_free=rename_free).term for side in (a, b))
        equal = rt.structural_equal(a, b, **options)
        assert equal == (left == right), seed
        assert equal == rt.structural_equal(b, a, **options), seed
        assert equal == (rt.first_mismatch(a, b, **options) is None), seed
        hashes = rt.structural_hash(a, **options), rt.structural_hash(b, **options)
        assert equal == (hashes[0] == hashes[1]), seed
        answers.add(equal)
    assert answers == {True, False}


@pytest.mark.parametrize("seeds", SEEDS)
def test_free_vars(m, seeds):
    for seed in seeds:
        program = tangled(m, random.Random(seed), variables(m, typed=seed % 2))
        assert rt.free_vars(program) == Reading(program).free, seed


@pytest.mark.parametrize("seeds", SEEDS)
def test_substitute(m, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        pool = variables(m, typed=False)
        program = tangled(m, rng, pool)
        values = {v: tangled(m, rng, pool, size=3) for v in rng.sample(pool, 2)}
        result = rt.substitute(program, values)
        assert Reading(result).term == Reading(program, values=values).term, seed
        if not set(values) & set(Reading(program).free):
            assert result is program, seed


@pytest.mark.parametrize("seeds", SEEDS)
def test_refresh_vars(m, seeds):
    for seed in seeds:
        pool = variables(m, typed=False)
        program = tangled(m, random.Random(seed), pool)
        fresh = rt.refresh_vars(program)
        reading = Reading(fresh)
        assert reading.term == Reading(program).term, seed
        assert not {var for var, _, _ in reading.definitions} & set(pool), seed
        rt.check_scopes(fresh, allow_free=reading.free)


def has_match(m, program):
    return any(True for _ in rt.structural_walk(program, m.Match))


@pytest.mark.parametrize("seeds", SEEDS)
def test_check_scopes(m, seeds):
    verdicts = set()
    for seed in seeds:
        pool = [m.Var(name) for name in "abcde"]
        program = unshared(tangled(m, random.Random(seed), pool, size=5))
        if has_match(m, program):
            continue
        reading = Reading(program)
        defined = [var for var, _, _ in reading.definitions]
        expected = {(v.name, "used") for v in reading.free if v not in pool[:3]}
        expected |= {(v.name, "defined") for v in defined if defined.count(v) > 1}
        try:
            rt.check_scopes(program, pool[:3])
            found = set()
        except ValueError as error:
            words = [line.split() for line in str(error).splitlines()]
            found = {(line[1].strip("'"), line[3]) for line in words}
        assert found == expected, seed
        verdicts.add(bool(found))
    assert verdicts == {True, False}


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_well_formed_programs(m, data):
    x, y = m.Var("x"), m.Var("y")
    program = data.draw(nodes(m.Expr, m, free=[x, y]))
    rt.check_scopes(program, allow_free=[x, y])
    reading = Reading(program)
    assert set(rt.free_vars(program)) == set(reading.free)

    fresh = rt.refresh_vars(program, visible=[x, y])
    rt.check_scopes([program, fresh], allow_free=[x, y])
    assert Reading(fresh).term == reading.term
    assert rt.structural_equal(program, fresh)
    assert rt.structural_hash(program) == rt.structural_hash(fresh)
    assert rt.structural_equal(program, copy.deepcopy(program)) == (not reading.free)

    if not has_match(m, program):
        swapped = rt.substitute(program, {x: y, y: x})
        assert rt.structural_equal(rt.substitute(swapped, {x: y, y: x}), program)
