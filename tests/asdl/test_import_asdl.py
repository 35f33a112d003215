import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
import stubgen_runtime as rt
import yaml
from asdl.mutations import QUERY, mutate, schema_or_located_error

ROOT = Path(__file__).parents[2]
SHARED = ROOT / "../shared/asdl"


@pytest.fixture(scope="module")
def imported(cli, tmp_path_factory):
    def imported(text):
        """The command's result, and the schema's text if it wrote one."""
        folder = tmp_path_factory.mktemp("asdl")
        data = text if isinstance(text, bytes) else text.encode()
        (folder / "in.asdl").write_bytes(data)
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            result = cli("import", "asdl", "in.asdl", "--out", "out")
        written = [path.read_text("utf-8") for path in folder.glob("out/*")]
        assert len(written) == (result.exit_code == 0)
        return result, "".join(written)

    return imported


@pytest.fixture(scope="module")
def query_yaml(imported):
    return imported(QUERY.read_text())[1]


@pytest.fixture(scope="module")
def query(build, query_yaml):
    return build(query=query_yaml).query


def test_a_whole_schema(imported):
    result, text = imported("""
        module TinyIR {
          -- A value.
          expr = Num(int n)  -- Exact.
               | Call(identifier? name, expr callee, expr* args)
               attributes (loc loc)
          order = Up | Down
        }""")
    assert text.partition("module:")[2] == """ tiny_ir

externs:
  Loc: object

types:
  Expr:
    doc: A value.
    sealed: true
    fields:
      loc: {type: Loc, structural: ignore, kw_only: true}

  Num:
    doc: Exact.
    base: Expr
    fields:
      "n": int

  Call:
    base: Expr
    fields:
      name: str | None
      callee: Expr
      args: {type: "list[Expr]", default: []}

enums:
  Order: [Up, Down]
"""
    assert result.output.splitlines() == [
        f"wrote {Path('out/tiny_ir.yaml')}",
        (
            "note: loc is not declared; the extern Loc takes anything until you name "
            "its class"
        ),
    ]


def test_sums_are_sealed_types_or_enums(query):
    assert rt.type_info(query.Stmt).sealed
    assert rt.type_info(query.Commit).base is query.Stmt
    assert not rt.type_info(query.Column).abstract
    assert [member.name for member in query.CmpOp] == ["Less", "Same", "More"]
    assert [member.name for member in query.Nulls] == ["First", "Last", "None_"]


def test_a_sum_with_only_attributes_is_no_enum(imported):
    schema = yaml.safe_load(imported("jump = Break | Go attributes (int line)")[1])
    assert list(schema["types"]) == ["Jump", "Break", "Go"]


def test_parameters_keep_their_order(query):
    assert query.Ref.new(None, "id").name == "id"
    insert = query.Insert.new("t", [None, query.List.new()], True, span=object())
    assert insert.values[0] is None and insert.values[1].items == ()
    assert insert.replace_ is True
    assert query.Tuple.__match_args__ == ("expr", "expr2", "float")


def test_attributes_are_keyword_only_and_positions_are_ignored(query):
    first = query.Commit.new(lineno=1, end_lineno=2, span="a")
    assert rt.structural_equal(first, query.Commit.new(span="b"))
    assert not rt.structural_equal(first, first.replace(hint="fast"))
    with pytest.raises(TypeError, match="positional"):
        query.Commit.new(1, span="a")


def test_an_extern_takes_anything_until_it_names_a_class(build, query, query_yaml):
    assert query.Commit.new(span=[1]).span == [1]
    named = build(query=query_yaml.replace("Span: object", "Span: range")).query
    assert named.Commit.new(span=range(3)).span == range(3)
    with pytest.raises(TypeError, match="expected range"):
        named.Commit.new(span=[1])


def test_comments_become_docs(query_yaml):
    schema = yaml.safe_load(query_yaml)
    types, enums = schema["types"], schema["enums"]
    assert schema["doc"] == "A small query language."
    assert {name: t["doc"] for name, t in types.items() if "doc" in t} == {
        "Stmt": "One step of a script.\n\nLines count from 1.",
        "Select": "Reads rows.",
        "Insert": "Writes rows.\nIt fails on a duplicate key.",
    }
    fields = types["Insert"]["fields"]
    assert fields["table"]["doc"] == "Must exist."
    assert fields["values"]["doc"] == "A missing value takes the column's default."
    assert enums["CmpOp"]["doc"] == "How two values compare."
    assert enums["Nulls"]["doc"] == "First: Before every value."


@pytest.mark.parametrize(
    ("text", "owner"),
    [
        ("e = A(int x)\n -- it\n\n | B", "A"),
        ("e = A(int x) |  -- it\n B", "A"),
        ("e = A(int x)\n\n -- it\n\n | B", "B"),
        ("e =  -- it\n A(int x)", "E"),
        ("e = A(  -- it\n int x)", "A"),
        ("---- it ----\n-------\ne = A(int x)", "E"),
    ],
)
def test_what_a_comment_is_about(imported, text, owner):
    types = yaml.safe_load(imported(text)[1])["types"]
    assert {name: t["doc"] for name, t in types.items() if "doc" in t} == {owner: "it"}


def test_no_comment_is_lost_wherever_it_stands():
    words = "module M { e = A ( int x , e ? y ) | B attributes ( int z ) f = C | D }"
    for at in [0, *(i for i, c in enumerate(words) if c == " "), len(words)]:
        for before in ("", "\n", "\n\n"):
            for after in ("\n", "\n\n"):
                text = f"{words[:at]}{before}-- needle{after}{words[at:]}"
                assert schema_or_located_error(text).count("needle") == 1


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("stmt = Expr(expr e) expr = (int x)", ["Stmt", "ExprStmt", "Expr"]),
        ("a = Add(int x) b = Add(int x)", ["A", "Add", "B", "AddB"]),
        ("case = Case(int x)", ["Case", "CaseNode"]),
        ("s = E(int x) | ES e = (int x)", ["S", "ES2", "ES", "E"]),
        ("a_b = (int x) aB = (int x)", ["AB", "ABType"]),
        ("e = AnyE(int x) | None | Any", ["E", "AnyEE", "NoneE", "AnyE2"]),
        ("any_e = (int x) e = B(int x)", ["AnyE", "EType", "B"]),
        ("module = (int attributes) attributes = (module)", ["Module", "Attributes"]),
    ],
)
def test_clashing_names(imported, build, text, names):
    schema = imported(text)[1]
    assert list(yaml.safe_load(schema)["types"]) == names
    module = build(in_=schema).in_
    assert all(issubclass(getattr(module, name), rt.Node) for name in names)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: expected a definition such as 'expr = ...', but the file ends"),
        ("module M\ne = A", "2:1: expected '{', found 'e'"),
        ("e = A(int x int y)", "1:13: expected ',' or ')', found 'int'"),
        ("e = A(int x\n| B", "2:1: expected ',' or ')', found '|'"),
        ("e = A |\n", "1:8: expected a constructor, but the file ends"),
        ("e = A\n B(int x)", "2:3: expected '=' after 'B', found '('"),
        ("e = (int?? x)", "1:10: expected the field's name, found '?'"),
        (
            "module M { e = A",
            "1:17: expected '|', 'attributes', a definition or '}', but the file ends",
        ),
        (
            "module M { e = A } module N",
            "1:20: expected the end, as a file holds one module, found 'module'",
        ),
        (
            "e = # a\n A",
            "1:5: expected a constructor or '(', found '#'; a comment starts with '--'",
        ),
        (
            "e = (int _x)",
            "1:10: '_x' cannot be a name: a leading underscore is kept for generated code",
        ),
        ("e = A\ne = B", "2:1: 'e' appears twice; rename one"),
        ("e = A | A", "1:9: 'A' appears twice; rename one"),
        ("e = (int x) attributes (int x)", "1:29: 'x' appears twice; rename one"),
        (
            "e = (int new, int new_)",
            "1:19: new and new_ are both new_ in Python; rename one",
        ),
        (b"e = A -- caf\xe9", "1:13: this is not UTF-8 text; save the file as UTF-8"),
    ],
)
def test_errors_are_located(imported, text, message):
    result, _ = imported(text)
    assert (result.exit_code, result.stderr.splitlines()[0]) == (
        2,
        f"in.asdl:{message}",
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_as_editors_save_them(imported, query_yaml, encoding, newline):
    data = QUERY.read_text().replace("\n", newline).encode(encoding)
    assert imported(data)[1] == query_yaml


def test_an_edited_schema_is_never_overwritten(cli, tmp_path):
    arguments = "import", "asdl", QUERY, "--out", tmp_path
    assert cli(*arguments).output.startswith("wrote")
    assert cli(*arguments).output.startswith("unchanged")
    (tmp_path / "query.yaml").write_text("# Mine.\n")
    result = cli(*arguments)
    assert result.exit_code == 2 and "exists and differs" in result.stderr
    assert (tmp_path / "query.yaml").read_text() == "# Mine.\n"


def test_damaged_files_generate_or_give_a_located_error(cli, tmp_path):
    texts = (mutate(QUERY.read_text(), random.Random(seed)) for seed in range(30))
    schemas = list(filter(None, map(schema_or_located_error, texts)))
    assert 5 < len(schemas) < 30
    for schema in schemas:
        (tmp_path / "s.yaml").write_text(schema, "utf-8")
        result = cli("generate", tmp_path, "--out", tmp_path, "--package", "p")
        assert result.exit_code == 0, result.output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "constructors"),
    [
        (QUERY, 18),
        (SHARED / "Python-3.11.asdl", 100),
        (SHARED / "Python-3.12.asdl", 104),
        (SHARED / "ASR.asdl", 401),
    ],
    ids=lambda value: getattr(value, "stem", ""),
)
def test_a_file_generates_and_passes_strict_mypy(cli, tmp_path, path, constructors):
    if not path.exists():
        pytest.skip(f"{path.name} is not here")
    assert cli("import", "asdl", path, "--out", tmp_path).exit_code == 0
    schema = yaml.safe_load(next(tmp_path.glob("*.yaml")).read_text("utf-8"))
    enums = [e["members"] if type(e) is dict else e for e in schema["enums"].values()]
    classes = [entry for entry in schema["types"].values() if "base" in entry]
    assert len(classes) + sum(map(len, enums)) == constructors
    assert cli("generate", tmp_path, "--out", tmp_path, "--package", "p").exit_code == 0
    (tmp_path / "mypy.ini").write_text(f"[mypy]\nmypy_path = {ROOT / 'runtime'}\n")
    for command in (
        ["-c", f"import p.{schema['module']}"],
        ["-m", "mypy", "--strict", "p"],
    ):
        subprocess.run([sys.executable, *command], cwd=tmp_path, check=True)


def test_the_manual_shows_what_the_command_writes(imported):
    page = (ROOT / "docs/asdl.md").read_text("utf-8")
    text, schema = re.findall(r"(?s)```(?:asdl|yaml)\n(.*?)```", page)
    assert imported(text)[1].endswith(schema.removeprefix("# calc.yaml\n"))
    broken, _ = imported(text.replace("name,", "name"))
    assert broken.stderr.splitlines()[0].replace("in.asdl", "Calc.asdl") in page
