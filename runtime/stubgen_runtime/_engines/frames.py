"""The stack frames of `rewrite`'s loop, and the path in the program that they give."""

from __future__ import annotations

from collections import deque
from typing import Any, Final

from .locations import note_location
from .parts import parts
from .paths import Step, locate
from .rows import Row

Frame = tuple[Any, ...]
"""A value in progress: the frame above, its position there, the value as it was met and
as it is now, and its row. The rest is the loop's own state to go back to.

Frames are linked and never altered, so keeping one keeps a whole path at no cost.
"""
UP: Final = 0
INDEX: Final = 1
ORIGINAL: Final = 2
VALUE: Final = 3
ROW: Final = 4

CALL = Row()
"""The row of a frame that stands for a handler, whose argument is the frame's value.
Below it lies whatever the handler passed to `visit` or `descend`."""


def step_to(frame: Frame) -> Step:
    """The step from the frame above."""
    up = frame[UP]
    if up is None or frame[ROW] is CALL:
        return None
    step: Step = up[ROW].step(up[VALUE], frame[INDEX])
    return step


def explain(error: Exception, frame: Frame | None, blame: list[Step]) -> None:
    """Give `error` the path to `frame` and on by `blame`, and the nearest location."""
    frames = []
    while frame is not None:
        frames.append(frame)
        frame = frame[UP]
    locate(error, _path(frames[::-1], blame))
    note_location(error, (frame[ORIGINAL] for frame in frames))


def _path(frames: list[Frame], blame: list[Step]) -> list[Step]:
    """It ends early, at a handler that went on with something of its own making."""
    steps = []
    for frame in frames:
        if frame[UP] is None or frame[UP][ROW] is not CALL:
            steps.append(step_to(frame))
        elif (way := _way_to(frame[ORIGINAL], frame[UP][VALUE])) is not None:
            steps += way
        else:
            return steps
    return steps + blame


def _way_to(target: object, root: object) -> list[Step] | None:
    """The shortest path from `root` to `target`."""
    queue: deque[tuple[object, Any]] = deque([(root, None)])
    seen = {}
    while queue:
        value, link = queue.popleft()
        if value is target:
            steps = []
            while link:
                link, step = link
                steps.append(step)
            return steps[::-1]
        if id(value) not in seen:
            seen[id(value)] = value
            queue.extend((child, (link, step)) for step, child in parts(value))
    return None
