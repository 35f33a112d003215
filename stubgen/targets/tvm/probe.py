"""The process that `host` starts: `probe REPORT HOST BASE...`.

It writes a line of JSON for the host's types, then a line for each base that it could
extend. The first that it cannot extend ends it.
"""

from __future__ import annotations

import importlib
import inspect
import json
import os
import sys
from typing import Any

from stubgen_runtime.tvm import _ffi
from stubgen_runtime.tvm._library import Object, ffi

_NUMBERS: dict[str, Any] = {"bool": bool, "int": int, "float": float}


def main(report: str, host: str, *bases: str) -> None:
    importlib.import_module(host)
    types = [found for key in _ffi.type_keys() if (found := _ffi.reflect(key))]
    # Reading a default can make tvm-ffi invent a class, so note the real ones first.
    classes = {t.key: cls for t in types if _path(cls := t.declared_class)}
    described = json.dumps([_type(each, classes) for each in types])
    with open(report, "w", encoding="utf-8") as file:
        print(described, file=file, flush=True)
        for base in filter(None, map(_ffi.reflect, bases)):
            base.extend_until_overflow()
            print(base.key, file=file, flush=True)
    os._exit(0)  # Taking the host down is slow, and serves nothing.


def _type(native: _ffi.NativeType, classes: dict[str, Any]) -> dict[str, object]:
    cls, members = classes.get(native.key), native.members
    base = cls and _base(cls, list(classes.values()))
    return {
        "key": native.key,
        "parent": native.parent and native.parent.key,
        "fields": [_field(field) for field in native.own_fields],
        "reflected": native.size is not None,
        "kind": native.kind,
        "final": native.final,
        "own_equality": native.own_equality,
        "payload": native.from_payload is not None,
        "members": members and [(_ffi.member_name(m), v) for v, m in members.items()],
        "doc": inspect.cleandoc(cls and vars(cls).get("__doc__") or ""),
        "python_class": _path(cls),
        "python_base": _path(base),
        "attributes": [name for name in dir(base) if not name.startswith("_")],
    }


def _field(field: _ffi.NativeField) -> dict[str, object]:
    return {
        "name": field.name,
        "shape": field.shape,
        "structural": field.structural,
        "inline": field.inline,
        "nullable": field.nullable,
        "default": _default(field) if field.has_default else None,
    }


def _default(field: _ffi.NativeField) -> dict[str, object]:
    value, shape = field.default(), field.shape.name
    if shape in _NUMBERS and isinstance(value, (int, float)):
        return {"literal": _NUMBERS[shape](value)}  # C++ lets `true` stand for an int.
    if value is None or (isinstance(value, (int, float, str)) and "." not in shape):
        return {
            "literal": (str(value) or "void") if type(value) is ffi.dtype else value
        }
    if isinstance(value, (ffi.Array, ffi.Map)) and not len(value):
        return {"literal": [] if isinstance(value, ffi.Array) else {}}
    if isinstance(value, Object):
        native = _ffi.type_of(type(value))
        if native.members:
            return {"member": _ffi.stored_member(value)}
        if all(field.structural == "ignore" for field in native.fields.values()):
            return {"key": native.key}
    return {"other": " ".join(repr(value).split())[:60]}


def _base(cls: Any, registered: list[type]) -> Any:
    """The Python-only subclass that most of a type's descendants share, or its class.

    That is where a host keeps what a new descendant should have, such as operators.
    """
    descendants = [c for c in registered if c is not cls and issubclass(c, cls)]
    for between in cls.__subclasses__():
        share = sum(issubclass(descendant, between) for descendant in descendants)
        if (
            between not in registered
            and _path(between)
            and 2 * share > len(descendants)
        ):
            return between
    return cls


def _path(cls: Any) -> str | None:
    """The shortest dotted name that imports a class."""
    if not cls:
        return None
    parts, name = cls.__module__.split("."), cls.__name__
    for length in range(1, len(parts) + 1):
        module = ".".join(parts[:length])
        names = getattr(sys.modules.get(module), "__dict__", {})
        if names.get(name) is cls:
            return f"{module}.{name}"
    return None


if __name__ == "__main__":
    main(*sys.argv[1:])
