"""`x-` data works on tvm-ffi. Mixins, lists and sets are refused where they are written."""

import importlib

import stubgen_runtime as rt

FLAGS = "--target", "tvm-ffi"


def test_extra_data_is_kept(cli, root):
    schema = root / "extras.yaml"
    schema.write_text("types: {A: {x-a: [1], fields: {b: {type: int, x-b: no}}}}")
    assert cli("generate", schema, "--out", root, *FLAGS).exit_code == 0
    importlib.invalidate_caches()
    info = rt.type_info(importlib.import_module("extras").A)
    assert (info.extra, info.fields[0].extra) == ({"x-a": (1,)}, {"x-b": "no"})


def test_the_rest_is_refused(cli, tmp_path):
    schema = tmp_path / "m.yaml"
    schema.write_text(
        "sequences: list\n"
        "types:\n"
        "  A:\n"
        "    mixins: mine.Typed\n"
        "    fields:\n"
        "      a: list[set[int]]\n"
    )
    result = cli("generate", schema, "--out", tmp_path, *FLAGS)
    assert result.exit_code == 2
    assert "m.yaml:1:1: tvm-ffi cannot have 'sequences: list'" in result.output
    assert "m.yaml:4:5: A cannot have mixins on tvm-ffi" in result.output
    assert "m.yaml:6:10: A.a: tvm-ffi has no sets; write list[int]" in result.output
