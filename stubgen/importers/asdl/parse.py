"""Parse ASDL text into a `syntax.Module`, stopping at the first syntax error.

file        = "module" name ["version" (string | name)] "{" definition+ "}"
            | definition+
definition  = name "=" (fields | ["|"] constructor ("|" constructor)*)
              ["attributes" fields]
constructor = name [fields]
fields      = "(" [field ("," field)* [","]] ")"
field       = name ("." name)* ("?" | "*")* [name]
"""

from __future__ import annotations

import re
from bisect import bisect
from typing import NamedTuple, NoReturn

from ...common import unicode
from ...common.errors import BadInput, Problem, Source, quote
from ...naming.python import name_fault
from .syntax import Constructor, Definition, Field, Item, Module

_TOKEN = re.compile(r'--.*|"[^"\n]*"|\w+|\S')
_MOST_MARKS = 4


class _Token(NamedTuple):
    text: str
    """Empty at the end of the file."""
    offset: int
    line: int
    column: int

    @property
    def is_word(self) -> bool:
        return bool(re.fullmatch(r"\w+", unicode.masked(self.text)))


def parse(source: Source) -> Module:
    return _Parser(source).file()


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.tokens: list[_Token] = []
        self.remarks: list[tuple[int, list[_Token]]] = []
        """Runs of comment lines, each with the index of the token after it."""
        self.index = 0
        self.starts: list[tuple[int, Item]] = []
        """The index of each item's first token."""
        self.within: list[tuple[int, Item]] = []
        """The item that is being read, from each token's index on."""
        self._scan()

    def _scan(self) -> None:
        offset = 0
        for number, line in enumerate(self.source.text.split("\n")):
            for match in _TOKEN.finditer(line):
                token = _Token(match[0], offset + match.start(), number, match.start())
                if not token.text.startswith("--"):
                    self.tokens.append(token)
                elif self._continues_remark(token):
                    self.remarks[-1][1].append(token)
                else:
                    self.remarks.append((len(self.tokens), [token]))
            offset += len(line) + 1
        end = self.tokens[-1].offset + len(self.tokens[-1].text) if self.tokens else 0
        self.tokens.append(_Token("", end, -1, 0))

    def _continues_remark(self, comment: _Token) -> bool:
        if not self.remarks or self.remarks[-1][0] != len(self.tokens):
            return False
        last = self.remarks[-1][1][-1]
        return (comment.line, comment.column) == (last.line + 1, last.column)

    def file(self) -> Module:
        module = Module("", 0)
        braced = self._is_keyword("module")
        if braced:
            self._start(module)
            self.index += 1
            module.name, module.offset = self._name("the module's name")
            if self._accept("version") and self.token.text not in ("{", ""):
                self.index += 1
            self._expect("{", "'{'")
        closer = "}" if braced else ""
        module.definitions.append(self._definition("a definition such as 'expr = ...'"))
        wanted = "'|', 'attributes', a definition or " + (
            "'}'" if braced else "the end"
        )
        while self.token.text != closer:
            module.definitions.append(self._definition(wanted))
        self._start(module)
        if braced:
            self.index += 1
            self._expect("", "the end, as a file holds one module")
        self._attach_remarks(module)
        return module

    def _definition(self, wanted: str) -> Definition:
        first, line = len(self.within), self.token.line
        definition = Definition("", 0)
        self._start(definition)
        definition.name, definition.offset = self._name(wanted)
        self._expect("=", f"'=' after {quote(definition.name)}")
        if self.token.text == "(":
            definition.fields = self._fields(definition)
        else:
            self._accept("|")
            definition.constructors.append(self._constructor("a constructor or '('"))
            while self._accept("|"):
                definition.constructors.append(self._constructor("a constructor"))
        if self._is_keyword("attributes"):
            self._start(definition)
            self.index += 1
            definition.attributes = self._fields(definition)
        if self.tokens[self.index - 1].line == line:
            # A comment after a definition of one line is about all of it.
            del self.within[first + 1 :]
        return definition

    def _constructor(self, wanted: str) -> Constructor:
        constructor = Constructor("", 0)
        self._start(constructor)
        constructor.name, constructor.offset = self._name(wanted)
        if self.token.text == "(":
            constructor.fields = self._fields(constructor)
        return constructor

    def _fields(self, owner: Item) -> list[Field]:
        opening = self.token
        self._expect("(", "'('")
        fields = []
        while self.token.text != ")":
            fields.append(self._field())
            if not self._accept(",") and self.token.text != ")":
                self._fail("',' or ')'", opening)
        self.within.append((self.index, owner))
        self.index += 1
        return fields

    def _field(self) -> Field:
        field = Field("", 0)
        self._start(field)
        field.type, field.offset = self._name("a field's type or ')'")
        while self._accept("."):
            field.type += f".{self._name('a name after the dot')[0]}"
        while self.token.text in ("?", "*") and len(field.marks) < _MOST_MARKS:
            if (field.marks + self.token.text).endswith("??"):
                self._fail("the field's name")
            field.marks += self.token.text
            self.index += 1
        if self.token.is_word:
            field.name, field.offset = self._name("the field's name")
        return field

    @property
    def token(self) -> _Token:
        return self.tokens[self.index]

    def _is_keyword(self, word: str) -> bool:
        """ASDL reserves no word: `module = ...` defines a type."""
        return self.token.text == word and self.tokens[self.index + 1].text != "="

    def _start(self, item: Item) -> None:
        self.starts.append((self.index, item))
        self.within.append((self.index, item))

    def _accept(self, text: str) -> bool:
        found = self.token.text == text
        self.index += found
        return found

    def _expect(self, text: str, wanted: str) -> None:
        if not self._accept(text):
            self._fail(wanted)

    def _name(self, wanted: str) -> tuple[str, int]:
        token = self.token
        if not token.is_word:
            self._fail(wanted)
        if fault := name_fault(token.text):
            message = f"{quote(token.text)} cannot be a name: {fault}"
            raise BadInput([Problem(self.source.place(token.offset), message)])
        self.index += 1
        return token.text, token.offset

    def _fail(self, wanted: str, opening: _Token | None = None) -> NoReturn:
        token = self.token
        found = f"found {quote(token.text)}" if token.text else "but the file ends"
        message = f"expected {wanted}, {found}"
        if token.text in ("#", "/"):
            message += "; a comment starts with '--'"
        other = None
        if opening and opening.line != token.line:
            other = self.source.place(opening.offset), "the '(' is here"
        raise BadInput([Problem(self.source.place(token.offset), message, other)])

    def _attach_remarks(self, module: Module) -> None:
        for index, lines in self.remarks:
            text = "\n".join(line.text.lstrip("-").expandtabs() for line in lines)
            text = re.sub(r"(?m) --+ *$| +$", "", unicode.dedent(text)).strip()
            if text:
                self._subject(index, lines, module).comments.append(text)

    def _subject(self, index: int, lines: list[_Token], module: Module) -> Item:
        """What the comment before a token is about."""
        following = self.tokens[index]
        apart = following.line != lines[-1].line + 1 or following.text == "}"
        if index == 0:
            return module if apart else self.starts[0][1]
        gap = lines[0].line - self.tokens[index - 1].line
        if gap == 0 or (gap == 1 and apart) or following.text == ")":
            events, at = self.within, bisect(self.within, index - 1, key=_first) - 1
        else:
            events, at = self.starts, bisect(self.starts, index - 1, key=_first)
        return events[at][1] if at < len(events) else module


def _first(event: tuple[int, Item]) -> int:
    return event[0]
