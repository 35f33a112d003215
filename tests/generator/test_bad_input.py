import re
from pathlib import Path

import pytest
import yaml
from stubgen.schema import load

CASES = re.findall(
    r"=== (.*)\n((?:.+\n)*?)>>>\n((?:.+\n)+)",
    (Path(__file__).parent / "bad_schemas.txt").read_text(encoding="utf-8"),
)


@pytest.fixture
def refuse(cli, workdir):
    """Generate from files that must be refused, and return what was said."""

    def refuse(content=None, /, **files):
        files = files or {"m": content}
        for name, data in files.items():
            data = data if isinstance(data, bytes) else data.encode()
            Path(f"{name}.yaml").write_bytes(data)
        before = set(workdir.iterdir())
        result = cli("generate", *(f"{n}.yaml" for n in files), "--package", "p")
        assert (result.exit_code, result.stdout) == (2, "")
        assert set(workdir.iterdir()) == before
        return result.stderr

    return refuse


def headlines(output):
    output = re.sub(r"(?m)^\S*/(stubgen_ir/_schema.py):\d+:1", r"\1", output)
    return [line for line in output.splitlines() if not line.startswith(" ")]


def test_every_case_is_read():
    text = (Path(__file__).parent / "bad_schemas.txt").read_text(encoding="utf-8")
    assert len(CASES) == text.count("=== ") > 20


@pytest.mark.parametrize(("name", "schema", "said"), CASES, ids=[c[0] for c in CASES])
def test_every_mistake_is_reported_in_one_run(refuse, name, schema, said):
    assert headlines(refuse(schema)) == said.splitlines()


def test_a_message_shows_the_source_of_both_places(refuse):
    assert refuse("types:\n  A: {}\n  A: {}\n") == (
        "m.yaml:3:3: 'A' appears twice; rename or remove one\n"
        "    3 |   A: {}\n"
        "      |   ^\n"
        "m.yaml:2:3: note: the first is here\n"
        "    2 |   A: {}\n"
        "      |   ^\n"
    )


def test_the_pure_python_parser_finds_the_same_places(refuse, monkeypatch):
    monkeypatch.setattr(load, "_LOADER", yaml.SafeLoader)
    _, schema, said = next(case for case in CASES if case[0] == "missing quotes")
    assert headlines(refuse(schema)) == said.splitlines()


def test_an_unreadable_file_hides_no_other_mistake_and_invents_none(refuse):
    said = refuse(a="types: {A: [", b="types: {B: {base: A, final: 3}}")
    assert [line.split(": ")[0] for line in headlines(said) if "note" not in line] == [
        "a.yaml:2:1",
        "b.yaml:1:29",
    ]


def test_two_files_for_one_module(refuse):
    assert headlines(refuse(a="module: ir", b="module: IR")) == [
        "a.yaml:1:9: two files define the module 'ir'; rename one",
        "b.yaml:1:9: note: the other is here",
    ]


def test_modules_that_extend_each_other(refuse):
    said = refuse(a="types: {A: {}, C: {base: B}}", b="types: {B: {base: A}}")
    assert headlines(said) == [
        (
            "b.yaml:1:9: modules extend one another in a cycle, which Python cannot "
            "import: b -> a -> b; move B to a"
        ),
        "a.yaml:1:16: note: C extends a type of b",
    ]


def test_a_sealed_type_has_no_children_in_another_package(refuse, cli):
    Path("base.yaml").write_text("types: {A: {sealed: true}, B: {base: A}}")
    assert cli("generate", "base.yaml").exit_code == 0
    assert headlines(refuse("uses: [base]\ntypes: {C: {base: A}}"))[0] == (
        "m.yaml:2:19: C cannot extend A, which is sealed; only its own package can"
    )


def laughs():
    lines = [f"x-{i}: &a{i} [{f'*a{i - 1}, ' * 10}]" for i in range(1, 30)]
    return "\n".join(["x-0: &a0 [ha]", *lines])


def chain(template, count):
    return "".join(template.format(i=i, j=i + 1) for i in range(count))


UNREADABLE = {
    "size": (lambda: "#" * (17 << 20), "m.yaml: it is over 16 MiB; split it"),
    "nesting": (lambda: "doc: " + "[" * 100_000, "this is nested over 64 levels"),
    "aliases": (laughs, "the file expands to over 2,000,000 values"),
    "nesting by aliases": (
        lambda: "x-0: &a0 []\n" + chain("x-{j}: &a{j} [*a{i}]\n", 100),
        "this is nested over 64 levels deep",
    ),
    "a type": (
        lambda: f"variants:\n  V: {'list[' * 5000}int{']' * 5000}",
        "it is nested over 16 levels deep",
    ),
    "variants that double": (
        lambda: "variants:\n  V0: int\n" + chain("  V{j}: tuple[V{i}, V{i}]\n", 60),
        "has a type over 2,000 names long",
    ),
    "inheritance": (
        lambda: "types:\n  T0: {}\n" + chain("  T{j}: {{base: T{i}}}\n", 2000),
        "T100 is over 100 levels deep",
    ),
    "a default": (
        lambda: "types:\n  A:\n    fields:\n      a:\n        type: A | None\n"
        f"        default: {'A(' * 150}None{')' * 150}",
        "it is nested over 16 levels deep",
    ),
    "an encoding": (lambda: b"doc: caf\xe9\n", "m.yaml:1:9: this is not UTF-8 text"),
    "a no-break space": (lambda: "a:\xa0b\nc: d", "m.yaml:1:3 has a no-break space"),
    "a control character": (lambda: "doc: a\x1b", "1:7: YAML does not allow"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_limits_and_encodings(refuse, name):
    make, said = UNREADABLE[name]
    assert said in refuse(make())


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        (None, "pyproject.toml: there is no [tool.ir-stubgen.NAME] table"),
        ("[tool", "pyproject.toml: this is not TOML"),
        ("[tool.ir-stubgen]\nschema = 's'", "1:7: name the package in the table's"),
        ("[tool.ir-stubgen.p]\nshema = 's'", "2:1: p has unknown key 'shema'; did you"),
        ("[tool.ir-stubgen.p]\nschema = 3", "2:1: p.schema should be a string, not 3"),
        ("[tool.ir-stubgen.p]\nschema = []", "p.schema should be a string, not []"),
        ("[tool.ir-stubgen.p]\nschema = ['s', 1]", "a string, not ['s', 1]"),
        ("[tool.ir-stubgen.p]\nvendor_runtime = 1", "be true or false, not 1"),
        ("[tool.ir-stubgen.p]\ntarget = 'tvm_ffi'", "did you mean 'tvm-ffi'?"),
        ("[tool.ir-stubgen.p]\ntarget = 1", "p.target should be a string, not 1"),
        ("[tool]\nir-stubgen = 1", "name the package in the table's header"),
        ("[tool.ir-stubgen.p]\nout = 'o'", "1:18: p needs 'schema'"),
        ("[tool.ir-stubgen.a-b]\nschema = 's'", "'a-b' cannot name a package"),
        ("[tool.ir-stubgen.p]\nschema = 's'", "s: cannot read it: No such file"),
        ("[tool.ir-stubgen.p]\nschema = '.'", ".: this folder has no .yaml or .yml"),
    ],
)
def test_bad_configuration(cli, workdir, toml, said):
    if toml:
        Path("pyproject.toml").write_text(toml)
    result = cli("generate")
    assert result.exit_code == 2
    assert said in result.stderr
