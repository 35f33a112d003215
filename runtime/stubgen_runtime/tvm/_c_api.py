"""The structs and functions of tvm/ffi/c_api.h that tvm-ffi does not offer to Python."""

from __future__ import annotations

import ctypes
from typing import Any

from ._library import ffi

OBJECTS_BEGIN = 64
"""The first type index of an object. Lower ones are values that are held inline."""
SETTER_IS_FUNCTION = 1 << 11
"""A flag of a field: its setter is an `ffi.Function`, and not a C function."""


class AnyStruct(ctypes.Structure):
    _fields_ = (
        ("type_index", ctypes.c_int32),
        ("padding", ctypes.c_int32),
        ("value", ctypes.c_void_p),
    )


class FieldStruct(ctypes.Structure):
    _fields_ = (
        ("name_doc_and_metadata", ctypes.c_void_p * 6),
        ("flags", ctypes.c_int64),
        ("size_alignment_and_offset", ctypes.c_int64 * 3),
        ("getter", ctypes.c_void_p),
        ("setter", ctypes.c_void_p),
        ("default", AnyStruct),
        ("static_type_index", ctypes.c_int32),
    )


class _MetadataStruct(ctypes.Structure):
    _fields_ = (
        ("doc_and_creator", ctypes.c_void_p * 3),
        ("size", ctypes.c_int32),
        ("kind", ctypes.c_int32),
    )


class _TypeStruct(ctypes.Structure):
    _fields_ = (
        ("identity_and_counts", ctypes.c_uint64 * 6),
        ("fields", ctypes.POINTER(FieldStruct)),
        ("methods", ctypes.c_void_p),
        ("metadata", ctypes.POINTER(_MetadataStruct)),
    )


def _c_function(name: str, result: Any, *parameters: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *parameters)((name, ffi.LIB))


Int, Pointer = ctypes.c_int32, ctypes.c_void_p
Accessor = ctypes.PYFUNCTYPE(Int, Pointer, Pointer)
PackedCall = ctypes.PYFUNCTYPE(Int, Pointer, Pointer, Int, Pointer)
type_struct = _c_function("TVMFFIGetTypeInfo", ctypes.POINTER(_TypeStruct), Int)
own = _c_function("TVMFFIAnyViewToOwnedAny", Int, Pointer, Pointer)
call_function = _c_function("TVMFFIFunctionCall", Int, Pointer, Pointer, Int, Pointer)
release = _c_function("TVMFFIObjectDecRef", Int, Pointer)
take_error = _c_function("TVMFFIErrorMoveFromRaised", None, Pointer)
