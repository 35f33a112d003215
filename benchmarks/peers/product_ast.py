"""ir-stubgen on Python's syntax: the package in `examples/python_ast`."""

import ast
import copy
import enum
from collections.abc import Callable
from typing import Any

import python_ast
import stubgen_runtime as rt

from ..syntax_trees import SyntaxPeer

_EXPORTED = [value for value in vars(python_ast).values() if isinstance(value, type)]
_CLASSES = {
    rt.type_info(cls).key.rpartition(".")[2]: cls
    for cls in _EXPORTED
    if issubclass(cls, rt.Node)
}
_MEMBERS = {m.name: m for cls in _EXPORTED if issubclass(cls, enum.Enum) for m in cls}


def constructor(source: type[ast.AST]) -> Callable[..., Any]:
    cls: Any = _CLASSES[source.__name__]
    names = {field.stored_name: field.name for field in rt.type_info(cls).fields}
    if all(stored == name for stored, name in names.items()):
        return cls.new
    return lambda **fields: cls.new(**{names[k]: v for k, v in fields.items()})


def walk(root: Any) -> int:
    return sum(type(node) is python_ast.Name for node in rt.structural_walk(root))


def rename(node: python_ast.Name) -> python_ast.Name:
    return node.replace(id="this") if node.id == "self" else node


PEER = SyntaxPeer(
    "ir-stubgen",
    constructor,
    _MEMBERS.__getitem__,
    walk=walk,
    map=lambda root: rt.structural_map(root, (python_ast.Name, rename)),
    equal=rt.structural_equal,
    hash=rt.structural_hash,
    copy=copy.deepcopy,
    save=rt.to_json,
    load=lambda text: rt.from_json(text, python_ast),
)
