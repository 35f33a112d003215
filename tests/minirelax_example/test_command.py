"""`python -m minirelax`."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import minirelax
import pytest
from minirelax.__main__ import main
from minirelax_example.support import script

FOLDER = Path(minirelax.__file__).parent
TEXT = script('x: R.Tensor(("n",), "float32"), größe: T.int64', "return n * größe, x")
INPUTS = '[{"tensor": [3], "dtype": "float32"}, {"int": 2}]'


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(verb, text, *options):
        if text is not None:
            Path("p").write_bytes(text if isinstance(text, bytes) else text.encode())
        try:
            status = main([verb, "p", *options])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return command


def test_the_readme_shows_what_its_commands_print():
    readme = (FOLDER / "README.md").read_text(encoding="utf-8")
    session = readme.split("```console\n")[1].split("```")[0]
    steps = [step.partition("\n") for step in session.split("$ python ")[1:]]
    assert len(steps) == 3
    for line, _, expected in steps:
        done = subprocess.run(
            [sys.executable, *shlex.split(line)],
            cwd=FOLDER.parent,
            capture_output=True,
            text=True,
            check=False,
        )
        assert (done.stdout, done.returncode) == (expected, int('"error"' in expected))


def test_the_python_in_the_readme_runs(monkeypatch):
    monkeypatch.chdir(FOLDER.parent)
    readme = (FOLDER / "README.md").read_text(encoding="utf-8")
    exec(readme.split("```python\n")[1].split("```")[0], {})  # noqa: S102


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_run(command, encoding):
    saved = TEXT.replace("\n", "\r\n").encode(encoding)
    status, out, _ = command("run", saved, "--inputs", INPUTS)
    result = {"tuple": [{"int": 6}, {"tensor": [3], "dtype": "float32"}]}
    assert (status, json.loads(out)) == (0, {"result": result, "heap_slots": 3})


def test_lowered_text_runs_as_its_source_does(command):
    status, lowered, _ = command("print", TEXT, "--lowered")
    assert status == 0 and "vm.builtin.match_shape" in lowered
    assert command("run", lowered, "--inputs", INPUTS) == command(
        "run", TEXT, "--inputs", INPUTS
    )


def test_an_infinity_is_valid_json_both_ways(command):
    text = script("f: T.float32", "return f * 2")
    _, out, _ = command("run", text, "--inputs", '[{"float": "-inf"}]')
    assert json.loads(out)["result"] == {"float": "-inf"}


def test_a_failure_at_run_time(command):
    status, out, _ = command("run", TEXT)
    message = "main takes 2 argument(s), and got 0"
    assert (status, json.loads(out)) == (1, {"error": "TypeError", "message": message})


@pytest.mark.parametrize(
    ("text", "inputs", "message"),
    [
        (script("", "return k"), "[]", "p:3:12: unknown name 'k'"),
        (None, "[]", "p: No such file or directory"),
        (b"\x80", "[]", "p: 'utf-8' codec can't decode"),
        (
            "@I.ir_module\nclass M:\n  @R.function\n  def f():\n    return 1",
            "[]",
            "p: the module has no @R.function named main",
        ),
        (TEXT, "[", "--inputs: Expecting value"),
        (TEXT, '{"int": 1}', "--inputs: expected a list"),
        (TEXT, '[{"int": 1.5}]', '{"int": 1.5} is not a value'),
        (TEXT, '[{"int": true}]', '{"int": true} is not a value'),
        (TEXT, '[{"tensor": [-1], "dtype": "float32"}]', "is not a value"),
        (TEXT, '[{"tensor": [1], "dtype": "object"}]', "is not a value"),
    ],
)
def test_bad_input(command, text, inputs, message):
    status, out, err = command("run", text, "--inputs", inputs)
    assert (status, out) == (2, "") and message in err
