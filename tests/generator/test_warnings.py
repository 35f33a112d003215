"""Valid schemas that may not say what their authors mean."""

from pathlib import Path

import pytest
from stubgen.driver.pipeline import resolve_jobs
from stubgen.driver.pyproject import read_jobs
from stubgen.resolve.warnings import find_warnings

SCHEMA = """\
types:
  Expr: {abstract: true}
  Var: {base: Expr, kind: var, fields: {ty: Expr | None}}
  Const: {base: Expr}
  Bind: {fields: {var: Var, value: Expr}}
  Typed: {fields: {var: Var, ty: {type: Expr, structural: annotation}}}
  Let: {base: Expr, fields: {binds: {%s}, body: Expr}}
views:
  Simple: {of: Bind, where: {value: Const}}
"""


def generate(cli, keys, command="generate"):
    Path("m.yaml").write_text(SCHEMA % keys)
    result = cli(command, "m.yaml")
    assert result.exit_code == 0
    return result.stderr


def test_it_is_printed_and_the_package_is_written(cli, workdir):
    keys = 'type: "list[Bind]", structural: def'
    assert generate(cli, keys).splitlines()[0] == (
        "m.yaml:7:70: warning: Let.binds can hold another Let, and 'structural: def' "
        "defines every variable in it, even those meant as uses; put the key on the "
        "variable's own field, and for a recursive group write "
        "{type: Var, structural: def, scope: all} there"
    )
    assert "warning" in generate(cli, keys, "check")


def test_github_shows_it_as_a_warning(cli, workdir, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    output = generate(cli, "type: Expr, structural: def")
    assert "::warning " in output and "::error" not in output


@pytest.mark.parametrize(
    "keys",
    [
        "type: Var, structural: def",
        "type: Typed, structural: def",
        "type: Simple, structural: def",
        "type: Bind, structural: def, scope: none",
        "type: Bind, structural: def_pattern",
    ],
)
def test_other_definitions_get_none(cli, workdir, keys):
    assert generate(cli, keys) == ""


def test_taking_an_earlier_key_of_a_used_package(cli, workdir):
    Path("m.yaml").write_text("uses: [stubgen_ir]\ntypes: {P: {key: ir.PointerType}}")
    result = cli("generate", "m.yaml")
    assert result.exit_code == 0
    assert result.stderr.splitlines()[0] == (
        "m.yaml:2:18: warning: 'ir.PointerType' is an earlier key of PtrType; "
        "stored data that has it will load as P"
    )


def test_the_projects_own_schemas_get_none():
    packages = resolve_jobs(read_jobs(Path(__file__).parents[2] / "pyproject.toml"))
    assert len(packages) > 1
    assert [str(w) for package in packages for w in find_warnings(package)] == []


LISTS = """\
types:
  Var: {kind: var}
  Param: {fields: {var: {type: Var, structural: def, scope: none}}}
  Bind: {fields: {var: {type: Var, structural: def, scope: rest}}}
  Group: {fields: {binds: {type: "list[Bind]", exports: true}}}
  Open: {abstract: true}
  Fun: {fields: {params: {type: "list[%s]", %s}, body: Var}}
"""


@pytest.mark.parametrize(
    ("item", "key", "warns"),
    [
        ("Var", "scope: [body]", True),
        ("Var", "exports: true", True),
        ("Param", "scope: rest", True),
        ("Var", "structural: def, scope: [body]", False),
        ("Var | Bind", "scope: [body]", False),
        ("Group", "scope: [body]", False),
        ("Open", "scope: [body]", False),
        ("Any", "scope: [body]", False),
    ],
)
def test_a_list_whose_items_define_nothing_for_it(cli, workdir, item, key, warns):
    Path("m.yaml").write_text(LISTS % (item, key))
    result = cli("generate", "m.yaml")
    warning = f"warning: {key.split(':')[0]!r} has no effect on Fun.params, as no item"
    assert result.exit_code == 0
    assert warning in result.stderr if warns else not result.stderr
