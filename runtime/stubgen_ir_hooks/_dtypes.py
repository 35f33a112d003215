"""Reads dtype names, and makes one shared `PrimType` for each."""

from __future__ import annotations

import functools
import math
import re
from typing import NamedTuple

from stubgen_ir import ir

INTEGERS = ("int", "uint")
FLOATS = ("float", "bfloat")

_NAME = re.compile(
    r"(?P<element>(?P<code>[a-z]+?)(?P<bits>\d+)?(_\w+?)?)"
    r"(x(?P<scalable>vscalex)?(?P<lanes>\d+))?"
)
_IMPLIED_BITS = {"bool": 8, "handle": 64, "void": 0}
_LARGEST_FLOAT = {
    "float32": 3.4028234663852886e38,
    "float16": 65504.0,
    "bfloat16": 3.3895313892515355e38,
    "float8_e3m4": 15.5,
    "float8_e4m3": 240.0,
    "float8_e4m3b11fnuz": 30.0,
    "float8_e4m3fn": 448.0,
    "float8_e4m3fnuz": 240.0,
    "float8_e5m2": 57344.0,
    "float8_e5m2fnuz": 57344.0,
    "float8_e8m0fnu": 2.0**127,
    "float6_e2m3fn": 7.5,
    "float6_e3m2fn": 28.0,
    "float4_e2m1fn": 6.0,
}


class Lanes(NamedTuple):
    """The width of a vector: `number`, times the machine's `vscale` if scalable."""

    number: int
    scalable: bool = False


SCALAR = Lanes(1)


class Parts(NamedTuple):
    """What a name says: `float32x4` has the element `float32` and the code `float`."""

    element: str
    code: str
    bits: int
    lanes: Lanes


@functools.cache
def parse(dtype: str) -> Parts:
    """Splits a name that a `dtype` field has already accepted."""
    match = _NAME.fullmatch(dtype)
    assert match is not None
    code = match["code"]
    bits = int(match["bits"] or _IMPLIED_BITS[code])
    lanes = Lanes(int(match["lanes"] or 1), bool(match["scalable"]))
    return Parts(match["element"], code, bits, lanes)


@functools.cache
def prim_type(dtype: str) -> ir.PrimType:
    """The shared type of that name, so that most comparisons end at `is`."""
    return ir.PrimType.new(dtype)


def vector_type(element: str, lanes: Lanes) -> ir.PrimType:
    if lanes == SCALAR:
        return prim_type(element)
    return prim_type(f"{element}x{'vscalex' if lanes.scalable else ''}{lanes.number}")


def require_scalar(what: str, ty: ir.PrimType, codes: tuple[str, ...]) -> None:
    parts = parse(ty.dtype)
    if parts.code not in codes or parts.lanes != SCALAR:
        raise TypeError(f"{what} must be a scalar {' or '.join(codes)}, not {ty.dtype}")


@functools.cache
def int_range(dtype: str) -> tuple[int, int]:
    """The least and the greatest value of an integer literal."""
    require_scalar("the type of an IntImm", prim_type(dtype), (*INTEGERS, "bool"))
    _, code, bits, _ = parse(dtype)
    if code == "bool" or bits == 1:
        return 0, 1
    if code == "uint":
        return 0, (1 << bits) - 1
    return -(1 << bits - 1), (1 << bits - 1) - 1


@functools.cache
def float_range(dtype: str) -> tuple[float, float]:
    """The least and the greatest finite value of a floating-point literal."""
    require_scalar("the type of a FloatImm", prim_type(dtype), FLOATS)
    largest = _LARGEST_FLOAT.get(dtype, math.inf)
    return (0.0 if dtype.endswith("fnu") else -largest), largest


def with_type(value: ir.PrimExpr, ty: ir.PrimType) -> ir.PrimExpr:
    """Gives an integer constant another integer type; leaves anything else as it is."""
    if isinstance(value, ir.IntImm) and value.ty.dtype != ty.dtype:
        return value.replace(ty=ty)
    return value
