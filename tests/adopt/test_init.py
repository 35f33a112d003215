import os
import re
import shlex
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.usefixtures("project")


def test_a_new_project_imports_and_passes_check(cli, python, monkeypatch):
    result = cli("init", "My Lang")
    assert result.exit_code == 0
    cd, try_it = map(
        shlex.split, re.findall("(?m)^  ((?:cd|python) .*)", result.output)
    )
    monkeypatch.chdir(cd[1])
    assert cli("check").output == "Up to date.\n"
    assert python(try_it[2]) == "x + 1\n"


@pytest.mark.parametrize(
    ("folder", "package"),
    [
        ("calc", "calc"),
        ("3d-Café", "d_cafe"),
        ("ast", "ast_ir"),
        ("lambda", "lambda_ir"),
        ("click", "click_ir"),
        ("编译器", "my_ir"),
    ],
)
def test_the_folder_names_the_package(cli, folder, package):
    assert cli("init", folder).exit_code == 0
    assert Path(folder, package, "__init__.py").is_file()


@pytest.mark.parametrize("package", ["acme.ir", "langé"])
def test_any_importable_name_works(cli, python, package):
    assert cli("init", "--package", package).exit_code == 0
    assert cli("check").exit_code == 0
    assert (
        python(f"from {package} import Const; print((Const(1) + 2).b.value)") == "2\n"
    )


def test_a_new_project_asks_no_registry_for_ir_stubgen(cli):
    cli("init")
    text = Path("pyproject.toml").read_text()
    assert tomllib.loads(text)["project"]["dependencies"] == []
    filled_in = tomllib.loads(text.replace('# "ir-stubgen', '"ir-stubgen'))
    assert filled_in["project"]["dependencies"] == ["ir-stubgen @ git+ADDRESS@REVISION"]


def build_wheel(version="standard"):
    """What the build said, and the files of the wheel."""
    command = [sys.executable, "-m", "hatchling", "build", "-t", f"wheel:{version}"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    wheels = list(Path("dist").glob("*.whl"))
    assert bool(wheels) == (done.returncode == 0)
    return done.stderr, wheels and zipfile.Path(wheels[0])


def test_a_wheel_that_could_not_be_imported_is_not_built(cli):
    cli("init", "--package", "calc")
    said, wheel = build_wheel()
    assert not wheel and "add `vendor_runtime = true` to the last table" in said
    assert build_wheel("editable")[1]


def test_a_wheel_is_built_once_it_depends_on_the_runtime(cli):
    cli("init", "--package", "calc")
    config = Path("pyproject.toml")
    config.write_text(config.read_text().replace('# "ir-stubgen', '"ir-stubgen'))
    metadata = build_wheel()[1] / "calc-0.1.0.dist-info/METADATA"
    assert "Requires-Dist: ir-stubgen" in metadata.read_text()


def test_a_wheel_works_once_the_runtime_is_vendored(cli, python):
    cli("init", "--package", "acme.ir")
    with open("pyproject.toml", "a") as config:
        config.write("vendor_runtime = true\n")
    cli("generate")
    build_wheel()[1].root.extractall("site")
    code = "from acme.ir import Var; print((Var('x') + 1).b.value)"
    assert python(code, bare=True, cwd="site") == "1\n"


def test_a_second_init_changes_nothing(cli, contents, monkeypatch):
    cli("init", "calc")
    monkeypatch.chdir("calc")
    Path("schema/calc.yaml").write_text("doc: Mine now.\n")
    before = contents()
    result = cli("init")
    assert result.exit_code == 2
    assert "calc.yaml: this exists, and init overwrites nothing" in result.output
    assert contents() == before


@pytest.mark.parametrize(
    "path", ["schema/calc.yaml", "calc_hooks.py", "calc.py", "calc/mine.py", "schema"]
)
def test_a_file_in_the_way_stops_everything(cli, project, contents, path):
    project({path: "mine"})
    result = cli("init", "--package", "calc")
    assert result.exit_code == 2
    assert result.output.startswith(path.split("/")[0])
    assert contents() == {path: b"mine"}


def test_an_existing_project_is_told_what_to_add(cli, project, contents, monkeypatch):
    theirs = {
        "acme/pyproject.toml": "[project]\nname = 'acme'\n",
        "acme/.gitattributes": "* text=auto\n",
        "acme/src/acme/__init__.py": "",
    }
    project(theirs)
    monkeypatch.chdir("acme")
    result = cli("init")
    assert {path: Path("..", path).read_text() for path in theirs} == theirs
    assert "acme/src/acme_ir/acme_ir.py" in contents()

    table = re.search(r"(?s)\[tool.*?\n\n", result.output)[0]
    Path("pyproject.toml").write_text(theirs["acme/pyproject.toml"] + table)
    assert cli("check").output == "Up to date.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--package", "my-ir"], "--package: 'my-ir' cannot name a package"),
        (["--package", "_ir"], "--package: '_ir' cannot name a module"),
        (["--package", "Expr"], "--package: Expr would hide the module"),
        (["--package", "ast"], "ast: a package named ast would hide the installed"),
        (["notes.txt"], "notes.txt: this is not a folder"),
    ],
)
def test_bad_arguments(cli, project, contents, arguments, message):
    project({"notes.txt": ""})
    result = cli("init", *arguments)
    assert (result.exit_code, result.output[: len(message)]) == (2, message)
    assert list(contents()) == ["notes.txt"]


@pytest.mark.slow
def test_a_vendored_project_lints_and_its_wheel_needs_only_python(cli, python):
    cli("init", "--package", "calc", "--vendor-runtime")
    config = tomllib.loads(Path("pyproject.toml").read_text())
    assert config["project"]["dependencies"] == []
    for tool in (
        "ruff check .",
        "black --check .",
        "mypy --strict .",
        "hatchling build",
    ):
        subprocess.run([sys.executable, "-m", *tool.split()], check=True)
    (wheel,) = Path("dist").glob("*.whl")
    os.mkdir("site")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("site")
    code = "from calc import Var; print((Var('x') + 1).b.value)"
    assert python(code, bare=True, cwd="site") == "1\n"
