"""The scope functions that rebuild: substitution and fresh copies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from itertools import count
from typing import Any, NoReturn, TypeVar

from .._backend import native
from .._core.comparison import built
from .._core.frozen import freeze
from .._core.info import FieldInfo
from .._core.node import UNSET, Node
from .._core.plan import PLANS
from .._members import MappingOf
from .._operators import replacement
from .locations import note_location
from .loop import Frame, Task
from .parts import (
    as_root,
    changes_to,
    culprit,
    drained,
    is_leaf,
    like_root,
    parts,
    rebuild,
    replace,
)
from .paths import Step
from .scoped import DONE
from .scopes import Holder, Scope
from .variables import Reader, defined_twice, in_scope, require_variables
from .walk import repeated_values, structural_walk

_T = TypeVar("_T")
_NONE: frozenset[Any] = frozenset()


def substitute(
    root: object, mapping: MappingOf[Node, object], *, visible: Iterable[Node] = ()
) -> Any:
    """Replace free variables, all at once, renaming any binder that would capture.

    The field that a value lands in coerces it, or refuses it with `TypeError`.
    """
    root = drained(root)
    values = mapping if isinstance(mapping, Mapping) else dict(mapping.items())
    around = in_scope(visible)
    first = _Substitution(around, values)
    try:
        result = first.apply(root)
    except TypeError:
        # A capture may be to blame, as when two keys of a map become one.
        first = _Survey(around, values)
        first.apply(root)
        if not (captors := _captors(root, first)):
            raise
    else:
        require_variables(values, "the keys of a substitution", len(first.used))
        if not (captors := _captors(root, first)):
            return result
    names = {
        getattr(node, field.name)
        for node in structural_walk([root, *first.used.values()])
        if node._info_.kind == "var" and (field := _name_field(node))
    }
    return _keeping_dags(lambda: _Renaming(first, captors, names), root)


def refresh_vars(
    root: _T, *, visible: Iterable[Node] = (), unshare: bool = False
) -> _T:
    """A copy in which every definition binds a fresh variable. Free variables stay.

    With `unshare`, each occurrence of a shared binder gets variables of its own.
    """
    source = drained(root)
    around = in_scope(visible)
    result: _T = (
        _Unsharing(around).apply(source)
        if unshare
        else _keeping_dags(lambda: _Refresh(around), source)
    )
    return result


def _keeping_dags(make: Callable[[], _Rewriter], root: object) -> Any:
    """Rename, and do so again with care if that made two dag nodes of one.

    A term that is reached in two scopes is rebuilt twice, with new variables each time.
    The second run gives a variable one successor throughout, unless it is defined in
    several places and no such dag node holds it.
    """
    result = (first := make()).apply(root)
    if not first.split_dags:
        return result
    second = make()
    held = map(id, structural_walk(first.split_dags))
    second.loose = set(map(id, defined_twice(root, first.visible))).difference(held)
    return second.apply(root)


class _Rewriter(Reader):
    """Rebuilds what has changed, and keeps sharing."""

    allowance = 0

    def __init__(self, visible: Container[Any]) -> None:
        super().__init__(visible)
        self.repeated: Container[int] = ()
        self.rebuilt: dict[object, tuple[Any, object]] = {}
        """New values, each with its parts, so that their ids are not reused."""
        self.dags: dict[int, Any] = {}
        self.split_dags: list[Any] = []
        self.loose: set[int] | None = None
        """If set, only these variables get a new successor at each definition."""

    @property
    def chooses_successors(self) -> bool:
        """Whether the native core must call `define`, and not take its own usual course."""
        return self.loose is not None

    def apply(self, root: object) -> Any:
        frozen = as_root(root)
        try:
            return like_root(root, frozen, super().apply(frozen))
        except Exception as error:
            note_location(error, _values_along(frozen, self.trace)[::-1])
            raise

    def traverse(self, left: Any, right: Any) -> Any:
        self.repeated = repeated_values(left)
        return super().traverse(left, right)

    def is_new(self, value: object) -> bool:
        """Building a value twice would lose sharing, so even a first meeting counts."""
        return id(value) not in self.repeated

    def successor(self, a: Any, combined: Any) -> Any:
        """What a definition of `a` defines in the result, given `a` over its new fields."""
        raise NotImplementedError

    def define(self, a: Any, combined: Any) -> Any:
        if self.loose is None or id(a) in self.loose:
            return self.successor(a, combined)
        if (key := (a, id(combined))) not in self.rebuilt:
            self.rebuilt[key] = self.successor(a, combined), combined
        return self.rebuilt[key][0]

    def rebuild(self, a: Any, results: list[Any]) -> Any:
        try:
            return rebuild(a, results, self.trace)
        except Exception as error:  # noqa: BLE001 - `fail` raises it again.
            self.fail(a, error)

    def refuse(self, a: Any, results: list[Any], error: Exception) -> NoReturn:
        """End as `rebuild` would, for a node that the native core failed to rebuild."""
        self.trace += culprit(changes_to(a, results))
        self.fail(a, error)

    def fail(self, a: Any, error: Exception) -> NoReturn:
        raise error

    def combine(self, a: Any, results: list[Any]) -> Any:
        if (new := self.rebuild(a, results)) is a or id(a) not in self.repeated:
            return new
        # What is reached in two scopes stays shared, if it comes out alike in both.
        key = id(a), *map(id, results)
        new, _ = self.rebuilt.setdefault(key, (new, (a, *results)))
        if (
            PLANS[type(a)].shape == "dag"
            and self.dags.setdefault(id(a), new) is not new
        ):
            self.split_dags.append(a)
        return new


class _Refresh(_Rewriter):
    native_run = "refresh"

    def successor(self, a: Any, combined: Any) -> Any:
        return combined.shallow_copy()


class _Unsharing(_Refresh):
    native_run = "refresh_apart"

    def __init__(self, visible: Container[Any]) -> None:
        super().__init__(visible)
        self.made = 0
        self.regions: dict[Any, object] = {}
        """Where each variable had its latest global definition."""

    def successor(self, a: Any, combined: Any) -> Any:
        self.made += 1
        return super().successor(a, combined)

    def effects(self, holder: Holder | None) -> object:
        return super().effects(holder), self.made

    def unbound(self, a: Any, b: Any, combined: Any, frame: Frame) -> Any:
        if self.is_global_definition(a):
            if self.regions.setdefault(a, self.region) is not self.region:
                del self.defined[a]
                self.memo.generation += 1
            self.regions[a] = self.region
        return super().unbound(a, b, combined, frame)


class _Substitution(_Rewriter):
    """Substitutes with no regard to capture, and notes what is needed to look for it."""

    native_run = "substitute"

    def __init__(
        self,
        visible: Container[Any],
        values: Mapping[Any, Any],
    ) -> None:
        super().__init__(visible)
        self.values = values
        self.used: dict[Any, Any] = {}
        """The values of the variables that occur, ready to be stored."""
        self.binders: set[Any] = set()

    def successor(self, a: Any, combined: Any) -> Any:
        self.binders.add(a)
        return combined

    def value_of(self, a: Any) -> Any:
        """What takes the place of a free variable in a node; `UNSET` if nothing does."""
        if a not in self.used and a in self.values:
            self.used[a] = replacement(a, freeze(self.values[a]))
        return self.used.get(a, UNSET)

    def scalar_for(self, a: Any) -> Any:
        """The same outside any node, where no field is there to turn a number into one."""
        is_scalar = a in self.values and is_leaf(built(self.values[a]))
        return self.values[a] if is_scalar else UNSET

    def use_free(self, a: Any, combined: Any, frame: Frame) -> Any:
        return combined if (value := self.value_of(a)) is UNSET else value

    def start(
        self, a: Any, b: Any, holder: Holder | None, results: list[Any], frame: Frame
    ) -> Task:
        is_bare = PLANS[type(a)].shape == "var" and _is_outside_nodes(frame)
        is_free = is_bare and not (self.binder_of(a) or a in self.defined)
        if is_free and (scalar := self.scalar_for(a)) is not UNSET:
            results.append(scalar)
            return DONE
        return super().start(a, b, holder, results, frame)

    def rebuild(self, a: Any, results: list[Any]) -> Any:
        plan = PLANS[type(a)]
        if plan.info and plan.info.refers:
            field = next(f for f in plan.children.steps if f.name == plan.info.refers)
            new = results[plan.children.steps.index(field)]
            fits = PLANS[type(new)].shape == "var" and field._form.admits(new)
            if new is not getattr(a, field.name) and not fits:
                return new
        return super().rebuild(a, results)

    def fail(self, a: Any, error: Exception) -> NoReturn:
        if isinstance(error, TypeError) or not isinstance(a, Node):
            raise error
        raise TypeError(f"{a._info_.key}: {error}") from error


class _Survey(_Substitution):
    """Notes what `_Substitution` does, and builds nothing."""

    native_run = ""

    def rebuild(self, a: Any, results: list[Any]) -> Any:
        return a


def _is_outside_nodes(frame: Frame) -> bool:
    while frame and not isinstance(frame[1], FieldInfo):
        frame = frame[0]
    return frame is None


def _values_along(root: object, steps: list[Step]) -> list[Any]:
    values = [root]
    for step in steps[1:]:  # The first is that to the root.
        found = [part for other, part in parts(values[-1]) if other == step]
        if not found and step is not None:
            break
        values += found[-1:]
    return values


def _captors(root: object, first: _Substitution) -> set[Any]:
    """The variables whose definitions would capture part of a value."""
    if not first.binders or (native and first.binders.isdisjoint(_exposed(first))):
        return set()
    reader = _AtRisk(first.binders)
    at_risk = {key: reader.traverse(value, value) for key, value in first.used.items()}
    if not any(at_risk.values()):
        return set()
    search = _CaptorSearch(first.visible, at_risk)
    search.apply(root)
    return search.captors


def _exposed(first: _Substitution) -> Iterable[Any]:
    """All that `_AtRisk` could find in the values, which the native core lists at once."""
    reader = _Exposed(())
    reader.apply([[value] for value in first.used.values()])
    return reader.free


class _Exposed(Reader):
    native_run = "find_exposed"


class _AtRisk(Reader):
    """Each result is the set of `suspects` that a binder around the value would capture."""

    def __init__(self, suspects: set[Any]) -> None:
        super().__init__(())
        self.suspects = suspects

    def leaf(self, a: Any, b: Any) -> Any:
        return _NONE

    def combine(self, a: Any, results: list[Any]) -> Any:
        sets = [result for result in results if result]
        return sets[0] if len(sets) == 1 else _NONE.union(*sets)

    def use_of(self, binder: Scope) -> Any:
        super().use_of(binder)
        return _NONE

    def define(self, a: Any, combined: Any) -> Any:
        # Under a binder, a pattern's definition of its variable would be a use.
        return (
            self.unbound(a, a, combined, None) if self.region.is_pattern else combined
        )

    def unbound(self, a: Any, b: Any, combined: Any, frame: Frame) -> Any:
        return combined | {a} if a in self.suspects else combined


class _CaptorSearch(Reader):
    native_run = "find_captors"
    has_results = False

    def __init__(self, visible: Any, at_risk: dict[Any, frozenset[Any]]) -> None:
        super().__init__(visible)
        self.at_risk = at_risk
        self.captors: set[Any] = set()

    def use_free(self, a: Any, combined: Any, frame: Frame) -> Any:
        for variable in self.at_risk.get(a, ()):
            if self.scopes.binder(variable) or variable in self.defined:
                self.captors.add(variable)
            else:
                self.assume_unbound(variable)
        return a


class _Renaming(_Substitution):
    """Substitutes again, and gives each definition of a captor a name not in `taken`."""

    chooses_successors = True

    def __init__(
        self,
        first: _Substitution,
        captors: set[Any],
        taken: set[str],
    ) -> None:
        super().__init__(first.visible, first.values)
        self.used = first.used
        self.captors = captors
        self.taken = taken
        self.suffixes: dict[str, Iterator[int]] = defaultdict(lambda: count(1))

    def successor(self, a: Any, combined: Any) -> Any:
        if a not in self.captors:
            return combined
        if (field := _name_field(a)) is None:
            return combined.shallow_copy()
        stem = getattr(a, field.name)
        names = (f"{stem}_{number}" for number in self.suffixes[stem])
        name = next(name for name in names if name not in self.taken)
        return replace(combined, {field: name}, self.trace)


def _name_field(variable: Node) -> FieldInfo | None:
    """The field that names a variable: its first text that equality ignores."""
    for field in variable._info_.fields:
        is_text = type(getattr(variable, field.name)) is str
        if is_text and field.structural == "ignore" and not field.derived:
            return field
    return None
