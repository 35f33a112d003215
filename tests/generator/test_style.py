"""Generated code under a team's own ruff, black and isort, and at our own widths."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stubgen.common.errors import Problems, Source
from stubgen.driver.pipeline import read_documents
from stubgen.model import Options
from stubgen.resolve import resolve
from stubgen.targets.python.render import render

RULES = "E,F,I,UP,B,D,ANN,SIM,RUF"
MATTERS_OF_STYLE = (
    "D",
    "E402",
    "E501",
    "E74",
    "I001",
    "ANN401",
    "RUF001",
    "RUF002",
    "RUF003",
)


@pytest.fixture(scope="module")
def project(cli, corpus, tmp_path_factory):
    root = tmp_path_factory.mktemp("styled")
    shutil.copytree(corpus / "awkward", root / "awkward")
    (root / "LICENSE").write_text("#Copyright \n\n\n\n#  Acme\u2019s\t\n")
    schema = Path(__file__).parent / "corpus/awkward_ext"
    flags = "--out", root, "--header-file", root / "LICENSE", "--line-length", 50
    assert cli("generate", schema, "--package", "ext", *flags).exit_code == 0
    return root


def run(folder, command):
    command = [sys.executable, "-m", *command.split(), "."]
    return subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    )


def sources(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*.py")}


@pytest.mark.parametrize(
    "command",
    [
        "ruff format --isolated --line-length=30",
        "ruff format --isolated --line-length=100 --preview",
        "ruff format --isolated --line-length=320 --config=format.quote-style='single'",
        "black --line-length=60 --fast --workers=1",
        "isort --line-length=40 --force-single-line-imports",
        "isort --line-length=120 --profile=black --check",
        f"ruff check --isolated --target-version=py314 --line-length=40 --select={RULES}",
        "ruff check --isolated --target-version=py311 --select=ALL --ignore=CPY --fix",
    ],
)
def test_tools_leave_it_alone(project, command):
    before = sources(project)
    result = run(project, command)
    assert result.returncode == 0, result.stdout + result.stderr
    assert sources(project) == before


def test_the_directives_excuse_only_matters_of_style(project, cli, tmp_path):
    committed = Path(__file__).parents[2] / "pyproject.toml"
    assert cli("generate", "--config", committed, "--out", tmp_path).exit_code == 0
    shutil.copytree(project, tmp_path, dirs_exist_ok=True)
    flags = f"--isolated --target-version=py311 --select={RULES} --ignore-noqa"
    found = json.loads(run(tmp_path, f"ruff check {flags} --output-format=json").stdout)
    assert found
    assert [f for f in found if not f["code"].startswith(MATTERS_OF_STYLE)] == []


def rendered(schema, width):
    problems = Problems()
    documents = read_documents([Source("m.yaml", schema)], problems)
    options = Options(line_length=width)
    package = resolve("m", options, documents, lambda name, place: None, problems)
    problems.raise_if_any()
    return render(package)["m.py"]


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.lists(st.integers(1, 14), min_size=7, max_size=7), st.integers(60, 100))
def test_the_width_changes_only_the_layout(lengths, width):
    base, node, other, one, two, enum, hook = (
        c * n for c, n in zip("ABCdeFg", lengths)
    )
    schema = f"""
hooks: {hook}
enums: {{{enum}: [None, {one}]}}
variants: {{V{node}: "{node} | {other} | list[{base}] | None"}}
views: {{W{other}: {{of: {node}, where: {{{one}: {other}}}}}}}
types:
  {base}: {{sealed: true, from: {{int: {hook}}}, statics: {{s{one}: {hook}}}}}
  {other}: {{base: {base}, check: {hook}({two}), fields: {{{two}: int}}}}
  {node}:
    base: {base}
    fields:
      {one}: {{type: {base}, default: {other}(1), structural: def, scope: [{two}]}}
      {two}: {{type: "dict[str, {enum}] | None", default: {{"a, (b | c": {one}}}}}
      v: {{type: V{node}, default: ~}}
      w: {{type: "{node} | {other} | {enum} | bytes | tuple[int, {base}]", kw_only: true}}
"""
    text = rendered(schema, width)
    trees = (ast.parse(rendered(schema, each)) for each in (width, 1, 1000))
    assert len(set(map(ast.dump, trees))) == 1
    assert [line for line in text.split("\n")[1:] if len(line) > width] == []


def test_tools_leave_a_vendored_runtime_alone(cli, workdir):
    Path("m.yaml").write_text("types: {A: {}}")
    cli("generate", "m.yaml", "--vendor-runtime")
    for command in ("format --check --line-length=100", f"check --select={RULES}"):
        result = run(workdir, f"ruff {command} --isolated --target-version=py311")
        assert result.returncode == 0, result.stdout
