"""Convert whole programs between Python nodes and native ones, matching by type key."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from types import ModuleType
from typing import Any

from .._core.comparison import Comparison, built
from .._core.containers import is_container_class, unpack
from .._core.dtype import DType
from .._core.forms import DTypeName, Form, Member, OneOf, Refusal, describe
from .._core.frozen import FrozenList, FrozenMap
from .._core.graph import ByClass, Split, post_order, splitter
from .._core.info import FieldInfo, TypeInfo
from .._core.node import Node
from .._core.repr import stored_value
from .._core.retyping import retype
from .._core.table import enum_info
from .._storage.loading import (
    Catalog,
    builder,
    catalog,
    dtype_of,
    entries_of,
    fit,
    match_fields,
    member_of,
)
from . import _ffi
from ._ffi import NativeField, NativeType
from ._library import Object, ffi

MAX_DEPTH = 1000

SHADOWS: dict[type, type] = {}
"""The generated enum that each tvm-ffi enum of this process was made for."""

_SEQUENCES = (ffi.Array, ffi.List)
_MAPPINGS = (ffi.Map, ffi.Dict)
_PLAIN = (type(None), int, float, str, bytes)
_PROTOCOLS = tuple(
    f"__tvm_ffi_{kind}__" for kind in ("object", "value", "int", "float")
)


def to_native(node: object, *, max_depth: int = MAX_DEPTH) -> Any:
    """The same program as objects of the TVM that is imported. Sharing is kept.

    `node` may also be a list or a mapping. Each call makes fresh variables.
    Raises `ValueError` for what the host lacks, and for a program nested more than
    `max_depth` nodes and containers deep, on which TVM might overflow its stack.
    """
    return _write(node, {}, max_depth=max_depth)


def from_native(obj: object, *packages: ModuleType) -> Any:
    """The same program as nodes of `packages`, and of those that they use.

    Sharing is kept. An object of any other type stays native if an `Any` field holds
    it, and is otherwise a `ValueError`.
    """
    reader = _Reader(catalog(packages))
    result = reader.read(obj)
    reader.refuse_unknown([result])
    return result


def adopt(value: object) -> Any:
    """A value on its way into a native node, which may hold Python nodes."""
    return _write(value, {}, closed=True) if splitter(type(value)) else _leaf(value)


def lift(form: Form, value: object) -> Any:
    """A native field's value as a Python node would hold it. Nodes stay native."""
    containers = (*_SEQUENCES, *_MAPPINGS)
    plain = (
        _Reader(None).read(value) if isinstance(value, containers) else scalar(value)
    )
    return retype(form, plain, _fit)


def scalar(value: Any) -> Any:
    """Python's own form of one of tvm-ffi's strings, dtypes, shapes and members."""
    cls = type(value)
    if cls is ffi.dtype:
        return dtype_of(_ffi.dtype_name(value))
    if cls is ffi.Shape:
        return tuple(map(int, value))
    if cls is ffi.core.String:
        return str.__str__(value)
    if cls is ffi.core.Bytes:
        return bytes(value)
    return _member(SHADOWS[cls], value) if cls in SHADOWS else value


def unwrapped(value: Any) -> Any:
    """What tvm-ffi passes for a Python object that converts itself, such as `x == 1`."""
    while protocol := _PROTOCOL_OF[type(value)]:
        value = getattr(value, protocol)()
    return value


def _protocol(cls: type) -> str | None:
    if issubclass(cls, Object) or enum_info(cls):
        return None
    if issubclass(cls, ffi.ObjectConvertible):
        return "asobject"
    return next((name for name in _PROTOCOLS if hasattr(cls, name)), None)


_PROTOCOL_OF = ByClass(_protocol)


def across(function: Callable[..., Any], home: ModuleType) -> Callable[..., Any]:
    """A function on the Python nodes of `home`, as one on native nodes."""

    def call(*arguments: object) -> Any:
        reader = _Reader(catalog([home]), stand_ins=True)
        result = function(*reader.read(adopt(arguments)))
        return _write(result, reader.origins)

    return call


def is_native(value: object) -> bool:
    if isinstance(value, (Object, ffi.Device)):  # A host has its own class for both.
        return True
    return type(value).__module__.startswith("tvm_ffi.")


def native_type(info: TypeInfo) -> NativeType | None:
    """The loaded type that a Python class mirrors."""
    return next(filter(None, map(_ffi.reflect, (info.key, *info.renamed_from))), None)


# To native


def _write(
    root: object,
    done: dict[int, Any],
    *,
    max_depth: int | None = None,
    closed: bool = False,
) -> Any:
    """`done` holds the native form of values, by their `id`."""
    depths: dict[int, int] = {}
    opaque: list[object] = []
    for value, parts in post_order(root, _WRITE_SPLITTERS, done):
        depth = 1 + max((depths.get(id(part), 0) for part in parts), default=0)
        if max_depth is not None and depth > max_depth:
            raise ValueError(
                f"the program is over {max_depth} levels deep, and TVM recurses on "
                "each; make it shallower, or pass a greater max_depth and risk a crash"
            )
        native = [done[id(p)] if id(p) in done else _leaf(p) for p in parts]
        opaque += (p for p in parts if id(p) not in done and _IS_CONTAINER[type(p)])
        if type(value) is Comparison:
            result = native[0]
        elif not isinstance(value, Node):
            result = _container(type(value), native)
        elif closed and value._info_.kind in ("var", "dag"):
            raise Refusal(
                f"a Python {describe(value)} would become another node at each use; "
                "convert the program with to_native first"
            )
        else:
            result = _PLANS[type(value)].make(native)
        done[id(value)], depths[id(value)] = result, depth
    if opaque:
        _refuse_split_variables(opaque, done)
    return done[id(root)] if id(root) in done else _leaf(root)


_IS_CONTAINER = ByClass(
    lambda cls: is_container_class(cls) and not cls.__module__.startswith("tvm_ffi.")
)


def _refuse_split_variables(containers: list[object], done: dict[int, Any]) -> None:
    """Such a container crosses as a Python object, so its variables stay the old ones."""
    from .._engines.walk import structural_walk

    for container in containers:
        for node in structural_walk(unpack(container)):
            if id(node) in done and node._info_.kind == "var":
                raise ValueError(
                    f"a {type(container).__name__} crosses as it is, which would part "
                    f"the {describe(node)} in it from its other uses; "
                    "use a list, a tuple or a dict"
                )


class _Plan:
    """How the fields of a Python class meet those of the host's type."""

    def __init__(self, info: TypeInfo) -> None:
        native = native_type(info)
        if native is None:
            raise ValueError(
                f"no loaded library has the type {info.key}; import the host first, "
                "and any package that is generated for it"
            )
        self.native = native
        self.from_payload = info.payload and native.from_payload
        self.pairs = _pairs(info, native)
        self.blanks = {
            name: None
            for name, field in native.fields.items()
            if name not in self.pairs and not field.has_default
        }
        for field in () if self.from_payload else info.fields:
            if field not in self.pairs.values() and field.structural != "ignore":
                raise ValueError(f"the host has no field {field._place}")

    def split(self, node: Node) -> list[Any]:
        return [_inlined(f, getattr(node, f.name)) for f in self.pairs.values()]

    def make(self, values: Sequence[object]) -> Any:
        try:
            if self.from_payload:
                return self.from_payload(values[0] if values else None)
            node = self.native.make(self.blanks | dict(zip(self.pairs, values)))
        except Exception as error:  # C++ picks the class of its errors.
            message = f"the host refuses this {self.native.key}: {error}"
            raise ValueError(message) from error
        return interned(node)


_PLANS = ByClass(lambda cls: _Plan(cls._info_))
_WRITE_SPLITTERS = ByClass[Split | None](
    lambda cls: _PLANS[cls].split if issubclass(cls, Node) else splitter(cls)
)
_WRITE_SPLITTERS[Comparison] = lambda comparison: (built(comparison),)


def interned(node: Any) -> Any:
    """The first node like this one, if its class is a generated singleton."""
    cls = type(node)
    if "_interned_" not in vars(cls) or cls._info_.kind != "singleton":
        return node
    fields = _ffi.type_of(cls).fields.values()
    noted = {f.stored_name for f in cls._info_.fields if f.structural == "annotation"}
    counted = (f for f in fields if f.structural != "ignore" and f.name not in noted)
    key = ffi.Array([field.read(node) for field in counted])
    return cls._interned_.setdefault(ffi.StructuralKey(key), node)


def _pairs(info: TypeInfo, native: NativeType) -> dict[str, FieldInfo]:
    """The fields that cross, by the host's names for them."""
    crossing = info.fields
    if info.payload and native.from_payload:
        crossing = tuple(field for field in crossing if field.name == info.payload)
    pairs = {}
    for field in crossing:
        for name in (field.stored_name, *field.renamed_from):
            if name in native.fields:
                pairs[name] = field
                break
    return pairs


def _inlined(field: FieldInfo, value: Any) -> Any:
    if type(value) is str and _holds_dtype(field._form):
        return DType(value)
    return value.value if is_inline_enum(field) else value


def _holds_dtype(form: Form) -> bool:
    if isinstance(form, OneOf):
        return any(map(_holds_dtype, form.alternatives))
    return isinstance(form, DTypeName)


def is_inline_enum(field: FieldInfo) -> bool:
    """C++ holds the member's number."""
    form = field._form
    if field.encoding != "inline" or not isinstance(form, Member) or form.info.by_name:
        return False
    return all(type(member.value) is int for member in form.info.members.values())


def _container(cls: type, parts: list[Any]) -> Any:
    if cls in (tuple, list, FrozenList):
        return ffi.Array(parts)
    # `ffi.Map` takes a dict, and most of TVM's types cannot be the key of one.
    entries = ffi.get_global_func("ffi.Map")(*parts)
    if 2 * len(entries) < len(parts):
        raise ValueError(f"TVM takes two of the keys {describe(parts[::2])} for one")
    return entries


def _dtype(name: str) -> Any:
    # tvm-ffi reads `handlex4`, but as `handle`.
    with suppress(ValueError):
        if _ffi.dtype_name(dtype := ffi.dtype(name)) == name:
            return dtype
    raise ValueError(f"the host has no dtype {name!r}")


def _leaf(value: Any) -> Any:
    if type(value) is DType:
        return _dtype(str(value))
    value = unwrapped(value)
    info = enum_info(type(value))
    if info is None:
        crosses = isinstance(value, _PLAIN) or hasattr(value, "__dlpack__")
        return value if crosses or is_native(value) else _ffi.opaque(value)
    native = _ffi.reflect(info.key)
    if native is None or native.members is None:
        return value.value  # A C++ enum is only a number to reflection.
    stored = stored_value(value)
    if stored not in native.members:
        raise ValueError(f"the host's {info.key} has no member {stored!r}")
    return native.members[stored]


# From native


class _Reader:
    """With no catalog, it converts containers and scalars alone."""

    def __init__(self, known: Catalog | None, *, stand_ins: bool = False) -> None:
        self._known = known
        self._stand_ins = stand_ins
        """An unknown type reads as its nearest known ancestor."""
        self._wrappers: dict[int, Any] = {}
        self._done: dict[int, Any] = {}
        self._unknown: dict[type, ValueError] = {}
        self._routes = ByClass(self._route)
        self._splitters = ByClass(lambda cls: self._routes[cls][0])
        self.origins: dict[int, Any] = {}
        """The native object that each node came from, by the node's `id`."""

    def read(self, root: Any) -> Any:
        done = self._done
        root = self._canonical(root)
        for value, parts in post_order(root, self._splitters, done):
            converted = [done[id(p)] if id(p) in done else scalar(p) for p in parts]
            result = done[id(value)] = self._routes[type(value)][1](value, converted)
            if isinstance(result, Node):
                self.origins[id(result)] = value
        return done[id(root)] if id(root) in done else scalar(root)

    def refuse_unknown(self, values: Sequence[object]) -> None:
        for value in values:
            if type(value) in self._unknown:
                raise self._unknown[type(value)] from None
            if type(value) is tuple:
                self.refuse_unknown(value)

    def _canonical(self, value: Any) -> Any:
        if not isinstance(value, Object):
            return value
        return self._wrappers.setdefault(_ffi.address(value), value)

    def _route(self, cls: type) -> tuple[Split | None, Any]:
        """How a class of value comes apart, and what its converted parts make."""
        canonical = self._canonical
        if cls in (tuple, list, FrozenList, *_SEQUENCES):
            return lambda v: list(map(canonical, v)), lambda _, parts: tuple(parts)
        if cls in (dict, FrozenMap, *_MAPPINGS):
            return (
                lambda v: list(map(canonical, chain.from_iterable(v.items()))),
                lambda _, parts: FrozenMap(entries_of(*parts)),
            )
        found = self._find(cls) if issubclass(cls, Object) else None
        if found is None:
            return None, None
        if enum_info(found):
            return lambda _: (), lambda member, _: _member(found, member)
        return self._node_route(found._info_, _ffi.type_of(cls))

    def _find(self, cls: type) -> Any:
        for native in _ffi.type_of(cls).lineage if self._known else ():
            try:
                found = self._known and self._known.find(native.key)
            except ValueError as error:
                self._unknown.setdefault(cls, error)
                if not self._stand_ins:
                    return None
                continue
            if not getattr(found and found._info_, "abstract", False):
                return found
        return None

    def _node_route(self, info: TypeInfo, native: NativeType) -> tuple[Split, Any]:
        if not issubclass(info.cls, Node):
            raise TypeError(
                f"{info.cls.__module__} is generated for tvm-ffi; "
                "from_native takes packages of the Python target"
            )
        pairs = _pairs(info, native)
        if not self._stand_ins and not (info.payload and native.from_payload):
            for name, field in native.fields.items():
                if name not in pairs and field.structural != "ignore":
                    raise ValueError(f"the schema has no field {info.key}.{name}")
        sources: list[NativeField] = [native.fields[name] for name in pairs]
        forms = [field._form for field in pairs.values()]
        build = builder(info, match_fields(info, list(pairs)))

        def make(_: object, parts: Sequence[object]) -> Node:
            values = [
                part if form.admits(part) else retype(form, part, _fit)
                for form, part in zip(forms, parts)
            ]
            try:
                return build(*values)
            except ValueError:
                self.refuse_unknown(values)
                raise

        return lambda node: [self._canonical(f.read(node)) for f in sources], make


def _member(cls: type, member: object) -> Any:
    info = enum_info(cls)
    assert info
    return member_of(info, _ffi.stored_member(member))


def _fit(form: Form, value: Any) -> Any:
    if isinstance(form, Member):
        members = form.info.members.values()
        plain = (
            m for m in members if type(m.value) is type(value) and m.value == value
        )
        return next(plain, value)
    return fit(form, value)
