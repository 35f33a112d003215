"""Which definitions are visible at the point that a traversal has reached.

Scopes form a tree: each adds one definition to the scope around it. Leaving a scope
only moves `Scopes.current`. The tables that find a variable's binder catch up when they
must, so a run of definitions that is hidden and then shown again costs nothing.
"""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from typing import Any

from .._core.stages import Stage


class Scope:
    """A lexical definition and, once it is bound, the scope that it begins."""

    __slots__ = (
        *("a", "b", "result", "group", "home"),
        *(
            "outer",
            "level",
            "free_context",
            "shadows_left",
            "shadows_right",
            "is_listed",
        ),
    )
    level: int
    """How many definitions are in scope, this one and shadowed ones included."""
    free_context: object
    """Scopes with the same one bind the same variables of `Scopes.assumed`."""
    shadows_left: Scope | None
    shadows_right: Scope | None
    is_listed: bool
    """Whether the tables hold it now."""

    def __init__(self, a: Any, b: Any, result: Any, group: Group | None = None) -> None:
        self.a, self.b = a, b
        self.result = result
        """What the engine made of the variable."""
        self.group = group
        """The definitions of the field that holds it."""
        self.home: Scope | None = None
        """For `scope: all`, until its own fields are read: the scope that they see."""
        self.outer: Any = None


@dataclass(slots=True, eq=False)
class Run:
    """What the items of one list define. Shown over `start`, it leads to `end`."""

    parts: Group
    start: Scope | None = None
    end: Any = None


Group = list[Scope | Run]
Hoisted = dict[Any, deque[Scope]]
"""For each variable, its `scope: all` definitions that the traversal has yet to reach."""


@dataclass(slots=True, eq=False)
class Holder:
    """The list or field that takes what a value exports."""

    group: Group
    hoisted: Hoisted | None
    """`None` if no list has yet looked for the `scope: all` definitions in the value."""


@dataclass(slots=True, eq=False)
class Region:
    """What the nearest `def` or `def_pattern` field above says about variables."""

    mode: object
    """Two regions with one mode treat a value alike."""
    owner: Any = None
    stage: Any = None
    group: Group | None = None
    """Where its definitions go, if they are lexical."""
    hoisted: Hoisted | None = None
    is_pattern: bool = False
    is_global: bool = False
    """The field has no `scope`, so its definitions are visible from there on."""

    def inside(self, node: Any, stage: Stage, holder: Holder | None) -> Region:
        """The region of a `structural` field of a node that stands in this one."""
        flag, scope = stage.field.structural, stage.field.scope
        if flag == "annotation":
            return USES  # Equality skips it, so it cannot define for the fields around.
        is_pattern = flag == "def_pattern"
        if holder is not None:
            hoisted = holder.hoisted if stage.defines_all else None
            return Region(flag, node, stage, holder.group, hoisted, is_pattern)
        if self.is_pattern:
            return self
        # Each global `def` is a definition of its own, for `check_scopes` to see.
        mode = flag, scope, id(node) if flag == "def" and scope is None else None
        return Region(mode, node, stage, None, None, is_pattern, scope is None)


USES = Region(None)
"""The region outside any such field, in which every variable is a use."""


class Scopes:
    """The current scope, and a table for each side from a variable to its binder."""

    __slots__ = ("_innermost", "_left", "_right", "assumed", "current")

    def __init__(self, *, has_two_sides: bool) -> None:
        self.current = root = Scope(None, None, None)
        root.level, root.free_context, root.is_listed = 0, object(), True
        self._innermost = root
        """The tables hold this scope and those around it, of which `current` is one."""
        self._left: dict[Any, Scope | None] = {}
        self._right = {} if has_two_sides else self._left
        self.assumed: dict[Any, Group | None] = {}
        """The variables that some result took for unbound. If only one pattern did, by
        defining the variable, the value is that pattern's group."""

    def binder(self, variable: Any, is_left: bool = True) -> Scope | None:
        """The definition that `variable` refers to here, if there is one."""
        table = self._left if is_left else self._right
        scope = table.get(variable)
        if scope is not None and scope.level > self.current.level:
            self._unlist_inner()
            return table[variable]
        return scope

    def shared_binder(self, a: Any, b: Any) -> Scope | None:
        """The definition that both refer to here, if there is one."""
        scope = self._left.get(a)
        if scope is not None and scope.level <= self.current.level:
            return scope if self._right.get(b) is scope else self._look_again(a, b)
        return self._look_again(a, b)

    def _look_again(self, a: Any, b: Any) -> Scope | None:
        scope = self.binder(a)
        return scope if self.binder(b, is_left=False) is scope else None

    def assume_unbound(self, variable: Any, by: Group | None = None) -> None:
        """Make any later binder of `variable`, but that in `by`, start a free context."""
        if self.assumed.setdefault(variable, by) is not by:
            self.assumed[variable] = None

    def bind(self, scope: Scope) -> None:
        """Enter the scope of one more definition."""
        outer, a, b = self.current, scope.a, scope.b
        starts_free_context = False
        if a in self.assumed or b in self.assumed:
            by = self.assumed.get(a, scope.group), self.assumed.get(b, scope.group)
            starts_free_context = not (by[0] is by[1] is scope.group is not None)
        if scope.outer is not None:  # It has been bound before.
            if scope.outer is outer and not starts_free_context:
                self.resume(scope)
                return
            scope = Scope(a, b, scope.result, scope.group)
        scope.outer, scope.level = outer, outer.level + 1
        scope.free_context = object() if starts_free_context else outer.free_context
        if self._innermost is not outer:
            self._unlist_inner()
        self._list(scope)

    def show(self, group: Group) -> None:
        """Enter the scopes of these definitions, in order."""
        waiting = group[::-1]
        while waiting:
            part = waiting.pop()
            if isinstance(part, Scope):
                self.bind(part)
            elif part.start is self.current:
                self.resume(part.end)
            else:
                waiting += part.parts[::-1]

    def leave(self, mark: Scope, keep: Group | None) -> None:
        """Go back to `mark`, but with the definitions of `keep` still in scope."""
        scope, self.current = self.current, mark
        if keep:
            kept: Group = []
            while scope.level > mark.level:
                if scope.group is keep:
                    kept.append(scope)
                scope = scope.outer
            self.show(kept[::-1])

    def resume(self, scope: Scope) -> None:
        """Go to any scope that was current before."""
        unlisted = []
        while not scope.is_listed:
            unlisted.append(scope)
            scope = scope.outer
        self.current = scope
        if unlisted:
            self._unlist_inner()
            for scope in reversed(unlisted):
                self._list(scope)

    def _list(self, scope: Scope) -> None:
        left, right, a, b = self._left, self._right, scope.a, scope.b
        scope.shadows_left, scope.shadows_right = left.get(a), right.get(b)
        scope.is_listed = True
        left[a] = right[b] = self.current = self._innermost = scope

    def _unlist_inner(self) -> None:
        while (scope := self._innermost) is not self.current:
            self._left[scope.a] = scope.shadows_left
            self._right[scope.b] = scope.shadows_right
            scope.is_listed = False
            self._innermost = scope.outer


class PlainScopes(Scopes):
    """For a traversal of one program that assumes nothing, so has less to keep up."""

    __slots__ = ()

    def __init__(self) -> None:
        super().__init__(has_two_sides=False)

    def binder(self, variable: Any, is_left: bool = True) -> Scope | None:
        scope = self._left.get(variable)
        if scope is None or scope.level <= self.current.level:
            return scope
        return super().binder(variable)

    def bind(self, scope: Scope) -> None:
        outer, table = self.current, self._left
        if scope.outer is not None or self._innermost is not outer:
            return super().bind(scope)
        scope.outer, scope.level, scope.is_listed = outer, outer.level + 1, True
        scope.free_context = outer.free_context
        scope.shadows_left = scope.shadows_right = table.get(scope.a)
        table[scope.a] = self.current = self._innermost = scope
