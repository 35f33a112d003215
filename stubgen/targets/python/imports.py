"""The names that one generated module borrows, and the imports that bring them.

A schema may call a type `Any` or a field `int`. So every borrowed name is asked for
here, and comes back qualified or aliased wherever the schema's own name would hide it.
"""

from __future__ import annotations

from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from itertools import groupby
from typing import NamedTuple

from ...common.standard import BUILTIN_NAMES, STANDARD_MODULES
from ...model import Mixin, Module, Variant
from ...naming.python import export_order, natural_order, python_name, union_name
from .layout import Layout
from .text import string

_STANDARD = {
    "Annotated": "typing",
    "Any": "typing",
    "Self": "typing",
    "TYPE_CHECKING": "typing",
    "TypeAlias": "typing",
    "final": "typing",
    "Enum": "enum",
    "Iterable": "collections.abc",
    "Mapping": "collections.abc",
}
_KEPT = {
    *_STANDARD,
    *BUILTIN_NAMES,
    "rt",
    "annotations",
    "builtins",
    "typing",
    "enum",
    "abc",
}


class Import(NamedTuple):
    """`from source import name as alias`, or with no source `import name as alias`."""

    source: str
    name: str
    alias: str

    @property
    def clause(self) -> str:
        return self.name if self.alias == self.name else f"{self.name} as {self.alias}"


class Imports:
    def __init__(self, module: Module, layout: Layout, seam: tuple[str, str]) -> None:
        self.layout = layout
        self._module = module
        self._seam = seam
        self._defined = set(map(python_name, module.definitions))
        self._defined.update(union_name(n) for n in module.nodes if n.sealed)
        self._aliases: dict[str, tuple[str, str]] = {}
        self.eager: set[Import] = set()
        self.lazy: dict[Import, str] = {}
        """Each with the runtime class that stands in for it, and its arguments."""
        self.unhidden: dict[str, str] = {}
        """Module-level aliases of this module's own names, for classes that hide them."""

    def borrow(self, name: str, hidden: AbstractSet[str]) -> str:
        """A builtin, a standard name such as `Any`, or `rt`."""
        clashes = name in hidden or name in self._defined
        if name == "rt":
            return self._eager(*self._seam, name, clashes)
        if not clashes:
            if name in _STANDARD:
                self._eager(_STANDARD[name], name, name, clashes=False)
            return name
        package, _, module = _STANDARD.get(name, "builtins").rpartition(".")
        clashes = module in hidden or module in self._defined
        return f"{self._eager(package, module, module, clashes)}.{name}"

    def defined(self, home: Module, name: str, hidden: AbstractSet[str]) -> str:
        """Something that a schema defines."""
        if home is self._module:
            if name not in hidden:
                return name
            alias = self._alias(name, (".", f"{home.name}.{name}"))
            self.unhidden[alias] = name
            return alias
        own = home.package is self._module.package
        rivals = self._module.package.visible_modules
        clashes = (
            home.name in hidden
            or home.name in self._defined
            or home.name in _KEPT
            or (not own and any(m.name == home.name and m is not home for m in rivals))
        )
        source = "." if own else home.package.name
        if self.is_loaded(home):
            return f"{self._eager(source, home.name, home.name, clashes)}.{name}"
        alias = self._alias(home.name, (source, home.name)) if clashes else home.name
        stand_in = f"LazyModule({string(f'.{home.name}')}, __package__)"
        self.lazy[Import(source, home.name, alias)] = stand_in
        return f"{alias}.{name}"

    def private(self, pattern: str, variant: Variant) -> str:
        """The name of this module's own definition of a variant."""
        meaning = pattern, f"{variant.module.full_name}.{variant.name}"
        return self._alias(pattern.format(variant.name), meaning)

    def is_loaded(self, home: Module) -> bool:
        """Whether a module's names exist while this one is being imported."""
        return self.layout.is_loaded(home, self._module)

    def hand_written(self, path: str, *, hooks: bool) -> str:
        """The module of the hooks, or of an extern. It may well import this package."""
        wanted = "hooks" if hooks else path.replace(".", "_")
        alias = self._alias(wanted, ("hooks" if hooks else "", path))
        stand_in = "LazyHooks" if hooks else "LazyModule"
        self.lazy[Import("", path, alias)] = f"{stand_in}({string(path)})"
        return alias

    def mixin(self, mixin: Mixin) -> str:
        """By `from`, which works while the package round its module is still loading."""
        top, dot, rest = mixin.qualname.partition(".")
        return self._eager(mixin.import_path, top, top, clashes=True) + dot + rest

    def library(self, path: str, hidden: AbstractSet[str]) -> str:
        """A module that must be loaded first, such as a host's."""
        top = path.partition(".")[0]
        modules = self._module.package.visible_modules
        clashes = top in {*hidden, *self._defined, *(m.name for m in modules)}
        return self._eager(
            "", path, path.replace(".", "_") if clashes else path, clashes
        )

    def _eager(self, source: str, name: str, wanted: str, clashes: bool) -> str:
        alias = self._alias(wanted, (source, name)) if clashes else wanted
        self.eager.add(Import(source, name, alias))
        return alias

    def _alias(self, name: str, meaning: tuple[str, str]) -> str:
        """No schema name starts with an underscore, so only another alias can clash."""
        alias = f"_{name.lstrip('_')}"
        while self._aliases.setdefault(alias, meaning) != meaning:
            alias += "_"
        return alias


def statements(imports: Iterable[Import]) -> list[list[str]]:
    """Import statements in isort's order, with a section for each other package."""
    sections = []
    for _, section in groupby(sorted(imports, key=_order), _section):
        lines = []
        for source, group in groupby(section, lambda each: each.source):
            lines += _statements(source, list(group))
        sections.append(lines)
    return sections


def _statements(source: str, imports: list[Import]) -> list[str]:
    if not source:
        return [f"import {each.clause}" for each in imports]
    # The names without an alias share one statement, where the first of them stands.
    plain = [each for each in imports if each.alias == each.name]
    clauses = {each: each.clause for each in imports if each.alias != each.name}
    if plain:
        clauses[plain[0]] = ", ".join(each.name for each in plain)
    return [f"from {source} import {clauses[e]}" for e in imports if e in clauses]


def _section(each: Import) -> tuple[int, str]:
    top = (each.source or each.name).partition(".")[0]
    if not top:
        return 2, ""
    if top in STANDARD_MODULES:
        return 0, ""
    return 1, "" if top == "stubgen_runtime" else top


def _order(each: Import) -> tuple[object, ...]:
    rank = export_order(each.name)[0] if each.source else 0
    names = natural_order(each.name.lower()), natural_order(each.name)
    source = natural_order(each.source.lower())
    return _section(each), source, rank, names, each.alias != each.name, each.alias
