"""Refuses a package that would hide another module from `import`, or be hidden.

It also refuses outputs that would take one another's place.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from .. import snapshot
from ..common.errors import BadInput, Place, Problems, Source
from ..common.standard import PARTLY_STANDARD_MODULES, STANDARD_MODULES
from ..common.write import Folder
from ..model import Package
from ..targets.python.runtime import RUNTIME

_NEEDED = {*STANDARD_MODULES, RUNTIME, "stubgen", "stubgen_templates"}


def check_shadowing(packages: Mapping[Path, Package]) -> None:
    """`packages` is by folder. Python takes a folder before a file of its name."""
    problems = Problems()
    folders = set(map(os.path.abspath, packages))
    for folder, package in packages.items():
        top = package.name.partition(".")[0]
        rival = folder.with_suffix(".py")
        advice = "give the package another name, with --package or in its table"
        # A Python that lacks the module may have generated it, and goes on using it.
        exists = os.path.isfile(folder / snapshot.FILE_NAME)
        if top in _NEEDED and not (exists and top in PARTLY_STANDARD_MODULES):
            message = f"a package named {top} would hide the installed module {top}"
            problems.add(Place(Source(str(folder))), f"{message}; {advice}")
        elif os.path.isfile(rival):
            message = f"the package {package.name} would hide this file from imports"
            problems.add(Place(Source(str(rival))), f"{message}; move it, or {advice}")
        for module in package.modules:
            inner = folder / module.name
            if os.path.abspath(inner) in folders or os.path.isfile(
                inner / "__init__.py"
            ):
                problems.add(
                    module.tree.at("module"),
                    f"the package in {inner} would hide the module {module.name} "
                    "from imports; rename one",
                )
    problems.raise_if_any()


def check_overlap(outputs: Iterable[Folder]) -> None:
    """Two outputs that share a file would overwrite each other on every run."""
    taken: set[str] = set()
    for folder, files, *_ in outputs:
        paths = {os.path.realpath(folder / name): folder / name for name in files}
        if shared := sorted(paths.keys() & taken):
            raise BadInput.about(
                paths[shared[0]],
                "two outputs would write this file; give each a place of its own",
            )
        taken |= paths.keys()
