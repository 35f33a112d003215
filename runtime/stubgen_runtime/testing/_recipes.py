"""How to build one class of node: its fields, in the order that its plan gives."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .._core.forms import Form
from .._core.info import FieldInfo, TypeInfo
from .._core.node_forms import Instance, Viewed
from .._core.plan import PLANS, atoms_of
from .._core.stages import Stage

NODE_FORMS = Instance, Viewed


@dataclass(frozen=True, eq=False)
class Argument:
    """A field that `new` takes."""

    field: FieldInfo
    form: Form
    stage: Stage | None
    """`None` for an ignored field."""
    index: Stage | None
    """The stage of a derived field that defines the variables which this one lists."""

    @property
    def definer(self) -> Stage | None:
        """The stage that says where its variables are visible."""
        return self.index or self.stage

    @property
    def sees_itself(self) -> bool:
        if self.stage and self.index:
            return self.index.slot in self.stage.sees
        return bool(self.stage and self.stage.sees_itself)


@dataclass(frozen=True, eq=False)
class Recipe:
    """A class to build, with its fields as some view narrows or pins them."""

    info: TypeInfo
    forms: dict[FieldInfo, Form]
    """The fields that `new` takes, in stored order."""
    variable_fields: frozenset[FieldInfo]
    """Those that can hold nothing but one variable."""
    height: float
    """That of the smallest node of the class."""
    weight: float

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        return PLANS[self.info.cls].children.stages

    @cached_property
    def arguments(self) -> list[Argument]:
        """Definitions come before the fields that see them, and ignored fields last."""
        stages = {stage.field: stage for stage in self.stages}
        indexes = {
            name: stage
            for stage in reversed(self.stages)
            if stage.defines and (hook := stage.field._declared.derive)
            for name in hook.fields
        }

        def turn(argument: Argument) -> int:
            own = filter(None, (argument.stage, argument.index))
            return min(map(self.stages.index, own), default=len(stages))

        arguments = (
            Argument(field, form, stages.get(field), indexes.get(field.name))
            for field, form in self.forms.items()
        )
        return sorted(arguments, key=turn)

    @cached_property
    def defines(self) -> bool:
        return any(stage.defines for stage in self.stages)

    @property
    def hoists(self) -> bool:
        return PLANS[self.info.cls].hoists

    @cached_property
    def needs(self) -> list[Form]:
        """The variables that must be visible outside it, for it to be built as a use."""
        return [
            argument.form
            for argument in self.arguments
            if argument.field in self.variable_fields and not argument.field.has_default
            if not self.defines and not (argument.stage and argument.stage.sees)
        ]

    @cached_property
    def suspects(self) -> list[FieldInfo]:
        """The fields that a hook may have objected to."""
        derives = (field._declared.derive for field in self.info.fields)
        hooks = [*self.info._checks, *filter(None, derives)]
        read = {name for hook in hooks for name in hook.fields}
        return [field for field in self.forms if field.name in read] or [*self.forms]

    @cached_property
    def grows(self) -> list[FieldInfo]:
        """The fields among which a node's size is shared out."""
        return [
            field
            for field, form in self.forms.items()
            if not field.structural and field not in self.variable_fields
            if any(isinstance(atom, NODE_FORMS) for atom in atoms_of(form))
            # A default such as a type is a detail; `[]` or `None` is a part left out.
            if not field.has_default or not isinstance(form, NODE_FORMS)
        ]

    @cached_property
    def shares(self) -> dict[FieldInfo, float]:
        """Each one's part of the size. A field that sees definitions gets more."""
        seeing = {stage.field for stage in self.stages if stage.sees}
        parts = {field: 2 if field in seeing else 1 for field in self.grows}
        return {field: part / sum(parts.values()) for field, part in parts.items()}

    @cached_property
    def is_use(self) -> bool:
        """It is a located use, whether or not the schema says so with `refers`."""
        return bool(self.needs and (self.info.refers or not self.grows))

    @cached_property
    def is_literal(self) -> bool:
        has_content = not all(field.has_default for field in self.forms)
        return has_content and not (self.grows or self.needs)
