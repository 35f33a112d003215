"""Compile the allocators of a class, which are the only source that the runtime writes.

The native core has its own, so these serve pure Python and the classes of tvm-ffi.

For `Add(ty, a, b)` with a derived `ty`, `compile_new` writes:

    def new(a, b):
        if not isinstance(a, Expr):
            a = coerce_a(a)
        if not isinstance(b, Expr):
            b = coerce_b(b)
        ty = operand_type(a, b)
        if not isinstance(ty, Type):
            ty = coerce_ty(ty)
        node = blank(WritableAdd)
        node.ty = ty
        node.a = a
        node.b = b
        node.__class__ = Add
        return node
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ._core.compile import Function
from ._core.field_tests import Test, passes
from ._core.info import FieldInfo, TypeInfo, hooks_in_order
from ._core.lazy import hook_name
from ._core.node import UNSET, Node

Compiled = Callable[..., Any]


def compile_new(info: TypeInfo) -> Compiled:
    """Defaults, coercion, `derive` and `check`; then `custom_new` or the node."""
    given = info._given_fields
    code = _function(info, "new", _names(given))
    for field in given:
        if field.has_default:
            shared = code.bind(field._shared_default, f"shared_{field.name}")
            default = code.bind(field.default, f"default_{field.name}")
            _coerce(code, field, if_unset=f"{shared}[0] if {shared} else {default}()")
        else:
            _coerce(code, field)
    _derive_and_check(code, info)
    if hook := info._custom_new:
        fields = (f"{name}={name}" for name in _names(info.fields))
        arguments = ", ".join([_class(code, info.cls), *fields])
        code.add(f"return {code.bind(hook, hook_name(hook))}({arguments})")
    else:
        _allocate(code, info)
    return code.compile()


def compile_replace(info: TypeInfo) -> Compiled:
    """As `new`, but an unset field keeps its value and `custom_new` never runs."""
    given = info._given_fields
    original = "self"
    while original in _names(info.fields):
        original += "_"
    code = _function(info, "replace", [original, *_names(given)])
    for field in given:
        _coerce(code, field, if_unset=f"{original}.{field.name}")
    _derive_and_check(code, info)
    _allocate(code, info)
    return code.compile()


def compile_from_fields(info: TypeInfo) -> Compiled:
    """Type checks alone."""
    code = _function(info, "from_fields", _names(info.fields))
    for field in info.fields:
        check = code.bind(field._check, f"check_{field.name}")
        code.add(f"if not {_admits(code, field)}:", f"    {check}({field.name})")
    _allocate(code, info)
    return code.compile()


def compile_unchecked(info: TypeInfo) -> Compiled:
    """No checks, for copies of fields that passed them before."""
    code = _function(info, "unchecked", _names(info.fields))
    _allocate(code, info)
    return code.compile()


def _function(info: TypeInfo, name: str, parameters: list[str]) -> Function:
    """A function in which each field is a local variable of the same name."""
    code = Function(f"{info.key}.{name}", parameters)
    for field in info.fields:
        if field.name not in parameters:
            code.reserve(field.name)
    return code


def _names(fields: Iterable[FieldInfo]) -> list[str]:
    return [field.name for field in fields]


def _class(code: Function, cls: type) -> str:
    return code.bind(cls, cls.__name__)


def _admits(code: Function, field: FieldInfo) -> str:
    return _condition(code, field._form.test, field.name)


def _condition(code: Function, test: Test, value: str) -> str:
    """`passes(test, value)` as an expression. Tests of classes are written in place."""
    match test.op:
        case "instance":
            is_instance = code.bind(isinstance, "isinstance")
            return f"{is_instance}({value}, {_class(code, test.cls)})"
        case "exact":
            return f"({_class(code, type)}({value}) is {_class(code, test.cls)})"
        case "either":
            return f"({' or '.join(_condition(code, t, value) for t in test.parts)})"
        case "view" if not (demands := test.function()).recursive:
            fields = (_condition(code, t, f"{value}.{f}") for f, t in demands.fields)
            return f"({' and '.join([_condition(code, demands.of, value), *fields])})"
    name = code.bind(test, f"{value.replace('.', '_')}_test")
    return f"{code.bind(passes, 'passes')}({name}, {value})"


def _coerce(code: Function, field: FieldInfo, if_unset: str | None = None) -> None:
    name = field.name
    if if_unset:
        code.add(
            f"if {name} is {code.bind(UNSET, 'UNSET')}:", f"    {name} = {if_unset}"
        )
    code.add(
        f"{'elif' if if_unset else 'if'} not {_admits(code, field)}:",
        f"    {name} = {code.bind(field._coerce, f'coerce_{name}')}({name})",
    )


def _derive_and_check(code: Function, info: TypeInfo) -> None:
    fields = {field.name: field for field in info.fields}
    for name, hook in hooks_in_order(info):
        function = code.bind(hook.function, hook_name(hook.function))
        call = f"{function}({', '.join(hook.fields)})"
        if name is None:
            code.add(call)
        else:
            code.add(f"{name} = {call}")
            _coerce(code, fields[name])


def _allocate(code: Function, info: TypeInfo) -> None:
    """End `code` by returning a node."""
    names = _names(info.fields)
    if store := getattr(info.cls, "_store_", None):  # Its fields are not slots.
        code.add(f"return {code.bind(store, 'store')}({', '.join(names)})")
        return
    # Filling a writable twin and then switching its class saves a call to
    # `object.__setattr__` for each field.
    node = code.reserve("node")
    twin = code.bind(_twin(info.cls), f"Writable{info.cls.__name__}")
    code.add(f"{node} = {code.bind(object.__new__, 'blank')}({twin})")
    code.add(*(f"{node}.{name} = {name}" for name in names))
    code.add(f"{node}.__class__ = {_class(code, info.cls)}")
    if info.kind == "singleton":
        counted = (f for f in info.fields if f.structural not in _UNCOUNTED)
        key = "".join(f"{field.name}, " for field in counted)
        intern = code.bind(vars(info.cls)["_interned_"].setdefault, "intern")
        code.add(
            f"return {intern}({code.bind(_identity, 'identity')}({node}, ({key})), {node})"
        )
    else:
        code.add(f"return {node}")


_UNCOUNTED = "ignore", "annotation"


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


def _identity(node: Node, fields: tuple[object, ...]) -> object:
    """What a singleton is interned on. `==` would merge 1, 1.0 and True."""
    if all(type(field) is str for field in fields):
        return fields
    from ._engines.keys import singleton_key

    return singleton_key(node)
