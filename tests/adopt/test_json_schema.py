import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

ROOT = Path(__file__).parents[2]
COMMITTED = ROOT / "schema" / "ir-stubgen.schema.json"
BUNDLED = sorted(ROOT.glob("schema/*.yaml"))
EXAMPLES = sorted(ROOT.glob("examples/**/*.yaml"))

GOOD = [
    "types: {A: {x-a: [1], mixins: a.B, fields: {a: {type: int, x-b: {c: d}}}}}",
    "",
    "doc: 2024\ntypes:\nviews:\nuses:\nhooks:",
    "uses: stubgen_ir",
    "types: {A: , B: {fields: , base: , final: , kind: }}",
    "types: {A: {final: 'yes', abstract: no}}",
    "types: {A: {fields: {a: int, b: {type: 'list[int]', default: [1]}}}}",
    "types: {A: {fields: {a: {type: int | None, default: null}}}}",
    "types: {A: {fields: {a: int | str}}, B: {base: A, refine: {a: int}}}",
    "types: {A: {fields: {a: int}}, B: {base: A, refine: {a: {default: 1}}}}",
    "types: {A: {renamed_from: m.B}, C: {renamed_from: [m.D, m.E]}}",
    "variants: {V: int | str, W: {type: int | str, doc: Either.}}",
    "enums: {E: [On, Off, no, null], F: {A: 1}, G: {A: a}, H: {members: [A], doc: H.}}",
    "enums: {E: {members: {A: {value: 1, doc: One.}, B: 2}}, F: {A: {doc: A.}, B: }}",
    "externs: {F: fractions.Fraction}",
    "x-int: &int {type: int}\ntypes: {A: {fields: {a: {<<: *int, doc: Merged.}}}}",
    "x-a: &a {a: int}\nx-b: &b {b: int}\ntypes: {A: {fields: {<<: [*a, *b]}}}",
]
BAD = [
    "[]",
    "tpyes: {}",
    "types: [A]",
    "variants: {A: {type: int, x-note: not here}}",
    "types: {A: {kind: vr}}",
    "types: {A: {final: maybe}}",
    "types: {A: {fields: {a: }}}",
    "types: {A: {fields: {a: {doc: No type.}}}}",
    "types: {A: {fields: {a: {type: int, scope: body}}}}",
    "types: {A: {from_: {}}}",
    "views: {V: {exact: true}}",
    "enums: {E: A}",
    "enums: {E: {A: {vlaue: 1}}}",
    "enums: {E: {members: {A: {value: [1]}}}}",
    "enums: {E: {members: [A], dock: E.}}",
]


class Unmerged(yaml.SafeLoader):
    """Leaves `<<` as a key, as a YAML 1.2 parser does."""

    def flatten_mapping(self, node):
        for key, _ in node.value:
            key.tag = "tag:yaml.org,2002:str"


@pytest.fixture(scope="module")
def schema(cli):
    return json.loads(cli("json-schema").output)


@pytest.fixture(scope="module")
def errors(schema):
    cls = jsonschema.validators.validator_for(schema, default=None)
    cls.check_schema(schema)

    def errors(text):
        data = [yaml.load(text, loader) for loader in (yaml.SafeLoader, Unmerged)]
        return [e.message for each in data for e in cls(schema).iter_errors(each)]

    return errors


def pointed_at(path):
    first = path.read_text(encoding="utf-8").partition("\n")[0]
    pointer = re.fullmatch(r"# yaml-language-server: \$schema=(.*)", first)
    return pointer and (path.parent / pointer[1]).resolve()


@pytest.mark.parametrize("path", BUNDLED + EXAMPLES, ids=lambda path: path.name)
def test_the_projects_schemas_are_valid(errors, path):
    assert errors(path.read_text(encoding="utf-8")) == []


def test_the_bundled_schemas_point_at_a_fresh_copy(schema):
    assert set(map(pointed_at, BUNDLED)) == {COMMITTED.resolve()}
    assert set(map(pointed_at, EXAMPLES)) <= {COMMITTED.resolve(), None}
    assert json.loads(COMMITTED.read_bytes()) == schema, "run `make generate`"


@pytest.mark.usefixtures("project")
def test_init_points_at_its_own_copy(cli, schema, errors):
    cli("init", "calc")
    path = Path("calc/schema/calc.yaml")
    assert json.loads(pointed_at(path).read_bytes()) == schema
    assert errors(path.read_text()) == []


@pytest.mark.parametrize("text", GOOD + BAD)
def test_the_editor_agrees_with_the_generator(cli, project, errors, text):
    project({"m.yaml": text})
    result = cli("generate", "m.yaml")
    assert (result.exit_code == 0) == (text in GOOD), result.output
    assert (errors(text) == []) == (text in GOOD)


def test_every_key_is_described(schema):
    for model in (schema, *schema["definitions"].values()):
        assert all(key["description"] for key in model["properties"].values())
    keys = schema["definitions"]["TypeSpec"]["properties"]
    assert keys["from"]["description"].startswith("Conversions into this type")


def test_only_a_file_that_extends_may_state_a_definition_in_part(errors):
    for text in (
        "types: {A: {fields: {a: {scope: all}}}}",
        "views: {V: {exact: true}}",
        "variants: {V: {doc: Either.}}",
    ):
        assert errors(text) and not errors(f"extends: base\n{text}")
