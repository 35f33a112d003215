"""Generated packages in a process of their own, and under the checkers."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
CORPUS = ROOT / "tests/generator/corpus"


def run(folder, *arguments):
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("name", "shown", "output"),
    [
        ("tvm", "guard.condition", "x < 4\n"),
        ("tvmscript", "len(Module.functions)", "1\n"),
    ],
)
def test_the_docs_examples_of_the_target(tmp_path, name, shown, output):
    page = (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")

    def blocks(language):
        return "\n".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page))

    (tmp_path / "my_ext.yaml").write_text(blocks("yaml"))
    flags = re.search(r"ir-stubgen generate my_ext\.yaml (.*)", page)[1].split()
    run(tmp_path, "-m", "stubgen", "generate", "my_ext.yaml", *flags)
    (tmp_path / "page.py").write_text(f"{blocks('py')}\nprint({shown})")
    assert run(tmp_path, "page.py") == output


def test_awkward_names_import_and_pass_the_checkers(cli, tmp_path):
    shutil.copy(CORPUS / "awkward_hooks.py", tmp_path)
    result = cli(
        "generate", CORPUS / "awkward", "--out", tmp_path, "--target", "tvm-ffi"
    )
    assert result.exit_code == 0, result.output
    code = "from awkward import names, values; print(values.Var.new('v') + 1)"
    expected = 'values.Add(a=values.Var(name="v"), b=values.Const(value=1))\n'
    assert run(tmp_path, "-c", code) == expected
    (tmp_path / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}')
    run(tmp_path, "-m", "ruff", "check", "awkward")
    run(tmp_path, "-m", "ruff", "check", "--select=F,B", "--ignore-noqa", "awkward")
    run(tmp_path, "-m", "black", "--check", "awkward")
    run(tmp_path, "-m", "mypy", "--strict", "-p", "awkward")
    run(tmp_path, "-m", "pyright", "--pythonpath", sys.executable, "awkward")


def test_a_vendored_runtime(cli, tmp_path):
    (tmp_path / "m.yaml").write_text("types: {A: {fields: {n: int}}}")
    flags = "--target", "tvm-ffi", "--vendor-runtime"
    assert (
        cli("generate", tmp_path / "m.yaml", "--out", tmp_path, *flags).exit_code == 0
    )
    code = "import sys, m; print(m.A(1), 'stubgen_runtime' in sys.modules)"
    assert run(tmp_path, "-c", code) == "m.A(n=1) False\n"
