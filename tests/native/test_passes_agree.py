"""Walks and passes give the same results, sharing, calls and messages on both backends.

The handlers act at random, from one seed, so one call out of order changes the rest.
"""

import gc
import random
from collections import Counter
from collections.abc import Collection, Mapping
from fractions import Fraction

import pytest
import stubgen_runtime as rt
from backends import outcome, same_on_both
from random_schemas import Pair, RandomSchema

VIEWS = "views:\n  TypedVar: {of: Var, where: {ty: Expr}}\n"


class Diary:
    """Writes values down, so that sharing shows, with the program and among them.

    It holds no part of the program, as the native core looks at reference counts.
    """

    def __init__(self, program):
        self.names, self.kept, self.lines = {}, [], []
        self.spell(program)
        self.kept = []

    def note(self, *values):
        self.lines.append([self.spell(value) for value in values])
        return values[-1]

    def spell(self, value):
        if isinstance(value, rt.Splice):
            return "Splice", *map(self.spell, value.items)
        if isinstance(value, rt.Node):
            parts = [getattr(value, f.name) for f in rt.type_info(value).fields]
        elif isinstance(value, Mapping):
            parts = [part for entry in value.items() for part in entry]
        elif isinstance(value, Collection) and not isinstance(value, (str, bytes)):
            parts = list(value)
        else:
            return repr(value)
        if id(value) in self.names:
            return self.names[id(value)]
        self.names[id(value)] = len(self.names)
        self.kept.append(value)
        return type(value).__name__, *map(self.spell, parts)


def act(m, rng, value):
    """What a handler returns: mostly something that fits, and now and then not."""
    if rng.random() < 0.03:
        match rng.randrange(9):
            case 0:
                raise ValueError("refused")
            case 1:
                raise StopIteration(7)
            case 2:
                raise KeyError(1)
        odd = [rt.SKIP, None, "text", [value], {"k": value}, Pair(value, 1), m.Pass()]
        return rng.choice([*odd, rt.Splice([value, value])])
    if rng.random() < 0.7:
        return value
    match value:
        case m.Var():
            return rng.choice([m.Var("w"), value.shallow_copy()])
        case m.Expr():
            return rng.choice([m.Const(5), m.Var("n", value), m.Op("f")])
        case m.Stmt():
            return rng.choice([m.Pass(), m.Pass(), rt.Splice([]), rt.Splice([value])])
        case bool():
            return not value
        case int() | float() | Fraction():
            return value + rng.randrange(2)
        case str():
            return rng.choice([value + "x", "".join(list(value))])
        case tuple():
            return value[::-1]
    return value


def some_classes(m, rng):
    nodes = [m.Expr, m.Stmt, m.Var, m.TypedVar, m.Const | m.Op, m.Expr0, rt.Node]
    others = [int, str, float, bool, m.Mode, Fraction, tuple, Pair, rt.FrozenMap]
    return rng.sample(nodes + others * (rng.random() < 0.4), rng.randint(1, 3))


def walking(m, rng, diary, root):
    cls = rng.choice(
        [rt.Node, rt.Node, m.Var, m.Const | m.Stmt, m.TypedVar, m.Op | int]
    )
    order, every = rng.choice(["pre", "post"]), rng.random() < 0.3
    for node in rt.structural_walk(root, cls, order=order, every_occurrence=every):
        diary.note(node)


def rules_for(m, rng, diary):
    def rule(cls):
        fuel = iter(range(40))

        def handle(value):
            diary.note(str(cls), value)
            return value if next(fuel, None) is None else act(m, rng, value)

        return cls, handle

    return map(rule, some_classes(m, rng))


def expectation(m, rng):
    return rng.choice([{}] * 6 + [{"expect": m.Expr}, {"expect": list[m.Stmt]}])


def mapping(m, rng, diary, root):
    return rt.structural_map(
        root,
        *rules_for(m, rng, diary),
        order=rng.choice(["pre", "post", "post"]),
        every_occurrence=rng.random() < 0.3,
        **expectation(m, rng),
    )


def rewriting(m, rng, diary, root):
    return rt.rewrite(
        root,
        *rules_for(m, rng, diary),
        limit=rng.choice([3, None, None]),
        trace=lambda rule, before, after: diary.note(before, after),
        **expectation(m, rng),
    )


def interning(m, rng, diary, root):
    return rt.intern(root)


def members_of_a_pass(m, rng, diary):
    fuel = iter(range(30))

    def plan(phase, value, cursors):
        """Where a handler goes on to. It may meet a node that has one parent twice."""
        diary.note(phase, value)
        for cursor in cursors:
            diary.note(cursor.path, cursor.parent, cursor.original)
        if not isinstance(value, rt.Node) or rng.random() < 0.5:
            return []
        below = rt.children(value)
        ways = [("_children", value), ("", value), ("", below), ("", m.Var("o", None))]
        ways += [("", child) for child in below * 2]
        return rng.sample(ways, 2) if next(fuel, None) is not None else []

    def result(phase, value):
        return None if phase == "enter" and rng.random() < 0.7 else act(m, rng, value)

    def method(phase):
        def plain(self, value, *cursors):
            for suffix, target in plan(phase, value, cursors):
                visit = getattr(self, f"visit{suffix}")
                diary.note(
                    outcome(visit, target) if rng.random() < 0.2 else visit(target)
                )
            if rng.random() < 0.005:
                self.descend(value)  # It lacks `await`.
            return result(phase, value)

        async def awaiting(self, value, *cursors):
            for suffix, target in plan(phase, value, cursors):
                diary.note(await getattr(self, f"descend{suffix}")(target))
            return result(phase, value)

        def passing_on(self, value, *cursors):
            return awaiting(self, value, *cursors)

        return rng.choice([plain, plain, plain, awaiting, passing_on])

    members = {"every_occurrence": rng.random() < 0.2}
    for phase in rng.choice([["enter"], ["leave"], ["enter", "leave"]]):
        for number, cls in enumerate(some_classes(m, rng)):
            mark = getattr(rt, phase)(cls, cursor=rng.random() < 0.3)
            members[f"{phase}{number}"] = mark(method(phase))
    return members


def visiting(m, rng, diary, root):
    return type("P", (rt.Visitor,), members_of_a_pass(m, rng, diary))().visit(root)


def mutating(m, rng, diary, root):
    mutator = type("P", (rt.Mutator,), members_of_a_pass(m, rng, diary))()
    return mutator.visit(root, **expectation(m, rng))


def translating(m, rng, diary, root):
    members = members_of_a_pass(m, rng, diary)
    return type("P", (rt.Translator,), members, source=m, target=m)().visit(root)


ENGINES = walking, mapping, rewriting, interning, visiting, mutating, translating


def observe(m, seed, count):
    schema = RandomSchema(seed)
    programs = [
        schema.program(m, random.Random(number), schema.variables(m))
        for number in range(count)
    ]
    gc.collect()  # What built them still refers to their nodes.
    reports = []
    for number, program in enumerate(programs):
        for engine in (*ENGINES, mapping):
            rng, diary = random.Random(f"{seed} {len(reports)}"), Diary(program)
            root = rng.choice([program] * 5 + [(program,), {"a": program}])
            result = outcome(engine, m, rng, diary, root)
            failed = type(result) is tuple and result[:1] == ("raised",)
            verdict = "failed" if failed else "kept" if result is root else "changed"
            reports.append(
                (number, engine.__name__, verdict, diary.spell(result), diary.lines)
            )
    return reports


def agree(build, seed, count):
    m = build(RandomSchema(seed).text + VIEWS)
    reports = same_on_both(observe, m, seed, count)
    verdicts = Counter(report[1:3] for report in reports)
    for engine in "mapping", "rewriting", "mutating":
        assert all(verdicts[engine, v] for v in ("failed", "kept", "changed")), verdicts


@pytest.mark.parametrize("seed", [0, 5])  # The second has `sequences: list`.
def test_random_passes_agree(build, seed):
    agree(build, seed, 30)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6, 13))
def test_more_random_passes_agree(build, seed):
    agree(build, seed, 60)


@pytest.fixture(scope="module")
def m(build):
    return build(
        """
        hooks: HOOKS
        externs: {Obj: object}
        types:
          Expr: {abstract: true}
          Const: {base: Expr, fields: {value: Any}}
          Call: {base: Expr, fields: {args: "list[Expr]"}}
          Mixed: {base: Expr, fields: {pair: "tuple[Expr, Obj]"}}
          Checked: {base: Expr, check: "call(action, a)", fields: {a: Expr, action: Obj}}
        """,
        hooks="def call(action, a): action(a)",
    )


def one_tuple_read_two_ways(m):
    pair = m.Const(1), m.Const(2)
    root = m.Call([m.Call(pair), m.Mixed.from_fields(pair)])
    assert root.args[0].args is root.args[1].pair
    del pair
    walked = [node.value for node in rt.structural_walk(root, m.Const)]
    handled = []
    rt.structural_map(root, (m.Const, lambda c: handled.append(c.value) or c))
    return walked, handled


def test_a_node_that_only_a_shared_tuple_holds_is_met_once(m):
    assert same_on_both(one_tuple_read_two_ways, m) == ([1, 2], [1, 2])


def hook_that_visits(m):
    class Bump(rt.Mutator):
        @rt.leave(m.Const)
        def constant(self, node):
            return m.Const(1 / node.value)

    bump, actions = Bump(), []
    checked = m.Checked(m.Const(1), lambda a: [action() for action in actions])
    actions.append(lambda: bump.visit(m.Const(0)))
    return outcome(bump.visit, m.Call([checked]))[2]


def test_a_hook_that_goes_on_with_the_pass_fails_at_its_own_node(m):
    assert same_on_both(hook_that_visits, m) == "division by zero (at args[0])"


def wrong_arguments(m):
    root = m.Const(1)
    rules = [1, [m.Const, id], (m.Const,), (m.Const, 1), ([], id), (list[int], id)]
    results = [outcome(rt.structural_map, root, rule) for rule in rules]
    return [
        *results,
        outcome(rt.structural_map, root, (m.Const, id), (m.Const, id)),
        outcome(rt.structural_map, root, order="in"),
        outcome(rt.structural_map, root, expect=1),
        outcome(rt.structural_walk, root, order="in"),
        outcome(rt.structural_walk, root, int),
    ]


def test_wrong_arguments_get_the_same_messages(m):
    assert all(result[0] == "raised" for result in same_on_both(wrong_arguments, m))
