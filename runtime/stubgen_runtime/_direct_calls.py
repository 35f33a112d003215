"""Let the native core take the calls of a class's `new` and `replace` itself."""

from __future__ import annotations

from types import FunctionType, MethodType
from typing import Any

from ._backend import native
from ._core.info import TypeInfo
from ._core.node import Node


def call_directly(cls: Any) -> None:
    """Put a stand-in in the place of each of the two functions."""
    if not native or not issubclass(cls, Node):
        return
    new, replace = vars(cls).get("new"), vars(cls).get("replace")
    if type(new) is MethodType and type(new.__func__) is FunctionType:
        cls.new = MethodType(native.direct_call(new.__func__, cls, False), cls)
    if type(replace) is FunctionType:
        cls.replace = native.direct_call(replace, cls, True)


def signature_of(function: FunctionType, info: TypeInfo, allocator: str) -> object:
    """How many parameters are positional, and each one's name, field and any default.

    It is `None` unless the function only passes the fields on to `allocator`.
    """
    code = function.__code__
    names, positional = code.co_varnames[1:], code.co_varnames[1 : code.co_argcount]
    indices = {field.name: field.index for field in info.fields if not field.derived}
    if (
        code.co_names != (allocator,)
        or code.co_posonlyargcount > 1
        or len(names) != len(positional) + code.co_kwonlyargcount
        or set(names) != indices.keys()
    ):
        return None
    defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1]))
    defaults |= function.__kwdefaults__ or {}
    return len(positional), tuple(
        (name, indices[name], *([defaults[name]] if name in defaults else []))
        for name in names
    )
