"""Hooks as a schema names them: `make_const`, or `same_dtype(a, b)`. None is run."""

from __future__ import annotations

import keyword
import re

from ..common.errors import Place, quote
from ..model import HookCall, Module, Node, Type, View
from ..naming.python import NODE_MEMBERS, is_import_path, name_fault
from .context import Context
from .types import read_type

_CALL = re.compile(r"([^\s()]+)\s*\(([^()]*)\)")
_SPECIAL = re.compile("__[a-z][a-z_]*__")
_KEPT_SPECIAL = frozenset(
    f"__{name}__"
    for name in (
        *("new", "init", "del", "class", "slots", "dict", "weakref", "match_args"),
        *("eq", "ne", "hash", "setattr", "delattr", "getattribute", "init_subclass"),
        *("copy", "deepcopy", "replace", "reduce", "reduce_ex", "debug"),
        *("module", "qualname", "doc", "annotations", "classcell"),
    )
)


def read_hook(context: Context, name: str, module: Module, place: Place) -> str:
    if not is_import_path(name) or "." in name or name.startswith("__"):
        message = f"{quote(name)} cannot name a hook; give just the function's name"
        context.problems.add(place, message)
    elif module.hooks is None and not context.incomplete:
        message = f"the hook {name} has no module; name one with 'hooks' at the top"
        context.problems.add(place, message)
    return name


def read_hook_call(
    context: Context, text: str, node: Node, place: Place, subject: str
) -> HookCall:
    call = _CALL.fullmatch(text.strip())
    if not call:
        message = f"{subject} should be a hook with fields as arguments, as in f(a, b)"
        context.problems.add(place, f"{message}, not {quote(text)}")
        return HookCall(text, ())
    names = [name.strip() for name in call[2].split(",")] if call[2].strip() else []
    fields = [context.field(node, name, place, subject) for name in names]
    function = read_hook(context, call[1], node.module, place)
    return HookCall(function, tuple(field.python_name for field in fields if field))


def read_conversions(context: Context, cls: Node | View) -> list[tuple[Type, str]]:
    tree, module = cls.tree.at("from"), cls.module
    return [
        (
            read_type(context, text, module, tree.key(text), f"{cls}.from"),
            read_hook(context, hook, module, tree.at(text)),
        )
        for text, hook in context.specs[cls].from_.items()
    ]


def read_attributes(context: Context, cls: Node | View, section: str) -> dict[str, str]:
    """A class's `methods`, `properties` or `statics`."""
    attributes = {}
    for name, hook in getattr(context.specs[cls], section).items():
        place = cls.tree.key(section, name)
        field = next((f for f in cls.node.fields if f.python_name == name), None)
        if field:
            message = f"{cls}.{name} is both a field and a hook; rename one"
            context.problems.add(place, message, (field.place, "the field is here"))
        elif fault := _attribute_fault(name):
            context.problems.add(place, f"{quote(name)} cannot name a method: {fault}")
        attributes[name] = read_hook(
            context, hook, cls.module, cls.tree.at(section, name)
        )
    return attributes


def _attribute_fault(name: str) -> str | None:
    if name in ("__eq__", "__ne__", "__hash__"):
        return "the key 'eq' decides what it means"
    if name in NODE_MEMBERS or name in _KEPT_SPECIAL:
        return "every node has its own"
    if keyword.iskeyword(name):
        return f"it is a Python keyword, so try {name}_"
    return None if _SPECIAL.fullmatch(name) else name_fault(name)
