"""Walks and passes in the native core survive whatever Python does under them."""

import gc
import signal
import sys
import weakref
from collections import UserList, deque, namedtuple
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import pytest
import stubgen_runtime as rt
from backends import outcome, run_on, same_on_both
from leaks import assert_no_leak
from meddling import Action, empty

Pair = namedtuple("Pair", "left right")


@pytest.fixture(scope="module")
def m(build):
    return build(
        """
        hooks: HOOKS
        externs: {Obj: object}
        types:
          Expr: {abstract: true}
          Var: {base: Expr, kind: var, fields: {ty: Any}}
          Const: {base: Expr, fields: {value: int}}
          Add: {base: Expr, fields: {a: Expr, b: Expr}}
          Call: {base: Expr, fields: {args: "list[Expr]"}}
          Table: {base: Expr, fields: {entries: "dict[Any, Expr]"}}
          Mixed: {base: Expr, fields: {pair: "tuple[Expr, Obj]"}}
          Checked: {base: Expr, check: call(action), fields: {a: Expr, action: Obj}}
        views:
          ConstSum: {of: Add, where: {a: Const}}
        """,
        hooks="def call(action): action()",
    )


def mapping(m, handler, root, **options):
    return rt.structural_map(root, (m.Const | m.ConstSum, handler), **options)


def rewriting(m, handler, root):
    return rt.rewrite(root, (m.Const, handler))


@cache
def pass_class(base, style, m):
    @rt.enter(m.Add)
    def nested(self, node):
        self.visit([node.b])
        return self.visit_children(node)

    @rt.enter(m.Add)
    async def awaiting(self, node):
        await self.descend([node.b])
        return await self.descend_children(node)

    @rt.leave(m.Call, cursor=True)
    def with_cursor(self, node, cursor):
        self.path = cursor.path
        return node

    members = {
        "constant": rt.leave(m.Const)(lambda self, node: self.handler(node)),
        "other": {"nested": nested, "async": awaiting, "cursor": with_cursor}[style],
    }
    languages = {"source": m, "target": m} if base is rt.Translator else {}
    return type("Pass", (base,), members, **languages)


def as_a_class(base, style, m, handler, root):
    instance = pass_class(base, style, m)()
    instance.handler = handler
    return instance.visit(root)


def walking(m, handler, root, **options):
    return list(map(handler, rt.structural_walk(root, m.Const, **options)))


ENGINES = {
    "walk": walking,
    "pre-order walk": partial(walking, order="pre"),
    "map": mapping,
    "pre-order map": partial(mapping, order="pre"),
    "map of every occurrence": partial(mapping, every_occurrence=True),
    "rewrite": rewriting,
    "visitor": partial(as_a_class, rt.Visitor, "nested"),
    "mutator": partial(as_a_class, rt.Mutator, "nested"),
    "async mutator": partial(as_a_class, rt.Mutator, "async"),
    "mutator with cursors": partial(as_a_class, rt.Mutator, "cursor"),
    "translator": partial(as_a_class, rt.Translator, "async"),
}
REWRITERS = [name for name in ENGINES if "walk" not in name and name != "visitor"]


def negate(node):
    return node.replace(value=-node.value) if getattr(node, "value", 0) > 0 else node


def program(m, inner):
    """It has each kind of container, and something after `inner` at every level."""
    x = m.Var(Pair(m.Const(1), deque([m.Const(2)])))
    table = m.Table({"k": m.Add(x, inner), x: m.Const(3), 1.5: x, (x, 1): x})
    mixed = m.Mixed((m.Call([table, m.Const(4)]), x))
    return m.Add(m.Add(mixed, m.Add(m.Const(5), table)), m.Const(6))


class Finalizer(Action):
    __del__ = Action.__call__


def disturbed(m, who, what):
    """For each engine, its outcome, and whether the disturbance never came."""
    results = {}
    for name in ENGINES if who == "handler" else REWRITERS:
        results[name] = disturb(m, ENGINES[name], who, what)
    return results


def disturb(m, engine, who, what):
    steps = []
    action = Action(steps if who == "hook" else [])
    root = program(m, m.Checked(m.Const(7), action))

    def handler(node):
        if getattr(node, "value", 0) != 7:
            return negate(node)
        if who == "handler":
            Action(steps)()
        return negate(node)

    steps.append(
        {
            "raises": lambda: 1 / 0,
            "stops": lambda: next(iter(())),
            "re-enters": lambda: [run(m, negate, root) for run in ENGINES.values()],
            "empties": lambda: empty(root),
            "collects": lambda: gc.collect(1),
        }[what]
    )
    result = outcome(engine, m, handler, root)
    return result if type(result) is tuple else None, bool(steps)


@pytest.mark.parametrize("who", ["handler", "hook"])
@pytest.mark.parametrize("what", ["raises", "stops", "re-enters", "collects"])
def test_a_handler_or_hook_that_raises_or_re_enters(m, who, what):
    error = {"raises": "ZeroDivisionError", "stops": "StopIteration"}.get(what)
    for name, (result, is_left) in same_on_both(disturbed, m, who, what).items():
        assert not is_left, name
        if what != "stops" or "walk" not in name:  # There it ends Python's `map`.
            assert (result and result[1]) == error, name


@pytest.mark.parametrize("who", ["handler", "hook"])
def test_a_handler_or_hook_that_drops_every_reference(m, who):
    for name, (result, _) in run_on("native", disturbed, m, who, "empties").items():
        assert result is None or result[1] in ("AttributeError", "IndexError"), name


def with_externs(m, what):
    """A handler replaces an extern, whose `==` then runs."""
    steps, root = [], program(m, m.Const(7))
    root = m.Add(m.Mixed((root, Action(steps))), root)
    steps += {
        "raises": [lambda: 1 / 0],
        "re-enters": [lambda: [run(m, negate, root) for run in ENGINES.values()]],
        "empties": [lambda: empty(root)],
    }[what]
    result = outcome(rt.structural_map, root, (Action, lambda _: Action([])))
    return result[1] if type(result) is tuple else None, bool(steps)


@pytest.mark.parametrize(
    "what, error",
    [
        ("raises", "ZeroDivisionError"),
        ("re-enters", None),
        ("empties", "AttributeError"),
    ],
)
def test_an_extern_that_acts_when_it_is_compared(m, what, error):
    assert same_on_both(with_externs, m, what) == (error, False)


def finalizer_that_visits(m):
    """A visitor drops what its handlers return, in the middle of the run."""
    seen = []

    class Reader(rt.Visitor):
        @rt.enter(m.Const, cursor=True)
        def constant(self, node, cursor):
            seen.append((node.value, cursor.path))

        @rt.leave(m.Add)
        def add(self, node):
            return Finalizer([lambda: self.visit(m.Const(-1))])

    Reader().visit(m.Call([m.Add(m.Const(1), m.Const(2)), m.Const(3)]))
    return seen


def test_a_finalizer_that_goes_on_with_the_pass(m):
    seen = same_on_both(finalizer_that_visits, m)
    assert [value for value, _ in seen] == [1, 2, -1, 3]


def met_twice(m):
    """Nothing but its parent holds any of these nodes."""
    seen = []

    class Twice(rt.Mutator):
        @rt.enter(m.Add)
        def add(self, node):
            self.visit_children(node)

        @rt.leave(m.Const)
        def constant(self, node):
            seen.append(node.value)
            return negate(node)

    Twice().visit(m.Add(m.Const(1), m.Add(m.Const(2), m.Call([m.Const(3)]))))
    return seen


def test_a_nested_visit_meets_an_unshared_node_only_once(m):
    assert same_on_both(met_twice, m) == [1, 2, 3]


def uninitialised(m):
    blanks = m.Add, m.Call, m.Table, m.Mixed, m.Var, m.Const
    roots = [program(m, object.__new__(cls)) for cls in blanks]
    roots.append(m.Var(Pair(1, object.__new__(m.Add))))

    def read(node):
        return node.replace() and node

    return [outcome(run, m, read, root) for root in roots for run in ENGINES.values()]


def test_an_uninitialised_node(m):
    results = same_on_both(uninitialised, m)
    assert {result[:2] for result in results} == {("raised", "AttributeError")}


def chain(m, depth):
    e = m.Const(1)
    for _ in range(depth):
        e = m.Add(m.Var(None), e)
    return e


def unbounded(m, limit):
    class Endless(rt.Mutator):
        @rt.enter(m.Const)
        def constant(self, node):
            return self.visit(m.Const(node.value + 1))

    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(limit)
    result = outcome(Endless().visit, m.Const(0))
    sys.setrecursionlimit(usual)
    return result[1]


@pytest.mark.parametrize("limit", [1000, 25_000])
def test_visits_that_nest_without_end_raise(m, limit):
    assert same_on_both(unbounded, m, limit) == "RecursionError"


def abandoned(m, depth):
    """Each of these holds a deep stack when it is dropped."""
    root = chain(m, depth)
    next(walk := rt.structural_walk(root, m.Const))
    del walk
    return [
        outcome(ENGINES[name], m, lambda node: 1 / 0, root)[1]
        for name in ("map", "async mutator", "mutator with cursors")
    ]


@pytest.mark.parametrize("depth", [2000, pytest.param(50_000, marks=pytest.mark.slow)])
def test_a_deep_run_that_is_cut_short(m, depth):
    assert run_on("native", abandoned, m, depth) == ["ZeroDivisionError"] * 3


def walk_in_a_cycle(m):
    action = Action([])
    walk = rt.structural_walk(program(m, m.Checked(m.Const(1), action)))
    next(walk)
    action.walk, reference = walk, weakref.ref(action)
    del action, walk
    gc.collect()
    return reference() is None


def test_a_walk_that_its_own_program_holds_is_collected(m):
    assert same_on_both(walk_in_a_cycle, m)


def walk_as_a_generator(m):
    class Reentering(UserList):
        def __iter__(self):
            return iter([next(walk)])

    walk = rt.structural_walk([m.Const(1), Pair(Reentering(), 1), m.Const(2)])
    closed = rt.structural_walk(program(m, m.Const(7)))
    next(closed)
    closed.close()
    return next(walk).value, outcome(next, walk)[1:3], list(walk), list(closed)


def test_a_walk_ends_as_a_generator_does(m):
    error = "ValueError", "generator already executing"
    assert same_on_both(walk_as_a_generator, m) == (1, error, [], [])


def interrupted(m):
    """These runs have 2**60 steps, and call no Python."""

    def interrupt(number, frame):
        raise KeyboardInterrupt

    root = m.Var(None)
    for _ in range(60):
        root = m.Add(root, root)
    endless = type("Endless", (rt.Visitor,), {"every_occurrence": True})
    previous = signal.signal(signal.SIGVTALRM, interrupt)
    results = []
    for run in (
        lambda: list(rt.structural_walk(root, m.Const, every_occurrence=True)),
        lambda: rt.structural_map(root, (m.Const, negate), every_occurrence=True),
        lambda: endless().visit(root),
    ):
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
            run()
        except KeyboardInterrupt:
            results.append(mapping(m, negate, m.Const(1)).value)
    signal.signal(signal.SIGVTALRM, previous)
    return results


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such timers")
def test_an_interrupt_stops_a_long_run(m):
    assert run_on("native", interrupted, m) == [-1] * 3


def in_threads(m):
    class Negate(rt.Mutator):
        @rt.enter(m.Add)
        def add(self, node):
            return self.visit_children(node)

        @rt.leave(m.Const)
        def constant(self, node):
            return negate(node)

    root = m.Call([program(m, m.Const(number)) for number in range(20)])
    runs = [partial(run, m, negate) for run in ENGINES.values()] + [Negate().visit] * 4

    def values(run):
        return [node.value for node in rt.structural_walk(run(root), m.Const)]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(values, runs))
    sys.setswitchinterval(interval)
    return together == list(map(values, runs))


def test_threads_may_share_a_program_and_a_pass(m):
    assert run_on("native", in_threads, m)


def leaks(m, name):
    root = program(m, m.Checked(m.Const(7), Action([])))
    handlers = [
        negate,
        lambda node: 1 / 0,
        lambda node: "refused" if getattr(node, "value", 0) == 7 else node,
        lambda node: rt.Splice([]) if getattr(node, "value", 0) == 4 else node,
    ]

    def work():
        for handler in handlers:
            outcome(ENGINES[name], m, handler, root)
        next(rt.structural_walk([root]))

    assert_no_leak(work, *rt.structural_walk(root), *handlers, m.Add, rt.SKIP)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in ("walk", "map") else pytest.mark.slow)
        for name in ENGINES
    ],
)
def test_nothing_leaks(m, name):
    run_on("native", leaks, m, name)
