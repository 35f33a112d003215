"""Render a package as plain Python classes. The tvm-ffi target builds on this."""
