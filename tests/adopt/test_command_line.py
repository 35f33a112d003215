import os
import re
import shlex
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import click
import pytest
import yaml
from stubgen.cli import main
from stubgen.driver import pyproject

ROOT = Path(__file__).parents[2]
TABLE = "[tool.ir-stubgen.m]\nschema = 'm.yaml'\n"


def every_command(command=main, words=()):
    yield words, command
    for name, child in getattr(command, "commands", {}).items():
        yield from every_command(child, (*words, name))


COMMANDS = dict(every_command())


def test_version(cli):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert cli("--version").output == f"ir-stubgen {version}\n"


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_help_has_an_example_that_parses(cli, words):
    _, _, block = cli(*words, "--help").output.partition("  Example")
    examples = re.findall("(?m)^ +ir-stubgen ([^>#\n]*)", block.partition("\n\n")[0])
    assert examples
    for arguments in map(shlex.split, examples):
        assert tuple(arguments[: len(words)]) == words
        command = main
        while isinstance(command, click.Group):
            command = command.commands[arguments.pop(0)]
        command.make_context("example", arguments)


def test_help_imports_nothing_heavy(python):
    code = f"""
        import sys
        from stubgen.cli import main

        for words in {list(COMMANDS)}:
            main([*words, "--help"], standalone_mode=False)
        heavy = "pydantic", "jinja2", "black", "yaml", "watchfiles", "tvm_ffi"
        print([name for name in heavy if name in sys.modules])
    """
    assert python(code).splitlines()[-1] == "[]"


def test_the_manual_covers_every_command_flag_and_key():
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    for words, command in COMMANDS.items():
        assert " ".join(["ir-stubgen", *words]) in manual
        for option in command.params:
            if isinstance(option, click.Option):
                assert f"`{max(option.opts, key=len)}" in manual
    assert [key for key in pyproject.KEYS if f"| `{key}` |" not in manual] == []


def on_a_terminal(*arguments, **environment):
    reader, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    command = [sys.executable, "-m", "stubgen", *arguments]
    output = b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        with suppress(OSError):  # How Linux says that the other end is closed.
            while chunk := os.read(reader, 4096):
                output += chunk
    os.close(reader)
    return output.decode().replace("\r\n", "\n")


@pytest.mark.parametrize("text", ["types: {A: }", "types: {A: {base: B}}"])
def test_colour_is_for_terminals_that_want_it(cli, project, text):
    project({"m.yaml": text})
    piped = cli("check", "m.yaml").output
    coloured = on_a_terminal("check", "m.yaml")
    assert "\x1b[31m" in coloured
    assert click.unstyle(coloured) == piped
    assert on_a_terminal("check", "m.yaml", NO_COLOR="1") == piped


def test_a_long_run_shows_progress_only_on_a_terminal(cli, project):
    types = "".join(f"  T{i}:\n" for i in range(1500))
    project({"large.yaml": f"types:\n{types}", "small.yaml": "types: {A: }"})
    assert "100%" in on_a_terminal("generate", "large.yaml")
    assert "%" not in on_a_terminal("generate", "small.yaml")
    piped = cli("check", "large.yaml")
    assert (piped.exit_code, piped.stderr) == (0, "")


@pytest.fixture
def on_github(cli, monkeypatch, tmp_path):
    """Run a command, and return the lines of its output that GitHub would obey."""
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))

    def run(*arguments):
        output = cli(*arguments).output
        output = re.sub(r"(?ms)^::stop-commands::(\w+)\n.*?^::\1::\n", "", output)
        return re.findall(r"(?m)^\s*::.*", output)

    return run


def test_errors_are_annotated_from_the_repository_root(on_github, project, monkeypatch):
    project({"sub/a,b.yaml": "module: m\n100%: 1\ndoc: a\ndoc: b\n"})
    monkeypatch.chdir("sub")
    unknown, twice = on_github("generate", "a,b.yaml")
    assert unknown.startswith(
        "::error file=sub/a%2Cb.yaml,line=2,col=1,title=ir-stubgen::"
        "the file has unknown key '100%25'"
    )
    assert twice.endswith("%0Aa,b.yaml:3:1: note: the first is here")
    (missing,) = on_github("generate", "none.yaml")
    assert missing.startswith("::error title=ir-stubgen::none.yaml: cannot read it")


def test_stale_files_are_annotated_and_their_text_is_not_obeyed(on_github, project):
    schema = "doc: |\n  Top.\n  ::warning::not a command\n  %s\n"
    project({"pyproject.toml": TABLE, "m.yaml": schema % "Old."})
    assert on_github("generate") == []
    project({"m.yaml": schema % "New."})
    Path("m/py.typed").unlink()
    remedy = "To mend this, run: ir-stubgen generate"
    assert on_github("check")[2:] == [
        f"::error file=m/m.py,line=4,title=ir-stubgen::m.py is stale. {remedy}",
        f"::error file=m/py.typed,title=ir-stubgen::py.typed is missing. {remedy}",
    ]


def test_the_pre_commit_hook_fails_until_output_is_fresh(cli, project):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert not hook["pass_filenames"]
    _, *arguments = shlex.split(hook["entry"])
    project({"pyproject.toml": TABLE, "m.yaml": ""})
    assert cli(*arguments).exit_code == 1
    cli("generate")
    assert cli(*arguments).exit_code == 0
