"""Copy files of a git revision into a scratch folder."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from ..common.errors import BadInput
from ..common.files import SCHEMA_SUFFIXES

_NEITHER = "this is not a file, a folder or a git revision"


class Revision:
    """`folder` stands for the root of the repository that holds `near`."""

    def __init__(self, name: str, near: Path, folder: Path) -> None:
        self.name = name
        self.folder = folder
        self.root = next(path for path in (near, *near.parents) if path.is_dir())
        self.root = Path(self._line("rev-parse", "--show-toplevel"))
        self._tree = self._line(
            "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{tree}}"
        )

    def locate(self, path: Path) -> Path:
        """Where a path of the working tree lies in `folder`."""
        return self.folder / os.path.relpath(path.resolve(), self.root)

    def label(self, path: Path) -> str:
        """A path in `folder`, as git spells it."""
        return f"{self.name}:{Path(os.path.relpath(path, self.folder)).as_posix()}"

    def fetch(self, path: Path, listing: bool = True) -> bool:
        """Copy out a file, or a folder's schema files. Returns whether it exists."""
        inside = Path(os.path.relpath(path, self.folder))
        if ".." in inside.parts or not inside.as_posix().isprintable():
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
                names = self._git("ls-tree", "-z", "--name-only", tree).split(b"\0")
                for name in map(os.fsdecode, names):
                    if name.lower().endswith(SCHEMA_SUFFIXES):
                        self.fetch(copy / name, listing=False)
            case _:
                return False
        return True

    def _line(self, *arguments: str) -> str:
        return os.fsdecode(self._git(*arguments)).removesuffix("\n")

    def _git(self, *arguments: str, given: str = "") -> bytes:
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self.root,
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
            raise BadInput.about(self.name, f"{_NEITHER}; {advice}")
        return done.stdout
