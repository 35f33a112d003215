"""A program as the real IPython shows it, and the diff in a failed assertion."""

import sys

import pytest
import stubgen_runtime as rt
from IPython.core.formatters import DisplayFormatter

HOOKED = """
hooks: HOOKS
types:
  Plain: {fields: {items: "list[Any]"}}
  Num: {fields: {value: int}, syntax: $value, methods: {__str__: hook}}
  Own: {syntax: own, methods: {__repr__: hook}}
"""


@pytest.fixture(scope="module")
def hooked(build):
    return build(HOOKED, hooks="def hook(node): return 'hook'")


def displayed(value):
    data, _ = DisplayFormatter().format(value)
    assert list(data) == ["text/plain"]
    return data["text/plain"]


def diff(a, b):
    with pytest.raises(AssertionError, match="not structurally equal") as raised:
        rt.assert_structural_equal(a, b)
    return str(raised.value).splitlines()[3:]


def program(lang, values):
    return lang.Program([lang.Return(lang.Const(value)) for value in values])


def test_ipython_shows_the_text(lang):
    loop = rt.from_text("while 1 < 2 { return 3 }", lang.Stmt)
    assert displayed(loop) == "while 1 < 2 {\n  return 3\n}"
    assert displayed([loop]) == "[while 1 < 2 {\n   return 3\n }]"


def test_ipython_cuts_a_deep_program_short(lang):
    node = lang.Const(0)
    for _ in range(20_000):
        node = lang.Add(lang.Const(1), node)
    text = displayed(node)
    assert text.startswith("1 + (1 + ") and text.endswith("...") and len(text) < 11_000


def test_ipython_with_hooks_and_with_no_syntax(hooked):
    assert displayed(hooked.Plain([1])) == "m.Plain(items=(1,))"
    assert (displayed(hooked.Num(1)), displayed(hooked.Own())) == ("1", "hook")


def test_str_without_a_syntax_needs_no_more_than_repr_does(build, monkeypatch):
    m = build("""
        externs: {Absent: no_such_module.Class}
        types: {A: {}, B: {fields: {held: Any}}}
        views: {OfAbsent: {of: B, where: {held: Absent}}}
        """)
    assert str(m.B(1)) == "m.B(held=1)"
    for name in m.__name__, m.__package__:
        monkeypatch.delitem(sys.modules, name)
    assert str(m.A()) == "m.A()"


def test_the_diff_has_the_lines_round_each_change(lang):
    values = [*range(2000)]
    values[1500] = -1
    assert diff(program(lang, range(2000)), program(lang, values)) == [
        "--- left",
        "+++ right",
        "@@ -1498,7 +1498,7 @@",
        *(f" return {n}" for n in (1497, 1498, 1499)),
        "-return 1500",
        "+return -1",
        *(f" return {n}" for n in (1501, 1502, 1503)),
    ]


def test_cutting_a_long_diff_invents_no_change(lang):
    lines = diff(program(lang, range(900)), program(lang, [-1, *range(900)]))
    assert [line for line in lines[2:] if line[0] in "+-"] == ["+return -1"]
    lines = diff(program(lang, range(900)), program(lang, range(900, 1800)))
    assert len(lines) == 61 and lines[-1] == "..."


def test_a_long_line_shows_only_the_part_that_differs(lang):
    a, b = (rt.from_text("1 + " * 2000 + last, lang.Expr) for last in "23")
    lines = diff(a, b)
    assert lines[-2:] == ["-2", "+3"] and len("".join(lines)) < 1000


def test_lists_and_iterators_of_nodes(lang):
    one, two = lang.Const(1), lang.Const(2)
    assert diff(iter([one, two]), [one, "two"])[3:] == [" 1", "-2", "+'two'"]


def test_a_root_in_its_plain_form(hooked):
    a, b = (hooked.Plain([hooked.Num(n)]) for n in (1, 2))
    assert diff(a, b)[-1] == "+m.Plain([m.Num(2)])"


def test_no_diff_without_a_syntax_or_for_the_same_text(lang, hooked):
    assert diff(hooked.Plain([1]), hooked.Plain([2])) == []
    assert diff(lang.Var("x"), lang.Var("x")) == []


def test_a_printer_that_fails_does_not_hide_the_assertion(lang, monkeypatch):
    def fail(*_):
        raise RuntimeError("no")

    monkeypatch.setattr("stubgen_runtime._text.diff.shown", fail)
    assert diff(lang.Const(1), lang.Const(2)) == [
        "  (their texts could not be compared: RuntimeError('no'))"
    ]
