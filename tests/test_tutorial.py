"""The tutorial, followed from an empty folder."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_tutorial_ends_with_the_example_and_its_tests_passing(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path}

    def run(*command):
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    session = output = ""
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", page):
        if named := re.match(r"# ([\w/]+\.\w+)\n", block):
            (tmp_path / named[1]).write_text(block[named.end() :], encoding="utf-8")
        elif language == "sh":
            output += run("sh", "-ec", block)
        else:
            session += block
            run("python", "-c", session)
    assert "3 passed" in output

    def files(folder):
        return {p.name: p.read_text("utf-8") for p in folder.iterdir() if p.is_file()}

    assert files(tmp_path / "lam") == files(ROOT / "examples/lam")
