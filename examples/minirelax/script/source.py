"""A script's text: its syntax tree, and errors that point into it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager

Syntax = ast.stmt | ast.expr | ast.arg | ast.keyword

_TOO_DEEP = "this is nested too deeply; bind some of its parts to names"


class ScriptError(Exception):
    """A program that does not parse, or is ill-formed. Lines and columns start at 1."""

    def __init__(self, filename: str, line: int, column: int, message: str) -> None:
        super().__init__(filename, line, column, message)
        self.filename, self.line, self.column = filename, line, column
        self.message = message

    def __str__(self) -> str:
        return f"{self.filename}:{self.line}:{self.column}: {self.message}"


class Source:
    def __init__(self, text: str, filename: str) -> None:
        self._lines = re.split(r"\r\n|\r|\n", text.removeprefix("\ufeff"))
        self._filename = filename

    def tree(self) -> ast.Module:
        try:
            return ast.parse("\n".join(self._lines), self._filename)
        except SyntaxError as error:
            place = error.lineno or 1, error.offset or 1
            raise ScriptError(self._filename, *place, error.msg) from None
        except ValueError as error:
            raise self.error(None, str(error)) from None
        except (RecursionError, MemoryError):
            raise self.error(None, _TOO_DEEP) from None

    def error(self, node: Syntax | None, message: str) -> ScriptError:
        if node is None:
            return ScriptError(self._filename, 1, 1, message)
        # `ast` counts columns in bytes, and people count characters.
        before = self._lines[node.lineno - 1].encode()[: node.col_offset].decode()
        return ScriptError(self._filename, node.lineno, len(before) + 1, message)

    @contextmanager
    def blaming(self, node: Syntax) -> Iterator[None]:
        """Gives the place of `node` to whatever a constructor or a rule refuses."""
        try:
            yield
        except (TypeError, ValueError, ArithmeticError) as error:
            raise self.error(node, str(error)) from None
        except RecursionError:
            raise self.error(node, _TOO_DEEP) from None
