"""The TVMScript printer of tvm_tirx, from tvm/script/printer/doc_translator.h.

The host gives Python none of its methods, so they are called through its C table.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from . import _ffi
from ._c_api import OBJECTS_BEGIN, AnyStruct, Int, Pointer, call_function, release
from ._ffi import address
from ._library import ffi

_KEY = "script.printer.DocTranslator"
_STATE = "ir_stubgen.state"
_SHARED = "shared_nodes"
_RAW_STRING = 8
"""The type index of a `const char*`."""
_FUNCTION, _MODULE = "ir.function_name", "ir.module"
"""What the host notes as it enters one."""
_METHOD = ctypes.PYFUNCTYPE


class _Table(ctypes.Structure):
    _fields_ = (
        ("translate", _METHOD(AnyStruct, Pointer, AnyStruct, Pointer)),
        ("alloc_id", _METHOD(AnyStruct, Pointer, AnyStruct)),
        ("var_id", _METHOD(AnyStruct, Pointer, AnyStruct, ctypes.c_bool)),
        ("implicit_defs", _METHOD(AnyStruct, Pointer)),
    )


class _Struct(ctypes.Structure):
    _fields_ = (
        ("header", ctypes.c_uint64 * 3),
        ("doc_scopes", Pointer),
        ("config", Pointer),
        ("state", Pointer),
        ("origins", Pointer),
        ("table", ctypes.POINTER(_Table)),
    )


def doc(kind: str, *arguments: object) -> Any:
    """One of the printer's syntax nodes, such as an `IdDoc`."""
    return ffi.get_global_func(f"script.printer.{kind}")(*arguments)


@dataclass
class _State:
    """What lasts for one whole script. Each entry holds the object of its address."""

    names: dict[tuple[int, str], tuple[str, Any]] = field(default_factory=dict)
    labels: dict[int, tuple[int, Any]] = field(default_factory=dict)
    lines: dict[str, Any] = field(default_factory=dict)
    """The list of Docs that holds each line of the prelude."""


class Translator:
    """What a printing hook is handed."""

    @staticmethod
    def is_known() -> bool:
        found = _ffi.reflect(_KEY)
        return bool(found and found.size == ctypes.sizeof(_Struct))

    def __init__(self, translator: object) -> None:
        self._address = address(translator)
        struct = _Struct.from_address(self._address)
        self._table = struct.table.contents
        self._scopes = _borrow(struct.doc_scopes)
        self._shared = _borrow(struct.state)
        if (type(self._scopes), type(self._shared)) != (ffi.List, ffi.Dict):
            raise TypeError(f"this host's {_KEY} has a layout that is not known")
        if _STATE not in self._shared:
            self._shared[_STATE] = _ffi.opaque(_State())
        self._state: _State = self._shared[_STATE]

    @property
    def prints_program(self) -> bool:
        """Whether the text is a function or a module, and so can be parsed."""
        return _FUNCTION in self._shared or _MODULE in self._shared

    def translate(self, node: Any) -> Any:
        """An expression's Doc, or `None` once a statement has added its own."""
        return _take(self._table.translate(self._address, _view(node), None))

    def emit(self, statement: Any) -> None:
        self._scopes[-1].append(statement)

    @contextmanager
    def collecting(self) -> Iterator[Any]:
        """Statements go to the list that this gives, and not to the present block."""
        self._scopes.append(docs := ffi.List([]))
        try:
            yield docs
        finally:
            self._scopes.pop()

    def is_new(self, var: Any) -> bool:
        """Whether this is the first mention of a variable. It is free until defined."""
        was_free = var in self._free
        _take(self._table.var_id(self._address, _view(var), False))
        return not was_free and var in self._free

    def define(self, var: Any) -> Any:
        """The Doc of a variable that the caller's own syntax defines."""
        return _take(self._table.var_id(self._address, _view(var), True))

    def declare(self, var: Any) -> None:
        """Define a variable on a line of its own."""
        _take(self._table.translate(self._address, _view(var), address(var)))

    def fresh_name(self, hint: str) -> str:
        text = ctypes.create_string_buffer(hint.encode())
        view = AnyStruct(_RAW_STRING, 0, ctypes.addressof(text))
        return str(_take(self._table.alloc_id(self._address, view)).name)

    def imported(self, path: str) -> str:
        """The name under which the script imports this."""
        package, _, stem = path.rpartition(".")
        name = self._global_name(path)
        alias = "" if name == stem else f" as {name}"
        if self.prints_program:
            self.prelude(f"from {package} import {stem}{alias}")
        return name

    def shared_table(self) -> str:
        """The name of a dict that the whole script shares."""
        self.prelude(f"{_SHARED} = {{}}")
        name = self._global_name(_SHARED)
        if name != _SHARED:
            self.prelude(f"{name} = {_SHARED}")
        return name

    def _global_name(self, path: str) -> str:
        """A name like the last word of `path`, which no variable or function hides."""
        free = self._free  # Each function has its own, and its own names.
        key = address(free), path
        if key not in self._state.names:
            module, stem = self._shared.get(_MODULE), path.rpartition(".")[2]
            name = self.fresh_name(stem)
            while module is not None and name in module:
                name = self.fresh_name(stem)
            self._state.names[key] = name, free
        return self._state.names[key][0]

    def label(self, node: Any) -> int:
        """A number for each distinct node."""
        labels = self._state.labels
        return labels.setdefault(address(node), (len(labels), node))[0]

    def prelude(self, line: str) -> None:
        """Have `line` once at the top of the script, before whatever needs it."""
        state, top = self._state, self._scopes[0]
        if (home := state.lines.get(line)) is not None:
            # Free variables are printed last, but stand first.
            if home.same_as(top) or not any(map(_is_definition, home)):
                return
            del home[[_text(statement) for statement in home].index(line)]
        state.lines[line] = top
        top.append(doc("ExprStmtDoc", doc("IdDoc", line)))

    @property
    def _free(self) -> Any:
        return _take(self._table.implicit_defs(self._address))


def _is_definition(statement: Any) -> bool:
    return _ffi.type_of(type(statement)).key.endswith((".FunctionDoc", ".ClassDoc"))


def _text(statement: Any) -> str | None:
    return getattr(getattr(statement, "expr", None), "name", None)


def _borrow(pointer: int) -> Any:
    header = ctypes.cast(pointer, ctypes.POINTER(Int))
    return _wrap(AnyStruct(header[2], 0, pointer))


def _take(result: AnyStruct) -> Any:
    """The value of an owned `Expected`, or raise its error."""
    value = _wrap(result)
    if result.type_index >= OBJECTS_BEGIN:
        release(result.value)
    if isinstance(value, ffi.core.Error):
        raise value.py_error()
    return value


def _view(node: Any) -> AnyStruct:
    return AnyStruct(type(node).__tvm_ffi_type_info__.type_index, 0, address(node))


def _wrap(view: AnyStruct) -> Any:
    """The Python value for a borrowed C one, as a callback's argument."""
    received: list[object] = []
    receive = ffi.convert(lambda value: received.append(value))
    call_function(address(receive), ctypes.byref(view), 1, ctypes.byref(AnyStruct()))
    return received.pop()
