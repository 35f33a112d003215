"""The values of fields, as TVMScript that builds them again."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from typing import Any

from .._core.dtype import DType
from .._core.forms import Anything
from .._core.frozen import FrozenMap
from .._core.info import FieldInfo
from .._core.table import enum_info
from . import _ffi, script
from ._blocks import LOCATION, SEQUENCE, STATEMENT, TYPE, is_a
from ._bridge import lift
from ._forms import lower
from ._library import Object, ffi
from ._translator import Translator, doc

_INTEGER, _TEXT, _TUPLE = "ir.IntImm", "ir.StringImm", "ir.Tuple"
"""The expressions that the host may print as Python's own literals."""
_ATTRIBUTES = "ir.DictAttrs"
"""The host prints it as a plain dict."""
_PROGRAMS = "ir.BaseFunc", "ir.IRModule"
"""The host prints these only as definitions, which no argument can be."""
_LITERAL_DOCS = "script.printer.LiteralDoc", "script.printer.TupleDoc"
_MOST_DECIMAL_BITS = 4096
"""Python refuses to read or write a much longer int in decimal."""


def call(
    callee: str, positional: Sequence[Any] = (), keywords: Mapping[str, Any] = {}
) -> Any:
    parts = list(positional), list(keywords), list(keywords.values())
    return doc("CallDoc", doc("IdDoc", callee), *parts)


def survives_as_literals(field: FieldInfo, value: Any) -> bool:
    """Whether the field makes `1` into the constant that it holds, and so on."""
    try:
        read = field._coerce(_as_literals(value))
        return bool(ffi.structural_equal(lower(field, read), lower(field, value)))
    except (TypeError, ValueError):
        return False


def _as_literals(value: Any) -> Any:
    if type(value) is FrozenMap:
        return dict(_as_literals(tuple(value.items())))
    if type(value) is tuple:
        return tuple(map(_as_literals, value))
    if is_a(value, _TUPLE):
        return tuple(value.fields)
    if is_a(value, _ATTRIBUTES):
        return dict(value.items())
    is_literal = is_a(value, _TEXT) or (is_a(value, _INTEGER) and value.ty == "int32")
    return value.value if is_literal else value


class Values:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator

    def print(self, value: Any, *, literals: bool = False, key: bool = False) -> Any:
        """With `literals`, a constant may be a bare number or string."""
        if type(value) is tuple:
            items = [self.print(item, literals=literals, key=key) for item in value]
            return doc("TupleDoc" if key else "ListDoc", items)
        if type(value) is FrozenMap:
            keys = [self.print(k, literals=literals, key=True) for k in value]
            items = [self.print(item, literals=literals) for item in value.values()]
            return doc("DictDoc", keys, items)
        if is_a(value, STATEMENT):
            return self._held(value)
        if isinstance(value, Object):
            return self._node(value, literals)
        if isinstance(value, (ffi.Tensor, ffi.Device)):
            return self._by_json(value)
        if type(value) is DType:
            return self._helper("dtype", self.print(str(value)))
        if enum_info(cls := type(value)):
            module = self._translator.imported(cls.__module__)
            return doc("IdDoc", f"{module}.{cls.__name__}.{value.name}")
        if type(value) is float and not math.isfinite(value):
            name = self._translator.imported("builtins.float")
            return call(name, [self.print(str(value))])
        return doc("IdDoc", _literal(value))

    def by_stored_fields(self, node: Any) -> Any:
        native = _ffi.type_of(type(node))
        fields = {
            name: lift(Anything(), field.read(node))
            for name, field in native.fields.items()
            if (field.shape.name, field.structural) != (LOCATION, "ignore")
        }
        return self._helper(
            "node", self.print(native.key), self.print(FrozenMap(fields))
        )

    def _by_json(self, value: object) -> Any:
        text = str(ffi.serialization.to_json_graph_str(value))
        return self._helper("load", doc("IdDoc", repr(text)))

    def one_statement(self, statement: Any) -> None:
        """Print it so that the parser gives back exactly one."""
        if is_a(statement, SEQUENCE):
            self._scope(None, "block", statement)
        else:
            self._translator.translate(statement)

    def _held(self, statement: Any) -> Any:
        name = self._translator.fresh_name("body")
        helper = "held_block" if is_a(statement, SEQUENCE) else "held_statement"
        self._scope(doc("IdDoc", name), helper, statement)
        return doc("IdDoc", name)

    def _scope(self, target: Any, helper: str, statement: Any) -> None:
        with self._translator.collecting() as docs:
            self._translator.translate(statement)
        self._translator.emit(doc("ScopeDoc", target, self._helper(helper), list(docs)))

    def _node(self, node: Any, literals: bool) -> Any:
        native = _ffi.type_of(type(node))
        if any(map(native.descends_from, _PROGRAMS)):
            return self._by_json(node)
        if is_a(node, _ATTRIBUTES) and not literals:
            return self.by_stored_fields(node)
        if not native.printable and not is_a(node, TYPE):
            if native.fields and not native.from_payload:
                return self.by_stored_fields(node)
            return self._by_json(node)
        printed = self._translator.translate(node)
        if literals or _ffi.type_of(type(printed)).key not in _LITERAL_DOCS:
            return printed
        if is_a(node, _TEXT) or is_a(node, _TUPLE):
            return self._helper("expr", printed)
        return doc("CallDoc", self._translator.translate(node.ty), [printed], [], [])

    def _helper(self, name: str, *arguments: Any) -> Any:
        return call(f"{self._translator.imported(script.__name__)}.{name}", arguments)


def _literal(value: object) -> str:
    if type(value) is str:
        return json.dumps(value, ensure_ascii=False)
    if type(value) is int and value.bit_length() > _MOST_DECIMAL_BITS:
        return hex(value)
    return repr(value)
