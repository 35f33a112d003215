"""`python -m miniml`."""

import shlex
import subprocess
import sys
from pathlib import Path

import miniml
import pytest
from miniml.__main__ import main

FOLDER = Path(miniml.__file__).parent


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Gives what the command prints, or else its error."""
    monkeypatch.chdir(tmp_path)

    def run(text):
        if text is not None:
            Path("p").write_bytes(text if isinstance(text, bytes) else text.encode())
        error, printed = main(["p"]), capsys.readouterr().out
        assert not (error and printed)
        return error or printed.removesuffix("\n")

    return run


def test_the_readme_shows_what_its_commands_print():
    readme = (FOLDER / "README.md").read_text(encoding="utf-8")
    session = readme.split("```console\n")[1].split("```")[0]
    steps = [step.partition("\n") for step in ("\n" + session).split("\n$ ")[1:]]
    assert len(steps) == 4
    for line, _, expected in steps:
        program, *arguments = shlex.split(line)
        if program == "cat":
            printed = (FOLDER.parent / arguments[0]).read_text(encoding="utf-8")
        else:
            command = [sys.executable, *arguments]
            done = subprocess.run(
                command, cwd=FOLDER.parent, capture_output=True, text=True, check=False
            )
            assert done.returncode == ("mistake" in line)
            printed = done.stdout + done.stderr
        assert printed.strip() == expected.strip()


@pytest.mark.parametrize("name", ["sum", "parity"])
def test_the_trace_is_that_of_the_golden_file(name, capsys):
    source = FOLDER / f"programs/{name}.ml"
    assert main([str(source), "--trace"]) is None
    golden = source.with_suffix(".trace").read_text(encoding="utf-8")
    assert capsys.readouterr().out == golden


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("let n = 5 in n-1 - -2 * 3", "10"),
        ("((), (1,), (True, fun() -> 1))", "((), (1,), (True, <fun>))"),
        ("let id = fun(x) -> x in (id(1), id(False))", "(1, False)"),
        ("match (1, -2) with | (0, _) -> 0 | (x, -2) -> x end", "1"),
        ("\ufeff# Größe\r\nlet\tgröße = 2 in\r\ngröße * größe\r\n", "4"),
    ],
)
def test_a_program_prints_its_value(run, text, value):
    assert run(text) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("let x = 1 in\n\nx +\n  True", "p:4: expected int, got bool"),
        ("let x = 1 in\r\nif x then 1 else 2", "p:2: expected bool, got int"),
        ("let x: bool =\n1 in x", "p:2: expected bool, got int"),
        ("let f = fun(b: bool) -> b in\nf(\n1)", "p:3: expected bool, got int"),
        ("match 1 with\n| 0 -> 0\n| (a, b) -> a\nend", "p:3: expected int, got (?"),
        ("let one = 1 in\nfun(x) -> x(x)", "p:2: expected ?2, got fun(?2) -> ?"),
        ("let n = 1 in\nmatch n with | 2 -> 3 end", "p:2: no pattern fits"),
        ("let x = in 1", "p: line 1, column 9: expected a name"),
        ("let total = 1 in\ntotl", "p: line 2, column 1: 'totl' is not in scope"),
        ("", "p: line 1, column 1: expected a name"),
        (b"\x80", "p: 'utf-8' codec can't decode"),
        (None, "p: [Errno 2] No such file or directory"),
    ],
)
def test_an_error_names_its_line(run, text, message):
    assert run(text).startswith(message)
