"""Guesses which free variables correspond, when they stand only as the keys of maps.

Maps have no order, so this is graph isomorphism. Each variable gets a colour from the
places in which it occurs, and only variables of one colour are tried against each other.
Equality checks every guess, so a guess that is wrong costs only time.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

Hints = dict[int, Any]
"""From the `id` of a variable on the left to its partner on the right."""


class OpenEntry(NamedTuple):
    """An entry of a map whose match is not known."""

    shape: object
    """What it has in common with its match."""
    keys: list[Any]
    """The variables in its key that have no partner."""
    variables: list[Any]
    """All its free variables, in an order that its match shares."""


def next_guesses(
    left: list[OpenEntry], right: list[OpenEntry], known: Hints
) -> Iterator[Hints]:
    """Ways to add to `known`. If any pairing makes the entries match, one leads to it."""
    if any(all(id(key) in known for key in entry.keys) for entry in left):
        yield known
        return
    keys = {id(k): k for entry in left for k in entry.keys if id(k) not in known}
    yield known | keys  # Often the two maps have the very same keys.

    ours, theirs = _colours(left, right, known)
    if Counter(ours.values()) != Counter(theirs.values()):
        return
    classes: dict[int, tuple[list[int], list[Any]]] = defaultdict(lambda: ([], []))
    for key in keys:
        classes[ours[key]][0].append(key)
    for identity, other in {id(v): v for e in right for v in e.variables}.items():
        if theirs[identity] in classes:
            classes[theirs[identity]][1].append(other)
    if forced := {a[0]: b[0] for a, b in classes.values() if len(b) == 1}:
        yield known | forced
        return
    yield known | {x: y for a, b in classes.values() for x, y in zip(a, b)}
    (first, *_), others = min(classes.values(), key=lambda pair: len(pair[1]))
    for other in others:
        yield known | {first: other}


def _colours(
    left: list[OpenEntry], right: list[OpenEntry], known: Hints
) -> tuple[dict[int, int], dict[int, int]]:
    """A colour for the `id` of each variable, refined until no class splits."""
    taken = set(map(id, known.values()))
    ours = {id(v): id(known.get(id(v))) for entry in left for v in entry.variables}
    theirs = {
        id(v): id(v if id(v) in taken else None) for e in right for v in e.variables
    }
    count = 0
    while count != (count := len(set(ours.values()))):
        ours, theirs = _refine(left, ours), _refine(right, theirs)
    return ours, theirs


def _refine(entries: list[OpenEntry], colours: dict[int, int]) -> dict[int, int]:
    places = defaultdict(list)
    for entry in entries:
        whole = hash((entry.shape, *(colours[id(v)] for v in entry.variables)))
        for position, variable in enumerate(entry.variables):
            places[id(variable)].append((whole, position))
    return {key: hash((colours[key], *sorted(places[key]))) for key in colours}
