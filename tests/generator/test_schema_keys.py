"""Every schema key reaches the snapshot, `compat` and the reference.

The keys are read from `spec`, so a new one fails here until `EXAMPLES` has a value for
it and all three outputs respond to that value.
"""

import copy
import json
from dataclasses import dataclass, field

import pytest
from stubgen import snapshot
from stubgen.common.errors import Problems, Source
from stubgen.compat.compare import compare
from stubgen.driver.catalog import Catalog
from stubgen.driver.jobs import Job
from stubgen.driver.pipeline import read_documents, resolve_jobs
from stubgen.reference import reference
from stubgen.schema import spec

SCHEMA = {
    "module": "m",
    "hooks": "hooks",
    "types": {
        "Base": {"fields": {"size": "int | None"}},
        "A": {
            "base": "Base",
            "refine": {"size": {}},
            "fields": {"x": {"type": "int"}, "body": "Base"},
        },
        "Child": {"base": "A"},
        "Leaf": {},
        "Var": {"kind": "var"},
    },
    "views": {"V": {"of": "A"}},
    "variants": {"Either": {"type": "int | str"}},
    "enums": {"E": {"members": ["P", "Q"]}, "F": {"R": {"value": 1}}},
}
PATHS = {
    "ModuleSpec": (),
    "TypeSpec": ("types", "A"),
    "FieldSpec": ("types", "A", "fields", "x"),
    "RefineSpec": ("types", "A", "refine", "size"),
    "ViewSpec": ("views", "V"),
    "VariantSpec": ("variants", "Either"),
    "EnumSpec": ("enums", "E"),
    "MemberSpec": ("enums", "F", "R"),
}
"""Where `SCHEMA` has a mapping of each kind."""


@dataclass
class Set:
    """Give a key this value. Both versions get the keys in `beside`."""

    value: object
    beside: dict = field(default_factory=dict)
    path: tuple | None = None


LEAF = ("types", "Leaf")
EXAMPLES = {
    "ModuleSpec.module": Set("n"),
    "ModuleSpec.doc": Set("Words."),
    "ModuleSpec.uses": Set(["other"]),
    "ModuleSpec.extends": Set("other", {"uses": "other"}),
    "ModuleSpec.remove": Set("Far", {"uses": "other", "extends": "other"}),
    "ModuleSpec.hooks": Set("other_hooks"),
    "ModuleSpec.sequences": Set(
        "list", {"types": {"A": {"fields": {"a": "list[int]"}}}, "views": {}}
    ),
    "ModuleSpec.types": Set(SCHEMA["types"] | {"New": {}}),
    "ModuleSpec.views": Set({}),
    "ModuleSpec.variants": Set({}),
    "ModuleSpec.enums": Set({}),
    "ModuleSpec.externs": Set({"Ratio": "fractions.Fraction"}),
    "TypeSpec.doc": Set("Words."),
    "TypeSpec.base": Set("Base", path=LEAF),
    "TypeSpec.mixins": Set("mine.Typed"),
    "TypeSpec.x-cost": Set([1, {"a": "1"}], {"x-cost": 0}),
    "FieldSpec.x-cost": Set(False),
    "RefineSpec.x-cost": Set(1.5),
    "TypeSpec.key": Set("k.A"),
    "TypeSpec.fields": Set({"y": "int"}),
    "TypeSpec.refine": Set({"size": "int"}),
    "TypeSpec.final": Set(True, path=LEAF),
    "TypeSpec.abstract": Set(True),
    "TypeSpec.sealed": Set(True, {"abstract": True}),
    "TypeSpec.kind": Set("dag"),
    "TypeSpec.eq": Set("structural"),
    "TypeSpec.refers": Set("var", {"fields": {"var": "Var"}}, LEAF),
    "TypeSpec.params": Set(["body"]),
    "TypeSpec.from": Set({"int": "f"}),
    "TypeSpec.check": Set("f(x)"),
    "TypeSpec.custom_new": Set("f"),
    "TypeSpec.methods": Set({"m": "f"}),
    "TypeSpec.properties": Set({"m": "f"}),
    "TypeSpec.statics": Set({"m": "f"}),
    "TypeSpec.renamed_from": Set([], {"renamed_from": "m.Old"}),
    "TypeSpec.payload": Set("none", path=LEAF),
    "TypeSpec.syntax": Set("leaf", path=LEAF),
    "TypeSpec.def_syntax": Set(
        "new $name", {"fields": {"name": "str"}}, ("types", "Var")
    ),
    "TypeSpec.precedence": Set(0, {"syntax": "leaf"}, LEAF),
    "TypeSpec.assoc": Set("right", {"syntax": "leaf"}, LEAF),
    "FieldSpec.type": Set("str"),
    "FieldSpec.doc": Set("Words."),
    "FieldSpec.default": Set(2, {"default": 1}),
    "FieldSpec.derive": Set("g(body)", {"derive": "f(body)"}),
    "FieldSpec.kw_only": Set(True),
    "FieldSpec.structural": Set("ignore"),
    "FieldSpec.scope": Set(["body"], {"type": "Leaf", "structural": "def"}),
    "FieldSpec.exports": Set(True, {"type": "list[Leaf]"}),
    "FieldSpec.location": Set(True, {"default": 0, "structural": "ignore"}),
    "FieldSpec.stored_as": Set("y"),
    "FieldSpec.renamed_from": Set([], {"renamed_from": "y"}),
    "FieldSpec.encoding": Set("boxed"),
    "RefineSpec.type": Set("int"),
    "RefineSpec.default": Set(2, {"default": 1}),
    "RefineSpec.derive": Set("g(x)", {"derive": "f(x)"}),
    "RefineSpec.doc": Set("Words."),
    "ViewSpec.of": Set("Child"),
    "ViewSpec.doc": Set("Words."),
    "ViewSpec.exact": Set(True),
    "ViewSpec.where": Set({"body": "A"}),
    "ViewSpec.equals": Set({"x": 1}),
    "ViewSpec.from": Set({"int": "f"}),
    "ViewSpec.statics": Set({"m": "f"}),
    "ViewSpec.syntax": Set("w $x {\n  $body\n} $size", {"syntax": "v $x $body $size"}),
    "ViewSpec.precedence": Set(-1, {"syntax": "v $x $size $body"}),
    "ViewSpec.assoc": Set("none", {"syntax": "v $x $size $body"}),
    "VariantSpec.type": Set("int | bytes"),
    "VariantSpec.doc": Set("Words."),
    "EnumSpec.members": Set(["P"]),
    "MemberSpec.value": Set(2),
    "MemberSpec.doc": Set("Words."),
    "EnumSpec.doc": Set("Words."),
    "EnumSpec.key": Set("k.E"),
}
KEYS = [
    f"{cls.__name__}.{described.alias or name}"
    for cls in spec.Spec.__subclasses__()
    for name, described in cls.model_fields.items()
] + [f"{kind}Spec.x-cost" for kind in ("Type", "Field", "Refine")]

NOT_IN_COMPAT = {
    **{key: "Words break nothing." for key in KEYS if key.endswith(".doc")},
    "ModuleSpec.uses": "What the file does with the package is compared instead.",
    "ModuleSpec.hooks": "Hooks are compared by name, wherever they live.",
}
NOT_IN_REFERENCE = {
    "ModuleSpec.hooks": "Users of the IR never import the hooks.",
    "TypeSpec.custom_new": "The signature of `new` is the same with it.",
    "TypeSpec.payload": "Only the JSON format sees it.",
    "FieldSpec.encoding": "Only the JSON format sees it.",
    "FieldSpec.renamed_from": "Only the loaders see it.",
}


def resolved(schema):
    texts = {"p": json.dumps(schema), "other": "{module: other, types: {Far: {}}}"}

    def read(job, problems):
        return read_documents([Source("m.yaml", texts[job.package])], problems)

    return resolve_jobs([Job((), package="p")], read, [Job((), package="other")])[0]


@pytest.fixture(scope="module", params=KEYS)
def key(request):
    return request.param


@pytest.fixture(scope="module")
def versions(key):
    """Two packages whose schemas differ in this key alone."""
    assert key in EXAMPLES, f"add a value for {key} to EXAMPLES"
    example = EXAMPLES[key]
    kind, name = key.split(".")
    schema = mapping = copy.deepcopy(SCHEMA)
    for step in example.path or PATHS[kind]:
        mapping = mapping[step]
    mapping |= example.beside
    old = resolved(schema)
    mapping[name] = example.value
    return old, resolved(schema)


def test_it_reaches_the_snapshot_and_is_read_back(versions):
    old, new = versions
    assert snapshot.dump(old) != snapshot.dump(new)
    for package in versions:
        problems = Problems()
        catalog = Catalog(problems)
        catalog.pending["other"] = lambda: new.uses["other"]
        loaded = catalog.from_snapshot("p", Source("s", snapshot.dump(package)))
        problems.raise_if_any()
        assert snapshot.dump(loaded) == snapshot.dump(package)
        assert reference(loaded) == reference(package)
        assert compare([(package, loaded)]) == []


def test_it_reaches_compat(key, versions):
    assert bool(compare([versions])) == (key not in NOT_IN_COMPAT)


def test_it_reaches_the_reference(key, versions):
    old, new = map(reference, versions)
    assert (old != new) == (key not in NOT_IN_REFERENCE)


def test_the_tables_name_only_keys_that_exist():
    assert {*EXAMPLES, *NOT_IN_COMPAT, *NOT_IN_REFERENCE} <= set(KEYS)
