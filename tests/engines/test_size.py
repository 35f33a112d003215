"""Depth is no limit, and time follows the distinct nodes: or else these never end."""

import pytest
import stubgen_runtime as rt

LINKS = {
    "fields": lambda m, e: m.Add(m.Op("f"), e),
    "lists": lambda m, e: m.Call([e]),
    "maps": lambda m, e: m.Table({"k": e}),
    "types": lambda m, e: m.Var("v", e),
}
DOUBLINGS = {
    "fields": lambda m, e: m.Add(e, e),
    "lists": lambda m, e: m.Call([e, e]),
    "maps": lambda m, e: m.Table({"a": e, "b": e}),
    "types": lambda m, e: m.Var("v", (e, e)),
    "dags": lambda m, e: m.Shared(m.Add(e, e)),
    "keys": lambda m, e: m.Key((e, e)),
    "patterns": lambda m, e: m.Pattern(e, e),
    "singletons": lambda m, e: m.Op((e, e)),
}


def grow(m, link, times, value):
    e = m.Const(value)
    for _ in range(times):
        e = link(m, e)
    return e


def exercise(m, link, times):
    a, b = grow(m, link, times, 1), grow(m, link, times, 2)
    size = sum(1 for _ in rt.structural_walk(a))
    assert size > times

    class Count(rt.Visitor):
        count = 0

        @rt.enter(m.Expr)
        def any(self, node):
            self.count += 1

    counter = Count()
    counter.visit(a)
    assert counter.count == size

    new = rt.structural_map(a, (m.Const, lambda _: m.Const(2)))
    assert sum(1 for _ in rt.structural_walk(new, order="pre")) == size
    assert rt.structural_equal(new, b, map_free_vars=True)
    hashes = [rt.structural_hash(e, map_free_vars=True) for e in (a, b, new)]
    assert hashes[0] != hashes[1] == hashes[2]
    assert rt.refresh_vars(a) is a
    return rt.first_mismatch(a, b, map_free_vars=True)


@pytest.mark.parametrize("through", LINKS)
def test_a_deep_chain(m, through):
    found = exercise(m, LINKS[through], 2_000)
    assert (found.left, found.right, found.path.count(".")) == (1, 2, 2_000)


@pytest.mark.slow
def test_a_million_deep_through_all_of_them(m):
    def four_links(m, e):
        for link in LINKS.values():
            e = link(m, e)
        return e

    assert exercise(m, four_links, 250_000).path.count(".") == 1_000_000


@pytest.mark.parametrize("through", DOUBLINGS)
def test_sixty_doublings(m, through):
    assert exercise(m, DOUBLINGS[through], 60) is not None


def test_deep_and_doubled_tuples():
    def nest(value):
        for _ in range(3_000):
            value = value, value
        return value

    new = rt.structural_map(nest(1), (int, lambda _: 2))
    assert new[0] is new[1]
    assert rt.structural_equal(new, nest(2))
    assert rt.structural_hash(new) == rt.structural_hash(nest(2))


def test_a_deep_chain_of_keys(m):
    a = grow(m, lambda m, e: m.Table({e: m.Op("f")}), 3_000, 1)
    assert rt.structural_hash(a) == rt.structural_hash(a.shallow_copy())
    new = rt.structural_map(a, (int, lambda _: 2))
    assert [const.value for const in rt.structural_walk(new, m.Const)] == [2]


def test_a_deep_chain_of_singletons(m):
    a, b = (grow(m, lambda m, e: m.Op(e), 3_000, 1) for _ in range(2))
    assert a is b and rt.structural_hash(a) != rt.structural_hash(a.name)


def test_sides_that_share_in_different_ways(m):
    a, b, c = m.Const(1), m.Const(1), m.Const(1)
    for _ in range(60):
        a, b, c = m.Add(a, a), m.Add(b, c), m.Add(c, b)
    assert rt.structural_equal(a, b) and rt.structural_equal(b, a)


def test_a_long_path_is_cut_short_in_a_message(m):
    a, b = (grow(m, LINKS["fields"], 1_000, value) for value in (1, 2))
    with pytest.raises(AssertionError, match=r"\.b\.<801 more steps>\.b\."):
        rt.assert_structural_equal(a, b)
