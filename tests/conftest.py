import compileall
import importlib
import itertools
import os
import sys
import textwrap
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner
from stubgen.cli import main

# On GitHub the command adds annotations to what it prints.
os.environ.pop("GITHUB_ACTIONS", None)

# Hypothesis draws constants from the source of each imported module, so what a seed gives
# would depend on which tests a worker ran before. Its older versions do not.
with suppress(ImportError):
    from hypothesis.internal.conjecture import providers

    providers.is_local_module_file = lambda path: False

SLOW_TIMEOUT = 1800

_serial = itertools.count()


def pytest_configure():
    """Many tests start an interpreter, which may not write bytecode but does read it."""
    for folder in ("stubgen", "runtime", "generated"):
        compileall.compile_dir(Path(__file__).parents[1] / folder, quiet=1)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.timeout(SLOW_TIMEOUT))


def _run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def cli():
    """Run `ir-stubgen` in this process, and return click's result."""
    return _run


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Generate a package from YAML text, import it and return it.

    `build(text)` makes the one module `m`, and returns that module. `build(a=text,
    b=text)` makes modules `a` and `b`, and returns the package. `hooks` is Python
    source; in it and in the YAML, HOOKS and PACKAGE stand for the two import names.
    """
    root = tmp_path_factory.mktemp("built")
    sys.path.insert(0, str(root))

    def build(text=None, /, *, hooks=None, **modules):
        package = f"built{next(_serial)}"

        def write(path, content):
            content = textwrap.dedent(content).replace("HOOKS", f"{package}_hooks")
            path.write_text(content.replace("PACKAGE", package), encoding="utf-8")

        schema = root / f"{package}_schema"
        schema.mkdir()
        for name, content in (modules or {"m": text}).items():
            write(schema / f"{name}.yaml", content)
        if hooks:
            write(root / f"{package}_hooks.py", hooks)
        result = _run("generate", schema, "--out", root, "--package", package)
        assert result.exit_code == 0, result.output
        importlib.invalidate_caches()
        return importlib.import_module(package if modules else f"{package}.m")

    yield build
    sys.path.remove(str(root))
