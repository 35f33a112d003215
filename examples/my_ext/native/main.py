"""One type in three languages: Rust builds it, C++ compares it, and Python prints it.

In this folder:

    ir-stubgen generate
    cargo build
    python main.py target/debug/libmy_ext.so
"""

import sys
from pathlib import Path

import my_ext  # Importing the package registers its types, for Rust and C++ too.
import tvm_ffi.cpp


def main(rust_library: str) -> None:
    rust = tvm_ffi.load_module(rust_library)
    source = str(Path(__file__).with_name("pairs.cc"))
    cpp = tvm_ffi.cpp.load("pairs", cpp_files=[source], extra_cflags=["-std=c++20"])

    var = rust.pair_var("p")
    pair = var.ty
    print("Rust built", var.name, "of type", pair.script())
    print("Python sees a PairType:", isinstance(pair, my_ext.PairType))

    copy = cpp.copy(pair)
    print("C++ copied it:", not copy.same_as(pair))
    print("The copy is equal:", cpp.equal(copy, pair))
    print("Its hash is the same:", cpp.hash(copy) == cpp.hash(pair))

    wide = rust.widened(var)
    print("Rust edited it to", wide.script(), "with the note", repr(cpp.note(wide)))
    print("The edit shares the second type:", wide.second.same_as(pair.second))
    print("The edit is equal:", cpp.equal(wide, pair))
    print("The variable still has", var.ty.script())


if __name__ == "__main__":
    main(*sys.argv[1:])
