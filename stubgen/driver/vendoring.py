"""Copy into a package the parts of the installed runtime that its target can use."""

from __future__ import annotations

import ast
import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from ..common.errors import BadInput
from ..common.write import PACKAGE, Folder, Output
from ..model import Package
from ..targets.python.runtime import RUNTIME, runtime_holder
from ..targets.python.text import header

_QUIET = "# mypy: ignore-errors"
"""As for an installed library. `testing` imports hypothesis, which a user may lack."""

_ENTRIES = {
    # `tvm` itself is the bridge, which converts Python's nodes.
    "python": ("_*", "v1.py", "testing/*", "tvm/__init__.py"),
    # The other engines and the stored formats refuse a host's nodes.
    "tvm-ffi": ("tvm/*", "_engines/dispatch.py", "_passes/recursion.py"),
}
"""The modules that each target can use. What they import comes with them."""
_SEAMS = {"tvm-ffi": "tvm/v1.py"}
"""For a target that can extend another, the file which shows that a copy has its part."""
_ADDITION = Output(PACKAGE.opening, PACKAGE.signature, ())
"""Files that go into the package of another run, where nothing is ours to delete."""


def with_runtimes(
    rendered: Mapping[Package, Folder], project: Sequence[Path]
) -> dict[Package, Folder]:
    """The folders of a run's packages, with the copies of the runtime that they need.

    An extension runs on the copy in the package that it uses, so it adds its target's part
    there. The owner keeps that part from then on, since it cannot know its extensions.
    `project` has the folders in which a package of another run may be added to.
    """
    folders = dict(rendered)
    for package, own in rendered.items():
        holder = runtime_holder(package)
        if not holder:
            continue
        targets = [package.options.target]
        if holder is package:
            targets += [each for each in _SEAMS if _has_part(own.path, each)]
        if holder in folders:
            files = {name: text for t in targets for name, text in _files(t).items()}
            old = folders[holder]
            folders[holder] = old._replace(files={**old.files, **files})
        elif holder.options.target != package.options.target:
            home = Path(holder.modules[0].tree.source.name).parent
            if not _has_part(home, package.options.target):
                _check_in_project(holder, home, package, project)
                files = _files(package.options.target)
                missing = {n: t for n, t in files.items() if not (home / n).exists()}
                folders[holder] = Folder(home, missing, _ADDITION, own.licence)
    return folders


def _has_part(package: Path, target: str) -> bool:
    return target in _SEAMS and os.path.isfile(package / RUNTIME / _SEAMS[target])


def _check_in_project(
    holder: Package, home: Path, user: Package, project: Sequence[Path]
) -> None:
    if home not in (folder.joinpath(*holder.name.split(".")) for folder in project):
        raise BadInput.about(
            home / RUNTIME,
            f"{user.name} would run on this copy of the runtime, which lacks the part for "
            f"{user.options.target}; name the project of {holder.name} with --config, "
            f"and install {holder.name} again afterwards",
        )


@cache
def _files(target: str) -> dict[str, str]:
    """Path in the package to text."""
    sources = dict(_sources(resources.files(RUNTIME), ""))
    entries = _ENTRIES[target]
    wanted = [p for p in sources if any(fnmatchcase(p, entry) for entry in entries)]
    for path in wanted:
        wanted += (sources.keys() & set(_imports(path, sources[path]))) - set(wanted)
    top = f"{header(RUNTIME)}\n{_QUIET}\n"
    return {f"{RUNTIME}/{path}": top + sources[path] for path in sorted(wanted)}


def _sources(folder: Traversable, path: str) -> Iterator[tuple[str, str]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _sources(entry, f"{path}{entry.name}/")
        elif entry.name.endswith(".py"):
            yield path + entry.name, entry.read_text(encoding="utf-8")


def _imports(path: str, text: str) -> Iterator[str]:
    """The files of the runtime that a module may need, among some that do not exist."""
    folder = posixpath.dirname(path)
    yield from (posixpath.join(folder, "__init__.py"), "__init__.py")
    tree = ast.parse(text)
    # Lazy imports are found under `TYPE_CHECKING`. Those of the top `__init__` are
    # skipped, since it lists every layer there.
    for node in tree.body if path == "__init__.py" else ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            steps = [*[".."] * (node.level - 1), *(node.module or "").split(".")]
            for name in ("", "__init__", *(alias.name for alias in node.names)):
                yield posixpath.normpath(posixpath.join(folder, *steps, name)) + ".py"
