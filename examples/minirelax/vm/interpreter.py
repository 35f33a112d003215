"""Runs a lowered module.

It reads no type to learn a dimension and does no arithmetic of its own, so a program
gives the right answer only if lowering put in every check, store and computation.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import stubgen_runtime as rt
from stubgen_ir import ir, relax, tirx

from .. import infer, scalars
from ..builder import bindings_of
from ..lowering import is_lowered
from .builtins import BUILTINS
from .host import call_host
from .values import Shape, Tensor, Value


@dataclass(frozen=True)
class Frame:
    module: ir.IRModule
    registers: dict[ir.Var, Value]


def run(module: ir.IRModule, args: Sequence[Value], entry: str = "main") -> Value:
    """Calls a function of a lowered module."""
    function = module.lookup(entry)
    if isinstance(function, tirx.Function):
        return call_host(function, args)
    if not isinstance(function, relax.Function) or not is_lowered(function):
        raise ValueError(f"{entry} is not lowered")
    if len(args) != len(function.params):
        count = len(function.params)
        raise TypeError(f"{entry} takes {count} argument(s), and got {len(args)}")
    frame = Frame(module, dict(zip(function.params, args)))
    result: Value = evaluate(function.body, frame).run()
    return result


@rt.recursive
async def evaluate(e: ir.Expr, frame: Frame) -> Any:
    match e:
        case ir.Var():
            return frame.registers[e]
        case ir.IntImm():
            return scalars.literal(e)
        case ir.StringImm() | ir.DataTypeImm() | ir.GenericConst():
            return e.value
        case relax.ShapeExpr():
            return Shape(tuple(rt.downcast(dim, ir.IntImm).value for dim in e.values))
        case ir.Tuple():
            return tuple([await evaluate(field, frame) for field in e.fields])
        case ir.TupleGetItem():
            return (await evaluate(e.tuple_value, frame))[e.index]
        case relax.If():
            holds = await evaluate(e.cond, frame)
            return await evaluate(e.true_branch if holds else e.false_branch, frame)
        case relax.SeqExpr():
            for binding in bindings_of(e):
                # A match_cast is only an alias by now: its checks come before it.
                assert isinstance(binding, relax.VarBinding | relax.MatchCast)
                frame.registers[binding.var] = await evaluate(binding.value, frame)
            return await evaluate(e.body, frame)
        case ir.Call():
            args = [await evaluate(arg, frame) for arg in e.args]
            if isinstance(e.op, ir.GlobalVar):
                # On Python's stack, so that a recursion with no end is an error.
                return run(frame.module, args, e.op.name_hint)
            result = (await evaluate(e.op, frame))(*args)
            # The heap holds only int64, so a scalar from it takes its own type again.
            return scalars.cast(result, e.ty) if isinstance(e, ir.PrimExpr) else result
        case ir.Op():
            if e not in _OPERATORS:
                raise RuntimeError(f"the VM has no operator {e.name!r}")
            return _OPERATORS[e]
        case relax.ExternFunc():
            if e.global_symbol not in BUILTINS:
                raise RuntimeError(f"the VM has no builtin {e.global_symbol!r}")
            return BUILTINS[e.global_symbol]
    raise TypeError(f"the VM runs only lowered code, and no {rt.type_info(e).key}")


def _elementwise(ufunc: np.ufunc) -> Callable[[Tensor, Tensor], Tensor]:
    def apply(a: Tensor, b: Tensor) -> Tensor:
        if a.dtype != b.dtype:
            raise ValueError(f"cannot {ufunc.__name__} {a.dtype} and {b.dtype} tensors")
        with np.errstate(all="ignore"):
            return np.asarray(ufunc(a, b))

    return apply


_OPERATORS: dict[ir.Op, Callable[..., Value]] = {
    infer.ADD: _elementwise(np.add),
    infer.MULTIPLY: _elementwise(np.multiply),
    infer.SHAPE_OF: lambda tensor: Shape(tensor.shape),
    infer.NULL_VALUE: lambda: None,
    infer.CALL_BUILTIN_WITH_CTX: lambda builtin, args: builtin(*args),
}
