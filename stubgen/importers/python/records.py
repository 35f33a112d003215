"""One view of dataclasses and attrs classes, which are both called records here."""

from __future__ import annotations

import dataclasses
import enum
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeGuard

from .lookup import is_class
from .notes import title
from .source import class_body, clean_doc, is_standard

REQUIRED: Any = object()
"""In place of a default."""
_TABLES = "__dataclass_fields__", "__attrs_attrs__"
_MAKERS = {"attr", "attrs"}
_MAKERS_OWN = {
    "__annotate__",
    "__annotate_func__",
    "__attrs_init__",
    "__class_getitem__",
}


@dataclass(frozen=True, eq=False)
class Attribute:
    """A field, as one class declares it. The classes that inherit it share the object."""

    owner: type
    name: str
    annotation: object
    default: Any = REQUIRED
    factory: Callable[[], object] | None = None
    convert: Callable[[Any], object] | None = None
    init: bool = True
    kw_only: bool = False
    compared: bool = True
    doc: str = ""
    remarks: tuple[str, ...] = ()
    """What it does that a schema cannot."""

    @property
    def subject(self) -> str:
        return f"{title(self.owner)}.{self.name}"


def is_record(cls: object) -> TypeGuard[type]:
    """A plain subclass of a record is one too, since it has the same fields."""
    return isinstance(cls, type) and not _is_standard(cls) and bool(_decorated(cls))


def is_enum(cls: object) -> TypeGuard[type[enum.Enum]]:
    """Those of the standard library stay what they are."""
    return (
        isinstance(cls, enum.EnumType)
        and len(cls) > 0
        and not is_standard(cls.__module__)
    )


def _is_standard(cls: type) -> bool:
    # Before Python 3.12, `make_dataclass` leaves its classes in `types`.
    return is_standard(cls.__module__) and cls.__module__ != "types"


def _decorated(cls: type) -> list[type]:
    if issubclass(cls, enum.Enum):
        return []
    return [each for each in cls.__mro__ if not vars(each).keys().isdisjoint(_TABLES)]


@cache
def attributes(cls: type) -> dict[str, Attribute]:
    """Every field, in the record's order. Any other class has none."""
    decorated = _decorated(cls)
    if not decorated:
        return {}
    if decorated[0] is not cls:
        return attributes(decorated[0])
    above = [attributes(each) for each in decorated[1:]]
    found = {}
    if "__attrs_attrs__" in vars(cls):
        for each in vars(cls)["__attrs_attrs__"]:
            shared = (t[each.name] for t in above if each.inherited and each.name in t)
            found[each.name] = next(shared, None) or _from_attrs(cls, each)
        return found
    for name, each in vars(cls)[_TABLES[0]].items():
        if each._field_type.name != "_FIELD_CLASSVAR":
            sharing = (
                table[name]
                for parent, table in zip(decorated[1:], above)
                if vars(parent).get(_TABLES[0], {}).get(name) is each
            )
            found[name] = next(sharing, None) or _from_dataclass(cls, name, each)
    return found


def _from_dataclass(cls: type, name: str, field: Any) -> Attribute:
    passed_only = field._field_type.name == "_FIELD_INITVAR"
    remark = "is an ignored field: a schema has no InitVar"
    missing, default = dataclasses.MISSING, field.default
    # A dataclass takes an inherited method of the field's name for its default.
    is_method = inspect.isfunction(default) or isinstance(default, property)
    if is_method and any(vars(b).get(name) is default for b in cls.__mro__[1:]):
        is_field = any(name in attributes(base) for base in cls.__bases__)
        default = default if is_field else missing
    return Attribute(
        cls,
        name,
        _annotation(cls, name, field.type),
        default=REQUIRED if default is missing else default,
        factory=None if field.default_factory is missing else field.default_factory,
        init=field.init,
        kw_only=field.kw_only is True,
        compared=field.compare and not passed_only,
        doc=clean_doc(getattr(field, "doc", "")) or class_body(cls).docs.get(name, ""),
        remarks=(remark,) * passed_only,
    )


def _from_attrs(cls: type, field: Any) -> Attribute:
    default, factory = field.default, None
    if repr(type(default)).endswith("_Nothing'>"):
        default = REQUIRED
    elif type(default).__name__ == "Factory" and hasattr(default, "takes_self"):
        default, factory = REQUIRED, default.factory
    alias = getattr(field, "alias", None) or field.name
    remarks = {
        "has lost its converter; 'custom_new' can run it": field.converter,
        "has lost its validator; 'check' can run it": _tests_more(field.validator),
        "is compared as it is, and not by its key": getattr(field, "eq_key", None),
        f"is passed by its own name, and not as {alias}": field.init
        and alias.lstrip("_") != field.name.lstrip("_"),
    }
    return Attribute(
        cls,
        field.name,
        _annotation(cls, field.name, Any if field.type is None else field.type),
        default=default,
        factory=factory,
        convert=getattr(field.converter, "converter", field.converter),
        init=field.init,
        kw_only=field.kw_only,
        compared=field.eq,
        doc=class_body(cls).docs.get(field.name, ""),
        remarks=tuple(remark for remark, applies in remarks.items() if applies),
    )


def _tests_more(validator: Any) -> bool:
    """Whether it tests more than a type, which a node does anyway."""
    if type(validator).__name__ == "_OptionalValidator":
        validator = validator.validator
    return validator is not None and type(validator).__name__ != "_InstanceOfValidator"


def _annotation(cls: type, name: str, live: object) -> object:
    """The source is better than an object, since it still has the names of aliases."""
    if isinstance(live, str) or (is_class(live) and live is not Any):
        return live
    return class_body(cls).annotations.get(name, live)


def definer(cls: type, name: str) -> type:
    """The class from which `cls` has this attribute of `object`."""
    return next(each for each in cls.__mro__ if name in vars(each))


def is_hand_written(member: object) -> bool:
    """Whether it is a method that no decorator made."""
    if isinstance(member, (property, cached_property)):
        member = member.fget if isinstance(member, property) else member.func
    if not (inspect.isroutine(member) or hasattr(type(member), "cache_info")):
        return False
    function = inspect.unwrap(member)  # type: ignore[arg-type]
    if not inspect.isfunction(function):
        return False
    module = function.__globals__.get("__name__", "")
    made = is_standard(module) or module.partition(".")[0] in _MAKERS
    return not (made or function.__code__.co_filename.startswith("<"))


def has_own_state(cls: type) -> bool:
    """Whether a hand-written `__init__` builds it."""
    return is_hand_written(vars(definer(cls, "__init__"))["__init__"])


def is_mutable(cls: type) -> bool:
    """attrs keeps no such flag, but every frozen class has the same `__setattr__`."""
    setter = vars(definer(cls, "__setattr__"))["__setattr__"]
    options = getattr(cls, "__dataclass_params__", None)
    is_frozen = options.frozen if options else "frozen" in setter.__name__
    return bool(attributes(cls)) and not is_frozen


def is_ordered(cls: type) -> bool:
    """Whether a decorator gave it `<`."""
    return "__lt__" in vars(cls) and not is_hand_written(vars(cls)["__lt__"])


def positional(cls: type) -> list[str]:
    """The fields that a caller may pass by position, in order."""
    fields = attributes(cls)
    if has_own_state(cls):
        method = vars(definer(cls, "__init__"))["__init__"]
        given = [*inspect.signature(method).parameters.values()][1:]
        if given and all(each.name in fields for each in given):
            return [p.name for p in given if p.kind <= p.POSITIONAL_OR_KEYWORD]
    return [name for name, each in fields.items() if each.init and not each.kw_only]


def methods(cls: type) -> list[str]:
    own = vars(cls).items()
    return [n for n, m in own if n not in _MAKERS_OWN and is_hand_written(m)]


def constants(cls: type) -> Iterator[tuple[str, object]]:
    """The class's own public attributes that are neither fields nor methods."""
    for name, value in vars(cls).items():
        own = attributes(cls).get(name)
        is_other = is_class(value) or hasattr(type(value), "__get__")
        if not (name.startswith("_") or is_other or (own and own.owner is cls)):
            yield name, value


def class_doc(cls: type) -> str:
    doc = clean_doc(vars(cls).get("__doc__"))
    is_signature = doc.partition("(")[0] == cls.__name__ and "\n" not in doc
    return "" if is_signature else doc
