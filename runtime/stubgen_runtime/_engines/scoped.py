"""The rules of scope: what a variable means where it stands, and what each field sees.

An engine derives from `Scoped`, and says what result each kind of value comes to.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Container
from itertools import zip_longest
from typing import Any, ClassVar

from .._core.containers import unpack
from .._core.graph import ByClass
from .._core.plan import PLANS
from .hoisting import Barren, hoisted_variables
from .loop import Closed, Differ, Frame, Loop, Task
from .memo import CLOSED
from .paths import Step
from .programs import VALUE
from .scopes import USES, Group, Hoisted, Holder, Run, Scope


class _Missing:
    def __repr__(self) -> str:
        return "<missing>"


MISSING = _Missing()
_known_plan: Any = (
    PLANS.get
)  # Quicker than a subscript, once the loop has seen the class.
_EXPORTS = ByClass(lambda cls: PLANS[cls].exports)


class Scoped(Loop):
    builds: ClassVar[bool] = False
    """Results are new objects, so working one out twice would lose sharing."""

    def __init__(self, visible: Container[Any] = ()) -> None:
        super().__init__()
        self.visible = visible
        self.globals: tuple[set[Any], set[Any]] = set(), set()
        """The variables that each side has defined in a field with no `scope`."""
        self._barren: Barren = {}

    # The methods that an engine overrides, besides `leaf`, `combine` and `define`.

    def entries(self, a: Any, b: Any, results: list[Any], /) -> Task:
        """The task for a map."""
        raise NotImplementedError

    def defined_at(self, a: Any, shadows: bool, frame: Frame, /) -> None:
        """Note the place of a lexical definition."""

    def use_of(self, binder: Scope) -> Any:
        self.memo.outermost = min(self.memo.outermost, binder.level)
        return binder.result

    def unbound(self, a: Any, b: Any, combined: Any, frame: Frame, /) -> Any:
        """The result for any other occurrence of a variable."""
        raise NotImplementedError

    def meet(self, a: Any, b: Any, /) -> None:
        """Note a dag node or an unbound variable, ahead of its fields."""

    # Any value.

    def start(
        self, a: Any, b: Any, holder: Holder | None, results: list[Any], frame: Frame
    ) -> Task | Closed | None:
        plan, region, scopes = _known_plan(type(a)), self.region, self.scopes
        if plan.shape == "var":
            if region.group is not None and not (
                region.is_pattern and self._is_visible(a, is_left=True)
            ):
                return self._definition(a, b, results, frame)
            binder = scopes.binder(a)
            if self.has_two_sides and scopes.binder(b, False) is not binder:
                raise Differ(a, b, "they are not defined in the same place")
            if binder is not None:
                if binder.home:
                    return self._first_use(binder, results)
                results.append(self.use_of(binder))
                return None
        # A pattern taken twice would define twice, and so start a free context.
        if not self.builds and not plan.children.has_pattern and self.memo.is_new(a):
            return self._task(a, b, holder, results, frame)
        key = id(a), id(b), region.mode, holder is None, self.memo.generation
        if (known := self.memo.recall(key, scopes.current)) is None:
            task = self._task(a, b, holder, results, frame)
            return self._remember(key, (a, b), task, holder, results)
        if known[1] is CLOSED and region is USES and holder is None:
            return Closed(known[0])
        results.append(known[0])
        return None

    def _task(
        self, a: Any, b: Any, holder: Holder | None, results: list[Any], frame: Frame
    ) -> Task:
        match _known_plan(type(a)).shape:
            case "list":
                return self._items(a, b, holder, results)
            case "var":
                return self._unbound(a, b, results, frame)
            case "map":
                return self.entries(a, b, results)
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
        scope, before, outer = (
            self.scopes.current,
            self.effects(holder),
            self.memo.begin(),
        )
        yield from task
        if before == self.effects(holder):
            self.memo.keep(key, scope, results[-1], values)
        self.memo.end(outer)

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
            yield VALUE, None, (x, y, None)
            results.append(self.combine(a, results))

    def _items(self, a: Any, b: Any, holder: Holder | None, results: list[Any]) -> Task:
        for item in a:
            if _EXPORTS[type(item)]:
                yield from self._exporting_items(a, b, holder)
                break
        else:
            for index, (x, y) in enumerate(zip(a, b)):
                yield VALUE, index, (x, y, None)
        if len(a) != len(b):
            index = len(results)
            sides = (side[index] if side[index:] else MISSING for side in (a, b))
            raise self.absent(index, *sides)
        results.append(self.combine(a, results))

    def _exporting_items(self, a: Any, b: Any, holder: Holder | None) -> Task:
        scopes, mark = self.scopes, self.scopes.current
        defined: Group = []
        own = Holder(defined, holder.hoisted if holder else None)
        classes = set(map(type, a))
        if own.hoisted is None and any(PLANS[cls].hoists for cls in classes):
            own.hoisted = self._hoist(a, b, defined)
        holders = {cls: own if _EXPORTS[cls] else None for cls in classes}
        for index, (x, y) in enumerate(zip(a, b)):
            shown = len(defined)
            yield VALUE, index, (x, y, holders[type(x)])
            if len(defined) == shown + 1 and type(last := defined[-1]) is Scope:
                scopes.bind(last)
            else:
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
                yield VALUE, stage.field, (xs[slot], ys[slot], None)
                continue
            inner = None
            if stage.binds:
                inner = Holder([], hoisted if stage.hoists else None)
                groups[slot], shown = inner.group, None
            if stage.field.structural:
                self.region = region.inside(a, stage, inner)
            yield VALUE, stage.field, (xs[slot], ys[slot], inner)
            self.region = region
            if holder and inner and inner.group and stage.exports:
                # What `scope: all` defines is in scope already.
                holder.group += [Run([])] if stage.defines_all else inner.group
        if scopes.current is not mark:
            scopes.leave(mark, region.group)
        if route.turns:
            results[:] = [results[turn] for turn in route.turns]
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
            self.defined_at(a, definition.shadows_left is not None, frame)
            region.group.append(definition)
            results.append(definition.result)
            return
        if not region.is_pattern:
            self.region = USES
        elif self.has_two_sides and self._is_visible(b, is_left=False):
            raise Differ(a, b, "one is a definition, and the other a use")
        yield from self.fields(a, b, None, results)
        self.region = region
        self.defined_at(a, False, frame)
        definition = Scope(a, b, self.define(a, results[-1]), region.group)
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
        new = [Scope(x, y, None) for x, y in zip_longest(left, right)]
        hoisted: Hoisted = defaultdict(deque)
        for definition in new:
            self.scopes.bind(definition)
            hoisted[definition.a].append(definition)
        for definition in new:
            definition.home = self.scopes.current
        group += new
        return hoisted

    def _first_use(self, binder: Scope, results: list[Any]) -> Task:
        """A use that comes before its `scope: all` definition."""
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
