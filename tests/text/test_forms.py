"""What each part of a template prints, and that it reads back."""

import pytest
import stubgen_runtime as rt
from hypothesis import given, settings
from hypothesis import strategies as st
from stubgen_runtime.testing import nodes


@pytest.mark.parametrize(
    "text",
    [
        "let x = 1 in (x + 2) ** f(x)",
        "1 + let x = 1 in x + 2",
        "(let x = 1 in x) + 2",
        "2 ** -f",
        "(-f) ** 2",
        "-f ** 2",
        "-(1) - -1",
        "f - (f - f) - f",
        "(f ** f) ** f ** f",
        "(1 < 2) < 3",
        "(f + f) * f",
        "lang.BinOp(Div, f + 1, 2) * 3",
        "f((), (f,), (f, f))",
        "let g: (int -> int) -> int -> int = f in g",
        'f("é\\n", b"\\xff", 1.5, -inf, nan, 1e+100)',
        'note({"k": [1, None, lang.Const(1), lang.Op(Mul), py.dtype(int8)]})',
        "lang.Note(f, tag=2)",
        "do {\n} 1",
        "do {\n  x = 1\n  (x + 1)[2] = 3\n  while x {\n    return\n    -x\n  }\n} x",
    ],
)
def test_text_is_printed_as_it_was_read(lang, text):
    assert rt.to_text(rt.from_text(text, lang.Expr, free=[lang.Var("f")])) == text


def test_random_programs_read_back(lang):
    @settings(max_examples=60, deadline=None, derandomize=True)
    @given(nodes(lang.Program | lang.Expr, free=[lang.Var("f")]), st.integers(10, 88))
    def check(node, width):
        text = rt.to_text(node, width=width)
        parsed = rt.from_text(text, type(node), free=rt.free_vars(node))
        rt.assert_structural_equal(parsed, node)

    check()
