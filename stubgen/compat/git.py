"""Copy files of a git revision into a scratch folder."""

from __future__ import annotations

import os
import subprocess
from functools import cached_property
from pathlib import Path

from .. import snapshot
from ..common.errors import BadInput
from ..common.files import SCHEMA_SUFFIXES
from ..targets.python.runtime import RUNTIME

_NEITHER = "this is not a file, a folder or a git revision"
_LOCATORS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE")


class Revision:
    """`folder` stands for the root of the repository that holds `near`."""

    def __init__(
        self, name: str, near: Path, folder: Path, *, is_submodule: bool = False
    ) -> None:
        self.name = name
        self.folder = folder
        self._subject = f"{name} in the submodule {near}" if is_submodule else name
        self.root = self._find_root(near, is_submodule).resolve()

    @cached_property
    def _tree(self) -> str:
        verify = "rev-parse", "--verify", "--quiet", "--end-of-options"
        return self._line(*verify, f"{self._line(*verify, self.name)}^{{tree}}")

    def _find_root(self, near: Path, is_submodule: bool) -> Path:
        """Also settles where git runs, and with what environment.

        A hook is given `GIT_DIR`, with which git takes any folder that it runs in for
        the root. So that counts only where `near` is in no repository of its own.
        """
        if is_submodule or not {"GIT_DIR", "GIT_WORK_TREE"} <= os.environ.keys():
            self._cwd = next(path for path in (near, *near.parents) if path.is_dir())
            self._env = {k: v for k, v in os.environ.items() if k not in _LOCATORS}
            try:
                return Path(self._line("rev-parse", "--show-toplevel"))
            except BadInput:
                if "GIT_DIR" not in os.environ:
                    raise
        self._cwd, self._env = Path.cwd(), dict(os.environ)
        if self._line("rev-parse", "--is-bare-repository") == "true":
            return self._cwd
        return Path(self._line("rev-parse", "--show-toplevel"))

    def locate(self, path: Path) -> Path:
        """Where a path of the working tree lies in `folder`."""
        # A link inside the repository leads where it did in this revision.
        whole = path.absolute()
        for start in reversed(whole.parents):
            rest = whole.relative_to(start)
            if start.resolve().is_relative_to(self.root) and ".." not in rest.parts:
                found = self.folder / start.resolve().relative_to(self.root) / rest
                if self.fetch(found):
                    return found
        return self.folder / os.path.relpath(path.resolve(), self.root)

    def label(self, path: Path) -> str:
        """A path in `folder`, as git spells it."""
        return f"{self.name}:{Path(os.path.relpath(path, self.folder)).as_posix()}"

    def fetch(self, path: Path, listing: bool = True) -> bool:
        """Copy out a file, or a folder's schema files. Returns whether it exists."""
        inside = Path(os.path.relpath(path, self.folder))
        if ".." in inside.parts or "\n" in str(inside):
            return False
        request = f"{self._tree}:{'/'.join(inside.parts)}\n"
        answer = self._git("cat-file", "--batch", "--follow-symlinks", given=request)
        header, _, content = answer.partition(b"\n")
        copy = self.folder / inside
        match os.fsdecode(header).split():
            case [_, "blob", size] if size.isdigit():
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(content[: int(size)])
            case [tree, "tree", size] if size.isdigit() and listing:
                copy.mkdir(parents=True, exist_ok=True)
                names = self._git(
                    "ls-tree", "--full-tree", "-z", "--name-only", tree
                ).split(b"\0")
                for name in map(os.fsdecode, names):
                    if name.lower().endswith(SCHEMA_SUFFIXES):
                        self.fetch(copy / name, listing=False)
            case _:
                holders = (s for s in self._submodules if copy.is_relative_to(s.folder))
                return any(holder.fetch(copy, listing) for holder in holders)
        return True

    def copy_snapshots(self) -> None:
        """Copy out what `uses` reads of each generated package that is committed."""
        for path in self._entries:
            if path.name == snapshot.FILE_NAME or path.match(f"{RUNTIME}/v1.py"):
                self.fetch(self.folder / path)
        for submodule in self._submodules:
            # Any other may be a shallow clone, which lacks the commit.
            if submodule._git("ls-files", "--", f":(glob)**/{snapshot.FILE_NAME}"):
                submodule.copy_snapshots()

    @cached_property
    def _entries(self) -> dict[Path, list[str]]:
        """The mode, the kind and the hash of each file."""
        listing = os.fsdecode(self._git("ls-tree", "--full-tree", "-rz", self._tree))
        rows = (row.partition("\t") for row in listing.split("\0") if row)
        return {Path(name): head.split() for head, _, name in rows}

    @cached_property
    def _submodules(self) -> list[Revision]:
        """Those that are checked out, each at the commit that this revision records."""
        return [
            Revision(commit, self.root / path, self.folder / path, is_submodule=True)
            for path, (_, kind, commit) in self._entries.items()
            if kind == "commit" and (self.root / path / ".git").exists()
        ]

    def _line(self, *arguments: str) -> str:
        return os.fsdecode(self._git(*arguments)).removesuffix("\n")

    def _git(self, *arguments: str, given: str = "") -> bytes:
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self._cwd,
                env=self._env,
                input=os.fsencode(given),
                capture_output=True,
                check=False,
            )
        except OSError as error:
            message = f"there is no such file, and git does not run: {error.strerror}"
            raise BadInput.about(self.name, message) from None
        if done.returncode:
            output = done.stderr.decode(errors="replace").partition("\n")[0]
            advice = (
                f"git says: {output}" if output else "a shallow clone must fetch it"
            )
            raise BadInput.about(self._subject, f"{_NEITHER}; {advice}")
        return done.stdout
