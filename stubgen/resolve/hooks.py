"""Hooks as a schema names them: `make_const`, or `same_dtype(a, b)`. None is run."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from stubgen_runtime._core.node import KEPT_NAMES

from ..common.errors import Copy, Place, quote
from ..model import HookCall, Hooks, Module, Node, Type, View
from ..naming.python import is_import_path, name_fault, python_name
from ..schema.spec import TypeSpec
from .context import Context
from .sequences import as_tuples
from .types import read_type

_SECTIONS = ("methods", "properties", "statics")
_NO_HOOKS: Mapping[str, str] = MappingProxyType({})
_CALL = re.compile(r"([^\s()]+)\s*\(([^()]*)\)")
_SPECIAL = re.compile("__[a-z][a-z_]*__")


def resolve_node_hooks(context: Context, node: Node) -> Hooks:
    spec: TypeSpec = context.specs[node]
    tree, subject = node.tree, f"{node}.check"
    conversions = _read_conversions(context, node)
    checks = tuple(
        read_hook_call(context, text, node, tree.at("check", index), subject)
        for index, text in enumerate(spec.check)
    )
    if spec.custom_new is not None:
        place = tree.at("custom_new")
        read_hook(context, spec.custom_new, node.module, place, f"{node}.custom_new")
        if node.abstract:
            message = f"{node} is abstract, so its custom_new never runs; remove one"
            context.problems.add(place, message)
    attributes = {name: _read_attributes(context, node, name) for name in _SECTIONS}
    _check_attribute_clashes(context, node, attributes)
    return Hooks(conversions, checks, spec.custom_new, **attributes)


def resolve_view_hooks(context: Context, view: View) -> Hooks:
    return Hooks(
        conversions=_read_conversions(context, view),
        checks=(),
        custom_new=None,
        methods=_NO_HOOKS,
        properties=_NO_HOOKS,
        statics=_read_attributes(context, view, "statics"),
    )


def inherited_hook(
    node: Node, name: str, sections: Sequence[str] = _SECTIONS
) -> Place | None:
    """Where an ancestor names a hook so."""
    for ancestor in node.base.lineage if node.base else ():
        for section in sections:
            if name in getattr(ancestor, section):
                return ancestor.tree.key(section, name)
    return None


def read_hook(
    context: Context, name: str, module: Module, place: Place, subject: str
) -> str:
    if not is_import_path(name) or "." in name or name.startswith("__"):
        message = f"{quote(name)} cannot name a hook; give just the function's name"
        context.problems.add(place, message)
    elif module.hooks is None and not context.incomplete:
        message = f"the hook {name} has no module; name one with 'hooks' at the top"
        if isinstance(place.source, Copy):
            message += f", or list {subject} under 'remove'"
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
    function = read_hook(context, call[1], node.module, place, subject)
    return HookCall(function, tuple(field.name for field in fields if field))


def _read_conversions(
    context: Context, cls: Node | View
) -> tuple[tuple[Type, str], ...]:
    tree, module = cls.tree.at("from"), cls.module
    return tuple(
        (
            as_tuples(read_type(context, text, module, tree.key(text), f"{cls}.from")),
            read_hook(context, hook, module, tree.at(text), f"{cls}.from"),
        )
        for text, hook in context.specs[cls].from_.items()
    )


def _read_attributes(
    context: Context, cls: Node | View, section: str
) -> Mapping[str, str]:
    """A class's `methods`, `properties` or `statics`."""
    attributes = {}
    for name, hook in getattr(context.specs[cls], section).items():
        place = cls.tree.key(section, name)
        field = next((f for f in cls.node.fields if python_name(f) == name), None)
        if field:
            message = f"{cls}.{name} is both a field and a hook; rename one"
            context.problems.add(place, message, (field.place, "the field is here"))
        elif fault := _attribute_fault(name):
            context.problems.add(place, f"{quote(name)} cannot name a method: {fault}")
        attributes[name] = read_hook(
            context, hook, cls.module, cls.tree.at(section, name), f"{cls}.{name}"
        )
    return MappingProxyType(attributes)


def _check_attribute_clashes(
    context: Context, node: Node, attributes: Mapping[str, Mapping[str, str]]
) -> None:
    seen: dict[str, Place] = {}
    for section, names in attributes.items():
        for name in names:
            place = node.tree.key(section, name)
            if (first := seen.setdefault(name, place)) is not place:
                message = f"{node}.{name} has two hooks; rename one"
                context.problems.add(place, message, (first, "the other is here"))
            others = [other for other in _SECTIONS if other != section]
            if hook := inherited_hook(node, name, others):
                context.problems.add(
                    place,
                    f"{node}.{name} overrides a hook that is not among the {section}; "
                    "rename one, or list both under the same key",
                    (hook, "the inherited hook is here"),
                )


def _attribute_fault(name: str) -> str | None:
    if name in ("__eq__", "__ne__", "__hash__"):
        return "the key 'eq' decides what it means"
    if name in KEPT_NAMES:
        return "every node has its own"
    if keyword.iskeyword(name):
        return f"it is a Python keyword, so try {name}_"
    return None if _SPECIAL.fullmatch(name) else name_fault(name)
