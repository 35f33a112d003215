"""A member of an enum may have a doc."""

import inspect
from pathlib import Path

import pytest
import stubgen_runtime as rt


@pytest.mark.parametrize("form", ["%s", "{members: %s, doc: Words.}"])
@pytest.mark.parametrize(
    ("documented", "plain"),
    [
        ("{A: {value: 0, doc: First.}, B: 0x10}", "{A: 0, B: 16}"),
        ("{A: {value: '1', doc: First.}, B: {value: no}}", "{A: '1', B: no}"),
        ("{A: {doc: First.}, B: , value: {}}", "[A, B, value]"),
    ],
)
def test_a_doc_changes_neither_values_nor_stored_data(build, form, documented, plain):
    schema = "types: {T: {fields: {e: {type: E, default: A}}}}\nenums: {E: %s}"
    with_doc, without = (build(schema % form % each) for each in (documented, plain))
    assert [(m.name, m.value) for m in with_doc.E] == [
        (m.name, m.value) for m in without.E
    ]
    assert rt.to_json(with_doc.T.new()) == rt.to_json(without.T.new())
    assert '\n    """First."""\n    B = ' in inspect.getsource(with_doc.E)


def test_the_reference_shows_it_as_text(cli, workdir):
    Path("m.yaml").write_text("enums: {E: {A: {doc: a | <b> 100%}, B: }}")
    cli("docs", "m.yaml", "--out", ".")
    assert Path("m/m.md").read_text().splitlines()[-4:] == [
        "| Member | Stored as | Notes |",
        "|---|---|---|",
        r"| `A` | `'A'` | a \| \<b\> 100% |",
        "| `B` | `'B'` |  |",
    ]
