# Generated from the schema by `ir-stubgen generate`. Do not edit.

from stubgen_runtime import v1 as _rt

from . import anf, closed, core, ssa, surface

__all__ = [
    "anf",
    "closed",
    "core",
    "ssa",
    "surface",
]

_package_ = _rt.Package(__name__, [anf, closed, core, ssa, surface])
