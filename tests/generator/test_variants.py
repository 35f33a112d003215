"""A named variant keeps its name, and means what its alternatives mean."""

import inspect
import re
import typing
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import pytest
import stubgen_runtime as rt

SCHEMA = """
    hooks: HOOKS
    variants:
      Args: Atom | list[Atom]
      Atom: Var | Const
      Twin: Var | Const
      Maybe: Atom | None
      Number: int | float
    types:
      Var: {}
      Const: {fields: {value: Number}, from: {Number: constant}}
      Call:
        fields:
          head: Atom
          twin: {type: Twin | None, default: ~}
          items: {type: "list[Atom]", default: []}
          args: {type: Args, default: []}
          twice: {type: Maybe | Var | None, default: ~}
"""
HOOKS = """
    from PACKAGE.m import Const
    constant = Const
"""


@pytest.fixture(scope="module")
def m(build):
    return build(SCHEMA, hooks=HOOKS)


def annotations(function):
    parameters = inspect.signature(function).parameters.values()
    return [parameter.annotation for parameter in parameters]


def test_signatures_name_the_variants(m):
    assert annotations(m.Call.new)[:4] == [
        "Atom | Number",
        "Twin | Number | None",
        "Iterable[Atom | Number]",
        "_ArgsLike",
    ]
    assert annotations(m.Call.from_fields)[:4] == [
        "Atom",
        "Twin | None",
        "tuple[Atom, ...]",
        "Args",
    ]
    assert m.Call.__annotations__["twin"] == "Twin | None"


def test_the_annotations_can_be_evaluated(m):
    atom = m.Var | m.Const | int | float
    assert typing.get_type_hints(m.Call.new)["args"] == atom | Iterable[atom]


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("head", "x", "head: expected m.Var | m.Const (m.Atom), got str 'x'"),
        ("twin", "x", "twin: expected m.Var | m.Const | None (m.Twin | None), got"),
        ("items", 3, "items: expected list[m.Atom], got int 3"),
        ("items", ["x"], "items[0]: expected m.Var | m.Const (m.Atom), got str 'x'"),
        ("args", "x", "args: expected m.Var | m.Const | list[m.Atom] (m.Args), got"),
    ],
)
def test_messages_name_the_variants(m, field, value, message):
    with pytest.raises(TypeError, match=re.escape(message)):
        m.Call(**{"head": m.Var(), field: value})


def test_a_member_that_is_reached_twice_counts_once(m):
    assert m.Call(1, twice=2).twice.value == 2


def test_reflection_gives_plain_types(m):
    atom = m.Var | m.Const
    assert [field.type for field in rt.type_info(m.Call).fields] == [
        atom,
        atom | None,
        list[atom],
        atom | list[atom],
        atom | None,
    ]


def test_modules_may_name_the_variants_of_each_other(build):
    package = build(
        a="""
            variants: {Mine: "A | b.B", Both: "Mine | list[b.Theirs]"}
            types: {A: {fields: {x: b.Theirs, y: Both}}}
        """,
        b="""
            variants: {Theirs: "a.Mine | int", Mine: "str | bytes"}
            types: {B: {fields: {x: "a.Both | Mine"}}}
        """,
    )
    a, b = package.a, package.b
    assert a.A(1, iter([2])).y == (2,) and b.Theirs == a.A | b.B | int
    assert typing.get_type_hints(b.B.new)["x"] == (
        a.Mine | Iterable[b.Theirs] | str | bytes
    )
    with pytest.raises(TypeError, match=r"bytes \(a\.Both \| b\.Mine\), got"):
        b.B(1)


def test_more_uses_of_a_variant_do_not_spell_it_out_again(build):
    def mentions(uses):
        kinds = [f"Kind{n}" for n in range(30)]
        types = [f"{kind}: {{}}" for kind in kinds]
        types += [f"Use{n}: {{fields: {{a: Wide, b: Many}}}}" for n in range(uses)]
        module = build(
            f"variants: {{Wide: {' | '.join(kinds)}, Many: 'Wide | list[Wide]'}}\n"
            f"types: {{{', '.join(types)}}}"
        )
        return Path(module.__file__).read_text().count("Kind17")

    assert mentions(1) == mentions(10)


def test_a_private_alias_may_need_a_module_that_is_imported_later(build):
    package = build(
        a="""
            hooks: HOOKS
            externs: {Ratio: fractions.Fraction}
            variants: {Some: "Expr | list[Expr]", More: "Some | str"}
            types:
              Expr: {sealed: true, from: {Ratio: one}}
              Seq: {base: Expr, fields: {items: More, also: Some}}
        """,
        b="types: {One: {base: Expr}, Wrap: {fields: {items: a.More}}}",
        hooks="from PACKAGE.b import One\ndef one(ratio): return One()",
    )
    a, b = package.a, package.b
    stored = a.AnyExpr | tuple[a.AnyExpr, ...] | str
    for cls in (a.Seq, b.Wrap):
        assert typing.get_type_hints(cls)["items"] == stored
        assert Fraction in typing.get_args(typing.get_type_hints(cls.new)["items"])
