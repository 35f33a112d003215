"""What the class templates show of a type or a view, as ready pieces of Python.

class Add(Expr, key="lam.Add", init=False):             header
    __slots__ = ("a", "b")                              slots
    a: AnyExpr                                          annotations
    def __new__(cls, a: Expr | int, b: Expr | int)      new_parameters
    rt.Table(rt.Field("a", Expr), rt.Field("b", Expr))  table
"""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from functools import cache

from stubgen_runtime._core.node import NODE_MEMBERS

from ... import model
from ...model import Field, Node, Type, View
from ...naming.python import (
    attribute_name,
    attribute_payload,
    attribute_scope,
    natural_order,
    python_name,
)
from .spelling import Speller
from .text import literal, string

_METHODS_OF_OBJECT = frozenset(
    f"__{name}__" for name in ("str", "repr", "format", "dir", "sizeof", "getstate")
)


class _Class:
    """What types and views have in common."""

    def __init__(self, cls: Node | View, speller: Speller) -> None:
        self.definition = cls
        self.node = cls.node
        self.name = python_name(cls)
        self.doc = cls.doc.strip()
        self.outside = speller
        """For the class statement, and for function bodies."""
        self._fields = list(self._restated())
        names = {python_name(field) for field, _ in self._fields} | NODE_MEMBERS
        names.update(cls.methods, cls.properties, cls.statics)
        self.inside = dataclasses.replace(speller, hidden=names)
        self._accepted = cache(self.inside.accepted)
        """`new` and `replace` take the same."""

    @property
    def python_bases(self) -> list[Node | View]:
        return self.outside.layout.bases(self.definition)

    def _restated(self) -> Iterator[tuple[Field, Type]]:
        raise NotImplementedError

    def _narrows(self, field: Field, type_: Type) -> bool:
        """Whether the checkers would take this as an override of what it inherits."""
        inherited: list[Type] = []
        layout = self.outside.layout
        for cls in layout.ancestors(self.python_bases):
            held = (
                cls.where
                if isinstance(cls, View)
                else {f: f.type for f in cls.declared}
            )
            inherited += [t for f, t in held.items() if f.name == field.name]
        return all(layout.is_narrower_to_checkers(type_, wider) for wider in inherited)

    @property
    def annotations(self) -> list[tuple[str, str, str]]:
        """Each field's name, type and doc."""
        return [
            (python_name(field), self.inside.stored(type_), self._field_doc(field))
            for field, type_ in self._fields
        ]

    def _field_doc(self, field: Field) -> str:
        return field.doc.strip()

    @property
    def match_args(self) -> str:
        return literal(tuple(map(python_name, self._unpinned(self.node.positional))))

    def _is_pinned(self, field: Field) -> bool:
        return False

    def _unpinned(self, fields: Iterable[Field]) -> list[Field]:
        return [field for field in fields if not self._is_pinned(field)]

    @property
    def new_parameters(self) -> list[str]:
        keywords = [self._parameter(f) for f in self._unpinned(self.node.keyword_only)]
        positional = map(self._parameter, self._unpinned(self.node.positional))
        return ["cls", *positional, *(["*"] if keywords else []), *keywords]

    @property
    def given(self) -> str:
        return ", ".join(
            f"{self.outside.name('rt')}.UNSET" if self._is_pinned(f) else python_name(f)
            for f in self.node.given
        )

    @property
    def attributes(self) -> list[tuple[str, str]]:
        """The class attributes that come from hooks."""
        hook, name = self.inside.hook, self.inside.name
        cls = self.definition
        return [
            *((n, self._method(n, hook(f))) for n, f in cls.methods.items()),
            *(
                (n, f"{name('rt')}.getter({hook(f)})")
                for n, f in cls.properties.items()
            ),
            *(
                (n, f"{name('staticmethod')}({hook(f)})")
                for n, f in cls.statics.items()
            ),
        ]

    def _method(self, name: str, hook: str) -> str:
        special = name in _METHODS_OF_OBJECT
        return f"{self.inside.name('rt')}.special({hook})" if special else hook

    def _parameter(self, field: Field) -> str:
        parameter = f"{python_name(field)}: {self._accepted(field.type)}"
        if field.default is None:
            return parameter
        if self.inside.is_constant(field.default) and not _is_copied(field):
            return f"{parameter} = {self.inside.value(field.default)}"
        return f"{parameter} = {self.inside.name('rt')}.UNSET"

    def _notation(self) -> list[str]:
        given = self.definition.notation.given
        return [f"{key}={literal(value)}" for key, value in given.items()]

    def _conversions(self) -> str | None:
        # A view's conversion overrides its type's if their sources are spelled alike.
        spell = self.outside.written_out
        pairs = self.definition.conversions
        return _list([f"({spell.table(t)}, {spell.hook(hook)})" for t, hook in pairs])


class NodeClass(_Class):
    def _restated(self) -> Iterator[tuple[Field, Type]]:
        for field in self.node.declared:
            if not field.refines or self._narrows(field, field.type):
                yield field, field.type

    @property
    def marked_final(self) -> bool:
        """A view is a subclass, so a class that has one cannot be `@final`."""
        return self.node.final and not self.node.views

    @property
    def bases(self) -> list[str]:
        bases = [self.outside.reference(base) for base in self.python_bases]
        return bases or [f"{self.outside.name('rt')}.Node"]

    @property
    def header(self) -> list[str]:
        node = self.node
        kind, eq = (node.base.kind, node.base.eq) if node.base else ("tree", "identity")
        flags = _keywords(
            key=string(node.key),
            kind=node.kind != kind and string(node.kind),
            equality=node.eq != eq and string(node.eq),
            final=node.final,
            abstract=node.abstract and not node.sealed,
            sealed=node.sealed,
        )
        mixins = [self.outside.imports.mixin(mixin) for mixin in node.mixins]
        flags += _keywords(
            metaclass=bool(mixins) and f"{self.outside.name('rt')}.Mixed"
        )
        return [*mixins, *self.bases, *flags, "init=False"]

    @property
    def slots(self) -> str:
        own = (python_name(field) for field in self.node.declared if not field.refines)
        return literal(tuple(sorted(own, key=natural_order)))

    @property
    def own_type(self) -> str:
        return self.inside.reference(self.node)

    @property
    def from_fields_parameters(self) -> list[str]:
        exact = self.inside.exact
        return [
            "cls",
            *(f"{python_name(f)}: {exact(f.type)}" for f in self.node.fields),
        ]

    @property
    def every_field(self) -> str:
        return ", ".join(python_name(field) for field in self.node.fields)

    @property
    def replace_parameters(self) -> list[str]:
        name = self.inside.name
        keywords = [
            f"{python_name(f)}: {self._accepted(f.type)} = {name('rt')}.UNSET"
            for f in self.node.given
        ]
        return ["self", *(["*"] if keywords else []), *keywords]

    @property
    def table(self) -> list[str]:
        node, spell = self.node, self.outside
        options = _keywords(
            checks=_list([spell.hook_call(check) for check in node.checks]),
            conversions=self._conversions(),
            custom_new=node.custom_new and spell.hook(node.custom_new),
            renamed_from=_optional_literal(node.renamed_from),
            payload=_optional_literal(attribute_payload(node)),
            refers=node.own_refers and string(attribute_name(node.own_refers)),
            extra=_optional_literal(dict(node.extra)),
        )
        return [*map(self._table_field, node.declared), *options, *self._notation()]

    def _table_field(self, field: Field) -> str:
        spell = self.outside
        default = field.default is not None and spell.value(field.default)
        builds = _builds_nodes(field.default)
        options = _keywords(
            default=not builds and default,
            factory=builds and f"lambda: {default}",
            derive=field.derive is not None and spell.hook_call(field.derive),
        )
        if not field.refines:
            renamed = field.stored_name != python_name(field)
            options += _keywords(
                kw_only=field.kw_only,
                structural=_optional_literal(field.structural),
                scope=field.scope is not None and literal(attribute_scope(field)),
                exports=field.exports,
                location=field.location,
                stored_as=renamed and string(field.stored_name),
                renamed_from=_optional_literal(field.renamed_from),
                encoding=_optional_literal(field.encoding),
            )
        options += _keywords(extra=_optional_literal(field.own_extra))
        arguments = [string(python_name(field)), spell.table(field.type), *options]
        return f"{spell.name('rt')}.Field({', '.join(arguments)})"


class ViewClass(_Class):
    definition: View
    slots = "()"

    def _restated(self) -> Iterator[tuple[Field, Type]]:
        where = self.definition.where
        return ((f, type_) for f, type_ in where.items() if self._narrows(f, type_))

    def _field_doc(self, field: Field) -> str:
        return ""  # The type's doc would describe the wider field.

    def _is_pinned(self, field: Field) -> bool:
        return self.definition.is_pinned(field.name)

    @property
    def bases(self) -> list[str]:
        return [self.outside.reference(base) for base in self.python_bases]

    @property
    def header(self) -> list[str]:
        return [*self.bases, f"{self.outside.name('rt')}.View", "init=False"]

    @property
    def table(self) -> list[str]:
        view, spell = self.definition, self.outside
        where = [
            f"{string(python_name(f))}: {spell.table(t)}" for f, t in view.where.items()
        ]
        equals = [
            f"{string(python_name(field))}: lambda: {spell.value(value)}"
            for field, value in view.equals.items()
        ]
        options = _keywords(
            exact=view.exact,
            where=f"{{{', '.join(where)}}}" if where else None,
            equals=f"{{{', '.join(equals)}}}" if equals else None,
            conversions=self._conversions(),
        )
        return [spell.reference(view.of), *options, *self._notation()]


def _keywords(**options: str | bool | None) -> list[str]:
    """`name=value` for each option that is set."""
    return [f"{name}={value}" for name, value in options.items() if value]


def _optional_literal(value: object) -> str | None:
    return literal(value) if value else None


def _list(items: list[str]) -> str | None:
    return f"[{', '.join(items)}]" if items else None


def _is_copied(field: Field) -> bool:
    """Whether its default, as a tuple in a signature, would be converted for each node."""
    has_sets = any(isinstance(t, model.SetOf) for t in model.inner_types(field.type))
    has_items = field.default is not None and bool(model.default_parts(field.default))
    is_restacked = has_sets or (has_items and model.reads_as_list(field.type))
    return is_restacked and isinstance(field.default, model.Items)


def _builds_nodes(default: model.Default | None) -> bool:
    return isinstance(default, model.Call) or (
        default is not None and any(map(_builds_nodes, model.default_parts(default)))
    )
