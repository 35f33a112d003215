"""What every generated IR gets: equality, hashing, passes, scopes and storage."""

from ._casts import downcast, into, try_cast
from ._dot import to_dot
from ._dtype import DType
from ._frozen import FrozenMap
from ._info import FieldInfo, TypeInfo, type_info
from ._json_reader import from_json
from ._json_writer import to_json
from ._node import Node
from ._script_reader import from_script
from ._script_writer import to_script

__all__ = [
    "DType",
    "FieldInfo",
    "FrozenMap",
    "Node",
    "TypeInfo",
    "downcast",
    "from_json",
    "from_script",
    "into",
    "to_dot",
    "to_json",
    "to_script",
    "try_cast",
    "type_info",
]
