"""The example is strictly typed, with nothing hidden from the checkers."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/miniml"


def test_it_has_no_cast_and_no_suppression():
    sources = [path.read_text(encoding="utf-8") for path in EXAMPLE.glob("*.py")]
    assert sources
    assert not re.search(r"cast\(|# *(type|pyright|noqa)\b", "\n".join(sources))


@pytest.mark.slow
def test_strict_pyright_finds_nothing(tmp_path):
    """`make lint` runs strict mypy on it."""
    paths = [str(ROOT / "runtime"), str(ROOT / "examples")]
    config = tmp_path / "pyrightconfig.json"
    config.write_text(json.dumps({"typeCheckingMode": "strict", "extraPaths": paths}))
    command = [sys.executable, "-m", "pyright", "--outputjson", "-p", config]
    command += ["--pythonpath", sys.executable, *EXAMPLE.glob("*.py")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    report = json.loads(done.stdout)
    assert report["summary"]["filesAnalyzed"] >= len(list(EXAMPLE.glob("*.py")))
    assert report["generalDiagnostics"] == []
