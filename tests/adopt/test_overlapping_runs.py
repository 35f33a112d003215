"""Runs that overlap or are killed leave whole output, and no litter."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

SCHEMAS = {f"s/m{i}.yaml": f"types: {{A{i}: {{fields: {{x: int}}}}}}" for i in range(3)}
GENERATE = "generate s --out out --package p"
DOCS = "docs s --out out --package p"
IMPORT = "import asdl L.asdl --out out"
HEADER = "generate s --out {0} --package {0} --target tvm-ffi --cpp-header out/{0}.h"
PROGRAM = """
import os, select, sys
from stubgen.cli import main, turns
turns._SILENT_SECONDS = 0
replace, calls = os.replace, []
def stopping(*paths):
    calls.append(replace(*paths))
    if len(calls) == {stop_at}:
        print("stopped", flush=True)
        # A signal that came just before a blocking read would wait for its end.
        while not select.select([sys.stdin], [], [], 0.05)[0]:
            pass
os.replace = stopping
main()
"""


@pytest.fixture
def start(project):
    """Start a command. With `stop_at`, it waits for a line after that many renames."""
    project({**SCHEMAS, "L.asdl": "module L { e = A | B(e x) }"})
    runs = []

    def start(command, stop_at=0):
        program = [sys.executable, "-c", PROGRAM.format(stop_at=stop_at)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        runs.append(subprocess.Popen([*program, *command.split()], text=True, **pipes))
        assert not stop_at or runs[-1].stdout.readline() == "stopped\n"
        return runs[-1]

    yield start
    for run in runs:
        with run:
            run.kill()


def finish(run):
    run.communicate("\n")
    return run.returncode


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (GENERATE, GENERATE.replace("generate", "check")),
        (DOCS, f"{DOCS} --check"),
        (IMPORT, IMPORT),
        ("generate s --package out.p", GENERATE),
        (HEADER.format("a"), HEADER.format("b")),
    ],
)
def test_a_run_waits_for_one_that_is_writing(start, first, second):
    writing = start(first, stop_at=1)
    waiting = start(second)
    assert waiting.stderr.readline() == "Waiting for another run in out\n"
    assert (finish(writing), finish(waiting)) == (0, 0)


@pytest.mark.parametrize("variable", ["TMPDIR", "XDG_CACHE_HOME"])
def test_a_run_reads_its_schema_in_its_turn(start, monkeypatch, tmp_path, variable):
    writing = start(GENERATE, stop_at=1)
    monkeypatch.setenv(variable, str(tmp_path))
    Path("link").symlink_to("out")
    waiting = start(GENERATE.replace("out out", "out link"))
    assert "Waiting" in waiting.stderr.readline()
    Path("s/m0.yaml").write_text("types: {Newest: {}}")
    assert (finish(writing), finish(waiting)) == (0, 0)
    assert "class Newest" in Path("out/p/m0.py").read_text()


def test_sigterm_undoes_the_writing(start, contents):
    before = contents()
    run = start(GENERATE, stop_at=2)
    run.terminate()
    assert run.wait() == 128 + signal.SIGTERM
    assert contents() == before and not Path("out").exists()


@pytest.mark.parametrize("command", [f"{GENERATE} --vendor-runtime", "init out"])
def test_the_next_run_finishes_one_that_was_killed(start, cli, contents, command):
    run = start(command, stop_at=4)
    run.kill()
    run.wait()
    assert cli(*command.split()).exit_code == 0
    resumed = contents()
    Path("out").rename("resumed")
    assert cli(*command.split()).exit_code == 0
    assert {k: v for k, v in contents().items() if "resumed/" not in k} == resumed


def test_litter_goes_though_nothing_is_stale(start, cli, contents):
    cli(*GENERATE.split())
    before = contents()
    Path("out/p/stubgen_runtime/_core").mkdir(parents=True)
    for folder in ("out/p", "out/p/stubgen_runtime/_core"):
        Path(folder, ".a.py.ir-stubgen-partial").touch()
    assert cli(*GENERATE.split()).output == "Up to date.\n"
    assert contents() == before and not Path("out/p/stubgen_runtime").exists()
