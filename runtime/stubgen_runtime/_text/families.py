"""What the forms of a language say about one another, ahead of any rule.

A family is a set of types that may stand in one another's places, as all expressions may.
It is a whole hierarchy, unless the root only gathers others, as `Node` does for `Expr` and
`Stmt`. Operators take their operands from their own family.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from .forms import Blank, Form, Loop, Outline, Part, default_name_field
from .spec import BadSyntax, FieldSpec, Language, Shape, SyntaxProblem, TypeSpec
from .template import Token
from .tokens import CLOSERS, OPENERS

_OPEN_LISTS = "commas", "several", "lines"


class Families:
    """Raises `BadSyntax` with the mistakes of all the templates."""

    def __init__(self, language: Language) -> None:
        self.types = language.types
        self.name_fields = {
            spec: default_name_field(spec) for spec in self.types if spec.is_variable
        }
        self.forms: dict[TypeSpec, list[Form]] = defaultdict(list)
        """The forms of each type that is no variable."""
        self.uses: dict[TypeSpec, Form] = {}
        self.definitions: dict[TypeSpec, Form] = {}
        self._read(language)

        self._named = {
            spec
            for form in self.all_forms
            for name in form.written
            for shape in form.spec.type.fields[name].shape.walk()
            for spec in shape.types
        }
        self.root = {spec: self._root(spec) for spec in self.types}
        """The type that stands for each type's family."""
        self.members: dict[TypeSpec, list[TypeSpec]] = defaultdict(list)
        """The types of each family that have nodes."""
        for spec in self.types:
            self.members[self.root[spec]] += [spec] * (not spec.is_abstract)
        self._edged = {
            form.spec.type
            for form, outline in self.outlines(self.types)
            for edge in (outline.solid[0], outline.solid[-1])
            if self._is_own(form, edge)
        }

    def _read(self, language: Language) -> None:
        problems = []
        for spec in sorted(language.forms, key=lambda spec: spec.key != "syntax"):
            try:
                form = Form(spec, self.name_fields.get(spec.type))
            except SyntaxProblem as problem:
                problems.append(problem)
                continue
            if form.is_use:
                self.uses[spec.type] = form
                self.name_fields[spec.type] = form.name_field
            elif spec.type.is_variable:
                self.definitions[spec.type] = form
            else:
                self.forms[spec.type].append(form)
        if problems:
            raise BadSyntax(problems)

    @property
    def all_forms(self) -> list[Form]:
        own = [form for forms in self.forms.values() for form in forms]
        return [*own, *self.uses.values(), *self.definitions.values()]

    def outlines(self, types: Iterable[TypeSpec]) -> Iterator[tuple[Form, Outline]]:
        for spec in types:
            for form in self.forms.get(spec, ()):
                yield from outlines_of(form)

    def _root(self, spec: TypeSpec) -> TypeSpec:
        top = spec.lineage[0]
        if top in self._gathering:
            return next((t for t in spec.lineage if t in self._named), top)
        return top

    @cached_property
    def _gathering(self) -> set[TypeSpec]:
        wide = (spec for spec in self._named if spec.is_abstract or spec.children)
        return {spec.lineage[0] for spec in wide} - self._named

    def concrete(self, types: Iterable[TypeSpec]) -> list[TypeSpec]:
        """The types that have nodes, among these and their descendants."""
        below = (spec for top in types for spec in top.subtree if not spec.is_abstract)
        return list(dict.fromkeys(below))

    def roots(self, types: Iterable[TypeSpec]) -> list[TypeSpec]:
        return list(dict.fromkeys(self.root[s] for top in types for s in top.subtree))

    def is_closed(self, types: Iterable[TypeSpec]) -> bool:
        """Whether no form of these types has its own family at an edge."""
        return self._edged.isdisjoint(self.concrete(types))

    def _is_own(self, form: Form, part: Part) -> bool:
        if not isinstance(part, Blank) or part.style != "value":
            return False
        if part.shape.is_variables and part.field.defines:
            return False
        family = self.root[form.spec.type]
        return part.shape.is_nodes and self.roots(part.shape.types) == [family]

    def is_operand(self, form: Form, outline: Outline, index: int) -> bool:
        """Whether precedence decides how far the first or last part reaches."""
        part = outline.solid[index]
        if len(outline.solid) < 2 or form.spec.type.is_variable:
            return False
        if not isinstance(part, Blank) or not self._is_own(form, part):
            return False
        return form.spec.precedence is not None or not self.is_closed(part.shape.types)

    def operators(self, root: TypeSpec) -> list[Outline]:
        """The outlines of a family that begin with an operand."""
        found = self.outlines(self.members[root])
        return [outline for form, outline in found if self.is_operand(form, outline, 0)]

    def has_brackets(self, root: TypeSpec) -> bool:
        """Whether round brackets group the nodes of a family.

        Operators that all stand on one side of their operands need none. There the
        brackets give way to a form that begins as they do, such as a cast or Lisp's call.
        """
        sides = {
            index
            for form, outline in self.outlines(self.members[root])
            for index in (0, -1)
            if self.is_operand(form, outline, index)
        }
        return len(sides) == 2 or (bool(sides) and root not in self._in_brackets)

    @cached_property
    def _in_brackets(self) -> set[TypeSpec]:
        """The families of which some form begins with one node between round brackets."""
        found: set[TypeSpec] = set()
        for _, outline in self.outlines(self.types):
            match outline.solid:
                case [Token("("), Blank(style="value") as inner, Token(")"), *_]:
                    found.update(self.roots(inner.shape.types))
                case [Token("("), Loop([Blank(shape=shape)]), Token(")"), *_]:
                    found.update(self.roots(shape.item.types if shape.item else ()))
        return found

    def needs_plain_definition(self, spec: TypeSpec) -> bool:
        """Whether the printer may define a variable of this type as `x@lang.Var(...)`.

        That begins as a use does. Where it is not needed the grammar leaves it out, so that
        the declaration `int x = 1` reads apart from the assignment `x = 1`.
        """
        form, use = self.definitions.get(spec), self.uses.get(spec)
        if form is None or any(choice.asks != "presence" for choice in form.choices):
            return True
        counted = {n for n, f in spec.fields.items() if f.is_written and f.is_counted}
        if self.name_fields[spec] in counted or not counted <= {*form.written}:
            return True
        use_length = len(use.outlines[()].solid) if use else 1
        return any(len(each.solid) <= use_length for each in form.outlines.values())

    def begins_with(self, root: TypeSpec, other: TypeSpec) -> bool:
        """Whether a form of one family can begin with any operator of another."""
        return any(
            other in self.roots(first.shape.types)
            and not self.is_closed(first.shape.types)
            for _, outline in self.outlines(self.members[root])
            if isinstance(first := outline.solid[0], Blank)
        )

    def yielding(self, root: TypeSpec) -> set[str]:
        """The infix tokens that could also begin the second operand of `$fn $arg`."""
        seconds = [outline.solid[1] for outline in self.operators(root)]
        if not any(isinstance(p, Blank) and p.shape.is_nodes for p in seconds):
            return set()
        return {part.text for part in seconds if isinstance(part, Token)} - {"("}

    @cached_property
    def holders(self) -> dict[FieldSpec, tuple[list[FieldSpec], list[TypeSpec]]]:
        """For each derived `def` field, the fields that hold its variables in text.

        They are its arguments, or else fields of the types that its arguments hold. Those
        types come second.
        """
        return {
            field: self._holders(spec, field)
            for spec in self.types
            for field in spec.fields.values()
            if field.defines and field.derived_from is not None
        }

    @cached_property
    def holding(self) -> set[FieldSpec]:
        return {field for fields, _ in self.holders.values() for field in fields}

    def _holders(
        self, spec: TypeSpec, derived: FieldSpec
    ) -> tuple[list[FieldSpec], list[TypeSpec]]:
        def variables(field: FieldSpec) -> set[TypeSpec]:
            shapes = (shape for shape in field.shape.walk() if shape.is_variables)
            return set(self.concrete(t for shape in shapes for t in shape.types))

        def fitting(fields: Iterable[FieldSpec]) -> list[FieldSpec]:
            plain = (f for f in fields if f.is_written and not f.structural)
            return [f for f in plain if variables(f) & variables(derived)]

        arguments = [spec.fields[name] for name in derived.derived_from or ()]
        items = self.concrete(
            t for field in arguments for s in field.shape.walk() for t in s.types
        )
        below = (f for item in items for f in item.fields.values())
        own = fitting(arguments)
        return (own, []) if own else (fitting(below), items)

    @cached_property
    def defining(self) -> set[FieldSpec]:
        """The fields whose variables are written with their `def_syntax` as it stands."""
        found = {*self.holding}
        for spec in self.types:
            for field in spec.fields.values():
                if field.defines:
                    found |= {field, *self._pattern_fields(field)}
        return found

    def _pattern_fields(self, field: FieldSpec) -> list[FieldSpec]:
        """The fields below a `def` field, unless it can hold whole programs."""
        fields, seen = [field], set[TypeSpec]()
        for each in fields:
            below = self.concrete(t for s in each.shape.walk() for t in s.types)
            for spec in below:
                if spec not in seen and not spec.is_variable:
                    seen.add(spec)
                    if any(inner.defines for inner in spec.fields.values()):
                        return []
                    fields += [f for f in spec.fields.values() if not f.structural]
        return fields

    def is_loose(self, root: TypeSpec) -> bool:
        """Whether a form of the family could take in the comma of a list round it."""
        return any(form in self._loose for form, _ in self.outlines(self.members[root]))

    @cached_property
    def _loose(self) -> set[Form]:
        loose: set[Form] = set()
        edges: dict[Form, set[Form]] = defaultdict(set)
        for form in self.all_forms:
            for _, outline in outlines_of(form):
                if _has_open_comma(outline.solid):
                    loose.add(form)
                for part in outline.solid[0], outline.solid[-1]:
                    edges[form].update(self._forms_in(part))
        while more := {f for f, below in edges.items() if below & loose} - loose:
            loose |= more
        return loose

    def _forms_in(self, part: Part) -> Iterator[Form]:
        blanks = part.blanks if isinstance(part, Loop) else [part]
        for blank in blanks:
            if isinstance(blank, Blank):
                shapes: Iterable[Shape] = blank.shape.walk()
                types = [spec for shape in shapes for spec in shape.types]
                if not self.is_closed(types):
                    types = [t for r in self.roots(types) for t in self.members[r]]
                for spec in self.concrete(types):
                    yield from self.forms.get(spec, ())
                    if spec in self.definitions and blank.field in self.defining:
                        yield self.definitions[spec]


def outlines_of(form: Form) -> Iterator[tuple[Form, Outline]]:
    return ((form, outline) for outline in dict.fromkeys(form.outlines.values()))


def _has_open_comma(parts: list[Part]) -> bool:
    """Whether a comma or a line stands outside all brackets, with no token beyond it."""
    depth = 0
    tokens = [i for i, p in enumerate(parts) if isinstance(p, Token) and p.text != ","]
    for index, part in enumerate(parts):
        if isinstance(part, Token):
            depth += (part.text in OPENERS) - (part.text in CLOSERS)
        inner = [*part.body, *part.separator] if isinstance(part, Loop) else [part]
        has_comma = any(isinstance(p, Token) and p.text == "," for p in inner)
        is_list = isinstance(part, Blank) and part.style in _OPEN_LISTS
        is_inside = depth or (tokens and tokens[0] < index < tokens[-1])
        if (has_comma or is_list) and not is_inside:
            return True
    return False
