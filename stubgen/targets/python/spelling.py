"""Spell the model's types, defaults and hooks as Python expressions.

One schema type is spelled in several ways. For `list[PrimExpr]`:

    stored      tuple[PrimExpr, ...]      what a field holds
    exact       tuple[Expr, ...]          what `from_fields` takes
    accepted    Iterable[Expr | float]    what `new` and `replace` take
    table       list[PrimExpr]            what the runtime reads
"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet
from dataclasses import dataclass
from functools import partial
from typing import Self, assert_never

from ... import model
from ...model import Default, Definition, HookCall, Module, Node, Type, View
from ...naming.python import attribute_name, python_name, union_name
from . import variants
from .imports import Imports
from .layout import Layout
from .runtime import shares_first_runtime
from .text import has_literal, literal, string, tuple_of
from .variants import Respelling, Use

_NUMBERS = (model.BOOL, model.INT, model.FLOAT)
_MOST_NESTED_CONVERSIONS = 2
_UNION_GROUP = 200
"""Python's compiler recurses on `A | B | ...`, so a longer union is parenthesised."""


@dataclass
class Speller:
    """Spells for one scope of one module."""

    module: Module
    imports: Imports
    hidden: AbstractSet[str] = frozenset()
    """The names that the enclosing class defines."""
    keeps: Callable[[model.Variant | Node], bool] = lambda union: True
    """Which variants and sealed types are named by alias. The others are written out."""
    respelled: dict[str, Respelling] = dataclasses.field(default_factory=dict)
    """The private definitions that the module needs, each after those that it names."""

    @property
    def layout(self) -> Layout:
        return self.imports.layout

    def name(self, name: str) -> str:
        return self.imports.borrow(name, self.hidden)

    def reference(self, definition: Definition, name: str = "") -> str:
        name = name or python_name(definition)
        return self.imports.defined(definition.module, name, self.hidden)

    def at_import(self, use: Use) -> Self:
        """For a definition at the top of the module, which is run and not only read."""
        ready = partial(
            variants.is_ready, use=use, module=self.module, layout=self.layout
        )
        return dataclasses.replace(self, hidden=frozenset(), keeps=ready)

    @property
    def written_out(self) -> Self:
        return dataclasses.replace(self, keeps=lambda union: False)

    def alias_serves(self, variant: model.Variant, use: Use) -> bool:
        return variants.alias_serves(variant, use)

    def stored(self, type_: Type) -> str:
        if isinstance(type_, Node) and type_.sealed:
            if not self.keeps(type_):
                return _union(map(self.stored, type_.cases))
            return self.reference(type_, union_name(type_))
        if isinstance(type_, model.Variant):
            return self._variant(type_, "stored")
        return self._annotation(type_, self.stored)

    def exact(self, type_: Type) -> str:
        match type_:
            case Node() | View():
                return self.reference(type_.node)
            case model.Variant():
                return self._variant(type_, "exact")
            case model.OneOf():
                return self._parameter(self._options(type_), self.exact)
            case model.DictOf():
                return self._mapping(type_, self.exact)
            case model.ListOf() | model.SetOf() | model.TupleOf():
                return self._annotation(type_, self.exact)
            case model.Builtin() | model.Enum() | model.Extern():
                return self._annotation(type_, self.exact)
            case _:
                assert_never(type_)

    def accepted(self, type_: Type, converting: int = 0) -> str:
        def spell(option: Type) -> str:
            def inner(part: Type) -> str:
                return self.accepted(part, converting + (option not in own))

            match option:
                case model.ListOf(item) | model.SetOf(item):
                    return f"{self.name('Iterable')}[{inner(item)}]"
                case model.DictOf():
                    return self._mapping(option, inner)
                case model.Variant():
                    return self._variant(option, "accepted")
                case model.TupleOf() | model.OneOf():
                    return self._annotation(option, inner)
                case model.Builtin() | Node() | View() | model.Enum() | model.Extern():
                    return self.exact(option)
                case _:
                    assert_never(option)

        if converting == _MOST_NESTED_CONVERSIONS:
            return self.name("Any")  # A list may convert to a node, to any depth.
        own = self._options(type_)
        return self._parameter([*own, *self._convertible(own)], spell)

    def _convertible(self, options: list[Type]) -> list[Type]:
        """What else converts to these. A variant's private alias has its own already."""

        def is_plain(type_: Type) -> bool:
            return not isinstance(type_, model.Variant) or self.alias_serves(
                type_, "accepted"
            )

        targets = [m for each in options if is_plain(each) for m in model.members(each)]
        written = [source for target in targets for source in _sources(target)]
        if not written:
            return []
        keeps = self.keeps
        plain = dataclasses.replace(self, keeps=lambda v: keeps(v) and is_plain(v))
        sources = (option for source in written for option in plain._options(source))
        return [source for source in sources if source not in targets]

    def alias(self, type_: Type) -> str:
        """A named variant, which both the checkers and the casts read."""
        if isinstance(type_, model.Variant):
            return (
                self.reference(type_) if self.keeps(type_) else self.alias(type_.type)
            )
        if type_ == model.DTYPE:
            return f"{self.name('rt')}.DTypeName"
        if isinstance(type_, model.Extern):
            return self.table(type_)
        return self._annotation(type_, self.alias)

    def table(self, type_: Type) -> str:
        match type_:
            case model.Builtin("dtype"):
                return f"{self.name('rt')}.DType"
            case model.Extern(import_path="builtins"):
                return self.name(type_.qualname)
            case model.Variant():
                # A name in messages needs a choice, and a runtime that knows of names.
                has_choice = len(list(model.leaves(type_))) > 1
                if not has_choice or shares_first_runtime(self.module.package):
                    return self.table(type_.type)
                return self._variant(type_, "table")
            case model.ListOf(as_list=True) | model.SetOf():
                return self._annotation(type_, self.table)
            case model.ListOf(item):
                return f"{self.name('list')}[{self.table(item)}]"
            case model.DictOf(key, value):
                return f"{self.name('dict')}[{self.table(key)}, {self.table(value)}]"
            case model.TupleOf() | model.OneOf() | model.Builtin():
                return self._annotation(type_, self.table)
            case Node() | View() | model.Enum() | model.Extern():
                return self._annotation(type_, self.table)
            case _:
                assert_never(type_)

    def value(self, default: Default) -> str:
        match default:
            case model.Literal(value) if not has_literal(value):
                return f"{self.name('float')}({string(repr(value))})"
            case model.Literal(value):
                return literal(value)
            case model.Items(items):
                return tuple_of(map(self.value, items))
            case model.Entries(entries):
                pairs = (f"{self.value(k)}: {self.value(v)}" for k, v in entries)
                return f"{{{', '.join(pairs)}}}"
            case model.Choice(enum, member):
                return f"{self.reference(enum)}.{python_name(member)}"
            case model.Converted(source):
                return self.value(source)
            case model.Call(target, static, arguments, keywords):
                named = (f"{name}={self.value(value)}" for name, value in keywords)
                inside = ", ".join([*map(self.value, arguments), *named])
                return f"{self.reference(target)}.{static or 'new'}({inside})"
            case _:
                assert_never(default)

    def is_constant(self, default: Default | None) -> bool:
        """Whether a default can stand in a signature, exactly as it is stored."""
        match default:
            case model.Literal(value):
                return has_literal(value)
            case model.Items(items):
                return all(map(self.is_constant, items))
            case model.Choice(enum):
                visible = python_name(enum) not in self.hidden
                return visible and self.imports.is_loaded(enum.module)
        return False

    def hook(self, function: str) -> str:
        assert self.module.hooks
        return f"{self.imports.hand_written(self.module.hooks, hooks=True)}.{function}"

    def hook_call(self, call: HookCall) -> str:
        arguments = ", ".join(
            [
                self.hook(call.function),
                *(string(attribute_name(f)) for f in call.fields),
            ]
        )
        return f"{self.name('rt')}.Hook({arguments})"

    def _annotation(self, type_: Type, inner: Callable[[Type], str]) -> str:
        """The outermost level of a type as it is stored. `inner` spells its parts."""
        match type_:
            case model.Builtin(name):
                return (
                    name if name == "None" else self.name(name.replace("dtype", "str"))
                )
            case model.Extern(import_path="builtins"):
                return self.name(
                    "Any" if type_.qualname == "object" else type_.qualname
                )
            case model.Extern():
                home = self.imports.hand_written(type_.import_path, hooks=False)
                return f"{home}.{type_.qualname}"
            case model.ListOf(item, as_list=True):
                return f"{self.name('rt')}.FrozenList[{inner(item)}]"
            case model.SetOf(item):
                return f"{self.name('rt')}.FrozenSet[{inner(item)}]"
            case model.ListOf(item):
                return f"{self.name('tuple')}[{inner(item)}, ...]"
            case model.TupleOf(items):
                return f"{self.name('tuple')}[{', '.join(map(inner, items))}]"
            case model.DictOf(key, value):
                return f"{self.name('Mapping')}[{inner(key)}, {inner(value)}]"
            case model.OneOf():
                return _union(map(inner, self._options(type_)))
            case Node() | View() | model.Variant() | model.Enum():
                return self.reference(type_)
            case _:
                assert_never(type_)

    def _options(self, type_: Type) -> list[Type]:
        """The distinct alternatives of a type, among which a variant may be one."""
        if isinstance(type_, model.OneOf):
            return list(
                dict.fromkeys(o for a in type_.alternatives for o in self._options(a))
            )
        if isinstance(type_, model.Variant) and not self.keeps(type_):
            return self._options(type_.type)
        return [type_]

    def _variant(self, variant: model.Variant, use: Use) -> str:
        if not self.keeps(variant):
            return self._spell(variant.type, use)
        serves = self.alias_serves(variant, use)
        if serves and use != "table":
            return self.reference(variant)
        alias = self.imports.private(variants.PRIVATE_NAMES[use], variant)
        if alias not in self.respelled:
            top = self.at_import(use)
            if serves and top.keeps(variant):
                text = top.reference(variant)
            else:
                # A table's class only holds a function, which runs on first use.
                text = (self if use == "table" else top)._spell(variant.type, use)
            self.respelled[alias] = Respelling(variant, use, text)
        return alias

    def _spell(self, type_: Type, use: Use) -> str:
        spell: Callable[[Type], str] = getattr(self, use)
        return spell(type_)

    def _mapping(self, type_: model.DictOf, inner: Callable[[Type], str]) -> str:
        key, value = inner(type_.key), inner(type_.value)
        if isinstance(type_.key, model.Builtin):
            return f"{self.name('Mapping')}[{key}, {value}]"
        return f"{self.name('rt')}.MappingOf[{key}, {value}]"

    def _parameter(self, options: list[Type], spell: Callable[[Type], str]) -> str:
        if len(options) == 1:
            return spell(options[0])
        # To a checker each of these covers the ones before it.
        narrower = [number for number in _NUMBERS if number in options]
        if not any(map(_is_complex, options)):
            narrower = narrower[:-1]
        return _union(spell(option) for option in options if option not in narrower)


def _union(spellings: Iterable[str]) -> str:
    options = sorted(dict.fromkeys(spellings), key=lambda s: s == "None")
    if len(options) > _UNION_GROUP:
        starts = range(0, len(options), _UNION_GROUP)
        options = [f"({_union(options[at : at + _UNION_GROUP])})" for at in starts]
    return " | ".join(options)


def _is_complex(type_: Type) -> bool:
    path = isinstance(type_, model.Extern) and (type_.import_path, type_.qualname)
    return path == ("builtins", "complex")


def _sources(type_: Type) -> list[Type]:
    if isinstance(type_, model.Enum):
        numbered = isinstance(type_.members[0].value, int)
        return [model.STR, model.INT] if numbered else [model.STR]
    return model.written_sources(type_) if isinstance(type_, (Node, View)) else []
