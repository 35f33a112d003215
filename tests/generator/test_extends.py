"""One language from another: `extends` and `remove`."""

import re
import shutil
from pathlib import Path

import pytest
import stubgen_runtime as rt
from stubgen import snapshot
from stubgen.driver.jobs import Job
from stubgen.driver.pipeline import resolve_jobs

COMMON = "types: {Place: {fields: {line: {type: int, default: 0}}}}"
SURFACE = """\
enums: {Op: [Add, Mul]}
externs: {Ratio: fractions.Fraction}
types:
  Expr:
    sealed: true
    fields: {at: {type: Place, default: Place(), location: true, kw_only: true}}
  Var: {base: Expr, kind: var, key: old.Var, renamed_from: older.Var}
  Const: {base: surface.Expr, fields: {value: Ratio | int}}
  Logic: {base: Expr, abstract: true}
  And: {base: Logic, fields: {a: Expr, b: Expr}}
  Bin:
    doc: Arithmetic.
    base: Expr
    fields:
      op: {type: Op, default: Add, kw_only: true, renamed_from: kind}
      a: {type: Expr, doc: The left., stored_as: lhs}
      b: {type: surface.Expr, default: surface.Const(1)}
  Let:
    base: Expr
    fields:
      var: {type: Var, structural: def, scope: [body]}
      note: {type: str, default: "", kw_only: true}
      body: Expr
views:
  Plus: {of: Bin, equals: {op: Add}}
variants:
  Leaf: {type: Var | Const, doc: No children.}
"""
CORE = """\
extends: surface
remove: [Logic, Let.note]
types:
  Proj: {base: Expr, fields: {value: Expr, index: int}}
  Quote: {base: Expr, fields: {source: surface.And, op: Op}}
  Bin: {final: true, fields: {a: Atom, b: {doc: The right.}, exact: {type: bool, default: no}}}
views:
  Plus: {where: {b: Const}}
variants:
  Atom: Var | Const
  Leaf: Var | Const | Quote
"""
LAST = """\
extends: core
remove: [Proj, Bin.b.default]
enums: {Op: [Add, Sub]}
types: {Var: {fields: {slot: int}}}
"""


@pytest.fixture(scope="module")
def p(build):
    return build(common=COMMON, surface=SURFACE, core=CORE, last=LAST)


def fields(cls):
    return {field.name: field for field in rt.type_info(cls).fields}


def test_each_definition_gets_a_class_and_a_key_of_its_own(p):
    assert not issubclass(p.core.Var, p.surface.Expr)
    info = rt.type_info(p.core.Var)
    assert (info.key, info.renamed_from, info.kind) == ("core.Var", (), "var")
    assert fields(p.core.Bin)["op"].renamed_from == ()
    assert isinstance(p.core.Var(), p.core.Leaf)
    assert not isinstance(p.surface.Var(), p.core.Leaf)
    x = p.core.Var()
    assert rt.free_vars(p.core.Let(x, x)) == []


def test_names_mean_the_new_modules_own_even_when_qualified(p):
    assert p.core.Const.__base__ is p.core.Expr
    assert type(p.core.Bin(p.core.Var()).b) is p.core.Const
    with pytest.raises(TypeError, match="core.Bin.b: expected core.Expr"):
        p.core.Bin(p.core.Var(), p.surface.Var())


def test_enums_externs_and_other_modules_are_shared(p):
    node = p.core.Plus(p.core.Var(), p.core.Const(1))
    assert node.op is p.surface.Op.Add and type(node.at) is p.common.Place
    assert fields(p.core.Quote)["op"].type is p.surface.Op
    assert fields(p.core.Const)["value"].type == fields(p.surface.Const)["value"].type


def test_keys_and_fields_merge_by_name(p):
    assert list(fields(p.core.Bin)) == ["at", "op", "a", "b", "exact"]
    assert fields(p.core.Bin)["a"].stored_name == "lhs"
    assert p.core.Bin.__doc__ == "Arithmetic." and rt.type_info(p.core.Bin).final
    x = p.core.Var()
    with pytest.raises(TypeError, match="core.Bin.a"):
        p.core.Bin(p.core.Bin(x))
    nodes = p.core.Bin(x), p.core.Bin(x, x), p.core.Bin(x, op="Mul")
    assert [isinstance(node, p.core.Plus) for node in nodes] == [True, False, False]


def test_remove_takes_descendants_and_fields(p):
    assert not {"Logic", "And"} & set(p.core.__all__)
    assert list(fields(p.core.Let)) == ["at", "var", "body"]


def test_a_chain(p):
    assert not {"And", "Proj"} & set(p.last.__all__)
    assert fields(p.last.Quote)["source"].type is p.surface.And
    assert not fields(p.last.Bin)["b"].has_default
    assert p.last.Plus(p.last.Var(3), p.last.Const(1)).op is p.last.Op.Add


def write(**files):
    for name, text in files.items():
        Path(f"{name}.yaml").write_text(text)
    return tuple(Path(f"{name}.yaml") for name in files)


def test_a_used_package_gives_what_the_same_package_would(cli, workdir):
    first = write(common=COMMON, surface=SURFACE)
    (together,) = resolve_jobs(
        [Job((*first, *write(core=CORE, last=LAST)), package="p")]
    )
    rest = write(core=f"uses: first\n{CORE}", last=f"uses: first\n{LAST}")
    _, in_one_run = resolve_jobs([Job(first, package="first"), Job(rest, package="p")])
    assert cli("generate", *first, "--package", "first").exit_code == 0
    (from_snapshot,) = resolve_jobs([Job(rest, package="p")])

    def rows(package):
        text = snapshot.dump(package).replace("first.", "")
        return re.findall(r'(?m)^\["(?:core|last)", "\w+", .*', text)

    assert len(rows(together)) > 15
    assert rows(together) == rows(in_one_run) == rows(from_snapshot)


def test_what_a_snapshot_only_implies_follows_the_copy(cli, workdir):
    base = (
        "types: {A: {fields: {x: int | str}}, B: {base: A, refine: {x: {default: 1}}}}"
    )
    assert cli("generate", *write(base=base)).exit_code == 0
    change = "types: {A: {kind: dag, fields: {x: int | bytes, y: int}}}"
    (package,) = resolve_jobs([Job(write(m=f"uses: base\nextends: base\n{change}"))])
    b = package.nodes[1]
    assert (b.kind, str(b.fields[0].type)) == ("dag", "int | bytes")
    assert [field.name for field in b.positional] == ["y", "x"]


def test_a_module_of_the_first_release_can_be_extended(cli, workdir):
    (home,) = (Path(__file__).parents[1] / "frozen/v1").rglob("toy/_schema.py")
    shutil.copytree(home.parent, "toy")
    text = "uses: toy\nextends: toy.core\nhooks: h"
    (package,) = resolve_jobs([Job(write(m=text))])
    original = next(m for m in package.uses["toy"].modules if m.name == "core")
    assert [n.key for n in package.nodes] == [f"m.{n}" for n in original.nodes]
    assert cli("generate", "m.yaml").exit_code == 0
    assert errors(cli, core=text) == [
        (
            "core.yaml:2:10: the copies would have the type keys of toy.core; "
            "rename this file, or set 'module'"
        )
    ]


HOOKED = """\
hooks: %s
types:
  Num:
    from: {int: make}
    check: small(value)
    methods: {show: show, other: other}
    fields: {value: int}
"""


def test_hooks_are_looked_up_in_the_new_files_module(build):
    hooks = """
        from PACKAGE import b
        make = lambda value: b.Num(value)
        show = lambda node: f"b{node.value}"
    """
    b = "extends: a\nhooks: HOOKS\nremove: [Num.check, Num.other]"
    p = build(a=HOOKED % "absent", b=b, hooks=hooks)
    assert p.b.Num.into(3).show() == "b3"
    assert not hasattr(p.b.Num, "other")


def errors(cli, **files):
    result = cli("generate", *write(**files), "--package", "p")
    assert result.exit_code == 2
    return [line for line in result.stderr.splitlines() if not line.startswith(" ")]


def test_a_hook_with_nowhere_to_be_looked_up(cli, workdir):
    b = "extends: a\nremove: [Num.from.int, Num.methods]"
    assert errors(cli, a=HOOKED % "h", b=b) == [
        (
            "b.yaml:1:10: in the copy of a.Num, the hook small has no module; name one with "
            "'hooks' at the top, or list Num.check under 'remove'"
        ),
        "a.yaml:5:12: note: it is copied from here",
    ]


SMALL = """\
enums: {Op: [Add]}
types:
  E: {}
  And: {base: E}
  Or: {base: And}
  If: {base: E, params: [test], fields: {test: E | None, both: "list[Or]"}}
"""
REMOVED = "which is removed; write it another way, or remove it too"


@pytest.mark.parametrize(
    ("core", "expected"),
    [
        (
            "remove: [And]",
            [
                f"b.yaml:2:10: in the copy of a.If, If.both names Or, {REMOVED}",
                "a.yaml:6:70: note: it is copied from here",
            ],
        ),
        (
            "remove: [If.test]",
            [
                f"b.yaml:2:10: in the copy of a.If, If.params names test, {REMOVED}",
                "a.yaml:6:26: note: it is copied from here",
            ],
        ),
        (
            "remove: [If]\ntypes: {New: {base: If}}",
            [
                f"b.yaml:3:21: New.base names If, {REMOVED}",
                "b.yaml:2:10: note: it is removed here",
            ],
        ),
        (
            "remove: [And]\ntypes: {Or: {doc: Kept.}}",
            [
                f"b.yaml:2:10: in the copy of a.Or, Or.base names And, {REMOVED}",
                "a.yaml:5:14: note: it is copied from here",
            ],
        ),
        (
            "remove: [Andd, If.tset, Or.x, Op]",
            [
                "b.yaml:2:10: 'remove' names unknown 'Andd'; did you mean 'And'?",
                "b.yaml:2:16: 'remove' names unknown 'If.tset'; did you mean 'If.test'?",
                "b.yaml:2:25: 'remove' names unknown 'Or.x'; a.Or itself states no 'x'",
                "b.yaml:2:31: Op is shared with a, so there is no copy to remove",
            ],
        ),
        (
            "remove: [a.And, Op.Add]",
            [
                "b.yaml:2:10: 'remove' names unknown 'a.And'; write 'And', without the module",
                (
                    "b.yaml:2:17: Op is shared with a, so there is no copy to remove; "
                    "define Op again in this file to change it"
                ),
            ],
        ),
        (
            "variants: {If: Or | None}",
            [
                (
                    "b.yaml:2:12: If is among the types of a; change it under 'types', "
                    "or list it under 'remove' to define it afresh"
                )
            ],
        ),
        (
            "types: {And: {final: true}}",
            [
                (
                    "b.yaml:2:15: in the copy of a.Or, Or cannot extend And, which is final; "
                    "remove 'final', or extend another"
                ),
                "a.yaml:5:14: note: it is copied from here",
            ],
        ),
        (
            "types: {If: {fields: {new: {doc: No type.}, test: {tpye: E}}}, E: 3}",
            [
                "b.yaml:2:23: If.new needs 'type'",
                "b.yaml:2:52: If.test has unknown key 'tpye'; did you mean 'type'?",
                "b.yaml:2:67: E should be a mapping, not '3'",
            ],
        ),
    ],
)
def test_mistakes_are_reported_in_the_file_that_can_mend_them(
    cli, workdir, core, expected
):
    assert errors(cli, a=SMALL, b=f"extends: a\n{core}", c="extends: b") == expected


def test_a_mistake_in_the_original_is_reported_once(cli, workdir):
    a = "types: {A: {finl: true, fields: {x: Nope}}, B: [], C: {fields: {y: [int]}}}"
    lines = errors(cli, a=a, b="extends: a", c="extends: b")
    assert [line.split(":")[0] for line in lines] == ["a.yaml"] * 4


def test_a_name_stays_removed_down_the_chain(cli, workdir):
    c = "extends: b\ntypes: {New: {fields: {x: If}}}"
    assert errors(cli, a=SMALL, b="extends: a\nremove: If", c=c) == [
        f"c.yaml:2:27: New.x names If, {REMOVED}",
        "b.yaml:2:9: note: it is removed here",
    ]


def test_a_mistake_in_a_copy_from_a_used_package_is_in_the_users_file(cli, workdir):
    assert cli("generate", *write(a=SMALL)).exit_code == 0
    first, _ = errors(cli, b="uses: a\nextends: a\nremove: And")
    assert first == f"b.yaml:3:9: in the copy of a.If, If.both names Or, {REMOVED}"


def test_an_inherited_field_is_removed_where_it_is_declared(cli, workdir):
    a = "types: {A: {fields: {pos: int}}, B: {base: A}, C: {base: B}}"
    assert errors(cli, a=a, b="extends: a\nremove: C.pos") == [
        "b.yaml:2:9: 'remove' names unknown 'C.pos'; C inherits it, so only A.pos can go"
    ]


def test_a_copy_that_is_lost_does_not_mean_the_original(cli, workdir):
    a = SMALL + "views: {V: {of: Or}, W: {of: If, where: {test: V}}}"
    b = "extends: a\nremove: [Or, If.both]"
    assert errors(cli, a=a, b=b) == [
        f"b.yaml:2:10: in the copy of a.V, V.of names Or, {REMOVED}",
        "a.yaml:7:17: note: it is copied from here",
    ]


def test_a_file_or_a_package_in_place_of_a_module(cli, workdir):
    unknown = "b.yaml:1:10: 'extends' names unknown module"
    assert errors(cli, a=SMALL, b="extends: a.yaml") == [
        f"{unknown} 'a.yaml'; did you mean 'a'?"
    ]
    assert cli("generate", "a.yaml", "--package", "front").exit_code == 0
    assert errors(cli, b="extends: front\nuses: front") == [
        f"{unknown} 'front'; that is a package, so write front.a"
    ]


def test_a_cycle(cli, workdir):
    assert errors(cli, a="extends: b", b="extends: a") == [
        "b.yaml:1:10: b extends itself: b -> a -> b; remove an 'extends'"
    ]


def test_a_descendant_with_a_new_base_stays_and_a_removed_name_is_free(build):
    b = "extends: a\nremove: And\ntypes: {Or: {base: E}}\nviews: {And: {of: Or}}"
    p = build(a=SMALL, b=b)
    assert p.b.Or.__mro__[1] is p.b.E and isinstance(p.b.Or(), p.b.And)
