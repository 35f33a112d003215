"""Random choices. Zero is always the simplest, so that a program shrinks well."""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from random import Random
from typing import TypeVar

from .._core.dtype import DType

_T = TypeVar("_T")

# For each class, its usual values and then its awkward ones. There are few usual
# values, so that names often clash and types often agree.
_SCALARS: dict[type, tuple[Sequence[object], Sequence[object]]] = {
    type(None): ([None], [None]),
    bool: ([False, True], [False, True]),
    int: ([0, 1, 2, 3, 4], [-1, -7, 8, 127, -128, 255, 256, 2**31 - 1, -(2**31)]),
    float: ([0.0, 1.0, 0.5, -2.0], [-0.0, 0.1, 1e30, math.inf, -math.inf, math.nan]),
    str: (["x", "y", "z"], ["", "x_1", "if", "a b", "'\"\\\n", "é😀"]),
    bytes: ([b"", b"x"], [b"\x00\xff"]),
    DType: (["int32"], ["bool", "float32", "int64", "uint8", "float16", "int32x4"]),
}
_RESOLUTION = 256
"""The steps of a weighted choice. Hypothesis skews wider ranges towards zero."""
_SCATTER = 157
"""It also favours the ends of a range. An odd factor spreads those over the options."""


class Chooser:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._spare: Random | None = None

    def pick(self, options: Sequence[_T]) -> _T:
        return options[self._random.randrange(len(options))]

    def weighted(self, options: Sequence[_T], weights: Sequence[float]) -> _T:
        if len(set(weights)) == 1:
            return self.pick(options)
        # Hypothesis favours zero, so that must mean the likeliest option.
        order = sorted(range(len(options)), key=lambda index: -weights[index])
        ends = list(accumulate(weights[index] for index in order))
        step = self._random.randrange(_RESOLUTION) * _SCATTER % _RESOLUTION
        # An option that is narrower than a step must still have its chance.
        within = self._random.randrange(_RESOLUTION) / _RESOLUTION
        return options[order[bisect(ends, (step + within) / _RESOLUTION * ends[-1])]]

    def one_in(self, n: int) -> bool:
        return self._random.randrange(n) == n - 1

    def scalar(self, cls: type) -> object:
        return self.pick(_SCALARS[cls][self.one_in(4)])

    @property
    def is_searching(self) -> bool:
        return self._random is self._spare

    @contextmanager
    def searching(self) -> Iterator[None]:
        """Make choices that Hypothesis never sees: a long search would use it up."""
        self._spare = self._spare or Random(self._random.randrange(1 << 16))
        random, self._random = self._random, self._spare
        try:
            yield
        finally:
            self._random = random
