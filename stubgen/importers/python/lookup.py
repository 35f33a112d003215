"""Find what a name in an annotation means, as a type checker would.

`typing.get_type_hints` will not do: one name that only checkers see fails the whole
class, an alias loses its name, and the strings inside it are read in the wrong module.
"""

from __future__ import annotations

import ast
import builtins
import importlib
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import Any

from .source import Import, is_standard, module_body

UNKNOWN: Any = object()


@dataclass(frozen=True)
class Alias:
    """A name that a module gives to a type expression."""

    module: str
    name: str
    value: object = field(compare=False)
    """Its syntax tree, or else the object."""

    @property
    def doc(self) -> str:
        return module_body(sys.modules[self.module]).docs.get(self.name, "")


def is_class(value: object) -> bool:
    """Unlike `isinstance`, this runs no code of a lazy proxy."""
    return issubclass(type(value), type)


def attribute(owner: object, name: str) -> object:
    if isinstance(owner, ModuleType):
        return find(owner.__name__, name)
    return getattr(owner, name, UNKNOWN) if is_class(owner) else UNKNOWN


def find_global(module: str, name: str) -> object:
    found = _find(module, name, frozenset())
    return getattr(builtins, name, UNKNOWN) if found is UNKNOWN else found


def find(module: str, name: str, seen: frozenset[object] = frozenset()) -> object:
    """What `from module import name` gives: an object, an `Alias` or `UNKNOWN`."""
    found = _find(module, name, seen)
    if found is UNKNOWN and (home := _imported(module)):
        with suppress(Exception):  # The module's own `__getattr__` may raise anything.
            return getattr(home, name)
        return _imported(f"{module}.{name}") or UNKNOWN
    return found


def _find(module: str, name: str, seen: frozenset[object]) -> object:
    home = _imported(module)
    if home is None or (module, name) in seen:
        return UNKNOWN
    seen |= {(module, name)}
    live = vars(home).get(name, UNKNOWN)
    if is_standard(module):
        return live
    body = module_body(home)
    bindings = body.bindings.get(name, [])
    chosen = [each for each in bindings if each.for_checkers] or bindings
    if is_class(live) and live is not Any and not any(b.for_checkers for b in chosen):
        return live
    if not bindings:
        stars = (_find(star, name, seen) for star in reversed(body.stars))
        return next((found for found in stars if found is not UNKNOWN), live)
    match chosen[0].value if len(chosen) == 1 else None:
        case Import(origin, None):
            return _imported(origin) or live
        case Import(origin, str(original)):
            found = find(origin, original, seen)
            return live if found is UNKNOWN else found
        case ast.Name(other) if (found := _find(module, other, seen)) is not UNKNOWN:
            return found
        case ast.Attribute() if live is not UNKNOWN:
            return live
        case ast.expr() as value if not isinstance(value, ast.Call):
            return Alias(module, name, value)
    is_expression = not is_class(live) and hasattr(live, "__args__")
    return Alias(module, name, live) if is_expression else live


@cache
def _imported(name: str) -> ModuleType | None:
    """A module that only checkers import may be missing, or fail in any way."""
    try:
        return importlib.import_module(name)
    except BaseException:  # noqa: BLE001
        return None
