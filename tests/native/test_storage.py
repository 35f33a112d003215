"""Deep copies and JSON are the same on both backends, to the byte and to the message."""

import copy
import json
import os
import random
import time
from collections import defaultdict
from unittest import mock

import pytest
import stubgen_runtime as rt
from backends import outcome, run_on, same_on_both
from every_field import (
    anatomy,
    assorted_nodes,
    assorted_values,
    filled_containers,
    hooks_of,
)
from json_mutations import mutate, respellings
from random_schemas import RandomSchema
from stubgen_ir import ir, prim


def copies(root):
    """Every way to call `deepcopy`. The originals are there to show what is shared."""
    memo = {}
    first = copy.deepcopy(root, memo)
    parts = [
        c for node in rt.structural_walk(root) for c in [copy.deepcopy(node, memo)]
    ]
    return [
        anatomy([root, copy.deepcopy(root)]),
        anatomy([root, copy.deepcopy((root, root))]),
        anatomy([root, first, parts]),
        anatomy([root, copy.deepcopy(root, defaultdict(list))]),
    ]


def loaded(text, *packages):
    return outcome(lambda: anatomy(rt.from_json(text, *packages)))


def stored(root, m):
    text = outcome(rt.to_json, root)
    if type(text) is not str:
        return [text]
    return [text, loaded(text, m), *(loaded(other, m) for other in respellings(text))]


def random_programs(m, seed, storable):
    schema, rng = RandomSchema(seed, storable=storable), random.Random(seed)
    roots = [schema.program(m, rng, schema.variables(m)) for _ in range(12)]
    return [seen for root in roots for seen in (*copies(root), *stored(root, m))]


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(s, marks=pytest.mark.slow) for s in range(2, 14))]
)
def test_random_schemas(build, seed):
    storable = seed % 3 > 0
    m = build(RandomSchema(seed, storable=storable).text)
    same_on_both(random_programs, m, seed, storable)


def every_kind_of_field(m):
    values = assorted_values(m)
    nodes = assorted_nodes(m, 2, 150)
    storable = [v for v in values + nodes if type(outcome(rt.to_json, v)) is str]
    seen = [seen for root in [*values, *nodes, storable] for seen in stored(root, m)]
    return seen + [seen for node in nodes for seen in copies(node)]


def test_every_kind_of_field(assorted):
    same_on_both(every_kind_of_field, assorted)


def stored_containers(m):
    forged = m.Sets.new()
    object.__setattr__(forged, "modes", frozenset([1]))
    nodes = filled_containers(m)
    return [
        stored(root, m) for root in (nodes + filled_containers(m), nodes[:4], forged)
    ]


def test_sets_and_lists(assorted, listed):
    same_on_both(stored_containers, assorted)
    same_on_both(stored_containers, listed)


def sets_written_with_no_help(m):
    from stubgen_runtime._storage import json_writer

    root = [m.Sets.new(["Down", "Up"], [n, -1]) for n in range(5)]
    with mock.patch.object(json_writer, "retype", side_effect=AssertionError):
        return rt.structural_equal(rt.from_json(rt.to_json(root), m), root)


def test_the_core_writes_a_set_itself(native_only):
    assert run_on("native", sets_written_with_no_help, native_only)


def bundled_program():
    i, n = ir.Var.new("i", "int32"), ir.Var.new("n", "int32")
    call = ir.Call.new(
        ir.Op.new("prim.pow"), [i + 1, prim.Cast.new(n, "float32") * 0.5], ty="float32"
    )
    loop = ir.For.new(
        var=i, begin=0, end=n, body=[ir.Evaluate.new(call), ir.Break.new()]
    )
    root = ir.SeqStmt.new([loop, ir.If.new(n < 2, [loop], [ir.Evaluate.new(call)])])
    return [*copies(root), *stored(root, ir)]


def test_the_bundled_ir():
    same_on_both(bundled_program)


def a_list_that_is_also_a_list_of_dtypes(m):
    items = (m.Neg.new(m.Const.new(1)), m.Const.new(2))
    plain, marked = m.Containers.new(items), m.Containers.new(dtypes=items)
    return [rt.to_json([m.Open.new(items), plain, marked]), rt.to_json([marked, plain])]


def test_marking_dtypes_keeps_sharing(assorted):
    texts = same_on_both(a_list_that_is_also_a_list_of_dtypes, assorted)
    assert [text.count('"type":"m.Neg"') for text in texts] == [1, 1]


class Witness:
    """An extern that refers to nodes, and logs when it is copied."""

    def __init__(self, log, *nodes):
        self.log, self.nodes = log, nodes

    def __deepcopy__(self, memo):
        self.log.append(len(memo))
        return copy.deepcopy([node() for node in self.nodes], memo)


def copies_with_help(m):
    log = []
    first = m.Containers.new([m.Neg.new(m.Neg.new(1))])
    witness = Witness(log, lambda: first.items[0].a)
    root = m.Open.new([first, m.Open.new(obj=witness), m.Const.new(3), Witness(log)])
    swaps = {id(first.items[0]): m.Empty.new(), id(None): 5}
    return [anatomy(copy.deepcopy(root)), anatomy(copy.deepcopy(root, swaps)), log]


def test_externs_and_callers_see_the_whole_memo(assorted):
    same_on_both(copies_with_help, assorted)


def hook_calls_of_a_load(m):
    """Fields that are newer than the data are derived, in the same order."""
    graph = json.loads(rt.to_json([m.Sum.new(n) for n in range(4)]))
    for entry in graph["nodes"]:
        if entry["type"] == "m.Sum":
            del entry["data"]["twice"], entry["data"]["fresh"]
    hooks_of(m).calls.clear()
    return loaded(json.dumps(graph), m), hooks_of(m).calls


def test_a_load_runs_the_same_hooks(assorted):
    _, calls = same_on_both(hook_calls_of_a_load, assorted)
    assert len(calls) == 8


def entries_left_to_python(m):
    from stubgen_runtime._storage import json_native, json_reader

    def row(n):
        scalars = m.Scalars.new(n, n / 3, f"s{n}", m="Down", v="High", boxed=n)
        containers = m.Containers.new([n], (n, n), {"k": n})
        sets = m.Sets.new(["Up", "Down"], [n, -1])
        return [scalars, m.Name.new(f"n{n}"), containers, sets]

    counts = []
    for size in (3, 30):
        text = rt.to_json(m.Open.new([row(n) for n in range(size)]))
        with (
            mock.patch.object(json_reader, "_parse", side_effect=AssertionError),
            mock.patch.object(
                json_native, "_parse_at", wraps=json_native._parse_at
            ) as parse,
        ):
            assert rt.to_json(rt.from_json(text, m)) == text
        counts.append(parse.call_count)
    return counts


def test_python_reads_only_the_first_entry_of_each_type(native_only):
    small, large = run_on("native", entries_left_to_python, native_only)
    assert small == large


def mutants(m, seed, count):
    rng = random.Random(seed)
    texts = [outcome(rt.to_json, node) for node in assorted_nodes(m, seed, 30)]
    nodes = [rt.from_json(text, m) for text in texts if type(text) is str]
    # Only the second entry of a type is read in C, so each graph repeats itself.
    groups = [rng.sample(nodes, 2) for _ in range(7)]
    groups += [rng.sample(filled_containers(m), 2) for _ in range(3)]
    texts = [rt.to_json([group, copy.deepcopy(group)]) for group in groups]
    damaged = [mutate(rng.choice(texts), rng) for _ in range(count)]
    return [(text, loaded(text, m)) for text in damaged]


def test_damaged_json(assorted, listed):
    """`JSON_FUZZ_SECONDS` makes it go on, with fresh seeds. `make fuzz` sets that."""
    seconds = float(os.environ.get("JSON_FUZZ_SECONDS", "0"))
    seed, end, count = (
        random.randrange(10**9) if seconds else 0,
        time.time() + seconds,
        0,
    )
    while not count or time.time() < end:
        print(f"seed {seed + count}, after {count * 1000} texts")
        for m in (assorted, listed):
            seen = same_on_both(mutants, m, seed + count, 500)
            assert 5 < sum(result[0] != "raised" for _, result in seen) < 450
        count += 1
