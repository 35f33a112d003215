"""Check a tree's shape against `spec`, and return it as a `Document`.

Whatever is malformed is reported and then cut out, so that the later stages can look
for their own mistakes in the rest.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ..common.errors import Problems, quote
from . import spec
from .tree import List, Map, Text, Value, plain_data

_Path = Sequence[str | int]

_MODELS: dict[tuple[str | int, ...], type[spec.Spec]] = {
    (): spec.ModuleSpec,
    ("types",): spec.TypeSpec,
    ("types", "fields"): spec.FieldSpec,
    ("types", "refine"): spec.RefineSpec,
    ("views",): spec.ViewSpec,
    ("variants",): spec.VariantSpec,
    ("enums",): spec.EnumSpec,
    ("enums", "members"): spec.MemberSpec,
}
_SHORT_FORMS: dict[str | int, str] = {
    "types": "a type such as list[Expr]",
    "enums": "a value, or a mapping with 'value' and 'doc'",
}
"""What to write for a field or a member."""
_EXPECTED = {
    "string_type": "text",
    "list_type": "a list",
    "dict_type": "a mapping",
    "model_type": "a mapping",
    "bool_type": "true or false",
    "bool_parsing": "true or false",
}


@dataclass(eq=False)
class Document:
    """One schema file."""

    tree: Value
    spec: spec.ModuleSpec
    damaged: set[str] = field(default_factory=set)
    """Definitions that lost a part. What they now seem to lack is no new mistake."""
    incomplete: bool = False
    """Definitions may have been lost whose names are not even known."""

    @property
    def name(self) -> str:
        """The name of its module."""
        return self.spec.module or PurePath(self.tree.source.name).stem


def validate(tree: Value, problems: Problems) -> Document:
    """In a file that `extends` another, a definition need not be whole yet.

    Such a file's definitions are left out here, and `resolve` validates them once it
    has merged them with their copies.
    """
    extends = tree.at("extends")
    is_empty = extends is tree or (isinstance(extends, Text) and extends.is_null)
    if is_empty or not isinstance(tree, Map):
        return validate_whole(tree, problems)
    heading = {k: v for k, v in tree.values.items() if k not in spec.SECTIONS}
    return replace(validate_whole(replace(tree, values=heading), problems), tree=tree)


def validate_whole(tree: Value, problems: Problems) -> Document:
    data: Any = plain_data(tree)
    if not isinstance(data, dict):
        problems.add(tree, "a schema file is a mapping, with keys such as 'types'")
        return Document(tree, spec.ModuleSpec(), incomplete=True)

    document = Document(tree, spec.ModuleSpec())
    reported = False
    while True:
        try:
            document.spec = spec.ModuleSpec.model_validate(data)
            return document
        except ValidationError as failure:
            errors = failure.errors()
        if not reported:
            _report(errors, tree, problems)
            reported = True
        for error in errors:
            path = error["loc"][:-1] if error["type"] == "missing" else error["loc"]
            if path[0] == "enums" and path[2:3] == ("members",):
                path = path[
                    :2
                ]  # What is left of the enum would only cause more errors.
            _cut(data, path)
            if len(path) > 1 and path[0] in spec.SECTIONS:
                document.damaged.add(str(path[1]))
            elif path[0] not in ("doc", "module"):
                document.incomplete = True


def _report(errors: list[ErrorDetails], tree: Value, problems: Problems) -> None:
    misspelt = {e["loc"][:-1] for e in errors if e["type"] == "extra_forbidden"}
    for error in errors:
        path = error["loc"]
        written = _as_written(path, tree)
        value = tree.at(*written)
        if error["type"] == "extra_forbidden":
            fields = _MODELS[path[:-1:2]].model_fields
            keys = [field.alias or name for name, field in fields.items()]
            hint = problems.suggest(str(path[-1]), keys, f"use {', '.join(keys)}")
            message = f"has unknown key {quote(str(path[-1]))}{hint}"
            problems.add(tree.key(*written), f"{_subject(path[:-1])} {message}")
        elif error["type"] == "missing":
            if path[:-1] not in misspelt:
                message = f"{_subject(path[:-1])} needs {path[-1]!r}"
                problems.add(tree.key(*path[:-1]), message)
        else:
            context = error.get("ctx", {})
            expected = context.get("expected") or context.get("error")
            expected = expected or _EXPECTED.get(error["type"], "something else")
            message = f"{_subject(path)} should be {expected}, not {_describe(value)}"
            if error["type"] == "model_type" and len(path) == 4:
                message = message.replace("a mapping", _SHORT_FORMS[path[0]], 1)
            if isinstance(value, Text) and error["type"] == "literal_error":
                message += problems.suggest(value.text, expected.split("'")[1::2])
            problems.add(value, message)


def _as_written(path: _Path, tree: Value) -> _Path:
    """The path in the file, where an enum may leave out the key `members`."""
    if len(path) > 3 and path[0] == "enums":
        members = tree.at(*path[:3])
        if members is tree.at(*path[:2]) or isinstance(members, Text):
            return [*path[:2], *path[3:]]
    return path


def _subject(path: _Path) -> str:
    """`types, Add, fields, a, doc` as a person would say it: `Add.a.doc`."""
    steps = [str(step) for step in path if isinstance(step, str)]
    if len(steps) > 3 and steps[2] in ("fields", "refine", "members"):
        del steps[2]
    if len(steps) > 1 and steps[0] in spec.SECTIONS:
        del steps[0]
    subject = ".".join(steps) or "the file"
    return subject if subject.isprintable() else quote(subject)


def _describe(value: Value) -> str:
    if isinstance(value, Text):
        return "empty" if value.is_null else quote(value.text)
    return {List: "a list", Map: "a mapping"}[type(value)]


def _cut(data: dict[str, Any], path: _Path) -> None:
    """Remove the deepest key on the path. Shorthands make paths longer than the data."""
    parent: dict[str, Any] = data
    for depth, step in enumerate(map(str, path)):
        child = parent.get(step)
        rest = path[depth + 1 :]
        if not (rest and isinstance(child, dict)):
            parent.pop(step, None)
            return
        parent = child
