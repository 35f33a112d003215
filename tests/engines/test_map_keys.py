"""Free variables as the keys of maps, under `map_free_vars`."""

import copy
import itertools
import random

import stubgen_runtime as rt


def same(a, b):
    equal = rt.structural_equal(a, b, map_free_vars=True)
    assert equal == rt.structural_equal(b, a, map_free_vars=True)
    hashes = {rt.structural_hash(side, map_free_vars=True) for side in (a, b)}
    assert not equal or len(hashes) == 1
    return equal


def test_a_map_equals_its_deep_copy(m):
    a, b, c = (m.Var(name) for name in "abc")
    for table in (m.Table({a: b}), m.Table({(a, 1): b, b: m.Table({c: a})})):
        assert same(table, copy.deepcopy(table))
        assert not rt.structural_equal(table, copy.deepcopy(table))
    assert same(m.Table({b: a, a: b}), m.Table({c: b, b: c}))
    assert not same([m.Table({a: c}), a], [m.Table({a: c}), b])
    assert not same(m.Table({a: c}), m.Table({m.Var("a", 1): c}))


def test_a_difference_in_a_copy_is_reported_where_it_is(m):
    a, b = m.Var("a"), m.Var("b")
    table = m.Table({a: m.Const(1), b: m.Const(2)})
    twin = m.Table(dict(reversed(copy.deepcopy(table).entries.items())))
    assert rt.first_mismatch([table, 1], [twin, 2], map_free_vars=True).path == "[1]"


def test_against_trying_every_pairing(m):
    left, right = ([m.Var(name) for name in "abcd"] for _ in range(2))

    def shape(rng):
        maps = [
            rng.sample(range(4), rng.randint(1, 4)) for _ in range(rng.randint(1, 2))
        ]
        return [{key: rng.randrange(4) for key in keys} for keys in maps]

    def renamed(maps, names, rng=None):
        entries = [list(one.items()) for one in maps]
        for one in entries if rng else ():
            rng.shuffle(one)
        return [{names[k]: names[v] for k, v in one} for one in entries]

    answers = []
    for seed in range(400):
        rng = random.Random(seed)
        a = shape(rng)
        b = renamed(a, rng.sample(range(4), 4), rng)
        if rng.random() < 0.5:
            b[-1][rng.choice(list(b[-1]))] = rng.randrange(4)
        expected = any(renamed(a, p) == b for p in itertools.permutations(range(4)))
        others = right if seed % 2 else left
        assert same(renamed(a, left), renamed(b, others)) == expected, seed
        answers.append(expected)
    assert 0.5 < sum(answers) / len(answers) < 0.9


def test_many_keys_that_look_alike(m):
    """Trying every pairing of these would never end."""

    def table(targets, seed):
        keys = [m.Var("k") for _ in targets]
        entries = [(key, keys[target]) for key, target in zip(keys, targets)]
        random.Random(seed).shuffle(entries)
        return m.Table(dict(entries))

    ring = [*range(1, 40), 0]
    two_rings = [*range(1, 20), 0, *range(21, 40), 20]
    assert same(table(ring, 1), table(ring, 2))
    assert not same(table(ring, 1), table(two_rings, 2))
    assert not same(table(range(40), 1), table([*range(39), 0], 2))


def test_a_key_that_stands_for_another_variable_matches_neither_way(m):
    x, y = m.Var("x"), m.Var("y")
    a, b = (m.Def(var, m.Table({x: m.Const(1)})) for var in (x, y))
    assert not rt.structural_equal(a, b) and not rt.structural_equal(b, a)


def test_a_key_that_its_own_value_defines_for_a_group(build):
    m = build("""
        types:
          Var: {kind: var, fields: {name: {type: str, structural: ignore}}}
          Def: {fields: {var: {type: Var, structural: def, scope: all}, size: int}}
        """)
    a, b, c, d = (m.Var(name) for name in "abcd")
    table = {a: m.Def(a, 1), b: m.Def(b, 2)}
    assert same(table, {d: m.Def(d, 2), c: m.Def(c, 1)})
    assert not same(table, {d: m.Def(d, 2), c: m.Def(d, 3)})
