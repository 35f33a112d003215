"""Real programs: the syntax trees of some modules of Python's standard library."""

from __future__ import annotations

import ast
import sysconfig
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

MODULES = (
    *("argparse", "ast", "dataclasses", "difflib", "doctest", "enum", "inspect"),
    *("ipaddress", "pickle", "pydoc", "subprocess", "tarfile", "typing", "zipimport"),
)

OPERATORS = ast.expr_context, ast.boolop, ast.operator, ast.unaryop, ast.cmpop
"""The kinds of node that are only a name."""


@dataclass(frozen=True)
class SyntaxPeer:
    """One library's classes for Python's syntax, and its operations as in `Peer`."""

    name: str
    constructor: Callable[[type[ast.AST]], Callable[..., Any]]
    """Gives what takes the fields and positions of a node by keyword."""
    operator: Callable[[str], Any]
    walk: Callable[[Any], int]
    """Visits every node, and counts the names."""
    map: Callable[[Any], Any]
    """Renames `self`."""
    equal: Callable[[Any, Any], bool]
    hash: Callable[[Any], int]
    copy: Callable[[Any], Any]
    save: Callable[[Any], Any]
    load: Callable[[Any], Any]


def _classes() -> set[type[ast.AST]]:
    return {type(node) for node in ast.walk(_parsed())}


@cache
def _parsed() -> ast.Module:
    folder = Path(sysconfig.get_path("stdlib"))
    tree = ast.Module([], [])
    for name in MODULES:
        tree.body += ast.parse((folder / f"{name}.py").read_bytes()).body
    for node in ast.walk(tree):
        # tvm-ffi cannot store these constants, so every peer gets their text.
        if isinstance(node, ast.Constant) and not _is_portable(node.value):
            node.value = ascii(node.value)
    return tree


def _is_portable(value: object) -> bool:
    if isinstance(value, str):
        return value.isascii()
    return abs(value) < 2**63 if isinstance(value, int) else value is None


@cache
def _recipes(peer: SyntaxPeer) -> dict[type, Any]:
    return {
        cls: (
            peer.operator(cls.__name__)
            if issubclass(cls, OPERATORS)
            else (peer.constructor(cls), (*cls._fields, *cls._attributes))
        )
        for cls in _classes()
    }


def library(peer: SyntaxPeer) -> Any:
    """One module with the statements of them all."""
    recipes = _recipes(peer)

    def convert(value: Any) -> Any:
        recipe = recipes.get(type(value))
        if type(recipe) is tuple:
            make, names = recipe
            return make(**{name: convert(getattr(value, name)) for name in names})
        if type(value) is list:
            return [convert(item) for item in value]
        return value if recipe is None else recipe

    return convert(_parsed())
