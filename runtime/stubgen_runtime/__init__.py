"""What every generated IR gets: equality, hashing, passes, scopes and storage.

Nodes need only `_core`. Every other layer is imported when one of its names is first read.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from . import _pickles as _pickles  # It tells `pickle` how to store maps and dtypes.
from ._backend import BACKEND
from ._core.casts import downcast, into, try_cast
from ._core.dtype import DType
from ._core.frozen import FrozenList, FrozenMap
from ._core.info import FieldInfo, TypeInfo, type_info
from ._core.node import Node

if TYPE_CHECKING:
    from ._engines.dispatch import Dispatcher
    from ._engines.equal import (
        Mismatch,
        assert_structural_equal,
        first_mismatch,
        structural_equal,
    )
    from ._engines.hash import StructuralKey, structural_hash
    from ._engines.parts import Splice
    from ._engines.passes import structural_map
    from ._engines.renaming import refresh_vars, substitute
    from ._engines.rewrite import SKIP, Skip
    from ._engines.variables import check_scopes, free_vars, use_counts
    from ._engines.walk import children, structural_walk
    from ._passes.cursor import Cursor
    from ._passes.fixpoint import rewrite
    from ._passes.interning import intern
    from ._passes.recursion import Call, recursive
    from ._passes.translator import Translator
    from ._passes.visitors import Mutator, Visitor, enter, leave
    from ._storage.dot import to_dot
    from ._storage.json_reader import from_json
    from ._storage.json_writer import to_json
    from ._storage.script_reader import from_script
    from ._storage.script_writer import to_script
    from ._text.builder import from_text
    from ._text.places import Span, TextError
    from ._text.printer import to_text

_LAYERS = {
    "._engines.dispatch": ("Dispatcher",),
    "._engines.equal": (
        "Mismatch",
        "assert_structural_equal",
        "first_mismatch",
        "structural_equal",
    ),
    "._engines.hash": ("StructuralKey", "structural_hash"),
    "._engines.parts": ("Splice",),
    "._engines.passes": ("structural_map",),
    "._engines.renaming": ("refresh_vars", "substitute"),
    "._engines.rewrite": ("SKIP", "Skip"),
    "._engines.variables": ("check_scopes", "free_vars", "use_counts"),
    "._engines.walk": ("children", "structural_walk"),
    "._passes.cursor": ("Cursor",),
    "._passes.fixpoint": ("rewrite",),
    "._passes.interning": ("intern",),
    "._passes.recursion": ("Call", "recursive"),
    "._passes.translator": ("Translator",),
    "._passes.visitors": ("Mutator", "Visitor", "enter", "leave"),
    "._storage.dot": ("to_dot",),
    "._storage.json_reader": ("from_json",),
    "._storage.json_writer": ("to_json",),
    "._storage.script_reader": ("from_script",),
    "._storage.script_writer": ("to_script",),
    "._text.builder": ("from_text",),
    "._text.places": ("Span", "TextError"),
    "._text.printer": ("to_text",),
}
"""The names that are imported on first use, by module."""

__all__ = [
    "BACKEND",
    "SKIP",
    "Call",
    "Cursor",
    "DType",
    "Dispatcher",
    "FieldInfo",
    "FrozenList",
    "FrozenMap",
    "Mismatch",
    "Mutator",
    "Node",
    "Skip",
    "Span",
    "Splice",
    "StructuralKey",
    "TextError",
    "Translator",
    "TypeInfo",
    "Visitor",
    "assert_structural_equal",
    "check_scopes",
    "children",
    "downcast",
    "enter",
    "first_mismatch",
    "free_vars",
    "from_json",
    "from_script",
    "from_text",
    "intern",
    "into",
    "leave",
    "recursive",
    "refresh_vars",
    "rewrite",
    "structural_equal",
    "structural_hash",
    "structural_map",
    "structural_walk",
    "substitute",
    "to_dot",
    "to_json",
    "to_script",
    "to_text",
    "try_cast",
    "type_info",
    "use_counts",
]

if not TYPE_CHECKING:
    # If type checkers saw `__getattr__`, they would accept any name in this module.

    def __getattr__(name: str) -> object:
        for module, names in _LAYERS.items():
            if name in names:
                try:
                    value = getattr(import_module(module, __name__), name)
                except ModuleNotFoundError as error:
                    error.add_note(f"A copy for the tvm-ffi target has no {name}.")
                    raise
                return globals().setdefault(name, value)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*__all__, *(name for name in globals() if name[0] == "_")})
