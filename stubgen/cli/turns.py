"""Make runs that share an output folder take turns.

A run holds its locks from before it reads its input until it has written, so the last
to write has the newest schema. The system frees the locks of a run that is killed.
"""

from __future__ import annotations

import getpass
import os
import signal
import sys
import tempfile
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click

_LOCK_FILES = 4096
"""Folders share this many, since a lock file cannot safely be deleted."""
_SILENT_SECONDS = 3


@contextmanager
def turn(folders: Iterable[Path]) -> Iterator[None]:
    """Wait until no other run works in these folders, which need not exist."""
    from filelock import FileLock, Timeout

    locks = {home / _lock_name(f): f for f in folders for home in _lock_homes()}
    with ExitStack() as held:
        for path in sorted(locks):  # One order for all, so that two runs cannot jam.
            with suppress(OSError):  # A sandbox may forbid one of the homes.
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                lock = FileLock(path)
                try:
                    held.enter_context(lock.acquire(timeout=_SILENT_SECONDS))
                except Timeout:
                    click.echo(f"Waiting for another run in {locks[path]}", err=True)
                    held.enter_context(lock)
        if threading.current_thread() is threading.main_thread():
            # As an exception, SIGTERM lets a write that is under way undo itself.
            before = signal.signal(signal.SIGTERM, lambda n, _: sys.exit(128 + n))
            held.callback(signal.signal, signal.SIGTERM, before or signal.SIG_DFL)
        yield


def _lock_homes() -> Iterator[Path]:
    """Two, since an editor and a terminal may differ in `TMPDIR`, or in `HOME`."""
    from platformdirs import user_cache_dir

    with suppress(OSError, KeyError, RuntimeError):  # A container's user has no name.
        yield Path(user_cache_dir("ir-stubgen"), "locks")
    with suppress(OSError):
        user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
        yield Path(tempfile.gettempdir(), f"ir-stubgen-locks-{user}")


def _lock_name(folder: Path) -> str:
    # In lower case, in case the file system takes `Src` for `src`.
    real = os.fsencode(os.path.realpath(folder).lower())
    return f"{zlib.crc32(real) % _LOCK_FILES}.lock"
