"""The README and the docs, run against the product."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
    *sorted(ROOT.glob("examples/*/README.md")),
]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text)


def name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=name)
def test_the_examples_run(page, cli, tmp_path):
    """A YAML block that opens with `# NAME.yaml` is generated first."""
    for schema in blocks(page, "yaml"):
        if named := re.match(r"# (\w+\.yaml)\n", schema):
            (tmp_path / named[1]).write_text(schema, encoding="utf-8")
            result = cli("generate", tmp_path / named[1], "--out", tmp_path)
            assert result.exit_code == 0, result.output
    program = []
    for block in blocks(page, "python"):
        if named := re.match(r"# (\w+\.py)\n", block):
            (tmp_path / named[1]).write_text(block, encoding="utf-8")
        else:
            program.append(block)
    (tmp_path / "page.py").write_text("\n".join(program), encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "examples")}
    subprocess.run(
        [sys.executable, "page.py"], cwd=tmp_path, env=environment, check=True
    )


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```$|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [t for t in targets if not (page.parent / t).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name(p) for p in ROOT.glob("docs/*.md") if name(p) not in readme] == []
