"""The text form of a program, which is a subset of TVMScript."""

from .parser import parse
from .printer import to_text
from .source import ScriptError

__all__ = ["ScriptError", "parse", "to_text"]
