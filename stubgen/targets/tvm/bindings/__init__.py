"""Rust and C++ bindings for a tvm-ffi package.

tvm-ffi's own generators write them from reflection, in the process `upstream`. The
modules `rust` and `cpp` say what to ask of it, and add what only the schema knows.
"""

from __future__ import annotations

import json
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ....common.errors import BadInput
from ....common.isolated import run_probe
from ....common.write import PACKAGE, Folder
from ....model import Package
from ... import Bindings
from ..host import Host
from . import cpp, rust


def render_bindings(
    package: Package, host: Host, wanted: Bindings, rendered: Mapping[str, Folder]
) -> list[Folder]:
    request: dict[str, object] = {}
    if wanted.rust:
        request["rust"] = rust.request(package, host)
    if wanted.cpp_header:
        request["cpp"] = cpp.request(package)
    answer = _ask_upstream(package, host, request, rendered)
    folders = []
    if wanted.rust:
        files = rust.render(package, host, answer["rust"])
        folders.append(Folder(wanted.rust, files, rust.OUTPUT))
    if header := wanted.cpp_header:
        files = {header.name: cpp.render(package, host, answer["cpp"])}
        folders.append(Folder(header.parent, files, cpp.output(package, host)))
    return folders


def _ask_upstream(
    package: Package,
    host: Host,
    request: Mapping[str, object],
    rendered: Mapping[str, Folder],
) -> Any:
    packages = package.with_uses
    externs = (e for p in packages for module in p.modules for e in module.externs)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "packages")
        for each in sorted(packages, key=lambda each: each.name):
            _install(each, root, rendered.get(each.name))
        whole = {
            **request,
            "root": str(root),
            "imports": [host.name, package.name],
            "externs": sorted({(e.import_path, e.qualname) for e in externs}),
        }
        path = Path(scratch, "request.json")
        path.write_text(json.dumps(whole), encoding="utf-8")
        report = run_probe(f"{__name__}.upstream", str(path))
    if not report.lines:
        message = f"cannot generate its bindings: {report.failure}"
        raise BadInput.about(package.name, message)
    return json.loads(report.lines[0])


def _install(package: Package, root: Path, rendered: Folder | None) -> None:
    """Copy a package under empty parents, so that importing it runs no user's code.

    One of this run is written as rendered, since its files on disk may be stale.
    """
    folder = root
    for part in package.name.split("."):
        folder /= part
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "__init__.py").touch()
    files = rendered.files if rendered else {}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    if "__init__.py" in files:  # Otherwise this run only adds to its runtime.
        return
    snapshots = {Path(module.tree.source.name) for module in package.modules}
    for home in (snapshot.parent for snapshot in snapshots):
        for source in PACKAGE.candidates(home):
            copy = folder / source.relative_to(home)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
