"""A program written against the first release's tvm-ffi target."""

import stubgen_ir
import tvm_ffi
from native_ext import my_ext
from stubgen_runtime.tvm import from_native, to_native
from tvm_tirx import ir

pair = my_ext.PairType.new(ir.PrimType("int32"), "float32")
assert isinstance(pair, ir.Type) and pair.replace(note="n").note == "n"
assert tvm_ffi.structural_equal(pair, pair.replace(note="n"))
assert to_native(from_native(pair.second, stubgen_ir)) == pair.second
