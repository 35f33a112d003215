"""Equality, hashing and the scope functions: the native core against the Python."""

import random

import pytest
import stubgen_runtime as rt
from backends import outcome, run_on, same_on_both
from random_schemas import RandomSchema
from stubgen_runtime._engines.hashing import Hashing
from stubgen_runtime._engines.parts import as_root

SLOW = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(30, 60)]
PROGRAMS = 30


@pytest.fixture(scope="module", params=[*range(4), *SLOW])
def language(request, build):
    return build(schema_of(request.param).text), request.param


def schema_of(seed):
    return RandomSchema(seed, lexical=seed % 2 == 0)


def programs(m, seed):
    schema = schema_of(seed)
    for number in range(PROGRAMS):
        pool = schema.variables(m, typed=number % 2)
        other = list(pool)
        other[number % len(pool)] = random.Random(number).choice([*pool, m.Var("w")])
        a, b = (
            schema.program(m, random.Random(number), v, size=8) for v in (pool, other)
        )
        yield pool, a, b


def graph(*roots):
    """Plain data that says what the values are, and what they share."""
    numbers, kept = {}, []

    def describe(value):
        if isinstance(value, rt.Node):
            if id(value) in numbers:
                return numbers[id(value)]
            numbers[id(value)] = len(numbers)
            kept.append(value)
            parts = [getattr(value, f.name) for f in rt.type_info(value).fields]
            return type(value).__name__, *map(describe, parts)
        if isinstance(value, (dict, rt.FrozenMap)):
            return [(describe(key), describe(item)) for key, item in value.items()]
        if isinstance(value, frozenset):
            return sorted(map(repr, value))
        is_list = isinstance(value, (tuple, list))
        return (type(value).__name__, *map(describe, value)) if is_list else repr(value)

    return describe(roots)


def compare(m, seed):
    return [
        (
            outcome(rt.structural_equal, x, y, map_free_vars=free),
            outcome(rt.assert_structural_equal, x, y, map_free_vars=free),
            outcome(rt.structural_hash, x, map_free_vars=True),
        )
        for _, a, b in programs(m, seed)
        for x, y in [(a, b), (b, a), (a, outcome(rt.refresh_vars, a))]
        for free in (False, True)
    ]


def test_equality_and_hash(language):
    assert {equal for equal, _, _ in same_on_both(compare, *language)} == {True, False}


def hash_both_ways(m, seed):
    """A free variable counts by its address, so these need one process."""
    return [
        (rt.structural_hash(a), Hashing(False).hash(as_root(a)))
        for _, a, _ in programs(m, seed)
    ]


def test_hashes_with_free_variables(language):
    native, python = zip(*run_on("native", hash_both_ways, *language))
    assert native == python


def read(m, seed):
    return [
        graph(
            pool,
            outcome(rt.free_vars, a, visible=pool[:visible]),
            outcome(rt.use_counts, a, visible=pool[:visible]),
            outcome(rt.check_scopes, a, pool[:visible]),
            outcome(rt.check_scopes, rt.refresh_vars(a), pool),
        )
        for pool, a, _ in programs(m, seed)
        for visible in (0, 2)
    ]


def test_reading(language):
    same_on_both(read, *language)


def rebuild(m, seed):
    results = []
    for pool, a, b in programs(m, seed):
        x, y, z, *_ = pool
        mappings = [{x: y, y: x}, {z: x}, {x: m.Ref(y), z: 3}, {y: b}]
        news = [outcome(rt.substitute, a, mapping) for mapping in mappings]
        news += [outcome(rt.refresh_vars, a, unshare=flag) for flag in (False, True)]
        results += [graph(pool, a, new) for new in news]
    return results


def test_rebuilding(language):
    same_on_both(rebuild, *language)
