"""`Cursor`: where in the program a handler's node stands."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from .._core.node import Node
from .._engines.frames import CALL, ORIGINAL, ROW, UP, VALUE, Frame, step_to
from .._engines.parts import parts
from .._engines.paths import Step, spell

Link = tuple[Any, Step]
"""What holds a value, and the step from that to the value."""

_NEARBY = 3
"""How many nodes below a handler's own to look for one that it descends into."""
_OUTSIDE: Any = object()
"""The step to something that a handler made, which has no place in the program."""


class Cursor:
    """Where a handler's node stands. It stays true after the handler has returned."""

    __slots__ = ("_frame", "_places")

    def __init__(self, frame: Frame, places: Places) -> None:
        self._frame = frame
        self._places = places

    @property
    def original(self) -> Any:
        """The node as it was before its children were rewritten."""
        return self._frame[ORIGINAL]

    @property
    def parent(self) -> Node | None:
        """The nearest node above, as it was before the pass; `None` at the root."""
        holders = (holder for holder, _ in self._places.ascend(self._frame))
        return next((holder for holder in holders if isinstance(holder, Node)), None)

    @property
    def path(self) -> str:
        """The way from the root, such as `body.seq[1].value`. It takes time to spell."""
        steps: list[Step] = []
        for _, step in self._places.ascend(self._frame):
            if step is _OUTSIDE:
                steps.clear()
            else:
                steps.append(step)
        return spell(steps[::-1])

    def __repr__(self) -> str:
        return f"<cursor at {self.path or 'the root'}>"


class Places:
    """Finds the places of values, for all the cursors of one run.

    The frames hold most of a path. They lack the way from a handler's node to what it
    passed to `visit` or `descend`, so that is looked for: nearby, then anywhere.
    """

    def __init__(self) -> None:
        self.root: object = None
        self._nearby: dict[int, dict[int, Link]] = {}

    def ascend(self, frame: Frame) -> Iterator[Link]:
        """The links from the value of `frame` up to the root."""
        while frame[UP] is not None:
            chain = [frame]  # It and the lists and maps round it.
            up = frame[UP]
            while up[UP] and up[ROW] is not CALL and not isinstance(up[VALUE], Node):
                chain.append(up)
                up = up[UP]
            if up[ROW] is not CALL:
                yield from map(_link, chain)
                frame = up
                continue
            frame, start = up[UP], up[VALUE]
            # A handler may have put nodes of the program in a list of its own.
            while chain:
                value = chain.pop()[ORIGINAL]
                if value is start or id(value) in self._below(start):
                    yield from map(_link, chain)
                    yield from _follow(self._below(start), value, start)
                    break
            else:
                if isinstance(value, Node) and id(value) in self._anywhere:
                    yield from _follow(self._anywhere, value, self.root)
                    return
                yield start, _OUTSIDE

    def _below(self, start: object) -> dict[int, Link]:
        if id(start) not in self._nearby:
            links = self._nearby[id(start)] = {id(start): (start, None)}
            queue = [(start, 0)]
            for holder, depth in queue:
                for step, child in parts(holder) if depth < _NEARBY else ():
                    if id(child) not in links:
                        links[id(child)] = holder, step
                        queue.append((child, depth + isinstance(child, Node)))
        return self._nearby[id(start)]

    @cached_property
    def _anywhere(self) -> dict[int, Link]:
        """The first occurrence of each value in the program."""
        links: dict[int, Link] = {}
        stack: list[tuple[Any, Link]] = [(self.root, (None, None))]
        while stack:
            value, link = stack.pop()
            if id(value) not in links:
                links[id(value)] = link
                stack += [(child, (value, step)) for step, child in parts(value)[::-1]]
        return links


def _link(frame: Frame) -> Link:
    return frame[UP][VALUE], step_to(frame)


def _follow(links: dict[int, Link], value: object, top: object) -> Iterator[Link]:
    while value is not top:
        yield (link := links[id(value)])
        value = link[0]
