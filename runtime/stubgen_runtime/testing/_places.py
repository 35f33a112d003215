"""Where a random value is to go, and what is settled about a node before it is built."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from .._core.info import FieldInfo
from .._core.node import Node
from ._recipes import Argument, Recipe

Region = Literal["def", "def_pattern", "listed"] | None
"""How variables are defined in a place. `listed` ends at the first node."""


class Place(NamedTuple):
    """Where a value is to go."""

    size: int
    visible: tuple[Node, ...]
    region: Region
    defined: list[Node]
    """Gathers what the region defines."""
    rest: list[Node]
    """Gathers what nodes define for the rest of their list."""
    in_order: bool = False
    """Later items of a list see what the region defined in earlier ones."""
    top: tuple[Node, ...] | None = None
    """What is visible where the list begins that takes `scope: all` definitions from
    here. The fields of such a variable see no more than that."""

    @property
    def visible_at_top(self) -> tuple[Node, ...]:
        return self.visible if self.top is None else self.top


class Filled(NamedTuple):
    value: Any
    place: Place


class Draft(NamedTuple):
    """A node of which only the class and the `scope: all` definitions are settled."""

    recipe: Recipe
    definitions: dict[FieldInfo, Filled]
    lists: dict[FieldInfo, list[Draft | None]]
    """The items of the lists that it exports. `None` is an item that is still open."""
    variables: tuple[Node, ...]


def variables_of(drafts: Sequence[Draft | None]) -> tuple[Node, ...]:
    return tuple(variable for draft in drafts if draft for variable in draft.variables)


def region_of(recipe: Recipe, argument: Argument, outer: Region) -> Region:
    """The region of a field, given that of its node."""
    structural = argument.field.structural
    if structural in ("ignore", "annotation"):
        return None
    if outer == "def_pattern":
        return outer
    if argument.stage and argument.stage.defines:
        return "def" if structural == "def" else "def_pattern"
    if argument.index:
        return "listed"
    is_inside = outer == "def" and recipe.info.kind != "var"
    return "def" if is_inside and not structural else None
