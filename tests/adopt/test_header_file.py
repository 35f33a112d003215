"""A licence above every generated file, and the width of the lines below it."""

from pathlib import Path

import pytest
from stubgen.common.licence import Comments, Licence

TABLE = """
    [tool.ir-stubgen.m]
    schema = "m.yaml"
    header_file = "LICENSE"
"""
PLAIN = "Copyright © Acme\n\n    http://example.org/ # terms\n * All rights\n"
TOP = "# Copyright © Acme\n#\n#     http://example.org/ # terms\n#  * All rights\n\n"
HEADER = "# Generated from m.yaml by `ir-stubgen generate`. Do not edit.\n"


def commented(mark):
    return "".join(f"{mark} {line}\n" for line in PLAIN.splitlines())


SAVED = {
    "plain": PLAIN.encode(),
    "a BOM and CRLF": PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": PLAIN.encode("utf-16"),
    "stray space": ("\n\f\n" + PLAIN.replace("\n", " \t\n") + "\n\n").encode(),
    "no final newline": PLAIN.rstrip().encode(),
    "Python": commented("#").replace("\n", "\r\n").encode("utf-8-sig"),
    "Rust": commented("//").encode(),
    "Rust's docs": commented("//!").encode(),
    "C": f"/*\n{commented(' *')} */\n".encode(),
    "Doxygen": f"/*!\n{commented(' *')} **/\n".encode(),
    "XML": f"<!--\n{commented(' ')}-->\n".encode(),
    "Markdown": "".join(f"<!--- {x} -->\n" for x in PLAIN.splitlines()).encode(),
}


@pytest.fixture(autouse=True)
def schema(project):
    project({"pyproject.toml": TABLE, "m.yaml": "doc: Mine.\ntypes: {A: {}}"})
    Path("LICENSE").write_bytes(PLAIN.encode())


def read(path):
    return Path(path).read_text(encoding="utf-8")


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_licence_reads_the_same_however_it_is_saved(data):
    Path("LICENSE").write_bytes(data)
    licence = Licence.read(Path("LICENSE"))
    assert licence.above(Comments("#")) == TOP
    assert licence.above(Comments("//")) == f"\n{TOP}".replace("\n#", "\n//")[1:]


def test_comments_of_the_right_language_are_kept_exactly(project):
    text = "#!/usr/bin/env python\n# coding: UTF-8\n\n#####\n#  Acme\n#\n"
    project({"LICENSE": text})
    assert Licence.read(Path("LICENSE")).above(Comments("#")) == f"{text}\n"


def test_every_file_has_it_and_the_package_still_works(cli, project, python):
    assert cli("generate", "--vendor-runtime").exit_code == 0
    files = [path for path in Path("m").rglob("*") if path.is_file()]
    assert {Path("m/py.typed"), Path("m/stubgen_runtime/v1.py")} < set(files)
    assert {read(path).partition("# Generated from")[0] for path in files} == {TOP}
    project({"ext.yaml": "uses: [m]\ntypes: {B: {base: A}}"})
    assert cli("generate", "ext.yaml").exit_code == 0
    assert python("import ext, m; print(m.__doc__, ext.B())") == "Mine. ext.B()\n"


def test_a_new_changed_or_dropped_licence_is_only_stale_output(cli, project, contents):
    cli("generate", "m.yaml")
    bare = read("m/m.py"), read("m/py.typed")
    for licence in ("One", "// Two", ""):
        project({"LICENSE": licence})
        assert "stale: m/py.typed\n" in cli("check").output
        assert cli("generate").exit_code == cli("check").exit_code == 0
    assert (read("m/m.py"), read("m/py.typed")) == bare


def test_a_leftover_under_another_licence_is_removed(cli, project):
    cli("generate")
    Path("m/m.py").rename("m/old.py")
    project({"LICENSE": "Other"})
    assert "removed m/old.py" in cli("generate").output


@pytest.mark.parametrize(
    ("text", "is_ours"),
    [
        (f"{HEADER}old = 1\n", True),
        (f"{TOP[:-1]}{HEADER}old = 1\n", True),
        (f"# Forked, and edited since.\n\n{HEADER}mine = 1\n", False),
        (f"{TOP}mine = 1\n\n{HEADER}# fmt: off\n", False),
        (f'# Other.\n\n{HEADER}"""A.\n\nB.\n"""  # fmt: skip\n\n# fmt: off\n', True),
        (f'# Other.\n\n{HEADER}"""A."""\n\nmine = 1\n', False),
        (TOP, False),
    ],
    ids=[
        "released",
        "licensed by hand",
        "forked",
        "quoted",
        "with a docstring",
        "forked with a docstring",
        "only the licence",
    ],
)
def test_whose_a_file_is(cli, project, text, is_ours):
    project({"m/m.py": text})
    assert cli("generate").exit_code == (0 if is_ours else 2)
    assert (read("m/m.py") == text) != is_ours


def test_pages_have_it_in_html_comments(cli, project):
    project({"LICENSE": "# Acme --> you\n#\n# 2026"})
    cli("docs", "--out", "docs")
    assert read("docs/m/m.md").startswith(
        "<!-- Acme --&gt; you -->\n<!-- -->\n<!-- 2026 -->\n\n<!-- Generated from"
    )
    project({"other": "Other"})
    result = cli("docs", "--out", "docs", "--header-file", "other", "--check")
    assert result.output.endswith("ir-stubgen docs --out docs --header-file other\n")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (None, "LICENSE: cannot read it"),
        (b"Acme\n\xa9 2026", "LICENSE:2:1: this is not UTF-8 text"),
        (b"Acme, Inc.\x1a", "LICENSE:1:11: a comment cannot hold this control"),
        (b"Acme\nEncoding: latin-1", "LICENSE:2:3: Python would read the generated"),
    ],
)
def test_a_bad_licence_is_located_and_nothing_is_written(cli, data, said):
    Path("LICENSE").write_bytes(data) if data else Path("LICENSE").unlink()
    result = cli("generate")
    assert (result.exit_code, result.stderr[: len(said)]) == (2, said)
    assert not Path("m").exists()


def test_line_length_sets_the_width(cli, project):
    fields = ", ".join(f"field{n}: int" for n in range(30))
    project({"m.yaml": f"types: {{A: {{fields: {{{fields}}}}}}}"})
    project({"pyproject.toml": f"{TABLE}    line_length = 120"})
    for flags, width in (([], 120), (["--line-length", 70], 70)):
        cli("generate", *flags)
        assert width - 10 < max(map(len, read("m/m.py").splitlines())) <= width


@pytest.mark.parametrize("value", ["0", "'100'", "true", "88.5"])
def test_a_bad_line_length_is_located(cli, project, value):
    project({"pyproject.toml": f"{TABLE}    line_length = {value}"})
    said = "pyproject.toml:4:1: m.line_length should be a whole number above 0"
    assert cli("generate").stderr.startswith(said)
