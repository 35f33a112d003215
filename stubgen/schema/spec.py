"""The schema language: one pydantic model for each kind of YAML mapping.

A docstring under a key is what an editor shows for it.
"""

from __future__ import annotations

from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

EXTRA_PREFIX = "x-"
"""Starts a key that is the user's own."""


def _one_or_many(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _type_alone(value: object) -> object:
    return {"type": value} if isinstance(value, str) else value


def _value_alone(value: object) -> object:
    return {"value": value} if isinstance(value, str) else value


def _members_alone(value: object) -> object:
    full = isinstance(value, dict) and isinstance(
        value.get("members", ""), list | dict | None
    )
    return value if full else {"members": value}


def _expecting(what: str) -> WrapValidator:
    """One message for a union, where pydantic would give one for each alternative."""

    def validate(value: object, handler: ValidatorFunctionWrapHandler) -> object:
        try:
            return handler(value)
        except ValidationError:
            raise ValueError(what) from None

    return WrapValidator(validate)


def _empty(kind: type) -> Any:
    return Field(default_factory=kind)


Names = Annotated[
    list[str], BeforeValidator(_one_or_many, json_schema_input_type=str | list[str])
]
Scope = Annotated[
    list[str] | Literal["rest", "all", "none"],
    _expecting("a list of fields such as [body], 'rest', 'all' or 'none'"),
]


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)
    takes_extra: ClassVar[bool] = False
    """It may have keys that start with `x-`. They are read from the tree."""

    @model_validator(mode="before")
    @classmethod
    def _drop_empty_keys(cls, data: object) -> object:
        """`fields:` with nothing after it is as good as absent."""
        if not isinstance(data, dict):
            return {} if data is None else data
        if cls.takes_extra:
            data = {k: v for k, v in data.items() if not k.startswith(EXTRA_PREFIX)}
        if None not in data.values():
            return data
        optional = {field.alias or name for name, field in cls.model_fields.items()}
        optional.discard("default")
        return {k: v for k, v in data.items() if v is not None or k not in optional}


class RefineSpec(Spec):
    """An inherited field, restated. With no `default` or `derive` it is required."""

    takes_extra = True

    type: str | None = None
    """A narrower type than the parent's."""
    default: Any = None
    """A literal, an enum member, or a call such as `UnknownLoc()`."""
    derive: str | None = None
    """A hook call that computes the field, such as `binary_type(a, b)`."""
    doc: str = ""
    """The field's docstring in this type."""


class FieldSpec(Spec):
    """A field. `name: T` is short for `name: {type: T}`."""

    takes_extra = True

    type: str
    """A type as Python spells it: `int`, `list[Expr]`, `Var | None`."""
    doc: str = ""
    """The field's docstring."""
    default: Any = None
    """A literal, an enum member, or a call such as `UnknownLoc()`."""
    derive: str | None = None
    """A hook call that computes the field, such as `binary_type(a, b)`."""
    kw_only: bool = False
    """Keyword-only in `new`."""
    structural: Literal["ignore", "annotation", "def", "def_pattern"] | None = None
    """`ignore`: equality, hashing and passes skip it. `annotation`: only equality and
    hashing do. `def` and `def_pattern`: it defines the variables that it holds."""
    scope: Scope | None = None
    """Where the variables that it defines are visible: in sibling fields, and in the
    `rest` or in `all` of the list that holds this node."""
    exports: bool = False
    """Passes what its items define on to the list that holds this node."""
    location: bool = False
    """It says where the node came from. It is ignored, and needs a default."""
    stored_as: str | None = None
    """Its name in reflection and stored data, where that is not the field's own."""
    renamed_from: Names = _empty(list)
    """Earlier stored names."""
    encoding: Literal["boxed", "inline"] | None = None
    """In JSON: a scalar by index (`boxed`), or an enum's value in place (`inline`)."""


FieldEntry = Annotated[
    FieldSpec, BeforeValidator(_type_alone, json_schema_input_type=str | FieldSpec)
]
RefineEntry = Annotated[
    RefineSpec, BeforeValidator(_type_alone, json_schema_input_type=str | RefineSpec)
]


class TypeSpec(Spec):
    """A node type."""

    takes_extra = True

    doc: str = ""
    """The class's docstring."""
    base: str | None = None
    """The one parent."""
    mixins: Names = _empty(list)
    """Hand-written bases without state, such as `my_ir.mixins.Typed`."""
    key: str | None = None
    """The type key, where it is not `<module>.<Name>`."""
    fields: dict[str, FieldEntry] = _empty(dict)
    """Its own fields, in order."""
    refine: dict[str, RefineEntry] = _empty(dict)
    """Inherited fields, restated with a narrower type, a default or a `derive`."""
    final: bool = False
    """It has no children."""
    abstract: bool = False
    """It has no instances."""
    sealed: bool = False
    """It is abstract, and has children in this package only."""
    kind: Literal["tree", "var", "dag", "singleton"] | None = None
    """How structural equality treats it. Inherited; `tree` at a root."""
    eq: Literal["identity", "structural"] | None = None
    """What `==` and `hash` mean. Inherited; `identity` at a root."""
    refers: str | None = None
    """The node is a use of the variable in this field. Inherited."""
    params: list[str] | None = None
    """The positional parameters of `new`. The other fields are keyword-only."""
    from_: dict[str, str] = Field(default_factory=dict, alias="from")
    """Conversions into this type: source type to hook."""
    check: Names = _empty(list)
    """Hook calls that raise on a bad node, such as `same_dtype(a, b)`."""
    custom_new: str | None = None
    """A hook that gets the class and every field, and builds the node for `new`."""
    methods: dict[str, str] = _empty(dict)
    """Method name to hook."""
    properties: dict[str, str] = _empty(dict)
    """Property name to hook."""
    statics: dict[str, str] = _empty(dict)
    """Static method name to hook."""
    renamed_from: Names = _empty(list)
    """Earlier type keys."""
    payload: str | None = None
    """In JSON: the one field that stands for the whole node, or `none`."""
    syntax: str | None = None
    """Its form in text, as a template such as `$a + $b`."""
    def_syntax: str | None = None
    """A variable's form in text where it is defined, such as `$name: $ty`."""
    precedence: int | None = None
    """How tightly its `syntax` binds. Higher is tighter, and the default is 0."""
    assoc: Literal["left", "right", "none"] | None = None
    """How a chain of forms with one precedence groups. The default is `left`."""


class ViewSpec(Spec):
    """A test on nodes that can stand as a field's type."""

    of: str
    """The type or view that it narrows."""
    doc: str = ""
    """The view's docstring."""
    exact: bool = False
    """It refuses descendants of `of`."""
    where: dict[str, str] = _empty(dict)
    """Field name to the type that the field must hold."""
    equals: dict[str, Any] = _empty(dict)
    """Field name to the value that the field must hold, written as a default is."""
    from_: dict[str, str] = Field(default_factory=dict, alias="from")
    """Conversions into this view, tried before those of `of`: source type to hook."""
    statics: dict[str, str] = _empty(dict)
    """Static method name to hook."""
    syntax: str | None = None
    """Its form in text, as a template such as `$a + $b`."""
    precedence: int | None = None
    """How tightly its `syntax` binds. Higher is tighter, and the default is 0."""
    assoc: Literal["left", "right", "none"] | None = None
    """How a chain of forms with one precedence groups. The default is `left`."""


class VariantSpec(Spec):
    """A named choice of types. `Name: A | B` is short for `Name: {type: A | B}`."""

    type: str
    """The alternatives, as in `Var | Const`."""
    doc: str = ""
    """The alias's docstring."""


class MemberSpec(Spec):
    """A member of an enum. `A: 1` is short for `A: {value: 1}`."""

    value: str | None = None
    """An int or a string. If no member has one, stored data holds their names."""
    doc: str = ""
    """The member's docstring."""


MemberEntry = Annotated[
    MemberSpec, BeforeValidator(_value_alone, json_schema_input_type=str | MemberSpec)
]
_MEMBER_ENTRIES = TypeAdapter(dict[str, MemberEntry])


def _each_member(value: object, handler: ValidatorFunctionWrapHandler) -> object:
    """A mistake in a mapping is reported at its member, and not for the whole union."""
    if isinstance(value, dict):
        return _MEMBER_ENTRIES.validate_python(value)
    return handler(value)


Members = Annotated[
    list[str] | dict[str, MemberEntry],
    _expecting("a list of names, or names with values"),
    WrapValidator(_each_member),
]


class EnumSpec(Spec):
    """An enum. `Name: [A, B]` is short for `Name: {members: [A, B]}`."""

    members: Members
    """Names, or names with their values and docs."""
    doc: str = ""
    """The enum's docstring."""
    key: str | None = None
    """Its key in stored data, where that is not `<module>.<Name>`."""


VariantEntry = Annotated[
    VariantSpec, BeforeValidator(_type_alone, json_schema_input_type=str | VariantSpec)
]
EnumEntry = Annotated[
    EnumSpec,
    BeforeValidator(
        _members_alone,
        json_schema_input_type=list[str] | dict[str, MemberEntry] | EnumSpec,
    ),
]


class ModuleSpec(Spec):
    """A schema file. It becomes one Python module."""

    takes_extra = True

    module: str | None = None
    """The module's name; the file's stem by default."""
    doc: str = ""
    """The module's docstring."""
    uses: Names = _empty(list)
    """Generated packages whose types this file names."""
    extends: str | None = None
    """A module of this package or of a used one. This file gets its own copy of each
    type, view and variant there, and may change them."""
    remove: Names = _empty(list)
    """What `extends` is not to copy: definitions, or parts such as `Let.note`."""
    hooks: str | None = None
    """The hand-written module that holds this file's hooks."""
    sequences: Literal["tuple", "list"] | None = None
    """What the `list[T]` fields that this file declares read as: a `tuple`, by default,
    or a read-only `list`."""
    types: dict[str, TypeSpec] = _empty(dict)
    """Node types."""
    views: dict[str, ViewSpec] = _empty(dict)
    """Tests on nodes."""
    variants: dict[str, VariantEntry] = _empty(dict)
    """Named choices of types."""
    enums: dict[str, EnumEntry] = _empty(dict)
    """Enums."""
    externs: dict[str, str] = _empty(dict)
    """Name to Python class, held as an opaque leaf. `object` takes anything."""


SECTIONS = ("enums", "externs", "types", "views", "variants")
