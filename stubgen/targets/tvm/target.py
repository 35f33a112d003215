"""The tvm-ffi target: classes that are registered in a host, where C++ sees them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path

from ...common.errors import Problems
from ...common.write import PACKAGE, Folder
from ...model import Package
from .. import Bindings
from ..python.render import render
from .bindings import render_bindings
from .dialect import dialect_for
from .host import STANDALONE, Host, load_host
from .mirrors import is_mirror
from .rules import check_host


class TvmTarget:
    registers_in_host = True

    def host_for(self, requested: str | None) -> str:
        return requested or STANDALONE

    def refusal(self, used: Package, user: Package) -> str | None:
        """A package for a host can be extended only for the same host."""
        host = used.options.host
        same_target = user.options.target == used.options.target
        if same_target and host in (STANDALONE, user.options.host):
            return None
        flags = "" if host == STANDALONE else f" --host {host}"
        return (
            f"{used.name} is generated with --target tvm-ffi{flags}, "
            f"so {user.name} must be too"
        )

    def check(self, package: Package, problems: Problems) -> None:
        check_host(package, self._host(package), problems)

    def render(
        self, package: Package, folder: Path, on_definition: Callable[[], object]
    ) -> list[Folder]:
        files = render(package, on_definition, dialect_for(self._host(package)))
        return [Folder(folder, files, PACKAGE)]

    def bind(
        self, package: Package, wanted: Bindings, rendered: Mapping[str, Folder]
    ) -> list[Folder]:
        return render_bindings(package, self._host(package), wanted, rendered)

    def _host(self, package: Package) -> Host:
        """The host, which knows whether the package's bases can be extended."""
        bases = [n.base for n in package.nodes if n.base and is_mirror(n.base)]
        keys = (key for base in bases for key in (base.key, *base.renamed_from))
        return load_host(self.host_for(package.options.host), keys)
