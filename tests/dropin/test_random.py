"""Random programs give the same answers with lists as with tuples, in C and in Python."""

import copy
import gc
import pickle
import random

import pytest
import stubgen_runtime as rt
from backends import outcome, run_on, same_on_both
from hypothesis import given, settings
from random_schemas import RandomSchema
from stubgen_runtime.testing import nodes


def well_typed(root):
    """`from_fields` takes only what a field stores, so it refuses a stray tuple."""
    for node in rt.structural_walk(root):
        node.from_fields(*(getattr(node, f.name) for f in rt.type_info(node).fields))
    return rt.to_json(root)


def answers(m, seed):
    schema, rng = RandomSchema(seed, storable=True), random.Random(seed)
    variables = schema.variables(m)

    def bump(node):
        return m.Const(node.value + 1)

    def settle(node):
        return m.Const(0) if node.value else node

    passes = [
        lambda root: root,
        copy.deepcopy,
        rt.intern,
        rt.refresh_vars,
        lambda root: pickle.loads(pickle.dumps(root)),
        lambda root: rt.from_json(rt.to_json(root), m),
        lambda root: rt.from_script(rt.to_script(root), m),
        lambda root: rt.substitute(root, {variables[0]: m.Var("new")}),
        lambda root: rt.structural_map(root, (m.Const, bump)),
        lambda root: rt.structural_map(root, (m.Const, bump), order="pre"),
        lambda root: rt.structural_map(root, (int, lambda number: number + 1)),
        lambda root: rt.structural_map(root, (m.Pass, lambda _: rt.Splice([]))),
        lambda root: rt.rewrite(root, (m.Const, settle)),
    ]

    def result(run, root):
        new = run(root)
        mismatch = rt.first_mismatch(root, new, map_free_vars=True)
        hashed = rt.structural_hash(new, map_free_vars=True)
        return well_typed(new), hashed, mismatch and mismatch.path

    roots = [schema.program(m, rng, variables, size=10) for _ in range(6)]
    return [outcome(result, run, root)[:3] for root in roots for run in passes]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(s, marks=pytest.mark.slow) for s in range(1, 10))]
)
def test_lists_change_no_answer(build, seed):
    schema, seen = RandomSchema(seed, storable=True), []
    for schema.sequences in ("tuple", "list"):
        seen.append(same_on_both(answers, build(schema.text), seed))
    # A refusal describes the value that it met, which is a tuple or a list.
    tuples, lists = ([a[:2] if a[0] == "raised" else a for a in each] for each in seen)
    assert tuples == lists
    assert sum(answer[0] != "raised" for answer in lists) > len(lists) / 2


SCHEMA = """
    sequences: list
    enums: {Flag: [A, B]}
    types:
      Expr: {abstract: true, mixins: collections.abc.Hashable}
      Var: {base: Expr, kind: var, fields: {flags: "set[Flag | float | bool]"}}
      Bind: {fields: {var: {type: Var, structural: def, scope: all}, value: Expr}}
      Block:
        base: Expr
        fields: {binds: {type: "list[Bind]", scope: [uses]}, uses: "list[list[Expr]]"}
"""


def test_random_nodes_have_lists_and_sets(build):
    m, seen = build(SCHEMA), set()

    @settings(derandomize=True, max_examples=15, deadline=None, database=None)
    @given(nodes(m.Block))
    def check(block):
        rt.check_scopes(block)
        rt.assert_structural_equal(rt.from_json(well_typed(block), m), block)
        seen.update(f for var in rt.structural_walk(block, m.Var) for f in var.flags)

    check()
    assert seen & {m.Flag.A, m.Flag.B}


def cleared_meanwhile(m):
    """Each engine meets a list that is emptied behind its back, and must survive."""

    class Leaf:
        def __eq__(self, other):
            list.clear(root.items)
            return True

        __hash__ = None

        def __deepcopy__(self, memo):
            return self == self  # noqa: PLR0124

    def make():
        return m.Row([m.Cell(Leaf()) for _ in range(500)])

    outcomes = []
    for run in (
        lambda root: rt.structural_equal(root, make()),
        lambda root: copy.deepcopy(root),
        lambda root: rt.structural_map(root, (m.Cell, lambda c: m.Cell(c.held == 0))),
        lambda root: [list.clear(root.items) for _ in rt.structural_walk(root)],
    ):
        root = make()
        outcome(run, root)
        gc.collect()
        outcomes.append(len(root.items))
    return outcomes


def test_the_native_core_survives_a_list_that_changes(build):
    m = build("""
        sequences: list
        types: {Cell: {fields: {held: Any}}, Row: {fields: {items: "list[Cell]"}}}
    """)
    assert run_on("native", cleared_meanwhile, m) == [0] * 4
