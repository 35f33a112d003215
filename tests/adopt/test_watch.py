import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from stubgen.cli.watch import saves
from stubgen.driver.jobs import Job


@pytest.fixture
def watcher(project):
    """The running command, and a function that gives the output of its next run."""
    project(
        {
            "pyproject.toml": "[tool.ir-stubgen.lam]\nschema = 'schema'\n",
            "schema/a.yaml": "types: {A: {base: Missing}}",
        }
    )
    # A background job would inherit a SIGINT that is ignored.
    code = """if True:
        import signal, stubgen.cli
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stubgen.cli.main(["generate", "--watch"])
    """
    command = [sys.executable, "-c", code]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        lines = queue.Queue()
        reader = threading.Thread(target=lambda: [*map(lines.put, process.stdout)])
        reader.start()

        def next_run():
            last = "Watching for changes. Ctrl-C stops.\n"
            return "".join(iter(lambda: lines.get(timeout=120), last))

        try:
            yield process, next_run
        finally:
            process.kill()
            reader.join()


def save(path, text):
    """As editors do: beside the file, and then over it."""
    Path(f"{path}~").write_text(text)
    os.replace(f"{path}~", path)


def test_it_follows_every_change_and_survives_errors(watcher):
    process, next_run = watcher
    assert "schema/a.yaml:1:19: " in next_run()

    save("schema/a.yaml", "types: {A: }")
    assert "wrote lam/a.py" in next_run()

    save("schema/b.yml", "types: {B: {base: A}}")
    assert "wrote lam/b.py" in next_run()

    shutil.copytree("schema", "kept")
    os.rename("schema", "gone")
    assert "schema: cannot read it" in next_run()
    os.rename("kept", "schema")
    assert next_run() == "Up to date.\n"

    os.remove("schema/b.yml")
    assert "removed lam/b.py" in next_run()

    save("pyproject.toml", "[tool.ir-stubgen.lam")
    assert "this is not TOML" in next_run()
    save("pyproject.toml", "[tool.ir-stubgen.lam]\nschema = 'gone/a.yaml'\n")
    assert next_run() == "Up to date.\n"
    save("gone/a.yaml", "types: {Moved: }")
    assert "wrote lam/a.py" in next_run()
    assert "class Moved" in Path("lam/a.py").read_text()

    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=120) == 0


def test_a_save_during_a_run_is_not_lost(project, monkeypatch):
    project({"a.yaml": ""})
    monkeypatch.setattr("watchfiles.watch", lambda *_, **__: pytest.fail("it waited"))
    runs = saves(lambda: [Job((Path("a.yaml"),))])
    next(runs)
    save("a.yaml", "doc: Saved while the first run was going.")
    assert next(runs, "stopped") is None


@pytest.mark.parametrize("name", ["LICENSE", "other/pyproject.toml"])
def test_it_follows_the_licence_and_every_project(project, monkeypatch, name):
    project({"a.yaml": "", name: ""})
    monkeypatch.setattr("watchfiles.watch", lambda *_, **__: pytest.fail("it waited"))
    job = Job((Path("a.yaml"),), header_file=Path("LICENSE"))
    runs = saves(lambda: [job], [Path("other/pyproject.toml")])
    next(runs)
    save(name, "# Changed.")
    assert next(runs, "stopped") is None
