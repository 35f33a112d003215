"""Allocation, copying and JSON neither crash nor leak, whatever Python does meanwhile."""

import copy
import gc
import signal
import sys
import threading
import weakref
from contextlib import suppress
from unittest import mock

import pytest
import stubgen_runtime as rt
from backends import outcome, run_on, same_on_both
from every_field import (
    HOOKS,
    SCHEMA,
    anatomy,
    assorted_nodes,
    assorted_values,
    filled_containers,
    hooks_of,
)
from leaks import assert_no_leak


@pytest.fixture
def unused(build):
    """A module of which no node has been made."""
    return build(SCHEMA, hooks=HOOKS)


def broken_values(m):
    blank, wrong, ring = object.__new__(m.Bin), m.Bin.new("Up", 1, 2), m.Neg.new(1)
    object.__setattr__(wrong, "mode", "sideways")
    object.__setattr__(wrong, "a", 1.5)
    object.__setattr__(ring, "a", ring)
    holder = m.Open.new()
    object.__setattr__(holder, "any", object.__new__(rt.FrozenMap))
    loop = []
    loop.append(m.Open.new(obj=loop))
    works = [
        lambda v: v.replace(b=1),
        lambda v: v.shallow_copy(),
        lambda v: m.Viewing.new(up=v),
        lambda v: m.Containers.from_fields((), None, getattr(v, "any", v), {}, (), ()),
        lambda v: isinstance(v, m.Rising),
        copy.deepcopy,
        rt.to_json,
    ]
    results = [
        outcome(w, v) for v in (blank, wrong, ring, holder, loop[0]) for w in works
    ]
    return [
        r[:2] if type(r) is tuple else r if type(r) is str else "done" for r in results
    ]


def test_uninitialised_mistyped_and_cyclic_nodes(assorted):
    seen = same_on_both(broken_values, assorted)
    assert seen[0][:2] == ("raised", "AttributeError")


def cycles_through_a_list_of_dtypes(m):
    """The writer makes that list anew at each turn, so it never meets it twice."""
    from stubgen_runtime._backend import native

    held = []
    held.append(root := m.Row.new([m.Box.new(held)]))
    declined = []
    for _ in range(4):
        declined.append(native.write_json(root, set()) is NotImplemented)
        root = m.Box.new(root)
    return declined


def test_the_writer_stops_at_a_cycle_wherever_it_starts(build):
    m = build("""
        externs: {Obj: object}
        types:
          Box: {fields: {held: Obj}}
          Row: {fields: {items: "list[dtype | Box]"}}
        """)
    assert run_on("native", cycles_through_a_list_of_dtypes, m) == [True] * 4


def endless_hooks(m):
    hooks = hooks_of(m)
    hooks.meddle = lambda: m.Sum.new(1)
    try:
        return outcome(m.Sum.new, 1)[:2]
    finally:
        hooks.meddle = None


def test_a_hook_that_recurses_for_ever(assorted):
    assert same_on_both(endless_hooks, assorted) == ("raised", "RecursionError")


class Vandal:
    """Empties the nodes round it while it is being copied."""

    def __deepcopy__(self, memo):
        for node, name in self.victims:
            object.__setattr__(node, name, None)
        self.victims.clear()
        memo.clear()
        gc.collect()
        return 0


def dropped_references(m):
    vandal = Vandal()
    root = m.Open.new([m.Neg.new(1), m.Open.new(obj=vandal), m.Neg.new(2)])
    vandal.victims = [(root, "any"), (root.any[1], "obj"), (root.any[0], "a")]
    copied = copy.deepcopy(root)

    node, hooks = m.Sum.new(m.Const.new(10**9)), hooks_of(m)
    hooks.meddle = lambda: object.__setattr__(node, "a", None)
    try:
        replaced = node.replace(b=m.Empty.new())
    finally:
        hooks.meddle = None
    return copied.any[0].a.value, copied.any[2].a.value, replaced.a.value


def test_code_that_drops_what_is_in_use(native_only):
    assert run_on("native", dropped_references, native_only) == (1, 2, 10**9)


def deep_chains(m, depth):
    links = [
        lambda inner: m.Bin.new("Up", inner, inner),
        lambda inner: m.Open.new(obj=(inner, inner)),
        lambda inner: m.Open.from_fields(None, rt.FrozenMap({"k": inner}), None),
    ]
    sizes = []

    def work():
        for link in links:
            root = m.Const.new(0)
            for _ in range(depth):
                root = link(root)
            sizes.append(
                len(rt.to_json(rt.from_json(rt.to_json(copy.deepcopy(root)), m)))
            )

    before = threading.stack_size(2**18)
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    threading.stack_size(before)
    return sizes


def test_deep_chains_are_copied_stored_and_freed_on_a_small_stack(native_only):
    sizes = run_on("native", deep_chains, native_only, 15_000)
    assert len(sizes) == 3 and min(sizes) > 15_000


def last_rites(m):
    """Python code runs while nodes die, and brings some back."""
    log, saved = [], []
    leaf = m.Const.new(10**6)
    root = m.Open.new([m.Neg.new(leaf), m.Bin.new("Up", leaf, leaf)])
    watch = weakref.ref(leaf)
    first = weakref.ref(root, lambda _: saved.append(watch()))
    second = weakref.ref(root.any[0], lambda _: log.append(gc.collect() >= 0))
    del leaf, root
    log += [first(), second(), saved.pop().value, watch()]

    # A class whose allocators have never run is freed through its ancestor.
    m.Base.new(1)
    blank = object.__new__(m.Derived)
    for name in "ab":
        object.__setattr__(blank, name, m.Neg.new(1))
    parts = weakref.ref(blank.a), weakref.ref(blank.b), weakref.ref(blank)
    del blank
    log += [part() for part in parts]

    with mock.patch.object(m.Neg, "__del__", lambda n: saved.append(n), create=True):
        m.Bin.new("Up", m.Neg.new(m.Neg.new(7)), 1)
        log.append([repr(node) for node in saved])
    # The node dies while an exception is on its way out.
    return log, outcome(lambda: (m.Open.new([m.Neg.new(n) for n in range(999)]), 1 / 0))


def test_callbacks_and_finalisers_of_dying_nodes(unused):
    log, raised = same_on_both(last_rites, unused)
    assert log[:-1] == [True, None, None, 10**6, *[None] * 4] and len(log[-1]) == 1
    assert raised[1] == "ZeroDivisionError"


def interrupted(m):
    """Where each interruption came. Between Python's own lines, any C would pass."""
    root = m.Containers.new([m.Neg.new(m.Const.new(n)) for n in range(100_000)])
    text, places = rt.to_json(root), []

    def interrupt(number, frame):
        if frame.f_code.co_name == "pause":
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGALRM, interrupt)
    for work in (copy.deepcopy, rt.to_json, lambda _: rt.from_json(text, m)):
        signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
        try:
            work(root)
        except KeyboardInterrupt:
            places.append("in C")
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, before)
    return places, rt.to_json(copy.deepcopy(root)) == text


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer's signal")
def test_ctrl_c_stops_a_long_run(native_only):
    assert run_on("native", interrupted, native_only) == (["in C"] * 3, True)


def race(m):
    """The threads also race to make the tables, as no node of `m` exists yet."""
    barrier, results = threading.Barrier(4), []

    def work():
        barrier.wait()
        nodes = assorted_nodes(m, 5, 30)
        storable = [n for n in nodes if type(outcome(rt.to_json, n)) is str]
        wide = m.Containers.new(
            [m.Neg.new(m.Tag.new(str(n % 9))) for n in range(20_000)]
        )
        root = rt.from_json(rt.to_json(copy.deepcopy(m.Open.new([storable, wide]))), m)
        results.append((len(root.any[0]), anatomy(root.any[1]), m.Op.new(1.5)))

    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    sys.setswitchinterval(before)
    return [result == results[0] for result in results]


def test_threads(unused):
    assert run_on("native", race, unused) == [True] * 4


def check_for_leaks(m, area):
    values = assorted_values(m)
    nodes = list({type(n): n for n in assorted_nodes(m, 3, 80)}.values())
    good = [node for node in nodes if type(outcome(rt.to_json, node)) is str]
    # A singleton is kept for good, and one that holds a variable is new at each load.
    good = [node for node in good if '"m.Op"' not in rt.to_json(node)]
    good += filled_containers(m)
    text = rt.to_json([good, copy.deepcopy(good)])
    blank = m.Open.new([nodes, object.__new__(m.Neg)])
    few = values[::9]

    def allocate():
        for node in nodes:
            node.shallow_copy()
            fields = rt.type_info(node).fields
            type(node).from_fields(*(getattr(node, f.name) for f in fields))
            # Each new value of a singleton is kept for good, by design.
            for field in fields[-1:] if type(node) is not m.Op else ():
                for value in few:
                    outcome(node.replace, **{field.name: value})
        m.Sum.new(1), m.Folded.new(2), m.Op.new("op"), m.Containers.new([nodes[0]][:0])
        outcome(m.Sum.new, m.Var.new("x")), outcome(m.Sum.new, 1, m.Neg.new(1))
        rt.try_cast(values, list[m.Rising | m.Chain] | dict[str, int])

    def duplicate():
        copy.deepcopy(m.Open.new(good)), copy.deepcopy(nodes), outcome(
            copy.deepcopy, blank
        )

    def store():
        rt.to_json(good), outcome(rt.to_json, [good, object()]), outcome(
            rt.to_json, blank
        )
        rt.from_json(text, m)
        with suppress(ValueError):
            rt.from_json(text.replace('"ffi.List"', '"m.Neg"'), m)

    def work():
        {"allocate": allocate, "duplicate": duplicate, "store": store}[area]()
        hooks_of(m).calls.clear()

    composite = [
        v for v in values if isinstance(v, (rt.Node, list, dict, rt.FrozenMap))
    ]
    assert_no_leak(work, *nodes, *composite, *map(type, nodes), m.Mode.Up, text)


@pytest.mark.slow
@pytest.mark.parametrize("area", ["allocate", "duplicate", "store"])
def test_reference_counts_and_memory_return(native_only, area):
    run_on("native", check_for_leaks, native_only, area)


@pytest.mark.slow
def test_the_leak_check_notices_a_leak():
    kept, watched = [], object()
    with pytest.raises(AssertionError, match="reference counts"):
        assert_no_leak(lambda: kept.append(watched), watched)
    with pytest.raises(AssertionError, match="bytes leak"):
        assert_no_leak(lambda: kept.append(object()))
