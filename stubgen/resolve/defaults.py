"""Read each field's default, and each value under a view's `equals`, from its source text.

The type decides what the text means: `no` is `False` for a bool and "no" for a str.
Calls are parsed with `ast`, and never evaluated.
"""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import MappingProxyType
from typing import assert_never

from stubgen_runtime._core.dtype import is_dtype

from .. import model
from ..common.errors import quote
from ..common.ordering import in_dependency_order, spell_cycle
from ..model import Default, Field, Literal, Module, Node, Type, View
from ..model.relations import overlaps
from ..naming.notation import spell_default
from ..naming.python import python_name
from ..schema.tree import BOOLS, NULLS, List, Map, Text, Value, read_int
from .context import Context

_MAX_CALL_LENGTH = 10_000
_MAX_DEPTH = 16
_LOOSE_BOOLS = {**BOOLS, "yes": True, "no": False, "on": True, "off": False}
_FLOAT = re.compile(
    r"[-+]?([0-9]+\.?[0-9]*(e[-+]?[0-9]+)?|\.[0-9]+(e[-+]?[0-9]+)?|\.?inf|\.?nan)",
    re.IGNORECASE,
)
_CALL = re.compile(r"[\w.]+\s*\(.*\)", re.DOTALL)

# Where a Variant could read one text in two ways, the earlier type has it.
_PLAIN_ORDER = [model.NONE, model.BOOL, model.INT, model.FLOAT]
_TEXTS = [model.DTYPE, model.STR, model.BYTES]


class _Misfit(Exception):
    """The value is not of the type. The argument, if any, says more."""


@dataclass(slots=True, eq=False)
class _Pairs(Value):
    """A dict inside a call, whose keys need not be scalars."""

    pairs: tuple[tuple[Value, Value], ...] = ()


def resolve_defaults(context: Context) -> dict[Field, model.Defaulting]:
    return {
        field: model.Defaulting(
            _default(context, node, field) if field.has_default else None
        )
        for node in context.package.nodes
        for field in node.declared
    }


def _default(context: Context, node: Node, field: Field) -> Default | None:
    reader = _Reader(context, node.module, field.tree.at("default"))
    return reader.read_or_report(field.type, f"{node}.{field.name} cannot default to")


def resolve_pins(context: Context) -> dict[View, model.Pins]:
    return {view: _pins(context, view) for view in context.package.views}


def _pins(context: Context, view: View) -> model.Pins:
    equals = {}
    for field in view.pinned:
        place = view.pin_place(field)
        reader = _Reader(context, view.module, place, knows_pins=False)
        narrowed = (v.where[field] for v in view.lineage if field in v.where)
        fault = f"{view}.{field.name} cannot equal"
        if value := reader.read_or_report(next(narrowed, field.type), fault):
            equals[field] = value
    return model.Pins(MappingProxyType(equals))


def check_default_cycles(context: Context) -> None:
    fields = {f: n for n in context.package.nodes for f in n.declared if f.has_default}

    def needs(item: Field | View) -> list[Field | View]:
        values = [item.default] if isinstance(item, Field) else [*item.equals.values()]
        return [needed for value in values for needed in _left_out(value)]

    def on_cycle(cycle: list[Field | View]) -> None:
        first, path = cycle[0], spell_cycle(cycle)
        if isinstance(first, View):
            message = f"the value under {first}.equals needs itself: {path}"
            advice = f"call {first.node}, and not a view of it"
            context.problems.add(first.tree.at("equals"), f"{message}; {advice}")
            return
        context.problems.add(
            first.tree.at("default"),
            f"the default of {fields[first]}.{first.name} needs itself: "
            f"{path}; pass that field in the call",
        )

    items: list[Field | View] = [*fields, *context.package.views]
    in_dependency_order(items, needs, on_cycle)


def _left_out(default: Default | None) -> Iterator[Field | View]:
    """The fields whose own defaults this one falls back on, and the views whose pins."""
    if isinstance(default, model.Call) and not default.static:
        cls, passed = default.target, dict(default.keywords)
        yield from (view for view in cls.lineage if isinstance(view, View))
        rest = [*cls.positional[len(default.arguments) :], *cls.keyword_only]
        yield from (field for field in rest if python_name(field) not in passed)
    for part in model.default_parts(default) if default else ():
        yield from _left_out(part)


@dataclass
class _Reader:
    context: Context
    module: Module
    whole: Value
    """The value to read, of which the methods are given parts."""
    knows_pins: bool = True
    """Until the pins are read, it is not known which views overlap."""

    def read_or_report(self, type_: Type, fault: str) -> Default | None:
        value = self.whole
        try:
            return self.read(value, type_, 0)
        except _Misfit as misfit:
            found = quote(value.text) if isinstance(value, Text) else "this value"
            detail = str(misfit) or f"expected {type_}"
            self.context.problems.add(value, f"{fault} {found}: {detail}")
            return None

    def read(self, value: Value, type_: Type, depth: int) -> Default:
        if depth > _MAX_DEPTH:
            raise _Misfit(f"it is nested over {_MAX_DEPTH} levels deep")
        if isinstance(value, Text) and value.style == "python":
            value = _from_python(_parse(value.text), value)
        options = model.members(type_)
        if model.BROKEN in options:
            return Literal(None)
        details: list[str] = []
        for option in sorted(options, key=lambda option: _rank(option, value)):
            try:
                return self._read_as(value, option, depth, alone=len(options) == 1)
            except _Misfit as misfit:
                details += misfit.args
        if options == [model.BOOL, model.NONE]:
            return self._read_as(value, model.BOOL, depth, alone=True)
        raise _Misfit(*details[:1])

    def _read_as(self, value: Value, type_: Type, depth: int, alone: bool) -> Default:
        match type_:
            case model.Builtin("Any") | model.Extern(qualname="object"):
                return self._anything(value, depth)
            case model.Builtin():
                if isinstance(value, Text):
                    return Literal(_scalar(value, type_, alone))
            case model.Enum():
                if isinstance(value, Text):
                    return self._choice(value.text, type_)
            case Node() | View():
                return self._node(value, type_, depth)
            case model.ListOf(item):
                if isinstance(value, List):
                    return self._items(value, [item] * len(value.items), depth)
            case model.SetOf(item):
                if isinstance(value, List):
                    return self._set(value, item, depth)
            case model.TupleOf(items):
                if isinstance(value, List) and len(items) == len(value.items):
                    return self._items(value, list(items), depth)
            case model.DictOf():
                if isinstance(value, (Map, _Pairs)):
                    return self._entries(value, type_, depth)
            case model.OneOf() | model.Variant():
                return self.read(value, type_, depth)
            case model.Extern():
                pass  # A schema cannot spell an instance of the user's class.
            case _:
                assert_never(type_)
        raise _Misfit

    def _items(self, value: List, types: list[Type], depth: int) -> Default:
        pairs = zip(value.items, types)
        return model.Items(tuple(self.read(v, t, depth + 1) for v, t in pairs))

    def _set(self, value: List, item: Type, depth: int) -> Default:
        """In one order however it is written, so that equal sets are equal defaults."""
        items = [self.read(each, item, depth + 1) for each in value.items]
        if any(isinstance(i, Literal) and repr(i.value) == "nan" for i in items):
            raise _Misfit("a set cannot hold NaN")
        if len(set(items)) < len(items):
            raise _Misfit("two of its items are equal")
        return model.Items(tuple(sorted(items, key=lambda i: spell_default(i, str))))

    def _entries(self, value: Map | _Pairs, type_: model.DictOf, depth: int) -> Default:
        pairs = (
            value.pairs
            if isinstance(value, _Pairs)
            else zip(value.keys.values(), value.values.values())
        )
        entries = tuple(
            (self.read(k, type_.key, depth + 1), self.read(v, type_.value, depth + 1))
            for k, v in pairs
        )
        if len(dict(entries)) < len(entries):
            raise _Misfit("two of its keys are equal")
        return model.Entries(entries)

    def _anything(self, value: Value, depth: int) -> Default:
        if not isinstance(value, Text):
            anything = model.ListOf(model.ANY), model.DictOf(model.ANY, model.ANY)
            return self.read(value, model.OneOf(anything), depth)
        options: list[Type] = [*_PLAIN_ORDER, model.STR, model.BYTES]
        if value.style == "plain":
            if target := self._builds(value):
                return self._call(value, target.node, depth)
            owner = self._definition(value.text.rpartition(".")[0])
            options += [owner] if isinstance(owner, model.Enum) else []
        return self.read(value, model.OneOf(tuple(options)), depth)

    def _builds(self, value: Text) -> Node | View | None:
        """The class that the text calls, or calls a static of."""
        name, bracket, _ = value.text.partition("(")
        name = name.strip()
        target = self._definition(name) or self._definition(name.rpartition(".")[0])
        return target if bracket and isinstance(target, (Node, View)) else None

    def _choice(self, text: str, enum: model.Enum) -> Default:
        qualifier, _, name = text.rpartition(".")
        name = name if qualifier and self._definition(qualifier) is enum else text
        by_name = [m for m in enum.members if name in (m.name, python_name(m))]
        for member in by_name or [m for m in enum.members if str(m.value) == text]:
            return model.Choice(enum, member)
        names = [member.name for member in enum.members]
        hint = self.context.problems.suggest(name, names, f"use {', '.join(names)}")
        raise _Misfit(f"{enum} has no such member{hint}")

    def _node(self, value: Value, type_: Node | View, depth: int) -> Default:
        is_call = isinstance(value, Text) and _CALL.fullmatch(value.text)
        # Inside {...} a call may need quotes, so quotes alone do not make it text.
        if (
            isinstance(value, Text)
            and is_call
            and (value.style == "plain" or self._builds(value))
        ):
            return self._call(value, type_, depth)
        sources = [s for s in model.sources(type_) if not isinstance(s, (Node, View))]
        try:
            source = self.read(value, model.OneOf(tuple(sources)), depth + 1)
        except _Misfit:
            if isinstance(value, Text) and is_call:
                return self._call(value, type_, depth)
            raise _Misfit(f"expected a call that builds {type_}") from None
        return model.Converted(source)

    def _call(self, value: Text, wanted: Node | View, depth: int) -> Default:
        call = _parse(value.text)
        if not isinstance(call, ast.Call) or any(not k.arg for k in call.keywords):
            raise _Misfit("expected a call with plain arguments")
        target, static = self._callee(value.text.partition("(")[0].strip(), value)
        if target is None:
            return Literal(None)
        positional = [_from_python(argument, value) for argument in call.args]
        keywords = {str(k.arg): _from_python(k.value, value) for k in call.keywords}
        if len(keywords) < len(call.keywords):
            raise _Misfit("it repeats a keyword")
        if static:
            types: list[Type] = [model.ANY] * (len(positional) + len(keywords))
        elif wanted.node not in target.node.lineage or (
            self.knows_pins and not overlaps(target, wanted)
        ):
            raise _Misfit(f"expected {wanted}")
        else:
            types = _parameter_types(target, len(positional), list(keywords))
        values = zip([*positional, *keywords.values()], types)
        read = [self._argument(v, type_, depth + 1) for v, type_ in values]
        named = tuple(zip(keywords, read[len(positional) :]))
        return model.Call(target, static, tuple(read[: len(positional)]), named)

    def _argument(self, value: Value, type_: Type, depth: int) -> Default:
        try:
            return self.read(value, type_, depth)
        except _Misfit as misfit:
            raise _Misfit(str(misfit) or f"an argument should be {type_}") from None

    def _callee(self, name: str, place: Value) -> tuple[Node | View | None, str | None]:
        owner, _, last = name.rpartition(".")
        target = self._definition(owner)
        if isinstance(target, (Node, View)):
            if last == "new":
                return target, None
            classes = [*target.lineage, *target.node.lineage]
            if any(last in cls.statics for cls in classes):
                return target, last
            raise _Misfit(f"{target} has no static {quote(last)}")
        target = self.context.lookup(name, self.module, place, "this default")
        if isinstance(target, (Node, View)):
            return target, None
        if target == model.BROKEN:
            return None, None
        raise _Misfit(f"{target} is not a node type")

    def _definition(self, name: str) -> Type | None:
        found = self.context.find(name, self.module, self.whole)
        return found[0] if len(found) == 1 else None


def _parameter_types(cls: Node | View, count: int, keywords: list[str]) -> list[Type]:
    if cls.node.damaged:
        return [model.BROKEN] * (count + len(keywords))
    if cls.node.abstract:
        raise _Misfit(f"{cls.node} is abstract")
    if count > len(cls.positional):
        raise _Misfit(f"{cls} takes at most {len(cls.positional)} by position")
    fields = list(cls.positional[:count])
    rest = {python_name(f): f for f in (*cls.positional[count:], *cls.keyword_only)}
    for keyword in keywords:
        if keyword not in rest:
            raise _Misfit(f"{cls} takes no further argument {keyword!r}")
        fields.append(rest.pop(keyword))
    if missing := [name for name, field in rest.items() if not field.has_default]:
        raise _Misfit(f"{cls} also needs {', '.join(missing)}")
    return [field.type for field in fields]


def _rank(option: Type, value: Value) -> int:
    if option in _PLAIN_ORDER:
        return _PLAIN_ORDER.index(option)
    if option in _TEXTS:
        quoted = isinstance(value, Text) and value.style != "plain"
        return _TEXTS.index(option) + (10 if quoted else 30)
    return 21 if isinstance(option, (Node, View)) else 20


def _scalar(
    value: Text, type_: Type, alone: bool
) -> bool | int | float | str | bytes | None:
    text = value.text
    if value.style == "bytes":
        if type_ == model.BYTES:
            return text.encode("latin-1")
    elif type_ == model.STR or (type_ == model.DTYPE and is_dtype(text)):
        return text
    elif type_ == model.BYTES:
        return text.encode("utf-8", "surrogatepass")
    elif value.style == "plain":
        bools = _LOOSE_BOOLS if alone else BOOLS
        number = read_int(text)
        if type_ == model.NONE and text in (*NULLS, "None"):
            return None
        if type_ == model.BOOL and text.lower() in bools:
            return bools[text.lower()]
        if type_ == model.INT and number is not None:
            return number
        ungrouped = re.sub("(?<=[0-9])_(?=[0-9])", "", text)
        if type_ == model.FLOAT and _FLOAT.fullmatch(ungrouped):
            real = float(re.sub(r"\.(?=inf|nan)", "", ungrouped.lower()))
            if number is None or real == number:
                return real
    raise _Misfit


def _parse(text: str) -> ast.expr:
    try:
        if len(text) <= _MAX_CALL_LENGTH or not _CALL.fullmatch(text):
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    raise _Misfit("it does not parse as a call")


def _from_python(expression: ast.expr, place: Value) -> Value:
    """An argument of a call, as the tree that YAML would give for it."""
    where = place.source, place.line, place.column
    match expression:
        case ast.Constant(str(text)):
            return Text(*where, text, "quoted")
        case ast.Constant(bytes(data)):
            return Text(*where, data.decode("latin-1"), "bytes")
        case ast.List(items) | ast.Tuple(items):
            return List(*where, [_from_python(item, place) for item in items])
        case ast.Dict(keys, values) if None not in keys:
            parts = [_from_python(e, place) for e in (*keys, *values) if e]
            return _Pairs(*where, tuple(zip(parts, parts[len(keys) :])))
        case ast.Constant() | ast.Name() | ast.Attribute() | ast.Call() | ast.UnaryOp():
            try:
                return Text(*where, ast.unparse(expression), "plain")
            except (RecursionError, ValueError):
                pass
    raise _Misfit("arguments are literals, enum members and calls")
