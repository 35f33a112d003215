"""What only a module's text tells: names bound for type checkers, aliases and docs."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.util import resolve_name
from itertools import pairwise, takewhile
from types import ModuleType

from ...common.standard import STANDARD_MODULES

_SPHINX_LISTING = re.compile(
    r"(?m)^\.\. (auto\w+|currentmodule)::.*(\n|\Z)( +:.*(\n|\Z))*(?!\n* )"
)
"""A directive that tells Sphinx what to show, and has no text of its own."""


@dataclass(frozen=True)
class Import:
    module: str
    name: str | None = None


@dataclass(frozen=True)
class Binding:
    value: Import | ast.expr | None
    """An import, or the right side of an assignment."""
    for_checkers: bool
    """It stands under `if TYPE_CHECKING`."""

    @property
    def is_assigned(self) -> bool:
        return isinstance(self.value, ast.expr)


@dataclass
class Body:
    """The statements of a module or a class."""

    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    annotations: dict[str, ast.expr] = field(default_factory=dict)
    docs: dict[str, str] = field(default_factory=dict)
    classes: dict[str, list[Body]] = field(default_factory=dict)
    stars: list[str] = field(default_factory=list)
    """The modules of `from ... import *`."""


def is_standard(module: str) -> bool:
    top = module.partition(".")[0]
    return top in STANDARD_MODULES or top == "typing_extensions"


def clean_doc(doc: object) -> str:
    if not isinstance(doc, str):
        return ""
    text = "\n".join(line.rstrip() for line in inspect.cleandoc(doc).splitlines())
    return re.sub(r"\n{3,}", "\n\n", _SPHINX_LISTING.sub("", text)).strip()


@cache
def module_body(module: ModuleType) -> Body:
    """It is empty for a module that has no source."""
    try:
        text = inspect.getsource(module)
        statements = ast.parse(text).body
    except (OSError, TypeError, SyntaxError, ValueError):
        return Body()
    return _Reader(text.split("\n"), module.__package__ or "").body(statements)


def class_body(cls: type) -> Body:
    """It is empty unless exactly one `class` statement can have made the class."""
    module = sys.modules.get(cls.__module__)
    body = module_body(module) if module else Body()
    for name in cls.__qualname__.split("."):
        found = body.classes.get(name, [])
        body = found[0] if len(found) == 1 else Body()
    return body


@dataclass
class _Reader:
    lines: list[str]
    package: str

    def body(self, statements: list[ast.stmt]) -> Body:
        body = Body()
        for statement, after, for_checkers in _flattened(statements, False):
            doc = self._doc(statement, after)
            for name, value in self._bound(statement):
                if name == "*" and isinstance(value, Import):
                    body.stars.append(value.module)
                    continue
                body.bindings.setdefault(name, []).append(Binding(value, for_checkers))
                body.docs[name] = doc or body.docs.get(name, "")
            match statement:
                case ast.AnnAssign(ast.Name(name), annotation) if not for_checkers:
                    body.annotations[name] = annotation
                case ast.ClassDef(name):
                    body.classes.setdefault(name, []).append(self.body(statement.body))
        return body

    def _bound(
        self, statement: ast.stmt
    ) -> Iterator[tuple[str, Import | ast.expr | None]]:
        match statement:
            case ast.Import(names):
                for each in names:
                    top = each.name.partition(".")[0]
                    yield each.asname or top, Import(each.name if each.asname else top)
            case ast.ImportFrom(module, names, level) if self.package or not level:
                try:
                    origin = resolve_name("." * level + (module or ""), self.package)
                except ImportError:
                    return
                for each in names:
                    yield each.asname or each.name, Import(origin, each.name)
            case ast.Assign([ast.Name(name)], value):
                yield name, value
            case ast.AnnAssign(ast.Name(name), _, assigned):
                yield name, assigned
            case ast.ClassDef(name):
                yield name, None
            case _ if type(statement).__name__ == "TypeAlias":  # From Python 3.12.
                yield vars(statement)["name"].id, vars(statement)["value"]

    def _doc(self, statement: ast.stmt, after: ast.stmt | None) -> str:
        """The string below it, or the `#:` comments above or beside it."""
        match after:
            case ast.Expr(ast.Constant(str(text))):
                return clean_doc(text)
        number = statement.lineno - 1
        above = (self.lines[n].strip() for n in reversed(range(number)))
        comments = [*takewhile(lambda line: line.startswith("#:"), above)][::-1]
        last = self.lines[(statement.end_lineno or 1) - 1].encode()
        beside = last[statement.end_col_offset :].decode().strip()
        comments += [beside] if beside.startswith("#:") else []
        return clean_doc("\n".join(["", *(comment[2:] for comment in comments)]))


def _flattened(
    statements: list[ast.stmt], for_checkers: bool
) -> Iterator[tuple[ast.stmt, ast.stmt | None, bool]]:
    """Each statement with the next, from every branch of `if` and `try`."""
    for statement, after in pairwise([*statements, None]):
        match statement:
            case ast.If(test, body, orelse):
                words = ast.unparse(test)
                is_guard = re.fullmatch(r"(not )?(\w+\.)?(TYPE_CHECKING|MYPY)", words)
                negated = words.startswith("not ")
                yield from _flattened(body, not negated if is_guard else for_checkers)
                yield from _flattened(orelse, negated if is_guard else for_checkers)
            case ast.Try(body, handlers, orelse, final):
                caught = [each for handler in handlers for each in handler.body]
                yield from _flattened([*body, *caught, *orelse, *final], for_checkers)
            case ast.stmt():
                yield statement, after, for_checkers
