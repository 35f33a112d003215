"""Describe the models of `spec` as a JSON Schema, for editors.

pydantic describes data that `load` and `validate` have tidied. An editor sees the file
as written, so this adds what they allow: empty keys, merge keys, `x-` keys and `yes`.
"""

from __future__ import annotations

import ast
import inspect
import json
from itertools import pairwise
from typing import Any

from . import spec

FILE_NAME = "ir-stubgen.schema.json"

_Schema = dict[str, Any]

_DRAFT = "http://json-schema.org/draft-07/schema#"
"""The latest draft that every common editor reads."""
_MERGE_KEY = {"^<<$": {"type": ["object", "array"]}}
_SCALARS = ["string", "number", "boolean"]
_BOOL_WORDS = "^(true|false|[Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF)$"
_RESTATED = {
    "FieldSpec": ("types", "*", "fields", "*"),
    "ViewSpec": ("views", "*"),
    "VariantSpec": ("variants", "*"),
}
"""Where the models stand that a file with `extends` may state in part."""


def json_schema() -> str:
    root = spec.ModuleSpec.model_json_schema(ref_template="#/definitions/{model}")
    models = root.pop("$defs")
    docs = _attribute_docs()
    root = _model(root, docs["ModuleSpec"])
    schema = {
        "$schema": _DRAFT,
        **root,
        "if": {"anyOf": [{"required": ["extends"]}, {"required": ["<<"]}]},
        "else": {
            "allOf": [
                _at(path, _requiring(models[name]["required"]))
                for name, path in _RESTATED.items()
            ]
        },
        "definitions": {
            name: _model(models[name], docs[name]) for name in sorted(models)
        },
    }
    return json.dumps(schema, indent=2) + "\n"


def _attribute_docs() -> dict[str, dict[str, str]]:
    """Model to key to docstring. pydantic would read these on every run."""
    docs: dict[str, dict[str, str]] = {}
    for cls in ast.parse(inspect.getsource(spec)).body:
        if isinstance(cls, ast.ClassDef):
            docs[cls.name] = {}
            for field, after in pairwise(cls.body):
                match field, after:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(
                        ast.Constant(str(doc))
                    ) if (name in getattr(spec, cls.name).model_fields):
                        key = getattr(spec, cls.name).model_fields[name].alias or name
                        docs[cls.name][key] = inspect.cleandoc(doc)
    return docs


def _model(model: _Schema, docs: dict[str, str]) -> _Schema:
    required = model.get("required", [])
    keys = {}
    for key, described in model["properties"].items():
        options = _options({"type": _SCALARS} if key in ("doc", "value") else described)
        if key == "members":
            options = list(map(_members, options))
        if key not in required:
            options.append({"type": "null"})
        keys[key] = {"description": docs[key], **_any_of(options)}
    schema = {
        "description": model["description"],
        "type": "object" if required else ["object", "null"],
        "properties": keys,
        "patternProperties": dict(_MERGE_KEY),
        "additionalProperties": False,
    }
    if getattr(spec, model["title"]).takes_extra:
        schema["patternProperties"] = _MERGE_KEY | {f"^{spec.EXTRA_PREFIX}": {}}
    if required and model["title"] not in _RESTATED:
        schema |= _requiring(required)
    return schema


def _requiring(keys: list[str]) -> _Schema:
    # Not every editor follows a merge key to see what it brings.
    return {"if": {"required": ["<<"]}, "else": {"required": keys}}


def _at(path: tuple[str, ...], schema: _Schema) -> _Schema:
    """`schema`, for the values at the end of these keys. `*` is any key."""
    for key in reversed(path):
        if key == "*":
            schema = {"patternProperties": _MERGE_KEY, "additionalProperties": schema}
        else:
            schema = {"properties": {key: schema}}
    return schema


def _options(described: _Schema) -> list[_Schema]:
    """The forms that a value may take, other than being left empty."""
    if "anyOf" in described:
        options = [option for each in described["anyOf"] for option in _options(each)]
        if {"$ref": "#/definitions/EnumSpec"} in options:
            return list(map(_members, options))
        return options
    match described.get("type"):
        case "null":
            return []
        case "boolean":
            return [{"type": "boolean"}, {"type": "string", "pattern": _BOOL_WORDS}]
        case "array":
            return [{"type": "array", "items": _any_of(_options(described["items"]))}]
        case "object":
            # Before 2.11, pydantic leaves this out where any value will do.
            each = described.get("additionalProperties", True)
            values = {} if each is True else _any_of(_options(each))
            rest = {"patternProperties": _MERGE_KEY, "additionalProperties": values}
            return [{"type": "object", **rest}]
    return [
        {key: described[key] for key in ("$ref", "type", "enum") if key in described}
    ]


def _members(option: _Schema) -> _Schema:
    """An enum's members are taken as written, even `On`, `null` or `1`."""
    match option.get("type"):
        case "array":
            return option | {"items": {"type": ["string", "boolean", "null"]}}
        case "object":
            forms = [{"type": _SCALARS}, {"$ref": "#/definitions/MemberSpec"}]
            return option | {"additionalProperties": {"anyOf": forms}}
    return option


def _any_of(options: list[_Schema]) -> _Schema:
    """One schema with several types where that will do, as editors explain it better."""
    if len(options) == 1 or options[0] == {}:
        return options[0]
    if "enum" in options[0] and options[1:] == [{"type": "null"}]:
        return {"enum": [*options[0]["enum"], None]}
    types = [name for option in options for name in _type_names(option)]
    if len(set(types)) < len(types) or any({"$ref", "enum"} & set(o) for o in options):
        return {"anyOf": options}
    merged = {key: value for option in options for key, value in option.items()}
    return merged | {"type": types}


def _type_names(option: _Schema) -> list[str]:
    names = option.get("type", [])
    return [names] if isinstance(names, str) else names
