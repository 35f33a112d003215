from pathlib import Path

import pytest
import stubgen_runtime

BASE = """
    types:
      Expr: {eq: structural}
      Const: {base: Expr, fields: {value: int}}
"""
EXTENSION = """
    uses: [base]
    types:
      Neg: {base: Expr, fields: {a: Expr}}
"""


@pytest.fixture(autouse=True)
def schemas(project):
    project({"base.yaml": BASE, "ext.yaml": EXTENSION})


def test_a_vendored_package_runs_on_a_bare_python(cli, python):
    assert cli("generate", "base.yaml", "--vendor-runtime").exit_code == 0
    code = """
        import copy, importlib.util, pickle
        import base
        from base import Const, stubgen_runtime as rt

        assert importlib.util.find_spec("stubgen_runtime") is None
        one = Const.new(1)
        assert rt.from_json(rt.to_json(one), base) == one
        assert rt.from_script(rt.to_script(one), base) == one
        assert pickle.loads(pickle.dumps(one)) == copy.deepcopy(one) == one
        print(rt.structural_map(one, (int, lambda n: n + 1)))
    """
    assert python(code, bare=True) == "base.Const(value=2)\n"


@pytest.mark.parametrize("flags", [[], ["--vendor-runtime"]])
def test_extensions_share_the_copy(cli, project, python, flags):
    project({"top.yaml": "uses: [ext]\ntypes: {Abs: {base: Neg}}"})
    cli("generate", "base.yaml", "--vendor-runtime")
    for name in ("ext", "top"):
        assert cli("generate", f"{name}.yaml", *flags).exit_code == 0
        assert not Path(name, "stubgen_runtime").exists()
    code = """
        import top
        from base import Const, stubgen_runtime as rt

        print(rt.from_json(rt.to_json(top.Abs.new(Const.new(1))), top))
    """
    assert python(code, bare=True) == "top.Abs(a=base.Const(value=1))\n"


def test_the_key_in_pyproject_turns_it_on_and_off(cli, project, python, contents):
    tables = """
        [tool.ir-stubgen.ext]
        schema = "ext.yaml"
        [tool.ir-stubgen.base]
        schema = "base.yaml"
        vendor_runtime = %s
    """
    project({"pyproject.toml": tables % "false"})
    cli("generate")
    plain = contents()

    project({"pyproject.toml": tables % "true"})
    assert cli("check").exit_code == 1
    cli("generate")
    assert python("import ext; print('ok')", bare=True) == "ok\n"
    assert cli("check", "--package", "ext").exit_code == 0

    project({"pyproject.toml": tables % "false"})
    cli("generate")
    assert contents() == plain
    assert not Path("base/stubgen_runtime").exists()


def test_check_holds_the_copy(cli):
    cli("generate", "base.yaml", "--vendor-runtime")
    with open("base/stubgen_runtime/v1.py", "a") as file:
        file.write("patched = True\n")
    result = cli("check", "base.yaml", "--vendor-runtime")
    assert result.exit_code == 1
    assert result.output.endswith("ir-stubgen generate base.yaml --vendor-runtime\n")


def test_vendoring_over_a_plain_base_is_an_error(cli):
    cli("generate", "base.yaml")
    result = cli("generate", "ext.yaml", "--vendor-runtime")
    assert result.exit_code == 2
    assert result.output.splitlines()[0] == (
        "ext.yaml:1:8: ext cannot vendor the runtime, because base runs on the "
        "installed stubgen_runtime; turn vendor_runtime off, or turn it on for base too"
    )


def test_mixing_two_runtimes_shows_both_places(cli, project):
    project({"mix.yaml": "uses:\n  - stubgen_ir\n  - base\n"})
    cli("generate", "base.yaml", "--vendor-runtime")
    result = cli("generate", "mix.yaml")
    assert result.exit_code == 2
    assert result.output.splitlines()[::3] == [
        (
            "mix.yaml:3:5: mix cannot mix two runtimes: base runs on the vendored "
            "base.stubgen_runtime; vendor neither package, or have one use the other"
        ),
        "mix.yaml:2:5: note: stubgen_ir runs on the installed stubgen_runtime",
    ]


def test_a_stale_extension_refuses_to_import(cli, python):
    cli("generate", "base.yaml")
    cli("generate", "ext.yaml")
    cli("generate", "base.yaml", "--vendor-runtime")
    assert python("import ext").splitlines()[-1] == (
        "ImportError: ext was generated when base ran on another runtime; "
        "run `ir-stubgen generate` for ext"
    )


@pytest.mark.parametrize(
    ("text", "place"),
    [("module: stubgen_runtime", "1:9"), ("types:\n  stubgen_runtime:", "2:3")],
)
def test_the_copy_needs_its_name(cli, project, text, place):
    project({"m.yaml": text})
    result = cli("generate", "m.yaml", "--package", "m", "--vendor-runtime")
    assert result.output.startswith(f"m.yaml:{place}: stubgen_runtime is the name of")


def test_the_installed_runtime_refuses_vendored_nodes(cli, python):
    cli("generate", "base.yaml", "--vendor-runtime")
    code = """
        import stubgen_runtime as rt
        from base import Const

        for call in (
            lambda node: list(rt.structural_walk(node)),
            lambda node: rt.structural_map(node, (int, abs)),
            lambda node: rt.structural_equal(node, Const.new(1)),
            rt.structural_hash,
            rt.free_vars,
        ):
            try:
                print(call(Const.new(1)))
            except TypeError as error:
                print(str(error).partition(";")[0])
    """
    assert python(code) == "Const is a node of another runtime\n" * 5


def copied(package):
    root = Path(package, "stubgen_runtime")
    return {p.relative_to(root).as_posix() for p in root.rglob("*") if p.is_file()}


def test_a_copy_for_python_has_only_modules_and_of_tvm_only_the_bridge(cli, python):
    cli("generate", "base.yaml", "--vendor-runtime")
    root = Path(stubgen_runtime.__file__).parent
    modules = {path.relative_to(root).as_posix() for path in root.rglob("*.py")}
    bridge = {
        f"tvm/{name}.py"
        for name in ("__init__", "_bridge", "_c_api", "_ffi", "_library")
    }
    assert copied("base") == {m for m in modules if not m.startswith("tvm/")} | bridge
    assert python("from base.stubgen_runtime.tvm import from_native, to_native") == ""


ON_TVM = {
    "base.yaml": "enums: {Side: [Left, Right]}",
    "ext.yaml": "uses: [base]\ntypes: {Turn: {fields: {n: int}}}",
}
TURN = "import ext; print(ext.Turn(1))"


@pytest.mark.slow
def test_an_extension_for_tvm_adds_its_part_and_the_owner_keeps_it(
    cli, project, python
):
    project(ON_TVM)
    base = "base.yaml", "--vendor-runtime"
    ext = "ext.yaml", "--target", "tvm-ffi"
    cli("generate", *base)
    assert cli("generate", *ext).exit_code == 0
    assert cli("check", *base).exit_code == cli("check", *ext).exit_code == 0
    assert python(TURN) == "ext.Turn(n=1)\n"


@pytest.mark.slow
def test_an_extension_for_tvm_does_not_write_into_an_installed_package(
    cli, project, monkeypatch
):
    project(ON_TVM)
    project(
        {
            "a/pyproject.toml": "[tool.ir-stubgen.base]\nschema = '../base.yaml'\n"
            "vendor_runtime = true",
            "b/pyproject.toml": "[tool.ir-stubgen.ext]\nschema = '../ext.yaml'\n"
            "target = 'tvm-ffi'",
        }
    )
    cli("generate", "base.yaml", "--vendor-runtime", "--out", "site")
    monkeypatch.syspath_prepend(Path("site").resolve())
    result = cli("generate", "--config", "b/pyproject.toml")
    assert result.exit_code == 2
    assert "lacks the part for tvm-ffi; name the project of base with" in result.stderr
    cli("generate", "--config", "b/pyproject.toml", "--config", "a/pyproject.toml")
    assert copied("a/base") - copied("site/base") >= {"tvm/v1.py", "tvm/_classes.py"}


def test_the_tvm_target_runs_on_a_copy_too(cli, project, python):
    schema = """
        types: {Const: {eq: structural, fields: {value: int}}}
        views: {Zero: {of: Const, equals: {value: 0}}}
    """
    project({"m.yaml": schema})
    result = cli("generate", "m.yaml", "--vendor-runtime", "--target", "tvm-ffi")
    assert result.exit_code == 0, result.output
    code = """
        import sys
        sys.modules["stubgen_runtime"] = None
        import copy, importlib, pickle, pkgutil
        import m, tvm_ffi
        from m import stubgen_runtime as rt

        print(tvm_ffi.structural_equal(m.Const.new(1), m.Const.new(1)))
        zero = m.Zero()
        assert pickle.loads(pickle.dumps(zero)) == copy.deepcopy(zero) == zero
        assert rt.downcast(zero, m.Zero) is zero and rt.Dispatcher and rt.recursive
        for module in pkgutil.walk_packages(rt.__path__, f"{rt.__name__}."):
            importlib.import_module(module.name)
        rt.structural_map
    """
    first, *_, last = python(code).splitlines()
    assert (first, last) == (
        "True",
        "A copy for the tvm-ffi target has no structural_map.",
    )
    assert not copied("m") & {"testing/__init__.py", "_storage/json_reader.py"}
