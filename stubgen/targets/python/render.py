"""Render a package as the text of its files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import PurePath
from typing import Any

import jinja2
from stubgen_runtime.v1 import RELEASE

from ... import model, snapshot
from ...common import unicode
from ...common.ordering import in_dependency_order
from ...common.templates import environment
from ...common.write import PACKAGE
from ...model import Module, Node, Package, View
from ...naming.python import export_order, python_name, union_name
from .classes import NodeClass, ViewClass
from .format import format_definition
from .imports import Import, Imports, statements
from .layout import Layout
from .runtime import RUNTIME, holds_runtime, runtime_path, too_old
from .spelling import Speller
from .text import docstring, header, literal, string
from .variants import Use, is_deferred, named_in


@dataclass(frozen=True)
class Dialect:
    """What differs between kinds of generated class. The defaults are Python's."""

    seam: str = "v1"
    speller: Callable[[Module, Imports], Speller] = Speller
    node: Callable[[Node, Any], NodeClass] = NodeClass
    view: Callable[[View, Any], ViewClass] = ViewClass


PYTHON = Dialect()


def render(
    package: Package,
    on_definition: Callable[[], object] = lambda: None,
    dialect: Dialect = PYTHON,
) -> dict[str, str]:
    """File name to text."""
    layout = Layout(package)
    files = {
        f"{m.name}.py": _module(m, layout, on_definition, dialect)
        for m in package.modules
    }
    files["__init__.py"] = _package(package, dialect)
    files[snapshot.FILE_NAME] = f"{header('the schema')}\n{snapshot.dump(package)}"
    files["py.typed"] = f"{PACKAGE.header('the schema')}\n"
    return files


def _seam(package: Package, dialect: Dialect) -> tuple[str, str]:
    runtime = f".{RUNTIME}" if holds_runtime(package) else runtime_path(package)
    source, _, name = f"{runtime}.{dialect.seam}".rpartition(".")
    return source, name


def _package(package: Package, dialect: Dialect) -> str:
    names = [module.name for module in package.modules]
    public = [*names, RUNTIME] if holds_runtime(package) else names
    seam = Import(*_seam(package, dialect), "_rt")
    imports = {Import(".", n, n) for n in public}
    root = next((m for m in package.modules if m.name == package.last_name), None)
    if root:
        imports.update(Import(f".{root.name}", name, name) for name in _exports(root))
    exports = sorted([*public, *(_exports(root) if root else [])], key=export_order)
    body = _render(
        "package",
        package,
        seam=statements([seam]),
        release=RELEASE,
        too_old=too_old(package),
        imports=statements(imports),
        exports=exports,
        modules=names,
        uses=sorted(package.uses),
    )
    return "\n".join([header("the schema", root.doc if root else ""), body])


def _module(
    module: Module,
    layout: Layout,
    on_definition: Callable[[], object],
    dialect: Dialect,
) -> str:
    imports = Imports(module, layout, _seam(module.package, dialect))
    speller = dialect.speller(module, imports)
    definitions = []
    for definition in _definitions(module, speller, dialect):
        definitions.append(definition)
        on_definition()
    if imports.unhidden:
        definitions.append(
            _render(
                "unhidden", module.package, aliases=sorted(imports.unhidden.items())
            )
        )
    checking, rt = (
        (speller.name("TYPE_CHECKING"), speller.name("rt"))
        if imports.lazy
        else ("", "")
    )
    # `.yml` reads as `.yaml`, so that how a file is saved changes nothing.
    stem = re.sub(
        r"[^\w.+ -]", "_", unicode.masked(PurePath(module.tree.source.name).stem)
    )
    top = _render(
        "module",
        module.package,
        imports=statements(imports.eager),
        lazy_imports=statements(imports.lazy),
        stand_ins=sorted((each.alias, call) for each, call in imports.lazy.items()),
        exports=_exports(module),
        checking=checking,
        rt=rt,
    )
    body = "\n\n".join([top, *definitions])
    return "\n".join([header(f"{stem}.yaml", module.doc), body])


def _definitions(module: Module, speller: Speller, dialect: Dialect) -> Iterator[str]:
    render = partial(_render, package=module.package)
    for enum in module.enums:
        escaped = [m for m in enum.members if python_name(m) != m.name]
        yield render("enum", enum=enum, escaped=escaped, name=speller.name)

    classes: list[Node | View] = [*module.nodes, *module.views]
    for cls in in_dependency_order(classes, speller.layout.bases):
        if isinstance(cls, Node):
            node = dialect.node(cls, speller)
            yield render("node", cls=node, name=node.inside.name, outer=speller.name)
        else:
            view = dialect.view(cls, speller)
            yield render("view", cls=view, name=view.inside.name, outer=speller.name)

    if aliases := list(_aliases(module, speller)):
        yield "\n".join(aliases)
    for alias, (variant, use, union) in speller.respelled.items():
        if use == "table":
            label = f"{variant.module.name}.{variant.name}"
            yield render(
                "variant", alias=alias, label=label, union=union, name=speller.name
            )


def _aliases(module: Module, speller: Speller) -> Iterator[str]:
    def define(
        alias: str, type_: model.Type, union: str, doc: str = "", use: Use = "exact"
    ) -> str:
        return _render(
            "alias",
            module.package,
            alias=alias,
            doc=doc.strip(),
            union=union,
            deferred=is_deferred(type_, use, module, speller.layout),
            name=speller.name,
        )

    spell = speller.at_import("exact").alias
    for node in (node for node in module.nodes if node.sealed):
        cases = model.OneOf(tuple(node.cases))
        yield define(union_name(node), cases, spell(cases))
    for v in in_dependency_order(module.variants, lambda v: named_in(v.type)):
        if v.module is module:
            yield define(python_name(v), v, spell(v.type), v.doc)
    for alias, (variant, use, union) in speller.respelled.items():
        if use != "table":
            yield define(alias, variant, union, use=use)


def _exports(module: Module) -> list[str]:
    names = [
        python_name(d) for d in module.definitions if not isinstance(d, model.Extern)
    ]
    names += [union_name(node) for node in module.nodes if node.sealed]
    return sorted(names, key=export_order)


def _render(template: str, /, package: Package, **values: object) -> str:
    text = _template(template).render(values)
    return format_definition(text, package.options.line_length)


@cache
def _template(name: str) -> jinja2.Template:
    return _environment().get_template(f"{name}.py.j2")


@cache
def _environment() -> jinja2.Environment:
    return environment(
        docstring=docstring, literal=literal, string=string, python_name=python_name
    )
