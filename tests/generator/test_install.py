"""The installed product, away from the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

EXAMPLE = """
from stubgen_ir import ir, prim
from my_ext import PairType

pair = PairType.new(ir.PrimType.int(32), "float32")
stmt = ir.Evaluate.new(ir.Var.new("p", pair))
noted = pair.replace(note="hello")
x = ir.PrimVar.new("x", "int32")
total = x + 1

assert all(getattr(noted, f) is getattr(pair, f) for f in ("first", "second", "loc"))
assert stmt.value.ty is pair and type(x) is ir.Var and type(total) is prim.Add
print(ir.__file__)
"""
BACKEND = "import stubgen_runtime as rt; print(rt.BACKEND, end='')"


@pytest.fixture(autouse=True)
def default_backend(monkeypatch):
    monkeypatch.delenv("STUBGEN_RUNTIME_PURE", raising=False)


def run(*command, cwd):
    result = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def install_and_use(requirement, folder):
    """Returns the backend that the installed runtime has."""
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    scripts = folder / "env/bin"
    run(scripts / "pip", "install", "--no-compile", requirement, cwd=folder)
    shutil.copy(ROOT / "examples/my_ext/my_ext.yaml", folder)
    run(scripts / "ir-stubgen", "generate", "my_ext.yaml", cwd=folder)
    run(scripts / "python", "-m", "stubgen", "check", "my_ext.yaml", cwd=folder)
    assert run(scripts / "python", "-c", EXAMPLE, cwd=folder).startswith(str(folder))
    return run(scripts / "python", "-c", BACKEND, cwd=folder)


def test_the_example_runs_in_the_checkout():
    assert run(sys.executable, "-c", EXAMPLE, cwd=ROOT / "examples").startswith(
        str(ROOT)
    )


def test_a_wheel_built_from_the_sdist(tmp_path, monkeypatch):
    monkeypatch.setenv(
        "CFLAGS", "-O0 -g0"
    )  # For speed. The git URL gets the real flags.
    run(sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {
        "stubgen",
        "stubgen_ir",
        "stubgen_ir_hooks",
        "stubgen_runtime",
        "stubgen_templates",
    }
    assert not wheel.name.endswith("-any.whl")
    assert install_and_use(wheel, tmp_path) == "native"


@pytest.mark.slow
def test_a_git_url(tmp_path):
    assert install_and_use(f"git+{ROOT.as_uri()}", tmp_path) == "native"


@pytest.mark.slow
def test_a_clone_with_no_compiler(tmp_path, monkeypatch):
    """The core that `make native` built in the clone must not come along."""
    monkeypatch.setenv("CC", str(tmp_path / "absent"))
    assert install_and_use(ROOT, tmp_path) == "python"
    (metadata,) = tmp_path.glob("env/lib/*/site-packages/ir_stubgen-*/WHEEL")
    assert "Tag: py3-none-any" in metadata.read_text()
