"""`set[T]`: frozen sets of scalars and members of enums."""

import copy
import os
import pickle
import subprocess
import sys

import pytest
import stubgen_runtime as rt

SCHEMA = """
    enums:
      Flag: [Pure, Inline, Cold]
    variants:
      Flags: set[Flag] | None
      Plain: bool | int | float | str | bytes | None
    externs:
      Raw: frozenset
    types:
      Fn:
        eq: structural
        fields:
          flags: {type: "set[Flag]", default: [Cold, Pure]}
          mixed: {type: "set[Plain]", default: []}
          nested: {type: "dict[set[str], list[set[dtype]]]", default: {}}
          maybe: {type: Flags, default: null}
      Holder: {fields: {raw: Raw}}
    views:
      Usual: {of: Fn, equals: {flags: [Pure, Cold]}}
"""
FULL = """m.Fn(
    ["Cold", "Inline"], [*"qwerty", None, 2.5, b"b", -1, True, 2**70],
    {frozenset("abc"): [{"int8", "bool", "float32"}, ()]}, {0},
)"""


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA)


def test_coercion(m):
    flags = frozenset({m.Flag.Pure, m.Flag.Cold})
    for given in (
        ["Pure", 2, "Cold"],
        set(flags),
        iter(flags),
        dict.fromkeys(flags).keys(),
    ):
        assert type(held := m.Fn(given).flags) is frozenset and held == flags
    assert m.Fn(flags).flags is flags and m.Fn().flags == flags
    assert isinstance(m.Fn(), m.Usual) and not isinstance(m.Fn([]), m.Usual)
    assert rt.into(["Pure"], m.Flags) == {m.Flag.Pure}
    assert rt.into([1], rt.type_info(m.Fn).fields[1].type) == {1}
    assert m.Holder(frozenset([(1, 2)])).raw == {(1, 2)}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"flags": "Pure"}, r"m\.Fn\.flags: expected set\[m\.Flag\], got str"),
        ({"flags": {"Pure": 1}}, "got dict"),
        ({"flags": ["Hot"]}, r"flags\['Hot'\]: expected m\.Flag"),
        ({"mixed": [1, True]}, "takes int 1 and bool True for one"),
        ({"mixed": [0.0, -0.0]}, r"takes float 0\.0 and float -0\.0 for one"),
        ({"mixed": frozenset([float("nan")])}, "cannot hold NaN"),
    ],
)
def test_refusals(m, fields, message):
    with pytest.raises(TypeError, match=message):
        m.Fn(**fields)


def test_equality_and_hashing_go_by_the_items(m):
    nodes = [
        m.Fn(mixed=items) for items in ([], [1], [1.0], [True], [0.0], [-0.0], [1, 9])
    ]
    assert [nodes.index(node) for node in nodes] == list(range(7))
    assert len(set(map(rt.structural_hash, nodes))) == 7
    assert m.Fn(mixed=[9, 1]) == nodes[-1] and hash(m.Fn(mixed=[9, 1])) == hash(
        nodes[-1]
    )
    assert len(set(map(id, rt.intern([*nodes, m.Fn(mixed=[9, 1])])))) == 7


def test_every_format_gives_it_back(m):
    node = eval(FULL)
    assert repr(m.Fn(mixed=["b", 2, None])) == (
        "m.Fn(flags=frozenset({m.Flag.Pure, m.Flag.Cold}), "
        "mixed=frozenset({None, 2, 'b'}), nested={}, maybe=None)"
    )
    assert "flags = frozenset({m.Flag.Inline, m.Flag.Cold})" in rt.to_dot(node)
    root = [node, m.Fn(), node.replace(mixed=[]), m.Fn()]
    for other in (
        copy.deepcopy(root),
        pickle.loads(pickle.dumps(root)),
        rt.from_json(rt.to_json(root), m),
        rt.from_script(rt.to_script(root), m),
    ):
        assert other == root and repr(other) == repr(root)


def test_what_is_stored_is_the_same_in_every_process(m):
    program = (
        f"import pickle, stubgen_runtime as rt; from {m.__package__} import m; n = {FULL}\n"
        "print(rt.to_json(n), rt.to_script(n), pickle.dumps(n), hash(n))"
    )
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=paths | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("m.Fn(mixed=frozenset({1, True}))", "line 1:12: a set holds distinct"),
        ("m.Fn(mixed=frozenset({[]}))", "line 1:12: a set holds distinct"),
        ("m.Fn(mixed=frozenset(1))", r"line 1:22: expected '\)'"),
        ("m.Fn(flags=frozenset({1}))", r"m\.Fn\.flags\[1\]: expected m\.Flag"),
        ("m.Fn(mixed=(1, True))", r"m\.Fn\.mixed: expected set"),
    ],
)
def test_bad_stored_sets(m, text, message):
    with pytest.raises(ValueError, match=message):
        rt.from_script(text, m)


def test_a_translator_gives_the_members_their_twins(build):
    p = build(a=SCHEMA, b="{extends: a, enums: {Flag: [Cold, Pure]}}")

    class Lower(rt.Translator, source=p.a, target=p.b):
        pass

    assert Lower().visit(p.a.Fn(maybe=["Cold"])) == p.b.Fn(maybe=["Cold"])
    with pytest.raises(TypeError, match=r"b\.Flag has no member Inline"):
        Lower().visit(p.a.Fn(["Inline"]))


def test_mistakes_in_the_schema(errors):
    assert (
        errors("""
        types:
          A:
            fields:
              a: set[A]
              b: set[V]
              c: set[int] | list[int]
              d: {type: "set[int]", default: [1, 1]}
        variants: {V: "int | list[int]"}
    """)
        == [
            "4:10: A.a cannot have a set of A: a set holds scalars and members of enums; use a list, or the keys of a dict",
            "5:10: A.b cannot have a set of list[int]: a set holds scalars and members of enums; use a list, or the keys of a dict",
            "6:10: A.c has overlapping alternatives: set[int] and list[int] are both arrays in stored data; merge them, or wrap one in a type",
            "7:38: A.d cannot default to this value: two of its items are equal",
        ]
    )
