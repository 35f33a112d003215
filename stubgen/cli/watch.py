"""Runs a command again whenever one of its inputs is saved.

watchfiles only says when to look. What decides is whether the inputs differ from those
of the last run, so a save during a run is not lost and our own output starts none.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import watchfiles

from ..common import files
from ..common.errors import BadInput
from ..driver.jobs import Job, find_pyproject

_LOOK_ANYWAY_MS = 1000

_Stamps = dict[Path, tuple[int, ...] | None]


def saves(
    select: Callable[[], Sequence[Job]], projects: Sequence[Path] = ()
) -> Iterator[None]:
    """Yields at once, and then after each change to the jobs or to the files they read."""
    look = partial(_stamps, select, projects)
    while True:
        seen = look()
        yield
        while look() == seen:
            _wait(seen, look)


def _wait(seen: _Stamps, look: Callable[[], _Stamps]) -> None:
    # Folders rather than files, since an editor may save by replacing the file.
    folders = {Path(os.path.realpath(path)).parent for path in seen}
    with suppress(FileNotFoundError):  # A checkout took a folder away just now.
        for _ in watchfiles.watch(
            *filter(os.path.isdir, folders),
            watch_filter=None,
            recursive=False,
            rust_timeout=_LOOK_ANYWAY_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            if look() != seen:
                return


def _stamps(select: Callable[[], Sequence[Job]], projects: Sequence[Path]) -> _Stamps:
    paths = [*projects, find_pyproject() or Path("pyproject.toml")]
    with suppress(BadInput):  # The run reports it.
        jobs = select()
        paths += [job.header_file for job in jobs if job.header_file]
        for schema in (path for job in jobs for path in job.schema):
            with suppress(BadInput, OSError):
                paths += files.schema_files([schema])
    return {path: _stamp(path) for path in paths}


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
