"""The user's own data on a type or a field: the keys that start with `x-`."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from types import MappingProxyType

from ..schema.spec import EXTRA_PREFIX
from ..schema.tree import BOOLS, List, Map, Text, Value, read_int

_FLOAT = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def read_extra(body: Value) -> Mapping[str, object]:
    """As data that JSON can hold. A key with nothing after it is absent."""
    entries = body.values if isinstance(body, Map) else {}
    data = {k: _data(v) for k, v in entries.items() if k.startswith(EXTRA_PREFIX)}
    return MappingProxyType({k: v for k, v in data.items() if v is not None})


def _data(value: Value) -> object:
    if isinstance(value, Map):
        return {key: _data(item) for key, item in value.values.items()}
    if isinstance(value, List):
        return [_data(item) for item in value.items]
    assert isinstance(value, Text)
    text = value.text
    if value.style != "plain":
        return text
    if value.is_null:
        return None
    if (number := read_int(text)) is not None:
        return number
    if _FLOAT.fullmatch(text) and math.isfinite(float(text)):
        return float(text)
    return BOOLS.get(text.lower(), text)
