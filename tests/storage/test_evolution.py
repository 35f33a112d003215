"""Data is saved with one version of a package, and loaded with another."""

import json
import pickle
import sys

import pytest
import stubgen_ir
import stubgen_runtime as rt
from stubgen_ir import ir

OLD = """
types:
  Name: {kind: var, fields: {hint: str}}
  Use: {fields: {first: Name, second: Name, level: int, ratio: int, mode: Mode}}
enums:
  Mode: [Down, Up]
"""
NEW = """
hooks: HOOKS
types:
  Var:
    kind: var
    renamed_from: m.Name
    fields:
      name: {type: str, renamed_from: hint}
      size: {type: int, derive: length(name)}
  Use:
    fields:
      tags: {type: "list[str]", default: [new]}
      mode: Mode
      ratio: float
      level: int | None
      second: Var
      first: Var
enums:
  Mode: [Nearest, Up, Sideways, Down]
"""


@pytest.fixture(scope="module")
def old(build):
    return build(OLD)


@pytest.fixture(params=["json", "script", "pickle"])
def load(request, old, monkeypatch):
    name = old.Name.new("abc")
    root = old.Use.new(name, name, 0, 2, "Down")

    def load(new):
        if request.param == "json":
            return rt.from_json(rt.to_json(root), new)
        if request.param == "script":
            return rt.from_script(rt.to_script(root), new)
        data = pickle.dumps(root)
        monkeypatch.setitem(sys.modules, old.__package__, sys.modules[new.__package__])
        return pickle.loads(data)

    return load


def test_old_data_loads_after_safe_changes(build, load):
    new = build(NEW, hooks="length = len")
    use = load(new)
    assert type(use) is new.Use
    assert use.first is use.second
    assert (use.first.name, use.first.size) == ("abc", 3)
    assert repr((use.tags, use.level, use.ratio)) == "(('new',), 0, 2.0)"
    assert use.mode is new.Mode.Down


def test_an_enum_may_gain_values_and_join_a_variant(build, load):
    schema = OLD.replace("[Down, Up]", "{Up: 0, Down: 1}")
    new = build(schema.replace("level: int", "level: Mode | int"))
    use = load(new)
    assert (use.mode, use.level) == (new.Mode.Down, 0)


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("hint: str", "hint: str, id: int", "m.Name.id is missing, and has no default"),
        ("hint: str", "hint: bytes", "m.Name.hint: expected bytes, got str 'abc'"),
        ("level: int", "level: Name", "m.Use.level: expected m.Name, got int 0"),
        ("Name", "Symbol", "unknown type 'm.Name'"),
        ("Down", "Low", "Down"),
    ],
)
def test_old_data_is_refused_after_a_break(build, load, before, after, message):
    with pytest.raises(ValueError, match=message):
        load(build(OLD.replace(before, after)))


def test_a_removed_field_is_dropped_but_for_a_script(build, load, request):
    new = build(OLD.replace("level: int, ", ""))
    if request.node.callspec.params["load"] == "script":
        with pytest.raises(ValueError, match="m.Use has no field 'level'"):
            load(new)
    else:
        assert load(new).ratio == 2


@pytest.mark.parametrize("key", ["tirx.Var", "relax.expr.Var"])
def test_variables_of_earlier_tvm_releases(key):
    entries = [
        {"type": "None"},
        {"type": "ffi.String", "data": "n"},
        {"type": key, "data": {"span": 0, "name_hint": 1}},
        {"type": "ffi.Array", "data": [2, 2]},
    ]
    text = json.dumps({"root_index": 3, "nodes": entries})
    first, second = rt.from_json(text, stubgen_ir)
    assert (type(first), first.name) == (ir.Var, "n")
    assert first is second


@pytest.mark.parametrize("claim", ["key", "renamed_from"])
def test_a_package_may_take_an_earlier_key_of_one_that_it_uses(build, claim):
    m = build(f"uses: [stubgen_ir]\ntypes: {{Mine: {{{claim}: ir.PointerType}}}}")
    text = '{"root_index": 0, "nodes": [{"type": "ir.PointerType", "data": {}}]}'
    assert type(rt.from_json(text, stubgen_ir, m)) is m.Mine
