"""`generate --target tvm-ffi`, `check --host` and `import tvm-ffi`."""

import importlib
import os
import re
import shutil
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest
import stubgen_runtime as rt
import tvm_ffi
from stubgen_ir import ir

ROOT = Path(__file__).parents[2]
HOSTED = ("--target", "tvm-ffi", "--host", "tvm_tirx")


@pytest.fixture
def run(cli, tmp_path, monkeypatch, tirx):
    """Write `m.yaml` in an empty working directory, and run a command on it."""
    monkeypatch.chdir(tmp_path)

    def run(command, text, *flags):
        Path("m.yaml").write_text(textwrap.dedent(text).lstrip())
        return cli(command, "m.yaml", *flags)

    return run


def messages(result):
    return [line for line in result.output.splitlines() if re.match(r"\S+:\d+:", line)]


def python(code, folder=ROOT):
    paths = os.pathsep.join(map(str, [folder, ROOT / "examples"]))
    environment = os.environ | {"PYTHONPATH": paths}
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=False
    )


def test_what_the_host_cannot_do_is_located(run):
    schema = """
        uses: [stubgen_ir]
        types:
          MyVar: {base: ir.Var}
          Again: {key: target.Target}
          Loud: {base: ir.Type, fields: {show: bool}}
          High:
            fields:
              ty: list[relax.TensorType]
              any: {type: ir.Type, default: relax.ShapeType()}
          Block: {base: relax.BindingBlock}
        enums:
          Huge: {A: 9223372036854775808}
        """
    result = run("generate", schema, *HOSTED)
    assert (result.exit_code, os.listdir()) == (2, ["m.yaml"])
    assert messages(result) == [
        (
            "m.yaml:3:17: MyVar cannot extend ir.Var on tvm_tirx: C++ fixes the number of "
            "its children; extend an ancestor of it, or hold one in a field"
        ),
        (
            "m.yaml:4:3: tvm_tirx has a type target.Target already, and a key can be "
            "registered only once; rename this one, or give it another 'key'"
        ),
        (
            "m.yaml:5:34: Loud.show would hide tvm_tirx.ir.Type.show; rename it, and keep "
            "this name in C++ with 'stored_as' if you wish"
        ),
        "m.yaml:8:11: High.ty: tvm_tirx has no type relax.TensorType",
        "m.yaml:9:37: High.any: tvm_tirx has no type relax.ShapeType",
        "m.yaml:10:17: Block: tvm_tirx has no type relax.expr.BindingBlock",
        "m.yaml:12:3: Huge.A does not fit tvm-ffi's 64 bits",
    ]


def test_a_base_that_the_mirror_gets_wrong(run, cli):
    mirror = "types: {Prim: {key: ir.PrimType, fields: {bits: int}}}"
    assert run("generate", mirror, "--package", "mirror").exit_code == 0
    schema = "{module: e, uses: [mirror], types: {Mine: {base: Prim}}}"
    reasons = [m.split(": ")[2] for m in messages(run("generate", schema, *HOSTED))]
    assert [reason.partition(";")[0] for reason in reasons] == [
        "it is final in C++",
        "the host's has no field bits",
        "the host's has a field loc that the schema lacks",
        "the host's has a field dtype that the schema lacks",
    ]


def test_bundled_types_need_a_host(run):
    schema = "{uses: [stubgen_ir], types: {A: {base: ir.Type}}}"
    assert messages(run("generate", schema, "--target", "tvm-ffi")) == [
        (
            "m.yaml:1:40: A: the type ir.Type needs a host; "
            "name one with --host, such as tvm_tirx"
        )
    ]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (
            ["--host", "tvm_tirx"],
            "--host: to generate for a host, add --target tvm-ffi",
        ),
        (["--target", "tvm-ffi", "--host", "a b"], "'a b' is not a module's name"),
        (
            ["--target", "tvm-ffi", "--host", "absent_host"],
            "cannot load this host: ModuleNotFoundError: No module named 'absent_host'",
        ),
    ],
)
def test_a_bad_host(run, flags, said):
    result = run("generate", "types: {A: {}}", *flags)
    assert result.exit_code == 2 and said in result.output


def test_a_native_package_is_extended_for_the_same_host(run, loops, root, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    schema = """
        module: more
        uses: [loops_tvm_tirx]
        types:
          Timed: {base: Guard, fields: {order: Order, limit: ir.PrimExpr}}
        """
    assert messages(run("generate", schema)) == [
        (
            "m.yaml:2:7: loops_tvm_tirx is generated with --target tvm-ffi "
            "--host tvm_tirx, so more must be too"
        )
    ]
    assert run("generate", schema, *HOSTED).exit_code == 0
    timed = importlib.import_module("more").Timed.new(True, [], "Strict", 5)
    assert isinstance(timed, loops.Guard) and timed.order is loops.Order.Strict
    assert timed.script().startswith("with more.Timed(T.bool(True), order=loops.Order")


def test_the_project_file_names_target_and_host(run, cli):
    shutil.copy(ROOT / "examples/my_ext/my_ext.yaml", ".")
    table = '[tool.ir-stubgen.my_ext]\nschema = "my_ext.yaml"\nhost = "tvm_tirx"\n'
    Path("pyproject.toml").write_text(f'{table}target = "tvm_ffi"\n')
    assert "unknown target 'tvm_ffi'; did you mean 'tvm-ffi'?" in cli("check").output
    Path("pyproject.toml").write_text(f'{table}target = "tvm-ffi"\n')
    assert [cli(c).exit_code for c in ("check", "generate", "check")] == [1, 0, 0]
    assert "tvm_tirx.ir.Type" in Path("my_ext/my_ext.py").read_text()


def test_a_key_is_registered_once(run, generated, monkeypatch):
    generated("shapes", "alone")
    run("generate", "{module: twice, types: {A: {key: shapes.Dot}}}", *HOSTED[:2])
    monkeypatch.syspath_prepend(Path.cwd())
    with pytest.raises(ImportError, match=r"defines shapes\.Dot, but this process has"):
        importlib.import_module("twice")


def test_the_python_target_never_imports_tvm_ffi():
    code = """
import sys, my_ext, stubgen_runtime as rt, stubgen.driver.pipeline
rt.to_json(my_ext.PairType.new("int8", "int8"))
print([name for name in sys.modules if name.startswith(("tvm", "stubgen_runtime.tvm"))])
"""
    assert python(code).stdout == "[]\n"


@pytest.mark.parametrize(
    ("stand_in", "said"),
    [
        ("None", "apache-tvm-ffi is not installed"),
        (
            "types.SimpleNamespace(__version__='0.2.0')",
            "apache-tvm-ffi 0.2.0 is not supported, only 0.1.14 to 0.1.16",
        ),
    ],
)
def test_a_missing_or_unsupported_tvm_ffi(stand_in, said):
    code = f"import sys, types; sys.modules['tvm_ffi'] = {stand_in}\n"
    last = python(f"{code}import stubgen_runtime.tvm").stderr.splitlines()[-1]
    config = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    (wanted,) = config["project"]["optional-dependencies"]["tvm-ffi"]
    assert last == f"ImportError: {said}; run `pip install '{wanted}'`"


DRIFTED = """
    module: ir
    types:
      Location: {abstract: true}
      Type: {fields: {loc: {type: Location, structural: ignore}}}
      Expr:
        fields:
          loc: {type: Location, structural: ignore}
          ty: Type
      Constant: {base: Expr, sealed: true}
      IntImm: {base: Constant, final: true, fields: {value: int}}
      Var: {base: Expr, fields: {name: str}}
      Tuple: {base: Constant, fields: {fields: "list[Type]", size: int}}
      FuncType: {base: Type, final: true, fields: {ret_type: Type | None, arg_types: "list[Type]"}}
      PtrType: {base: Type, final: true, fields: {scope: {type: Scope, default: Local}}}
      SourceName: {final: true, fields: {name: str}}
      Gone: {}
      Mine: {key: mine.Mine}
    enums:
      Scope: {key: runtime.MemoryScope, members: {Local: local, Far: far}}
    """


def test_check_reports_where_a_schema_and_its_host_differ(run):
    run("generate", DRIFTED)
    result = run("check", DRIFTED, "--host", "tvm_tirx")
    assert result.exit_code == 1
    found = [m.removesuffix(" in tvm_tirx") for m in messages(result)]
    assert {
        "m.yaml:9:3: ir.Constant is sealed, but tvm_tirx has ir.FloatImm",
        "m.yaml:10:50: the encoding of ir.IntImm.value is inline here, but boxed",
        "m.yaml:11:3: the kind of ir.Var is tree here, but var",
        "m.yaml:11:30: the structural flag of ir.Var.name is none here, but ignore",
        "m.yaml:12:3: the base of ir.Tuple is ir.Constant here, but ir.Expr",
        "m.yaml:12:3: 'final' of ir.Tuple is false here, but true",
        "m.yaml:12:36: the type of ir.Tuple.fields is list[Type] here, but list[ir.Expr]",
        "m.yaml:12:58: tvm_tirx has no field ir.Tuple.size",
        (
            "m.yaml:13:3: the field order of ir.FuncType is ret_type, arg_types here, "
            "but arg_types, ret_type"
        ),
        "m.yaml:13:48: the type of ir.FuncType.ret_type is Type | None here, but ir.Type",
        "m.yaml:14:3: ir.PtrType lacks the field element_type: ir.Type, which tvm_tirx has",
        "m.yaml:14:47: the default of ir.PtrType.scope is 'local' here, but 'global'",
        "m.yaml:15:3: having a payload of ir.SourceName is false here, but true",
        "m.yaml:16:3: tvm_tirx has no type ir.Gone",
        "m.yaml:19:3: the member 'far' of runtime.MemoryScope is present here, but absent",
        "m.yaml:19:3: the member 'warp' of runtime.MemoryScope is absent here, but present",
    } - set(found) == set()
    assert not [m for m in found if re.match(r"m\.yaml:([3-8]|17):", m)]
    assert "note: tvm_tirx has nothing under mine." in result.output
    assert "Up to date" not in result.output


def test_check_refuses_to_compare_nothing(run):
    result = run("check", "types: {A: {}}", "--host", "tvm_tirx")
    assert result.exit_code == 2 and "nothing to compare" in result.output


def test_import_writes_a_schema_that_generates_and_agrees(run, cli, monkeypatch):
    prefixes = ["--prefix", "ir.", "--prefix", "prim.", "--prefix", "tirx."]
    result = cli("import", "tvm-ffi", "tvm_tirx", *prefixes, "--out", "seen")
    assert result.exit_code == 0
    assert (
        "note: ir.EnvFunc.func: holds Any: a schema has no type for a function\n"
    ) in result.output
    assert (
        "    base: Stmt\n    final: true\n    fields:\n"
        "      var: {type: Var, structural: def}\n      value: Expr\n"
    ) in Path("seen/ir.yaml").read_text()
    assert cli("generate", "seen", "--out", "out").exit_code == 0
    assert cli("check", "seen", "--out", "out", "--host", "tvm_tirx").exit_code == 0

    monkeypatch.syspath_prepend("out")
    seen = importlib.import_module("seen")
    keys = set(map(str, tvm_ffi.registry.get_registered_type_keys()))
    written = {cls._info_.key for cls in seen._package_.classes()}
    left_out = set(re.findall(r"note: (\S+): left out", result.output))
    assert {
        k for k in keys if k.startswith(tuple(prefixes[1::2]))
    } <= written | left_out
    assert len(left_out) == 2

    from stubgen_runtime.tvm import from_native, to_native

    i = ir.Var.new("i", "int32")
    call = ir.Call.new(ir.Op.new("prim.exp"), [i * 2], ty="int32")
    native = to_native(ir.For.new(i, 0, 4, ir.Evaluate.new(call)))
    loop = from_native(native, seen)
    assert rt.type_info(loop).cls is seen.ir.For
    assert tvm_ffi.structural_equal(to_native(loop), native)


def test_import_brings_what_the_prefix_needs(run, cli):
    cli("import", "tvm-ffi", "tvm_tirx", "--prefix", "prim.Add", "--out", "s")
    assert sorted(os.listdir("s")) == ["ir.yaml", "prim.yaml"]
    assert cli("generate", "s", "--out", "out").exit_code == 0
    result = cli("import", "tvm-ffi", "tvm_tirx", "--prefix", "prm.", "--out", "t")
    assert result.exit_code == 2
    assert "no key starts with 'prm.'; did you mean 'prim.'?" in result.output
