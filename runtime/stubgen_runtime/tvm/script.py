"""What printed TVMScript calls where the host's syntax has no form for a value."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Self

from .._core.dtype import DType
from . import _ffi
from ._blocks import Block, host_class, make_unlocated, sequence
from ._bridge import adopt
from ._library import ffi

__all__ = ["block", "dtype", "expr", "held_block", "held_statement", "load", "node"]


def block() -> Block:
    """`with block():` makes one statement of many, for a field of the enclosing one."""
    return Block()


def held_block() -> Block:
    """`with held_block() as body:` keeps a block, to be passed as an argument."""
    return _Held(alone=False)


def held_statement() -> Block:
    """As `held_block`, for one statement that is no block."""
    return _Held(alone=True)


def expr(value: object) -> Any:
    """The expression for a string or a tuple."""
    return host_class("ir.Evaluate")(value).value


def dtype(name: str) -> DType:
    """A dtype, where a plain string would be taken for text."""
    return DType(name)


def node(key: str, fields: Mapping[str, object]) -> Any:
    """A node from its type key and its stored fields. No constructor runs."""
    native = _ffi.reflect(key)
    if native is None:
        raise ValueError(f"no loaded library has the type {key}")
    return make_unlocated(
        native, {name: adopt(value) for name, value in fields.items()}
    )


def load(text: str) -> Any:
    """A value from TVM's JSON."""
    return ffi.serialization.from_json_graph_str(text)


class _Held(Block):
    def __init__(self, *, alone: bool) -> None:
        self._alone = alone

    def __enter__(self) -> Self:
        super().__enter__()
        return self

    def close(self, statements: list[Any]) -> None:
        if self._alone and len(statements) != 1:
            raise TypeError(f"held_statement takes 1 statement, not {len(statements)}")
        self._value = statements[0] if self._alone else sequence(statements)

    def __tvm_ffi_object__(self) -> Any:
        return self._value
