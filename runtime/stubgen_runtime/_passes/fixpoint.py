"""`rewrite`: applying rules until none applies."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CoroutineType
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, overload

from .._core.comparison import built
from .._core.forms import describe
from .._core.frozen import freeze
from .._core.graph import ByClass
from .._engines.dispatch import (
    Handler,
    Selector,
    Targets,
    class_of,
    name_of,
    split_rules,
)
from .._engines.equal import structural_equal
from .._engines.locations import location_of
from .._engines.parts import Splice, drained, is_new
from .._engines.passes import A, B, C, D, E, Rule
from .._engines.rewrite import SKIP, Run
from .._engines.rows import Table
from .._engines.walk import structural_walk
from .copies import inherit_location
from .recursion import Call

if TYPE_CHECKING:
    from typing_extensions import TypeForm

_T = TypeVar("_T")
Trace = Callable[[Callable[..., Any], Any, Any], object]

BASE_STEPS = 100_000
STEPS_PER_NODE = 10
"""The default limit is `BASE_STEPS`, and this many more for each distinct node."""
_RECENT_STEPS = 1000
"""How far back to look for the rules that loop."""
_MOST_IDLE_REBUILDS = 100
"""How often one node may be rebuilt with no rule applied in between."""


@overload
def rewrite(
    root: object,
    # Each rule needs a type variable of its own for a checker to match its two halves.
    a: Rule[A] = ...,
    b: Rule[B] = ...,
    c: Rule[C] = ...,
    d: Rule[D] = ...,
    e: Rule[E] = ...,
    /,
    *more: Rule[Any],
    limit: int | None = ...,
    trace: Trace | None = ...,
) -> Any: ...
@overload
def rewrite(
    root: object,
    a: Rule[A] = ...,
    b: Rule[B] = ...,
    c: Rule[C] = ...,
    d: Rule[D] = ...,
    e: Rule[E] = ...,
    /,
    *more: Rule[Any],
    limit: int | None = ...,
    trace: Trace | None = ...,
    expect: TypeForm[_T],
) -> _T: ...
def rewrite(
    root: object,
    /,
    *rules: Any,
    limit: int | None = None,
    trace: Trace | None = None,
    expect: Any = Any,
) -> Any:
    """Apply rules `(cls, function)`, innermost first, until none applies.

    Each rule that admits a node is tried, in the order given, and one that returns
    `None` or its argument passes. `trace(rule, before, after)` sees each step. More
    than `limit` steps are a `RuntimeError`; the default is 100,000, and 10 more for
    each distinct node. With `expect`, a result of any other type is a `TypeError`.
    """
    if limit is not None and (type(limit) is not int or limit < 0):
        raise ValueError(f"limit must be a number of steps, got {describe(limit)}")
    if trace is not None and not callable(trace):
        raise TypeError(f"trace must be a function, got {describe(trace)}")
    targets, functions = split_rules(rules)
    root = drained(root)
    return _Rewriting(targets, functions, root, limit, trace).apply(root, expect)


@lru_cache(maxsize=256)
def _tables(targets: tuple[Targets, ...]) -> tuple[Table, ByClass[list[_Candidate]]]:
    """The table of a run, and the rules that may admit a value of each class."""
    selectors = [Selector([own]) for own in targets]

    def candidates(cls: type) -> list[_Candidate]:
        return [
            (index, () if selector.covers(cls) else own)
            for index, (own, selector) in enumerate(zip(targets, selectors))
            if selector.for_class(cls) is not None
        ]

    # The one handler tests the views itself, as several may admit a node.
    classes = {class_of(target) for own in targets for target in own}
    return Table((), [tuple(classes)], "settle"), ByClass(candidates)


_Candidate = tuple[int, tuple[type, ...]]
"""The position of a rule, and the views of which a value must pass one, if any."""


class _Rewriting(Run):
    def __init__(
        self,
        targets: tuple[Targets, ...],
        rules: Sequence[Handler],
        root: object,
        limit: int | None,
        trace: Trace | None,
    ) -> None:
        table, self._candidates = _tables(targets)
        super().__init__(table, (), [self._step], on_repeat=self._on_repeat)
        self._targets, self._rules, self._trace = targets, rules, trace
        self._limit = BASE_STEPS if limit is None else limit
        self._uncounted = [root] if limit is None else []
        """Most runs end before the size of the program matters to the limit."""
        self._steps = 0
        self._recent: deque[int] = deque(maxlen=_RECENT_STEPS)
        self._idle: dict[int, int] = {}
        """How often each value has been rebuilt since the last step, by `id`."""

    def _step(self, node: Any) -> Any:
        """What the first rule that applies makes of `node`."""
        for index, views in self._candidates[type(node)]:
            if views and not isinstance(node, views):
                continue
            rule = self._rules[index]
            result = rule(node)
            if result is None or result is node or result is SKIP:
                continue
            if type(result) is Splice and list(map(id, result.items)) == [id(node)]:
                continue
            result = self._adopt(node, result, index)
            if is_new(node, result):
                self._count(index, node, result)
                if self._trace is not None:
                    self._trace(rule, node, result)
                return result
        return node

    def _adopt(self, node: object, result: Any, index: int) -> Any:
        """A rule's result as it will stand in the program."""
        if type(result) in (Call, CoroutineType):
            (result._start() if type(result) is Call else result).close()
            raise TypeError(f"the rule {self._name(index)} cannot be async; use .run()")
        result = freeze(built(result))
        if (location := location_of(node)) is None:
            return result
        return inherit_location(
            result, location, lambda n: n is node or self.has_met(n)
        )

    def _count(self, index: int, before: object, after: object) -> None:
        self._steps += 1
        self._recent.append(index)
        self._idle.clear()
        if self._steps > self._limit and self._uncounted:
            nodes = sum(1 for _ in structural_walk(self._uncounted.pop()))
            self._limit += STEPS_PER_NODE * nodes
        if self._steps > self._limit:
            advice = "; if they do end, raise limit"
            if structural_equal(before, after):
                advice = f"; the last gave an equal copy in place of None{advice}"
            self._give_up(f"after {self._limit:,} steps", advice)

    def _on_repeat(self, old: object, new: object) -> None:
        """A field may convert a rule's result back to the node that the rule was given.

        That result is remembered, so such a loop takes no steps.
        """
        self._idle[id(new)] = rounds = self._idle.pop(id(old), 0) + 1
        if rounds > _MOST_IDLE_REBUILDS:
            self._give_up("for ever", "; a field converts the result back")

    def _give_up(self, when: str, advice: str) -> NoReturn:
        latest = list(self._recent)[-max(len(self._rules), self._steps // 2) :]
        names = ", ".join(map(self._name, sorted(set(latest))))
        raise RuntimeError(f"these rules still apply {when}: {names}{advice}")

    def _name(self, index: int) -> str:
        rule = self._rules[index]
        name = getattr(getattr(rule, "func", rule), "__name__", type(rule).__name__)
        return f"{name} (for {' | '.join(map(name_of, self._targets[index]))})"
