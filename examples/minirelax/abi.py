"""What lowered code and the VM agree on: how builtins are named, and their codes."""

from __future__ import annotations

from enum import IntEnum

BUILTIN_PREFIX = "vm.builtin."


class Match(IntEnum):
    """What `match_shape` and `match_prim_value` do with one number and its argument."""

    EQUALS_CONSTANT = 0
    STORE = 1
    SKIP = 2
    EQUALS_SLOT = 3


class Make(IntEnum):
    """Where `make_shape` and `make_prim_value` take one number from."""

    CONSTANT = 0
    SLOT = 1
