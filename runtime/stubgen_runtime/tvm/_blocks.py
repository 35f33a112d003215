"""New statements as the `with` blocks of TVMScript, and what the parser makes of them.

with my_ext.Repeat(T.int32, 4) as i:    a type stands for a new variable
    T.evaluate(i)                       the block fills the fields left out
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from .._core.forms import Form, ListOf, OneOf
from .._core.info import FieldInfo
from .._core.node_forms import Instance, Viewed
from . import _ffi
from ._library import Object, ffi

# The types that the host's printer and parser are themselves written around.
TYPE, VARIABLE, LOCATION = "ir.Type", "ir.Var", "ir.Location"
STATEMENT, SEQUENCE = "ir.Stmt", "ir.SeqStmt"
_FRAME = "script.ir_builder.StmtFrame"


def is_a(value: object, key: str) -> bool:
    return isinstance(value, Object) and _ffi.type_of(type(value)).descends_from(key)


def host_class(key: str) -> Any:
    native = _ffi.reflect(key)
    assert native
    return native.cls


def takes_one(field: FieldInfo) -> bool:
    """Whether a statement of a block can fill the field."""
    return _holds_statement(field._form)


def takes_many(field: FieldInfo) -> bool:
    return isinstance(field._form, ListOf) and _holds_statement(field._form.item)


def _holds_statement(form: Form) -> bool:
    if isinstance(form, OneOf):
        return any(map(_holds_statement, form.alternatives))
    if isinstance(form, (Instance, Viewed)):
        return _ffi.type_of(form.cls).descends_from(STATEMENT)
    return False


def items_of(value: Any) -> Sequence[Any]:
    return value if isinstance(value, (list, tuple)) else [value]


def stands_for_variables(field: FieldInfo, value: Any) -> bool:
    """Whether `value` is a type, or a list of them, where variables are defined."""
    items = items_of(value)
    if field.structural != "def" or not items or not all(is_a(i, TYPE) for i in items):
        return False
    return not field._form.admits(tuple(value) if items is value else value)


@cache
def _builder(name: str) -> Any:
    return ffi.get_global_func(f"script.ir_builder.{name}")


def add_statement(statement: Any) -> None:
    _builder("AddToParent")(statement)


class Block:
    """Collects the statements that the parser builds while it is open."""

    def __enter__(self) -> Any:
        native = _ffi.reflect(_FRAME)
        assert native
        self._frame = make_unlocated(native, {"stmts": []})
        self._frame.__enter__()

    def __exit__(self, error_class: object, *error: object) -> None:
        self._frame.__exit__(error_class, *error)
        if error_class is None:
            self.close(list(self._frame.stmts))

    def close(self, statements: list[Any]) -> None:
        add_statement(sequence(statements))


def sequence(statements: Sequence[Any]) -> Any:
    return host_class(SEQUENCE)(statements)


def make_unlocated(native: _ffi.NativeType, fields: Mapping[str, object]) -> Any:
    """A node from its stored fields, with any location left out unknown."""
    located = (n for n, f in native.fields.items() if f.shape.name == LOCATION)
    return native.make({**dict.fromkeys(located, sequence([]).loc), **fields})


def open_statement(
    cls: Any, positional: Sequence[object], keywords: Mapping[str, object]
) -> Block | None:
    """The block for a call in TVMScript that leaves out statements, if this is one."""
    if "_declared_" not in vars(cls) or not _ffi.type_of(cls).descends_from(STATEMENT):
        return None
    if not _ffi.reflect(_FRAME) or not _builder("IRBuilderIsInScope")():
        return None
    given = dict(zip(cls.__match_args__, positional))
    if len(given) < len(positional) or given.keys() & keywords.keys():
        return None  # `new` has the message for this.
    given |= keywords
    bodies = [
        field
        for field in cls._info_.fields
        if (takes_one(field) or takes_many(field)) and not field.derived
        if given.get(field.name, None if field.has_default else ...) is ...
    ]
    return _OpenStatement(cls, given, bodies) if bodies else None


class _OpenStatement(Block):
    def __init__(self, cls: Any, given: dict[str, Any], bodies: list[FieldInfo]):
        self._cls, self._given, self._bodies = cls, given, bodies
        # The parser knows the place in the source only during this call.
        self._place = sequence([])
        _locate(self._place, self._place.loc)

    def __enter__(self) -> Any:
        super().__enter__()
        made = []
        for field in self._cls._info_.fields:
            if stands_for_variables(field, types := self._given.get(field.name)):
                new = [host_class(VARIABLE)("v", ty) for ty in items_of(types)]
                self._given[field.name] = new[0] if is_a(types, TYPE) else new
                made += new
        return made[0] if len(made) == 1 else tuple(made)

    def close(self, statements: list[Any]) -> None:
        node = self._cls.new(**self._given | self._share_out(statements))
        _locate(node, self._place.loc)
        add_statement(node)

    def _share_out(self, statements: list[Any]) -> dict[str, Any]:
        """Each field takes one statement, and a list, or the only field, takes the rest."""
        bodies = self._bodies
        singles = [field for field in bodies if takes_one(field)]
        if singles == bodies[:1] == bodies:
            fits = len(statements) == 1 and bodies[0]._form.admits(statements[0])
            return {bodies[0].name: statements[0] if fits else sequence(statements)}
        lists, spare = len(bodies) - len(singles), len(statements) - len(singles)
        if lists > 1 or spare < 0 or (spare and not lists):
            raise TypeError(
                f"{self._cls._info_.key} cannot share {len(statements)} statements "
                f"among {', '.join(field.name for field in bodies)}: each takes one, "
                "and one list may take the rest"
            )
        rest = iter(statements)
        return {
            f.name: next(rest) if f in singles else [next(rest) for _ in range(spare)]
            for f in bodies
        }


def _locate(node: Any, location: Any) -> None:
    _builder("IRBuilderAttachLoc")(_builder("IRBuilderCurrent")(), node, location)
