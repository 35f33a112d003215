"""Prints a new type's nodes as TVMScript, on a host whose printer takes hooks.

my_ext.Clamp(x, 0, 9)           an expression, or a statement with no body
with my_ext.Guard(x < 4):       a statement, above the statements that it holds
    T.evaluate(x)
"""

from __future__ import annotations

from enum import Enum
from typing import Any

from .._frozen import FrozenMap
from ._ffi import NativeType, Object, Translator, ffi


def teach_printer(native: NativeType) -> None:
    if Translator.is_known() and not native.descends_from("ir.Type"):
        native.set_attribute("__tvm_doc_translate__", ffi.convert(_translate))


def _doc(name: str, *arguments: object) -> Any:
    return ffi.get_global_func(f"script.printer.{name}")(*arguments)


def _translate(context: object, node: Any, destination: object) -> Any:
    translator = Translator(context)
    info = node._info_
    positional, keywords, body = [], {}, []
    for field in info.fields:
        if field.structural == "ignore" or field.derived:
            continue
        translator.scopes.append(ffi.List([]))
        try:
            doc = _value(translator, getattr(node, field.name))
        finally:
            body += translator.scopes.pop()
        if doc is not None:
            keywords[field.name] = doc
    call = _doc(
        "CallDoc",
        _doc("IdDoc", info.key),
        positional,
        list(keywords),
        list(keywords.values()),
    )
    if not body:
        return call
    translator.scopes[-1].append(_doc("ScopeDoc", None, call, body))
    return None


def _value(translator: Translator, value: Any) -> Any:
    if isinstance(value, Object):
        return translator.translate(value)
    return _doc("IdDoc", repr(value))
