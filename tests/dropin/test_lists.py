"""`sequences: list`: fields that read as read-only lists."""

import copy
import json
import operator
import pickle
import random
import re

import pytest
import stubgen_runtime as rt

TYPES = """
types:
  Expr: {abstract: true}
  Var: {base: Expr, kind: var, fields: {name: str}}
  Call: {base: Expr, eq: structural, fields: {args: "list[Expr]"}}
  Data:
    fields:
      ints: {type: "list[int]", default: [3, 1, 2]}
      rows: {type: "list[list[float]] | None", default: null}
      table: {type: "dict[list[int], list[dtype]]", default: {}}
      pair: {type: "tuple[int, Names]", default: [0, []]}
      anything: {type: Any, default: []}
views:
  Flat: {of: Call, where: {args: "list[Var]"}}
  Nullary: {of: Call, equals: {args: []}}
variants:
  Names: list[str] | str
"""


@pytest.fixture(scope="module")
def m(build):
    return build(f"sequences: list{TYPES}")


@pytest.fixture(scope="module")
def tuples(build):
    return build(TYPES)


def sample(m):
    full = m.Data([1], [[1], []], {(1,): ["int8"]}, (1, ["a"]), [[1]])
    call = m.Call([m.Call([])])
    return (full, full.replace(ints=[]), m.Data(), m.Data(), call, call.shallow_copy())


def test_it_reads_as_a_list(m):
    ints = m.Data().ints
    assert isinstance(ints, list) and repr(ints) == json.dumps(ints) == "[3, 1, 2]"
    assert ints == [3, 1, 2] and [3, 1, 2] == ints and ints != (3, 1, 2)
    assert ints < [4] and hash(ints) == hash((3, 1, 2)) and {ints: 1}[ints] == 1
    for result, wanted in [
        (ints + [4], [3, 1, 2, 4]),
        ([4] + ints, [4, 3, 1, 2]),
        (ints + ints, [3, 1, 2] * 2),
        (ints * 1, [3, 1, 2]),
        (2 * ints, [3, 1, 2] * 2),
        (ints[:], [3, 1, 2]),
        (ints[::-2], [2, 3]),
        (ints.copy(), [3, 1, 2]),
        (copy.copy(ints), [3, 1, 2]),
        (sorted(ints), [1, 2, 3]),
    ]:
        assert type(result) is list and result == wanted
    for same in copy.deepcopy(ints), pickle.loads(pickle.dumps(ints)):
        assert type(same) is rt.FrozenList and same == ints
    match m.Data():
        case m.Data([first, *rest]):
            assert (first, rest) == (3, [1, 2])
        case _:
            pytest.fail("no sequence pattern matched")


CHANGES = {
    **{name: [1] for name in ("append", "remove", "__delitem__", "__imul__")},
    **{name: [] for name in ("pop", "clear", "sort", "reverse")},
    **{name: [[1]] for name in ("extend", "__iadd__")},
    **{name: [0, 1] for name in ("insert", "__setitem__")},
}


def test_it_refuses_every_change(m):
    given = [3, 1, 2]
    ints = m.Data(given).ints
    given.clear()
    attempts = [operator.methodcaller(n, *args) for n, args in CHANGES.items()]
    attempts += [lambda x: operator.iadd(x, [1]), lambda x: operator.imul(x, 2)]
    attempts += [lambda x: operator.setitem(x, slice(1), []), random.Random(0).shuffle]
    for attempt in attempts:
        with pytest.raises(TypeError, match=r"read-only; .* replace\(\)"):
            attempt(ints)
    ints.__init__([9])
    assert ints == [3, 1, 2]
    only_of_lists = set(dir(list)) - set(dir(tuple))
    assert only_of_lists - set(CHANGES) == {"copy", "__reversed__"}


def test_which_parts_are_lists(m):
    full = sample(m)[0]
    assert repr(full) == (
        "m.Data(ints=[1], rows=[[1.0], []], table={(1,): ['int8']}, "
        "pair=(1, ['a']), anything=((1,),))"
    )
    assert m.Data(anything=full.ints).anything == (1,)
    assert full.replace(ints=full.ints).ints is full.ints
    with pytest.raises(TypeError, match=r"m\.Data\.rows\[0\]\[1\]: expected float"):
        m.Data(rows=[[1, "x"]])
    with pytest.raises(TypeError, match="got tuple .*; it is stored as a FrozenList"):
        m.Call.from_fields(())


def test_views_and_casts(m):
    flat = m.Call([m.Var("x")])
    assert isinstance(flat, m.Flat) and not isinstance(m.Call([flat]), m.Flat)
    assert isinstance(m.Call([]), m.Nullary) and not isinstance(flat, m.Nullary)
    assert rt.downcast(flat.args, list[m.Var]) is flat.args
    assert rt.try_cast(flat.args, list[m.Call]) is None
    assert rt.into(("a",), m.Names) == ["a"]
    assert rt.structural_equal(flat.args, list(flat.args))


def test_passes_keep_the_lists(m):
    x, y = m.Var("x"), m.Var("y")
    root = m.Call([x, m.Call([x]), m.Call([x])])
    wanted = m.Call([y, m.Call([y]), m.Call([y])])
    assert rt.substitute(root, {x: y}) == wanted
    assert rt.structural_map(root, (m.Var, lambda _: y)) == wanted
    assert rt.structural_map(root.args, (m.Var, lambda _: y)) == wanted.args
    assert (
        rt.structural_map(root, (m.Var, lambda _: rt.Splice([]))).args
        == [m.Call([])] * 2
    )
    shared = rt.intern(root).args
    assert type(shared) is rt.FrozenList and shared[1] is shared[2]
    assert rt.first_mismatch(root, root.replace(args=[x, x])).path == "args[1]"


def test_hashes_and_stored_data_are_those_of_tuples(m, tuples):
    ours, theirs = sample(m), sample(tuples)
    assert rt.structural_hash(ours) == rt.structural_hash(theirs)
    assert hash(ours[-1]) == hash(theirs[-1])
    for save, load in (rt.to_json, rt.from_json), (rt.to_script, rt.from_script):
        text = save(ours)
        assert text == save(theirs)
        loaded = load(text, m)
        assert repr(loaded) == repr(ours) and save(loaded) == text
    for old, new, root, wanted in (m, tuples, ours, theirs), (tuples, m, theirs, ours):
        data = pickle.dumps(root, 0)
        data = re.sub(
            rf"{old.__package__}\n".encode(), f"{new.__package__}\n".encode(), data
        )
        assert repr(pickle.loads(data)) == repr(wanted)


def test_the_declaring_file_decides(build):
    p = build(
        a=f"sequences: list{TYPES}",
        b="""
            types:
              Narrow: {base: a.Call, refine: {args: "list[a.Var]"}, fields: {own: a.Names}}
              Loose: {fields: {items: "list[int]", free: Any}}
            views: {Twice: {of: a.Data, where: {rows: "list[list[float]]"}}}
        """,
        c="""
            sequences: list
            types: {Tight: {base: b.Loose, refine: {items: "list[int]", free: "list[int]"}}}
        """,
        d="extends: a",
        e="{extends: a, sequences: tuple}",
    )
    narrow, tight = p.b.Narrow([], ["a"]), p.c.Tight([1], [2])
    assert (narrow.args, narrow.own, tight.items, tight.free) == (
        [],
        ("a",),
        (1,),
        (2,),
    )
    assert isinstance(p.a.Data(rows=[[1]]), p.b.Twice)
    used = build(n=f"{{uses: {p.__name__}, extends: a}}").n
    assert (p.d.Call([]).args, used.Call([]).args, p.e.Call([]).args) == ([], [], ())

    class ToTuples(rt.Translator, source=p.a, target=p.e):
        pass

    class ToLists(rt.Translator, source=p.e, target=p.d):
        pass

    there = ToTuples().visit(sample(p.a))
    assert repr(there) == repr(sample(p.e))
    assert repr(ToLists().visit(there)) == repr(sample(p.d))


def test_a_list_is_not_narrowed_to_a_tuple(errors):
    assert (
        errors("""
        sequences: list
        types:
          A: {fields: {a: "list[int]"}}
        views:
          V: {of: A, where: {a: "tuple[int, int]"}}
    """)
        == [
            "5:25: V.a reads as a list, so it cannot be tuple[int, int]; write list[...]",
            "1:1: note: its file asks for lists here",
        ]
    )
