import importlib
import shutil
import sys
from pathlib import Path

import pytest

CORPUS = Path(__file__).parent / "corpus"


@pytest.fixture
def workdir(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def corpus(cli, tmp_path_factory):
    """A folder that holds the packages generated from the awkward schemas."""
    root = tmp_path_factory.mktemp("corpus")
    shutil.copy(CORPUS / "awkward_hooks.py", root)
    for name in ("awkward", "awkward_ext"):
        result = cli("generate", CORPUS / name, "--out", root, "--package", name)
        assert result.exit_code == 0, result.output
    return root


@pytest.fixture(scope="session")
def awkward(corpus):
    sys.path.insert(0, str(corpus))
    yield importlib.import_module("awkward")
    sys.path.remove(str(corpus))
