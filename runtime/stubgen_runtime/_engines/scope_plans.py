"""The scope model. A class's `structural`, `scope` and `exports` keys come in; out goes
the order in which to take its fields, and which definitions each of them sees."""

from __future__ import annotations

from dataclasses import dataclass

from .._core.graph import ByClass
from .._core.info import FieldInfo
from .children import LAYOUTS


@dataclass(frozen=True, slots=True)
class Stage:
    """One field's turn."""

    field: FieldInfo
    slot: int
    """Its position among the node's children."""
    sees: tuple[FieldInfo, ...]
    """The earlier fields whose definitions are visible in it, outermost first."""
    binds: bool
    """It has lexical definitions: its own, or those that its items pass on."""
    sees_itself: bool
    """Each of its definitions is visible in what is left of the field."""
    exports: bool
    """Its definitions are visible after the node, in the list that holds the node."""


class Plan:
    """The stages of one class. Fields keep their order, but follow those they see."""

    def __init__(self, cls: type) -> None:
        layout = LAYOUTS[cls]
        self.kind = layout.kind
        self.is_leaf = layout.is_leaf
        self.stages = _stages(layout.fields)
        self.binds = any(stage.binds for stage in self.stages)
        self.exports = any(stage.exports for stage in self.stages)
        defines = self.binds or any(field.structural for field in layout.fields)
        self.is_plain_variable = self.kind == "var" and not defines
        self.is_plain = cls is tuple or (self.kind == "tree" and not defines)
        """Nothing about the class itself has to do with variables or with identity."""
        self.is_flat = self.is_plain and layout.is_node and not layout.branches
        """It is a plain node that holds only leaves."""
        self.let = _let(self.stages) if self.kind == "tree" else None
        """The stage that defines, if the class has one `def`, for its siblings."""
        self.is_repeatable = layout.is_node and (self.is_plain or self.let is not None)
        """Taking it twice defines no pattern twice, which would void memos."""


PLANS = ByClass(Plan)


def _let(stages: list[Stage]) -> Stage | None:
    match [stage for stage in stages if stage.binds or stage.field.structural]:
        case [Stage(binds=True, exports=False) as stage]:
            return stage if stage.field.structural == "def" else None
    return None


def _exports(field: FieldInfo) -> bool:
    return field.exports or field.scope == "rest"


def _is_visible(definitions: FieldInfo, field: FieldInfo) -> bool:
    if isinstance(definitions.scope, tuple) and field.name in definitions.scope:
        return True
    # What a node exports is one sequence, in which later definitions see earlier ones.
    return (
        _exports(definitions) and _exports(field) and definitions.index <= field.index
    )


def _stages(fields: list[FieldInfo]) -> list[Stage]:
    stages: dict[FieldInfo, Stage] = {}
    begun: set[FieldInfo] = set()

    def add(field: FieldInfo) -> None:
        begun.add(field)
        seen = [other for other in fields if _is_visible(other, field)]
        for other in seen:
            if other not in begun:
                add(other)
        stages[field] = Stage(
            field,
            slot=fields.index(field),
            sees=tuple(other for other in stages if other in seen),
            binds=isinstance(field.scope, tuple) or _exports(field),
            sees_itself=field in seen or field.structural == "def_pattern",
            exports=_exports(field),
        )

    for field in fields:
        if field not in begun:
            add(field)
    return list(stages.values())
