"""`--rust` and `--cpp-header` as outputs. `test_rust.py` compiles what they write."""

import re
from pathlib import Path

import pytest
from stubgen.targets.tvm.bindings.text import rust_doc, rust_string

FLAGS = "--target", "tvm-ffi", "--rust", "src/gen", "--cpp-header", "include/m.h"
SCHEMA = """
types:
  A: {doc: The first., fields: {n: {type: int, doc: A count.}}}
  B: {key: other.B, fields: {a: A | None}}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def read(name):
    return Path(name).read_text(encoding="utf-8")


def bindings(root=Path()):
    files = (path for path in root.rglob("*") if path.suffix in (".rs", ".h", ".hpp"))
    return {path.relative_to(root).as_posix(): read(path) for path in files}


def test_check_holds_them_and_generate_touches_only_its_own(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")  # There is no cargo to call.
    write("m.yaml", SCHEMA)
    own = {"src/gen/mine.rs": "// Mine.\n", "include/mine.h": "// Mine.\n"}
    own["include/theirs.h"] = (
        "// Generated from the schema of theirs on tvm_ffi "
        "by `ir-stubgen generate`. Do not edit.\n"
    )
    for name, text in own.items():
        write(name, text)
    assert cli("generate", "m.yaml", *FLAGS).exit_code == 0
    written = bindings()
    rust = {f"src/gen/{name}.rs" for name in ("mod", "_build", "m", "other")}
    assert written.keys() == {*own, *rust, "include/m.h"}
    assert "/// The first.\n#[repr(C)]" in written["src/gen/m.rs"]
    assert "    /// A count.\n    pub n: i64," in written["src/gen/m.rs"]
    assert "/// The first.\nstruct alignas(8) AObj" in written["include/m.h"]

    assert written["include/m.h"].startswith(
        own["include/theirs.h"].replace("theirs", "m")
    )

    write("src/gen/m.rs", read("src/gen/m.rs").replace("i64", "i32"))
    write("src/gen/gone.rs", read("src/gen/other.rs"))
    Path("include/m.h").rename("include/old.hpp")
    result = cli("check", "m.yaml", *FLAGS)
    assert result.exit_code == 1
    assert re.findall(r"(?m)^(?:---|\+\+\+) (\S+)", result.output) == [
        *("src/gen/gone.rs", "/dev/null"),
        *("src/gen/m.rs", "src/gen/m.rs"),
        *("/dev/null", "include/m.h"),
        *("include/old.hpp", "/dev/null"),
    ]
    assert f"ir-stubgen generate m.yaml {' '.join(FLAGS)}" in result.output
    assert cli("generate", "m.yaml", *FLAGS).exit_code == 0
    assert bindings() == written


@pytest.mark.slow
def test_check_shows_an_edit_of_the_header(cli):
    write("m.yaml", SCHEMA)
    flags = "--target", "tvm-ffi", "--cpp-header", "m.h"
    assert cli("generate", "m.yaml", *flags).exit_code == 0
    write("m.h", read("m.h") + "// Mine.\n")
    result = cli("check", "m.yaml", *flags)
    assert result.exit_code == 1
    assert "\n-// Mine.\n" in result.output


def test_docs_are_written_alike_by_every_python():
    """U+1FAE8 is printable from Python 3.12 on."""
    assert rust_doc("é\U0001fae8") == [r"/// é\U0001fae8"]
    assert rust_string("é\U0001fae8") == r'"é\u{1fae8}"'


@pytest.mark.slow
def test_a_file_of_the_users_is_not_overwritten(cli):
    write("m.yaml", "types: {}")
    write("src/gen/mod.rs", "// Mine.\n")
    result = cli("generate", "m.yaml", *FLAGS)
    assert result.exit_code == 2
    assert "src/gen/mod.rs: ir-stubgen did not write this file" in result.output
    assert (bindings(), Path("m").exists()) == ({"src/gen/mod.rs": "// Mine.\n"}, False)


@pytest.mark.slow
def test_packages_that_use_one_another_run_no_code_of_the_users(cli, monkeypatch):
    """From a subfolder, and then with the used package found on disk."""
    trap = "raise SystemExit('imported')"
    for name in ("hooks", "proj/__init__", "proj/util"):
        write(f"{name}.py", trap)
    write(
        "base.yaml",
        """
hooks: hooks
types: {A: {check: ok(x), methods: {go: go}, fields: {x: X, y: Y, z: Z}}}
externs: {X: "proj.util:Outer.X", Y: proj.Y, Z: not_installed.Z}
""",
    )
    write("m.yaml", "uses: [proj.base]\ntypes: {B: {base: base.A}}")
    write(
        "pyproject.toml",
        """
[tool.ir-stubgen."proj.m"]
schema = "m.yaml"
target = "tvm-ffi"
rust = "src/gen"
cpp_header = "include/m.h"

[tool.ir-stubgen."proj.base"]
schema = "base.yaml"
target = "tvm-ffi"
vendor_runtime = true
""",
    )
    root = Path.cwd()
    monkeypatch.chdir("proj")
    result = cli("generate")
    assert result.exit_code == 0, result.output
    written = bindings(root)
    assert "impl_object_ref_upcast!(B => super::base::A)" in written["src/gen/m.rs"]
    assert "BObj : public ::base::AObj" in written["include/m.h"]
    assert not any(str(root.parent) in text for text in written.values())
    monkeypatch.chdir(root)
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    result = cli("check", "--package", "proj.m")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("flag", "language"), [("--rust", "Rust"), ("--cpp-header", "C++")]
)
def test_the_python_target_has_none(cli, flag, language):
    write("m.yaml", SCHEMA)
    result = cli("generate", "m.yaml", flag, "out")
    assert result.exit_code == 2
    assert result.output.startswith(
        f"m: {language} cannot see the classes of the Python target; add --target tvm-ffi"
    )
    assert not Path("m").exists()


@pytest.mark.slow
def test_two_packages_cannot_share_a_header(cli):
    table = 'schema = "m.yaml"\ntarget = "tvm-ffi"\ncpp_header = "m.h"\n'
    write("m.yaml", SCHEMA)
    write("pyproject.toml", f"[tool.ir-stubgen.a]\n{table}[tool.ir-stubgen.b]\n{table}")
    result = cli("generate")
    assert (result.exit_code, bindings()) == (2, {})
    assert result.output.startswith("m.h: two outputs would write this file")


def test_names_that_rust_cannot_take(cli):
    write(
        "m.yaml",
        """types:
  A: {key: a.b.T}
  B: {key: a_b.T}
  C:
    fields:
      a_b: int
      dashed: {type: int, stored_as: a-b}
      quoted: {type: int, stored_as: 'a"b'}
  D: {key: ffi.Mine}
""",
    )
    result = cli("generate", "m.yaml", *FLAGS)
    assert re.findall(r"(?m)^m\.yaml:.*", result.output) == [
        "m.yaml:3:3: in Rust, 'a_b.T' becomes a_b::T, as A does; change it with 'key'",
        "m.yaml:7:7: in Rust, 'a-b' becomes a_b, as a_b does; change it with 'stored_as'",
        (
            "m.yaml:8:7: in Rust, 'a\"b' has a quote, a backslash or an invisible "
            "character; change it with 'stored_as'"
        ),
        (
            "m.yaml:9:3: in Rust, 'ffi.Mine' would be taken for one of tvm-ffi's own "
            "types; change it with 'key'"
        ),
    ]


@pytest.mark.slow
def test_a_licence_goes_above_them_in_their_own_comments(cli):
    write("m.yaml", SCHEMA)
    write("LICENSE", "# Copyright Acme\n")
    flags = *FLAGS, "--header-file", "LICENSE"
    assert cli("generate", "m.yaml", *flags).exit_code == 0
    tops = {text.partition(" from ")[0] for text in bindings().values()}
    assert tops == {"// Copyright Acme\n\n// Generated"}

    Path("include/m.h").rename("include/old.h")
    write("LICENSE", "Copyright Other")
    output = cli("check", "m.yaml", *flags).output
    assert "left over: include/old.h\n" in output and "stale: src/gen/m.rs\n" in output
