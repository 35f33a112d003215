"""The engine under `structural_map`, `Visitor` and `Mutator`.

A root and two sets of handlers come in; the rewritten root goes out. It knows nothing
of scopes: each distinct node is handled once, and that result stands at every use.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from enum import Enum
from typing import Any, Final, NamedTuple

from .._core.compile import Function
from .._core.frozen import freeze
from .._core.graph import ByClass
from .._core.node import UNSET, Node
from .children import LAYOUTS, Step, children
from .dispatch import Handlers
from .traversal import (
    DEPTH,
    Path,
    Request,
    Task,
    Traversal,
    call_text,
    like_root,
    steps_of,
)


class Skip(Enum):
    """The type of `SKIP`."""

    SKIP = "SKIP"

    def __repr__(self) -> str:
        return "SKIP"


SKIP: Final = Skip.SKIP
"""Returned on entering a node: leave it as it is, and go no further into it."""


class Done(NamedTuple):
    """Returned on entering a node: this is its result."""

    result: object


class Rewrite(Traversal):
    """An `enter` handler returns what to descend into, `SKIP` or `Done`.

    A `leave` handler gets the rebuilt value, and returns the result.
    """

    def __init__(
        self, enter: Handlers, leave: Handlers, *, every: bool, reads_only: bool = False
    ) -> None:
        super().__init__()
        self.enters = ByClass(enter.for_class)
        self.leaves = ByClass(leave.for_class)
        self.quick: dict[type, Callable[[Any], Any] | None] = {}
        """The `leave` handler of each class met so far that has no `enter` handler."""
        self.last_shared: object = UNSET
        """The latest node to be met again, unchanged. Types come in long runs."""
        self.every = every
        self.memo: dict[object, Any] = {}
        self.descents: dict[int, Any] | None = None if reads_only else {}
        """Each variable and dag node is rebuilt once, however often it is handled."""
        self.alive: list[object] = []
        """What the root does not hold, though a memo has its `id`."""
        self.failure: tuple[Exception, object, list[Step]] | None = None
        """The latest error to leave a nested call, with that call's root and trace."""
        targets = [*enter.by_target, *leave.by_target]
        self.nodes_only = all(issubclass(target, Node) for target in targets)

    def apply(self, root: object, *, handle_root: bool = True) -> Any:
        frozen = freeze(root)
        depth = DEPTH if self.nodes_only and not self.every else 0
        with self.locating_errors():
            result = self.run((None, frozen, handle_root), depth)
        return like_root(root, frozen, result)

    def apply_nested(self, root: object, *, handle_root: bool) -> Any:
        """Go on from a handler, with the same memo."""
        frozen = freeze(root)
        self.alive.append(frozen)
        try:
            return like_root(root, frozen, self.run((None, frozen, handle_root), 0))
        except Exception as error:
            self.failure, self.trace = (error, frozen, self.trace), []
            raise

    def start(self, request: Request, stack: list[Task], depth: int) -> Any:
        _, value, handle = request
        cls = type(value)
        layout = LAYOUTS[cls]
        if not handle:
            stack.append(self._descend(value))
        elif layout.is_leaf:
            if self.nodes_only or not (self.enters[cls] or self.leaves[cls]):
                return value
            stack.append(self._handle(value, None))
        elif (key := value if layout.is_own_key else id(value)) in self.memo:
            return self.memo[key]
        else:
            if not self.enters[cls] and _COMPILED[cls] not in (_slowly, _for_variable):
                self.quick[cls] = self.leaves[cls]
                if depth > 0:
                    return _COMPILED[cls](self, value, depth)
            stack.append(self._handle(value, key))
        return None

    def _handle(self, value: Any, key: object) -> Task:
        enter = self.enters[type(value)]
        new = self.call(enter, value) if enter else value
        if new is SKIP or type(new) is Done:
            new = value if new is SKIP else new.result
        else:
            if new is not value:
                new = freeze(new)
                self.alive.append(new)
                if key is not None:
                    self.memo[key] = value  # It stays itself inside its replacement.
            new = yield from self._descend(new)
            if leave := self.leaves[type(new)]:
                new = self.call(leave, new)
        if self.every:
            self.memo.pop(key, None)
        elif key is not None:
            self.memo[key] = new
        return new

    def _descend(self, value: Any) -> Task:
        layout = LAYOUTS[type(value)]
        descents = self.descents if layout.kind in ("var", "dag") else None
        if descents is not None and id(value) in descents:
            return descents[id(value)]
        results = []
        for step, child in children(value):
            # A dtype is stored as text, but is not for a handler of `str` to see.
            is_dtype = layout.dtypes and step in layout.dtypes
            results.append(child if is_dtype else (yield step, child, True))
        new = value if self.descents is None else self.rebuild(value, results)
        if descents is not None:
            descents[id(value)] = new
        return new

    def call(self, handler: Callable[[Any], Any], value: Any) -> Any:
        try:
            return handler(value)
        except Exception as error:
            self.note_failure(error, value)
            raise

    def note_failure(self, error: Exception, value: object) -> None:
        """Join the path inside a nested call to that of the handler which made it."""
        if self.failure and self.failure[0] is error:
            _, root, trace = self.failure
            if (way := _way_to(root, value)) is not None:
                self.trace = trace + way[::-1]


def _way_to(target: object, root: object) -> list[Step] | None:
    queue: deque[tuple[object, Path]] = deque([(root, None)])
    seen = set()
    while queue:
        value, path = queue.popleft()
        if value is target:
            return steps_of(path)
        if id(value) not in seen:
            seen.add(id(value))
            queue.extend((child, (path, step)) for step, child in children(value))
    return None


# The quick way, for when only nodes have handlers and each is handled once.


def _slowly(engine: Rewrite, value: Any, depth: int) -> Any:
    return engine.run((None, value, True), depth)


def _for_variable(engine: Rewrite, variable: Any, depth: int) -> Any:
    known = engine.memo.get(variable, UNSET)
    return _slowly(engine, variable, depth) if known is UNSET else known


def _for_tuple(engine: Rewrite, items: tuple[Any, ...], depth: int) -> Any:
    if not items:
        return items
    if not depth or id(items) in engine.memo:
        return _slowly(engine, items, depth)
    new = None
    for index, item in enumerate(items):
        try:
            result = _COMPILED[type(item)](engine, item, depth - 1)
        except Exception:
            engine.trace.append(index)
            raise
        if result is not item:
            new = new or list(items)
            new[index] = result
    engine.memo[id(items)] = result = items if new is None else tuple(new)
    return result


def _for_class(cls: Any) -> Callable[[Rewrite, Any, int], Any]:
    layout = LAYOUTS[cls]
    if layout.is_leaf:
        return lambda engine, value, depth: value
    if layout.kind not in ("tree", "singleton"):
        is_variable = layout.kind == "var"
        return _for_tuple if cls is tuple else _for_variable if is_variable else _slowly
    code = Function(f"{cls.__name__}.rewrite", ["engine", "node", "depth"])
    key, unset = layout.key("node"), code.bind(UNSET)
    # A node with no handler comes out the same each time. While it is unchanged, the
    # memo only has to bound the work repeated, and every fourth level does for that.
    code.add(
        f"leave = engine.quick.get({code.bind(cls)}, {unset})",
        "if remembers := leave is not None or not depth & 3:",
        f"    if (known := engine.memo.get({key}, {unset})) is not {unset}:",
        "        if known is node: engine.last_shared = node",
        "        return known",
        f"    if not depth or leave is {unset}:",
        "        return engine.run((None, node, True), depth)",
        "new, last = node, engine.last_shared",
    )
    results = {field: f"node.{field.name}" for field in layout.fields}
    for field in layout.branches:
        results[field] = f"r{field.index}"
        code.add(
            f"r{field.index} = x = node.{field.name}",
            "if x is not last:",
            f"    try: r{field.index} = {call_text(code, _COMPILED, 'x')}",
            f"    except Exception: engine.trace.append({code.bind(field)}); raise",
            "" if field.derived else f"    if r{field.index} is not x: new = None",
        )
    given = (field for field in cls._info_.fields if not field.derived)
    arguments = (results[f] if f in layout.branches else unset for f in given)
    code.add(
        "if new is None:",
        f"    if {key} in engine.memo: return engine.memo[{key}]",
        f"    try: new = node._replace_({', '.join(arguments)})",
        f"    except Exception: engine.blame(node, [{', '.join(results.values())}]); raise",
        "elif not remembers: return node",
        "if leave is not None:",
        "    try: new = leave(new)",
        "    except Exception as error: engine.note_failure(error, new); raise",
        f"engine.memo[{key}] = new",
        "return new",
    )
    return code.compile()


_COMPILED = ByClass(_for_class)
