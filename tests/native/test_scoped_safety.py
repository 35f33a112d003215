"""The scoped engines of the native core survive whatever Python does under them."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import stubgen_runtime as rt
from backends import outcome, run_on, same_on_both
from leaks import assert_no_leak
from meddling import Action, empty

ENGINES = {
    "equal": lambda e, x, y: rt.structural_equal(e, e.shallow_copy()),
    "hash": lambda e, x, y: rt.structural_hash(e, map_free_vars=True),
    "free_vars": lambda e, x, y: len(rt.free_vars(e)),
    "use_counts": lambda e, x, y: sum(rt.use_counts(e).values()),
    "check_scopes": lambda e, x, y: rt.check_scopes(e, [x]),
    "refresh_vars": lambda e, x, y: type(rt.refresh_vars(e)).__name__,
    "unshare": lambda e, x, y: type(rt.refresh_vars(e, unshare=True)).__name__,
    "substitute": lambda e, x, y: type(rt.substitute(e, {x: y})).__name__,
}


@pytest.fixture(scope="module")
def m(build):
    return build(
        """
        hooks: HOOKS
        externs: {Obj: object}
        types:
          Expr: {abstract: true}
          Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
          Box: {base: Expr, fields: {held: Obj}}
          Add: {base: Expr, fields: {a: Expr, b: Expr}}
          Key: {base: Expr, eq: structural, fields: {a: Expr}}
          Dag: {base: Expr, kind: dag, fields: {a: Expr}}
          Table: {base: Expr, fields: {entries: "dict[Any, Expr]"}}
          Checked: {base: Expr, check: call(action), fields: {a: Expr, action: Obj}}
          Def: {fields: {var: {type: Var, structural: def, scope: all}, value: Expr}}
          LetRec:
            base: Expr
            fields: {defs: {type: "list[Def]", scope: [body]}, body: Expr}
        """,
        hooks="def call(action): action()",
    )


def program(m, x, y, inner):
    """`x` is free, under a binder of `y`."""
    shared = m.Dag(m.Add(inner, m.Table({"k": x, y: y, 1.5: m.Key(x)})))
    return m.LetRec([m.Def(y, m.Add(shared, shared))], m.Add(y, x))


def with_action(m, name):
    x, y = m.Var("x"), m.Var("y")
    action = Action([], is_equal=True)
    roots = [
        program(m, x, y, m.Checked(x, act))
        for act in (action, Action([], is_equal=True))
    ]
    step = {
        "raises": lambda: 1 / 0,
        "re-enters": lambda: [run(roots[1], x, y) for run in ENGINES.values()],
        "empties": lambda: empty(roots),
    }[name]
    calls = {
        "equal": lambda: rt.structural_equal(*roots),
        "substitute": lambda: ENGINES["substitute"](roots[0], x, m.Var("z")),
    }
    return action, step, calls


def disturbed(m, name, engine):
    action, step, calls = with_action(m, name)
    action.steps.append(step)
    return outcome(calls[engine]), action.steps


@pytest.mark.parametrize("engine", ["equal", "substitute"])
@pytest.mark.parametrize("name", ["raises", "re-enters"])
def test_a_hook_or_extern_that_raises_or_re_enters(m, name, engine):
    result, steps_left = same_on_both(disturbed, m, name, engine)
    assert not steps_left and (type(result) is tuple) == (name == "raises")


@pytest.mark.parametrize("engine", ["equal", "substitute"])
def test_a_hook_or_extern_that_drops_every_reference(m, engine):
    result, _ = run_on("native", disturbed, m, "empties", engine)
    assert result[:2] == ("raised", "AttributeError")


def uninitialised(m):
    x, y = m.Var("x"), m.Var("y")
    roots = [program(m, x, y, object.__new__(cls)) for cls in (m.Add, m.LetRec, m.Box)]
    roots.append(m.LetRec([object.__new__(m.Def)], x))
    return {outcome(run, root, x, y)[:2] for root in roots for run in ENGINES.values()}


def test_an_uninitialised_node(m):
    assert same_on_both(uninitialised, m) == {("raised", "AttributeError")}


def chain(m, x, y, depth):
    e = x
    for _ in range(depth):
        var = m.Var("v")
        e = m.LetRec([m.Def(var, var)], e)
    return m.LetRec([m.Def(y, y)], e)


def interrupted(m):
    """Ticks that fall while C does not look count as one, so four mean that it looks."""
    ticks = []

    def tick(number, frame):
        ticks.append(number)
        if len(ticks) == 4:
            raise KeyboardInterrupt

    x, y = m.Var("x"), m.Var("y")
    roots = [chain(m, x, y, 40_000)]
    previous = signal.signal(signal.SIGVTALRM, tick)
    results = []
    for run in ENGINES.values():
        expected = run(roots[0], x, m.Var("z"))
        for attempt in range(6):
            if attempt == len(roots):
                roots.append(chain(m, x, y, 40_000 << attempt))
            ticks.clear()
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
                run(roots[attempt], x, m.Var("z"))
            except KeyboardInterrupt:
                results.append(run(roots[0], x, m.Var("z")) == expected)
                break
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, previous)
    return results


@pytest.mark.slow
def test_an_interrupt_stops_a_long_run_and_leaves_the_engines_whole(m):
    assert run_on("native", interrupted, m) == [True] * len(ENGINES)


def in_threads(m):
    x, y = m.Var("x"), m.Var("y")
    root = chain(m, x, y, 5_000)
    runs = list(ENGINES.values()) * 2
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda run: run(root, x, y), runs))
    return together == [run(root, x, y) for run in runs]


def test_threads(m):
    assert run_on("native", in_threads, m)


def leaks(m):
    x, y, z = m.Var("x"), m.Var("y"), m.Var("z")
    action = Action([], is_equal=True)
    root = program(m, x, y, m.Add(m.Checked(x, action), chain(m, x, y, 20)))
    twin, broken = rt.refresh_vars(root), program(m, x, y, object.__new__(m.Add))

    def work():
        for run in ENGINES.values():
            for term in (root, broken):
                outcome(run, term, x, z)
        rt.structural_equal(root, twin)
        rt.first_mismatch(root, program(m, x, y, y))
        rt.substitute(root, {x: y})
        action.steps.append(lambda: 1 / 0)
        assert "division by zero" in outcome(rt.substitute, root, {x: z})[2]

    assert_no_leak(work, x, y, z, root, root.defs, action, m.Add, m.Var)


@pytest.mark.slow
def test_no_reference_or_memory_is_kept(m):
    run_on("native", leaks, m)
