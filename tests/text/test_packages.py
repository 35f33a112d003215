"""The grammar of several packages, each of which is sound by itself."""

import importlib

import pytest
import stubgen_runtime as rt

BASE = """
types:
  Expr: {abstract: true}
  Label: {abstract: true}
  Var: {base: Expr, kind: var, fields: {name: str}, syntax: $name}
  Add: {base: Expr, fields: {a: Expr, b: Expr}, syntax: $a + $b}
  Go: {fields: {to: Label | Expr}, syntax: go $to}
"""
UNIT = "{uses: text_base, types: {%s: {base: Expr, syntax: unit}}}"


@pytest.fixture
def generate(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def generate(name, text):
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
        result = cli("generate", f"{name}.yaml", "--package", name)
        assert result.exit_code == 0, result.output
        return [line for line in result.output.splitlines() if "warning" in line]

    assert not generate("text_base", BASE)
    return generate


def test_a_type_with_no_syntax_may_make_a_used_one_ambiguous(generate):
    schema = "uses: text_base\ntypes:\n  Nil: {base: Expr}\n"
    assert not generate("more", schema)
    (warning,) = generate(
        "more", "uses: text_base\ntypes: {L: {base: Label, kind: var}}"
    )
    assert warning.startswith(
        "more.yaml:2:9: warning: in the text of more, the syntax of Go is ambiguous"
    )


def test_two_used_packages_may_clash(generate):
    assert not generate("text_a", UNIT % "A") + generate("text_b", UNIT % "B")
    (warning,) = generate("both", "types: {C: {}}\nuses: [text_a, text_b]")
    clash = "the syntax of A is ambiguous with the syntax of B"
    assert warning.startswith(f"both.yaml:2:1: warning: in the text of both, {clash}")
    a, b = map(importlib.import_module, ["text_a", "text_b"])
    assert type(rt.from_text("unit", a.A)) is a.A
    with pytest.raises(TypeError, match=f"text_a, text_b together: {clash}"):
        rt.from_text("unit", a.A, b)
