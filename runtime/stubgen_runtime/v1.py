"""The seam between generated packages and the runtime. Only generated code imports it.

These names and their signatures never change, so that a package generated once runs
on every later runtime. A generator that needs a different seam gets a `v2`.
"""

from ._core.dtype import DType, DTypeName
from ._core.frozen import FrozenMap
from ._core.lazy import Deferred, LazyHooks, LazyModule
from ._core.node import UNSET
from ._core.package import Package
from ._core.table import Field, Hook, Table, ViewTable
from ._generated import GeneratedNode as Node
from ._generated import View, enumeration
from ._members import MappingOf, constructor, getter, method, special
from ._mixins import Mixed

__all__ = [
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
    "Mixed",
    "Node",
    "Package",
    "Table",
    "View",
    "ViewTable",
    "constructor",
    "enumeration",
    "getter",
    "method",
    "special",
]
