"""Generated Rust and C++, compiled against the real tvm-ffi and run: `make test-rust`."""

import importlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from fractions import Fraction
from pathlib import Path

import pytest
import tvm_ffi
import tvm_ffi.cpp

pytestmark = [pytest.mark.rust, pytest.mark.timeout(1200)]

ROOT = Path(__file__).parents[2]
PROJECTS = {
    "example/native": ROOT / "examples/my_ext/native",
    "checks": Path(__file__).with_name("rust"),
}


def run(folder, *command, **environment):
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def cache(pytestconfig):
    return pytestconfig.cache.mkdir("rust")


@pytest.fixture(scope="module")
def crate(cache):
    """The crate of the installed tvm-ffi, from its sdist: registries' mirrors lag."""
    version = tvm_ffi.__version__
    source = cache / f"apache_tvm_ffi-{version}"
    if not (done := source / "unpacked").exists():
        flags = "-q", "--no-deps", "--no-binary=apache-tvm-ffi"
        wanted = f"apache-tvm-ffi=={version}"
        run(cache, sys.executable, "-m", "pip", "download", *flags, wanted)
        with tarfile.open(f"{source}.tar.gz") as archive:
            members = [m for m in archive if m.name.startswith(f"{source.name}/rust/")]
            archive.extractall(cache, members, filter="data")
        # Only the published crates carry their version.
        for manifest in source.glob("rust/*/Cargo.toml"):
            manifest.write_text(manifest.read_text().replace("0.1.0-alpha.0", version))
        done.touch()
    return source / "rust/tvm-ffi"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, crate):
    """Both projects, generated, in one Cargo workspace."""
    folder = tmp_path_factory.mktemp("rust")
    for name, project in PROJECTS.items():
        shutil.copytree(project, folder / name, ignore=shutil.ignore_patterns("target"))
    shutil.copy(ROOT / "examples/my_ext/my_ext.yaml", folder / "example")
    for name in PROJECTS:
        run(folder / name, sys.executable, "-m", "stubgen", "generate")
    (folder / "Cargo.toml").write_text(
        f"[workspace]\nmembers = {list(PROJECTS)}\nresolver = '3'\n"
        f"[patch.crates-io]\ntvm-ffi.path = '{crate}'\n"
    )
    return folder


@pytest.fixture(scope="module")
def cargo(workspace, cache):
    """Runs cargo, and returns the folder that it builds into."""
    home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    # The crate's build runs `tvm-ffi-config`, which is among this Python's scripts.
    folders = sysconfig.get_path("scripts"), os.environ["PATH"], str(home / "bin")
    path = os.pathsep.join(folders)
    program = shutil.which("cargo", path=path)
    assert program, "these tests need Rust 1.95 or later; install it with rustup"
    target = os.environ.get("CARGO_TARGET_DIR", str(cache / "target"))

    def cargo(*arguments):
        run(workspace, program, *arguments, PATH=path, CARGO_TARGET_DIR=target)
        return Path(target, "debug")

    return cargo


@pytest.fixture(scope="module")
def library(cargo):
    folder = cargo("build")
    suffix = "dylib" if sys.platform == "darwin" else "so"
    return lambda name: str(folder / f"lib{name}.{suffix}")


@pytest.fixture(scope="module")
def imported(workspace):
    sys.path.insert(0, str(workspace / "checks"))
    yield importlib.import_module
    sys.path.remove(str(workspace / "checks"))


@pytest.fixture(scope="module")
def m(imported):
    return imported("every")


@pytest.fixture(scope="module")
def odd(imported):
    return imported("odd")


@pytest.fixture(scope="module")
def ir(imported):
    return imported("tvm_tirx").ir


@pytest.fixture(scope="module")
def rust(library, m, odd):
    return tvm_ffi.load_module(library("checks"))


def same(a, b):
    return tvm_ffi.structural_equal(a, b)


def stored(node):
    """Its fields as C++ holds them."""
    infos = [type(node).__tvm_ffi_type_info__]
    while infos[0].parent_type_info:
        infos.insert(0, infos[0].parent_type_info)
    return [field.getter(node) for info in infos for field in info.fields]


def test_the_example_prints_what_the_docs_show(workspace, library, tmp_path):
    command = sys.executable, "main.py", library("my_ext")
    output = run(
        workspace / "example/native", *command, TVM_FFI_CACHE_DIR=str(tmp_path)
    )
    page = (ROOT / "docs/tvm-rust.md").read_text(encoding="utf-8")
    assert output == re.search(r"(?ms)^```text\n(Rust built.*?)^```$", page)[1]


def test_the_docs_rust_is_the_examples():
    page = (ROOT / "docs/tvm-rust.md").read_text(encoding="utf-8")
    source = (PROJECTS["example/native"] / "src/lib.rs").read_text(encoding="utf-8")
    assert re.search(r"(?ms)^```rust\n(.*?)^```$", page)[1] in source


def test_a_type_that_rust_lays_out(rust, m):
    node = rust.build_direct()
    assert type(node) is m.Direct
    expected = m.Direct.new(
        *(True, -7, 0.5, "a text that is too long to be inline", b"\x00\xff"),
        *("float16x4", 3, m.Dot(1), [m.Dot(2)], {"k": [m.Dot(3)]}),
        *(m.Side.None_, m.Level.High, m.Mark.Quote, "é", None, [None, m.Dot(4)]),
    )
    assert same(node, expected)
    assert tvm_ffi.structural_hash(node) == tvm_ffi.structural_hash(expected)
    assert (node.side, node.mark, node.maybe_text) == (m.Side.None_, m.Mark.Quote, "é")
    assert same(node.shallow_copy(), expected)
    other = expected.replace(maybe_text=None, maybe_ratio=2.5, anything=[m.Dot(5)])
    assert same(rust.read_direct(other), stored(other))
    assert rust.side_name(m.Side.Right) == "Right"


def test_optional_fields(rust, m):
    full = m.MoreOptionals.new(m.Dot(1), 2, [1, 2], m.Side.Left, "full")
    empty = m.MoreOptionals.new(None, None, None, None, "empty")
    for flag, expected in ((True, full), (False, empty)):
        assert same(rust.build_optionals(flag), expected)
        assert same(rust.read_optionals(expected), stored(expected))


@pytest.mark.parametrize("field", [{"number": 2**70}, {"numbers": [1, 2**70]}])
def test_an_int_that_rust_cannot_hold_is_an_error(rust, field):
    node = rust.build_optionals(True).replace(**field)
    with pytest.raises(TypeError, match="Cannot convert"):
        rust.read_optionals(node)


def test_variants_tuples_externs_and_encodings(rust, m):
    half = Fraction(1, 2)
    node = rust.build_choices([tvm_ffi.core._convert_to_opaque_object(half)])
    expected = m.Choices.new(
        *("a", None, [m.Dot(1), "b"], {"c": 1.5}, (1, "one"), (m.Dot(2), True)),
        *(None, half, m.Level.High, 9, "Parallel"),
    )
    assert same(node, expected)
    assert node.fraction is half
    plain = expected.replace(fraction=None, maybe_atom=m.Dot(7), maybe_pair=None)
    assert same(rust.read_choices(plain), stored(plain))
    pair = rust.build_pair(["a", m.Dot(1)])
    assert same(pair, m.Pair.new(("a", m.Dot(1))))
    assert same(rust.read_pair(pair), ["a", m.Dot(1)])


def test_what_rusts_types_cannot_say_is_checked(rust, m, ir):
    choices = rust.build_choices([None])
    assert rust.with_atom(choices, [m.Dot(3)]).atom.size == 3
    with pytest.raises(TypeError, match=r"Choices\.atom: expected"):
        rust.with_atom(choices, [1.5])
    with pytest.raises((TypeError, ValueError), match=r"Choices\.level"):
        rust.with_level(choices, 2)
    with pytest.raises(TypeError, match=r"Pair\.pair"):
        rust.build_pair(["a"])
    with pytest.raises(TypeError, match=r"Guard\.condition: expected ir\.PrimExpr"):
        rust.build_guard(ir.Var("t", ir.TupleType([])))
    with pytest.raises(TypeError, match=r"Ready\.ty: expected ir\.PrimType"):
        rust.with_ty(rust.build_ready(), ir.TupleType([]))


def test_hooks_defaults_and_singletons(rust, m, ir):
    row = rust.build_row([3, 1])
    assert (row.count, row.label) == (2, "row")
    with pytest.raises(ValueError, match="a row needs an item"):
        rust.build_row([])
    assert [dot.size for dot in rust.build_sorted([3, 1]).items] == [1, 3]
    assert rust.build_symbol("a").same_as(m.Symbol.new("a"))
    assert rust.build_ready().ty == ir.PrimType("bool")


def test_an_edit_keeps_the_class_and_the_other_fields(rust, m):
    row = rust.build_sorted([1, 2])
    edited = rust.with_items(row, [1, 2, 3])
    assert type(edited) is m.Sorted
    assert (edited.count, edited.label, edited.stable) == (3, "sorted", False)
    assert (row.count, len(row.items)) == (2, 2)


def test_casts_are_checked(rust):
    assert list(rust.casts(rust.build_sorted([1]))) == [True, True, False, True, False]


def test_the_hosts_types(rust, m, ir):
    condition = ir.Var("x", "int32") < 4
    loop = rust.build_loop(rust.build_guard(condition))
    body = m.Guard.new(condition, ir.Evaluate(condition))
    assert same(loop.body, ir.SeqStmt([body]))
    assert "for i in range(4):\n    with every.Guard(x < 4):" in loop.script()
    assert rust.find_op("prim.exp").same_as(ir.Op.get("prim.exp"))


def test_names_that_mean_something_to_rust(rust, odd):
    node = rust.build_keywords()
    flags = [True, False] * 6 + [True]
    assert stored(node)[:-1] == [11, "e", *flags, 2, 3, 4]
    assert stored(node.next) == [1, "e", *flags, 2, 3, 4]
    *nodes, a, b, c = rust.build_odd_types()
    names = ["Option", "ObjectObj", "Self", "match", "Bare"]
    names += ["InNested", "InBuild", "InGreek"]
    assert [type(node).__name__ for node in nodes] == names
    assert same([a, b, c], list(odd.Word))


def test_fields_that_are_named_like_generated_functions(rust):
    assert list(rust.use_functions()) == [True, False, True, False, 1, 2, 3, 4]


def test_cargo_runs_no_example_from_a_schemas_docs(workspace, cargo):
    cargo("test", "--doc")
    text = (workspace / "checks/src/deeper/odd/odd.rs").read_text(encoding="utf-8")
    assert "/// ````text\n/// An example that is not Rust:" in text


def test_using_a_type_before_its_package_is_imported(workspace, library):
    code = f"""if True:
        import tvm_ffi
        try:
            tvm_ffi.load_module({library("checks")!r}).build_symbol("a")
        except RuntimeError as error:
            print(error)
    """
    output = run(workspace, sys.executable, "-c", code)
    assert "cannot build every.Symbol; import the Python package every" in output


def test_cpp_reads_every_field_type_and_odd_name(workspace, rust, tmp_path):
    source = """
        #include "every.h"
        #include "odd.h"
        using namespace tvm::ffi;

        Array<Any> read_direct(ObjectRef node) {
          auto* n = node.as<every::DirectObj>();
          return {n->flag, n->number, n->ratio, n->text, n->data, n->dtype, n->anything,
                  n->shape, n->shapes, n->table, n->side, n->level, n->mark,
                  n->maybe_text, n->maybe_ratio, n->gaps};
        }
        Array<Any> read_choices(ObjectRef node) {
          auto* n = node.as<every::ChoicesObj>();
          return {n->atom, n->maybe_atom, n->atoms, n->by_atom, n->pair, n->maybe_pair,
                  n->nothing, n->fraction, n->level, n->boxed, n->kind};
        }
        Array<Any> read_keywords(ObjectRef node) {
          auto* n = node.as<odd::OpaqueKeywordsObj>();
          return {n->type, n->else_, n->class_, n->errno_, n->int64_t_};
        }
    """
    cpp = tvm_ffi.cpp.load_inline(
        "checks",
        cpp_sources=source,
        functions=["read_direct", "read_choices", "read_keywords"],
        extra_cflags=["-std=c++20", "-O0", "-Wall", "-Werror"],
        extra_include_paths=[str(workspace / "checks")],
        build_directory=str(tmp_path),
    )
    direct, choices = rust.build_direct(), rust.build_choices([None])
    assert same(cpp.read_direct(direct), stored(direct))
    assert same(cpp.read_choices(choices), stored(choices))
    assert list(cpp.read_keywords(rust.build_keywords())) == [11, "e", False, True, 2]
