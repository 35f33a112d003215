"""The C++ header: that of tvm-ffi's `gen_abi_cpp`, with the schema's docs."""

from __future__ import annotations

import ast
import re

from ....common.write import PACKAGE, Output
from ....model import Node, Package
from ..host import Host
from ..mirrors import is_mirror
from .text import cpp_doc

_HEADERS = ("*.h", "*.hh", "*.hpp", "*.hxx")
_STRUCT = re.compile(
    r'^struct alignas.*\n  TVM_FFI_DECLARE_OBJECT_INFO_LOOKUP\((".*"), \d+\);$',
    re.MULTILINE,
)


def output(package: Package, host: Host) -> Output:
    """Its folder may have the headers of other packages, or for other hosts."""
    origin = f"the schema of {package.name} on {host.name}"
    return Output("// Generated from", PACKAGE.signature, _HEADERS, origin)


def request(package: Package) -> list[str]:
    """The keys of the types to define. Their ancestors come with them."""
    return list(_nodes(package))


def render(package: Package, host: Host, header: str) -> str:
    nodes = _nodes(package)

    def with_doc(struct: re.Match[str]) -> str:
        node = nodes.get(ast.literal_eval(f"b{struct[1]}").decode())
        return "\n".join([*cpp_doc(node.doc if node else ""), struct[0]])

    kind = output(package, host)
    return (
        f"{kind.header(kind.origin)}\n"
        f"// These types exist once the Python package {package.name} is imported.\n\n"
        f"{_STRUCT.sub(with_doc, header)}"
    )


def _nodes(package: Package) -> dict[str, Node]:
    return {node.key: node for node in package.visible_nodes if not is_mirror(node)}
