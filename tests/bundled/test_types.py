"""Types, locations, variables and views of the bundled IR."""

import copy

import pytest
import stubgen_runtime as rt
from stubgen_ir import ir, prim, relax


@pytest.mark.parametrize("cls", [ir.Type, ir.Expr, ir.Stmt, ir.Attrs])
def test_the_open_bases_can_be_built_and_copied(cls):
    node = cls.new()
    twin = copy.copy(node)
    assert type(twin) is cls and twin is not node
    assert rt.structural_equal(node, twin)
    assert not rt.type_info(cls).final


def test_types_compare_by_structure_and_expressions_by_identity():
    here = ir.SourceLoc.new("main.py", 1, 0, 1, 5)
    left = ir.TupleType.new(["int32", ir.PtrType.new("int8")], loc=here)
    right = ir.TupleType.new([ir.PrimType.int(32), ir.PtrType.new("int8", "global")])
    assert left == right and hash(left) == hash(right)
    assert left != ir.TupleType.new(["int32", ir.PtrType.new("int8", "shared")])
    assert here == ir.SourceLoc.new("main.py", 1, 0, 1, 5)
    assert len({ir.IntImm.new(1, "int32"), ir.IntImm.new(1, "int32")}) == 2


def test_prim_type_statics_give_the_type_of_that_name():
    assert ir.PrimType.int(32) is ir.Type.into("int32") is ir.PrimType.into("int32")
    assert ir.PrimType.uint(8, lanes=4).dtype == "uint8x4"
    assert ir.PrimType.float(32).dtype == "float32"
    assert ir.PrimType.bool().dtype == "bool"


@pytest.mark.parametrize(
    ("bits", "lanes"), [(0, 1), (256, 1), (-8, 1), (8, 0), (True, 1)]
)
def test_prim_type_statics_refuse_what_is_no_dtype(bits, lanes):
    with pytest.raises(TypeError, match="dtype"):
        ir.PrimType.int(bits, lanes)


@pytest.mark.parametrize(
    ("dtype", "parts"),
    [
        ("int32", ("int", 32, 1, False)),
        ("uint4x8", ("uint", 4, 8, False)),
        ("bool", ("bool", 8, 1, False)),
        ("boolx4", ("bool", 8, 4, False)),
        ("boolxvscalex4", ("bool", 8, 4, True)),
        ("bfloat16xvscalex8", ("bfloat", 16, 8, True)),
        ("float8_e4m3b11fnuz", ("float", 8, 1, False)),
        ("float4_e2m1fnx2", ("float", 4, 2, False)),
        ("bool1", ("bool", 1, 1, False)),
        ("bool80x2", ("bool", 80, 2, False)),
        ("bcomplex32x4", ("bcomplex", 32, 4, False)),
        ("handle", ("handle", 64, 1, False)),
        ("void", ("void", 0, 1, False)),
    ],
)
def test_prim_type_properties(dtype, parts):
    ty = ir.PrimType.new(dtype)
    assert (ty.code, ty.bits, ty.lanes, ty.is_scalable) == parts


def test_a_variable_has_a_name_and_a_ty():
    x = ir.Var.new("x", "int32")
    assert (x.name, x.ty) == ("x", ir.PrimType.int(32))
    assert ir.Var.new("y").ty == ir.MissingType.new()
    assert not hasattr(x, "name_hint") and not hasattr(x, "dtype")
    with pytest.raises(TypeError, match="dtype"):
        ir.Var.new("x", dtype="int32")


@pytest.mark.parametrize(
    ("make", "is_prim_expr", "is_prim_var"),
    [
        (lambda: ir.PrimVar.new("x", "int32"), True, True),
        (lambda: ir.Var.new("x", "float32x4"), True, True),
        (lambda: relax.DataflowVar.new("x", "int32"), True, False),
        (lambda: ir.Call.new(ir.Op.new("prim.vscale"), ty="int32"), True, False),
        (lambda: prim.Add.new(1, 2), True, False),
        (lambda: ir.Var.new("x"), False, False),
        (lambda: ir.Var.new("x", ir.PtrType.new("int8")), False, False),
        (lambda: ir.StringImm.new("x"), False, False),
    ],
)
def test_views(make, is_prim_expr, is_prim_var):
    node = make()
    assert isinstance(node, ir.PrimExpr) == is_prim_expr
    assert isinstance(node, ir.PrimVar) == is_prim_var


def test_a_prim_var_is_a_plain_var():
    assert type(ir.PrimVar.new("x", "int32")) is ir.Var


def test_a_handle_is_a_pointer():
    pointer = ir.PtrType.new("void")
    assert ir.Var.new("p", "handle").ty == pointer
    assert ir.Call.new(ir.Op.new("f"), ty="handle").ty == pointer
    assert ir.FuncType.new(["handle"], "handle") == ir.FuncType.new([pointer], pointer)


def test_a_stored_handle_stays_what_it_was():
    old = ir.Var.new("p", ir.PrimType.new("handle"))
    assert rt.from_json(rt.to_json(old), ir).ty == old.ty
    assert rt.from_script(rt.to_script(old), ir).ty == old.ty


@pytest.mark.parametrize("dtype", ["bool8", "bool8x4", "bool0", "bool256", "bcomplex"])
def test_a_dtype_has_one_spelling(dtype):
    with pytest.raises(TypeError, match="expected dtype"):
        ir.PrimType.new(dtype)
