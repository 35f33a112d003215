"""Verdicts on random edits, held against both generated packages.

Whatever `compat` calls safe must give the same result on both sides.
"""

import contextlib
import copy
import json
import pickle
import random
from functools import partial

import pytest
import stubgen_runtime as rt
from stubgen.common.errors import BadInput
from stubgen.compat.changes import Breaks
from stubgen.compat.compare import compare
from stubgen.compat.versions import read_pairs

HOOKS = """
    import PACKAGE.m

    def wrap(x): return PACKAGE.m.Leaf.new(repr(x))
    def other(x): return PACKAGE.m.Leaf.new(f"other {x!r}")
    def boxed(x): return PACKAGE.m.Loc.new(name="boxed")
"""
DEFAULTS = {
    "int": [1, 2],
    "float": [1, 0.5],
    "str": ["P", "text"],
    "bool": [True, False],
    "dtype": ["int32"],
    "E": ["P", "Q"],
    "Base": [1, "Leaf('a')"],
    "Leaf": ["Leaf('a')"],
    "Loc": ["Loc()"],
    "Any": [1],
    "X": [],
    "None": [None],
    "list[int]": [[1]],
    "list[float]": [[1]],
    "list[Base]": [[1]],
    "list[Base | int]": [[1]],
    "tuple[int, Base]": [],
    "dict[Loc, int]": [],
}
SCALARS = ["0", "1", "7", "0.5", "True", "None", "'P'", "'R'", "'text'", "'int32'"]
OTHERS = ["E.Q", "Leaf.new('a')", "Loc.new()", "[1]", "(1, 2)", "iter([1])", "[]"]
ARGUMENTS = [*SCALARS, *OTHERS, "{Loc.new(): 1, Loc.new(): 2}"]


def random_field(rng):
    types = rng.sample(list(DEFAULTS), rng.choice([1, 1, 2]))
    field = {"type": " | ".join(types)}
    if DEFAULTS[types[0]] and rng.random() < 0.8:
        field["default"] = rng.choice(DEFAULTS[types[0]])
    if rng.random() < 0.2:
        field["structural"] = "ignore"
    return field


def random_schema(rng):
    node = {"fields": {"a": random_field(rng), "b": random_field(rng)}}
    types = {
        "Base": {"from": {rng.choice(["int", "float"]): "wrap"}},
        "Leaf": {"base": "Base", "fields": {"text": "str"}},
        "Loc": {"fields": {"name": {"type": "str", "default": "here"}}},
        "N": node | ({"payload": "a"} if rng.random() < 0.4 else {}),
    }
    enums = {"E": rng.choice([["P", "Q"], {"P": 0, "Q": 1}])}
    return {
        "hooks": "HOOKS",
        "types": types,
        "enums": enums,
        "externs": {"X": "object"},
    }


def edited(schema, rng):
    schema = copy.deepcopy(schema)
    types = schema["types"]
    fields, name, pick = types["N"]["fields"], rng.choice("ab"), rng.choice
    field, source = fields[name], pick(["int", "float", "str", "bool", "list[int]"])
    defaults = DEFAULTS.get(field["type"].split(" | ")[0]) or [1]
    wider = field, "type", f"{field['type']} | {pick(list(DEFAULTS))}"
    holder, key, value = pick(
        [
            *[wider] * 6,
            (field, "type", pick(list(DEFAULTS))),
            (field, "type", pick(["Any", "X"])),
            (field, "default", pick(defaults)),
            (field, "encoding", pick(["boxed", "inline"])),
            (field, "stored_as", "z"),
            (fields, name, field | {"stored_as": "z", "renamed_from": name}),
            (fields, "c", random_field(rng)),
            (types["N"], "fields", dict(reversed(fields.items()))),
            (types["N"], "payload", name),
            (types["Base"]["from"], source, "other"),
            (types["Loc"], "from", {source: "boxed"}),
            (types["Loc"], "base", "Base"),
            (types["Loc"], *pick([("eq", "structural"), ("kind", "singleton")])),
            (types["Loc"]["fields"]["name"], "default", "there"),
            (types["Leaf"], "base", None),
            (schema["enums"], "E", pick([[*"PQR"], [*"QP"], {"P": 1, "Q": 7}])),
        ]
    )
    holder[key] = value
    return schema


def meaning(value, stored):
    """A value as plain data. A stored int may load as the float that equals it."""
    inner = partial(meaning, stored=stored)
    kind = type(value).__name__
    if kind in ("N", "Leaf", "Loc"):
        names = [name for name in ("a", "b", "text", "name") if hasattr(value, name)]
        return kind, [inner(getattr(value, name)) for name in names]
    if isinstance(value, (dict, rt.FrozenMap)):
        return kind, [inner(item) for item in value.items()]
    if isinstance(value, (list, tuple)):
        return kind, [inner(item) for item in value]
    if kind in ("E", "list_iterator"):
        return kind, getattr(value, "name", "")
    if stored and kind in ("int", "DType"):
        return inner(float(value) if kind == "int" else str(value))
    return kind, value


def outcome(action, stored=False):
    try:
        return meaning(action(), stored)
    except (TypeError, ValueError):
        return None


def calls(module):
    """Calls that work, with every argument that each field takes."""

    def works(code):
        return outcome(partial(eval, code, vars(module)))

    tried = (f"N.new(a={a}, b={b})" for a in ARGUMENTS for b in ARGUMENTS)
    more = (f"N.new({form.format(a)})" for a in ARGUMENTS for form in ("{}", "a={}"))
    return list(filter(works, [*tried, *more, "N.new()"]))


def loaders(node, old, new):
    """What each format loads as in the new package, from what the old one wrote."""
    found = {}
    with contextlib.suppress(TypeError):  # An opaque object has no stored form.
        found["json"] = partial(rt.from_json, rt.to_json(node), new)
        found["script"] = partial(rt.from_script, rt.to_script(node), new)
    names = (module.__package__.encode() + b"\n" for module in (old, new))
    found["pickle"] = partial(pickle.loads, pickle.dumps(node, 0).replace(*names))
    return found


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] * (n >= 12)) for n in range(400)]
)
def test_what_is_called_safe_gives_the_same_results(seed, build, tmp_path):
    rng = random.Random(seed)
    paths = [tmp_path / "old.yaml", tmp_path / "new.yaml"]
    changes = None
    while changes is None:
        schema = random_schema(rng)
        texts = [json.dumps(each) for each in (schema, edited(schema, rng))]
        for path, text in zip(paths, texts):
            path.write_text(text)
        with contextlib.suppress(BadInput):
            changes = compare(read_pairs(*map(str, paths)))
    old, new = (build(text, hooks=HOOKS) for text in texts)
    said = {kind for change in changes for kind in change.breaks}
    warns_of_scripts = any("scripts" in change.what for change in changes)
    for code in calls(old):
        node = eval(code, vars(old))
        if Breaks.CODE not in said:
            now = outcome(partial(eval, code, vars(new)))
            assert now == meaning(node, stored=False), (code, texts)
        if Breaks.JSON not in said:
            then = loaders(node, old, old)
            for name, load in loaders(node, old, new).items():
                if name != "script" or not warns_of_scripts:
                    expected = outcome(then[name], stored=True)
                    assert expected in (None, outcome(load, True)), (name, code, texts)
