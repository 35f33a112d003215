"""What the structural engines take for the children of a value, and the way to them."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .._core import forms
from .._core.frozen import FrozenMap
from .._core.graph import ByClass
from .._core.info import FieldInfo
from .._core.node import Node
from .._core.repr import given_name


class Entry(NamedTuple):
    """The step to one entry of a map, be it to the key or to the value."""

    key: object


Step = FieldInfo | int | Entry


class Layout:
    """How the values of one class come apart. Ignored fields are no children."""

    def __init__(self, cls: Any) -> None:
        info = cls._info_ if issubclass(cls, Node) else None
        if info is None and hasattr(cls, "_declared_"):
            # Taken for a leaf, it would make every engine quietly wrong.
            runtime = cls.shallow_copy.__module__.partition("._core.")[0]
            runtime = "tvm_ffi" if hasattr(cls, "__chandle__") else runtime
            raise TypeError(
                f"{cls.__qualname__} is a node of another runtime; use {runtime}"
            )
        self.is_node = info is not None
        self.is_leaf = info is None and cls not in (tuple, FrozenMap)
        self.kind = info.kind if info else None
        # A node is a quicker key than its `id`, unless `==` would merge it with others.
        self.is_own_key = info is not None and info.eq == "identity"
        fields = info.fields if info else ()
        self.fields = [field for field in fields if field.structural != "ignore"]
        self.branches = [field for field in self.fields if _may_have_parts(field)]
        self.dtypes = {field for field in self.fields if _holds_only_dtypes(field)}

    def key(self, name: str) -> str:
        """Source text for the memo key of the node called `name`."""
        return name if self.is_own_key else f"id({name})"


LAYOUTS = ByClass(Layout)


def _atoms(form: forms.Form) -> Iterator[forms.Form]:
    match form:
        case forms.ListOf(item=item):
            yield from _atoms(item)
        case forms.DictOf(key=key, value=value):
            yield from _atoms(forms.OneOf([key, value]))
        case forms.TupleOf(items=parts) | forms.OneOf(alternatives=parts):
            for part in parts:
                yield from _atoms(part)
        case _:
            yield form


def _may_have_parts(field: FieldInfo) -> bool:
    form = field._form
    leaves = forms.Scalar, forms.DTypeName, forms.Member, forms.Extern
    alternatives = form.alternatives if isinstance(form, forms.OneOf) else [form]
    return not all(isinstance(alternative, leaves) for alternative in alternatives)


def _holds_only_dtypes(field: FieldInfo) -> bool:
    return set(map(str, _atoms(field._form))) - {"None"} == {"dtype"}


def children(value: Any) -> list[tuple[Step, Any]]:
    """Fields, items, or the values of a map, each after its key if that has parts."""
    if type(value) is tuple:
        return list(enumerate(value))
    if type(value) is FrozenMap:
        return [
            (Entry(key), part)
            for key, item in value.items()
            for part in ((item,) if LAYOUTS[type(key)].is_leaf else (key, item))
        ]
    return [(f, getattr(value, f.name)) for f in LAYOUTS[type(value)].fields]


def same_leaf(a: Any, b: Any) -> bool:
    """Whether two leaves have one type and one value. Floats compare by their bits."""
    if a is b or type(a) is not type(b):
        return a is b
    if type(a) is float:
        return a.hex() == float.hex(b)
    if not hasattr(a, "shape"):
        return bool(a == b)
    # An array, whose `==` would broadcast and then answer for each element.
    if (a.shape, getattr(a, "dtype", None)) != (b.shape, getattr(b, "dtype", None)):
        return False
    same = a == b
    return bool(same.all() if hasattr(same, "all") else same)


def spell(steps: Sequence[Step], *, limit: int | None = None) -> str:
    """A path as text, such as `body.seq[1].value`, less its middle if over `limit`."""
    if limit is None or len(steps) <= limit:
        return "".join(map(_spell_step, steps)).removeprefix(".")
    half = limit // 2
    skipped = f"<{len(steps) - 2 * half} more steps>"
    return f"{spell(steps[:half])}.{skipped}{''.join(map(_spell_step, steps[-half:]))}"


def place(steps: Sequence[Step]) -> str:
    """A path as messages give it."""
    return spell(steps, limit=200) or "the root"


def label(node: Node) -> str:
    """A variable as messages name it."""
    return given_name(node) or node._info_.key


def _spell_step(step: Step) -> str:
    match step:
        case FieldInfo():
            return f".{step.name}"
        case Entry(str(key)):
            return f"[{json.dumps(key, ensure_ascii=False)}]"
        case Entry(key):
            return f"[{label(key) if isinstance(key, Node) else reprlib.repr(key)}]"
    return f"[{step}]"
