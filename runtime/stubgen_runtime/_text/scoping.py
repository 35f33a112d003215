"""The order in which text meets a node's fields, and what is in scope at each.

The printer walks nodes, and the builder walks parsed trees, by these same steps. They are
those of `_engines.scoped`, which takes only nodes, and skips what it has seen before.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .._core.stages import Stage
from .._engines.scopes import (
    USES,
    Group,
    Hoisted,
    Holder,
    Run,
    Scope,
    Scopes,
    new_scope,
)
from .languages import Kind
from .names import Name
from .rules import BARE
from .spec import Shape

Task = Iterator["Task"]
"""Work on one value. It yields the work on each part, which is then done before it goes on."""


def finish(task: Task | None) -> None:
    stack = [task] if task else []
    while stack:
        for inner in stack[-1]:
            stack.append(inner)
            break
        else:
            stack.pop()


@dataclass(slots=True, eq=False)
class Binding:
    """One definition of a variable."""

    occurrence: Any
    """The variable, or its place in the text."""
    meaning: Any = None
    """The text of a use to the printer, and the variable to the builder."""
    home: Scope | None = None
    """If it is in scope before its own fields are read: the scope that they see."""
    name: Name = BARE, ""
    """What the printer calls it."""


class Walk:
    def __init__(self) -> None:
        self.scopes = Scopes()
        """Each `Scope` has a `Binding` as its result."""
        self.region = USES
        self.ignoring = 0
        """How many ignored fields lie round this point."""
        self.uncounted = 0
        """The same, with annotations."""
        self.held: dict[tuple[int, str], Any] = {}
        """Fields, by their owner's `id`, with a `Binding` in place of each variable that a
        derived field defines."""

    # What a direction says.

    def kind_of(self, value: Any) -> Kind | None:
        """`None` unless it is a node that is no variable."""
        raise NotImplementedError

    def kinds_of(self, values: Sequence[Any]) -> list[Kind | None]:
        return [*map(self.kind_of, values)]

    def key_of(self, value: Any) -> Any:
        """What finds the definition of a variable; `None` for any other value."""
        raise NotImplementedError

    def read(self, node: Any, name: str) -> Any:
        raise NotImplementedError

    def contents(self, value: Any) -> tuple[Sequence[Any], Sequence[Any] | None]:
        """The items of a list; or the values of a map, and its keys."""
        raise NotImplementedError

    def container(self, items: Sequence[Any], keys: Sequence[Any] | None) -> Any:
        raise NotImplementedError

    def announce(self, occurrence: Any) -> Binding:
        """Begin a definition."""
        raise NotImplementedError

    def is_visible(self, occurrence: Any) -> bool:
        """Whether a pattern would use it."""
        raise NotImplementedError

    def define_globally(self, binding: Binding) -> None:
        raise NotImplementedError

    # The steps.

    def turns(
        self, node: Any, kind: Kind, holder: Holder | None
    ) -> Iterator[tuple[str, Holder | None]]:
        """Each field that can hold variables, with what takes the definitions in it."""
        scopes, region = self.scopes, self.region
        mark = base = scopes.current
        hoisted = holder.hoisted if holder else None
        if kind.hoists and hoisted is None:  # A node outside a list is a list of one.
            hoisted = self._hoist([node], holder.group if holder else [])
            base = scopes.current
        groups: dict[int, Group] = {}
        shown: object = ()
        for turn in kind.turns:
            if (stage := turn.stage) is None:
                self.region, self.ignoring = USES, self.ignoring + 1
                yield from self._uncounted(turn.name)
                self.region, self.ignoring = region, self.ignoring - 1
                continue
            if stage.sees != shown:
                if scopes.current is not base:
                    scopes.leave(base, region.group)
                for slot in stage.sees:
                    scopes.show(groups[slot])
                shown = stage.sees
            if turn.is_plain:
                yield turn.name, None
                continue
            inner = None
            if stage.binds:
                inner = Holder([], hoisted if stage.hoists else None)
                groups[stage.slot], shown = inner.group, None
            if stage.field.structural:
                self.region = region.inside(node, stage, inner)
            if stage.field.structural == "annotation":
                yield from self._uncounted(turn.name)
            elif not turn.is_derived:
                yield turn.name, inner
            elif stage.defines and not stage.defines_all:
                self._define_derived(node, kind, stage)
            self.region = region
            if holder and inner and stage.exports and not stage.defines_all:
                holder.group += inner.group
        if scopes.current is not mark:
            scopes.leave(mark, region.group)

    def _uncounted(self, name: str) -> Iterator[tuple[str, None]]:
        self.uncounted += 1
        yield name, None
        self.uncounted -= 1

    def each(
        self, items: Sequence[Any], holder: Holder | None
    ) -> Iterator[tuple[Any, Holder | None]]:
        """The items of a list, each with what takes the definitions that it exports."""
        scopes, mark = self.scopes, self.scopes.current
        kinds = self.kinds_of(items)
        defined: Group = []
        own = Holder(defined, holder.hoisted if holder else None)
        if own.hoisted is None and any(kind and kind.hoists for kind in set(kinds)):
            own.hoisted = self._hoist(items, defined)
        for item, kind in zip(items, kinds):
            if kind and kind.exports:
                shown = len(defined)
                yield item, own
                if len(defined) == shown + 1 and type(last := defined[-1]) is Scope:
                    scopes.bind(last)
                else:
                    scopes.show(defined[shown:])
            else:
                yield item, None
        if defined:
            if holder:
                # In a `def` field, the scopes hold that field's definitions too.
                start = mark if self.region.group is None else None
                holder.group.append(Run(defined, start, scopes.current))
            scopes.leave(mark, self.region.group)

    def hoisted(self, occurrence: Any) -> Binding | None:
        """The binding that was made ahead for this definition, if it has `scope: all`."""
        if self.region.hoisted and (waiting := self.region.hoisted.get(occurrence)):
            binding: Binding = waiting.popleft().result
            return binding
        return None

    def define(self, key: Any, binding: Binding) -> None:
        """End a definition, once its own fields have been read."""
        region = self.region
        if region.group is None:
            return self.define_globally(binding)
        region.group.append(scope := new_scope(key, key, binding, region.group))
        stage = region.stage
        # A variable that is all of its field leaves nothing there to see it.
        if (
            stage.sees_itself
            and self.read(region.owner, stage.field.name) is not binding.occurrence
        ):
            self.scopes.bind(scope)

    def at_home(self, binding: Binding, work: Callable[[], Task | None]) -> Task:
        """Read the own fields of a variable that was in scope before them."""
        scope, region = self.scopes.current, self.region
        self.scopes.resume(binding.home or scope)
        binding.home, self.region = None, USES
        if task := work():
            yield task
        self.scopes.resume(scope)
        self.region = region

    def enter(self, bindings: Sequence[Binding], group: Group | None) -> list[Scope]:
        """Bring variables into scope ahead of their definitions."""
        keys = (self.key_of(binding.occurrence) for binding in bindings)
        new = [
            new_scope(key, key, binding, group) for key, binding in zip(keys, bindings)
        ]
        for scope in new:
            self.scopes.bind(scope)
        for binding in bindings:
            binding.home = self.scopes.current
        return new

    def _hoist(self, items: Sequence[Any], group: Group) -> Hoisted:
        """Bring into scope what the items of a list define with `scope: all`."""
        bindings: list[Binding] = []
        stack = [(item, False) for item in reversed(items) if self.kind_of(item)]
        while stack:
            value, defines = stack.pop()
            below: list[tuple[Any, bool]] = []
            if kind := self.kind_of(value):
                for turn in kind.turns:
                    if not (stage := turn.stage):
                        continue
                    if turn.is_derived:
                        if stage.defines_all and not defines:
                            bindings += self._take_held(value, kind, turn.name)
                    elif not stage.field.structural if defines else stage.hoists:
                        below.append(
                            (self.read(value, turn.name), defines or stage.defines_all)
                        )
            elif self.key_of(value) is None:
                items = self.contents(value)[0]
                below = [
                    (item, defines) for item in items if defines or self.kind_of(item)
                ]
            elif defines:
                bindings.append(self.announce(value))
            stack += reversed(below)
        hoisted: Hoisted = defaultdict(deque)
        for scope in (new := self.enter(bindings, None)):
            hoisted[scope.result.occurrence].append(scope)
        group += new
        return hoisted

    def _define_derived(self, node: Any, kind: Kind, stage: Stage) -> None:
        region, mark = self.region, self.scopes.current
        bindings = self._take_held(node, kind, stage.field.name)
        if region.group is None:
            for binding in bindings:
                binding.home = mark
                self.define_globally(binding)
        else:
            region.group += self.enter(bindings, region.group)
            self.scopes.leave(mark, None)

    def _take_held(self, node: Any, kind: Kind, name: str) -> list[Binding]:
        """Begin the definitions of a derived field, where its arguments hold them."""
        derived = kind.spec.fields[name]
        holders, passed = kind.grammar.families.holders[derived]
        may_use = derived.structural == "def_pattern" or derived.scope is None
        bindings: dict[Any, Binding] = {}

        def take(value: Any, shape: Shape) -> Any:
            if (key := self.key_of(value)) is not None:
                if (
                    not shape.is_variables
                    or key in bindings
                    or (may_use and self.is_visible(value))
                ):
                    return value
                return bindings.setdefault(key, self.announce(value))
            items, keys = self.contents(value)
            if not items or not shape.inner:
                return value
            if keys and shape.entry:
                keys = [take(key, shape.entry[0]) for key in keys]
            shapes = (
                [shape.entry[1]]
                if keys and shape.entry
                else shape.parts or shape.inner[:1]
            )
            return self.container(
                [take(item, shapes[at % len(shapes)]) for at, item in enumerate(items)],
                keys,
            )

        stack = [
            (node, kind.spec.fields[n]) for n in reversed(derived.derived_from or ())
        ]
        while stack:
            owner, field = stack.pop()
            values = [self.read(owner, field.name)] if field.is_written else []
            if field in holders:
                count, taken = len(bindings), take(values[0], field.shape)
                if len(bindings) > count:
                    self.held[id(owner), field.name] = taken
                continue
            below = []
            for value in values:
                if (inner := self.kind_of(value)) is None:
                    values += self.contents(value)[0]
                elif inner.spec in passed:
                    below += [
                        (value, f)
                        for f in inner.spec.fields.values()
                        if not f.structural
                    ]
            stack += reversed(below)
        return [*bindings.values()]
