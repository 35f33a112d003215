"""Prints new types as TVMScript, on a host whose printer takes hooks.

my_ext.Clamp(x, 0, 9)           an expression, or a statement with no body
with my_ext.Guard(x < 4):       a statement, above the statements that it holds
    T.evaluate(x)
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from typing import Any

from .._core.frozen import FrozenMap
from .._core.info import FieldInfo
from . import _ffi
from ._bridge import scalar
from ._ffi import NativeType, Object, Translator, ffi
from ._forms import lower

# The printer's own contract: it prints any type from its reflection, and expects a
# statement to add itself to the block where anything else returns its text.
_TYPE, _STATEMENT = "ir.Type", "ir.Stmt"


def teach_printer(native: NativeType) -> None:
    if Translator.is_known() and not native.descends_from(_TYPE):
        hook: Callable[..., Any] = _member if native.members else _node
        native.set_attribute("__tvm_doc_translate__", ffi.convert(hook))


def _doc(name: str, *arguments: object) -> Any:
    return ffi.get_global_func(f"script.printer.{name}")(*arguments)


def _member(context: object, member: object, destination: object) -> Any:
    return _doc("IdDoc", _text(scalar(member)))


def _node(context: object, node: Any, destination: object) -> Any:
    translator = Translator(context)
    shown = {
        f.name: getattr(node, f.name) for f in node._info_.fields if _shows(node, f)
    }
    is_statement = _is_code(node)
    bodies = {name: v for name, v in shown.items() if is_statement and _is_code(v)}
    arguments = {n: _value(translator, v) for n, v in shown.items() if n not in bodies}
    positional = []
    for name in node.__match_args__:
        if name not in arguments:
            break
        positional.append(arguments.pop(name))
    callee = _doc("IdDoc", node._info_.key)
    call = _doc("CallDoc", callee, positional, [*arguments], [*arguments.values()])
    if not is_statement:
        return call
    if bodies:
        statement = _doc("ScopeDoc", None, call, _block(translator, bodies))
    else:
        statement = _doc("ExprStmtDoc", call)
    translator.scopes[-1].append(statement)
    return None


def _shows(node: Any, field: FieldInfo) -> bool:
    if field.derived or (field.kw_only and field.structural == "ignore"):
        return False
    if not field.has_default:
        return True
    held, default = getattr(node, field.name), field.default()
    try:
        return not ffi.structural_equal(lower(field, held), lower(field, default))
    except TypeError:  # An extern, which TVM cannot compare.
        return True


def _is_code(value: object) -> bool:
    """A statement, or a list of some."""
    if type(value) is tuple:
        return bool(value) and all(map(_is_code, value))
    return isinstance(value, Object) and _ffi.type_of(type(value)).descends_from(
        _STATEMENT
    )


def _block(translator: Translator, bodies: dict[str, Any]) -> Any:
    def add(code: object) -> None:
        if isinstance(code, tuple):
            for item in code:
                add(item)
        else:
            translator.translate(code)

    translator.scopes.append(ffi.List([]))
    try:
        for name, body in bodies.items():
            if len(bodies) > 1:
                translator.scopes[-1].append(_doc("CommentDoc", name))
            add(body)
        return list(translator.scopes[-1])
    finally:
        translator.scopes.pop()


def _value(translator: Translator, value: Any) -> Any:
    if type(value) is tuple:
        return _doc("ListDoc", [_value(translator, item) for item in value])
    if type(value) is FrozenMap:
        sides = value, value.values()
        return _doc(
            "DictDoc", *([_value(translator, v) for v in side] for side in sides)
        )
    if isinstance(value, Object) and not _is_code(value):
        try:
            return translator.translate(value)
        except TypeError:
            pass  # The host has no hook for it.
    if isinstance(value, str):
        return _doc("LiteralDocStr", str(value), None)
    return _doc("IdDoc", _text(value))


def _text(value: Any) -> str:
    if isinstance(value, Enum) and hasattr(value, "_info_"):
        return f"{value._info_.key}.{value.name}"
    return repr(value)
