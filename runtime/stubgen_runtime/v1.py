"""The seam between generated packages and the runtime. Only generated code imports it.

It may gain names and arguments, but what it has never changes, so that a package
generated once runs on every later runtime. A generator that needs more gets a `v2`.
"""

from ._core.dtype import DType, DTypeName
from ._core.frozen import FrozenList, FrozenMap
from ._core.lazy import Deferred, LazyHooks, LazyModule
from ._core.node import UNSET
from ._core.package import Package
from ._core.sets import FrozenSet
from ._core.table import Field, Hook, Table, Variant, ViewTable
from ._generated import GeneratedNode as Node
from ._generated import View, enumeration
from ._members import MappingOf, constructor, getter, method, special
from ._mixins import Mixed

RELEASE = (0, 2)
"""The last release that added to what a package may ask of the runtime.

A package refuses a runtime whose number is lower than its generator's. The first runtime
has no number, and ignores some of what it does not know, so the test is in the package.
"""

__all__ = [
    "RELEASE",
    "UNSET",
    "DType",
    "DTypeName",
    "Deferred",
    "Field",
    "FrozenList",
    "FrozenMap",
    "FrozenSet",
    "Hook",
    "LazyHooks",
    "LazyModule",
    "MappingOf",
    "Mixed",
    "Node",
    "Package",
    "Table",
    "Variant",
    "View",
    "ViewTable",
    "constructor",
    "enumeration",
    "getter",
    "method",
    "special",
]
