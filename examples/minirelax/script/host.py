"""Reads a `@T.prim_func`, as far as lowering writes them: stores, then a return."""

from __future__ import annotations

import ast

import stubgen_runtime as rt
from stubgen_ir import ir, tirx

from .. import types
from .evaluator import Evaluator, Globals
from .intrinsics import HOST_FUNCTIONS
from .signature import parse_signature, require_defined
from .values import as_expr, as_operand


def parse_host_function(node: ast.FunctionDef, outer: Globals) -> tirx.Function:
    evaluate = Evaluator(outer, HOST_FUNCTIONS)
    params, declared, _ = parse_signature(node, evaluate, outer.source)
    body = []
    for statement in node.body:
        with outer.source.blaming(statement):
            body.append(_statement(statement, evaluate))
            require_defined(body[-1], params, statement, outer.source)
    return tirx.Function.new(params, body, declared or types.VOID)


def _statement(node: ast.stmt, evaluate: Evaluator) -> ir.Stmt:
    match node:
        case ast.Return(ast.expr() as value):
            return ir.Return.new(as_expr(as_operand(evaluate(value))))
        case ast.Assign([ast.Subscript() as target], value):
            element = rt.downcast(evaluate(target), ir.TensorLoad)
            stored = as_expr(as_operand(evaluate(value)))
            return ir.TensorStore.new(element.source, element.indices, stored)
    raise TypeError("a host function can only store to a buffer and return a scalar")
