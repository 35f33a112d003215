"""Names from a schema, as a script spells them."""

from __future__ import annotations

import keyword
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from .info import TypeInfo
from .package import key_of, stored_classes, with_uses


@cache
def identifier(name: str) -> str:
    """A name made fit for Python. Several names may get the same result."""
    name = re.sub(r"\W|^(?=\d)|^$", "_", name)
    return f"{name}_" if keyword.iskeyword(name) else name


def _escaped(name: str) -> str:
    """A spelling that keeps what `identifier` loses: `x-y` is `x_2d_y_`."""
    if identifier(name) == name:
        return name
    return identifier(re.sub(r"\W", lambda c: f"_{ord(c[0]):x}_", name)) + "_"


def _spell_apart(groups: Sequence[Sequence[str]]) -> dict[str, str]:
    """A spelling for each name, such that no two groups share one."""
    users = Counter(word for group in groups for word in set(map(identifier, group)))
    spellings = {}
    for name in (name for group in groups for name in group):
        word = identifier(name)
        if word != name and users[word] > 1:
            word = _escaped(name)
            while users[word]:
                word += "_"
            users[word] = 1
        spellings[name] = word
    return spellings


@cache
def field_labels(info: TypeInfo) -> Mapping[str, str]:
    """The label for each present and earlier stored name of a type's fields."""
    return _spell_apart([(f.stored_name, *f.renamed_from) for f in info.fields])


@cache
def member_labels(enum: Any) -> Mapping[object, str]:
    """The name that follows an enum's key, for each of its members."""
    members = enum._info_.members
    spellings = _spell_apart([(name,) for name in members])
    return {member: spellings[name] for name, member in members.items()}


def key_spellings(key: str) -> tuple[str, str]:
    """How a type key is usually spelled, and how if another key is spelled so too."""
    words = key.split(".")
    return ".".join(map(identifier, words)), ".".join(map(_escaped, words))


@cache
def spelled_key(cls: Any) -> str:
    """The type key of a node class or an enum."""
    key = key_of(cls)
    usual, distinct = key_spellings(key)
    if usual == key:
        return key
    packages = with_uses([import_module(cls.__module__)])
    others = {key_of(other) for other in stored_classes(packages)} - {key}
    return distinct if any(key_spellings(k)[0] == usual for k in others) else usual
