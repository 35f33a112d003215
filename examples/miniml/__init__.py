"""A compiler for a small ML, through five languages."""

from collections.abc import Callable
from typing import TypeVar

import stubgen_runtime as rt

from .close import close
from .desugar import desugar
from .errors import ProgramError
from .evaluate import execute, interpret
from .infer import infer
from .ir import ssa, surface
from .lower import lower
from .normalise import normalise
from .simplify import simplify

__all__ = ["ProgramError", "compile_program", "execute", "interpret", "parse"]

A = TypeVar("A")
B = TypeVar("B", bound=rt.Node)


def parse(text: str) -> surface.AnyExpr:
    return rt.from_text(text, surface.AnyExpr, locate=lambda span: span.line)


def compile_program(
    program: surface.AnyExpr, trace: Callable[[str, rt.Node], object] | None = None
) -> ssa.Program:
    """`trace` gets the name and the result of each pass."""

    def run(step: Callable[[A], B], before: A) -> B:
        after = step(before)
        if trace:
            trace(step.__name__, after)
        return after

    core = run(simplify, run(desugar, run(infer, program)))
    return run(lower, run(close, run(normalise, core)))
