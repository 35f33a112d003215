import subprocess
import sys
import textwrap

import pytest


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Work in an empty folder. `project({path: text})` writes files there."""
    monkeypatch.chdir(tmp_path)

    def write(texts):
        for name, text in texts.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")

    return write


@pytest.fixture
def contents(tmp_path):
    """The bytes of every file in the test's folder, by path."""

    def read():
        files = (path for path in tmp_path.rglob("*") if path.is_file())
        return {p.relative_to(tmp_path).as_posix(): p.read_bytes() for p in files}

    return read


@pytest.fixture(scope="session")
def python():
    """Run code in a new process. `bare=True` leaves it only the standard library."""

    def run(code, *, bare=False, cwd=None):
        flags = ["-B", "-E", "-S"] if bare else ["-B"]
        command = [sys.executable, *flags, "-c", textwrap.dedent(code)]
        done = subprocess.run(
            command, cwd=cwd, capture_output=True, text=True, check=False
        )
        return done.stdout + done.stderr

    return run
