"""Structural equality, checked against the hash."""

import stubgen_runtime as rt


def same(a, b):
    equal = rt.structural_equal(a, b)
    assert equal == (rt.structural_hash(a) == rt.structural_hash(b))
    return equal
