"""Names and files as people really write them."""

import ast
import inspect
import math
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
import stubgen_runtime as rt
from hypothesis import example, given, settings
from hypothesis import strategies as st
from stubgen.targets.python.text import docstring, literal


def test_reserved_names_get_an_underscore_and_keep_their_stored_name(awkward):
    names = awkward.names
    node = names.Node.new(else_=1, self_=2, cls_=3, new_=4, replace_=5)
    assert (node.else_, node.self_, node.replace(new_=9).new_) == (1, 2, 9)
    stored = [field.stored_name for field in rt.type_info(node).fields]
    assert stored[:6] == ["else", "self", "cls", "new", "replace", "on"]
    assert rt.type_info(names.None_).key == "names.None"
    assert rt.into("None", names.Switch) is names.Switch.None_


def test_words_that_yaml_reads_as_bools_are_names(awkward):
    switch = awkward.names.Switch
    assert [member.name for member in switch][:4] == ["On", "Off", "no", "null"]
    node = awkward.names.Node.new(1, 2, 3, 4, 5)
    assert (node.on, node.rt) == (switch.no, "no")


def test_names_that_python_also_uses_mean_what_the_schema_says(awkward):
    names = awkward.names
    node = names.Node.new(1, 2, 3, 4, 5, Kind="Low")
    assert (node.Kind, node.int) == (names.Kind.Low, 3)
    inner = names.Any.new(None, anything=3)
    assert names.Any.new(inner, "text").mine is inner
    with pytest.raises(TypeError, match=r"expected names.Any \| None, got int 3"):
        names.Any.new(3, 3)
    with pytest.raises(TypeError, match="expected int, got str"):
        node.replace(int="3")


def test_defaults_are_read_by_their_type(awkward):
    node = awkward.names.Node.new(1, 2, 3, 4, 5)
    assert (node.tuple, node.classmethod, node.Self) == ((), "é".encode(), None)
    assert node.staticmethod == {"a": math.inf, "b": 1.0}
    everything = awkward.values.Everything.new()
    assert (everything.text, everything.remote) == ("None", None)
    assert everything.quoted == 'it\'s "both" \\ """'
    assert everything.kind is awkward.names.Kind.Low
    assert [n.value for n in (everything.pair[1].a, everything.pair[1].b)] == [2, 3]


def test_a_default_is_shared_unless_it_holds_a_variable(awkward):
    first, second = awkward.values.Everything.new(), awkward.values.Everything.new()
    assert first.pair is second.pair
    assert first.atom is not second.atom


def test_a_quoted_call_is_a_call_even_where_text_converts(build):
    m = build("""
        uses: [stubgen_ir]
        types:
          A:
            fields:
              a: {type: ir.Type, default: "ir.TupleType([int8, 'int16'])"}
              b: {type: ir.Type, default: ir.PrimType.int(32)}
              c: {type: ir.Type, default: float32}
    """)
    node = m.A.new()
    dtypes = [t.dtype for t in (*node.a.fields, node.b, node.c)]
    assert dtypes == ["int8", "int16", "int32", "float32"]


def test_docs_are_intact(awkward):
    assert awkward.values.Everything.__doc__
    assert (
        inspect.getdoc(awkward.values.Everything)
        == (
            'Quotes """ and \\ and \\N{braces} {{ x }} {% y %}, \t\u202e\0 日本語 \n'
            '  indented \n\nends in a quote"'
        ).expandtabs()
    )


TEXT = st.text(st.sampled_from("\"'\\ \n\t\r\0{}#aé\u2028\xa0"), min_size=1)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXT.filter(str.strip))
@example('"')
@example('a\\"')
@example('a""""')
def test_any_text_stays_text(text):
    source = (
        f"class A:\n    {docstring(text, 1)}\n\n"
        f"    a = {literal(text[:9])}\n    b = {literal(text[:4].encode())}\n"
    )
    with warnings.catch_warnings(action="error"):
        (cls,) = ast.parse(source).body
    written = ast.get_docstring(cls, clean=False)
    assert written.replace("\n    ", "\n").strip("\n") == text.strip()
    assert [s.value.value for s in cls.body[1:]] == [text[:9], text[:4].encode()]


@pytest.mark.parametrize(
    "first",
    ["awkward.names", "awkward.values", "awkward.rt", "awkward_hooks", "awkward_ext"],
)
def test_any_module_can_be_imported_first(corpus, first):
    program = f"""
import {first}, awkward_hooks, typing, stubgen_runtime as rt
from awkward import names, values
box = values.Box.new(1)
assert names.final.new(box).values is box
assert (values.Const.new(1) + 2).size == 3
assert rt.try_cast(awkward_hooks.Symbol(), values.Remote)
assert "pair" in typing.get_type_hints(values.Everything)
"""
    subprocess.run(
        [sys.executable, "-W", "error", "-c", program], cwd=corpus, check=True
    )


CLEAN = """\
doc: |
  Café.
  Two lines.
types:
  Expr: {}
  Add: {base: Expr, fields: {a: Expr, b: "list[Expr] | None"}}
  Sub: {base: Expr, final: true, fields: {a: Expr, b: "list[Expr] | None"}}
"""
RESPELT = """\
x-binary: &binary
  base: m.Expr
  fields:
    a: {type: "Expr"}
    b: Optional[Array[Expr]]  # A comment.
types:
  Expr:
    fields:
  Add: *binary
  Sub:
    <<: *binary
    final: yes
views:
doc: "Caf\\xe9.\\nTwo lines."
"""
SAVED = {
    "a BOM": ("m.yaml", CLEAN.encode("utf-8-sig")),
    "CRLF": ("m.yaml", CLEAN.replace("\n", "\r\n").encode()),
    "UTF-16": ("m.yaml", CLEAN.replace("\n", "\r\n").encode("utf-16")),
    "UTF-16 with no mark": ("m.yaml", CLEAN.encode("utf-16-be")),
    "UTF-32 with no mark": ("m.yaml", CLEAN.encode("utf-32-le")),
    ".yml": ("m.yml", CLEAN.encode()),
    "document marks": ("m.yaml", f"%YAML 1.1\n---\n{CLEAN}...\n---\n".encode()),
    "no final newline": ("m.yaml", CLEAN.rstrip().encode()),
    "anchors, merge keys and empty keys": ("m.yaml", RESPELT.encode()),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_gives_the_same_package_however_it_is_saved(cli, workdir, how):
    Path("m.yaml").write_bytes(CLEAN.encode())
    assert cli("generate", "m.yaml").exit_code == 0
    name, data = SAVED[how]
    Path("saved").mkdir()
    Path("saved", name).write_bytes(data)
    assert cli("check", "saved").output == "Up to date.\n"


def test_an_empty_file_is_an_empty_module(build):
    assert build("# Nothing yet.\n").__all__ == []


def test_alternatives_that_cannot_overlap_are_accepted(build):
    m = build("""
        types:
          Var: {fields: {ty: int | str}}
          Local: {base: Var}
          Const: {fields: {value: int}}
          Use:
            fields:
              a: Exact | Local | None
              b: Atom | Leaf
              c: Numbered | Named
              d: Any | None
        views:
          Exact: {of: Var, exact: true}
          Numbered: {of: Var, where: {ty: int}}
          Named: {of: Var, where: {ty: str}}
        variants: {Atom: Var | Const, Leaf: Const | int}
    """)
    local = m.Local.new(1)
    assert m.Use.new(local, 3, local, None).a is local
