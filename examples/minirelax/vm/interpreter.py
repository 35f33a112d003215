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


evaluate = rt.Dispatcher[[Frame], Any]("the VM, which runs only lowered code,")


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
    result: Value = evaluate(function.body, frame)
    return result


@evaluate.register(relax.SeqExpr)
def _sequence(seq: relax.SeqExpr, frame: Frame) -> Any:
    for binding in bindings_of(seq):
        # A match_cast is only an alias by now: its checks come before it.
        assert isinstance(binding, relax.VarBinding | relax.MatchCast)
        frame.registers[binding.var] = evaluate(binding.value, frame)
    return evaluate(seq.body, frame)


@evaluate.register(relax.If)
def _branch(node: relax.If, frame: Frame) -> Any:
    holds = evaluate(node.cond, frame)
    return evaluate(node.true_branch if holds else node.false_branch, frame)


@evaluate.register(ir.Var)
def _register(var: ir.Var, frame: Frame) -> Any:
    return frame.registers[var]


@evaluate.register(ir.IntImm)
def _integer(constant: ir.IntImm, frame: Frame) -> Any:
    return scalars.literal(constant)


@evaluate.register(ir.StringImm | ir.DataTypeImm | ir.GenericConst)
def _constant(
    constant: ir.StringImm | ir.DataTypeImm | ir.GenericConst, frame: Frame
) -> Any:
    return constant.value


@evaluate.register(relax.ShapeExpr)
def _constant_shape(shape: relax.ShapeExpr, frame: Frame) -> Any:
    return Shape(tuple(rt.downcast(dim, ir.IntImm).value for dim in shape.values))


@evaluate.register(ir.Tuple)
def _tuple(node: ir.Tuple, frame: Frame) -> Any:
    return tuple(evaluate(field, frame) for field in node.fields)


@evaluate.register(ir.TupleGetItem)
def _item(node: ir.TupleGetItem, frame: Frame) -> Any:
    return evaluate(node.tuple_value, frame)[node.index]


# Calls


@evaluate.register(ir.Call)
def _call(call: ir.Call, frame: Frame) -> Any:
    args = [evaluate(arg, frame) for arg in call.args]
    if isinstance(call.op, ir.GlobalVar):
        return run(frame.module, args, call.op.name_hint)
    result = evaluate(call.op, frame)(*args)
    # The heap holds only int64, so a scalar loaded from it takes its own type again.
    return scalars.cast(result, call.ty) if isinstance(call, ir.PrimExpr) else result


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


@evaluate.register(ir.Op)
def _operator(op: ir.Op, frame: Frame) -> Any:
    if op not in _OPERATORS:
        raise RuntimeError(f"the VM has no operator {op.name!r}")
    return _OPERATORS[op]


@evaluate.register(relax.ExternFunc)
def _builtin(function: relax.ExternFunc, frame: Frame) -> Any:
    if function.global_symbol not in BUILTINS:
        raise RuntimeError(f"the VM has no builtin {function.global_symbol!r}")
    return BUILTINS[function.global_symbol]
