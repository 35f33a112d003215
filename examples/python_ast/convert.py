"""To and from the `ast` module. Reflection does it all, so no class is named here."""

from __future__ import annotations

import ast
import enum
import platform
from collections.abc import Iterator
from typing import Any

import stubgen_runtime as rt

from . import python_ast


def from_ast(tree: ast.AST) -> Any:
    """The node for a tree. Raises `ValueError` for syntax that the schema lacks."""
    made: dict[ast.AST, object] = {}

    def value(part: object) -> object:
        if isinstance(part, list):
            return [value(item) for item in part]
        return made[part] if isinstance(part, ast.AST) else part

    # Breadth first and backwards: children come first, and depth is no limit.
    for part in reversed(list(ast.walk(tree))):
        name = type(part).__name__
        if name in _MEMBERS:
            made[part] = _MEMBERS[name]
            continue
        if name not in _CLASSES:
            raise ValueError(f"the schema has no type for ast.{name}")
        fields = {}
        for attribute in (*part._fields, *part._attributes):
            if attribute not in _FIELDS[name]:
                raise ValueError(f"the schema has no field for ast.{name}.{attribute}")
            if hasattr(part, attribute):
                fields[_FIELDS[name][attribute].name] = value(getattr(part, attribute))
        made[part] = _CLASSES[name].new(**fields)
    return made[tree]


def to_ast(root: rt.Node) -> Any:
    """The tree for a node. Raises `ValueError` for syntax that this Python lacks."""
    made: dict[rt.Node, ast.AST] = {}

    def value(part: object) -> object:
        if isinstance(part, tuple):
            return [value(item) for item in part]
        if isinstance(part, enum.Enum):
            return getattr(ast, part.name)()
        return made[part] if isinstance(part, rt.Node) else part

    for node in rt.structural_walk(root):
        name = _ast_name(type(node))
        if not hasattr(ast, name):
            raise _too_new(name)
        cls, fields = getattr(ast, name), {}
        for attribute, field in _FIELDS[name].items():
            held = getattr(node, field.name)
            if attribute in cls._fields or attribute in cls._attributes:
                fields[attribute] = value(held)
            elif held != field.default():
                raise _too_new(f"{name}.{attribute}")
        made[node] = cls(**fields)
    return made[root]


def _too_new(name: str) -> ValueError:
    return ValueError(f"Python {platform.python_version()} has no ast.{name}")


def _ast_name(cls: type[rt.Node]) -> str:
    return rt.type_info(cls).key.rpartition(".")[2]


def _defined(base: type) -> Iterator[Any]:
    for name in python_ast.__all__:
        if isinstance(cls := getattr(python_ast, name), type) and issubclass(cls, base):
            yield cls


_MEMBERS = {member.name: member for cls in _defined(enum.Enum) for member in cls}
_CLASSES = {
    _ast_name(cls): cls for cls in _defined(rt.Node) if not rt.type_info(cls).abstract
}
_FIELDS = {
    name: {field.stored_name: field for field in rt.type_info(cls).fields}
    for name, cls in _CLASSES.items()
}
