"""The operations of the peers that share an engine, or that have none."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from ..workload import marked


def stubgen(package: ModuleType, imm: Any) -> dict[str, Any]:
    import stubgen_runtime as rt

    def walk(root: Any) -> int:
        return sum(type(node) is imm for node in rt.structural_walk(root))

    def negate(node: Any) -> Any:
        return node.replace(value=-node.value) if marked(node.value) else node

    def substitution(term: Callable[[Any], Any], value: Any) -> Callable[[], Any]:
        var = package.Var.new(name="x", ty=value.ty)
        return partial(rt.substitute, term(var), {var: value})

    return {
        "package": package,
        "substitution": substitution,
        "free_vars": rt.free_vars,
        "replace": "node.replace(b=a)",
        "walk": walk,
        "map": lambda root: rt.structural_map(root, (imm, negate)),
        "equal": rt.structural_equal,
        "hash": rt.structural_hash,
        "copy": copy.deepcopy,
        "save": rt.to_json,
        "load": lambda text: rt.from_json(text, package),
    }


def ffi(imm: type, make_imm: Callable[[Any, int], Any]) -> dict[str, Any]:
    import tvm_ffi
    from tvm_ffi import serialization

    def walk(root: Any) -> int:
        count = 0

        def visit(node: Any) -> None:
            nonlocal count
            count += type(node) is imm

        tvm_ffi.structural_walk(root, (tvm_ffi.Object, visit))
        return count

    def negate(node: Any) -> Any:
        return make_imm(node.ty, -node.value) if marked(node.value) else node

    return {
        "walk": walk,
        "map": lambda root: tvm_ffi.structural_map(root, (imm, negate)),
        "equal": tvm_ffi.structural_equal,
        "hash": tvm_ffi.structural_hash,
        "copy": tvm_ffi.get_global_func("ffi.DeepCopy"),
        "save": serialization.to_json_graph_str,
        "load": serialization.from_json_graph_str,
    }


def by_hand(
    imm: type, add: type, call: type, let: type, replace: Callable[..., Any]
) -> dict[str, Any]:
    """Recursive functions for this one IR, with no memo and no renaming."""

    def walk(node: Any) -> int:
        cls = type(node)
        if cls is add:
            return walk(node.a) + walk(node.b)
        if cls is call:
            return sum(map(walk, node.args))
        if cls is let:
            return walk(node.var) + walk(node.value) + walk(node.body)
        return cls is imm

    def rewrite(node: Any) -> Any:
        cls = type(node)
        if cls is add:
            a, b = rewrite(node.a), rewrite(node.b)
            return node if a is node.a and b is node.b else replace(node, a=a, b=b)
        if cls is call:
            args = tuple(map(rewrite, node.args))
            same = all(new is old for new, old in zip(args, node.args))
            return node if same else replace(node, args=args)
        if cls is let:
            value, body = rewrite(node.value), rewrite(node.body)
            same = value is node.value and body is node.body
            return node if same else replace(node, value=value, body=body)
        if cls is imm and marked(node.value):
            return replace(node, value=-node.value)
        return node

    return {
        "walk": walk,
        "map": rewrite,
        "equal": lambda a, b: a == b,
        "hash": hash,
        "copy": copy.deepcopy,
    }
