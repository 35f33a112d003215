"""The scope functions that only read: free variables, uses and the check."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from collections.abc import Set as AbstractSet
from itertools import islice
from typing import Any, ClassVar

from .._backend import native
from .._core.forms import describe
from .._core.info import FieldInfo
from .._core.node import Node
from .._core.plan import PLANS
from .loop import Frame, Task, steps_of
from .parts import as_root, is_leaf
from .paths import Entry, Step, label, locate, place
from .scoped import Scoped
from .scopes import USES, Scope

_MOST_FAULTS = 20
_FEWEST_CHECKED = 32


def free_vars(root: object, *, visible: Iterable[Node] = ()) -> list[Any]:
    """Each free variable once, in the order of first use, after those in its type.

    `visible` names variables in scope around `root`, which a pattern uses and so does
    not define. It means the same in `substitute`, `refresh_vars` and `use_counts`.
    """
    reader = _FreeVariables(in_scope(visible))
    reader.apply(root)
    return list(reader.free)


def use_counts(root: object, *, visible: Iterable[Node] = ()) -> Counter[Any]:
    """How often each variable is used, as if `root` were written out as a tree.

    A definition is no use, so a variable that is only defined has the count 0.
    """
    tally = _UseCounter(in_scope(visible))
    return tally.total(tally.apply(root))


def check_scopes(root: object, allow_free: Iterable[Node] = ()) -> None:
    """Raise `ValueError` for uses out of scope, and for variables defined twice."""
    check = _Check(in_scope(allow_free))
    check.apply(root)
    faults = [
        (variable, "is used outside its scope at", path, "is defined at")
        for variable, path in check.free.items()
        if variable not in check.visible
    ]
    faults += [
        (variable, "is defined twice, at", path, "was first defined at")
        for variable, path in (check.shadowing | check.repeated).items()
    ]
    lines = []
    for variable, fault, path, note in faults[:_MOST_FAULTS]:
        line = f"variable {label(variable)!r} {fault} {place(steps_of(path))}"
        if variable in check.sites:
            line += f"; it {note} {place(steps_of(check.sites[variable][1]))}"
        lines.append(line)
    if len(faults) > _MOST_FAULTS:
        lines.append(f"and {len(faults) - _MOST_FAULTS} more")
    if lines:
        raise ValueError("\n".join(lines))


def defined_twice(root: object, visible: Container[Any]) -> list[Any]:
    """The variables that `check_scopes` would report as such."""
    check = _Check(visible)
    check.apply(root)
    return [*check.shadowing, *check.repeated]


def in_scope(visible: Iterable[Any]) -> Container[Any]:
    """A caller's `visible`, as something to test with `in`."""
    is_ready = isinstance(visible, (AbstractSet, Mapping))
    values: Any = visible if is_ready else list(visible)
    require_variables(values, "the variables in scope", 0 if is_ready else len(values))
    return values if is_ready else set(values)


def require_variables(values: Iterable[Any], what: str, budget: int) -> None:
    """Check about `budget` values, so that a large table does not slow a small call."""
    for value in islice(values, _FEWEST_CHECKED + budget):
        if PLANS[type(value)].shape != "var":
            raise TypeError(f"{what} must be variables, got {describe(value)}")


class Reader(Scoped):
    """Finds the free variables. Each result is the value itself."""

    native_run: ClassVar[str] = ""
    """The function of the native core that does the work of `traverse`, if there is one."""

    def __init__(self, visible: Container[Any]) -> None:
        super().__init__(visible)
        self.free: dict[Any, Frame] = {}
        self.defined: dict[Any, Any] = {}
        """The result for each variable that has had a global definition."""

    def apply(self, root: object) -> Any:
        """The result for a caller's root, with the path in any error."""
        frozen = as_root(root)
        try:
            if native and self.native_run:
                result = getattr(native, self.native_run)(self, frozen)
                if result is not NotImplemented:
                    return result
            return self.traverse(frozen, frozen)
        except Exception as error:
            locate(error, self.trace)
            raise

    def entries(self, a: Any, b: Any, results: list[Any]) -> Task:
        region = self.region
        for key, item in a.items():
            if not is_leaf(key):
                self.region = USES  # A key is always a use.
                yield Entry(key), key, key, None
                self.region = region
            yield Entry(key), item, item, None
        results.append(self.combine(a, results))

    def is_global_definition(self, a: Any) -> bool:
        region = self.region
        is_known = a in self.globals[0] or a in self.visible
        return region.is_global and not (region.is_pattern and is_known)

    def unbound(self, a: Any, b: Any, combined: Any, frame: Frame) -> Any:
        if self.is_global_definition(a):
            self.defined_at(a, self.region.owner, False, frame)
            self.defined.setdefault(a, self.define(a, combined))
        if a in self.defined:
            return self.defined[a]
        return self.use_free(a, combined, frame)

    def use_free(self, a: Any, combined: Any, frame: Frame) -> Any:
        self.free.setdefault(a, frame)
        return a


class _FreeVariables(Reader):
    native_run = "find_free"
    has_results = False


class _Check(Reader):
    native_run = "check_scopes"
    allowance = 0
    has_results = False

    def __init__(self, visible: Container[Any]) -> None:
        super().__init__(visible)
        self.sites: dict[Any, tuple[object, Frame]] = {}
        self.repeated: dict[Any, Frame] = {}
        self.shadowing: dict[Any, Frame] = {}
        """Definitions inside the scope of another, which may be the same one again."""

    def defined_at(self, a: Any, owner: Any, shadows: bool, frame: Frame) -> None:
        region = self.region
        # A symbol deep in a pattern may well recur, as in a function and its type.
        if region.is_pattern and _in_field(frame)[-1] is not region.stage.field:
            return
        first_owner, first = self.sites.setdefault(a, (owner, frame))
        # One node is one definition, however often it is reached.
        if first is not frame and (
            first_owner is not owner or _in_field(first) != _in_field(frame)
        ):
            self.repeated.setdefault(a, frame)
        elif shadows or (not region.hoisted and self.scopes.binder(a)):
            self.shadowing.setdefault(a, frame)


def _in_field(frame: Any) -> list[Step]:
    """The steps from a value up to the nearest field."""
    steps = [frame[1]]
    while not isinstance(frame[1], FieldInfo):
        frame = frame[0]
        steps.append(frame[1])
    return steps


class _UseCounter(Reader):
    """Each result is a variable that is used, `None`, or a list of results.

    A shared term gives one list, so the lists form a graph whose paths are counted.
    """

    native_run = "count_uses"

    def __init__(self, visible: Container[Any]) -> None:
        super().__init__(visible)
        self.counts: Counter[Any] = Counter()
        self.lists: list[list[Any]] = []
        """Each comes after those that it holds."""
        self.own_fields: dict[Any, Any] = {}
        """The result for the fields of each unbound variable, which count once."""

    def total(self, result: Any) -> Counter[Any]:
        root = [result, *self.own_fields.values()]
        paths = Counter({id(root): 1})
        for items in reversed([*self.lists, root]):
            times = paths.pop(id(items), 0)
            for item in items:
                if type(item) is list:
                    paths[id(item)] += times
                elif item is not None:
                    self.counts[item] += times
        return self.counts

    def leaf(self, a: Any, b: Any) -> None:
        return None

    def combine(self, a: Any, results: list[Any]) -> Any:
        items = [result for result in results if result is not None]
        if len(items) < 2:
            return items[0] if items else None
        self.lists.append(items)
        return items

    def define(self, a: Any, combined: Any) -> Any:
        self.counts.setdefault(a, 0)
        return combined

    def use_of(self, binder: Scope) -> Any:
        # Bound or free, it is one use. But with no binder, a `def` field would define
        # it, and the uses in its own fields would count.
        if self.region is not USES or binder.result is not None:
            super().use_of(binder)
        return binder.a

    def unbound(self, a: Any, b: Any, combined: Any, frame: Frame) -> Any:
        self.counts.setdefault(a, 0)
        self.own_fields.setdefault(a, combined)
        return None if self.is_global_definition(a) else a
