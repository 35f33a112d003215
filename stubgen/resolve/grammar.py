"""Check a package's templates, and that they are not ambiguous.

The rules are the runtime's own. This only describes the model to them, and finds the
place in the schema of each problem that they report.
"""

from __future__ import annotations

import re
from typing import assert_never

from stubgen_runtime._text.families import Families
from stubgen_runtime._text.spec import (
    ANY,
    BadSyntax,
    EnumSpec,
    FieldSpec,
    FormSpec,
    Language,
    Shape,
    SyntaxProblem,
    TypeSpec,
)

from .. import model
from ..common.errors import Place, Problems
from ..model import Field, Node, Package, Type, View
from ..naming.python import attribute_name, python_name
from ..schema.tree import Text


def check_grammar(package: Package, problems: Problems) -> None:
    """After another mistake the model has stand-ins, so ambiguity is then not sought."""
    from stubgen_runtime._text.conflicts import check_language  # It imports Lark.

    language = _Description(package).language
    try:
        if problems.found:
            Families(language)
        else:
            check_language(language)
    except BadSyntax as error:
        for problem in error.problems:
            _report(package, problem, problems)


class _Description:
    def __init__(self, package: Package) -> None:
        packages = sorted(package.with_uses, key=lambda p: (len(p.with_uses), p.name))
        modules = [module for each in packages for module in each.modules]
        self.enums = {
            enum: EnumSpec(enum.key, {member.name: member for member in enum.members})
            for module in modules
            for enum in module.enums
        }
        self.types = {
            node: TypeSpec(
                node.key, module.package.name, node.abstract, node.kind == "var", node
            )
            for module in modules
            for node in module.nodes
        }
        for node, spec in self.types.items():
            if node.base:
                spec.base = self.types[node.base]
                spec.base.children.append(spec)
            spec.fields = {python_name(f): self._field(f) for f in node.fields}
        classes = [
            d for m in modules for d in m.definitions if isinstance(d, (Node, View))
        ]
        forms = [form for cls in classes if _is_sound(cls) for form in self._forms(cls)]
        self.language = Language([*self.types.values()], [*self.enums.values()], forms)

    def _field(self, field: Field) -> FieldSpec:
        return FieldSpec(
            python_name(field),
            self._shape(field.type),
            field.has_default,
            field.default == model.Literal(None),
            tuple(map(attribute_name, field.derive.fields)) if field.derive else None,
            "ignore" if field.location else field.structural,
            field.scope,
            field.location,
        )

    def _forms(self, cls: Node | View) -> list[FormSpec]:
        views = [*cls.lineage][::-1] if isinstance(cls, View) else []
        where = {
            python_name(f): self._shape(t) for v in views for f, t in v.where.items()
        }
        pinned = frozenset(
            python_name(field) for view in views for field in view.pinned
        )
        notation, spec = cls.notation, self.types[cls.node]
        rest = notation.precedence, notation.assoc, bool(views), where, pinned, cls
        forms = []
        if notation.syntax is not None:
            forms.append(FormSpec(cls.name, spec, notation.syntax, "syntax", *rest))
        if notation.def_syntax is not None:
            forms.append(
                FormSpec(cls.name, spec, notation.def_syntax, "def_syntax", *rest)
            )
        return forms

    def _shape(self, type_: Type) -> Shape:
        inner = [self._shape(part) for part in model.parts(type_)]
        match type_:
            case model.Builtin(name):
                return (
                    ANY
                    if type_ in (model.ANY, model.BROKEN)
                    else Shape(frozenset({name}))
                )
            case model.Extern():
                return ANY
            case model.Enum():
                return Shape(enums=(self.enums[type_],))
            case Node() | View():
                return Shape(types=(self.types[type_.node],))
            case model.ListOf() | model.SetOf():
                return Shape(item=inner[0])
            case model.TupleOf():
                return Shape(parts=tuple(inner))
            case model.DictOf():
                return Shape(entry=(inner[0], inner[1]))
            case model.OneOf() | model.Variant():
                return Shape.union(inner)
            case _:
                assert_never(type_)


def _is_sound(cls: Node | View) -> bool:
    """Whether no reported mistake would echo in its template."""
    types = (leaf for field in cls.node.fields for leaf in model.leaves(field.type))
    return not cls.node.damaged and model.BROKEN not in types


def _report(package: Package, problem: SyntaxProblem, problems: Problems) -> None:
    forms = [form for form in (problem.form, problem.other) if form]
    own = [form for form in forms if form.source.module.package is package]
    if not own:
        # This package changed how the forms of others combine.
        problems.add(
            _cause(package, problem), f"in the text of {package.name}, {problem}"
        )
        return
    others = [form for form in own[1:] if form.source is not own[0].source]
    note = (_place(others[0], None), "the other is here") if others else None
    problems.add(_place(own[0], problem.offset), str(problem), note)


def _cause(package: Package, problem: SyntaxProblem) -> Place:
    """The likeliest place to blame for an ambiguity among the forms of used packages."""
    classes: list[Node | View] = [*package.nodes, *package.views]
    suspects = [
        *(node for node in package.nodes if node.key in re.split("[ :]", str(problem))),
        *(cls for cls in classes if cls.notation.given),
    ]
    homes = {form.type.package for form in (problem.form, problem.other) if form}
    suspects += package.foreign_children if len(homes) < 2 else []
    if suspects:
        return suspects[0].place
    uses = next(module for module in package.modules if module.uses).tree.key("uses")
    return Place(uses.source, uses.line, uses.column)


def _place(form: FormSpec, offset: int | None) -> Place:
    """The place of a template's character, whichever way YAML wrote the template."""
    text = form.source.tree.at(form.key)
    if offset is None or not isinstance(text, Text) or text.style == "python":
        return Place(text.source, text.line, text.column)
    wanted = [c for c in form.template[: offset + 1] if not c.isspace()][::-1]
    lines = text.source.lines[text.line - 1 : text.line + len(form.template)]
    start = text.column - (text.style == "plain")
    for number, line in enumerate(lines, text.line):
        for column, character in enumerate(line[start:], start + 1):
            if wanted and character == wanted[-1]:
                wanted.pop()
                if not wanted:
                    return Place(text.source, number, column)
        start = 0
    return Place(text.source, text.line, text.column)
