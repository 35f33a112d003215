"""`--config`, for a repository that has a project in each folder."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
BOTH = "--config", "gpu/pyproject.toml", "--config", "core/pyproject.toml"


@pytest.fixture(autouse=True)
def repository(project):
    table = "[tool.ir-stubgen.{0}_ir]\nschema = '{0}.yaml'\nout = 'src'\n"
    project(
        {
            "core/pyproject.toml": table.format("core") + "header_file = '../LICENSE'",
            "core/core.yaml": "types: {Expr: {}}",
            "gpu/pyproject.toml": table.format("gpu"),
            "gpu/gpu.yaml": "uses: [core_ir]\ntypes: {Launch: {base: Expr}}",
            "LICENSE": "Acme",
        }
    )


def test_one_command_does_every_project_and_uses_cross_them(cli, python):
    assert (
        cli("generate", *BOTH, "--config", "./gpu/../core/pyproject.toml").exit_code
        == 0
    )
    code = """
        import sys
        sys.path += ["core/src", "gpu/src"]
        from gpu_ir import gpu
        from core_ir import core
        print(isinstance(gpu.Launch(), core.Expr))
    """
    assert python(code) == "True\n"
    assert Path("core/src/core_ir/core.py").read_text().startswith("# Acme\n")
    assert Path("gpu/src/gpu_ir/gpu.py").read_text().startswith("# Generated")
    cli("docs", *BOTH, "--out", "docs")
    assert {path.name for path in Path("docs").iterdir()} == {"core_ir", "gpu_ir"}


def test_one_package_or_schema_finds_the_output_of_the_other_projects(cli, project):
    cli("generate", *BOTH)
    assert cli("check", *BOTH, "--package", "gpu_ir").exit_code == 0
    project({"top.yaml": "uses: [gpu_ir]"})
    assert "cannot find the package 'gpu_ir'" in cli("generate", "top.yaml").stderr
    assert cli("generate", "top.yaml", *BOTH).exit_code == 0


def commit():
    for command in ("init -q", "add .", "-c user.name=a -c user.email=a commit -qm a"):
        subprocess.run(["git", *command.split()], check=True)


def test_compat_finds_them_at_a_revision(cli, project):
    cli("generate", *BOTH)
    commit()
    project({"gpu/gpu.yaml": "uses: [core_ir]"})
    result = cli("compat", "HEAD", "gpu", *BOTH)
    assert result.exit_code == 1 and "Launch" in result.stdout


@pytest.mark.parametrize("compared", ["gpu", "gpu/gpu.yaml"])
def test_compat_reads_their_schemas_and_not_their_output(cli, project, compared):
    commit()
    project({"core/core.yaml": "types: {Expr: {fields: {line: int}}}"})
    for _ in range(2):
        result = cli("compat", "HEAD", compared, *BOTH)
        assert result.exit_code == 1 and "line is new, and required" in result.stdout
        cli("generate", *BOTH)


def test_compat_takes_a_project_outside_the_repository_as_it_is(cli, monkeypatch):
    monkeypatch.chdir("gpu")
    commit()
    result = cli("compat", "HEAD", ".", "--config", "../core/pyproject.toml")
    assert (result.exit_code, result.output) == (0, "No changes.\n")


def test_the_pre_commit_hook_takes_it_and_its_remedy_works(cli):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    arguments = *shlex.split(hook["entry"])[1:], *BOTH
    result = cli(*arguments)
    assert result.exit_code == 1
    cli(*shlex.split(result.output.rpartition("run: ir-stubgen ")[2]))
    assert cli(*arguments).output == "Up to date.\n"


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--config", "nope.toml"], "nope.toml: cannot read it"),
        (["--config", "empty.toml"], "empty.toml: there is no [tool.ir-stubgen.NAME]"),
        (["--config", "copy/pyproject.toml"], "copy/pyproject.toml:1:18: two projects"),
        (["--package", "x"], "gpu/pyproject.toml, core/pyproject.toml: there is no"),
    ],
)
def test_bad_projects(cli, project, flags, said):
    project({"empty.toml": ""})
    shutil.copytree("core", "copy")
    result = cli("generate", *BOTH, *flags)
    assert (result.exit_code, result.stderr[: len(said)]) == (2, said)
    assert not Path("core/src").exists()
