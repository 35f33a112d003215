"""Each verdict, held against what really happens to old code and old data."""

import itertools
import textwrap
from dataclasses import dataclass
from functools import partial

import pytest
import stubgen_runtime as rt
import yaml
from stubgen.compat.changes import Breaks
from stubgen.compat.compare import compare
from stubgen.compat.versions import read_pairs

SAFE, CODE, JSON, BOTH = Breaks.NOTHING, Breaks.CODE, Breaks.JSON, Breaks.BOTH
HOOKS = """
    import PACKAGE.m

    def double(x): return 2 * x
    def triple(x): return 3 * x
    def zero(*_): return 0
    def one(*_): return 1
    def two(*_): return 2
    def positive(x):
        if x <= 0: raise ValueError(x)
    def wrap(x): return PACKAGE.m.A.new(x)
    def wrap_zero(x): return PACKAGE.m.A.new(0)
    def clamp(cls, x): return cls.from_fields(min(x, 0))
"""


@dataclass
class Case:
    old: str
    new: str
    breaks: Breaks
    says: str
    code: str = "A.new(1).x"
    """Old code. It is broken if it raises, or gives another result."""
    data: str = "A.new(1)"
    """What the old package stores."""
    read: str = "it.x"
    """What the data means, in the old package and, but for `read_new`, the new."""
    read_new: str = ""


def a(fields="x: int", keys=""):
    return f"types: {{A: {{fields: {{{fields}}}, {keys}}}}}\n"


def family(base="", child="", more=""):
    return (
        f"types: {{Base: {{{base}}}, A: {{base: Base, fields: {{x: int}}, {child}}}, "
        f"{more}}}\n"
    )


def enum(members):
    return a("x: E") + f"enums: {{E: {members}}}"


def view(test, held="V"):
    return (
        f"types: {{A: {{fields: {{x: int | str}}}}, H: {{fields: {{h: {held}}}}}}}\n"
        f"views: {{V: {{of: A, where: {{{test}}}}}}}"
    )


B = "types: {{B: {{fields: {{x: int}}, {}}}}}".format
ENUM = {"code": "A.new('Q').x.name", "data": "A.new('Q')", "read": "it.x.name"}
HELD = {"data": "H.new(A.new(1))", "read": "it.h.x"}
EQUAL = "rt.structural_equal(A.new(1), A.new({}))".format
HOLDER = "H: {fields: {h: Base}}"
LET = (
    "types: {{V: {{kind: var}}, "
    "A: {{fields: {{x: {{type: V, structural: def, scope: [{}]}}, y: V, z: V}}}}}}"
).format

# fmt: off
CASES = {
    "required field": Case(
        a(), a("x: int, z: int"), BOTH,
        "m.A.z is new, and required: give it a 'default'"),
    "required field, mended": Case(
        a(), a("x: int, z: {type: int, default: 0}"), SAFE, "is new, with a default"),
    "derived field": Case(
        a(), a("x: int, z: {type: int, derive: double(x)}"), SAFE, "is new, and derived"),
    "removed field": Case(
        a("x: int, z: int"), a(), CODE, "m.A.z is removed",
        "A.new(1, 2).x", "A.new(1, 2)"),
    "renamed field": Case(
        a(), a("z: {type: int, default: 0}"), BOTH,
        "renamed to z: to keep its stored values, give z 'renamed_from: x'",
        read_new="it.z"),
    "renamed field, mended": Case(
        a(), a("z: {type: int, renamed_from: x}"), CODE, "m.A.x is renamed to z",
        read_new="it.z"),
    "stored name": Case(
        a(), a("x: {type: int, stored_as: z}"), JSON, "add x to its 'renamed_from'"),
    "stored name, mended": Case(
        a(), a("x: {type: int, stored_as: z, renamed_from: x}"), SAFE, "stored as 'z'"),
    "swapped stored names": Case(
        a("x: int, z: int"),
        a("x: {type: int, stored_as: z}, z: {type: int, stored_as: x}"), JSON,
        "no longer loads", "A.new(1, 2).x", "A.new(1, 2)"),
    "reordered": Case(
        a("x: int, z: int"), a("z: int, x: int"), CODE,
        "took (x, z) by position, and now takes (z, x)", "A.new(1, 2).x", "A.new(1, 2)"),
    "reordered, mended": Case(
        a("x: int, z: int"), a("z: int, x: int", "params: [x, z]"), SAFE, "",
        "A.new(1, 2).x", "A.new(1, 2)"),
    "now keyword-only": Case(
        a(), a("x: {type: int, kw_only: true}"), CODE, "now takes ()"),
    "now positional": Case(
        a("x: {type: int, kw_only: true}"), a(), SAFE, "now takes (x)",
        "A.new(x=1).x", "A.new(x=1)"),
    "a default that shifts an inherited one": Case(
        family("fields: {p: {type: int, default: 0}}"),
        family("fields: {p: {type: int, default: 0}}").replace(
            "x: int", "x: int, z: {type: int, default: 0}"),
        CODE, "now takes (x, z, p)", "A.new(1, 2).p"),
    "new default": Case(a(), a("x: {type: int, default: 0}"), SAFE, "now 0 by default"),
    "lost default": Case(
        a("x: {type: int, default: 0}"), a(), CODE, "is now required", "A.new().x"),
    "changed default": Case(
        a("x: {type: Any, default: 1}"), a("x: {type: Any, default: true}"), CODE,
        "was 1 by default, and is now True", "repr(A.new().x)"),
    "now derived": Case(
        a("x: int, z: int"), a("x: int, z: {type: int, derive: double(x)}"), CODE,
        "stop passing it", "A.new(1, 5).z", "A.new(1, 5)", "it.z"),
    "no longer derived": Case(
        a("x: int, z: {type: int, derive: double(x)}"), a("x: int, z: int"), CODE,
        "is now required", read="it.z"),
    "another derive": Case(
        a("x: int, z: {type: int, derive: double(x)}"),
        a("x: int, z: {type: int, derive: triple(x)}"), CODE, "hooks agree",
        "A.new(1).z", read="it.z"),
    "derived from another field": Case(
        a("x: int, w: int, z: {type: int, derive: double(x)}"),
        a("x: int, w: int, z: {type: int, derive: double(w)}"), CODE, "hooks agree",
        "A.new(1, 2).z", "A.new(1, 2)", "it.z"),
    "wider": Case(a(), a("x: int | None"), SAFE, "from int to int | None"),
    "narrower": Case(a("x: int | str"), a("x: str"), BOTH, "from int | str to str"),
    "no longer converted": Case(
        a("x: int", "from: {int: wrap}")[:-2] + ", H: {fields: {h: A}}}",
        a("x: int", "from: {int: wrap}")[:-2] + ", H: {fields: {h: A | int}}}", CODE,
        "int became wrap(int), and now becomes int", "H.new(1).h.x", **HELD),
    "a conversion that hides another": Case(
        a("x: Any", "from: {float: wrap}"),
        a("x: Any", "from: {float: wrap, int: wrap_zero}"), CODE,
        "now becomes wrap_zero(int)", "A.into(1).x"),
    "a default that a payload leaves out": Case(
        a("x: int, z: {type: int, default: 32}", "payload: x"),
        a("x: int, z: {type: int, default: 64}", "payload: x"), BOTH,
        "m.A.z is left out by 'payload'", "A.new(1).z", read="it.z"),
    "another field's stored name": Case(
        a("x: int, z: str"), a("x: {type: int, stored_as: z, renamed_from: x}"), BOTH,
        "now loads what another field stored", "A.new(1, '').x", "A.new(1, '')"),
    "int to float": Case(a(), a("x: float"), CODE, "to float", "range(A.new(1).x)"),
    "a sealed type to its cases": Case(
        family("sealed: true", more=HOLDER),
        family("sealed: true", more="H: {fields: {h: A}}"), SAFE, "",
        "H.new(A.new(1)).h.x", **HELD),
    "now ignored": Case(
        a(), a("x: {type: int, structural: ignore}"), CODE, "'structural'", EQUAL(2)),
    "another scope": Case(
        LET("y"), LET("z"), CODE, "'scope' from [y] to [z]",
        "len(rt.free_vars(A.new(v := V.new(), v, V.new())))", "V.new()", "1"),
    "boxed": Case(a(), a("x: {type: int, encoding: boxed}"), SAFE, "'encoding'"),
    "new payload": Case(a(), a(keys="payload: x"), SAFE, "'payload'"),
    "lost payload": Case(a(keys="payload: x"), a(), JSON, "'payload'"),
    "new type": Case(
        family("sealed: true"), family("sealed: true", more="C: {base: Base}"), SAFE,
        "m.C is a new type: a match that covers every Base"),
    "removed type": Case(a(), "types: {C: {}}", BOTH, "m.A is removed: keep it"),
    "renamed type": Case(
        a(), B(""), BOTH, "renamed to m.B: to load stored JSON, give B 'renamed_from: m.A'"),
    "renamed type, mended": Case(a(), B("renamed_from: m.A"), CODE, "is renamed to m.B"),
    "renamed type with its key": Case(a(), B("key: m.A"), CODE, "is renamed to m.B"),
    "renamed abstract type": Case(
        family("sealed: true", more=HOLDER),
        family("sealed: true", more=HOLDER).replace("Base", "Top"), CODE,
        "m.Base is removed", "isinstance(1, Base)", **HELD),
    "new key": Case(a(), a(keys="key: n.A"), JSON, "add m.A to its 'renamed_from'"),
    "new key, mended": Case(
        a(), a(keys="key: n.A, renamed_from: m.A"), SAFE, "now has the key 'n.A'"),
    "new base": Case(a(), family(), SAFE, "base from none to m.Base"),
    "lost base": Case(
        family(), family().replace("base: Base,", ""), CODE, "keep Base among",
        "isinstance(A.new(1), Base)"),
    "lost base that a field holds": Case(
        family(more=HOLDER), family(more=HOLDER).replace("base: Base,", ""), BOTH,
        "keep Base among", "isinstance(A.new(1), Base)", **HELD),
    "field moved up": Case(
        family("sealed: true"),
        "types: {Base: {sealed: true, fields: {x: int}}, A: {base: Base}}", SAFE, ""),
    "field moved down": Case(
        "types: {Base: {sealed: true, fields: {x: int}}, A: {base: Base}}",
        family("sealed: true"), SAFE, ""),
    "now abstract": Case(a(), a(keys="abstract: true"), BOTH, "is now abstract"),
    "no longer sealed": Case(
        family("sealed: true"), family("abstract: true"), CODE, "AnyBase, which is gone",
        "AnyBase and 1"),
    "another kind": Case(a(), a(keys="kind: var"), CODE, "from tree to var", EQUAL(1)),
    "another eq": Case(
        a(), a(keys="eq: structural"), CODE, "'eq'", "A.new(1) == A.new(1)"),
    "a singleton's field becomes an annotation": Case(
        a(keys="kind: singleton"),
        a("x: {type: int, structural: annotation}", "kind: singleton"), BOTH,
        "two stored nodes as one singleton", "A.new(1) is A.new(2)",
        "[A.new(1), A.new(2)]", "[each.x for each in it]"),
    "new check": Case(
        a(), a(keys="check: positive(x)"), CODE, "now checks positive(x)",
        "A.new(0).x", "A.new(0)"),
    "lost check": Case(a(keys="check: positive(x)"), a(), SAFE, "no longer checks"),
    "custom_new": Case(a(), a(keys="custom_new: clamp"), CODE, "'custom_new'"),
    "new method": Case(a(), a(keys="methods: {f: one}"), SAFE, "m.A.f is a new method"),
    "lost method": Case(
        a(keys="methods: {f: one}"), a(), CODE, "no longer a method", "A.new(1).f()"),
    "method to property": Case(
        a(keys="methods: {f: one}"), a(keys="properties: {f: one}"), CODE,
        "now the property one", "A.new(1).f()"),
    "overridden static": Case(
        family("statics: {f: one}"), family("statics: {f: one}", "statics: {f: two}"),
        CODE, "m.A.f was the static one, and is now the static two", "A.f()"),
    "new conversion": Case(a(), a(keys="from: {int: wrap}"), SAFE, "converts from int"),
    "lost conversion": Case(
        a(keys="from: {int: wrap}"), a(), CODE, "no longer converts", "A.into(1).x"),
    "another conversion": Case(
        a(keys="from: {int: wrap}"), a(keys="from: {int: wrap_zero}"), CODE,
        "now uses wrap_zero", "A.into(1).x"),
    "new member": Case(enum("[P, Q]"), enum("[P, Q, R]"), SAFE, "new member", **ENUM),
    "lost member": Case(enum("[P, Q]"), enum("[P]"), BOTH, "m.E.Q is removed", **ENUM),
    "reordered members": Case(
        enum("[P, Q]"), enum("[Q, P]"), CODE, "value from 1 to 0",
        **ENUM | {"code": "E.Q.value"}),
    "swapped values": Case(
        enum("{P: 0, Q: 1}"), enum("{P: 1, Q: 0}"), BOTH, "was stored as 1",
        **ENUM | {"code": "E.Q.value"}),
    "a member named like another's value": Case(
        enum("{P: p, Q: q}"), enum("{P: p, Q: q, q: z}"), CODE,
        "'q' became E.Q, and now becomes E.q", **ENUM | {"code": "A.new('q').x.name"}),
    "a truth value": Case(
        a(), a(keys="methods: {__len__: zero}"), CODE, "may now be false",
        "bool(A.new(1))"),
    "values spelled out": Case(
        enum("[P, Q]"), enum("{P: 0, Q: 1}"), SAFE, "stored by value", **ENUM),
    "values left out": Case(
        enum("{P: 0, Q: 1}"), enum("[P, Q]"), JSON, "was stored as 1", **ENUM),
    "renamed member": Case(
        enum("{P: 0, Q: 1}"), enum("{P: 0, R: 1}"), CODE, "is renamed to R",
        **ENUM | {"read": "it.x.value"}),
    "renamed listed member, mended": Case(
        enum("[P, Q]"), enum("{P: P, R: Q}"), CODE, "is renamed to R",
        **ENUM | {"read_new": "it.x.value"}),
    "renamed enum": Case(
        enum("[P, Q]"), enum("[P, Q]").replace("E", "F"), BOTH, "give F 'key: m.E'",
        **ENUM | {"code": "E.Q.name"}),
    "renamed enum, mended": Case(
        enum("[P, Q]"), enum("{members: [P, Q], key: m.E}").replace("x: E", "x: F")
        .replace("{E", "{F"), CODE, "is renamed to m.F", **ENUM | {"code": "E.Q.name"}),
    "narrower view": Case(
        view(""), view("x: str"), BOTH, "refuses nodes", "H.new(A.new(1)).h.x", **HELD),
    "narrower view that no field holds": Case(
        view("", "A"), view("x: str", "A"), CODE, "refuses nodes",
        "isinstance(A.new(1), V)", **HELD),
    "wider view": Case(
        view("x: int"), view(""), CODE, "admits nodes", "isinstance(A.new(''), V)", **HELD),
    "wider variant": Case(
        a("x: V") + "variants: {V: int | str}",
        a("x: V") + "variants: {V: int | str | A}", SAFE, "m.V changes"),
    "narrower variant": Case(
        a("x: V") + "variants: {V: int | str}",
        a("x: V") + "variants: {V: str | A}", BOTH, "m.V changes"),
    "lists for tuples": Case(
        a("x: 'list[int]'"), a("x: 'list[int]'") + "sequences: list", CODE,
        "m changes 'sequences' from tuple to list",
        "A.new([1]).x", "A.new([1])", "list(it.x)"),
    "list to Any": Case(
        a("x: 'list[int]'") + "sequences: list", a("x: Any") + "sequences: list", CODE,
        "from list[int] to Any", "A.new([1]).x", "A.new([1])", "list(it.x)"),
    "mixin added": Case(
        a(), a(keys="mixins: abc.ABC"), SAFE, "m.A has the new mixin abc.ABC"),
    "mixin removed": Case(
        a(keys="mixins: abc.ABC"), a(), CODE, "m.A no longer has the mixin abc.ABC",
        "isinstance(A.new(1), __import__('abc').ABC)"),
    "extra data removed": Case(
        a(keys="x-cost: 1"), a(), CODE, "m.A no longer has 'x-cost'",
        "rt.type_info(A).extra"),
    "extern named": Case(
        a("x: X") + "externs: {X: object}", a("x: X") + "externs: {X: range}", BOTH,
        "from object to range"),
    "extern opened": Case(
        a("x: X") + "externs: {X: complex}", a("x: X") + "externs: {X: object}", SAFE,
        "to object", "A.new(1j).x", "A.new(1j)"),
}
# fmt: on


def changes_between(old, new, folder):
    for name, text in (("old", old), ("new", new)):
        (folder / name).mkdir()
        (folder / name / "m.yaml").write_text(textwrap.dedent(text))
    return compare(read_pairs(str(folder / "old"), str(folder / "new")))


def verdict(changes):
    found = SAFE
    for change in changes:
        found |= change.breaks
    return found


def run(code, module, **names):
    return eval(code, {**vars(module), "rt": rt, **names})


def differs(expected, action):
    try:
        return action() != expected
    except (TypeError, ValueError, NameError, AttributeError):
        return True


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_verdict_is_what_happens(case, build, tmp_path):
    texts = [f"hooks: HOOKS\n{text}" for text in (case.old, case.new)]
    changes = changes_between(*texts, tmp_path)
    assert case.says in "\n".join(f"{c.subject} {c.what}: {c.advice}" for c in changes)
    assert all(change.advice for change in changes if change.breaks)

    old, new = (build(text, hooks=HOOKS) for text in texts)
    stored = run(case.data, old)

    def load():
        it = rt.from_json(rt.to_json(stored), new)
        return run(case.read_new or case.read, new, it=it)

    happens = CODE.when(differs(run(case.code, old), lambda: run(case.code, new)))
    happens |= JSON.when(differs(run(case.read, old, it=stored), load))
    assert verdict(changes) == happens == case.breaks


@pytest.mark.parametrize("closed", ["final: true", "sealed: true"])
def test_closing_a_type_breaks_a_package_that_extends_it(closed, cli, tmp_path):
    child = ", C: {base: A}" if "sealed" in closed else ""
    old, new = "types: {A: {abstract: true}}", f"types: {{A: {{{closed}}}{child}}}"
    assert verdict(changes_between(old, new, tmp_path)) == CODE
    (tmp_path / "e.yaml").write_text("uses: [m]\ntypes: {B: {base: m.A}}")
    for version, status in (("old", 0), ("new", 2)):
        assert cli("generate", tmp_path / version, "--out", tmp_path).exit_code == 0
        assert (
            cli("generate", tmp_path / "e.yaml", "--out", tmp_path).exit_code == status
        )


def test_dropping_renamed_from_strands_older_data(build, tmp_path):
    first, second, third = a(), B("renamed_from: m.A"), B("")
    assert verdict(changes_between(second, third, tmp_path)) == JSON
    text = rt.to_json(build(first).A.new(1))
    assert rt.from_json(text, build(second)).x == 1
    with pytest.raises(ValueError, match="unknown type"):
        rt.from_json(text, build(third))


def test_an_ancestors_change_is_told_once(tmp_path):
    more = "C: {base: Base}, D: {base: C}"
    old = family("sealed: true, fields: {p: int}, methods: {f: one}", more=more)
    new = family("sealed: true, kind: dag, fields: {p: str}, check: one(p)", more=more)
    changes = changes_between(f"hooks: h\n{old}", f"hooks: h\n{new}", tmp_path)
    assert [c.subject for c in changes] == ["m.Base", "m.Base", "m.Base.f", "m.Base.p"]


VALUES = {
    "bool": ["True"],
    "int": ["3"],
    "float": ["0.5", "3"],
    "str": ["'text'"],
    "dtype": ["'int32'", "'void'"],
    "E": ["E.Q", "'Q'", "1"],
    "{type: E, encoding: inline}": ["E.Q", "'Q'", "1"],
    "Base": ["Base.new()", "Leaf.new()"],
    "Leaf": ["Leaf.new()"],
    "Any": ["b''", "[3]", "3"],
    "X": ["b''", "[3]", "3"],
    "int | None": ["3", "None"],
    "int | E": ["1", "E.Q", "'Q'"],
    "int | dtype": ["3", "'int32'"],
    "str | None": ["'text'", "None"],
    "list[int]": ["(3,)", "[3, 4]", "iter([3])"],
    "list[float]": ["[0.5, 3]"],
    "list[str]": ["['text']", "iter(())"],
    "list[dtype]": ["['int32']", "iter(())"],
    "set[int]": ["frozenset({3})", "{3}", "[3, 4]"],
    "set[float]": ["[0.5, 3]"],
    "tuple[int, int]": ["[3, 4]"],
    "dict[str, int]": ["{'a': 3}"],
    "dict[str, Any]": ["{'a': b''}"],
}


@pytest.mark.slow
def test_every_change_of_a_fields_type(build, tmp_path):
    pairs = dict(enumerate(itertools.permutations(VALUES, 2)))

    def schema(side):
        types = {
            f"T{i}": {"fields": {"x": yaml.safe_load(pair[side])}}
            for i, pair in pairs.items()
        }
        types |= {"Base": {"eq": "structural"}, "Leaf": {"base": "Base"}}
        enums = {"E": {"P": 0, "Q": 1}}
        return yaml.dump({"types": types, "enums": enums, "externs": {"X": "object"}})

    changes = changes_between(schema(0), schema(1), tmp_path)
    old, new = build(schema(0)), build(schema(1))
    wrong = []
    for i, pair in pairs.items():
        happens = SAFE
        for value in VALUES[pair[0]]:
            code = f"T{i}.new({value})"
            show, text = f"repr(x := {code}.x), type(x).__name__", rt.to_json(
                run(code, old)
            )
            happens |= CODE.when(differs(run(show, old), partial(run, show, new)))
            load = partial(run, "rt.from_json(text, m).x", new, text=text, m=new)
            meant = run(f"{code}.x", old)
            if isinstance(meant, (old.E, old.Base)):
                meant = new.E.Q if meant is old.E.Q else run(value, new)
            happens |= JSON.when(differs(meant, load))
        said = verdict(c for c in changes if c.subject == f"m.T{i}.x")
        if said != happens:
            wrong.append(f"{pair}: said {said}, but {happens}")
    assert not wrong, "\n".join(wrong)


def test_a_rename_is_told_once_though_others_name_the_field(tmp_path):
    old = "hooks: h\n" + family(
        "fields: {pos: {type: int | None, default: null}}",
        "refine: {pos: {type: int, default: 0}}, check: positive(pos)",
    )
    (change,) = changes_between(
        old, old.replace("pos:", "at:").replace("(pos", "(at"), tmp_path
    )
    assert (change.subject, change.what) == (
        "m.Base.pos",
        "is removed, or renamed to at",
    )
