"""The bases that generated classes name. They wire a class to the engines."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, Self, TypeVar, dataclass_transform
from weakref import WeakKeyDictionary

from ._backend import native
from ._core.casts import into
from ._core.field_tests import predicate
from ._core.forms import Refusal
from ._core.graph import Split, reader
from ._core.info import TypeInfo, read_table
from ._core.lazy import LazyLayer, defer_wrapped_hooks
from ._core.node import UNSET, Node, is_view, iterate_by_index
from ._core.node_forms import Viewed
from ._core.table import EnumInfo
from ._direct_calls import call_directly
from ._mixins import Mixed, join_mixins
from ._operators import wire_operators

if TYPE_CHECKING:
    from . import _allocate, _shown
    from ._core import repr as _repr
    from ._core import rich_repr as _rich
    from ._engines import equal as _equal
    from ._engines import keys as _keys
    from ._storage import copying as _copying
    from ._storage import pickling as _pickling
else:
    _allocate = LazyLayer("._allocate", __package__)
    _shown = LazyLayer("._shown", __package__)
    _repr = LazyLayer("._core.repr", __package__)
    _rich = LazyLayer("._core.rich_repr", __package__)
    _equal = LazyLayer("._engines.equal", __package__)
    _keys = LazyLayer("._engines.keys", __package__)
    _copying = LazyLayer("._storage.copying", __package__)
    _pickling = LazyLayer("._storage.pickling", __package__)


class OnFirstUse:
    """A class attribute that is worked out when it is first read.

    A table names classes that may not exist yet, and most classes of a large
    package are never used by any one program.
    """

    def __init__(self, name: str, make: Callable[[Any], object]) -> None:
        self.name = name
        self.make = make

    def __get__(self, instance: object, owner: type) -> Any:
        value = self.make(owner)
        if vars(owner).get(self.name, self) is self:  # Another thread may have won.
            setattr(owner, self.name, value)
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


def _values_method(cls: Any) -> Split:
    read = reader([field.name for field in cls._info_.fields])
    return lambda node: read(node)  # Only a function of Python's own binds as a method.


_IN_PYTHON: dict[str, Callable[[Any], object]] = {
    # These two are called only on classes, where `staticmethod` would just cost time.
    "_new_": lambda cls: _allocate.compile_new(cls._info_),
    "_from_fields_": lambda cls: _allocate.compile_from_fields(cls._info_),
    "_unchecked_": lambda cls: staticmethod(_allocate.compile_unchecked(cls._info_)),
    "_replace_": lambda cls: _allocate.compile_replace(cls._info_),
    "_values_": _values_method,
}


def _member(name: str, cls: Any) -> object:
    if native and issubclass(cls, Node):  # The classes of tvm-ffi have no slots.
        return native.class_member(name, cls)
    return _IN_PYTHON[name](cls)


_NODE_MEMBERS = _lazy(
    _info_=current_info, **{name: partial(_member, name) for name in _IN_PYTHON}
)


def _refuse_abstract(cls: type[Node], /, *args: object, **kwargs: object) -> NoReturn:
    """An abstract type has no nodes of its own; build one of its descendants."""
    raise TypeError(f"{cls._info_.key} is abstract; build one of its descendants")


def _structurally_equal(self: Node, other: object) -> Any:
    if not isinstance(other, Node):
        return NotImplemented
    return self is other or _equal.structural_equal(self, other)


def _structural_hash(self: Node) -> int:
    return _keys.node_hash(self)


_EQUALITY = {
    "identity": {"__eq__": object.__eq__, "__hash__": object.__hash__},
    "structural": {"__eq__": _structurally_equal, "__hash__": _structural_hash},
}
_ABSTRACT = {
    "__new__": staticmethod(_refuse_abstract),
    "new": classmethod(_refuse_abstract),
    "from_fields": classmethod(_refuse_abstract),
}


_DECLARED: WeakKeyDictionary[object, set[str]] = WeakKeyDictionary()
"""The names of the node classes that each module has made."""


def _refuse_hot_reload(cls: type) -> None:
    """Stop a reloader that would patch the old classes, whose slots cannot change.

    IPython's empties the module first. `importlib.reload` does not, and patches nothing.
    """
    if module := sys.modules.get(cls.__module__):
        made = _DECLARED.setdefault(module, set())
        if cls.__qualname__ in made and not made & vars(module).keys():
            raise ImportError(
                f"the node classes of {cls.__module__} cannot be reloaded in place; "
                "restart Python to use the new ones"
            )
        if cls.__qualname__.isidentifier():
            made.add(cls.__qualname__)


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

    _refuse_hot_reload(cls)
    defer_wrapped_hooks(cls)
    is_abstract = bool(flags.get("abstract") or flags.get("sealed"))
    if issubclass(cls, Node):
        join_mixins(cls, key, is_abstract)

    members: dict[str, object] = {member.name: member for member in _NODE_MEMBERS}
    members["_declared_"] = key, flags
    if flags.get("kind") == "singleton" or hasattr(cls, "_interned_"):
        members["_interned_"] = {}
    if is_abstract:
        members |= _ABSTRACT
    else:
        # Bind once here, to save a descriptor call on every allocation.
        # Nothing inherits it: every descendant and view declares its own.
        members["new"] = cls.new
    # `hasattr` would import the hooks.
    inherited = {name for base in cls.__mro__ for name in vars(base)}
    if "__getitem__" in inherited and "__iter__" not in inherited:
        members["__iter__"] = iterate_by_index
    for name, member in {**members, **extras}.items():
        setattr(cls, name, member)
    call_directly(cls)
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
        return _repr.node_repr(self)

    def __str__(self) -> str:
        return _shown.node_str(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return _copying.deepcopy_node(self, memo)

    def __reduce__(self) -> Any:
        return _pickling.reduce_node(self)

    if TYPE_CHECKING:

        def _same_class_(self, other: Self, /) -> None:
            """Lets `_members.method` tell a class from its descendants."""

    else:

        def __replace__(self, /, **changes):
            return self.replace(**changes)

        def __rich_repr__(self):
            return _rich.rich_fields(self)

        def _repr_pretty_(self, printer, cycle):
            _shown.for_ipython(self, printer)


if native:
    GeneratedNode.__deepcopy__ = native.deepcopy_node  # type: ignore[method-assign]


def view_allocator(view: Any, name: str, make: Callable[..., object]) -> object:
    """`make`, with the pinned fields filled in and the result tested."""
    form = view._form_
    fields = getattr(form.instance, "declared", form.cls)._info_.fields
    is_hosts = not hasattr(form.cls, "_declared_")  # Its attributes have stored names.
    given = [
        field.stored_name if is_hosts else field.name
        for field in fields
        if name == "from_fields" or not field.derived
    ]
    pins = {
        at: form.pins[field] for at, field in enumerate(given) if field in form.pins
    }

    def allocate(*arguments: object) -> Any:
        values = list(arguments)
        for at, pin in pins.items():
            if values[at] is UNSET:
                values[at] = pin.fresh()
        try:
            return form.check(make(*values))
        except Refusal as refusal:
            raise refusal.at(f"{view._name_}.{name}") from None

    return staticmethod(allocate)


_VIEW_MEMBERS = _lazy(
    _admits_=lambda view: staticmethod(predicate(view._form_.test)),
    _info_=lambda view: view._form_.cls._info_,
    _new_=lambda view: view_allocator(view, "new", view._form_.cls._new_),
    _from_fields_=lambda view: view_allocator(
        view, "from_fields", view._form_.cls._from_fields_
    ),
)


def declare_view(view: Any, form: Viewed) -> None:
    view._name_ = f"{view.__module__.rpartition('.')[2]}.{view.__name__}"
    view._form_ = form
    defer_wrapped_hooks(view)
    for member in _VIEW_MEMBERS:
        setattr(view, member.name, member)


class _ViewMeta(Mixed):
    _makes_views_ = True

    def __new__(
        cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **options: Any
    ) -> Any:
        if bases and View not in bases:
            # A node class that always passes a view names it as a base, but that is
            # for the checkers. Its one real base is the deepest node class above.
            above = (c for base in bases for c in base.__mro__ if not is_view(c))
            nodes = (c for c in above if issubclass(c, Node))
            parent = max(nodes, key=lambda c: len(c.__mro__))
            mixins = (base for base in bases if not issubclass(base, Node))
            return Mixed(name, (*mixins, parent), body, **options)
        view = type.__new__(cls, name, bases, body)
        declare_view(view, Viewed(view))
        return view

    def __instancecheck__(cls: Any, value: object) -> Any:
        return cls._admits_(value)


class View(metaclass=_ViewMeta):
    """Marks a generated class as a view: a test on nodes, with no instances."""

    __slots__ = ()


def _reduce_member(member: Enum, protocol: int) -> Any:
    return _pickling.reduce_member(member)


_E = TypeVar("_E", bound=type[Enum])


def enumeration(
    key: str, *, by_name: bool = False, stored_as: Mapping[str, str] | None = None
) -> Callable[[_E], _E]:
    """Give a generated enum its `EnumInfo`."""

    def decorate(cls: _E) -> _E:
        names = stored_as or {}
        members = {names.get(member.name, member.name): member for member in cls}
        type.__setattr__(cls, "_info_", EnumInfo(key, by_name, members))
        type.__setattr__(cls, "__reduce_ex__", _reduce_member)
        return cls

    return decorate
