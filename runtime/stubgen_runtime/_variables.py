"""The scope functions: free variables, substitution, fresh copies and the check."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, TypeVar

from ._children import LAYOUTS, children, label, place
from ._equal import structural_equal
from ._forms import describe
from ._frozen import freeze
from ._info import FieldInfo
from ._members import MappingOf
from ._node import Node
from ._scoped import NO_REGION, Scoped
from ._scopes import PLANS
from ._traversal import Path, Task, like_root, steps_of
from ._walk import structural_walk

_T = TypeVar("_T")
_MOST_FAULTS = 20


def free_vars(root: object, *, visible: Iterable[Node] = ()) -> list[Any]:
    """Each free variable once, in the order of first use, after those in its type.

    `visible` names variables in scope around `root`, which a pattern uses and so does
    not define. It means the same in `substitute` and `refresh_vars`.
    """
    reader = _Reader(visible)
    reader.apply(root)
    return list(reader.free)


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

    def __init__(self, visible: Iterable[Node]) -> None:
        self.visible = _variables(visible, "the variables in scope")
        super().__init__(self.visible)
        self.free: dict[Any, Path] = {}
        self.defined: dict[Any, Any] = {}
        """The result for each variable that has had a lasting definition."""
        self.in_patterns: set[Any] = set()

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
        for step, child in children(a):
            is_key = child is not a[step.key]  # type: ignore[union-attr]
            self.region = NO_REGION if is_key else region
            results.append((yield step, child, child, None))
        self.region = region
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
    def __init__(self, visible: Iterable[Node]) -> None:
        super().__init__(visible)
        self.rebuilt: dict[object, Any] = {}

    def combine(self, a: Any, results: list[Any]) -> Any:
        # What is reached in two scopes stays shared, if it comes out alike in both.
        key = id(a), *map(id, results)
        if (new := self.rebuilt.get(key)) is None:
            new = self.rebuild(a, results)
            if new is a:
                return a
            plan = PLANS[type(a)]
            if plan.kind == "dag" and not plan.exports:
                first = self.rebuilt.setdefault(id(a), new)
                new = first if first is new or structural_equal(first, new) else new
            self.rebuilt[key] = new
            self.rebuilt[id(results)] = results  # Keeps the ids in the key from reuse.
        return new


class _Refresh(_Rewriter):
    def define(self, a: Any, combined: Any) -> Any:
        return combined.shallow_copy()


class _Substitution(_Rewriter):
    """Notes the binders that capture. If there are any, a second run renames them."""

    def __init__(self, visible: Iterable[Node], values: Mapping[Any, Any]) -> None:
        super().__init__(visible)
        self.values = values
        self.captors: dict[Any, None] = {}
        self.names: set[str] = set()
        self.renames: set[Any] = set()
        self.at_risk: dict[Any, list[Any]] = {}
        for key, value in values.items():
            reader = _Reader(())
            reader.apply(value)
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
                self.captors[variable] = None
        return self.values[a]

    def define(self, a: Any, combined: Any) -> Any:
        if a not in self.renames:
            return combined
        if (field := _name_field(a)) is None:
            return combined.shallow_copy()
        names = (f"{getattr(a, field.name)}_{number}" for number in count(1))
        name = next(name for name in names if name not in self.names)
        self.names.add(name)
        return self.replace(combined, {field: name})

    def replace(self, node: Any, changes: Mapping[FieldInfo, object]) -> Any:
        try:
            return super().replace(node, changes)
        except (ValueError, ArithmeticError, LookupError, AssertionError) as error:
            raise TypeError(f"{node._info_.key}: {error}") from error


def _name_field(variable: Node) -> FieldInfo | None:
    """The field that names a variable: its first text that equality ignores."""
    for field in variable._info_.fields:
        is_text = type(getattr(variable, field.name)) is str
        if is_text and field.structural == "ignore" and not field.derived:
            return field
    return None
