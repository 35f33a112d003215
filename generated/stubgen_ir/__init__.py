# Generated from the schema by `ir-stubgen generate`. Do not edit.

from stubgen_runtime import v1 as _rt

from . import ir, prim, relax, tirx

__all__ = [
    "ir",
    "prim",
    "relax",
    "tirx",
]

_package_ = _rt.Package(__name__, [ir, prim, relax, tirx])
