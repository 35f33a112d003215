"""Parse a type as a schema spells it, and resolve the named variants."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..common.errors import Place, quote
from ..common.ordering import in_dependency_order, spell_cycle
from ..model import (
    BROKEN,
    NONE,
    Alternatives,
    DictOf,
    ListOf,
    Module,
    OneOf,
    SetOf,
    TupleOf,
    Type,
    Variant,
    parts,
)
from ..schema.tree import Text, Value
from .context import Context
from .sequences import as_declared

MAX_DEPTH = 16
MAX_SIZE = 2000
"""Names and containers in one type, with named variants written out."""

_TOKEN = re.compile(r"[][,|]|[^][,|\s]+")
_ARITY = {"list": 1, "Array": 1, "set": 1, "Optional": 1, "dict": 2, "Map": 2}
_CONTAINERS = (*_ARITY, "tuple", "Variant")


class _Malformed(Exception):
    pass


def read_type(
    context: Context, text: str, module: Module, where: Value, subject: str
) -> Type:
    """Parse a type. Named variants must be resolved already."""
    return _bounded(
        context, _parse(context, text, module, where, subject), where, subject
    )


def resolve_variants(context: Context) -> Iterator[tuple[Variant, Alternatives]]:
    """Each variant after those that it names. Link each before asking for the next."""
    variants = [v for module in context.package.modules for v in module.variants]
    written = {
        v: _parse(context, context.specs[v].type, v.module, v.tree.at("type"), v.name)
        for v in variants
    }

    def named(type_: Type) -> list[Variant]:
        if isinstance(type_, Variant):
            return [type_]
        return [variant for part in parts(type_) for variant in named(part)]

    def on_cycle(cycle: list[Variant]) -> None:
        written[cycle[0]] = BROKEN
        context.problems.add(
            cycle[0].tree.at("type"),
            f"{cycle[0]} contains itself: {spell_cycle(cycle)}; recurse through a type",
        )

    for v in in_dependency_order(variants, lambda v: named(written[v]), on_cycle):
        type_ = _bounded(context, written[v], v.tree.at("type"), v.name)
        yield v, Alternatives(as_declared(type_, v.module))


def _bounded(context: Context, type_: Type, where: Value, subject: str) -> Type:
    level, size = [type_], 1
    for _ in range(2 * MAX_DEPTH):
        level = [part for each in level for part in parts(each)]
        size += len(level)
        if not level:
            return type_
        if size > MAX_SIZE:
            break
    context.problems.add(
        where,
        f"{subject} has a type over {MAX_SIZE:,} names long or {2 * MAX_DEPTH} levels "
        "deep, counting the variants that it names; wrap a part of it in a type",
    )
    return BROKEN


def _parse(
    context: Context, text: str, module: Module, where: Value, subject: str
) -> Type:
    parser = _Parser(context, text, module, where, subject)
    try:
        type_ = parser.union(0)
        parser.expect("")
    except _Malformed as error:
        message = f"{subject} has malformed type {quote(text)}: {error}"
        context.problems.add(parser.place(), message)
        return BROKEN
    return type_


class _Parser:
    def __init__(
        self, context: Context, text: str, module: Module, where: Value, subject: str
    ) -> None:
        self.context = context
        self.text = text
        self.module = module
        self.where = where
        self.subject = subject
        self._tokens = _TOKEN.finditer(text)
        self.advance()

    def advance(self) -> None:
        match = next(self._tokens, None)
        self.token = match[0] if match else ""
        self.offset = match.start() if match else len(self.text)

    def accept(self, token: str) -> bool:
        found = self.token == token
        if found:
            self.advance()
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            wanted = repr(token) if token else "'|' or the end"
            raise _Malformed(f"expected {wanted}, {self._found()}")

    def place(self) -> Place:
        """The current token, where the source spells the type as it is read."""
        where = self.where
        if self.offset and isinstance(where, Text) and where.line:
            start = where.column - 1 + (where.style == "quoted")
            if where.source.lines[where.line - 1].startswith(self.text, start):
                return Place(where.source, where.line, start + self.offset + 1)
        return where

    def union(self, depth: int) -> Type:
        place = self.place()
        alternatives = [self.term(depth)]
        while self.accept("|"):
            alternatives.append(self.term(depth))
        return self._one_of(alternatives, place)

    def term(self, depth: int) -> Type:
        name, place = self.token, self.place()
        if not all(part.isidentifier() for part in name.split(".")):
            optional = "; write an optional as T | None" if name.endswith("?") else ""
            raise _Malformed(f"expected a name, {self._found()}{optional}")
        if depth > MAX_DEPTH:
            raise _Malformed(f"it is nested over {MAX_DEPTH} levels deep")
        self.advance()
        if self.token != "[":
            if name in _CONTAINERS and not self.context.find(name, self.module, place):
                raise _Malformed(f"say what it holds, as in {name}[...]")
            return self.context.lookup(name, self.module, place, self.subject)
        if name not in _CONTAINERS:
            advice = "use list, tuple, set or dict"
            hint = self.context.problems.suggest(name, _CONTAINERS, advice)
            raise _Malformed(f"{quote(name)} takes no brackets{hint}")
        self.advance()
        arguments = [self.union(depth + 1)]
        while self.accept(","):
            if self.token == "...":
                raise _Malformed("write a tuple of any length as list[T]")
            arguments.append(self.union(depth + 1))
        if self.token == "]" and len(arguments) != _ARITY.get(name, len(arguments)):
            raise _Malformed(
                f"{name} takes {('one type', 'two types')[_ARITY[name] - 1]}"
            )
        self.expect("]")
        return self._container(name, arguments, place)

    def _container(self, name: str, arguments: list[Type], place: Place) -> Type:
        match name:
            case "list" | "Array":
                return ListOf(arguments[0])
            case "set":
                set_ = SetOf(*arguments)
                self.context.sets.append((set_, place, self.subject))
                return set_
            case "dict" | "Map":
                return DictOf(*arguments)
            case "tuple":
                return TupleOf(tuple(arguments))
            case "Optional":
                return self._one_of([*arguments, NONE], place)
        return self._one_of(arguments, place)

    def _one_of(self, alternatives: list[Type], place: Place) -> Type:
        flat = [
            part
            for each in alternatives
            for part in (each.alternatives if isinstance(each, OneOf) else [each])
        ]
        flat = [each for each in flat if each != NONE] + [NONE] * (NONE in flat)
        if len(flat) == 1:
            return flat[0]
        if len(flat) > MAX_SIZE:
            raise _Malformed(f"it has over {MAX_SIZE:,} alternatives")
        union = OneOf(tuple(flat))
        self.context.unions.append((union, place, self.subject))
        return union

    def _found(self) -> str:
        return f"found {quote(self.token)}" if self.token else "but it ends"
