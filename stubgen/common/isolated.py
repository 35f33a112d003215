"""Run code that imports a user's library in a process of its own."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple


class Report(NamedTuple):
    lines: list[str]
    failure: str
    """Why the process ended, if that was too early."""


def run_probe(module: str, *arguments: str) -> Report:
    """Run a module of ours, which writes to the file that it is given first."""
    path = os.pathsep.join(filter(None, [*sys.path, os.getcwd()]))
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report")
        report.touch()
        process = subprocess.run(
            [sys.executable, "-P", "-m", module, report, *arguments],
            env=os.environ | {"PYTHONPATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        lines = report.read_text(encoding="utf-8").splitlines()
    output = process.stderr.decode(errors="replace").strip().splitlines()
    return Report(lines, output[-1] if output else f"exit status {process.returncode}")
