"""`pickle`, at any depth and with sharing between roots.

A pickle recurses into whatever it has not seen. So a node puts a prelude before its
fields: a list of what lies below it, children first. By the time that each of those is
pickled its own parts are in the pickler's memo, and it needs no prelude.

Saved pickles name this module, `discard` and the `load_` functions, and nothing else in
the runtime. Those names and signatures never change.
"""

from __future__ import annotations

import copyreg
import threading
import weakref
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ._core.dtype import DType
from ._core.frozen import FrozenMap
from ._core.graph import ByClass, frozen_splitter, post_order
from ._core.node import Node
from ._core.repr import stored_value
from ._storage.loading import builder, catalog, match_fields, member_of

_SPLITTERS = ByClass(frozen_splitter)


def reduce_node(node: Node) -> Any:
    session = _Session.current()
    prelude = session if id(node) in session.listed else [session, _Prelude(node)]
    return _CLASSES[type(node)], (prelude, *node._values_())


class _Session:
    """What one pickler has been given, so that a later root need not list it again.

    Nothing tells `__reduce__` which pickler is calling. But only the pickler's memo
    keeps a session alive, and a pickler reduces an object just once: if a session is
    reduced again, another pickler is at work, and a new session begins.
    """

    _local = threading.local()

    def __init__(self) -> None:
        self.listed: dict[int, object] = {}
        self.claimed = False

    @classmethod
    def current(cls) -> _Session:
        reference = getattr(cls._local, "session", None)
        session = reference() if reference else None
        if session is None:
            session = cls()
            cls._local.session = weakref.ref(session)
        return session

    def __reduce__(self) -> Any:
        if self.claimed:
            self._local.session = None
        self.claimed = True
        return discard, ()


class _Prelude:
    def __init__(self, root: Node) -> None:
        self.root = root

    def __reduce__(self) -> Any:
        session = _Session.current()
        below = []
        for value, _ in post_order(self.root, _SPLITTERS, session.listed):
            session.listed[id(value)] = value
            below.append(value)
        return discard, (session, below[:-1])


def discard(*prelude: object) -> None:
    """Loading a prelude fills the unpickler's memo, which is all that it is for."""


class _StoredClass:
    """A class in a pickle: its type key and field names, so that the schema may change."""

    def __init__(self, cls: type[Node]) -> None:
        info = cls._info_
        self.stored = _package(cls), info.key, tuple(f.stored_name for f in info.fields)

    def __reduce__(self) -> Any:
        return load_class, self.stored

    def __call__(self, *arguments: object) -> Node:
        return load_class(*self.stored)(*arguments)


_CLASSES = ByClass(_StoredClass)


def load_class(package: str, key: str, names: tuple[str, ...]) -> Callable[..., Node]:
    """A function from a prelude and the fields called `names` to today's node."""
    info = catalog([import_module(package)]).find(key)._info_
    build = builder(info, match_fields(info, names))
    return lambda prelude, *values: build(*values)


def reduce_member(member: Any, protocol: int) -> Any:
    """Python would store a member's value, which may be just its place in a list."""
    enum = type(member)
    return load_member, (_package(enum), enum._info_.key, stored_value(member))


def load_member(package: str, key: str, stored: object) -> object:
    return member_of(catalog([import_module(package)]).find(key)._info_, stored)


def _package(cls: type) -> str:
    return cls.__module__.rpartition(".")[0]


def load_map(entries: dict[Any, Any]) -> FrozenMap[Any, Any]:
    return FrozenMap(entries)


def load_dtype(name: str) -> DType:
    return DType(name)


copyreg.pickle(FrozenMap, lambda entries: (load_map, (dict(entries.items()),)))
copyreg.pickle(DType, lambda name: (load_dtype, (str(name),)))
