"""The traversal that knows where each variable is visible.

It follows two values in step, as equality needs; hashing and the scope functions pass
one value twice. A subclass says what each kind of value comes to.

A result is remembered for as long as it must hold: for good if the value is closed,
until one of them is bound if it has free variables, and else within its own scope.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from .._core.frozen import FrozenMap
from .._core.graph import ByClass
from .children import Step
from .scope_plans import PLANS, Plan, Stage
from .traversal import Request, Task, Traversal

_NO_LEVEL = 1 << 60


class Differ(Exception):
    """The two values part here. The arguments are both sides and the reason."""


@dataclass(slots=True, eq=False)
class Definition:
    """A lexical definition: the variable on each side, and what the engine made of it."""

    a: Any
    b: Any
    result: Any
    group: Sequence[Definition]
    """All the definitions of its field."""


@dataclass(slots=True, eq=False)
class Scope:
    """The stretch of a traversal over which one definition is the latest."""

    definition: Any
    outer: Any
    level: int
    hidden: tuple[Scope | None, Scope | None]
    """What the definition shadows, on each side."""
    local_memo: dict[object, Any]
    """Results that depend on a definition outside their value."""
    free_memo: dict[object, Any]
    """Results that hold while some variables stay unbound. Shared with `outer`, unless
    this scope binds such a variable."""


@dataclass(slots=True, eq=False)
class Region:
    """What the nearest `def` or `def_pattern` field above says about variables."""

    mode: object
    """Two regions with one mode treat a value alike."""
    owner: Any = None
    stage: Any = None
    group: list[Definition] | None = None
    """Where its definitions go, if they are lexical."""
    is_pattern: bool = False
    is_lasting: bool = False
    """The field has no `scope`, so its definitions are visible from there on."""


NO_REGION = Region(None)


class Scoped(Traversal):
    """A request is `(step, a, b, exported)`, the last a list for what `a` exports."""

    opaque_kind: ClassVar[str] = ""
    """The kind of node, if any, that the engine takes for a leaf."""
    builds: ClassVar[bool] = False
    """Results are new objects, so working one out twice would lose sharing."""
    compiled: ClassVar[ByClass[Any]]
    """A function for each plain class, to be called as `(self, a, b, depth)`."""

    def __init__(self, visible: Iterable[Any] = ()) -> None:
        super().__init__()
        self.scope = Scope(None, None, 0, (None, None), {}, {})
        self.region = NO_REGION
        self.bound: dict[Any, Scope] = {}
        self.bound_right: dict[Any, Scope] = {}
        self.lasting = set(visible)
        self.lasting_right: set[Any] = set()
        self.seen: set[object] = set()
        """What compiled functions have met. They leave a second meeting to the memos."""
        self.last_flat: tuple[object, ...] = MISSING, MISSING, None
        """Their latest pair of flat nodes and its result. Types come in long runs."""
        self.met: set[int] = set()
        """The nodes that `start` has taken once without remembering the result."""
        self.closed_memo: dict[object, Any] = {}
        self.epoch = 0
        """Part of every memo key, so that raising it forgets everything."""
        self.assumed: dict[Any, Definition | None] = {}
        """Variables that some result takes for unbound; with the pattern's definition,
        where that is the only one to do so."""
        self.outermost = _NO_LEVEL
        """The lowest level of any definition that the value in hand has used."""
        self.assumes = False
        """Whether the value in hand has taken some variable for unbound."""

    def leaf(self, a: Any, b: Any, /) -> Any:
        raise NotImplementedError

    def combine(self, a: Any, results: list[Any]) -> Any:
        """The result for a node or a tuple, from those of its children."""
        raise NotImplementedError

    def entries(self, a: Any, b: Any) -> Task:
        """The task for a map."""
        raise NotImplementedError

    def define(self, a: Any, combined: Any) -> Any:
        """The result for a lexical definition."""
        return combined

    def use(self, binder: Scope) -> Any:
        """The result for a use of a lexical definition."""
        return binder.definition.result

    def unbound(self, a: Any, b: Any, combined: Any) -> Any:
        """The result for any other occurrence of a variable."""
        raise NotImplementedError

    def meet(self, a: Any, b: Any) -> None:
        """Note a dag node or an unbound variable, ahead of its fields."""

    def start(self, request: Request, stack: list[Task], depth: int) -> Any:
        _, a, b, exported = request
        cls = type(a)
        if type(b) is not cls:
            raise Differ(a, b, "the types differ")
        plan = PLANS[cls]
        if plan.is_leaf or plan.kind == self.opaque_kind:
            return self.leaf(a, b)
        region = self.region
        if plan.kind == "var":
            if region.group is not None and not (
                region.is_pattern and (a in self.bound or a in self.lasting)
            ):
                stack.append(self._definition(a, b, plan, region.group))
                return None
            if a in self.bound or b in self.bound_right:
                return self.use_of(self.bound.get(a), a, b)
        elif depth > 0 and plan.is_plain and region is NO_REGION and exported is None:
            return self.compiled[cls](self, a, b, depth)

        if plan.is_repeatable and not self.builds and id(a) not in self.met:
            # Most values are met once, and remembering one doubles its cost.
            self.met.add(id(a))
            stack.append(self._task(a, b, plan, exported))
            return None
        key = self.key(a, b, exported)
        scope = self.scope
        known = (
            self.closed_memo.get(key)
            or scope.free_memo.get(key)
            or scope.local_memo.get(key)
        )
        if known is None:
            task = self._task(a, b, plan, exported)
            stack.append(self._remembering(key, task, exported))
            return None
        result, outermost, assumes = known
        self.outermost = min(self.outermost, outermost)
        self.assumes |= assumes
        return result

    def key(self, a: object, b: object, exported: object) -> object:
        return id(a), id(b), self.region.mode, exported is None, self.epoch

    def use_of(self, binder: Scope | None, a: Any, b: Any) -> Any:
        """The result for two variables, of which at least one is bound."""
        if binder is None or self.bound_right.get(b) is not binder:
            raise Differ(a, b, "they are not defined in the same place")
        if binder.level < self.outermost:  # noqa: PLR1730 - `min` is slower.
            self.outermost = binder.level
        return self.use(binder)

    def binder_of(self, variable: Any, *, is_left: bool = True) -> Scope | None:
        """Where a variable is bound, which the value in hand then depends on."""
        binder = (self.bound if is_left else self.bound_right).get(variable)
        if binder is None:
            self._assume_unbound(variable, None)
        else:
            self.outermost = min(self.outermost, binder.level)
        return binder

    def _assume_unbound(self, variable: Any, by: Definition | None) -> None:
        self.assumes = True
        if self.assumed.setdefault(variable, by) is not by:
            self.assumed[variable] = None

    def _task(self, a: Any, b: Any, plan: Plan, exported: Any) -> Task:
        if type(a) is tuple:
            return self._items(a, b, exported)
        if type(a) is FrozenMap:
            return self.entries(a, b)
        if plan.kind == "var":
            return self._unbound(a, b, plan)
        if plan.kind == "dag":
            self.meet(a, b)
        return self._fields(a, b, plan, exported)

    def _remembering(self, key: object, task: Task, exported: Any) -> Task:
        scope, group = self.scope, self.region.group
        defined = len(group or ()), len(exported or ())
        outermost, assumes = self.outermost, self.assumes
        self.outermost, self.assumes = _NO_LEVEL, False

        result = yield from task
        if self.outermost > scope.level:
            self.outermost = _NO_LEVEL
            memo = scope.free_memo if self.assumes else self.closed_memo
        else:
            memo = scope.local_memo
        # A value whose definitions escape from it must make them again.
        if defined == (len(group or ()), len(exported or ())):
            memo[key] = result, self.outermost, self.assumes
        self.outermost = min(self.outermost, outermost)
        self.assumes |= assumes
        return result

    def _items(self, a: Any, b: Any, exported: list[Definition] | None) -> Task:
        mark = None
        results = []
        for index, (x, y) in enumerate(zip(a, b)):
            group: list[Definition] | None = [] if PLANS[type(x)].exports else None
            results.append((yield index, x, y, group))
            if group:
                mark = mark or self.scope
                self.show(group)
                if exported is not None:
                    exported += group
        if len(a) != len(b):
            index = len(results)
            sides = (side[index] if side[index:] else MISSING for side in (a, b))
            raise self.absent(index, *sides)
        if mark:
            self.return_to(mark)
        return self.combine(a, results)

    def absent(self, step: Step, a: object, b: object) -> Differ:
        self.trace.append(step)
        return Differ(a, b, "only one side has it")

    def _fields(self, a: Any, b: Any, plan: Plan, exported: Any) -> Task:
        mark, region = self.scope, self.region
        groups: dict[object, list[Definition]] = {}
        shown: object = ()
        results: list[Any] = [None] * len(plan.stages)
        for stage in plan.stages:
            field, group = stage.field, None
            if stage.sees != shown:
                self.return_to(mark)
                for other in stage.sees:
                    self.show(groups[other])
                shown = stage.sees
            if stage.binds:
                group = groups[field] = []
                shown = None
            if field.structural:
                self.region = self._region_of(a, stage, group)
            name = field.name
            results[stage.slot] = yield field, getattr(a, name), getattr(b, name), group
            self.region = region
            if stage.exports and exported is not None:
                exported += group
        if plan.binds:
            self.return_to(mark)
        return self.combine(a, results)

    def _region_of(self, node: Any, stage: Stage, group: Any) -> Region:
        flag, scope = stage.field.structural, stage.field.scope
        is_pattern = flag == "def_pattern"
        if group is not None:
            return Region(flag, node, stage, group, is_pattern)
        if self.region.is_pattern:
            return self.region
        # Each lasting `def` is a definition of its own, for `check_scopes` to see.
        mode = flag, scope, id(node) if flag == "def" and scope is None else None
        return Region(mode, node, stage, None, is_pattern, scope is None)

    def _definition(self, a: Any, b: Any, plan: Plan, group: list[Definition]) -> Task:
        region = self.region
        if not region.is_pattern:
            self.region = NO_REGION
        elif b in self.bound_right or b in self.lasting_right:
            raise Differ(a, b, "one is a definition, and the other a use")
        combined = yield from self._fields(a, b, plan, None)
        self.region = region
        result = self.define(a, combined)
        definition = Definition(a, b, result, group)
        group.append(definition)
        if region.is_pattern:
            self._assume_unbound(a, definition)
            self._assume_unbound(b, definition)
        if region.stage.sees_itself:
            self.show([definition])
        return result

    def _unbound(self, a: Any, b: Any, plan: Plan) -> Task:
        region = self.region
        self.meet(a, b)
        if region.group is not None or not region.is_pattern:
            self.region = NO_REGION
        combined = yield from self._fields(a, b, plan, None)
        self.region = region
        result = self.unbound(a, b, combined)
        if region.is_lasting and a not in self.lasting:
            self.lasting.add(a)
            self.lasting_right.add(b)
            self.epoch += a in self.assumed or b in self.assumed
        self._assume_unbound(a, None)
        self._assume_unbound(b, None)
        return result

    def show(self, group: Iterable[Definition]) -> None:
        """Bring definitions into scope."""
        assumed = self.assumed.get
        for new in group:
            a, b, outer = new.a, new.b, self.scope
            hidden = self.bound.get(a), self.bound_right.get(b)
            voids_memo = assumed(a, new) is not new or assumed(b, new) is not new
            free_memo = {} if voids_memo else outer.free_memo
            self.scope = Scope(new, outer, outer.level + 1, hidden, {}, free_memo)
            self.bound[a] = self.bound_right[b] = self.scope

    def return_to(self, mark: Scope) -> None:
        """End the scopes that began after `mark`."""
        lasting_longer = []
        while (scope := self.scope).level > mark.level:
            old = scope.definition
            _restore(self.bound, old.a, scope.hidden[0])
            _restore(self.bound_right, old.b, scope.hidden[1])
            self.scope = scope.outer
            # An enclosing pattern may have found a variable under these binders.
            if old.group is self.region.group:
                lasting_longer.append(old)
        if lasting_longer:
            self.show(reversed(lasting_longer))


def _restore(bound: dict[Any, Scope], variable: Any, binder: Scope | None) -> None:
    if binder is None:
        del bound[variable]
    else:
        bound[variable] = binder


class _Missing:
    def __repr__(self) -> str:
        return "<missing>"


MISSING = _Missing()
