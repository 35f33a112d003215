"""The native allocators give the nodes, hook calls and messages that Python's give."""

import copy
import gc
import importlib
import inspect
import pickle
import pydoc
import random
import shutil
import sys
import typing
import weakref
from pathlib import Path
from unittest import mock

import pytest
import stubgen_runtime as rt
from backends import outcome, run_on, same_on_both
from every_field import (
    Impostor,
    anatomy,
    assorted_nodes,
    assorted_values,
    concrete_classes,
    hooks_of,
)
from random_schemas import RandomSchema


def attempt(m, function, /, *args, **kwargs):
    calls = hooks_of(m).calls
    calls.clear()
    result = outcome(lambda: anatomy(function(*args, **kwargs)))
    return result, list(calls)


def each_value_in_each_field(m):
    values, seen = [*assorted_values(m), Impostor(m.Const.new(0))], []
    for node in {type(node): node for node in assorted_nodes(m, 0, 120)}.values():
        cls, fields = type(node), rt.type_info(node).fields
        stored = {f.name: getattr(node, f.name) for f in fields}
        required = {
            f.name: stored[f.name] for f in fields if not (f.has_default or f.derived)
        }
        seen.append(attempt(m, node.shallow_copy))
        for field in fields[:9]:
            for value in values:
                change = {field.name: value}
                seen.append(attempt(m, cls.new, **required | change))
                seen.append(attempt(m, node.replace, **change))
                seen.append(attempt(m, cls.from_fields, **stored | change))
    return seen


def test_each_value_in_each_field(assorted):
    seen = same_on_both(each_value_in_each_field, assorted)
    built = [result for result, _ in seen if result[0] != "raised"]
    assert 500 < len(built) < len(seen) - 500


def random_calls(m, seed):
    rng, values, seen = random.Random(seed), assorted_values(m), []
    nodes = assorted_nodes(m, seed, 60)
    for _ in range(1500):
        node = rng.choice(nodes)
        names = [f.name for f in rt.type_info(node).fields[:4]] + ["cls", "unknown"]
        function = rng.choice(
            [type(node).new, type(node), node.replace, m.Expr.replace]
        )
        args = rng.sample([*values[3:6], *nodes[:5], node], rng.choice([0, 0, 1, 2, 3]))
        kwargs = {
            # Only a name that is written in source is interned.
            rng.choice([name, "".join(list(name))]): getattr(node, name, 1)
            for name in rng.sample(names, rng.randrange(3))
        }
        result, calls = attempt(m, function, *args, **kwargs)
        # An ancestor's `replace`, given another class, fails in a private function.
        is_misuse = function is m.Expr.replace and result[0] == "raised"
        seen.append((result[:2] if is_misuse else result, calls))
    return seen


@pytest.mark.parametrize("seed", range(2))
def test_right_and_wrong_arguments(assorted, seed):
    same_on_both(random_calls, assorted, seed)


def swapped_fields(m, seed):
    """Give each field of a random program's nodes the value of some other field."""
    schema, rng = RandomSchema(seed), random.Random(seed)
    roots = [schema.program(m, rng, schema.variables(m)) for _ in range(8)]
    nodes = [node for root in roots for node in rt.structural_walk(root)]
    values = [value for node in nodes for value in node._values_()]
    values += [list(value) for value in values if type(value) is tuple]
    seen = []
    for node in nodes:
        stored = {f.name: getattr(node, f.name) for f in rt.type_info(node).fields}
        for name in stored:
            fields = stored | {name: rng.choice(values)}
            for make in (type(node).new, type(node).from_fields, node.replace):
                seen.append(anatomy([node, outcome(make, **fields)]))
    return seen


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))]
)
def test_random_schemas(build, seed):
    seen = same_on_both(swapped_fields, build(RandomSchema(seed).text), seed)
    assert 0 < sum("str 'raised'" in lines for lines in seen) < len(seen)


def released_nodes(folder):
    sys.path.insert(0, folder)  # The worker resets it for each call.
    core = importlib.import_module("toy.core")
    node = core.Neg.new(core.Var.new("x"))
    return inspect.isbuiltin(core.Neg._new_), gc.is_tracked(node)


def test_a_released_package_needs_no_regeneration(tmp_path):
    release = shutil.copytree(Path(__file__).parents[1] / "frozen/v1", tmp_path / "v1")
    assert run_on("native", released_nodes, str(release)) == (True, False)


def memberships(m):
    values = [*assorted_values(m), *assorted_nodes(m, 1, 40), Impostor(m.Const.new(0))]
    return [isinstance(v, view) for v in values for view in (m.Rising, m.Zero, m.Chain)]


def test_views(assorted):
    assert sum(same_on_both(memberships, assorted)) >= 3


def singleton_identities(m):
    x = m.Var.new("x")
    names = [
        1,
        True,
        1.0,
        "1",
        10**6,
        int("1000000"),
        x,
        id(x),
        m.Const.new(1),
        m.Const.new(1),
    ]
    made = [m.Op.new(name, note=str(turn)) for turn in range(3) for name in names]
    made += [m.Op.new(1, m.Empty.new()), m.Op.new(1, x), made[0].replace(name="1")]
    made += [made[1].shallow_copy(), copy.deepcopy(made[2]), m.Tag.new("t"), m.Tag("t")]
    return [next(at for at, other in enumerate(made) if other is op) for op in made]


def test_singletons(assorted):
    first = same_on_both(singleton_identities, assorted)
    assert first[:10] == first[10:20] == [0, 1, 2, 3, 4, 4, 6, 7, 8, 8]


def reflection(m):
    node = m.Sum.new(1)
    seen = [pydoc.plain(pydoc.render_doc(m.Sum)).partition("inherited")[0]]
    for function in (m.Sum.new, m.Sum.replace, node.replace):
        seen += [
            str(inspect.signature(function)),
            inspect.getsource(function),
            repr(typing.get_type_hints(function)),
            (function.__name__, function.__qualname__, function.__doc__),
            (inspect.isfunction(function), inspect.ismethod(function)),
            copy.copy(function) == function,
        ]
    seen += [pickle.loads(pickle.dumps(f)) == f for f in (m.Sum.new, m.Sum.replace)]
    seen.append(weakref.WeakMethod(node.replace)()(a=2).once)
    with mock.patch.object(m.Sum, "replace", autospec=True) as replace:
        node.replace(a=3)
        seen += [replace.call_args == mock.call(node, a=3), outcome(node.replace, z=1)]
    return [*seen, node.replace(a=4).once]


def test_constructors_are_functions_to_every_tool(assorted):
    same_on_both(reflection, assorted)


def tracked(m):
    x = m.Var.new("x")
    closed = [
        m.Bin.new("Up", x, m.Tag.new("t")),
        m.Containers.new([x], (x, 1), {"k": x}, {x: [1]}, ["int8"], [["Up"]]),
        m.Open.new([m.Mode.Up, rt.DType("int8"), {"k": [x]}]),
    ]
    closed += [copy.deepcopy(closed), rt.from_json(rt.to_json(closed), m)]
    nodes = [
        *closed[:3],
        *closed[3],
        *closed[4],
        m.Open.new(obj=[]),
        m.Open.new(obj={}),
    ]
    return [gc.is_tracked(node) for node in nodes]


def test_the_collector_skips_only_nodes_that_can_be_in_no_cycle(native_only):
    assert run_on("native", tracked, native_only) == [False] * 9 + [True] * 2


class Box:
    pass


def survivors_of_cycles(m):
    ways = [
        lambda box: m.Open.new(box),
        lambda box: m.Open.new(obj=box),
        lambda box: m.Open.new([{"k": m.Open.new([[[[[box]]]]])}]),
        lambda box: m.Open.new({box: 1}),
        lambda box: m.Open.new().replace(obj=box).shallow_copy(),
    ]
    boxes = []
    for way in ways:
        box = Box()
        box.node = way(box)
        boxes += [weakref.ref(box), weakref.ref(copy.deepcopy(box))]
    # An empty dict may be untracked, and yet come to hold its holder.
    node = m.Open.new(obj={})
    node.obj["node"] = node
    boxes.append(weakref.ref(node))
    del box, node
    gc.collect()
    return [ref() is not None for ref in boxes]


def test_a_cycle_through_a_node_is_freed(native_only):
    assert not any(run_on("native", survivors_of_cycles, native_only))


def test_the_schema_has_every_class_in_play(assorted):
    assert {type(n) for n in assorted_nodes(assorted, 0, 120)} == set(
        concrete_classes(assorted)
    )
