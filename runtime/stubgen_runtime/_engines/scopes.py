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


@dataclass(slots=True, eq=False, init=False, repr=False)
class Scope:
    """A lexical definition and, once it is bound, the scope that it begins."""

    a: Any
    b: Any
    result: Any
    """What the engine made of the variable."""
    group: Group | None
    """The definitions of the field that holds it."""
    home: Scope | None
    """For `scope: all`, until its own fields are read: the scope that they see."""
    outer: Any
    """`None` until it is bound, which sets all that follows."""
    level: int
    """How many definitions are in scope, this one and shadowed ones included."""
    free_context: object
    """Scopes with the same one bind the same variables of `Scopes.assumed`."""
    shadows_left: Scope | None
    shadows_right: Scope | None
    is_listed: bool
    """Whether the tables hold it now."""


def new_scope(a: Any, b: Any, result: Any = None, group: Group | None = None) -> Scope:
    """A definition. Python calls a function much faster than an `__init__`."""
    scope = Scope()
    scope.a, scope.b = a, b
    scope.result, scope.group = result, group
    scope.home = scope.outer = None
    return scope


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

    __slots__ = ("_innermost", "assumed", "current", "left", "right")

    def __init__(self, *, has_two_sides: bool = False) -> None:
        self.current = root = new_scope(None, None)
        root.level, root.free_context, root.is_listed = 0, object(), True
        self._innermost = root
        """The tables hold this scope and those around it, of which `current` is one."""
        self.left: dict[Any, Scope | None] = {}
        """An entry whose level is above that of `current` is out of date."""
        self.right: Any = {} if has_two_sides else None
        self.assumed: dict[Any, Group | None] = {}
        """The variables that some result took for unbound. If only one pattern did, by
        defining the variable, the value is that pattern's group."""

    def binder(self, variable: Any, is_left: bool = True) -> Scope | None:
        """The definition that `variable` refers to here, if there is one."""
        table = self.left if is_left else self.right
        scope = table.get(variable)
        if scope is not None and scope.level > self.current.level:
            self._unlist_inner()
            return table[variable]
        return scope

    def assume_unbound(self, variable: Any, by: Group | None = None) -> None:
        """Make any later binder of `variable`, but that in `by`, start a free context."""
        if self.assumed.setdefault(variable, by) is not by:
            self.assumed[variable] = None

    def bind(self, scope: Scope, as_before: bool = False) -> None:
        """Enter the scope of one more definition."""
        outer = self.current
        if not as_before:
            context = self._context_for(scope) if self.assumed else outer.free_context
            if scope.outer is not None:  # It has been bound before.
                if scope.outer is outer and context is outer.free_context:
                    return self.resume(scope)
                scope = new_scope(scope.a, scope.b, scope.result, scope.group)
            scope.outer = outer
            scope.level = outer.level + 1
            scope.free_context = context
        if self._innermost is not outer:
            self._unlist_inner()
        scope.is_listed = True
        scope.shadows_left = self.left.get(scope.a)
        self.left[scope.a] = self.current = self._innermost = scope
        if self.right is not None:
            scope.shadows_right = self.right.get(scope.b)
            self.right[scope.b] = scope

    def _context_for(self, scope: Scope) -> object:
        """The free context that a definition would have here."""
        for variable in scope.a, scope.b:
            if variable in self.assumed:
                by = self.assumed[variable]
                if by is None or by is not scope.group:
                    return object()
        return self.current.free_context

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
        for scope in reversed(unlisted):
            self.bind(scope, as_before=True)

    def _unlist_inner(self) -> None:
        while (scope := self._innermost) is not self.current:
            self.left[scope.a] = scope.shadows_left
            if self.right is not None:
                self.right[scope.b] = scope.shadows_right
            scope.is_listed = False
            self._innermost = scope.outer
