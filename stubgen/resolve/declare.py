"""Documents come in; modules go out, with an empty definition for every name.

Enums and externs name nothing else, so they are finished here.
"""

from __future__ import annotations

import builtins
import keyword
import re
from collections.abc import Callable
from pathlib import PurePath

from ..common.errors import Place, Problems, quote
from ..model import Enum, Extern, Member, Module, Node, Package, Variant, View
from ..naming.python import (
    DEFINITION_RESERVED,
    MEMBER_RESERVED,
    is_import_path,
    name_fault,
    python_name,
)
from ..schema import spec
from ..schema.tree import Map, Text
from ..schema.validate import Document
from .context import Context

_KINDS: dict[str, type[Node | View | Variant | Enum | Extern]] = {
    "enums": Enum,
    "externs": Extern,
    "types": Node,
    "views": View,
    "variants": Variant,
}


def module_name(document: Document) -> str:
    return document.spec.module or PurePath(document.tree.source.name).stem


def declare(
    name: str,
    documents: list[Document],
    find: Callable[[str, Place], Package | None],
    problems: Problems,
) -> Context:
    context = Context(Package(name), problems)
    modules: dict[str, Module] = {}
    for document in sorted(
        documents, key=lambda d: (module_name(d), d.tree.source.name)
    ):
        context.incomplete |= document.incomplete
        module = _declare_module(context, document)
        # Some file systems cannot hold both ir.py and IR.py.
        first = modules.setdefault(module.name.lower(), module)
        if first is not module:
            problems.add(
                module.tree.at("module"),
                f"two files define the module {quote(module.name)}; rename one",
                (first.tree.at("module"), "the other is here"),
            )
        context.package.modules.append(module)
        for index, used in enumerate(module.uses):
            if package := find(used, module.tree.at("uses", index)):
                context.package.uses[used] = package
            else:
                context.incomplete = True
    _check_root_exports(context)
    return context


def _declare_module(context: Context, document: Document) -> Module:
    tree, said = document.tree, document.spec
    module = Module(module_name(document), context.package, tree, said.doc, said.hooks)
    module.uses = said.uses
    fault = name_fault(module.name)
    if fault or keyword.iskeyword(module.name):
        advice = fault or "it is a Python keyword"
        if not said.module:
            advice += "; rename the file, or set 'module'"
        message = f"{quote(module.name)} cannot name a module: {advice}"
        context.problems.add(tree.at("module"), message)
    if said.hooks is not None and not is_import_path(said.hooks):
        message = f"'hooks' should name a module to import, not {quote(said.hooks)}"
        context.problems.add(tree.at("hooks"), message)

    for section in spec.SECTIONS:
        entries = getattr(said, section)
        for name in entries:
            _declare(context, module, section, name, entries[name])
    for node in module.nodes:
        node.damaged = node.name in document.damaged
        if context.specs[node].sealed and node.union_name in module.definitions:
            context.problems.add(
                module.definitions[node.union_name].place,
                f"{node.union_name} is the name of the union of {node}'s children; "
                "rename it",
                (node.place, f"{node} is sealed here"),
            )
    context.lost |= document.damaged
    return module


def _declare(
    context: Context, module: Module, section: str, name: str, said: object
) -> None:
    place, tree = module.tree.key(section, name), module.tree.at(section, name)
    in_python = python_name(name, DEFINITION_RESERVED)
    definition = _KINDS[section](name, in_python, module, place, tree)
    if fault := name_fault(name):
        context.problems.add(place, f"{quote(name)} cannot name a type: {fault}")
        context.lost.add(name)
        return
    first = module.definitions.setdefault(definition.python_name, definition)
    if first is not definition:
        earlier, later = sorted([first.place, place], key=lambda p: (p.line, p.column))
        message = f"{module.name}.{definition.python_name} is defined twice; rename one"
        context.problems.add(later, message, (earlier, "the first is here"))
        return
    context.specs[definition] = said
    definition.doc = getattr(said, "doc", "")
    if isinstance(definition, (Node, Enum)):
        definition.key = getattr(said, "key", None) or f"{module.name}.{name}"
    if isinstance(definition, Enum):
        _resolve_enum(context, definition)
    elif isinstance(definition, Extern):
        _resolve_extern(context, definition)


def _resolve_enum(context: Context, enum: Enum) -> None:
    said = context.specs[enum].members
    tree = enum.tree.at("members")
    tree = enum.tree if isinstance(tree, Text) else tree
    enum.by_name = not isinstance(tree, Map)
    if not said:
        context.problems.add(enum.place, f"{enum} has no members; list at least one")
    taken: dict[object, Place] = {}
    for index, name in enumerate(said):
        place = tree.at(index) if enum.by_name else tree.key(name)
        written = tree.at(name)
        value = _member_value(written) if isinstance(written, Text) else index
        member = Member(name, python_name(name, MEMBER_RESERVED), value)
        if fault := name_fault(name):
            context.problems.add(place, f"{quote(name)} cannot name a member: {fault}")
        elif enum.members and type(value) is not type(enum.members[0].value):
            context.problems.add(place, f"{enum} mixes ints and text; use one kind")
        for clash in (f"name {member.python_name!r}", f"value {value!r}"):
            if clash in taken:
                message = f"two members of {enum} have the {clash}; change one"
                context.problems.add(
                    place, message, (taken[clash], "the first is here")
                )
            taken.setdefault(clash, place)
        enum.members.append(member)


def _member_value(written: Text) -> int | str:
    number = read_int(written.text) if written.style == "plain" else None
    return written.text if number is None else number


def read_int(text: str) -> int | None:
    """An int as Python or YAML 1.2 writes it, of a size that prints."""
    if len(text) > 1000 or not text.isascii():
        return None
    try:
        return int(text, 10 if re.fullmatch("[-+]?[0-9]+", text) else 0)
    except ValueError:
        return None


def _resolve_extern(context: Context, extern: Extern) -> None:
    path: str = context.specs[extern]
    if path in ("object", "Any", "typing.Any"):
        return
    module, _, qualname = path.rpartition(":" if ":" in path else ".")
    if not module and isinstance(getattr(builtins, qualname, None), type):
        module = "builtins"
    if is_import_path(module) and is_import_path(qualname):
        extern.python_module, extern.qualname = module, qualname
    else:
        context.problems.add(
            extern.tree,
            f"{extern} should name a class, as in fractions.Fraction, not {quote(path)}",
        )


def _check_root_exports(context: Context) -> None:
    """The root of the package holds every module, and the names of its namesake."""
    modules = {module.name: module for module in context.package.modules}
    if root := modules.get(context.package.last_name):
        for name in sorted(root.definitions.keys() & modules.keys()):
            context.problems.add(
                root.definitions[name].place,
                f"{name} would hide the module of that name in the package; rename one",
                (modules[name].tree.at("module"), "the module is here"),
            )
