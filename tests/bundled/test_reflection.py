"""Holds the bundled schema against the live reflection of the TVM that it mirrors."""

import ctypes
import enum
import importlib
import json
import types
import typing

import pytest
import stubgen_runtime as rt
from stubgen_ir import ir, prim, relax, tirx

KINDS = {1: "tree", 2: "var", 3: "dag", 5: "singleton"}
FLAGS = {
    None: None,
    "ignore": "ignore",
    "def": "def-simple",
    "def_pattern": "def-pattern",
}
INLINE_TYPE_INDICES = {1, 2, 3, 5}
SCALARS = {
    bool: "bool",
    int: "int",
    float: "float",
    str: "ffi.String",
    rt.DType: "DataType",
    typing.Any: "Any",
}
VIEWS = {ir.PrimExpr: "ir.Expr", ir.PrimVar: "ir.Var", relax.Dim: "ir.Expr"}
ENUMS = {
    ir.ForKind: "int",
    ir.MemoryScope: "runtime.MemoryScope",
    tirx.Axis: "tirx.Axis",
}

# Every place where the schema departs from reflection: what TVM says, and what we say.
OTHER_TYPES = {
    ("ir.IntImm", "value"): ("ffi.BigInt", "int"),
    ("ir.EnvFunc", "func"): ("ffi.Function", "Any"),
    ("relax.TensorType", "shape"): (
        "Optional[ir.Expr]",
        "Optional[ir.Var | relax.expr.ShapeExpr]",
    ),
    ("relax.TensorType", "vdevice"): (
        "Optional[relax.VDevice]",
        "Optional[ir.GlobalInfo]",
    ),
}
OTHER_FLAGS = {("ir.IRModule", "global_var_map_"): (None, "def-simple")}


def node_classes(*modules):
    members = (getattr(module, name) for module in modules for name in module.__all__)
    return [
        cls
        for cls in members
        if isinstance(cls, type) and issubclass(cls, rt.Node) and cls not in VIEWS
    ]


def key_of(cls):
    return rt.type_info(cls).key


def spell_ours(annotation):
    origin, args = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        members = " | ".join(spell_ours(a) for a in args if a is not types.NoneType)
        return f"Optional[{members}]" if types.NoneType in args else members
    if origin:
        container = {list: "ffi.Array", dict: "ffi.Map"}[origin]
        return f"{container}[{', '.join(map(spell_ours, args))}]"
    return (SCALARS | VIEWS | ENUMS).get(annotation) or key_of(annotation)


def spell_theirs(schema):
    args = ", ".join(map(spell_theirs, schema.get("args", ())))
    return f"{schema['type']}[{args}]" if args else schema["type"]


def is_inline(field):
    if field.encoding:
        return field.encoding == "inline"
    return field.type in (bool, int, float, rt.DType)


class TypeMetadata(ctypes.Structure):
    _fields_ = (
        ("doc_and_creator", ctypes.c_void_p * 3),
        ("size", ctypes.c_int32),
        ("kind", ctypes.c_int32),
    )


class CTypeInfo(ctypes.Structure):
    _fields_ = (
        ("before", ctypes.c_uint64 * 8),
        ("metadata", ctypes.POINTER(TypeMetadata)),
    )


class Host:
    """The reflection of one TVM."""

    def __init__(self, module):
        self.tvm = importlib.import_module(module)
        self.ffi = importlib.import_module("tvm_ffi")
        self.keys = set(
            map(str, self.ffi.get_global_func("ffi.GetRegisteredTypeKeys")())
        )

    def info(self, key):
        assert key in self.keys
        return self.ffi.core._lookup_or_register_type_info_from_type_key(key)

    def ancestry(self, key):
        parent = self.info(key).parent_type_info
        return [key, *(self.ancestry(parent.type_key) if parent else ())]

    def attribute(self, key, name):
        return self.ffi.core._lookup_type_attr(self.info(key).type_index, name)

    def kind(self, key):
        """Only the C API tells. A base that is never built may not say."""
        prototype = ctypes.CFUNCTYPE(ctypes.POINTER(CTypeInfo), ctypes.c_int32)
        get_info = prototype(("TVMFFIGetTypeInfo", self.ffi.LIB))
        metadata = get_info(self.info(key).type_index).contents.metadata
        return KINDS[metadata.contents.kind] if metadata else None


@pytest.fixture(scope="module")
def tirx_host():
    return Host("tvm_tirx")


def assert_mirrors(cls, host, renamed=()):
    ours = rt.type_info(cls)
    key = ours.key
    parent = key_of(ours.base) if ours.base else "ffi.Object"
    assert host.ancestry(key)[1] == parent
    assert bool(host.attribute(key, "__ffi_type_final__")) == ours.final
    assert host.kind(key) == ours.kind or (host.kind(key) is None and ours.abstract)
    assert (host.attribute(key, "__data_to_json__") is None) == (ours.payload is None)

    own_fields = [field for field in ours.fields if field.owner is cls]
    their_fields = host.info(key).fields
    names = [dict(renamed).get(field.name, field.name) for field in their_fields]
    assert [field.stored_name for field in own_fields] == names
    for field, theirs in zip(own_fields, their_fields, strict=True):
        place = key, theirs.name
        flags = theirs.c_structural_eq, FLAGS[field.structural]
        assert flags == OTHER_FLAGS.get(place, (flags[0], flags[0])), place
        inline = theirs.field_static_type_index in INLINE_TYPE_INDICES
        assert is_inline(field) == inline, place
        assert field.has_default or not theirs.c_has_default, place
        if theirs.name == field.stored_name:
            their_type = spell_theirs(json.loads(theirs.metadata["type_schema"]))
            expected = OTHER_TYPES.get(place, (their_type, their_type))
            assert (their_type, spell_ours(field.type)) == expected, place


@pytest.mark.parametrize("cls", node_classes(ir, prim, tirx), ids=key_of)
def test_type_mirrors_tvm(cls, tirx_host):
    assert_mirrors(cls, tirx_host)


@pytest.mark.tvm
@pytest.mark.parametrize("cls", node_classes(relax), ids=key_of)
def test_relax_type_mirrors_tvm(cls):
    importlib.import_module("tvm.relax")
    assert_mirrors(cls, Host("tvm"), renamed={"span": "loc"})


def test_every_node_under_ir_and_prim_is_bundled(tirx_host):
    theirs = {key for key in tirx_host.keys if key.startswith(("ir.", "prim."))}
    ours = set(map(key_of, node_classes(ir, prim)))
    assert theirs - ours == {"ir.UniqueNameSupply"}  # A tool, and no part of a program.


def test_every_layout_is_bundled(tirx_host):
    theirs = {k for k in tirx_host.keys if "tirx.Layout" in tirx_host.ancestry(k)}
    assert theirs == {
        key_of(c) for c in node_classes(tirx) if issubclass(c, tirx.Layout)
    }


def test_enums_have_tvms_members(tirx_host):
    tvm = tirx_host.tvm
    assert {k.name.upper(): k.value for k in ir.ForKind} == {
        k.name: k.value for k in tvm.ir.ForKind
    }
    for ours, theirs in [
        (ir.MemoryScope, tvm.runtime.MemoryScope),
        (tirx.Axis, tvm.tirx.layout.Axis),
    ]:
        assert {m.value for m in ours} == {entry.name for entry in theirs.all_entries()}


def test_plain_defaults_are_tvms(tirx_host):
    compared = set()
    for cls in (ir.PtrType, tirx.TensorType):
        ours = {field.stored_name: field for field in rt.type_info(cls).fields}
        for theirs in tirx_host.info(key_of(cls)).fields:
            if theirs.c_has_default:
                default = ours[theirs.name].default()
                if isinstance(default, enum.Enum):
                    assert default.value == theirs.c_default.name
                else:
                    assert default == theirs.c_default
                compared.add(theirs.name)
    assert compared == {"scope", "data_alignment", "layout"}
