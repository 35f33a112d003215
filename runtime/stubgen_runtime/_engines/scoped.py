"""The rules of scope: what a variable means where it stands, and what each field sees.

An engine derives from `Scoped`, and says what result each kind of value comes to.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Container
from itertools import count, repeat, zip_longest
from typing import Any, ClassVar

from .._core.containers import unpack
from .._core.graph import ByClass
from .._core.plan import PLANS
from .hoisting import Barren, hoisted_variables
from .loop import Differ, Frame, Task, run
from .memo import Memo
from .paths import Step
from .scopes import USES, Group, Hoisted, Holder, Run, Scope, Scopes, new_scope


class _Missing:
    def __repr__(self) -> str:
        return "<missing>"


MISSING = _Missing()
DONE: Task = iter(())
"""The task for a value whose result is in its list already."""
_EXPORTS = ByClass(lambda cls: PLANS[cls].exports)


class Scoped:
    """One call of an engine. No state outlives it, so engines are thread-safe."""

    has_two_sides: ClassVar[bool] = False
    compares: ClassVar[bool] = False
    """It skips annotations, and takes singletons for leaves."""
    has_results: ClassVar[bool] = True
    """If not, they mean nothing. If it compares too, they are hashes: each list of them
    begins with the seed of the value's class, and the loop combines it for itself."""
    allowance: ClassVar[int] = 17
    """The loop's credit for each node that is new. With none, it asks about them all."""

    def __init__(self, visible: Container[Any] = ()) -> None:
        self.visible = visible
        self.scopes = Scopes(has_two_sides=self.has_two_sides)
        self.memo = Memo()
        self.region = USES
        self.globals: tuple[set[Any], set[Any]] = set(), set()
        """The variables that each side has defined in a field with no `scope`."""
        self.trace: list[Step] = []
        """After an exception, the path at which it was raised."""
        self._met: set[int] = set()
        self._barren: Barren = {}

    def traverse(self, left: Any, right: Any) -> Any:
        """The result for two frozen values."""
        return run(self, left, right)

    # The methods that an engine overrides.

    def leaf(self, a: Any, b: Any, /) -> Any:
        """The result for a value without children."""
        return a

    def combine(self, a: Any, results: list[Any], /) -> Any:
        """The result for a node or a container, from those of its children."""
        return a

    def entries(self, a: Any, b: Any, results: list[Any], /) -> Task:
        """The task for a map."""
        raise NotImplementedError

    def define(self, a: Any, combined: Any, /) -> Any:
        """The result for a lexical definition, given that of the variable's fields."""
        return combined

    def defined_at(self, a: Any, owner: Any, shadows: bool, frame: Frame, /) -> None:
        """Note the place of a definition, which lies in a field of `owner`."""

    def use_of(self, binder: Scope) -> Any:
        """The result for a use of a lexical definition."""
        if binder.level < self.memo.outermost:  # noqa: PLR1730 - `min` is slow.
            self.memo.outermost = binder.level
        return binder.result

    def unbound(self, a: Any, b: Any, combined: Any, frame: Frame, /) -> Any:
        """The result for any other occurrence of a variable."""
        raise NotImplementedError

    def meet(self, a: Any, b: Any, /) -> None:
        """Note a dag node or an unbound variable, ahead of its fields."""

    def is_new(self, value: object) -> bool:
        """Note a meeting. Most values have only one, so the first is not remembered."""
        key = id(value) >> 4  # The low bits are all zero, and would crowd the set.
        if key in self._met:
            return False
        self._met.add(key)
        return True

    # Any value.

    def start(
        self, a: Any, b: Any, holder: Holder | None, results: list[Any], frame: Frame
    ) -> Task:
        """The task for any value but a leaf."""
        plan, region, scopes = PLANS[type(a)], self.region, self.scopes
        if plan.shape == "var":
            if region.group is not None and not (
                region.is_pattern and self._is_visible(a, is_left=True)
            ):
                return self._definition(a, b, results, frame)
            binder = scopes.binder(a)
            if self.has_two_sides and scopes.binder(b, False) is not binder:
                raise Differ(a, b, "they are not defined in the same place")
            if binder is not None:
                return self._use(binder, results)
        # A pattern taken twice would define twice, and so start a free context.
        if not plan.children.has_pattern and self.is_new(a):
            return self._task(a, b, holder, results, frame)
        key = id(a), id(b), region.mode, holder is None, self.memo.generation
        if self.memo.recall(key, scopes.current, results):
            return DONE
        task = self._task(a, b, holder, results, frame)
        return self._remember(key, (a, b), task, holder, results)

    def _task(
        self, a: Any, b: Any, holder: Holder | None, results: list[Any], frame: Frame
    ) -> Task:
        match PLANS[type(a)].shape:
            case "list":
                return self._items(a, b, holder, results)
            case "map":
                return self.entries(a, b, results)
            case "var":
                return self._unbound(a, b, results, frame)
            case "container":
                return self._container(a, b, results)
            case "dag":
                self.meet(a, b)
        return self.fields(a, b, holder, results)

    def _remember(
        self,
        key: object,
        values: object,
        task: Task,
        holder: Holder | None,
        results: list[Any],
    ) -> Task:
        scope, before = self.scopes.current, self.effects(holder)
        outer = self.memo.begin()
        yield from task
        if before == self.effects(holder):
            self.memo.keep(key, scope, results[-1], values)
        self.memo.depend(*outer)

    def effects(self, holder: Holder | None) -> object:
        """A value that changes this must be worked out again: its definitions escape."""
        return len(self.region.group or ()), len(holder.group if holder else ())

    def assume_unbound(self, variable: Any, by: Group | None = None) -> None:
        self.memo.assumes = True
        self.scopes.assume_unbound(variable, by)

    def binder_of(self, variable: Any, is_left: bool = True) -> Scope | None:
        """Where a variable is bound, which the value in hand then depends on."""
        binder = self.scopes.binder(variable, is_left)
        if binder is None:
            self.assume_unbound(variable)
        else:
            Scoped.use_of(self, binder)
        return binder

    # Containers and nodes.

    def absent(self, step: Step, a: object, b: object) -> Differ:
        self.trace.append(step)
        return Differ(a, b, "only one side has it")

    def _container(self, a: Any, b: Any, results: list[Any]) -> Task:
        x, y = unpack(a), unpack(b)
        if x is None or y is None:
            results.append(self.leaf(a, b))
        else:
            yield None, x, y, None
            results.append(self.combine(a, results))

    def _items(self, a: Any, b: Any, holder: Holder | None, results: list[Any]) -> Task:
        classes = set(map(type, a))
        if any(map(_EXPORTS.__getitem__, classes)):
            yield from self._exporting_items(a, b, holder, classes)
        else:
            yield from zip(count(), a, b, repeat(None))
        if len(a) != len(b):
            index = min(len(a), len(b))
            sides = (side[index] if side[index:] else MISSING for side in (a, b))
            raise self.absent(index, *sides)
        results.append(self.combine(a, results))

    def _exporting_items(
        self, a: Any, b: Any, holder: Holder | None, classes: set[type]
    ) -> Task:
        scopes, mark = self.scopes, self.scopes.current
        defined: Group = []
        own = Holder(defined, holder.hoisted if holder else None)
        if own.hoisted is None and any(PLANS[cls].hoists for cls in classes):
            own.hoisted = self._hoist(a, b, defined)
        holders = {cls: own if _EXPORTS[cls] else None for cls in classes}
        end = len(defined)
        for child in zip(count(), a, b, map(holders.get, map(type, a))):
            yield child
            shown, end = end, len(defined)
            if end == shown + 1 and type(last := defined[shown]) is Scope:
                scopes.bind(last)
            elif end > shown:
                scopes.show(defined[shown:])
        if holder and defined:
            # In a `def` field, the scopes hold that field's definitions too.
            start = mark if self.region.group is None else None
            holder.group.append(Run(defined, start, scopes.current))
        scopes.leave(mark, self.region.group)

    def fields(self, a: Any, b: Any, holder: Holder | None, results: list[Any]) -> Task:
        plan = PLANS[type(a)]
        route = plan.compared if self.compares else plan.children
        xs, ys = route.read(a), route.read(b)
        scopes, region = self.scopes, self.region
        mark = base = scopes.current
        hoisted = holder.hoisted if holder else None
        if plan.hoists and hoisted is None:  # A node outside a list is a list of one.
            hoisted = self._hoist([a], [b], holder.group if holder else [])
            base = scopes.current
        groups: dict[int, Group] = {}
        shown: object = ()
        for stage in route.stages:
            if stage.sees != shown:
                scopes.leave(base, region.group)
                for slot in stage.sees:
                    scopes.show(groups[slot])
                shown = stage.sees
            slot = stage.slot
            if not stage.binds and not stage.field.structural:
                yield stage.field, xs[slot], ys[slot], None
                continue
            inner = None
            if stage.binds:
                inner = Holder([], hoisted if stage.hoists else None)
                groups[slot], shown = inner.group, None
            if stage.field.structural:
                self.region = region.inside(a, stage, inner)
            yield stage.field, xs[slot], ys[slot], inner
            self.region = region
            if holder and inner and inner.group and stage.exports:
                # What `scope: all` defines is in scope already.
                holder.group += [Run([])] if stage.defines_all else inner.group
        if scopes.current is not mark:
            scopes.leave(mark, region.group)
        if route.turns and self.has_results:
            taken = results[-len(xs) :]
            results[-len(xs) :] = [taken[turn] for turn in route.turns]
        results.append(self.combine(a, results))

    # Variables.

    def _is_visible(self, variable: Any, is_left: bool) -> bool:
        return (
            self.scopes.binder(variable, is_left) is not None
            or variable in self.globals[not is_left]
            or variable in self.visible
        )

    def _definition(self, a: Any, b: Any, results: list[Any], frame: Frame) -> Task:
        region: Any = self.region
        if region.hoisted and (waiting := region.hoisted.get(a)):
            definition = waiting.popleft()
            if definition.b is not b:
                raise Differ(a, b, "they are not defined in the same place")
            if definition.home:
                yield from self._complete(definition, results)
            self.defined_at(a, region.owner, definition.shadows_left is not None, frame)
            region.group.append(definition)
            results.append(definition.result)
            return
        if not region.is_pattern:
            self.region = USES
        elif self.has_two_sides and self._is_visible(b, is_left=False):
            raise Differ(a, b, "one is a definition, and the other a use")
        yield from self.fields(a, b, None, results)
        self.region = region
        self.defined_at(a, region.owner, False, frame)
        definition = new_scope(a, b, self.define(a, results[-1]), region.group)
        region.group.append(definition)
        if region.is_pattern:
            self.assume_unbound(a, region.group)
            self.assume_unbound(b, region.group)
        if region.stage.sees_itself:
            self.scopes.bind(definition)
        results.append(definition.result)

    def _hoist(self, a: Any, b: Any, group: Group) -> Hoisted:
        """Bring into scope what the items of a list define with `scope: all`."""
        left = hoisted_variables(a, self._barren)
        right = hoisted_variables(b, self._barren) if self.has_two_sides else left
        new = [new_scope(x, y) for x, y in zip_longest(left, right)]
        hoisted: Hoisted = defaultdict(deque)
        for definition in new:
            self.scopes.bind(definition)
            hoisted[definition.a].append(definition)
        for definition in new:
            definition.home = self.scopes.current
        group += new
        return hoisted

    def _use(self, binder: Scope, results: list[Any]) -> Task:
        if binder.home:  # It comes before its `scope: all` definition.
            yield from self._complete(binder, results)
        results.append(self.use_of(binder))

    def _complete(self, definition: Scope, results: list[Any]) -> Task:
        """Read a hoisted variable's own fields, as they stand at the top of its list."""
        scope, region = self.scopes.current, self.region
        self.scopes.resume(definition.home or scope)
        definition.home, self.region = None, USES
        yield from self.fields(definition.a, definition.b, None, results)
        definition.result = self.define(definition.a, results[-1])
        self.scopes.resume(scope)
        self.region = region

    def _unbound(self, a: Any, b: Any, results: list[Any], frame: Frame) -> Task:
        region = self.region
        self.meet(a, b)
        if region.group is not None or not region.is_pattern:
            self.region = USES
        yield from self.fields(a, b, None, results)
        self.region = region
        results.append(self.unbound(a, b, results[-1], frame))
        if region.is_global and not self._is_visible(a, is_left=True):
            self.globals[0].add(a)
            self.globals[1].add(b)
            self.memo.generation += a in self.scopes.assumed or b in self.scopes.assumed
        self.assume_unbound(a)
        self.assume_unbound(b)
