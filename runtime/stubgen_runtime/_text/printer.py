"""`to_text`, and the shortened text that `str` shows."""

from __future__ import annotations

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from .._core.comparison import built
from .._core.forms import describe
from .._core.node import Node
from .._core.plan import FieldPlan, hide
from .._core.repr import REPR_LIMIT
from .._engines.scopes import USES, Holder, Scope
from .._engines.variables import free_vars
from .languages import Loaded, load
from .layout import lay_out
from .losses import MAX_CHARACTERS, MAX_VALUES, Lost, is_too_large
from .rules import Rows, Slot, Spelling, winner
from .scoping import Binding, Task, finish
from .scripts import Scribe, Script, Step
from .values import CUT, Foreign, flattened
from .variables import VariablePrinter

_WIDTH = 88
_FIRST_BUDGET = 1_000_000
"""Past so many values, the printer makes sure that there is an end to them."""
_TOO_LARGE = "sharing: as a tree, the program has over {:,} {}"


def to_text(root: Node, *packages: ModuleType, width: int = _WIDTH) -> str:
    """A program in the syntax that its schema gives it, which `from_text` reads back.

    The grammar is that of the root's package and of `packages`. Lists break over lines
    that would be longer than `width`. Raises `ValueError` if the text would lose something
    that structural equality counts.
    """
    root = built(root)
    if not isinstance(root, Node):
        raise TypeError(f"expected a node, got {describe(root)}")
    language = load([type(root)], packages)
    try:
        return Printer(language, is_strict=True, budget=_FIRST_BUDGET).text(root, width)
    except Foreign as foreign:
        (cls,) = foreign.args
        package = cls.__module__.rpartition(".")[0]
        raise TypeError(
            f"{cls._info_.key} is a type of {package}; give that package to to_text"
        ) from None


def shown(root: Node, limit: int | None = REPR_LIMIT) -> str:
    """Text to look at. It refuses nothing, and is cut short past `limit` characters."""
    classes, budget = [type(root)], limit or _FIRST_BUDGET
    while True:
        printer = Printer(load(classes, ()), is_strict=False, budget=budget)
        try:
            text = printer.text(root, _WIDTH)
        except Foreign as foreign:
            classes += foreign.args
        else:
            return text if limit is None or len(text) <= limit else text[:limit] + CUT


class Printer(VariablePrinter):
    def __init__(self, language: Loaded, is_strict: bool, budget: int) -> None:
        super().__init__(language, is_strict, budget)
        self.dags: set[int] = set()
        self.root: Any = None
        self.is_measured = False

    def text(self, root: Node, width: int) -> str:
        self.root = self.node = root
        for variable in free_vars(root):
            if type(variable) not in self.kinds:
                raise Foreign(type(variable))
            self.define_globally(self.announce(variable))
        self.globals.clear()
        grammar = self.language.grammar
        slot = grammar.whole(grammar.families.root[self.kinds[type(root)].spec])
        try:
            finish(self.value(root, slot))
            if self.held:
                self.lose(
                    "a variable that a derived field defines outside its arguments"
                )
            pieces = [*flattened(self.out)] if self.is_nested else self.out
            if sum(map(len, pieces)) > MAX_CHARACTERS:
                self.node = root
                self.lose(_TOO_LARGE.format(MAX_CHARACTERS, "characters"))
                pieces = [piece[:REPR_LIMIT] for piece in pieces]
        except Lost as lost:
            raise ValueError(
                f"cannot write {describe(self.node)} as text, which would lose {lost}; "
                "use to_script"
            ) from lost.__cause__
        lexicon = self.language.lexicon
        return lay_out("".join(pieces), width, lexicon.pairs, lexicon.keywords.prefix)

    def may_go_on(self) -> bool:
        if self.is_strict and (self.is_measured or is_too_large(self.root)):
            self.node = self.root
            self.lose(_TOO_LARGE.format(MAX_VALUES, "values"))
        elif self.is_strict:
            self.is_measured, self.budget = True, 2 * MAX_VALUES
        return self.is_strict

    def value(
        self,
        value: Any,
        slot: Slot,
        holder: Holder | None = None,
        left: Spelling | None = None,
        follow: Sequence[Spelling] = (),
    ) -> Task | None:
        if (cls := type(value)) not in self.nodes:
            if cls not in self.variables and cls is not Binding:
                return self.data(value, slot, holder)
            if slot.nodes == "bracketed":
                return self.bracketed(self._occurrence(value, slot))
            if cls is Binding:
                return self.at_definition(value, slot)
            return self.variable(value, slot)
        self.budget -= 1
        if self.budget < 0 and not self.may_go_on():
            self.out.append(CUT)
            return None
        scribe = self.scribes[cls]
        if scribe.is_checked and self.is_strict and not self.uncounted:
            self.check(value, scribe)
        script = None if slot.nodes == "plain" else scribe.only or scribe.choose(value)
        if (
            not script
            or not (spelling := script.spelling)
            or (slot.shadowed and slot.shadowed & spelling.alone)
        ):
            script = scribe.plain(scribe.arguments(value))
        elif slot.nodes == "bracketed" or (
            (left or follow) and _needs_brackets(spelling, left, follow)
        ):
            return self.bracketed(self.fields(value, scribe, script, "", holder))
        elif self.region is USES:
            if script.is_flat and self._uses(value, script):
                return None
            if script.is_straight:
                return self._straight(value, script, left, follow)
            if script.definition:
                mark = len(self.live)
                if own := self.define_at_once(value, script.definition):
                    if holder and scribe.kind.exports:
                        holder.group.append(own)
                        mark += 1  # Its name stays taken after the node.
                    return self._straight(value, script, left, follow, own, mark)
        return self.fields(value, scribe, script, "", holder, left, follow)

    def _uses(self, node: Any, script: Script) -> bool:
        """Print a node at once if its fields are all bound variables, as in SSA or ANF."""
        text, scopes = "", self.scopes
        for step in script.steps:
            value = getattr(node, step.name)
            if type(value) not in self.variables or not (scope := scopes.binder(value)):
                return False
            text = f"{text}{step.before}{scope.result.meaning}"
        self.out.append(text + script.tail)
        self.bound_uses += len(script.steps)
        return True

    def _straight(
        self,
        node: Any,
        script: Script,
        left: Spelling | None,
        follow: Sequence[Spelling],
        own: Scope | None = None,
        mark: int = 0,
    ) -> Task:
        """What `fields` does, for a node that defines nothing or, as `let` does, one variable.

        Most nodes are such, and they need none of the bookkeeping of `turns`.
        `own` is that definition, which has been printed already. The names that were taken
        since `live` had the length `mark` end with the node.
        """
        for step in script.rest:
            self.out.append(step.before)
            self.node, hole, value = node, step.hole, getattr(node, step.name)
            if seen := step.sees_siblings and own:
                outer = self.scopes.current
                self.scopes.bind(seen)
            if not hole.side:
                outside, beyond = None, hole.follow
            elif hole.side == "left":
                outside, beyond = left, hole.follow
            else:
                outside, beyond = script.spelling, follow
            if step.slot is None:
                task = self.fill(value, hole, None, outside, beyond)
            elif type(value) in self.variables:
                task = self.variable(value, step.slot)
            else:
                task = self.value(value, step.slot, None, outside, beyond)
            if task:
                yield task
            if seen:
                self.scopes.leave(outer, None)
        self.out.append(script.tail)
        if own and len(self.live) > mark:
            self.end_scopes(mark)

    def _occurrence(self, value: Any, slot: Slot) -> Task:
        """A variable or a `Binding`, printed only once this task is begun."""
        if type(value) is Binding:
            yield self.at_definition(value, slot)
        elif task := self.variable(value, slot):
            yield task

    def check(self, node: Any, scribe: Scribe) -> None:
        self.node = node
        for derivation in scribe.derivations:
            derivation.check(node)
        if scribe.is_dag:
            if id(node) in self.dags:
                raise Lost("its sharing, which counts for a node of kind 'dag'")
            self.dags.add(id(node))
            self.effects += 1

    def fields(
        self,
        node: Any,
        scribe: Scribe,
        script: Script,
        name: str,
        holder: Holder | None = None,
        left: Spelling | None = None,
        follow: Sequence[Spelling] = (),
    ) -> Task:
        """Fill in a script. `name` is what a variable is called."""
        kind, out, bound_uses = scribe.kind, self.out, self.bound_uses
        turns = cells = inner = None
        if not kind.is_simple:
            turns, mark = self.turns(node, kind, holder), len(self.live)
        steps, exports = script.steps, holder and kind.exports
        private: list[Binding] = []  # What it defines and does not export.
        if not script.is_in_order:
            steps, cells = self._reorder(node, scribe, script)
        for step in steps:
            field, hole, slot = step.name, step.hole, step.slot
            if turns and step.has_turn:
                for turn, inner in turns:
                    if turn == field:
                        break
            value = getattr(node, field)
            if step.special:
                value = self._special(node, step.special, value)
            if cells is None:
                out.append(step.before)
            elif type(cell := cells[field]) is tuple:
                yield self.column(value, hole, cell, inner)
                continue
            else:
                self.out = cell
            self.node, outside, beyond, taken = node, None, hole.follow, len(self.live)
            if hole.side == "left":
                outside = left
            elif hole.side:
                outside, beyond = script.spelling, follow
            if slot and type(value) in self.variables:
                task = self.variable(value, slot)
            elif slot:
                task = self.value(value, slot, inner, outside, beyond)
            elif field == kind.name_field and script.spelling:
                self.out.append(self.spell_name(name, hole.slot.symbol))
                continue
            else:
                task = self.fill(value, hole, inner, outside, beyond)
            if task:
                yield task
            if exports and field not in kind.exporting:
                private += self.live[taken:]
                del self.live[taken:]
        self.out = out
        out.append(script.tail)
        if turns:
            for _ in turns:
                pass
            if exports:
                mark = len(self.live)
                self.live += private
            if len(self.live) > mark:
                self.end_scopes(mark)
        if scribe.is_singleton and bound_uses != self.bound_uses:
            self.node = node
            self.lose("its identity, as it has a bound variable inside it")

    def _reorder(
        self, node: Any, scribe: Scribe, script: Script
    ) -> tuple[list[Step], dict[str, Any]]:
        """Print a script with a cell for each hole, and order its steps as the scopes do."""
        self.is_nested = True
        cells: dict[str, Any] = {}
        steps: list[Step] = []
        for step in script.steps:
            self.out.append(step.before)
            rows, names = step.hole.slot, step.hole.fields
            if isinstance(rows, Rows) and len(names) > 1:
                columns = self.columns(rows, len(getattr(node, names[0])))
                cells |= zip(names, map(tuple, columns))
                steps += map(scribe.step, rows.row.holes, names)
            else:
                self.out.append(cells.setdefault(step.name, []))
                steps.append(step)
        rank = {turn.name: at for at, turn in enumerate(scribe.kind.turns)}
        return sorted(steps, key=lambda step: rank.get(step.name, -1)), cells

    def _special(self, node: Any, field: FieldPlan, value: Any) -> Any:
        if field.holds_externs:
            value = hide(field.info._form, value)
        return self.held.pop((id(node), field.info.name), value)


def _needs_brackets(
    spelling: Spelling, left: Spelling | None, follow: Sequence[Spelling]
) -> bool:
    if left and spelling.has_left and winner(left, spelling) != "second":
        return True
    return spelling.has_right and any(
        winner(spelling, each) != "first" for each in follow
    )
