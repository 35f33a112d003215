"""What every generated IR gets: equality, hashing, passes, scopes and storage."""

from ._core.casts import downcast, into, try_cast
from ._core.dtype import DType
from ._core.frozen import FrozenMap
from ._core.info import FieldInfo, TypeInfo, type_info
from ._core.node import Node
from ._engines.dispatch import Dispatcher
from ._engines.equal import (
    Mismatch,
    assert_structural_equal,
    first_mismatch,
    structural_equal,
)
from ._engines.hash import StructuralKey, structural_hash
from ._engines.passes import Mutator, Visitor, enter, leave, structural_map
from ._engines.rewrite import SKIP, Skip
from ._engines.variables import check_scopes, free_vars, refresh_vars, substitute
from ._engines.walk import structural_walk
from ._storage.dot import to_dot
from ._storage.json_reader import from_json
from ._storage.json_writer import to_json
from ._storage.script_reader import from_script
from ._storage.script_writer import to_script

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
