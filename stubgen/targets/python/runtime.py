"""A package and all that it uses must run on one runtime: the installed one, or a copy.

Each runtime has its own `Node` class, so the nodes of one are foreign to another.
"""

from __future__ import annotations

from stubgen_runtime.v1 import RELEASE

from ... import snapshot
from ...common.errors import Place, Problems
from ...model import Field, Package, SetOf, inner_types, reads_as_list
from ...naming.python import python_name

RUNTIME = "stubgen_runtime"
"""The installed runtime's name, and that of its copy inside a package."""

_FIRST_KEYS = {
    *("doc", "base", "key", "fields", "refine", "final", "abstract", "sealed", "kind"),
    *("eq", "params", "from", "check", "custom_new", "methods", "properties"),
    *("statics", "renamed_from", "payload", "of", "exact", "where", "type", "default"),
    *("derive", "kw_only", "structural", "scope", "exports", "stored_as", "encoding"),
}
"""The keys of types, views and fields in release 0.1. Any other needs a later runtime."""
_LATER_METHODS = "__build_eq__", "__build_ne__", "__substitute__"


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


def _runs_on_first_runtime(package: Package) -> bool:
    """Whether the schema says only what release 0.1 knew."""
    methods = {name for node in package.nodes for name in node.methods}
    return (
        snapshot.class_keys(package) <= _FIRST_KEYS
        and methods.isdisjoint(_LATER_METHODS)
        and all(_has_first_values(f) for n in package.nodes for f in n.declared)
    )


def _has_first_values(field: Field) -> bool:
    return (
        field.structural in (None, "ignore", "def", "def_pattern")
        and (field.scope in ("rest", "none") or not field.reach)
        and not reads_as_list(field.type)
        and not any(isinstance(part, SetOf) for part in inner_types(field.type))
    )


def too_old(package: Package) -> str | None:
    """What a package says if its runtime is older than its generator, as one can be."""
    if holds_runtime(package):
        return None
    if shares_first_runtime(package) and _runs_on_first_runtime(package):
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
