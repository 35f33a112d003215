"""Keys that start with `x-`, on types and fields."""

import pytest
import stubgen_runtime as rt

SCHEMA = r"""
    types:
      A:
        x-scalars: [1, "1", 1.5, 1e30, true, no, ~, .inf, '\"é', 0x10]
        x-map: {1: {a: []}}
        x-zero: 0
        x-empty:
        fields:
          a: {type: int | None, x-unit: m, x-scale: 1}
          b: int
      B: {base: A, refine: {a: {type: int, x-scale: true}}}
"""
DATA = {
    "x-scalars": (1, "1", 1.5, 1e30, True, "no", None, ".inf", '\\"é', 16),
    "x-map": {"1": {"a": ()}},
    "x-zero": 0,
}


def extras(cls):
    info = rt.type_info(cls)
    return repr([info.extra, *(field.extra for field in info.fields)])


def test_reflection_has_them_and_a_copy_of_a_used_package_too(build):
    m = build(SCHEMA)
    for each in m, build(n=f"{{uses: {m.__package__}, extends: m}}").n:
        assert extras(each.A) == repr([DATA, {"x-unit": "m", "x-scale": 1}, {}])
        assert extras(each.B) == repr([{}, {"x-unit": "m", "x-scale": True}, {}])
    with pytest.raises(TypeError):
        rt.type_info(m.A).extra["x-map"]["new"] = 1


def test_extends_changes_and_removes_them(build):
    changes = "{extends: a, remove: [A.x-scalars, A.a.x-unit], types: {A: {x-zero: 1}}}"
    assert extras(build(a=SCHEMA, b=changes).b.A) == repr(
        [{"x-map": DATA["x-map"], "x-zero": 1}, {"x-scale": 1}, {}]
    )


def test_other_mappings_refuse_them(errors):
    first, second = errors(
        "{types: {A: {fields: {x-a: int}}}, views: {V: {of: A, x-b: 1}}}"
    )
    assert "'x-a' cannot name a field" in first
    assert "V has unknown key 'x-b'" in second
