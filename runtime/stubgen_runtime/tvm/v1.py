"""The seam of packages generated for tvm-ffi. Only generated code imports it.

It has the names of `stubgen_runtime.v1` and two more, and is kept in the same way.
"""

from ..v1 import (
    RELEASE,
    UNSET,
    Deferred,
    DType,
    DTypeName,
    Field,
    FrozenMap,
    Hook,
    LazyHooks,
    LazyModule,
    MappingOf,
    Table,
    Variant,
    ViewTable,
    constructor,
    enumeration,
    getter,
    method,
    special,
)
from ._classes import Node, View
from ._forms import host_form
from ._registration import Package, default_of

__all__ = [
    "RELEASE",
    "UNSET",
    "DType",
    "DTypeName",
    "Deferred",
    "Field",
    "FrozenMap",
    "Hook",
    "LazyHooks",
    "LazyModule",
    "MappingOf",
    "Node",
    "Package",
    "Table",
    "Variant",
    "View",
    "ViewTable",
    "constructor",
    "default_of",
    "enumeration",
    "getter",
    "host_form",
    "method",
    "special",
]
