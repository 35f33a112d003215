"""Each field's place in the scopes, from its `structural`, `scope` and `exports` keys."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .info import FieldInfo


@dataclass(frozen=True, slots=True, eq=False)
class Stage:
    """One field's turn, when the fields of a node are taken in the order of its scopes."""

    field: FieldInfo
    slot: int
    """Its position among the fields of the route, in stored order."""
    sees: tuple[int, ...]
    """The slots of the earlier stages whose definitions it sees, outermost first."""
    binds: bool
    """It has lexical definitions: its own, or those that its items pass on."""
    sees_itself: bool
    """Each of its definitions is visible in what is left of the field."""
    exports: bool
    """Its definitions are visible after the node, in the list that holds the node."""
    hoists: bool
    """Its definitions are visible in the whole of that list. For a list that passes
    definitions on, this holds of those that its items make with `scope: all`."""
    defines_all: bool
    """It is itself a `def` field with `scope: all`."""

    @property
    def defines(self) -> bool:
        """The variables in it are definitions, and are visible somewhere."""
        field = self.field
        return field.structural in ("def", "def_pattern") and field.scope != "none"


def stages_of(fields: Sequence[FieldInfo]) -> tuple[Stage, ...]:
    """The fields in their order, except that each comes after those that it sees."""
    stages: dict[FieldInfo, Stage] = {}
    begun: set[FieldInfo] = set()

    def add(field: FieldInfo) -> None:
        begun.add(field)
        seen = [other for other in fields if _is_visible(other, field)]
        for other in seen:
            if other not in begun:
                add(other)
        is_all = "all" in _reach(field)
        stages[field] = Stage(
            field,
            slot=fields.index(field),
            sees=tuple(stage.slot for stage in stages.values() if stage.field in seen),
            binds=isinstance(field.scope, tuple) or _exports(field) or is_all,
            sees_itself=field in seen or field.structural == "def_pattern",
            exports=_exports(field) or is_all,
            hoists=is_all or field.exports,
            defines_all=is_all,
        )

    for field in fields:
        if field not in begun:
            add(field)
    return tuple(stages.values())


def _reach(field: FieldInfo) -> set[str]:
    """The words of a field's `scope` that name no sibling, such as `rest`."""
    if not isinstance(field.scope, tuple):
        return {field.scope} if field.scope else set()
    return set(field.scope) - {sibling.name for sibling in field.owner._info_.fields}


def _exports(field: FieldInfo) -> bool:
    return field.exports or "rest" in _reach(field)


def _is_visible(definitions: FieldInfo, field: FieldInfo) -> bool:
    """Whether `field` must wait for these. What `scope: all` defines is there already."""
    reach = _reach(definitions)
    if "all" in reach:
        return False
    if isinstance(definitions.scope, tuple) and field.name in (
        set(definitions.scope) - reach
    ):
        return True
    # What a node exports is one sequence, in which later definitions see earlier ones.
    return (
        _exports(definitions) and _exports(field) and definitions.index <= field.index
    )
