"""Compare the wanted files with the disk, and make the changes.

`generate` and `check` share `plan`, so they cannot disagree. Only `apply` writes, and
its caller keeps other runs out of the folder meanwhile.
"""

from __future__ import annotations

import contextlib
import difflib
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .errors import BadInput, Place, Problems, Source
from .licence import Comments, Licence

_PARTIAL = ".ir-stubgen-partial"

DIRECTIVES = "# fmt: off\n# isort: off\n# ruff: noqa\n# ruff: noqa: PGH004"
"""A team's own style would undo ours, and `check` would then call the module stale.

PGH004 is the rule against the line before it, and the only one that it leaves on.
"""


@dataclass(frozen=True)
class Output:
    """What one command writes. Its header marks a file as ours to overwrite or delete."""

    opening: str
    signature: str
    patterns: tuple[str, ...]
    """Where leftovers could be."""
    origin: str = ""
    """If others share the folder, what the header of one of our leftovers names."""
    sequel: str = ""
    """What follows the header and any docstring, in a file that is more than those."""

    @property
    def comments(self) -> Comments:
        closing = "-->" if self.signature.endswith("-->") else ""
        return Comments(self.opening.split()[0], closing)

    def header(self, origin: str) -> str:
        return f"{self.opening} {origin} {self.signature}"

    def has_signed(self, text: str) -> bool:
        return bool(self._origin_of(text))

    def has_left(self, text: str) -> bool:
        """Whether a signed file that is not wanted is ours to delete."""
        return not self.origin or self._origin_of(text) == self.origin

    def _origin_of(self, text: str) -> str | None:
        """What the header names, if it is first or has only a licence above it.

        The first release wrote no licence, so a comment above its header is a user's, who
        has taken the file over. It wrote no sequel either, which tells the two apart.
        """
        mark, opening, signature, sequel = map(
            re.escape,
            (self.comments.opening, self.opening, self.signature, self.sequel),
        )
        line = rf"{opening} (.+) {signature}$"
        docstring = r'(?:"""(?s:.*?)\n\n)?'
        found = re.match(line, text, re.MULTILINE) or re.match(
            rf"(?:(?:{mark}.*)?\n)+?(?<=\n\n){line}\n(?:{docstring}{sequel}|\Z)",
            text,
            re.MULTILINE,
        )
        return found[1] if found else None

    def candidates(self, folder: Path) -> Iterator[Path]:
        found = (path for pattern in self.patterns for path in folder.glob(pattern))
        return (path for path in found if path.is_file())


# Any other subfolder may be another package's.
PACKAGE = Output(
    "# Generated from",
    "by `ir-stubgen generate`. Do not edit.",
    ("*.py", "stubgen_runtime/**/*.py"),
    sequel=DIRECTIVES.partition("\n")[0],
)
REFERENCE = Output(
    "<!-- Generated from", "by `ir-stubgen docs`. Do not edit. -->", ("*.md",)
)


class Folder(NamedTuple):
    """The generated files that a folder should hold, by name."""

    path: Path
    files: Mapping[str, str]
    kind: Output
    licence: Licence = Licence()
    """It goes above each of them."""


@dataclass(frozen=True)
class Change:
    path: Path
    old: str | None
    """`None` if the file is missing."""
    new: str | None
    """`None` if the file is left over."""

    @property
    def state(self) -> str:
        if self.old is None:
            return "missing"
        return "left over" if self.new is None else "stale"

    def diff(self) -> Iterator[str]:
        name = self.path.as_posix()
        lines = difflib.unified_diff(
            _lines(self.old),
            _lines(self.new),
            "/dev/null" if self.old is None else name,
            "/dev/null" if self.new is None else name,
        )
        for line in lines:
            yield line.removesuffix("\n")
            if not line.endswith("\n"):
                yield "\\ No newline at end of file"


def plan(folders: Iterable[Folder]) -> list[Change]:
    """What would bring each folder to its wanted files."""
    problems = Problems()
    changes = []
    for folder, files, kind, licence in folders:
        top = licence.above(kind.comments)
        wanted = {folder / name: top + text for name, text in files.items()}
        own = (p for p in kind.candidates(folder) if not _is_behind_link(p, folder))
        for path in sorted({*wanted, *own}):
            old, new = _read(path), wanted.get(path)
            if old == new or (old and new is None and not kind.has_left(old)):
                continue
            # The team's own tool may have put this same licence on an older file.
            bare = old.removeprefix(top.rstrip()).lstrip("\n") if old and top else old
            if bare is None or (kind.has_signed(bare) and not path.is_symlink()):
                changes.append(Change(path, old, new))
            elif new is not None:
                message = (
                    "ir-stubgen did not write this file, and will not overwrite it"
                )
                problems.add(Place(Source(str(path))), f"{message}; move it away")
    problems.raise_if_any()
    return changes


def apply(changes: Sequence[Change]) -> None:
    """Make every change or none: all is written aside first, then renamed into place."""
    with contextlib.ExitStack() as undo:
        try:
            for change in changes:
                path = change.path
                if change.new is not None:
                    _make_folder(path.parent, undo)
                    undo.callback(_remove, _partial(path))
                    _partial(path).unlink(missing_ok=True)
                    _partial(path).write_bytes(change.new.encode())
            # Deletions go first, in case the file system takes ir.py for IR.py.
            for change in sorted(changes, key=lambda change: change.new is not None):
                path = change.path
                undo.callback(_restore, change)
                _commit(change)
        except OSError as error:
            raise BadInput.about(path, f"cannot write it: {error.strerror}") from None
        undo.pop_all()
    sweep({change.path.parent for change in changes})


def tidy(folders: Iterable[Folder]) -> None:
    """Remove what a killed run left in these folders, though no file is stale."""
    for folder, _, kind, _ in folders:
        places = (Path(pattern).with_name(f".*{_PARTIAL}") for pattern in kind.patterns)
        found = (path for place in places for path in folder.glob(place.as_posix()))
        sweep({path.parent for path in found} | {*folder.glob("stubgen_runtime/**/")})


def was_interrupted(folders: Iterable[Path]) -> bool:
    return any(any(folder.glob(f".*{_PARTIAL}")) for folder in folders)


def holds(path: Path, text: str) -> bool:
    return _read(path) == text


def sweep(folders: Iterable[Path]) -> None:
    """Remove files that were written aside, and the folders that are then empty."""
    for folder in sorted(folders, reverse=True):
        for abandoned in folder.glob(f".*{_PARTIAL}"):
            _remove(abandoned)
        # Python would import an emptied folder as a namespace package.
        for emptied in (folder / "__pycache__", folder):
            _remove_if_empty(emptied)


def _is_behind_link(path: Path, folder: Path) -> bool:
    """Such a file really lies in some other package."""
    return any((folder / p).is_symlink() for p in path.relative_to(folder).parents[:-1])


def _commit(change: Change) -> None:
    path = change.path
    _forget_bytecode(path)  # Beforehand too, in case this run is killed in between.
    if change.new is None:
        path.unlink()
    else:
        os.replace(_partial(path), path)
    _forget_bytecode(path)


def _forget_bytecode(path: Path) -> None:
    # Python trusts its cache if the size and the second of the last change agree.
    for cached in path.parent.glob(f"__pycache__/{path.stem}.*.pyc"):
        _remove(cached)


def _restore(change: Change) -> None:
    if change.old is None:
        _remove(change.path)
    else:
        with contextlib.suppress(OSError, BadInput):
            if holds(change.path, change.old):
                return
            _partial(change.path).write_bytes(change.old.encode())
            os.replace(_partial(change.path), change.path)


def _make_folder(folder: Path, undo: contextlib.ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir(exist_ok=True)  # A run for a folder beside ours may need it too.
        undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def _remove(path: Path) -> None:
    with contextlib.suppress(OSError):
        path.unlink()


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name}{_PARTIAL}")


def _read(path: Path) -> str | None:
    """A file's text, whatever a checkout did to its line ends."""
    try:
        return path.read_bytes().decode("utf-8-sig", "replace").replace("\r\n", "\n")
    except FileNotFoundError:
        return "" if path.is_symlink() else None
    except OSError as error:
        raise BadInput.about(path, f"cannot use this path: {error.strerror}") from None


def _lines(text: str | None) -> list[str]:
    *whole, last = (text or "").split("\n")
    return [f"{line}\n" for line in whole] + [last] * bool(last)
