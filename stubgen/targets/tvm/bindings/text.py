"""How a schema's names and docs are written in Rust and in C++."""

from __future__ import annotations

import re
from collections.abc import Collection

from ....common.unicode import escaped, is_identifier, is_printable


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_RUST_RAW = _words("""
    abstract as async await become box break const continue do dyn else enum extern
    false final fn for gen if impl in let loop macro match mod move mut override priv
    pub ref return static struct trait true try type typeof unsafe unsized use virtual
    where while yield
""")
_RUST_NEVER_RAW = _words("crate self Self super")
# A parameter cannot be named for a variant, nor a getter for another function.
_RUST_FIELDS = _RUST_NEVER_RAW | _words("""
    None Some Ok Err clone downcast downcast_ref from_required into new same_as try_into
""")
_RUST_STRUCT_MEMBERS = _words("base data")
"""With an underscore, these are the private members of tvm-ffi's structs."""
_RUST_MEMBERS = _RUST_NEVER_RAW | _words("from_object")
_RUST_MODULES = _RUST_NEVER_RAW | _words("mod _build")
# Generated code, and tvm-ffi's macros, use these without a path.
_RUST_TYPES = (_RUST_RAW | _RUST_NEVER_RAW) | _words("""
    ContainerType Deref Into IntoArg ObjectArc ObjectRef Option Result
    bool f32 f64 i32 i64 str core std tvm_ffi
""")
_CPP_NAMES = _words("""
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
    char16_t char32_t class co_await co_return co_yield compl concept const const_cast
    consteval constexpr constinit continue decltype default delete do double
    dynamic_cast else enum explicit export extern false float for friend goto if inline
    int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private
    protected public register reinterpret_cast requires return short signed sizeof
    static static_assert static_cast struct switch template this thread_local throw true
    try typedef typeid typename typeof union unsigned using virtual void volatile
    wchar_t while xor xor_eq

    EOF INFINITY NAN NULL errno linux stderr stdin stdout unix
    DLDataType RuntimeTypeIndex int32_t int64_t
    _type_child_slots _type_child_slots_can_overflow _type_depth _type_final _type_key
    _type_mutable
""")


def _escape(name: str, reserved: Collection[str]) -> str:
    """`class` becomes `class_`. So `class_` becomes `class__`, and they stay apart."""
    return f"{name}_" if name.rstrip("_") in reserved else name


def _rust_name(name: str, reserved: Collection[str]) -> str:
    """A key or a stored name may be any text."""
    name = "".join(c if is_identifier(f"_{c}") else "_" for c in name)
    if not is_identifier(name) or name == "_":
        name = f"_{name}_"
    name = _escape(name, reserved)
    return f"r#{name}" if name in _RUST_RAW else name


def rust_field(name: str) -> str:
    members = _RUST_STRUCT_MEMBERS if name.endswith("_") else frozenset()
    return _rust_name(name, _RUST_FIELDS | members)


def rust_member(name: str) -> str:
    return _rust_name(name, _RUST_MEMBERS)


def rust_path(key: str, default_module: str) -> tuple[str, str]:
    """The module and the name of the type with this key."""
    prefix, _, name = key.rpartition(".")
    # `FooObj` is the struct behind `Foo`.
    if name.rstrip("_").endswith("Obj"):
        name += "_"
    module = _rust_name(prefix or default_module, _RUST_MODULES)
    return module, _rust_name(name, _RUST_TYPES)


def cpp_name(name: str) -> str:
    return _escape(name, _CPP_NAMES)


def rust_string(text: str) -> str:
    plain = (c if is_printable(c) else f"\\u{{{ord(c):x}}}" for c in text)
    return '"' + "".join(f"\\{c}" if c in ('"', "\\") else c for c in plain) + '"'


def rust_doc(doc: str) -> list[str]:
    """Comment lines. `cargo test` would run an example in them as Rust."""
    if re.search(r"```|~~~|(?m:^[ >]*(    |\t))", doc):
        fence = "`" * max([2, *map(len, re.findall("`+", doc))]) + "`"
        doc = f"{fence}text\n{doc}\n{fence}"
    return _comment(doc)


def cpp_doc(doc: str) -> list[str]:
    """Comment lines. A backslash at the end of one would swallow the next line."""
    joining = ("\\", "??/")
    return [f"{line} //" if line.endswith(joining) else line for line in _comment(doc)]


def _comment(doc: str) -> list[str]:
    """Compilers refuse some invisible characters, such as those that reorder text."""
    return [escaped(f"/// {line}".rstrip()) for line in doc.expandtabs(4).splitlines()]
