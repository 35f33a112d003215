"""Chooses how each node is written: by which form, and with which of its optional parts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .._core.info import FieldInfo, _has_identity
from .._core.node import UNSET
from .._core.plan import FieldPlan
from . import layout
from .forms import MANY, NONE, Choice, Form
from .languages import Loaded
from .losses import Derivation, alike, obstacle
from .rules import BARE, Hole, Slot, Spelling

_UNMATCHED = object()
"""A default that holds a variable or a dag node, which no other value is equal to."""


@dataclass(slots=True, eq=False)
class Step:
    """A hole of a script."""

    before: str
    name: str
    hole: Hole
    slot: Slot | None
    """The hole's slot, if it is for one value, no name, and never adds brackets itself."""
    has_turn: bool
    """Its field can hold variables, so it waits for its turn."""
    special: FieldPlan | None
    """Its field, if the value may not be printed as it is stored."""
    sees_siblings: bool
    """The definitions of another field of the node are visible in its field."""
    is_pattern: bool
    """Its field is a `def_pattern`."""


@dataclass(slots=True, eq=False)
class Script:
    """The text of a node, with holes for its fields."""

    steps: list[Step]
    tail: str
    is_in_order: bool
    """The holes come in the order of the scopes."""
    spelling: Spelling | None
    is_flat: bool
    """Variables could fill all of its holes, and would need nothing but their names."""
    is_straight: bool
    """It defines nothing, and its holes can simply be filled one after another."""
    definition: Step | None
    """Its first step, if that defines variables and the script is otherwise straight."""
    rest: list[Step]
    """The steps after that definition, or all of them if it has none."""


class Scribe:
    """The scripts of one class."""

    def __init__(self, language: Loaded, cls: type) -> None:
        self.kind = kind = language.kinds[cls]
        self.lexicon = language.lexicon
        families = kind.grammar.families
        forms = [
            *families.forms.get(kind.spec, ()),
            families.definitions.get(kind.spec),
        ]
        ordered = sorted(filter(None, forms), key=_width)
        self.is_dag = kind.info.kind == "dag"
        self.is_singleton = kind.info.kind == "singleton"
        self.candidates = [_Candidate(self, form) for form in ordered]
        counted = (kind.fields[n] for n, f in kind.spec.fields.items() if f.is_counted)
        self.derivations = [Derivation(field) for field in counted if field.derived]
        self.is_checked = bool(self.derivations) or self.is_dag
        first = self.candidates[0] if self.candidates else None
        self.only = first.only if first and not first.admits else None
        """The script of every node, if they all have the same one."""
        self.defaults = {
            name: _default(kind.fields[name])
            for name in kind.callee.slots
            if name != kind.name_field
        }
        self._plain: dict[tuple[str, ...], Script] = {}
        if kind.is_variable:
            self._add_variable()

    def _add_variable(self) -> None:
        kind, name = self.kind, self.kind.name_field
        run = kind.grammar.uses[kind.spec].run
        (hole,) = run.holes
        tighten = self.lexicon.tighten
        self.use = tighten(hole.before), hole.slot.symbol, tighten(run.tail)
        """The text before a use's name, the name's terminal, and the text after it."""
        self.counted_name = name if name and kind.spec.fields[name].is_counted else None
        """The field of its name, if equality counts that."""
        forms = [script for each in self.candidates for script in each.scripts.values()]
        terminals = {
            s.hole.slot.symbol for form in forms for s in form.steps if s.name == name
        }
        is_uniform = terminals <= {hole.slot.symbol} and not (
            forms and kind.sigil != BARE
        )
        self.likeness: Callable[[Any], object] | None = None
        """Reads all that the text of a definition depends on, besides its name."""
        if is_uniform and not self.counted_name and not self.is_checked:
            self.likeness = _identities([*self.defaults])

    def choose(self, node: Any) -> Script | None:
        """The script of the narrowest form that loses nothing of the node."""
        for candidate in self.candidates:
            if candidate.admits and not candidate.admits(node):
                continue
            if script := candidate.only or candidate.script(node):
                return script
        return None

    def arguments(self, node: Any) -> tuple[str, ...]:
        """The fields that its plain form must give."""
        found = []
        for name, default in self.defaults.items():
            value, field = getattr(node, name), self.kind.fields[name]
            if not field.has_default or not (
                alike(default, value)
                or (
                    field.structural == "ignore"
                    and obstacle(value, takes_nodes=True) is not None
                )
            ):
                found.append(name)
        return tuple(found)

    def plain(self, names: tuple[str, ...]) -> Script:
        if names not in self._plain:
            kind, holes = self.kind, list[Hole]()
            leading = []
            for name in kind.positional:
                if kind.fields[name].has_default:
                    break
                leading.append(name)
            for name in *leading, *(name for name in names if name not in leading):
                start = layout.COMMA if holes else kind.callee.opener + layout.GROUP
                label = (
                    layout.POSITIONAL if name in leading else f"{name}={layout.GLUE}"
                )
                holes.append(Hole(start + label, kind.callee.slots[name], 0, (name,)))
            tail = layout.UNGROUP if holes else kind.callee.opener
            self._plain[names] = self.script(holes, f"{tail})")
        return self._plain[names]

    def script(
        self, holes: list[Hole], tail: str, spelling: Spelling | None = None
    ) -> Script:
        turns = [turn.name for turn in self.kind.turns]
        steps = [self.step(hole, hole.fields[0]) for hole in holes]
        order = [turns.index(step.name) for step in steps if step.has_turn]
        is_in_order = order == sorted(order) and all(len(h.fields) == 1 for h in holes)
        is_ordinary = not self.is_singleton and not any(step.special for step in steps)
        is_flat = is_ordinary and self.kind.is_simple
        is_flat &= all(step.slot and step.slot.shape.types for step in steps)
        is_ordinary &= is_in_order
        first = steps[0] if is_ordinary and steps and steps[0].slot else None
        definition = (
            first if first and first.name == self.kind.sole_definition else None
        )
        return Script(
            steps=steps,
            tail=self.lexicon.tighten(tail),
            is_in_order=is_in_order,
            spelling=spelling,
            is_flat=is_flat,
            is_straight=is_ordinary and self.kind.is_simple,
            definition=definition,
            rest=steps[1:] if definition else steps,
        )

    def step(self, hole: Hole, name: str) -> Step:
        kind, slot = self.kind, hole.slot
        field = kind.plan.fields[kind.fields[name].index]
        is_holder = kind.spec.fields[name] in kind.grammar.families.holding
        turn = next((turn for turn in kind.turns if turn.name == name), None)
        direct = slot if isinstance(slot, Slot) and slot.nodes != "bracketed" else None
        return Step(
            before=self.lexicon.tighten(hole.before),
            name=name,
            hole=hole,
            slot=None if hole.guard or name == kind.name_field else direct,
            has_turn=turn is not None,
            special=field if field.holds_externs or is_holder else None,
            sees_siblings=bool(turn and turn.stage and turn.stage.sees),
            is_pattern=field.info.structural == "def_pattern",
        )


class _Candidate:
    """One form of a class."""

    def __init__(self, scribe: Scribe, form: Form) -> None:
        kind, spec = scribe.kind, form.spec
        self.form = form
        self.admits: Callable[[Any], bool] | None = (
            spec.source._admits_ if spec.is_view else None
        )
        self.absent = {}
        for name in kind.callee.slots:
            absent = kind.absent(name, spec)
            self.absent[name] = (
                _default(kind.fields[name]) if absent is UNSET else absent
            )
        self.omitted = [
            (name, absent)
            for name, absent in self.absent.items()
            if name not in form.written and name not in spec.pinned
            if kind.spec.fields[name].is_counted
        ]
        self.scripts = {}
        for answers, outline in form.outlines.items():
            spelling = kind.grammar.spellings[outline]
            self.scripts[answers] = scribe.script(
                spelling.run.holes, spelling.run.tail, spelling
            )
        self.only = None if self.omitted else self.scripts.get(())
        """Its script, if every node has the same one."""

    def script(self, node: Any) -> Script | None:
        for name, absent in self.omitted:
            if not alike(absent, getattr(node, name)):
                return None
        answers: list[int] = []
        for choice in self.form.choices:
            is_asked = choice.within is None or answers[choice.within] != NONE
            answers.append(self._answer(node, choice) if is_asked else NONE)
        return self.scripts.get(tuple(answers))

    def _answer(self, node: Any, choice: Choice) -> int:
        if choice.asks == "presence":
            for name in choice.fields:
                if not alike(self.absent[name], getattr(node, name)):
                    return MANY
            return NONE
        first, *others = (len(getattr(node, name)) for name in choice.fields)
        if any(length != first for length in others):
            return -1  # Lists side by side need one length. No outline has this answer.
        return min(first, MANY) if choice.asks == "count" else MANY if first else NONE


def _identities(names: list[str]) -> Callable[[Any], object]:
    if len(names) == 1:
        return lambda node: id(getattr(node, names[0]))
    return lambda node: tuple(id(getattr(node, name)) for name in names)


def _default(field: FieldInfo) -> Any:
    if not field.has_default or _has_identity(default := field.default()):
        return _UNMATCHED
    return default


def _width(form: Form) -> int:
    """Dispatch takes a view before the one that it narrows, and before its type."""
    return -len(form.spec.source._form_.chain) if form.spec.is_view else 0
