"""A package refuses a runtime that is older than its generator."""

from pathlib import Path

import pytest
from stubgen_runtime.v1 import RELEASE

NEEDS = "needs the runtime of ir-stubgen {}.{} or later".format(*RELEASE)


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
    assert python("import ext").endswith(
        f"ext {NEEDS}; run `ir-stubgen generate` for base, whose copy is older\n"
    )
