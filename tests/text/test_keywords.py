"""Where a word is a keyword, where it is a name, and where it may be half of each."""

import pytest
import stubgen_runtime as rt

SYSTEM_F = """
types:
  Type: {sealed: true}
  TypeVar:
    base: Type
    kind: var
    fields: {name: {type: str, structural: ignore}}
    syntax: "'$name"
  Int: {base: Type, fields: {bits: int}, syntax: i$bits}
  Scalar: {base: Type, fields: {dtype: dtype}, syntax: $dtype}
  Self: {base: Type, syntax: "'self"}
  Term: {sealed: true}
  Var:
    base: Term
    kind: var
    fields: {name: {type: str, structural: ignore}, ty: Type}
    syntax: $name
    def_syntax: "$name: $ty"
  Real: {base: Term, fields: {value: float}, syntax: $value}
  Yes: {base: Term, syntax: "#t"}
  Fun:
    base: Term
    fields: {var: {type: Var, structural: def, scope: [body]}, body: Term}
    syntax: λ$var. $body
  Generic:
    base: Term
    fields: {var: {type: TypeVar, structural: def, scope: [body]}, body: Term}
    syntax: forall $var. $body
  Apply: {base: Term, fields: {fn: Term, arg: Term}, syntax: $fn $arg, precedence: 1}
"""


@pytest.fixture(scope="module")
def m(build):
    return build(SYSTEM_F)


@pytest.mark.parametrize(
    "text",
    [
        "λx: i32. λidx: i-1. x λy: int8. idx",
        "λ`λx`: i1. λ`i8`: i8. `λx` `i8`",
        "λxλ: i1. λα: i1. xλ α",
        "forall 'forall. λx: 'forall. x",
        "forall 'λa. forall 'i8. forall 'int8. λx: 'λa. λy: 'i8. λz: 'int8. x",
        "forall '`self`. λx: '`self`. λy: 'self. x",
        "λt: i1. t #t",
        "λ`inf`: i1. `inf` inf",
    ],
)
def test_it_reads_and_prints_as_written(m, text):
    assert rt.to_text(rt.from_text(text, m.Term)) == text


def test_a_prefix_is_no_part_of_what_follows_it(m):
    x = m.Var("x", m.Int(32))
    for text in "λx: i32. x", "λ x: i 32. x":
        parsed = rt.from_text(text, m.Term)
        rt.assert_structural_equal(parsed, m.Fun(x, x))
        assert parsed.var.name == "x"


@pytest.mark.parametrize("word", ["forall", "inf", "nan", "int8", "i8"])
def test_a_name_is_refused_if_its_uses_could_mean_something_else(m, word):
    with pytest.raises(rt.TextError) as caught:
        rt.from_text(f"λ {word}: i1. {word}", m.Term)
    assert caught.value.reason == (
        f"expected a name, got '{word}'; as a name it is written `{word}`"
    )


def test_a_prefix_keeps_its_space_if_it_begins_another_keyword(build):
    m = build("""
        types:
          Type: {sealed: true}
          Int: {base: Type, fields: {bits: int}, syntax: i$bits}
          Bool: {base: Type, syntax: i1}
        """)
    assert rt.to_text(m.Int(1)) == "i 1"
    assert [type(rt.from_text(t, m.Type)) for t in ("i 1", "i1")] == [m.Int, m.Bool]


def test_a_misspelled_plain_form_is_not_taken_for_a_name(m):
    with pytest.raises(rt.TextError, match=r"of no type; did you mean 'm.Real\('"):
        rt.from_text("m.Reel(1.0)", m.Term)
