"""The seam between generated packages and the runtime. Only generated code imports it.

These names and their signatures never change, so that a package generated once runs
on every later runtime. A generator that needs a different seam gets a `v2`.
"""

from ._dtype import DType, DTypeName
from ._frozen import FrozenMap
from ._generated import GeneratedNode as Node
from ._generated import View, enumeration
from ._lazy import Deferred, LazyHooks, LazyModule
from ._members import MappingOf, constructor, getter, method, special
from ._node import UNSET
from ._package import Package
from ._table import Field, Hook, Table, ViewTable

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
