"""Import tvm-ffi, and refuse a version whose private API may differ from the one we use."""

from __future__ import annotations

import re
from typing import Any

_OLDEST, _NEWEST = (0, 1, 14), (0, 1, 16)
_INSTALL = "run `pip install 'apache-tvm-ffi>=0.1.14.post1,<0.1.17'`"

try:
    import tvm_ffi
except ModuleNotFoundError as error:
    if error.name != "tvm_ffi":
        raise
    raise ImportError(f"apache-tvm-ffi is not installed; {_INSTALL}") from None

_VERSION = tuple(map(int, re.findall(r"\d+", tvm_ffi.__version__)[:3]))
if not _OLDEST <= _VERSION <= _NEWEST:
    raise ImportError(
        f"apache-tvm-ffi {tvm_ffi.__version__} is not supported, only "
        f"{'.'.join(map(str, _OLDEST))} to {'.'.join(map(str, _NEWEST))}; {_INSTALL}"
    )

import tvm_ffi.dataclasses

ffi: Any = tvm_ffi
"""The library. Other modules get it here, so that the checks above come first."""
Object = tvm_ffi.Object
