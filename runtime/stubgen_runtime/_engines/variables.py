"""The scope functions: free variables, substitution, fresh copies and the check."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Any, Self, TypeVar

from .._core.forms import describe
from .._core.frozen import freeze
from .._core.info import FieldInfo
from .._core.node import Node
from .._members import MappingOf
from .children import LAYOUTS, Entry, label, place
from .equal import structural_equal
from .fast_paths import Compiler
from .scope_plans import PLANS
from .scoped_traversal import NO_REGION, Scoped
from .traversal import DEPTH, Path, Task, like_root, steps_of
from .walk import structural_walk

_T = TypeVar("_T")
_MOST_FAULTS = 20


def free_vars(root: object, *, visible: Iterable[Node] = ()) -> list[Any]:
    """Each free variable once, in the order of first use, after those in its type.

    `visible` names variables in scope around `root`, which a pattern uses and so does
    not define. It means the same in `substitute` and `refresh_vars`.
    """
    return list(_Reader(visible).read(root).free)


def substitute(
    root: object, mapping: MappingOf[Node, object], *, visible: Iterable[Node] = ()
) -> Any:
    """Replace free variables, all at once, renaming any binder that would capture.

    The field that a value lands in coerces it, or refuses it with `TypeError`.
    """
    values = {key: freeze(value) for key, value in mapping.items()}
    _variables(values, "the keys of a substitution")
    first = _Substitution(visible, values)
    result = first.apply(root)
    if not first.captors:
        return result
    second = _Substitution(first.visible, values)
    second.rename(first.captors, among=[root, *values.values()])
    return second.apply(root)


def refresh_vars(root: _T, *, visible: Iterable[Node] = ()) -> _T:
    """A copy in which every definition binds a fresh variable. Free variables stay."""
    result: _T = _Refresh(visible).apply(root)
    return result


def check_scopes(root: object, allow_free: Iterable[Node] = ()) -> None:
    """Raise `ValueError` for uses out of scope, and for variables defined twice."""
    check = _Check(allow_free)
    check.apply(root)
    faults = [
        (variable, "is used outside its scope at", path, "is defined at")
        for variable, path in check.free.items()
        if variable not in check.visible
    ]
    faults += [
        (variable, "is defined twice, at", path, "was first defined at")
        for variable, path in check.repeated.items()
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


def _variables(values: Iterable[Any], what: str) -> set[Any]:
    values = list(values)
    for value in values:
        if LAYOUTS[type(value)].kind != "var":
            raise TypeError(f"{what} must be variables, got {describe(value)}")
    return set(values)


class _Reader(Scoped):
    """Finds the free variables. Each result is the value itself."""

    compiled = Compiler(lambda a, b: a, lambda _: "", lambda *_: "a").functions

    def __init__(self, visible: Iterable[Node]) -> None:
        self.visible = _variables(visible, "the variables in scope")
        super().__init__(self.visible)
        self.free: dict[Any, Path] = {}
        self.defined: dict[Any, Any] = {}
        """The result for each variable that has had a lasting definition."""
        self.in_patterns: set[Any] = set()

    def read(self, root: object) -> Self:
        """As `apply`, but quicker for keeping no paths."""
        frozen = freeze(root)
        self.compiled[type(frozen)](self, frozen, frozen, DEPTH)
        return self

    def apply(self, root: object) -> Any:
        frozen = freeze(root)
        with self.locating_errors():
            return like_root(root, frozen, self.run((None, frozen, frozen, None), 0))

    def leaf(self, a: Any, b: Any) -> Any:
        return a

    def combine(self, a: Any, results: list[Any]) -> Any:
        return a

    def entries(self, a: Any, b: Any) -> Task:
        region = self.region
        results = []
        for key, item in a.items():
            if not LAYOUTS[type(key)].is_leaf:
                self.region = NO_REGION  # A key is always a use.
                results.append((yield Entry(key), key, key, None))
                self.region = region
            results.append((yield Entry(key), item, item, None))
        return self.combine(a, results)

    def define(self, a: Any, combined: Any) -> Any:
        if self.region.is_pattern:
            self.in_patterns.add(a)
        return combined

    def unbound(self, a: Any, b: Any, combined: Any) -> Any:
        region = self.region
        if region.is_lasting and not (region.is_pattern and a in self.lasting):
            self.defined.setdefault(a, self.define(a, combined))
        return self.defined[a] if a in self.defined else self.use_free(a, combined)

    def use_free(self, a: Any, combined: Any) -> Any:
        self.free.setdefault(a, self.path)
        return a


class _Check(_Reader):
    def __init__(self, visible: Iterable[Node]) -> None:
        super().__init__(visible)
        self.sites: dict[Any, tuple[object, Path]] = {}
        self.repeated: dict[Any, Path] = {}

    def define(self, a: Any, combined: Any) -> Any:
        path: Any = self.path
        steps = [path[1]]
        while not isinstance(path[1], FieldInfo):
            path = path[0]
            steps.append(path[1])
        # A symbol deep in a pattern may well recur, as in a function and its type.
        if path[1] is self.region.stage.field or not self.region.is_pattern:
            # One node is one definition, however often it is reached.
            site = id(self.region.owner), steps
            first, _ = self.sites.setdefault(a, (site, self.path))
            if first != site or a in self.bound:
                self.repeated.setdefault(a, self.path)
        return a


class _Rewriter(_Reader):
    builds = True

    def __init__(self, visible: Iterable[Node]) -> None:
        super().__init__(visible)
        self.rebuilt: dict[object, tuple[Any, list[Any]]] = {}
        """New values, each with its children, so that their ids are not reused."""

    def combine(self, a: Any, results: list[Any]) -> Any:
        if (new := self.rebuild(a, results)) is a:
            return a
        # What is reached in two scopes stays shared, if it comes out alike in both.
        plan = PLANS[type(a)]
        if plan.kind == "dag" and not plan.exports:
            first, _ = self.rebuilt.setdefault(id(a), (new, results))
            if first is new or structural_equal(first, new):
                return first
        return self.rebuilt.setdefault((id(a), *map(id, results)), (new, results))[0]


class _Refresh(_Rewriter):
    def define(self, a: Any, combined: Any) -> Any:
        return combined.shallow_copy()


class _Substitution(_Rewriter):
    """Notes the binders that capture. If there are any, a second run renames them."""

    def __init__(self, visible: Iterable[Node], values: Mapping[Any, Any]) -> None:
        super().__init__(visible)
        self.values = values
        self.captors: set[Any] = set()
        self.names: set[str] = set()
        self.suffixes: dict[str, Iterator[int]] = defaultdict(lambda: count(1))
        self.renames: set[Any] = set()
        self.at_risk: dict[Any, list[Any]] = {}
        for key, value in values.items():
            reader = _Reader(()).read(value)
            # Under a binder, a pattern's definition of its variable would be a use.
            self.at_risk[key] = [*reader.free, *reader.in_patterns]
            self.assumed.update(dict.fromkeys(self.at_risk[key]))

    def rename(self, captors: Iterable[Any], among: object) -> None:
        self.renames = set(captors)
        self.names = {
            getattr(node, field.name)
            for node in structural_walk(among)
            if node._info_.kind == "var" and (field := _name_field(node))
        }

    def use_free(self, a: Any, combined: Any) -> Any:
        if a not in self.values:
            return combined
        for variable in self.at_risk[a]:
            if variable in self.bound or variable in self.defined:
                self.captors.add(variable)
        return self.values[a]

    def define(self, a: Any, combined: Any) -> Any:
        if a not in self.renames:
            return combined
        if (field := _name_field(a)) is None:
            return combined.shallow_copy()
        stem = getattr(a, field.name)
        names = (f"{stem}_{number}" for number in self.suffixes[stem])
        name = next(name for name in names if name not in self.names)
        return self.replace(combined, {field: name})

    def replace(self, node: Any, changes: Mapping[FieldInfo, object]) -> Any:
        try:
            return super().replace(node, changes)
        except TypeError:
            raise
        except Exception as error:
            raise TypeError(f"{node._info_.key}: {error}") from error


def _name_field(variable: Node) -> FieldInfo | None:
    """The field that names a variable: its first text that equality ignores."""
    for field in variable._info_.fields:
        is_text = type(getattr(variable, field.name)) is str
        if is_text and field.structural == "ignore" and not field.derived:
            return field
    return None
