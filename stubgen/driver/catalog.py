"""Finds the packages that `uses` names, and resolves their snapshots. None is imported."""

from __future__ import annotations

import dataclasses
import importlib.util
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from .. import snapshot
from ..common import files
from ..common.errors import BadInput, Place, Problems, Source, quote
from ..common.ordering import spell_cycle
from ..model import Options, Package
from ..naming.python import is_import_path
from ..resolve import resolve
from ..schema.validate import Document, validate
from ..targets.python.runtime import RUNTIME, check_runtime


class Catalog:
    """Looks in this run's own output, then in `folders`, then on `sys.path`."""

    def __init__(self, problems: Problems, folders: Sequence[Path] = ()) -> None:
        self.problems = problems
        self.pending: dict[str, Callable[[], Package | None]] = {}
        """Resolves a package of this run, whose files on disk may be stale."""
        self._folders = folders
        self._known: dict[str, Package | None] = {}
        self._trail: list[str] = []

    def find(self, name: str, place: Place) -> Package | None:
        """The package, or `None` once the reason is reported."""
        if name in self._trail:
            cycle = spell_cycle(self._trail[self._trail.index(name) :])
            advice = "the files of one package see one another without 'uses'"
            self.problems.add(place, f"packages use one another: {cycle}; {advice}")
            return None
        if name not in self._known:
            self._trail.append(name)
            try:
                make = self.pending.get(name)
                self._known[name] = make() if make else self._read(name, place)
            except BadInput as error:
                self.problems.found += error.problems
                self._known[name] = None
            self._trail.pop()
        return self._known[name]

    def _read(self, name: str, place: Place) -> Package | None:
        folders = list(self._candidates(name)) if is_import_path(name) else []
        for folder in folders:
            if (folder / snapshot.FILE_NAME).is_file():
                source = files.read(folder / snapshot.FILE_NAME)
                seam = folder / RUNTIME / "v1.py"
                copy = files.read(seam) if seam.is_file() else None
                return self.from_snapshot(name, source, copy)
        if any((folder / "__init__.py").is_file() for folder in folders):
            message = (
                f"{name} is not a generated package; it has no {snapshot.FILE_NAME}"
            )
        else:
            advice = "generate or install it first"
            hint = self.problems.suggest(name, [*self.pending, "stubgen_ir"], advice)
            message = f"cannot find the package {quote(name)}{hint}"
        self.problems.add(place, message)
        return None

    def from_snapshot(
        self, name: str, source: Source, seam: Source | None = None
    ) -> Package:
        """`seam` is the `v1.py` of the runtime that the package carries, if any."""
        documents = [validate(tree, self.problems) for tree in snapshot.parse(source)]
        options = dataclasses.replace(
            snapshot.options(source),
            vendor_runtime=seam is not None,
            has_first_runtime=seam is not None and "RELEASE" not in seam.text,
        )
        return self._resolve(name, options, documents)

    def resolve(
        self, name: str, options: Options, documents: Sequence[Document]
    ) -> Package:
        """A package's model, with the packages that it uses found here."""
        package = self._resolve(name, options, documents)
        if package.has_syntax:
            from ..resolve.grammar import check_grammar  # Most schemas need none of it.

            check_grammar(package, self.problems)
        return package

    def _resolve(
        self, name: str, options: Options, documents: Sequence[Document]
    ) -> Package:
        """The grammar of a snapshot was checked when its package was generated."""
        package = resolve(name, options, documents, self.find, self.problems)
        check_runtime(package, self.problems)
        return package

    def _candidates(self, name: str) -> Iterator[Path]:
        top, *rest = name.split(".")
        yield from (folder.joinpath(top, *rest) for folder in self._folders)
        try:
            # Only for a dotted name would `find_spec` import anything.
            found = importlib.util.find_spec(top)
        except ValueError:
            return
        for location in (found and found.submodule_search_locations) or ():
            yield Path(location, *rest)
