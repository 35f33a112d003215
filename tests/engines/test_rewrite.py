"""`rewrite`, `Splice`, `intern` and the locations of what a rule builds."""

import random
from collections import Counter

import numpy as np
import pytest
import stubgen_ir
import stubgen_runtime as rt
from engines.graphs import Graphs
from stubgen_ir import ir, prim

SCHEMA = """
hooks: HOOKS
types:
  Expr:
    abstract: true
    from: {int: number, bool: truth}
    fields:
      loc: {type: str | None, default: null, kw_only: true, location: true}
      ty: {type: Any, default: null, kw_only: true, structural: annotation}
  Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
  Num: {base: Expr, fields: {value: int}}
  Truth: {base: Expr, kind: singleton, fields: {value: bool}}
  Add: {base: Expr, fields: {a: Expr, b: Expr}}
  Neg: {base: Expr, fields: {a: Expr}}
  Cell: {base: Expr, kind: dag, fields: {a: Expr}}
  Key: {base: Expr, eq: structural, fields: {a: Expr}}
  Seq: {base: Expr, fields: {items: "list[Expr]"}}
  Table: {base: Expr, fields: {entries: "dict[str, Expr]"}}
  Fun:
    base: Expr
    fields: {param: {type: Var, structural: def, scope: [body]}, body: Expr}
views:
  Sum: {of: Add, where: {a: Num, b: Num}}
  NumFirst: {of: Add, where: {a: Num}}
  NumLast: {of: Add, where: {b: Num}}
  LeftNested: {of: Add, where: {a: Add}}
"""
HOOKS = """
from PACKAGE import m
def number(value): return m.Num(value)
def truth(value): return m.Truth(value)
"""
DEPTHS = pytest.mark.parametrize(
    "depth",
    [
        3_000,
        pytest.param(100_000, marks=pytest.mark.slow),
        pytest.param(1_000_000, marks=[pytest.mark.slow, pytest.mark.huge]),
    ],
)


@pytest.fixture(scope="module")
def e(build):
    return build(SCHEMA, hooks=HOOKS)


@pytest.fixture(scope="module")
def rules(e):
    def fold(add):
        return e.Num(add.a.value + add.b.value)

    def negate(neg):
        match neg.a:
            case e.Num():
                return -neg.a.value  # The field that holds it makes it a node.
            case e.Add():
                return e.Add(e.Neg(neg.a.a), e.Neg(neg.a.b))
            case e.Neg():
                return neg.a.a

    def rotate(add):
        return e.Add(add.a.a, e.Add(add.a.b, add.b))

    return (e.Sum, fold), (e.Neg, negate), (e.LeftNested, rotate)


def naive_rewrite(e, node, rules):
    fields = {name: getattr(node, name) for name in "ab" if hasattr(node, name)}
    if fields:
        node = node.replace(
            **{k: naive_rewrite(e, v, rules) for k, v in fields.items()}
        )
    for cls, rule in rules:
        if isinstance(node, cls) and (result := rule(node)) is not None:
            return naive_rewrite(e, e.Expr.into(result), rules)
    return node


def test_it_agrees_with_naive_innermost_rewriting(e, rules):
    for seed in range(200):
        pick = random.Random(seed).choice
        pool = [e.Var("x"), e.Num(1), e.Num(2)]
        for _ in range(8):
            pool.append(pick([e.Neg(pick(pool)), e.Add(pick(pool), pick(pool))]))
        root = e.Key(pool[-1])
        new = rt.rewrite(root, *rules)
        assert rt.structural_equal(new, naive_rewrite(e, root, rules)), seed
        assert rt.rewrite(new, *rules) is new


def test_every_rule_that_admits_a_node_is_tried_in_order(e):
    tried, steps = [], []

    def rule(name, result=lambda node: None):
        return lambda node: tried.append(name) or result(node)

    root, last = e.Add(1, 2), rule("last", lambda add: add.a)
    new = rt.rewrite(
        root,
        (e.NumLast, rule("view")),
        (e.LeftNested, rule("never")),
        (e.Add | e.Neg, rule("class", lambda node: node)),
        (e.NumFirst, last),
        (e.Add, rule("too late")),
        trace=lambda *step: steps.append(step),
        expect=e.Num,
    )
    assert tried == ["view", "class", "last"]
    assert new is root.a and steps == [(last, root, new)]
    with pytest.raises(TypeError, match="expected m.Num, got m.Add"):
        rt.rewrite(root, expect=e.Num)
    assert rt.structural_map(root, expect=e.Add) is root
    with pytest.raises(TypeError, match="expected m.Num, got m.Add"):
        rt.structural_map(root, expect=e.Num)


def test_what_is_final_is_not_visited_again(e, rules):
    seen = []
    root = e.Var("x")
    for _ in range(60):
        root = e.Neg(e.Neg(e.Seq([root, root])))
    new = rt.rewrite(root, (e.Expr, seen.append), *rules)
    assert max(Counter(seen).values()) == 1 and len(seen) == 181
    assert new.items[0] is new.items[1]


@DEPTHS
def test_any_depth(e, rules, depth):
    root = e.Num(0)
    for _ in range(depth):
        root = e.Add(1, root, loc="here")
    total = rt.rewrite(root, *rules)
    assert (total.value, total.loc) == (depth, "here")
    assert sum(1 for _ in rt.structural_walk(rt.intern(root))) == depth + 2
    count_down = e.Num, lambda n: e.Neg(n.value - 1) if n.value else None
    grown = rt.rewrite(e.Num(depth), count_down, limit=depth)
    assert sum(1 for _ in rt.structural_walk(grown)) == depth + 1


def test_rules_that_loop_are_named(e, rules):
    def swap(add):
        return e.Add(add.b, add.a)

    root = e.Seq([e.Add(1, 2), e.Add(e.Var("x"), 1)])
    message = (
        r"^these rules still apply after {} steps: swap \(for m.Add\); .*items\[1\]"
    )
    with pytest.raises(RuntimeError, match=message.format("50")):
        rt.rewrite(root, *rules, (e.Add, swap), limit=50)
    with pytest.raises(RuntimeError, match=message.format("100,070")):
        rt.rewrite(root, *rules, (e.Add, swap))
    assert rt.rewrite(root, *rules, limit=1).items[0].value == 3
    with pytest.raises(RuntimeError, match="after 0 steps: fold"):
        rt.rewrite(root, *rules, limit=0)
    with pytest.raises(ValueError, match="limit must be a number of steps, got int -1"):
        rt.rewrite(root, limit=-1)


def test_a_field_that_converts_a_result_back_is_a_loop(e):
    with pytest.raises(RuntimeError, match=r"for ever: <lambda> \(for m.Truth\)"):
        rt.rewrite(e.Neg(True), (e.Truth, lambda truth: truth.value))


def test_a_rule_cannot_be_async(e):
    async def rule(node):
        return node

    with pytest.raises(TypeError, match=r"rule \(for m.Num\) cannot be async"):
        rt.rewrite(e.Num(1), (e.Num, rule))


def mutate(root, rule):
    mark = rt.leave(rule[0])(lambda self, node: rule[1](node))
    return type("Pass", (rt.Mutator,), {"handle": mark})().visit(root)


def pre_order(root, rule):
    return rt.structural_map(root, rule, order="pre")


@pytest.mark.parametrize("run", [rt.rewrite, rt.structural_map, pre_order, mutate])
def test_a_splice_in_any_rewrite(e, run):
    def unpack(neg):
        return rt.Splice([neg.a] * neg.a.value)

    rule, twice = (e.Neg, unpack), e.Neg(2)
    new = run(e.Seq([e.Neg(0), 7, twice, e.Neg(1), twice]), rule)
    assert [num.value for num in new.items] == [7, 2, 2, 1, 2, 2]
    assert run([e.Neg(0)], rule) == []
    for root, path in [
        (twice, "the root"),
        (e.Seq([twice, e.Add(1, twice)]), r"items\[1\]\.b"),
        (e.Table({"k": twice}), r'entries\["k"\]'),
        (e.Num(1, ty=twice), "ty"),
    ]:
        with pytest.raises(TypeError, match=rf"item in a list \(at {path}\)$"):
            run(root, rule)
    with pytest.raises(TypeError, match="Splice takes a list of items, got m.Neg"):
        rt.Splice(twice)


def test_spliced_items_are_rewritten_as_any_result_is(e):
    flatten = e.Seq, lambda seq: rt.Splice(seq.items)
    split = e.Add, lambda add: rt.Splice([e.Seq([add.a]), add.b])
    assert [n.value for n in rt.rewrite([e.Add(1, e.Num(2))], flatten, split)] == [1, 2]

    rules = (e.Neg, lambda neg: rt.Splice([neg, neg])), (e.Num, lambda _: e.Num(0))
    first, second = rt.structural_map([e.Neg(1)], *rules, order="pre")
    assert first.a is second.a and first.a.value == 0


def test_a_rule_that_splices_its_own_node_once_comes_to_an_end(e):
    done, neg = set(), e.Neg(1)

    def announce(node):
        if node not in done:
            done.add(node)
            return rt.Splice([e.Num(0), node])

    first, second = rt.rewrite(e.Seq([neg]), (e.Neg, announce)).items
    assert first.value == 0 and second is neg


def test_new_nodes_take_the_location_of_what_they_replace(e):
    old, x = e.Num(1), e.Var("x")
    kept = [old, x, e.Cell(2), e.Key(3), e.Truth(True)]
    fresh = e.Num(4)

    def expand(neg):
        return e.Seq([*kept, e.Add(fresh, fresh, loc="own"), e.Table({"k": 5})])

    new = rt.rewrite(e.Neg(old, loc="there"), (e.Neg, expand))
    assert new.loc == "there"
    assert all(a is b for a, b in zip(new.items, kept))
    add, table = new.items[5:]
    assert (add.loc, add.a.loc, table.entries["k"].loc) == ("own", "there", "there")
    assert add.a is add.b and fresh.loc is None
    [item] = rt.rewrite([e.Neg(1, loc="a")], (e.Neg, lambda _: rt.Splice([e.Num(2)])))
    assert item.loc == "a"
    assert rt.structural_map(e.Neg(1, loc="a"), (e.Neg, lambda _: fresh)) is fresh


@pytest.mark.parametrize("run", [rt.rewrite, rt.structural_map, pre_order, mutate])
def test_an_error_gets_the_nearest_location(e, run):
    def fail(num):
        raise ValueError("no")

    root = e.Neg(e.Neg(e.Neg(1), loc="near"), loc="far")
    for rule in (e.Num, fail), (e.Neg, lambda neg: run(neg.a, (e.Num, fail))):
        with pytest.raises(ValueError, match=r"^no \(at") as raised:
            run(root, rule)
        assert raised.value.__notes__ == ["location: near"]
    with pytest.raises(ValueError) as raised:
        run(e.Neg(1), (e.Num, fail))
    assert not hasattr(raised.value, "__notes__")


def test_locations_of_the_bundled_ir_after_loading():
    x = ir.Var("x", "int32")
    here = ir.SourceLoc(ir.SourceName("a.py"), 1, 2, 3, 4)
    root = ir.Tuple([x * 2, (x * 2).replace(loc=here)])
    loaded = rt.from_json(rt.to_json(root), stubgen_ir)
    plain, located = rt.rewrite(
        loaded, (prim.Mul, lambda mul: mul.a + mul.a == 0)
    ).fields
    assert isinstance(located, prim.EQ) and located.a.a is loaded.fields[0].a
    assert located.loc is located.a.loc is located.b.loc is loaded.fields[1].loc
    assert isinstance(plain.loc, ir.UnknownLoc)


def test_intern_shares_equal_trees(e):
    x = e.Var("x")
    a, b = (e.Add(x, e.Seq([1, e.Table({"k": 1})]), loc=loc) for loc in "ab")
    first, second = rt.intern([a, b])
    assert first is second and first.loc == "a" and first.a is x
    assert first.b.items[0] is first.b.items[1].entries["k"]
    assert rt.intern(first) is first


def test_intern_keeps_apart_what_differs(e):
    types = [
        1,
        1.0,
        True,
        0.0,
        -0.0,
        (1,),
        (True,),
        {1: 1},
        e.Num(1),
        np.zeros(1),
        np.ones(1),
    ]
    x, y = e.Var("x"), e.Var("x")
    nodes = [e.Num(1, ty=ty) for ty in types]
    nodes += [e.Fun(x, 0), e.Fun(y, 0), e.Cell(1), e.Cell(1)]
    assert len(set(map(id, rt.intern(nodes)))) == len(nodes)
    for make in lambda: np.zeros(2), lambda: float("nan"), lambda: [{1: e.Num(1)}]:
        a, b = rt.intern([e.Num(1, ty=make()), e.Num(1, ty=make())])
        assert a is b


def test_intern_leaves_a_variable_and_its_type_whole(e):
    cell = e.Cell(e.Add(1, 1))
    x = e.Var("x", ty=cell)
    new = rt.intern(e.Seq([cell, x]))
    assert new.items == (cell, x)


def test_intern_changes_no_program(m):
    graphs = Graphs(m)
    for seed in range(300):
        graph = graphs.make(seed)
        new = rt.intern(graph)
        assert rt.structural_equal(new, graph), seed
        assert rt.intern(new) is new, seed


def test_a_splice_of_only_its_own_node_declines(e):
    keep_odd = e.Num, lambda num: rt.Splice([num] * (num.value % 2))
    root = e.Seq([1, 2, 3])
    assert rt.rewrite(root, keep_odd, limit=1).items == root.items[::2]


def test_a_rule_that_only_copies_is_told_so(e):
    with pytest.raises(RuntimeError, match="gave an equal copy in place of None"):
        rt.rewrite(e.Num(1), (e.Num, lambda num: e.Num(num.value)), limit=5)
    with pytest.raises(TypeError, match="trace must be a function, got bool True"):
        rt.rewrite(e.Num(1), trace=True)
