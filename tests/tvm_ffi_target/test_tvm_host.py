"""The host `tvm`, whose nodes have `span` where the bundled IR has `loc`."""

import importlib
import re

import pytest
import stubgen_ir
import stubgen_runtime as rt
import tvm_ffi
from stubgen_ir import ir, relax
from stubgen_runtime.tvm import from_native, to_native
from tvm_ffi_target import native_checks as c

pytestmark = pytest.mark.tvm

HOSTED = ("--target", "tvm-ffi", "--host", "tvm")


@pytest.fixture(scope="module")
def tvm():
    return importlib.import_module("tvm")


@pytest.fixture(scope="module")
def PairType(generated):
    return generated("my_ext", "tvm").PairType


def test_pair_type(tvm, PairType):
    c.check_pair_type(tvm, PairType, "span")
    assert repr(PairType.new("int32", "float32")) == (
        'my_ext.PairType(span=None, first=T.int32, second=T.float32, note="")'
    )


def test_a_cpp_header_but_no_rust(cli, tmp_path):
    schema = tmp_path / "m.yaml"
    schema.write_text("uses: [stubgen_ir]\ntypes: {A: {base: ir.Type}}")
    command = "generate", schema, "--out", tmp_path, *HOSTED
    assert cli(*command, "--cpp-header", tmp_path / "m.h").exit_code == 0
    assert "AObj : public ::ir::TypeObj" in (tmp_path / "m.h").read_text()
    assert cli(*command, "--rust", tmp_path / "src").output == (
        "m: cannot generate its bindings: "
        "Rust needs apache-tvm-ffi 0.1.16, but 0.1.14.post1 is installed\n"
    )


def test_the_inherited_span(tvm, PairType):
    span = tvm.ir.Span(tvm.ir.SourceName("a.py"), 1, 2, 3, 4)
    pair = PairType.new("int8", "int8", span=span)
    assert c.read(pair, "span") == span.__chandle__()
    assert pair.replace(note="again").span.same_as(span)
    assert PairType.new("int8", "int8").span is None


def test_cpp_copies_it_as_the_type_of_a_variable(tvm, PairType):
    pair = PairType.new("int32", "float32", "kept")
    copy = c.deep_copy(tvm.tirx.Evaluate(tvm.ir.Var("p", pair)))
    assert (copy.value.ty, copy.value.ty.note) == (pair, "kept")
    assert not copy.value.ty.same_as(pair)


def test_no_reference_leaks(tvm, PairType):
    held = tvm.ir.TupleType([])
    before = c.references(held)
    PairType.new(held, held).replace(note="again")
    assert c.references(held) == before


def test_a_new_expression_takes_the_hosts_default_type(tvm, cli, root):
    schema = root / "wrap.yaml"
    schema.write_text(
        "uses: stubgen_ir\ntypes: {W: {base: ir.Expr, fields: {a: ir.Expr}}}"
    )
    assert cli("generate", schema, "--out", root, *HOSTED).exit_code == 0
    importlib.invalidate_caches()
    node = importlib.import_module("wrap").W.new(1)
    assert node.a.value == 1
    assert tvm_ffi.structural_equal(node.ty, tvm.ir.Type.missing())


def test_what_this_host_cannot_do(cli, tmp_path):
    schema = tmp_path / "m.yaml"
    schema.write_text(
        "uses: stubgen_ir\ntypes: {V: {base: ir.Var}, S: {base: ir.Stmt}}"
    )
    result = cli("generate", schema, "--out", tmp_path, *HOSTED)
    assert result.exit_code == 2
    assert "m.yaml:2:19: V cannot extend ir.Var on tvm: C++ fixes" in result.output
    assert "m.yaml:2:38: S: tvm has no type ir.Stmt" in result.output


def test_a_relax_function_goes_through_a_cpp_pass_and_back(tvm):
    tensor = relax.TensorType.new([4], "float32")
    x, kept, unused = (ir.Var.new(name, tensor) for name in ("x", "kept", "unused"))
    double = ir.Call.new(ir.Op.new("relax.add"), [x, x], ty=tensor)
    bindings = [relax.VarBinding.new(var, double) for var in (unused, kept)]
    body = relax.SeqExpr.new([relax.DataflowBlock.new(bindings)], kept)
    function = relax.Function.new([x], body, tensor, attrs={"global_symbol": "main"})
    module = tvm.IRModule({"main": to_native(function)})
    done = tvm.relax.transform.DeadCodeElimination()(module)
    expected = function.replace(
        body=body.replace(blocks=[relax.DataflowBlock.new(bindings[1:])])
    )
    rt.assert_structural_equal(from_native(done["main"], stubgen_ir), expected)


def test_import_takes_all_of_relax(tvm, cli, root):
    result = cli("import", "tvm-ffi", "tvm", "--prefix", "relax.", "--out", root / "s")
    assert result.exit_code == 0
    job = (root / "s", "--out", root, "--package", "seen_relax")
    assert cli("generate", *job).exit_code == 0
    assert cli("check", *job, "--host", "tvm").exit_code == 0
    importlib.invalidate_caches()
    seen = importlib.import_module("seen_relax")
    written = {cls._info_.key for cls in seen._package_.classes()}
    left_out = set(re.findall(r"note: (\S+): left out: \w", result.output))
    keys = map(str, tvm_ffi.registry.get_registered_type_keys())
    assert {key for key in keys if key.startswith("relax.")} <= written | left_out
    assert not [key for key in left_out if ".expr." in key or ".attrs." in key]
    assert seen.relax.SoftmaxAttrs.new(1).axis == 1
