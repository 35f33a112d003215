"""Pairing the types of two languages by name, and rebuilding a node as its twin."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from enum import Enum
from types import ModuleType
from typing import Any, NoReturn

from .._core import forms
from .._core.node import Node, is_view
from .._core.node_forms import Instance, Viewed
from .._core.plan import PLANS, FieldPlan, Plan, atoms_of
from .._core.sets import is_flags
from .._core.table import enum_info
from .._engines.dispatch import Targets, class_of, name_of
from .._engines.parts import Splice, culprit, refuse_splice
from .._engines.paths import Step
from .._engines.rows import Build, Changes, Row, Table


class TwinTable(Table):
    """The rows that turn the nodes of `source` into those of `target`."""

    def __init__(
        self,
        source: ModuleType,
        target: ModuleType,
        enter: Sequence[Targets],
        leave: Sequence[Targets],
    ) -> None:
        super().__init__(enter, leave)
        self.target = target
        self.sources = classes_of(source)
        self.twins: dict[type, Any] = {}
        self.misfits: dict[type, str] = {}
        """Why each type of the source that has no twin has none."""
        for cls in self.sources:
            twin = getattr(target, cls.__name__, None)
            if issubclass(cls, Enum):
                if twin is not cls and isinstance(twin, type) and enum_info(twin):
                    self.twins[cls] = twin
            elif not cls._info_.abstract:
                if reason := self._misfit(cls, twin):
                    self.misfits[cls] = reason
                else:
                    self.twins[cls] = twin
        self._has_enums = any(issubclass(cls, Enum) for cls in self.twins)

    def faults(self, declared: Container[tuple[str, type]]) -> Iterator[str]:
        """What is sure to go wrong, or may at any time, with these handlers.

        `declared` has the phase and class of those that are not inherited.
        """
        ours, theirs = set(self.sources), set(classes_of(self.target))
        for phase, selector, side, right, wrong in (
            ("enter", self.enter, "source", ours, theirs - ours),
            ("leave", self.leave, "target", theirs, ours - theirs),
        ):
            for target in selector.slots:
                cls = class_of(target)
                if cls in wrong or (
                    (phase, target) in declared and _is_stray(cls, right, ours | theirs)
                ):
                    yield f"{phase} takes nodes of the {side}, not {name_of(target)}"
        holders = [
            (field, atom)
            for cls, twin in self.twins.items()
            if issubclass(cls, Node) and not self.enter.covers(cls)
            for field in _carried(cls, twin)
            for atom in atoms_of(field.info._form)
        ]
        for cls, reason in self.misfits.items():
            if self.enter.for_class(cls) is None:
                fields = (field for field, atom in holders if _can_hold(atom, cls))
                if field := next(fields, None):
                    held = f"{field.info._place} can hold it"
                    yield f"{name_of(cls)} needs a handler: {reason}, and {held}"

    def row_for(self, cls: type, plan: Plan) -> Row | None:
        if cls in self.misfits:
            return self.handled(cls, Row(self._refuse, remembers=True))
        if cls not in self.twins:
            return super().row_for(cls, plan)
        twin = self.twins[cls]
        if plan.info is None:
            row = Row(build=lambda member, changes, blame: _member(twin, member))
        else:
            fields = [field for field in _carried(cls, twin) if self.takes(field)]
            row = self.node_row(plan, fields, _twin_builder(cls, twin, fields))
        row.always_builds = True
        row.enter, row.leave = self.enter.for_class(cls), self.leave.for_class(twin)
        return row

    def container_row(self, container: Any) -> Row:
        row = super().container_row(container)
        if is_flags(container) and any(type(item) in self.twins for item in container):
            row.build, row.always_builds = self._build_set, True
        return row

    def _build_set(self, flags: Any, changes: Changes, blame: list[Step]) -> Any:
        return frozenset(
            _member(self.twins[type(item)], item) if type(item) in self.twins else item
            for item in flags
        )

    def takes(self, field: FieldPlan) -> bool:
        return super().takes(field) or (self._has_enums and not field.is_dtypes)

    def takes_key(self, key: object) -> bool:
        return type(key) in self.twins or super().takes_key(key)

    def _misfit(self, cls: Any, twin: Any) -> str | None:
        if not (isinstance(twin, type) and issubclass(twin, Node)) or is_view(twin):
            return (
                f"{self.target.__name__.rpartition('.')[2]} has no type {cls.__name__}"
            )
        key = twin._info_.key
        if twin._info_.abstract:
            return f"{key} is abstract"
        ours = {field.name for field in cls._info_.fields}
        theirs = {field.name: field for field in twin._info_.fields}
        for name, field in theirs.items():
            if name not in ours and not (field.has_default or field.derived):
                return f"{key} needs the field {name}"
        for compared in PLANS[cls].compared.steps:
            if compared.name not in theirs:
                return f"{key} lacks the field {compared.name}"
        return None

    def _refuse(self, node: Node) -> NoReturn:
        reason = self.misfits[type(node)]
        raise TypeError(f"{node._info_.key} has no twin to become: {reason}")


def classes_of(module: ModuleType) -> list[Any]:
    """The types and enums that a module, or the modules of a package, define."""
    modules = getattr(getattr(module, "_package_", None), "modules", [module])
    return [
        cls
        for each in modules
        for name, cls in vars(each).items()
        if isinstance(cls, type)
        and (cls.__module__, cls.__name__) == (each.__name__, name)
        and ("_declared_" in vars(cls) or enum_info(cls))
    ]


def _carried(cls: type, twin: Any) -> list[FieldPlan]:
    """The fields of `cls` whose values its twin is given."""
    given = {field.name for field in twin._info_.fields if not field.derived}
    return [field for field in PLANS[cls].fields if field.info.name in given]


def _can_hold(atom: forms.Form, cls: type) -> bool:
    """An `Any` field does not count, or no type could ever be left to its parent."""
    if not isinstance(atom, (Instance, Viewed)) or atom.cls is Node:
        return False
    return (
        cls is atom.cls if getattr(atom, "exact", False) else issubclass(cls, atom.cls)
    )


def _is_stray(cls: type, meant: set[Any], languages: set[Any]) -> bool:
    """Whether `cls` is a third language's namesake of one of the classes `meant`.

    A handler for it would never run, unless a field of the languages leads to it.
    """
    if not issubclass(cls, Node) or cls in languages:
        return False
    if not any(other.__name__ == cls.__name__ for other in meant):
        return False
    reached = [each for each in languages if issubclass(each, Node)]
    seen = set(reached)
    for holder in reached:
        if issubclass(holder, cls) or issubclass(cls, holder):
            return False
        below = [child for child in holder.__subclasses__() if not is_view(child)]
        for atom in (a for f in holder._info_.fields for a in atoms_of(f._form)):
            if isinstance(atom, forms.Anything) or getattr(atom, "cls", None) is Node:
                return False
            below += [atom.cls] if isinstance(atom, (Instance, Viewed)) else []
        reached += set(below) - seen
        seen.update(below)
    return True


def _member(twin: Any, member: Enum) -> object:
    if member.name not in twin.__members__:
        raise TypeError(f"{name_of(twin)} has no member {member.name}")
    return twin[member.name]


def _twin_builder(cls: type, twin: Any, fields: Sequence[FieldPlan]) -> Build:
    given = twin._info_._given_fields
    carried = {field.info.name: field.info for field in _carried(cls, twin)}
    slots = {field.name: slot for slot, field in enumerate(given)}

    def build(node: Any, changes: Changes, blame: list[Step]) -> Any:
        values = [
            getattr(node, f.name) if f.name in carried else f.default() for f in given
        ]
        for index, new in changes.items():
            if type(new) is Splice:
                refuse_splice(blame, fields[index].info)
            values[slots[fields[index].info.name]] = new
        try:
            # With every field given, `replace` reads nothing from the blank node.
            return object.__new__(twin)._replace_(*values)
        except Exception:
            changed = {f: value for f, value in zip(given, values) if f.name in carried}
            blame += culprit(changed)
            raise

    return build
