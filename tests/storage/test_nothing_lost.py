"""What a schema accepts, every format stores."""

import dataclasses
import gc
import json
import sys

import pytest
import stubgen_runtime as rt

AWKWARD = """
types:
  Ellipsis: {fields: {held: Any}}
  Complex: {payload: real, fields: {real: float}}
  Names:
    fields:
      a: {type: int, stored_as: x-y}
      b: {type: int, stored_as: x_y}
      c: {type: int, stored_as: x y}
      d: {type: int, stored_as: from}
      e: {type: int, stored_as: from_, renamed_from: [x.y]}
      f: {type: int, stored_as: 100%s}
  Keyword: {key: a.from}
  Escaped: {key: a.from_}
  Count: {payload: n, fields: {n: int}}
  Wide: {fields: {n: int, maybe: int | None}}
"""
PAYLOADS = """
types:
  P:
    payload: a
    fields:
      a: str
      b: {type: int, default: 0}
      note: {type: str, default: "", structural: ignore}
  Q: {payload: none, fields: {p: {type: P | None, default: null}}}
"""
NOTED = """
types:
  Ty: {fields: {name: str}}
  Const:
    fields:
      value: int
      ty: {type: Ty | None, default: null}
      line: {type: int, default: 0}
  Short: {base: Const, payload: value}
"""


@pytest.fixture(scope="module")
def awkward(build):
    return build(python=AWKWARD).python


@pytest.fixture(scope="module")
def payloads(build):
    return build(PAYLOADS)


@pytest.fixture(scope="module")
def noted(build):
    m = build(NOTED)
    table = m.Const._table_()
    value, ty, line = table.fields
    table.fields = (
        value,
        dataclasses.replace(ty, structural="annotation"),
        dataclasses.replace(line, location=True),
    )
    m.Const._table_ = staticmethod(lambda: table)
    return m


def test_a_type_may_have_the_key_of_a_python_value(awkward, round_trip):
    root = (..., awkward.Ellipsis(...), awkward.Complex(2.0), 1j, awkward.Ellipsis(1))
    assert repr(round_trip(root, awkward)) == repr(root)
    assert repr(round_trip(root[::-1], awkward)) == repr(root[::-1])


def test_names_that_python_would_spell_alike_stay_apart(awkward, round_trip):
    root = (awkward.Names(1, 2, 3, 4, 5, 6), awkward.Keyword(), awkward.Escaped())
    assert rt.structural_equal(round_trip(root, awkward), root)


@pytest.mark.parametrize("digits", [19, 700, 4299, 4300, 5000])
def test_an_int_of_any_size_is_stored(awkward, round_trip, digits):
    root = (awkward.Count(10**digits), awkward.Wide(-(10**digits), 10**digits))
    assert rt.structural_equal(round_trip(root, awkward), root)


def test_a_payload_drops_nothing_that_equality_counts(payloads, round_trip):
    p, q = payloads.P, payloads.Q
    root = (p("x"), q(), p("y", 5), q(p("z")), p("x"))
    assert rt.structural_equal(round_trip(root, payloads), root)


def test_a_payload_stays_short_while_only_ignored_fields_differ(payloads):
    text = rt.to_json(payloads.P("x", note="dropped"))
    assert json.loads(text)["nodes"] == [{"type": "m.P", "data": "x"}]


def test_annotations_and_locations_are_stored(noted, round_trip):
    again = round_trip(noted.Const(1, noted.Ty("i"), line=7), noted)
    assert (again.ty.name, again.line) == ("i", 7)
    assert round_trip(noted.Short(1, noted.Ty("i")), noted).ty.name == "i"


def test_an_annotation_is_always_printed_and_a_location_only_if_given(noted):
    assert repr(noted.Const(1)) == "m.Const(value=1, ty=None)"
    assert rt.to_script(noted.Const(1, line=7)) == "m.Const(value=1, ty=None, line=7)\n"
    assert 'label="ty"' in rt.to_dot(noted.Const(1, noted.Ty("i")))
    assert rt.type_info(noted.Const).fields[2].structural == "ignore"


def test_an_extern_that_holds_nodes_is_stored_at_any_depth(m, round_trip):
    x = node = m.Var("x")
    for _ in range(2000):
        node = m.Foreign((node,))
    variable, node = round_trip((x, node))
    for _ in range(2000):
        (node,) = node.held
    assert node is variable is not x


def calls_in(function, *arguments):
    """The names of the functions that a call runs, Python's own included."""
    names = []

    def record(frame, event, called):
        if event in ("call", "c_call"):
            names.append(called.__name__ if called else frame.f_code.co_name)

    before = sys.getprofile()
    sys.setprofile(record)
    try:
        function(*arguments)
    finally:
        sys.setprofile(before)
    return names


def test_reading_leaves_the_cycle_collector_alone(m, monkeypatch):
    monkeypatch.delattr(gc, "disable")
    assert rt.from_json(rt.to_json(m.Const(1)), m).value == 1


def test_a_second_read_prepares_nothing_again(m):
    text = rt.to_json(m.Add(m.Var("x"), m.Const(1)))
    rt.from_json(text, m)
    assert not {"compile", "match_fields"} & set(calls_in(rt.from_json, text, m))


@pytest.mark.parametrize("values", [False, True])
def test_reading_a_member_does_not_search_its_enum(build, round_trip, values):
    members = [f"M{n}: {n}" if values else f"M{n}" for n in range(200)]
    listed = ("{%s}" if values else "[%s]") % ", ".join(members)
    m = build(f"enums: {{E: {listed}}}")
    round_trip(list(m.E), m)
    first, last = (len(calls_in(round_trip, e, m)) for e in (m.E.M0, m.E.M199))
    assert last <= first
