"""A refined field keeps every key that `refine` cannot restate."""

from pathlib import Path

import pytest
from stubgen.driver.jobs import Job
from stubgen.driver.pipeline import resolve_jobs

BASE = """
types:
  Var: {kind: var}
  Let:
    fields:
      var: {type: Var | None, structural: def, scope: %s, kw_only: true, stored_as: v}
      items: {type: "list[Let]", exports: true, renamed_from: old}
      count: {type: int, encoding: boxed}
      else: Var
"""
REFINED = """
types:
  Typed: {base: Let, refine: {var: Var, items: {}, count: {}}}
  Twice: {base: Typed, refine: {var: {doc: Again.}}}
"""
RESTATED = {"place", "tree", "type", "doc", "refines"}


@pytest.mark.parametrize("scope", ["[else]", "[]", "rest", "none"])
@pytest.mark.parametrize("one_package", [True, False])
def test_the_model_keeps_them(workdir, scope, one_package):
    a, b = Path("a.yaml"), Path("b.yaml")
    a.write_text(BASE % scope)
    b.write_text(REFINED if one_package else f"uses: a{REFINED}")
    jobs = [Job((a, b), package="p")] if one_package else [Job((a,)), Job((b,))]
    _, let, *refined = (n for package in resolve_jobs(jobs) for n in package.nodes)

    def kept(node):
        return [
            {key: value for key, value in vars(field).items() if key not in RESTATED}
            for field in node.fields
        ]

    assert let.fields[0].scope is not None
    assert list(map(kept, refined)) == [kept(let)] * 2


def test_the_reference_shows_the_scope(cli, workdir):
    Path("a.yaml").write_text(BASE % "[else]")
    Path("b.yaml").write_text(REFINED)
    cli("docs", "a.yaml", "b.yaml", "--package", "p", "--out", ".")
    assert Path("p/b.md").read_text().count("Its scope is `else_`.") == 2


def test_compat_sees_no_change_of_scope_in_a_new_refinement(cli, workdir):
    for name, keys in (("old", ""), ("new", ", refine: {var: {doc: Words.}}")):
        Path(f"{name}.yaml").write_text(BASE % "[else]" + f"  B: {{base: Let{keys}}}")
    assert cli("compat", "old.yaml", "new.yaml").output == "No changes.\n"
