# Generated from the schema by `ir-stubgen generate`. Do not edit.

from stubgen_runtime import v1 as _rt

from . import my_ext
from .my_ext import PairType

__all__ = [
    "PairType",
    "my_ext",
]

_package_ = _rt.Package(__name__, [my_ext], uses=["stubgen_ir"])
