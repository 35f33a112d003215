"""A key can be registered once in a process, so each schema is built once for each target."""

import functools
import importlib
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
MY_EXT = HERE.parents[1] / "examples/my_ext/my_ext.yaml"


@pytest.fixture(scope="session")
def root(tmp_path_factory):
    """The folder of the generated packages."""
    folder = tmp_path_factory.mktemp("targets")
    sys.path.insert(0, str(folder))
    yield folder
    sys.path.remove(str(folder))


@pytest.fixture(scope="session")
def generated(root, cli):
    """`generated("loops", "tvm_tirx")` is that schema's module for that host.

    The host "python" is the Python target, and "alone" is tvm-ffi with no host.
    """

    @functools.cache
    def generated(name, host):
        package = f"{name}_{host}"
        text = (MY_EXT if name == "my_ext" else HERE / f"{name}.yaml").read_text()
        schema = root / f"{name}.yaml"
        schema.write_text(text.replace("HOOKS", f"{package}_hooks"))
        if (hooks := HERE / f"{name}_hooks.txt").exists():
            source = hooks.read_text().replace("PACKAGE", package)
            (root / f"{package}_hooks.py").write_text(source)
        flags = {"python": [], "alone": ["--target", "tvm-ffi"]}.get(
            host, ["--target", "tvm-ffi", "--host", host]
        )
        result = cli("generate", schema, "--out", root, "--package", package, *flags)
        assert result.exit_code == 0, result.output
        importlib.invalidate_caches()
        return importlib.import_module(f"{package}.{name}")

    return generated


@pytest.fixture(scope="session")
def tirx():
    """The host itself. Asking about every base at once starts one process, not five."""
    from stubgen.targets.tvm.host import load_host

    load_host("tvm_tirx", ["ir.Type", "ir.Expr", "ir.Stmt", "ir.PrimType", "ir.Var"])
    return importlib.import_module("tvm_tirx")


@pytest.fixture(scope="session")
def my_ext(generated, tirx):
    return generated("my_ext", "tvm_tirx")


@pytest.fixture(scope="session")
def loops(generated, tirx):
    return generated("loops", "tvm_tirx")
