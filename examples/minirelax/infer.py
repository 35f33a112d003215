"""Builds calls, branches and functions, each with the type that its parts imply."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from itertools import zip_longest

import stubgen_runtime as rt
from stubgen_ir import ir, relax

from . import arith, types
from .scalars import INT64
from .types import ANY, UNKNOWN_RANK

ADD = ir.Op.new("relax.add")
MULTIPLY = ir.Op.new("relax.multiply")
SHAPE_OF = ir.Op.new("relax.shape_of")
NULL_VALUE = ir.Op.new("relax.null_value")
CALL_BUILTIN_WITH_CTX = ir.Op.new("relax.call_builtin_with_ctx")

# Operators and functions of the runtime


def call(op: ir.Expr, *args: ir.Expr, ty_args: Sequence[ir.Type] = ()) -> ir.Call:
    """A call of an operator or of an `ExternFunc`."""
    return retype_call(ir.Call.new(op, args, ty_args=ty_args))


def retype_call(node: ir.Call) -> ir.Call:
    """`node` with the type that its arguments give it now."""
    ty: ir.Type
    if node.op in (ADD, MULTIPLY):
        ty = _broadcast_type(*map(_tensor_type, node.args))
    elif node.op is SHAPE_OF:
        tensor = _tensor_type(node.args[0])
        ty = relax.ShapeType.new(types.dims(tensor), tensor.ndim)
    elif isinstance(node.op, relax.ExternFunc) or node.op is CALL_BUILTIN_WITH_CTX:
        ty = node.ty_args[0] if node.ty_args else ANY
    elif node.op is NULL_VALUE:
        ty = ANY
    else:
        return node  # The callee's signature is in the module, and not in the call.
    return node if ty == node.ty else node.replace(ty=ty)


def _tensor_type(value: ir.Expr) -> relax.TensorType:
    if not isinstance(value.ty, relax.TensorType):
        raise TypeError(f"expected a tensor, got a {type(value.ty).__name__}")
    return value.ty


def _broadcast_type(a: relax.TensorType, b: relax.TensorType) -> relax.TensorType:
    if a.dtype and b.dtype and a.dtype != b.dtype:
        raise TypeError(f"the tensors hold {a.dtype.dtype} and {b.dtype.dtype}")
    ndim = UNKNOWN_RANK if UNKNOWN_RANK in (a.ndim, b.ndim) else max(a.ndim, b.ndim)
    shape = _broadcast(types.dims(a), types.dims(b))
    return relax.TensorType.new(shape, a.dtype and b.dtype, ndim=ndim)


def _broadcast(a: types.Dims | None, b: types.Dims | None) -> types.Dims | None:
    if a is None or b is None:
        return None
    one = ir.IntImm.new(1, INT64)
    shape = []
    for x, y in zip_longest(reversed(a), reversed(b), fillvalue=one):
        if rt.structural_equal(x, one):
            shape.append(y)
        elif rt.structural_equal(y, one) or rt.structural_equal(x, y):
            shape.append(x)
        elif types.differ(x, y):
            raise ValueError("the shapes of the tensors do not broadcast")
        else:
            return None
    return tuple(reversed(shape))


# Functions of the module


def call_function(
    callee: ir.GlobalVar,
    params: Sequence[ir.Var],
    result: ir.Type,
    args: Sequence[ir.Expr],
) -> ir.Call:
    """A call whose type is the callee's result, in the caller's own dimensions."""
    mapping: dict[ir.Var, ir.PrimExpr] = {}
    param_types, arg_types = [p.ty for p in params], [arg.ty for arg in args]
    for symbol, dim in _pair_symbols(param_types, arg_types):
        mapping.setdefault(symbol, dim)
    ty = rt.substitute(types.erase(result, mapping), mapping)
    return ir.Call.new(callee, args, ty=arith.fold_all(ty))


def _pair_symbols(
    params: Sequence[ir.Type], args: Sequence[ir.Type]
) -> Iterator[tuple[ir.Var, ir.PrimExpr]]:
    for param, arg in types.paired(params, args):
        for symbol, dim in zip(types.dims(param) or (), types.dims(arg) or ()):
            if isinstance(symbol, ir.Var):
                yield symbol, dim


def result_type(
    params: Sequence[ir.Var], body: ir.Expr, declared: ir.Type = ANY
) -> ir.Type:
    """The body's type as callers can know it, unless `declared` asks for more."""
    inferred = types.erase(body.ty, set(types.symbols(param.ty for param in params)))
    return inferred if types.covers(declared, inferred) else declared


# Branches


def retype_if(node: relax.If, symbols: Container[ir.Var]) -> relax.If:
    """`node` with what its branches' types share, in terms of `symbols` alone."""
    ty = types.erase(types.join(node.true_branch.ty, node.false_branch.ty), symbols)
    return node if ty == node.ty else node.replace(ty=ty)
