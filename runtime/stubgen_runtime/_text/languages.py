"""Generated classes, described for the grammar, with what both directions need of each."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType, NoneType
from typing import Any

from .._core import forms
from .._core.frozen import FrozenMap
from .._core.info import FieldInfo
from .._core.node import UNSET, Node, is_view
from .._core.node_forms import Instance, Viewed
from .._core.package import Package, with_uses
from .._core.plan import PLANS
from .._core.stages import Stage
from .grammar import Grammar
from .lexicon import Lexicon
from .spec import ANY, EnumSpec, FieldSpec, FormSpec, Language, Shape, TypeSpec

_LOADED: dict[frozenset[Package], Loaded] = {}


def load(classes: Iterable[type], modules: Iterable[ModuleType]) -> Loaded:
    """The language of the packages that define these classes, and of some others."""
    homes = (sys.modules[cls.__module__] for cls in classes if cls is not Node)
    packages = frozenset(with_uses([*homes, *modules]))
    if packages not in _LOADED:
        _LOADED[packages] = Loaded(packages)
    return _LOADED[packages]


class Loaded:
    """The grammar of some packages, with their classes."""

    def __init__(self, packages: Iterable[Package]) -> None:
        # Used packages come first. The order must not depend on how they were given.
        ordered = sorted(packages, key=lambda p: (len(with_uses(p.modules)), p.name))
        self.specs: dict[type, TypeSpec] = {}
        self.enums: dict[type, EnumSpec] = {}
        classes: list[Any] = []
        for package in ordered:
            for cls in package.classes():
                classes.append(cls)
                self._declare(cls, package.name)
        for cls, spec in self.specs.items():
            self._link(cls, spec)
        found = [form for cls in classes for form in self._forms(cls)]
        self.grammar = Grammar(
            Language([*self.specs.values()], [*self.enums.values()], found)
        )
        self.lexicon = Lexicon(self.grammar)
        self.kinds = {
            cls: Kind(self.grammar, spec)
            for cls, spec in self.specs.items()
            if not spec.is_abstract
        }
        self.variables = {cls for cls, kind in self.kinds.items() if kind.is_variable}
        self.nodes = {c: kind for c, kind in self.kinds.items() if not kind.is_variable}
        """The kinds that are no variables."""
        self.cache: dict[object, Any] = {}
        """What the printer and the parser work out once for a language."""

    def _declare(self, cls: Any, package: str) -> None:
        if not issubclass(cls, Node):
            if hasattr(cls, "_declared_") or hasattr(cls, "_view_"):
                raise TypeError(
                    f"{package} is generated for tvm-ffi, which has no text"
                )
            self.enums[cls] = EnumSpec(cls._info_.key, cls._info_.members)
        elif not is_view(cls):
            info = cls._info_
            self.specs[cls] = TypeSpec(
                info.key, package, info.abstract, info.kind == "var", cls
            )

    def _link(self, cls: Any, spec: TypeSpec) -> None:
        if base := self.specs.get(cls._info_.base):
            spec.base = base
            base.children.append(spec)
        for field in cls._info_.fields:
            derive = field._declared.derive
            spec.fields[field.name] = FieldSpec(
                field.name,
                self.shape(field._form),
                field.has_default,
                field._declared.default is None,
                derive.fields if derive else None,
                field.structural,
                field.scope,
                field.location,
            )

    def _forms(self, cls: Any) -> list[FormSpec]:
        if is_view(cls):
            table, view = cls._view_(), cls._form_
            where = {
                n: self.shape(f) for v in view.chain[::-1] for n, f in v.where.items()
            }
            spec, rest = self.specs[view.cls], (True, where, frozenset(view.pins))
        elif cls in self.specs and "_table_" in vars(cls):
            table, spec, rest = cls._table_(), self.specs[cls], (False, {}, frozenset())
        else:
            return []
        return [
            FormSpec(
                cls.__name__, spec, text, key, table.precedence, table.assoc, *rest, cls
            )
            for key in ("syntax", "def_syntax")
            if (text := getattr(table, key, None)) is not None
        ]

    def shape(self, form: forms.Form) -> Shape:
        match form:
            case forms.Scalar():
                return Shape(frozenset({"None" if form.cls is NoneType else str(form)}))
            case forms.DTypeName():
                return Shape(frozenset({"dtype"}))
            case forms.Member() if form.cls in self.enums:
                return Shape(enums=(self.enums[form.cls],))
            case Instance() | Viewed() if form.cls in self.specs:
                return Shape(types=(self.specs[form.cls],))
            case forms.ListOf() | forms.SetOf():
                return Shape(item=self.shape(form.item))
            case forms.TupleOf():
                return Shape(parts=tuple(map(self.shape, form.items)))
            case forms.DictOf():
                return Shape(entry=(self.shape(form.key), self.shape(form.value)))
            case forms.OneOf():
                return Shape.union(map(self.shape, form.alternatives))
        return ANY


@dataclass(frozen=True, slots=True, eq=False)
class Turn:
    """A field that can hold more than a scalar, in the order of the scopes."""

    name: str
    stage: Stage | None
    """`None` for an ignored field, to which no definition of the node is visible."""
    is_derived: bool = False
    is_plain: bool = False
    """It is written, defines nothing and passes nothing on."""


class Kind:
    """A class that has nodes."""

    def __init__(self, grammar: Grammar, spec: TypeSpec) -> None:
        self.grammar, self.spec = grammar, spec
        self.cls: Any = spec.source
        self.plan = PLANS[self.cls]
        self.info = self.cls._info_
        self.callee = grammar.callees[spec]
        self.is_variable = spec.is_variable
        self.exports, self.hoists = self.plan.exports, self.plan.hoists
        self.name_field = grammar.families.name_fields.get(spec)
        self.sigil = grammar.uses[spec].sigil if spec.is_variable else ()
        self.fields: dict[str, FieldInfo] = {f.name: f for f in self.info.fields}
        self.positional = [
            n
            for n in self.cls.__match_args__
            if n in self.callee.slots and n != self.name_field
        ]
        """The arguments of its plain form that need no label."""

    @cached_property
    def exporting(self) -> set[str]:
        """The fields whose definitions outlast the node."""
        return {turn.name for turn in self.turns if turn.stage and turn.stage.exports}

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        written = self.callee.slots
        children = {
            name
            for name, slot in written.items()
            if slot.shape.types or slot.shape.inner or slot.shape.is_any
        }
        ignored = [
            Turn(name, None)
            for name, field in self.fields.items()
            if field.structural == "ignore" and name in children
        ]
        return *ignored, *(
            Turn(
                stage.field.name,
                stage,
                stage.field.derived,
                not (stage.binds or stage.field.structural),
            )
            for stage in self.plan.children.stages
            if stage.binds or stage.defines or stage.field.name in children
        )

    @cached_property
    def is_simple(self) -> bool:
        """Its fields all stand in the scope and the region that it stands in itself."""
        return all(turn.is_plain for turn in self.turns)

    @cached_property
    def sole_definition(self) -> str | None:
        """Its lexical `def` or `def_pattern` field, if all its other turns are plain."""
        others = [turn for turn in self.turns if not turn.is_plain]
        if len(others) != 1 or others[0].is_derived or self.hoists:
            return None
        stage = others[0].stage
        return others[0].name if stage and stage.binds and stage.defines else None

    @cached_property
    def simple_turns(self) -> list[tuple[str, None]]:
        """What `Walk.turns` would give, if it is simple."""
        return [(turn.name, None) for turn in self.turns]

    def absent(self, name: str, form: FormSpec | None) -> Any:
        """What a field holds when the text leaves it out. `UNSET` is its default."""
        if form and name in form.pinned:
            return form.source._form_.pins[name].fresh()
        if self.fields[name].has_default:
            return UNSET
        shape = self.spec.fields[name].shape
        shape = form.where.get(name, shape) if form else shape
        if not shape.is_sequence:
            return None
        # A view may narrow a variant of which two alternatives take an empty value.
        with suppress(forms.Refusal):
            return self.fields[name]._form.coerce(FrozenMap() if shape.entry else ())
        return ()
