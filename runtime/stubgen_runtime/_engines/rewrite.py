"""The one loop under `structural_map`, `rewrite`, `intern` and the classes of passes.

It knows nothing of scopes: each distinct node is handled once, and that result stands
at every use. A `Table` says how each value comes apart, and which handlers it has.

| Handler | Returns    | The result of the value is                                |
|---------|------------|-----------------------------------------------------------|
| `enter` | The value  | What `leave` makes of it, over its rewritten children     |
| `enter` | `SKIP`     | Itself                                                    |
| `enter` | `Done(x)`  | `x`                                                       |
| `enter` | Other `x`  | `x` over its rewritten children                           |
| `leave` | `x`        | `x`; in a run that settles, the result of `x` in its turn |
| Either  | `Pending`  | One of those, once the call that it holds has run         |

The native core has its own `Run`, which takes the place of this one and calls the
functions below it. docs/pass-engine.md explains the design.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, Final, NamedTuple, get_origin

from .._backend import native
from .._core.comparison import built
from .._core.forms import Form, Refusal
from .._core.frozen import freeze
from .._core.node import Node
from .._core.node_forms import form_of
from .._core.retyping import Shared, retype
from .dispatch import Handler
from .frames import CALL, ORIGINAL, ROW, VALUE, Frame, explain
from .parts import Splice, as_root, like_root, refuse_splice
from .paths import Step
from .rows import HIDDEN, UNRESOLVED, Changes, Inside, Row, Table, mask


class Skip(Enum):
    """The type of `SKIP`."""

    SKIP = "SKIP"

    def __repr__(self) -> str:
        return "SKIP"


SKIP: Final = Skip.SKIP
"""Returned on entering a node: leave it as it is, and go no further into it."""


@dataclass(slots=True)
class Done:
    """Returned on entering a node: this is its result."""

    result: object


class Pending(NamedTuple):
    """Returned by an async handler. The loop yields `call`, and is sent its result."""

    call: object
    finish: Callable[[Any], Any]
    """Turns that result into the handler's outcome."""


class Stopped(RuntimeError):
    """Carries a handler's `StopIteration`, as its cause, out of the generators."""


_REPLACED = [
    Row(build=lambda value, changes, blame: changes[0], remembers=remembers)
    for remembers in (False, True)
]
"""The rows of a value that another has replaced. That other is its one child."""


_ALLOWANCE = 7
"""How many idle nodes may be entered with no look at the memo, for each that is new to it."""


class Run:
    """One run of a pass. No state outlives it, so passes are thread-safe."""

    def __init__(
        self,
        table: Table,
        enters: Sequence[Handler],
        leaves: Sequence[Handler],
        /,
        *,
        every: bool = False,
        on_repeat: Callable[[Any, Any], None] | None = None,
        keeps_results: bool = False,
    ) -> None:
        self.table = table
        self.use(enters, leaves)
        self.every = every
        self.on_repeat = on_repeat
        """In a run that settles, it is told of each value and the result to be handled."""
        self.memo: dict[int, Any] = {}
        """The result of each value that is done, by `id`."""
        self.rebuilt: dict[int, Any] = {}
        """Each unique node over its rewritten children, by `id`."""
        self.alive: list[object] = []
        """The keys of those two, so that no other object gets one's `id`."""
        self.results: dict[int, object] | None = {} if keeps_results else None
        """Every result, by `id`."""
        self.caller: Frame | None = None
        """While a handler or a builder runs, a `CALL` frame with its argument."""
        self.failure: tuple[Exception, Frame | None, list[Step]] | None = None
        """The latest error, and the frame and the steps from it where it arose."""

    def use(self, enters: Sequence[Handler], leaves: Sequence[Handler], /) -> None:
        """Call these handlers from now on."""
        self.enters = self.table.enter.bind(enters)
        self.leaves = self.table.leave.bind(leaves)

    def has_met(self, value: object) -> bool:
        """Whether `value` is done, or is a result in a run that keeps those."""
        return id(value) in self.memo or id(value) in (self.results or ())

    def is_handling(self, value: object) -> bool:
        return self.caller is not None and self.caller[VALUE] is value

    def release(self) -> None:
        """Drop handlers that refer to the run, and so would keep the program alive."""
        self.enters, self.leaves, self.on_repeat = [], [], None

    def apply(self, root: object, expect: object = Any, /) -> Any:
        """The result of `root`, where no handler is async."""
        try:
            next(self.steps(root, True, expect))
        except StopIteration as stop:
            return stop.value
        except Stopped as stopped:
            raise stopped.__cause__ or stopped from None

    def steps(
        self, root: object, handles_root: bool = True, expect: object = Any, /
    ) -> Generator[object, Any, Any]:
        """Work out the result of `root`. From a handler, it goes on with the same run."""
        form = None if expect is Any else form_of(expect)
        frozen = as_root(root)
        memo, rebuilt, alive, every = self.memo, self.rebuilt, self.alive, self.every
        row_of, on_repeat, results = self.table.rows.get, self.on_repeat, self.results
        blame: list[Step] = []
        frame: Any = self.caller
        caller = frame
        # The children of `frame` that are still to come, and what the others became.
        todo: Iterator[tuple[int, Any]]
        todo = enumerate([frozen if handles_root else Inside(frozen)])
        changes: Changes | None = None
        node: Any = None  # If it is set, `todo` has only the names of its fields.
        last: object = HIDDEN  # The latest childless idle node. Types come in runs.
        credit = _ALLOWANCE
        try:
            while True:
                for index, child in todo:
                    if node is not None:
                        child = getattr(node, child)
                    if child is last:
                        continue
                    if (row := row_of(type(child), UNRESOLVED)) is None:
                        continue
                    if row.is_idle and credit:
                        credit -= 1
                    elif (key := id(child)) in memo:
                        if (new := memo[key]) is not child:
                            changes = changes or {}
                            changes[index] = new
                        continue
                    elif row.is_idle:  # It stays itself, unless a child changes.
                        memo[key], credit = child, _ALLOWANCE
                        alive.append(child)

                    # Enter the child, and make it the frame.
                    frame = frame, index, child, child, row, todo, changes, node
                    changes = node = None
                    if row is UNRESOLVED:
                        child, row = self.table.resolve(child)
                        frame = *frame[:ORIGINAL], child, child, row, *frame[ROW + 1 :]
                    if row.enter is not None:
                        self.caller = frame, 0, child, child, CALL
                        new = self.enters[row.enter](child)
                        while type(new) is Pending:
                            new = new.finish((yield new.call))
                        if new is not child:
                            new, children = self._replace(child, row, new)
                            frame, todo = _replaced(frame, new), enumerate(children)
                            break
                    if row.is_unique and id(child) in rebuilt:
                        todo = enumerate(())
                    elif row.names:
                        todo, node = iter(row.names), child
                    else:
                        todo = enumerate(row.read(child))
                        last = child if row.is_idle else last
                    break
                else:
                    if frame is caller:
                        break

                    # Leave the frame, whose children are done.
                    up, index, original, value, row, todo, siblings, node = frame
                    if changes is None and row.is_idle:
                        frame, changes = up, siblings
                        continue
                    new = value
                    is_unique = row.is_unique or row.is_idle
                    if is_unique and id(value) in rebuilt:
                        new = rebuilt[id(value)]
                    elif changes or row.always_builds:
                        self.caller = frame, 0, value, value, CALL
                        new = row.build(value, changes or {}, blame)
                    if is_unique:
                        rebuilt[id(value)] = new
                        alive.append(value)
                    # A run that settles shows a handler only what has final children.
                    if row.leave is not None and (new is value or not on_repeat):
                        self.caller = frame, 0, new, new, CALL
                        new = self.leaves[row.leave](new)
                        while type(new) is Pending:
                            new = new.finish((yield new.call))
                    if on_repeat and new is not value and row not in _REPLACED:
                        on_repeat(value, new)
                        frame = _replaced(frame, new)
                        todo = enumerate([mask(row.form, new)])
                        changes = node = None
                        continue
                    if row.remembers and every:
                        memo.pop(id(original), None)
                    elif row.remembers:
                        # A value that settled inside its own `Splice` stays itself, or
                        # the list would grow again each time that it is handled.
                        if not (
                            on_repeat and type(new) is Splice and id(original) in memo
                        ):
                            memo[id(original)] = new
                        alive.append(original)
                    if results is not None:
                        results[id(new)] = new
                    frame, changes = up, siblings
                    if new is not original:
                        changes = changes or {}
                        changes[index] = new

            result = changes[0] if changes else frozen
            frame = caller, 0, frozen, frozen, UNRESOLVED
            return conclude(root, frozen, result, form, expect, blame)
        except Exception as error:
            record_failure(self, error, frame, blame, caller is None)
            raise
        finally:
            self.caller = caller

    def _replace(self, value: Any, row: Row, outcome: Any) -> tuple[Any, Sequence[Any]]:
        """What an `enter` handler has put for `value`, and the children still to take."""
        if outcome is SKIP:
            return value, ()
        if type(outcome) is Done:
            return outcome.result, ()
        if row.remembers:
            # A value stays itself inside its replacement.
            self.memo[id(value)] = value
            self.alive.append(value)
        return replacement(row.form, outcome)


if native and not TYPE_CHECKING:
    Run = native.Run


def _replaced(frame: Frame, new: object) -> Frame:
    return *frame[:VALUE], new, _REPLACED[frame[ROW].remembers], *frame[ROW + 1 :]


def replacement(form: Form | None, outcome: Any) -> tuple[Any, Sequence[Any]]:
    """`outcome` as it will stand at a place of type `form`, and its one child, if any."""
    child = mask(form, outcome)
    if child is outcome:
        child = outcome = freeze(outcome)
    return outcome, [Inside(child)] if child is not HIDDEN else ()


def record_failure(
    run: Run,
    error: Exception,
    frame: Frame | None,
    blame: list[Step],
    is_outermost: bool,
) -> None:
    """Keep the place where `error` first arose, and add it as the error leaves the run."""
    if run.failure is None or run.failure[0] is not error:
        run.failure = error, frame, blame
    if is_outermost:
        explain(*run.failure)
        run.failure = None
    if isinstance(error, StopIteration):
        raise Stopped("a handler raised StopIteration") from error


def conclude(
    root: object,
    frozen: object,
    result: object,
    form: Form | None,
    expect: object,
    blame: list[Step],
) -> Any:
    """What the caller gets, where `frozen`, which stands for `root`, became `result`."""
    if type(result) is Splice:
        refuse_splice(blame, None)
    if form is None:
        return like_root(root, frozen, result)
    return _expected(result, form, expect)


def _expected(result: object, form: Form, expect: object) -> Any:
    """`result` as the type checkers take it to be, so a list for `list[Expr]`."""
    if isinstance(result, Node) and form.admits(result):
        return result
    try:
        result = form.check(retype(form, freeze(built(result)), shared=Shared()))
    except Refusal as refusal:
        raise refusal.at("the result") from None
    origin = get_origin(expect)
    return origin(result) if origin in (list, dict) else result
