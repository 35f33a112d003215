import gc
import json
import random
import re

import pytest
import stubgen_runtime as rt


def graph(*entries, **top):
    nodes = [{"type": e[0], "data": e[1]} if type(e) is tuple else e for e in entries]
    return json.dumps({"root_index": len(nodes) - 1, "nodes": nodes, **top})


@pytest.fixture(scope="module")
def sample(m):
    x = m.Var.new("é", m.Type.new(note="n"))
    record = m.Record.new(
        *(True, 3, 0.5, "s", b"b", "void", ["int8", None], (1, 2.0), 2**70),
        *("None", "High", 7, {"Down": [x, None]}),
    )
    table = m.Table.new({x: m.Const.new([1j, ..., {"k": rt.DType("int8")}])})
    return m.Call.new(m.Op.new("f"), [record, table, m.Foreign.new([{1: 2}])])


ONE, TEXT = ("int", 1), ("ffi.String", "x")
BAD_JSON = {
    "line 1:1: not valid JSON (Expecting value)": "",
    "line 1:19: not valid JSON (Unterminated string starting at)": graph(ONE)[:22],
    "top level: brackets are nested too deeply": "[" * 100_000,
    "line 2: a number has too many digits": "[\n" + "9" * 5000 + "]",
    "byte 1: the text is not utf-8": b'"\xe9"',
    'top level: expected an object with "root_index" and "nodes"': "[]",
    "nodes: expected list, got None": '{"root_index": 0, "nodes": null}',
    "root_index: expected an index below 1, got int -1": graph(ONE, root_index=-1),
    'nodes[0]: expected an object with a "type", got int 3': graph(3),
    "nodes[0]: unknown type 'os.system'; looked in PACKAGE": graph(("os.system", {})),
    "nodes[0]: m.Expr is abstract": graph(("m.Expr", {})),
    "nodes[0]: expected the fields of m.Add, got list []": graph(("m.Add", [])),
    "nodes[0]: m.Const.value is missing, and has no default": graph(("m.Const", {})),
    "nodes[0]: it holds itself": graph(("m.Const", {"value": 0})),
    "nodes[0]: m.Const.value: expected an index below 1, got int 1": graph(
        ("m.Const", {"value": 1})
    ),
    "nodes[1]: m.Const.value: expected an index below 2, got bool False": graph(
        ONE, ("m.Const", {"value": False})
    ),
    "nodes[1]: ffi.Array[1]: expected an index below 2, got int -2": graph(
        ONE, ("ffi.Array", [0, -2])
    ),
    "nodes[1]: m.Var.name: expected str, got int 1": graph(ONE, ("m.Var", {"name": 0})),
    "nodes[3]: m.Call.args[0]: expected m.Expr, got str 'x'": graph(
        TEXT,
        ("m.Op", {"name": 0}),
        ("ffi.Array", [0]),
        ("m.Call", {"op": 1, "args": 2}),
    ),
    "nodes[0]: expected int, got bool True": graph(("int", True)),
    "nodes[0]: expected decimal digits, got str '1e9'": graph(("ffi.BigInt", "1e9")),
    "nodes[0]: Only base64 data is allowed": graph(("ffi.Bytes", "a b=")),
    "nodes[0]: expected dtype, got str 'int0'": graph(("DataType", "int0")),
    "nodes[0]: expected a member of m.Level, got bool True": graph(("m.Level", True)),
    "nodes[1]: the last key has no value": graph(ONE, ("ffi.Map", [0])),
    "nodes[1]: the key int 1 is repeated": graph(ONE, ("ffi.Map", [0, 0, 0, 0])),
    "nodes[1]: list [] cannot be a key": graph(("ffi.List", []), ("ffi.Map", [0, 0])),
    "nodes[61]: a key has over 1000 parts": graph(
        ONE, *(("ffi.Array", [i, i]) for i in range(60)), ("ffi.Map", [60, 0])
    ),
    "metadata.ir_stubgen.version: expected 1, got int 2; a newer ir-stubgen may read it": (
        graph(ONE, metadata={"ir_stubgen": {"version": 2}})
    ),
}
BAD_SCRIPTS = {
    "": "line 1:1: expected a constructor or a literal, got the end of the text",
    "import os": "line 1:1: 'import' is not defined",
    "exec('1')": "line 1:1: unknown type 'exec'; looked in PACKAGE",
    "m.Op(name='f').name": "line 1:15: expected the text to end after its root, got '.'",
    "m.Const(value=1 + 1)": "line 1:17: expected ',' or ')', got '+'",
    "m.Const(value=f'{1}')": "line 1:15: 'f' is not defined",
    "m.Const(**{})": "line 1:9: expected a constructor or a literal, got '*'",
    "m.Const(1)": "line 1:1: expected a node's fields, each by name, for m.Const",
    "m.Const(value=1, value=2)": "line 1:1: m.Const.value is given twice",
    "m.Op(name='f', docs='')": "line 1:1: m.Op has no field 'docs'",
    "[\n  m.Op(name=1)]": "line 2:3: m.Op.name: expected str, got int 1",
    "m.Mode.Up": "line 1:1: 'm.Mode.Up' is not defined",
    "x = [x]\nx": "line 1:6: 'x' is not defined",
    "x = 1\nx = 2\nx": "line 2:1: 'x' is defined already",
    "x = 1 -2": "line 1:7: expected a new line, got '-2'",
    "(1)": "line 1:3: expected ',', got ')'",
    "{1: 2, 1: 3}": "line 1:1: the key int 1 is repeated",
    "{1, 2}": "line 1:3: expected ':', got ','",
    "'\\q'": "line 1:1: malformed string '\\q'",
    "1.2.3": "line 1:1: malformed number 1.2.3",
}


@pytest.mark.parametrize("message", BAD_JSON)
def test_bad_json_is_located(m, message):
    with pytest.raises(ValueError) as error:
        rt.from_json(BAD_JSON[message], m)
    assert str(error.value) == message.replace("PACKAGE", m.__package__)
    assert gc.isenabled()


@pytest.mark.parametrize("text", BAD_SCRIPTS)
def test_a_bad_script_is_located(m, text):
    with pytest.raises(ValueError) as error:
        rt.from_script(text, m)
    assert str(error.value) == BAD_SCRIPTS[text].replace("PACKAGE", m.__package__)


def test_a_script_may_not_nest_without_end(m):
    with pytest.raises(ValueError, match=r"line 1:\d+: nested too deeply"):
        rt.from_script("[" * 100_000, m)


def test_a_key_in_two_packages_is_ambiguous(m, build):
    other = build("types: {Op: {fields: {name: str}}}")
    text = rt.to_json(m.Op.new("f"))
    assert type(rt.from_json(text, other)) is other.Op
    with pytest.raises(ValueError, match=r"nodes\[2\]: the type 'm.Op' is ambiguous"):
        rt.from_json(text, m, other)


def test_entries_may_come_in_any_order_at_any_depth(m):
    chain = [("m.Const", {"value": i + 1}) for i in range(3000)]
    value = rt.from_json(graph(*chain, ONE, ("unused", 0), root_index=0), m)
    for _ in chain:
        value = value.value
    assert value == 1


def test_json_as_other_tools_save_it(m, sample):
    text = rt.to_json(sample)
    bare = json.loads(text)
    del bare["metadata"]
    pretty = json.dumps(bare, indent=2, sort_keys=True, ensure_ascii=False)
    pretty = pretty.replace("2.0", "2").replace('"void"', '""').replace("\n", "\r\n")
    for saved in "\ufeff" + pretty, pretty.encode("utf-16"), pretty.encode("utf-8-sig"):
        assert rt.to_json(rt.from_json(saved, m)) == text


def test_a_script_as_people_save_it(m, sample):
    text = rt.to_script(sample)
    edited = "\ufeff# A note.\n" + text.replace("'", '"').replace("\n", "  # c\r\n")
    for saved in edited, edited.encode(), edited.encode("utf-16"):
        assert rt.to_script(rt.from_script(saved, m)) == text


@pytest.mark.parametrize(
    ("write", "read"), [(rt.to_json, rt.from_json), (rt.to_script, rt.from_script)]
)
def test_damaged_text_loads_or_is_located(m, sample, write, read):
    text = write(sample).rstrip()
    place = r"line \d+|nodes|root_index|metadata|top level"
    for end in range(text.rindex("m.Call") + 7, len(text), 3):
        with pytest.raises(ValueError, match=f"^({place})"):
            read(text[:end], m)
    tokens = re.findall(r""""[^"]*"|'[^']*'|[\w.]+|.|\n""", text)
    rng = random.Random(0)
    for _ in range(500):
        damaged = list(tokens)
        damaged[rng.randrange(len(tokens))] = rng.choice(tokens)
        try:
            read("".join(damaged), m)
        except ValueError as error:
            assert re.match(place, str(error))
