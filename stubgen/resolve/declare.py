"""The first pass: create a module for every document, and a definition for every name."""

from __future__ import annotations

import builtins
import keyword
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from ..common.errors import Place, Problems, quote
from ..common.standard import BUILTIN_NAMES
from ..model import (
    Definition,
    Extern,
    Module,
    Named,
    Node,
    Options,
    Package,
    PackageContents,
    Variant,
    View,
)
from ..model.linking import link
from ..naming.python import (
    is_import_path,
    name_fault,
    python_name,
    split_class_path,
    union_name,
)
from ..schema.spec import SECTIONS, EnumSpec, TypeSpec, VariantSpec, ViewSpec
from ..schema.validate import Document
from .context import Context, Extension
from .enums import resolve_enum
from .extends import Expansion, expand
from .extras import read_extra

FindPackage = Callable[[str, Place], Package | None]
"""Looks up a package that `uses` names, or reports why it cannot."""

_Names = Mapping[str, Named]


def declare(
    name: str,
    options: Options,
    documents: Sequence[Document],
    find: FindPackage,
    problems: Problems,
) -> Context:
    package = Package(name, options)
    ordered = sorted(documents, key=lambda d: (d.name, d.tree.source.name))
    found = {
        used: find(used, document.tree.at("uses", index))
        for document in ordered
        for index, used in enumerate(document.spec.uses)
    }
    uses = {used: other for used, other in found.items() if other}
    incomplete = len(uses) < len(found) or any(d.incomplete for d in ordered)
    expanded = expand(name, ordered, uses, incomplete, problems)
    modules = {_declare_module(package, d, problems): d for d in expanded}
    _check_module_names(list(modules), problems)
    link(package, PackageContents(tuple(modules), MappingProxyType(uses)))

    specs: dict[Definition, Any] = {}
    names: dict[Module, _Names] = {
        module: {python_name(d): d for d in module.definitions}
        for other in package.with_uses[1:]
        for module in other.modules
    }
    lost = {name for document in expanded for name in document.damaged}
    for module, document in modules.items():
        declared, misnamed = _declare_definitions(module, document, problems)
        specs.update(declared.items())
        lost |= misnamed
        names[module] = {python_name(d): d for d in declared}
        _check_union_names(names[module], problems)
        if module.name == package.last_name:
            _check_root_exports(package, names[module], problems)
    return Context(
        package,
        problems,
        names,
        specs,
        damaged=frozenset(d for d in specs if d.name in modules[d.module].damaged),
        lost=frozenset(lost),
        incomplete=incomplete or any(document.incomplete for document in expanded),
        extensions=_extensions(modules, expanded),
    )


def _extensions(
    modules: Mapping[Module, Document], expanded: Mapping[Document, Expansion | None]
) -> dict[Module, Extension]:
    declared = {document: module for module, document in modules.items()}
    return {
        declared[document]: Extension(
            base if isinstance(base := each.base, Module) else declared[base],
            each.removed,
        )
        for document, each in expanded.items()
        if each
    }


def _declare_module(package: Package, document: Document, problems: Problems) -> Module:
    tree, spec, name = document.tree, document.spec, document.name
    fault = name_fault(name)
    if fault or keyword.iskeyword(name):
        advice = fault or "it is a Python keyword"
        if not spec.module:
            advice += "; rename the file, or set 'module'"
        problems.add(tree.at("module"), f"{quote(name)} cannot name a module: {advice}")
    if spec.hooks is not None and not is_import_path(spec.hooks):
        message = f"'hooks' should name a module to import, not {quote(spec.hooks)}"
        problems.add(tree.at("hooks"), message)
    sequences = spec.sequences or "tuple"
    return Module(
        name, package, tree, spec.doc, spec.hooks, tuple(spec.uses), sequences
    )


def _check_module_names(modules: Sequence[Module], problems: Problems) -> None:
    seen: dict[str, Module] = {}
    for module in modules:
        # Some file systems cannot hold both ir.py and IR.py.
        first = seen.setdefault(module.name.lower(), module)
        if first is not module:
            problems.add(
                module.tree.at("module"),
                f"two files define the module {quote(module.name)}; rename one",
                (first.tree.at("module"), "the other is here"),
            )


def _declare_definitions(
    module: Module, document: Document, problems: Problems
) -> tuple[dict[Named, Any], set[str]]:
    """Each definition with its spec, and the names that cannot name one."""
    declared: dict[Named, Any] = {}
    misnamed = set()
    places: dict[str, Place] = {}
    for section in SECTIONS:
        for name, spec in getattr(document.spec, section).items():
            place, tree = module.tree.key(section, name), module.tree.at(section, name)
            head = Definition(name, module, place, tree, getattr(spec, "doc", ""))
            if fault := name_fault(name):
                problems.add(place, f"{quote(name)} cannot name a type: {fault}")
                misnamed.add(name)
            elif first := places.get(python_name(head)):
                earlier, later = sorted(
                    [first, place], key=lambda p: (p.line, p.column)
                )
                message = (
                    f"{module.name}.{python_name(head)} is defined twice; rename one"
                )
                problems.add(later, message, (earlier, "the first is here"))
            else:
                places[python_name(head)] = place
                declared[_definition(head, spec, problems)] = spec
    return declared, misnamed


def _definition(
    head: Definition,
    spec: TypeSpec | ViewSpec | VariantSpec | EnumSpec | str,
    problems: Problems,
) -> Named:
    default_key = f"{head.module.name}.{head.name}"
    match spec:
        case TypeSpec():
            return Node(
                **vars(head),
                key=spec.key or default_key,
                final=spec.final,
                abstract=spec.abstract or spec.sealed,
                sealed=spec.sealed,
                renamed_from=tuple(spec.renamed_from),
                extra=read_extra(head.tree),
            )
        case ViewSpec():
            return View(**vars(head))
        case VariantSpec():
            return Variant(**vars(head))
        case EnumSpec():
            return resolve_enum(head, spec.key or default_key, spec, problems)
        case str():
            import_path, qualname = _extern_class(head, spec, problems)
            return Extern(**vars(head), import_path=import_path, qualname=qualname)


def _extern_class(head: Definition, path: str, problems: Problems) -> tuple[str, str]:
    """The module that holds the class, and its name there."""
    if path not in ("object", "Any", "typing.Any"):
        module, qualname = split_class_path(path)
        is_builtin = not module and qualname in BUILTIN_NAMES
        if is_builtin and isinstance(getattr(builtins, qualname, None), type):
            module = "builtins"
        if is_import_path(module) and is_import_path(qualname):
            return module, qualname
        problems.add(
            head.tree,
            f"{head} should name a class, as in fractions.Fraction, not {quote(path)}",
        )
    return "builtins", "object"


def _check_union_names(names: _Names, problems: Problems) -> None:
    for node in names.values():
        if isinstance(node, Node) and node.sealed and union_name(node) in names:
            problems.add(
                names[union_name(node)].place,
                f"{union_name(node)} is the name of the union of {node}'s children; "
                "rename it",
                (node.place, f"{node} is sealed here"),
            )


def _check_root_exports(package: Package, exported: _Names, problems: Problems) -> None:
    """The root of the package holds every module, and the names of its namesake."""
    modules = {module.name: module for module in package.modules}
    for name in sorted(exported.keys() & modules.keys()):
        problems.add(
            exported[name].place,
            f"{name} would hide the module of that name in the package; rename one",
            (modules[name].tree.at("module"), "the module is here"),
        )
