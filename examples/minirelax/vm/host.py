"""Runs host functions, which hold all of a lowered module's scalar arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import stubgen_runtime as rt
from stubgen_ir import ir, prim, tirx

from .. import scalars
from ..scalars import Binary, Logic, Number, Unary

Frame = dict[ir.Var, Any]

compute = rt.Dispatcher[[Frame], Number]("a host function")


def call_host(function: tirx.Function, args: Sequence[Any]) -> Number | tuple[()]:
    frame: Frame = {
        param: scalars.cast(arg, param.ty) if isinstance(param, ir.PrimVar) else arg
        for param, arg in zip(function.params, args, strict=True)
    }
    for statement in function.body.seq if function.body else ():
        match statement:
            case ir.Return(value):
                return compute(value, frame)
            case ir.TensorStore(ir.Var() as dest, indices, value):
                frame[dest][_index(indices, frame)] = compute(value, frame)
            case _:
                key = rt.type_info(statement).key
                raise TypeError(f"a host function cannot run {key}")
    return ()


def _index(indices: Sequence[ir.Expr], frame: Frame) -> tuple[Number, ...]:
    return tuple(compute(index, frame) for index in indices)


@compute.register(ir.IntImm | ir.FloatImm)
def _literal(constant: ir.IntImm | ir.FloatImm, frame: Frame) -> Number:
    return scalars.literal(constant)


@compute.register(ir.PrimVar)
def _variable(var: ir.PrimVar, frame: Frame) -> Number:
    value: Number = frame[var]
    return value


@compute.register(ir.TensorLoad)
def _load(load: ir.TensorLoad, frame: Frame) -> Number:
    tensor = frame[rt.downcast(load.source, ir.Var)]
    element: Number = tensor[_index(load.indices, frame)].item()
    return element


@compute.register(Binary)
def _binary(node: Binary, frame: Frame) -> Number:
    spine = scalars.left_spine(node)
    value = compute(spine[0].a, frame)
    for step in spine:
        is_decided = isinstance(step, Logic) and value == isinstance(step, prim.Or)
        if not is_decided:
            value = scalars.apply(step, value, compute(step.b, frame))
    return value


@compute.register(Unary)
def _complement(node: Unary, frame: Frame) -> Number:
    a = compute(node.a, frame)
    return not a if node.ty == scalars.BOOL else scalars.cast(~int(a), node.ty)


@compute.register(prim.Cast)
def _cast(node: prim.Cast, frame: Frame) -> Number:
    return scalars.cast(compute(node.value, frame), node.ty)


@compute.register(prim.Select)
def _select(node: prim.Select, frame: Frame) -> Number:
    holds = compute(node.condition, frame)
    return compute(node.true_value if holds else node.false_value, frame)
