"""A package refuses a runtime that is older than its generator."""

import re
from pathlib import Path

import pytest
from stubgen_runtime.v1 import RELEASE

NEEDS = "needs the runtime of ir-stubgen {}.{} or later".format(*RELEASE)
STALE_COPY = f"ext {NEEDS}; run `ir-stubgen generate` for base, whose copy is older\n"


@pytest.fixture(autouse=True)
def schemas(project):
    project({"base.yaml": "types: {A: {}}", "ext.yaml": "uses: [base]"})


@pytest.mark.parametrize("aging", ["del v1.RELEASE", "v1.RELEASE = (0, 1)"])
def test_the_installed_runtime(cli, python, aging):
    cli("generate", "base.yaml", "--package", "acme.base")
    output = python(f"from stubgen_runtime import v1; {aging}; import acme.base.base")
    assert output.endswith(f"ImportError: acme.base {NEEDS}; upgrade ir-stubgen\n")


def test_a_later_runtime_will_do(cli, python):
    cli("generate", "base.yaml")
    code = "from stubgen_runtime import v1; v1.RELEASE = (0, 10); import base"
    assert python(code) == ""


def test_the_copy_in_a_used_package(cli, python):
    cli("generate", "base.yaml", "--vendor-runtime")
    cli("generate", "ext.yaml")
    with Path("base/stubgen_runtime/v1.py").open("a") as seam:
        seam.write("del RELEASE\n")
    assert python("import ext").endswith(STALE_COPY)


@pytest.fixture
def on_the_first_runtime(cli, python, project):
    """Extend a package whose copy of the seam has only the names of release 0.1."""
    cli("generate", "base.yaml", "--vendor-runtime")
    later = "RELEASE|FrozenList|FrozenSet|Mixed|Variant"
    seam = Path("base/stubgen_runtime/v1.py")
    text = re.sub(
        r"(?m)^(RELEASE = .*|.*import (FrozenSet|Mixed))$", "", seam.read_text()
    )
    seam.write_text(re.sub(rf'"?\b({later})\b"?,', "", text))

    def run(schema, code):
        project({"ext.yaml": f"uses: [base]\n{schema}"})
        assert cli("generate", "ext.yaml").exit_code == 0
        return python(code)

    return run


def test_the_first_releases_keys_still_run_on_its_copy(on_the_first_runtime):
    schema = "types: {B: {fields: {a: Atom}}}\nvariants: {Atom: A | int}"
    assert on_the_first_runtime(schema, "import ext; print(ext.B(3).a)") == "3\n"


@pytest.mark.parametrize(
    "schema",
    [
        "types: {B: {fields: {a: {type: A, structural: annotation}}}}",
        "types: {B: {fields: {a: {type: int, default: 0, location: true}}}}",
        "types: {B: {fields: {a: 'set[int]'}}}",
        "types: {B: {fields: {a: {type: int, x-note: 1}}}}",
        "types: {B: {fields: {a: 'list[int]'}}}\nsequences: list",
        "types: {B: {syntax: b}}",
        "types: {B: {fields: {a: int}}}\nviews: {Z: {of: B, equals: {a: 0}}}",
        "types: {V: {kind: var}, B: {refers: v, fields: {v: V}}}",
        "types: {V: {kind: var}, B: {fields: {v: {type: V, structural: def, scope: all}}}}",
    ],
)
def test_a_later_key_refuses_that_copy(on_the_first_runtime, schema):
    assert on_the_first_runtime(schema, "import ext").endswith(STALE_COPY)
