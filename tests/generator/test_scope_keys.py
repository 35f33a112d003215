"""The keys on scopes, uses and locations reach the runtime as the schema means them."""

from pathlib import Path

import pytest
import stubgen_runtime as rt

SCHEMA = """
types:
  Var: {kind: var}
  Use:
    refers: from
    fields: {from: Var, line: {type: int, default: 0, location: true}}
  TypedUse: {base: Use, fields: {ty: {type: Use | None, structural: annotation}}}
  Def: {fields: {var: {type: Var, structural: def, scope: all}, value: Use}}
  Rec: {fields: {var: {type: Var, structural: def, scope: [else, rest]}, else: Use}}
  Group: {fields: {defs: {type: "list[Def]", scope: rest}}}
  Cons: {fields: {var: {type: Var, structural: def, scope: [rest]}, rest: Use}}
"""


def test_reflection_shows_them(build):
    m = build(SCHEMA)
    scopes = [rt.type_info(c).fields[0].scope for c in (m.Def, m.Rec, m.Group)]
    assert scopes == ["all", ("else_", "rest"), "rest"]
    info = rt.type_info(m.TypedUse)
    assert info.refers == "from_"
    assert [(f.structural, f.location) for f in info.fields] == [
        (None, False),
        ("ignore", True),
        ("annotation", False),
    ]


def test_a_field_named_rest_takes_the_word(build):
    m = build(SCHEMA)
    x = m.Var()
    assert rt.free_vars(m.Cons(x, m.Use(x))) == []
    assert rt.free_vars((m.Cons(x, m.Use(x)), m.Use(x))) == [x]


@pytest.mark.parametrize(
    ("old", "new", "output"),
    [
        ("scope: rest}", "scope: [rest]}", "No changes."),
        ("scope: all", "scope: [all]", "No changes."),
        ("scope: all", "scope: rest", "changes 'scope' from all to rest"),
        ("[else, rest]", "[else]", "from [else_, rest] to [else_]"),
        ("scope: [rest]", "scope: rest", "from [field rest] to rest"),
        ("location: true", "structural: ignore", "is no longer a location"),
        ("annotation", "ignore", "from annotation to ignore"),
        ("refers: from", "doc: A use.", "Use changes 'refers' from from to unset"),
    ],
)
def test_compat_compares_what_they_mean(cli, workdir, old, new, output):
    for name, text in (("old", SCHEMA), ("new", SCHEMA.replace(old, new))):
        Path(f"{name}.yaml").write_text(f"module: m{text}")
    assert (
        " ".join(cli("compat", "old.yaml", "new.yaml").output.split()).count(output)
        == 1
    )
