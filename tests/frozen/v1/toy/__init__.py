# Generated from the schema by `ir-stubgen generate`. Do not edit.

from stubgen_runtime import v1 as _rt

from . import core, flow

__all__ = [
    "core",
    "flow",
]

_package_ = _rt.Package(__name__, [core, flow])
