"""The README and the docs, run against the product."""

import importlib
import inspect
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


def prose(page):
    return re.sub(r"(?ms)^```.*?^```$", "", page.read_text(encoding="utf-8"))


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not anchor or not target.exists():
        return target.exists()
    headings = re.findall(r"(?m)^#+ (.*)", prose(target).lower())
    return anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_the_links_lead_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    links = re.findall(r"\]\((?!https?:)([^)]+)", text)
    assert [link for link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [name(p) for p in ROOT.glob("docs/*.md") if name(p) not in readme] == []


class Name(str):
    """A class as a default, shown by its bare name."""

    __repr__ = str.__str__


def parameters(value):
    signature = inspect.signature(value)
    bare = [
        p.replace(
            annotation=p.empty,
            default=(
                Name(p.default.__name__)
                if isinstance(p.default, type) and p.default is not p.empty
                else p.default
            ),
        )
        for p in signature.parameters.values()
    ]
    return str(inspect.Signature(bare))


@pytest.mark.parametrize("part", ["", ".testing", ".tvm", ".tvm.script"])
def test_the_api_page_lists_each_public_name_with_its_parameters(part):
    module = importlib.import_module(f"stubgen_runtime{part}")
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    section = page.split(f"\n## `{module.__name__}`\n")[1].split("\n## ")[0]
    rows = re.findall(r"(?m)^\| `(\w+)(.*?)` \|", section)
    assert sorted(name for name, _ in rows) == sorted(module.__all__)
    for name, listed in rows:
        if listed or inspect.isroutine(getattr(module, name)):
            assert listed == parameters(getattr(module, name)), name
