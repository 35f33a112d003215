"""What the tests of both hosts ask of C++, by ways that owe nothing to the runtime."""

import ctypes

import tvm_ffi


class Any(ctypes.Structure):
    _fields_ = (("type_index", ctypes.c_int64), ("value", ctypes.c_void_p))


class FieldInfo(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("rest_of_the_texts", ctypes.c_uint64 * 5),
        ("flags", ctypes.c_int64),
        ("size_and_alignment", ctypes.c_int64 * 2),
        ("offset", ctypes.c_int64),
        ("getter", ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)),
        ("setter_default_and_type", ctypes.c_uint64 * 4),
    )


class TypeInfo(ctypes.Structure):
    pass


TypeInfo._fields_ = (
    ("index", ctypes.c_int32),
    ("depth", ctypes.c_int32),
    ("key", ctypes.c_char_p),
    ("key_size", ctypes.c_uint64),
    ("ancestors", ctypes.POINTER(ctypes.POINTER(TypeInfo))),
    ("key_hash", ctypes.c_uint64),
    ("field_count", ctypes.c_int32),
    ("fields", ctypes.POINTER(FieldInfo)),
    ("methods", ctypes.c_void_p),
    ("metadata", ctypes.POINTER(ctypes.c_int32)),
)

IGNORED, TREE = 1 << 3, 1


def lineage(node):
    """The C type table's entries for a node, from the root down."""
    get = ctypes.PYFUNCTYPE(ctypes.POINTER(TypeInfo), ctypes.c_int32)
    index = ctypes.c_int32.from_address(node.__chandle__() + 8).value
    info = get(("TVMFFIGetTypeInfo", tvm_ffi.LIB))(index).contents
    return [*(info.ancestors[depth].contents for depth in range(info.depth)), info]


def keys(node):
    return [info.key.decode() for info in lineage(node)]


def kind(node):
    return lineage(node)[-1].metadata[7]


def fields(node):
    every = (i.fields[n] for i in lineage(node) for n in range(i.field_count))
    return {field.name.decode(): field for field in every}


def layout(node):
    """Each field's offset, and whether equality ignores it."""
    return {n: (f.offset, bool(f.flags & IGNORED)) for n, f in fields(node).items()}


def read(node, name):
    """The eight bytes that a field's C getter gives: an address, for an object."""
    field, result = fields(node)[name], Any()
    assert field.getter(node.__chandle__() + field.offset, ctypes.byref(result)) == 0
    return result.value


def references(node):
    return ctypes.c_uint32.from_address(node.__chandle__()).value


def deep_copy(node):
    return tvm_ffi.get_global_func("ffi.DeepCopy")(node)


def through_any(node):
    return tvm_ffi.Array([node])[0]


def walked(root, cls):
    seen = []
    tvm_ffi.structural_walk(root, (cls, lambda node: seen.append(node)))
    return seen


def check_pair_type(host, PairType, location):
    """All that PairType does alike on both hosts."""
    PrimType = host.ir.PrimType
    pair = PairType.new("int32", "float32", "hi")
    assert keys(pair) == ["ffi.Object", "ir.Type", "my_ext.PairType"]
    assert kind(pair) == TREE
    assert layout(pair) == {
        location: (24, True),
        "first": (32, False),
        "second": (40, False),
        "note": (48, True),
    }
    assert read(pair, "first") == pair.first.__chandle__()
    assert read(pair, "second") == pair.second.__chandle__()
    assert read(pair, "note") == int.from_bytes(b"hi", "little")

    other_note, swapped = pair.replace(note=""), PairType.new(pair.second, pair.first)
    assert tvm_ffi.structural_equal(pair, other_note)
    assert tvm_ffi.structural_hash(pair) == tvm_ffi.structural_hash(other_note)
    assert not tvm_ffi.structural_equal(pair, swapped)
    assert tvm_ffi.structural_hash(pair) != tvm_ffi.structural_hash(swapped)

    copy = deep_copy(pair)
    assert (type(copy), copy, copy.note) == (PairType, pair, "hi")
    assert not copy.same_as(pair) and not copy.first.same_as(pair.first)

    assert walked(pair, PrimType) == ["int32", "float32"]
    wide = tvm_ffi.structural_map(
        pair, (PrimType, lambda t: PrimType("int64") if t == "int32" else t)
    )
    assert (wide.first, wide.note) == ("int64", "hi")
    assert wide.second.same_as(pair.second) and pair.first == "int32"

    assert type(through_any(pair)) is PairType and through_any(pair).same_as(pair)
    assert isinstance(pair, host.ir.Type)
    assert host.ir.TupleType([pair]).fields[0].same_as(pair)
    assert host.ir.load_json(host.ir.save_json(pair)) == pair
