"""Annotations, uses, locations, `equals` and `extends` on tvm-ffi, and the scope that it refuses."""

import importlib

import pytest
import tvm_ffi

HOSTED = "--target", "tvm-ffi", "--host", "tvm_tirx"


@pytest.fixture(scope="module")
def m(generated, tirx):
    return generated("keyed", "tvm_tirx")


def test_tvm_compares_located_uses_up_to_names_and_locations(m):
    def group(line, last):
        names = m.Name(), m.Name()
        uses = m.Use(names[0], line), m.Use(names[last], line)
        return m.Group(list(map(m.Rec, names, uses)))

    assert tvm_ffi.structural_equal(group(1, 0), group(2, 0))
    assert tvm_ffi.structural_hash(group(1, 0)) == tvm_ffi.structural_hash(group(2, 0))
    assert not tvm_ffi.structural_equal(group(1, 0), group(1, 1))


def test_a_view_tests_values(m, tirx):
    node = m.Doubled("int8")
    assert (node.op, node.factor) == (m.Op.Mul, 2)
    assert isinstance(node, m.Doubled) and not isinstance(node, m.Flag)
    assert not isinstance(node.replace(factor=2.0), m.Doubled)
    assert isinstance(node.replace(ty="bool"), m.Flag)
    assert isinstance(m.Flag("Add", 1), m.Flag)
    numbers = [tirx.ir.IntImm("int32", value) for value in (0, 1)]
    assert [isinstance(number, m.Zero) for number in numbers] == [True, False]


def test_a_language_that_extends_another_is_registered(m, cli, root):
    schema = root / "derived.yaml"
    schema.write_text("uses: keyed_tvm_tirx\nextends: keyed\nremove: Use.line")
    result = cli("generate", schema, "--out", root, *HOSTED)
    assert result.exit_code == 0, result.output
    importlib.invalidate_caches()
    derived = importlib.import_module("derived")
    node = derived.Doubled("int8")
    assert node.op is m.Op.Mul and not tvm_ffi.structural_equal(node, m.Doubled("int8"))
    assert '"derived.Scaled"' in tvm_ffi.serialization.to_json_graph_str(node)


def typed(m, ty, **changes):
    name = m.Name()
    return m.Sized(name, ty, m.Use(name), 1).replace(**changes)


def test_tvm_skips_an_annotation_in_equality_and_hashing(m):
    a, b = typed(m, "int8"), typed(m, "bool", note="Another.")
    assert tvm_ffi.structural_equal(a, b)
    assert tvm_ffi.structural_hash(a) == tvm_ffi.structural_hash(b)
    changes = {"size": 2, "element": "bool", "rest": ("int8", 1, "Mul", "a")}
    for name, value in changes.items():
        other = typed(m, "int8", **{name: value})
        assert not tvm_ffi.structural_equal(a, other)
        assert tvm_ffi.structural_hash(a) != tvm_ffi.structural_hash(other)
    assert not tvm_ffi.structural_equal(a, typed(m, "int8", body=m.Use(m.Name())))


def test_tvm_rewrites_an_annotation(m, tirx):
    wide = tirx.ir.PrimType("int64")
    result = tvm_ffi.structural_map(
        typed(m, "int8"), (tirx.ir.PrimType, lambda _: wide)
    )
    assert result.ty.same_as(wide)


def test_the_scope_all_is_refused(cli, tmp_path):
    schema = tmp_path / "m.yaml"
    field = "{type: V, structural: def, scope: all}"
    schema.write_text(f"types:\n  V: {{kind: var}}\n  A: {{fields: {{x: {field}}}}}")
    result = cli("generate", schema, "--out", tmp_path, "--target", "tvm-ffi")
    assert result.exit_code == 2
    assert "3:53: A.x cannot have the scope 'all' on tvm-ffi" in result.stderr


def test_an_annotation_does_not_tell_singletons_apart(m):
    assert m.Symbol("a", 1).same_as(m.Symbol("a", 2))
    assert not m.Symbol("a", 1).same_as(m.Symbol("b", 1))
