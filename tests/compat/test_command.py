import importlib
import re
import subprocess
import tempfile
from pathlib import Path

import pytest
import stubgen_runtime as rt
from stubgen.compat.versions import read_pairs
from stubgen.model import Options

ROOT = Path(__file__).parents[2]
SHARED = ROOT / "../shared/asdl"
OLD = "types: {A: {fields: {x: int}}}\n"
SAFE = "types: {A: {fields: {x: int}}, B: {}}\n"
CODE = "types: {A: {}}\n"
JSON = "types: {A: {key: n.A, fields: {x: int}}}\n"
PROJECT = """
[tool.ir-stubgen.core]
schema = "schema"
[tool.ir-stubgen.ext]
schema = "ext.yaml"
"""
REMOVED = """\
Breaking for code:
  m.A.x is removed
    remedy: remove its uses; stored JSON loads without it

1 breaking, 0 safe.
"""


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def git(*arguments):
    settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"]
    flags = [word for setting in settings for word in ("-c", setting)]
    subprocess.run(["git", *flags, *arguments], check=True, capture_output=True)


def commit():
    git("add", "-A")
    git("commit", "-m", "Change")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))


@pytest.fixture
def history():
    """HEAD~ has the field `x`; HEAD and the working tree do not."""
    git("init")
    write("pyproject.toml", PROJECT)
    write("ext.yaml", "uses: [core]\ntypes: {H: {fields: {a: m.A}}}")
    write("schema/notes.txt", "No schema.")
    for text in (OLD, CODE):
        write("schema/m.yaml", text)
        commit()


@pytest.mark.parametrize(
    ("new", "flags", "status"),
    [
        (OLD, [], 0),
        (SAFE, [], 0),
        (CODE, [], 1),
        (JSON, [], 1),
        (CODE, ["--allow", "code"], 0),
        (JSON, ["--allow", "code"], 1),
        (JSON, ["--allow", "json"], 0),
        ("types: {}", ["--allow", "json"], 1),
        ("types: {A: {base: Missing}}", [], 2),
    ],
)
def test_exit_status(cli, new, flags, status):
    write("old.yaml", OLD)
    write("new.yaml", new)
    assert cli("compat", "old.yaml", "new.yaml", *flags).exit_code == status


def test_folders_may_have_any_name_and_files_any_encoding(cli):
    write("v-1/m.yaml", OLD)
    write("v-2/m.yaml", "")
    Path("v-2/m.yaml").write_bytes(CODE.replace("\n", "\r\n").encode("utf-16"))
    for folder in ("v-1", "v-2"):
        write(f"{folder}/n.yaml", "types: {N: {fields: {a: m.A}}}")
    assert cli("compat", "v-1", "v-2").output == REMOVED


def test_a_schema_is_compatible_with_itself(cli):
    assert cli("compat", ROOT, ROOT).output == "No changes.\n"


@pytest.mark.parametrize(
    "arguments",
    [
        "HEAD~ schema",
        "HEAD~ schema/m.yaml",
        "HEAD~:schema schema",
        "HEAD~:schema/m.yaml HEAD:./schema/m.yaml",
        "HEAD~ HEAD:schema",
        "HEAD~ HEAD",
        "HEAD~ .",
        "HEAD~: .",
    ],
)
def test_git_revisions(cli, history, arguments):
    result = cli("compat", *arguments.split())
    assert (result.exit_code, result.output) == (1, REMOVED)


@pytest.mark.parametrize(
    "arguments",
    ["HEAD~ HEAD", "HEAD~ m.yaml", "HEAD~:./m.yaml m.yaml", "HEAD~:schema ."],
)
def test_from_a_subfolder(cli, history, monkeypatch, arguments):
    monkeypatch.chdir("schema")
    assert cli("compat", *arguments.split()).output == REMOVED


def test_a_revision_is_looked_up_in_the_repository_of_the_path(cli, history, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path.parent)
        assert cli("compat", "HEAD~", tmp_path / "schema").output == REMOVED


def test_a_used_package_is_read_at_the_same_revision(cli, history):
    write("ext.yaml", "uses: [core]\ntypes: {H: {base: m.A}}")
    commit()
    write("schema/m.yaml", OLD)
    assert "m.A.x is new, and required" in cli("compat", "HEAD", "ext.yaml").output


def test_the_temporary_folder_may_be_a_link(cli, history, tmp_path, monkeypatch):
    Path("real").mkdir()
    Path("link").symlink_to("real")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "link"))
    write("schema/m.yaml", OLD)
    assert "m.A.x is new, and required" in cli("compat", "HEAD", "ext.yaml").output


def test_a_committed_package_is_read_at_the_same_revision(cli, history):
    Path("pyproject.toml").unlink()
    cli("generate", "schema", "--package", "core")
    commit()
    write("schema/m.yaml", OLD)
    cli("generate", "schema", "--package", "core")
    assert "m.A.x is new, and required" in cli("compat", "HEAD", "ext.yaml").output


def test_a_link_leads_where_it_did(cli, history):
    write("v1/m.yaml", OLD)
    Path("current").symlink_to("v1")
    commit()
    Path("current").unlink()
    Path("current").symlink_to("schema")
    assert cli("compat", "HEAD", "current").output == REMOVED


@pytest.mark.parametrize(("folder", "path"), [(".", "schema"), ("schema", ".")])
def test_in_a_hook_of_a_linked_worktree(cli, history, monkeypatch, folder, path):
    git("worktree", "add", "linked")
    monkeypatch.setenv("GIT_DIR", str(Path(".git/worktrees/linked").resolve()))
    monkeypatch.chdir(Path("linked", folder))
    assert cli("compat", "HEAD~", path).output == REMOVED


def test_in_a_hook_of_a_bare_repository(cli, history, monkeypatch):
    git("clone", "--bare", ".", "bare")
    monkeypatch.setenv("GIT_DIR", ".")
    monkeypatch.chdir("bare")
    assert cli("compat", "@~", "@").output == REMOVED


@pytest.mark.parametrize("path", ["", ":schema"])
def test_a_revision_may_hold_colons(cli, history, path):
    now = "HEAD@{2099-01-01 10:00:00}"
    assert cli("compat", "HEAD~", now + path).output == REMOVED
    assert cli("compat", f"{now}~{path}", ":/Change").output == REMOVED


def test_a_renamed_file_renames_its_module(cli, history):
    Path("schema/m.yaml").rename("schema/n.yaml")
    result = cli("compat", "HEAD:schema/m.yaml", "schema/n.yaml")
    assert "m.A is removed, or renamed to n.A" in result.output


def test_a_linked_schema(cli, history):
    Path("link").mkdir()
    Path("link/m.yaml").symlink_to("../schema/m.yaml")
    commit()
    assert cli("compat", "HEAD", "link").output == "No changes.\n"


def test_packages_come_and_go(cli, history):
    write("pyproject.toml", PROJECT.replace(".ext]", ".more]"))
    result = cli("compat", "HEAD", ".")
    assert result.exit_code == 1
    assert "  ext is removed\n" in result.output
    assert "  more is a new package\n" in result.output


def test_a_type_that_moves_to_a_used_package_keeps_its_data(cli, history):
    write("ext.yaml", "uses: [core]")
    write("schema/m.yaml", "types: {A: {}, H: {renamed_from: ext.H, fields: {a: A}}}")
    result = cli("compat", "HEAD", ".", "--allow", "code")
    assert result.exit_code == 0 and "ext.H is renamed to m.H" in result.output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("v9 schema", "v9: this is not a file, a folder or a git revision; a shallow"),
        ("HEAD shcema", "shcema: this is not a file, a folder or a git revision"),
        ("-- --all schema", "--all: this is not a file, a folder or a git revision"),
        ("HEAD:gone schema", "HEAD:gone: this revision has no such file or folder"),
        ("HEAD:../.. schema", "HEAD:../..: this revision has no such file or folder"),
        (". schema", ".: this project has several packages; name the schema of one"),
        (":x schema", "':x': name a file, a folder or a git revision"),
    ],
)
def test_bad_arguments(cli, history, arguments, message):
    result = cli("compat", *arguments.split())
    assert result.exit_code == 2 and result.stderr.startswith(message)


def test_a_mistake_in_an_old_schema_is_located_in_its_revision(cli, history):
    write("schema/m.yaml", "types:\n  A: {base: Gone}\n")
    commit()
    write("schema/m.yaml", OLD)
    result = cli("compat", "HEAD", "schema")
    assert result.stderr.startswith("HEAD:schema/m.yaml:2:13: A.base has unknown type")


def test_with_no_repository_or_no_git(cli, monkeypatch):
    write("m.yaml", OLD)
    assert "or a git revision; git says: " in cli("compat", "old.yaml", "m.yaml").stderr
    monkeypatch.setenv("PATH", "")
    assert "git does not run" in cli("compat", "old.yaml", "m.yaml").stderr


def test_the_manual_shows_what_the_command_prints(cli):
    page = (ROOT / "docs/evolving.md").read_text("utf-8")
    old, new, output, mended = re.findall(r"(?s)```(?:yaml|text)\n(.*?)```", page)
    for name, text in (("old", old), ("new", new), ("mended", mended)):
        write(f"{name}.yaml", text)
    assert cli("compat", "old.yaml", "new.yaml").output == output
    assert cli("compat", "old.yaml", "mended.yaml", "--allow", "code").exit_code == 0


@pytest.mark.skipif(not SHARED.is_dir(), reason="CPython's ASDL files are not here")
def test_python_3_11_to_3_12(cli, monkeypatch, tmp_path):
    for version in ("11", "12"):
        cli("import", "asdl", SHARED / f"Python-3.{version}.asdl", "--out", version)
        assert cli("generate", version, "--package", f"py3{version}").exit_code == 0
    monkeypatch.syspath_prepend(tmp_path)
    old, new = (importlib.import_module(f"py3{v}.python") for v in ("11", "12"))

    def program(py):
        return py.FunctionDef("f", py.Arguments(), [py.Pass()], [], None, "comment")

    forward = cli("compat", "11", "12")
    assert forward.exit_code == 0 and forward.output.endswith("0 breaking, 8 safe.\n")
    assert "python.FunctionDef.type_params is new, with a default" in forward.output
    assert rt.structural_equal(
        rt.from_json(rt.to_json(program(old)), new), program(new)
    )

    backward = cli("compat", "12", "11")
    assert backward.exit_code == 1 and "python.TypeVar is removed" in backward.output
    with pytest.raises(ValueError, match="unknown type 'python.TypeVar'"):
        rt.from_json(rt.to_json(new.TypeVar("T")), old)


@pytest.mark.parametrize("path", [".", "m.yaml"])
def test_a_table_s_options_reach_both_versions(path):
    table = "schema = 'm.yaml'\ntarget = 'tvm-ffi'\nhost = 'h'\nvendor_runtime = true"
    write("pyproject.toml", f"[tool.ir-stubgen.m]\n{table}")
    write("m.yaml", OLD)
    ((old, new),) = read_pairs(path, path)
    assert old.options == new.options == Options("tvm-ffi", "h", vendor_runtime=True)


def test_a_project_that_shares_a_vendored_runtime_is_compared(cli):
    """`ext` uses `core` from its schema, and `more` from its generated files."""
    write("schema/m.yaml", OLD)
    write("more.yaml", "uses: [core]")
    write("ext.yaml", "uses: [core, more]")
    write(
        "pyproject.toml", PROJECT.replace('"schema"', '"schema"\nvendor_runtime = true')
    )
    assert cli("generate", "--package", "core").exit_code == 0
    assert cli("generate", "more.yaml").exit_code == 0
    assert cli("generate").exit_code == 0
    assert cli("compat", ".", ".").output == "No changes.\n"

    write("pyproject.toml", PROJECT + "vendor_runtime = true")
    refused = cli("compat", ".", ".")
    assert "ext cannot vendor the runtime" in refused.stderr
    assert refused.stderr == cli("generate").stderr


def test_a_committed_package_has_its_vendored_runtime_at_a_revision(cli):
    git("init")
    write("core.yaml", OLD)
    write("ext.yaml", "uses: [core]")
    table = "[tool.ir-stubgen.ext]\nschema = 'ext.yaml'\nvendor_runtime = true"
    write("pyproject.toml", table)
    cli("generate", "core.yaml", "--vendor-runtime")
    commit()
    assert cli("compat", "HEAD", ".").output == "No changes.\n"


@pytest.mark.parametrize(
    "table",
    [
        "[tool.ir-stubgen.core]\nschema = 'third/m.yaml'",
        "out = 'third'",  # So `uses` finds the committed package.
    ],
)
def test_a_used_package_in_a_submodule(cli, monkeypatch, table):
    def publish(schema):
        with monkeypatch.context() as inside:
            write("third/m.yaml", schema)
            inside.chdir("third")
            git("init")
            cli("generate", "m.yaml", "--package", "core")
            commit()

    git("init")
    publish(OLD)
    write("ext.yaml", "uses: [core]\ntypes: {B: {base: A}}")
    write("pyproject.toml", f"[tool.ir-stubgen.ext]\nschema = 'ext.yaml'\n{table}")
    commit()
    assert cli("compat", "HEAD", "ext.yaml").output == "No changes.\n"
    publish(CODE)
    assert cli("compat", "HEAD", "ext.yaml").output == REMOVED
