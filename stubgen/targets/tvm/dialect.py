"""Where classes for tvm-ffi are spelled otherwise than the Python target's.

class PairType(rt.Node, tvm_tirx.ir.Type, key="my_ext.PairType", init=False):
    first: tvm_tirx.ir.Type                                     the host's class
    def __new__(cls, first: tvm_tirx.ir.Type | ir.Type | str)   or its mirror
    rt.Field("first", ir.Type)                                  the mirror
"""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from functools import partial

from ... import model
from ...model import Default, Node, Type, View
from ..python.classes import NodeClass, ViewClass
from ..python.render import Dialect
from ..python.spelling import Speller
from ..python.text import string
from ..python.variants import Use
from .host import Host
from .mirrors import HostDefault, as_hosted, counterpart, is_mirror

_MIRRORED = (Node, View, model.Enum)


def dialect_for(host: Host) -> Dialect:
    return Dialect("tvm.v1", partial(_Speller, host=host), _NodeClass, _ViewClass)


@dataclass
class _Speller(Speller):
    host: Host = field(kw_only=True)
    lenient: bool = False
    """For a parameter that is coerced, and so takes a mirror's nodes too."""

    def imported(self, path: str) -> str:
        module, _, name = path.rpartition(".")
        return f"{self.imports.library(module, self.hidden)}.{name}"

    def native(self, type_: Type) -> str | None:
        """The host's class for a mirror, or else its nearest ancestor's."""
        if not isinstance(type_, _MIRRORED) or not is_mirror(type_):
            return None
        found = counterpart(self.host, type_)
        paths = (
            t.python_class for t in self.host.lineage(found.key if found else None)
        )
        return next((self.imported(path) for path in paths if path), None)

    def alias_serves(self, variant: model.Variant, use: Use) -> bool:
        # A mirror's alias has Python's classes, and any other alias has only the host's.
        if use in ("stored", "exact"):
            differs = is_mirror(variant)
        else:
            leaves = model.leaves(variant)
            differs = any(isinstance(t, _MIRRORED) and is_mirror(t) for t in leaves)
        return not differs and super().alias_serves(variant, use)

    def stored(self, type_: Type) -> str:
        return self.native(type_) or super().stored(type_)

    def exact(self, type_: Type) -> str:
        type_ = type_.node if isinstance(type_, View) else type_
        native = self.native(type_)
        if native and self.lenient:
            return f"{native} | {super().exact(type_)}"
        return native or super().exact(type_)

    def accepted(self, type_: Type, converting: int = 0) -> str:
        lenient = dataclasses.replace(self, lenient=True)
        return Speller.accepted(lenient, type_, converting)

    def alias(self, type_: Type) -> str:
        if isinstance(type_, model.Variant) and is_mirror(type_):
            return self.written_out.alias(type_)
        if native := self.native(type_):
            form = f"{self.name('rt')}.host_form({self.table(type_)})"
            return f"{self.name('Annotated')}[{native}, {form}]"
        return super().alias(type_)

    def value(self, default: Default) -> str:
        if isinstance(default, HostDefault):
            arguments = f"{string(default.key)}, {string(default.name)}"
            return f"{self.name('rt')}.default_of({arguments})"
        return super().value(default)


class _NodeClass(NodeClass):
    outside: _Speller
    slots = "()"

    def __init__(self, node: Node, speller: _Speller) -> None:
        self._base = node.base
        super().__init__(as_hosted(speller.host, node), speller)

    @property
    def python_bases(self) -> list[Node | View]:
        # A view of a native class cannot also be a base of one.
        return [self.node.base] if self.node.base else []

    @property
    def bases(self) -> list[str]:
        spell, base = self.outside, self._base
        native = base and is_mirror(base) and counterpart(spell.host, base)
        if not native or not native.python_base:
            return super().bases
        return [*super().bases, spell.imported(native.python_base)]


class _ViewClass(ViewClass):
    outside: _Speller

    def __init__(self, view: View, speller: _Speller) -> None:
        super().__init__(view, speller)
        if not is_mirror(view.node):
            self.node = as_hosted(speller.host, view.node)

    @property
    def bases(self) -> list[str]:
        of = self.definition.of
        return [self.outside.native(of) or self.outside.reference(of)]
