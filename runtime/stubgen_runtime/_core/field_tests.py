"""What a field may hold, as plain data, and the one function that applies it.

Each `Form` has a `Test`. `passes` interprets it, and `_allocate` writes it as source.

| `op`       | A value passes if                                                  |
|------------|--------------------------------------------------------------------|
| `exact`    | its class is `cls`                                                 |
| `instance` | it is an instance of `cls`                                         |
| `either`   | it passes one of `parts`                                           |
| `list`     | its class is `cls` (`tuple` if `None`); items pass `parts[0]`      |
| `set`      | it is a `frozenset`, whose items pass `parts[0]` and are no NaN    |
| `tuple`    | it is a plain tuple with one item for each of `parts`, which passes |
| `dict`     | it is a `FrozenMap`; keys pass `parts[0]`, and values `parts[1]`   |
| `dtype`    | it is a plain `str` that names a dtype                             |
| `frozen`   | `freeze` leaves it as it is                                        |
| `view`     | it meets the `Demands` that `function()` gives                     |
| `equals`   | it is structurally equal to what `function()` gives                |
| `call`     | `function(value)` is true                                          |

`view` and `equals` hold a function because a view may name itself, and a pinned value
may be a node whose class is still being read. It gives an equal result every time.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import partial
from types import NoneType
from typing import Any, Literal

from .._backend import native
from .dtype import is_dtype
from .frozen import FrozenMap, freeze
from .sets import is_flags

Op = Literal[
    "exact",
    "instance",
    "either",
    "list",
    "set",
    "tuple",
    "dict",
    "dtype",
    "frozen",
    "view",
    "equals",
    "call",
]


@dataclass(frozen=True, slots=True, eq=False)
class Test:
    op: Op
    cls: Any = None
    parts: tuple[Test, ...] = ()
    function: Any = None


@dataclass(frozen=True, slots=True, eq=False)
class Demands:
    """All that a view asks of a node, with what the views that it narrows ask."""

    of: Test
    """An `exact` or an `instance` test."""
    fields: tuple[tuple[str, Test], ...]
    """Attributes and their tests. One attribute may have several."""
    recursive: bool
    """They lead back to this view, so the test goes as deep as the node."""


def passes(test: Test, value: Any, search: _Search | None = None) -> bool:
    """Whether a field with this test may hold `value` exactly as it is."""
    match test.op:
        case "instance":
            return isinstance(value, test.cls)
        case "exact":
            return type(value) is test.cls
        case "view":
            demands = test.function()
            if not demands.recursive:
                return _meets(demands, value, search)
            return (search.guess if search else _Search().run)(demands, value)
        case "either":
            for part in test.parts:
                if passes(part, value, search):
                    return True
            return False
        case "list":
            is_list = type(value) is (test.cls or tuple)
            return is_list and _all_pass(test.parts[0], value, search)
        case "set":
            return is_flags(value) and _all_pass(test.parts[0], value, search)
        case "tuple":
            return (
                type(value) is tuple
                and len(value) == len(test.parts)
                and all(passes(*pair, search) for pair in zip(test.parts, value))
            )
        case "dict":
            return (
                type(value) is FrozenMap
                and _all_pass(test.parts[0], value, search)
                and _all_pass(test.parts[1], value.values(), search)
            )
        case "dtype":
            return type(value) is str and is_dtype(value)
        case "frozen":
            return _is_frozen(value)
        case "equals":
            return _equals(test.function(), value)
        case "call":
            return bool(test.function(value))


def predicate(test: Test) -> Callable[[Any], bool]:
    """`passes` for one test. A view's demands are looked up once, and not at each call."""
    if native:
        return native.predicate(test)
    if test.op == "view" and not (demands := test.function()).recursive:
        return partial(_meets, demands)
    return partial(passes, test)


def _all_pass(test: Test, values: Any, search: _Search | None) -> bool:
    for value in values:
        if not passes(test, value, search):
            return False
    return True


def _meets(demands: Demands, node: object, search: _Search | None = None) -> bool:
    if not passes(demands.of, node):
        return False
    for name, test in demands.fields:
        held = search.read(node, name) if search else getattr(node, name)
        if not passes(test, held, search):
            return False
    return True


def _is_frozen(value: object) -> bool:
    try:
        return freeze(value) is value
    except ValueError:
        return False


def _equals(pinned: object, value: object) -> bool:
    if type(pinned) in (NoneType, bool, int, str, bytes) or isinstance(pinned, Enum):
        return type(value) is type(pinned) and value == pinned
    from .._engines.equal import structural_equal

    return structural_equal(pinned, value)


class _Search:
    """Tests a recursive view on an explicit stack, and each shared node only once.

    A node is first tried on the guess that the nodes below it pass. If it fails even
    so, that is final. Otherwise those are settled, and then it is tried again.
    """

    def __init__(self) -> None:
        self.verdicts: dict[tuple[Demands, int], bool] = {}
        self.guessed: list[tuple[Demands, object]] = []
        self.held: dict[tuple[int, str], object] = {}

    def run(self, demands: Demands, root: object) -> bool:
        stack = [(demands, root)]
        while stack:
            wanted, node = stack[-1]
            if (wanted, id(node)) in self.verdicts:
                stack.pop()
                continue
            self.guessed.clear()
            verdict = _meets(wanted, node, self)
            if verdict and self.guessed:
                stack += self.guessed
            else:
                self.verdicts[wanted, id(node)] = verdict
        return self.verdicts[demands, id(root)]

    def guess(self, demands: Demands, node: object) -> bool:
        if (demands, id(node)) not in self.verdicts:
            self.guessed.append((demands, node))
        return self.verdicts.get((demands, id(node)), True)

    def read(self, node: object, name: str) -> object:
        # A native node gives a new object at each read, which would have a new `id`.
        return self.held.setdefault((id(node), name), getattr(node, name))
