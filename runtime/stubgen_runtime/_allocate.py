"""The allocators of a class. Its `TypeInfo` comes in; a compiled function goes out.

For `Add(ty, a, b)` with a derived `ty`, `compile_new` writes about this:

    def function(f1, f2):
        if not isinstance(f1, Expr): f1 = coerce_a(f1)
        if not isinstance(f2, Expr): f2 = coerce_b(f2)
        f0 = binary_type(f1, f2)
        if not isinstance(f0, Type): f0 = coerce_ty(f0)
        node = blank(WritableAdd)
        node.ty = f0; node.a = f1; node.b = f2
        node.__class__ = Add
        return node
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from graphlib import TopologicalSorter
from typing import Any

from ._core.compile import Function
from ._core.info import FieldInfo, TypeInfo
from ._core.node import UNSET, Node
from ._core.table import Hook
from ._engines.hash import StructuralKey

Compiled = Callable[..., Any]


def compile_new(info: TypeInfo) -> Compiled:
    """Defaults, coercion, `derive` and `check`; then `custom_new` or the node."""
    given = [field for field in info.fields if not field.derived]
    code = Function(f"{info.key}.new", map(local_of, given))
    for field in given:
        if field.has_default:
            shared = code.bind(field._shared_default)
            default = f"{shared}[0] if {shared} else {code.bind(field.default)}()"
            _coerce(code, field, if_unset=default)
        else:
            _coerce(code, field)
    _derive_and_check(code, info)
    if info._custom_new:
        fields = (f"{field.name}={local_of(field)}" for field in info.fields)
        arguments = ", ".join([code.bind(info.cls), *fields])
        code.add(f"return {code.bind(info._custom_new)}({arguments})")
    else:
        allocate(code, info)
    return code.compile()


def compile_replace(info: TypeInfo) -> Compiled:
    """As `new`, but an unset field keeps its value and `custom_new` never runs."""
    given = [field for field in info.fields if not field.derived]
    code = Function(f"{info.key}.replace", ["self", *map(local_of, given)])
    for field in given:
        _coerce(code, field, if_unset=f"self.{field.name}")
    _derive_and_check(code, info)
    allocate(code, info)
    return code.compile()


def compile_from_fields(info: TypeInfo) -> Compiled:
    """Type checks alone."""
    code = Function(f"{info.key}.from_fields", map(local_of, info.fields))
    for field in info.fields:
        value = local_of(field)
        test = field._form.test(value, code.bind)
        code.add(f"if not {test}: {code.bind(field._check)}({value})")
    allocate(code, info)
    return code.compile()


def compile_unchecked(info: TypeInfo) -> Compiled:
    """No checks, for copies of fields that passed them before."""
    code = Function(f"{info.key}.unchecked", map(local_of, info.fields))
    allocate(code, info)
    return code.compile()


def compile_values(info: TypeInfo) -> Compiled:
    """Every field of a node, as a tuple."""
    code = Function(f"{info.key}.values", ["self"])
    code.add(f"return {_tuple(f'self.{field.name}' for field in info.fields)}")
    return code.compile()


def local_of(field: FieldInfo) -> str:
    return f"f{field.index}"


def _tuple(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"


def _coerce(code: Function, field: FieldInfo, if_unset: str | None = None) -> None:
    value = local_of(field)
    test = field._form.test(value, code.bind)
    line = f"if not {test}: {value} = {code.bind(field._coerce)}({value})"
    if if_unset:
        code.add(f"if {value} is {code.bind(UNSET)}: {value} = {if_unset}")
        line = f"el{line}"
    code.add(line)


def _derive_and_check(code: Function, info: TypeInfo) -> None:
    fields = {field.name: field for field in info.fields}

    def call(hook: Hook) -> str:
        arguments = ", ".join(local_of(fields[name]) for name in hook.fields)
        return f"{code.bind(hook.function)}({arguments})"

    derived = {f.name: f._declared.derive for f in info.fields if f._declared.derive}
    needs = {name: hook.fields for name, hook in derived.items()}
    for name in TopologicalSorter(needs).static_order():
        if name in derived:
            code.add(f"{local_of(fields[name])} = {call(derived[name])}")
            _coerce(code, fields[name])
    code.add(*map(call, info._checks))


def allocate(code: Function, info: TypeInfo) -> None:
    """End `code` by returning a node, whose fields are in their `local_of` names."""
    if store := getattr(info.cls, "_store_", None):  # Its fields are not slots.
        code.add(f"return {code.bind(store)}({', '.join(map(local_of, info.fields))})")
        return
    # Filling a writable twin and then switching its class is over twice as fast
    # as one `object.__setattr__` for each field.
    code.add(f"node = {code.bind(object.__new__)}({code.bind(_twin(info.cls))})")
    code.add(*(f"node.{field.name} = {local_of(field)}" for field in info.fields))
    code.add(f"node.__class__ = {code.bind(info.cls)}")
    if info.kind == "singleton":
        key = _tuple(local_of(f) for f in info.fields if f.structural != "ignore")
        intern = code.bind(vars(info.cls)["_interned_"].setdefault)
        code.add(f"return {intern}({code.bind(_identity)}({key}), node)")
    else:
        code.add("return node")


def _twin(cls: Any) -> type[Node]:
    if "_twin_" not in vars(cls):
        members = {
            "__slots__": (),
            "__setattr__": object.__setattr__,
            "__delattr__": object.__delattr__,
            "_twin_": None,
        }
        cls._twin_ = type(f"_Writable{cls.__name__}", (cls,), members)
    twin: type[Node] = cls._twin_
    return twin


def _identity(fields: tuple[object, ...]) -> object:
    """What a singleton is interned on. `==` would merge 1, 1.0 and True."""
    return fields if all(type(f) is str for f in fields) else StructuralKey(fields)
