"""`import python` as a user runs it, with its process of its own."""

import re
import sys
from pathlib import Path

import pytest

NODES = """\
from dataclasses import dataclass

@dataclass(frozen=True)
class Var:
    name: str

    def show(self): ...
"""


@pytest.fixture
def run(cli, tmp_path, monkeypatch):
    def run(source, module="shop_nodes"):
        (tmp_path / "shop_nodes.py").write_text(source, encoding="utf-8")
        return cli("import", "python", module, "--out", "schema")

    monkeypatch.chdir(tmp_path)
    return run


def test_a_module_that_prints_and_lingers(run, tmp_path):
    noise = (
        "import argparse, os, sys, threading\n"
        "argparse.ArgumentParser().parse_args()\n"
        "print('noise'); os.write(2, b'\\xff'); os.chdir('..')\n"
        "threading.Thread(target=threading.Event().wait).start()\n"
    )
    result = run(noise + NODES)
    assert result.exit_code == 0 and "shop_nodes" not in sys.modules
    assert result.output.replace("\\", "/").splitlines() == [
        "wrote schema/shop_nodes.yaml",
        "note: shop_nodes.Var: has lost its methods show",
    ]
    path = tmp_path / "schema/shop_nodes.yaml"
    text = "types:\n  Var:\n    eq: structural\n    fields:\n      name: str\n"
    assert path.read_text() == f"# Imported from shop_nodes.\n\n{text}"

    path.write_text(text)
    assert run(NODES).exit_code == 2 and path.read_text() == text


@pytest.mark.parametrize(
    ("source", "module", "message"),
    [
        ("\nraise OSError('no GPU')", "shop_nodes", "OSError: no GPU (HERE:2)"),
        ("import sys; sys.exit(0)", "shop_nodes", "cannot import it: SystemExit: 0"),
        ("import os; os._exit(7)", "shop_nodes", "ended: exit status 7"),
        ("class Plain: pass", "shop_nodes", "found no dataclass or attrs class"),
        ("", "shop_nods", "No module named 'shop_nods'"),
        (NODES, "shop_nodes.py", "is no module's name"),
    ],
)
def test_a_module_that_cannot_be_read(run, tmp_path, source, module, message):
    result = run(source, module)
    assert result.exit_code == 2 and not (tmp_path / "schema").exists()
    assert result.stderr.startswith(f"{module}: ")
    assert message.replace("HERE", str(tmp_path / "shop_nodes.py")) in result.stderr


def test_a_package_that_exports_nothing_names_its_modules(run, tmp_path):
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop/__init__.py").write_text("import shop.nodes")
    (tmp_path / "shop/nodes.py").write_text(NODES)
    assert run("", "shop").stderr.endswith("that define them: shop.nodes\n")


def test_the_manual_shows_what_the_command_writes(run, tmp_path):
    page = (Path(__file__).parents[2] / "docs/migrating.md").read_text("utf-8")
    source, schema = re.findall(r"(?ms)^# (?:nodes.py|algebra.yaml)\n(.*?)^```", page)
    output = run(source).output.replace("shop_", "").replace("\\", "/")
    assert f"--out schema\n{output}```" in page
    written = (tmp_path / "schema/shop_nodes.yaml").read_text().partition("\n")[2]
    assert written == re.sub(".*# Added by hand.\n", "", schema)


def test_a_limit_of_schemas_is_named(run):
    chain = "".join(f"class C{i + 1}(C{i}): pass\n" for i in range(100))
    result = run(f"{NODES}C0 = Var\n{chain}")
    assert result.exit_code == 0
    assert "mend this by hand: C100 is over 100 levels deep" in result.output
