"""A language's grammar: the rules that read it, and the runs that print it.

Each family has one nonterminal, so its operators are ambiguous as they stand. `tables`
settles them by `rules.winner`, and the printer puts in brackets by the same function.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from .._core.spelling import key_spellings
from . import tokens
from .families import Families, outlines_of
from .forms import Blank, Form, Loop, Outline, Part
from .rules import BARE, Callee, Mention, Rows, Sigil, Slot, Spelling, Use
from .runs import COMMA, Filled, Item
from .slots import Mode, Slots
from .spec import (
    ANY,
    TEXT,
    BadSyntax,
    FieldSpec,
    Language,
    Shape,
    SyntaxProblem,
    TypeSpec,
)
from .template import Space, Token
from .tokens import PUNCTUATION, literal, marker, prefix_twin

OPEN, CLOSE = literal("("), literal(")")
ARGUMENTS, ARGUMENT = "<arguments>", "<argument>"
PYTHON: dict[str, dict[str, Shape]] = {
    "py.dtype": {"name": Shape(frozenset({"dtype"}))},
    "py.complex": dict.fromkeys(["real", "imag"], Shape(frozenset({"float"}))),
    "py.ellipsis": {},
    "py.list": {"items": Shape(item=ANY)},
    "py.frozenlist": {"items": Shape(item=ANY)},
    "py.frozenset": {"items": Shape(item=ANY)},
    "py.dict": {"entries": Shape(entry=(ANY, ANY))},
}
"""The plain data that has no literal, with the parameters of its plain form."""


class Grammar(Slots):
    """Raises `BadSyntax` for mistakes in templates. `tables` finds ambiguity."""

    def __init__(self, language: Language) -> None:
        super().__init__()
        self.families = families = Families(language)
        self.uses = self._uses()
        self.spellings: dict[Outline, Spelling] = {}
        self.bracketed: set[str] = set()
        """The nonterminals of the families that have round brackets."""
        self._unfilled: list[tuple[str, Sequence[TypeSpec], str]] = []
        self._short: dict[str, dict[Sigil, TypeSpec]] = defaultdict(dict)
        self._definitions: dict[str, dict[Spelling, bool]] = defaultdict(dict)
        self._literals = {
            part.text
            for form in families.all_forms
            for _, outline in outlines_of(form)
            for part in outline.parts
            if isinstance(part, Token)
        }

        self.starts = {root: self._family(root) for root in families.members}
        for form in families.all_forms:
            for _, outline in outlines_of(form) if not form.is_use else ():
                self.spellings[outline] = self._spelling(form, outline)
        self.callees = self._callees(language)
        callees = self.callees.values()
        self.enum_openers = {c.enum: c.opener for c in callees if c.enum}
        self.python_openers = {c.spec.key: c.opener for c in [*callees][-len(PYTHON) :]}
        """By key. Those of `PYTHON` are the last of the callees."""
        # Another package may put any family in a plain form, with no syntax to check.
        self.spare = [self.slot(ANY, "plain")] + [
            self.slot(Shape(item=Shape(types=(root,))), "plain") for root in self.starts
        ]
        self._add_nodes()
        self._add_arguments()
        self.drop_shadowed()
        self._mark_holes()
        self._check_openers()

    # Nonterminals for nodes. Their rules wait until every form has its spellings.

    def _nonterminal(self, types: Sequence[TypeSpec], kind: str, *key: object) -> str:
        symbol, is_new = self.symbol(kind, frozenset(types), *key)
        if is_new:
            self._unfilled.append((symbol, types, kind))
        return symbol

    def _family(self, root: TypeSpec) -> str:
        symbol = self._nonterminal(self.families.members[root], "family", root)
        if self.families.has_brackets(root):
            self.bracketed.add(symbol)
        return symbol

    def takes_forms(self, shape: Shape) -> bool:
        is_clear = not shape.scalars or "None" not in self._literals
        return is_clear and len(self.families.roots(shape.types)) == 1

    def node_symbols(self, slot: Slot, mode: Mode) -> list[str]:
        families, shape = self.families, slot.shape
        roots = families.roots(shape.types)
        if shape.is_any:
            slot.nodes = "plain"
            return [self._nonterminal(families.concrete(families.types), "plain")]
        if mode == "plain" and families.is_loose(roots[0]):
            slot.nodes = "bracketed"
            slot.short = self._short[self.starts[roots[0]]]
            types = families.members[roots[0]]
            return [self._nonterminal(types, "bracketed", roots[0])]
        concrete = families.concrete(shape.types)
        symbols: list[str] = []
        closed: list[TypeSpec] = []
        for root in roots:
            own = [spec for spec in concrete if families.root[spec] is root]
            is_whole = len(own) == len(families.members[root]) and len(roots) == 1
            defines = mode.startswith("def") and shape.is_variables
            is_open = mode == "plain" or not families.is_closed(own)
            if is_open or (is_whole and not defines):
                symbols.append(self.starts[root])
            else:
                closed += own
        if closed or not symbols:
            # A pattern may hold variables beside other types.
            defines = mode.startswith("def") and any(s.is_variable for s in closed)
            kind = mode if shape.is_variables or defines else "use"
            symbols.append(self._nonterminal(closed, kind))
        if len(symbols) == 1:
            slot.short = self._short[symbols[0]]
            slot.definitions = self._definitions[symbols[0]]
        return symbols

    def _add_nodes(self) -> None:
        # Types share a terminal if every nonterminal takes all of them or none.
        homes: dict[TypeSpec, list[str]] = defaultdict(list)
        for symbol, types, _ in self._unfilled:
            for spec in types:
                homes[spec].append(symbol)
        for spec, callee in self.callees.items():
            sigil = self.uses[spec].sigil if spec.is_variable else None
            callee.terminal = tokens.call(f"{homes[spec]} {sigil}")
        data = [spec for spec in self.callees if not homes[spec]]

        for symbol, types, kind in self._unfilled:
            self.rules[symbol] = []
            self._add_plain(symbol, [*types, *data] if kind == "plain" else types, kind)
            if kind == "bracketed":
                family = self.starts[self.families.root[types[0]]]
                self.add(symbol, [OPEN, family, CLOSE], "pick", 1)
                continue
            self._add_variables(symbol, [t for t in types if t.is_variable], kind)
            for _, outline in self.families.outlines(types if kind != "plain" else ()):
                self._add_spelling(symbol, self.spellings[outline])
            if kind == "family" and types:
                self._finish_family(symbol, types)
            if not self.rules[symbol]:
                self.add(symbol, [f"nothing {symbol}"], "pick", 0)

    def _add_plain(self, symbol: str, types: Iterable[TypeSpec], kind: str) -> None:
        if kind == "def":
            types = filter(self.families.needs_plain_definition, types)
        for terminal, spec in {self.callees[t].terminal: t for t in types}.items():
            call = terminal, ARGUMENTS, CLOSE
            if not spec.is_variable:
                self.add(symbol, call, "plain")
            elif kind != "bracketed":
                use = self.uses[spec]
                self.add(symbol, (*use.run.symbols, *call), "declare", use)

    def _add_spelling(self, symbol: str, spelling: Spelling) -> None:
        run = spelling.run
        rule = self.add(symbol, run.symbols, "form", spelling, spelling.form.spec)
        rule.breaks = run.breaks

    def _finish_family(self, symbol: str, types: Sequence[TypeSpec]) -> None:
        if symbol in self.bracketed:
            self.add(symbol, [OPEN, symbol, CLOSE], "pick", 1)
        yielding = set(
            map(literal, self.families.yielding(self.families.root[types[0]]))
        )
        for rule in self.rules[symbol]:
            if rule.symbols[0] in yielding:
                rule.symbols = prefix_twin(rule.symbols[0]), *rule.symbols[1:]

    # Variables.

    def _uses(self) -> dict[TypeSpec, Use]:
        uses = {BARE: Use(BARE, self.run([self._name(None)]))}
        found = {}
        for spec in self.families.name_fields:
            sigil = BARE
            if form := self.families.uses.get(spec):
                (outline,) = form.outlines.values()
                sigil = tuple(getattr(part, "text", "") for part in outline.solid)
                if sigil not in uses:
                    uses[sigil] = Use(sigil, self.run(self._items(form, outline.parts)))
            found[spec] = uses[sigil]
        return found

    def _name(self, before: Part | None, field: str = "") -> Filled:
        text = before.text if isinstance(before, Token) else ","
        is_sigil = not (text in PUNCTUATION or tokens.is_letter(text[-1]))
        return Filled(Slot(tokens.WORD if is_sigil else tokens.NAME, TEXT), (field,))

    def _add_variables(self, symbol: str, types: Sequence[TypeSpec], kind: str) -> None:
        short, longer = self._short[symbol], list[Spelling]()
        for spec in types if kind != "plain" else ():
            form = self.families.definitions.get(spec)
            own = [self.spellings[o] for _, o in outlines_of(form)] if form else []
            longer += [spelling for spelling in own if not spelling.is_short]
            name = self.families.name_fields[spec]
            others = [
                f for f in spec.fields.values() if f.is_written and f.name != name
            ]
            is_enough = all(field.has_default for field in others)
            if any(s.is_short for s in own) if form else is_enough:
                short.setdefault(self.uses[spec].sigil, spec)
        sharing: dict[Use, list[TypeSpec]] = defaultdict(list)
        for spec in types:
            sharing[self.uses[spec]].append(spec)
        for use, specs in sharing.items():
            if kind != "def" or use.sigil in short:
                forms = filter(None, map(self.families.uses.get, specs))
                mention = Mention(use, specs[0], short.get(use.sigil))
                owner = next((form.spec for form in forms), None)
                self.add(symbol, use.run.symbols, "use", mention, owner)
        if kind.startswith("def"):
            for spelling in longer:
                self._add_spelling(symbol, spelling)
                self._definitions[symbol][spelling] = False
        elif kind == "family" and symbol in self.bracketed:
            self._add_bracketed_definitions(symbol, longer)

    def _add_bracketed_definitions(self, symbol: str, longer: list[Spelling]) -> None:
        """`(n: int64)` inside an expression, if nothing else could read so."""
        taken = set(map(literal, PUNCTUATION))
        for spelling in self.spellings.values():
            symbols = spelling.run.symbols
            if spelling.has_left or symbols[0] == OPEN:
                taken.update(symbols[1:2] if spelling.has_left else symbols)
                rows = (getattr(hole.slot, "row", None) for hole in spelling.run.holes)
                if not spelling.has_left:
                    taken.update(s for row in rows if row for s in row.symbols)
        owners: dict[tuple[str, ...], TypeSpec] = {}
        for spelling in longer:
            spec, symbols = spelling.form.spec.type, spelling.run.symbols
            use = self.uses[spec].run.symbols
            start = symbols[: len(use) + 1]
            is_clear = tokens.text_of_literal(start[-1]) and start[-1] not in taken
            if (
                start[:-1] == use
                and is_clear
                and owners.setdefault(start, spec) is spec
            ):
                inner, is_new = self.symbol("definition", spelling)
                if is_new:
                    self._add_spelling(inner, spelling)
                self.add(symbol, [OPEN, inner, CLOSE], "pick", 1)
                self._definitions[symbol][spelling] = True

    # Forms.

    def _spelling(self, form: Form, outline: Outline) -> Spelling:
        families, solid = self.families, outline.solid
        root = families.root[form.spec.type]
        has_left, has_right = (families.is_operand(form, outline, i) for i in (0, -1))
        whole = {solid[i]: root for i, has in ((0, has_left), (-1, has_right)) if has}
        if isinstance(first := solid[0], Blank) and self._mode(first) == "use":
            # `$dest[$i] = $v` must read its first field as `$source[$i]` does.
            others = families.roots(first.shape.types) * first.shape.is_nodes
            is_foreign = len(others) == 1 and others[0] is not root and len(solid) > 1
            if is_foreign and families.begins_with(root, others[0]):
                whole[first] = others[0]
        infix = solid[1] if has_left and isinstance(solid[1], Token) else None
        run = self.run(self._items(form, outline.parts, whole), infix)
        spelling = Spelling(form, run, outline.empty, has_left, has_right)
        if has_left:
            run.holes[0].side = "left"
        if has_right:
            run.holes[-1].side = "right"
        if use := self.uses.get(form.spec.type):
            spelling.is_short = run.symbols == use.run.symbols
        return spelling

    def _mode(self, blank: Blank) -> Mode:
        field = blank.field
        is_lexical = field.defines and field.scope is not None
        if is_lexical and field.structural == "def" and not blank.shape.has_keys:
            return "def"
        return "def or use" if field in self.families.defining else "use"

    def _items(
        self,
        form: Form,
        parts: Sequence[Part],
        whole: dict[Part, TypeSpec] | None = None,
    ) -> list[Item]:
        """`whole` has the parts that take all of a family, whatever their type."""
        items: list[Item] = []
        for before, part in zip([None, *parts], parts):
            if isinstance(part, (Token, Space)):
                items.append(part)
            elif isinstance(part, Loop):
                items.append(self._repeat(part))
            elif part.style == "name":
                items.append(self._name(before, part.field.name))
            else:
                root = (whole or {}).get(part)
                slot = self.whole(root) if root else self._blank(part)
                items.append(Filled(slot, (part.field.name,), part.indent))
        return items

    def whole(self, root: TypeSpec) -> Slot:
        """The slot that takes any node of a family."""
        symbol = self.starts[root]
        short, definitions = self._short[symbol], self._definitions[symbol]
        return Slot(symbol, Shape(types=(root,)), short=short, definitions=definitions)

    def _blank(self, blank: Blank) -> Slot | Rows:
        shape, mode = blank.shape, self._mode(blank)
        if blank.style == "value":
            return self.slot(shape, mode)
        return self.listed(shape, mode, blank.style)

    def _repeat(self, loop: Loop) -> Filled:
        body: list[Item] = []
        for part in loop.body:
            if isinstance(part, Blank):
                slots = self.row_slots(part.shape, self._mode(part))
                body += self.row(slots, part.indent)
            elif not isinstance(part, Loop):
                body.append(part)
        between = [part for part in loop.separator if isinstance(part, (Token, Space))]
        rows = self.repeat(body, between, loop.blanks[0].shape.entry is not None)
        return Filled(rows, tuple(blank.field.name for blank in loop.blanks))

    # Plain forms.

    def _callees(self, language: Language) -> dict[TypeSpec, Callee]:
        def data(key: str, shapes: dict[str, Shape]) -> TypeSpec:
            fields = {name: FieldSpec(name, shape) for name, shape in shapes.items()}
            return TypeSpec(key, fields=fields)

        enums = {data(e.key, {"name": Shape(enums=(e,))}): e for e in language.enums}
        python = [data(key, shapes) for key, shapes in PYTHON.items()]
        callees, openers = {}, set()
        for spec in *self.families.concrete(language.types), *enums, *python:
            opener = key_spellings(spec.key)[0]
            while opener in openers:  # Two packages may use one key.
                opener = key_spellings(f"{spec.package or '_'}.{opener}")[0]
            openers.add(opener)
            written = (field for field in spec.fields.values() if field.is_written)
            slots = {field.name: self.slot(field.shape, "plain") for field in written}
            opener = f"{'@' * spec.is_variable}{opener}("
            callees[spec] = Callee(opener, spec, slots, enums.get(spec))
        return callees

    def _add_arguments(self) -> None:
        some = "<some arguments>"
        for symbols in [], [some], [some, COMMA]:
            self.add(ARGUMENTS, symbols, "empty")
        for symbols in [ARGUMENT], [some, COMMA, ARGUMENT]:
            self.add(some, symbols, "empty")
        slots = [s for callee in self.callees.values() for s in callee.slots.values()]
        for slot in {slot.symbol: slot for slot in slots + self.spare}.values():
            self.add(ARGUMENT, [marker(slot.symbol), slot.symbol], "argument")

    def _check_openers(self) -> None:
        """A template must not spell the token that opens a plain form."""
        openers = {callee.opener for callee in self.callees.values()}
        problems = [
            SyntaxProblem(
                f"the {spec.key} of {spec.owner} has {found[0]!r}, which is the key of a "
                "type and so begins its plain form; use another word",
                spec,
                found.start(),
            )
            for spec in (form.spec for form in self.families.all_forms)
            for found in re.finditer(
                r"(?<![\w$.{])[\w.]+(?=(\(|\$|\Z)?)", spec.template
            )
            if f"{found[0]}(" in openers and found[1] is not None
        ]
        if problems:
            raise BadSyntax(problems)

    # What the printer must know about the parser.

    def first(self, symbol: str) -> frozenset[str]:
        """The symbols with which one can begin."""
        return self._first.get(symbol) or frozenset([symbol])

    def _mark_holes(self) -> None:
        self._first, alone = self.closure(), self.closure(alone=True)
        operators: dict[str, list[Spelling]] = defaultdict(list)
        for spelling in self.spellings.values():
            symbols = spelling.run.symbols
            if len(symbols) == 1:
                spelling.alone = alone.get(symbols[0], frozenset(symbols))
            if spelling.has_left:
                operators[symbols[0]].append(spelling)
        for run in self.runs:
            for hole in run.holes:
                at, symbol = hole.position, hole.slot.symbol
                coming = frozenset().union(*map(self.first, run.symbols[at + 1 :][:1]))
                hole.follow = tuple(
                    operator
                    for operator in operators.get(symbol, ())
                    if coming & self.first(operator.run.symbols[1])
                )
                if at and symbol in self.bracketed and isinstance(hole.slot, Slot):
                    before = operators.get(run.symbols[at - 1], [])
                    hole.guard = self._guard(hole.before, before)

    def _guard(self, text: str, before: list[Spelling]) -> re.Pattern[str] | None:
        """What a hole must not begin with, after `text` or an operand of `before`."""
        if text.endswith("-\0"):
            return re.compile(r"[0-9]|inf\b")
        infix = {tokens.text_of_literal(each.run.symbols[1]) for each in before}
        patterns = [re.escape(t) + r"\b" * tokens.is_word(t) for t in infix - {"", "("}]
        return re.compile("|".join(sorted(patterns))) if patterns else None
