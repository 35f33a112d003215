"""The text of each language parses back to the program that it came from."""

import pytest
import stubgen_runtime as rt
from hypothesis import HealthCheck, given, settings
from miniml import compile_program, execute, interpret, parse
from miniml.ir import anf, closed, core, ssa, surface
from miniml_example.test_agreement import lets, outcome
from miniml_example.typed_programs import typed_program
from stubgen_runtime.testing import nodes
from work import few_frames

ROOTS = [surface.Expr, core.Expr, anf.Block, closed.Program, ssa.Program]


def read_back(program):
    text = rt.to_text(program)
    again = rt.from_text(text, type(program), free=rt.free_vars(program))
    rt.assert_structural_equal(again, program)
    assert rt.to_text(again) == text
    return again


@pytest.mark.parametrize("root", ROOTS, ids=lambda root: root.__module__)
@pytest.mark.parametrize("count", [15, pytest.param(150, marks=pytest.mark.slow)])
def test_any_well_scoped_program(root, count):
    @settings(
        derandomize=True,
        deadline=None,
        max_examples=count,
        suppress_health_check=list(HealthCheck),
    )
    @given(nodes(root))
    def check(program):
        read_back(program)

    check()


@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 60), marks=pytest.mark.slow)], ids=str
)
def test_the_result_of_each_pass(seeds):
    for seed in seeds:
        program = parse(rt.to_text(typed_program(seed)))
        lowered = compile_program(program, lambda _, after: read_back(after))
        expected = outcome(interpret, program)
        assert outcome(execute, lowered) == expected
        # Text holds no locations, so a failure loses its line.
        if "fails" not in expected:
            assert outcome(execute, read_back(lowered)) == expected


def test_depth_is_no_limit():
    program = read_back(lets(1))  # The first parse imports Lark.
    with few_frames():
        program = read_back(lets(200))
        assert execute(compile_program(program, lambda _, p: read_back(p))) == 200
