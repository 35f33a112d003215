"""The plan of a class: what each of its fields is to every engine and format.

A plan is plain data, worked out once from the class's `TypeInfo`. No other module
decides which fields are children, which are stored inline, or where a definition is
visible.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from . import forms
from .containers import is_container_class
from .frozen import LISTS, FrozenList, FrozenMap
from .graph import ByClass, reader
from .info import FieldInfo, TypeInfo
from .node import Node
from .stages import Stage, stages_of
from .table import Kind

Shape = Literal["leaf", "list", "map", "container"] | Kind
"""How a value comes apart. A `list` is a tuple or a `FrozenList`, a `map` is a
`FrozenMap`, and a `container` is any other collection, which is a leaf unless it holds
a node."""

Role = Literal["leaf", "opaque", "child"]
"""A `leaf` field holds a scalar, a dtype, an enum member or a set of these. An `opaque`
one may also hold an extern. Only a `child` can hold a node, a list or a map."""


@dataclass(frozen=True, slots=True, eq=False)
class Opaque:
    """An extern's value that would otherwise be taken for a node or a container.

    `Route.read` wraps such a value, so that every engine finds a leaf there.
    """

    value: Any


@dataclass(frozen=True, slots=True, eq=False)
class FieldPlan:
    """What one field holds, and how it is stored."""

    info: FieldInfo
    role: Role
    is_inline: bool
    """JSON holds the value itself, and not the index of another entry."""
    holds_dtypes: bool
    """Somewhere in its type is a dtype, which it holds as a plain `str`."""
    is_dtypes: bool
    """It holds dtypes, in containers or not, and nothing else but `None`."""
    holds_externs: bool
    holds_sets: bool
    is_restacked: bool
    """It holds a set or a `FrozenList`, for which stored data has a tuple."""


@dataclass(frozen=True, slots=True, eq=False)
class Route:
    """The fields of a class that some engines take, and their order."""

    fields: tuple[FieldPlan, ...]
    """In stored order."""
    steps: tuple[FieldInfo, ...]
    """The same fields, as paths name them."""
    read: Callable[[Any], Sequence[Any]]
    """Gives their values, with an `Opaque` round any extern that needs one."""
    stages: tuple[Stage, ...]
    """The same fields, in the order that the scopes call for."""
    turns: tuple[int, ...]
    """For each field, its position among the stages. Empty if the orders agree."""
    has_pattern: bool
    is_plain: bool
    """No field defines a variable or passes a definition on, and none is an annotation."""


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """How the values of one class come apart. Every class has one, `int` included."""

    shape: Shape
    info: TypeInfo | None
    """`None` unless the class is that of a node. Then all that follows is empty."""
    fields: tuple[FieldPlan, ...]
    """Every field, ignored ones too. Copies and stored formats take these."""
    children: Route
    """What walks, rewrites and the scope functions take: all but ignored fields."""
    compared: Route
    """What equality and hashing take: the children, less annotations."""
    exports: bool
    """It may define variables for the list that holds it."""
    hoists: bool
    """Some of those may be visible in the whole of that list, by `scope: all`."""


def plan_of(cls: Any) -> Plan:
    """Work out a plan. `PLANS[cls]` does so once for each class."""
    info = cls._info_ if issubclass(cls, Node) else None
    fields = tuple(_field_plan(info, field) for field in info.fields) if info else ()
    children = _route([f for f in fields if f.info.structural != "ignore"])
    compared = [f for f in children.fields if f.info.structural != "annotation"]
    return Plan(
        shape=info.kind if info else _shape(cls),
        info=info,
        fields=fields,
        children=children,
        compared=_route(compared),
        exports=any(stage.exports for stage in children.stages),
        hoists=any(stage.hoists for stage in children.stages),
    )


PLANS = ByClass(plan_of)


def _shape(cls: Any) -> Shape:
    if hasattr(cls, "_declared_"):
        # If it were taken for a leaf, every engine would quietly give wrong results.
        runtime = cls.shallow_copy.__module__.partition("._core.")[0]
        runtime = "tvm_ffi" if hasattr(cls, "__chandle__") else runtime
        raise TypeError(
            f"{cls.__qualname__} is a node of another runtime; use {runtime}"
        )
    if cls in (*LISTS, FrozenMap):
        return "map" if cls is FrozenMap else "list"
    return "container" if is_container_class(cls) else "leaf"


def _field_plan(owner: TypeInfo, field: FieldInfo) -> FieldPlan:
    atoms = list(atoms_of(field._form))
    values = [a for a in atoms if not (type(a) is forms.Scalar and a.admits(None))]
    inner = list(_forms_in(field._form))
    holds_sets = any(isinstance(form, forms.SetOf) for form in inner)
    holds_lists = any(getattr(form, "stored_as", None) is FrozenList for form in inner)
    return FieldPlan(
        field,
        role=_role(field._form),
        is_inline=_is_inline(owner, field),
        holds_dtypes=any(isinstance(atom, forms.DTypeName) for atom in atoms),
        is_dtypes=bool(values) and all(type(v) is forms.DTypeName for v in values),
        holds_externs=any(isinstance(atom, forms.Extern) for atom in atoms),
        holds_sets=holds_sets,
        is_restacked=holds_sets or holds_lists,
    )


def _role(form: forms.Form) -> Role:
    leaves = forms.Scalar, forms.DTypeName, forms.Member, forms.SetOf
    others = [
        other for other in forms.alternatives(form) if not isinstance(other, leaves)
    ]
    if all(isinstance(other, forms.Extern) for other in others):
        return "opaque" if others else "leaf"
    return "child"


def _is_inline(owner: TypeInfo, field: FieldInfo) -> bool:
    form = field._form
    if field.encoding:
        return field.encoding == "inline"
    if owner.payload == field.name and isinstance(form, (forms.Scalar, forms.Member)):
        return form.cls is not bytes
    if isinstance(form, forms.Scalar):
        return form.cls in (bool, int, float)
    return isinstance(form, forms.DTypeName)


def atoms_of(form: forms.Form) -> Iterator[forms.Form]:
    """The forms inside `form` that are neither containers nor Variants."""
    return (inner for inner in _forms_in(form) if _parts_of(inner) is None)


def _forms_in(form: forms.Form) -> Iterator[forms.Form]:
    yield form
    for part in _parts_of(form) or ():
        yield from _forms_in(part)


def _parts_of(form: forms.Form) -> Sequence[forms.Form] | None:
    match form:
        case forms.ListOf(item=item) | forms.SetOf(item=item):
            return (item,)
        case forms.DictOf(key=key, value=value):
            return key, value
        case forms.TupleOf(items=parts) | forms.OneOf(alternatives=parts):
            return parts
    return None


def _route(fields: list[FieldPlan]) -> Route:
    steps = tuple(field.info for field in fields)
    stages = stages_of(steps)
    slots = [stage.slot for stage in stages]
    return Route(
        tuple(fields),
        steps,
        read=_reader(fields),
        stages=stages,
        turns=() if slots == sorted(slots) else tuple(map(slots.index, sorted(slots))),
        has_pattern=any(field.structural == "def_pattern" for field in steps),
        is_plain=not any(f.structural or f.scope or f.exports for f in steps),
    )


def _reader(fields: list[FieldPlan]) -> Callable[[Any], Sequence[Any]]:
    names = [field.info.name for field in fields]
    if any(field.holds_externs for field in fields):
        return lambda node: [
            hide(field.info._form, value) if field.holds_externs else value
            for field, name in zip(fields, names)
            for value in [getattr(node, name)]
        ]
    return reader(names)


def hide(form: forms.Form, value: Any) -> Any:
    """`value`, with an `Opaque` round each extern in it that is not a leaf anyway."""
    match form:
        case forms.Extern():
            return value if _is_leaf_class(type(value)) else Opaque(value)
        case forms.OneOf():
            fitting = alternative_for(form, value)
            return hide(fitting, value) if fitting else value
        case forms.ListOf():
            return _keep(value, tuple(hide(form.item, item) for item in value))
        case forms.TupleOf():
            return _keep(value, tuple(map(hide, form.items, value)))
        case forms.DictOf():
            keys = hide(forms.ListOf(form.key), old_keys := tuple(value))
            items = hide(forms.ListOf(form.value), old := tuple(value.values()))
            same = keys is old_keys and items is old
            return value if same else FrozenMap(zip(keys, items))
    return value


def alternative_for(variant: forms.OneOf, value: object) -> forms.Form | None:
    """The alternative that a stored value belongs to, if any admits it."""
    # An extern such as `object` admits nodes too, as `str` does dtypes.
    fitting = (form for form in variant.alternatives if form.admits(value))
    form = min(
        fitting,
        key=lambda f: isinstance(f, forms.Extern) - isinstance(f, forms.DTypeName),
        default=None,
    )
    return alternative_for(form, value) if isinstance(form, forms.OneOf) else form


def _is_leaf_class(cls: type) -> bool:
    return not hasattr(cls, "_declared_") and PLANS[cls].shape == "leaf"


def _keep(old: Any, new: tuple[Any, ...]) -> Any:
    return old if all(x is y for x, y in zip(old, new)) else type(old)(new)


def reveal(field: FieldPlan, value: Any) -> Any:
    """A value for `field`, less the `Opaque` wrappers that `Route.read` put in it."""
    return _reveal(value, _nesting(field.info._form)) if field.holds_externs else value


def _nesting(form: forms.Form) -> int:
    """How many containers deep an extern can lie."""
    match form:
        case forms.ListOf(item=item):
            return 1 + _nesting(item)
        case forms.DictOf(key=key, value=value):
            return 1 + max(_nesting(key), _nesting(value))
        case forms.TupleOf(items=parts) | forms.OneOf(alternatives=parts):
            return isinstance(form, forms.TupleOf) + max(
                map(_nesting, parts), default=0
            )
    return 0


def _reveal(value: Any, depth: int) -> Any:
    if type(value) in LISTS and depth:
        return type(value)(_reveal(item, depth - 1) for item in value)
    if type(value) is FrozenMap and depth:
        return FrozenMap(_reveal(entry, depth) for entry in value.items())
    return reveal_leaf(value)


def reveal_leaf(leaf: Any) -> Any:
    return leaf.value if type(leaf) is Opaque else leaf
