"""Counts work, for tests of growth that must not depend on a clock."""

import inspect
import sys
from contextlib import contextmanager


def calls(function):
    """How many functions, Python's and C's, a call of `function` enters."""
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += event in ("call", "c_call")

    sys.setprofile(note)
    try:
        function()
    finally:
        sys.setprofile(None)
    return count


@contextmanager
def few_frames(room=150):
    """Lower the recursion limit, so that a small input shows what uses Python's stack."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + room)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def is_linear(prepare, size=100):
    """Whether four times the size takes under six times the calls.

    `prepare(size)` builds the input, and returns the function whose calls count.
    """
    prepare(size)()  # Plans are made on first use.
    small, large = calls(prepare(size)), calls(prepare(4 * size))
    return large < 6 * small
