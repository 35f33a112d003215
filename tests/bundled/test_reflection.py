"""Holds the bundled schema against the live reflection of the TVMs that it mirrors."""

import importlib
from pathlib import Path

import pytest
from stubgen.driver.jobs import Job
from stubgen.driver.pipeline import resolve_jobs
from stubgen.targets.tvm.compare import compare
from stubgen.targets.tvm.host import load_host
from stubgen_ir import ir

SCHEMA = Path(__file__).parents[2] / "schema"


@pytest.fixture(scope="module")
def package():
    return resolve_jobs([Job((SCHEMA,), package="stubgen_ir")])[0]


def test_ir_prim_and_tirx_mirror_tvm(package):
    comparison = compare(package, load_host("tvm_tirx"))
    assert [problem.message for problem in comparison.differences] == []
    assert comparison.compared == [n for n in package.nodes if n.module.name != "relax"]


@pytest.mark.tvm
def test_relax_mirrors_tvm_but_for_span(package):
    differences = compare(package, load_host("tvm")).differences
    relax = [
        p.message for p in differences if p.place.source.name.endswith("relax.yaml")
    ]
    assert sorted(relax) == [
        "relax.expr.Binding lacks the field span: ir.Span, which tvm has",
        "relax.expr.BindingBlock lacks the field span: ir.Span, which tvm has",
        "tvm has no field relax.expr.Binding.loc",
        "tvm has no field relax.expr.BindingBlock.loc",
    ]


def test_every_node_under_ir_and_prim_and_every_layout_is_bundled(package):
    host = load_host("tvm_tirx")
    theirs = {
        key
        for key in host.types
        if key.startswith(("ir.", "prim."))
        or host.types["tirx.Layout"] in host.lineage(key)
    }
    ours = {node.key for node in package.nodes}
    assert theirs - ours == {"ir.UniqueNameSupply"}  # A tool, and no part of a program.


def test_loop_kinds_are_tvms():
    """Reflection shows this C++ enum as an int."""
    theirs = importlib.import_module("tvm_tirx").ir.ForKind
    assert {k.name.upper(): k.value for k in ir.ForKind} == {
        k.name: k.value for k in theirs
    }
