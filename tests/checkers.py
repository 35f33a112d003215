"""Run mypy and pyright, and compare what they flag with the lines marked `# wrong`.

A place is a file's name and a line number.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def wrong_lines(name, program):
    lines = enumerate(program.splitlines(), 1)
    return {(name, number) for number, line in lines if line.endswith("# wrong")}


def mypy_errors(folder, *arguments):
    """The message at each place that mypy flags, when it runs in `folder`."""
    found = re.findall(r"(?m)^(.+?):(\d+): error(.*)", _run(folder, "mypy", *arguments))
    return {(Path(file).name, int(line)): message for file, line, message in found}


def pyright_errors(folder, *arguments):
    """The same for pyright, with its warnings."""
    options = "--outputjson", "--pythonpath", sys.executable
    report = json.loads(_run(folder, "pyright", *options, *arguments))
    return {
        (Path(each["file"]).name, each["range"]["start"]["line"] + 1): each["message"]
        for each in report["generalDiagnostics"]
    }


def _run(folder, *command):
    command = [sys.executable, "-m", *command]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    )
    print(done.stderr)  # pytest shows this if a test fails.
    return done.stdout
