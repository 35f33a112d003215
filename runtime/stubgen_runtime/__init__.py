"""What every generated IR gets: equality, hashing, passes, scopes and storage."""

from ._casts import downcast, into, try_cast
from ._dtype import DType
from ._frozen import FrozenMap
from ._info import FieldInfo, TypeInfo, type_info
from ._node import Node

__all__ = [
    "DType",
    "FieldInfo",
    "FrozenMap",
    "Node",
    "TypeInfo",
    "downcast",
    "into",
    "try_cast",
    "type_info",
]
