"""Runs host functions, which hold all of a lowered module's scalar arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import stubgen_runtime as rt
from stubgen_ir import ir, prim, tirx

from .. import scalars
from ..scalars import Binary, Logic, Number, Unary

Frame = dict[ir.Var, Any]


def call_host(function: tirx.Function, args: Sequence[Any]) -> Number | tuple[()]:
    frame: Frame = {
        param: scalars.cast(arg, param.ty) if isinstance(param, ir.PrimVar) else arg
        for param, arg in zip(function.params, args, strict=True)
    }
    for statement in function.body.seq if function.body else ():
        match statement:
            case ir.Return(value):
                result: Number = compute(value, frame).run()
                return result
            case ir.TensorStore(ir.Var() as dest, indices, value):
                index = tuple(compute(index, frame).run() for index in indices)
                frame[dest][index] = compute(value, frame).run()
            case _:
                key = rt.type_info(statement).key
                raise TypeError(f"a host function cannot run {key}")
    return ()


@rt.recursive
async def compute(e: ir.Expr, frame: Frame) -> Any:
    match e:
        case ir.IntImm() | ir.FloatImm():
            return scalars.literal(e)
        case ir.PrimVar():
            return frame[e]
        case ir.TensorLoad(ir.Var() as source, indices):
            index = tuple([await compute(index, frame) for index in indices])
            return frame[source][index].item()
        case prim.Cast():
            return scalars.cast(await compute(e.value, frame), e.ty)
        case prim.Select():
            holds = await compute(e.condition, frame)
            return await compute(e.true_value if holds else e.false_value, frame)
    if isinstance(e, Unary):
        a = await compute(e.a, frame)
        return not a if e.ty == scalars.BOOL else scalars.cast(~int(a), e.ty)
    if isinstance(e, Binary):
        a = await compute(e.a, frame)
        is_decided = isinstance(e, Logic) and a == isinstance(e, prim.Or)
        return a if is_decided else scalars.apply(e, a, await compute(e.b, frame))
    raise TypeError(f"a host function cannot compute {rt.type_info(e).key}")
