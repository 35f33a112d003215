"""The hooks of `tirx.yaml`: its derived fields."""

from __future__ import annotations

from collections.abc import Sequence

from stubgen_ir import ir

_MASK_BITS = 31  # TVM keeps each mask in a C int.


def function_type(params: Sequence[ir.Var], ret_type: ir.Type) -> ir.FuncType:
    return ir.FuncType.new([param.ty for param in params], ret_type)


def inner_mask(swizzle_len: int) -> int:
    return outer_mask(swizzle_len, 0)


def outer_mask(swizzle_len: int, atom_len: int) -> int:
    if swizzle_len < 0 or atom_len < 0 or swizzle_len + atom_len > _MASK_BITS:
        raise ValueError(
            "swizzle_len and atom_len cannot be negative, "
            f"or add up to more than {_MASK_BITS}"
        )
    return ((1 << swizzle_len) - 1) << atom_len
