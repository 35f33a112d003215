import itertools
import sys
import textwrap

import pytest

_serial = itertools.count()


@pytest.fixture
def errors(cli, tmp_path):
    """The messages, with their places, that `generate` has for one schema file."""

    def errors(text, *flags):
        (tmp_path / "m.yaml").write_text(textwrap.dedent(text).lstrip())
        schema = tmp_path / "m.yaml"
        result = cli("generate", schema, "--out", tmp_path, "--package", "p", *flags)
        assert result.exit_code == 2, result.output
        lines = result.output.splitlines()
        return [line.partition("m.yaml:")[2] for line in lines if "m.yaml:" in line]

    return errors


@pytest.fixture
def mixed(build, tmp_path, monkeypatch):
    """Build a schema in which MINE names a module with this source. Return both."""
    monkeypatch.syspath_prepend(tmp_path)

    def mixed(source, text, **options):
        name = f"mine{next(_serial)}"
        (tmp_path / f"{name}.py").write_text(textwrap.dedent(source))
        return build(text.replace("MINE", name), **options), sys.modules[name]

    return mixed
