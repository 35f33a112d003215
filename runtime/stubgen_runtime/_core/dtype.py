"""DLPack data type names, such as `int32` and `float32x4`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Annotated, TypeAlias

# `bool8` is left out because its usual spelling is `bool`.
DTYPE_NAME = re.compile(
    r"""void
    | (?: (?: u?int | b?float | b?complex | bool (?! 8 (?! [0-9] ) ) )
          (?P<bits> [1-9][0-9]{0,2} )
        | bool
        | handle
        | float8_ (?: e3m4 | e4m3 (?: b11fnuz | fn | fnuz )? | e5m2 (?: fnuz )? | e8m0fnu )
        | float6_ (?: e2m3fn | e3m2fn )
        | float4_e2m1fn
      ) (?: x (?: vscalex )? (?P<lanes> [2-9] | [1-9][0-9]{1,4} ) )?""",
    re.VERBOSE,
)


class DType(str):
    """A dtype held in an `Any` field, where a plain `str` would be stored as text."""

    __slots__ = ()


DTypeName: TypeAlias = Annotated[str, DType]
"""`dtype` in a named variant: a `str` to the checkers, and checked by the casts."""


@lru_cache(maxsize=1024)
def is_dtype(name: str) -> bool:
    """Whether `name` is a dtype in its one usual spelling, and fits DLPack's struct."""
    match = DTYPE_NAME.fullmatch(name)
    if match is None:
        return False
    return int(match["bits"] or 0) < 1 << 8 and int(match["lanes"] or 0) < 1 << 15
