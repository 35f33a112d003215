"""The evaluators of the first language and of the last agree, at any size."""

from collections import Counter

import pytest
import stubgen_runtime as rt
from miniml import ProgramError, compile_program, execute, interpret
from miniml.ir import ssa
from miniml.ir import surface as s
from miniml_example.typed_programs import typed_program
from work import few_frames, is_linear


def outcome(evaluator, program):
    """As text, since `1 == True`."""
    try:
        return repr(evaluator(program))
    except ProgramError as error:
        return f"fails at line {error.line}"


def check_agreement(seeds):
    seen = Counter()
    for seed in seeds:
        program = typed_program(seed)
        lowered = compile_program(program, lambda _, after: rt.check_scopes(after))
        expected = outcome(interpret, program)
        assert outcome(execute, lowered) == expected, f"seed {seed}"
        seen["failure" if "fails" in expected else "value"] += 1
        seen.update(
            {jump.target.name for jump in rt.structural_walk(lowered, ssa.Jump)}
        )
    assert seen["value"] > len(seeds) / 2
    assert seen["failure"] and seen["join"] and seen["entry"]


def test_they_agree_on_random_programs():
    check_agreement(range(30))


@pytest.mark.slow
def test_they_agree_on_many_random_programs():
    check_agreement(range(30, 200))


def test_a_shared_function_and_a_variable_that_shadows_itself():
    x = s.Var("x")
    square = s.Fun([x], s.Mul(s.Use(x), s.Use(x)))
    inner = s.Let(x, s.Int(3), s.Call(square, [s.Call(square, [s.Use(x)])]))
    program = s.Let(x, s.Int(2), s.Add(inner, s.Use(x)))
    assert execute(compile_program(program)) == interpret(program) == 83


def lets(size):
    """Counts to `size` by copies, sums, calls, branches, tuples and closures."""
    names = [s.Var("x") for _ in range(size + 1)]
    body = s.Use(names[-1])
    for index in reversed(range(size)):
        pattern, value = names[index + 1], s.Add(s.Use(names[index]), s.Int(1))
        match index % 20:
            case 0:
                value = s.If(s.Less(s.Use(names[index]), s.Int(0)), s.Int(0), value)
            case 1:
                pattern, value = s.Unpack([pattern]), s.Tuple([value])
            case 2:
                value = s.Call(s.Fun([], value), [])
            case 3:
                f = s.Var("f")
                value = s.LetRec([s.Def(f, [], value)], s.Call(s.Use(f), []))
            case 4 | 5 | 6:
                body = s.Let(pattern, s.Use(copy := s.Var("copy")), body)
                pattern = copy
        body = s.Let(pattern, value, body)
    return s.Let(names[0], s.Int(0), body)


def operands(size):
    x, f = s.Var("x"), s.Var("f")
    body = s.Int(0)
    for _ in range(size):
        body = s.Sub(s.Use(x), s.Sub(s.Int(0), body))
    return s.LetRec([s.Def(f, [x], body)], s.Call(s.Use(f), [s.Int(1)]))


def branches(size):
    x, f = s.Var("x"), s.Var("f")
    arms = [s.Arm(s.Int(index), s.Int(index + 1)) for index in range(size)]
    body = s.Match(s.Use(x), arms)
    return s.LetRec([s.Def(f, [x], body)], s.Call(s.Use(f), [s.Int(size - 1)]))


def functions(size):
    body = s.Int(0)
    for _ in range(size):
        f = s.Var("f")
        body = s.LetRec([s.Def(f, [], s.Add(body, s.Int(1)))], s.Call(s.Use(f), []))
    return body


SHAPES = [lets, operands, branches, functions]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [200, pytest.param(1200, marks=pytest.mark.slow)])
def test_depth_is_no_limit(shape, size):
    program = shape(size)
    with few_frames():
        assert execute(compile_program(program)) == interpret(program) == size


@pytest.mark.parametrize("shape", SHAPES)
def test_compiling_takes_linear_time(shape):
    def prepare(size):
        program = shape(size)
        return lambda: compile_program(program)

    assert is_linear(prepare, 20)


@pytest.mark.slow
@pytest.mark.parametrize(
    "count", [10_000, pytest.param(100_000, marks=pytest.mark.huge)]
)
def test_a_long_chain_of_lets_goes_through(count):
    program = lets(count)
    assert execute(compile_program(program)) == interpret(program) == count
