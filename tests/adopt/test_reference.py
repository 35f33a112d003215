import html
import json
import re
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from stubgen.reference import markdown

ROOT = Path(__file__).parents[2]
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])

SCHEMA = """
    doc: A small language.
    types:
      Expr: {sealed: true, fields: {line: {type: int, default: 0, kw_only: true}}}
      Var: {base: Expr, kind: var, fields: {name: {type: str, structural: ignore}}}
      Let:
        doc: |
          Binds `var`, as in:

              let x = a | b

              in x
        base: Expr
        fields:
          var: {type: Var, structural: def, scope: [body], doc: What is bound.}
          body: list[Expr] | None
          mode: {type: Mode, default: Lazy}
      expr:
      Types:
      end:
    views: {Plain: {of: Let, exact: true, where: {var: Var}}}
    variants: {Atom: Var | expr | Types}
    enums: {Mode: {Lazy: 1, Strict: 2}}
    externs: {Ratio: fractions.Fraction}
"""
HOSTILE = (
    "<script>x</script> [a](b) ![a](b) *a* _a_ ~~a~~ a|b \\| &amp; $x$ <!-- ``` \\"
)


def shown(page):
    """The tags of a page as a real parser renders it, and its text."""
    rendered = PARSER.render(page)
    text = re.sub(r"<!--.*?-->|<[^>]*>", "", rendered.replace("<br>", " "))
    return Counter(re.findall(r"<(\w+)", rendered)), html.unescape(text)


def document(cli, *arguments):
    return cli("docs", "schema", "--package", "lam", "--out", "docs", *arguments)


def assert_links_lead_to_their_headings(folder):
    headings = {}
    for page in folder.glob("*.md"):
        seen = Counter()
        for title in re.findall("(?m)^#+ (.*)", page.read_text(encoding="utf-8")):
            slug = re.sub(r"\W", "", title.lower())
            suffix = f"-{seen[slug]}" if seen[slug] else ""
            headings[page.name, slug + suffix] = title
            seen[slug] += 1
    for page in folder.glob("*.md"):
        text = page.read_text(encoding="utf-8")
        links = re.findall(r"\[([\w.\\]+)\]\(([\w.-]*)#([\w-]+)\)", text)
        assert links or page.name == "README.md"
        for name, file, anchor in links:
            assert headings[file or page.name, anchor] == name.rpartition(".")[2]


def test_a_page_describes_every_kind_of_definition(cli, project):
    project({"schema/m.yaml": SCHEMA})
    assert document(cli).exit_code == 0
    page = Path("docs/lam/m.md").read_text()
    for piece in [
        "Binds `var`, as in:\n\n```text\nlet x = a | b\n\nin x\n```\n",
        "- **Children:** [Var](#var), [Let](#let)\n",
        "- **Built by:** `Let.new(var, body, mode=..., *, line=...)`\n",
        "| `line` | int | `0` | From [Expr](#expr). |\n",
        "| What is bound. Defines its variables. Its scope is `body`. |\n",
        "| `body` | list\\[[Expr](#expr)\\] \\| None |",
        "| `mode` | [Mode](#mode) | `Mode.Lazy` |",
        "- **Where:** `var` is [Var](#var)\n",
        "[Var](#var) \\| [expr](#expr-1) \\| [Types](#types-1)\n",
        "| `Strict` | `2` |\n",
        "`fractions.Fraction`\n",
        '  n0["Expr"]\n',
        '  n5["end"]\n  n6(["Plain"])\n  n0 --> n1\n  n0 --> n2\n  n2 -.->|view| n6\n',
    ]:
        assert piece in page
    assert (
        "| [m](m.md) | 6 | A small language. |"
        in Path("docs/lam/README.md").read_text()
    )


def test_links_cross_pages_whatever_the_names(cli, project):
    project(
        {"schema/m.yaml": SCHEMA, "schema/readme.yaml": "types: {if: {base: expr}}"}
    )
    document(cli)
    assert Path("docs/lam/readme-module.md").is_file()
    assert_links_lead_to_their_headings(Path("docs/lam"))


def test_schema_text_adds_no_markup_anywhere(cli, project):
    def page(text):
        field = {"type": "str", "doc": text, "default": text, "stored_as": text}
        schema = {
            "doc": text,
            "types": {"A": {"doc": text, "fields": {"a": field}}},
            "enums": {"E": {"doc": text, "members": {"M": text}}},
        }
        project({"schema/m.yaml": json.dumps(schema)})
        result = document(cli)
        assert result.exit_code == 0, result.output
        return shown(Path("docs/lam/m.md").read_text())

    (tags, text), (plain_tags, plain_text) = page(HOSTILE), page("WORD")
    assert tags == plain_tags
    assert text == plain_text.replace("'WORD'", repr(HOSTILE)).replace("WORD", HOSTILE)


PIECES = [*"\\*_[]()<>&|~#!-+=:. a1\n", "\n\n", "    ", "&lt;", "1.", "---", "<b>"]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, "`", "```"]), min_size=1).map("".join))
@example("a\n===\n\n# b\n\n- c\n- d\n\n[e]: f")
@example("a\n\n    ```\n    <b>\n\n```py\n<b>\n```\nc")
def test_any_doc_is_shown_as_written(doc):
    def visible(text):
        return re.sub(r"\s|`(py)?", "", text)

    tags, text = shown(markdown.prose(doc))
    assert set(tags) <= {"p", "br", "pre", "code"}
    assert visible(text) == visible(doc)

    tags, text = shown(f"| |\n|---|\n| {markdown.inline(doc)} |")
    assert set(tags) <= {"table", "thead", "tbody", "tr", "th", "td", "br", "code"}
    assert visible(text) == visible(doc)


def test_a_large_hierarchy_is_split_to_fit_mermaid(cli, project):
    children = "".join(f"  T{n}: {{base: Root}}\n" for n in range(501))
    project({"schema/m.yaml": f"types:\n  Root:\n{children}"})
    document(cli)
    diagrams = re.findall("(?s)```mermaid(.*?)```", Path("docs/lam/m.md").read_text())
    assert [diagram.count("-->") for diagram in diagrams] == [199, 200, 102]
    assert all('["Root"]' in diagram for diagram in diagrams)


def test_it_touches_only_its_own_files(cli, project, contents):
    project({"schema/a.yaml": "", "schema/b.yaml": "", "docs/lam/notes.md": "Mine."})
    document(cli)
    Path("schema/b.yaml").rename("schema/notes.yaml")
    before = contents()
    result = document(cli)
    assert result.exit_code == 2
    assert "notes.md: ir-stubgen did not write this file" in result.output
    assert contents() == before

    Path("schema/notes.yaml").unlink()
    document(cli)
    pages = {path.name for path in Path("docs/lam").iterdir()}
    assert pages == {"README.md", "a.md", "notes.md"}


def test_pages_and_code_can_share_a_folder(cli, project):
    project({"schema/m.yaml": SCHEMA})
    generate = ["schema", "--package", "lam", "--out", "docs"]
    cli("generate", *generate)
    document(cli)
    assert cli("check", *generate).exit_code == document(cli, "--check").exit_code == 0


def test_check_writes_nothing_and_names_the_remedy(cli, project, contents):
    project({"schema/m.yaml": SCHEMA})
    result = document(cli, "--check")
    assert result.exit_code == 1
    assert result.output.endswith("ir-stubgen docs schema --out docs --package lam\n")
    assert list(contents()) == ["schema/m.yaml"]


@pytest.mark.usefixtures("project")
def test_the_bundled_reference_is_fresh_and_linked(cli):
    out = ROOT / "docs" / "reference"
    arguments = [ROOT / "schema", "--package", "stubgen_ir", "--out", out]
    assert cli("docs", *arguments, "--check").exit_code == 0, "run `make generate`"
    assert_links_lead_to_their_headings(out / "stubgen_ir")
