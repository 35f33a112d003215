"""Reads a function's parameters and its return annotation."""

from __future__ import annotations

import ast
from collections.abc import Container
from typing import NamedTuple

import stubgen_runtime as rt
from stubgen_ir import ir

from .. import types
from .evaluator import Evaluator
from .source import Source, Syntax


class Signature(NamedTuple):
    params: list[ir.Var]
    declared: ir.Type | None
    """The return annotation."""
    defined: set[ir.Var]
    """The parameters, and the symbols that their types define."""


def parse_signature(
    node: ast.FunctionDef, evaluate: Evaluator, source: Source
) -> Signature:
    args = node.args
    if (
        args.vararg
        or args.kwarg
        or args.kwonlyargs
        or args.posonlyargs
        or args.defaults
    ):
        raise source.error(node, "a parameter is just a name and a type")
    params: dict[ir.Var, ast.arg] = {}
    for arg in args.args:
        if arg.annotation is None:
            raise source.error(arg, f"the parameter {arg.arg!r} needs a type")
        ty = evaluate.annotation(arg.annotation, in_signature=True)
        if arg.arg in evaluate.names:
            raise source.error(arg, f"{arg.arg!r} is defined twice")
        evaluate.names[arg.arg] = param = ir.Var.new(arg.arg, ty)
        params[param] = arg

    # Only now, because `"n + 1"` may come before the `"n"` that defines it.
    defined = {*params, *types.symbols(param.ty for param in params)}
    for param, arg in params.items():
        require_defined(param.ty, defined, arg, source)
    declared = None
    if node.returns:
        declared = evaluate.annotation(node.returns, in_signature=True)
        require_defined(declared, defined, node.returns, source)
    return Signature(list(params), declared, defined)


def require_defined(
    root: object, defined: Container[ir.Var], node: Syntax, source: Source
) -> None:
    """Refuses a use of any other variable, at its name in `node` if it is there."""
    for var in rt.free_vars(root):
        if isinstance(var, ir.Var) and var not in defined:
            uses = (
                part
                for part in ast.walk(node)
                if isinstance(part, ast.Name)
                and isinstance(part.ctx, ast.Load)
                and part.id == var.name
            )
            raise source.error(
                next(uses, node),
                f"{var.name!r} has no value here; a symbol gets one by standing alone "
                "as a dimension of a parameter or of an R.match_cast",
            )
