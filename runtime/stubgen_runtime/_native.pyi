"""The native core, whose sources are in `runtime/native`. `_backend` loads it."""

from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from ._core.field_tests import Test
from ._core.node import Node

# Allocation.

def predicate(test: Test, /) -> Callable[[Any], bool]:
    """`passes` for one test."""

def class_member(name: str, cls: type[Node], /) -> object:
    """`_new_`, `_from_fields_`, `_unchecked_`, `_replace_` or `_values_`."""

def direct_call(function: FunctionType, cls: type[Node], is_replace: bool, /) -> Any:
    """A stand-in for the function of `new` or of `replace`."""

# Copies and JSON.

deepcopy_node: Any
"""The method `__deepcopy__`."""

def write_json(root: object, in_full: set[type], /) -> str | None:
    """As `_write`, or `NotImplemented` for a root that it cannot write."""

def read_json_entries(
    text: str,
    start: int,
    built: list[Any],
    made: dict[int, Any],
    build_entry: Callable[[int, bool], tuple[int, object]],
    /,
) -> int:
    """Add the entries from `start` on to `built`, and give the position after them."""

# Equality and hashing. Each gives `None` if Python must do the work.

def structural_equal(
    a: object, b: object, map_free_vars: bool, are_frozen: bool, /
) -> bool | None: ...
def structural_hash(root: object, map_free_vars: bool, /) -> int | None: ...
def hash_and_keep(node: object, /) -> tuple[int, bool, bool] | None:
    """The hash, whether it is portable, and whether a kept hash went into it."""

# The scope functions. Each stands in for the `run` of its engine, and gives
# `NotImplemented` if Python must do the work.

def find_free(engine: object, root: object, /) -> Any: ...
def find_exposed(engine: object, root: object, /) -> Any: ...
def find_captors(engine: object, root: object, /) -> Any: ...
def check_scopes(engine: object, root: object, /) -> Any: ...
def count_uses(engine: object, root: object, /) -> Any: ...
def refresh(engine: object, root: object, /) -> Any: ...
def refresh_apart(engine: object, root: object, /) -> Any: ...
def substitute(engine: object, root: object, /) -> Any: ...

# Walks and passes.

Run: Any
"""It takes the place of `_engines.rewrite.Run`."""

def walk(
    root: object, classes: tuple[type, ...], pre: bool, every_occurrence: bool, /
) -> Iterator[Node]:
    """As `_walk`, but it yields only instances of `classes`."""

def structural_map(
    root: object, rules: tuple[Any, ...], order: str, every: bool, expect: object, /
) -> Any: ...
def visit(owner: Any, root: object, handles_root: bool, expect: object, /) -> Any: ...
