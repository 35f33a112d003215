import gc
import weakref

import pytest
import stubgen_runtime as rt

# Each wraps a value one level deeper, and unwraps it again.
LEVELS = {
    "fields": (lambda m, inner: m.Add.new(inner, inner), lambda outer: outer.a),
    "lists": (lambda m, inner: m.Call.new(m.Op.new("f"), [inner]), lambda o: o.args[0]),
    "maps": (lambda m, inner: m.Table.new({"k": inner}), lambda o: o.entries["k"]),
    "types": (lambda m, inner: m.Type.new(inner), lambda outer: outer.of),
    "tuples": (lambda m, inner: (inner,), lambda outer: outer[0]),
    "bare maps": (lambda m, inner: rt.FrozenMap({1: inner}), lambda outer: outer[1]),
    # Five levels: three nodes, a list and a map.
    "mixed": (
        lambda m, x: m.Call.new(m.Op.new("f"), [m.Table.new({"k": m.Add.new(x, x)})]),
        lambda outer: outer.args[0].entries["k"].a,
    ),
}
through = pytest.mark.parametrize("through", list(LEVELS)[:-1])


def nest(m, through, depth, leaf=None):
    value = m.Type.new(note="end") if through == "types" else m.Const.new(leaf)
    for _ in range(depth):
        value = LEVELS[through][0](m, value)
    return m.Const.new(value)


def check_round_trip(m, round_trip, through, depth):
    value = round_trip(nest(m, through, depth, "end")).value
    for _ in range(depth):
        value = LEVELS[through][1](value)
    assert (value.note if through == "types" else value.value) == "end"


def check_printing(m, through, depth):
    root = nest(m, through, depth)
    assert len(repr(root)) == 10_003
    assert rt.to_dot(root).count(" -> ") >= depth - 10


@through
def test_round_trips_pass_the_recursion_limit(m, round_trip, through):
    check_round_trip(m, round_trip, through, 1500)


@through
def test_printing_passes_the_recursion_limit(m, through):
    check_printing(m, through, 3500)


@pytest.mark.slow
@pytest.mark.parametrize(("through", "depth"), [("types", 10**6), ("mixed", 200_000)])
def test_round_trips_a_million_deep(m, round_trip, through, depth):
    check_round_trip(m, round_trip, through, depth)


@pytest.mark.slow
def test_printing_a_million_deep(m):
    check_printing(m, "fields", 1_000_000)


@pytest.mark.slow
@pytest.mark.parametrize("through", ["fields", "lists", "maps", "tuples", "bare maps"])
def test_a_million_levels_are_freed_without_the_collector(m, through):
    class Leaf:
        pass

    leaf = Leaf()
    alive = weakref.ref(leaf)
    root = nest(m, through, 1_000_000, leaf)
    gc.disable()
    try:
        del leaf
        assert alive() is not None
        del root
        assert alive() is None
    finally:
        gc.enable()
