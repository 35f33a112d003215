"""The bridge between generated Python nodes and TVM's own. It needs apache-tvm-ffi."""

from ._bridge import from_native, to_native

__all__ = ["from_native", "to_native"]
