"""A small compiler for the part of TVM's Relax where variable identity matters most."""

from .bind import bind_symbolic_vars
from .lowering import heap_slots, lower
from .script import ScriptError, parse, to_text
from .visitors import ExprMutator, ExprVisitor
from .vm import Shape, run

__all__ = [
    "ExprMutator",
    "ExprVisitor",
    "ScriptError",
    "Shape",
    "bind_symbolic_vars",
    "heap_slots",
    "lower",
    "parse",
    "run",
    "to_text",
]
