"""`pickle`, at any depth and with sharing between roots.

A pickle recurses into whatever it has not seen. So a node puts a prelude before its
fields: a list of what lies below it, children first. By the time that each of those is
pickled its own parts are in the pickler's memo, and it needs no prelude.
"""

from __future__ import annotations

import threading
import weakref
from typing import Any

from .._core.forms import Form, SetOf
from .._core.graph import ByClass, Split, post_order
from .._core.node import Node
from .._core.plan import PLANS
from .._core.repr import stored_value
from .._core.retyping import retype
from .._core.sets import in_order
from .._pickles import discard, load_class, load_member
from .parts import FROZEN_PARTS, deep_fields


def reduce_node(node: Node) -> Any:
    session = _Session.current()
    prelude = session if id(node) in session.listed else [session, _Prelude(node)]
    return _CLASSES[type(node)], (prelude, *_VALUES[type(node)](node))


def _values_reader(cls: Any) -> Split:
    """Python would pickle the items of a set in another order in each process."""
    fields = PLANS[cls].fields
    if not any(field.holds_sets for field in fields):
        read: Split = cls._values_
        return read
    return lambda node: [
        retype(field.info._form, value, _ordered) if field.holds_sets else value
        for field, value in zip(fields, node._values_())
    ]


def _ordered(form: Form, value: Any) -> object:
    return in_order(value) if isinstance(form, SetOf) and form.admits(value) else value


def _parts_reader(cls: type) -> Split | None:
    """A container with sets in it is stored anew, so the prelude has only its leaves."""
    if not issubclass(cls, Node) or not any(f.holds_sets for f in deep_fields(cls)):
        return FROZEN_PARTS[cls]

    def read(node: Node) -> list[object]:
        parts: list[object] = []
        for field in deep_fields(cls):
            value = getattr(node, field.info.name)
            if field.holds_sets:
                retype(field.info._form, value, lambda _, leaf: keep(parts, leaf))
            else:
                parts.append(value)
        return parts

    def keep(parts: list[object], leaf: object) -> object:
        parts.append(leaf)
        return leaf

    return read


_VALUES = ByClass(_values_reader)
_PARTS = ByClass(_parts_reader)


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
        for value, _ in post_order(self.root, _PARTS, session.listed):
            session.listed[id(value)] = value
            below.append(value)
        return discard, (session, below[:-1])


class _StoredClass:
    """A class in a pickle: its type key and field names, so that the schema may change."""

    def __init__(self, cls: type[Node]) -> None:
        names = tuple(field.info.stored_name for field in PLANS[cls].fields)
        self.stored = _package(cls), cls._info_.key, names

    def __reduce__(self) -> Any:
        return load_class, self.stored

    def __call__(self, *arguments: object) -> Node:
        return load_class(*self.stored)(*arguments)


_CLASSES = ByClass(_StoredClass)


def reduce_member(member: Any) -> Any:
    """Python would store a member's value, which may be just its place in a list."""
    enum = type(member)
    return load_member, (_package(enum), enum._info_.key, stored_value(member))


def _package(cls: type) -> str:
    return cls.__module__.rpartition(".")[0]
