"""The virtual machine: it runs lowered modules."""

from .interpreter import run
from .values import Shape, Value, from_json, to_json

__all__ = ["Shape", "Value", "from_json", "run", "to_json"]
