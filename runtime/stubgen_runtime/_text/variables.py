"""The printer's middle layer: what each variable is called, and where it is defined."""

from __future__ import annotations

from typing import Any

from .._engines.paths import label
from .._engines.scopes import USES, Scope, new_scope
from .._engines.variables import free_vars
from .languages import Loaded
from .layout import GLUE
from .names import Names
from .rules import Slot
from .scoping import Binding, Task
from .scripts import Scribe, Script, Step
from .values import ValuePrinter

_MOST_REUSED = 32
"""The pieces of a definition whose text is kept for others like it."""


class VariablePrinter(ValuePrinter):
    """`Printer` adds the other nodes."""

    def __init__(self, language: Loaded, is_strict: bool, budget: int) -> None:
        super().__init__(language, is_strict, budget)
        self.names = Names()
        self.spell_name = language.lexicon.spell_name
        self.outer: dict[Any, Binding] = {}
        """The free variables, and those that fields with no `scope` define."""
        self.globals: set[Any] = set()
        """Those of the second kind."""
        self.conditions: dict[Any, tuple[dict[Any, Binding | None], bool]] = {}
        """For some of `outer`: how the variables in its fields were bound where it was
        defined, and whether equality skips that place."""
        self.effects = 0
        """Counts all but bound uses that makes text depend on where it stands."""
        self.alike: dict[object, tuple[str, str]] = {}
        """The text round the name, for definitions that differ only in their names."""

    def check(self, node: Any, scribe: Scribe) -> None:
        raise NotImplementedError

    def fields(self, node: Any, scribe: Scribe, script: Script, name: str) -> Task:
        raise NotImplementedError

    # What `Walk` asks.

    def announce(self, occurrence: Any) -> Binding:
        scribe = self.scribes[type(occurrence)]
        name = self.names.take(occurrence, scribe.kind)
        before, terminal, after = scribe.use
        text = f"{before}{self.spell_name(name[1], terminal)}{after}"
        self.live.append(binding := Binding(occurrence, text, None, name))
        self.effects += 1
        return binding

    def is_visible(self, occurrence: Any) -> bool:
        return occurrence in self.globals or self.scopes.binder(occurrence) is not None

    def define_globally(self, binding: Binding) -> None:
        self.outer[variable := binding.occurrence] = binding
        self.globals.add(variable)
        inner = free_vars(variable) if self.is_strict else []
        binders = {each: self._binding(each) for each in inner if each is not variable}
        if binders or self.uncounted:
            self.conditions[variable] = binders, bool(self.uncounted)

    def end_scopes(self, mark: int) -> None:
        if self.region.group is None:
            ended, find = self.live[mark:], self.outer.get
            self.names.release([b.name for b in ended if find(b.occurrence) is not b])
            del self.live[mark:]

    # Occurrences.

    def variable(self, variable: Any, slot: Slot) -> Task | None:
        region = self.region
        if region.group is not None and not (
            region.is_pattern and self.is_visible(variable)
        ):
            if region.hoisted and (ahead := self.hoisted(variable)):
                return self.at_definition(ahead, slot)
            return self._define(variable, slot)
        if scope := self.scopes.binder(variable):
            binding = scope.result
            self.bound_uses += 1
        elif binding := self.outer.get(variable):
            self._use_outer(variable)
        elif region.is_global:
            return self._define(variable, slot)
        elif self.ignoring:
            return self._in_plain_form(self.announce(variable))
        else:
            self.lose(
                f"the definition of {label(variable)!r}, whose field is not written"
            )
            self.define_globally(binding := self.announce(variable))
        self.out.append(binding.meaning)
        return None

    def _binding(self, variable: Any) -> Binding | None:
        scope = self.scopes.binder(variable)
        return scope.result if scope else self.outer.get(variable)

    def _use_outer(self, variable: Any) -> None:
        """Equality reads such a variable's fields at each use, and text has them once."""
        self.effects += 1
        if self.region.is_global:
            self.globals.add(variable)
        if variable not in self.conditions or self.uncounted:
            return
        binders, is_uncounted = self.conditions[variable]
        if is_uncounted:
            self.lose(f"{label(variable)!r}, whose definition equality skips")
        for other, binding in binders.items():
            if self._binding(other) is not binding:
                self.lose(
                    f"the scope of {label(other)!r} in a use of {label(variable)!r}"
                )

    # Definitions.

    def _define(self, variable: Any, slot: Slot) -> Task | None:
        binding, scribe = self.announce(variable), self.scribes[type(variable)]
        key = scribe.likeness and (slot, scribe, scribe.likeness(variable))
        if known := self.alike.get(key):
            self.out.append(f"{known[0]}{binding.meaning}{known[1]}")
            self.define(variable, binding)
            return None
        return self._define_anew(binding, slot, key)

    def define_at_once(self, node: Any, step: Step) -> Scope | None:
        """Print a field that is one new variable, if another like it has been printed.

        The caller brings the definition into scope. `None` means that nothing was done.
        """
        variable = getattr(node, step.name)
        if type(variable) not in self.variables or (
            step.is_pattern and self.is_visible(variable)
        ):
            return None
        scribe = self.scribes[type(variable)]
        key = scribe.likeness and (step.slot, scribe, scribe.likeness(variable))
        if not (known := self.alike.get(key)):
            return None
        binding = self.announce(variable)
        self.out.append(f"{step.before}{known[0]}{binding.meaning}{known[1]}")
        return new_scope(variable, variable, binding)

    def _define_anew(self, binding: Binding, slot: Slot, key: object) -> Task:
        region, out, start = self.region, self.out, len(self.out)
        before = self.effects + self.bound_uses
        if not region.is_pattern:
            self.region = USES
        if task := self._definition(binding, slot):
            yield task
        self.region = region
        is_closed = before == self.effects + self.bound_uses and not self.uncounted
        if key and is_closed and len(out) - start < _MOST_REUSED:
            pieces = out[start:]
            is_flat = all(type(piece) is str for piece in pieces)
            if is_flat and pieces.count(binding.meaning) == 1:
                at = pieces.index(binding.meaning)
                self.alike[key] = "".join(pieces[:at]), "".join(pieces[at + 1 :])
        self.define(binding.occurrence, binding)

    def at_definition(self, binding: Binding, slot: Slot) -> Task:
        """The definition of a variable that is in scope already."""
        self.effects += 1
        return self.at_home(binding, lambda: self._definition(binding, slot))

    def _definition(self, binding: Binding, slot: Slot) -> Task | None:
        """A variable with its own fields, in the shortest form that says enough."""
        self.node = variable = binding.occurrence
        scribe, (sigil, name) = self.scribes[type(variable)], binding.name
        if scribe.is_checked and self.is_strict:
            self.check(variable, scribe)
        if scribe.counted_name and getattr(variable, scribe.counted_name) != name:
            return self._in_plain_form(binding, scribe.counted_name)
        script = scribe.choose(variable)
        if script and script.spelling and script.spelling in slot.definitions:
            work = self.fields(variable, scribe, script, name)
            return self.bracketed(work) if slot.definitions[script.spelling] else work
        if script and script.spelling:
            is_enough = script.spelling.is_short
        else:
            is_enough = not scribe.candidates and not scribe.arguments(variable)
        if is_enough and slot.short.get(sigil) is scribe.kind.spec:
            self.out.append(binding.meaning)
            return None
        return self._in_plain_form(binding)

    def _in_plain_form(self, binding: Binding, *also: str) -> Task:
        variable, scribe = binding.occurrence, self.scribes[type(binding.occurrence)]
        self.out += binding.meaning, GLUE
        return self.fields(
            variable, scribe, scribe.plain(scribe.arguments(variable) + also), ""
        )
