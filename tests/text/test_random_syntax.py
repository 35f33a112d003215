"""Random schemas with random templates: each is refused in its place, or reads back."""

import random
import re

import pytest
import stubgen_runtime as rt
from text.random_syntax import RandomSyntax

PROGRAMS = 40
SLOW = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 7)]
STATED_LIMITS = "of kind 'dag'|is not plain data|the scope of|equality skips"


def check(build, seed):
    schema = RandomSyntax(seed, lexical=seed % 3 > 0, storable=seed % 4 > 0)
    schema.settle()
    for problem in schema.refusals:
        assert problem.place.line and not re.search(r"<\d+>|\{[01]\}", problem.message)
    m = build(schema.text)
    read_back = 0
    for number in range(PROGRAMS):
        pool = schema.variables(m, typed=number % 2)
        program = schema.program(m, random.Random(number), pool, size=12)
        for node in program if isinstance(program, list) else [program]:
            try:
                text = rt.to_text(node, width=[88, 20][number % 3 == 0])
            except ValueError as error:
                assert re.search(STATED_LIMITS, str(error))
                continue
            try:
                parsed = rt.from_text(text, type(node), free=rt.free_vars(node))
                rt.assert_structural_equal(parsed, node)
            except (AssertionError, ValueError) as error:
                pytest.fail(f"{error}\n{text}\n{schema.templates}")
            read_back += 1
    assert read_back
    return schema, read_back


@pytest.mark.parametrize("seed", [0, *SLOW])
def test_what_generates_reads_back(build, seed):
    check(build, seed)
