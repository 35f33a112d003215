"""Every case of cases.json, which records what Apache TVM did with each program."""

import json
import re
from pathlib import Path

import minirelax
import pytest
import stubgen_runtime as rt
from minirelax.builder import bindings_of
from minirelax.lowering.dataflow import to_non_dataflow
from minirelax.lowering.host import HostFunctions
from minirelax.lowering.prim_values import compute_prim_values
from minirelax.lowering.slots import assign_slots
from minirelax.script.text import value_text
from minirelax_example.support import assert_round_trip, compile_, outcome

CASES = json.loads(Path(__file__).with_name("cases.json").read_text(encoding="utf-8"))
REFUSED = [case for case in CASES["script"] if "error" in case["expect"]]
REFUSED += [case for case in CASES["vm"] if "parse_error" in case]
PARSED = [case for case in CASES["script"] if case not in REFUSED]
RUN = [case for case in CASES["vm"] if case not in REFUSED]

# TVM raises one class for all of these. Each must be refused for its own reason.
REASONS = {
    "redeclare_other_dtype": "4:5: 'n' is already int64, and not int32",
    "signature_symbol_other_dtype": "3:5: 'n' is already int64, and not int32",
    "declare_over_tensor": "3:5: 'x' cannot be a symbol",
    "int32_param_in_shape": "2:25: dimension 0 must be int64, not int32",
    "undefined_symbol": "4:21: 'k' has no value here",
    "named_declaration": "3:9: 'k' is not a literal of type int64",
    "binding_annotation_mismatch": "3:5: the value is T.int64, and not T.int32",
    "never_defined": "2:10: 'n' has no value here",
}
# TVM fails to compile this one, because it gives the operand's dimension no slot.
MENDED_SLOTS = {"match_cast_of_shape_literal": ["n", "n + 1", "k"]}


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case["name"])


@each(REFUSED)
def test_refused(case):
    with pytest.raises(minirelax.ScriptError) as error:
        minirelax.parse(case["program"], "p")
    assert str(error.value).startswith(f"p:{REASONS[case['name']]}")


@each(PARSED)
def test_bindings(case):
    body = minirelax.parse(case["program"]).lookup("main").body
    found = [
        [binding.var.name, type(binding.var).__name__, type(binding.value).__name__]
        for binding in bindings_of(body)
    ]
    assert found == case["expect"]["bindings"]


@each(PARSED)
def test_text_is_that_of_tvm_0_26(case):
    expected = case["expect"] | case.get("differs_in_0.26.0", {})
    module = minirelax.parse(case["program"])
    assert minirelax.to_text(module) == expected["printed"]
    assert_round_trip(module)


@each(PARSED)
def test_text_of_tvm_0_27_parses_to_the_same_program(case):
    printed = minirelax.parse(case["expect"]["printed"])
    rt.assert_structural_equal(printed, minirelax.parse(case["program"]))


@each(RUN)
def test_runs(case):
    lowered = compile_(case["program"])
    assert case["runs"]
    for run in case["runs"]:
        expected = {key: run[key] for key in ("result", "error") if key in run}
        assert outcome(lowered, run["inputs"]) == expected


@each(RUN)
def test_slots(case):
    module = minirelax.parse(case["program"])
    expected = MENDED_SLOTS.get(case["name"]) or case["slots"]
    assert case["heap_slots"] in (None, len(expected))
    assert minirelax.heap_slots(minirelax.lower(module).lookup("main")) == len(expected)

    plain = to_non_dataflow(module.lookup("main"))
    slots = assign_slots(compute_prim_values(plain, HostFunctions(taken=())))
    bare = [re.sub(r"T\.int64\((\d+)\)", r"\1", text) for text in expected]
    assert list(map(value_text, slots)) == bare
