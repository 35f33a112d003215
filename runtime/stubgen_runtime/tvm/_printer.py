"""Prints new nodes as TVMScript that parses back, on a host whose printer takes hooks.

my_ext.Pair(T.int32, T.bool)    a type
my_ext.Clamp(x, 0, 9)           an expression, or a statement with no body
with my_ext.Guard(x < 4):       a statement, above the statements that it holds
    T.evaluate(x)
"""

from __future__ import annotations

import keyword
import sys
from collections.abc import Callable, Iterator
from typing import Any

from .._core.frozen import FrozenMap
from .._core.info import FieldInfo
from . import _ffi
from ._blocks import (
    SEQUENCE,
    STATEMENT,
    TYPE,
    VARIABLE,
    host_class,
    is_a,
    items_of,
    stands_for_variables,
    takes_many,
    takes_one,
)
from ._bridge import scalar
from ._ffi import NativeType
from ._forms import lower
from ._library import Object, ffi
from ._printed_values import Values, call, survives_as_literals
from ._translator import Translator, doc

_Fields = dict[FieldInfo, Any]


def teach(native: NativeType) -> None:
    if Translator.is_known():
        hook: Callable[..., Any] = _print_member if native.members else _print_node
        native.set_attribute("__tvm_doc_translate__", ffi.convert(hook))


def add_short_name(cls: Any) -> None:
    """TVMScript calls a `PairType` a `Pair`, so its module does too, if it can."""
    short = cls.__name__.removesuffix("Type")
    module = sys.modules[cls.__module__]
    is_free = short and not keyword.iskeyword(short) and short not in module.__all__
    if is_free and _ffi.type_of(cls).descends_from(TYPE):
        for home in module, sys.modules[module.__name__.rpartition(".")[0]]:
            if vars(home).get(cls.__name__) is cls:
                vars(home).setdefault(short, cls)


def _print_member(context: object, member: object, destination: object) -> Any:
    return Values(Translator(context)).print(scalar(member))


def _print_node(context: object, node: Any, destination: object) -> Any:
    printer = _Printer(Translator(context), node)
    return printer.statement() if is_a(node, STATEMENT) else printer.expression()


class _Printer:
    def __init__(self, translator: Translator, node: Any) -> None:
        self.translator = translator
        self.values = Values(translator)
        self.node = node
        self.is_type = is_a(node, TYPE)
        held = {field: getattr(node, field.name) for field in node._info_.fields}
        self.shown = {f: value for f, value in held.items() if self._shows(f, value)}
        self.has_identity = node._info_.kind in ("var", "dag")

    def expression(self) -> Any:
        if not self.is_type:
            self._declare(self._new_variables())
        if self._is_what_new_builds():
            printed = self._call(self.shown)
        else:
            printed = self.values.by_stored_fields(self.node)
        if not self.has_identity or not self.translator.prints_program:
            return printed
        # A name in the script would not outlive the branch that first used the node.
        table = self.translator.shared_table()
        label = self.values.print(self.translator.label(self.node))
        return call(f"{table}.setdefault", [label, printed])

    def statement(self) -> None:
        bodies = self._bodies()
        if not bodies or self.has_identity or not self._is_what_new_builds():
            self.translator.emit(doc("ExprStmtDoc", self.expression()))
            return
        arguments = {
            field: ... if field in bodies else value
            for field, value in self.shown.items()
            if field not in bodies or field.has_default
        }
        new = self._new_variables()
        types = self._types_for(new, arguments)
        named = [v for field in types for v in items_of(arguments[field])]
        self._declare([v for v in new if not any(map(v.same_as, named))])
        head = self._call(arguments | types)
        names = list(map(self.translator.define, named))
        target = doc("TupleDoc", names) if len(names) > 1 else next(iter(names), None)
        self.translator.emit(doc("ScopeDoc", target, head, self._block(bodies)))

    def _shows(self, field: FieldInfo, value: object) -> bool:
        if field.derived or not field.has_default:
            return not field.derived
        if field.structural == "ignore" and (field.kw_only or self.is_type):
            return False
        return not _same(field, value, field.default())

    def _is_what_new_builds(self) -> bool:
        """`replace`, `from_fields` and C++ can each make a node that `new` would not."""
        info = self.node._info_
        if not info._custom_new and not any(field.derived for field in info.fields):
            return True
        try:
            again = self.node.new(**{f.name: v for f, v in self.shown.items()})
        except Exception:  # noqa: BLE001  A hook picks the class of its errors.
            return False
        return type(again) is type(self.node) and all(
            _same(field, getattr(again, field.name), getattr(self.node, field.name))
            for field in info.fields
            if field.structural != "ignore"
        )

    def _call(self, fields: _Fields) -> Any:
        arguments = {f.name: self._argument(f, value) for f, value in fields.items()}
        # The host names every argument of a type that has a default.
        named = {f.name for f in fields if f.has_default and self.is_type}
        positional = []
        for name in self.node.__match_args__:
            if name not in arguments or name in named:
                break
            positional.append(arguments.pop(name))
        cls = type(self.node)
        short = cls.__name__.removesuffix("Type")
        has_short = vars(sys.modules[cls.__module__]).get(short) is cls
        module = self.translator.imported(cls.__module__)
        name = short if has_short else cls.__name__
        return call(f"{module}.{name}", positional, arguments)

    def _argument(self, field: FieldInfo, value: Any) -> Any:
        if value is ...:
            return doc("IdDoc", "...")
        loose = not self.is_type and survives_as_literals(field, value)
        return self.values.print(value, literals=loose)

    # Variables

    def _new_variables(self) -> list[Any]:
        """Those that the node defines, unless the script has met them already."""
        defined = (v for f, v in self.shown.items() if f.structural == "def")
        variables = (leaf for leaf in _leaves(tuple(defined)) if is_a(leaf, VARIABLE))
        return list(filter(self.translator.is_new, variables))

    def _declare(self, variables: list[Any]) -> None:
        for variable in variables:
            self.translator.declare(variable)

    def _types_for(self, new: list[Any], arguments: _Fields) -> _Fields:
        """Types in place of the variables that the call does not use, for `as` to name."""
        mentions: list[int] = []
        for field, value in arguments.items():
            if new and value is not ...:
                note = host_class(VARIABLE), lambda var: mentions.append(
                    _ffi.address(var)
                )
                ffi.structural_walk(ffi.Array([lower(field, value)]), note)
        free_to_name = {
            _ffi.address(variable)
            for variable in new
            if _ffi.type_of(type(variable)).key == VARIABLE
            and mentions.count(_ffi.address(variable)) == 1
        }
        found = {}
        for field, value in arguments.items():
            items = items_of(value)
            if all(
                isinstance(v, Object) and _ffi.address(v) in free_to_name for v in items
            ):
                types = tuple(v.ty for v in items) if items is value else value.ty
                if stands_for_variables(field, types):
                    found[field] = types
        return found

    # Blocks

    def _bodies(self) -> _Fields:
        """The fields that the block holds. With two lists, it could not be divided."""
        bodies: _Fields = {}
        for field, value in self.shown.items():
            is_code = bool(items := items_of(value)) and all(
                is_a(item, STATEMENT) for item in items
            )
            if items is not value:
                fits = takes_one(field)
            else:
                fits = takes_many(field) and not any(map(takes_many, bodies))
            if is_code and fits:
                bodies[field] = value
        return bodies

    def _block(self, bodies: _Fields) -> list[Any]:
        translator = self.translator
        with translator.collecting() as docs:
            for field, value in bodies.items():
                if len(bodies) > 1:
                    translator.emit(doc("CommentDoc", field.name))
                elif is_a(value, SEQUENCE) and not _fits_alone(field, value.seq):
                    translator.translate(value)
                    continue
                for statement in items_of(value):
                    self.values.one_statement(statement)
        return list(docs)


def _fits_alone(field: FieldInfo, statements: Any) -> bool:
    """Whether the parser would give the field the one statement, and not its block."""
    return len(statements) == 1 and field._form.admits(statements[0])


def _same(field: FieldInfo, a: object, b: object) -> bool:
    try:
        return bool(ffi.structural_equal(lower(field, a), lower(field, b)))
    except TypeError:  # An extern, which TVM cannot compare.
        return a is b


def _leaves(value: Any) -> Iterator[Any]:
    if type(value) is FrozenMap:
        yield from _leaves(tuple(value.items()))
    elif type(value) is tuple:
        for item in value:
            yield from _leaves(item)
    else:
        yield value
