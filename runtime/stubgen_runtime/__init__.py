"""What every generated IR gets: equality, hashing, passes, scopes and storage."""

from ._casts import downcast, into, try_cast
from ._dispatch import Dispatcher
from ._dot import to_dot
from ._dtype import DType
from ._equal import Mismatch, assert_structural_equal, first_mismatch, structural_equal
from ._frozen import FrozenMap
from ._hash import StructuralKey, structural_hash
from ._info import FieldInfo, TypeInfo, type_info
from ._json_reader import from_json
from ._json_writer import to_json
from ._node import Node
from ._passes import Mutator, Visitor, enter, leave, structural_map
from ._rewrite import SKIP, Skip
from ._script_reader import from_script
from ._script_writer import to_script
from ._variables import check_scopes, free_vars, refresh_vars, substitute
from ._walk import structural_walk

__all__ = [
    "SKIP",
    "DType",
    "Dispatcher",
    "FieldInfo",
    "FrozenMap",
    "Mismatch",
    "Mutator",
    "Node",
    "Skip",
    "StructuralKey",
    "TypeInfo",
    "Visitor",
    "assert_structural_equal",
    "check_scopes",
    "downcast",
    "enter",
    "first_mismatch",
    "free_vars",
    "from_json",
    "from_script",
    "into",
    "leave",
    "refresh_vars",
    "structural_equal",
    "structural_hash",
    "structural_map",
    "structural_walk",
    "substitute",
    "to_dot",
    "to_json",
    "to_script",
    "try_cast",
    "type_info",
]
