"""`py_class` on Python's syntax. The classes mirror `ast`, and their fields take anything."""

import ast
from functools import cache
from typing import Any

import tvm_ffi
from tvm_ffi.dataclasses import field, py_class, replace

from ..syntax_trees import SyntaxPeer
from ._engines import ffi


@cache
def mirror(source: type[ast.AST]) -> Any:
    names = *source._fields, *source._attributes
    body = {name: field(structural_eq="ignore") for name in source._attributes}
    body |= {"__annotations__": dict.fromkeys(names, Any), "__module__": __name__}
    cls = type(source.__name__, (tvm_ffi.Object,), body)
    return py_class(f"ast.{source.__name__}", frozen=True)(cls)


Name = mirror(ast.Name)


def rename(node: Any) -> Any:
    return replace(node, id="this") if node.id == "self" else node


PEER = SyntaxPeer(
    "py_class",
    mirror,
    str,
    **ffi(Name, Name)
    | {"map": lambda root: tvm_ffi.structural_map(root, (Name, rename))},
)
