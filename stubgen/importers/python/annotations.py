"""Read an annotation, as text, syntax tree or object, into a shape."""

from __future__ import annotations

import ast
import dataclasses
import enum
import sys
import typing
from collections import abc, deque
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Any

from .lookup import UNKNOWN, Alias, attribute, find_global, is_class
from .notes import Notes
from .records import is_enum, is_record
from .shapes import ANY, NONE, SCALARS, Shape, holding, named, one, union
from .source import is_standard

_MAX_DEPTH = 12
"""Containers inside one another. A schema allows a few more."""
_WRAPPERS = {"Annotated", "Final", "InitVar", "ReadOnly", "Required", "NotRequired"}
_LISTS = list, deque, abc.Sequence, abc.MutableSequence
_SETS = set, frozenset, abc.Set, abc.MutableSet


@dataclass(frozen=True)
class Scope:
    """Where an annotation was written."""

    module: str
    subject: str
    """What notes call it."""
    cls: type | None = None
    variables: abc.Mapping[str, Shape] = field(default_factory=dict)
    """The arguments of a generic alias."""
    open: tuple[object, ...] = ()
    """The aliases and type variables that are being read."""
    depth: int = 0

    def but(self, **changes: Any) -> Scope:
        return dataclasses.replace(self, **changes)


class Annotations:
    def __init__(self, notes: Notes) -> None:
        self.notes = notes
        self.sequences: dict[str, set[type]] = {}
        """Which of `list` and `tuple` each subject is annotated with."""

    def read(self, written: object, scope: Scope) -> Shape:
        match written:
            case None | ast.Constant(None):
                return NONE
            case str(text) | ast.Constant(str(text)):
                return self._text(text, scope)
            case typing.ForwardRef():
                return self._text(written.__forward_arg__, scope)
            case ast.BinOp(left, ast.BitOr(), right):
                return self._either([left, right], scope)
            case ast.Subscript(head, ast.Tuple(items)):
                return self._apply(head, items, scope)
            case ast.Subscript(head, item):
                return self._apply(head, [item], scope)
            case dataclasses.InitVar():
                return self.read(written.type, scope)
        if (origin := typing.get_origin(written)) and hasattr(written, "__args__"):
            return self._apply(origin, typing.get_args(written), scope)
        return self._apply(written, None, scope)

    def _anything(self, scope: Scope, reason: str) -> Shape:
        self.notes.add(scope.subject, f"holds Any: {reason}")
        return ANY

    def _either(self, options: abc.Sequence[object], scope: Scope) -> Shape:
        shapes = [self.read(option, scope) for option in options]
        if union(shapes) == ANY and ANY not in shapes:
            return self._anything(scope, "a set and a list cannot share a variant")
        return union(shapes)

    def _text(self, text: str, scope: Scope) -> Shape:
        try:
            tree = ast.parse(f"({text}\n)", mode="eval").body
        except (SyntaxError, ValueError):
            return self._anything(scope, f"{text!r} is no type")
        return self.read(tree, scope)

    def _value(self, written: object, scope: Scope) -> Any:
        """The object that a name or a literal stands for."""
        match written:
            case ast.Name(name):
                return _local(name, scope) or find_global(scope.module, name)
            case ast.Attribute(owner, name):
                return attribute(self._value(owner, scope), name)
            case ast.Constant(value) | ast.UnaryOp(_, ast.Constant(value)):
                return value
        return UNKNOWN if isinstance(written, ast.AST) else written

    def _apply(
        self, written: object, arguments: abc.Sequence[Any] | None, scope: Scope
    ) -> Shape:
        """`written[arguments]`, or `written` alone."""
        head = self._value(written, scope)
        if head is UNKNOWN:
            said = ast.unparse(written) if isinstance(written, ast.AST) else written
            return self._anything(scope, f"cannot resolve {said}")
        if isinstance(head, Shape):
            return head
        if type(head).__name__ == "TypeAliasType":
            found = find_global(head.__module__, head.__name__)
            is_read = isinstance(found, Alias)
            head = found if is_read else Alias(head.__module__, head.__name__, head)
        if isinstance(head, Alias):
            return self._alias(head, arguments, scope)
        if isinstance(head, (typing.TypeVar, typing.NewType)):
            return self._stand_in(head, scope)
        if origin := typing.get_origin(head):
            if hasattr(head, "__args__"):
                return self.read(head, scope)
            head = origin
        if (shape := self._special(head, arguments or (), scope)) is not None:
            return shape
        if not is_class(head):
            said = ast.unparse(written) if isinstance(written, ast.AST) else "it"
            return self._anything(scope, f"a schema has no type for {said}")
        return self._class(head, arguments, scope)

    def _special(
        self, head: object, arguments: abc.Sequence[Any], scope: Scope
    ) -> Shape | None:
        """One of `typing`'s own forms. `typing_extensions` has copies, so go by name."""
        is_form = is_standard(getattr(head, "__module__", None) or "")
        name = getattr(head, "__name__", None) if is_form else None
        if head is UnionType or name in ("Union", "Optional"):
            options = [*arguments, None] if name == "Optional" else arguments
            return self._either(options, scope) if arguments else ANY
        if name in _WRAPPERS:
            return self.read(arguments[0], scope) if arguments else ANY
        if name == "Literal":
            return self._literal(arguments, scope)
        if name == "Self" and scope.cls:
            return one(scope.cls)
        return {"Any": ANY, "LiteralString": one(str)}.get(name or "")

    def _literal(self, arguments: abc.Sequence[Any], scope: Scope) -> Shape:
        values = [self._value(argument, scope) for argument in arguments]
        shapes = [
            (
                self._class(type(value), None, scope)
                if value is None or isinstance(value, (*SCALARS, enum.Enum))
                else self.read(argument, scope)
            )
            for argument, value in zip(arguments, values)
        ]
        if any(value is not None for value in values):
            advice = "a 'check' or an enum can"
            self.notes.add(scope.subject, f"does not enforce its Literal; {advice}")
        return union(shapes or [ANY])

    def _alias(
        self, alias: Alias, arguments: abc.Sequence[Any] | None, scope: Scope
    ) -> Shape:
        if alias in scope.open:
            text = "holds Any where it names itself: a variant cannot contain itself"
            self.notes.add(f"{alias.module}.{alias.name}", text)
            return ANY
        live = vars(sys.modules[alias.module]).get(alias.name)
        variables = getattr(live, "__type_params__", None) or getattr(
            live, "__parameters__", ()
        )
        given = [self.read(each, scope) for each in arguments or ()]
        inner = Scope(alias.module, scope.subject, None, {}, (*scope.open, alias))
        bound = {each.__name__: self.read(each, inner) for each in variables}
        inner = inner.but(variables=bound | dict(zip(bound, given)), depth=scope.depth)
        if not given:
            inner = inner.but(subject=f"{alias.module}.{alias.name}")
        shape = self.read(getattr(alias.value, "__value__", alias.value), inner)
        used = self.sequences.get(inner.subject, set())
        self.sequences.setdefault(scope.subject, set()).update(used)
        is_named = any(each.name == alias.name for each in shape.names)
        if given or is_named or alias.name.startswith("_"):
            return shape
        return named(alias.module, alias.name, shape, alias.doc)

    def _stand_in(self, head: Any, scope: Scope) -> Shape:
        """A `NewType` or a type variable: what its values must be."""
        if head.__name__ in scope.variables:
            return scope.variables[head.__name__]
        if head in scope.open:
            return ANY
        home = scope.module if is_standard(head.__module__) else head.__module__
        inner = scope.but(module=home, open=(*scope.open, head))
        if isinstance(head, typing.NewType):
            return self.read(head.__supertype__, inner)
        try:
            limits = [head.__bound__] if head.__bound__ else head.__constraints__
        except NameError as error:  # From Python 3.12, these may be evaluated late.
            return self._anything(scope, f"cannot resolve {error.name}")
        return union([self.read(limit, inner) for limit in limits] or [ANY])

    def _class(
        self, cls: type, arguments: abc.Sequence[Any] | None, scope: Scope
    ) -> Shape:
        if is_record(cls) or cls in (*SCALARS, NoneType, object):
            return one(cls)
        if is_enum(cls):
            return holding("set", one(cls)) if issubclass(cls, enum.Flag) else one(cls)
        if cls is complex:  # To a type checker, the other two are complex numbers.
            return Shape((int, float, complex))
        if shape := self._container(cls, arguments, scope):
            return shape
        if issubclass(cls, dict) and hasattr(cls, "__required_keys__"):
            self.notes.add(
                scope.subject, f"does not enforce the keys of {cls.__name__}"
            )
            return holding("dict", one(str), ANY)
        if issubclass(cls, tuple) and hasattr(cls, "_fields"):
            return self._anything(scope, f"{cls.__name__} is a named tuple")
        by_methods = cls.__module__ == "collections.abc" and cls.__name__ != "Callable"
        if by_methods or getattr(cls, "_is_protocol", False):
            return self._anything(scope, f"any class may be a {cls.__name__}")
        return one(cls)

    def _container(
        self, cls: type, arguments: abc.Sequence[Any] | None, scope: Scope
    ) -> Shape | None:
        is_map = abc.Mapping in cls.__mro__ or issubclass(cls, dict)
        is_map = is_map and (len(arguments or ()) == 2 or is_standard(cls.__module__))
        if not (is_map or cls in (*_LISTS, *_SETS, tuple)):
            return None
        if scope.depth >= _MAX_DEPTH:
            return self._anything(scope, "its type is nested too deeply")
        written = [a for a in arguments or () if self._value(a, scope) is not ...]
        inner = scope.but(depth=scope.depth + 1)
        if any(map(_is_unpacked, written)):
            return holding("list", ANY)
        parts = [self.read(argument, inner) for argument in written]
        if is_map:
            return holding("dict", *[*parts, ANY, ANY][:2])
        if cls is tuple and arguments is not None and len(parts) == len(arguments):
            return holding("tuple", *parts)
        if cls in (list, tuple):
            self.sequences.setdefault(scope.subject, set()).add(cls)
        item = union(parts or [ANY])
        if cls not in _SETS:
            return holding("list", item)
        if suits_a_set(item):
            return holding("set", item)
        return self._anything(scope, "a schema's sets hold only scalars and enums")


def suits_a_set(item: Shape) -> bool:
    return all(each in (*SCALARS, NoneType) or is_enum(each) for each in item.members)


def _is_unpacked(written: object) -> bool:
    text = ast.unparse(written) if isinstance(written, ast.AST) else repr(written)
    return text.startswith("*") or text.partition("[")[0].endswith("Unpack")


def _local(name: str, scope: Scope) -> object:
    """A name that an alias or a class binds, or `None`."""
    if name in scope.variables or scope.cls is None:
        return scope.variables.get(name)
    for variable in getattr(scope.cls, "__type_params__", ()):
        if variable.__name__ == name:
            return variable
    inner = vars(scope.cls).get(name)
    if is_class(inner) and inner.__qualname__.endswith(f".{name}"):  # type: ignore[union-attr]
        return inner
    if typing.get_origin(inner):
        return inner
    return scope.cls if name == scope.cls.__name__ else None
