"""The tvm-ffi target, and reading a loaded library's reflection."""
