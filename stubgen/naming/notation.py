"""Write defaults and hook calls as a schema would, for the snapshot and for people."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import assert_never

from .. import model
from ..common import unicode
from ..model import Default, Enum, HookCall, Node, View
from .python import attribute_name, python_name


def spell_call(call: HookCall) -> str:
    return f"{call.function}({', '.join(map(attribute_name, call.fields))})"


def spell_data(data: object, *, sort: bool = False) -> str:
    """What an `x-` key holds."""
    return unicode.escaped(json.dumps(data, ensure_ascii=False, sort_keys=sort))


def spell_default(default: Default, name: Callable[[Node | View | Enum], str]) -> str:
    """`name` spells the definitions that the default mentions."""
    inner = [spell_default(part, name) for part in model.default_parts(default)]
    match default:
        case model.Literal(value):
            return unicode.escaped(repr(value))
        case model.Items():
            return f"[{', '.join(inner)}]"
        case model.Entries():
            pairs = map(": ".join, zip(inner[::2], inner[1::2]))
            return f"{{{', '.join(pairs)}}}"
        case model.Choice(enum, member):
            return f"{name(enum)}.{python_name(member)}"
        case model.Converted():
            return inner[0]
        case model.Call(target, static, arguments, keywords):
            keys = [""] * len(arguments) + [f"{key}=" for key, _ in keywords]
            inside = ", ".join(map("".join, zip(keys, inner)))
            return f"{name(target)}.{static or 'new'}({inside})"
        case _:
            assert_never(default)
