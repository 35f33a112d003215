"""The pieces of one module's page, as Markdown for the template."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import assert_never

from .. import model
from ..model import Definition, Field, Module, Node, Type, View
from ..naming.notation import spell_call, spell_data, spell_default
from ..naming.python import attribute_name, python_name
from .markdown import code, inline, listing, text

INDEX = "README.md"

_MOST_IN_DIAGRAM = 200
"""Mermaid draws at most 500 edges, from at most 50,000 characters."""
_STRUCTURAL = {
    "ignore": "Ignored by structural equality.",
    "annotation": "An annotation: passes enter it, and structural equality skips it.",
    "def": "Defines its variables.",
    "def_pattern": "Defines those of its variables that are not yet visible.",
}
_SCOPES = {
    "rest": "They are visible in the rest of the enclosing list.",
    "all": "They are visible in the whole of the enclosing list.",
    "none": "That counts for equality alone.",
}


def page_name(module: Module) -> str:
    is_index = f"{module.name}.md".lower() == INDEX.lower()
    return f"{module.name}-module.md" if is_index else f"{module.name}.md"


def sections(module: Module) -> dict[str, Sequence[Definition]]:
    every: dict[str, Sequence[Definition]] = {
        "Types": module.nodes,
        "Views": module.views,
        "Variants": module.variants,
        "Enums": module.enums,
        "Externs": module.externs,
    }
    return {title: definitions for title, definitions in every.items() if definitions}


def anchors(module: Module) -> dict[Definition, str]:
    """As GitHub names headings: in lower case, and numbered where they repeat."""
    counts = {f"{module.package.name}{module.name}".replace(".", "").lower(): 1}
    found: dict[Definition, str] = {}

    def take(heading: str) -> str:
        slug = heading.lower()
        counts[slug] = counts.get(slug, 0) + 1
        return slug if counts[slug] == 1 else f"{slug}-{counts[slug] - 1}"

    for title, definitions in sections(module).items():
        take(title)
        found |= {each: take(python_name(each)) for each in definitions}
    return found


@dataclass(frozen=True)
class Diagram:
    labels: dict[Node | View, str]
    ids: dict[Node | View, str]
    edges: list[tuple[Node | View, Node | View]]
    views: list[View]


@dataclass(frozen=True)
class Page:
    module: Module
    anchors: Mapping[Definition, str]
    """Of every definition in the package."""

    @property
    def file_name(self) -> str:
        return page_name(self.module)

    @property
    def sections(self) -> dict[str, Sequence[Definition]]:
        return sections(self.module)

    @property
    def summary(self) -> str:
        return inline(self.module.doc.strip().partition("\n\n")[0])

    @property
    def diagrams(self) -> Iterator[Diagram]:
        """Labels are Python names, which hold nothing that Mermaid reads in quotes."""
        classes: list[Node | View] = [*self.module.nodes, *self.module.views]
        for start in range(0, len(classes), _MOST_IN_DIAGRAM):
            shown = classes[start : start + _MOST_IN_DIAGRAM]
            parents = (c.parent for c in shown)
            edges = [(parent, c) for parent, c in zip(parents, shown) if parent]
            labels = {c: self.name(c) for c in (*shown, *(p for p, _ in edges))}
            ids = {c: f"n{index}" for index, c in enumerate(labels)}
            yield Diagram(labels, ids, edges, [c for c in ids if isinstance(c, View)])

    def name(self, definition: Definition) -> str:
        home = "" if definition.module is self.module else f"{definition.module.name}."
        return home + python_name(definition)

    def link(self, type_: Type) -> str:
        """A type as the schema spells it, with links to the package's definitions."""
        match type_:
            case Node() | View() | model.Variant() | model.Enum() | model.Extern():
                name = text(self.name(type_))
                if type_ not in self.anchors:
                    return name
                page = "" if type_.module is self.module else page_name(type_.module)
                return f"[{name}]({page}#{self.anchors[type_]})"
            case model.Builtin(name):
                return name
            case model.OneOf(alternatives):
                return r" \| ".join(map(self.link, alternatives))
            case model.ListOf() | model.SetOf() | model.TupleOf() | model.DictOf():
                inner = self.links(model.parts(type_))
                return rf"{model.container_name(type_)}\[{inner}\]"
            case _:
                assert_never(type_)

    def links(self, types: Sequence[Type]) -> str:
        return ", ".join(map(self.link, types))

    def facts(self, cls: Node | View) -> Iterator[tuple[str, str]]:
        """What there is to say of a class besides its fields, each with a label."""
        facts = (
            self._node_facts(cls) if isinstance(cls, Node) else self._view_facts(cls)
        )
        facts |= _syntax_facts(cls.notation)
        facts["Converts from"] = self.links([source for source, _ in cls.conversions])
        facts["Static methods"] = ", ".join(map(code, cls.statics))
        return ((label, fact) for label, fact in facts.items() if fact)

    def _node_facts(self, node: Node) -> dict[str, str]:
        flags = {
            "sealed": node.sealed,
            "abstract": node.abstract and not node.sealed,
            "final": node.final,
            f"kind `{node.kind}`": node.kind != "tree",
            "`==` is structural": node.eq == "structural",
        }
        return {
            "Key": code(node.key),
            "Earlier keys": ", ".join(map(code, node.renamed_from)),
            "Traits": ", ".join(flag for flag, is_set in flags.items() if is_set),
            "A use of": code(attribute_name(node.refers)) if node.refers else "",
            "Base": self.link(node.base) if node.base else "",
            "Mixins": ", ".join(code(str(mixin)) for mixin in node.mixins),
            "Children": self.links(node.children),
            "Views": self.links(node.views),
            "Built by": "" if node.abstract else code(_signature(node)),
            "Checked by": ", ".join(code(spell_call(check)) for check in node.checks),
            "Methods": ", ".join(map(code, node.methods)),
            "Properties": ", ".join(map(code, node.properties)),
            "Extra": _extra(node.extra),
        }

    def _view_facts(self, view: View) -> dict[str, str]:
        tests = [
            f"{code(python_name(field))} is {self.link(type_)}"
            for field, type_ in view.where.items()
        ]
        tests += [
            f"{code(python_name(field))} equals {code(spell_default(value, self.name))}"
            for field, value in view.equals.items()
        ]
        is_new = view.pins and not view.node.abstract
        exact = ", but no descendant of it" * view.exact
        return {
            "Admits": self.link(view.of) + exact,
            "Where": ", and ".join(tests),
            "Built by": code(_signature(view)) if is_new else "",
        }

    def default(self, field: Field) -> str:
        if field.derive:
            return f"derived by {code(spell_call(field.derive))}"
        if field.default is None:
            return ""
        return code(spell_default(field.default, self.name))

    def notes(self, node: Node, field: Field) -> str:
        """An inherited field is described once, at the type that declares it."""
        if field not in node.declared:
            home = next(n for n in node.lineage if field in n.declared)
            return f"From {self.link(home)}."
        notes = [inline(field.doc)]
        if field.refines:
            notes.append(f"Refines the field of {self.link(field.owner)}.")
        if model.reads_as_list(field.type):
            notes.append("Reads as a `list` that cannot be changed.")
        if field.location:
            notes.append("The node's location.")
        if field.structural:
            notes.append(_STRUCTURAL[field.structural])
        elif field.reach:
            notes.append("Passes on the variables that its items define.")
        if siblings := [code(attribute_name(n)) for n in field.siblings_in_scope]:
            notes.append(f"Its scope is {', '.join(siblings)}.")
        notes += [_SCOPES[word] for word in field.reach]
        if field.exports:
            notes.append("Exports what its items define.")
        if field.stored_name != python_name(field):
            notes.append(f"Stored as {code(field.stored_name)}.")
        if field.extra:
            notes.append(f"Has {_extra(field.extra)}.")
        return " ".join(filter(None, notes))


def _syntax_facts(notation: model.Syntax) -> dict[str, str]:
    labels = {
        "syntax": "Syntax",
        "def_syntax": "Syntax where it is defined",
        "precedence": "Precedence",
        "assoc": "Associativity",
    }
    return {labels[key]: listing(str(value)) for key, value in notation.given.items()}


def _extra(extra: Mapping[str, object]) -> str:
    return ", ".join(code(f"{key}: {spell_data(data)}") for key, data in extra.items())


def _signature(node: Node | View) -> str:
    def parameter(field: Field) -> str:
        return python_name(field) + "=..." * field.has_default

    keywords = ["*", *map(parameter, node.keyword_only)] if node.keyword_only else []
    parameters = ", ".join([*map(parameter, node.positional), *keywords])
    return f"{python_name(node)}.new({parameters})"
