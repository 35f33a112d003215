"""The functions that saved pickles call. `_storage.pickling` writes them.

Pickles name this module and nothing else in the runtime, so these names and signatures
never change.
"""

from __future__ import annotations

import copyreg
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ._core.dtype import DType
from ._core.frozen import FrozenList, FrozenMap
from ._core.lazy import LazyLayer
from ._core.node import Node

if TYPE_CHECKING:
    from ._storage import loading as _loading
else:
    _loading = LazyLayer("._storage.loading", __package__)


def discard(*prelude: object) -> None:
    """Loading a prelude fills the unpickler's memo, which is all that it is for."""


def load_class(package: str, key: str, names: tuple[str, ...]) -> Callable[..., Node]:
    """A function from a prelude and the fields called `names` to today's node."""
    info = _info(package, key)
    build = _loading.builder(info, _loading.match_fields(info, names))
    return lambda prelude, *values: build(*values)


def load_member(package: str, key: str, stored: object) -> object:
    return _loading.member_of(_info(package, key), stored)


def _info(package: str, key: str) -> Any:
    return _loading.catalog([import_module(package)]).find(key)._info_


def load_map(entries: dict[Any, Any]) -> FrozenMap[Any, Any]:
    return FrozenMap(entries)


def load_list(items: tuple[Any, ...]) -> FrozenList[Any]:
    return FrozenList(items)


def load_dtype(name: str) -> DType:
    return DType(name)


copyreg.pickle(FrozenMap, lambda entries: (load_map, (dict(entries.items()),)))
copyreg.pickle(FrozenList, lambda items: (load_list, (tuple(items),)))
copyreg.pickle(DType, lambda name: (load_dtype, (str(name),)))
