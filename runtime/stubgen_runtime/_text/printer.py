"""`to_text`, and the shortened text that `str` shows."""

from __future__ import annotations

from collections.abc import Sequence
from types import ModuleType
from typing import Any

from .._core.forms import describe
from .._core.graph import ByClass
from .._core.node import Node
from .._core.plan import FieldPlan, hide
from .._core.repr import REPR_LIMIT
from .._engines.paths import label
from .._engines.scopes import USES, Holder
from .._engines.variables import free_vars
from .languages import Kind, Loaded, load
from .layout import GLUE, lay_out
from .losses import MAX_CHARACTERS, MAX_VALUES, Lost, is_too_large
from .names import Name, Names
from .rules import Hole, Rows, Slot, Spelling, winner
from .scoping import Binding, Task, finish
from .scripts import Scribe, Script, is_counted
from .values import CUT, Foreign, Pieces, ValuePrinter, flattened

_FIRST_BUDGET = 1_000_000
"""Past so many values, the printer makes sure that there is an end to them."""
_TOO_LARGE = "sharing: as a tree, the program has over {:,} {}"


def to_text(root: Node, *packages: ModuleType, width: int = 88) -> str:
    """A program in the syntax that its schema gives it, which `from_text` reads back.

    The grammar is that of the root's package and of `packages`. Lists break over lines
    that would be longer than `width`. Raises `ValueError` if the text would lose something
    that structural equality counts.
    """
    if not isinstance(root, Node):
        raise TypeError(f"expected a node, got {describe(root)}")
    try:
        return Printer(load([type(root)], packages), True, _FIRST_BUDGET).text(
            root, width
        )
    except Foreign as foreign:
        (cls,) = foreign.args
        package = cls.__module__.rpartition(".")[0]
        raise TypeError(
            f"{cls._info_.key} is a type of {package}; give that package to to_text"
        ) from None


def shown(root: Node, limit: int | None = REPR_LIMIT) -> str:
    """Text to look at. It refuses nothing, and is cut short past `limit` characters."""
    classes = [type(root)]
    while True:
        try:
            text = Printer(load(classes, ()), False, limit or _FIRST_BUDGET).text(
                root, 88
            )
        except Foreign as foreign:
            classes += foreign.args
        else:
            return text if limit is None or len(text) <= limit else text[:limit] + CUT


class Printer(ValuePrinter):
    def __init__(self, language: Loaded, is_strict: bool, budget: int) -> None:
        super().__init__(language, is_strict, budget)
        if Scribe not in language.cache:
            language.cache[Scribe] = ByClass(lambda cls: Scribe(language.kinds[cls]))
        self.scribes: dict[type, Scribe] = language.cache[Scribe]
        self.names = Names()
        self.live: list[Binding] = []
        """The lexical definitions whose names are taken."""
        self.outer: dict[Any, Binding] = {}
        """The free variables, and those that fields with no `scope` define."""
        self.globals: set[Any] = set()
        self.conditions: dict[Any, tuple[dict[Any, Binding | None], bool]] = {}
        """For some of those: how the variables in its fields were bound where it was
        defined, and whether equality skips that place."""
        self.dags: set[int] = set()
        self.uses: dict[Name, str] = {}
        self.root: Any = None
        self.node: Any = None
        """The node that was begun last, for messages."""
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
                    "a variable that a derived field defines out of its argument's scope"
                )
            pieces = [*flattened(self.out)] if self.is_nested else self.out
            if sum(map(len, pieces)) > MAX_CHARACTERS:
                self.lose(_TOO_LARGE.format(MAX_CHARACTERS, "characters"))
                pieces = [piece[:REPR_LIMIT] for piece in pieces]
        except Lost as lost:
            raise ValueError(
                f"cannot write {describe(self.node)} as text, which would lose {lost}; "
                "use to_script"
            ) from lost.__cause__
        return lay_out("".join(pieces), width, self.language.lexicon.pairs)

    def may_go_on(self) -> bool:
        if self.is_strict and (self.is_measured or is_too_large(self.root)):
            self.node = self.root
            self.lose(_TOO_LARGE.format(MAX_VALUES, "values"))
        elif self.is_strict:
            self.is_measured, self.budget = True, 2 * MAX_VALUES
        return self.is_strict

    # Nodes.

    def value(
        self,
        value: Any,
        slot: Slot,
        holder: Holder | None = None,
        left: Spelling | None = None,
        follow: Sequence[Spelling] = (),
    ) -> Task | None:
        kind = self.kinds.get(cls := type(value))
        if kind is None:
            if cls is not Binding:
                return self.data(value, slot, holder)
            return self._bracketed_if(slot, self._at_definition(value, slot))
        if kind.is_variable:
            if slot.nodes == "bracketed":
                return self._bracketed_if(slot, self._later(value, kind, slot))
            return self._variable(value, kind, slot)
        self.budget -= 1
        if self.budget < 0 and not self.may_go_on():
            self.out.append(CUT)
            return None
        self.node, scribe = value, self.scribes[cls]
        if scribe.is_checked and self.is_strict and not self.uncounted:
            self._check(value, scribe)
        script = None if slot.nodes == "plain" else scribe.choose(value)
        if script is None or (slot.shadowed and slot.shadowed & script.spelling.alone):  # type: ignore[union-attr]
            script = scribe.plain(scribe.arguments(value))
        elif slot.nodes == "bracketed" or ((left or follow) and _needs_brackets(script.spelling, left, follow)):  # type: ignore[arg-type]
            return self._enclosed("(", self._node(value, kind, script, holder), ")")
        return self._node(value, kind, script, holder, left, follow)

    def _check(self, node: Node, scribe: Scribe) -> None:
        for derivation in scribe.derivations:
            derivation.check(node)
        if scribe.kind.info.kind == "dag":
            if id(node) in self.dags:
                raise Lost("its sharing, which counts for a node of kind 'dag'")
            self.dags.add(id(node))

    def _bracketed_if(self, slot: Slot, work: Task) -> Task:
        return self._enclosed("(", work, ")") if slot.nodes == "bracketed" else work

    def _node(
        self,
        node: Any,
        kind: Kind,
        script: Script,
        holder: Holder | None,
        left: Spelling | None = None,
        follow: Sequence[Spelling] = (),
        name: str = "",
    ) -> Task:
        """Fill in a script. `name` is what a variable is called."""
        out, mark, bound_uses = self.out, len(self.live), self.bound_uses
        turns = None if kind.is_simple else self.turns(node, kind, holder)
        cells: dict[str, Any] = {}
        steps = script.steps
        exports = holder and kind.exports
        private: list[Binding] = []  # What it defines and does not export.
        if not script.is_in_order:
            steps, cells = self._reorder(node, kind, script)
        for before, field, hole, has_turn, special in steps:
            inner = None
            if has_turn and turns:
                for turn, inner in turns:
                    if turn == field:
                        break
            value = getattr(node, field)
            self.node = node
            if special:
                value = self._special(node, special, value)
            if not cells:
                out.append(before)
            elif type(cell := cells[field]) is tuple:
                yield self.column(value, hole, cell, inner)
                continue
            else:
                self.out = cell
            taken = len(self.live)
            if hole.side == "left":
                task = self.value(value, hole.slot, inner, left, hole.follow)  # type: ignore[arg-type]
            elif hole.side and hole.guard:
                task = self.guarded(value, hole, inner, script.spelling, follow)
            elif hole.side:
                task = self.value(value, hole.slot, inner, script.spelling, follow)  # type: ignore[arg-type]
            elif field == kind.name_field and script.spelling:
                self.out.append(
                    self.language.lexicon.spell_name(name, hole.slot.symbol)
                )
                continue
            else:
                task = self.fill(value, hole, inner)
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
        if bound_uses != self.bound_uses and kind.info.kind == "singleton":
            self.node = node
            self.lose("its identity, as it has a bound variable inside it")

    def _reorder(
        self, node: Any, kind: Kind, script: Script
    ) -> tuple[list[Any], dict[str, Any]]:
        """Print a script with a cell for each hole, and put its steps in the order of the scopes."""
        self.is_nested = True
        cells: dict[str, Any] = {}
        steps = []
        for step in script.steps:
            self.out.append(step.before)
            rows, names = step.hole.slot, step.hole.fields
            if isinstance(rows, Rows) and len(names) > 1:
                columns = self.columns(rows, len(getattr(node, names[0])))
                cells |= zip(names, map(tuple, columns))
                scribe = self.scribes[kind.cls]
                holes = [
                    Hole("", h.slot, 0, (n,), None, h.follow, h.guard)
                    for h, n in zip(rows.row.holes, names)
                ]
                steps += scribe.script(holes, "").steps
            else:
                cell: Pieces = []
                self.out.append(cells.setdefault(step.name, cell))
                steps.append(step)
        rank = {turn.name: at for at, turn in enumerate(kind.turns)}
        return sorted(steps, key=lambda step: rank.get(step.name, -1)), cells

    def _special(self, node: Any, field: FieldPlan, value: Any) -> Any:
        if field.holds_externs:
            value = hide(field.info._form, value)
        return self.held.pop((id(node), field.info.name), value)

    # Variables.

    def announce(self, occurrence: Any) -> Binding:
        binding = Binding(
            occurrence, self.names.take(occurrence, self.kinds[type(occurrence)])
        )
        self.live.append(binding)
        return binding

    def is_visible(self, occurrence: Any) -> bool:
        return occurrence in self.globals or self.scopes.binder(occurrence) is not None

    def define_globally(self, binding: Binding) -> None:
        self.outer[binding.occurrence] = binding
        self.globals.add(variable := binding.occurrence)
        inner = free_vars(variable) if self.is_strict else []
        binders = {
            other: self._binding(other) for other in inner if other is not variable
        }
        if binders or self.uncounted:
            self.conditions[variable] = binders, bool(self.uncounted)

    def _binding(self, variable: Any) -> Binding | None:
        scope = self.scopes.binder(variable)
        return scope.result if scope else None

    def _check_use(self, variable: Any) -> None:
        """Equality reads such a variable's fields at each use, and text has them once."""
        binders, is_uncounted = self.conditions[variable]
        if self.uncounted:
            return
        if is_uncounted:
            self.lose(f"{label(variable)!r}, whose definition equality skips")
        for other, binding in binders.items():
            if self._binding(other) is not binding:
                self.lose(
                    f"the scope of {label(other)!r} in a use of {label(variable)!r}"
                )

    def end_scopes(self, mark: int) -> None:
        """Free the names that were taken since `mark`, unless a field round them defines."""
        if self.region.group is None:
            for binding in self.live[mark:]:
                if self.outer.get(binding.occurrence) is not binding:
                    self.names.release(binding.meaning)
            del self.live[mark:]

    def _later(self, variable: Any, kind: Kind, slot: Slot) -> Task:
        if task := self._variable(variable, kind, slot):
            yield task

    def _variable(self, variable: Any, kind: Kind, slot: Slot) -> Task | None:
        region = self.region
        if region.group is not None and not (
            region.is_pattern and self.is_visible(variable)
        ):
            if binding := self.hoisted(variable):
                return self._at_definition(binding, slot)
            return self._define(variable, slot)
        if scope := self.scopes.binder(variable):
            binding = scope.result
            self.bound_uses += 1
        elif binding := self.outer.get(variable):
            if region.is_global:
                self.globals.add(variable)
            if variable in self.conditions:
                self._check_use(variable)
        elif region.is_global:
            return self._define(variable, slot)
        elif self.ignoring:
            return self._definition(self.announce(variable), slot, is_plain=True)
        else:
            self.lose(
                f"the definition of {label(variable)!r}, which is in a field that is not written"
            )
            self.define_globally(binding := self.announce(variable))
        self.out.append(
            self.uses.get(binding.meaning) or self._use(binding.meaning, kind)
        )
        return None

    def _use(self, name: Name, kind: Kind) -> str:
        run = self.language.grammar.uses[kind.spec].run
        (hole,) = run.holes
        spelled = self.language.lexicon.spell_name(name[1], hole.slot.symbol)
        return self.uses.setdefault(name, f"{hole.before}{spelled}{run.tail}")

    def _define(self, variable: Any, slot: Slot) -> Task:
        region, binding = self.region, self.announce(variable)
        if not region.is_pattern:
            self.region = USES
        if task := self._definition(binding, slot):
            yield task
        self.region = region
        self.define(variable, binding)

    def _at_definition(self, binding: Binding, slot: Slot) -> Task:
        return self.at_home(binding, lambda: self._definition(binding, slot))

    def _definition(
        self, binding: Binding, slot: Slot, is_plain: bool = False
    ) -> Task | None:
        """A variable with its own fields, in the shortest form that says enough."""
        variable, name = binding.occurrence, binding.meaning
        kind, scribe = self.kinds[type(variable)], self.scribes[type(variable)]
        self.node = variable
        if scribe.is_checked and self.is_strict:
            self._check(variable, scribe)
        own = kind.name_field
        is_renamed = bool(
            own and is_counted(kind.fields[own]) and getattr(variable, own) != name[1]
        )
        is_short = slot.short.get(name[0]) is kind.spec
        if not is_plain and not is_renamed:
            script = scribe.choose(variable)
            if script and script.spelling in slot.definitions:
                work = self._node(variable, kind, script, None, name=name[1])
                return (
                    self._enclosed("(", work, ")")
                    if slot.definitions[script.spelling]
                    else work
                )
            is_enough = script.spelling.is_short if script else not scribe.candidates and not scribe.arguments(variable)  # type: ignore[union-attr]
            if is_short and is_enough:
                self.out.append(self._use(name, kind))
                return None
        self.out.append(self._use(name, kind) + GLUE)
        arguments = scribe.arguments(variable) + ((own,) if own and is_renamed else ())
        return self._node(variable, kind, scribe.plain(arguments), None)


def _needs_brackets(
    spelling: Spelling, left: Spelling | None, follow: Sequence[Spelling]
) -> bool:
    if left and spelling.has_left and winner(left, spelling) != "second":
        return True
    return spelling.has_right and any(
        winner(spelling, each) != "first" for each in follow
    )
