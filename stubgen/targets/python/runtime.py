"""A package and all that it uses must run on one runtime: the installed one, or a copy.

Each runtime has its own `Node` class, so the nodes of one are foreign to another.
"""

from __future__ import annotations

from stubgen_runtime.v1 import RELEASE

from ...common.errors import Place, Problems
from ...model import Field, Node, Package, SetOf, inner_types, reads_as_list
from ...naming.python import python_name

RUNTIME = "stubgen_runtime"
"""The installed runtime's name, and that of its copy inside a package."""


def holds_runtime(package: Package) -> bool:
    """A package that extends another shares that one's runtime instead."""
    return package.options.vendor_runtime and not package.uses


def runtime_holder(package: Package) -> Package | None:
    """The package on whose copy of the runtime this one runs, which may be itself."""
    return next(filter(holds_runtime, package.with_uses), None)


def runtime_path(package: Package) -> str:
    """The import path of the runtime that a package's classes run on."""
    holder = runtime_holder(package)
    return f"{holder.name}.{RUNTIME}" if holder else RUNTIME


def shares_first_runtime(package: Package) -> bool:
    """It extends a package that release 0.1 vendored, which may be someone else's."""
    holder = runtime_holder(package)
    return holder is not None and holder.options.has_first_runtime


def _has_later_keys(package: Package) -> bool:
    """Whether the schema says anything that the first runtime does not know."""
    return any(view.equals or view.notation.given for view in package.views) or any(
        _is_later_node(node) or any(map(_is_later_field, node.declared))
        for node in package.nodes
    )


def _is_later_node(node: Node) -> bool:
    methods = node.methods.keys() & {"__build_eq__", "__build_ne__", "__substitute__"}
    return any([methods, node.mixins, node.refers, node.extra, node.notation.given])


def _is_later_field(field: Field) -> bool:
    return (
        field.structural == "annotation"
        or "all" in field.reach
        or ("rest" in field.reach and field.scope != "rest")
        or field.location
        or bool(field.extra)
        or reads_as_list(field.type)
        or any(isinstance(part, SetOf) for part in inner_types(field.type))
    )


def too_old(package: Package) -> str | None:
    """What a package says if its runtime is older than its generator, as one can be."""
    if holds_runtime(package):
        return None
    if shares_first_runtime(package) and not _has_later_keys(package):
        return None
    need = f"needs the runtime of ir-stubgen {'.'.join(map(str, RELEASE))} or later"
    if holder := runtime_holder(package):
        return (
            f"{need}; run `ir-stubgen generate` for {holder.name}, whose copy is older"
        )
    return f"{need}; upgrade ir-stubgen"


def check_runtime(package: Package, problems: Problems) -> None:
    uses = [
        (package.uses[name], module.tree.at("uses", index))
        for module in package.modules
        for index, name in enumerate(module.uses)
        if name in package.uses
    ]
    first: tuple[Package, Place] | None = None
    for used, place in uses:
        if package.options.vendor_runtime and runtime_path(used) == RUNTIME:
            problems.add(
                place,
                f"{package.name} cannot vendor the runtime, because {_runs_on(used)}; "
                f"turn vendor_runtime off, or turn it on for {used.name} too",
            )
        elif first is None:
            first = used, place
        elif runtime_path(used) != runtime_path(first[0]):
            problems.add(
                place,
                f"{package.name} cannot mix two runtimes: {_runs_on(used)}; "
                "vendor neither package, or have one use the other",
                (first[1], _runs_on(first[0])),
            )
    if holds_runtime(package):
        _check_name_is_free(package, problems)


def _runs_on(package: Package) -> str:
    kind = "installed" if runtime_path(package) == RUNTIME else "vendored"
    return f"{package.name} runs on the {kind} {runtime_path(package)}"


def _check_name_is_free(package: Package, problems: Problems) -> None:
    message = f"{RUNTIME} is the name of the vendored runtime; rename this"
    for module in package.modules:
        if module.name.lower() == RUNTIME:
            problems.add(module.tree.at("module"), f"{message} module")
        elif module.name == package.last_name:
            for definition in module.definitions:
                if python_name(definition) == RUNTIME:
                    problems.add(definition.place, f"{message} type")
