"""The bases that generated classes name. They wire a class to the engines."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeVar, dataclass_transform

from . import _allocate
from ._core.casts import into
from ._core.compile import Function
from ._core.forms import Refusal
from ._core.info import TypeInfo, read_table
from ._core.node import Node, is_view
from ._core.node_forms import Viewed
from ._core.repr import node_repr
from ._core.table import EnumInfo
from ._engines.equal import structural_equal
from ._engines.hash import structural_hash
from ._operators import wire_operators
from ._pickles import reduce_member, reduce_node
from ._storage.copying import deepcopy_node


class OnFirstUse:
    """A class attribute that is worked out when it is first read.

    A table names classes that may not exist yet, and most classes of a large
    package are never used by any one program.
    """

    def __init__(self, name: str, make: Callable[[Any], object]) -> None:
        self.name = name
        self.make = make

    def __get__(self, instance: object, owner: type) -> Any:
        setattr(owner, self.name, self.make(owner))
        return getattr(owner if instance is None else instance, self.name)


def _lazy(**makers: Callable[[Any], object]) -> list[OnFirstUse]:
    return [OnFirstUse(name, make) for name, make in makers.items()]


def current_info(cls: Any) -> TypeInfo:
    """Read a class's table, making sure that its signatures still agree with it."""
    info = read_table(cls)
    if not info.abstract:
        code = cls.from_fields.__code__
        if code.co_varnames[1 : code.co_argcount] != tuple(f.name for f in info.fields):
            raise ImportError(
                f"{info.key} was generated when its base had other fields; "
                f"run `ir-stubgen generate` for {cls.__module__}"
            )
    return info


_NODE_MEMBERS = _lazy(
    _info_=current_info,
    # These two are called only on classes, where `staticmethod` would just cost time.
    _new_=lambda cls: _allocate.compile_new(cls._info_),
    _from_fields_=lambda cls: _allocate.compile_from_fields(cls._info_),
    _unchecked_=lambda cls: staticmethod(_allocate.compile_unchecked(cls._info_)),
    _replace_=lambda cls: _allocate.compile_replace(cls._info_),
    _values_=lambda cls: _allocate.compile_values(cls._info_),
)


def _refuse_abstract(cls: type[Node], /, *args: object, **kwargs: object) -> NoReturn:
    raise TypeError(f"{cls._info_.key} is abstract; build one of its descendants")


def _structurally_equal(self: Node, other: object) -> Any:
    if not isinstance(other, Node):
        return NotImplemented
    return self is other or structural_equal(self, other)


def _structural_hash(self: Node) -> int:
    return structural_hash(self)


_EQUALITY = {
    "identity": {"__eq__": object.__eq__, "__hash__": object.__hash__},
    "structural": {"__eq__": _structurally_equal, "__hash__": _structural_hash},
}
_ABSTRACT = {
    "__new__": staticmethod(_refuse_abstract),
    "new": classmethod(_refuse_abstract),
    "from_fields": classmethod(_refuse_abstract),
}


def declare(
    cls: Any, key: str, flags: dict[str, Any], extras: Mapping[str, object]
) -> None:
    """Give a new node class the members that its flags call for, and `extras`."""
    if not key:
        raise TypeError(
            f"cannot subclass a node class by hand; add {cls.__name__} to a schema"
        )
    parent = getattr(cls, "_declared_", None)
    if parent and parent[1].get("final"):
        raise TypeError(f"{key} cannot extend {parent[0]}, which is final")

    members: dict[str, object] = {member.name: member for member in _NODE_MEMBERS}
    members["_declared_"] = key, flags
    if flags.get("kind") == "singleton" or hasattr(cls, "_interned_"):
        members["_interned_"] = {}
    if flags.get("abstract") or flags.get("sealed"):
        members |= _ABSTRACT
    else:
        # Binding it here, and not at each call, makes `new` an eighth quicker.
        # Nothing inherits it: every descendant and view declares its own.
        members["new"] = cls.new
    for name, member in {**members, **extras}.items():
        setattr(cls, name, member)
    wire_operators(cls)


# To the checkers a node is a frozen dataclass: its fields are read-only, so a child
# may narrow them. Every class passes `init=False`, as `__new__` holds its signature.
@dataclass_transform(eq_default=False, frozen_default=True)
class GeneratedNode(Node):
    """The base of a generated class that has no parent in its schema."""

    __slots__ = ()

    def __init_subclass__(
        cls, *, key: str = "", init: bool = False, **flags: Any
    ) -> None:
        if not is_view(cls) and "_twin_" not in vars(cls):
            declare(cls, key, flags, _EQUALITY.get(flags.get("equality", ""), {}))

    @classmethod
    def _into_(cls, value: object) -> Self:
        return into(value, cls)

    def __repr__(self) -> str:
        return node_repr(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return deepcopy_node(self, memo)

    def __reduce__(self) -> Any:
        return reduce_node(self)

    if TYPE_CHECKING:

        def _same_class_(self, other: Self, /) -> None:
            """Lets `_members.method` tell a class from its descendants."""

    else:

        def __replace__(self, /, **changes):
            return self.replace(**changes)


def _view_test(view: Any) -> object:
    code = Function(f"{view._name_}.admits", ["value"])
    code.add(f"return {view._form_.test('value', code.bind)}")
    return staticmethod(code.compile())


def view_allocator(view: Any, name: str, make: Callable[..., object]) -> object:
    def allocate(*fields: object) -> Any:
        try:
            return view._form_.check(make(*fields))
        except Refusal as refusal:
            raise refusal.at(f"{view._name_}.{name}") from None

    return staticmethod(allocate)


_VIEW_MEMBERS = _lazy(
    _admits_=_view_test,
    _info_=lambda view: view._form_.cls._info_,
    _new_=lambda view: view_allocator(view, "new", view._form_.cls._new_),
    _from_fields_=lambda view: view_allocator(
        view, "from_fields", view._form_.cls._from_fields_
    ),
)


def declare_view(view: Any, form: Viewed) -> None:
    view._name_ = f"{view.__module__.rpartition('.')[2]}.{view.__name__}"
    view._form_ = form
    for member in _VIEW_MEMBERS:
        setattr(view, member.name, member)


class _ViewMeta(type):
    def __new__(
        cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **options: Any
    ) -> Any:
        if bases and View not in bases:
            # A node class that always passes a view names it as a base, but that is
            # for the checkers. Its one real base is the deepest node class above.
            above = (c for base in bases for c in base.__mro__ if type(c) is type)
            parent = max(above, key=lambda c: len(c.__mro__))
            return type(name, (parent,), body, **options)
        view = super().__new__(cls, name, bases, body)
        declare_view(view, Viewed(view))
        return view

    def __instancecheck__(cls: Any, value: object) -> Any:
        return cls._admits_(value)


class View(metaclass=_ViewMeta):
    """Marks a generated class as a view: a test on nodes, with no instances."""

    __slots__ = ()


_E = TypeVar("_E", bound=type[Enum])


def enumeration(
    key: str, *, by_name: bool = False, stored_as: Mapping[str, str] | None = None
) -> Callable[[_E], _E]:
    """Give a generated enum its `EnumInfo`."""

    def decorate(cls: _E) -> _E:
        names = stored_as or {}
        members = {names.get(member.name, member.name): member for member in cls}
        type.__setattr__(cls, "_info_", EnumInfo(key, by_name, members))
        type.__setattr__(cls, "__reduce_ex__", reduce_member)
        return cls

    return decorate
