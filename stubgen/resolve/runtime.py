"""A package and all that it uses must run on one runtime: the installed one, or a copy.

Each runtime has its own `Node` class, so the nodes of one are foreign to another.
"""

from __future__ import annotations

from ..common.errors import Place
from ..model import RUNTIME, Package
from .context import Context


def check_runtime(context: Context) -> None:
    package = context.package
    uses = [
        (package.uses[name], module.tree.at("uses", index))
        for module in package.modules
        for index, name in enumerate(module.uses)
        if name in package.uses
    ]
    first: tuple[Package, Place] | None = None
    for used, place in uses:
        if package.vendor_runtime and used.runtime == RUNTIME:
            context.problems.add(
                place,
                f"{package.name} cannot vendor the runtime, because {_runs_on(used)}; "
                f"turn vendor_runtime off, or turn it on for {used.name} too",
            )
        elif first is None:
            first = used, place
        elif used.runtime != first[0].runtime:
            context.problems.add(
                place,
                f"{package.name} cannot mix two runtimes: {_runs_on(used)}; "
                "vendor neither package, or have one use the other",
                (first[1], _runs_on(first[0])),
            )
    if package.holds_runtime:
        _check_name_is_free(context)


def _runs_on(package: Package) -> str:
    kind = "installed" if package.runtime == RUNTIME else "vendored"
    return f"{package.name} runs on the {kind} {package.runtime}"


def _check_name_is_free(context: Context) -> None:
    message = f"{RUNTIME} is the name of the vendored runtime; rename this"
    for module in context.package.modules:
        if module.name.lower() == RUNTIME:
            context.problems.add(module.tree.at("module"), f"{message} module")
        elif module.name == context.package.last_name and RUNTIME in module.definitions:
            context.problems.add(module.definitions[RUNTIME].place, f"{message} type")
