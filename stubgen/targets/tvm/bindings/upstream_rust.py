"""Drive the generator behind `tvm-ffi-stubgen --target rust`, in `upstream`'s process.

Its command needs a crate on disk, spells paths from that crate's root, and takes any
name for a valid one. So this calls its renderer, and supplies the names.
"""

from __future__ import annotations

import importlib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from stubgen_runtime.tvm import _ffi

from .text import rust_field, rust_path

_codegen: Any = importlib.import_module("tvm_ffi.stub.rust_generator.codegen")
_reflect = _codegen.object_info_from_type_key
_TYPE_MAP = _codegen.C_RUST.RUST_TY_MAP_DEFAULTS
_ANY = "tvm_ffi::Any"
_IMPORTED = (
    "std::ops::Deref",
    "tvm_ffi::IntoArg",
    "tvm_ffi::ObjectArc",
    "tvm_ffi::Result",
)
"""Upstream's code needs these in scope."""


class _Imports(_codegen.RustImports):  # type: ignore[misc]
    """Leaves paths whole where it can, so that a schema may have its own `Array`."""

    def record(self, name: str) -> str:
        return str(super().record(name)) if name in _IMPORTED else name


class _Renderer(_codegen._ObjectRenderer):  # type: ignore[misc]
    """`declared` gives each key's module and name."""

    @property
    def leaf(self) -> str:
        return str(self.declared[self.type_key][1])

    def _generated_type_path(self, type_key: str) -> str:
        module, name = self.declared[type_key]
        return str(name) if module == self.module else f"super::{module}::{name}"

    def _is_immutable(self, info: Any = None) -> bool:
        """The crate requires it of every enum, but upstream says it only of plain ones."""
        return "ffi.Enum" in self.info.ancestors or bool(super()._is_immutable(info))

    def upstream_type(self, schema: Any) -> str | None:
        found: str | None = _codegen.render_rust_type(schema, self._ty_render)
        return found

    def value_type(self, schema: Any) -> str:
        """Upstream's type, or else one with `Any` for only the parts that it lacks."""
        inner = [self.value_type(argument) for argument in schema.args or ()]
        match schema.origin:
            case "tuple":
                return f"tvm_ffi::Array<{_ANY}>"
            case "Array" | "Map":
                return f"tvm_ffi::{schema.origin}<{', '.join(inner)}>"
            case "Optional":
                return _ANY if inner == [_ANY] else f"Option<{inner[0]}>"
        return self.upstream_type(schema) or _ANY


def generate(
    keys: Sequence[str],
    default_module: str,
    no_new: Sequence[str],
    nullable: Sequence[str],
    unbounded: Sequence[str],
) -> dict[str, object]:
    """For each module, its imports and its types. See `rust.request`."""
    _codegen.rust_ident = rust_field
    infos = _with_dependencies(keys)
    paths = {key: rust_path(key, default_module) for key in infos}
    modules: dict[str, object] = {}
    for module in sorted({module for module, _ in paths.values()}):
        imports = _Imports()
        imports.directives.no_new.update(no_new)
        imports.directives.nullable.update(nullable)
        imports.directives.opaque.update(unbounded)
        renderers = {
            key: _Renderer(info, imports, _TYPE_MAP, module, paths)
            for key, info in infos.items()
        }
        for renderer in renderers.values():
            _retype_containers(renderer)
        own = [key for key in sorted(infos) if paths[key][0] == module]
        types = [_type(renderers[key], infos) for key in own]
        modules[module] = {"imports": _import_section(imports), "types": types}
    return modules


def _with_dependencies(keys: Sequence[str]) -> dict[str, Any]:
    def named(schema: Any) -> Iterator[str]:
        if "." in schema.origin and not schema.origin.startswith("ctypes."):
            yield schema.origin
        for argument in schema.args or ():
            yield from named(argument)

    infos: dict[str, Any] = {}
    waiting = list(keys)
    for key in waiting:
        if key not in infos and not _codegen.is_crate_type_key(key):
            info = infos[key] = _reflect(key)
            waiting += [*info.ancestors, *(k for f in info.fields for k in named(f))]
    return infos


def _retype_containers(renderer: _Renderer) -> None:
    """A list of a Variant reads as an `Array<Any>`, where upstream has just `Any`."""
    directives = renderer.imports.directives
    for field in renderer.info.fields:
        type_ = renderer.value_type(field)
        if type_ != _ANY and not renderer.upstream_type(field):
            directives.field_types[f"{renderer.type_key}.{field.name}"] = type_
            if field.origin == "Optional" or field.std_container:
                directives.opaque.add(renderer.type_key)


def _type(renderer: _Renderer, infos: Mapping[str, Any]) -> dict[str, object]:
    lineage = [key for key in renderer.info.ancestors if key in infos]
    fields = [
        {
            "name": field.name,
            "type": (
                f"Option<{renderer.value_type(field)}>"
                if f"{key}.{field.name}" in renderer.imports.directives.nullable
                else renderer.value_type(field)
            ),
        }
        for key in (*lineage, renderer.type_key)
        for field in infos[key].fields
    ]
    native = _ffi.reflect(renderer.type_key)
    members = (native and native.members) or {}
    return {
        "key": renderer.type_key,
        "name": renderer.leaf,
        "lines": renderer.body(),
        "opaque": not renderer.classify().is_complete,
        "fields": fields,
        "member_names": [_ffi.member_name(member) for member in members.values()],
    }


def _import_section(imports: _Imports) -> list[str]:
    files: Any = importlib.import_module("tvm_ffi.stub.file_utils")
    block = files.CodeBlock("import-section", "", 0, 0, ["", ""])
    _codegen.generate_rust_import_section(block, imports, None, set())
    # Its stand-ins for these bases have the fault that `_is_immutable` mends.
    stand_in = re.compile(r'(type_key = "ffi\.(Int|Str)Enum")')
    return [stand_in.sub(r"\1, immutable", line) for line in block.lines[1:-1]]
